//! A second look at a sentence that did harm: every unit that it names must have some part in the record.

use super::Scene;
use crate::english::statement::{Change, Deed, Fact, Statement};
use crate::english::syntax::{Clause, Head, Noun};
use crate::lexicon::{Class, VerbKind};
use crate::text::Id;

impl Fact {
    pub(super) fn involves(&self, id: &Id) -> bool {
        let is_changed = |changes: &[Change]| changes.iter().any(|change| change.unit == *id);
        match self {
            Self::Deed(deed) => deed.actors.contains(id) || deed.targets.contains(id) || is_changed(&deed.changes),
            Self::Befell { changes, .. } => is_changed(changes),
            Self::Test { unit, .. } => unit == id,
            Self::Held { by, .. } => by.contains(id),
            Self::Return { unit, .. } => unit == id,
            Self::Unit(recruit) => recruit.id == *id,
            _ => false,
        }
    }

    /// What it does to units that nobody is attacking.
    fn unexplained(&mut self) -> Option<&mut Vec<Change>> {
        let is_harm =
            |change: &Change| change.fate.is_some() || change.toll.loss(true).is_some() || !change.stats.is_empty();
        match self {
            Self::Deed(deed) if !deed.targets.is_empty() => None,
            fact => fact.changes_mut().filter(|changes| changes.iter().any(is_harm)),
        }
    }
}

/// The unit that a noun names, or that it belongs to.
fn named(noun: &Noun) -> Option<&Id> {
    match (&noun.head, &noun.owner) {
        (Head::Units { ids, .. }, _) => ids.first().filter(|_| ids.len() == 1),
        (_, owner) => named(owner.as_deref()?),
    }
}

impl Scene<'_> {
    /// `clauses` are those that happened. An enemy that is left over did the harm, if it is named as its source.
    pub(super) fn question_witnesses(&mut self, clauses: &[&Clause]) {
        for clause in clauses {
            let subjects = clause.subject.iter().map(|noun| (None, noun));
            for (preposition, noun) in
                subjects.chain(clause.objects.iter().map(|object| (object.preposition, &object.noun)))
            {
                let Some(id) =
                    named(noun).filter(|id| !self.account.statements.iter().any(|own| own.fact.involves(id)))
                else {
                    continue;
                };
                let is_blow =
                    !noun.is_unit() && [Class::Weapon, Class::Cause, Class::Combat].iter().any(|class| noun.is(*class));
                let is_source = is_blow
                    || matches!(preposition, Some(Class::From | Class::By))
                        && !self.words.joined(noun.tokens.start - 1..noun.tokens.start).contains("away");
                let is_scenery = matches!(preposition, Some(Class::Where | Class::To | Class::With)) && !is_blow
                    || preposition == Some(Class::For) && clause.is(VerbKind::Take);
                if !is_scenery {
                    self.implicate(id, is_source && !clause.is(VerbKind::Flee) && !clause.is(VerbKind::Move));
                }
            }
        }
    }

    /// A condition that a unit has, and that is spoken of, has most likely changed.
    pub(super) fn question_conditions(&mut self, clauses: &[&Clause]) {
        let words = self.words;
        let named = words.names().flat_map(|(_, name)| &name.units);
        let is_touched = |id: &Id| {
            self.line_changes()
                .filter(|change| change.unit == *id)
                .any(|change| !change.tags.is_empty() || change.fate.is_some())
        };
        let is_spoken_of = |tag: &&Id| {
            let mut nouns = clauses.iter().flat_map(|clause| clause.nouns()).filter(|noun| !noun.is_party());
            nouns.any(|noun| {
                (self.head_word(noun) == *tag
                    || noun.has(Class::Its) && crate::lexicon::lexicon().is_same_condition(tag, self.head_word(noun)))
                    && !noun.is(Class::Member)
                    && !["in", "still", "on", "from", "to"].contains(&words.word(noun.tokens.start.wrapping_sub(1)))
            })
        };
        let mut units = named.filter(|id| self.has_told && !is_touched(id)).filter_map(|id| self.state.unit(id));
        let is_hurtful =
            (0..words.len()).any(|at| words.has(at, |class| matches!(class, Class::Damage | Class::Health)));
        if let Some((unit, tag)) =
            units.find_map(|unit| Some((unit, unit.tags.iter().find(is_spoken_of)?))).filter(|_| !is_hurtful)
        {
            self.choices.confirm(format!("Does {} keep \"{tag}\"?", unit.name));
        }
    }

    fn implicate(&mut self, id: &Id, is_source: bool) {
        let sentence = self.sentence;
        let is_unexplained =
            |own: &mut Statement| own.sentences.contains(&sentence) && own.fact.unexplained().is_some();
        let Some(place) = self.account.statements.iter_mut().position(is_unexplained) else { return };
        let changes = std::mem::take(self.account.statements[place].fact.unexplained().expect("it was just found"));
        let victims: Vec<Id> = changes.iter().map(|change| change.unit.clone()).collect();
        if !is_source || victims.iter().any(|victim| self.are_friends(victim, id)) {
            self.choices.confirm(format!("What part does {} play? It is left out.", self.state.name_of(id)));
            self.account.statements[place]
                .fact
                .changes_mut()
                .into_iter()
                .zip([changes])
                .for_each(|(own, all)| *own = all);
            return;
        }
        let attack = Deed { changes, ..Deed::new(vec![id.clone()], "attack", VerbKind::Hit, victims) };
        self.account
            .statements
            .insert(place + 1, Statement { sentences: sentence..sentence + 1, fact: Fact::Deed(attack) });
        self.account.focus.deed = self.account.focus.deed.map(|deed| deed + usize::from(deed > place));
    }
}
