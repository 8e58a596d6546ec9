//! The middle of things on the table.

use crate::rules::{Point, Terrain};

/// None if there are no points.
pub(crate) fn mean(points: impl Iterator<Item = Point>) -> Option<Point> {
    let (count, x, y) = points.fold((0, 0, 0), |(count, x, y), point| (count + 1, x + point.x.0, y + point.y.0));
    (count > 0).then(|| Point::hundredths(x / count, y / count))
}

pub(crate) fn centre(terrain: &Terrain) -> Option<Point> {
    mean(terrain.points.iter().copied())
}
