//! Maps and photos. They are drawn and decoded while the journal is free.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Call, Outcome, Written};
use crate::album::Picture;
use crate::api::{Bytes, Read, Write};
use crate::diary::Diary;
use crate::error::Result;
use crate::report::map::Map;

/// Pixels along a photo's longer side.
const PHOTO_SIZE: u32 = 1000;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct MapQuery {
    at: Option<String>,
    /// The table or the rooms, even if nobody stands there.
    #[serde(default)]
    bare: bool,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Drawing {
    /// Null if there is nothing to draw.
    svg: Option<String>,
}

pub(in crate::api) fn map(call: &Call, Read { journal, query }: Read<MapQuery>) -> Result<Drawing> {
    let scene = call.folder.look(&journal, |diary| diary.scene(query.at.as_deref(), None))?;
    let map = scene.map().filter(|_| !query.bare).or_else(|| Map::bare(&scene.state));
    Ok(Drawing { svg: map.map(|map| map.svg("")) })
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct PhotoQuery {
    file: String,
}

pub(in crate::api) fn photo(call: &Call, Read { journal, query }: Read<PhotoQuery>) -> Result<Bytes> {
    let album = call.folder.look(&journal, Diary::album)?;
    Ok(Bytes(album.print(&query.file, PHOTO_SIZE)?.jpeg))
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
}

/// A photo answers no question and is slow to send, so one that play has overtaken is not refused.
pub(in crate::api) fn add(call: &Call, Write { journal, ticket, body }: Write<NewPhoto>) -> Result<Written> {
    let picture = Picture::new(body.picture.0, &**call.folder.host())?;
    let Placing { caption, at } = body.placing;
    call.write_once(&journal, &ticket, |diary| {
        Ok(Outcome::Reply { reply: diary.add_photo(&picture, &caption, at, ticket.after)?.text().into() })
    })
}
