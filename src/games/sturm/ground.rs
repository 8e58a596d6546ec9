//! What the map shows, and what is assumed where it shows nothing.

use super::keys::{ASSUMED, ASSUMED_OBJECTIVE};
use super::numbers::Sturm;
use super::troops::{Battle, Troop};
use crate::games::common::{UnitHandle, centre, mean};
use crate::referee::Table;
use crate::rules::{Length, Place, Point, Shape, Terrain, Unit};
use crate::state::State;
use crate::text::Id;

/// The end of a move.
#[derive(Clone, Copy)]
pub(super) struct Destination {
    pub point: Point,
    /// False if the point is only reckoned.
    pub is_known: bool,
}

impl Sturm {
    /// Where the unit is, or else where it is reckoned to be.
    pub(super) fn whereabouts(&self, state: &State, unit: &Unit) -> Point {
        unit.point().or_else(|| ASSUMED.about(&unit.id).get(state)).unwrap_or_else(|| {
            let policy = &self.numbers.policy;
            let rank = state.units.iter().filter(|own| own.side == unit.side).take_while(|own| own.id != unit.id);
            let depth = if unit.is_on(state.attacker()) { 0 } else { policy.gap };
            Point { x: Length::inches(rank.count() as i64 % 8 * policy.spacing), y: Length::inches(depth) }
        })
    }

    /// Whether a unit's moves have been followed since it lost its position.
    pub(super) fn has_reckoning(state: &State, unit: &Unit) -> bool {
        ASSUMED.about(&unit.id).is_remembered(state)
    }

