//! The solo opponent: it chooses a side's orders and answers by playing games out. Knows no one game, and no journal.
//!
//! It is given only a position. That holds no face-down card and no seed, so there is nothing for it to peek at.

mod choices;
mod coaching;
mod duel;
mod race;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use choices::{Choice, chooser};
pub(crate) use coaching::{Hint, hint, regret};
pub(crate) use duel::{duel, ever_chooses};
use search::Search;

use crate::referee::Position;
use crate::state::{Level, Opponent};

/// The work of one decision, in commands of a built-in game. Counting work gives the same game on any machine.
const HARD_WORK: u64 = 300_000;
const NORMAL_WORK: u64 = 30_000;

pub(crate) struct Decision {
    pub choice: Choice,
    /// What it is for, as in "to keep out of sight". Empty if there was nothing to decide.
    pub reason: String,
    pub work: u64,
}

/// What the opponent does now. None if it is not its move or its choice, or if the game cannot play itself from here.
pub(crate) fn decide(position: &Position, opponent: &Opponent) -> Option<Decision> {
    let search = Search::new(position).filter(|search| search.side == opponent.side)?;
    match opponent.level {
        Level::Easy => search.usual_decision(),
        Level::Normal => search.best_decision(NORMAL_WORK),
        Level::Hard => search.best_decision(HARD_WORK),
    }
}
