//! Analysis: comparison, odds, turning points, luck and service records. Knows nothing of terminals.

mod battle;
mod compare;
mod day;
mod decisions;
mod luck;
mod moments;
mod service;
mod swings;
mod tally;
#[cfg(test)]
mod tests;
mod trial;

pub(crate) use battle::Battle;
pub(crate) use compare::{Difference, differences};
pub(crate) use day::day_played;
pub(crate) use decisions::{Blunder, blunders};
pub(crate) use luck::{Luck, Rarity, SideLuck, luck};
pub(crate) use moments::Cause;
pub(crate) use service::{DieHistory, Results, ServiceRecord, SkippedFile};
pub(crate) use swings::{Swings, TurningPoint, swings};
pub(crate) use tally::{Estimate, Tally};
pub(crate) use trial::Trial;
