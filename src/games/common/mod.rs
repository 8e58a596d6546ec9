//! What several games do in the same way. It knows no one game.

/// Declares plain groups of numbers, so that a misspelt one in house rules is refused.
macro_rules! groups {
    ($($group:ident { $($field:ident: $type:ty),* })*) => {$(
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(super) struct $group { $(pub $field: $type),* }
    )*};
}

/// Declares the words that an option, or a cell of a chart, can be.
macro_rules! choices {
    ($($option:ident { $($choice:ident),* })*) => {$(
        #[derive(Clone, Copy, PartialEq, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(super) enum $option { $($choice),* }
    )*};
}

mod ground;
mod memory;
mod wording;

pub(super) use ground::{centre, half_inch_step, mean};
pub(super) use memory::{add_to_list, is_listed, listed, recall_point, remember_point, take_from_list};
pub(super) use wording::{itemised, out_of_play};
pub(super) use {choices, groups};
