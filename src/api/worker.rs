//! The routes as the app's workers take them, with no HTTP.

use super::operations::Call;
use super::routes::{Malformed, Route};
use super::{Api, Failure, Request, Response};
use crate::error::{Error, Remedy, Result};

/// A request as the page sends it.
pub struct Sending<'a> {
    /// `GET` or `POST`.
    pub method: &'a str,
    /// A route, less its `/api`.
    pub path: &'a str,
    /// What follows the `?`.
    pub query: &'a str,
    /// JSON, a file, or nothing.
    pub body: Vec<u8>,
    /// Is told what is being made, how many are done and how many there are.
    pub progress: &'a (dyn Fn(&'static str, usize, usize) + Sync),
}

impl std::fmt::Debug for Sending<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sending").field("method", &self.method).field("path", &self.path).finish_non_exhaustive()
    }
}

/// What came of a request.
#[derive(Debug)]
pub enum Routed {
    /// It was carried out.
    Answered {
        /// JSON, or a JPEG.
        content_type: &'static str,
        /// The answer.
        bytes: Vec<u8>,
    },
    /// An error, as JSON.
    Refused(Vec<u8>),
    /// Nothing was done: it is for the worker of this name.
    ForLane(&'static str),
}

impl Api {
    /// Answers any request.
    pub fn route(&self, sending: Sending) -> Routed {
        self.route_by(sending, |request, call| Ok(request.run(call)))
    }

    /// Answers what play needs, and says which lane any other request is for.
    pub fn route_in_play(&self, sending: Sending) -> Routed {
        self.route_by(sending, Request::run_in_play)
    }

    fn route_by(&self, sending: Sending, run: fn(Request, &Call) -> Result<Result<Response>, &'static str>) -> Routed {
        // A worker whose answer is no longer wanted is ended.
        let call = Call { folder: &self.folder, is_wanted: &|| true, progress: sending.progress };
        let response = match request_of(sending).map(|request| run(request, &call)) {
            Ok(Err(lane)) => return Routed::ForLane(lane),
            Ok(Ok(Err(error))) if error.remedy() == Some(&Remedy::EnterAlone) => return Routed::ForLane("pictures"),
            Ok(Ok(response)) => response,
            Err(error) => Err(error),
        };
        match response.and_then(Response::into_content) {
            Ok((content_type, bytes)) => Routed::Answered { content_type, bytes },
            Err(error) => Routed::Refused(serde_json::to_vec(&Failure::of(&error)).unwrap_or_default()),
        }
    }
}

fn request_of(Sending { method, path, query, body, .. }: Sending) -> Result<Request> {
    let route = Route::find(method, path).ok_or_else(|| Error::input("there is no such route"))?;
    if body.len() > route.largest {
        return Err(route.too_large());
    }
    route.request(path, query, body).map_err(|(Malformed::Syntax(why) | Malformed::Shape(why))| Error::input(why))
}
