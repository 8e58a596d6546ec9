//! Looking at a game, waiting for it to change, and entering lines.

use std::time::{Duration, Instant};

use axum::Json;
use axum::body::Body;
use axum::extract::Query;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{At, Named};
use crate::error::{Error, ErrorKind};
use crate::event::EntryId;
use crate::play::Session;
use crate::referee::Supply;
use crate::rules::import::Hints;
use crate::web::failure::Answer;
use crate::web::shelf::Ticket;
use crate::web::view;

/// Another process may be the writer, so the file itself is watched.
const BETWEEN_LOOKS: Duration = Duration::from_millis(200);
/// Less than browsers and routers allow a silent connection.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const LARGEST_ROSTER: usize = 2_000_000;
const MOST_CHECKED: usize = 200;

pub(super) async fn look(journal: Named, Query(At { at }): Query<At>) -> Answer {
    journal.look(move |session| view::game(session, session.point_or_head(at.as_deref())?)).await.map(Json)
}

#[derive(Deserialize)]
pub(super) struct After {
    after: EntryId,
}

/// The game, as soon as its latest entry is another than `after`; or null, if that takes too long.
pub(super) async fn next(journal: Named, Query(After { after }): Query<After>) -> Answer {
    let began = Instant::now();
    while began.elapsed() < LONGEST_WAIT {
        let changed = journal
            .look(move |session| (session.latest() != after).then(|| view::game(session, session.head())).transpose());
        if let Some(view) = changed.await? {
            return Ok(Json(view));
        }
        tokio::time::sleep(BETWEEN_LOOKS).await;
    }
    Ok(Json(Value::Null))
}

#[derive(Deserialize)]
pub(super) struct Stretch {
    at: Option<String>,
    count: Option<usize>,
}

pub(super) async fn story(journal: Named, Query(Stretch { at, count }): Query<Stretch>) -> Answer {
    let count = count.unwrap_or(200);
    journal.look(move |session| view::story(session, session.point_or_head(at.as_deref())?, count)).await.map(Json)
}

pub(super) async fn rules(journal: Named) -> Answer {
    journal.look(|session| Ok(view::rules(&session.state().rules))).await.map(Json)
}

#[derive(Deserialize)]
pub(super) struct Typed {
    line: String,
}

pub(super) async fn enter(journal: Named, Query(ticket): Query<Ticket>, Json(Typed { line }): Json<Typed>) -> Answer {
    journal.write(ticket, move |session| Ok(json!({ "reply": session.enter(line.trim())?.text() }))).await
}

pub(super) async fn roster(journal: Named, Query(ticket): Query<Ticket>, body: Body) -> Answer {
    let bytes = super::upload(body, LARGEST_ROSTER).await?;
    let import = move |session: &mut Session| {
        let (reply, roster) =
            session.add_roster(&bytes, &Hints::default(), &crate::diary::reserved_verbs().collect::<Vec<_>>())?;
        Ok(json!({ "reply": reply.text(), "notes": roster.notes }))
    };
    journal.write(ticket, import).await
}

/// For each line, the rule that forbids it, if one does. Nothing is written, and no die is given away.
pub(super) async fn check(journal: Named, Query(At { at }): Query<At>, Json(lines): Json<Vec<String>>) -> Answer {
    if lines.len() > MOST_CHECKED {
        return Err(Error::input(format_args!("at most {MOST_CHECKED} lines can be checked at once")).into());
    }
    let position = journal.look(move |session| session.position_at(session.point_or_head(at.as_deref())?)).await?;
    super::blocking(move || {
        let refusal = |line: &String| {
            let taken = position.read(line, &[]).and_then(|line| position.clone().take(&line, &mut Supply::new("")));
            taken.err().filter(|error| error.kind() == ErrorKind::Rule).map(|error| error.message().to_owned())
        };
        Ok(Json(lines.iter().map(refusal).collect()))
    })
    .await
}
