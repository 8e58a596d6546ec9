//! How a unit leaves play, and whether it has: the manner of its going, and what the rest of the notes show.

use super::{Scene, Who};
use crate::english::ahead::{Ahead, Sequel};
use crate::english::choices::{Choices, Step};
use crate::english::statement::{Change, Credit, Fact, Statement};
use crate::english::strength::{counts_heads, strength};
use crate::english::syntax::{Clause, Head, Name, Noun, Object, Predicate};
use crate::lexicon::{Class, Form, VerbKind, lexicon};
use crate::state::{State, UnitKind};
use crate::text::Id;

/// Nobody has the credit for these.
pub(super) const FREELY: [&str; 2] = ["withdrawn", "escaped"];
/// Each condition, and the fate that it is for a unit that is never heard of again.
const RUNNING: [(&str, &str); 4] =
    [("scattered", "routed"), ("routed", "routed"), ("routing", "routed"), ("fleeing", "fled")];

impl Scene<'_> {
    /// The fate of those who go off the table on their own feet.
    pub(super) fn manner_of_going(&self, clause: &Clause, runs: bool) -> &'static str {
        let is_unnerved = |tag: &Id| lexicon().family("morale").iter().any(|own| own == tag);
        let named = self.words.names().flat_map(|(_, name)| &name.units).filter_map(|id| self.state.unit(id));
        let has_broken = self.own_facts().any(|fact| matches!(fact, Fact::Test { passed: false, .. }))
            || self.own_changes().flat_map(|change| &change.tags).any(|(tag, on)| *on && is_unnerved(tag))
            || named
                .take(1)
                .flat_map(|unit| &unit.tags)
                .any(|tag| RUNNING.iter().any(|(own, _)| tag == own) || tag == "broken");
        let is_escape = (0..self.words.len()).any(|at| self.words.word(at).starts_with("escap"))
            || clause.has_object(|object| {
                (object.follows(&[Class::With]) || object.is_direct()) && object.noun.is(Class::Item)
            });
        match () {
            () if is_escape && !has_broken => "escaped",
            () if runs || has_broken || clause.verb.as_ref().is_some_and(|verb| verb.has_lemma("run")) => "fled",
            () => "withdrawn",
        }
    }

    /// "Shilka shreds the Cobra" is the end of one that has no count, and is never named again though the game goes on.
    pub(super) fn is_fatal(&self, clause: &Clause, verb: &Predicate) -> bool {
        let is_grim = verb.is_of_family("fatal");
        let has_result = clause.tokens.end < self.words.len()
            || (0..self.words.len()).any(|at| {
                self.words.number(at).is_some()
                    && self.words.names().all(|(start, name)| !(start..name.end).contains(&at))
            });
        let is_gone = |id: &Id| !self.is_many(id) && self.recent.ahead.of(id, self.state) == Sequel::Nothing;
        is_grim
            && !has_result
            && clause.has_direct(|noun| match &noun.head {
                Head::Units { ids, .. } => ids.iter().all(is_gone),
                Head::Pronoun(_) => matches!(&self.account.focus.targets[..], [target] if is_gone(target)),
                _ => false,
            })
            && self.recent.ahead.has_turn(self.state)
    }

    /// "gets away" takes out of play one that is never named again.
    pub(super) fn is_escape(&self, clause: &Clause, verb: &Predicate) -> bool {
        let units = match (clause.subject.first(), &self.account.focus.subject) {
            (Some(Noun { head: Head::Units { ids, .. }, count: None, .. }), _) | (None, Who::Units(ids)) => ids,
            _ => return false,
        };
        let is_ship = |id: &Id| self.state.unit(id).and_then(|unit| self.state.kind_of(unit)) == Some(UnitKind::Ship);
        let is_getaway = verb.is_of_family("escape")
            || verb.has_lemma("jump out") && units.iter().all(is_ship)
            || verb.has_lemma("go home") && units.iter().all(|id| self.is_many(id));
        let is_with_prize = clause.has_object(|object| object.follows(&[Class::With]) && !object.noun.is_party())
            && (verb.has_lemma("leave") || verb.has_lemma("make it") && self.says(clause, &["off", "out"]));
        let is_getaway = is_getaway || is_with_prize;
        let is_near = self.says(clause, &["from", "unhurt", "unharmed", "unscathed"])
            || clause
                .has_object(|object| object.is_direct() && clause.particles.is_empty() || object.noun.counts_harm());
        is_getaway && !is_near && units.iter().all(|id| self.recent.ahead.of(id, self.state) == Sequel::Nothing)
    }

    /// "Harwood speared on the bank" is the end of one who has no count and is never named again.
    pub(super) fn is_slain(&self, clause: &Clause, verb: &Predicate) -> bool {
        let is_gone = |id: &Id| {
            self.state.unit(id).is_some_and(|unit| {
                strength(unit, self.state).is_none() && self.state.kind_of(unit) == Some(UnitKind::Person)
            }) && self.recent.ahead.of(id, self.state) == Sequel::Nothing
        };
        let is_place = |object: &Object| {
            object.follows(&[Class::At, Class::Where]) && object.noun.is(Class::Ground) || object.follows(&[Class::By])
        };
        verb.is_lethal()
            && !verb.is(VerbKind::Inflict)
            && !verb.is(VerbKind::Become)
            && verb.has_form(Form::Participle)
            && clause.tokens == (0..self.words.len())
            && clause.objects.iter().all(is_place)
            && matches!(&clause.subject[..], [Noun { head: Head::Units { ids, .. }, .. }] if ids.iter().all(is_gone))
    }

    /// A tank is not "killed", and a man who is taken out is not "destroyed".
    pub(super) fn fitting_fate<'f>(&self, clause: &Clause, id: &Id, fate: &'f str) -> &'f str {
        let is_taken_out = clause.verb.as_ref().is_some_and(|verb| verb.has_lemma("take out")) && !self.is_many(id);
        match self.state.unit(id).and_then(|unit| self.state.kind_of(unit)) {
            _ if self.verb_word(clause) == "gone" && self.is_running() => "fled",
            Some(UnitKind::Vehicle | UnitKind::Ship) if fate == "killed" => "destroyed",
            None | Some(UnitKind::Person) if is_taken_out => "out-of-action",
            _ => fate,
        }
    }

    pub(super) fn leave_freely(&mut self, unit: &Id, fate: &str) {
        let change = Change { unit: unit.clone(), fate: Some(fate.into()), ..Change::default() };
        self.tell(Fact::Befell { changes: vec![change], credit: Credit::Nobody });
    }

    /// Whether a number is all that a unit has left: "the last two", "the remaining 4".
    pub(super) fn is_all_that_is_left(&self, clause: &Clause, count: i64) -> bool {
        let is_last = |at: usize| ["last", "remaining", "final", "surviving"].contains(&self.words.word(at));
        clause.tokens.clone().any(|at| is_last(at) && self.words.number(at + 1) == Some(count))
    }

    /// Whether the sentence has picked out one of a unit, and this clause is still about that one: "snipes a Zealot, dead".
    pub(super) fn is_of_one(&self, clause: &Clause, unit: &Id) -> bool {
        let is_picked = |(at, name): (usize, &Name)| {
            let is_of = ["of the", "of my", "of his"].contains(&self.words.joined(at.saturating_sub(2)..at).as_str());
            let count = self.words.word(at.wrapping_sub(if is_of { 3 } else { 1 }));
            let is_one = ["a", "an", "one", "another", "1", "first", "second", "third"].contains(&count);
            is_one && at < clause.tokens.start && name.units.contains(unit)
        };
        let is_whole = clause.tokens.clone().any(|at| {
            self.words.name(at).is_some()
                || self.words.has(at, |class| matches!(class, Class::They | Class::All | Class::Group | Class::Remnant))
        });
        self.is_body_of_men(unit) && !is_whole && self.words.names().any(is_picked)
    }

    /// "Principes pushed back" is no attack of theirs.
    pub(super) fn driven_back(&mut self, clause: &mut Clause) -> Step<bool> {
        let Some(verb) = clause.verb.as_ref().filter(|verb| verb.is(VerbKind::Fight) && verb.can_be_passive()) else {
            return Ok(false);
        };
        let is_repulse = verb.is_of_family("repulse");
        let has_other_party = clause.has_object(|object| {
            object.noun.is_party()
                || object.noun.counts_harm()
                || object.is_direct() && !object.noun.is(Class::Distance)
        });
        if !is_repulse
            || has_other_party
            || clause.subject.is_empty()
            || !clause.subject.iter().all(|noun| noun.is_unit())
        {
            return Ok(false);
        }
        let units = super::reference::ids(&self.sufferers(clause)?);
        self.begin_deed(units, "fall back", VerbKind::Move, Vec::new(), self.remark(clause));
        Ok(true)
    }
}

