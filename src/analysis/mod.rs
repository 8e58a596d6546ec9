//! Analysis: comparison, odds, turning points and luck. Knows nothing of terminals.

mod compare;
mod luck;
mod moments;
mod swings;
mod tally;
#[cfg(test)]
mod tests;
mod trial;

pub(crate) use compare::{Difference, differences};
pub(crate) use luck::{Luck, Rarity, SideLuck, luck};
pub(crate) use moments::Cause;
pub(crate) use swings::{Swings, TurningPoint, swings};
pub(crate) use tally::{Estimate, Tally};
pub(crate) use trial::Trial;
