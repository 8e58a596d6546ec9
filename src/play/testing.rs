//! A game in memory, for tests that read as given, when, then.

use super::{Changes, Session, Setup, WhatIf};
use crate::error::{Error, Result};
use crate::event::{Event, Roller};
use crate::games;
use crate::host::SharedHost;
use crate::host::testing::test_host;
use crate::journal::{Journal, Store};
use crate::referee::Registry;
use crate::rules::{Rules, Unit};
use crate::state::State;

pub(crate) fn host() -> SharedHost {
    test_host()
}

/// Opens a journal from its bytes.
pub(crate) fn reopen(bytes: impl Into<Vec<u8>>, registry: Registry) -> Result<Session> {
    Session::of(Journal::read(&host(), Store::Memory(bytes.into()))?, registry)
}

pub(crate) struct TestGame {
    pub session: Session,
}

impl TestGame {
    /// A built-in game with table dice. `options` is as in "moves=30 fire=ask".
    pub fn new(game: &str, options: &str) -> Self {
        Self::seeded(game, options, "1944", Roller::Table)
    }

    pub fn seeded(game: &str, options: &str, seed: &str, dice: Roller) -> Self {
        let mut rules = Rules::from_toml(games::named(game).unwrap().rules).unwrap();
        for (name, value) in options.split_whitespace().map(|option| option.split_once('=').unwrap()) {
            rules.set(name, value).unwrap();
        }
        let setup =
            Setup { rules, title: "Test".into(), seed: seed.into(), dice, cards: dice, played: None, sequel: None };
        Self::set_up(setup)
    }

    pub fn set_up(setup: Setup) -> Self {
        let (session, _) = Session::create(&host(), None, setup, games::build).unwrap();
        Self { session: session.with_aids(crate::diary::AIDS) }
    }

    /// Types lines, parted by `;` or newlines, and returns the last reply.
    #[track_caller]
    pub fn play(&mut self, lines: &str) -> String {
        let mut reply = String::new();
        for line in lines.split([';', '\n']).map(str::trim).filter(|line| !line.is_empty()) {
            match self.session.enter(line) {
                Ok(new) => reply = new.text().to_owned(),
                Err(error) => panic!("`{line}` was refused: {error}\nafter: {reply}"),
            }
        }
        reply
    }

    #[track_caller]
    pub fn after(mut self, lines: &str) -> Self {
        self.play(lines);
        self
    }

    /// Types a line that must be refused, and checks that nothing came of it.
    #[track_caller]
    pub fn refuse(&mut self, line: &str) -> Error {
        let before = (self.session.journal().tree().last(), self.state().clone());
        let error = match self.session.enter(line) {
            Ok(reply) => panic!("`{line}` was accepted: {reply}"),
            Err(error) => error,
        };
        assert_eq!((self.session.journal().tree().last(), self.state().clone()), before);
        error
    }

    #[track_caller]
    pub fn what_if(&mut self, what_if: &WhatIf) -> Changes {
        self.session.write(|session| what_if.plan(session)).unwrap()
    }

    pub fn state(&self) -> &State {
        self.session.state()
    }

    #[track_caller]
    pub fn unit(&self, id: &str) -> &Unit {
        self.state().unit(id).unwrap()
    }

    /// The key of the pending question.
    pub fn asks(&self) -> Option<&str> {
        self.state().pending.as_ref().map(|question| question.key.as_str())
    }

    #[track_caller]
    pub fn winner(&self) -> Option<&str> {
        self.state().result.as_ref().expect("the game is over").winner.as_deref()
    }

    /// Every event of the current branch.
    pub fn events(&self) -> Vec<Event> {
        self.session.entries(self.session.head()).flat_map(|entry| entry.unwrap().events).collect()
    }
}
