//! What comes of running a game again: the two endings, and the commands that had to be left out.

use crate::journal::{Entry, Number};
use crate::state::State;
use crate::text::Id;

/// What a what-if or a correction changes.
#[derive(Clone, Debug)]
pub struct Changes {
    pub(crate) before: Ending,
    pub(crate) after: Ending,
    pub(crate) skipped: Vec<Skipped>,
    /// The first entry that was named or replaced, if any was.
    pub(crate) old: Option<Entry>,
    /// The first of the new entries, and how many there are.
    pub(crate) new: Option<Entry>,
    pub(crate) entries: usize,
    /// The further entries that were made by the sentence of `old`, and by that of `new`.
    pub(crate) rest_of_old: Vec<Entry>,
    pub(crate) rest_of_new: Vec<Entry>,
    /// The pending question, or where the game stands, afterwards.
    pub(crate) awaited: String,
}

/// Those at the start of `later` that came of the same sentence as `first`.
pub(super) fn rest_of_sentence(first: &Entry, later: impl Iterator<Item = Entry>) -> Vec<Entry> {
    later.take_while(|next| next.same_line && !next.sentence.is_empty() && next.sentence == first.sentence).collect()
}

/// Where a line of play ends.
#[derive(Clone, Debug)]
pub(crate) struct Ending {
    pub branch: Id,
    pub entry: Number,
    pub state: State,
}

/// A command that was no longer legal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// Its number in the old line of play.
    pub entry: u64,
    /// The command.
    pub input: String,
    /// Why it was refused.
    pub why: String,
}
