//! The orders that an impulse buys.

use super::battle::{Battle, in_play_of_both};
use super::building::{Plan, require_door, room_named, the};
use super::element::{Counter, Element};
use super::fight::{Attack, Manner, Newcomer};
use super::keys::{CARRIERS, HOLD, SCHNELL, TOOLS};
use super::numbers::Rattenkrieg;
use super::turn::element;
use crate::error::Error;
use crate::event::Beat;
use crate::games::common::UnitHandle;
use crate::referee::{Ask, Command, Guess, Step, Table, Why};
use crate::rules::{Place, Room, Unit};
use crate::state::State;
use crate::text::{Id, counted};

impl Rattenkrieg {
    pub(super) fn carry_out(&self, table: &mut Table, command: &Command) -> Step {
        let unit = self.spend_impulse(table, command.id(if command.verb == "pass" { "from" } else { "unit" }))?;
        match command.verb.as_str() {
            "move" => self.walk(table, &unit, command),
            "storm" => self.storm(table, &unit, command),
            "fire" => self.fire(table, &unit, command),
            "hold" => hold(table, &unit),
            "pass" => pass(table, &unit, command),
            "fetch" => self.fetch(table, &unit, command),
            "rally" => self.rally(table, &unit, command.id("team")),
            _ => self.set_tools(table, &unit, !unit.has_tag(table, TOOLS)),
        }
    }

    /// The room that an order names, which must be through a door that the unit may use.
    fn through_door(&self, table: &mut Table, unit: &UnitHandle, command: &Command) -> Step<Room> {
        let id = room_named(table, command.id("room"))?;
        if id != *command.id("room") {
            let counter = command.word("counter").map(|counter| format!(" {counter}")).unwrap_or_default();
            table.restate(format_args!("{} {} {id}{counter}", command.verb, unit.id));
        }
        require_door(table, unit, &id)?;
        let room = table.state().board.room(&id).cloned().unwrap_or_default();
        let is_open = self.may_enter(table.state(), unit.now(table), &room);
        table.require(
            "outside",
            is_open,
            format_args!("{} is outside the building, and closed to {}", the(&room), unit.name),
        )?;
        Ok(room)
    }

    fn walk(&self, table: &mut Table, unit: &UnitHandle, command: &Command) -> Step {
        let room = self.through_door(table, unit, command)?;
        let is_free = table.state().enemies_in(&room.id, unit.now(table)).next().is_none();
        let message = format_args!("the enemy holds {}; `storm {} {}` fights for it", the(&room), unit.id, room.id);
        table.require("occupied", is_free, message)?;
        table.acted(|| Beat::new("move").by(&unit.id).with("room", &room.id));
        table.say(format_args!("{} moves to {}.", unit.name, the(&room)));
        self.enter(table, unit, &room, "move")
    }

    /// Goes into a room, where teams on Hold may be waiting for it.
    fn enter(&self, table: &mut Table, unit: &UnitHandle, room: &Room, cause: &'static str) -> Step {
        unit.set_tag(table, HOLD, false, &Why::new(cause));
        let newcomer = Newcomer { unit, came_from: unit.now(table).room().cloned() };
        table.move_unit(&unit.id, Some(Place::Named(room.id.clone())), None, cause);
        self.draw_reactions(table, &newcomer, room)
    }

    fn storm(&self, table: &mut Table, unit: &UnitHandle, command: &Command) -> Step {
        let room = self.through_door(table, unit, command)?;
        let counter = command.word("counter").and_then(|word| Counter::named(word));
        if let Some(counter) = counter {
            require_counters(table, unit, counter, 1)?;
        } else if command.has("counter") && !unit.has_tag(table, TOOLS) {
            self.set_tools(table, unit, true)?;
        }
        look_into(table, unit, &room)?;
        unit.set_tag(table, HOLD, false, &Why::new("storm"));
        let attack = Attack { manner: Manner::Storm, counter };
        if table.state().enemies_in(&room.id, unit.now(table)).next().is_none() {
            attack.spend_counter(table, unit);
            table.happened(|| attack.told(Beat::new("empty_room").by(&unit.id), &room));
            table.say(format_args!("{} storms {}, and finds nobody there.", unit.name, the(&room)));
        } else if self.fight(table, &unit.id, &room, attack, None)? {
            table.say(format_args!("{} takes {}.", unit.name, the(&room)));
        } else {
            return Ok(());
        }
        self.enter(table, unit, &room, "storm")
    }

