//! Conditions and counters that come off.

use super::amounts::{Measure, Way};
use super::reference::Role;
use super::{Scene, Who};
use crate::english::choices::Step;
use crate::english::statement::Number;
use crate::english::syntax::{Clause, Count, Head, Mood, Noun};
use crate::lexicon::{Class, Form, VerbKind, lexicon};
use crate::text::Id;

impl Scene<'_> {
    /// "is no longer pinned", "puts out the fire", "removes 2 pins", "the poison wears off".
    pub(super) fn clearing(&mut self, clause: &mut Clause) -> Step<bool> {
        use VerbKind::{Be, Become, Clear, Flee, Have, Inflict, Recover, Wound};
        let Some(verb) = clause.verb.clone() else { return Ok(false) };
        let has_victim = clause.has_direct(Noun::is_party);
        let is_state = verb.has_copula
            || verb.has_form(Form::State)
            || verb.has_form(Form::Ing)
            || verb.can_be_passive() && !has_victim;
        let denied = [Inflict, Become, Flee, Wound]
            .iter()
            .find_map(|kind| verb.sense(*kind))
            .filter(|_| verb.mood == Mood::Denied && is_state);
        let is_word_denied = verb.mood == Mood::Denied
            && verb.senses.is_empty()
            && self.state.wording.tags.iter().any(|tag| tag == self.verb_word(clause));
        if denied.is_some() || is_word_denied {
            let tag = denied.map_or(self.verb_word(clause).to_owned(), |sense| sense.result.clone());
            let units: Vec<Id> = match (clause.subject.is_empty(), &self.account.focus.subject) {
                (true, Who::Units(ids)) if self.account.focus.targets.is_empty() => ids.clone(),
                (true, _) => self.unnamed_sufferers(clause)?,
                (false, _) => self.sufferers(clause)?.into_iter().map(|(id, _)| id).collect(),
            };
            units.iter().for_each(|id| self.set_condition(id, &tag, false));
            return Ok(true);
        }
        let is_gone = verb.is(Be) && self.says(clause, &["out", "over", "off", "free", "clear", "rid"])
            || self.verb_word(clause) == "gone"
            || verb.is(Have) && verb.mood == Mood::Denied;
        // "drops smoke" and "loses a shield" lift nothing, unless somebody is smoking or shielded.
        let is_plainly_lifted = !verb.is_any(&[VerbKind::Act, VerbKind::Lose, VerbKind::Move]);
        let is_in_force = |tag: String| {
            is_plainly_lifted
                || self.state.units.iter().flat_map(|unit| &unit.tags).any(|own| lexicon().is_same_condition(own, &tag))
        };
        let is_condition = |noun: &Noun| {
            self.condition_in(noun).is_some_and(is_in_force)
                || noun.is(Class::Counter)
                || self.is_marker(noun)
                || self.is_harm_stat(noun)
        };
        let is_cleared =
            (verb.is_any(&[Clear, Recover]) && verb.mood == Mood::Fact || is_gone) && clause.nouns().any(is_condition);
        let is_a_cause = clause.subject.iter().any(is_condition)
            && clause.has_object(|object| object.is_direct() && object.noun.count.is_some());
        let is_loss = clause.has_direct(|noun| {
            !is_condition(noun) && (noun.count.is_some() || noun.amount().is_some() && noun.counts_harm())
        });
        if !is_cleared || is_a_cause || is_loss {
            return Ok(false);
        }
        let conditions = clause.take_nouns(is_condition);
        let mut owners: Vec<Noun> = conditions
            .iter()
            .filter(|noun| noun.owner.as_ref().is_some_and(|owner| owner.is_unit()))
            .cloned()
            .collect();
        owners.extend(clause.take(|object| object.noun.is_unit()));
        let doer = if clause.subject.is_empty() && !owners.is_empty() && self.account.focus.mentioned.is_empty() {
            Who::Nobody
        } else {
            self.doer(clause)?
        };
        let units = match &doer {
            Who::Units(doers) if !owners.is_empty() => {
                let units = self.units(&owners, Role::Friend(doers))?;
                self.engage(
                    &doer,
                    verb.sense(VerbKind::Heal).map_or("help", |verb| &verb.lemma),
                    VerbKind::Heal,
                    &units,
                )?;
                units
            }
            _ if !owners.is_empty() => self.units(&owners, Role::Sufferer)?,
            Who::Units(_)
                if self.current_deed().is_some_and(|deed| deed.kind == VerbKind::Heal && !deed.targets.is_empty()) =>
            {
                self.account.focus.targets.clone()
            }
            Who::Units(doers) => doers.clone(),
            _ => self.unnamed_sufferers(clause)?,
        };
        conditions.iter().try_for_each(|condition| self.clear(&units, condition))?;
        Ok(true)
    }

    pub(super) fn is_harm_stat(&self, noun: &Noun) -> bool {
        let is_harm = |stat: &Id| {
            self.state.units.iter().any(|unit| self.state.is_harm(unit, stat))
                && !self.state.units.iter().any(|unit| self.state.strength_stat(unit) == Some(stat))
        };
        noun.stat.as_ref().is_some_and(is_harm)
    }

    pub(super) fn clear(&mut self, units: &[Id], condition: &Noun) -> Step {
        for id in units {
            let unit = self.unit(id)?;
            let stat =
                condition.stat.clone().or_else(|| condition.is(Class::Counter).then(|| self.counter_name(condition)));
            let tag = self.condition_in(condition).unwrap_or_else(|| self.words.word(condition.core.start).to_owned());
            let has_tag = unit.tags.iter().any(|own| lexicon().is_same_condition(own, &tag));
            match (
                stat.filter(|stat| unit.stats.get(stat).is_some() || condition.stat.is_some() && !has_tag),
                condition.amount(),
            ) {
                (Some(stat), Some(count)) if count != Count::Exactly(0) => {
                    self.apply(id, &Measure::Stat(stat), count, Way::Down, super::amounts::Repeat::More)?
                }
                (Some(stat), _) => {
                    self.change(id).stats.push((stat, Number::To(0)));
                    if has_tag {
                        self.set_condition(id, &tag, false);
                    }
                }
                (None, _) => self.set_condition(id, &tag, false),
            }
        }
        Ok(())
    }

    /// "rallies", "gets back up": whichever conditions of that family it has are gone.
    pub(super) fn rallying(&mut self, clause: &mut Clause) -> Step<bool> {
        let Some(verb) = clause.verb.clone() else { return Ok(false) };
        let Some(sense) = verb.sense(VerbKind::Recover) else { return Ok(false) };
        let is_standing_still = sense.lemma == "stand" && (!clause.objects.is_empty() || !clause.particles.is_empty());
        if is_standing_still
            || clause.has_direct(|noun| !noun.is_unit() && noun.count.is_none() && !noun.is(Class::Weapon))
        {
            return Ok(false);
        }
        // "The commissar rallies the militia", where he is not on the table. Nor is a player, or a whole side.
        if clause.has_direct(Noun::is_unit)
            && clause.subject.iter().all(|noun| matches!(noun.head, Head::Common | Head::Player | Head::Side { .. }))
            && !clause.subject.is_empty()
        {
            clause.subject = clause.take(|object| object.is_direct() && object.noun.is_unit());
        }
        if !clause.subject.iter().all(Noun::is_unit) {
            return Ok(false);
        }
        let helped =
            clause.take(|object| object.noun.is_unit() && (object.is_direct() || object.follows(&[Class::By])));
        let is_passive = verb.has_copula || self.says(clause, &["by"]);
        let Who::Units(subject) = self.doer(clause)? else { return Ok(false) };
        let others = self.units(&helped, Role::Friend(&subject))?;
        let (doers, targets) = if is_passive && !others.is_empty() { (others, subject) } else { (subject, others) };
        let is_told = verb.has_form(Form::State) && self.current_deed().is_some();
        let units = match () {
            () if is_told && self.current_deed().is_some_and(|deed| deed.kind == VerbKind::Heal) => {
                self.account.focus.targets.clone()
            }
            () if targets.is_empty() => doers.clone(),
            () => targets.clone(),
        };
        if !is_told {
            let remark = self.remark(clause);
            self.begin_deed(
                doers,
                if verb.has_form(Form::State) { "recover" } else { &sense.lemma },
                VerbKind::Heal,
                targets,
                remark,
            );
        }
        for id in &units {
            let own = self.unit(id)?.tags.clone();
            let mut cleared: Vec<&Id> =
                own.iter().filter(|tag| lexicon().family(&sense.result).iter().any(|member| member == *tag)).collect();
            // "recovers" says nothing of what from, so it is whatever there is.
            if cleared.is_empty()
                && own.len() == 1
                && (sense.lemma.starts_with("recover")
                    || sense.lemma.contains(" it ")
                    || verb.has_form(Form::State) && sense.result == "morale")
            {
                cleared.extend(&own);
            }
            cleared.into_iter().for_each(|tag| self.set_condition(id, tag, false));
        }
        Ok(true)
    }
}
