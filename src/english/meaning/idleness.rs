//! A sentence that changes nothing must sound like one: a deed in grave or empty words is asked about.

use super::Scene;
use crate::english::statement::Fact;
use crate::english::syntax::{Clause, Head, Noun};
use crate::lexicon::{Class, VerbKind};

/// With no direction, these may be how something ends.
const BARE_ENDS: [&str; 5] = ["go", "fall", "drop", "fail", "blow"];
/// Done to a unit, these may be how something is taken from it.
const TAKING: [&str; 4] = ["take", "claim", "strip", "blow"];

impl Scene<'_> {
    /// The words that may have meant a change, in a sentence that records only deeds.
    pub(super) fn missed_change(&self, clauses: &[&Clause]) -> Option<&str> {
        let is_idle = |fact: &Fact| matches!(fact, Fact::Deed(deed) if deed.changes.is_empty() && deed.hits != Some(0));
        let has_result = self.has_result() || !self.own_facts().all(is_idle);
        let is_denied = (0..self.words.len()).any(|at| {
            self.words.has(at, |class| matches!(class, Class::NoEffect | Class::Not | Class::Nothing | Class::FailsTo))
        });
        let clause = clauses.iter().filter(|_| !has_result && !is_denied).find(|clause| self.sounds_grave(clause))?;
        Some(self.clause_text(clause))
    }

    fn sounds_grave(&self, clause: &Clause) -> bool {
        let Some(verb) = clause.verb.as_ref().filter(|verb| verb.mood == crate::english::syntax::Mood::Fact) else {
            return false;
        };
        let is_any = |lemmas: &[&str]| lemmas.iter().any(|lemma| verb.has_lemma(lemma));
        let is_named = |noun: &Noun| matches!(noun.head, Head::Units { .. });
        let is_bare = is_any(&BARE_ENDS)
            && clause.objects.is_empty()
            && clause.particles.is_empty()
            && clause.cues.is_empty()
            && !self.words.word(clause.tokens.end).ends_with("ing")
            && clause.subject.iter().any(|noun| is_named(noun) || noun.owner.as_deref().is_some_and(is_named));
        let is_taken = is_any(&TAKING)
            && clause.has_direct(|noun| {
                is_named(noun) && clause.subject.iter().any(is_named) && clause.objects.len() == 1
                    || noun.is(Class::Part) && noun.owner.is_some()
            });
        let is_stat = |noun: &Noun| {
            noun.stat.is_some()
                && !noun.is(Class::Weapon)
                && (noun.has(Class::No) || noun.has(Class::All))
                && !noun.is(Class::Wounds)
                && !noun.is(Class::Member)
        };
        let is_wrecked = self.words.joined(clause.tokens.clone()).contains("to pieces");
        let is_last = clause.nouns().any(|noun| is_named(noun) && noun.has(Class::Remnant))
            && !verb.is(VerbKind::Move)
            && !verb.is_any(&super::attacks::ATTACKS);
        let is_level = verb.is(VerbKind::Be)
            && self.words.number(clause.tokens.end - 1).is_some()
            && clause.has_object(|object| {
                object.noun.is_bare_number() && self.typed(&object.noun).parse::<u16>().map_or(true, |hex| hex < 100)
            });
        is_last
            || is_level
            || is_bare
            || is_taken
            || is_wrecked
            || !verb.is_any(&[VerbKind::Shoot, VerbKind::Save]) && clause.has_direct(is_stat)
    }
}
