//! Before the fighting: next door, ACHTUNG!, new teams and their counters.

use super::battle::{Battle, GERMANS, SOVIETS, achtung_track, is_fighting, side_without_teams};
use super::building::{add_room, room_named};
use super::element::{Counter, Element, in_range};
use super::keys::{
    CARRIERS, DEALT, FLAMERS, FULL, IMPULSES, KINDS_OF_MAN, LEADER, MEDIC, MEN, NEXT_DOOR_HELD, ORDERS, PIONEERS,
    REACTED, SCHNELL, SKETCHING, TOMMIES,
};
use super::numbers::{AchtungFrom, CountersFrom, NextDoor, Rattenkrieg};
use crate::dice::{Dice, Need};
use crate::error::Error;
use crate::event::{Event, Meaning, Wants};
use crate::games::common::{Count, Stat, UnitHandle};
use crate::referee::{self, Command, Roll, Step, Table, Why, new_id};
use crate::rules::{Place, Unit};
use crate::text::{self, Id, capitalised, counted};

impl Rattenkrieg {
    pub(super) fn prepare(&self, table: &mut Table) -> Step {
        SCHNELL.declare(table, Meaning::Good);
        IMPULSES.declare(table, Meaning::Clears);
        ORDERS.declare(table, Meaning::Clears);
        REACTED.declare(table, Meaning::Clears);
        self.settle_next_door(table)?;
        if self.options.achtung == AchtungFrom::Rolled {
            self.roll_achtung(table)?;
        }
        table.say_with(|state| {
            let [germans, soviets] = [&GERMANS, &SOVIETS].map(|side| (state.name_of(side), state.achtung(side)));
            format!(
                "A side's ACHTUNG! is how many orders it can give in a turn: the {} have {}, and the {} have {}.",
                germans.0, germans.1, soviets.0, soviets.1
            )
        });
        if table.state().units.is_empty() {
            table.say("Describe the building with `room`, if you like, and each side's teams with `team`.");
        }
        self.deal_counters(table)
    }

    fn settle_next_door(&self, table: &mut Table) -> Step {
        if self.options.next_door == NextDoor::Rolled {
            let dice = Dice::D6;
            let roll = Roll::new("next_door", &dice, format_args!("For the Soviets to hold next door")).by(&SOVIETS);
            let is_held = table.test(roll, Need::AtLeast(self.numbers.next_door.held_from))?;
            NEXT_DOOR_HELD.set(table, is_held);
        }
        if self.options.next_door != NextDoor::Empty {
            let is_held = self.is_next_door_held(table.state());
            table.say(if is_held { "The Soviets hold next door." } else { "Next door is empty." });
        }
        Ok(())
    }

    fn roll_achtung(&self, table: &mut Table) -> Step {
        let rule = &self.numbers.achtung;
        let mut roll = |side: &Id, whose| {
            let label = format_args!("{whose} ACHTUNG!");
            table.total(Roll::new("achtung", &rule.dice, label).by(side).wanting(Wants::High)).map(in_range)
        };
        let (attacker, defender) = (roll(&GERMANS, "Attacker's")?, roll(&SOVIETS, "Defender's")?);
        achtung_track(&GERMANS).set(table, attacker.max(defender + rule.lead), "rolled");
        achtung_track(&SOVIETS).set(table, defender, "rolled");
        Ok(())
    }

    /// Rolls for each team's counters, in place of those that it came with. A flamethrower keeps its fuel.
    fn deal_counters(&self, table: &mut Table) -> Step {
        let state = table.state();
        if self.options.counters == CountersFrom::Scenario || DEALT.get(state) || state.units.is_empty() {
            return Ok(());
        }
        let teams = UnitHandle::all(state, |unit| is_fighting(unit) && !unit.can_rally_others());
        let (dice, why) = (self.deal.dice.clone().unwrap_or(Dice::D6), Why::new("dealt"));
        DEALT.set(table, true);
        for team in teams {
            let brought = team.now(table).counters().filter(|counter| *counter != Counter::Flame);
            for counter in brought.collect::<Vec<_>>() {
                team.set(table, counter.stat(), 0, &why);
            }
            let mut dealt = Vec::new();
            for number in 1..=self.numbers.counters.rolls {
                let label = format_args!("{}, counter {number}", team.name);
                let roll = Roll::new("counters", &dice, label).by(&team.id).wanting(Wants::High);
                if let Some(counter) = self.dealt[table.look_up(roll, "counters", &self.deal, Some(0))?] {
                    team.adjust(table, counter.stat(), 1, &why);
                    dealt.push(counter.name());
                }
            }
            table.say_with(|_| match &dealt[..] {
                [] => format!("{} gets nothing.", team.name),
                _ => format!("{} gets {}.", team.name, text::list(&dealt, "and")),
            });
        }
        Ok(())
    }

    /// What must be in place before the first turn.
    pub(super) fn open(&self, table: &mut Table) -> Step {
        if let Some(side) = side_without_teams(table.state()) {
            let error = Error::input(format_args!("the {} have no teams yet", table.state().name_of(side)));
            let hint = format_args!("add one, as in `team alpha side={side} rifles=2 tommies=2 grenade=2`");
            return Err(table.refuse(error.with_hint(hint)));
        }
        if table.state().board.rooms.is_empty() {
            self.begin_sketch(table)?;
        }
        let lead = self.numbers.achtung.lead;
        if table.state().achtung(&GERMANS) < table.state().achtung(&SOVIETS) + lead {
            table.say(format_args!("(The attacker's ACHTUNG! would normally lead by {lead}.)"));
        }
        self.deal_counters(table)
    }

