//! The table top: its size, terrain and rooms, and where something stands on it.

use std::fmt::{self, Display};
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::geometry::{boxes_meet, turn};
use super::{Hex, HexGrid, Length, Measure, Point, TablePhoto};
use crate::error::{Error, Result};
use crate::text::{Id, is_same};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Board {
    /// The far right corner, if the size is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<Point>,
    #[serde(skip_serializing_if = "Measure::is_inches")]
    pub measure: Measure,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub photo: Option<TablePhoto>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hexes: Option<HexGrid>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub terrain: Vec<Terrain>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rooms: Vec<Room>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Terrain {
    /// Such as `wood`, `hill`, `road` or `hedge`.
    pub kind: Id,
    #[serde(default, skip_serializing_if = "Id::is_empty")]
    pub name: Id,
    #[serde(default)]
    pub shape: Shape,
    pub points: Vec<Point>,
    /// On a hex map, the hexes that it fills or runs through.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hexes: Vec<Hex>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shape {
    /// One point is a spot, two are opposite corners, and more are an outline.
    #[default]
    Area,
    /// The points are joined in order.
    Line,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Room {
    pub id: Id,
    pub name: Id,
    /// Such as `room`, `corridor` or `stairwell`.
    pub kind: Id,
    /// 0 is the ground floor, and −1 the cellar.
    pub floor: i64,
    /// The rooms that it opens into. A door need be listed at one end only.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub doors: Vec<Id>,
    /// Opposite corners on the floor's plan.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corners: Option<(Point, Point)>,
}

/// Where something stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    At(Point),
    /// A room, a grid square, a hex or any named spot.
    Named(Id),
}

super::stored_as_text!(Place, "A point `X,Y`, or the name of a room, square, hex or spot.");

impl Place {
    pub fn point(&self) -> Option<Point> {
        if let Self::At(point) = self { Some(*point) } else { None }
    }

    pub fn point_mut(&mut self) -> Option<&mut Point> {
        if let Self::At(point) = self { Some(point) } else { None }
    }

    pub fn hex(&self) -> Option<Hex> {
        if let Self::Named(name) = self { Hex::named(name) } else { None }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(point) => point.fmt(f),
            Self::Named(name) => name.fmt(f),
        }
    }
}

impl FromStr for Place {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let meant_as_point = text.contains(',') && !text.contains(char::is_alphabetic);
        if meant_as_point { text.parse().map(Self::At) } else { Ok(Self::Named(text.into())) }
    }
}

impl Board {
    pub fn room(&self, id: &str) -> Option<&Room> {
        self.rooms.iter().find(|room| room.id == id)
    }

    /// A table of unknown size holds every point.
    pub fn holds(&self, point: Point) -> bool {
        self.nearest_on_table(point) == point
    }

    pub fn nearest_on_table(&self, point: Point) -> Point {
        let Some(size) = self.size else { return point };
        Point { x: point.x.min(size.x).max(Length(0)), y: point.y.min(size.y).max(Length(0)) }
    }

    /// The terrain that can be spoken of: whatever has a name, and any area that is the only one of its kind.
    pub(crate) fn landmarks(&self) -> impl Iterator<Item = &Terrain> {
        let is_only_one = |own: &Terrain| self.terrain.iter().filter(|other| other.kind == own.kind).nth(1).is_none();
        self.terrain.iter().filter(move |own| !own.name.is_empty() || own.shape == Shape::Area && is_only_one(own))
    }

    /// The terrain at `point`, the piece laid last first.
    pub fn terrain_at(&self, point: Point) -> impl Iterator<Item = &Terrain> {
        self.terrain.iter().rev().filter(move |terrain| terrain.contains(point))
    }
}

impl Terrain {
    /// How far a line, or a spot, reaches on each side.
    const REACH: Length = Length(150);

    /// Its name, or else its kind.
    pub fn called(&self) -> &Id {
        if self.name.is_empty() { &self.kind } else { &self.name }
    }

    pub fn is_called(&self, name: &str) -> bool {
        is_same_name(self.called(), name)
    }

