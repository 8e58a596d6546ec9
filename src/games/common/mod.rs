//! What several games do in the same way. It knows no one game.

/// Declares plain groups of numbers, so that a misspelt one in house rules is refused.
macro_rules! groups {
    ($($group:ident { $($(#[$about:meta])* $field:ident: $type:ty),* })*) => {$(
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(super) struct $group { $($(#[$about])* pub $field: $type),* }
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
mod keys;
mod memory;
mod unit_handle;
mod wording;

pub(super) use ground::{centre, half_inch_step, mean};
pub(super) use keys::{Count, Number, Stat, Tag, Track, Trait};
pub(super) use memory::{Flag, Memory, NumberList, UnitMemory, Word, WordList};
pub(super) use unit_handle::UnitHandle;
pub(super) use wording::itemised;
pub(super) use {choices, groups};
