//! A few trial games, for what reading the rules cannot find.

use crate::dice::Stream;
use crate::error::Result;
use crate::event::Roller;
use crate::referee::{Autoplay, MOST_COMMANDS, Meter, Position, Supply, play_out};
use crate::rules::Rules;

/// Sets a game up and autoplays it a few times, since much of a script is checked only as it runs.
/// Gives how many games finished and how many were tried, or None if the game cannot play itself.
pub(crate) fn rehearse(rules: &Rules) -> Result<Option<(usize, usize)>> {
    const GAMES: usize = 10;
    let supply = &mut Supply { autoplay: Autoplay::Everything, ..Supply::new("check") };
    let (position, _) = Position::begin(rules.clone().into(), Roller::Auto, Roller::Auto, super::build, supply)?;
    let game = position.game()?;
    if game.policy(position.state()).is_none() {
        return Ok(None);
    }
    let (meter, mut finished, mut tried) = (Meter::start(&**game), 0, 0);
    while tried < GAMES && !meter.has_run_out() {
        let mut state = position.state().clone();
        play_out(&**game, &mut state, &mut Stream::keyed(&[&tried.to_string()]), MOST_COMMANDS)?;
        finished += usize::from(state.result.is_some());
        tried += 1;
    }
    Ok(Some((finished, tried)))
}
