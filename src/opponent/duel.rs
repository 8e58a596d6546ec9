//! Whole games with nobody at the table.

use super::decide;
use crate::dice::Stream;
use crate::referee::{Autoplay, Game, MOST_COMMANDS, Meter, Position, Supply, try_command};
use crate::state::{Opponent, State};

/// Plays the opponent against the other side's policy, until the game ends or sticks. Returns the work done.
pub(crate) fn duel(position: &mut Position, opponent: &Opponent, seed: &str) -> u64 {
    let mut supply = Supply { autoplay: Autoplay::AllBut(opponent.side.clone()), ..Supply::new(seed) };
    let mut work = 0;
    for _ in 0..MOST_COMMANDS {
        let played = match decide(position, opponent) {
            Some(decision) => {
                work += decision.work;
                decision.choice.play(position, &mut supply)
            }
            None => position.autoplay(&mut supply),
        };
        work += 1;
        if !played.is_ok_and(|records| !records.is_empty()) {
            break;
        }
    }
    work
}

/// False if a whole game goes by in which only others have the move, as for the Germans whom a patrol creeps past.
pub(crate) fn ever_chooses(game: &dyn Game, start: &State, side: &str) -> bool {
    let (mut state, meter) = (State { pending: None, ..start.clone() }, Meter::start(game));
    let (mut stream, mut turns_of_others) = (Stream::keyed(&[]), 0);
    for _ in 0..MOST_COMMANDS {
        if game.mover(&state).is_some_and(|mover| mover == side) || meter.has_run_out() {
            return true;
        }
        let turn = state.turn;
        let order = game.policy(&state).filter(|_| state.result.is_none());
        if !order.is_some_and(|order| try_command(game, &mut state, &mut stream, &order)) {
            break;
        }
        turns_of_others += u32::from(state.turn > turn);
    }
    // A game that is nearly over, or has no forces yet, shows nothing.
    turns_of_others < 3
}
