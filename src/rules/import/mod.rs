//! Readers for the tables and rosters that players already have.
//!
//! Each format is cut into [`Sheet`]s of plain cells, and one reader then makes sense of those.

mod delimited;
mod die;
mod foundry;
mod html;
mod layout;
mod list;
mod markdown;
mod range;
mod roster;
mod sheet;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use roster::{Roster, outline_roster, read_roster, side_id, unique, unit_id};
use sheet::Sheet;

use super::Chart;
use crate::dice::Dice;
use crate::error::{Error, Remedy, Result};
use crate::text::{self, Id};

/// No table is this big, and a journal would have to carry it.
const MOST_BYTES: usize = 4 << 20;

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
    /// The name of the side of a roster that has no column of sides.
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
    let raw_table = pick(raw_tables(bytes, hints)?, hints, &mut notes, &mut remedies, summary_of)?;
    let chart = raw_table?.finish(hints, &mut notes, &mut remedies)?;
    notes.extend(chart.flaws().into_iter().map(|flaw| format!("Warning: {}.", flaw.text)));
    Ok(Imported { chart, notes, remedies })
}

pub(crate) fn outline_tables(bytes: &[u8], hints: &Hints) -> Result<Outline> {
    Ok(Outline { tables: raw_tables(bytes, hints)?.iter().map(summary_of).collect(), ..Outline::default() })
}

fn raw_tables(bytes: &[u8], hints: &Hints) -> Result<Vec<Result<table::RawTable>>> {
    let text = text_of(bytes)?;
    if foundry::is_json(&text) {
        return foundry::tables(&text);
    }
    Ok(sheets_of(&text, hints).into_iter().flat_map(|sheet| layout::tables(sheet, hints)).collect())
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

fn text_of(bytes: &[u8]) -> Result<String> {
    let save_as = "save it as CSV, and import that";
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Error::input("this is a workbook or a document, not text").with_hint(save_as));
    }
    if bytes.len() > MOST_BYTES {
        return Err(Error::input(format_args!("the file is over {} MB, too big for a table", MOST_BYTES >> 20)));
    }
    let text = text::decode(bytes);
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    if text.contains('\0') || text.starts_with("%PDF") {
        return Err(Error::input("this is not a text file").with_hint(save_as));
    }
    let text = without_colours(text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    // Text that was copied from a page may still have its code fence. Blanking it keeps the line numbers.
    let is_wrapping = |line: &str| line.starts_with("```") || line.starts_with("// ");
    Ok(text.lines().map(|line| if is_wrapping(line) { "" } else { line }).collect::<Vec<_>>().join("\n"))
}

/// Text that was copied from a terminal may still have its colour codes.
fn without_colours(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let first = parts.next().unwrap_or_default();
    let uncoloured = parts.map(|part| {
        part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m').unwrap_or(part)
    });
    std::iter::once(first).chain(uncoloured).collect()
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

/// The table asked for, or else the first.
fn pick<T>(
    mut found: Vec<T>,
    hints: &Hints,
    notes: &mut Vec<String>,
    remedies: &mut Vec<Remedy>,
    summary: impl Fn(&T) -> String,
) -> Result<T> {
    let (count, wanted) = (found.len(), hints.table.unwrap_or(1));
    if count == 0 {
        return Err(Error::input("there is no table in the file"));
    }
    if !(1..=count).contains(&wanted) {
        let holds = text::counted(count as i64, "table", "tables");
        return Err(Error::input(format_args!("there is no table {wanted}: the file holds {holds}")));
    }
    if count > 1 && hints.table.is_none() {
        let others = found.iter().zip(1..).skip(1).take(8).map(|(table, number)| (number, summary(table)));
        notes.push(format!("This is the first of {count} tables."));
        remedies.push(Remedy::PickTable { others: others.collect() });
    }
    Ok(found.swap_remove(wanted - 1))
}
