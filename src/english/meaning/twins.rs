//! A count that is given to several units at once, such as Goblin 1 to 6. It is for the group, and never for each.

use super::Scene;
use super::reference::Portion;
use crate::english::choices::{Doubt, Step};
use crate::english::statement::{Change, Fact};
use crate::english::syntax::Count;
use crate::text::{Id, counted};

const FOR_EACH: [&str; 7] = ["each", "apiece", "ea", "both", "all", "every", "per"];

impl Scene<'_> {
    /// The "Goblin" of "Goblin 2".
    fn stem(&self, id: &Id) -> Option<String> {
        let (stem, number) = self.state.name_of(id).rsplit_once(' ')?;
        number.parse::<u8>().is_ok().then(|| stem.to_owned())
    }

    pub(super) fn are_twins(&self, ids: &[Id]) -> bool {
        let is_twin =
            |id: &Id| self.stem(id).is_some() && self.stem(id) == self.stem(&ids[0]) && self.are_friends(id, &ids[0]);
        ids.len() > 1 && ids.iter().all(is_twin)
    }

    /// Whether the sentence gives its figure to each of them, or names them one by one.
    fn is_for_each_of(&self, ids: &[Id]) -> bool {
        let is_named = |id: &Id| self.words.names().any(|(_, name)| name.units == std::slice::from_ref(id));
        self.says_each() || ids.iter().all(is_named)
    }

    pub(super) fn says_each(&self) -> bool {
        let is_idiom = |at: usize| ["in", "at"].contains(&self.words.word(at.wrapping_sub(1)));
        (0..self.words.len()).any(|at| FOR_EACH.contains(&self.words.word(at)) && !is_idiom(at))
    }

    /// Whether it is a single unit that has twins, in play or not.
    pub(super) fn has_twin(&self, id: &Id) -> bool {
        let is_twin = |other: &Id| other != id && self.are_twins(&[id.clone(), other.clone()]);
        !self.is_many(id) && self.stem(id).is_some() && self.state.units.iter().any(|other| is_twin(&other.id))
    }

    /// Whether these are twins that are spoken of as one group.
    pub(super) fn is_group(&self, ids: &[Id]) -> bool {
        self.are_twins(ids) && !self.is_for_each_of(ids)
    }

    /// "two of them" are two of several single units, or else two men of one of several bodies.
    pub(super) fn some_of(&mut self, group: &[Id], count: Option<Count>, acts: bool) -> Step<Vec<Portion>> {
        let Some(Count::Exactly(wanted @ 1..)) = count else {
            return Ok(group.iter().map(|id| (id.clone(), count)).collect());
        };
        let has_fallen = |id: &Id| self.line_changes().any(|change| change.unit == *id && change.fate.is_some());
        let left: Vec<Id> = group.iter().filter(|id| self.is_in_play(id) && !has_fallen(id)).cloned().collect();
        let too_few = || Doubt(format!("That is {wanted} of them, with only {} in play.", left.len()));
        if left.iter().any(|id| self.is_many(id)) {
            return Ok(vec![(self.one_of(&left).ok_or_else(too_few)?, count)]);
        }
        let spared =
            usize::try_from(wanted).ok().and_then(|wanted| left.len().checked_sub(wanted)).ok_or_else(too_few)?;
        let standing = |id: &Id| self.state.unit(id).map(|unit| (&unit.stats, &unit.tags));
        let are_alike = acts || left.iter().all(|id| standing(id) == standing(&left[0]));
        // Notes that list "3 Shermans" never said which was which, so any will do.
        let is_any = spared == 0 || self.recent.ahead.is_known() && self.are_twins(&left) && are_alike;
        let chosen = if is_any {
            left[spared..].to_vec()
        } else if wanted == 1 {
            self.one_of(&left).into_iter().collect()
        } else {
            let ends = [left[..left.len() - spared].to_vec(), left[spared..].to_vec()];
            self.choices
                .pick(|| format!("Which {wanted} of them? Name them, if it is none of these."), &ends)
                .unwrap_or_default()
        };
        Ok(chosen.into_iter().map(|id| (id, None)).collect())
    }

    fn one_of(&mut self, ids: &[Id]) -> Option<Id> {
        let question = match ids.first().and_then(|id| self.stem(id)).filter(|_| self.are_twins(ids)) {
            Some(stem) => format!("Which {stem}?"),
            None => "Which of them?".to_owned(),
        };
        self.choices.pick_named(|| question, ids, self.state)
    }

    /// The same portions, unless a group of twins all have one count.
    pub(super) fn shared_out(&mut self, portions: &[Portion]) -> Step<Vec<Portion>> {
        let ids = super::reference::ids(portions);
        match portions.first().map(|(_, count)| *count) {
            Some(count) if self.is_group(&ids) && portions.iter().all(|(_, own)| *own == count) => {
                self.some_of(&ids, count, false)
            }
            _ => Ok(portions.to_vec()),
        }
    }

    /// Those of a group that take damage or wounds: any one of them, or each.
    pub(super) fn hurt_among(&mut self, group: &[Id], amount: &str) -> Vec<Id> {
        let left: Vec<Id> = group.iter().filter(|id| self.is_in_play(id)).cloned().collect();
        let mut options: Vec<Vec<Id>> = left.iter().map(|id| vec![id.clone()]).collect();
        options.extend((left.len() > 1).then_some(left));
        self.choices.pick(|| format!("Which of them is \"{amount}\" for?"), &options).unwrap_or_default()
    }

    /// A last look at what the sentence did to a group, whichever way it was read.
    pub(super) fn settle_groups(&mut self) -> Step {
        let has_loss = |change: &&Change| change.toll.loss(true) > Some(0) || change.regained > 0;
        let hurt: Vec<&Change> = self.own_changes().filter(has_loss).collect();
        let is_copied = |change: &&Change| {
            let is_same = |other: &&&Change| other.toll == change.toll && other.regained == change.regained;
            let mut others = hurt.iter().filter(is_same).filter(|other| other.unit != change.unit);
            others.any(|other| self.is_group(&[change.unit.clone(), other.unit.clone()]))
        };
        // Figures from an earlier sentence of the line were looked at then.
        let has_figure = (0..self.words.len()).any(|at| self.words.number(at).is_some() || self.words.word(at) == "a");
        if has_figure && !self.choices.must_ask && hurt.iter().any(is_copied) {
            return Err(Doubt("Which of them is that for? Name one, or say \"each\".".to_owned()));
        }
        let is_at_group = |fact: &Fact| matches!(fact, Fact::Deed(deed) if self.is_group(&deed.targets));
        let places: Vec<usize> = (self.account.statements.iter().enumerate())
            .filter(|(_, own)| own.sentences.contains(&self.sentence) && is_at_group(&own.fact))
            .map(|(place, _)| place)
            .collect();
        for place in places {
            let Fact::Deed(deed) = &mut self.account.statements[place].fact else { continue };
            // Each target has an entry of its own, so the attack is told of those that it fell on.
            let changes = &deed.changes;
            super::reference::prefer(&mut deed.targets, |id| changes.iter().any(|change| change.unit == *id));
            let is_shared = deed.targets.len() > 1;
            if let Some(hits) = deed.hits.take_if(|hits| *hits > 0 && is_shared) {
                let comma = if deed.remark.is_empty() { "" } else { ", " };
                deed.remark = format!("{}{comma}{} in all", deed.remark, counted(hits, "hit", "hits"));
            }
        }
        Ok(())
    }
}
