//! The engine that a first game waits for. The linker leaves out all that draws pictures or writes reports.

use wardiary::porting::Api;
use wardiary_wasm::Engine;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn engine() -> Result<Engine, JsError> {
    Engine::new(Api::for_play, Api::route_in_play)
}
