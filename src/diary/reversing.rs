//! The lines that undo and redo would move over.

use super::Diary;
use crate::error::Result;
use crate::journal::{Entry, Number, Op};

/// A line of autoplay, or a file of notes, can make thousands of entries.
const MOST_READ: usize = 16;

/// The entries that one line made.
pub(crate) struct Reversible {
    /// The last of them, in game order.
    pub last: Vec<Entry>,
    /// How many come before those.
    pub earlier: usize,
    pub is_correction: bool,
}

impl Diary {
    pub(crate) fn to_undo(&self) -> Result<Option<Reversible>> {
        let branch = self.session.branch()?;
        let target = self.session.journal().tree().undo_target(branch);
        target.map(|from| self.between(from, branch.head, branch.correction_to_undo().is_some())).transpose()
    }

    pub(crate) fn to_redo(&self) -> Result<Option<Reversible>> {
        let branch = self.session.branch()?;
        branch.redo_target().map(|to| self.between(branch.head, to, branch.is_correction_to_redo())).transpose()
    }

    fn between(&self, from: Number, to: Number, is_correction: bool) -> Result<Reversible> {
        let tree = self.session.journal().tree();
        // Pasted notes are undone as a correction is, but only add to the game.
        let is_correction = is_correction && tree.fork_of(from, to) != from;
        // A correction that only strikes the last entry makes none, so its author is on the control entry.
        let numbers = if is_correction { self.correction_to(to)? } else { tree.line_after(from, to) };
        let earlier = numbers.len().saturating_sub(MOST_READ);
        let last = numbers[earlier..].iter().map(|n| self.entry(*n)).collect::<Result<_>>()?;
        Ok(Reversible { last, earlier, is_correction })
    }

    /// The control entry of the latest correction that left play at `head`.
    fn correction_to(&self, head: Number) -> Result<Vec<Number>> {
        let tree = self.session.journal().tree();
        for n in (head..=tree.last()).rev().filter(|n| tree.depth(*n) == 0) {
            if self.entry(n)?.control.is_some_and(|own| own.op == Op::Amend && own.head == tree.id(head)) {
                return Ok(vec![n]);
            }
        }
        Ok(Vec::new())
    }
}
