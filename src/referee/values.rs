//! Reads one word as a number or a point, for the games' commands and the table's alike.

use crate::error::{Error, Result};
use crate::rules::Point;
use crate::state::State;
use crate::text::{excerpt, with_plain_minus};

pub(super) fn whole_number(word: &str, low: i64, high: i64) -> Result<i64> {
    match with_plain_minus(word.trim_end_matches('"')).parse::<i128>().map(i64::try_from) {
        Ok(Ok(number)) if (low..=high).contains(&number) => Ok(number),
        Ok(_) => Err(Error::input(format_args!("{} is not between {low} and {high}", excerpt(word)))),
        Err(_) => Err(Error::input(format_args!("`{}` is not a whole number", excerpt(word)))),
    }
}

pub(super) fn point_on_table(word: &str, state: &State) -> Result<Point> {
    let point = word.parse()?;
    match state.board.size {
        Some(size) if !state.board.holds(point) => Err(Error::input(format_args!("{point} is off the table"))
            .with_hint(format_args!("the table runs from 0,0 to {size}; `map WIDTHxDEPTH` changes that"))),
        _ => Ok(point),
    }
}
