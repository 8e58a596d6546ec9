//! Dice: notation, faces, exact odds and seeded rolls. Knows nothing of games or files.

mod die;
mod expr;
mod need;
mod odds;
mod parse;
mod seeded;
#[cfg(test)]
mod tests;
mod words;
mod write;

pub(crate) use die::Die;
pub(crate) use expr::{Dice, Faces, Throw};
pub(crate) use need::Need;
pub(crate) use odds::{Chance, odds_work_ever_done};
pub(crate) use seeded::{SCHEME, Stream, keyed_hash};

/// The most dice in one roll.
const MAX_DICE: u32 = 1000;
/// The most extra dice that explosions and rerolls may add to one roll.
const MAX_EXTRA_DICE: usize = 10_000;
/// The most sides on a die.
const MAX_SIDES: u32 = 10_000;
/// The longest expression, in characters. It also bounds how deeply brackets nest.
const MAX_LENGTH: usize = 200;
