//! Clauses that give strength back.

use super::amounts::{Measure, Repeat, Way};
use super::reference::Role;
use super::{Scene, Who};
use crate::english::choices::Step;
use crate::english::strength::full_strength;
use crate::english::syntax::{Clause, Head, Mood, Noun, Object};
use crate::lexicon::{Class, VerbKind};
use crate::text::Id;

impl Scene<'_> {
    /// "heals Edda 5", "regenerates 2 wounds", "gets one man back on his feet".
    pub(super) fn healing(&mut self, clause: &mut Clause) -> Step<bool> {
        let Some(verb) = clause.verb.clone().filter(|verb| verb.mood == Mood::Fact) else { return Ok(false) };
        let is_tended = self.current_deed().is_some_and(|deed| {
            deed.targets.iter().any(|id| deed.actors.iter().any(|actor| self.are_friends(id, actor)))
        });
        let is_suffered = verb.is(VerbKind::Take) && !verb.is(VerbKind::Gain) && !is_tended;
        let is_given_back = verb.has_lemma("give")
            && clause.has(Class::Back)
            && clause.has_direct(Noun::is_unit)
            && (is_tended || self.account.focus.targets.is_empty())
            && !clause.has_direct(|noun| noun.is(Class::Damage) || noun.is(Class::Hits))
            && (is_tended || !clause.subject.iter().any(Noun::is_unit));
        let is_back = is_given_back
            || !is_suffered
                && verb.is_any(&[VerbKind::Gain, VerbKind::Affect])
                && !clause.is(VerbKind::Deal) | verb.is(VerbKind::Gain)
                && (clause.has(Class::Back) && (is_tended || self.account.focus.targets.is_empty())
                    || self.words.word(clause.tokens.end) == "back");
        let is_counted = |noun: &Noun| {
            noun.count.is_some() || noun.is(Class::Member) && noun.has(Class::Indefinite) && verb.has_lemma("rejoin")
        };
        let has_amount = clause.has_object(|object| {
            self.is_amount(object, true) || object.follows(&[Class::By, Class::Of]) && object.noun.count.is_some()
        }) || clause.nouns().any(|noun| noun.count.is_some() && noun.is_party())
            || clause.subject.iter().any(is_counted);
        let is_only_healing =
            !verb.is_any(&[VerbKind::Recover, VerbKind::Move, VerbKind::Act, VerbKind::Arrive, VerbKind::Summon]);
        let is_full = self.says(clause, &["full", "fully", "completely"]);
        let has_patient = clause.has_direct(Noun::is_unit);
        if !(verb.is(VerbKind::Heal)
            && (has_amount
                || is_only_healing && has_patient
                || is_only_healing
                    && (is_full
                        || clause.nouns().filter(|noun| noun.is_unit()).count() > 1
                        || clause.objects.is_empty()))
            || is_back && has_amount)
        {
            return Ok(false);
        }
        clause.subject.retain(|noun| !is_tended || !matches!(noun.head, Head::Pronoun(_)));
        let counted: Vec<Noun> = clause.subject.extract_if(.., |noun| is_counted(noun)).collect();
        let is_reversed = !counted.is_empty()
            || verb.has_copula
            || self.says(clause, &["by"])
                && clause.has_object(|object| object.follows(&[Class::By]) && object.noun.is_unit());
        clause.objects.extend(counted.into_iter().map(|noun| Object {
            preposition: None,
            tokens: noun.tokens.clone(),
            noun,
        }));
        clause
            .objects
            .iter_mut()
            .filter(|object| object.noun.count.is_some() && object.follows(&[Class::By, Class::Of]))
            .for_each(|object| object.preposition = None);
        let mut patients = clause.take(|object| object.noun.is_unit() && !object.follows(&[Class::By, Class::With]));
        if is_reversed {
            patients.append(&mut clause.subject);
            clause.subject = clause.take(|object| object.noun.is_unit());
        }
        let doer = if is_reversed && clause.subject.is_empty() && !patients.is_empty() {
            Who::Nobody
        } else {
            self.doer(clause)?
        };
        let doers = if let Who::Units(ids) = &doer { ids.clone() } else { Vec::new() };
        let mut portions = Vec::new();
        for noun in &patients {
            portions.extend(self.portions(noun, Role::Friend(&doers))?);
        }
        if portions.is_empty() {
            let units = match &doer {
                Who::Thing(noun) if self.could_be_a_unit(noun) => return Err(self.no_such_unit(noun)),
                _ if is_tended => self.account.focus.targets.clone(),
                _ if doers.is_empty() => self.unnamed_sufferers(clause)?,
                _ => doers.clone(),
            };
            portions = units.into_iter().map(|id| (id, None)).collect();
        }
        let units: Vec<Id> = portions.iter().map(|(id, _)| id.clone()).collect();
        let lemma = verb.sense(VerbKind::Heal).map_or("heal", |verb| verb.lemma.as_str());
        match &doer {
            Who::Units(_) if units != doers => self.engage(&doer, lemma, VerbKind::Heal, &units)?,
            Who::Units(_) if !has_amount && !is_full => {
                self.begin_deed(doers, lemma, VerbKind::Heal, Vec::new(), String::new())
            }
            Who::Thing(noun) if noun.head == Head::Stranger => return Err(self.no_such_unit(noun)),
            Who::Thing(noun) => self.account.focus.cause = Some(self.typed(noun).to_owned()),
            _ => {}
        }
        for (id, count) in &portions {
            match count {
                Some(count) => self.apply(id, &Measure::Strength, *count, Way::Help, Repeat::More)?,
                None if is_full => self.leave_at(id, full_strength(self.unit(id)?, self.state).unwrap_or_default())?,
                None => {}
            }
        }
        clause.take(|object| is_full && object.noun.count.is_none());
        self.apply_amounts(clause, &units, Some(Measure::Strength), Way::Help)?;
        let are_new = (0..self.words.len()).any(|at| {
            self.words.verbs(at).is_some_and(|(_, senses)| senses.iter().any(|(verb, _)| verb.kind == VerbKind::Arrive))
        }) && self.says(clause, &["more"]);
        units.iter().filter(|_| are_new).for_each(|id| self.change(id).is_reinforced = true);
        self.account.focus.afflicted = units;
        Ok(true)
    }
}
