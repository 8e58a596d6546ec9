//! Ambiguity. Code that meets a fork picks one way and goes on; the line is then read again for each other way.

use crate::state::State;
use crate::text::Id;

/// Why a line cannot be read, as a question or a complaint for the player.
#[derive(Clone, Debug)]
pub(super) struct Doubt(pub String);

pub(super) type Step<T = ()> = Result<T, Doubt>;

#[derive(Clone, Default)]
pub(super) struct Choices {
    /// The way to take at each fork, and how many it has.
    forks: Vec<(usize, usize)>,
    passed: usize,
    /// What to ask, if this reading met a fork.
    pub question: Option<String>,
    /// Whether to ask even if only one reading turns out to be possible.
    pub must_ask: bool,
    /// The unit that was picked, if the first fork was between units.
    pub named: Option<String>,
}

impl Choices {
    /// Picks among readings that the player must choose between.
    pub fn pick<T: Clone>(&mut self, question: impl FnOnce() -> String, options: &[T]) -> Option<T> {
        self.must_ask |= options.len() > 1;
        self.pick_possible(question, options)
    }

    /// Picks among units or sides.
    pub fn pick_named(&mut self, question: impl FnOnce() -> String, ids: &[Id], state: &State) -> Option<Id> {
        let is_first_fork = self.question.is_none() && ids.len() > 1;
        let id = self.pick(question, ids)?;
        if is_first_fork {
            self.named = Some(state.name_of(&id).to_owned());
        }
        Some(id)
    }

    /// As [`Self::pick`], but if the rest of the line rules out all the others, the one left needs no question.
    pub fn pick_possible<T: Clone>(&mut self, question: impl FnOnce() -> String, options: &[T]) -> Option<T> {
        if options.len() < 2 {
            return options.first().cloned();
        }
        self.question.get_or_insert_with(question);
        if self.passed == self.forks.len() {
            self.forks.push((0, options.len()));
        }
        self.passed += 1;
        options.get(self.forks[self.passed - 1].0).cloned()
    }

    /// Whether to take the first of two ways.
    pub fn either(&mut self, question: impl FnOnce() -> String) -> bool {
        self.pick(question, &[true, false]) == Some(true)
    }

    /// The reading goes on, but is only offered.
    pub fn confirm(&mut self, question: String) {
        self.must_ask = true;
        self.question.get_or_insert(question);
    }

    /// Whether a fork or a doubt has come up since then.
    pub fn has_more_than(&self, before: &Self) -> bool {
        self.passed > before.passed || self.must_ask && !before.must_ask
    }

    /// The choices for the next reading, if there is one.
    pub fn next(mut self) -> Option<Self> {
        self.forks.truncate(self.passed);
        while let Some((way, ways)) = self.forks.pop() {
            if way + 1 < ways {
                self.forks.push((way + 1, ways));
                return Some(Self { forks: self.forks, ..Self::default() });
            }
        }
        None
    }
}
