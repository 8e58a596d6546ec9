//! The house combat: fights and reactions.

use std::fmt::{self, Display};

use super::battle::{Battle, is_fighting};
use super::building::{Plan, the};
use super::element::{Counter, Element};
use super::keys::{CARRIERS, HOLD, REACTED, SCHNELL, TOMMIES, TOOLS};
use super::numbers::{Combat, Rattenkrieg};
use super::turn::element;
use crate::dice::Need;
use crate::event::{Beat, Wants};
use crate::games::common::{UnitHandle, itemised};
use crate::referee::{Ask, Guess, Roll, Step, Table, Why};
use crate::rules::{Room, Unit};
use crate::state::State;
use crate::text::{Id, counted};

const CAUGHT: &str = "caught with tools";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Manner {
    Storm,
    Fire,
    Reaction,
}

#[derive(Clone, Copy)]
pub(super) struct Attack {
    pub manner: Manner,
    pub counter: Option<Counter>,
}

/// An element that has just come into a room.
pub(super) struct Newcomer<'a> {
    pub unit: &'a UnitHandle,
    pub came_from: Option<Id>,
}

/// What one side adds to its die, by reason.
pub(super) struct Score([(&'static str, i64); 5]);

impl Score {
    pub fn sum(&self) -> i64 {
        self.0.iter().map(|(_, points)| points).sum()
    }

    fn is_caught(&self) -> bool {
        self.0.iter().any(|(why, _)| *why == CAUGHT)
    }
}

/// Such as "SCHNELL! 10, grenade +2".
impl Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [(_, schnell), modifiers @ ..] = &self.0;
        write!(f, "SCHNELL! {schnell}{}", itemised(modifiers))
    }
}

impl Attack {
    fn name(self) -> &'static str {
        if self.manner == Manner::Storm { "assault" } else { "fire" }
    }

    fn is_awaited_by(self, defender: &Unit) -> bool {
        defender.has_tag(HOLD) && self.counter != Some(Counter::Smoke)
    }

    pub fn spend_counter(self, table: &mut Table, unit: &UnitHandle) {
        if let Some(counter) = self.counter.filter(|counter| unit.get(table, counter.stat()) > 0) {
            unit.adjust(table, counter.stat(), -1, &Why::new("used"));
        }
    }

    /// Adds where and how to a beat.
    pub fn told(self, beat: Beat, room: &Room) -> Beat {
        let beat = beat.with("room", &room.id);
        let beat = self.counter.into_iter().fold(beat, |beat, counter| beat.with("counter", counter.name()));
        if self.manner == Manner::Reaction { beat.with("reaction", true) } else { beat }
    }
}

impl Rattenkrieg {
    /// It is taken before the counter is spent.
    pub(super) fn attacker_score(&self, attacker: &Unit, defender: &Unit, attack: Attack) -> Score {
        let holds = attacker.has_tag(HOLD) && attack.manner != Manner::Storm;
        let is_caught = attack.is_awaited_by(defender) && defender.count(TOMMIES) > 0;
        self.score(attacker, attack, holds, is_caught)
    }

    pub(super) fn defender_score(&self, attacker: &Unit, defender: &Unit, attack: Attack) -> Score {
        let is_caught = attacker.count(TOMMIES) > 0;
        self.score(defender, Attack { counter: None, ..attack }, attack.is_awaited_by(defender), is_caught)
    }

    fn score(&self, unit: &Unit, Attack { manner, counter }: Attack, holds: bool, is_caught: bool) -> Score {
        let chart = &self.modifiers;
        let tools = match (unit.has_tag(TOOLS), is_caught) {
            (true, true) => (CAUGHT, chart.caught),
            (true, false) if manner == Manner::Storm => (TOOLS.name(), chart.tools),
            _ => (TOOLS.name(), 0),
        };
        let load = if unit.has_tag(CARRIERS) { (unit.load() - i64::from(counter.is_some())).max(0) } else { 0 };
        Score([
            (SCHNELL.name(), self.schnell(unit)),
            (HOLD.name(), if holds { chart.hold } else { 0 }),
            counter.map_or(("", 0), |counter| (counter.name(), chart.of(counter))),
            tools,
            ("load", load * chart.load),
        ])
    }

