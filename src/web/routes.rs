//! The routes, which docs/routes.md describes. Each makes a request of the `api` from a path, a query and a body.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::failure::HttpError;
use crate::album::LARGEST_FILE;
use crate::api::house_rules::RulesName;
use crate::api::journals::{GameChoice, Start};
use crate::api::map::NewTablePhoto;
use crate::api::pictures::{NewPhoto, Placing};
use crate::api::play::{After, At, Candidates};
use crate::api::{Api, Bytes, Nothing, Once, Read, Request, Response, Ticket, Upload, Write};
use crate::diary::LARGEST_PARCEL;
use crate::error::{Error, ErrorKind};

/// Another process may be the writer, so the file itself is watched.
const BETWEEN_LOOKS: Duration = Duration::from_millis(200);
/// Less than browsers and routers allow a silent connection.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const LARGEST_ROSTER: usize = 2_000_000;
const LARGEST_IMPORT: usize = 4_000_000;
const LARGEST_RULES: usize = 1_000_000;

type Shared = State<Arc<Api>>;
type Route = MethodRouter<Arc<Api>>;
type Answer = Result<Response, HttpError>;

pub(super) fn routes(api: Api) -> Router {
    Router::new()
        .route("/games", list(Request::Games).post(add_rules))
        .route("/commands", list(Request::Commands))
        .route("/journals", list(Request::Journals).post(start))
        .route("/shelf/delete", once(Request::DeleteGame))
        .route("/shelf/deleted", list(Request::DeletedGames))
        .route("/shelf/restore", once(Request::RestoreGame))
        .route("/shelf/receive", post(receive))
        .route("/shelf/backup", get(|api, Query(query)| ask(api, Request::BackUp(query))))
        .route("/shelf/repair", post(|api, Json(game)| ask(api, Request::RepairGame(game))))
        .route("/journals/{name}/title", write(Request::RenameGame))
        .route("/journals/{name}/copy", read(Request::CopyGame))
        .route("/journals/{name}/merge", post(merge))
        .route("/journals/{name}/verify", read(Request::Verify))
        .route("/journals/{name}/house-rules", write_upload(Request::ChangeRules, LARGEST_RULES))
        .route("/journals/{name}/options", read(Request::Options))
        .route("/journals/{name}/imports", write_upload(Request::Import, LARGEST_IMPORT))
        .route("/journals/{name}/imports/preview", read_upload(Request::PreviewImport, LARGEST_IMPORT))
        .route("/journals/{name}/units", write(Request::AddUnits))
        .route("/journals/{name}/deletions", write(Request::Delete))
        .route("/journals/{name}/deletions/preview", read_by_body(Request::PreviewDeletion))
        .route("/journals/{name}", read(Request::View))
        .route("/journals/{name}/next", get(next))
        .route("/journals/{name}/story", read(Request::Story))
        .route("/journals/{name}/rules", read(Request::Rules))
        .route("/journals/{name}/check", post(check))
        .route("/journals/{name}/describe", read_by_body(Request::Describe))
        .route("/journals/{name}/kit", read(Request::Kit))
        .route("/journals/{name}/lines", write(Request::Enter))
        .route("/journals/{name}/ids", read(Request::Ids))
        .route("/journals/{name}/roster", post(roster))
        .route("/journals/{name}/notes", write(Request::AddNotes))
        .route("/journals/{name}/notes/preview", read_by_body(Request::PreviewNotes))
        .route("/journals/{name}/report", read(Request::Report))
        .route("/journals/{name}/report/file", read(Request::ReportFile))
        .route("/journals/{name}/report/post", read(Request::ReportPost))
        .route("/journals/{name}/report/episodes", write(Request::EditEpisode))
        .route("/journals/{name}/timeline", read(Request::Timeline))
        .route("/journals/{name}/review", read(Request::Review))
        .route("/journals/{name}/map", read(Request::Map))
        .route("/journals/{name}/photos", read(Request::Photo).post(add_photo))
        .route("/journals/{name}/photos/details", read(Request::PhotoDetails).merge(write(Request::EditPhoto)))
        .route("/journals/{name}/map/photo", read(Request::TablePhoto).post(add_table_photo))
        .route("/journals/{name}/remarks", write(Request::AddRemark))
        .route("/journals/{name}/odds", read(Request::Odds))
        .route("/journals/{name}/whatifs", write(Request::WhatIf))
        .route("/journals/{name}/corrections", write(Request::Correct))
        .route("/journals/{name}/corrections/preview", read_by_body(Request::Preview))
        .route("/journals/{name}/corrections/step", read_by_body(Request::CorrectionStep))
        .route("/journals/{name}/branches", read(Request::Branches).merge(write(Request::Fork)))
        .route("/journals/{name}/branches/label", write(Request::Label))
        .route("/journals/{name}/comparison", read(Request::Compare))
        .route("/journals/{name}/switch", write(Request::Switch))
        .with_state(Arc::new(api))
}

fn list(request: fn(Nothing) -> Request) -> Route {
    get(move |api| ask(api, request(Nothing {})))
}

fn read<Q: DeserializeOwned + Send + 'static>(request: fn(Read<Q>) -> Request) -> Route {
    get(move |api, Path(journal), Query(query)| ask(api, request(Read { journal, query })))
}

fn read_by_body<Q: DeserializeOwned + Send + 'static>(request: fn(Read<Q>) -> Request) -> Route {
    post(move |api, Path(journal), Json(query)| ask(api, request(Read { journal, query })))
}

