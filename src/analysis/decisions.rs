//! The player's costliest decisions.

use rayon::prelude::*;

use super::Estimate;
use crate::error::Result;
use crate::event::Source;
use crate::journal::{Entry, Number};
use crate::opponent::{Choice, chooser, regret};
use crate::play::Session;
use crate::referee::{Position, read_command};
use crate::text::Id;

/// The work of looking for better moves, shared among all the decisions.
const SEARCH_WORK: u64 = 3_000_000;
const MOST_FOR_ONE: u64 = 200_000;
/// Of a longer game's decisions, so many are looked at, evenly spaced.
const MOST_DECISIONS: usize = 60;
const MOST_NAMED: usize = 3;

#[derive(serde::Serialize)]
pub(crate) struct Blunder {
    pub entry: Number,
    pub turn: u32,
    pub side: Id,
    /// The line that would have been better.
    pub better: String,
    #[serde(skip)]
    pub better_in_words: String,
    pub as_played: Estimate,
    pub if_better: Estimate,
}

/// The costliest first. Only what the player typed is judged.
pub(crate) fn blunders(session: &Session, head: Number) -> Result<Vec<Blunder>> {
    let mut decisions = Vec::new();
    for entry in session.entries(head) {
        let entry = entry?;
        let Some(parent) = entry.parent.filter(|_| entry.source == Source::Table && entry.is_play()) else { continue };
        let position = session.position_at(parent)?;
        decisions.extend(choice_in(&entry, &position).map(|choice| (entry.n, position, choice)));
    }
    let step = decisions.len().div_ceil(MOST_DECISIONS).max(1);
    let decisions: Vec<_> = decisions.into_iter().step_by(step).collect();
    let work = (SEARCH_WORK / decisions.len().max(1) as u64).min(MOST_FOR_ONE);
    let judge = |(entry, position, choice): (Number, Position, Choice)| {
        let (game, state) = (&**position.game().ok()?, position.state());
        let regret = regret(&position, choice, work)?;
        let share = |wins| Estimate::of(wins, regret.games);
        Some(Blunder {
            entry,
            turn: state.turn,
            side: chooser(game, state)?.clone(),
            better: regret.better.line(),
            better_in_words: regret.better.in_words(game, state),
            as_played: share(regret.wins_as_played),
            if_better: share(regret.wins_if_better),
        })
    };
    let mut found: Vec<Blunder> = decisions.into_par_iter().filter_map(judge).collect();
    let cost = |blunder: &Blunder| blunder.if_better.value - blunder.as_played.value;
    found.sort_by(|one, other| cost(other).total_cmp(&cost(one)));
    found.truncate(MOST_NAMED);
    Ok(found)
}

/// What the entry chose, if it was a choice of the side that had the move.
fn choice_in(entry: &Entry, before: &Position) -> Option<Choice> {
    let (game, state) = (&**before.game().ok()?, before.state());
    let side = chooser(game, state).filter(|_| !game.policy_summary().is_empty())?;
    if state.pending.is_some() {
        return entry
            .answers
            .as_ref()
            .filter(|_| entry.input != "abandon")
            .map(|_| Choice::Answer(entry.input.clone()));
    }
    let order = read_command(&entry.input, game, state)?;
    let actor = entry.input.split(' ').nth(1).and_then(|word| state.unit(word));
    actor.is_none_or(|unit| unit.is_on(side)).then_some(Choice::Order(order))
}
