//! The whole engine, for pictures, odds and reports.

use wardiary::porting::Api;
use wardiary_wasm::Engine;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn engine() -> Result<Engine, JsError> {
    Engine::new(Api::new, Api::route)
}
