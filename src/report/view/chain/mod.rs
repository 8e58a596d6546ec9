//! Chains of reactions: one order, and all that units then did about it unbidden.

mod step;
mod wording;

use std::sync::Arc;

use minijinja::Value;

use super::{Group, lookup};
use crate::collections::HashSet;
use crate::report::chronicle::{Chronicle, Origin, Role};
use step::{Shot, Step};
use wording::Teller;

struct Chain<'a> {
    chronicle: &'a Chronicle,
    passage: usize,
    /// The order comes first.
    steps: Vec<Step<'a>>,
}

impl<'a> Chain<'a> {
    /// None unless the passage is an order that something came of.
    fn of(chronicle: &'a Chronicle, passage: usize) -> Option<Self> {
        let moments = &chronicle.moments[chronicle.passages[passage].moments.clone()];
        moments.first().filter(|order| order.origin == Origin::Acted)?;
        let steps = step::read(moments);
        (steps.len() > 1).then_some(Self { chronicle, passage, steps })
    }

    fn shots(&self) -> impl Iterator<Item = &Shot<'a>> {
        self.steps.iter().filter_map(Step::as_shot)
    }

    /// The units that it hit or put out of play, each as it stood when its hits were next reckoned.
    fn victims(&self) -> impl Iterator<Item = &'a Role> {
        let (chronicle, mut seen) = (self.chronicle, HashSet::default());
        let moments = chronicle.passages[self.passage].moments.clone();
        let roles = moments.flat_map(move |index| chronicle.moments[index].roles().map(move |role| (index, role)));
        let reckoned = roles.filter(|(_, role)| role.was_hit()).filter_map(move |(hit, role)| {
            let career = chronicle.careers.get(&role.id)?;
            let later = career[career.partition_point(|index| *index < hit)..].iter();
            later.filter_map(|index| Some((*index, chronicle.moments[*index].role(&role.id)?))).find(is_reckoning)
        });
        reckoned.filter(move |(index, role)| seen.insert((*index, &role.id))).map(|(_, role)| role)
    }

    /// Whether a unit had been ordered to move earlier in the same turn.
    fn has_moved_this_turn(&self, unit: &Role) -> bool {
        let (earlier, rest) = self.chronicle.moments.split_at(self.chronicle.passages[self.passage].moments.start);
        let mut this_turn = earlier.iter().rev().take_while(|moment| moment.turn == rest[0].turn);
        this_turn.any(|moment| moment.what == "move" && moment.involves(&unit.id))
    }

    fn cost(&self) -> i64 {
        self.victims().map(|victim| victim.lost).fold(0, i64::saturating_add)
    }
}

fn is_reckoning((_, role): &(usize, &Role)) -> bool {
    role.lost > 0 || role.changes.iter().any(|(_, change)| *change < 0)
}

/// The passages of the longest chain and the costliest. Of equals, the first is taken.
fn set_pieces(chronicle: &Chronicle) -> Vec<usize> {
    let chains = (0..chronicle.passages.len()).rev().filter_map(|passage| Chain::of(chronicle, passage));
    let sizes: Vec<_> = chains.map(|chain| (chain.shots().count(), chain.cost(), chain.passage)).collect();
    let longest = sizes.iter().filter(|(shots, ..)| *shots > 1).max_by_key(|(shots, cost, _)| (*shots, *cost));
    let costliest = sizes.iter().filter(|(_, cost, _)| *cost > 0).max_by_key(|(shots, cost, _)| (*cost, *shots));
    longest.into_iter().chain(costliest).map(|(.., passage)| *passage).collect()
}

impl Group {
    /// The chain that this group's first moment set off.
    pub(super) fn chain(self: &Arc<Self>) -> Option<Value> {
        let first = *self.moments.first()?;
        let passage = self.chronicle.moments[first].passage;
        if self.chronicle.passages[passage].moments.start != first {
            return None;
        }
        Chain::of(&self.chronicle, passage)?;
        let game = self.outward().pop()?;
        Some(lookup(move |key| {
            let chain = Chain::of(&game.chronicle, passage)?;
            Some(match key {
                "shots" => chain.shots().count().into(),
                "has_news" => chain.steps.iter().any(Step::is_news).into(),
                "is_set_piece" => game.set_pieces.get_or_init(|| set_pieces(&game.chronicle)).contains(&passage).into(),
                "in_full" => Teller::new(&chain).in_full().into(),
                "in_brief" => Teller::new(&chain).in_brief().into(),
                _ => return None,
            })
        }))
    }
}