    pub(super) fn objective<'a>(&self, state: &'a State) -> Option<&'a Terrain> {
        let kinds = &self.numbers.victory.objective;
        kinds.iter().find_map(|kind| state.board.terrain.iter().find(|own| own.kind == *kind && !own.points.is_empty()))
    }

    pub(super) fn objective_name(&self, state: &State) -> Id {
        let name = self.objective(state).map(|objective| objective.name.clone());
        name.filter(|name| !name.is_empty()).unwrap_or(Id::new_static("the objective"))
    }

    /// The middle of the objective.
    pub(super) fn goal(&self, state: &State) -> Point {
        match self.objective(state) {
            Some(objective) => centre(objective).unwrap_or_default(),
            None => ASSUMED_OBJECTIVE.get(state).unwrap_or_default(),
        }
    }

    pub(super) fn assume_objective(&self, table: &mut Table) {
        let state = table.state();
        if self.objective(state).is_none() && !ASSUMED_OBJECTIVE.is_remembered(state) {
            let point =
                mean(state.units_of(state.defender()).map(|unit| self.whereabouts(state, unit))).unwrap_or_default();
            ASSUMED_OBJECTIVE.set(table, point);
        }
    }

    pub(super) fn nearest_enemy<'a>(
        &self,
        state: &'a State,
        unit: &Unit,
        wanted: fn(&Unit) -> bool,
    ) -> Option<&'a Unit> {
        let here = self.whereabouts(state, unit);
        let enemies = state.units.iter().filter(|other| other.in_play() && other.is_enemy_of(unit) && wanted(other));
        enemies.min_by_key(|enemy| here.squared_distance(self.whereabouts(state, enemy)))
    }

    pub(super) fn is_rough(&self, state: &State, from: Point, to: Point) -> bool {
        let is_in_the_way =
            |terrain: &Terrain| terrain.is_crossed(from, to) || (terrain.shape == Shape::Area && terrain.contains(to));
        state
            .board
            .terrain
            .iter()
            .any(|terrain| is_in_the_way(terrain) && terrain.is_one_of(&self.numbers.terrain.rough))
    }

    pub(super) fn gives_cover(&self, state: &State, point: Point) -> bool {
        state.board.terrain_at(point).any(|terrain| terrain.is_one_of(&self.numbers.terrain.cover))
    }

    pub(super) fn is_in_sight(&self, state: &State, from: Point, to: Point) -> bool {
        self.screen_between(state, from, to).is_none()
    }

    /// Terrain hides what is behind it, but not what is in it or on it.
    pub(super) fn screen_between<'a>(&self, state: &'a State, from: Point, to: Point) -> Option<&'a Terrain> {
        state.board.terrain.iter().find(|terrain| {
            terrain.is_crossed(from, to)
                && !terrain.contains(from)
                && !terrain.contains(to)
                && terrain.is_one_of(&self.numbers.terrain.blocks_sight)
        })
    }

    /// The name of a building or an enemy that bars a straight move. A unit can always get away from one.
    pub(super) fn obstruction<'a>(&self, state: &'a State, unit: &Unit, from: Point, to: Point) -> Option<&'a Id> {
        const UNDER_AN_INCH: Length = Length(99);
        let is_wall = |terrain: &&Terrain| {
            terrain.is_crossed(from, to)
                && terrain.is_one_of(&self.numbers.terrain.stops_vehicles)
                && !terrain.contains(from)
                && unit.is_vehicle()
        };
        let is_met = |there: Point| match there.is_within(UNDER_AN_INCH, from) {
            true => there.is_within(UNDER_AN_INCH, to),
            false => there.nearest_between(from, to).is_within(UNDER_AN_INCH, there),
        };
        let enemy = || {
            let mut enemies = state.units.iter().filter(|other| other.in_play() && other.is_enemy_of(unit));
            enemies.find(|enemy| enemy.point().is_some_and(is_met)).map(|enemy| &enemy.name)
        };
        state.board.terrain.iter().find(is_wall).map(Terrain::called).or_else(enemy)
    }

    /// So many inches toward an enemy, stopping an inch short; without one, toward the objective.
    pub(super) fn toward(&self, state: &State, unit: &Unit, enemy: Option<&Unit>, inches: i64) -> Destination {
        let mark = enemy.map_or_else(|| self.goal(state), |enemy| self.whereabouts(state, enemy));
        let is_known = enemy.map_or(self.objective(state).is_some(), |enemy| enemy.point().is_some());
        let room = self.whereabouts(state, unit).distance(mark).rounded_up() - 1;
        self.step(state, unit, mark, is_known, inches.min(room).max(0))
    }

    /// So many inches straight away from an enemy; without one, from the nearest.
    pub(super) fn away_from(&self, state: &State, unit: &Unit, enemy: Option<&Unit>, inches: i64) -> Destination {
        match enemy.or_else(|| self.nearest_enemy(state, unit, |_| true)) {
            Some(enemy) => {
                let mut threat = self.whereabouts(state, enemy);
                if threat == self.whereabouts(state, unit) {
                    // On the same spot no way is away, so the unit makes for its own end of the table.
                    threat.y = threat.y + Length::inches(if unit.is_on(state.attacker()) { 1 } else { -1 });
                }
                self.step(state, unit, threat, enemy.point().is_some(), -inches)
            }
            None => self.step(state, unit, self.whereabouts(state, unit), true, 0),
        }
    }

    fn step(&self, state: &State, unit: &Unit, mark: Point, is_known: bool, inches: i64) -> Destination {
        let point = whole_inches(self.whereabouts(state, unit).toward(mark, Length::inches(inches)));
        Destination { point: state.board.nearest_on_table(point), is_known: is_known && unit.point().is_some() }
    }

    /// Moves a unit, with anyone who is riding on it.
    pub(super) fn shift(&self, table: &mut Table, unit: &UnitHandle, to: Destination, distance: Length, cause: &str) {
        for moved in std::iter::once(unit).chain(&UnitHandle::all(table.state(), |other| other.rides(&unit.id))) {
            table.move_unit(&moved.id, to.is_known.then_some(Place::At(to.point)), Some(distance), cause);
            if !to.is_known {
                ASSUMED.about(&moved.id).set(table, to.point);
            }
        }
    }
}

/// Prints as " to 12,30", or as nothing if the point is not known.
impl std::fmt::Display for Destination {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.is_known { write!(f, " to {}", self.point) } else { Ok(()) }
    }
}

/// Nobody wants to be told to put a tank at 23.47,10.02.
pub(super) fn whole_inches(point: Point) -> Point {
    let round = |length: Length| (length.0 + 50).div_euclid(100) * 100;
    Point::hundredths(round(point.x), round(point.y))
}
