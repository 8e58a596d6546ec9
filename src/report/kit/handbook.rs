//! A game's rules and charts in words, for the printed kit, the terminal and the phone alike.

use super::{spoken, words};
use crate::report::Table;
use crate::rules::{Chart, Row, Rules};
use crate::text::capitalised;

/// What the game is, and where it comes from.
pub(crate) fn about(rules: &Rules) -> String {
    format!("{} {}", rules.about, rules.source).trim().to_owned()
}

/// Each list of rules that is not empty, under its heading.
pub(crate) fn lists(rules: &Rules) -> impl Iterator<Item = (&'static str, &Vec<String>)> {
    [("Published rules", &rules.published), ("Rulings", &rules.rulings), ("House rules", &rules.house)]
        .into_iter()
        .filter(|(_, items)| !items.is_empty())
}

/// Each row begins with its roll and its name, in a chart that has them.
pub(crate) fn chart(name: &str, chart: &Chart) -> Table {
    let has_rolls = chart.rows.iter().any(|row| row.roll.is_some());
    let has_names = chart.rows.iter().any(|row| !row.name.is_empty());
    let heading = |key: &str| capitalised(&words(key));
    let labels = |roll: Option<String>, name: &str| {
        has_rolls.then(|| roll.unwrap_or_default()).into_iter().chain(has_names.then(|| heading(name)))
    };
    let row = |row: &Row| {
        labels(row.roll.as_ref().map(ToString::to_string), &row.name).chain(row.cells.iter().map(spoken)).collect()
    };
    let columns = chart.columns.iter().map(|column| heading(column));
    Table {
        caption: if chart.title.is_empty() { heading(name) } else { chart.title.clone() },
        header: labels(chart.dice.as_ref().map(ToString::to_string), "").chain(columns).collect(),
        rows: chart.rows.iter().map(row).collect(),
    }
}
