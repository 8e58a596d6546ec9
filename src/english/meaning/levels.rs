//! Clauses that say what a strength or a stat now is.

use super::amounts::{Measure, Repeat, Way};
use super::reference::Role;
use super::{Scene, Who};
use crate::english::choices::{Doubt, Step};
use crate::english::strength::{full_strength, strength};
use crate::english::syntax::{Clause, Count, Head, Mood, Noun, Object, Predicate};
use crate::lexicon::{Class, Form, VerbKind};
use crate::text::Id;

impl Scene<'_> {
    /// "down to 3", "has 13 wounds left", "leaves him on 1", "back to full health".
    pub(super) fn standing(&mut self, clause: &mut Clause) -> Step<bool> {
        use VerbKind::{Be, Have, Reach};
        let Some(verb) = clause.verb.clone().filter(|verb| verb.is_any(&[Reach, Be, Have]) && verb.mood == Mood::Fact)
        else {
            return Ok(false);
        };
        let is_level = |object: &Object| {
            let noun = &object.noun;
            let is_full =
                noun.has(Class::Full) || self.head_word(noun) == "full" || self.words.word(noun.tokens.start) == "half";
            let is_figure = noun.is_bare_number()
                || noun.counts_harm()
                    && !noun.is(Class::Dead)
                    && !noun.is(Class::Hits)
                    && (!noun.is(Class::Damage) || noun.stat.is_some() || verb.is(Have))
                || noun.head == Head::Common && clause.subject.iter().any(|noun| noun.stat.is_some())
                || noun.is(Class::Troops)
                || noun.is_unit() && noun.has(Class::Adjective) && noun.count.is_some() && verb.is(Reach);
            let is_last = self.words.joined(noun.tokens.clone()).contains("last")
                || noun.has(Class::Indefinite)
                    && verb.is(Reach)
                    && !(verb.has_lemma("leave") && object.is_direct() && noun.core.len() > 1);
            let is_placed = object.follows(&[Class::At, Class::With, Class::To])
                || object.is_direct()
                    && (verb.is_any(&[Reach, Have])
                        || noun.is(Class::Member)
                        || noun.is_bare_number()
                            && clause.subject.iter().any(|own| own.stat.is_some() && own.count.is_none())
                        || noun.is_bare_number()
                            && clause.tokens.end == self.words.len()
                            && clause.objects.len() == 1
                            && matches!(&clause.subject[..], [Noun { head: Head::Units { ids, .. }, .. }] if ids.iter().all(|id| self.is_body_of_men(id)))
                        || matches!(noun.count, Some(Count::Now(_))));
            is_placed && (is_full || is_figure && (noun.count.is_some() || is_last))
        };
        let is_dice = self.is_dice_talk
            && !clause.subject.iter().any(|noun| matches!(noun.head, Head::Units { .. }))
            && !verb.is(Reach);
        let is_of_thing = clause.subject.iter().any(|noun| {
            noun.head == Head::Common && noun.stat.is_none() && !noun.counts_harm() && !self.could_be_a_unit(noun)
        }) && !clause.has_direct(Noun::is_unit);
        let says_full = self.says(clause, &["full"]) && verb.is(Reach);
        let levels: Vec<Noun> =
            clause.objects.iter().filter(|object| is_level(object)).map(|object| object.noun.clone()).collect();
        if levels.is_empty() && !says_full
            || is_dice
            || is_of_thing
            || verb.is(VerbKind::Move)
                && levels.iter().all(Noun::is_bare_number)
                && clause.subject.iter().all(|noun| noun.stat.is_none())
                && self.verb_word(clause).starts_with(['m', 'j', 'c', 'r'])
        {
            return Ok(false);
        }
        clause.objects.retain(|object| !levels.iter().any(|level| level.tokens == object.noun.tokens));
        let mut stats = clause.take_nouns(|noun| noun.counts_harm() && noun.count.is_none() && !noun.is_party());
        let units = self.whose_level(clause, &verb, &stats, levels.first())?;
        let agent = self.agent(clause, &units.iter().map(|id| (id.clone(), None)).collect::<Vec<_>>())?;
        if !matches!(agent, Who::Nobody) {
            self.engage(&agent, "attack", Reach, &units)?;
        }
        let stat = stats.pop();
        for id in &units {
            let unit = self.unit(id)?;
            let (now, full) = (strength(unit, self.state), full_strength(unit, self.state));
            if levels.is_empty() {
                self.leave_at(id, full.unwrap_or_default())?;
            }
            for level in &levels {
                let measure =
                    self.measure(stat.as_ref().filter(|_| !level.counts_harm()).unwrap_or(level), self.unit(id)?, None);
                let name = self.state.name_of(id);
                let count = match level.count {
                    Some(Count::Exactly(number))
                        if verb.is(Have)
                            && !verb.is(Reach)
                            && matches!(measure, Measure::Wounds | Measure::Damage)
                            && !level.is(Class::Health) =>
                    {
                        if self.choices.either(|| format!("Has {name} that many left, or taken that many?")) {
                            Count::Now(number)
                        } else {
                            Count::Exactly(number)
                        }
                    }
                    Some(Count::Exactly(number) | Count::Now(number)) => Count::Now(number),
                    Some(Count::Half) if full.is_some_and(|full| full % 2 == 0) => {
                        Count::Now(full.unwrap_or_default() / 2)
                    }
                    Some(_) => Count::Vague,
                    None if level.has(Class::Full) || self.head_word(level) == "full" => {
                        Count::Now(full.unwrap_or_default())
                    }
                    None => Count::Now(1),
                };
                let falls =
                    self.says(clause, &["down", "reduced", "drops", "dropped"]) && !matches!(measure, Measure::Stat(_));
                if let (Count::Now(left), Some(now), true) = (count, now, falls)
                    && left > now
                {
                    return Err(Doubt(format!("{name} has only {now}, so cannot be down to {left}.")));
                }
                self.apply(id, &measure, count, Way::Harm, Repeat::Total)?;
            }
        }
        Ok(true)
    }

    fn only_one_hurt(&self) -> Option<Id> {
        let mut hurt = self.own_changes().filter(|change| change.has_figure()).map(|change| &change.unit);
        hurt.next().filter(|first| hurt.all(|other| other == *first)).cloned()
    }

    /// The units that a level is said of. Whoever brought them to it has done a deed.
    fn whose_level(
        &mut self,
        clause: &mut Clause,
        verb: &Predicate,
        stats: &[Noun],
        level: Option<&Noun>,
    ) -> Step<Vec<Id>> {
        use VerbKind::{Heal, Reach};
        let mut named = clause
            .take(|object| object.noun.is_unit() && (object.is_direct() || object.follows(&[Class::At, Class::For])));
        named.extend(stats.iter().filter(|stat| stat.owner.is_some()).cloned());
        let is_unnamed = named.iter().all(|noun| noun.head == Head::Pronoun(Class::It))
            && !clause.subject.iter().any(|noun| matches!(noun.head, Head::Units { .. }));
        // In "Able hits Baker for 3, leaving 3", it is Baker that has 3.
        let is_result = clause.subject.is_empty() && verb.has_lemma("leave") && verb.has_form(Form::Ing);
        let units: Vec<Id> = match named.is_empty() {
            true if !stats.is_empty() && clause.subject.is_empty() => self.unnamed_sufferers(clause)?,
            true if let Some(id) = self.only_one_hurt().filter(|_| is_result) => vec![id],
            true => self.sufferers(clause)?.into_iter().map(|(id, _)| id).collect(),
            false => {
                let had_subject = clause.subject.iter().any(|noun| matches!(noun.head, Head::Units { .. }));
                let doer = self.doer(clause)?;
                let mut doers = if let Who::Units(ids) = &doer { ids.clone() } else { Vec::new() };
                let is_healing = verb.senses.iter().any(|(verb, _)| {
                    verb.lemma.starts_with("heal") || verb.lemma.contains("back") || verb.lemma.starts_with("restore")
                }) || self.current_deed().is_some_and(|deed| deed.kind == Heal);
                let is_own = named.iter().all(|noun| !matches!(noun.head, Head::Units { .. }))
                    && self.account.focus.targets.is_empty()
                    && !self.account.focus.mentioned.is_empty()
                    && verb.has_form(Form::Ing);
                let is_sequel = doers.is_empty() || !had_subject && !self.account.focus.afflicted.is_empty();
                let is_pronoun = named.iter().all(|noun| matches!(noun.head, Head::Pronoun(_)));
                if is_sequel && is_pronoun && !self.account.focus.afflicted.is_empty() {
                    doers = self.account.focus.afflicted.clone();
                }
                let units = if is_own || is_sequel && is_pronoun && !doers.is_empty() {
                    doers.clone()
                } else {
                    self.units(&named, if is_healing { Role::Friend(&doers) } else { Role::Foe(&doers) })?
                };
                if units != doers {
                    self.engage(
                        &doer,
                        if is_healing { "heal" } else { "attack" },
                        if is_healing { Heal } else { Reach },
                        &units,
                    )?;
                }
                units
            }
        };
        let units = match level.filter(|_| is_unnamed) {
            Some(level) => self.owners_of(&Noun { count: Some(Count::Now(0)), ..level.clone() }, &units),
            None => units,
        };
        Ok(units)
    }
}
