//! One input and the facts that followed from it: the content of a journal entry.

use super::{EntryId, Event, Question, Source};
use crate::text::Id;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Record {
    pub role: Role,
    /// What was typed, with full names.
    pub input: String,
    pub source: Source,
    /// The entry that this first was, before a correction or what-if ran it again.
    pub was: Option<EntryId>,
    /// The facts, up to and including the next question.
    pub events: Vec<Event>,
    /// What the referee said about them.
    pub said: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    /// Starts a procedure.
    #[default]
    Command,
    /// Answers, or abandons, the question with this key.
    Answer(Id),
    /// A note or the like, typed while a question waited.
    Aside,
}

impl Record {
    /// The question that this leaves waiting.
    pub fn question(&self) -> Option<&Question> {
        self.events.last()?.question()
    }

    pub fn is_commentary(&self) -> bool {
        !self.events.is_empty() && self.events.iter().all(Event::is_commentary)
    }
}
