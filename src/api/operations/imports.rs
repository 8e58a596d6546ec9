//! Bringing in rosters and dice tables: first a look at how the file is read, with the choices that change that.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Call, Outcome, Written};
use crate::api::view::TableView;
use crate::api::{Read, Upload, Write, upload_name};
use crate::diary::{Content, Import, ImportKind, Imported};
use crate::error::{Error, Remedy, Result};
use crate::report::Table;
use crate::report::kit::handbook;
use crate::rules::import::{Hints, Outline, TableNumbers, slug};
use crate::rules::{Side, Unit};
use crate::text::Id;

/// How many rows, and how many notes, a preview shows.
const MOST_SHOWN: usize = 100;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ImportChoices {
    kind: ListKind,
    /// The name that the file had, after which a table is named.
    #[serde(default)]
    file: String,
    /// The table's name.
    name: Option<String>,
    dice: Option<String>,
    /// Which of the file's tables, counting from 1.
    table: Option<usize>,
    numbers: Option<Numbers>,
    /// The roster's column of names, by its header or its number.
    name_column: Option<String>,
    /// The name of the side that a roster's units are on.
    side: Option<String>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum ListKind {
    Roster,
    Table,
}

/// What a table's column of single numbers stands for.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Numbers {
    Rolls,
    Weights,
    UpperBounds,
    Results,
}

impl From<Upload<ImportChoices>> for Import {
    fn from(Upload { content, about }: Upload<ImportChoices>) -> Self {
        let ImportChoices { kind, file, name, dice, table, numbers, name_column, side } = about;
        let numbers = numbers.map(|numbers| match numbers {
            Numbers::Rolls => TableNumbers::Rolls,
            Numbers::Weights => TableNumbers::Weights,
            Numbers::UpperBounds => TableNumbers::UpperBounds,
            Numbers::Results => TableNumbers::Results,
        });
        let kind = match kind {
            ListKind::Roster => ImportKind::Roster,
            ListKind::Table => ImportKind::Table { file: upload_name(&file, "table") },
        };
        let name = name.map(|name| slug(&name, "table").to_string());
        Self { bytes: content.0, kind, name, dice, hints: Hints { dice: None, table, numbers, name_column, side } }
    }
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct ImportPreview {
    /// The first rows as they are understood. Null if the file cannot be read with these choices.
    read: Option<TableView>,
    /// How many rows or units there are in all.
    count: usize,
    /// What was inferred or left out, and any warnings.
    notes: Vec<String>,
    /// Why it cannot be read, and what to do if no choice settles that.
    problem: Vec<String>,
    /// The choice that would settle the problem.
    wanted: Option<Wanted>,
    /// The file's tables, each in a few words or none.
    tables: Vec<String>,
    /// A roster's columns.
    columns: Vec<String>,
    /// Whether a roster has a column of sides.
    has_sides: bool,
    /// The side that an army list will be on, unless one is named.
    side: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Wanted {
    /// The file is a roster, and no table.
    Roster,
    NameColumn,
    Dice,
    Numbers,
}

pub(in crate::api) fn preview(
    call: &Call,
    Read { journal, query }: Read<Upload<ImportChoices>>,
) -> Result<ImportPreview> {
    let import = Import::from(query);
    let Outline { tables, columns, has_sides, side } = import.outline();
    let (notes, problem) = Default::default();
    let blank = ImportPreview { read: None, count: 0, notes, problem, wanted: None, tables, columns, has_sides, side };
    let diary = call.folder.open(&journal)?;
    let (content, mut notes) = match diary.preview_import(&import) {
        Ok(read) => read,
        Err(error) => return Ok(ImportPreview { problem: problem_with(&error), wanted: wanted_by(&error), ..blank }),
    };
    let mut table = match content {
        Content::Table(name, chart) => {
            if diary.state().rules.charts.get(&name).is_some() {
                notes.push("Warning: it will take the place of the table that has this name now.".to_owned());
            }
            handbook::chart(&name, &chart)
        }
        Content::Units(units, sides) => roster_table(&units, &[&sides[..], &diary.state().sides[..]].concat()),
    };
    let count = table.rows.len();
    table.rows.truncate(MOST_SHOWN);
    // The last are the warnings.
    let notes = notes.split_off(notes.len().saturating_sub(MOST_SHOWN));
    Ok(ImportPreview { read: Some(table.into()), count, notes, ..blank })
}

fn problem_with(error: &Error) -> Vec<String> {
    let way = match error.remedy() {
        Some(Remedy::NameDiceForLines { lines }) => {
            Some(format!("give the dice: d{} if it is a header, or d{lines} if not", lines - 1))
        }
        _ if wanted_by(error).is_some() => None,
        _ => error.hint().map(String::from),
    };
    [error.message().to_owned()].into_iter().chain(error.details().iter().cloned()).chain(way).collect()
}

fn wanted_by(error: &Error) -> Option<Wanted> {
    match error.remedy()? {
        Remedy::ImportAsRoster => Some(Wanted::Roster),
        Remedy::NameColumn => Some(Wanted::NameColumn),
        Remedy::NameDice | Remedy::NameDiceForLines { .. } => Some(Wanted::Dice),
        Remedy::ExplainNumbers | Remedy::CallNumbersResults | Remedy::LeaveNumbersAlone => Some(Wanted::Numbers),
        _ => None,
    }
}

fn roster_table(units: &[Unit], sides: &[Side]) -> Table {
    let spelt = |stat: &Id| stat.replace('-', " ");
    let row = |unit: &Unit| {
        let side = sides.iter().find(|side| unit.is_on(&side.id)).map(|side| side.name.to_string());
        let stats = unit.stats.iter().map(|(stat, number)| format!("{} {number}", spelt(stat)));
        let traits = unit.traits.iter().map(|(stat, text)| format!("{} {text}", spelt(stat)));
        vec![unit.name.to_string(), side.unwrap_or_default(), stats.chain(traits).collect::<Vec<_>>().join(", ")]
    };
    let header = ["Unit", "Side", "Stats"].map(String::from).into();
    Table { caption: String::new(), header, rows: units.iter().map(row).collect() }
}

/// What is brought in conflicts with nothing, so it is never stale.
pub(in crate::api) fn import(call: &Call, request: Write<Upload<ImportChoices>>) -> Result<Written> {
    let Write { journal, ticket, body } = request;
    call.write_once(&journal, &ticket, |diary| {
        let Imported { reply, notes, .. } = diary.import(&body.into())?;
        Ok(Outcome::Roster { reply: reply.text().into(), notes })
    })
}
