//! The entries of a game at which its chances can have moved.

use serde::Serialize;

use crate::error::Result;
use crate::event::{Event, Source};
use crate::journal::{Entry, Number};
use crate::play::Session;
use crate::referee::CommandSpec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cause {
    Luck,
    Decision,
}

#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub entry: Number,
    pub turn: u32,
    /// None for what is neither, such as a measurement, or a state set by hand.
    pub cause: Option<Cause>,
    pub ends_turn: bool,
}

/// From the end of the set-up to the first result. Autoplay's own moves change no chance, since the chances are those
/// of autoplay, so they are left out unless they end a turn.
pub(super) fn moments(session: &Session, head: Number, commands: &[CommandSpec]) -> Result<Vec<Moment>> {
    let (mut moments, mut reached) = (Vec::<(Moment, Source)>::new(), 0);
    for entry in session.entries(head) {
        let entry = entry?;
        let turn = entry.turn(reached);
        reached = entry.turn_begun().unwrap_or(reached);
        if !entry.is_play() {
            continue;
        }
        match moments.last_mut() {
            // With the player's own forces, autoplay can begin only once they are in place.
            Some(_) if turn == 0 => moments.clear(),
            Some((last, _)) => last.ends_turn = last.turn != turn,
            None => {}
        }
        moments.push((Moment { entry: entry.n, turn, cause: cause(&entry, commands), ends_turn: true }, entry.source));
        if entry.events.iter().any(|event| matches!(event, Event::Ended(_))) {
            break;
        }
    }
    moments.retain(|(moment, source)| *source != Source::Policy || moment.cause.is_some() || moment.ends_turn);
    Ok(moments.into_iter().map(|(moment, _)| moment).collect())
}

fn cause(entry: &Entry, commands: &[CommandSpec]) -> Option<Cause> {
    if entry.events.iter().any(|event| matches!(event, Event::Rolled(_) | Event::CardTurned(_))) {
        return Some(Cause::Luck);
    }
    let verb = entry.input.trim_start_matches("force ").split(' ').next().unwrap_or_default();
    let is_decision = match entry.answers {
        Some(_) => entry.events.iter().any(|event| matches!(event, Event::Chose(_))),
        None => commands.iter().any(|command| command.verb == verb),
    };
    (is_decision && entry.source != Source::Policy).then_some(Cause::Decision)
}
