//! Bringing in what players already have: tables to roll on, rosters of units, and edited rules.

use std::path::Path;

use super::Diary;
use super::verbs::reserved_verbs;
use crate::error::{Error, Remedy, Result};
use crate::play::{self, NewIds, Reply};
use crate::referee::new_id;
use crate::rules::import::{self, Hints, Outline, TableNumbers, slug};
use crate::rules::{Chart, Rules, Side, Unit};
use crate::text::Id;

/// A file to bring into a game. What is read goes into the journal, which never needs the file again.
///
/// ```
/// use wardiary::{Diary, Import, NewGame};
///
/// let mut diary = Diary::in_memory(&NewGame::new("freeform"))?;
/// diary.import(&Import::roster("Name,Side,Men\nRifles,Blue,8\nRaiders,Red,6"))?;
/// assert_eq!(diary.snapshot().units["raiders"].stats["men"], 6);
///
/// diary.import(&Import::table("weather.csv", "d6,Sky\n1-4,Clear\n5-6,Fog"))?;
/// assert!(diary.enter("table weather = 5")?.text().contains("Fog"));
/// # Ok::<(), wardiary::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Import {
    pub(crate) bytes: Vec<u8>,
    pub(crate) kind: ImportKind,
    pub(crate) name: Option<String>,
    pub(crate) dice: Option<String>,
    pub(crate) hints: Hints,
}

#[derive(Clone, Debug)]
pub(crate) enum ImportKind {
    Table { file: String },
    Roster,
}

impl Import {
    /// A table to roll on: CSV or TSV, a workbook, a Markdown page, a numbered list, or a Foundry VTT RollTable.
    /// `file` is the file's name, which the journal records.
    pub fn table(file: impl Into<String>, content: impl Into<Vec<u8>>) -> Self {
        Self { kind: ImportKind::Table { file: file.into() }, ..Self::roster(content) }
    }

    /// An army list from a list builder; or a sheet of units, one on each line, under a header.
    pub fn roster(content: impl Into<Vec<u8>>) -> Self {
        Self { bytes: content.into(), kind: ImportKind::Roster, name: None, dice: None, hints: Hints::default() }
    }

    /// The table's name. By default it comes from the file's.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// What the table is rolled with. By default it is what the file says, or what fits its rows.
    pub fn dice(self, dice: impl Into<String>) -> Self {
        Self { dice: Some(dice.into()), ..self }
    }

    /// What the table's column of single numbers stands for, where that cannot be told.
    pub fn numbers(self, numbers: TableNumbers) -> Self {
        Self { hints: Hints { numbers: Some(numbers), ..self.hints }, ..self }
    }

    /// Which of the file's tables, counting from 1. By default it is the first.
    pub fn table_number(self, number: usize) -> Self {
        Self { hints: Hints { table: Some(number), ..self.hints }, ..self }
    }

    /// The roster's column of names, by its header or its number.
    pub fn name_column(self, column: impl Into<String>) -> Self {
        Self { hints: Hints { name_column: Some(column.into()), ..self.hints }, ..self }
    }

    /// The side that the roster's units are on, which is added if it is new.
    pub fn side(self, name: impl Into<String>) -> Self {
        Self { hints: Hints { side: Some(name.into()), ..self.hints }, ..self }
    }

    /// Empty if the file cannot be read at all.
    pub(crate) fn outline(&self) -> Outline {
        let outline = match self.kind {
            ImportKind::Table { .. } => import::outline_tables(&self.bytes, &self.hints),
            ImportKind::Roster => import::outline_roster(&self.bytes, &self.hints),
        };
        outline.unwrap_or_default()
    }

    /// The table, and its name.
    fn read_table(&self, file: &str) -> Result<(Id, import::Imported)> {
        let dice = self.dice.as_ref().map(|dice| dice.parse()).transpose()?;
        let hints = Hints { dice, ..self.hints.clone() };
        let table = import::read_table(&self.bytes, &hints).map_err(|error| or_roster(error, &self.bytes, &hints))?;
        let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
        let name = match (&self.name, hints.table) {
            (Some(name), _) => new_id("table", name)?,
            (None, Some(number @ 2..)) => slug(&format!("{stem}-{number}"), "table"),
            (None, _) => slug(&stem, "table"),
        };
        Ok((name, table))
    }

    /// Whether the file can be read as a roster.
    pub(crate) fn could_be_roster(&self) -> bool {
        self.read_roster(&|_| false).is_ok()
    }

    fn read_roster(&self, is_taken: &dyn Fn(&str) -> bool) -> Result<import::Roster> {
        import::read_roster(&self.bytes, &self.hints, is_taken)
    }
}

/// What came of an import.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// What was added, and as which entries.
    pub reply: Reply,
    /// What was inferred or left out, and then any warnings.
    pub notes: Vec<String>,
    pub(crate) remedies: Vec<Remedy>,
    pub(crate) content: Content,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Table(Id, Chart),
    /// The units, and the sides that are new.
    Units(Vec<Unit>, Vec<Side>),
}

impl Diary {
    /// Adds a table or a roster. One `undo` takes it back.
    pub fn import(&mut self, import: &Import) -> Result<Imported> {
        let ImportKind::Table { file } = &import.kind else {
            let reserved: Vec<&str> = reserved_verbs().collect();
            let (reply, roster) =
                play::add_roster(&mut self.session, &|is_taken| import.read_roster(is_taken), &reserved)?;
            return Ok(Imported {
                reply,
                notes: roster.notes,
                remedies: roster.remedies,
                content: Content::Units(roster.units, roster.sides),
            });
        };
        let (name, table) = import.read_table(file)?;
        let reply = play::add_chart(&mut self.session, &name, table.chart.clone(), file)?;
        Ok(Imported { reply, notes: table.notes, remedies: table.remedies, content: Content::Table(name, table.chart) })
    }

    /// How a file would be read, and the notes on that. Nothing is written.
    pub(crate) fn preview_import(&self, import: &Import) -> Result<(Content, Vec<String>)> {
        if let ImportKind::Table { file } = &import.kind {
            return import.read_table(file).map(|(name, table)| (Content::Table(name, table.chart), table.notes));
        }
        let reserved: Vec<&str> = reserved_verbs().collect();
        let (_, (_, roster)) = play::plan_roster(&self.session, &|is_taken| import.read_roster(is_taken), &reserved)?;
        Ok((Content::Units(roster.units, roster.sides), roster.notes))
    }

    pub(crate) fn retitle(&mut self, title: &str) -> Result<Reply> {
        play::retitle(&mut self.session, title)
    }

    /// For a unit that is added by a form, so that it is called as it would be in a roster.
    pub(crate) fn new_ids(&self, unit: &str, side: &str) -> NewIds {
        play::new_ids(&self.session, unit, side, &reserved_verbs().collect::<Vec<_>>())
    }

    /// Plays on by other rules for the same game, which came from `file`.
    pub(crate) fn change_rules(&mut self, rules: Rules, file: &str) -> Result<Reply> {
        play::change_rules(&mut self.session, rules, file)
    }
}

/// A file that is no table may be a roster.
fn or_roster(error: Error, bytes: &[u8], hints: &Hints) -> Error {
    match import::read_roster(bytes, hints, |_| false) {
        Ok(roster) if !roster.sides.is_empty() => Error::input("the file looks like a roster, not a table to roll on")
            .with_detail(error.message())
            .with_remedy(Remedy::ImportAsRoster),
        _ => error,
    }
}
