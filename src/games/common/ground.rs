//! Measuring on the table.

use crate::rules::{Length, Point, Terrain};

/// None if there are no points.
pub(crate) fn mean(points: impl Iterator<Item = Point>) -> Option<Point> {
    let (count, x, y) = points.fold((0, 0, 0), |(count, x, y), point| (count + 1, x + point.x.0, y + point.y.0));
    (count > 0).then(|| Point::hundredths(x / count, y / count))
}

pub(crate) fn centre(terrain: &Terrain) -> Option<Point> {
    mean(terrain.points.iter().copied())
}

/// As [`Point::toward`], but a step that falls short ends on a half inch, where a tape measure can find it.
pub(crate) fn half_inch_step(from: Point, goal: Point, reach: Length) -> Point {
    const HALF: i64 = 50;
    let exact = from.toward(goal, reach);
    if exact == goal {
        return goal;
    }
    let (x, y) = (exact.x.0.div_euclid(HALF) * HALF, exact.y.0.div_euclid(HALF) * HALF);
    let corners = [(x, y), (x + HALF, y), (x, y + HALF), (x + HALF, y + HALF)].map(|(x, y)| Point::hundredths(x, y));
    let in_reach = corners.into_iter().filter(|corner| from.is_within(Length(reach.0.abs()), *corner));
    in_reach.min_by_key(|corner| corner.squared_distance(exact)).unwrap_or(exact)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_ends_on_a_half_inch_and_is_never_too_long() {
        let step = |goal: &str, inches| {
            half_inch_step(Point::default(), goal.parse().unwrap(), Length::inches(inches)).to_string()
        };
        // Exactly, these would end at 3.54,3.54, at 2.83,2.83 and at -3,-4.
        assert_eq!([step("9,9", 5), step("9,9", 4), step("6,8", -5)], ["3.5,3.5", "3,2.5", "-3,-4"]);
        assert_eq!(step("1.23,2", 5), "1.23,2");
    }
}
