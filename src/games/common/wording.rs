//! Things that every game should say in the same words.

use std::fmt::{self, Display};

/// Such as ", cover -2, close +1". Zeros are left out.
pub(crate) fn itemised(modifiers: &[(&str, i64)]) -> impl Display {
    fmt::from_fn(move |f| {
        let mut counting = modifiers.iter().filter(|(_, points)| *points != 0);
        counting.try_for_each(|(why, points)| write!(f, ", {why} {points:+}"))
    })
}
