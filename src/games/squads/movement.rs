//! Moving, falling back, and finding the hidden defenders.

use super::field::{Field, SCOUTS, VILLAGE};
use super::keys::{DEPTH, HIDDEN};
use super::numbers::Squads;
use super::stages::Action;
use crate::error::Error;
use crate::event::Beat;
use crate::games::common::UnitHandle;
use crate::referee::{Command, Step, Table, Why};
use crate::rules::{Length, Place, Point, Unit};
use crate::state::State;
use crate::text::Id;

impl Squads {
    pub(super) fn move_units(&self, table: &mut Table, command: &Command) -> Step {
        let (to, most) = (command.point("to"), self.numbers.move_inches.length());
        for id in command.words("unit") {
            let unit = &UnitHandle::require(table, id)?;
            self.activate(table, unit, Action::Move)?;
            let from = unit.now(table).point();
            let distance = from.zip(to).map(|(from, to)| from.distance(to));
            let far = distance.unwrap_or_default();
            table.require(
                "move",
                far <= most,
                format_args!("that point is {far}\" from {unit}, and a move is {most}\""),
            )?;
            let is_homeward = self.is_homeward(table.state(), unit.now(table), from.zip(to));
            let getaway = table.state().has_found_enough();
            let is_home = is_homeward && to.is_some_and(|to| to.y <= self.numbers.probe.home_within.length());
            table.acted(|| {
                Beat::new("move").by(id).with("homeward", is_homeward).with("home", is_home).with("getaway", getaway)
            });
            self.shift(table, unit, to, distance, if is_homeward { Length(-most.0) } else { most }, "move");
            table.say_with(|state| match to {
                Some(to) => format!("{} moves to {to}{}.", state.name_of(id), self.in_cover(state, to)),
                None => format!("{} moves.", state.name_of(id)),
            });
            self.look_around(table);
        }
        Ok(())
    }

    /// Whether a move leads back toward the unit's own edge. Without positions, the scouts' errand decides.
    pub(super) fn is_homeward(&self, state: &State, unit: &Unit, way: Option<(Point, Point)>) -> bool {
        match (unit.is_on(&SCOUTS), way) {
            (true, Some((from, to))) => {
                // A scout that is still searching may edge back a little on its way across the village.
                let slack = if self.turns_for_home(state, unit) { 0 } else { self.numbers.move_inches.length().0 / 2 };
                to.y + Length(slack) < from.y
            }
            (true, None) => self.turns_for_home(state, unit),
            (false, way) => way.is_some_and(|(from, to)| to.y > from.y),
        }
    }

