//! Odds. The games are played on a copy of the position, so the journal is free all the while.

use std::sync::Arc;

use axum::Json;
use axum::extract::Query;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Named, blocking};
use crate::analysis::Trial;
use crate::diary::USUAL_GAMES;
use crate::rules::Side;
use crate::web::failure::Answer;

const MOST_GAMES: u64 = 100_000;

#[derive(Deserialize)]
pub(super) struct Wanted {
    at: Option<String>,
    /// A candidate move or answer, to be made first.
    line: Option<String>,
    games: Option<u64>,
}

pub(super) async fn odds(journal: Named, Query(Wanted { at, line, games }): Query<Wanted>) -> Answer {
    let trial = journal.look(move |session| {
        let position = session.position_at(session.point_or_head(at.as_deref())?)?;
        let trial = Trial::new(position, &Trial::seed_for_odds(session))?;
        line.map(|line| trial.after(&line)).unwrap_or(Ok(trial))
    });
    let (trial, games) = (trial.await?, games.unwrap_or(USUAL_GAMES).clamp(1, MOST_GAMES));
    // A request that the browser has given up is dropped, and that stops the run.
    let request = Arc::new(());
    let asker = Arc::downgrade(&request);
    blocking(move || {
        let (tally, position) = (trial.run_at_most(games, |_| asker.strong_count() > 0), trial.position());
        let side = |side: &Side| json!({ "name": side.name, "chance": tally.chance_of(&side.id) });
        Ok(Json(json!({
            "games": tally.games,
            "unfinished": tally.unfinished,
            "sides": position.state().sides.iter().map(side).collect::<Value>(),
            "draw": tally.share(tally.draws),
            "policy": position.game()?.policy_summary(),
        })))
    })
    .await
}
