//! One line of play as a journal of its own, for sharing.

use super::{Batch, Entry, Journal, MAIN, Number};
use crate::error::Result;

impl Journal {
    /// The line of play that ends at `head`, as branch `main`, and how many memos were left out of it.
    pub fn export(&self, head: Number) -> Result<(Batch, usize)> {
        self.current()?;
        let (mut batch, mut memos, mut parent) = (Batch::copying(&self.host), 0, None);
        let mut line = self.tree.line_to(head).into_iter().peekable();
        while let Some(n) = line.next() {
            let entry = self.entry(n)?;
            if entry.is_memo() {
                memos += 1;
                continue;
            }
            let more = line.peek().and_then(|next| self.tree.node(*next)).is_some_and(|next| next.same_line);
            parent = Some(batch.copy(Entry { parent, more, branch: MAIN.into(), ..entry }).n);
        }
        Ok((batch, memos))
    }
}
