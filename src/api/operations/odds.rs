//! Odds. The games are played on a copy of the position, so the journal is free all the while.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Call;
use crate::analysis::Estimate;
use crate::api::Read;
use crate::diary::{Simulation, USUAL_GAMES};
use crate::error::Result;
use crate::rules::Side;

const MOST_GAMES: u64 = 100_000;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct OddsQuery {
    at: Option<String>,
    /// A candidate move or answer, to be made first.
    line: Option<String>,
    games: Option<u64>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Chances {
    games: u64,
    unfinished: u64,
    sides: Vec<SideChance>,
    draw: Estimate,
    /// How the sides were played.
    policy: String,
}

#[derive(Serialize, JsonSchema)]
struct SideChance {
    name: String,
    chance: Estimate,
}

pub(in crate::api) fn odds(call: &Call, Read { journal, query }: Read<OddsQuery>) -> Result<Chances> {
    let simulation = Simulation { at: query.at, line: query.line, ..Simulation::new() };
    let trial = call.folder.look(&journal, |diary| diary.prepare_odds(&simulation))?.trial;
    let games = query.games.unwrap_or(USUAL_GAMES).clamp(1, MOST_GAMES);
    let mut played = 0;
    let tally = trial.run_at_most(games, |batch| {
        played += batch;
        (call.progress)("games", played as usize, games as usize);
        (call.is_wanted)()
    });
    let side = |side: &Side| SideChance { name: side.name.to_string(), chance: tally.chance_of(&side.id) };
    Ok(Chances {
        games: tally.games,
        unfinished: tally.unfinished,
        sides: trial.position().state().sides.iter().map(side).collect(),
        draw: tally.share(tally.draws),
        policy: trial.position().game()?.policy_summary().to_owned(),
    })
}
