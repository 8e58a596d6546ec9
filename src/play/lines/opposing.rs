//! The solo opponent's reply to a line. It joins that line, so that one undo takes back both.

use std::mem::take;

use super::Input;
use crate::error::{Error, Result};
use crate::event::Record;
use crate::journal::Entry;
use crate::opponent::{Choice, decide, ever_chooses};
use crate::play::session::Draft;
use crate::referee::{Line, Position};
use crate::state::{Opponent, State};

/// It stops after this many orders in a row, in case a pack's turn never ends. `next` sets it going again.
const MOST_ORDERS: usize = 200;

/// Plays for as long as it is the opponent's move or choice. Dice, cards and measurements wait for the player as ever.
pub(super) fn reply(draft: &mut Draft, before: &State) -> Result<()> {
    let Some(opponent) = draft.position.state().opponent() else { return Ok(()) };
    if before.opponent().is_none_or(|earlier| earlier.side != opponent.side) {
        require_choices(&draft.position, &opponent)?;
    }
    if draft.batch.entries().iter().any(Entry::is_play) { play(draft, &opponent) } else { Ok(()) }
}

/// A correction or a script can leave the opponent to move. Then `next` lets it, and does not skip its turn.
pub(super) fn in_place_of(input: &Input, draft: &mut Draft) -> Result<bool> {
    let is_next = match input {
        Input::Shorthand(Line::Command { verb, forced, rest, .. }) => verb == "next" && !forced && rest.is_empty(),
        Input::English(steps) => matches!(&steps[..], [step] if step.shorthand == "next"),
        Input::Shorthand(_) => false,
    };
    if let Some(opponent) = draft.position.state().opponent().filter(|_| is_next) {
        play(draft, &opponent)?;
    }
    Ok(!draft.batch.entries().is_empty())
}

pub(crate) fn require_choices(position: &Position, opponent: &Opponent) -> Result<()> {
    let (game, state) = (position.game()?, position.state());
    if game.policy_summary().is_empty() {
        return Err(Error::input(format_args!(
            "{} has no way of playing itself, so it has no opponent",
            state.rules.name
        )));
    }
    if !ever_chooses(&**game, state, &opponent.side) {
        let name = state.name_of(&opponent.side);
        return Err(Error::input(format_args!("the side called {name} never has a move of its own in this game"))
            .with_hint("the rules already play that side"));
    }
    Ok(())
}

fn play(draft: &mut Draft, opponent: &Opponent) -> Result<()> {
    let mut last_reason = String::new();
    for _ in 0..MOST_ORDERS {
        let Some(decision) = decide(&draft.position, opponent) else { break };
        let (name, is_new) = (draft.position.state().name_of(&opponent.side), decision.reason != last_reason);
        let why = Some(format!("{name}, {}:", decision.reason)).filter(|_| is_new && !decision.reason.is_empty());
        let (told, is_needed) = telling(&decision.choice, name, &draft.position)?;
        let mut records: Vec<Record> = decision.choice.play(&mut draft.position, &mut draft.supply)?;
        if let Some(first) = records.first_mut() {
            let is_in_question =
                draft.position.state().pending.as_ref().is_some_and(|own| open_alike(&own.text, &told));
            let told = Some(told).filter(|_| is_needed || first.said.is_empty() && !is_in_question);
            let why = why.clone().filter(|_| matches!(decision.choice, Choice::Order(_)));
            let sentences: Vec<String> = [why, told, Some(take(&mut first.said))].into_iter().flatten().collect();
            first.said = sentences.join(" ").trim_end().to_owned();
        }
        draft.extend(records);
        last_reason = if why.is_some() { decision.reason } else { last_reason };
    }
    Ok(())
}

/// The choice in words, and whether that must be said even if the referee speaks of it too.
fn telling(choice: &Choice, side: &str, position: &Position) -> Result<(String, bool)> {
    let words = choice.in_words(&**position.game()?, position.state());
    Ok(match &position.state().pending {
        Some(_) if !position.before_secrets().1.is_empty() => (format!("{side}, without seeing yours: {words}."), true),
        Some(question) => (format!("{} {words}.", question.text), false),
        None => (format!("{words}."), false),
    })
}

/// A question such as "Guards team fires into the hall: d6?" tells the order itself.
fn open_alike(one: &str, other: &str) -> bool {
    one.split(' ').take(3).eq(other.split(' ').take(3))
}
