//! The `table` command: a roll on one of the charts.

use super::roll::split_faces;
use super::{Done, Stopped, next_word};
use crate::error::{Error, Remedy, Result};
use crate::event::{Event, Rolled};
use crate::referee::unit_names::next_actor;
use crate::referee::values::whole_number;
use crate::referee::words::{as_word, is_signed};
use crate::referee::{Roll, Table, Words};
use crate::rules::{Chart, Row, Value};
use crate::text::{self, Id, excerpt, resolve};

/// For one command, however often "roll twice" comes up.
const MOST_ROLLS: usize = 12;

/// The parts of `table NAME column C by UNIT +N`, or of `table NAME row R`.
#[derive(Default)]
struct Clauses {
    column: Option<usize>,
    actor: Option<Id>,
    modifier: i64,
    /// A row or a total that is looked up without rolling.
    row: Option<String>,
}

impl Clauses {
    fn read(mut words: Words, chart: &Chart, table: &Table) -> Result<Self> {
        let mut clauses = Self::default();
        while let Some(word) = words.next() {
            match text::candidates(&word, ["column", "by", "row"])[..] {
                ["column"] => clauses.column = Some(chart.column(&next_word(&mut words, "the column")?)?),
                ["by"] => clauses.actor = Some(next_actor(&mut words, table)?),
                ["row"] => clauses.row = Some(next_word(&mut words, "the row")?),
                _ if is_signed(&word) => clauses.modifier += whole_number(&word, -1000, 1000)?,
                _ if clauses.column.is_none() && word.parse::<i64>().is_err() && chart.columns.len() > 1 => {
                    clauses.column = Some(chart.column(&word)?);
                }
                _ => return Err(Error::input(format_args!("`{}` is left over", excerpt(&word)))),
            }
        }
        Ok(clauses)
    }

    fn stated(&self, name: &str, chart: &Chart) -> String {
        let parts = [
            self.column.and_then(|at| chart.columns.get(at)).map(|header| format!(" column {}", as_word(header))),
            self.actor.as_ref().map(|actor| format!(" by {actor}")),
            (self.modifier != 0).then(|| format!(" {:+}", self.modifier)),
            self.row.as_ref().map(|row| format!(" row {}", as_word(row))),
        ];
        format!("table {}{}", as_word(name), parts.into_iter().flatten().collect::<String>())
    }
}

pub(super) fn table(table: &mut Table, words: Words) -> Done {
    let rules = table.state().rules.clone();
    if rules.charts.is_empty() {
        return Err(Error::input("there is no table yet").with_remedy(Remedy::ImportTable).into());
    }
    let (line, mut faces) = match words.split_answers() {
        (line, answers) if line.rest() != words.rest() => (line.rest(), answers.rest()),
        _ if words.rest().contains(['"', '“']) => (words.rest(), ""),
        _ => split_faces(words.rest()),
    };
    let mut words = Words::new(line);
    let missing = || {
        Error::input("the table's name is missing")
            .with_hint(format_args!("try {}", text::list(rules.charts.names(), "or")))
    };
    let name = resolve("table", &words.next().ok_or_else(missing)?, rules.charts.names())?;
    let chart = rules.chart(name)?;
    let mut clauses = Clauses::read(words, chart, table)?;
    if clauses.row.is_none() && clauses.modifier == 0 && is_only_for_modified_rolls(chart, faces.trim()) {
        clauses.row = Some(std::mem::take(&mut faces).trim().to_owned());
    }
    table.restate(clauses.stated(name, chart));
    table.answer_next_with(faces);

    let mut to_roll = 1_usize;
    for _ in 0..MOST_ROLLS {
        to_roll += consult(table, name, chart, &clauses)?;
        to_roll -= 1;
        if to_roll == 0 {
            break;
        }
    }
    Ok(())
}

