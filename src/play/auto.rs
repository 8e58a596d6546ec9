//! Autoplay: the game's policy gives ordinary commands, which are journaled as its own.

use super::{Draft, Session};
use crate::error::{Error, Result};
use crate::referee::{Autoplay, MOST_COMMANDS, Meter};
use crate::state::State;
use crate::text::{Id, resolve};

/// `auto` plays to the end; `auto 3`, `auto turn` and `auto SIDE` stop sooner.
pub(super) fn auto(_: &Session, draft: &mut Draft, rest: &str) -> Result<()> {
    let (game, state) = (draft.position.game()?.clone(), draft.position.state().clone());
    if state.result.is_some() {
        return Err(Error::input("the game is over").with_hint("`undo` takes the result back"));
    }
    let played = match rest.parse() {
        _ if rest.is_empty() || rest.eq_ignore_ascii_case("end") => {
            play_while(draft, Autoplay::Everything, |_, _, _| true)?
        }
        Ok(steps @ 1..) => play_while(draft, Autoplay::Everything, |played, _, _| played < steps)?,
        _ => match Id::new(resolve("side", rest, state.side_ids().chain(["turn"])).map_err(explain)?) {
            // The first step may itself begin the turn that is to be played.
            word if word == "turn" => play_while(draft, Autoplay::Everything, |played, before, after| {
                played == 0 || after.turn == before.turn
            })?,
            side => {
                let is_theirs =
                    |state: &State| state.pending.is_some() || game.to_play(state).is_none_or(|own| *own == side);
                let played = play_while(draft, Autoplay::Side(side.clone()), |_, before, _| is_theirs(before))?;
                if played == 0 && (state.pending.is_some() || !is_theirs(&state)) {
                    let error = Error::input(format_args!("it is not for {} to play now", state.name_of(&side)));
                    return Err(error.with_hint("make your own move first, or type `auto 1` to have it made for you"));
                }
                played
            }
        },
    };
    if played == 0 {
        return Err(Error::input("this game cannot play itself from here")
            .with_hint("autoplay needs a refereed game with its forces in place"));
    }
    Ok(())
}

fn explain(error: Error) -> Error {
    error.with_hint("type `auto` for the rest of the game, or `auto 3`, `auto turn` or `auto SIDE`")
}

/// Plays to the end, if the game has a policy.
pub(super) fn finish(draft: &mut Draft) -> Result<()> {
    play_while(draft, Autoplay::Everything, |_, _, _| true).map(drop)
}

/// Takes steps for as long as `wanted` accepts each, given the count so far and the states around it.
fn play_while(draft: &mut Draft, autoplay: Autoplay, wanted: impl Fn(usize, &State, &State) -> bool) -> Result<usize> {
    let game = draft.position.game()?.clone();
    let meter = Meter::start(&*game);
    let before = std::mem::replace(&mut draft.supply.autoplay, autoplay);
    let mut played = 0;
    while played < MOST_COMMANDS && !meter.has_run_out() {
        let (mut position, mut supply) = (draft.position.clone(), draft.supply.clone());
        let records = position.autoplay(&mut supply)?;
        if records.is_empty() || !wanted(played, draft.position.state(), position.state()) {
            break;
        }
        (draft.position, draft.supply) = (position, supply);
        draft.extend(records);
        played += 1;
    }
    draft.supply.autoplay = before;
    Ok(played)
}