fn write<B: DeserializeOwned + Send + 'static>(request: fn(Write<B>) -> Request) -> Route {
    post(move |api, Path(journal), Query(ticket), Json(body)| ask(api, request(Write { journal, ticket, body })))
}

fn once<B: DeserializeOwned + Send + 'static>(request: fn(Once<B>) -> Request) -> Route {
    post(move |api, Query(id): Query<RequestId>, Json(body)| ask(api, request(Once { request: id.request, body })))
}

fn read_upload<A: DeserializeOwned + Send + 'static>(
    request: fn(Read<Upload<A>>) -> Request,
    most_bytes: usize,
) -> Route {
    post(move |api: Shared, Path(journal): Path<String>, Query(about): Query<A>, body: Body| async move {
        let query = Upload { content: upload(body, most_bytes).await?, about };
        ask(api, request(Read { journal, query })).await
    })
}

fn write_upload<A: DeserializeOwned + Send + 'static>(
    request: fn(Write<Upload<A>>) -> Request,
    most_bytes: usize,
) -> Route {
    post(
        move |api: Shared,
              Path(journal): Path<String>,
              Query(ticket): Query<Ticket>,
              Query(about): Query<A>,
              body: Body| async move {
            let body = Upload { content: upload(body, most_bytes).await?, about };
            ask(api, request(Write { journal, ticket, body })).await
        },
    )
}

/// Files, locks and rules all block, so they are kept off the threads that talk to browsers.
async fn ask(State(api): Shared, request: Request) -> Answer {
    // When the browser gives up, this future is dropped, and `waiting` with it.
    let waiting = Arc::new(());
    let asker = Arc::downgrade(&waiting);
    let done = tokio::task::spawn_blocking(move || api.answer(request, &|| asker.strong_count() > 0)).await;
    Ok(done.map_err(|cause| Error::new(ErrorKind::Io, format_args!("wardiary failed: {cause}")))??)
}

impl IntoResponse for Response {
    fn into_response(self) -> axum::response::Response {
        let content = match self {
            Self::Photo(Bytes(jpeg)) | Self::TablePhoto(Bytes(jpeg)) => Ok(("image/jpeg", jpeg)),
            other => other.to_bare_json().map(|json| ("application/json", json)),
        };
        content.map(|(kind, bytes)| ([(CONTENT_TYPE, kind)], bytes)).map_err(HttpError::from).into_response()
    }
}

/// The game, as soon as it has changed; or null, if that takes too long.
async fn next(api: Shared, Path(journal): Path<String>, Query(query): Query<After>) -> Answer {
    let began = Instant::now();
    loop {
        match ask(api.clone(), Request::Changed(Read { journal: journal.clone(), query })).await? {
            Response::Changed(None) if began.elapsed() < LONGEST_WAIT => tokio::time::sleep(BETWEEN_LOOKS).await,
            answer => return Ok(answer),
        }
    }
}

#[derive(Deserialize)]
struct RequestId {
    request: String,
}

async fn start(api: Shared, Query(RequestId { request }): Query<RequestId>, Json(body): Json<GameChoice>) -> Answer {
    ask(api, Request::Start(Start { request, body })).await
}

async fn check(
    api: Shared,
    Path(journal): Path<String>,
    Query(At { at }): Query<At>,
    lines: Json<Vec<String>>,
) -> Answer {
    ask(api, Request::Check(Read { journal, query: Candidates { at, lines: lines.0 } })).await
}

async fn roster(api: Shared, Path(journal): Path<String>, Query(ticket): Query<Ticket>, body: Body) -> Answer {
    let body = upload(body, LARGEST_ROSTER).await?;
    ask(api, Request::Roster(Write { journal, ticket, body })).await
}

async fn add_rules(api: Shared, Query(about): Query<RulesName>, body: Body) -> Answer {
    ask(api, Request::AddRules(Upload { content: upload(body, LARGEST_RULES).await?, about })).await
}

async fn receive(api: Shared, Query(RequestId { request }): Query<RequestId>, body: Body) -> Answer {
    ask(api, Request::ReceiveGames(Once { request, body: upload(body, LARGEST_PARCEL).await? })).await
}

async fn merge(api: Shared, Path(journal): Path<String>, Query(ticket): Query<Ticket>, body: Body) -> Answer {
    let body = upload(body, LARGEST_PARCEL).await?;
    ask(api, Request::Merge(Write { journal, ticket, body })).await
}

async fn add_photo(
    api: Shared,
    Path(journal): Path<String>,
    Query(ticket): Query<Ticket>,
    Query(placing): Query<Placing>,
    body: Body,
) -> Answer {
    let body = NewPhoto { picture: upload(body, LARGEST_FILE).await?, placing };
    ask(api, Request::AddPhoto(Write { journal, ticket, body })).await
}

#[derive(Deserialize)]
struct Corners {
    corners: String,
}

async fn add_table_photo(
    api: Shared,
    Path(journal): Path<String>,
    Query(ticket): Query<Ticket>,
    Query(Corners { corners }): Query<Corners>,
    body: Body,
) -> Answer {
    let body = NewTablePhoto { picture: upload(body, LARGEST_FILE).await?, corners };
    ask(api, Request::AddTablePhoto(Write { journal, ticket, body })).await
}

async fn upload(body: Body, most_bytes: usize) -> Result<Bytes, HttpError> {
    axum::body::to_bytes(body, most_bytes).await.map(|bytes| Bytes(bytes.into())).map_err(|_| {
        let error = Error::input(format_args!("the upload is over {} MB, or was cut short", most_bytes / 1_000_000));
        HttpError(StatusCode::PAYLOAD_TOO_LARGE, error)
    })
}