    fn begin_sketch(&self, table: &mut Table) -> Step {
        if !self.may_sketch {
            let error = Error::input("the building has no rooms");
            return Err(table.refuse(error.with_hint("add them, as in `room hall` and `room kitchen doors=hall`")));
        }
        SKETCHING.set(table, true);
        table.say("There is no plan, so name the rooms as you come to them.");
        let named: Vec<Id> = table.state().units.iter().filter_map(|unit| unit.room().cloned()).collect();
        for room in named {
            if table.state().board.room(&room).is_none() {
                add_room(table, &room);
            }
        }
        Ok(())
    }

    /// Gives newcomers the stats that they lack, and notes the SCHNELL! that they start with.
    pub(super) fn enrol(&self, table: &mut Table) {
        for newcomer in UnitHandle::all(table.state(), |unit| is_fighting(unit) && unit.lacks(FULL)) {
            let unit = newcomer.now(table);
            let (team, why) = (&self.numbers.team, Why::new("mustered"));
            let (men, points) = self.add_up(|kind| unit.count(kind), unit.has_tag(PIONEERS));
            let is_listed = men >= team.fewest.max(unit.men());
            let usual_men = if unit.has_tag(LEADER) { 1 } else { team.fewest.midpoint(team.most) };
            let stat = |stat: Stat, listed, usual| unit.get(stat).unwrap_or(if is_listed { listed } else { usual });
            let men = stat(MEN, men, usual_men);
            let schnell = stat(SCHNELL, points, self.numbers.schnell.usual);
            if unit.lacks(SCHNELL) {
                table.say(format_args!("({newcomer} is taken to have SCHNELL! {schnell}.)"));
            }
            newcomer.set(table, MEN, men, &why);
            newcomer.set(table, SCHNELL, schnell, &why);
            newcomer.set(table, FULL, schnell, &why);
        }
    }

    /// The men in a team, and what they come to in SCHNELL!.
    fn add_up(&self, count: impl Fn(Stat<Count>) -> i64, are_pioneers: bool) -> (i64, i64) {
        let worth = &self.points;
        let each = [worth.rifleman, worth.tommy_gunner, worth.light_machine_gun, worth.specialist, worth.specialist];
        let training = if are_pioneers { worth.pioneer } else { 0 };
        let counts = KINDS_OF_MAN.map(count);
        (counts.iter().sum(), counts.iter().zip(each).map(|(count, points)| count * (points + training)).sum())
    }

    pub(super) fn add_team(&self, table: &mut Table, command: &Command) -> Step {
        let id = table.accept(new_id("team", command.id("id")))?;
        let state = table.state();
        let verbs = self.commands.iter().map(|spec| spec.verb.as_str()).chain(referee::ORDERS.iter().map(|o| o.verb));
        if state.unit_ids().chain(state.side_ids()).chain(verbs).any(|taken| taken == id) {
            let error = Error::input(format_args!("`{id}` is taken, so it cannot name a new team"));
            return Err(table.refuse(error.with_hint(format_args!("pick another short name, such as {id}2"))));
        }
        let number = |stat: Stat<Count>| command.number(stat.name()).unwrap_or(0);
        let (rule, is_leader) = (&self.numbers.team, command.has(LEADER.name()));
        let (men, points) = self.add_up(number, command.has(PIONEERS.name()));
        if men == 0 && !is_leader {
            let error = Error::input(format_args!("{id} has no men"));
            return Err(table.refuse(error.with_hint("list them, as in `rifles=2 tommies=2 lmg=1`, or say `leader`")));
        }
        let (men, is_alone) = (men.max(1), is_leader && men <= 1);
        let message = format_args!("a team is {} to {} men, not {men}", rule.fewest, rule.most);
        table.require("team", is_alone || (rule.fewest..=rule.most).contains(&men), message)?;

        let schnell =
            command.number(SCHNELL.name()).unwrap_or(if is_alone { self.numbers.schnell.usual } else { points });
        let fuel = |counter| if counter == Counter::Flame { number(FLAMERS) * rule.flames } else { 0 };
        let counters =
            Counter::ALL.map(|counter| (counter.stat(), command.number(counter.name()).unwrap_or(fuel(counter))));
        let counts = [(TOMMIES, number(TOMMIES))].into_iter().chain(counters).filter(|(_, count)| *count > 0);
        let place = match command.word("place") {
            // Until there is a plan, any name will do.
            Some(room) if table.state().board.rooms.is_empty() => Some(table.accept(new_id("room", room))?),
            Some(room) => Some(room_named(table, room)?),
            None => None,
        };
        let unit = Unit {
            name: capitalised(&if is_alone { id.to_string() } else { format!("{id} team") }).into(),
            id,
            side: Some(command.id("side").clone()),
            place: place.map(Place::Named),
            ..Unit::default()
        };
        let unit = unit.with_default(MEN, men).with_default(SCHNELL, schnell);
        let unit = counts.fold(unit, |unit, (stat, count)| unit.with_default(stat, count));
        let unit =
            [LEADER, MEDIC, CARRIERS].into_iter().fold(unit, |unit, job| unit.with_tag(job, command.has(job.name())));
        let counts_as = self.schnell(&unit);
        let capped = if counts_as < schnell { format!(", which counts as {counts_as}") } else { String::new() };
        table.say(format_args!("{}: {}, SCHNELL! {schnell}{capped}.", unit.name, counted(men, "man", "men")));
        table.emit(Event::UnitAdded(Box::new(unit)));
        Ok(())
    }
}
