//! The handlers. Each takes its request apart, calls the diary, and shapes the answer.

pub(super) mod hindsight;
pub(crate) mod journals;
pub(super) mod odds;
pub(crate) mod pictures;
pub(crate) mod play;
pub(super) mod report;

use schemars::JsonSchema;
use serde::Serialize;

use super::Ticket;
use super::folder::Folder;
use super::view::GameView;
use crate::diary::Diary;
use crate::error::Result;

/// What a handler has besides its request.
pub(super) struct Call<'a> {
    pub folder: &'a Folder<Outcome>,
    /// Whether anyone is still waiting for the answer.
    pub is_wanted: &'a dyn Fn() -> bool,
}

/// What a write did. A request that repeats an id gets the outcome that the id first had.
#[derive(Clone, Serialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Outcome {
    Reply { reply: String },
    Roster { reply: String, notes: Vec<String> },
    WhatIf(hindsight::WhatIfMade),
    Correction(hindsight::Corrected),
}

/// The answer to a write brings the game as it then stands, which saves the page a second request.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Written {
    #[serde(flatten)]
    outcome: Outcome,
    view: Box<GameView>,
}

impl Call<'_> {
    /// Writes at most once for a request, and only straight after the entry that the ticket names.
    fn write(&self, name: &str, ticket: &Ticket, act: impl FnOnce(&mut Diary) -> Result<Outcome>) -> Result<Written> {
        self.write_once(name, &ticket.request, |diary| diary.following(ticket.after, act))
    }

    /// Writes at most once for a request, whatever has been written meanwhile.
    fn write_once(
        &self,
        name: &str,
        request: &str,
        act: impl FnOnce(&mut Diary) -> Result<Outcome>,
    ) -> Result<Written> {
        let outcome = self.folder.write_once(name, request, act)?;
        Ok(Written { outcome, view: self.folder.look(name, |diary| GameView::of(diary, None))? })
    }
}
