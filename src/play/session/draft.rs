//! Play that has been decided but not written. Dropping a draft leaves no trace.

use super::Session;
use crate::english::{Ahead, retold};
use crate::error::Result;
use crate::event::{EntryId, Event, Record};
use crate::journal::{Batch, Entry, Number};
use crate::referee::{Line, Position, Supply};
use crate::text::Id;

pub(crate) struct Draft {
    pub branch: Id,
    /// The entry that the next one will follow.
    pub head: Number,
    pub position: Position,
    pub supply: Supply,
    pub batch: Batch,
    /// The script that the entries are being loaded from.
    pub script: Option<Id>,
    /// Whether the next entry goes on the same typed line as the last.
    pub same_line: bool,
    /// The words that the next entry is the meaning of.
    pub sentence: String,
    /// The latest entry whose words went unread. "They" cannot mean anyone from before it.
    pub unread: Option<Number>,
    /// The rest of the notes that are being loaded.
    pub ahead: Ahead,
    /// The sides that were past their break points when it began.
    pub broken: Vec<Id>,
}

impl Session {
    /// A draft that goes on from entry `from`, on the current branch.
    pub fn draft(&self, from: Number) -> Result<Draft> {
        let position = self.position_at(from)?;
        Ok(Draft {
            broken: position.state().broken_sides(),
            branch: self.branch()?.name.clone(),
            head: from,
            position,
            supply: self.supply_for(self.branch()?)?,
            batch: self.journal.batch(),
            script: None,
            same_line: false,
            sentence: String::new(),
            unread: None,
            ahead: Ahead::default(),
        })
    }
}

impl Draft {
    /// Plays a line of the game. After an error, the draft is as it was.
    pub fn take(&mut self, line: &Line) -> Result<()> {
        let records = self.position.take(line, &mut self.supply)?;
        self.extend(records);
        Ok(())
    }

    /// Makes entries of records that the position has already absorbed.
    pub fn extend(&mut self, records: impl IntoIterator<Item = Record>) {
        for record in records {
            self.push(Entry { script: self.script.clone(), same_line: self.same_line, ..record.into() });
        }
    }

    /// Adds an entry after the head.
    pub fn push(&mut self, mut entry: Entry) {
        if !self.sentence.is_empty() {
            entry.sentence = std::mem::take(&mut self.sentence);
            entry.said = self.said_back(&entry).unwrap_or(entry.said);
        }
        let parent = Some(self.head).filter(|n| *n != 0);
        self.head = self.batch.push(Entry { parent, branch: self.branch.clone(), ..entry }).n;
        self.same_line = true;
    }

    /// English is answered in English. A game with rules of its own has its own words.
    fn said_back(&self, entry: &Entry) -> Option<String> {
        match &entry.events[..] {
            [Event::Noted { private: true, .. }] => Some("Kept as a memo, which no report shows.".to_owned()),
            [Event::Noted { .. }] => Some("Kept as a note.".to_owned()),
            _ if self.position.is_refereed() => None,
            events => retold(events, self.position.state()),
        }
    }

    /// The entries that lead up to the head, written or not.
    pub fn entries<'a>(&'a self, session: &'a Session) -> impl DoubleEndedIterator<Item = Result<Entry>> {
        let drafted = self.batch.entries();
        let written = drafted.first().map_or(self.head, |first| first.parent.unwrap_or_default());
        session.entries(written).chain(drafted.iter().cloned().map(Ok))
    }

    pub fn head_id(&self, session: &Session) -> EntryId {
        let drafted = self.batch.entry(self.head);
        drafted.map_or_else(|| session.journal.tree().id(self.head), |entry| entry.id)
    }
}
