//! Places and distances. Positions are optional, so these give nothing, `()`, where one is unknown.

use rhai::{Array, Dynamic, Engine};

use super::values::{UnitRef, scripted, units, wrong_kind};
use crate::games::common::half_inch_step;
use crate::games::pack::context::{Scripted, change, charge, look};
use crate::rules::{Length, Place, Point};

/// Longer than any table.
const FARTHEST: i64 = 100_000;

pub(super) fn register(engine: &mut Engine) {
    engine
        .register_type_with_name::<Place>("place")
        .register_fn("to_string", |place: &mut Place| place.to_string())
        .register_fn("==", |a: &mut Place, b: Place| *a == b)
        .register_fn("!=", |a: &mut Place, b: Place| *a != b)
        .register_get("x", |place: &mut Place| coordinate(place, |point| point.x))
        .register_get("y", |place: &mut Place| coordinate(place, |point| point.y))
        .register_fn("point", point)
        .register_fn("place", |value: Dynamic| place_of(&value).map(|place| place.map_or(Dynamic::UNIT, Dynamic::from)))
        .register_fn("distance", distance)
        .register_fn("toward", |from: Dynamic, goal: Dynamic, inches: i64| step(&from, &goal, inches))
        .register_fn("away", |from: Dynamic, threat: Dynamic, inches: i64| {
            step(&from, &threat, inches.saturating_neg())
        })
        .register_fn("terrain", terrain)
        .register_fn("units_at", units_at)
        .register_fn("move_to", move_to);
}

/// Where a unit is; or a place, which may be written as text.
fn place_of(value: &Dynamic) -> Scripted<Option<Place>> {
    if let Some(unit) = value.read_lock::<UnitRef>() {
        return look(|state| Ok(unit.within(state)?.place.clone()));
    }
    match (value.read_lock::<Place>(), value.as_immutable_string_ref()) {
        (Some(place), _) => Ok(Some(place.clone())),
        (_, Ok(text)) => scripted(text.parse()).map(Some),
        _ if value.is_unit() => Ok(None),
        _ => Err(wrong_kind("a unit or a place", value)),
    }
}

fn point_of(value: &Dynamic) -> Scripted<Option<Point>> {
    Ok(place_of(value)?.and_then(|place| place.point()))
}

/// To the nearest whole inch.
fn coordinate(place: &Place, axis: fn(Point) -> Length) -> Dynamic {
    place.point().map_or(Dynamic::UNIT, |point| (axis(point).0 + 50).div_euclid(100).into())
}

/// Nothing, if it is off the table.
fn point(x: i64, y: i64) -> Scripted<Dynamic> {
    let point = Point { x: Length::inches(x), y: Length::inches(y) };
    let is_near = [x, y].iter().all(|inches| (-FARTHEST..=FARTHEST).contains(inches));
    look(|state| Ok(if is_near && state.board.holds(point) { Dynamic::from(Place::At(point)) } else { Dynamic::UNIT }))
}

fn distance(from: Dynamic, to: Dynamic) -> Scripted<Dynamic> {
    Ok(point_of(&from)?.zip(point_of(&to)?).map_or(Dynamic::UNIT, |(from, to)| from.distance(to).rounded_up().into()))
}

fn step(from: &Dynamic, goal: &Dynamic, inches: i64) -> Scripted<Dynamic> {
    let Some((from, goal)) = point_of(from)?.zip(point_of(goal)?) else { return Ok(Dynamic::UNIT) };
    let reached = half_inch_step(from, goal, Length::inches(inches.clamp(-FARTHEST, FARTHEST)));
    let within_reach = |length: Length| length.clamp(Length::inches(-FARTHEST), Length::inches(FARTHEST));
    let reached = Point { x: within_reach(reached.x), y: within_reach(reached.y) };
    look(|state| Ok(Dynamic::from(Place::At(state.board.nearest_on_table(reached)))))
}

fn terrain(at: Dynamic) -> Scripted<Dynamic> {
    let Some(point) = point_of(&at)? else { return Ok(Dynamic::UNIT) };
    look(|state| {
        charge(state.board.terrain.iter().map(|terrain| terrain.points.len() as u64).sum());
        Ok(state.board.terrain_at(point).map(|terrain| terrain.kind.as_str().into()).collect::<Array>().into())
    })
}

fn units_at(at: Dynamic) -> Scripted<Array> {
    let place = place_of(&at)?;
    look(|state| Ok(units(state.units.iter().filter(|unit| unit.in_play() && place.is_some() && unit.place == place))))
}

fn move_to(unit: UnitRef, to: Dynamic) -> Scripted {
    let (from, to) = (point_of(&Dynamic::from(unit.clone()))?, place_of(&to)?);
    let distance = from.zip(to.as_ref().and_then(Place::point)).map(|(from, to)| from.distance(to));
    change(|table, cast| table.move_unit(&unit.0, to, distance, &cast.cause))
}
