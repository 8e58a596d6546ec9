//! Conditions that are put on units.

use super::{Scene, Who};
use crate::english::choices::{Doubt, Step};
use crate::english::statement::Number;
use crate::english::syntax::{Clause, Head, Noun};
use crate::lexicon::{Class, Form, VerbKind, lexicon};
use crate::text::Id;

/// What a participle that is not in the lexicon could be.
#[derive(Clone, Copy, PartialEq)]
enum NewWord {
    Condition,
    Fate,
    Deed,
}

impl Scene<'_> {
    /// Puts a condition on, by the name that the unit already has for it, or takes it off by any name.
    pub(super) fn set_condition(&mut self, id: &Id, tag: &str, on: bool) {
        let own = self.state.unit(id).into_iter().flat_map(|unit| &unit.tags);
        let mut tags: Vec<Id> = own.filter(|own| lexicon().is_same_condition(own, tag)).cloned().collect();
        if tags.is_empty() {
            tags.push(tag.into());
            let focus = &self.account.focus;
            let mut others = focus.actors.iter().chain(&focus.targets).filter_map(|id| self.state.unit(id));
            if let Some(other) = others.find(|other| !on && other.tags.iter().any(|own| own == tag)) {
                self.choices.confirm(format!("It is {} that has \"{tag}\". Is that right?", other.name));
            }
        }
        let is_gone = self.own_changes().any(|change| change.unit == *id && change.fate.is_some());
        if on && is_gone && (0..self.words.len()).any(|at| self.words.word(at) == "now") {
            self.choices.confirm(format!("Is {} out of play, or {tag}?", self.state.name_of(id)));
        }
        let stock = tag
            .strip_prefix("out-of-")
            .filter(|stock| on && self.state.unit(id).is_some_and(|unit| unit.stat(stock) > 0));
        let change = self.change(id);
        change.stats.extend(stock.map(|stock| (stock.into(), Number::To(0))));
        change.tags.retain(|(own, _)| !tags.contains(own));
        change.tags.extend(tags.into_iter().map(|tag| (tag, on)));
    }

    /// The condition that a noun such as "poison" or "pins" stands for.
    pub(super) fn condition_for(&self, word: &str) -> Option<String> {
        let word = match word {
            "suppression" => "suppress",
            "disruption" => "disrupt",
            "ion" => "ionise",
            other => other,
        };
        let used = self.state.wording.tags.iter().find(|tag| lexicon().is_same_condition(tag, word)).map(Id::to_string);
        let family = lexicon().synonyms().find(|tags| tags.iter().any(|tag| tag == word));
        let verb = lexicon().verbs(word).find(|(verb, _)| matches!(verb.kind, VerbKind::Inflict | VerbKind::Become));
        used.or(family.map(|tags| tags[0].clone())).or(verb.map(|(verb, _)| verb.result.clone()))
    }

    pub(super) fn condition_in(&self, noun: &Noun) -> Option<String> {
        // A "firing solution" is no fire.
        let is_described = noun.core.len() > 1
            && self.words.word(noun.core.start).ends_with("ing")
            && self.words.is_unknown(noun.core.end - 1);
        let is_plain = matches!(noun.head, Head::Common | Head::Stranger) && !is_described;
        let words = noun.core.clone().filter(|at| is_plain && self.words.is(*at, Class::Marker).is_none());
        words.into_iter().find_map(|at| self.condition_for(self.words.word(at)))
    }

    /// "a stress token", "a shaken marker".
    pub(super) fn is_marker(&self, noun: &Noun) -> bool {
        noun.is(Class::Marker) && noun.core.len() > 1 && !noun.has(Class::No) && !noun.is(Class::Ground)
            || noun.is(Class::Marker) && self.condition_in(noun).is_some() && !noun.has(Class::No)
    }

    pub(super) fn put_marker(&mut self, units: &[Id], marker: &Noun) {
        let named = || self.words.joined(marker.core.start..marker.core.end - 1).replace(' ', "-");
        let tag = self.condition_in(marker).unwrap_or_else(named);
        units.iter().for_each(|id| self.set_condition(id, &tag, true));
    }

    /// Applies shorthand such as `+pinned`.
    pub(super) fn apply_tags(&mut self, clause: &mut Clause, units: &[Id]) {
        for noun in clause.take(|object| matches!(object.noun.head, Head::Tag { .. })) {
            if let Head::Tag { tag, on } = noun.head {
                let known = self.state.wording.tags.iter().map(Id::as_str).chain(crate::referee::USUAL_TAGS);
                let tag = match crate::text::candidates(&tag, known)[..] {
                    [known] => known.into(),
                    _ => tag,
                };
                units.iter().for_each(|id| self.set_condition(id, &tag, on));
            }
        }
    }

    /// "stuns Stalker Three", "is on fire", "digs in", "gets a shaken marker".
    pub(super) fn inflicting(&mut self, clause: &mut Clause) -> Step<bool> {
        use VerbKind::{Act, Become, Deal, Flee, Gain, Hit, Inflict, Move, Take};
        let Some(verb) = clause.verb.clone() else { return Ok(false) };
        if verb.is_any(&[Take, Gain, Deal])
            && clause.has_direct(|noun| self.is_marker(noun) || noun.is(Class::Counter) && noun.count.is_none())
        {
            return self.give_marker(clause).map(|()| true);
        }
        let has_victim = clause.has_direct(|noun| noun.is_party() || self.could_be_a_unit(noun))
            || clause.has_object(|object| object.follows(&[Class::By]) && !object.noun.is(Class::Ground));
        if verb.is_lethal() && clause.has_direct(|noun| noun.count.is_some() && !noun.is(Class::Distance)) {
            return Ok(false);
        }
        let has_thing = clause.has_direct(|noun| {
            noun.head == Head::Common
                && !noun.is(Class::Turn)
                && self.words.is(noun.core.start, Class::Adjective).is_none()
                && noun.amount().is_none_or(|_| !noun.counts_harm() && !noun.is(Class::Distance))
        });
        let is_passive = self.is_passive(clause);
        let own = verb
            .sense(Become)
            .or(verb.sense(Flee))
            .filter(|_| !has_victim && !has_thing && (!verb.has_copula || !verb.is_transitive()));
        let done_to =
            verb.sense(Inflict).filter(|_| has_victim || !has_thing && (is_passive || !verb.is_any(&[Move, Act, Hit])));
        let is_only_a_state = verb.senses.iter().all(|(sense, form)| sense.kind != Inflict || *form == Form::State);
        let is_done_to_another = clause.has_direct(Noun::is_party) && is_only_a_state && verb.has_form(Form::Past);
        let is_left_so = verb.has_copula && verb.has_form(Form::State) && self.verb_word(clause) != "engaged";
        if verb.is(VerbKind::Fight) && has_victim && !is_left_so || is_done_to_another {
            return Ok(false);
        }
        let is_unknown_state = verb.senses.is_empty()
            && (self.verb_word(clause).ends_with("ed")
                || is_passive
                    && clause.has_object(|object| object.follows(&[Class::By]) && object.noun.is_unit())
                    && !self.verb_word(clause).ends_with('s')
                || self.state.wording.tags.iter().any(|tag| tag == self.verb_word(clause)))
            && (verb.has_copula
                || is_passive && clause.objects.iter().all(|object| object.follows(&[Class::By]))
                || clause.objects.is_empty() && clause.particles.is_empty());
        if is_unknown_state {
            return self.unknown_state(clause);
        }
        let Some(sense) = done_to.filter(|_| has_victim || is_passive).or(own).or(done_to) else { return Ok(false) };
        let is_part = |noun: &Noun| {
            noun.head == Head::Common && (noun.is(Class::Part) || noun.is(Class::Weapon) || noun.stat.is_some())
        };
        let is_thing = |noun: &Noun| {
            noun.head == Head::Common && !self.could_be_a_unit(noun) && !is_part(noun) && !noun.is(Class::Member)
        };
        if !has_victim && clause.subject.iter().any(is_thing) {
            return Ok(false);
        }
        // "Tiger's gun jams" is the Tiger's condition.
        if !has_victim && let Some(part) = clause.subject.pop_if(|noun| is_part(noun)) {
            clause.subject.extend(part.owner.as_deref().cloned());
            if clause.subject.is_empty()
                && let Who::Units(_) = self.account.focus.subject
                && part.is(Class::Weapon)
            {
                clause.cues.push(Class::Themselves);
            } else if clause.subject.is_empty() && !part.is(Class::Weapon) && !self.account.focus.targets.is_empty() {
                clause.subject.push(Noun { head: Head::Pronoun(Class::Defender), ..part });
            }
        }
        let is_continued = clause.subject.is_empty()
            && sense.kind == Inflict
            && own.is_none()
            && !self.account.focus.targets.is_empty();
        let (doer, victims) = match has_victim || is_passive && sense.kind == Inflict {
            true => self.parties(clause)?,
            false if is_continued => {
                (Who::Nobody, self.unnamed_sufferers(clause)?.into_iter().map(|id| (id, None)).collect())
            }
            false => (Who::Nobody, self.sufferers(clause)?),
        };
        if victims.iter().any(|(_, count)| count.is_some()) {
            return Err(Doubt(format!("\"{}\" is said of only part of a unit.", self.clause_text(clause))));
        }
        let mut units: Vec<Id> = victims.into_iter().map(|(id, _)| id).collect();
        // It is the firer who is out of ammunition.
        let is_firers = lexicon().family("jam").contains(&sense.result)
            && self.current_deed().is_some_and(|deed| deed.kind == VerbKind::Shoot && deed.targets == units);
        if is_firers && sense.result.ends_with("ammo") && clause.tokens.clone().all(|at| self.words.name(at).is_none())
        {
            units = self.account.focus.actors.clone();
        }
        let before = self.account.statements.len();
        match (&doer, sense.kind) {
            (Who::Nobody, Become | Flee) if self.current_deed().is_none() && !verb.has_form(Form::Ing) => {
                self.begin_deed(units.clone(), &sense.lemma, Act, Vec::new(), String::new());
            }
            (Who::Nobody, _) => {}
            _ => {
                self.engage(&doer, if verb.has_form(Form::State) { "attack" } else { &sense.lemma }, Inflict, &units)?
            }
        }
        // "burning" and "routing" stay as the player put them.
        let is_ing = verb.has_form(Form::Ing) && !has_victim && verb.tokens.len() == 1 && sense.kind != Inflict;
        let tag = if is_ing && sense.kind == Flee { self.verb_word(clause).to_owned() } else { sense.result.clone() };
        for id in &units {
            match clause.has(Class::OffTable) {
                true => self.change(id).fate = Some("fled".into()),
                false => self.set_condition(id, &tag, true),
            }
            if sense.kind == Flee && sense.lemma.contains(" and ") && !clause.has(Class::OffTable) {
                self.set_condition(id, "fleeing", true);
            }
        }
        self.results(clause, &units, None)?;
        if self.account.statements.len() > before {
            self.add_remark(clause);
        }
        Ok(true)
    }

    fn give_marker(&mut self, clause: &mut Clause) -> Step {
        let markers = clause
            .take(|object| object.is_direct() && (self.is_marker(&object.noun) || object.noun.is(Class::Counter)));
        let (doer, victims) =
            match clause.has_object(|object| object.noun.is_unit() && !object.follows(&[Class::From, Class::By])) {
                true => self.parties(clause)?,
                false => {
                    let victims = self.sufferers(clause)?;
                    (self.agent(clause, &victims)?, victims)
                }
            };
        let units: Vec<Id> = victims.into_iter().map(|(id, _)| id).collect();
        self.engage(&doer, "target", VerbKind::Inflict, &units)?;
        for marker in &markers {
            match &marker.stat {
                Some(stat) => units.iter().for_each(|id| self.change(id).stats.push((stat.clone(), Number::By(1)))),
                None => self.put_marker(&units, marker),
            }
        }
        Ok(())
    }

    /// "gains focus", "has stealth", "goes into a spin".
    pub(super) fn gains_condition(&mut self, clause: &mut Clause, units: &[Id]) -> bool {
        let [object] = &clause.objects[..] else { return false };
        let (noun, word) = (&object.noun, self.head_word(&object.noun));
        let is_got = ["gain", "gains", "gained", "has", "have"].contains(&self.verb_word(clause))
            && object.is_direct()
            && noun.tokens.len() == 1;
        let is_entered = self.words.joined(clause.tokens.clone()).contains("into a")
            && clause
                .verb
                .as_ref()
                .is_some_and(|verb| verb.senses.iter().any(|(verb, _)| verb.lemma.starts_with("go")));
        let is_word = matches!(noun.head, Head::Common | Head::Stranger)
            && noun.core.len() == 1
            && noun.classes.is_empty()
            && noun.stat.is_none()
            && !word.ends_with('s');
        let known = self.condition_in(noun).filter(|_| is_word && (is_got || is_entered));
        let Some(tag) =
            known.clone().or((is_word && is_got && clause.tokens.end == self.words.len()).then(|| word.to_owned()))
        else {
            return false;
        };
        if known.is_none() && !clause.verb.as_ref().is_some_and(|verb| verb.has_lemma("gain")) {
            self.choices.confirm(format!("Is \"{tag}\" a condition?"));
        }
        units.iter().for_each(|id| self.set_condition(id, &tag, true));
        clause.objects.clear();
        true
    }

    /// "is flummoxed" could be a condition or the end of it.
    fn unknown_state(&mut self, clause: &mut Clause) -> Step<bool> {
        if !clause.subject.iter().all(Noun::is_unit)
            || clause.subject.is_empty() && self.account.focus.mentioned.is_empty()
        {
            return Ok(false);
        }
        if self.is_end_told(clause) && !self.is_passive(clause) {
            return Ok(false);
        }
        // In "gets rocked by the Ogre, 4 damage", the figure says what came of it.
        let has_figure = (clause.tokens.end..self.words.len())
            .any(|at| self.words.number(at).is_some() && self.words.has(at + 1, Class::counts_harm));
        if has_figure && clause.has_object(|object| object.follows(&[Class::By]) && object.noun.is_unit()) {
            let (agent, victims) = self.parties(clause)?;
            return self.engage(&agent, "attack", VerbKind::Hit, &super::reference::ids(&victims)).map(|()| true);
        }
        let word = self.verb_word(clause).to_owned();
        let is_gone = |id: &Id| self.toll_so_far(id).is_some();
        let is_known_tag = self.state.wording.tags.iter().any(|tag| *tag == word)
            || self.says(clause, &["now", "still", "becomes", "became"])
                && !self.account.focus.targets.iter().any(is_gone);
        // What a unit simply "is", by nobody's hand, is a condition. What it "gets" may be the end of it.
        let is_simply = clause.verb.as_ref().is_some_and(|verb| verb.has_copula)
            && !self.says(clause, &["by", "get", "gets", "got", "been"])
            && clause.particles.is_empty()
            && !self.is_end_told(clause)
            && (self.account.focus.targets.is_empty() || self.account.focus.targets.iter().any(is_gone));
        let is_known_tag = is_known_tag || is_simply;
        let could_be_deed = !self.is_passive(clause) && !clause.subject.is_empty();
        let ways = [NewWord::Condition, NewWord::Fate, NewWord::Deed];
        let ways = &ways[..if is_known_tag { 1 } else { 2 + usize::from(could_be_deed) }];
        let way = self.choices.pick(|| format!("What does \"{word}\" mean?"), ways);
        if way == Some(NewWord::Deed) {
            return Ok(false);
        }
        let victims = self.sufferers(clause)?;
        let (agent, units): (_, Vec<Id>) =
            (self.agent(clause, &victims)?, victims.into_iter().map(|(id, _)| id).collect());
        self.engage(&agent, "attack", VerbKind::Inflict, &units)?;
        for id in &units {
            match way {
                Some(NewWord::Condition) => self.set_condition(id, &word, true),
                _ => self.change(id).fate = Some(word.as_str().into()),
            }
        }
        Ok(true)
    }
}
