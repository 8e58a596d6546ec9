//! Measuring on the map: what is underfoot, the way to a point, and what stops a platoon on it.

use smallvec::{SmallVec, smallvec};

use super::numbers::HomeGuard;
use super::platoon::Platoon;
use super::sight::{enemies, is_armed};
use crate::games::common::centre;
use crate::rules::{Length, Point, Shape, Terrain, Unit};
use crate::state::State;
use crate::text::{Id, is_same};

const ROAD: &str = "road";
const OBJECTIVE: &str = "objective";
/// How far short of a hedge, a bank or an enemy's ground a platoon pulls up.
pub(super) const CLEARANCE: Length = Length(50);
/// How far along its way a move's ground is judged, so that stepping off a road is not marching on it.
const FIRST_STEPS: Length = Length::inches(2);

/// The corners of a way, from its start to its end.
pub(super) struct Way(SmallVec<[Point; 10]>);

#[derive(Clone, Copy)]
pub(super) enum Stop<'a> {
    Obstacle(&'a Terrain),
    Water(&'a Terrain),
    Enemy(&'a Unit),
}

impl Way {
    fn legs(&self) -> impl Iterator<Item = (Point, Point)> {
        self.0.iter().copied().zip(self.0.iter().copied().skip(1))
    }

    pub fn end(&self) -> Point {
        self.0.last().copied().unwrap_or_default()
    }

    /// The corners that are turned in going so far.
    pub fn corners_within(&self, distance: Length) -> impl Iterator<Item = Point> {
        let reached = self.legs().scan(Length(0), |gone, (from, to)| {
            *gone = *gone + from.distance(to);
            Some((*gone, to))
        });
        let end = self.end();
        reached.filter(move |(gone, corner)| *gone < distance && *corner != end).map(|(_, corner)| corner)
    }

    pub fn point_at(&self, mut distance: Length) -> Point {
        for (from, to) in self.legs() {
            if distance < from.distance(to) {
                return from.toward(to, distance);
            }
            distance = distance - from.distance(to);
        }
        self.end()
    }
}

impl HomeGuard {
    pub(super) fn near(&self) -> Length {
        Length::inches(self.numbers.near.into())
    }

    fn counts_as(&self, piece: &Terrain) -> Option<&Id> {
        let charted = self.charts.terrains.iter().find(|name| is_same(name, &piece.kind));
        charted.or_else(|| self.numbers.map.counts_as.get(&piece.kind))
    }

    /// None if the map shows no ground at all.
    pub(super) fn terrain_at(&self, state: &State, point: Point) -> Option<&Id> {
        let is_ground = |piece: &Terrain| !piece.points.is_empty() && self.counts_as(piece).is_some();
        let elsewhere = || state.board.terrain.iter().any(is_ground).then_some(&self.numbers.map.open);
        state.board.terrain_at(point).find_map(|piece| self.counts_as(piece)).or_else(elsewhere)
    }

    pub(super) fn terrain_along(&self, state: &State, way: &Way) -> Option<&Id> {
        self.terrain_at(state, way.point_at(FIRST_STEPS))
    }

    pub(super) fn objective(&self, state: &State) -> Option<Point> {
        centre(objective_piece(state)?)
    }

    pub(super) fn objective_name(&self, state: &State) -> Id {
        let name = objective_piece(state).map(|piece| piece.name.clone()).filter(|name| !name.is_empty());
        name.unwrap_or(Id::new_static("the objective"))
    }

    pub(super) fn gap_to_objective(&self, state: &State, platoon: &Platoon) -> Option<Length> {
        Some(platoon.point(state)?.distance(self.objective(state)?))
    }

    fn roads_at<'a>(&self, state: &'a State, point: Point) -> impl Iterator<Item = &'a Terrain> {
        let is_road = |piece: &&Terrain| self.counts_as(piece).is_some_and(|name| name == ROAD);
        state
            .board
            .terrain
            .iter()
            .filter(move |piece| piece.shape == Shape::Line && piece.contains(point))
            .filter(is_road)
    }

    /// Along the road if one joins the two points, and otherwise straight.
    pub(super) fn way(&self, state: &State, from: Point, to: Point) -> Way {
        let mut corners = smallvec![from];
        let road = self.roads_at(state, from).find(|road| road.contains(to));
        if let Some(road) = road
            && let Some(((first, _), (last, _))) = nearest_on(road, from).zip(nearest_on(road, to))
        {
            let between = road.points[first.min(last) + 1..first.max(last) + 1].iter().copied();
            if first < last { corners.extend(between) } else { corners.extend(between.rev()) }
        }
        corners.push(to);
        Way(corners)
    }

    /// The next stretch towards the objective: by road while that helps, and round by a crossing if there is water.
    pub(super) fn way_on(&self, state: &State, from: Point) -> Option<Way> {
        let goal = self.objective(state)?;
        let is_dry = |from: Point| self.water_in_the_way(state, from, goal).is_none();
        let exits = self.roads_at(state, from).filter_map(|road| Some(nearest_on(road, goal)?.1));
        let helps = |exit: &Point| exit.distance(goal) + FIRST_STEPS < from.distance(goal) && is_dry(*exit);
        let to = exits.filter(helps).min_by_key(|exit| exit.squared_distance(goal)).unwrap_or_else(|| {
            let detour = |crossing: &Point| from.distance(*crossing) + crossing.distance(goal);
            let crossings = self.crossings(state).filter(|crossing| !crossing.is_within(CLEARANCE, from));
            if is_dry(from) { goal } else { crossings.min_by_key(detour).unwrap_or(goal) }
        });
        Some(self.way(state, from, to))
    }

    fn crossings<'a>(&'a self, state: &'a State) -> impl Iterator<Item = Point> {
        of_kinds(state, &self.numbers.map.crossings).filter_map(centre)
    }

    /// The bridge or ford, if any, that takes the first part of a way over water.
    pub(super) fn crossing_passed<'a>(&'a self, state: &'a State, way: &Way, distance: Length) -> Option<&'a Terrain> {
        let corners = way.0.first().copied().into_iter().chain(way.corners_within(distance));
        let (part, map) = (Way(corners.chain([way.point_at(distance)]).collect()), &self.numbers.map);
        let is_wet =
            |(from, to): &(Point, Point)| of_kinds(state, &map.water).any(|water| water.is_crossed(*from, *to));
        let (from, to) = part.legs().find(is_wet)?;
        let gap = |piece: &&Terrain| {
            centre(piece).map_or(i64::MAX, |spot| spot.nearest_between(from, to).squared_distance(spot))
        };
        of_kinds(state, &map.crossings).min_by_key(gap)
    }

    fn water_in_the_way<'a>(&'a self, state: &'a State, from: Point, to: Point) -> Option<(Length, &'a Terrain)> {
        let banks = of_kinds(state, &self.numbers.map.water)
            .filter_map(|water| Some((first_met(from, to, |end| water.is_crossed(from, end))?, water)));
        let is_bridged =
            |at: Length| self.crossings(state).any(|spot| spot.is_within(self.near(), from.toward(to, at)));
        banks.filter(|(at, _)| !is_bridged(*at)).min_by_key(|(at, _)| *at)
    }

    /// How far the platoon can go along a way, and what stops it. `may_cross` takes it over the first obstacle.
    pub(super) fn trace<'a>(
        &'a self,
        state: &'a State,
        platoon: &Platoon,
        way: &Way,
        mut may_cross: bool,
    ) -> (Length, Option<Stop<'a>>) {
        let (mut gone, bars) = (Length(0), Length::inches(self.numbers.enemy.bars.into()));
        for (from, to) in way.legs() {
            let mut stops: SmallVec<[(Length, Stop); 4]> = of_kinds(state, &self.numbers.map.obstacles)
                .filter_map(|piece| {
                    Some((first_met(from, to, |end| piece.is_crossed(from, end))?, Stop::Obstacle(piece)))
                })
                .collect();
            if let Some(first) = (0..stops.len()).min_by_key(|index| stops[*index].0).filter(|_| may_cross) {
                stops.remove(first);
                may_cross = false;
            }
            stops.extend(self.water_in_the_way(state, from, to).map(|(at, water)| (at, Stop::Water(water))));
            let barring = enemies(state).filter(|enemy| is_armed(enemy) && !platoon.is_disguised(state));
            stops.extend(barring.filter_map(|enemy| {
                // A platoon that is already too near may still draw off.
                let (post, limit) = enemy.point().map(|post| (post, bars.min(post.distance(from) - CLEARANCE)))?;
                Some((
                    first_met(from, to, |end| post.nearest_between(from, end).distance(post) < limit)?,
                    Stop::Enemy(enemy),
                ))
            }));
            if let Some((at, stop)) = stops.into_iter().min_by_key(|(at, _)| *at) {
                return (gone + (at - CLEARANCE).max(Length(0)), Some(stop));
            }
            gone = gone + from.distance(to);
        }
        (gone, None)
    }

    /// The nearest point in half inches, which a player can find with a ruler, unless that is over a hedge or a bank.
    pub(super) fn tidied(&self, state: &State, point: Point) -> Point {
        let (tidy, map) = (Point { x: to_half_inch(point.x), y: to_half_inch(point.y) }, &self.numbers.map);
        let mut lines = of_kinds(state, &map.obstacles).chain(of_kinds(state, &map.water));
        state.board.nearest_on_table(if lines.any(|line| line.is_crossed(point, tidy)) { point } else { tidy })
    }

    /// Whether a copse or a farm stands in the way, other than one that the enemy is looking out of.
    pub(super) fn is_screened(&self, state: &State, here: Point, enemy: Point) -> bool {
        let is_screen =
            |piece: &&Terrain| self.counts_as(piece).is_some_and(|name| self.numbers.map.screens.contains(name));
        state
            .board
            .terrain
            .iter()
            .filter(is_screen)
            .any(|piece| piece.is_crossed(here, enemy) && !piece.contains(enemy))
    }

    /// Whether the platoon is up against a hedge or wall that lies between it and the enemy.
    pub(super) fn is_sheltered(&self, state: &State, here: Point, enemy: Point) -> bool {
        of_kinds(state, &self.numbers.map.obstacles).any(|piece| piece.is_crossed(here, enemy) && piece.contains(here))
    }
}

