//! Entries, one to a line.

use std::fmt::Display;

use crate::cli::Out;
use crate::error::Result;
use crate::event::{Event, Source};
use crate::journal::Entry;
use crate::play::told;
use crate::state::State;
use crate::text::counted;

pub(crate) fn turn_heading(turn: u32) -> String {
    if turn == 0 { "Set-up".to_owned() } else { format!("Turn {turn}") }
}

/// Entries in a row. A sentence that made several is shown only with the first.
#[derive(Default)]
pub(crate) struct Listing {
    sentence: String,
}

impl Listing {
    pub fn line(&mut self, entry: &Entry, remark: &str, state: &State, out: &mut Out) -> Result<()> {
        let is_repeat = entry.same_line && entry.sentence == self.sentence;
        self.sentence.clone_from(&entry.sentence);
        line_with(entry, if is_repeat { "…" } else { &entry.sentence }, remark, state, out)
    }
}

pub(crate) fn list<'a>(entries: impl IntoIterator<Item = &'a Entry>, state: &State, out: &mut Out) -> Result<()> {
    let mut listing = Listing::default();
    entries.into_iter().try_for_each(|entry| listing.line(entry, "", state, out))
}

/// The number, the input and what the referee said.
pub(crate) fn line(entry: &Entry, remark: &str, state: &State, out: &mut Out) -> Result<()> {
    line_with(entry, &entry.sentence, remark, state, out)
}

fn line_with(entry: &Entry, sentence: &str, remark: &str, state: &State, out: &mut Out) -> Result<()> {
    let asked = entry.answers.as_ref().map(|key| format!("  {}: ", key.replace('_', " "))).unwrap_or_default();
    let source = match entry.source {
        Source::Table => "",
        Source::Seed => " (auto)",
        Source::Reused => " (reused)",
        Source::Policy => " (autoplay)",
    };
    let kept = if let Some(Event::Kept { played_as }) = entry.events.first() {
        format!(" (played as {played_as})")
    } else {
        String::new()
    };
    let said = if entry.events.iter().all(Event::is_commentary) { String::new() } else { told(entry, state) };
    let said = if said.is_empty() { said } else { format!(" — {said}") };
    let is_spoken = entry.is_spoken() && !entry.events.iter().all(Event::is_commentary);
    let input = if is_spoken { format!("{sentence} [{}]", entry.input) } else { entry.input.clone() };
    out.wrapped(format_args!("{:>5}  {asked}{input}{source}{kept}{remark}{said}", entry.n), "           ")
}

pub(crate) fn count(entries: usize) -> impl Display {
    counted(entries as i64, "entry", "entries")
}
