//! Clauses that give strength back, or that say what it now is.

use super::amounts::{Measure, Repeat, Way};
use super::reference::Role;
use super::{Scene, Who};
use crate::english::choices::{Doubt, Step};
use crate::english::strength::{full_strength, strength};
use crate::english::syntax::{Clause, Count, Head, Mood, Noun, Object};
use crate::lexicon::{Class, Form, VerbKind};
use crate::text::Id;

impl Scene<'_> {
    /// "down to 3", "has 13 wounds left", "leaves him on 1", "back to full health".
    pub(super) fn standing(&mut self, clause: &mut Clause) -> Step<bool> {
        use VerbKind::{Be, Have, Heal, Reach};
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
                || noun.has(Class::Indefinite) && verb.is(Reach);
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
        let mut named = clause
            .take(|object| object.noun.is_unit() && (object.is_direct() || object.follows(&[Class::At, Class::For])));
        named.extend(stats.iter().filter(|stat| stat.owner.is_some()).cloned());
        let is_unnamed = named.is_empty() && !clause.subject.iter().any(|noun| matches!(noun.head, Head::Units { .. }));
        let units: Vec<Id> = match named.is_empty() {
            true if !stats.is_empty() && clause.subject.is_empty() => self.unnamed_sufferers(clause)?,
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
        let units = match levels.first().filter(|_| is_unnamed) {
            Some(level) => self.owners_of(&Noun { count: Some(Count::Now(0)), ..level.clone() }, &units),
            None => units,
        };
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
        let has_amount = clause.has_object(|object| {
            self.is_amount(object, true) || object.follows(&[Class::By, Class::Of]) && object.noun.count.is_some()
        }) || clause.nouns().any(|noun| noun.count.is_some() && noun.is_party())
            || clause.subject.iter().any(|noun| noun.count.is_some());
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
        let counted: Vec<Noun> = clause.subject.extract_if(.., |noun| noun.count.is_some()).collect();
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
                _ if is_tended || doers.is_empty() => self.unnamed_sufferers(clause)?,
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
        self.account.focus.afflicted = units;
        Ok(true)
    }
}
