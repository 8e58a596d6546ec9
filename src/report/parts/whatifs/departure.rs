//! Where another branch leaves the game, and how much of what it holds follows from that.

use crate::collections::HashSet;
use crate::error::Result;
use crate::event::{Event, Source};
use crate::journal::{Branch, Entry, Number};
use crate::play::Session;

pub(super) struct Departure {
    /// The last entry that the branch took over from another.
    pub base: Number,
    /// The first entry of play that is its own.
    pub instead: Entry,
    /// What the real game has in that place, if it still has that place.
    pub actual: Option<Entry>,
    pub start: Start,
    /// Its entries that were only typed again as they stood, with no rules to work them out afresh.
    pub copies: HashSet<Number>,
    /// Whether autoplay gave any of its new orders.
    pub is_autoplayed: bool,
}

/// What a branch goes on from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    TheGame,
    /// The game as it stood before a correction or an undo.
    OlderRecord,
    AnotherBranch,
}

impl Departure {
    /// From the line of branch `real` that ends at `head`. None if the other branch has no play of its own.
    pub fn of(branch: &Branch, session: &Session, real: &str, head: Number) -> Result<Option<Self>> {
        let (journal, tree) = (session.journal(), session.journal().tree());
        let fork = tree.fork_of(branch.head, head);
        let play_after = |n: Number, head: Number| -> Result<Vec<Entry>> {
            let entries = tree.line_after(n, head).into_iter().map(|n| journal.entry(n));
            Ok(entries.collect::<Result<Vec<_>>>()?.into_iter().filter(Entry::is_play).collect())
        };
        // A correction gives the real game new entries, so the two lines may part long before the branch began.
        let mut own = play_after(fork, branch.head)?;
        let inherited = own.iter().rposition(|entry| entry.branch != branch.name).map(|last| own.drain(..=last).last());
        let (base, start) = match inherited.flatten() {
            Some(last) if last.branch == real => (last.n, Start::OlderRecord),
            Some(last) => (last.n, Start::AnotherBranch),
            None => (fork, Start::TheGame),
        };
        let Some((instead, later)) = own.split_first() else { return Ok(None) };

        let mut really = play_after(fork, head)?.into_iter();
        let actual = match (start, branch.whatif_of) {
            (Start::TheGame, _) => really.next(),
            (Start::OlderRecord, Some(source)) => {
                let replaced = play_after(base, source)?.first().map(Entry::first_id);
                really.find(|entry| Some(entry.first_id()) == replaced)
            }
            _ => None,
        };
        let is_refereed = session.position().is_refereed();
        let declares_result = |entry: &Entry| entry.input.split(' ').next() == Some("end") && has_result(entry);
        let mut copies = HashSet::default();
        for entry in later.iter().filter(|entry| !is_refereed || declares_result(entry)) {
            // One that was first typed on this branch has only been through a correction since.
            let first = entry.was.and_then(|id| tree.number_of(id)).map(|n| journal.entry(n)).transpose()?;
            copies.extend(first.filter(|first| first.branch != branch.name).map(|_| entry.n));
        }
        Ok(Some(Self {
            base,
            instead: instead.clone(),
            actual,
            start,
            copies,
            is_autoplayed: later.iter().any(|entry| entry.source == Source::Policy && entry.answers.is_none()),
        }))
    }
}

fn has_result(entry: &Entry) -> bool {
    entry.events.iter().any(|event| matches!(event, Event::Ended(_)))
}
