//! Bringing in the files that players already have.

use std::io::Read;
use std::path::Path;

use super::Diary;
use crate::error::{Error, Result};
use crate::games::{self, Checked};
use crate::play::Reply;
use crate::referee::new_id;
use crate::report::Phrasebook;
use crate::rules::import::{Hints, read_table};
use crate::rules::{Fault, RulesFile};

impl Diary {
    /// Adds the sides and units of a roster: CSV with a header, in any usual encoding. The names are in the column
    /// headed `name_column`, or else Name, Unit, Model or Title. The reply says what was left out.
    ///
    /// ```
    /// # use wardiary::{Diary, NewGame};
    /// let mut diary = Diary::in_memory(&NewGame::new("freeform"))?;
    /// diary.import_roster(b"Unit,Side,Men\nRifles,Blue,8", None)?;
    /// assert_eq!(diary.snapshot().units["rifles"].stats["men"], 8);
    /// # Ok::<(), wardiary::Error>(())
    /// ```
    pub fn import_roster(&mut self, bytes: &[u8], name_column: Option<&str>) -> Result<Reply> {
        let hints = Hints { name_column: name_column.map(str::to_owned), ..Hints::default() };
        let (reply, roster) = self.session.add_roster(bytes, &hints, &[])?;
        Ok(with_notes(&reply, &roster.notes))
    }

    /// Adds the first table in a file's bytes, for `table NAME` to roll on. The reply says what was inferred.
    pub fn import_table(&mut self, name: &str, bytes: &[u8]) -> Result<Reply> {
        let imported = read_table(bytes, &Hints::default())?;
        let reply = self.session.add_chart(&new_id("table", name)?, imported.chart, name)?;
        Ok(with_notes(&reply, &imported.notes))
    }
}

fn with_notes(reply: &Reply, notes: &[String]) -> Reply {
    Reply::new(reply.entry() as _, notes.iter().fold(reply.text().to_owned(), |text, note| format!("{text} {note}")))
}

/// The start of a file: more than any reader accepts, but never all of an endless one.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    const MOST_READ: u64 = 16 << 20;
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(MOST_READ).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|cause| Error::io("read", path, &cause))
}

/// Reads house rules or a pack, and finds all that is wrong with them.
pub(crate) fn check_rules_file(path: &Path) -> Result<Checked> {
    let file = RulesFile::new(path.display(), &read_file(path)?)?;
    let mut checked = games::check(&file)?;
    if !checked.rules.phrases.is_empty()
        && let Err(cause) = Phrasebook::new(&[("the phrases", &checked.rules.phrases)])
    {
        let error = file.explain(&Fault::new("phrases", cause.message()));
        checked.errors.push(cause.details().iter().fold(error, Error::with_detail));
    }
    Ok(checked)
}
