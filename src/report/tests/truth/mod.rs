//! Checks what reports claim against their journals, with none of the code that wrote them.

mod claims;
mod games;
mod phrased;
mod words;

pub(super) use games::in_shorthand;

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rayon::prelude::*;

use crate::event::Event;
use crate::journal::{Entry, Number};
use crate::play::testing::TestGame;
use crate::report::claim::{Claim, Statement};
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
            self.check_words(statement);
        }
    }
}

fn checked(game: &TestGame) -> Document {
    let document = super::document(game);
    History::of(game, game.session.head()).check(&document);
    document
}

#[test]
fn reports_of_games_in_shorthand_and_in_sentences_claim_only_what_happened() {
    let games = (0..200)
        .into_par_iter()
        .map(|seed| if seed % 2 == 0 { in_shorthand(1000 + seed) } else { games::in_sentences(seed) });
    let kinds = games.flat_map_iter(|game| checked(&game).statements).flat_map_iter(|statement| statement.claims);
    let kinds: HashSet<_> = kinds.map(|claim| std::mem::discriminant(&claim)).collect();
    // A kind of claim that these games never make would go unchecked.
    assert!(kinds.len() >= 26, "only {} kinds of claim were made", kinds.len());
}

#[test]
fn a_wrong_claim_a_wrong_number_and_a_wrong_name_are_each_caught() {
    let game = super::skirmish("turn; rifles fire gren -2; end british");
    let (history, document) = (History::of(&game, game.session.head()), checked(&game));
    let told = document.statements.iter().find(|statement| statement.text.contains("two men")).unwrap();
    let more = |claim: &Claim| match claim.clone() {
        Claim::Lost { during, unit, .. } => Claim::Lost { during, unit, amount: 3 },
        other => other,
    };
    for wrong in [
        Statement { text: told.text.replace("two men", "three men"), claims: told.claims.iter().map(more).collect() },
        Statement { text: told.text.replace("two men", "three men"), ..told.clone() },
        Statement { text: told.text.replace("1 Section", "the Bren team"), ..told.clone() },
    ] {
        let document = Document { statements: vec![wrong.clone()], ..Document::default() };
        assert!(catch_unwind(AssertUnwindSafe(|| history.check(&document))).is_err(), "{wrong:?}");
    }
}