    fn fire(&self, table: &mut Table, unit: &UnitHandle, command: &Command) -> Step {
        let room = self.through_door(table, unit, command)?;
        let message = format_args!("{} has slung its weapons; `tools {}` takes them up again", unit.name, unit.id);
        table.require("tools", !unit.has_tag(table, TOOLS), message)?;
        look_into(table, unit, &room)?;
        if table.state().enemies_in(&room.id, unit.now(table)).next().is_none() {
            let may_be_hiding = unplaced_enemies(table.state(), unit.now(table)).next().is_some();
            table.require("target", may_be_hiding, format_args!("there is no enemy in {}", the(&room)))?;
            table.say(format_args!("{} fires into {}, but nobody is there.", unit.name, the(&room)));
            return Ok(());
        }
        self.fight(table, &unit.id, &room, Attack { manner: Manner::Fire, counter: None }, None).map(drop)
    }

    fn set_tools(&self, table: &mut Table, unit: &UnitHandle, out: bool) -> Step {
        let pool = self.numbers.counters.tools;
        let message = format_args!("the pool's {} in use", counted(pool, "tools counter is", "tools counters are all"));
        table.require("tools", !out || self.has_tools_to_spare(table.state()), message)?;
        unit.set_tag(table, TOOLS, out, &Why::new("order"));
        let does = if out { "slings its weapons and draws knives and spades" } else { "takes up its weapons again" };
        table.say(format_args!("{} {does}.", unit.name));
        Ok(())
    }

    pub(super) fn has_tools_to_spare(&self, state: &State) -> bool {
        (in_play_of_both(state).filter(|unit| unit.has_tag(TOOLS)).count() as i64) < self.numbers.counters.tools
    }

    fn fetch(&self, table: &mut Table, unit: &UnitHandle, command: &Command) -> Step {
        let (counter, most) = (counter_of(table, command)?, self.numbers.counters.load);
        table.require(
            "carrying",
            unit.has_tag(table, CARRIERS),
            format_args!("{} is not a carrying team", unit.name),
        )?;
        let message = format_args!("{} must go outside the building to fetch more", unit.name);
        table.require("carrying", is_at_the_dump(&Plan::of(table.state()), unit.now(table)), message)?;
        let load = unit.now(table).load();
        let count = command.number("count").unwrap_or((most - load).max(1));
        let message = format_args!("{unit} can carry {most} counters, and has {load}");
        table.require("carrying", load + count <= most, message)?;
        unit.adjust(table, counter.stat(), count, &Why::new("loaded"));
        table.happened(|| Beat::new("fetched").by(&unit.id).with("counter", counter.name()).with("count", count));
        table.say(format_args!("{} loads {count} {}.", unit.name, counter.name()));
        Ok(())
    }

    fn rally(&self, table: &mut Table, leader: &UnitHandle, team: &Id) -> Step {
        let team = friend(table, leader, team)?;
        table.require(
            "rally",
            leader.now(table).can_rally_others(),
            format_args!("{} is no leader or medic", leader.name),
        )?;
        let message = format_args!("{} must be in the same room as {}", leader.name, team.name);
        table.require("rally", are_together(leader.now(table), team.now(table)), message)?;
        let full = team.now(table).full_schnell();
        let message = format_args!("{team} already has the SCHNELL! {full} that it started with");
        table.require("rally", team.now(table).is_below_full(), message)?;
        let gain = self.numbers.schnell.rally.min((full - team.now(table).schnell()).max(1));
        table.acted(|| Beat::new("rally").by(&leader.id).at(&team.id));
        let schnell = team.adjust(table, SCHNELL, gain, &Why::new("rally").by(&leader.id));
        table.say(format_args!("{} rallies {} to SCHNELL! {schnell}.", leader.name, team.name));
        Ok(())
    }
}