    /// The element that fights for a room: the strongest, and a carrying team only if there is no other.
    pub(super) fn champion<'a>(&self, state: &'a State, room: &'a str, against: &'a Unit) -> Option<&'a Unit> {
        state.enemies_in(room, against).min_by_key(|unit| (unit.has_tag(CARRIERS), -unit.schnell()))
    }

    /// Fights for a room, and returns whether the attacker won. A reaction is aimed at the `newcomer` alone.
    pub(super) fn fight(
        &self,
        table: &mut Table,
        id: &Id,
        room: &Room,
        attack: Attack,
        newcomer: Option<&Newcomer>,
    ) -> Step<bool> {
        let attacker = element(table, id)?;
        let champion = || self.champion(table.state(), &room.id, attacker.now(table));
        let target = match newcomer {
            Some(newcomer) => Some(newcomer.unit.clone()),
            None => champion().and_then(|champion| UnitHandle::named(table.state(), &champion.id)),
        };
        let Some(target) = target else { return Ok(true) };
        let has_tools = attacker.has_tag(table, TOOLS);
        table.acted(|| attack.told(Beat::new(attack.name()).by(id).at(&target.id), room).with("tools", has_tools));
        let ours = self.attacker_score(attacker.now(table), target.now(table), attack);
        attack.spend_counter(table, &attacker);
        offer_to_drop_load(table, &target)?;
        let defender = element(table, &target.id)?;

        let scores = (ours, self.defender_score(attacker.now(table), defender.now(table), attack));
        let (won, loss) = match self.options.combat {
            Combat::Ask if !table.is_simulation() => {
                ask_outcome(table, [&attacker, &defender], scores.0.sum() - scores.1.sum(), room)?
            }
            _ => self.roll_fight(table, [&attacker, &defender], &scores, attack, room)?,
        };
        table.happened(|| {
            let outcome = won.map_or("drawn", |won| if won { "won" } else { "lost" });
            attack
                .told(Beat::new("fought").by(id).at(&target.id), room)
                .with("storm", attack.manner == Manner::Storm)
                .with("caught", scores.0.is_caught() || scores.1.is_caught())
                .with("edge", scores.0.sum() - scores.1.sum())
                .with("outcome", outcome)
                .with("loss", loss)
        });
        let Some(won) = won else {
            table.say("Neither gives way.");
            return Ok(false);
        };
        let (winner, loser) = if won { (&attacker, &defender) } else { (&defender, &attacker) };
        let why = Why::new(attack.name()).by(&winner.id);
        self.suffer(table, loser, loss, &why);
        if won {
            let is_beaten = |unit: &Unit| {
                let is_there = unit.is_in(&room.id) && unit.is_enemy_of(attacker.now(table));
                is_there && newcomer.is_none_or(|newcomer| newcomer.unit.id == unit.id)
            };
            let beaten = UnitHandle::all(table.state(), is_beaten);
            self.give_ground(table, &beaten, newcomer.and_then(|newcomer| newcomer.came_from.as_ref()), &why)?;
        }
        Ok(won)
    }

    /// Whether the attacker won, unless it was a tie, and by how much the loser lost.
    fn roll_fight(
        &self,
        table: &mut Table,
        [attacker, defender]: [&UnitHandle; 2],
        (ours, theirs): &(Score, Score),
        attack: Attack,
        room: &Room,
    ) -> Step<(Option<bool>, i64)> {
        let dice = &self.numbers.fight.dice;
        let does = if attack.manner == Manner::Storm { "storms" } else { "fires into" };
        let label = format_args!("{} {does} {}: {ours}", attacker.name, the(room));
        let roll = Roll::new("attack", dice, label).by(&attacker.id).at(&defender.id);
        let thrust = table.total(roll.modified(&ours.0).wanting(Wants::High))?;

        let label = format_args!("Against {thrust}, {} has {theirs}", defender.name);
        let roll = Roll::new("defence", dice, label).by(&defender.id).at(&attacker.id).modified(&theirs.0);
        let to_hold = Need::AtLeast(thrust);
        let is_settled = |(low, high)| to_hold.before_adding(theirs.sum()).foregone(low, high).is_some();
        let roll =
            if dice.plain_range().is_some_and(is_settled) { roll.wanting(Wants::High) } else { roll.needing(to_hold) };
        let parry = table.total(roll)?;

        table.say(format_args!("{} {thrust}, {} {parry}.", attacker.name, defender.name));
        Ok(((thrust != parry).then_some(thrust > parry), thrust.saturating_sub(parry).saturating_abs()))
    }

    /// Each enemy on Hold in an adjacent room may fire at the newcomer, for as long as it stays.
    pub(super) fn draw_reactions(&self, table: &mut Table, newcomer: &Newcomer, room: &Room) -> Step {
        let plan = Plan::of(table.state());
        let Some(here) = plan.number_of(&room.id).filter(|here| plan.is_inside(*here)) else { return Ok(()) };
        let is_waiting = |unit: &Unit| {
            let is_hostile = is_fighting(unit) && unit.is_enemy_of(newcomer.unit.now(table));
            let is_ready = unit.has_tag(HOLD) && !unit.has_tag(REACTED) && !unit.has_tag(TOOLS) && is_hostile;
            is_ready && plan.whereabouts(unit).is_some_and(|own| plan.is_inside(own) && plan.doors(own).contains(&here))
        };
        for unit in UnitHandle::all(table.state(), is_waiting) {
            let target = newcomer.unit.now(table);
            if !target.in_play() || !target.is_in(&room.id) {
                break;
            }
            let weapons = unit.now(table).counters().filter(|counter| *counter != Counter::Smoke).map(Counter::name);
            let options: Vec<_> = ["no", "fire"].into_iter().chain(weapons).collect();
            let guess = self
                .reaction(unit.now(table), target)
                .map_or("no", |attack| attack.counter.map_or("fire", Counter::name));
            let ask = format_args!("Does {} react?", unit.name);
            let ask = Ask::choice("react", ask).by(&unit.id).at(&newcomer.unit.id);
            let answer = table.one_of(ask, &options, Guess::Offer(guess))?;
            if answer != "no" {
                unit.set_tag(table, REACTED, true, &Why::new("reaction"));
                let attack = Attack { manner: Manner::Reaction, counter: Counter::named(answer) };
                self.fight(table, &unit.id, room, attack, Some(newcomer))?;
            }
        }
        Ok(())
    }
}

