//! wardiary's engine for a browser or Node.js: a host made of JavaScript's clock and randomness.

use std::path::Path;
use std::sync::Arc;

use chrono::{DateTime, FixedOffset, Local, SubsecRound};
use wardiary::porting::{Api, Host, MemoryStorage, Storage};
use wasm_bindgen::prelude::*;

#[derive(Default)]
struct JavaScript {
    storage: MemoryStorage,
}

impl Host for JavaScript {
    fn storage(&self) -> &dyn Storage {
        &self.storage
    }

    fn now(&self) -> DateTime<FixedOffset> {
        Local::now().trunc_subsecs(0).into()
    }

    fn random(&self) -> u64 {
        getrandom::u64().expect_throw("`crypto.getRandomValues` is missing")
    }
}

/// Journals in memory, behind the requests that `schemas/api.schema.json` describes.
#[wasm_bindgen]
pub struct Engine(Api);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        Ok(Self(Api::new(Arc::new(JavaScript::default()), Path::new(""))?))
    }

    /// Takes a request as JSON, and gives the response or the error as JSON.
    pub fn answer(&self, request: &str) -> String {
        self.0.answer_json(request)
    }
}
