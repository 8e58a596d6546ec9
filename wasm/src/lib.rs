//! wardiary's engine for a browser or Node.js: a host made of JavaScript's clock and randomness.

use std::sync::Arc;

use chrono::{DateTime, FixedOffset, Local, SubsecRound};
use wardiary::porting::{Host, MemoryStorage, Storage};
use wardiary::{Diary, NewGame};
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

/// Lets a game play itself to the end, and gives its digest. Without a seed, it is a random game.
#[wasm_bindgen]
pub fn autoplay(game: &str, seed: Option<String>) -> Result<String, JsError> {
    let host: Arc<dyn Host> = Arc::new(JavaScript::default());
    let game = seed.into_iter().fold(NewGame::new(game).auto_dice(true), NewGame::seed);
    let (mut diary, _) = Diary::start(&host, Some("game.jsonl".as_ref()), &game)?;
    diary.enter("auto")?;
    Ok(diary.snapshot().digest)
}
