//! The best choices of the side that is to move.

use schemars::JsonSchema;
use serde::Serialize;

use super::Call;
use crate::analysis::{Estimate, Tally};
use crate::api::{Nothing, Read};
use crate::diary::hint_at;
use crate::error::Result;

#[derive(Serialize, JsonSchema)]
pub(crate) struct Hints {
    /// The name of the side that is to choose.
    side: String,
    /// How often each choice was played out.
    games: u64,
    /// What the side was taken to be trying afterwards, as in "to keep out of sight".
    aim: &'static str,
    /// The best first.
    choices: Vec<HintedChoice>,
}

#[derive(Serialize, JsonSchema)]
struct HintedChoice {
    line: String,
    words: String,
    chance: Estimate,
    /// Whether the games show it to be worse than the best.
    is_worse: bool,
}

pub(in crate::api) fn hint(call: &Call, Read { journal, .. }: Read<Nothing>) -> Result<Hints> {
    let position = call.folder.look(&journal, |diary| Ok(diary.position().clone()))?;
    let hint = hint_at(&position)?;
    let (game, state) = (&**position.game()?, position.state());
    let tally = Tally { games: hint.games, ..Tally::default() };
    let choices = hint.choices.iter().map(|own| HintedChoice {
        line: own.choice.line(),
        words: own.choice.in_words(game, state),
        chance: tally.share(own.wins),
        is_worse: own.is_worse,
    });
    Ok(Hints {
        side: state.name_of(&hint.side).to_owned(),
        games: hint.games,
        aim: hint.aim,
        choices: choices.collect(),
    })
}
