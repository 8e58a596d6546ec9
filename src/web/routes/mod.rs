//! The API, which docs/routes.md describes. Each handler parses, calls and answers.

mod hindsight;
mod journals;
mod odds;
mod pictures;
mod play;
mod report;

use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::rejection::PathRejection;
use axum::extract::{FromRequestParts, Path};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::Value;

use super::failure::{Answer, Failure};
use super::shelf::{Shelf, Ticket};
use super::view;
use crate::error::{Error, ErrorKind, Result};
use crate::play::Session;

pub(super) fn api(shelf: Arc<Shelf>) -> Router {
    Router::new()
        .route("/games", get(journals::games))
        .route("/commands", get(journals::commands))
        .route("/journals", get(journals::list).post(journals::start))
        .route("/journals/{name}", get(play::look))
        .route("/journals/{name}/next", get(play::next))
        .route("/journals/{name}/story", get(play::story))
        .route("/journals/{name}/rules", get(play::rules))
        .route("/journals/{name}/check", post(play::check))
        .route("/journals/{name}/lines", post(play::enter))
        .route("/journals/{name}/roster", post(play::roster))
        .route("/journals/{name}/report", get(report::report))
        .route("/journals/{name}/map", get(pictures::map))
        .route("/journals/{name}/photos", get(pictures::photo).post(pictures::upload))
        .route("/journals/{name}/odds", get(odds::odds))
        .route("/journals/{name}/whatifs", post(hindsight::whatif))
        .route("/journals/{name}/corrections", post(hindsight::correct))
        .route("/journals/{name}/corrections/preview", post(hindsight::preview))
        .route("/journals/{name}/switch", post(hindsight::switch))
        .with_state(shelf)
}

/// An entry number, `start`, `turn:3` or a branch. Without one, where play stands.
#[derive(Deserialize)]
struct At {
    at: Option<String>,
}

/// The journal that a request's path names.
#[derive(Clone)]
struct Named {
    shelf: Arc<Shelf>,
    name: String,
}

impl FromRequestParts<Arc<Shelf>> for Named {
    type Rejection = PathRejection;

    async fn from_request_parts(parts: &mut Parts, shelf: &Arc<Shelf>) -> Result<Self, PathRejection> {
        let Path(name) = Path::from_request_parts(parts, shelf).await?;
        Ok(Self { shelf: shelf.clone(), name })
    }
}

impl Named {
    async fn look<T: Send + 'static>(&self, look: impl FnOnce(&Session) -> Result<T> + Send + 'static) -> Answer<T> {
        let Self { shelf, name } = self.clone();
        blocking(move || shelf.look(&name, look)).await
    }

    async fn write(&self, ticket: Ticket, act: impl FnOnce(&mut Session) -> Result<Value> + Send + 'static) -> Answer {
        let Self { shelf, name } = self.clone();
        self.with_view(blocking(move || shelf.write(&name, &ticket, act)).await?).await
    }

    /// The answer to a write brings the game as it then stands, which saves the page a second request.
    async fn with_view(&self, mut answer: Value) -> Answer {
        answer["view"] = self.look(|session| view::game(session, session.head())).await?;
        Ok(Json(answer))
    }
}

/// Files, locks and rules all block, so they are kept off the threads that talk to browsers.
async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Answer<T> + Send + 'static) -> Answer<T> {
    let done = tokio::task::spawn_blocking(work).await;
    done.map_err(|cause| Error::new(ErrorKind::Io, format_args!("wardiary failed: {cause}")))?
}

async fn upload(body: Body, most_bytes: usize) -> Answer<Bytes> {
    axum::body::to_bytes(body, most_bytes).await.map_err(|_| {
        let error = Error::input(format_args!("the upload is over {} MB, or was cut short", most_bytes / 1_000_000));
        Failure(StatusCode::PAYLOAD_TOO_LARGE, error)
    })
}
