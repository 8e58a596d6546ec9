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

/// The costliest chain is the set piece only if it has this many shots.
const FEWEST_SHOTS: usize = 4;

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

    fn cost(&self) -> i64 {
        self.victims().map(|victim| victim.lost).fold(0, i64::saturating_add)
    }
}

fn is_reckoning((_, role): &(usize, &Role)) -> bool {
    role.lost > 0 || role.changes.iter().any(|(_, change)| *change < 0)
}

/// The passage of the costliest chain, or of the longest if that one was over in a moment.
fn set_piece(chronicle: &Chronicle) -> Option<usize> {
    let chains = (0..chronicle.passages.len()).rev().filter_map(|passage| Chain::of(chronicle, passage));
    let sizes: Vec<_> = chains.map(|chain| (chain.cost(), chain.shots().count(), chain.passage)).collect();
    let costliest = sizes.iter().max_by_key(|(cost, shots, _)| (*cost, *shots));
    let longest = || sizes.iter().max_by_key(|(cost, shots, _)| (*shots, *cost));
    costliest.filter(|(_, shots, _)| *shots >= FEWEST_SHOTS).or_else(longest).map(|(.., passage)| *passage)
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
                "is_set_piece" => (*game.set_piece.get_or_init(|| set_piece(&game.chronicle)) == Some(passage)).into(),
                "in_full" => Teller::new(&chain).in_full().into(),
                "in_brief" => Teller::new(&chain).in_brief().into(),
                _ => return None,
            })
        }))
    }
}
