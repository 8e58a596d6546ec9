//! Moving, falling back, and finding the hidden defenders.

use super::field::{Field, HIDDEN, SCOUTS, VILLAGE};
use super::numbers::Squads;
use super::stages::Action;
use crate::error::Error;
use crate::event::Beat;
use crate::referee::{Command, Step, Table, Why};
use crate::rules::{Length, Place, Point, Unit};
use crate::state::State;
use crate::text::Id;

impl Squads {
    pub(super) fn move_units(&self, table: &mut Table, command: &Command) -> Step {
        let (to, most) = (command.point("to"), self.numbers.move_inches.length());
        for id in command.words("unit") {
            self.activate(table, id, Action::Move)?;
            let from = table.state().unit(id).and_then(Unit::point);
            let distance = from.zip(to).map(|(from, to)| from.distance(to));
            let far = distance.unwrap_or_default();
            table.require(
                "move",
                far <= most,
                format_args!("that point is {far}\" from {id}, and a move is {most}\""),
            )?;
            let is_homeward = self.is_homeward(table.state(), id, from.zip(to));
            let getaway = table.state().has_found_enough();
            let is_home = is_homeward && to.is_some_and(|to| to.y <= self.numbers.probe.home_within.length());
            table.acted(|| {
                Beat::new("move").by(id).with("homeward", is_homeward).with("home", is_home).with("getaway", getaway)
            });
            self.shift(table, id, to, distance, if is_homeward { Length(-most.0) } else { most }, "move");
            table.say_with(|state| match to {
                Some(to) => format!("{} moves to {to}{}.", state.name_of(id), self.in_cover(state, to)),
                None => format!("{} moves.", state.name_of(id)),
            });
            self.look_around(table);
        }
        Ok(())
    }

    /// Whether a move leads back toward the unit's own edge. Without positions, the scouts' errand decides.
    fn is_homeward(&self, state: &State, id: &Id, way: Option<(Point, Point)>) -> bool {
        match (state.unit(id).filter(|unit| unit.is_on(&SCOUTS)), way) {
            (Some(scout), Some((from, to))) => {
                // A scout that is still searching may edge back a little on its way across the village.
                let slack = if self.turns_for_home(state, scout) { 0 } else { self.numbers.move_inches.length().0 / 2 };
                to.y + Length(slack) < from.y
            }
            (Some(scout), None) => self.turns_for_home(state, scout),
            (None, way) => way.is_some_and(|(from, to)| to.y > from.y),
        }
    }

    fn in_cover(&self, state: &State, point: Point) -> &'static str {
        if self.is_cover(state, point) { ", in cover" } else { "" }
    }

    /// Straight away from the fire, or toward its own edge if the firer's position is no guide.
    pub(super) fn fall_back(&self, table: &mut Table, id: &Id, firer: &Id) {
        let (state, inches) = (table.state(), self.numbers.morale.falls_back.length());
        let Some(unit) = state.unit(id) else { return };
        let (from, back) = (unit.point(), Length(-inches.0));
        let to = from.map(|from| match state.unit(firer).and_then(Unit::point).filter(|threat| *threat != from) {
            Some(threat) => from.toward(threat, back),
            None => Point { y: from.y + if unit.is_on(&SCOUTS) { back } else { inches }, ..from },
        });
        let to = from.zip(to).map(|(from, to)| state.board.nearest_on_table(to_half_inches(from, to)));
        let distance = from.zip(to).map_or(inches, |(from, to)| from.distance(to));
        let was_out = unit.is_on(&SCOUTS) && !self.is_home(unit);
        self.shift(table, id, to, Some(distance), back, "morale");
        if was_out && table.state().unit(id).is_some_and(|unit| self.is_home(unit)) {
            table.happened_with(|state| Beat::new("driven_home").by(id).with("getaway", state.has_found_enough()));
        }
        table.say_with(|state| match to {
            Some(to) => format!("It falls back to {to}{}.", self.in_cover(state, to)),
            None => format!("It falls back {inches}\"."),
        });
        self.look_around(table);
    }

    /// Moves a unit. A scout with no position is reckoned to have gone `outward`, for the policy's sake.
    fn shift(&self, table: &mut Table, id: &Id, to: Option<Point>, by: Option<Length>, outward: Length, cause: &str) {
        if let Some(scout) = table.state().unit(id).filter(|unit| to.is_none() && unit.is_on(&SCOUTS)) {
            let state = table.state();
            let furthest = state.units_of(&VILLAGE).map(|unit| self.depth(state, unit)).max().unwrap_or_default();
            let depth = (self.depth(state, scout) + outward).min(furthest).max(Length(0));
            table.remember(&depth_key(id), depth.rounded_up());
        }
        table.move_unit(id, to.map(Place::At), by, cause);
    }

    /// How far a unit is from the scouts' edge: by the map, or else by reckoning.
    pub(super) fn depth(&self, state: &State, unit: &Unit) -> Length {
        let assumed = &self.numbers.policy;
        match unit.point() {
            Some(point) => point.y,
            None if unit.is_on(&SCOUTS) => Length::inches(state.recall(&depth_key(&unit.id))),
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
                Some((hidden.id.clone(), state.units_of(&SCOUTS).find(is_near)?.id.clone()))
            })
        };
        // Bounded, since nothing changes once the table has stopped.
        for _ in 0..table.state().units.len() {
            let Some((hidden, scout)) = sighting(table.state()) else { break };
            self.find(table, &hidden, Some(&scout));
        }
    }

    pub(super) fn spot(&self, table: &mut Table, id: &Id) -> Step {
        if !table.state().unit(id).is_some_and(|unit| unit.has(HIDDEN)) {
            return Err(table.refuse(Error::input(format_args!("{id} is not hidden"))));
        }
        self.find(table, id, None);
        Ok(())
    }

    pub(super) fn find(&self, table: &mut Table, id: &Id, finder: Option<&Id>) {
        let had_enough = table.state().has_found_enough();
        if self.unhide(table, id, &Why { by: finder.cloned(), ..Why::new("found") }, "is found") {
            table.happened_with(|state| {
                let beat = Beat { actor: finder.cloned(), ..Beat::new("found") }.at(id);
                beat.with("enough", !had_enough && state.has_found_enough())
            });
        }
    }

    /// Takes a unit's hidden marker off. False if it had none.
    pub(super) fn unhide(&self, table: &mut Table, id: &Id, why: &Why, how: &str) -> bool {
        if !table.state().unit(id).is_some_and(|unit| unit.has(HIDDEN)) {
            return false;
        }
        table.set_tag(id, HIDDEN, false, why);
        table.say_with(|state| {
            let (name, found, away) = (state.name_of(id), state.found(), self.needed_away(state));
            match state.to_find().filter(|_| state.side_of(id) == Some(&VILLAGE)) {
                Some(needed) if found < needed => format!("{name} {how} ({found} of the {needed} needed)."),
                Some(needed) if found == needed => {
                    format!("{name} {how}, which is enough: now {away} must get back, and `withdraw`.")
                }
                _ => format!("{name} {how}."),
            }
        });
        true
    }
}

fn depth_key(unit: &Id) -> Id {
    smol_str::format_smolstr!("depth:{unit}")
}

/// `to`, pulled in toward `from` until a tape measure could find it.
pub(super) fn to_half_inches(from: Point, to: Point) -> Point {
    let trim = |from: Length, to: Length| Length(from.0 + (to - from).0 / 50 * 50);
    Point { x: trim(from.x, to.x), y: trim(from.y, to.y) }
}
