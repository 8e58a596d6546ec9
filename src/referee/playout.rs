//! Plays a game on by its policy, with the same procedures as the prompt but nothing recorded.

use super::table::Mode;
use super::{Game, Table};
use crate::dice::Stream;
use crate::error::Result;
use crate::state::State;

/// A game that autoplay has not finished in this many commands counts as unfinished.
pub(crate) const MOST_COMMANDS: usize = 5000;

/// Plays until there is a result, the policy has nothing to do, or `most_commands` have been given.
/// Returns how many were.
pub(crate) fn play_out(game: &dyn Game, state: &mut State, stream: &mut Stream, most_commands: usize) -> Result<usize> {
    let mut table = Table::new(state, Mode::Simulating(stream), false);
    let mut given = 0;
    while given < most_commands {
        let command = if table.state().result.is_none() { game.policy(table.state()) } else { None };
        if command.is_none_or(|command| game.run(&mut table, &command).is_err()) {
            break;
        }
        given += 1;
    }
    table.finish().map(|_| given)
}
