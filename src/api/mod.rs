//! What the page can ask: one synchronous function from a typed request to a typed response. Knows nothing of HTTP.

mod dispatch;
mod failure;
mod folder;
mod operations;
mod request;
mod routes;
mod schema;
#[cfg(test)]
mod tests;
mod view;
mod worker;

use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;

pub(crate) use dispatch::{Request, Response};
pub(crate) use failure::Failure;
pub(crate) use folder::Arrival;
pub(crate) use routes::{Malformed, ROUTES, Route};
pub(crate) use schema::schema;
pub use worker::{Routed, Sending};

use crate::diary::Parcel;
use crate::error::Result;
use crate::host::SharedHost;
use crate::report::Progress;
use folder::{Fittings, Folder};
use operations::{Call, Remembered};
use request::{Bytes, Nothing, Once, Read, Ticket, Upload, Write, upload_name};

/// An answer or a refusal, as the schema has them.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
#[cfg_attr(not(test), expect(dead_code, reason = "a route sends either part alone"))]
enum Message {
    Answered(Box<Response>),
    Failed(Failure),
}

/// Answers requests about a folder of journals, or about one, from any number of threads.
pub struct Api {
    folder: Folder<Remembered>,
}

impl std::fmt::Debug for Api {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Api").finish_non_exhaustive()
    }
}

impl Api {
    /// `path` is a folder of journals, or one journal.
    pub fn new(host: SharedHost, path: &Path) -> Result<Self> {
        Ok(Self { folder: Folder::at(host, path, Fittings::WHOLE)? })
    }

    /// The same for a program that calls only [`Self::route_in_play`], which is then much smaller.
    pub fn for_play(host: SharedHost, path: &Path) -> Result<Self> {
        Ok(Self { folder: Folder::at(host, path, Fittings::FOR_PLAY)? })
    }

    /// Long work stops early once `is_wanted` gives false.
    pub(crate) fn answer(
        &self,
        request: Request,
        is_wanted: &dyn Fn() -> bool,
        progress: Progress,
    ) -> Result<Response> {
        request.run(&Call { folder: &self.folder, is_wanted, progress })
    }

    /// All that is served, as a zip.
    pub(crate) fn back_up(&self) -> Result<Vec<u8>> {
        self.folder.back_up(None)
    }

    pub(crate) fn receive(&self, parcel: &Parcel) -> Result<Vec<Arrival>> {
        self.folder.receive(parcel, &self.folder.host().random().to_string())
    }
}
