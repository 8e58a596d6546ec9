//! The JSON Schema of a journal's lines, made from the types that read and write them.

use schemars::JsonSchema;

use super::{Entry, Header};

/// One line of a wardiary journal: the header, which comes first, or an entry.
#[derive(JsonSchema)]
#[serde(untagged)]
#[schemars(title = "wardiary journal line", extend("required" = ["sum"], "properties" = { "sum": {
    "description": "The first 16 hex digits of SHA-256 over the previous line's sum and this line up to `,\"sum\"`.",
    "type": "string",
    "pattern": "^[0-9a-f]{16}$",
} }))]
#[expect(dead_code, reason = "it exists only to be described")]
enum Line {
    Header(Header),
    Entry(Box<Entry>),
}

pub(crate) fn schema() -> String {
    format!("{:#}\n", schemars::schema_for!(Line).as_value())
}
