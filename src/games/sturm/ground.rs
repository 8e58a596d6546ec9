//! What the map shows, what is assumed where it shows nothing, and the questions that only the table can settle.

use super::numbers::{Measure, Sturm};
use super::troops::{Battle, EXHAUSTED, MOUNTED, Troop, Who, key_for, those};
use crate::referee::{Ask, Guess, Step, Table};
use crate::rules::{Length, Place, Point, Shape, Terrain, Unit, Value};
use crate::state::State;
use crate::text::Id;

/// Where a unit without a position is reckoned to be. Only autoplay and defaults use it.
const ASSUMED: &str = "assumed";
/// The middle of the defenders' deployment, for a table with no objective marked on it.
const ASSUMED_OBJECTIVE: &str = "assumed_objective";
const RANGE: &str = "range";
const COVER: &str = "cover";
pub(super) const LONGEST_RANGE: i64 = 999;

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
        unit.point().or_else(|| recall_point(state, &key_for(ASSUMED, &unit.id))).unwrap_or_else(|| {
            let policy = &self.numbers.policy;
            let rank = state.units.iter().filter(|own| own.side == unit.side).take_while(|own| own.id != unit.id);
            let depth = if unit.is_on(state.attacker()) { 0 } else { policy.gap };
            Point { x: Length::inches(rank.count() as i64 % 8 * policy.spacing), y: Length::inches(depth) }
        })
    }

    /// Whether a unit's moves have been followed since it lost its position.
    pub(super) fn has_reckoning(state: &State, unit: &Unit) -> bool {
        state.memory.get(&key_for(ASSUMED, &unit.id)).is_some()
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
            Some(objective) => middle(objective.points.iter().copied()),
            None => recall_point(state, ASSUMED_OBJECTIVE).unwrap_or_default(),
        }
    }

    pub(super) fn assume_objective(&self, table: &mut Table) {
        let state = table.state();
        if self.objective(state).is_none() && state.memory.get(ASSUMED_OBJECTIVE).is_none() {
            let point = middle(state.units_of(state.defender()).map(|unit| self.whereabouts(state, unit)));
            remember_point(table, ASSUMED_OBJECTIVE, point);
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
        along(state, from, to).filter(|terrain| self.numbers.terrain.rough.contains(&terrain.kind)).any(is_in_the_way)
    }

    pub(super) fn gives_cover(&self, state: &State, point: Point) -> bool {
        along(state, point, point).any(|own| self.numbers.terrain.cover.contains(&own.kind) && own.contains(point))
    }

    /// Terrain hides what is behind it, but not what is in it or on it.
    pub(super) fn is_in_sight(&self, state: &State, from: Point, to: Point) -> bool {
        !along(state, from, to).any(|terrain| {
            self.numbers.terrain.blocks_sight.contains(&terrain.kind)
                && !terrain.contains(from)
                && !terrain.contains(to)
                && terrain.is_crossed(from, to)
        })
    }

    /// The range in whole inches that the player gave, or else that the map shows.
    pub(super) fn known_range(state: &State, one: &Unit, other: &Unit) -> Option<i64> {
        remembered_range(state, &one.id, &other.id).or_else(|| Some(one.point()?.distance(other.point()?).rounded_up()))
    }

    pub(super) fn likely_range(&self, state: &State, one: &Unit, other: &Unit) -> i64 {
        Self::known_range(state, one, other)
            .unwrap_or_else(|| self.whereabouts(state, one).distance(self.whereabouts(state, other)).rounded_up())
    }

    /// `given` is the range that came with the command.
    pub(super) fn range(&self, table: &mut Table, from: &Who, to: &Who, given: Option<i64>) -> Step<i64> {
        // One answer serves for both directions.
        let (first, second) = if from.id < to.id { (from, to) } else { (to, from) };
        let text = format_args!("Range from {from} to {to}, in inches?");
        let ask = Ask::observation(RANGE, text).by(&first.id).at(&second.id).lasting();
        if let Some(range) = given {
            table.told(ask, range);
            return Ok(range);
        }
        let (state, one, other) = (table.state(), from.unit(table), to.unit(table));
        match Self::known_range(state, one, other) {
            Some(range) if self.options.measure == Measure::Map => Ok(range),
            Some(range) => table.number(ask, 0..=LONGEST_RANGE, Guess::Offer(range.min(LONGEST_RANGE))),
            None => {
                let assumed = self.likely_range(state, one, other).min(LONGEST_RANGE);
                table.number(ask, 0..=LONGEST_RANGE, Guess::Assume(assumed))
            }
        }
    }

    /// `given` is what the command said of cover.
    pub(super) fn cover(&self, table: &mut Table, firer: &Who, target: &Who, given: Option<bool>) -> Step<bool> {
        let text = format_args!("Is {target} in cover from {firer}?");
        let ask = Ask::observation(COVER, text).by(&firer.id).at(&target.id).lasting();
        if let Some(cover) = given {
            table.told(ask, if cover { "yes" } else { "no" });
            return Ok(cover);
        }
        let (state, unit) = (table.state(), target.unit(table));
        // Cover from one firer is likely to be cover from the next.
        let of_target =
            state.observations.iter().filter(|seen| seen.key == COVER && seen.target.as_ref() == Some(&target.id));
        let said = remembered(state, COVER, &firer.id, &target.id).or(of_target.map(|seen| &seen.answer).next_back());
        let shown = said.map_or_else(
            || self.gives_cover(state, self.whereabouts(state, unit)),
            |said| said.as_text() == Some("yes"),
        );
        if self.options.measure == Measure::Map && unit.point().is_some() {
            return Ok(shown);
        }
        table.yes_or_no(ask, Guess::Offer(shown))
    }

    /// Asks which of the units that `could` pick are affected by something, and returns those that can still react.
    /// `are` picks them from the map, which `is_measured` if the cause has a position on it.
    pub(super) fn witnesses(
        &self,
        table: &mut Table,
        ask: Ask,
        is_measured: bool,
        could: impl Fn(&Unit) -> bool,
        are: impl Fn(&State, &Unit) -> bool,
    ) -> Step<Vec<usize>> {
        let state = table.state();
        let could = |unit: &Unit| unit.in_play() && could(unit) && !unit.has(MOUNTED);
        let fresh = || state.units.iter().filter(|unit| could(unit) && !unit.has(EXHAUSTED));
        if fresh().next().is_none() {
            return Ok(Vec::new());
        }
        let shown: Vec<Id> = fresh().filter(|unit| are(state, unit)).map(|unit| unit.id.clone()).collect();
        let chosen =
            if self.options.measure == Measure::Map && is_measured && fresh().all(|unit| unit.point().is_some()) {
                shown
            } else {
                let options: Vec<Id> =
                    state.units.iter().filter(|unit| could(unit)).map(|unit| unit.id.clone()).collect();
                let has_basis = is_measured || shown.is_empty();
                table.some_of(ask, &options, if has_basis { Guess::Offer(shown) } else { Guess::Assume(shown) })?
            };
        Ok(chosen.iter().filter_map(|id| table.state().units.iter().position(|unit| unit.id == *id)).collect())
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
            Some(enemy) => self.step(state, unit, self.whereabouts(state, enemy), enemy.point().is_some(), -inches),
            None => self.step(state, unit, self.whereabouts(state, unit), true, 0),
        }
    }

    fn step(&self, state: &State, unit: &Unit, mark: Point, is_known: bool, inches: i64) -> Destination {
        let point = whole_inches(self.whereabouts(state, unit).toward(mark, Length::inches(inches)));
        Destination { point: state.board.nearest_on_table(point), is_known: is_known && unit.point().is_some() }
    }

    /// Moves a unit, with anyone who is riding on it.
    pub(super) fn shift(&self, table: &mut Table, unit: &Who, to: Destination, distance: Length, cause: &str) {
        for moved in std::iter::once(unit).chain(&those(table.state(), |other| other.rides(&unit.id))) {
            table.move_unit(&moved.id, to.is_known.then_some(Place::At(to.point)), Some(distance), cause);
            if !to.is_known {
                remember_point(table, &moved.key(ASSUMED), to.point);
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

/// The terrain that could touch the straight way between two points: a quick test that spares the exact ones.
fn along(state: &State, from: Point, to: Point) -> impl Iterator<Item = &Terrain> {
    const MARGIN: Length = Length::inches(2);
    let (left, right) = (from.x.min(to.x) - MARGIN, from.x.max(to.x) + MARGIN);
    let (near, far) = (from.y.min(to.y) - MARGIN, from.y.max(to.y) + MARGIN);
    state.board.terrain.iter().filter(move |terrain| {
        let all = |beyond: &dyn Fn(&Point) -> bool| terrain.points.iter().all(beyond);
        !(all(&|own| own.y < near) || all(&|own| own.y > far) || all(&|own| own.x < left) || all(&|own| own.x > right))
    })
}

fn middle(points: impl Iterator<Item = Point>) -> Point {
    let (count, x, y) = points.fold((0, 0, 0), |(count, x, y), point| (count + 1, x + point.x.0, y + point.y.0));
    Point::hundredths(x / count.max(1), y / count.max(1))
}

fn remembered<'a>(state: &'a State, key: &str, actor: &Id, target: &Id) -> Option<&'a Value> {
    let mut seen = state.observations.iter();
    seen.find(|seen| seen.key == key && seen.actor.as_ref() == Some(actor) && seen.target.as_ref() == Some(target))
        .map(|seen| &seen.answer)
}

fn remembered_range(state: &State, one: &Id, other: &Id) -> Option<i64> {
    if state.observations.is_empty() {
        return None;
    }
    remembered(state, RANGE, one.min(other), one.max(other))?.as_number()
}

fn remember_point(table: &mut Table, key: &str, point: Point) {
    table.remember(key, [point.x.0, point.y.0].into_iter().collect::<Value>());
}

fn recall_point(state: &State, key: &str) -> Option<Point> {
    let [Value::Number(x), Value::Number(y)] = state.memory.get(key)?.as_list() else { return None };
    Some(Point::hundredths(*x, *y))
}
