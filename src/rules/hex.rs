//! Hexes, numbered as board games print them.

use std::fmt::{self, Display};
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::text::excerpt;

/// Columns count from the left, and rows from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Hex {
    pub column: u8,
    pub row: u8,
}

super::stored_as_text!(Hex, "A hex: two digits for its column and two for its row, such as `0614`.");

/// A map of hexes that stand in columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct HexGrid {
    /// The last column and the last row.
    pub last: Hex,
    /// Whether it is the odd columns that lie half a hex lower, and not the even ones.
    #[serde(default)]
    pub odd_low: bool,
}

impl Hex {
    /// The highest column or row.
    pub const LAST: u8 = 99;

    /// The hex that a place is called after: `0614` or `hex 0614`.
    pub fn named(name: &str) -> Option<Self> {
        let number = name.split_once(' ').filter(|(word, _)| word.eq_ignore_ascii_case("hex"));
        let number = number.map_or(name, |(_, number)| number);
        let is_four_digits = number.len() == 4 && number.bytes().all(|byte| byte.is_ascii_digit());
        let (column, row) = is_four_digits.then(|| number.split_at(2))?;
        Some(Self { column: column.parse().ok()?, row: row.parse().ok()? })
    }
}

impl HexGrid {
    pub fn holds(self, hex: Hex) -> bool {
        hex.column <= self.last.column && hex.row <= self.last.row
    }
}

impl Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}{:02}", self.column, self.row)
    }
}

impl FromStr for Hex {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::named(text).ok_or_else(|| {
            Error::input(format_args!("`{}` is not a hex", excerpt(text)))
                .with_hint("write two digits for the column and two for the row, such as 0614")
        })
    }
}
