//! Reads one word as a unit, a number or a point, for the games' commands and the table's alike.

use crate::error::{Error, Result};
use crate::rules::{Point, Unit};
use crate::state::State;
use crate::text::{Id, candidates, excerpt, resolve};

/// The unit that `word` names. A prefix prefers the units that are still in play, and failing an id may begin a name.
pub(super) fn unit_named(word: &str, state: &State) -> Result<Id> {
    let found = candidates(word, state.unit_ids());
    let mut in_play = found.iter().filter(|id| state.unit(id).is_some_and(|unit| unit.in_play()));
    if let (Some(id), None) = (in_play.next(), in_play.next()) {
        return Ok(Id::new(id));
    }
    // A marker keeps its id once it is turned over, but the player thinks of it by its new name.
    let by_name = |unit: &&Unit| !candidates(word, [unit.name.replace(' ', "").as_str()]).is_empty();
    let mut named = state.units.iter().filter(|unit| unit.in_play()).filter(by_name);
    if let (true, Some(unit), None) =
        (found.is_empty() && word.starts_with(char::is_alphabetic), named.next(), named.next())
    {
        return Ok(unit.id.clone());
    }
    resolve("unit", word, state.unit_ids()).map(Id::new).map_err(|error| match state.units[..] {
        [] => error.with_hint("add one first, as in `unit rifles men=8`"),
        _ => error,
    })
}

pub(super) fn whole_number(word: &str, low: i64, high: i64) -> Result<i64> {
    match word.trim_end_matches('"').replace('−', "-").parse::<i128>().map(i64::try_from) {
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
