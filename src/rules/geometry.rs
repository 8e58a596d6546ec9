//! Lengths and points on the table, in whole hundredths so that rules need no floats.

use std::fmt::{self, Display};
use std::ops::{Add, Sub};
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::text::{MINUSES, excerpt};

/// What a table is measured in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Measure {
    #[default]
    Inches,
    /// Only its size and its scale are in feet. Points and distances are in inches.
    Feet,
    Centimetres,
}

impl Measure {
    pub fn is_inches(&self) -> bool {
        *self == Self::Inches
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Inches => "inches",
            Self::Feet => "feet",
            Self::Centimetres => "centimetres",
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Inches => "in",
            Self::Feet => "ft",
            Self::Centimetres => "cm",
        }
    }

    /// `12 cm`, or else the number and `inch_mark`.
    pub fn distance(self, length: Length, inch_mark: char) -> String {
        if self == Self::Centimetres { format!("{length} cm") } else { format!("{length}{inch_mark}") }
    }
}

/// Hundredths of an inch, or of whatever the player measures in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Length(pub i64);

super::stored_as_text!(Length, "A length on the table, with at most two decimals, such as `12.5`.");

impl Length {
    /// No table is longer, which keeps all arithmetic on lengths in range.
    pub const LONGEST: Self = Self::inches(100_000);

    pub const fn inches(whole: i64) -> Self {
        Self(whole.saturating_mul(100))
    }

    /// The square root, rounded down. Every machine rounds a float's root alike, and below 2⁵² that is exact.
    pub fn with_square(square: i64) -> Self {
        Self(if square < 1 << 52 { (square as f64).sqrt() as i64 } else { square.isqrt() })
    }

    /// Whole inches, counting any part of an inch as one.
    pub fn rounded_up(self) -> i64 {
        num_integer::div_ceil(self.0, 100)
    }
}

impl Add for Length {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Length {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        match (self.0.unsigned_abs() / 100, self.0.unsigned_abs() % 100) {
            (whole, 0) => write!(f, "{sign}{whole}"),
            (whole, part) if part % 10 == 0 => write!(f, "{sign}{whole}.{}", part / 10),
            (whole, part) => write!(f, "{sign}{whole}.{part:02}"),
        }
    }
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = text.trim().trim_end_matches('"');
        let (sign, number) = number.strip_prefix(MINUSES).map_or((1, number), |rest| (-1, rest));
        let (whole, part) = number.split_once('.').unwrap_or((number, ""));
        let digits = format!("{whole}{part:0<2}");
        let well_formed = !whole.is_empty() && part.len() <= 2 && digits.bytes().all(|byte| byte.is_ascii_digit());
        match digits.parse::<i64>() {
            Ok(hundredths) if well_formed && hundredths <= Self::LONGEST.0 => Ok(Self(sign * hundredths)),
            _ => Err(Error::input(format_args!("`{}` is not a length", excerpt(text)))
                .with_hint(format_args!("write a number up to {}, such as 12 or 12.5", Self::LONGEST))),
        }
    }
}

/// `x` runs from the left edge, and `y` from the near edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Point {
    pub x: Length,
    pub y: Length,
}

super::stored_as_text!(Point, "A point `X,Y`, measured from the near left corner of the table.");

impl Point {
    pub const fn hundredths(x: i64, y: i64) -> Self {
        Self { x: Length(x), y: Length(y) }
    }

    /// The same part of a table whose size changes.
    pub fn stretched(self, from: Self, to: Self) -> Self {
        let scale = |own: Length, from: Length, to: Length| {
            (own.0.saturating_mul(to.0) / from.0.max(1)).clamp(-Length::LONGEST.0, Length::LONGEST.0)
        };
        Self::hundredths(scale(self.x, from.x, to.x), scale(self.y, from.y, to.y))
    }

