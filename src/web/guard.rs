//! Who may ask: the checks on Host, Origin and token, and the headers that every answer carries.

use std::net::Ipv4Addr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::Token;
use super::failure::HttpError;
use crate::error::{Error, Result};

/// Only the page's own files can run. Styles may be inline because a map carries its own.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' blob:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub(super) struct Guard {
    pub token: Token,
    pub port: u16,
    /// Finds this computer's addresses on the network, if it is serving there. They change as it joins networks.
    pub addresses: fn() -> Result<Vec<Ipv4Addr>>,
}

impl Guard {
    /// Any other name could belong to a web site that has pointed it at this computer.
    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.rsplit_once(':').unwrap_or((host, "80"));
        let is_known = |address: Ipv4Addr| {
            address == Ipv4Addr::LOCALHOST || (self.addresses)().is_ok_and(|own| own.contains(&address))
        };
        port.parse() == Ok(self.port) && (name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(is_known))
    }

    fn refusal(&self, headers: &HeaderMap) -> Option<Error> {
        let host = text(headers, header::HOST).unwrap_or_default();
        if !self.is_own(host) {
            let error = Error::input("wardiary does not answer to that host name");
            return Some(error.with_hint("use the address that `wardiary serve` printed"));
        }
        let is_foreign = text(headers, header::ORIGIN).is_some_and(|own| own.strip_prefix("http://") != Some(host));
        is_foreign.then(|| Error::input("wardiary does not answer pages of another origin"))
    }
}

fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

pub(super) async fn check_site(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = match guard.refusal(request.headers()) {
        Some(error) if request.uri().path().starts_with("/api") => {
            HttpError(StatusCode::FORBIDDEN, error).into_response()
        }
        // A person reads this one, in place of the page.
        Some(error) => {
            let words: Vec<&str> = [error.message()].into_iter().chain(error.hint()).collect();
            (StatusCode::FORBIDDEN, words.join(": ").replace('`', "")).into_response()
        }
        None => next.run(request).await,
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

pub(super) async fn require_token(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let offered = text(request.headers(), header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
    if offered.is_some_and(|offered| guard.token.is(offered)) {
        return next.run(request).await;
    }
    let error = Error::input("this address lacks the right token")
        .with_hint("open the whole address that `wardiary serve` printed, or scan its QR code");
    HttpError(StatusCode::UNAUTHORIZED, error).into_response()
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;

    #[test]
    fn an_address_that_is_gained_later_is_answered() {
        static HAS_JOINED: AtomicBool = AtomicBool::new(false);
        let addresses = || Ok(Vec::from_iter(HAS_JOINED.load(Ordering::Relaxed).then_some([192, 168, 1, 7].into())));
        let guard = Guard { token: Token::default(), port: 1944, addresses };
        assert!(!guard.is_own("192.168.1.7:1944"));
        HAS_JOINED.store(true, Ordering::Relaxed);
        assert!(guard.is_own("192.168.1.7:1944"));
        assert!(!guard.is_own("192.168.1.8:1944"));
    }
}
