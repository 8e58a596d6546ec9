//! Adding units from a form or an earlier game, and deleting those that were a mistake.

use super::Diary;
use super::verbs::reserved_verbs;
use crate::error::{Error, Result};
use crate::play::{self, Deletion, Mistake, Recruits, Reply};
use crate::rules::Unit;

impl Diary {
    pub(crate) fn recruit(&mut self, recruits: &Recruits) -> Result<Reply> {
        play::add_recruits(&mut self.session, recruits, &reserved_verbs().collect::<Vec<_>>())
    }

    /// A side's units as they took the field.
    pub(crate) fn army(&self, side: &str) -> Vec<Unit> {
        play::army(self.state(), side, &|_| false).units
    }

    /// Fields a side of an earlier game again, at its full strength.
    pub(crate) fn add_army(&mut self, earlier: &Self, side: &str) -> Result<Reply> {
        if earlier.army(side).is_empty() {
            return Err(Error::input("that game no longer has that army"));
        }
        let reserved: Vec<&str> = reserved_verbs().collect();
        Ok(play::add_roster(&mut self.session, &|is_taken| Ok(play::army(earlier.state(), side, is_taken)), &reserved)?
            .0)
    }

    /// Takes a unit or side out of the game's whole history, with all that it did. One `undo` puts it back.
    pub(crate) fn delete(&mut self, mistake: &Mistake) -> Result<Deletion> {
        self.session.write(|session| play::plan_deletion(session, mistake))
    }

    pub(crate) fn preview_deletion(&self, mistake: &Mistake) -> Result<Deletion> {
        Ok(play::plan_deletion(&self.session, mistake)?.1)
    }
}
