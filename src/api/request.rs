//! The parts that requests share.

use base64::Engine;
use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Error, Result};
use crate::event::EntryId;
use crate::journal::Author;
use crate::text::{one_line, printable};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Nothing {}

#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "Read{Query}")]
pub(crate) struct Read<Query> {
    /// The journal's file name.
    pub journal: String,
    pub query: Query,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "Write{Body}")]
pub(crate) struct Write<Body> {
    /// The journal's file name.
    pub journal: String,
    pub ticket: Ticket,
    pub body: Body,
}

/// A change that depends on no view of a game.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "Once{Body}")]
pub(crate) struct Once<Body> {
    /// Made up by the page, and the same when it tries again.
    pub request: String,
    pub body: Body,
}

/// A file of the player's, and what is said about it.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "Upload{About}")]
pub(crate) struct Upload<About> {
    pub content: Bytes,
    pub about: About,
}

/// What to call an uploaded file in messages and entries. It is never a path.
pub(crate) fn upload_name(given: &str, otherwise: &str) -> String {
    const LONGEST: usize = 80;
    let name = one_line(given.rsplit(['/', '\\']).next().unwrap_or_default());
    if name.is_empty() { otherwise.to_owned() } else { name.chars().take(LONGEST).collect() }
}

/// What comes with every write.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Ticket {
    /// The latest entry that the page had seen.
    pub after: EntryId,
    /// Made up by the page, and the same when it tries again.
    pub request: String,
    /// Made up by the page, and the same for all that one browser enters.
    device: Option<String>,
    /// What that browser's player calls themselves.
    player: Option<String>,
}

impl Ticket {
    pub fn author(&self) -> Result<Option<Author>> {
        const LONGEST: usize = 64;
        let checked = |text: &str| match text.chars().count() {
            ..=LONGEST => Ok(printable(text.trim()).as_ref().into()),
            _ => Err(Error::input(format_args!("a device or a player has a name of up to {LONGEST} characters"))),
        };
        let Some(device) = &self.device else { return Ok(None) };
        Ok(Some(Author { device: checked(device)?, name: checked(self.player.as_deref().unwrap_or_default())? }))
    }
}

/// A file's content, in Base64.
#[derive(JsonSchema)]
pub(crate) struct Bytes(#[schemars(with = "String")] pub Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&Base64Display::new(&self.0, &STANDARD))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        STANDARD.decode(String::deserialize(deserializer)?).map(Self).map_err(serde::de::Error::custom)
    }
}
