//! The best choices of the side that is to move, and those that the player missed.

use schemars::JsonSchema;
use serde::Serialize;

use super::Call;
use super::play::At;
use super::review::told;
use crate::analysis::{Blunder, Estimate};
use crate::api::view::StoryEntry;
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

    let choices = hint.choices.iter().map(|own| HintedChoice {
        line: own.choice.line(),
        words: own.choice.in_words(game, state),
        chance: Estimate::of(own.wins, hint.games),
        is_worse: own.is_worse,
    });
    Ok(Hints {
        side: state.name_of(&hint.side).to_owned(),
        games: hint.games,
        aim: hint.aim,
        choices: choices.collect(),
    })
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Mistake {
    entries: Vec<StoryEntry>,
    /// The name of the side that chose.
    side: String,
    /// What would have been better, in words.
    better: String,
    as_played: Estimate,
    if_better: Estimate,
}

pub(in crate::api) fn mistakes(call: &Call, Read { journal, query }: Read<At>) -> Result<Vec<Mistake>> {
    let diary = call.folder.open(&journal)?;
    let view = |Blunder { entry, side, better_in_words, as_played, if_better, .. }| {
        let side = diary.state().name_of(&side).to_owned();
        Ok(Mistake { entries: told(entry, &diary)?, side, better: better_in_words, as_played, if_better })
    };
    diary.blunders(query.at.as_deref())?.into_iter().map(view).collect()
}
