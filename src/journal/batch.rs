//! Entries that have been decided and numbered, and are to be written together or not at all.

use chrono::SecondsFormat;

use super::line::{self, Sum};
use super::{Attachment, Author, Control, Entry, Number};
use crate::error::Result;
use crate::event::EntryId;
use crate::host::SharedHost;
use crate::text::Id;

pub(crate) struct Batch {
    host: SharedHost,
    last: Number,
    now: Id,
    author: Option<Author>,
    entries: Vec<Entry>,
    /// Whether the entries keep their own groups, as in a new copy of a journal, or are all one.
    keeps_groups: bool,
    attachments: Vec<Attachment>,
}

impl Batch {
    /// A batch for a journal whose last entry is `last`.
    pub fn after(host: &SharedHost, last: Number) -> Self {
        Self {
            host: host.clone(),
            last,
            now: host.now().to_rfc3339_opts(SecondsFormat::Secs, false).into(),
            author: None,
            entries: Vec::new(),
            keeps_groups: false,
            attachments: Vec::new(),
        }
    }

    pub(super) fn by(self, author: Option<Author>) -> Self {
        Self { author, ..self }
    }

    /// A batch for a new journal, made of another's entries.
    pub(super) fn copying(host: &SharedHost) -> Self {
        Self { keeps_groups: true, ..Self::after(host, 0) }
    }

    /// Gives the entry its number, a new id and, unless it has them, the time and the author.
    pub fn push(&mut self, entry: Entry) -> &Entry {
        let at = if entry.at.is_empty() { self.now.clone() } else { entry.at };
        let by = entry.by.or_else(|| self.author.clone());
        self.copy(Entry { id: EntryId(self.host.random()), at, by, ..entry })
    }

    /// Gives the entry its number, and nothing else.
    pub(super) fn copy(&mut self, entry: Entry) -> &Entry {
        self.last += 1;
        self.entries.push_mut(Entry { n: self.last, ..entry })
    }

    /// The entry with this number, if it is in the batch.
    pub fn entry(&self, n: Number) -> Option<&Entry> {
        self.entries.get(n.checked_sub(self.entries.first()?.n)? as usize)
    }

    pub fn push_control(&mut self, branch: &Id, input: impl ToString, control: Control) -> &Entry {
        self.push(Entry {
            branch: branch.clone(),
            input: input.to_string(),
            control: Some(control),
            ..Entry::default()
        })
    }

    pub fn attach(&mut self, file: Attachment) {
        self.attachments.push(file);
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub(super) fn write(self, bytes: &mut Vec<u8>, mut sum: Sum) -> Result<()> {
        self.attachments.into_iter().try_for_each(Attachment::keep)?;
        for entry in self.entries {
            sum = line::write(
                bytes,
                &Entry { more: entry.n < self.last && (entry.more || !self.keeps_groups), ..entry },
                Some(sum),
            )?;
        }
        Ok(())
    }
}
