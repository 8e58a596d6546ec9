//! What a unit costs. Some games price in halves, so points are kept in hundredths.

use std::fmt::{self, Display};
use std::iter::Sum;
use std::ops::{Add, Mul};

use super::{LARGEST, Unit};
use crate::text::Id;

/// The stats that are a unit's cost, the likeliest first.
pub(crate) const POINTS_STATS: [&str; 3] = ["points", "pts", "cost"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Points {
    hundredths: i64,
}

impl Points {
    pub const NONE: Self = Self { hundredths: 0 };

    /// None if it is beyond what a stat can hold.
    pub fn of(number: f64) -> Option<Self> {
        (number.abs() <= LARGEST as f64).then(|| Self { hundredths: (number * 100.0).round() as i64 })
    }

    /// Reads `85`, `22.5`, `22,5`, `22½` and `1,200`. A mark before just three digits parts the thousands.
    pub fn read(text: &str) -> Option<Self> {
        let text = text.trim().replace('½', ".5");
        let is_mark = |c: char| ".,' \u{a0}\u{202f}".contains(c);
        let (whole, fraction) = match text.rsplit_once(['.', ',']) {
            Some((whole, fraction)) if fraction.len() != 3 || whole == "0" => (whole, fraction),
            _ => (text.as_str(), "0"),
        };
        let groups: Vec<&str> = whole.trim_start_matches('-').split(is_mark).collect();
        let is_grouped =
            groups[1..].iter().all(|group| group.len() == 3) && (groups.len() == 1 || groups[0].len() <= 3);
        let is_digits = groups.iter().chain([&fraction]).all(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
        let number = format!("{}.{fraction}", whole.replace(is_mark, ""));
        Self::of(
            number.parse().ok().filter(|_| is_grouped && is_digits && text.ends_with(|c: char| c.is_ascii_digit()))?,
        )
    }

    pub fn whole(self) -> Option<i64> {
        (self.hundredths % 100 == 0).then_some(self.hundredths / 100)
    }

    pub fn as_number(self) -> f64 {
        self.hundredths as f64 / 100.0
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { hundredths: self.hundredths.saturating_add(other.hundredths) }
    }
}

impl Mul<i64> for Points {
    type Output = Self;

    fn mul(self, times: i64) -> Self {
        Self { hundredths: self.hundredths.saturating_mul(times) }
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(each: I) -> Self {
        each.fold(Self::NONE, Add::add)
    }
}

impl Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_number().fmt(f)
    }
}

impl Unit {
    pub fn set_number(&mut self, name: &Id, number: Points) {
        match number.whole() {
            Some(whole) => self.stats.set(name, whole),
            None => self.traits.set(name, number.to_string().into()),
        }
    }

    /// A stat is a whole number, so a cost with a half is among the unit's words.
    pub fn points(&self) -> Option<Points> {
        POINTS_STATS.into_iter().find_map(|name| match self.stats.get(name) {
            Some(whole) => Points::of(*whole as f64),
            None => Points::read(self.traits.get(name)?),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_and_fractions_are_told_apart() {
        for (text, number) in [
            ("85", 85.0),
            ("85.0", 85.0),
            ("22.5", 22.5),
            ("22,5", 22.5),
            ("22½", 22.5),
            ("½", 0.5),
            ("-7.25", -7.25),
            ("1,200", 1200.0),
            ("2.000", 2000.0),
            ("1 990", 1990.0),
            ("1,200.5", 1200.5),
            ("1.200,50", 1200.5),
        ] {
            assert_eq!(Points::read(text).map(Points::as_number), Some(number), "{text}");
        }
        for text in ["", "-", ".", "3+", "1,2,3", "12 3", "1e3", "inf", "5.", "1234,567", "99999999999"] {
            assert_eq!(Points::read(text), None, "{text}");
        }
    }
}
