//! An error as an HTTP answer.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::error::{Error, ErrorKind};

pub(super) type Answer<T = Json<Value>> = Result<T, Failure>;

pub(super) struct Failure(pub StatusCode, pub Error);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(describe(error.kind()).0, error)
    }
}

fn describe(kind: ErrorKind) -> (StatusCode, &'static str) {
    match kind {
        ErrorKind::Input => (StatusCode::UNPROCESSABLE_ENTITY, "input"),
        ErrorKind::Rule => (StatusCode::UNPROCESSABLE_ENTITY, "rule"),
        ErrorKind::Unanswered => (StatusCode::UNPROCESSABLE_ENTITY, "unanswered"),
        ErrorKind::Stale => (StatusCode::CONFLICT, "stale"),
        ErrorKind::Damaged | ErrorKind::Newer | ErrorKind::Io => (StatusCode::INTERNAL_SERVER_ERROR, "file"),
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let Self(status, error) = self;
        let error = json!({
            "kind": describe(error.kind()).1,
            "message": error.message(),
            "details": error.details(),
            "hint": error.hint(),
        });
        (status, Json(json!({ "error": error }))).into_response()
    }
}
