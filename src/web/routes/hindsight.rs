//! Going back over a game: what-ifs, corrections and branches.

use axum::Json;
use axum::extract::Query;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Named;
use crate::analysis::{Difference, differences};
use crate::error::Result;
use crate::journal::{Batch, Number};
use crate::play::{Correction, Mend, Session, Skipped, Supposing, Then};
use crate::state::State;
use crate::web::failure::Answer;
use crate::web::shelf::Ticket;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Supposed {
    entry: Number,
    line: String,
    #[serde(default)]
    fresh_luck: bool,
    #[serde(default)]
    finish: bool,
    #[serde(default)]
    play: bool,
}

pub(super) async fn whatif(journal: Named, Query(ticket): Query<Ticket>, Json(supposed): Json<Supposed>) -> Answer {
    let Supposed { entry, line, fresh_luck, finish, play } = supposed;
    let then = match (play, finish) {
        (true, _) => Then::Play,
        (_, true) => Then::Finish,
        _ => Then::Rerun,
    };
    let suppose = move |session: &mut Session| {
        let made =
            session.whatif(&Supposing { entry: &entry.to_string(), line: &line, name: None, fresh_luck, then })?;
        let mut answer = changes(&session.state_at(made.source)?, &session.state_at(made.head)?, &made.skipped);
        let tree = session.journal().tree();
        let fork = tree.fork_of(made.source, made.head);
        let first = tree.back_from(made.head).take_while(|n| *n > fork).last().unwrap_or(made.head);
        answer["said"] = json!(session.journal().entry(first)?.said);
        answer["branch"] = json!(made.branch);
        Ok(answer)
    };
    journal.write(ticket, suppose).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Mending {
    entry: Number,
    how: How,
    #[serde(default)]
    line: String,
    /// For the questions that the correction newly raises, in order.
    #[serde(default)]
    answers: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum How {
    Amend,
    Keep,
    Insert,
    Strike,
}

impl Mending {
    fn plan(&self, session: &Session) -> Result<(Batch, Value)> {
        let mend = match self.how {
            How::Amend => Mend::Amend(&self.line),
            How::Keep => Mend::AmendAndKeep(&self.line),
            How::Insert => Mend::Insert(&self.line),
            How::Strike => Mend::Strike,
        };
        let (batch, Correction { before, after, skipped, .. }) =
            session.plan_correction(&self.entry.to_string(), mend, &self.answers.join(" "))?;
        let mut answer = changes(&before, &after, &skipped);
        answer["after"] = json!(session.latest());
        Ok((batch, answer))
    }
}

pub(super) async fn preview(journal: Named, Json(mending): Json<Mending>) -> Answer {
    journal.look(move |session| Ok(Json(mending.plan(session)?.1))).await
}

pub(super) async fn correct(journal: Named, Query(ticket): Query<Ticket>, Json(mending): Json<Mending>) -> Answer {
    journal.write(ticket, move |session| session.write(|session| mending.plan(session))).await
}

#[derive(Deserialize)]
pub(super) struct Switch {
    branch: String,
}

pub(super) async fn switch(
    journal: Named,
    Query(ticket): Query<Ticket>,
    Json(Switch { branch }): Json<Switch>,
) -> Answer {
    journal.write(ticket, move |session| Ok(json!({ "reply": session.switch(&branch)?.text() }))).await
}

fn changes(a: &State, b: &State, skipped: &[Skipped]) -> Value {
    let difference =
        |found: &Difference| json!({ "unit": found.unit_name(a, b), "what": found.what, "a": found.a, "b": found.b });
    let skip = |skipped: &Skipped| json!({ "entry": skipped.n, "input": skipped.input, "why": skipped.why });
    json!({
        "differences": differences(a, b).iter().map(difference).collect::<Value>(),
        "skipped": skipped.iter().map(skip).collect::<Value>(),
    })
}
