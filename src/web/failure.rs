//! An error as an HTTP answer.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::error::{Error, ErrorKind, Snag};

pub(super) type Answer<T = Json<Value>> = Result<T, Failure>;

pub(super) struct Failure(pub StatusCode, pub Error);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(describe(&error).0, error)
    }
}

fn describe(error: &Error) -> (StatusCode, &'static str) {
    match (error.snag(), error.kind()) {
        (Some(Snag::Unanswered), _) => (StatusCode::UNPROCESSABLE_ENTITY, "unanswered"),
        (Some(Snag::Stale), _) => (StatusCode::CONFLICT, "stale"),
        (None, ErrorKind::Input) => (StatusCode::UNPROCESSABLE_ENTITY, "input"),
        (None, ErrorKind::Rule) => (StatusCode::UNPROCESSABLE_ENTITY, "rule"),
        (None, ErrorKind::Damaged | ErrorKind::Newer | ErrorKind::Io) => (StatusCode::INTERNAL_SERVER_ERROR, "file"),
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let Self(status, error) = self;
        let error = json!({
            "kind": describe(&error).1,
            "message": error.message(),
            "details": error.details(),
            "hint": error.hint(),
        });
        (status, Json(json!({ "error": error }))).into_response()
    }
}
