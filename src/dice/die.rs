//! One die and its faces.

use std::fmt::{self, Display};

use crate::error::{Error, Result};
use crate::text::{excerpt, with_plain_minus};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Die {
    /// Faces 1 to N.
    Sided(u32),
    /// 2, 3, 3, 4, 4, 5.
    Average,
    /// −1, 0, +1.
    Fudge,
    /// Two d6, read as tens and units.
    D66,
}

impl Die {
    /// How many equally likely ways it can land.
    pub fn sides(self) -> u32 {
        match self {
            Self::Sided(sides) => sides,
            Self::Average => 6,
            Self::Fudge => 3,
            Self::D66 => 36,
        }
    }

    /// The number on side `index`, counting from 0 in rising order.
    pub fn face(self, index: u32) -> i64 {
        let index = i64::from(index);
        match self {
            Self::Sided(_) => index + 1,
            Self::Average => (index + 1) / 2 + 2,
            Self::Fudge => index - 1,
            Self::D66 => (index / 6 + 1) * 10 + index % 6 + 1,
        }
    }

    /// Every side, lowest first, repeats included.
    pub fn faces(self) -> impl Iterator<Item = i64> {
        (0..self.sides()).map(move |index| self.face(index))
    }

    pub fn lowest(self) -> i64 {
        self.face(0)
    }

    pub fn highest(self) -> i64 {
        self.face(self.sides() - 1)
    }

    /// A face as a player types it.
    pub fn read(self, word: &str) -> Result<i64> {
        let face = match (self, with_plain_minus(word).as_str()) {
            (Self::Sided(10), "0") => Some(10),
            (Self::Sided(100), "00") => Some(100),
            (Self::Fudge, "+") => Some(1),
            (Self::Fudge, "-") => Some(-1),
            (_, number) => number.parse().ok(),
        };
        face.filter(|face| self.faces().any(|own| own == *face)).ok_or_else(|| {
            let article = if self == Self::Average { "an" } else { "a" };
            Error::input(format_args!("{article} {self} has no face {}", excerpt(word)))
                .with_hint(format_args!("type {}, or `ok` to let wardiary roll", self.what_to_type()))
        })
    }

    fn what_to_type(self) -> String {
        match self {
            Self::Sided(10) => "1 to 10 (0 means 10)".to_owned(),
            Self::Sided(100) => "1 to 100 (00 means 100), or the tens die and then the units die".to_owned(),
            Self::D66 => "two digits from 1 to 6, such as 35".to_owned(),
            _ => format!("{} to {}", self.lowest(), self.highest()),
        }
    }
}

impl Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sided(sides) => write!(f, "d{sides}"),
            Self::Average => f.write_str("AvD"),
            Self::Fudge => f.write_str("dF"),
            Self::D66 => f.write_str("d66"),
        }
    }
}
