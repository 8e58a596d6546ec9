//! Clauses that cost a unit strength or take it out of play.

use super::amounts::{Measure, Repeat, Way};
use super::reference::{Portion, Role};
use super::{Scene, Who};
use crate::english::choices::{Doubt, Step};
use crate::english::statement::{Fact, Number};
use crate::english::strength::{counts_heads, is_many, strength};
use crate::english::syntax::{Clause, Count, Head, Noun, Object};
use crate::lexicon::{Class, Form, Verb, VerbKind};
use crate::state::UnitKind;
use crate::text::Id;

fn ids(portions: &[Portion]) -> Vec<Id> {
    portions.iter().map(|(id, _)| id.clone()).collect()
}

impl Scene<'_> {
    /// "does 3 damage to the Giant", "got four hits".
    pub(super) fn dealing(&mut self, clause: &mut Clause) -> Step<bool> {
        let is_taken_off = clause.is(VerbKind::Take)
            && clause.has_object(|object| object.noun.is_unit() && self.words.word(object.tokens.start) == "off");
        let Some(verb) = clause.verb.clone().filter(|verb| verb.is(VerbKind::Deal) || is_taken_off) else {
            return Ok(false);
        };
        let takes_bare = !verb.is_any(&[VerbKind::Roll, VerbKind::Act, VerbKind::Take])
            || self.verb_word(clause).starts_with("do")
            || self.verb_word(clause) == "did";
        let has_foe = clause.has_object(|object| {
            object.noun.is_unit()
                && (object.is_direct()
                    || object.follows(&[Class::At, Class::To])
                    || self.words.word(object.tokens.start) == "off")
        });
        let has_amount =
            clause.has_object(|object| self.is_amount(object, takes_bare || has_foe && !verb.is(VerbKind::Roll)));
        let is_shooter = self.current_deed().is_some_and(|deed| !deed.targets.is_empty())
            && self.is_subject_among(clause, &self.account.focus.actors);
        let is_scored = clause.has_direct(|noun| noun.is(Class::Hits) || self.head_word(noun).starts_with("kill"));
        let is_boon = |noun: &Noun| noun.stat.is_some() && noun.classes.iter().all(|class| !class.counts_harm());
        let is_received = verb.is_any(&[VerbKind::Take, VerbKind::Gain])
            && !has_foe
            && (clause.has(Class::Back)
                || clause.has_direct(is_boon)
                || clause.has_object(|object| object.follows(&[Class::From]))
                || !(is_shooter || is_scored));
        if !has_amount || is_received || verb.has_copula || verb.is(VerbKind::Kill) && !has_foe && !is_shooter {
            return Ok(false);
        }
        let (doer, victims) = self.parties(clause)?;
        let mut targets = ids(&victims);
        if let (Who::Units(doers), true) = (&doer, targets.is_empty()) {
            targets = if clause.has(Class::Themselves) { doers.clone() } else { self.opponents(doers) };
        }
        if !clause.has(Class::Themselves) {
            self.engage(&doer, "attack", VerbKind::Deal, &targets)?;
        }
        self.results(clause, &targets, Some(Measure::Strength))?;
        Ok(true)
    }

    fn is_subject_among(&self, clause: &Clause, units: &[Id]) -> bool {
        match (clause.subject.first().map(|noun| &noun.head), &self.account.focus.subject) {
            (Some(Head::Units { ids, .. }), _) | (None, Who::Units(ids)) => ids.iter().any(|id| units.contains(id)),
            _ => false,
        }
    }

    /// "takes 4 damage from the flamer", "loses three", "gains 10 xp", "lost the velites".
    pub(super) fn suffering(&mut self, clause: &mut Clause) -> Step<bool> {
        use VerbKind::{Gain, Kill, Lose, Take, Trail};
        let Some(verb) = clause.verb.clone().filter(|verb| verb.is_any(&[Take, Lose, Gain, Trail])) else {
            return Ok(false);
        };
        let is_lost = verb.is(Lose) && !verb.is(Kill);
        if is_lost
            && (clause.has_direct(Noun::is_party)
                || verb.can_be_passive()
                    && clause.objects.iter().all(|object| !object.is_direct())
                    && self.current_deed().is_none()
                    && clause.subject.iter().all(Noun::is_unit)
                    && !clause.subject.is_empty())
        {
            return self.lose_units(clause).map(|()| true);
        }
        // A battery's guns are its models.
        for object in clause
            .objects
            .iter_mut()
            .filter(|object| is_lost && object.noun.stat.is_none() && object.noun.amount().is_some())
        {
            object
                .noun
                .classes
                .extend(["gun", "guns"].contains(&self.head_word(&object.noun)).then_some(Class::Member));
        }
        let has_amount = clause.has_object(|object| object.is_direct() && self.is_amount(object, true));
        let is_attackers = verb.is(Kill)
            && !clause.has(Class::Themselves)
            && (clause.has_object(|object| object.noun.is_unit())
                || self.is_subject_among(clause, &self.account.focus.actors));
        let has_foe = clause.has_direct(Noun::is_unit);
        if !has_amount && is_lost && clause.has_direct(|noun| noun.is(Class::Part) || noun.is(Class::Weapon)) {
            let (units, parts) = (ids(&self.sufferers(clause)?), clause.take(Object::is_direct));
            return parts.iter().try_for_each(|part| self.lose_part(&units, part, "lost")).map(|()| true);
        }
        if !has_amount || is_attackers || has_foe {
            return Ok(false);
        }
        let victims = self.sufferers(clause)?;
        let (agent, units) = (self.agent(clause, &victims)?, ids(&victims));
        if !matches!(agent, Who::Nobody) {
            self.engage(&agent, "attack", Take, &units)?;
        }
        if verb.has_lemma("drop") && clause.has_direct(|noun| noun.is(Class::Weapon)) {
            self.begin_deed(units.clone(), "drop", VerbKind::Act, Vec::new(), self.remark(clause));
        }
        let is_good = clause.has_direct(|noun| {
            noun.is(Class::Member)
                || noun.is(Class::Health)
                || noun.stat.is_some() && !noun.is(Class::Wounds) && !noun.is(Class::Damage)
        });
        let is_unclear = verb.is(Gain)
            && clause.has_direct(|noun| {
                noun.is_bare_number() && !matches!(noun.count, Some(Count::Now(_)))
                    || noun.is(Class::Wounds) && !verb.is(Take)
            });
        let text = self.clause_text(clause).to_owned();
        let way = match () {
            () if verb.is_any(&[Lose, Trail]) => Way::Down,
            () if is_unclear && !self.choices.either(|| format!("Is \"{text}\" a loss or a gain?")) => Way::Up,
            () if verb.is(Gain) && is_good && !matches!(agent, Who::Units(_)) => Way::Up,
            () if verb.is(Gain)
                && clause.has_direct(|noun| {
                    noun.stat.is_some() && !noun.is(Class::Wounds) && !noun.is(Class::Health) && !noun.is(Class::Member)
                }) =>
            {
                Way::Up
            }
            () => Way::Harm,
        };
        self.apply_amounts(clause, &units, Some(Measure::Strength), way)?;
        self.apply_tags(clause, &units);
        Ok(true)
    }

    fn lose_units(&mut self, clause: &mut Clause) -> Step {
        let mut lost = clause.take(|object| object.is_direct() && object.noun.is_party());
        let owners = std::mem::take(&mut clause.subject);
        if lost.is_empty() {
            self.choices.confirm(format!("Does \"{}\" mean out of play?", self.clause_text(clause)));
            lost = owners;
        }
        let mut victims = Vec::new();
        for noun in &lost {
            victims.extend(self.portions(noun, Role::Sufferer)?);
        }
        let agent = self.agent(clause, &victims)?;
        self.engage(&agent, "attack", VerbKind::Take, &ids(&victims))?;
        self.strike_down(clause, &victims, "destroyed")
    }

    /// Takes each unit out of play, or takes off it the number that is given.
    fn strike_down(&mut self, clause: &Clause, victims: &[Portion], fate: &str) -> Step {
        let is_more = self.says(clause, &["more", "another", "further"]);
        for (id, count) in victims {
            let unit = self.unit(id)?;
            let is_one_body =
                !counts_heads(unit, self.state) && !is_many(unit, self.state) || strength(unit, self.state).is_none();
            match count {
                Some(Count::Exactly(0)) => {}
                Some(count) if is_one_body => {
                    let name = self.state.name_of(id);
                    let is_whole = *count == Count::Exactly(1)
                        && self.choices.either(|| format!("Is {name} out of play, or only hurt?"));
                    if is_whole {
                        self.change(id).fate = Some(fate.into());
                    } else {
                        self.choices.confirm(format!("{name} is not a number of models. Is that right?"));
                        self.apply(id, &Measure::Dead, *count, Way::Harm, Repeat::of(is_more, clause))?;
                    }
                }
                Some(count) => self.apply(id, &Measure::Dead, *count, Way::Harm, Repeat::of(is_more, clause))?,
                None => self.change(id).fate = Some(fate.into()),
            }
        }
        Ok(())
    }

    /// "kills two", "knocks out the Sherman", "is wounded twice", "dead".
    pub(super) fn killing(&mut self, clause: &mut Clause) -> Step<bool> {
        let Some(verb) = clause.verb.clone() else { return Ok(false) };
        let Some(sense) = verb.sense(VerbKind::Kill).or(verb.sense(VerbKind::Wound)) else { return Ok(false) };
        let is_thing = |noun: &Noun| {
            noun.head == Head::Common
                && (!self.could_be_a_unit(noun)
                    || (verb.is(VerbKind::Act) || verb.has_lemma("rip")) && noun.classes.is_empty())
                && !noun.counts_harm()
                && !noun.is(Class::Times)
                && noun.owner.as_ref().is_none_or(|owner| !owner.is_unit())
        };
        let is_part = |noun: &Noun| self.is_part(noun);
        let has_victim = clause.has_direct(|noun| !is_thing(noun));
        let is_passive = self.is_passive(clause);
        let has_other_sense =
            verb.is_any(&[VerbKind::Move, VerbKind::Act, VerbKind::Become, VerbKind::Finish, VerbKind::Inflict]);
        if clause.has_direct(is_part) || is_passive && clause.subject.iter().any(is_part) {
            return self.break_part(clause, is_passive, &sense.result).map(|()| true);
        }
        let is_down = self.verb_word(clause) == "down" && is_passive;
        // A ship that is "scuttled" has not run off.
        let is_ship =
            |id: &Id| self.state.unit(id).is_some_and(|unit| self.state.kind_of(unit) == Some(UnitKind::Ship));
        let is_hulk = clause.objects.is_empty()
            && clause.particles.is_empty()
            && clause
                .subject
                .iter()
                .all(|noun| matches!(&noun.head, Head::Units { ids, .. } if ids.iter().all(is_ship)));
        let is_suffered = verb.has_copula || is_passive && (clause.subject.is_empty() || is_hulk);
        if !has_victim && !is_suffered && (clause.has_direct(is_thing) || has_other_sense) || is_down {
            return Ok(false);
        }
        if is_passive && clause.subject.iter().any(|noun| is_thing(noun) && noun.head != Head::Elided) {
            return Ok(false);
        }
        let (mut doer, mut victims) = self.parties(clause)?;
        if let (Who::Units(own), true) =
            (&doer, victims.is_empty() && clause.has(Class::Themselves) && clause.objects.is_empty())
        {
            victims = own.iter().map(|id| (id.clone(), None)).collect();
            doer = Who::Nobody;
        }
        let has_figure = clause.has_object(|object| {
            object.is_direct()
                && self.is_amount(object, true)
                && (sense.kind == VerbKind::Wound || !object.noun.counts_harm() || object.noun.is(Class::Member))
        });
        if victims.is_empty() {
            let mut targets = if let Who::Units(doers) = &doer { self.opponents(doers) } else { Vec::new() };
            if targets.is_empty() {
                self.engage(&doer, "attack", VerbKind::Shoot, &[])?;
                targets = self.unnamed_sufferers(clause)?;
            }
            victims = targets.into_iter().map(|id| (id, None)).collect();
        }
        let targets = ids(&victims);
        let is_counted = has_figure && !is_passive || victims.iter().any(|(_, count)| count.is_some());
        let before = self.account.statements.len();
        self.engage(
            &doer,
            if is_counted || verb.has_form(Form::State) { "attack" } else { &sense.lemma },
            sense.kind,
            &targets,
        )?;
        if sense.kind == VerbKind::Wound {
            self.wound(clause, &victims, is_passive, &sense.result)?;
        } else if has_figure && !is_passive {
            for figure in clause.take(|object| {
                object.is_direct() && self.is_amount(object, true) && !object.noun.counts_harm()
                    || object.is_direct() && object.noun.is(Class::Member)
            }) {
                if targets.len() > 1 && !clause.is_for_each() {
                    self.choices.confirm(format!("Is \"{}\" for each of them?", self.typed(&figure)));
                }
                let portions: Vec<Portion> = targets.iter().map(|id| (id.clone(), figure.amount())).collect();
                self.strike_down(clause, &portions, &sense.result)?;
            }
        } else if !self.is_only_hurt(clause, &targets)? {
            self.strike_down(clause, &victims, &sense.result)?;
        }
        self.results(clause, &targets, None)?;
        if self.account.statements.len() > before {
            self.add_remark(clause);
        }
        Ok(true)
    }

    /// "runs down Knuckles for three wounds" is not the end of one who has five.
    fn is_only_hurt(&self, clause: &Clause, targets: &[Id]) -> Step<bool> {
        let figure = clause.objects.iter().find(|object| object.follows(&[Class::For]) && self.is_amount(object, true));
        let (Some(Count::Exactly(loss)), [target]) = (figure.and_then(|object| object.noun.count), targets) else {
            return Ok(false);
        };
        Ok(strength(self.unit(target)?, self.state).is_some_and(|now| now > loss))
    }

    /// Whether it is something that a unit can lose and fight on.
    fn is_part(&self, noun: &Noun) -> bool {
        let is_spare = |stat| !self.state.units.iter().any(|unit| self.state.strength_stat(unit) == Some(stat));
        noun.head == Head::Common
            && (noun.is(Class::Part) || noun.is(Class::Weapon) || noun.stat.as_ref().is_some_and(is_spare))
    }

    fn wound(&mut self, clause: &mut Clause, victims: &[Portion], is_passive: bool, tag: &str) -> Step {
        let has_figure = self.apply_amounts(clause, &ids(victims), Some(Measure::Wounds), Way::Harm)?;
        for (id, count) in victims {
            let has_strength = strength(self.unit(id)?, self.state).is_some();
            match count {
                Some(count) => self.apply(id, &Measure::Wounds, *count, Way::Harm, Repeat::Unsaid)?,
                None if has_figure => {}
                None if !has_strength || is_passive && !clause.subject.is_empty() => self.set_condition(id, tag, true),
                None => self.open.unmeasured.push((id.clone(), tag.into(), is_passive)),
            }
        }
        Ok(())
    }

    /// "knocks out Hector's forward turret", "A turret knocked out".
    fn break_part(&mut self, clause: &mut Clause, is_passive: bool, result: &str) -> Step {
        let parts = if is_passive {
            std::mem::take(&mut clause.subject)
        } else {
            clause.take(|object| object.is_direct() && self.is_part(&object.noun))
        };
        let mut owners: Vec<Noun> = parts.iter().filter(|part| part.owner.is_some()).cloned().collect();
        owners.extend(clause.take(|object| object.noun.is_unit() && object.follows(&[Class::At, Class::Of])));
        let units =
            if owners.is_empty() { self.unnamed_sufferers(clause)? } else { self.units(&owners, Role::Sufferer)? };
        let portions: Vec<Portion> = units.iter().map(|id| (id.clone(), None)).collect();
        let doer = if is_passive { self.agent(clause, &portions)? } else { self.doer(clause)? };
        self.engage(&doer, "hit", VerbKind::Hit, &units)?;
        parts.iter().try_for_each(|part| self.lose_part(&units, part, result))?;
        self.results(clause, &units, None)
    }

    pub(super) fn lose_part(&mut self, units: &[Id], part: &Noun, result: &str) -> Step {
        for id in units {
            match (
                part.stat
                    .as_ref()
                    .filter(|stat| self.state.unit(id).is_some_and(|unit| unit.stats.get(stat).is_some())),
                part.count,
            ) {
                (Some(stat), None) if self.head_word(part).ends_with('s') => {
                    self.change(id).stats.push((stat.clone(), Number::To(0)))
                }
                (Some(stat), count) => self.apply(
                    id,
                    &Measure::Stat(stat.clone()),
                    count.unwrap_or(Count::Exactly(1)),
                    Way::Down,
                    Repeat::More,
                )?,
                (None, None | Some(Count::Exactly(1))) => {
                    let name = self.words.joined(
                        part.tokens
                            .clone()
                            .filter(|at| part.core.contains(at) || ["left", "right"].contains(&self.words.word(*at)))
                            .min()
                            .unwrap_or(part.core.start)..part.core.end,
                    );
                    self.set_condition(id, &format!("{name} {result}").replace(' ', "-"), true);
                }
                (None, Some(_)) => {
                    return Err(Doubt(format!(
                        "{} has no count of \"{}\".",
                        self.state.name_of(id),
                        self.words.typed(part.core.clone())
                    )));
                }
            }
        }
        Ok(())
    }

    /// "dies", "brews up", "routs off the table", "two run away".
    pub(super) fn leaving(&mut self, clause: &mut Clause) -> Step<bool> {
        let Some(verb) = clause.verb.clone() else { return Ok(false) };
        let has_object = clause.has_direct(|noun| {
            noun.is_unit()
                || noun.count.is_some() && !noun.is(Class::Distance)
                || noun.head == Head::Stranger && self.head_word(noun).len() > 1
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
        if has_object || clause.subject.iter().any(is_thing) || has_agent && verb.is_transitive() {
            return Ok(false);
        }
        let is_counted = clause.subject.iter().any(|noun| noun.count.is_some() && !noun.has(Class::All));
        let runs = verb.is(VerbKind::Flee) || is_counted && verb.is(VerbKind::Move) && clause.objects.is_empty();
        let falls = ["go down", "fall", "drop", "crash"]
            .iter()
            .any(|lemma| verb.senses.iter().any(|(verb, _)| verb.lemma == *lemma))
            || self.verb_word(clause) == "down";
        let fate = match verb.sense(VerbKind::Perish) {
            Some(_) if verb.is(VerbKind::Kill) && (verb.has_copula || verb.has_form(Form::Participle)) => {
                return Ok(false);
            }
            Some(sense) => sense.result.as_str(),
            None if clause.has(Class::OffTable)
                && !verb.is_any(&[VerbKind::Shoot, VerbKind::Kill, VerbKind::Arrive]) =>
            {
                if runs || verb.can_be_passive() && verb.is_transitive() { "fled" } else { "withdrawn" }
            }
            None if is_counted && (runs || falls) => "fled",
            None if falls
                && !self.says(clause, &["through"])
                && clause.objects.iter().all(|object| !object.noun.is(Class::Ground)) =>
            {
                return self.fall(clause);
            }
            None => return Ok(false),
        };
        // "Hector's magazine explodes" may or may not be the end of her.
        if let Some(part) = clause
            .subject
            .first()
            .filter(|noun| noun.head == Head::Common && noun.owner.is_some() && !noun.is(Class::Member))
            .cloned()
        {
            self.choices.confirm(format!("Does \"{}\" put it out of play?", self.clause_text(clause)));
            clause.subject = part.owner.into_iter().map(|owner| *owner).collect();
        }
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
            let is_spent = left.is_some() && self.toll_so_far(id) >= left || self.is_end_told(clause);
            let is_troops = counts_heads(unit, self.state) || self.state.wording.tags.iter().any(|tag| tag == "down");
            let is_out = match kind {
                _ if is_spent => true,
                _ if self.verb_word(clause).starts_with("crash") && !is_troops => true,
                Some(UnitKind::Ship | UnitKind::Aircraft) => true,
                _ if is_down && is_troops => false,
                _ => self.choices.either(|| format!("Is {name} out of play, or only down?")),
            };
            match is_out {
                true => {
                    self.change(id).fate = Some(if kind == Some(UnitKind::Ship) { "sunk" } else { "destroyed" }.into())
                }
                false => self.set_condition(id, "down", true),
            }
        }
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

    /// What the line has cost a unit so far.
    pub(super) fn toll_so_far(&self, id: &Id) -> Option<i64> {
        let heads = self.state.unit(id).is_some_and(|unit| counts_heads(unit, self.state));
        let changes = self.account.statements.iter().flat_map(|statement| match &statement.fact {
            Fact::Deed(deed) => deed.changes.as_slice(),
            Fact::Befell { changes, .. } => changes,
            _ => &[],
        });
        let own = changes.filter(|change| change.unit == *id);
        own.filter_map(|change| change.toll.loss(heads).or(change.left.map(|_| 0)).or(change.fate.as_ref().map(|_| 0)))
            .reduce(|a, b| a + b)
    }

    /// A clause with no verb: "2 dead", "dryads 4 cas", "no effect", "-2 +pinned".
    pub(super) fn fragment(&mut self, clause: &mut Clause) -> Step {
        let is_figure = |noun: &Noun| {
            noun.amount().is_some() && (noun.count.is_some() || !noun.is_party())
                || matches!(noun.head, Head::Tag { .. } | Head::Pair { .. })
        };
        let figures: Vec<Noun> = clause.subject.extract_if(.., |noun| is_figure(noun)).collect();
        clause.objects.splice(
            ..0,
            figures.into_iter().map(|noun| Object { preposition: None, tokens: noun.tokens.clone(), noun }),
        );
        // "4 Thunderers dead and 2 ghouls".
        for object in clause
            .objects
            .iter_mut()
            .filter(|object| object.noun.is_party() && object.noun.count.is_some() && object.noun.classes.is_empty())
        {
            object.noun.classes.extend(
                (!self.account.focus.afflicted.is_empty() && object.preposition.is_none()).then_some(Class::Dead),
            );
        }
        let is_healing = self.current_deed().is_some_and(|deed| deed.kind == VerbKind::Heal);
        let continues = !self.account.focus.afflicted.is_empty() && !self.is_dice_talk;
        let takes_bare = (continues || is_healing)
            && (clause.has(Class::Back)
                || clause.has_object(|object| {
                    object.noun.has(Class::More)
                        || object.noun.has(Class::Another)
                        || object.noun.is_unit() && !object.is_direct()
                }));
        let has_figures = clause.has_object(|object| {
            self.is_amount(object, takes_bare) && (!object.noun.is(Class::Points) || self.current_deed().is_some())
                || matches!(object.noun.head, Head::Tag { .. })
        });
        if !has_figures || clause.has(Class::Not) {
            return self.scrap(clause);
        }
        if let Some(stranger) = clause.subject.iter().find(|noun| self.could_be_a_unit(noun)) {
            return Err(self.no_such_unit(stranger));
        }
        let mut named: Vec<Noun> =
            clause.subject.extract_if(.., |noun| noun.is_party() || noun.owner.is_some()).collect();
        let is_home = |object: &Object| {
            object.noun.is_party()
                && object.noun.count.is_none()
                && (object.is_direct() || object.follows(&[Class::At, Class::To, Class::For, Class::Where, Class::Of]))
        };
        let aimed_at = clause.take(|object| {
            is_home(object)
                || named.is_empty() && object.noun.is_party() && self.words.word(object.tokens.start) == "off"
        });
        // "Able 3 hits on the Grenadiers".
        if named.is_empty() && aimed_at.len() == 1 && self.current_deed().is_some_and(|deed| deed.kind.is_attack()) {
            // "Atlas splits fire: 6 dmg Panther, 11 dmg Catapult".
            let doers = self.account.focus.actors.clone();
            let targets = self.units(&aimed_at, Role::Foe(&doers))?;
            if !targets.iter().any(|id| doers.iter().any(|doer| self.are_friends(id, doer))) {
                self.engage(&Who::Units(doers), "attack", VerbKind::Deal, &targets)?;
                return self.results(clause, &targets, takes_bare.then_some(Measure::Strength));
            }
        }
        if !named.is_empty() && !aimed_at.is_empty() {
            let doers = self.units(&named, Role::Sufferer)?;
            let targets = self.units(&aimed_at, Role::Foe(&doers))?;
            self.engage(&Who::Units(doers), "attack", VerbKind::Deal, &targets)?;
            return self.results(clause, &targets, None);
        }
        named.extend(aimed_at);
        let is_all_owned = clause
            .objects
            .iter()
            .filter(|object| self.is_amount(object, takes_bare))
            .all(|object| object.noun.is_party() || object.noun.owner.as_deref().is_some_and(Noun::is_unit))
            && !clause.has_object(|object| matches!(object.noun.head, Head::Tag { .. }));
        let is_only_hits = clause.objects.iter().all(|object| object.noun.is(Class::Hits))
            && self.current_deed().is_some_and(|deed| deed.targets.is_empty());
        let units = match () {
            () if !named.is_empty() => self.units(&named, Role::Sufferer)?,
            () if is_all_owned => Vec::new(),
            () if is_only_hits => self.current_deed().map(|deed| deed.actors.clone()).unwrap_or_default(),
            () => self.unnamed_sufferers(clause)?,
        };
        if !named.is_empty() {
            self.account.focus.subject = Who::Units(units.clone());
            if clause
                .has_direct(|noun| self.head_word(noun).starts_with("kill") && !self.head_word(noun).ends_with("ed"))
            {
                self.choices.confirm(format!("Whose losses are \"{}\"?", self.clause_text(clause)));
            }
        }
        let portions: Vec<Portion> = units.iter().map(|id| (id.clone(), None)).collect();
        let agent = self.agent(clause, &portions)?;
        if !matches!(agent, Who::Nobody) {
            let owners: Vec<Noun> = clause
                .nouns()
                .filter(|noun| units.is_empty() && noun.is_unit() && noun.count.is_some())
                .cloned()
                .collect();
            let victims = [units.clone(), self.units(&owners, Role::Sufferer)?].concat();
            self.engage(&agent, "attack", VerbKind::Take, &victims)?;
        }
        let is_regained = is_healing || clause.has(Class::Back) && self.account.focus.targets.is_empty();
        if is_regained {
            self.apply_amounts(clause, &units, Some(Measure::Strength), Way::Help)?;
        }
        self.results(clause, &units, takes_bare.then_some(Measure::Strength))
    }

    /// "all dead", "both dead".
    fn all_dead(&mut self, clause: &mut Clause) -> Step {
        clause.take_nouns(|noun| noun.is(Class::Dead));
        clause.cues.clear();
        for id in self.unnamed_sufferers(clause)? {
            let is_pair = strength(self.unit(&id)?, self.state) == Some(2) || self.account.focus.targets.len() == 2;
            if self.says(clause, &["both"]) && !is_pair {
                return Err(Doubt("Which two are dead?".to_owned()));
            }
            self.change(&id).fate.get_or_insert("killed".into());
        }
        Ok(())
    }

    /// A fragment with no figures in it.
    fn scrap(&mut self, clause: &mut Clause) -> Step {
        let is_named = |noun: &Noun| {
            let owner = noun.owner.as_deref().filter(|_| noun.count.is_none());
            [Some(noun), owner].into_iter().flatten().any(|noun| matches!(noun.head, Head::Units { .. }))
        };
        let is_unread = self.account.statements.is_empty();
        let is_topic = |object: &Object| is_unread && object.follows(&[Class::For]);
        let is_conditions = clause.nouns().any(|noun| self.is_marker(noun))
            && (!self.account.focus.mentioned.is_empty() || clause.nouns().any(Noun::is_unit));
        if is_conditions {
            let markers = clause.take_nouns(|noun| self.is_marker(noun));
            let named = clause.take_nouns(Noun::is_unit);
            let units =
                if named.is_empty() { self.unnamed_sufferers(clause)? } else { self.units(&named, Role::Sufferer)? };
            markers.iter().for_each(|marker| self.put_marker(&units, marker));
        } else if clause.has(Class::OffTable) && !self.account.focus.mentioned.is_empty()
            || clause.has(Class::OffTable) && !clause.subject.is_empty()
        {
            let victims = self.sufferers(clause)?;
            self.strike_down(clause, &victims, "fled")?;
        } else if clause.has(Class::NoEffect)
            || clause.nouns().any(|noun| noun.has(Class::No) && noun.head != Head::Stranger)
        {
            self.comes_to_nothing(clause);
        } else if clause.nouns().any(|noun| noun.is(Class::Dead) && (noun.has(Class::All) || noun.has(Class::Remnant)))
        {
            return self.all_dead(clause);
        } else if !clause.subject.is_empty() && clause.subject.iter().all(is_named) {
            return self.bare_name(clause);
        } else if let Some(place) = clause.objects.iter().position(|object| is_named(&object.noun) && is_topic(object))
        {
            // "A morale test for the Pioneers" brings them up.
            clause.subject = vec![clause.objects.remove(place).noun];
            clause.take(|object| object.noun.count.is_none());
            self.doer(clause)?;
            self.account.named_alone = Some((self.account.statements.len(), self.clause_text(clause).to_owned()));
        } else if let Some(noun) =
            clause.subject.first().filter(|noun| self.could_be_a_unit(noun) && self.account.focus.mentioned.is_empty())
        {
            self.account.focus.subject = Who::Thing(Box::new(noun.clone()));
        }
        Ok(())
    }
}