fn offer_to_drop_load(table: &mut Table, team: &UnitHandle) -> Step {
    let load = if team.has_tag(table, CARRIERS) { team.now(table).load() } else { 0 };
    if load == 0 {
        return Ok(());
    }
    let ask = format_args!("Does {team} drop its load of {}?", counted(load, "counter", "counters"));
    if table.yes_or_no(Ask::choice("drop", ask).by(&team.id), Guess::Offer(true))? {
        table.happened(|| Beat::new("dropped_load").by(&team.id).with("count", load));
        for counter in team.now(table).counters().collect::<Vec<_>>() {
            team.set(table, counter.stat(), 0, &Why::new("dropped"));
        }
    }
    Ok(())
}

/// The outcome from the player's own rules. Autoplay assumes that the dice were level.
fn ask_outcome(table: &mut Table, sides: [&UnitHandle; 2], edge: i64, room: &Room) -> Step<(Option<bool>, i64)> {
    let [attacker, defender] = sides;
    let options = [attacker.id.as_str(), defender.id.as_str(), "neither"];
    let likely = options[[1, 2, 0][(edge.signum() + 1) as usize]];
    let ask = format_args!("{} against {}, for {}. Who wins?", attacker.name, defender.name, the(room));
    let ask = Ask::observation("winner", ask).by(&attacker.id).at(&defender.id);
    let winner = table.one_of(ask, &options, Guess::Assume(likely))?;
    let Some(loser) = sides.into_iter().find(|unit| winner != "neither" && unit.id != winner) else {
        return Ok((None, 0));
    };
    let (ask, most) = (format_args!("How much SCHNELL! does {} lose?", loser.name), loser.now(table).schnell());
    let loss =
        table.number(Ask::observation("loss", ask).by(&loser.id), 0..=most, Guess::Assume(edge.abs().min(most)))?;
    Ok((Some(loser.id == defender.id), loss))
}
