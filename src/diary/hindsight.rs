//! Going back over a game: what-ifs, corrections, and a script that is loaded again.

use super::{Diary, Snapshot};
use crate::error::Result;
use crate::journal::{Entry, Number};
use crate::play::{
    Attempt, Changes, Correction, CorrectionKind, Doubt, Ending, Heard, Loaded, NewQuestion, Script, Skipped, WhatIf,
    doubts_in, plan_load,
};

/// What a correction comes to, with the answers that it has so far.
pub(crate) enum Rehearsal {
    Asks(Box<NewQuestion>),
    Ready {
        changes: Box<Changes>,
        /// The entries that go and those that come in their place, each with its answers and the rest of its sentence.
        old: Vec<Entry>,
        new: Vec<Entry>,
    },
}

impl Diary {
    /// Makes a what-if, as a new branch. The real game is not touched.
    pub fn what_if(&mut self, what_if: &WhatIf) -> Result<Changes> {
        self.session.write(|session| what_if.plan(session))
    }

    /// How a player would say an entry that is told in these words, if they can be read back.
    pub(crate) fn as_said(&self, n: Number, told: &str) -> Result<Option<String>> {
        crate::play::as_said(&self.session, n, told)
    }

    /// Corrects the current branch. Later entries get new numbers, and one `undo` takes it all back.
    pub fn correct(&mut self, correction: &Correction) -> Result<Changes> {
        self.session.write(|session| correction.plan(session))
    }

    /// What a correction would change. Nothing is written.
    pub fn preview_correction(&self, correction: &Correction) -> Result<Changes> {
        Ok(correction.plan(&self.session)?.1)
    }

    /// As a preview, but a new question is an outcome and no error.
    pub(crate) fn rehearse_correction(&self, correction: &Correction) -> Result<Rehearsal> {
        let (batch, changes) = match correction.attempt(&self.session)? {
            Attempt::Asks(question) => return Ok(Rehearsal::Asks(question)),
            Attempt::Ready(batch, changes) => (batch, changes),
        };
        let old = match (&correction.kind, &changes.old) {
            (CorrectionKind::Insert(_), _) | (_, None) => Vec::new(),
            (_, Some(first)) => self.happening(first.n, self.head())?.1,
        };
        let new = batch.entries().iter().filter(|_| correction.kind != CorrectionKind::Strike).cloned();
        Ok(Rehearsal::Ready { changes, old, new: first_happening(new) })
    }

    /// The command that entry `n` belongs to.
    pub(crate) fn command_of(&self, n: Number) -> Number {
        self.session.command_of(n)
    }

    /// Entry `n` and those that go with it on the way to `head`, and their turn.
    pub(crate) fn happening(&self, n: Number, head: Number) -> Result<(u32, Vec<Entry>)> {
        let tree = self.session.journal().tree();
        let turn = self.entry(n)?.turn(self.session.state_at(tree.parent(n))?.turn);
        let line = tree.line_after(tree.parent(n), head);
        Ok((turn, first_happening(line.into_iter().map_while(|n| self.entry(n).ok()))))
    }

    /// Types up a script, all or nothing, in place of whatever was loaded from that file before.
    pub(crate) fn load(&mut self, script: &Script) -> Result<Loaded> {
        self.session.write(|session| plan_load(session, script))
    }

    pub(crate) fn preview_load(&self, script: &Script) -> Result<Loaded> {
        Ok(plan_load(&self.session, script)?.1)
    }

    /// How each sentence of a script is read, with those in doubt kept as notes.
    pub(crate) fn readings_of(&self, script: &Script) -> Result<Vec<Heard>> {
        Ok(self.preview_load(&Script { keeps_doubts: true, ..script.clone() })?.heard)
    }

    /// Whether nothing has been played, or the game began with the script of this name.
    pub(crate) fn is_blank_or_from(&self, script: &str) -> Result<bool> {
        let first = self.session.entries(self.head()).nth(1).transpose()?;
        Ok(first.is_none_or(|entry| entry.script.as_deref() == Some(script)))
    }

    /// The lines that would stop a script from loading.
    pub(crate) fn doubts_in(&self, script: &Script) -> Result<Vec<Doubt>> {
        doubts_in(&self.session, script)
    }
}

impl Changes {
    /// The game as it stood.
    pub fn before(&self) -> Snapshot {
        snapshot(&self.before)
    }

    /// The game with the change. For a what-if, its `branch` is the new one.
    pub fn after(&self) -> Snapshot {
        snapshot(&self.after)
    }

    /// The later commands that were left out, because the change made them illegal.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }
}

/// The first of `entries`, and those that go with it.
pub(super) fn first_happening(entries: impl IntoIterator<Item = Entry>) -> Vec<Entry> {
    let mut entries = entries.into_iter();
    let Some(first) = entries.next() else { return Vec::new() };
    let rest: Vec<Entry> = entries.take_while(|entry| entry.goes_with(&first)).collect();
    [first].into_iter().chain(rest).collect()
}

fn snapshot(Ending { branch, entry, state }: &Ending) -> Snapshot {
    Snapshot::of(state, &state.rules.game, branch, *entry)
}
