//! Units that leave play with no blow named: they die, sink, surrender or flee the table.

use super::reference::ids;
use super::{Scene, Who};
use crate::english::ahead::Sequel;
use crate::english::choices::Step;
use crate::english::strength::{counts_heads, strength};
use crate::english::syntax::Count;
use crate::english::syntax::{Clause, Head, Noun, Object, Predicate};
use crate::lexicon::{Class, Form, Verb, VerbKind};
use crate::state::UnitKind;

impl Scene<'_> {
    /// "dies", "brews up", "routs off the table", "two run away".
    pub(super) fn leaving(&mut self, clause: &mut Clause) -> Step<bool> {
        let Some(verb) = clause.verb.clone() else { return Ok(false) };
        // "The Americans quit the field, a British victory".
        let is_army = |noun: &Noun| {
            matches!(&noun.head, Head::Side { namesakes, .. } if namesakes.is_empty()) && noun.count.is_none()
        };
        let is_win = |at| self.words.is(at, Class::Victory).is_some() || self.words.word(at) == "won";
        if matches!(&clause.subject[..], [noun] if is_army(noun)) && (0..self.words.len()).any(is_win) {
            return Ok(false);
        }
        let is_field = |object: &Object| {
            object.is_direct()
                && ["field", "table", "board", "battlefield", "map", "battle"].contains(&self.head_word(&object.noun))
        };
        if verb.is(VerbKind::Flee) && !clause.take(is_field).is_empty() {
            clause.cues.push(Class::OffTable);
        }
        // "foundered 1640" gives the time.
        clause.take(|object| {
            verb.is(VerbKind::Perish)
                && object.noun.is_bare_number()
                && self.typed(&object.noun).len() == 4
                && self.typed(&object.noun).parse::<u32>().is_ok()
        });
        if verb.is(VerbKind::Perish) || verb.has_lemma("fall") || verb.has_lemma("go down") {
            self.take_for_members(clause);
        }
        let is_carried_off = clause.has(Class::OffTable)
            && ["carry", "drag", "haul"].iter().any(|lemma| verb.has_lemma(lemma))
            && clause.has_direct(|noun| noun.is(Class::Item));
        let is_escape = self.is_escape(clause, &verb);
        if self.is_no_end(clause, &verb) && !is_carried_off && !is_escape {
            return Ok(false);
        }
        let is_counted = clause.subject.iter().any(|noun| {
            (noun.count.is_some()
                || (noun.is_unit() || noun.is(Class::Member))
                    && noun.has(Class::Indefinite)
                    && self.says(clause, &["fell", "falls"])
                || noun.amount() == Some(Count::Exactly(1))
                    && verb.is(VerbKind::Flee)
                    && (noun.is(Class::Member) || noun.has(Class::Another)))
                && !noun.has(Class::All)
        });
        let is_away = self.says(clause, &["away", "off"])
            || ["run", "go", "leave", "escape", "retreat", "leg", "fall", "drop", "crash"]
                .iter()
                .any(|lemma| verb.has_lemma(lemma))
                && clause.particles.is_empty();
        let runs =
            verb.is(VerbKind::Flee) || is_counted && verb.is(VerbKind::Move) && is_away && clause.objects.is_empty();
        let falls = ["go down", "fall", "drop", "crash"]
            .iter()
            .any(|lemma| verb.senses.iter().any(|(verb, _)| verb.lemma == *lemma))
            || self.verb_word(clause) == "down";

        let fate = match verb.sense(VerbKind::Perish) {
            Some(_) if verb.is(VerbKind::Kill) && (verb.has_copula || verb.has_form(Form::Participle)) => {
                return Ok(false);
            }
            Some(sense)
                if ["melt away", "disperse", "evaporate", "dissolve"].contains(&sense.lemma.as_str())
                    && self.manner_of_going(clause, false) == "fled" =>
            {
                "fled"
            }
            Some(sense) if sense.result == "withdrawn" => self.manner_of_going(clause, false),
            Some(sense) => sense.result.as_str(),
            None if clause.has(Class::OffTable)
                && !verb.is_any(&[VerbKind::Shoot, VerbKind::Kill, VerbKind::Arrive]) =>
            {
                self.manner_of_going(clause, runs || verb.can_be_passive() && verb.is_transitive())
            }
            None if is_escape => {
                if verb.has_lemma("go home") {
                    self.manner_of_going(clause, false)
                } else {
                    "escaped"
                }
            }
            None if is_counted && (runs || falls) => "fled",
            None if verb.has_lemma("go")
                && clause.objects.is_empty()
                && clause.particles.is_empty()
                && self.says(clause, &["last"])
                && clause.subject.iter().any(|noun| noun.is(Class::Member)) =>
            {
                "destroyed"
            }
            None if verb.has_lemma("crash")
                && !clause.objects.is_empty()
                && clause
                    .objects
                    .iter()
                    .all(|object| ["in", "near", "behind"].contains(&self.words.word(object.tokens.start))) =>
            {
                return self.fall(clause);
            }
            None if falls
                && !self.says(clause, &["through"])
                && clause.objects.iter().all(|object| !object.noun.is(Class::Ground)) =>
            {
                return self.fall(clause);
            }
            None => return Ok(false),
        };
        self.blame_part(clause);
        let victims = self.sufferers(clause)?;
        let agent = if verb.is(VerbKind::Perish) || falls { self.agent(clause, &victims)? } else { Who::Nobody };
        match &agent {
            Who::Units(captors) if fate == "surrendered" => {
                self.account.focus.cause = captors.first().map(|id| self.state.name_of(id).to_owned())
            }
            agent => self.engage(agent, "attack", VerbKind::Take, &ids(&victims))?,
        }
        let mut fleeing = clause.clone();
        fleeing.cues.extend(runs.then_some(Class::More));
        self.strike_down(&fleeing, &victims, fate)?;
        Ok(true)
    }

    /// Whether the verb is done to something else, or its subject is no unit: "sinks the Hood", "the gun explodes in his face".
    fn is_no_end(&self, clause: &Clause, verb: &Predicate) -> bool {
        let has_object = clause.has_direct(|noun| {
            noun.is_unit()
                || noun.count.is_some() && !noun.is(Class::Distance)
                || noun.head == Head::Stranger && self.head_word(noun).len() > 1
                || verb.is(VerbKind::Kill)
                    && (noun.has(Class::Definite)
                        || noun.has(Class::Indefinite)
                        || self.words.is_unknown(noun.core.start))
                || noun.is(Class::Ground)
                || noun.is(Class::Item)
                || noun.is(Class::Weapon)
                || noun.is(Class::Cause)
                || noun.is(Class::Part)
        });
        let has_agent = clause.has_object(|object| object.follows(&[Class::By]));
        let is_thing = |noun: &Noun| {
            noun.head == Head::Common
                && !self.could_be_a_unit(noun)
                && !noun.is(Class::Member)
                && !noun.is(Class::Dead)
                && noun.owner.is_none()
        };
        let is_misfire =
            clause.subject.iter().any(|noun| noun.is(Class::Weapon) && !noun.is(Class::Part) && noun.owner.is_some())
                && self.says(clause, &["face", "hand", "hands"]);
        has_object
            && !(verb.has_lemma("die")
                && clause.objects.iter().all(|object| object.noun.count.is_none() && !object.noun.is_unit()))
            || is_misfire
            || clause.subject.iter().any(is_thing)
            || has_agent && verb.is_transitive()
    }

    /// "Hector's magazine explodes" may or may not be the end of her.
    fn blame_part(&mut self, clause: &mut Clause) {
        if let Some(part) = clause
            .subject
            .first()
            .filter(|noun| {
                noun.head == Head::Common
                    && noun.owner.is_some()
                    && !noun.is(Class::Member)
                    && !(noun.is(Class::Group) && noun.count.is_some())
            })
            .cloned()
        {
            if !self.is_end_told(clause) {
                let question = format!("Does \"{}\" put it out of play?", self.clause_text(clause));
                if let Some((_, earlier)) = self.account.doubted_end.replace((self.sentence, question)) {
                    self.choices.confirm(earlier);
                }
            }
            clause.subject = part.owner.into_iter().map(|owner| *owner).collect();
        }
    }

    /// To go down is the end of a ship or an aircraft, and may be the end of a man who has just been hit.
    fn fall(&mut self, clause: &mut Clause) -> Step<bool> {
        let is_down =
            self.words.joined(clause.verb.as_ref().map_or(0..0, |verb| verb.tokens.clone())).ends_with("down");
        let is_struck = !self.account.focus.targets.is_empty();
        if !(is_down || is_struck || self.verb_word(clause).starts_with("crash"))
            || !clause
                .objects
                .iter()
                .all(|object| !object.is_direct() && !object.noun.is_unit() || object.follows(&[Class::To]))
        {
            return Ok(false);
        }
        let victims = self.sufferers(clause)?;
        let agent = self.agent(clause, &victims)?;
        self.engage(&agent, "attack", VerbKind::Take, &ids(&victims))?;
        for (id, _) in victims.iter().filter(|(id, _)| self.state.unit(id).is_some_and(|unit| unit.in_play())) {
            let unit = self.unit(id)?;
            let (kind, name) = (self.state.kind_of(unit), self.state.name_of(id));
            let left = strength(unit, self.state).filter(|_| !counts_heads(unit, self.state));
            let is_spent = left.is_some() && self.toll_so_far(id) >= left
                || self.is_end_told(clause)
                || self.says(clause, &["last"]);
            let is_troops = counts_heads(unit, self.state) || self.state.wording.tags.iter().any(|tag| tag == "down");
            let sequel = self.recent.ahead.of(id, self.state);
            let is_out = match kind {
                _ if is_spent => true,
                // A hero who "crashes down" has only landed.
                _ if self.verb_word(clause).starts_with("crash") && !is_troops && !self.says(clause, &["down"]) => true,
                Some(UnitKind::Ship | UnitKind::Aircraft) => true,
                _ if is_down && is_troops => false,
                _ if is_struck && sequel == Sequel::Nothing => true,
                _ if sequel == Sequel::FightsOn || sequel == Sequel::Recovers => false,
                _ => self.choices.either(|| format!("Is {name} out of play, or only down?")),
            };
            match is_out {
                true => {
                    self.change(id).fate = Some(
                        match kind {
                            Some(UnitKind::Ship) => "sunk",
                            None | Some(UnitKind::Person) if is_down && !is_troops => "out-of-action",
                            _ => "destroyed",
                        }
                        .into(),
                    )
                }
                false => self.set_condition(id, "down", true),
            }
        }
        self.results(clause, &ids(&victims), None)?;
        Ok(true)
    }

    /// Whether another clause of the sentence tells of an end, as in "overturned and destroyed".
    pub(super) fn is_end_told(&self, clause: &Clause) -> bool {
        let ends = |at: usize| {
            let is_end = |(verb, form): &(&Verb, Form)| {
                verb.kind == VerbKind::Perish || verb.kind == VerbKind::Kill && *form != Form::Base
            };
            self.words
                .verbs(at)
                .is_some_and(|(end, senses)| senses.iter().all(is_end) && self.words.number(end).is_none())
        };
        (0..self.words.len()).any(|at| !clause.tokens.contains(&at) && ends(at))
    }
}
