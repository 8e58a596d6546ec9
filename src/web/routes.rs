//! The `api`'s routes over HTTP: their statuses, the limit on a body, and the long wait for news.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::{get, post};

use super::failure::HttpError;
use crate::api::{Api, Malformed, ROUTES, Request, Response, Route};
use crate::error::{Error, ErrorKind};
use crate::report::UNWATCHED;

/// Another process may be the writer, so the file itself is watched.
const BETWEEN_LOOKS: Duration = Duration::from_millis(200);
/// Less than browsers and routers allow a silent connection.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

pub(super) fn routes(api: Api) -> Router {
    let add = |router: Router<Arc<Api>>, route: &'static Route| {
        let handler = move |State(api): State<Arc<Api>>, sent: axum::extract::Request| answer(api, route, sent);
        router.route(route.path, if route.method == "GET" { get(handler) } else { post(handler) })
    };
    ROUTES.iter().fold(Router::new(), add).with_state(Arc::new(api))
}

async fn answer(api: Arc<Api>, route: &Route, sent: axum::extract::Request) -> axum::response::Result<Response> {
    let (head, body) = sent.into_parts();
    let body = axum::body::to_bytes(body, route.largest).await;
    let mut body: Vec<u8> = body.map_err(|_| HttpError(StatusCode::PAYLOAD_TOO_LARGE, route.too_large()))?.into();
    let began = Instant::now();
    loop {
        let request =
            route.request(head.uri.path(), head.uri.query().unwrap_or_default(), std::mem::take(&mut body))?;
        match ask(api.clone(), request).await? {
            Response::Changed(None) if began.elapsed() < LONGEST_WAIT => tokio::time::sleep(BETWEEN_LOOKS).await,
            answer => return Ok(answer),
        }
    }
}

/// Files, locks and rules all block, so they are kept off the threads that talk to browsers.
async fn ask(api: Arc<Api>, request: Request) -> Result<Response, HttpError> {
    // When the browser gives up, this future is dropped, and `waiting` with it.
    let waiting = Arc::new(());
    let asker = Arc::downgrade(&waiting);
    let done = tokio::task::spawn_blocking(move || api.answer(request, &|| asker.strong_count() > 0, UNWATCHED)).await;
    Ok(done.map_err(|cause| Error::new(ErrorKind::Io, format_args!("wardiary failed: {cause}")))??)
}

impl IntoResponse for Response {
    fn into_response(self) -> axum::response::Response {
        let content = self.into_content().map(|(kind, bytes)| ([(CONTENT_TYPE, kind)], bytes));
        content.map_err(HttpError::from).into_response()
    }
}

impl IntoResponse for Malformed {
    fn into_response(self) -> axum::response::Response {
        match self {
            Self::Syntax(why) => (StatusCode::BAD_REQUEST, why).into_response(),
            Self::Shape(why) => (StatusCode::UNPROCESSABLE_ENTITY, why).into_response(),
        }
    }
}
