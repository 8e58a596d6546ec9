//! An error as an HTTP answer.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use crate::api::Failure;
use crate::error::{Error, ErrorKind, Remedy};

pub(super) struct HttpError(pub StatusCode, pub Error);

impl From<Error> for HttpError {
    fn from(error: Error) -> Self {
        let status = match (error.remedy(), error.kind()) {
            (Some(Remedy::PickJournal | Remedy::RestoreJournal), _) => StatusCode::NOT_FOUND,
            (Some(Remedy::LookAgain), _) => StatusCode::CONFLICT,
            (_, ErrorKind::Input | ErrorKind::Rule) => StatusCode::UNPROCESSABLE_ENTITY,
            (_, ErrorKind::Damaged | ErrorKind::Newer | ErrorKind::Io) => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self(status, error)
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        (self.0, Json(Failure::of(&self.1))).into_response()
    }
}
