//! What undo would take back, or redo put back, and whose it is.

use schemars::JsonSchema;
use serde::Serialize;

use crate::diary::{Diary, Reversible};
use crate::error::Result;
use crate::event::{Edit, Event};
use crate::journal::{Author, Entry};
use crate::play::in_words;

#[derive(Serialize, JsonSchema)]
pub(in crate::api) struct Reversal {
    /// What the line did, in words.
    pub plain: String,
    /// Null if it was entered at the prompt, or by a program.
    by: Option<Author>,
}

impl Reversal {
    pub fn of_undo(diary: &Diary) -> Result<Option<Self>> {
        Ok(diary.to_undo()?.map(|line| Self::of(line, diary)))
    }

    pub fn of_redo(diary: &Diary) -> Result<Option<Self>> {
        Ok(diary.to_redo()?.map(|line| Self::of(line, diary)))
    }

    fn of(Reversible { last, earlier, is_correction }: Reversible, diary: &Diary) -> Self {
        // An edit from the page begins by clearing its episode's earlier ones.
        let clears = |entry: &&Entry| {
            last.len() > 1 && matches!(entry.events[..], [Event::ReportEdited { edit: Edit::Restore, .. }])
        };
        let told = last
            .iter()
            .skip_while(clears)
            .map(|entry| in_words(entry, diary.position()))
            .filter(|told| !told.is_empty());
        let told = told.collect::<Vec<_>>().join(" ");
        let plain = match earlier {
            _ if is_correction => match last.first().and_then(|control| control.input.strip_prefix("delete ")) {
                Some(name) => format!("Deleted {name}."),
                None => "A correction.".to_owned(),
            },
            _ if told.is_empty() => {
                last.first().map(|entry| super::story::given(entry, diary.position())).unwrap_or_default()
            }
            0 => told,
            _ => format!("{} things at once, ending with: {told}", earlier + last.len()),
        };
        Self { plain, by: last.into_iter().next_back().and_then(|entry| entry.by) }
    }
}