/// A unit that runs and is never named again has left play. One that leaves play and fights on is asked about.
pub(super) fn heed_sequels(statements: &mut [Statement], ahead: &Ahead, state: &State, choices: &mut Choices) {
    let last_of = |id: &Id| statements.iter().rposition(|own| own.fact.involves(id));
    let places: Vec<(usize, Id)> = (statements.iter().flat_map(|own| own.fact.changes()))
        .filter_map(|change| Some((last_of(&change.unit)?, change.unit.clone())))
        .collect();
    for (place, statement) in statements.iter_mut().enumerate() {
        for change in statement.fact.changes_mut().into_iter().flatten() {
            let Some(unit) = state.unit(&change.unit) else { continue };
            let loss = change.toll.loss(counts_heads(unit, state));
            let is_spent = strength(unit, state).is_some_and(|now| loss >= Some(now));
            let running = RUNNING.iter().find(|(tag, _)| change.tags.iter().any(|(own, on)| *on && own == tag));
            if change.fate.is_some() || is_spent {
                if ahead.of(&unit.id, state) == Sequel::FightsOn {
                    choices.confirm(format!("{} fights on in a later turn. Is it out of play here?", unit.name));
                }
            } else if let Some((tag, fate)) = running
                && places.contains(&(place, unit.id.clone()))
                && ahead.of(&unit.id, state) == Sequel::Nothing
            {
                change.tags.retain(|(own, _)| own != tag);
                change.fate = Some((*fate).into());
            }
        }
    }
}

/// One who is out of play, and is healed, comes back with that strength.
pub(super) fn revive(statements: &mut Vec<Statement>, state: &State) {
    let mut returns = Vec::new();
    for statement in statements.iter_mut() {
        let sentences = statement.sentences.clone();
        let Some(changes) = statement.fact.changes_mut() else { continue };
        changes.retain(|change| {
            let is_fallen = state
                .unit(&change.unit)
                .is_some_and(|unit| !unit.in_play() && !counts_heads(unit, state) && strength(unit, state) == Some(0));
            let strength = change.left.or(Some(change.regained)).filter(|strength| is_fallen && *strength > 0);
            returns.extend(strength.map(|_| Statement {
                sentences: sentences.clone(),
                fact: Fact::Return { unit: change.unit.clone(), strength },
            }));
            strength.is_none()
        });
    }
    statements.splice(..0, returns);
}