    /// The square of the distance: enough for comparing, and cheaper.
    pub fn squared_distance(self, other: Self) -> i64 {
        let (across, along) = ((other.x - self.x).0, (other.y - self.y).0);
        across.saturating_mul(across).saturating_add(along.saturating_mul(along))
    }

    /// As it is measured from the near left corner.
    pub fn in_words(self) -> String {
        format!("{} across, {} up", self.x, self.y)
    }

    pub fn distance(self, other: Self) -> Length {
        Length::with_square(self.squared_distance(other))
    }

    pub fn is_within(self, reach: Length, other: Self) -> bool {
        self.squared_distance(other) < (reach.0 + 1).saturating_pow(2)
    }

    /// The nearest point on the straight way from `a` to `b`.
    pub fn nearest_between(self, a: Self, b: Self) -> Self {
        let along = (b.x - a.x).0 * (self.x - a.x).0 + (b.y - a.y).0 * (self.y - a.y).0;
        a.toward(b, Length((along / a.distance(b).0.max(1)).max(0)))
    }

    /// Up to `reach` along the way to `goal`, never past it. A negative reach leads away.
    pub fn toward(self, goal: Self, reach: Length) -> Self {
        let square = self.squared_distance(goal);
        let whole = Length::with_square(square);
        if reach >= whole || whole.0 == 0 {
            return goal;
        }
        // Dividing by a little more than the distance makes sure that the step is never too long.
        let exact = whole.0.pow(2) == square;
        let step =
            |from: Length, to: Length| from.0 + (to - from).0.saturating_mul(reach.0) / (whole.0 + i64::from(!exact));
        Self::hundredths(step(self.x, goal.x), step(self.y, goal.y))
    }
}

impl Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.split_once(',').and_then(|(x, y)| Some(Self { x: x.parse().ok()?, y: y.parse().ok()? })).ok_or_else(|| {
            Error::input(format_args!("`{}` is not a point", excerpt(text)))
                .with_hint("write X,Y from the near left corner, such as 12,30")
        })
    }
}

/// Whether the boxes around two straight ways come within `margin` of each other: a quick test that spares exact ones.
pub(super) fn boxes_meet((a, b): (Point, Point), (from, to): (Point, Point), margin: Length) -> bool {
    let meet = |a: Length, b: Length, from: Length, to: Length| {
        a.min(b) <= from.max(to) + margin && from.min(to) <= a.max(b) + margin
    };
    meet(a.y, b.y, from.y, to.y) && meet(a.x, b.x, from.x, to.x)
}

/// Positive if `point` lies to the left of the way from `a` to `b`.
pub(super) fn turn(a: Point, b: Point, point: Point) -> i128 {
    let wide = |length: Length| i128::from(length.0);
    wide(b.x - a.x) * wide(point.y - a.y) - wide(b.y - a.y) * wide(point.x - a.x)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn point(text: &str) -> Point {
        text.parse().unwrap()
    }

    #[test]
    fn halves_stay_exact() {
        assert_eq!(point("12.5,-0.25"), Point::hundredths(1250, -25));
        assert_eq!(point("12.50,3.05").to_string(), "12.5,3.05");
        assert!("1.234,5".parse::<Point>().is_err());
    }

    #[test]
    fn a_root_is_rounded_down_on_both_sides_of_a_square() {
        for root in [1, 2, 100, 94_906_265, (1 << 26) - 1, 1 << 26, 3_037_000_499] {
            assert_eq!([root * root - 1, root * root].map(Length::with_square), [Length(root - 1), Length(root)]);
        }
    }

    #[test]
    fn steps_follow_the_line_and_stop_at_the_goal() {
        let (from, to) = (point("0,0"), point("6,8"));
        assert_eq!(from.distance(to), Length::inches(10));
        assert_eq!(from.toward(to, Length::inches(5)), point("3,4"));
        assert_eq!(from.toward(to, Length::inches(-5)), point("-3,-4"));
        assert_eq!(from.toward(to, Length::inches(50)), to);
    }
}
