//! Checks what reports claim against their journals, with none of the code that wrote them.

mod claims;
mod phrased;

use crate::event::Event;
use crate::journal::{Entry, Number};
use crate::play::testing::TestGame;
use crate::report::{Document, Span};
use crate::state::{State, apply};

/// A game's entries, each with the state after it.
pub(super) struct History(Vec<(Entry, State)>);

impl History {
    pub fn of(game: &TestGame, head: Number) -> Self {
        let mut state = State::default();
        let entries = game.session.entries(head).map(Result::unwrap).map(|entry| {
            entry.events.iter().for_each(|event| apply(&mut state, event));
            (entry, state.clone())
        });
        Self(entries.collect())
    }

    fn entry(&self, n: Number) -> &Entry {
        &self.0.iter().find(|(entry, _)| entry.n == n).expect("a claim is about an entry of this game").0
    }

    fn after(&self, n: Number) -> &State {
        &self.0.iter().rfind(|(entry, _)| entry.n <= n).unwrap_or(&self.0[0]).1
    }

    fn end(&self) -> &State {
        self.after(Number::MAX)
    }

    /// Each event of these entries, with the state after its entry.
    fn events(&self, span: &Span) -> impl Iterator<Item = (&Event, &State)> {
        let span = span.clone();
        let entries = self.0.iter().filter(move |(entry, _)| span.contains(&entry.n));
        entries.flat_map(|(entry, state)| entry.events.iter().map(move |event| (event, state)))
    }

    /// Panics at the first statement that the journal does not bear out.
    pub fn check(&self, document: &Document) {
        for statement in &document.statements {
            for claim in &statement.claims {
                assert!(self.bears_out(claim, &statement.text), "untrue: {}\n{claim:?}", statement.text);
            }
        }
    }
}