    fn in_cover(&self, state: &State, point: Point) -> &'static str {
        if self.is_cover(state, point) { ", in cover" } else { "" }
    }

    /// Straight away from the fire, or toward its own edge if the firer's position is no guide.
    pub(super) fn fall_back(&self, table: &mut Table, target: &UnitHandle, firer: &UnitHandle) {
        let (state, inches) = (table.state(), self.numbers.morale.falls_back.length());
        let unit = target.now(table);
        let (from, back) = (unit.point(), Length(-inches.0));
        let to = from.map(|from| match firer.now(table).point().filter(|threat| *threat != from) {
            Some(threat) => from.toward(threat, back),
            None => Point { y: from.y + if unit.is_on(&SCOUTS) { back } else { inches }, ..from },
        });
        let to = from.zip(to).map(|(from, to)| state.board.nearest_on_table(to_half_inches(from, to)));
        let distance = from.zip(to).map_or(inches, |(from, to)| from.distance(to));
        let was_out = unit.is_on(&SCOUTS) && !self.is_home(unit);
        self.shift(table, target, to, Some(distance), back, "morale");
        if was_out && self.is_home(target.now(table)) {
            table.happened_with(|state| {
                Beat::new("driven_home").by(&target.id).with("getaway", state.has_found_enough())
            });
        }
        table.say_with(|state| match to {
            Some(to) => format!("It falls back to {to}{}.", self.in_cover(state, to)),
            None => format!("It falls back {inches}\"."),
        });
        self.look_around(table);
    }

    /// Moves a unit. A scout with no position is reckoned to have gone `outward`, for the policy's sake.
    fn shift(
        &self,
        table: &mut Table,
        unit: &UnitHandle,
        to: Option<Point>,
        by: Option<Length>,
        outward: Length,
        cause: &str,
    ) {
        if to.is_none() && unit.now(table).is_on(&SCOUTS) {
            let state = table.state();
            let furthest = state.units_of(&VILLAGE).map(|enemy| self.depth(state, enemy)).max().unwrap_or_default();
            let depth = (self.depth(state, unit.now(table)) + outward).min(furthest).max(Length(0));
            DEPTH.about(&unit.id).set(table, depth.rounded_up());
        }
        table.move_unit(&unit.id, to.map(Place::At), by, cause);
    }

    /// How far a unit is from the scouts' edge: by the map, or else by reckoning.
    pub(super) fn depth(&self, state: &State, unit: &Unit) -> Length {
        let assumed = &self.numbers.policy;
        match unit.point() {
            Some(point) => point.y,
            None if unit.is_on(&SCOUTS) => Length::inches(DEPTH.about(&unit.id).get(state)),
            None => {
                let before = state.units.iter().take_while(|own| own.id != unit.id).filter(|own| own.is_on(&VILLAGE));
                before.fold(assumed.village_at.length(), |depth, _| depth + assumed.village_gap.length())
            }
        }
    }

    pub(super) fn finds_at(&self, range: Length) -> bool {
        range <= self.numbers.probe.finds_within.length()
    }

    /// Finds every hidden defender that the map puts near enough to a scout.
    fn look_around(&self, table: &mut Table) {
        let reach = self.numbers.probe.finds_within.length();
        let sighting = |state: &State| {
            state.hidden().find_map(|hidden| {
                let there = hidden.point()?;
                let is_near = |scout: &&Unit| scout.point().is_some_and(|here| here.is_within(reach, there));
                let scout = state.units_of(&SCOUTS).find(is_near)?;
                Some((UnitHandle::named(state, &hidden.id)?, scout.id.clone()))
            })
        };
        // Bounded, since nothing changes once the table has stopped.
        for _ in 0..table.state().units.len() {
            let Some((hidden, scout)) = sighting(table.state()) else { break };
            self.find(table, &hidden, Some(&scout));
        }
    }

    pub(super) fn spot(&self, table: &mut Table, id: &Id) -> Step {
        let unit = UnitHandle::require(table, id)?;
        if !unit.has_tag(table, HIDDEN) {
            return Err(table.refuse(Error::input(format_args!("{unit} is not hidden"))));
        }
        table.check("spot", |state| {
            let (there, reach) = (unit.within(state).point()?, self.numbers.probe.finds_within.length());
            let gaps: Option<Vec<_>> =
                state.units_of(&SCOUTS).map(|scout| Some(scout.point()?.distance(there))).collect();
            let nearest = gaps?.into_iter().min().filter(|gap| *gap > reach)?.rounded_up();
            Some(format!("the nearest scout is {nearest}\" from {unit}, and must come within {reach}\""))
        })?;
        self.find(table, &unit, None);
        Ok(())
    }

    pub(super) fn find(&self, table: &mut Table, unit: &UnitHandle, finder: Option<&Id>) {
        let had_enough = table.state().has_found_enough();
        if self.unhide(table, unit, &Why { by: finder.cloned(), ..Why::new("found") }, "is found") {
            table.happened_with(|state| {
                let beat = Beat { actor: finder.cloned(), ..Beat::new("found") }.at(&unit.id);
                beat.with("enough", !had_enough && state.has_found_enough())
            });
        }
    }

    /// Takes a unit's hidden marker off. False if it had none.
    pub(super) fn unhide(&self, table: &mut Table, unit: &UnitHandle, why: &Why, how: &str) -> bool {
        if !unit.has_tag(table, HIDDEN) {
            return false;
        }
        unit.set_tag(table, HIDDEN, false, why);
        table.say_with(|state| {
            let found = state.found();
            let away = self.needed_away(state);
            match state.to_find().filter(|_| unit.within(state).is_on(&VILLAGE)) {
                Some(needed) if found < needed => format!("{unit} {how} ({found} of the {needed} needed)."),
                Some(needed) if found == needed => {
                    format!("{unit} {how}, which is enough: now {away} must get back, and withdraw.")
                }
                _ => format!("{unit} {how}."),
            }
        });
        true
    }
}

/// `to`, pulled in toward `from` until a tape measure could find it.
pub(super) fn to_half_inches(from: Point, to: Point) -> Point {
    let trim = |from: Length, to: Length| Length(from.0 + (to - from).0 / 50 * 50);
    Point { x: trim(from.x, to.x), y: trim(from.y, to.y) }
}
