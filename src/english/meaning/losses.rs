//! Blows that cost a unit strength or take it out of play.

use super::amounts::{Measure, Repeat, Way};
use super::fates::FREELY;
use super::reference::{Portion, Role, ids};
use super::{Scene, Who};
use crate::english::choices::Step;
use crate::english::strength::{counts_heads, is_many, strength};
use crate::english::syntax::Link;
use crate::english::syntax::{Clause, Count, Head, Noun, Object, Predicate};
use crate::lexicon::{Class, Form, VerbKind, lexicon};
use crate::state::UnitKind;
use crate::text::Id;

impl Scene<'_> {
    /// "does 3 damage to the Giant", "got four hits".
    pub(super) fn dealing(&mut self, clause: &mut Clause) -> Step<bool> {
        // "takes a wound off the Ox" deals one, and "cops a wound off the Ox" does not.
        let is_off = |object: &Object| {
            let is_firing = clause.subject.is_empty()
                && self.current_deed().is_some_and(|deed| deed.kind == VerbKind::Shoot && deed.targets.is_empty());
            let is_hazard = is_firing
                || clause.subject.iter().any(|noun| noun.is(Class::Cause))
                || clause.subject.is_empty() && self.account.focus.cause.is_some();
            object.noun.is_unit()
                && (self.words.word(object.tokens.start) == "off" || is_hazard && object.follows(&[Class::From]))
        };
        let is_torn = |verb: &Predicate| {
            ["tear", "rip", "drain", "strip", "carve"].iter().any(|lemma| verb.has_lemma(lemma))
                && clause.has_object(|object| object.noun.is_unit() && object.follows(&[Class::From]))
        };
        let is_taken_off = clause
            .verb
            .as_ref()
            .is_some_and(|verb| verb.has_lemma("take") && clause.has_object(is_off) || is_torn(verb));
        let Some(verb) = clause.verb.clone().filter(|verb| verb.is(VerbKind::Deal) || is_taken_off) else {
            return Ok(false);
        };
        let takes_bare = !verb.is_any(&[VerbKind::Roll, VerbKind::Act, VerbKind::Take])
            || self.verb_word(clause).starts_with("do")
            || self.verb_word(clause) == "did"
            || self.is_bagging(clause);
        let has_foe = clause.has_object(|object| {
            object.noun.is_unit()
                && (object.is_direct()
                    || object.follows(&[Class::At, Class::To])
                    || ["off", "in", "through"].contains(&self.words.word(object.tokens.start)))
                || is_taken_off && object.noun.is_unit()
        });
        let has_amount =
            clause.has_object(|object| self.is_amount(object, takes_bare || has_foe && !verb.is(VerbKind::Roll)));
        let is_shooter = self.current_deed().is_some_and(|deed| !deed.targets.is_empty())
            && self.is_subject_among(clause, &self.account.focus.actors);
        let is_scored = clause.has_direct(|noun| noun.is(Class::Hits) || self.head_word(noun).starts_with("kill"));
        let is_lacked = |stat: &Id| {
            is_shooter
                && self
                    .account
                    .focus
                    .actors
                    .iter()
                    .filter_map(|id| self.state.unit(id))
                    .all(|unit| unit.stats.get(stat).is_none())
        };
        let is_boon = |noun: &Noun| {
            noun.stat.as_ref().is_some_and(|stat| !is_lacked(stat))
                && noun.classes.iter().all(|class| !class.counts_harm())
        };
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
        if let (Who::Units(doers), true) =
            (&doer, targets.is_empty() || clause.has(Class::Themselves) && self.says(clause, &["own"]))
        {
            targets = if clause.has(Class::Themselves) { doers.clone() } else { self.opponents(doers) };
        }
        if !clause.has(Class::Themselves) {
            self.engage(&doer, "attack", VerbKind::Deal, &targets)?;
        }
        self.results(clause, &targets, Some(Measure::Strength))?;
        Ok(true)
    }

    /// "blasts them and gets three" counts the dead, where "needs a six and gets a five" does not.
    fn is_bagging(&self, clause: &Clause) -> bool {
        let targets = &self.account.focus.targets;
        clause.verb.as_ref().is_some_and(|verb| verb.has_lemma("get"))
            && clause.subject.is_empty()
            && !self.is_dice_talk
            && !targets.is_empty()
            && targets.iter().all(|id| self.is_many(id))
            && clause.has_direct(|noun| noun.is_bare_number() && noun.marks.is_empty())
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
        if is_lost {
            self.take_for_members(clause);
        }
        if verb.is(Gain) && self.state.result.is_some() {
            self.take_for_winnings(clause);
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
        let is_turning = verb.is(VerbKind::Move)
            && !clause.particles.is_empty()
            && !is_lost
            && clause.has_direct(Noun::is_bare_number);
        if !has_amount || is_attackers || has_foe || is_turning {
            return Ok(false);
        }
        let is_owned = clause
            .has_direct(|noun| noun.owner.as_deref().is_some_and(|owner| matches!(owner.head, Head::Units { .. })));
        let victims = if is_owned && clause.subject.is_empty() && self.account.focus.mentioned.is_empty() {
            Vec::new()
        } else {
            self.sufferers(clause)?
        };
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
        let is_struck = verb.has_lemma("receive") && !self.account.focus.targets.is_empty();
        let is_unclear = verb.is(Gain)
            && !is_struck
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

    /// What a unit gains in the aftermath, such as experience, is worth a stat even if no unit has one yet.
    fn take_for_winnings(&self, clause: &mut Clause) {
        let is_units = !clause.subject.is_empty() && clause.subject.iter().all(Noun::is_unit);
        for noun in
            clause.objects.iter_mut().filter(|object| is_units && object.is_direct()).map(|object| &mut object.noun)
        {
            if noun.is(Class::Resource) && noun.stat.is_none() && noun.core.len() == 1 {
                noun.stat = Some(self.head_word(noun).into());
            }
        }
    }

    /// The "operators" of "loses two operators" are men, if the word is nothing else and this game counts men.
    pub(super) fn take_for_members(&self, clause: &mut Clause) {
        let focus = &self.account.focus;
        let named = clause
            .subject
            .iter()
            .flat_map(|noun| if let Head::Units { ids, .. } = &noun.head { &ids[..] } else { &[] });
        let mut units = named
            .chain(&focus.actors)
            .chain(&focus.targets)
            .chain(self.recent.targets.iter().filter(|_| focus.targets.is_empty()))
            .filter_map(|id| self.state.unit(id))
            .peekable();
        let are_men = units.peek().is_some() && units.all(|unit| counts_heads(unit, self.state));
        let objects = clause.objects.iter_mut().filter(|object| object.is_direct()).map(|object| &mut object.noun);
        for noun in objects.chain(&mut clause.subject).filter(|_| are_men) {
            let is_plural = self.head_word(noun).ends_with('s') || self.head_word(noun).ends_with("men");
            let agrees = matches!(noun.count, Some(Count::Exactly(count)) if (count > 1) == is_plural);
            let is_unknown = noun.head == Head::Common
                && noun.core.len() == 1
                && self.words.is_unknown(noun.core.start)
                && !self.words.is_proper(noun.core.start);
            noun.classes.extend((agrees && is_unknown && noun.owner.is_none()).then_some(Class::Member));
        }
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
    pub(super) fn strike_down(&mut self, clause: &Clause, victims: &[Portion], fate: &str) -> Step {
        let is_more = self.says(clause, &["more", "another", "further", "other"]);
        for (id, count) in &self.shared_out(victims)? {
            let unit = self.unit(id)?;
            let is_one_body =
                !counts_heads(unit, self.state) && !is_many(unit, self.state) || strength(unit, self.state).is_none();
            let now = strength(unit, self.state).map(|now| now - self.toll_so_far(id).unwrap_or_default());
            let is_slain = ["killed", "destroyed"].contains(&fate);
            let count = &match *count {
                Some(Count::Exactly(count)) if count > 0 && now == Some(count) && !is_slain && !is_one_body => None,
                Some(Count::Exactly(count)) if now != Some(count) && self.is_all_that_is_left(clause, count) => None,
                Some(Count::Now(0)) if !is_slain => None,
                None if self.is_of_one(clause, id) => Some(Count::Exactly(i64::from(self.toll_so_far(id).is_none()))),
                count => count,
            };
            let is_troops = self.state.kind_of(unit) == Some(UnitKind::Troops) && !self.has_twin(id);
            let is_uncounted =
                now.is_none() && (is_many(unit, self.state) || is_troops || matches!(count, Some(Count::Exactly(2..))));
            match count {
                Some(Count::Exactly(0)) => {}
                None if FREELY.contains(&fate) => self.leave_freely(id, fate),
                Some(count) if is_one_body && !is_uncounted => {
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
                None => {
                    // "knocks over two, so they are dead" may be only those two.
                    let is_partial =
                        self.toll_so_far(id).is_some_and(|lost| lost > 0 && Some(lost) < strength(unit, self.state))
                            && !is_one_body;
                    if is_partial && self.says(clause, &["dead"]) && self.says(clause, &["they"]) {
                        self.choices.confirm(format!("Is all of {} out of play?", self.state.name_of(id)));
                    }
                    let fate = self.fitting_fate(clause, id, fate);
                    let is_total = |verb: &Predicate| lexicon().family("wipeout").iter().any(|own| verb.has_lemma(own));
                    let change = self.change(id);
                    change.fate = Some(fate.into());
                    change.is_wiped_out = clause.verb.as_ref().is_some_and(is_total);
                }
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
                && (!noun.counts_harm()
                    || verb.is(VerbKind::Act)
                        && noun.has(Class::Definite)
                        && noun.count.is_none()
                        && noun.is(Class::Health))
                && !noun.is(Class::Times)
                && noun.owner.as_ref().is_none_or(|owner| !owner.is_unit())
        };
        let is_part = |noun: &Noun| self.is_part(noun);
        if !verb.is_any(&[VerbKind::Act, VerbKind::Move]) {
            self.take_for_members(clause);
        }
        let has_victim = clause.has_direct(|noun| !is_thing(noun));
        // A car that "wipes out" has only crashed.
        if verb.has_lemma("wipe out") && !verb.can_be_passive() && clause.objects.is_empty() {
            return Ok(false);
        }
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
        let has_agent = clause.has_object(|object| object.follows(&[Class::By]) && object.noun.is(Class::Member));
        // "a mine pops".
        let is_set_off = clause.objects.is_empty()
            && verb.is(VerbKind::Perish)
            && clause.subject.iter().any(|noun| {
                noun.is(Class::Cause)
                    || noun.owner.is_none() && !noun.is_party() && self.words.word(clause.tokens.start) == "when"
            });
        let is_gone_to = verb.has_lemma("remove")
            && !verb.has_copula
            && clause.has_object(|object| object.follows(&[Class::To]) && object.noun.is(Class::Ground));
        let is_screened =
            verb.has_lemma("smoke") && is_passive && !clause.has_object(|object| object.follows(&[Class::By]));
        // "kills three, splat".
        let is_noise = clause.subject.is_empty()
            && clause.objects.is_empty()
            && !verb.can_be_passive()
            && verb.has_form(Form::Base)
            && !verb.has_lemma("kill")
            && self.line_changes().any(|change| change.toll.dead.is_some());
        if is_noise {
            return Ok(true);
        }
        if is_set_off || is_gone_to || is_screened {
            return Ok(false);
        }
        let is_suffered = verb.has_copula
            || is_passive && (clause.subject.is_empty() || is_hulk || has_agent)
            || self.verb_word(clause) == "gone" && clause.objects.is_empty() && clause.particles.is_empty();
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
        if verb.has_lemma("put down") && !doer.is_on_table() && !is_passive {
            self.choices.confirm(format!("Does \"{}\" mean out of play?", self.clause_text(clause)));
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
                if targets.len() > 1 && !clause.is_for_each() && !self.is_group(&targets) {
                    self.choices.confirm(format!("Is \"{}\" for each of them?", self.typed(&figure)));
                }
                let portions: Vec<Portion> = targets.iter().map(|id| (id.clone(), figure.amount())).collect();
                self.strike_down(clause, &portions, &sense.result)?;
            }
        } else if !self.is_only_hurt(clause, &targets)? {
            let most = targets.iter().filter_map(|id| strength(self.state.unit(id)?, self.state)).max();
            let is_slight = |noun: &Noun| {
                (noun.is(Class::Wounds) || noun.is(Class::Damage))
                    && matches!(noun.count, Some(Count::Exactly(loss)) if most > Some(loss))
            };
            if clause.has_direct(is_slight) && victims.iter().all(|(_, count)| count.is_none()) {
                self.choices.confirm(format!("Does \"{}\" mean out of play?", self.clause_text(clause)));
            }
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

    fn wound(&mut self, clause: &mut Clause, victims: &[Portion], is_passive: bool, tag: &str) -> Step {
        let has_figure = self.apply_amounts(clause, &ids(victims), Some(Measure::Wounds), Way::Harm)?;
        for (id, count) in &self.shared_out(victims)? {
            let has_strength = strength(self.unit(id)?, self.state).is_some();
            match count {
                Some(count) => self.apply(id, &Measure::Wounds, *count, Way::Harm, Repeat::Unsaid)?,
                None if has_figure => {}
                None if !has_strength
                    || is_passive
                        && clause.link == Link::And
                        && clause.verb.as_ref().is_some_and(|verb| verb.has_copula) =>
                {
                    self.set_condition(id, tag, true)
                }
                None if !is_passive
                    && tag == "wounded"
                    && self.state.strength_stat(self.unit(id)?).is_some_and(|stat| stat == "wounds")
                    && clause.tokens.end == self.words.len()
                    && self.toll_so_far(id).is_none() =>
                {
                    self.apply(id, &Measure::Wounds, Count::Exactly(1), Way::Harm, Repeat::More)?
                }
                None => self.open.unmeasured.push((id.clone(), tag.into(), is_passive)),
            }
        }
        Ok(())
    }

    /// What the line has cost a unit so far.
    pub(super) fn toll_so_far(&self, id: &Id) -> Option<i64> {
        let heads = self.state.unit(id).is_some_and(|unit| counts_heads(unit, self.state));
        let own = self.line_changes().filter(|change| change.unit == *id);
        own.filter_map(|change| change.toll.loss(heads).or(change.left.map(|_| 0)).or(change.fate.as_ref().map(|_| 0)))
            .reduce(|a, b| a + b)
    }
}
