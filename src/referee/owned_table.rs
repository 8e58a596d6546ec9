//! A table that borrows nothing, for callbacks that must be `'static`, such as a script engine's.

use std::mem::{replace, swap, take};

use super::answer::Typed;
use super::recorder::Recorder;
use super::table::{Mode, Stop};
use super::{Step, Supply, Table};
use crate::dice::Stream;
use crate::event::Record;
use crate::state::State;

/// All that a [`Table`] borrows, moved out of it for a while.
pub(crate) struct OwnedTable {
    state: State,
    mode: OwnedMode,
    forced: bool,
    stop: Option<Stop>,
}

enum OwnedMode {
    Recording(Box<Recording>),
    Simulating(Box<Stream>),
}

#[derive(Default)]
struct Recording {
    supply: Supply,
    written: Vec<Record>,
    typed: Typed,
    done: Vec<Record>,
    current: Record,
    skipped_roll: bool,
}

impl Table<'_> {
    /// Lends the table to `work`, which must hand it back. It halts if anything done through it did.
    pub fn lend<T>(&mut self, work: impl FnOnce(OwnedTable) -> (OwnedTable, T)) -> Step<T> {
        let mode = match &mut self.mode {
            Mode::Simulating(stream) => OwnedMode::Simulating(Box::new(replace(*stream, Stream::keyed(&[])))),
            Mode::Recording(recorder) => {
                let mut owned = Box::new(Recording { written: recorder.written.to_vec(), ..Recording::default() });
                owned.trade(recorder);
                OwnedMode::Recording(owned)
            }
        };
        let (lent, outcome) =
            work(OwnedTable { state: take(self.state), mode, forced: self.forced, stop: self.stop.take() });
        (*self.state, self.stop) = (lent.state, lent.stop);
        match (&mut self.mode, lent.mode) {
            (Mode::Simulating(stream), OwnedMode::Simulating(owned)) => **stream = *owned,
            (Mode::Recording(recorder), OwnedMode::Recording(mut owned)) => owned.trade(recorder),
            _ => {}
        }
        self.may_go_on().map(|()| outcome)
    }
}

impl Recording {
    fn trade(&mut self, recorder: &mut Recorder) {
        swap(&mut self.supply, recorder.supply);
        swap(&mut self.typed, recorder.typed);
        swap(&mut self.done, &mut recorder.done);
        swap(&mut self.current, &mut recorder.current);
        swap(&mut self.skipped_roll, &mut recorder.skipped_roll);
    }
}

impl OwnedTable {
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Runs one step of a procedure, just as the lender's table would.
    pub fn step<T>(&mut self, step: impl FnOnce(&mut Table) -> Step<T>) -> Step<T> {
        let (mode, progress) = match &mut self.mode {
            OwnedMode::Simulating(stream) => (Mode::Simulating(stream), None),
            OwnedMode::Recording(owned) => {
                let Recording { supply, written, typed, done, current, skipped_roll } = &mut **owned;
                let mut recorder = Recorder::new(supply, written, typed);
                (recorder.done, recorder.current, recorder.skipped_roll) = (take(done), take(current), *skipped_roll);
                (Mode::Recording(recorder), Some((done, current, skipped_roll)))
            }
        };
        let mut table = Table::new(&mut self.state, mode, self.forced);
        table.stop = self.stop.take();
        let outcome = step(&mut table);
        self.stop = table.stop;
        if let (Mode::Recording(recorder), Some((done, current, skipped_roll))) = (table.mode, progress) {
            (*done, *current, *skipped_roll) = (recorder.done, recorder.current, recorder.skipped_roll);
        }
        outcome
    }
}