pub(super) fn to_half_inch(length: Length) -> Length {
    Length(length.0.saturating_add(25).div_euclid(50) * 50)
}

fn objective_piece(state: &State) -> Option<&Terrain> {
    state.board.terrain.iter().rev().find(|piece| piece.kind == OBJECTIVE)
}

fn of_kinds<'a>(state: &'a State, kinds: &'a [Id]) -> impl Iterator<Item = &'a Terrain> {
    state.board.terrain.iter().filter(|piece| piece.is_one_of(kinds))
}

/// The stretch of a road that is nearest to a point, by number, and the nearest spot on it.
fn nearest_on(road: &Terrain, point: Point) -> Option<(usize, Point)> {
    let spots = road.points.windows(2).map(|ends| point.nearest_between(ends[0], ends[1]));
    spots.enumerate().min_by_key(|(_, spot)| spot.squared_distance(point))
}

/// How far from `from` a move must go before `has_met` holds of its end, if it ever does.
fn first_met(from: Point, to: Point, has_met: impl Fn(Point) -> bool) -> Option<Length> {
    if !has_met(to) {
        return None;
    }
    let (mut short, mut far) = (0, from.distance(to).0);
    while far - short > 1 {
        let middle = short.midpoint(far);
        *(if has_met(from.toward(to, Length(middle))) { &mut far } else { &mut short }) = middle;
    }
    Some(Length(short))
}
