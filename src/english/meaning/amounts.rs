//! Numbers that befall units: hits, saves, wounds, dead, damage and any other stat.

use super::Scene;
use super::reference::prefer;
use super::reference::{Portion, Role};
use crate::english::choices::{Doubt, Step};
use crate::english::statement::Number;
use crate::english::strength::{counts_heads, full_strength, strength, tally};
use crate::english::syntax::{Clause, Count, Head, Noun, Object};
use crate::lexicon::{Class, VerbKind};
use crate::rules::Unit;
use crate::text::Id;

/// A larger figure is more likely a name or a hex than a blow.
const MOST_HARM: i64 = 40;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Measure {
    Hits,
    Saves,
    Wounds,
    Damage,
    Dead,
    /// A bare number, off whatever the unit's strength is.
    Strength,
    Stat(Id),
}

/// What the verb says of an amount's direction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    /// It does the unit harm, whether that is a fall in men or a rise in pins.
    Harm,
    Help,
    /// The number falls, for good or ill.
    Down,
    Up,
}

impl Scene<'_> {
    /// Whether an object is an amount of something that befalls a unit. `takes_bare` lets a mere number be one.
    pub(super) fn is_amount(&self, object: &Object, takes_bare: bool) -> bool {
        let noun = &object.noun;
        // "lays a hand on him" and "hurls a body" count nobody.
        let is_limb = noun.has(Class::Indefinite) && ["hand", "body"].contains(&self.head_word(noun));
        let is_counted = noun.amount().is_some() && !is_limb
            || (noun.has(Class::More) || self.is_last_one(noun)) && (noun.counts_harm() || noun.is(Class::Points));
        let is_members = noun.is(Class::Troops)
            && (noun.count.is_some() || noun.owner.is_none() && !noun.is(Class::Group))
            && (takes_bare || matches!(noun.count, Some(Count::Change(_) | Count::Now(_))));
        // "the fifty" is a gun.
        let is_bare = noun.head == Head::Elided
            && noun.classes.is_empty()
            && (!noun.has(Class::Indefinite) || noun.has(Class::Adjective) && noun.count.is_some())
            && (noun.marks[..] != [Class::Definite] || matches!(noun.count, Some(Count::Exactly(..10))));
        let is_signed = matches!(noun.count, Some(Count::Change(_) | Count::Now(_)));
        let is_points = noun.is(Class::Points) && !noun.is(Class::VictoryPoints);
        match object.preposition {
            _ if !is_counted => false,
            None => {
                noun.counts_harm()
                    || is_members
                    || is_points
                    || noun.is(Class::Times)
                    || (is_bare && takes_bare)
                    || (is_bare || noun.is_unit()) && is_signed
            }
            Some(Class::For) => noun.counts_harm() || is_points || (is_bare && !noun.has(Class::No)),
            Some(Class::With) => {
                noun.counts_harm()
                    && (!noun.is(Class::Member) || is_signed)
                    && !noun.is(Class::Weapon)
                    && noun.count.is_some()
            }
            _ => false,
        }
    }

    /// "its last wound".
    pub(super) fn is_last_one(&self, noun: &Noun) -> bool {
        let is_last = noun.tokens.clone().any(|at| ["last", "final"].contains(&self.words.word(at)));
        is_last && noun.count.is_none() && !self.head_word(noun).ends_with('s') && self.head_word(noun) != "men"
    }

    /// "for the loss of 2", "at a cost of three".
    pub(super) fn is_price(&self, object: &Object) -> bool {
        let has_figure = object.noun.owner.as_ref().is_some_and(|owner| owner.count.is_some());
        has_figure && ["loss", "cost", "price", "expense"].contains(&self.head_word(&object.noun))
    }

    /// The price of the attack that an earlier clause told.
    pub(super) fn prices(&mut self, clause: &mut Clause) -> Step {
        if self.account.focus.targets.is_empty() || clause.verb.is_some() {
            return Ok(());
        }
        let prices = clause.take(|object| self.is_price(object));
        clause.cues.retain(|cue| prices.is_empty() || *cue != Class::Themselves);
        self.pay(prices)
    }

    /// "six died for one huscarl".
    pub(super) fn price_in_men(&mut self, clause: &mut Clause) -> Step {
        let is_price = |object: &Object| {
            object.follows(&[Class::For])
                && matches!(object.noun.head, Head::Units { .. })
                && object.noun.count.is_some()
        };
        let has_dead = self.own_changes().any(|change| change.toll.dead.is_some());
        for noun in clause.take(|object| has_dead && is_price(object)) {
            let portions = self.portions(&noun, Role::Sufferer)?;
            self.strike_down(clause, &portions, "killed")?;
        }
        Ok(())
    }

    pub(super) fn pay(&mut self, prices: Vec<Noun>) -> Step {
        // The men pay, and not the officer who leads them.
        let mut payers = self.account.focus.actors.clone();
        prefer(&mut payers, |id| self.state.unit(id).is_some_and(|unit| counts_heads(unit, self.state)));
        for count in prices.into_iter().filter_map(|price| price.owner?.count) {
            for actor in &payers {
                self.apply(actor, &Measure::Strength, count, Way::Harm, Repeat::Unsaid)?;
            }
        }
        Ok(())
    }

    /// Whose stat "2 ammo left" is: the firer's, unless it was the target that was just hurt in it.
    pub(super) fn owners_of(&self, noun: &Noun, units: &[Id]) -> Vec<Id> {
        let actors = &self.account.focus.actors;
        let has = |ids: &[Id], stat: &Id| {
            ids.iter().all(|id| self.state.unit(id).is_some_and(|unit| unit.stats.get(stat).is_some()))
        };
        let is_spent = noun.is(Class::Resource) || noun.is(Class::Weapon) || noun.classes.is_empty();
        match &noun.stat {
            Some(stat)
                if units == self.account.focus.targets
                    && !actors.is_empty()
                    && has(actors, stat)
                    && (is_spent && matches!(noun.count, Some(Count::Now(_)))
                        || !has(units, stat)
                            && !noun.classes.iter().any(|class| class.counts_harm())
                            && actors
                                .iter()
                                .filter_map(|id| self.state.unit(id))
                                .all(|unit| !self.state.is_harm(unit, stat))) =>
            {
                actors.clone()
            }
            _ => units.to_vec(),
        }
    }

    /// Applies every amount in the clause to these units, and says whether there was any.
    pub(super) fn apply_amounts(
        &mut self,
        clause: &mut Clause,
        units: &[Id],
        bare: Option<Measure>,
        way: Way,
    ) -> Step<bool> {
        let is_each =
            clause.is_for_each() || units.len() == 2 && self.words.joined(clause.tokens.clone()).contains("to both");
        let takes_bare = bare.is_some();
        let amounts = clause.take(|object| self.is_amount(object, takes_bare));
        for noun in &amounts {
            let is_owned = noun.is_party() || noun.owner.as_ref().is_some_and(|owner| owner.is_party());
            if let Some((unit, total)) = self.total_for_each_hit(clause, noun, units).filter(|_| !is_owned) {
                self.choices.confirm(format!("Is \"{}\" for each hit?", self.typed(noun)));
                self.apply(unit, &Measure::Damage, Count::Exactly(total), way, Repeat::Total)?;
                continue;
            }
            let mut owners = if is_owned {
                self.units(std::slice::from_ref(noun), Role::Sufferer)?
            } else if units.len() == 1 && self.is_for_both(clause) && noun.amount() != Some(Count::Exactly(0)) {
                [&self.account.focus.actors[..], &self.account.focus.targets].concat()
            } else {
                // A leader and his men lose men.
                let mut owners = self.owners_of(noun, units);
                if !is_each && noun.stat.is_none() && owners.iter().filter(|id| self.is_many(id)).count() == 1 {
                    owners.retain(|id| self.is_many(id));
                }
                owners
            };
            let is_group = !is_each && self.is_group(&owners) && noun.amount() != Some(Count::Exactly(0));
            if is_group {
                let is_uncounted = strength(self.unit(&owners[0])?, self.state).is_none();
                let measure = self.measure(noun, self.unit(&owners[0])?, bare.clone());
                let is_harm = matches!(way, Way::Harm | Way::Down) && matches!(noun.amount(), Some(Count::Exactly(_)));
                if is_harm && (measure == Measure::Dead || measure == Measure::Strength && is_uncounted) {
                    let portions: Vec<Portion> = owners.iter().map(|id| (id.clone(), noun.amount())).collect();
                    self.strike_down(clause, &portions, "killed")?;
                    continue;
                } else if !matches!(measure, Measure::Hits | Measure::Saves) {
                    owners = self.hurt_among(&owners, self.words.typed(noun.tokens.clone()));
                }
            }
            let measures = owners
                .iter()
                .map(|id| Ok(self.measure(noun, self.unit(id)?, bare.clone())))
                .collect::<Step<Vec<_>>>()?;
            let is_shared = measures.iter().any(|measure| !matches!(measure, Measure::Hits | Measure::Saves));
            if owners.len() > 1 && !is_each && !is_group && is_shared && noun.amount() != Some(Count::Exactly(0)) {
                self.choices.confirm(format!("Is \"{}\" for each of them?", self.typed(noun)));
            }
            let count = match noun.amount() {
                // "+2 damage" is a loss, unlike "+2 health".
                Some(Count::Change(more @ 1..))
                    if noun.is(Class::Damage)
                        || noun.is(Class::Dead)
                        || noun.has(Class::More) && noun.stat.is_none() && way == Way::Harm =>
                {
                    Count::Exactly(more)
                }
                None if self.is_last_one(noun) => Count::Now(0),
                count => count.unwrap_or(Count::Vague),
            };
            for (unit, measure) in owners.iter().zip(measures) {
                let is_more = noun.has(Class::More) || noun.has(Class::Another);
                self.apply(unit, &measure, count, way, Repeat::of(is_more, clause))?;
            }
        }
        Ok(!amounts.is_empty())
    }

    /// "hits twice, 5 damage each" is ten.
    fn total_for_each_hit<'a>(&self, clause: &Clause, noun: &Noun, units: &'a [Id]) -> Option<(&'a Id, i64)> {
        let deed = self.current_deed()?;
        let hits = deed.hits.filter(|hits| *hits > 1)?;
        let ([target], Some(Count::Exactly(each))) = (&deed.targets[..], noun.count) else { return None };
        let unit = units.iter().find(|unit| *unit == target)?;
        (noun.is(Class::Damage) && self.says(clause, &["each", "apiece"])).then_some((unit, each.checked_mul(hits)?))
    }

    pub(super) fn measure(&self, noun: &Noun, unit: &Unit, bare: Option<Measure>) -> Measure {
        let is_strength = |stat: &Id| self.state.strength_stat(unit) == Some(stat);
        let is_anothers = |stat: &Id| {
            unit.stats.get(stat).is_none()
                && self.state.units.iter().any(|other| self.state.strength_stat(other) == Some(stat))
        };
        let is_unsaved = self.words.joined(noun.tokens.clone()).contains("unsaved")
            || self.words.joined(noun.tokens.clone()).contains("mortal");
        match &noun.stat {
            Some(stat) if !is_strength(stat) && !is_anothers(stat) => Measure::Stat(stat.clone()),
            _ if is_unsaved => Measure::Damage,
            _ if noun.is(Class::Saves) && noun.stat.is_none() => Measure::Saves,
            _ if noun.is(Class::Dead) || noun.is(Class::Member) => Measure::Dead,
            _ if noun.is(Class::Wounds) => Measure::Wounds,
            Some(_) => Measure::Damage,
            None if noun.is(Class::Damage) || noun.is(Class::Health) || noun.is(Class::Points) => Measure::Damage,
            None if noun.is(Class::Hits) => Measure::Hits,
            None if noun.is(Class::Times) => bare.filter(|bare| *bare == Measure::Wounds).unwrap_or(Measure::Hits),
            None if noun.is(Class::Counter) => Measure::Stat(self.counter_name(noun)),
            None => bare.unwrap_or(Measure::Strength),
        }
    }

    /// The stat that a counter such as "pin" would be kept in.
    pub(super) fn counter_name(&self, noun: &Noun) -> Id {
        let word = noun.core.clone().find(|at| self.words.can_be(*at, |class| class == Class::Counter).is_some());
        match word.map_or(self.head_word(noun), |at| self.words.word(at)) {
            "pin" => "pins".into(),
            word => word.into(),
        }
    }

    pub(super) fn apply(&mut self, unit: &Id, measure: &Measure, count: Count, way: Way, repeat: Repeat) -> Step {
        let unit = &if matches!(way, Way::Help | Way::Up) && !matches!(measure, Measure::Stat(_)) {
            self.patient_of(unit)
        } else {
            unit.clone()
        };
        if self.apply_to_models(unit, measure, count, way, repeat)? {
            return Ok(());
        }
        let name = self.state.name_of(unit);
        let tally = tally(self.unit(unit)?, self.state).cloned().map(Measure::Stat);
        // Losses are tallied for one whose strength is unknown, and what it has left is not that tally.
        if let (Count::Now(left), false) = (count, matches!(measure, Measure::Stat(_)))
            && tally == Some(Measure::Stat("losses".into()))
        {
            return self.leave_at(unit, left);
        }
        let (measure, count) = match (measure, &tally, count) {
            (Measure::Hits | Measure::Saves | Measure::Stat(_), ..) | (_, None, _) => (measure, count),
            (_, Some(tally), Count::Change(change)) if way == Way::Harm => (tally, Count::Exactly(change.abs())),
            (_, Some(tally), _) => (tally, count),
        };
        let way =
            if Some(measure) == tally.as_ref() && way == Way::Down && repeat != Repeat::More { Way::Harm } else { way };
        let (number, way) = match (count, measure) {
            (Count::Vague | Count::Half, Measure::Hits) => return Ok(()),
            (Count::Half, Measure::Dead | Measure::Strength | Measure::Damage)
                if let Some(half) = self.half_of(unit) =>
            {
                (half, way)
            }
            (Count::Vague, Measure::Dead | Measure::Strength | Measure::Wounds | Measure::Damage) => {
                self.open.vague.push(unit.clone());
                self.account.focus.afflicted = vec![unit.clone()];
                return Ok(());
            }
            (Count::Vague | Count::Half, _) => return Err(Doubt(format!("How many, for {name}?"))),
            (Count::Now(value), Measure::Stat(stat)) => return self.change_stat(unit, stat, Number::To(value)),
            // "drops 2 bombs, 2 left" is still about bombs.
            (Count::Now(value), Measure::Strength) if let Some(stat) = self.only_stat_changed(unit) => {
                return self.change_stat(unit, &stat, Number::To(value));
            }
            (Count::Now(value), _) => return self.leave_at(unit, value),
            (Count::Change(change), Measure::Stat(stat)) => return self.change_stat(unit, stat, Number::By(change)),
            (Count::Change(change), Measure::Strength | Measure::Wounds) if change > 0 && way == Way::Help => {
                (change, way)
            }
            (Count::Change(change), Measure::Wounds) if change > 0 => (
                change,
                if self.choices.either(|| format!("Does {name} lose those wounds, or regain them?")) {
                    Way::Harm
                } else {
                    Way::Help
                },
            ),
            (Count::Change(change), _) => (change.abs(), if change < 0 { Way::Harm } else { Way::Help }),
            (Count::Exactly(number), _) => (number, way),
        };
        match (measure, way) {
            (Measure::Hits, _) => self.note_hits(unit, number),
            (Measure::Saves, _) => self.note_saves(unit, Some(number)),
            (Measure::Stat(stat), _) => {
                let is_harm = self.state.is_harm(self.unit(unit)?, stat) || self.is_counter(stat);
                let rises = way == Way::Up || (way == Way::Harm && is_harm) || (way == Way::Help && !is_harm);
                self.change_stat(unit, stat, Number::By(if rises { number } else { -number }))
            }
            (_, Way::Help | Way::Up) => {
                // "patches up one of them, so they get a man back" is one man.
                let regained = &mut self.change(unit).regained;
                *regained = if repeat == Repeat::More { *regained + number } else { number.max(*regained) };
                Ok(())
            }
            (_, Way::Harm | Way::Down)
                if number > MOST_HARM && strength(self.unit(unit)?, self.state).is_some_and(|now| number > 3 * now) =>
            {
                Err(Doubt(format!("Does {name} really lose {number}?")))
            }
            (_, Way::Harm | Way::Down) => self.add_loss(unit, measure, number, repeat),
        }
    }

    /// One that is unhurt, and is tending a friend, gives that friend what is regained.
    fn patient_of(&self, id: &Id) -> Id {
        let is_unhurt =
            self.state.unit(id).is_some_and(|unit| strength(unit, self.state) >= full_strength(unit, self.state))
                && self.toll_so_far(id).is_none();
        match self.current_deed().filter(|deed| is_unhurt && deed.actors.contains(id)).map(|deed| &deed.targets[..]) {
            Some([patient]) if self.are_friends(patient, id) => patient.clone(),
            _ => id.clone(),
        }
    }

    fn half_of(&self, unit: &Id) -> Option<i64> {
        strength(self.state.unit(unit)?, self.state).filter(|now| now % 2 == 0).map(|now| now / 2)
    }

    fn only_stat_changed(&mut self, unit: &Id) -> Option<Id> {
        let own = self.state.unit(unit)?;
        let is_spare = |stat: &&Id| {
            own.stats.get(stat).is_some()
                && self.state.strength_stat(own) != Some(stat)
                && !self.state.is_harm(own, stat)
        };
        let is_stat = |at: &usize| self.words.name(*at).is_none();
        let named =
            (0..self.words.len()).rev().filter(is_stat).find_map(|at| self.words.stat(at)).filter(is_spare).cloned();
        let is_unhurt = self.toll_so_far(unit).is_none();
        let changes = self.account.statements.last_mut().and_then(|last| last.fact.changes_mut());
        let changed =
            changes.into_iter().flatten().find(|change| change.unit == *unit).and_then(|change| change.stats.last());
        changed.map(|(stat, _)| stat.clone()).or(named).filter(|_| is_unhurt)
    }

    pub(super) fn is_counter(&self, stat: &str) -> bool {
        let senses = crate::lexicon::lexicon().senses(stat).unwrap_or_default();
        senses.iter().any(|sense| matches!(sense, crate::lexicon::Sense::Class(Class::Counter)))
    }

    fn change_stat(&mut self, unit: &Id, stat: &Id, number: Number) -> Step {
        let is_kept = self.state.units.iter().any(|unit| unit.stats.get(stat).is_some())
            || self.state.wording.meanings.iter().any(|(name, _)| name == stat);
        // A game that keeps no count of pins has only "pinned".
        if let (false, Number::By(change), Some(tag)) = (is_kept, number, self.condition_for(stat)) {
            self.set_condition(unit, &tag, change > 0);
            if change <= 1 {
                return Ok(());
            }
        }
        self.change(unit).stats.push((stat.clone(), number));
        Ok(())
    }

    pub(super) fn leave_at(&mut self, unit: &Id, strength: i64) -> Step {
        if self.state.strength_stat(self.unit(unit)?).is_none() {
            if strength == 0 {
                self.change(unit).fate.get_or_insert("destroyed".into());
            }
            if self.line_changes().any(|change| change.unit == *unit) {
                return Ok(());
            }
            return Err(Doubt(format!("{} has no strength on record to be at {strength}.", self.state.name_of(unit))));
        }
        self.change(unit).left = Some(strength);
        Ok(())
    }

    fn note_hits(&mut self, unit: &Id, hits: i64) -> Step {
        if self.current_deed().is_none_or(|deed| !deed.targets.contains(unit) && !deed.actors.contains(unit)) {
            let remark = crate::text::counted(hits, "hit", "hits").to_string();
            self.begin_deed(vec![unit.clone()], "take", VerbKind::Act, Vec::new(), remark);
        } else if let Some(deed) =
            self.revise_deed().filter(|deed| deed.targets.contains(unit) || deed.targets.is_empty())
        {
            deed.hits = deed.hits.max(Some(hits));
        }
        Ok(())
    }

    /// With no number, everything was saved.
    pub(super) fn note_saves(&mut self, unit: &Id, saved: Option<i64>) -> Step {
        let change = self.change(unit);
        match (saved, change.toll.damage) {
            (Some(saved), Some(damage)) => change.toll.damage = Some((damage - saved).max(0)),
            (Some(saved), None) if change.toll.wounds.is_some() => change.toll.saved = Some(saved),
            (Some(saved), None) => change.toll.saved = Some(saved),
            (None, _) if change.toll.dead.is_some() => {
                return Err(Doubt(format!("Are the losses of {} saved?", self.state.name_of(unit))));
            }
            (None, _) => (change.toll, change.tags) = Default::default(),
        }
        Ok(())
    }

    fn add_loss(&mut self, unit: &Id, measure: &Measure, number: i64, repeat: Repeat) -> Step {
        let heads = counts_heads(self.unit(unit)?, self.state);
        let now = strength(self.unit(unit)?, self.state);
        if *measure == Measure::Dead
            && number > 1
            && !heads
            && now.is_some()
            && !self.is_many(unit)
            && self.current_deed().is_none()
        {
            self.choices.confirm(format!("{} is not a number of models. Is that right?", self.state.name_of(unit)));
        }
        let mut toll = self.change(unit).toll;
        // "back to full, 7 hp" says one thing twice.
        if self.change(unit).left == Some(number) && toll.loss(heads).is_none() && *measure == Measure::Damage {
            return Ok(());
        }
        // Wounds that are named after the saves are what got through.
        let measure = match measure {
            Measure::Wounds if toll.saved.is_some() => &Measure::Damage,
            Measure::Strength if heads => &Measure::Dead,
            other => other,
        };
        let name = self.state.name_of(unit);
        let adds_to_dead = *measure == Measure::Wounds && heads && toll.dead.is_some();
        let figure = match measure {
            Measure::Wounds if !adds_to_dead => &mut toll.wounds,
            Measure::Dead | Measure::Wounds => &mut toll.dead,
            _ => &mut toll.damage,
        };
        *figure = Some(match (*figure, repeat) {
            (None | Some(0), _) | (_, Repeat::Total) => number,
            (Some(before), _) if number == 0 => before,
            (Some(before), _) if adds_to_dead => {
                before
                    + if self.choices.either(|| format!("Do the wounded of {name} count as losses?")) {
                        number
                    } else {
                        0
                    }
            }
            (Some(before), Repeat::More) => before + number,
            (Some(before), Repeat::Unsaid) => {
                number
                    + if self.choices.either(|| format!("Is that {number} more for {name}, or {number} in all?")) {
                        before
                    } else {
                        0
                    }
            }
        });
        let change = self.change(unit);
        change.toll = toll;
        // "guns down the Boyz, 6 dead" is six of them.
        let is_part = heads && *measure == Measure::Dead && number > 0 && toll.dead < now;
        match &change.fate {
            Some(fate) if is_part && fate == "killed" => change.fate = None,
            Some(fate) if is_part && fate == "destroyed" => {
                self.choices.confirm(format!("Is {name} destroyed, with a loss of {number} as well?"))
            }
            // "got wrecked, 5 damage" may be only a way of speaking.
            Some(fate) if !heads && toll.loss(heads) < now && ["wrecked", "destroyed"].contains(&fate.as_str()) => {
                self.choices.confirm(format!("Is {name} out of play, with a loss of only {number}?"))
            }
            _ => {}
        }
        Ok(())
    }
}

/// What a second figure for the same loss means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repeat {
    More,
    Total,
    Unsaid,
}

impl Repeat {
    pub(super) fn of(is_more: bool, clause: &Clause) -> Self {
        match () {
            () if clause.has(Class::Total) => Self::Total,
            () if is_more || clause.has(Class::More) || clause.is(VerbKind::Flee) => Self::More,
            () => Self::Unsaid,
        }
    }
}
