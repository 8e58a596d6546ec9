//! Plays a game on by its policy, with the same procedures as the prompt but nothing recorded.

use super::table::Mode;
use super::{Command, Game, Table};
use crate::dice::Stream;
use crate::error::Result;
use crate::state::State;

/// A game that autoplay has not finished in this many commands counts as unfinished.
pub(crate) const MOST_COMMANDS: usize = 5000;
/// So does one whose script has run this many steps, which takes a few seconds.
const MOST_STEPS: u64 = 30_000_000;
/// About how many steps of a script take as long as a built-in game's command.
const STEPS_A_COMMAND: u64 = 10;

/// Measures autoplay on one thread. Counting work and not time keeps every figure repeatable.
pub(crate) struct Meter<'a> {
    game: &'a dyn Game,
    steps_before: u64,
}

impl<'a> Meter<'a> {
    pub fn start(game: &'a dyn Game) -> Self {
        Self { game, steps_before: game.script_steps() }
    }

    fn steps(&self) -> u64 {
        self.game.script_steps() - self.steps_before
    }

    /// Whether one game has had all the steps that it may.
    pub fn has_run_out(&self) -> bool {
        self.steps() >= MOST_STEPS
    }

    /// The work of giving so many commands since the start, in commands of a built-in game.
    pub fn work(&self, commands: usize) -> u64 {
        commands as u64 * self.game.work_of_a_command() + self.steps() / STEPS_A_COMMAND
    }
}

/// Carries out one command with nobody to ask. If the rules refuse it, the state may be left half changed.
pub(crate) fn try_command(game: &dyn Game, state: &mut State, stream: &mut Stream, command: &Command) -> bool {
    let mut table = Table::new(state, Mode::Simulating(stream), false);
    game.run(&mut table, command).is_ok() && table.finish().is_ok()
}

/// Plays until there is a result, the policy has nothing to do, the meter runs out, or `most_commands` have been
/// given. Returns how many were.
pub(crate) fn play_out(game: &dyn Game, state: &mut State, stream: &mut Stream, most_commands: usize) -> Result<usize> {
    let mut table = Table::new(state, Mode::Simulating(stream), false);
    let (meter, mut given) = (Meter::start(game), 0);
    while given < most_commands && !meter.has_run_out() {
        let command = if table.state().result.is_none() { game.policy(table.state()) } else { None };
        if command.is_none_or(|command| game.run(&mut table, &command).is_err()) {
            break;
        }
        given += 1;
    }
    table.finish().map(|_| given)
}
