//! The house combat: fights and reactions.

use std::fmt::{self, Display};

use super::battle::{Battle, in_play_of_both};
use super::building::{Plan, the};
use super::element::{CARRIERS, Counter, Element, HOLD, REACTED, SCHNELL, TOMMIES, TOOLS};
use super::numbers::{Combat, Rattenkrieg};
use super::turn::element;
use crate::dice::Need;
use crate::event::{Beat, Wants};
use crate::games::common::itemised;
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

    pub fn spend_counter(self, table: &mut Table, unit: &Unit) {
        if let Some(counter) = self.counter.filter(|counter| unit.count(counter.name()) > 0) {
            table.adjust_stat(&unit.id, counter.name(), -1, &Why::new("used"));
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
    /// The attacker's score and the defender's, before the counter is spent.
    pub(super) fn scores(&self, attacker: &Unit, defender: &Unit, attack: Attack) -> (Score, Score) {
        let (chart, is_storm) = (&self.modifiers, attack.manner == Manner::Storm);
        let is_waiting = defender.has(HOLD) && attack.counter != Some(Counter::Smoke);
        let score = |unit: &Unit, holds: bool, counter: Option<Counter>, is_caught: bool| {
            let tools = match (unit.has(TOOLS), is_caught) {
                (true, true) => (CAUGHT, chart.caught),
                (true, false) if is_storm => (TOOLS, chart.tools),
                _ => (TOOLS, 0),
            };
            let load = if unit.has(CARRIERS) { (unit.load() - i64::from(counter.is_some())).max(0) } else { 0 };
            Score([
                (SCHNELL, self.schnell(unit)),
                (HOLD, if holds { chart.hold } else { 0 }),
                counter.map_or(("", 0), |counter| (counter.name(), chart.of(counter))),
                tools,
                ("load", load * chart.load),
            ])
        };
        (
            score(attacker, attacker.has(HOLD) && !is_storm, attack.counter, is_waiting && defender.count(TOMMIES) > 0),
            score(defender, is_waiting, None, attacker.count(TOMMIES) > 0),
        )
    }

    /// The element that fights for a room: the strongest, and a carrying team only if there is no other.
    pub(super) fn champion<'a>(&self, state: &'a State, room: &'a str, against: &'a Unit) -> Option<&'a Unit> {
        state.enemies_in(room, against).min_by_key(|unit| (unit.has(CARRIERS), -unit.count(SCHNELL)))
    }

    /// Fights for a room, and returns whether the attacker won. A reaction is aimed at the `newcomer` alone.
    pub(super) fn fight(
        &self,
        table: &mut Table,
        id: &Id,
        room: &Room,
        attack: Attack,
        newcomer: Option<&Unit>,
    ) -> Step<bool> {
        let attacker = element(table, id)?;
        let Some(target) = newcomer.or_else(|| self.champion(table.state(), &room.id, &attacker)) else {
            return Ok(true);
        };
        let target = target.id.clone();
        table.acted(|| {
            attack.told(Beat::new(attack.name()).by(id).at(&target), room).with("tools", attacker.has(TOOLS))
        });
        attack.spend_counter(table, &attacker);
        offer_to_drop_load(table, &target)?;
        let defender = element(table, &target)?;

        let scores = self.scores(&attacker, &defender, attack);
        let (won, loss) = match self.options.combat {
            Combat::Ask if !table.is_simulation() => {
                ask_outcome(table, [&attacker, &defender], scores.0.sum() - scores.1.sum(), room)?
            }
            _ => self.roll_fight(table, [&attacker, &defender], &scores, attack, room)?,
        };
        table.happened(|| {
            let outcome = won.map_or("drawn", |won| if won { "won" } else { "lost" });
            attack
                .told(Beat::new("fought").by(id).at(&target), room)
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
            let is_beaten = |unit: &&Unit| newcomer.is_none_or(|newcomer| newcomer.id == unit.id);
            let beaten: Vec<_> = table.state().enemies_in(&room.id, &attacker).filter(is_beaten).cloned().collect();
            self.give_ground(table, &beaten, newcomer.and_then(Element::room), &why)?;
        }
        Ok(won)
    }

    /// Whether the attacker won, unless it was a tie, and by how much the loser lost.
    fn roll_fight(
        &self,
        table: &mut Table,
        [attacker, defender]: [&Unit; 2],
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
    pub(super) fn draw_reactions(&self, table: &mut Table, newcomer: &Unit, room: &Room) -> Step {
        let plan = Plan::of(table.state());
        let Some(here) = plan.number_of(&room.id).filter(|here| plan.is_inside(*here)) else { return Ok(()) };
        let is_waiting = |unit: &&Unit| {
            let is_ready = unit.has(HOLD) && !unit.has(REACTED) && !unit.has(TOOLS) && unit.is_enemy_of(newcomer);
            is_ready && plan.whereabouts(unit).is_some_and(|own| plan.is_inside(own) && plan.doors(own).contains(&here))
        };
        for unit in in_play_of_both(table.state()).filter(is_waiting).cloned().collect::<Vec<_>>() {
            let Some(target) = table.state().unit(&newcomer.id).filter(|now| now.in_play() && now.is_in(&room.id))
            else {
                break;
            };
            let weapons = unit.counters().filter(|counter| *counter != Counter::Smoke).map(Counter::name);
            let options: Vec<_> = ["no", "fire"].into_iter().chain(weapons).collect();
            let guess =
                self.reaction(&unit, target).map_or("no", |attack| attack.counter.map_or("fire", Counter::name));
            let ask = format_args!("Does {} react?", unit.name);
            let ask = Ask::choice("react", ask).by(&unit.id).at(&newcomer.id);
            let answer = table.one_of(ask, &options, Guess::Offer(guess))?;
            if answer != "no" {
                table.set_tag(&unit.id, REACTED, true, &Why::new("reaction"));
                let attack = Attack { manner: Manner::Reaction, counter: Counter::named(answer) };
                self.fight(table, &unit.id, room, attack, Some(newcomer))?;
            }
        }
        Ok(())
    }
}

fn offer_to_drop_load(table: &mut Table, id: &Id) -> Step {
    let Some(unit) = table.state().unit(id).filter(|unit| unit.has(CARRIERS) && unit.load() > 0).cloned() else {
        return Ok(());
    };
    let ask = format_args!("Does {} drop its load of {}?", unit.name, counted(unit.load(), "counter", "counters"));
    if table.yes_or_no(Ask::choice("drop", ask).by(id), Guess::Offer(true))? {
        table.happened(|| Beat::new("dropped_load").by(id).with("count", unit.load()));
        unit.counters().for_each(|counter| table.set_stat(id, counter.name(), 0, &Why::new("dropped")));
    }
    Ok(())
}

/// The outcome from the player's own rules. Autoplay assumes that the dice were level.
fn ask_outcome(table: &mut Table, sides: [&Unit; 2], edge: i64, room: &Room) -> Step<(Option<bool>, i64)> {
    let [attacker, defender] = sides;
    let options = [attacker.id.as_str(), defender.id.as_str(), "neither"];
    let likely = options[[1, 2, 0][(edge.signum() + 1) as usize]];
    let ask = format_args!("{} against {}, for {}. Who wins?", attacker.name, defender.name, the(room));
    let ask = Ask::observation("winner", ask).by(&attacker.id).at(&defender.id);
    let winner = table.one_of(ask, &options, Guess::Assume(likely))?;
    let Some(loser) = sides.into_iter().find(|unit| winner != "neither" && unit.id != winner) else {
        return Ok((None, 0));
    };
    let (ask, most) = (format_args!("How much SCHNELL! does {} lose?", loser.name), loser.count(SCHNELL));
    let loss =
        table.number(Ask::observation("loss", ask).by(&loser.id), 0..=most, Guess::Assume(edge.abs().min(most)))?;
    Ok((Some(loser.id == defender.id), loss))
}
