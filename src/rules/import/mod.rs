//! Readers for the tables and rosters that players already have.
//!
//! A list builder's file has a reader of its own in `armies`. Any other is cut into [`Sheet`]s of plain cells, and one
//! reader then makes sense of those.

/// A regular expression that is compiled once.
macro_rules! pattern {
    ($source:literal) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($source).expect("the tests compile every pattern"));
        &*PATTERN
    }};
}

mod archive;
mod armies;
mod delimited;
mod die;
mod foundry;
mod html;
mod layout;
mod list;
mod markdown;
mod mending;
mod range;
mod repeats;
mod roster;
mod sheet;
mod size;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod workbook;

pub(crate) use roster::{Roster, lists_units, outline_roster, read_roster, side_id, unique, unit_id};
use sheet::Sheet;
pub(crate) use source::LARGEST_IMPORT;
use source::Source;

use super::Chart;
use crate::dice::Dice;
use crate::error::{Error, Remedy, Result};
use crate::text::{self, Id};

/// What a column of single numbers stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableNumbers {
    /// Each is the one roll that gives its row.
    Rolls,
    /// Each is how many rolls give its row.
    Weights,
    /// Each is the highest roll that gives its row.
    UpperBounds,
    /// They are part of the results, and the rows count from 1.
    Results,
}

/// What the player has said about a file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    pub dice: Option<Dice>,
    /// Which of several tables, counting from 1.
    pub table: Option<usize>,
    pub numbers: Option<TableNumbers>,
    pub name_column: Option<String>,
    /// The name of the side that a roster's units are on.
    pub side: Option<String>,
}

/// What there is to choose among in a file, whether or not it can be read yet.
#[derive(Default)]
pub(crate) struct Outline {
    /// Each in a few words, or none.
    pub tables: Vec<String>,
    /// A roster's headers.
    pub columns: Vec<String>,
    pub has_sides: bool,
    /// The side that an army list will be on, unless the player names one.
    pub side: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Imported {
    pub chart: Chart,
    /// What was inferred or left out, and any gaps and overlaps.
    pub notes: Vec<String>,
    /// The ways to overrule what was inferred.
    pub remedies: Vec<Remedy>,
}

pub(crate) fn read_table(bytes: &[u8], hints: &Hints) -> Result<Imported> {
    let mut notes = Vec::new();
    let mut remedies = Vec::new();
    let found = raw_tables(bytes, hints)?;
    let is_table =
        |own: &Result<_>| own.as_ref().err().is_none_or(|error| error.remedy() != Some(&Remedy::ImportAsRoster));
    let raw_table = pick(found, is_table, hints, &mut notes, &mut remedies, summary_of)?;
    let chart = raw_table?.finish(hints, &mut notes, &mut remedies)?;
    notes.extend(chart.flaws().into_iter().map(|flaw| format!("Warning: {}.", flaw.text)));
    Ok(Imported { chart, notes, remedies })
}

pub(crate) fn outline_tables(bytes: &[u8], hints: &Hints) -> Result<Outline> {
    Ok(Outline { tables: raw_tables(bytes, hints)?.iter().map(summary_of).collect(), ..Outline::default() })
}

fn raw_tables(bytes: &[u8], hints: &Hints) -> Result<Vec<Result<table::RawTable>>> {
    let as_roster =
        |what| Error::input(format_args!("{what}, not a table to roll on")).with_remedy(Remedy::ImportAsRoster);
    let is_said_to_be_table = hints.dice.is_some() || hints.numbers.is_some();
    let sheets = match Source::of(bytes)? {
        Source::Army(_) => return Err(as_roster("this is an army list")),
        Source::Json(documents) => return Ok(foundry::tables(&documents)),
        Source::Workbook(sheets) => sheets,
        Source::Text(text) => {
            let sheets = sheets_of(&text, hints);
            if !is_said_to_be_table && armies::has_priced_lines(&text) && !sheets.iter().any(layout::starts_with_rolls)
            {
                return Err(roster::unknown_list());
            }
            sheets
        }
    };
    let tables = |sheet: Sheet| match roster::is_plainly_roster(&sheet) && !is_said_to_be_table {
        true => vec![Err(as_roster("the file looks like a roster"))],
        false => layout::tables(sheet, hints),
    };
    Ok(sheets.into_iter().flat_map(tables).collect())
}

fn summary_of(raw_table: &Result<table::RawTable>) -> String {
    raw_table.as_ref().map(table::RawTable::summary).unwrap_or_default()
}

/// A short name made from any text: "Rifle section (A)" gives `rifle-section-a`.
pub(crate) fn slug(text: &str, otherwise: &str) -> Id {
    const LONGEST: usize = 30;
    let is_within_word = |c| matches!(c, '\'' | '’' | '\u{300}'..='\u{36f}');
    let lower = narrowed(text).to_lowercase().replace(is_within_word, "");
    let words: Vec<&str> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let joined: String = words.join("-").chars().take(LONGEST).collect();
    match joined.trim_end_matches('-') {
        "" => otherwise.into(),
        slug if slug.contains(char::is_alphabetic) => slug.into(),
        digits => format!("{otherwise}-{digits}").into(),
    }
}

/// Full-width letters and digits as the usual ones.
fn narrowed(text: &str) -> String {
    let narrow = |c| if ('！'..='～').contains(&c) { char::from_u32(c as u32 - 0xfee0).unwrap_or(c) } else { c };
    text.chars().map(narrow).collect()
}

/// The file's cells, by the first reading that finds rolls in them.
fn sheets_of(text: &str, hints: &Hints) -> Vec<Sheet> {
    let tables = markdown::sheets(text);
    if !tables.is_empty() {
        return tables;
    }
    let text = markdown::without_front_matter(text);
    let delimited = delimited::sheet(&text);
    if hints.numbers == Some(TableNumbers::Results) || layout::starts_with_rolls(&delimited) {
        return vec![delimited];
    }
    vec![list::sheet(&text, layout::has_rolls(&delimited)).unwrap_or(delimited)]
}

/// The table asked for, or else the first that fits.
fn pick<T>(
    mut found: Vec<T>,
    fits: impl Fn(&T) -> bool,
    hints: &Hints,
    notes: &mut Vec<String>,
    remedies: &mut Vec<Remedy>,
    summary: impl Fn(&T) -> String,
) -> Result<T> {
    let count = found.len();
    let wanted = hints.table.unwrap_or_else(|| found.iter().position(fits).unwrap_or_default() + 1);
    if count == 0 {
        return Err(Error::input("there is no table in the file"));
    }
    if !(1..=count).contains(&wanted) {
        let holds = text::counted(count as i64, "table", "tables");
        return Err(Error::input(format_args!("there is no table {wanted}: the file holds {holds}")));
    }
    if count > 1 && hints.table.is_none() {
        let others = found.iter().zip(1..).filter(|(_, number)| *number != wanted).take(8);
        notes.push(match wanted {
            1 => format!("This is the first of {count} tables."),
            _ => format!("This is table {wanted} of {count}."),
        });
        remedies.push(Remedy::PickTable { others: others.map(|(table, number)| (number, summary(table))).collect() });
    }
    Ok(found.swap_remove(wanted - 1))
}