/// Rolls or looks up one result, and gives how many more rolls that calls for.
fn consult(table: &mut Table, name: &str, chart: &Chart, clauses: &Clauses) -> Result<usize, Stopped> {
    let title = if chart.title.is_empty() { text::capitalised(name) } else { chart.title.clone() };
    let (total, rows): (Option<i64>, Vec<&Row>) = match (&clauses.row, &chart.dice) {
        (Some(row), _) => {
            let total =
                text::with_plain_minus(row).parse::<i32>().ok().map(|total| i64::from(total) + clauses.modifier);
            let rows = match total.map(|total| covering(chart, total)).filter(|rows| !rows.is_empty()) {
                Some(rows) => rows,
                None => chart
                    .row_named(resolve(
                        "row",
                        row,
                        chart.rows.iter().map(|row| &*row.name).filter(|name| !name.is_empty()),
                    )?)
                    .into_iter()
                    .collect(),
            };
            let dice = chart.dice.as_ref().map(|dice| dice.to_string().into()).unwrap_or_default();
            let rolled = Rolled { key: name.into(), actor: clauses.actor.clone(), dice, total, ..Rolled::default() };
            table.emit(Event::Rolled(Box::new(rolled)));
            (total, rows)
        }
        (None, Some(dice)) => {
            let (label, modifiers) = (format_args!("{title}"), [("modifier", clauses.modifier)]);
            let roll = Roll::new(name, dice, label).modified(&modifiers);
            let total = table.total(clauses.actor.as_ref().map_or(roll, |actor| roll.by(actor)))?;
            (Some(total), covering(chart, total))
        }
        (None, None) => {
            let example = chart.rows.first().map(Row::label).unwrap_or_default();
            let error = Error::input(format_args!("`{name}` is looked up, not rolled on"));
            return Err(error.with_hint(format_args!("name the row, as in `table {name} row {example}`")).into());
        }
    };
    let column = clauses.column.and_then(|at| chart.columns.get(at));
    let results: Vec<String> = rows.iter().map(|row| result(chart, row, clauses.column)).collect();
    let found = if rows.is_empty() { "no row covers that".to_owned() } else { results.join("; and also ") };
    if let Some(Event::Rolled(rolled)) = table.recorder().and_then(|recorder| recorder.current.events.last_mut()) {
        (rolled.chart, rolled.column) = (Some(name.into()), column.cloned());
        rolled.outcome = rows.first().map(|row| row.label()).or(rolled.outcome.take());
        rolled.cell = (!rows.is_empty()).then(|| Value::from(found.as_str()));
    }
    let at = column.map(Id::to_string).into_iter().chain(total.map(|total| total.to_string()));
    let stop = if found.ends_with(['.', '!', '?']) { "" } else { "." };
    table.say(format_args!("{}: {found}{stop}", at.fold(title, |said, part| format!("{said}, {part}"))));
    Ok(rows.first().filter(|_| clauses.row.is_none()).map_or(0, |row| row.again.into()))
}

fn covering(chart: &Chart, total: i64) -> Vec<&Row> {
    chart.rows.iter().filter(|row| row.covers(total)).collect()
}

/// Whether `typed` is a total that has a row, but that the dice alone cannot show. The player has done the adding.
fn is_only_for_modified_rolls(chart: &Chart, typed: &str) -> bool {
    let (Ok(total), Some(dice)) = (typed.parse::<i32>().map(i64::from), &chart.dice) else { return false };
    let is_face = dice.single().is_some_and(|die| die.read(typed).is_ok());
    let is_beyond = dice.plain_range().is_some_and(|(low, high)| !(low..=high).contains(&total));
    is_beyond && !is_face && dice.plain_bonus() == Some(0) && !covering(chart, total).is_empty()
}

/// What a row says: in one column, or else in all of them.
fn result(chart: &Chart, row: &Row, column: Option<usize>) -> String {
    let cells = row.cells.iter().enumerate().filter(|(at, _)| column.is_none_or(|column| column == *at));
    let told = cells.filter(|(_, cell)| cell.as_text() != Some("")).map(|(at, cell)| match chart.columns.get(at) {
        Some(header) if column.is_none() && row.cells.len() > 1 => format!("{header} = {cell}"),
        _ => cell.to_string(),
    });
    match (told.collect::<Vec<_>>().join(", "), row.name.as_str()) {
        (told, "") if told.is_empty() => "nothing".to_owned(),
        (told, "") => told,
        (told, name) if told.is_empty() => name.to_owned(),
        (told, name) => format!("{told} ({name})"),
    }
}
