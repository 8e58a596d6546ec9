//! Going back over a game: what-ifs, corrections, and a script that is loaded again.

use super::{Diary, Snapshot};
use crate::error::Result;
use crate::play::{Changes, Correction, Ending, Skipped, WhatIf, plan_load};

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
    pub(crate) fn load(&mut self, name: &str, script: &str) -> Result<Changes> {
        self.session.write(|session| plan_load(session, name, script))
    }

    pub(crate) fn preview_load(&self, name: &str, script: &str) -> Result<Changes> {
        Ok(plan_load(&self.session, name, script)?.1)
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
