//! Adding units from a form, and deleting those that were a mistake.

use super::Diary;
use super::verbs::reserved_verbs;
use crate::error::Result;
use crate::play::{self, Deletion, Mistake, Recruits, Reply};

impl Diary {
    pub(crate) fn recruit(&mut self, recruits: &Recruits) -> Result<Reply> {
        play::add_recruits(&mut self.session, recruits, &reserved_verbs().collect::<Vec<_>>())
    }

    /// Takes a unit or side out of the game's whole history, with all that it did. One `undo` puts it back.
    pub(crate) fn delete(&mut self, mistake: &Mistake) -> Result<Deletion> {
        self.session.write(|session| play::plan_deletion(session, mistake))
    }

    pub(crate) fn preview_deletion(&self, mistake: &Mistake) -> Result<Deletion> {
        Ok(play::plan_deletion(&self.session, mistake)?.1)
    }
}
