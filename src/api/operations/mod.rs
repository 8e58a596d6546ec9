//! The handlers. Each takes its request apart, calls the diary, and shapes the answer.

pub(super) mod annals;
pub(super) mod branches;
pub(super) mod forces;
pub(super) mod hindsight;
pub(super) mod hints;
pub(crate) mod house_rules;
pub(super) mod imports;
pub(crate) mod journals;
pub(crate) mod map;
pub(super) mod notes;
pub(super) mod odds;
pub(super) mod own_style;
pub(crate) mod pictures;
pub(crate) mod play;
pub(super) mod report;
pub(super) mod review;
pub(super) mod shelf;

use schemars::JsonSchema;
use serde::Serialize;

use super::Ticket;
use super::folder::Folder;
use super::view::{GameView, Reversal};
use crate::diary::Diary;
use crate::error::{Error, Remedy, Result};
use crate::event::EntryId;
use crate::journal::Op;
use crate::report::Progress;

/// What a handler has besides its request.
pub(super) struct Call<'a> {
    pub folder: &'a Folder<Remembered>,
    /// Whether anyone is still waiting for the answer.
    pub is_wanted: &'a dyn Fn() -> bool,
    pub progress: Progress<'a>,
}

/// A write's outcome, and that in plain words.
pub(super) type Remembered = (Outcome, String);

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
    /// What it did, in words with no short names or commands.
    plain: String,
    view: Box<GameView>,
}

impl Call<'_> {
    /// Writes at most once for a request, and only straight after the entry that the ticket names.
    fn write(&self, name: &str, ticket: &Ticket, act: impl FnOnce(&mut Diary) -> Result<Outcome>) -> Result<Written> {
        self.write_once(name, ticket, |diary| diary.following(ticket.after, act))
    }

    /// Writes at most once for a request, whatever has been written meanwhile.
    fn write_once(
        &self,
        name: &str,
        ticket: &Ticket,
        act: impl FnOnce(&mut Diary) -> Result<Outcome>,
    ) -> Result<Written> {
        let (outcome, plain) = self.folder.write_once(name, &ticket.request, |diary| {
            if diary.has_lost(ticket.after) {
                return Err(Error::input("the game's file has been replaced meanwhile").with_remedy(Remedy::LookAgain));
            }
            let (before, outcome) = (diary.latest(), diary.signed(ticket.author()?, act)?);
            // The write is on disk, so it must be acknowledged even if it cannot be told.
            let told = last_write_in_words(diary, before).ok().flatten();
            Ok((outcome, told.unwrap_or_else(|| "Saved.".to_owned())))
        })?;
        Ok(Written { outcome, plain, view: self.folder.look(name, |diary| GameView::of(diary, None))? })
    }
}

/// None if nothing has been written since `before`, or nothing that undo would take back.
fn last_write_in_words(diary: &Diary, before: EntryId) -> Result<Option<String>> {
    let last = diary.entry(diary.overview()?.entries)?;
    Ok(match last.control.map(|control| control.op) {
        _ if last.id == before || last.branch != diary.branch_name() => None,
        Some(Op::Undo) => Reversal::of_redo(diary)?.map(|line| format!("Taken back: {}", line.plain)),
        None | Some(Op::Redo | Op::Amend) => Reversal::of_undo(diary)?.map(|line| line.plain),
        Some(_) => None,
    })
}
