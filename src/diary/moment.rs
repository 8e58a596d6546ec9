//! How a game and its journal stand.

use super::Diary;
use crate::error::Result;
use crate::journal::{MAIN, Number};
use crate::referee::{CommandSpec, Position};
use crate::state::State;
use crate::text::Id;

/// The game just after one entry.
pub(crate) struct Moment {
    pub entry: Number,
    pub branch: Id,
    pub title: String,
    pub position: Position,
}

impl Moment {
    pub fn state(&self) -> &State {
        self.position.state()
    }

    /// The game's own commands.
    pub fn commands(&self) -> &[CommandSpec] {
        self.position.game().map(|game| game.commands()).unwrap_or_default()
    }

    pub fn is_refereed(&self) -> bool {
        !self.commands().is_empty()
    }
}

impl Diary {
    /// The game at a point, or else where play stands.
    pub(crate) fn moment(&self, at: Option<&str>) -> Result<Moment> {
        let entry = self.session.point_or_head(at)?;
        let position = self.session.position_at(entry)?;
        let branch = self.session.branch_at(at, entry).unwrap_or(MAIN).into();
        Ok(Moment { entry, branch, title: self.session.title(position.state()).to_owned(), position })
    }

    /// Where play stands.
    pub(crate) fn state(&self) -> &State {
        self.session.state()
    }
}
