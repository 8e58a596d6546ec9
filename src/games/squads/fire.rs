//! Fire, and the morale test that follows it.

use std::fmt;

use super::field::{EL, FULL_EL, Field, HIDDEN, MEN, RALLY};
use super::numbers::Squads;
use super::stages::Action;
use crate::dice::Need;
use crate::error::Error;
use crate::event::{Beat, Wants};
use crate::games::common::itemised;
use crate::referee::{Command, Roll, Step, Table, Why};
use crate::rules::{Length, Point, Unit};
use crate::state::State;
use crate::text::{Id, counted};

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
        let (firer, target) = (command.id("unit"), command.id("target"));
        let (Some(own), Some(enemy)) = (table.state().unit(firer), table.state().unit(target)) else { return Ok(()) };
        if firer == target {
            return Err(table.refuse(Error::input(format_args!("{firer} cannot fire on itself"))));
        }
        if command.has("cover") && command.has("open") {
            return Err(table.refuse(Error::input("the target is either in `cover` or in the `open`")));
        }
        let shot = self.size_up(table.state(), own, enemy, command);
        let (names, is_ambush) = ((own.name.clone(), enemy.name.clone()), own.has(HIDDEN));
        let (is_enemy, is_there) = (own.side != enemy.side, enemy.in_play());
        let is_seen = !enemy.has(HIDDEN) || shot.close || shot.range.is_some_and(|range| self.finds_at(range));

        self.activate(table, firer, Action::Fire)?;
        table.require("enemy", is_enemy, format_args!("{firer} and {target} are on the same side"))?;
        table.require("in-play", is_there, format_args!("{target} is out of play"))?;
        let unseen = format_args!("{target} is still hidden; if it has been found, type `spot {target}`");
        table.require("hidden", is_seen, unseen)?;
        self.find(table, target, Some(firer));
        let getaway = table.state().has_found_enough();
        self.unhide(table, firer, &Why::new("fire"), "gives itself away");
        let is_last_found = !getaway && table.state().has_found_enough();
        table.acted(|| {
            let beat = Beat::new("fire").by(firer).at(target).with("cover", shot.cover).with("close", shot.close);
            let beat = beat.with("ambush", is_ambush).with("enough", is_last_found).with("getaway", getaway);
            shot.range.into_iter().fold(beat, |beat, range| beat.with("range", range.rounded_up()))
        });

        let label = format_args!("{} at {}: {shot}", names.0, names.1);
        let roll = Roll::new("fire", &self.numbers.fire.dice, label).by(firer).at(target);
        let points = table.total(roll.modified(&shot.points).wanting(Wants::High))?;
        let loss = self.effect_of(table, firer, target, points)?;
        if loss == 0 {
            table.say(format_args!("{}: no effect on {}.", counted(points, "point", "points"), names.1));
            return Ok(());
        }
        let left = lose_el(table, target, loss, &Why::new("fire").by(firer));
        table.say(format_args!("{} loses {loss} EL, leaving {left}.", names.1));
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
        let of_men = || unit.stat(MEN).saturating_mul(self.numbers.fire.a_man);
        self.vehicle(unit).map_or_else(of_men, |vehicle| vehicle.fire_points)
    }

    pub(super) fn is_cover(&self, state: &State, point: Point) -> bool {
        state.board.terrain_at(point).any(|terrain| self.numbers.cover.contains(&terrain.kind))
    }

    /// The EL that so many fire points cost.
    fn effect_of(&self, table: &mut Table, firer: &Id, target: &Id, points: i64) -> Step<i64> {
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
        let roll = Roll::new("effect", &self.effect.dice, label).by(firer).at(target).wanting(Wants::Low);
        let row = table.look_up(roll, self.effect.name, &self.effect.chart, Some(column))?;
        Ok(self.effect.rows.get(row).map_or(0, |losses| losses[column]))
    }

    pub(super) fn morale_level(&self, unit: &Unit) -> i64 {
        let rule = &self.numbers.morale;
        let full = unit.stats.get(FULL_EL).copied().unwrap_or(self.numbers.squad.el);
        let for_el = full.saturating_sub(unit.stat(EL)).max(0).saturating_mul(rule.an_el_lost);
        rule.level.saturating_add(for_el).saturating_add(unit.stat(RALLY).saturating_mul(rule.a_man_rallying))
    }

    fn test_morale(&self, table: &mut Table, unit: &Id, firer: &Id) -> Step {
        let rule = &self.numbers.morale;
        let level = table.state().unit(unit).map_or(0, |unit| self.morale_level(unit));
        if table.test(Roll::new("morale", &rule.dice, format_args!("Morale")).by(unit), Need::AtMost(level))? {
            table.happened(|| Beat::new("held").by(unit).at(firer).with("level", level));
            table.say("It holds.");
            return Ok(());
        }
        table.happened(|| Beat::new("fell_back").by(unit).at(firer).with("level", level));
        let why = Why::new("morale").by(firer);
        let el = lose_el(table, unit, rule.el_lost.into(), &why);
        let sent = table.state().unit(unit).map_or(0, |unit| unit.stat(MEN).clamp(0, 1));
        let men = table.adjust_stat(unit, MEN, -sent, &why);
        table.adjust_stat(unit, RALLY, sent, &why);
        table
            .say(format_args!("It fails, and sends a man to the Rally Zone: {el} EL, {}.", counted(men, "man", "men")));
        if el > 0 && men > 0 {
            self.fall_back(table, unit, firer);
        }
        Ok(())
    }

    fn remove_if_spent(&self, table: &mut Table, id: &Id, firer: &Id) {
        let fate = match table.state().unit(id).filter(|unit| unit.in_play()) {
            Some(unit) if unit.stat(EL) <= 0 => "destroyed",
            Some(unit) if unit.stat(MEN) <= 0 => "routed",
            _ => return,
        };
        table.remove_unit(id, fate, Some(firer));
        table.say(format_args!("It is {fate}."));
        self.ends_by_losses(table);
    }
}

/// Returns the EL that are left.
fn lose_el(table: &mut Table, unit: &Id, loss: i64, why: &Why) -> i64 {
    let left = table.state().unit(unit).map_or(0, |unit| unit.stat(EL)).saturating_sub(loss).max(0);
    table.set_stat(unit, EL, left, why);
    left
}

/// Such as "men 5, cover -2".
impl fmt::Display for Shot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [(source, points), modifiers @ ..] = &self.points;
        write!(f, "{source} {points}{}", itemised(modifiers))
    }
}
