//! Autoplay: the game's policy gives ordinary commands, which are journaled as its own.

use crate::error::{Error, Result};
use crate::play::session::{Draft, Session};
use crate::referee::{Autoplay, Game, MOST_COMMANDS, Meter, Words, side_named};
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
        _ => match (resolve("side", rest, state.side_ids().chain(["turn"])).map(Id::new))
            .or_else(|error| side_named(&Words::new(rest).name(), &state).map_err(|_| explain(error)))?
        {
            // The first step may itself begin the turn that is to be played.
            word if word == "turn" => play_while(draft, Autoplay::Everything, |played, before, after| {
                played == 0 || after.turn == before.turn
            })?,
            side => {
                let is_theirs =
                    |state: &State| state.pending.is_some() || game.to_play(state).is_none_or(|own| *own == side);
                let played = play_while(draft, Autoplay::Side(side.clone()), |_, before, _| is_theirs(before))?;
                if played == 0 && (state.pending.is_some() || !is_theirs(&state)) {
                    return Err(not_theirs(&*game, &state, &side));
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

/// `next` is the other side's to give, so a side whose policy would only end its turn has nothing to play.
fn not_theirs(game: &dyn Game, state: &State, side: &Id) -> Error {
    let is_their_turn = state.pending.is_none() && state.active.as_ref() == Some(side);
    let name = state.name_of(side);
    if is_their_turn && game.policy(state).is_some_and(|order| order.verb == "next") {
        Error::input(format_args!("there is nothing worth doing for {name} this turn")).with_hint("`next` ends it")
    } else {
        Error::input(format_args!("it is not for {name} to play now"))
            .with_hint("make your own move first, or type `auto 1` to have it made for you")
    }
}

fn explain(error: Error) -> Error {
    error.with_hint("type `auto` for the rest of the game, or `auto 3`, `auto turn` or `auto SIDE`")
}

/// Plays to the end, if the game has a policy.
pub(in crate::play) fn finish(draft: &mut Draft) -> Result<()> {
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
