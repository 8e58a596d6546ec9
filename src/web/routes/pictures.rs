//! Maps and photos.

use axum::Json;
use axum::body::Body;
use axum::extract::Query;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::json;

use super::{Named, blocking};
use crate::album::{Album, LARGEST_FILE, Picture};
use crate::event::EntryId;
use crate::host::native;
use crate::play::Session;
use crate::report::map::{Map, Scene};
use crate::web::failure::Answer;
use crate::web::shelf::Ticket;

/// Pixels along a photo's longer side.
const PHOTO_SIZE: u32 = 1000;

#[derive(Deserialize)]
pub(super) struct Drawn {
    at: Option<String>,
    /// The table or the rooms, even if nobody stands there.
    #[serde(default)]
    bare: bool,
}

pub(super) async fn map(journal: Named, Query(Drawn { at, bare }): Query<Drawn>) -> Answer {
    let scene = journal.look(move |session| Scene::recent(session, session.point_or_head(at.as_deref())?)).await?;
    blocking(move || {
        let map = scene.map().filter(|_| !bare).or_else(|| Map::bare(&scene.state));
        Ok(Json(json!({ "svg": map.map(|map| map.svg("")) })))
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct Stored {
    file: String,
}

pub(super) async fn photo(journal: Named, Query(Stored { file }): Query<Stored>) -> Answer<impl IntoResponse> {
    let album = journal.look(|session| Album::of(session.journal())).await?;
    blocking(move || Ok(([(CONTENT_TYPE, "image/jpeg")], album.print(&file, PHOTO_SIZE)?.jpeg))).await
}

#[derive(Deserialize)]
pub(super) struct Placed {
    #[serde(default)]
    caption: String,
    /// An entry number or `turn:3`.
    at: Option<String>,
}

/// A photo answers no question and is slow to send, so one that play has overtaken is not refused.
/// It goes to where the game stood when it was sent.
pub(super) async fn upload(
    journal: Named,
    Query(Ticket { after, request }): Query<Ticket>,
    Query(Placed { caption, at }): Query<Placed>,
    body: Body,
) -> Answer {
    let bytes = super::upload(body, LARGEST_FILE).await?;
    let Named { shelf, name } = journal.clone();
    let written = blocking(move || {
        let picture = Picture::new(bytes.into(), &*native())?;
        shelf.write_once(&name, &request, |session| {
            session.refresh()?;
            let at = at.or_else(|| overtaken(session, after));
            let anchor = at.map(|at| format!("@{at} ")).unwrap_or_default();
            Ok(json!({ "reply": session.add_picture(&picture, &format!("{anchor}{caption}"))?.text() }))
        })
    });
    journal.with_view(written.await?).await
}

/// The number of entry `after`, if the line of play has gone on from it.
fn overtaken(session: &Session, after: EntryId) -> Option<String> {
    let (tree, head) = (session.journal().tree(), session.head());
    tree.number_of(after).filter(|n| *n != head && tree.back_from(head).any(|own| own == *n)).map(|n| n.to_string())
}
