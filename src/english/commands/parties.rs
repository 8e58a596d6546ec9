//! Says which of the units in an order carry it out, and which it is done to.

use std::ops::Range;

use super::arguments::doers_param;
use super::pieces::Reader;
use super::verbs::is_link;
use crate::english::choices::{Choices, Doubt, Step};
use crate::lexicon::{Class, Form};
use crate::referee::Takes;
use crate::rules::Unit;
use crate::text::Id;

impl Reader<'_> {
    /// Whether the command is done to a unit, besides any that does it.
    pub(super) fn has_patient(&self) -> bool {
        let doers = doers_param(self.spec).map(|param| &param.name);
        self.spec.params.iter().any(|param| param.takes == Takes::Unit && Some(&param.name) != doers)
    }

    pub(super) fn unit(&mut self, name: Range<usize>, ids: &[Id], choices: &mut Choices) -> Step {
        let words = self.words;
        let is_subject = name.start < self.verb.start;
        let mut units: Vec<&Unit> = ids.iter().filter_map(|id| self.state.unit(id)).collect();
        narrow(&mut units, |unit| unit.in_play());
        narrow(&mut units, |unit| is_subject && unit.side == self.pieces.side);
        let mut ids: Vec<Id> = units.iter().map(|unit| unit.id.clone()).collect();
        let last = words.word(name.end - 1);
        let is_plural = last.ends_with('s') && units.iter().all(|unit| !unit.name.to_lowercase().contains(last));
        if !is_plural || units.iter().any(|unit| unit.side != units[0].side) {
            let typed = words.typed(name.clone());
            let id = choices.pick_named(|| format!("Which {typed}?"), &ids, self.state);
            ids = vec![id.ok_or_else(|| Doubt(format!("Which unit is \"{typed}\"?")))?];
        } else if self.pieces.numbers.last().is_some_and(|last| is_subject && last.value == ids.len() as i64) {
            // "all four squads".
            self.pieces.numbers.pop();
        }
        let is_excepted = is_subject && (self.span.start..name.start).any(|at| self.is_exception(at));
        self.is_of_doer = if is_subject { !self.is_passive() } else { self.is_agent(name.start, &ids[0]) };
        let is_source = self.word_before(name.start) == "from";
        for id in ids {
            match (is_excepted, self.is_of_doer) {
                (true, _) => self.exceptions.push(id),
                (_, true) if self.pieces.doers.contains(&id) => {}
                (_, true) => self.pieces.doers.push(id),
                (_, false) => self.pieces.others.push((id, is_source)),
            }
        }
        Ok(())
    }

    pub(super) fn is_exception(&self, at: usize) -> bool {
        ["but", "except", "bar"].contains(&self.words.word(at)) && self.is_of_all(at)
    }

    fn is_of_all(&self, end: usize) -> bool {
        (self.span.start..end).any(|at| self.words.has(at, |class| class == Class::All))
    }

    pub(super) fn is_passive(&self) -> bool {
        let words = self.words;
        let before = (self.span.start..self.verb.start).rfind(|at| !words.has(*at, |class| class == Class::Adverb));
        let is_participle = words.word(self.verb.start).ends_with("ed")
            || words
                .verb_phrases(self.verb.start)
                .flat_map(|(_, senses)| senses)
                .any(|(_, form)| form == Form::Participle);
        is_participle && before.is_some_and(|at| words.has(at, |class| class == Class::Copula))
    }

    /// Whether a unit after the verb does it: "fired on by the Lynx", "attack with the Guards and the Lancers".
    fn is_agent(&self, start: usize, id: &Id) -> bool {
        let words = self.words;
        let is_role = |at: &usize| {
            ["by", "with", "using", "at", "on", "against", "into", "to", "from"].contains(&words.word(*at))
        };
        let has_agent =
            (self.verb.end..start).rfind(is_role).is_some_and(|at| ["by", "with", "using"].contains(&words.word(at)));
        let is_next_mover =
            !self.has_patient() && self.is_of_doer && (start.saturating_sub(2)..start).any(|at| is_link(words, at));
        match self.pieces.doers.first() {
            Some(first) => (has_agent || is_next_mover) && self.state.side_of(first) == self.state.side_of(id),
            // "move the patrol 3 inches".
            None => has_agent || self.param(&Takes::Unit).or(self.param(&Takes::Share)).is_none(),
        }
    }

    /// Fills in who is meant by "everyone", by "they", and by nobody in "and then fires".
    pub(super) fn complete_doers(&mut self) {
        let Some(_) = doers_param(self.spec).filter(|_| self.pieces.doers.is_empty()) else { return };
        if self.is_of_all(self.verb.start) && !self.is_passive() {
            let excepted = self.exceptions.first().and_then(|id| self.state.unit(id)?.side.as_ref());
            let side = self.pieces.side.as_ref().or(excepted).or(self.state.active.as_ref());
            let units = self.state.units.iter().filter(|unit| unit.in_play() && unit.side.as_ref() == side);
            self.pieces.doers = units.map(|unit| unit.id.clone()).filter(|id| !self.exceptions.contains(id)).collect();
        } else if self.pieces.side.is_none() && (self.has_patient() || self.pieces.others.is_empty()) {
            self.pieces.doers = self.earlier.to_vec();
        }
    }
}

/// Keeps the units that are wanted, if any is.
fn narrow(units: &mut Vec<&Unit>, is_wanted: impl Fn(&Unit) -> bool) {
    if units.iter().any(|unit| is_wanted(unit)) {
        units.retain(|unit| is_wanted(unit));
    }
}
