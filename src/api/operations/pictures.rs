//! Notes and photos. Photos are decoded and drawn on while the journal is free.
//!
//! None of these answers a question, and all take a while to make, so one that play has overtaken is not refused.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Call, Outcome, Written};
use crate::album::Picture;
use crate::api::{Bytes, Read, Ticket, Write};
use crate::diary::Diary;
use crate::error::{Error, Result};
use crate::event::Mark;
use crate::journal::Number;
use crate::play::{Reply, When};
use crate::report::map::marked_print;

/// Pixels along a photo's longer side.
const PHOTO_SIZE: u32 = 1000;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct PhotoQuery {
    file: String,
    /// A list of marks to draw on it, as JSON.
    marks: Option<String>,
    /// It is as large as in a report's own files.
    #[serde(default)]
    for_post: bool,
}

pub(in crate::api) fn photo(call: &Call, Read { journal, query }: Read<PhotoQuery>) -> Result<Bytes> {
    let album = call.folder.look(&journal, Diary::album)?;
    let size = if query.for_post { crate::report::pictures::PHOTO_SIZE } else { PHOTO_SIZE };
    Ok(Bytes(marked_print(&album, &query.file, &marks_in(query.marks.as_deref())?, size)?.jpeg))
}

fn marks_in(json: Option<&str>) -> Result<Vec<Mark>> {
    serde_json::from_str(json.unwrap_or("[]"))
        .map_err(|cause| Error::input(format_args!("the marks cannot be read: {cause}")))
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct NewPhoto {
    pub picture: Bytes,
    #[serde(flatten)]
    pub placing: Placing,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Placing {
    #[serde(default)]
    caption: String,
    /// An entry number or `turn:3`.
    at: Option<String>,
    /// The `entry` of the view when the photo was picked, which is its place if `at` gives none.
    seen: Option<Number>,
    /// A list of marks to draw on it, as JSON.
    marks: Option<String>,
}

pub(in crate::api) fn add(call: &Call, Write { journal, ticket, body }: Write<NewPhoto>) -> Result<Written> {
    let picture = Picture::new(body.picture.0, &**call.folder.host())?;
    let Placing { caption, at, seen, marks } = body.placing;
    let marks = marks_in(marks.as_deref())?;
    write(call, &journal, &ticket, |diary| {
        let when = diary.when(at, seen, ticket.after)?;
        diary.add_photo(&picture, &caption, &marks, &when)
    })
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct PhotoName {
    file: String,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct PhotoDetails {
    caption: String,
    marks: Vec<Mark>,
}

pub(in crate::api) fn details(call: &Call, Read { journal, query }: Read<PhotoName>) -> Result<PhotoDetails> {
    let photo = call.folder.look(&journal, |diary| diary.photo(&query.file))?;
    Ok(PhotoDetails { caption: photo.caption, marks: photo.marks })
}

/// Whatever is left out stays as it is.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct PhotoEdit {
    file: String,
    caption: Option<String>,
    /// An entry number or `turn:3`.
    at: Option<String>,
    marks: Option<Vec<Mark>>,
}

pub(in crate::api) fn edit(call: &Call, Write { journal, ticket, body }: Write<PhotoEdit>) -> Result<Written> {
    let PhotoEdit { file, caption, at, marks } = body;
    write(call, &journal, &ticket, |diary| {
        diary.edit_photo(&file, caption.as_deref(), marks.as_deref(), at.map(When::At).as_ref())
    })
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct NewNote {
    text: String,
    /// It is a memo, which no report shows.
    #[serde(default)]
    private: bool,
    /// An entry number or `turn:3`.
    at: Option<String>,
    /// The `entry` of the view when the note was begun, which is its place if `at` gives none.
    seen: Option<Number>,
}

pub(in crate::api) fn note(call: &Call, Write { journal, ticket, body }: Write<NewNote>) -> Result<Written> {
    write(call, &journal, &ticket, |diary| {
        let when = diary.when(body.at, body.seen, ticket.after)?;
        diary.add_note(&body.text, body.private, &when)
    })
}

pub(super) fn write(
    call: &Call,
    journal: &str,
    ticket: &Ticket,
    act: impl FnOnce(&mut Diary) -> Result<Reply>,
) -> Result<Written> {
    call.write_once(journal, ticket, |diary| Ok(Outcome::Reply { reply: act(diary)?.text().into() }))
}
