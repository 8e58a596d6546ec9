//! The parts that requests share.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::event::EntryId;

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

/// What comes with every write.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Ticket {
    /// The latest entry that the page had seen.
    pub after: EntryId,
    /// Made up by the page, and the same when it tries again.
    pub request: String,
}

/// A file's content, in Base64.
#[derive(JsonSchema)]
pub(crate) struct Bytes(#[schemars(with = "String")] pub Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        STANDARD.decode(String::deserialize(deserializer)?).map(Self).map_err(serde::de::Error::custom)
    }
}
