//! wardiary's engine in a browser's worker: a host made of JavaScript's clock, randomness and storage.

mod storage;

use std::path::Path;
use std::sync::Arc;

use chrono::{DateTime, FixedOffset, Local, SubsecRound};
use storage::BrowserStorage;
use wardiary::porting::{Api, Host, Routed, Sending, Storage};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = tellProgress)]
    fn tell_progress(stage: &str, done: usize, all: usize);
    /// Makes the object that the worker passes on to the page.
    #[wasm_bindgen(js_name = answerOf)]
    fn answer_of(is_refusal: bool, content_type: &str, bytes: Vec<u8>) -> JsValue;
}

type Opener = fn(Arc<dyn Host>, &Path) -> wardiary::Result<Api>;

struct JavaScript;

impl Host for JavaScript {
    fn storage(&self) -> &dyn Storage {
        &BrowserStorage
    }

    fn now(&self) -> DateTime<FixedOffset> {
        Local::now().trunc_subsecs(0).into()
    }

    fn random(&self) -> u64 {
        getrandom::u64().expect_throw("`crypto.getRandomValues` is missing")
    }
}

/// The games in the browser's store, behind the routes that docs/routes.md describes.
#[wasm_bindgen]
pub struct Engine {
    api: Api,
    route: fn(&Api, Sending) -> Routed,
}

impl Engine {
    pub fn new(open: Opener, route: fn(&Api, Sending) -> Routed) -> Result<Self, JsError> {
        Ok(Self { api: open(Arc::new(JavaScript), Path::new(""))?, route })
    }
}

#[wasm_bindgen]
impl Engine {
    /// The answer, or else the name of the lane that the request is for.
    pub fn route(&self, method: &str, path: &str, query: &str, body: Vec<u8>) -> JsValue {
        match (self.route)(&self.api, Sending { method, path, query, body, progress: &tell_progress }) {
            Routed::Answered { content_type, bytes } => answer_of(false, content_type, bytes),
            Routed::Refused(json) => answer_of(true, "application/json", json),
            Routed::ForLane(lane) => lane.into(),
        }
    }
}