fn hold(table: &mut Table, unit: &UnitHandle) -> Step {
    let does = if unit.has_tag(table, HOLD) { "stays" } else { "goes" };
    unit.set_tag(table, HOLD, true, &Why::new("order"));
    table.say(format_args!("{unit} {does} on Hold."));
    Ok(())
}

fn pass(table: &mut Table, from: &UnitHandle, command: &Command) -> Step {
    let (counter, count) = (counter_of(table, command)?, command.number("count").unwrap_or(1));
    let to = friend(table, from, command.id("to"))?;
    require_counters(table, from, counter, count)?;
    let message = format_args!("{} and {} are not in the same or adjacent rooms", from.name, to.name);
    table.require(
        "passing",
        table.state().is_sketching() || Plan::of(table.state()).are_near(from.now(table), to.now(table)),
        message,
    )?;
    for unit in [from, &to] {
        table.require(
            "passing",
            unit.has_tag(table, HOLD),
            format_args!("both teams must be on Hold, and {} is not", unit.name),
        )?;
    }
    let why = Why::new("handed_over");
    from.adjust(table, counter.stat(), -count.min(from.now(table).count(counter.stat())), &why);
    to.adjust(table, counter.stat(), count, &why);
    table.happened(|| Beat::new("passed").by(&from.id).at(&to.id).with("counter", counter.name()).with("count", count));
    table.say(format_args!("{} passes {count} {} to {}.", from.name, counter.name(), to.name));
    Ok(())
}

/// Another element of the same side.
fn friend(table: &mut Table, unit: &UnitHandle, id: &Id) -> Step<UnitHandle> {
    let other = element(table, id)?;
    if other.id == unit.id || other.now(table).is_enemy_of(unit.now(table)) {
        return Err(table.refuse(Error::input(format_args!("{} needs another team of its own side", unit.name))));
    }
    Ok(other)
}

fn counter_of(table: &mut Table, command: &Command) -> Step<Counter> {
    table.accept(Counter::named(command.id("counter")).ok_or_else(|| Error::input("that is no counter")))
}

fn require_counters(table: &mut Table, unit: &UnitHandle, counter: Counter, count: i64) -> Step {
    let (name, has) = (counter.name(), unit.now(table).count(counter.stat()));
    let few = std::fmt::from_fn(|f| if has == 0 { f.write_str("no") } else { write!(f, "only {has}") });
    table.require("counters", has >= count, format_args!("{} has {few} {name} left", unit.name))
}

/// Asks who is in a room, if it seems empty while some of the enemy have no position.
fn look_into(table: &mut Table, unit: &UnitHandle, room: &Room) -> Step {
    if table.state().enemies_in(&room.id, unit.now(table)).next().is_some() {
        return Ok(());
    }
    let unplaced: Vec<Id> = unplaced_enemies(table.state(), unit.now(table)).map(|enemy| enemy.id.clone()).collect();
    let ask = format_args!("Who is in {}?", the(room));
    let guess = Guess::Assume(unplaced.iter().take(1).cloned().collect());
    for enemy in table.some_of(Ask::observation("occupants", ask).by(&unit.id), &unplaced, guess)? {
        table.move_unit(&enemy, Some(Place::Named(room.id.clone())), None, "found");
    }
    Ok(())
}

pub(super) fn unplaced_enemies<'a>(state: &'a State, of: &'a Unit) -> impl Iterator<Item = &'a Unit> {
    let is_placed = |unit: &Unit| unit.room().is_some_and(|room| state.board.room(room).is_some());
    in_play_of_both(state).filter(move |unit| unit.is_enemy_of(of) && !is_placed(unit))
}

/// Whether two elements share a room, as far as anyone knows.
pub(super) fn are_together(one: &Unit, another: &Unit) -> bool {
    one.room().zip(another.room()).is_none_or(|(here, there)| here == there)
}

/// Counters are fetched from outside, where the plan has an outside.
pub(super) fn is_at_the_dump(plan: &Plan, unit: &Unit) -> bool {
    plan.whereabouts(unit).is_none()
        || plan.is_outside(unit)
        || (0..plan.rooms().len()).all(|room| plan.is_inside(room))
}
