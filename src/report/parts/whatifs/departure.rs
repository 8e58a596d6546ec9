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
    pub orders: Orders,
}

/// Who gave a branch's orders, after the change.
#[derive(Clone, Copy)]
pub(super) enum Orders {
    /// They are all the real game's, run again.
    Replayed,
    /// Some of the new ones are autoplay's.
    Autoplayed,
    ByHand,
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
        let inherited =
            own.iter().rposition(|entry| entry.branch != branch.name).map(|last| own.drain(..=last).next_back());
        let (mut base, start) = match inherited.flatten() {
            Some(last) if last.branch == real => (last.n, Start::OlderRecord),
            Some(last) => (last.n, Start::AnotherBranch),
            None => (fork, Start::TheGame),
        };
        let mut really = play_after(fork, head)?;
        let replaced = match (start, branch.whatif_of) {
            (Start::TheGame, _) => Some(0),
            (Start::OlderRecord, Some(source)) => {
                let replaced = play_after(base, source)?.first().map(Entry::first_id);
                really.iter().position(|entry| Some(entry.first_id()) == replaced)
            }
            _ => None,
        };
        really.drain(..replaced.unwrap_or(really.len()));
        // A line that is typed again with other dice begins as the real one did.
        let alike = own.iter().zip(&really).take_while(|(own, real)| own.events == real.events).count();
        base = own[..alike].last().map_or(base, |last| last.n);
        let Some((instead, rest)) = own[alike..].split_first() else { return Ok(None) };
        let later = &rest[rest.iter().take_while(|entry| entry.answers.is_some()).count()..];
        let actual = really.into_iter().nth(alike);

        let is_refereed = session.position().is_refereed();
        let declares_result = |entry: &Entry| entry.input.split(' ').next() == Some("end") && has_result(entry);
        let mut copies = HashSet::default();
        for entry in later.iter().filter(|entry| !is_refereed || declares_result(entry)) {
            // One that was first typed on this branch has only been through a correction since.
            let first = entry.was.and_then(|id| tree.number_of(id)).map(|n| journal.entry(n)).transpose()?;
            copies.extend(first.filter(|first| first.branch != branch.name).map(|_| entry.n));
        }
        let mut new = later.iter().filter(|entry| entry.answers.is_none() && entry.was.is_none()).peekable();
        let orders = match new.peek().is_none() {
            true if !later.is_empty() && is_refereed => Orders::Replayed,
            _ if new.any(|entry| entry.source == Source::Policy) => Orders::Autoplayed,
            _ => Orders::ByHand,
        };
        Ok(Some(Self { base, instead: instead.clone(), actual, start, copies, orders }))
    }
}

fn has_result(entry: &Entry) -> bool {
    entry.events.iter().any(|event| matches!(event, Event::Ended(_)))
}
