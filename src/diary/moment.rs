//! How a game and its journal stand.

use std::path::Path;

use chrono::NaiveDate;

use super::Diary;
use crate::analysis::Trial;
use crate::error::{ErrorKind, Result};
use crate::event::{EntryId, Roller};
use crate::journal::{Branch, MAIN, Number};
use crate::play::verdict;
use crate::referee::{Position, Supply};
use crate::state::State;
use crate::text::Id;

/// The game just after one entry.
pub(crate) struct Moment {
    pub entry: Number,
    pub branch: Id,
    pub title: String,
    pub position: Position,
}

/// How the journal stands, whichever moment is being looked at.
pub(crate) struct Overview {
    pub entries: Number,
    pub branch: Id,
    /// Each branch, and for a what-if the last entry that it shares with its source.
    pub branches: Vec<(Id, Option<Number>)>,
    pub can_undo: bool,
    pub can_redo: bool,
}

impl Moment {
    pub fn state(&self) -> &State {
        self.position.state()
    }

    /// Whether the game has commands of its own.
    pub fn is_refereed(&self) -> bool {
        self.position.is_refereed()
    }

    pub fn can_autoplay(&self) -> bool {
        self.state().result.is_none() && Trial::new(self.position.clone(), "").is_ok()
    }

    /// The rule that forbids a line, if one does. The line is tried without the seed, so no die is given away.
    pub fn rule_against(&self, line: &str) -> Option<String> {
        let line = self.position.read(line, &[]);
        let taken = line.and_then(|line| self.position.after(&line, &mut Supply::new("")));
        taken.err().filter(|error| error.kind() == ErrorKind::Rule).map(|error| error.message().to_owned())
    }

    /// The result, if a command would end the game before any die is rolled or question asked.
    pub fn ending_by(&self, line: &str) -> Option<String> {
        if self.state().result.is_some() || self.state().pending.is_some() {
            return None;
        }
        let by_hand = self.position.at(State { dice: Roller::Table, cards: Roller::Table, ..self.state().clone() });
        let (after, _) = by_hand.after(&by_hand.read(line, &[]).ok()?, &mut Supply::new("")).ok()?;
        after.state().result.as_ref().map(|outcome| verdict(outcome, after.state()))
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

    pub(crate) fn position(&self) -> &Position {
        self.session.position()
    }

    /// The entry that play has reached.
    pub(crate) fn head(&self) -> Number {
        self.session.head()
    }

    pub(crate) fn branch_name(&self) -> &str {
        self.session.branch().map_or(MAIN, |branch| &branch.name)
    }

    pub(crate) fn title(&self) -> &str {
        self.session.title(self.state())
    }

    /// When the game was played.
    pub(crate) fn day(&self) -> NaiveDate {
        let header = self.session.journal().header();
        header.played.unwrap_or(header.created.date_naive())
    }

    /// None for a journal in memory.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.session.journal().path()
    }

    /// The id of the last entry in the file, which any write changes.
    pub(crate) fn latest(&self) -> EntryId {
        self.session.latest()
    }

    pub(crate) fn overview(&self) -> Result<Overview> {
        let tree = self.session.journal().tree();
        let current = self.session.branch()?;
        let describe =
            |branch: &Branch| (branch.name.clone(), branch.whatif_of.map(|source| tree.fork_of(source, branch.head)));
        Ok(Overview {
            entries: tree.last(),
            branch: current.name.clone(),
            branches: tree.branches().iter().map(describe).collect(),
            can_undo: tree.undo_target(current).is_some(),
            can_redo: current.redo_target().is_some(),
        })
    }
}
