//! Fire, and the morale test that follows it.

use std::fmt;

use super::field::{Field, Strength};
use super::keys::{EL, FULL_EL, HIDDEN, MEN, RALLY};
use super::numbers::Squads;
use super::stages::Action;
use crate::dice::Need;
use crate::error::Error;
use crate::event::{Beat, Wants};
use crate::games::common::{UnitHandle, itemised};
use crate::referee::{Command, Roll, Step, Table, Why};
use crate::rules::{Length, Point, Unit};
use crate::state::State;
use crate::text::counted;

/// What bears on one volley before the dice.
struct Shot {
    range: Option<Length>,
    cover: bool,
    close: bool,
    /// The fire points, by reason.
    points: [(&'static str, i64); 5],
}

impl Squads {
    pub(super) fn fire(&self, table: &mut Table, command: &Command) -> Step {
        let firer = &UnitHandle::require(table, command.id("unit"))?;
        let target = &UnitHandle::require(table, command.id("target"))?;
        if firer.id == target.id {
            return Err(table.refuse(Error::input(format_args!("{firer} cannot fire on itself"))));
        }
        if command.has("cover") && command.has("open") {
            return Err(table.refuse(Error::input("the target is either in cover or in the open")));
        }
        let own = firer.now(table);
        let enemy = target.now(table);
        let shot = self.size_up(table.state(), own, enemy, command);
        let is_ambush = own.has_tag(HIDDEN);
        let (is_enemy, is_there) = (own.side != enemy.side, enemy.in_play());
        let is_seen = !enemy.has_tag(HIDDEN) || shot.close || shot.range.is_some_and(|range| self.finds_at(range));

        self.activate(table, firer, Action::Fire)?;
        table.require("enemy", is_enemy, format_args!("{firer} and {target} are on the same side"))?;
        table.require("in-play", is_there, format_args!("{target} is out of play"))?;
        let unseen = format_args!("{target} is still hidden; if it has been found, type `spot {}`", target.id);
        table.require("hidden", is_seen, unseen)?;
        self.find(table, target, Some(&firer.id));
        let getaway = table.state().has_found_enough();
        self.unhide(table, firer, &Why::new("fire"), "gives itself away");
        let is_last_found = !getaway && table.state().has_found_enough();
        table.acted(|| {
            let beat =
                Beat::new("fire").by(&firer.id).at(&target.id).with("cover", shot.cover).with("close", shot.close);
            let beat = beat.with("ambush", is_ambush).with("enough", is_last_found).with("getaway", getaway);
            shot.range.into_iter().fold(beat, |beat, range| beat.with("range", range.rounded_up()))
        });

        let label = format_args!("{firer} at {target}: {shot}");
        let roll = Roll::new("fire", &self.numbers.fire.dice, label).by(&firer.id).at(&target.id);
        let points = table.total(roll.modified(&shot.points).wanting(Wants::High))?;
        let loss = self.effect_of(table, firer, target, points)?;
        if loss == 0 {
            table.say(format_args!("{}: no effect on {target}.", counted(points, "point", "points")));
            return Ok(());
        }
        let left = lose_el(table, target, loss, &Why::new("fire").by(&firer.id));
        table.say(format_args!("{target} loses {loss} EL, leaving {left}."));
        if left > 0 {
            self.test_morale(table, target, firer)?;
        }
        self.remove_if_spent(table, target, firer);
        Ok(())
    }

    /// Any flag describes the whole shot. Without one the map does, if both units are on it.
    fn size_up(&self, state: &State, firer: &Unit, target: &Unit, command: &Command) -> Shot {
        let rule = &self.numbers.fire;
        let range = firer.point().zip(target.point()).map(|(from, to)| from.distance(to));
        let (cover, close) = if ["cover", "close", "open"].into_iter().any(|flag| command.has(flag)) {
            (command.has("cover"), command.has("close"))
        } else {
            let cover = range.and(target.point()).is_some_and(|point| self.is_cover(state, point));
            (cover, range.is_some_and(|range| range <= rule.close_within.length()))
        };
        let points = [
            (if self.vehicle(firer).is_some() { "guns" } else { "men" }, self.fire_points(firer)),
            ("close", if close { rule.close } else { 0 }),
            ("cover", if cover { rule.cover } else { 0 }),
            ("armor", self.vehicle(target).map_or(0, |vehicle| vehicle.armor)),
            ("other", command.numbers("modifier").sum()),
        ];
        Shot { range, cover, close, points }
    }

    pub(super) fn fire_points(&self, unit: &Unit) -> i64 {
        let of_men = || unit.men().saturating_mul(self.numbers.fire.a_man);
        self.vehicle(unit).map_or_else(of_men, |vehicle| vehicle.fire_points)
    }

    pub(super) fn is_cover(&self, state: &State, point: Point) -> bool {
        state.board.terrain_at(point).any(|terrain| terrain.is_one_of(&self.numbers.cover))
    }

    /// The EL that so many fire points cost.
    fn effect_of(&self, table: &mut Table, firer: &UnitHandle, target: &UnitHandle, points: i64) -> Step<i64> {
        // The last column that the points reach, so that fire beyond the chart reads its end.
        let reached = self.columns.iter().rposition(|span| span.0.iter().any(|range| *range.start() <= points));
        let Some(column) = reached else { return Ok(0) };
        let rows = self.effect.chart.rows.iter().zip(&self.effect.rows);
        let costs = fmt::from_fn(|f| {
            rows.clone().enumerate().try_for_each(|(index, (row, losses))| {
                let (gap, unit) = if index == 0 { ("", " EL") } else { (", ", "") };
                write!(f, "{gap}{}{unit} on {}", losses[column], row.label())
            })
        });
        let label = format_args!("{}: {costs}", counted(points, "point", "points"));
        let roll = Roll::new("effect", &self.effect.dice, label).by(&firer.id).at(&target.id).wanting(Wants::Low);
        let row = table.look_up(roll, self.effect.name, &self.effect.chart, Some(column))?;
        Ok(self.effect.rows.get(row).map_or(0, |losses| losses[column]))
    }

    pub(super) fn morale_level(&self, unit: &Unit) -> i64 {
        let rule = &self.numbers.morale;
        let full = unit.get(FULL_EL).unwrap_or(self.numbers.squad.el);
        let for_el = full.saturating_sub(unit.el()).max(0).saturating_mul(rule.an_el_lost);
        rule.level.saturating_add(for_el).saturating_add(unit.get(RALLY).saturating_mul(rule.a_man_rallying))
    }

    fn test_morale(&self, table: &mut Table, unit: &UnitHandle, firer: &UnitHandle) -> Step {
        let rule = &self.numbers.morale;
        let level = self.morale_level(unit.now(table));
        if table.test(Roll::new("morale", &rule.dice, format_args!("Morale")).by(&unit.id), Need::AtMost(level))? {
            table.happened(|| Beat::new("held").by(&unit.id).at(&firer.id).with("level", level));
            table.say("It holds.");
            return Ok(());
        }
        table.happened(|| Beat::new("fell_back").by(&unit.id).at(&firer.id).with("level", level));
        let why = Why::new("morale").by(&firer.id);
        let el = lose_el(table, unit, rule.el_lost.into(), &why);
        let sent = unit.now(table).men().clamp(0, 1);
        let men = unit.adjust(table, MEN, -sent, &why);
        unit.adjust(table, RALLY, sent, &why);
        table
            .say(format_args!("It fails, and sends a man to the Rally Zone: {el} EL, {}.", counted(men, "man", "men")));
        if el > 0 && men > 0 {
            self.fall_back(table, unit, firer);
        }
        Ok(())
    }

    fn remove_if_spent(&self, table: &mut Table, target: &UnitHandle, firer: &UnitHandle) {
        let fate = match target.now(table) {
            unit if !unit.in_play() => return,
            unit if unit.el() <= 0 => "destroyed",
            unit if unit.men() <= 0 => "routed",
            _ => return,
        };
        table.remove_unit(&target.id, fate, Some(&firer.id));
        table.say(format_args!("It is {fate}."));
        self.ends_by_losses(table);
    }
}

/// Returns the EL that are left.
fn lose_el(table: &mut Table, unit: &UnitHandle, loss: i64, why: &Why) -> i64 {
    let left = unit.now(table).el().saturating_sub(loss).max(0);
    unit.set(table, EL, left, why);
    left
}

/// Such as "men 5, cover -2".
impl fmt::Display for Shot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [(source, points), modifiers @ ..] = &self.points;
        write!(f, "{source} {points}{}", itemised(modifiers))
    }
}