    #[inline]
    pub fn is_one_of(&self, kinds: &[Id]) -> bool {
        kinds.iter().any(|kind| is_same(kind, &self.kind))
    }

    pub fn contains(&self, point: Point) -> bool {
        match (self.shape, &self.points[..]) {
            (_, [spot]) => spot.is_within(Self::REACH, point),
            (Shape::Area, [a, b]) => {
                (a.x.min(b.x)..=a.x.max(b.x)).contains(&point.x) && (a.y.min(b.y)..=a.y.max(b.y)).contains(&point.y)
            }
            (Shape::Area, _) => {
                let passes_on_the_right = |(a, b): &(Point, Point)| {
                    (a.y > point.y) != (b.y > point.y) && (turn(*a, *b, point) > 0) == (b.y > a.y)
                };
                self.edges().filter(passes_on_the_right).count() % 2 == 1
            }
            (Shape::Line, _) => {
                let mut near = self.edges().filter(|edge| boxes_meet(*edge, (point, point), Self::REACH));
                near.any(|(a, b)| point.nearest_between(a, b).is_within(Self::REACH, point))
            }
        }
    }

    /// How far a point is from the nearest part of it.
    pub fn distance_to(&self, point: Point) -> Option<Length> {
        let nearest = self.edges().map(|(a, b)| point.nearest_between(a, b).distance(point)).min();
        if self.contains(point) { Some(Length(0)) } else { nearest }
    }

    /// Whether the straight way between two points crosses this line, or this area's outline.
    pub fn is_crossed(&self, from: Point, to: Point) -> bool {
        if let (Shape::Area, [a, b]) = (self.shape, &self.points[..])
            && !boxes_meet((*a, *b), (from, to), Length(0))
        {
            return false;
        }
        self.edges().filter(|edge| boxes_meet(*edge, (from, to), Length(0))).any(|(a, b)| {
            (turn(a, b, from) > 0) != (turn(a, b, to) > 0) && (turn(from, to, a) > 0) != (turn(from, to, b) > 0)
        })
    }

    fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        let corner = move |index: usize| match (self.shape, &self.points[..]) {
            (Shape::Area, [a, b]) => [*a, Point { x: b.x, y: a.y }, *b, Point { x: a.x, y: b.y }][index % 4],
            (_, points) => *points.get(index).unwrap_or(&points[0]),
        };
        let count = match (self.shape, self.points.len()) {
            (Shape::Area, 2) => 4,
            (Shape::Area, corners) => corners,
            (Shape::Line, points) => points.saturating_sub(1),
        };
        (0..count).map(move |index| (corner(index), corner(index + 1)))
    }
}

/// "The Mill" is "mill".
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    let bare = |name: &str| name.to_lowercase().trim_start_matches("the ").to_owned();
    a == b || bare(a) == bare(b)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terrain(shape: Shape, points: &str) -> Terrain {
        let points = points.split(' ').map(|point| point.parse().unwrap()).collect();
        Terrain { kind: "wood".into(), name: Id::default(), shape, points, hexes: Vec::new() }
    }

    #[test]
    fn each_shape_knows_its_inside() {
        for (shape, points, inside, outside) in [
            (Shape::Area, "10,10 30,22", "30,10", "31,10"),
            (Shape::Area, "0,0 10,0 0,10", "4,5", "6,5"),
            (Shape::Area, "5,5", "6,5", "7,5"),
            (Shape::Line, "0,0 10,0 10,10", "11,5", "5,5"),
        ] {
            assert!(terrain(shape, points).contains(inside.parse().unwrap()), "{points}");
            assert!(!terrain(shape, points).contains(outside.parse().unwrap()), "{points}");
        }
    }

    #[test]
    fn a_hedge_is_crossed_only_between_its_ends() {
        let hedge = terrain(Shape::Line, "0,10 20,10");
        assert!(hedge.is_crossed("5,5".parse().unwrap(), "5,15".parse().unwrap()));
        assert!(!hedge.is_crossed("25,5".parse().unwrap(), "25,15".parse().unwrap()));
    }
}
