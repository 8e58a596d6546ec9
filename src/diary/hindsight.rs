//! Going back over a game: what-ifs, corrections, and a script that is loaded again.

use super::{Diary, Snapshot};
use crate::error::Result;
use crate::play::{Changes, Correction, Doubt, Ending, Heard, Loaded, Script, Skipped, WhatIf, doubts_in, plan_load};

impl Diary {
    /// Makes a what-if, as a new branch. The real game is not touched.
    pub fn what_if(&mut self, what_if: &WhatIf) -> Result<Changes> {
        self.session.write(|session| what_if.plan(session))
    }

    /// Corrects the current branch. Later entries get new numbers, and one `undo` takes it all back.
    pub fn correct(&mut self, correction: &Correction) -> Result<Changes> {
        self.session.write(|session| correction.plan(session))
    }

    /// What a correction would change. Nothing is written.
    pub fn preview_correction(&self, correction: &Correction) -> Result<Changes> {
        Ok(correction.plan(&self.session)?.1)
    }

    /// Types up a script, all or nothing, in place of whatever was loaded under that name before.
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

fn snapshot(Ending { branch, entry, state }: &Ending) -> Snapshot {
    Snapshot::of(state, &state.rules.game, branch, *entry)
}
