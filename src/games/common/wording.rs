//! Things that every game should say in the same words.

use std::fmt::{self, Display};

use crate::error::Error;
use crate::rules::Unit;

/// Such as ", cover -2, close +1". Zeros are left out.
pub(crate) fn itemised(modifiers: &[(&str, i64)]) -> impl Display {
    fmt::from_fn(move |f| {
        let mut counting = modifiers.iter().filter(|(_, points)| *points != 0);
        counting.try_for_each(|(why, points)| write!(f, ", {why} {points:+}"))
    })
}

/// The refusal for a unit that has left the table, if it has.
pub(crate) fn out_of_play(unit: &Unit) -> Option<Error> {
    let error = Error::input(format_args!("{} is out of play ({})", unit.name, unit.fate.as_ref()?));
    Some(error.with_hint(format_args!("`return {}` brings it back", unit.id)))
}
