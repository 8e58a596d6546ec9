//! Finding a chart's columns, and its gaps and overlaps.

use super::{Chart, Span};
use crate::error::{Error, Result};
use crate::text::{self, Id};

/// Something odd about a chart, which does not stop it being used.
pub(crate) struct Flaw {
    /// The row that is nearest to it.
    pub row: usize,
    pub text: String,
}

impl Chart {
    /// The column that `word` stands for: its header, a number that its header covers, or its place from 1.
    pub fn column(&self, word: &str) -> Result<usize> {
        let place = |name: &str| self.columns.iter().position(|own| own.to_lowercase() == name.to_lowercase());
        let number = word.parse::<i64>().ok();
        if let Some(found) = place(word).or_else(|| self.column_for(number?)) {
            return Ok(found);
        }
        let has_ranges = self.columns.iter().all(|header| header.parse::<Span>().is_ok());
        let Some(number) = number else {
            let name = text::resolve("column", word, self.columns.iter().map(Id::as_str))?;
            return Ok(place(name).unwrap_or_default());
        };
        let places = if has_ranges { usize::from(self.columns.is_empty()) } else { self.columns.len() };
        (1..=places).position(|place| place as i64 == number).ok_or_else(|| {
            let error = Error::input(format_args!("there is no column {number}"));
            if self.columns.is_empty() {
                error
            } else {
                error.with_hint(format_args!("try {}", text::list(&self.columns, "or")))
            }
        })
    }

    /// The column whose header, such as `6-10`, covers `number`.
    pub fn column_for(&self, number: i64) -> Option<usize> {
        let covers = |header: &Id| header.replace('–', "-").parse::<Span>().is_ok_and(|span| span.contains(number));
        self.columns.iter().position(covers)
    }

    /// The totals that the dice can make and that have no row, or more than one.
    pub fn flaws(&self) -> Vec<Flaw> {
        let Some(Ok(odds)) = self.dice.as_ref().map(|dice| dice.odds()) else { return Vec::new() };
        if self.rows.iter().all(|row| row.roll.is_none()) {
            return Vec::new();
        }
        let (mut starts, mut ends): (Vec<i64>, Vec<i64>) =
            self.rows.iter().flat_map(|row| &row.roll).flat_map(stretches).unzip();
        starts.sort_unstable();
        ends.sort_unstable();
        let rows_for =
            |total: i64| starts.partition_point(|start| *start <= total) - ends.partition_point(|end| *end < total);
        let flaw = |totals: Vec<i64>, what: &str| {
            let first = *totals.first()?;
            let row = self.rows.iter().rposition(|row| row.roll.as_ref().is_some_and(|span| span.lowest() <= first));
            let (totals, verb) = (Span::of(&totals).to_string(), if totals.len() == 1 { "has" } else { "have" });
            Some(Flaw { row: row.unwrap_or_default(), text: format!("{} {verb} {what}", text::excerpt(&totals)) })
        };
        let gaps = flaw(odds.totals().filter(|total| rows_for(*total) == 0).collect(), "no row");
        let overlaps = flaw(odds.totals().filter(|total| rows_for(*total) > 1).collect(), "more than one row");
        gaps.into_iter().chain(overlaps).collect()
    }
}

/// The first and last total of each stretch that a row covers, with no total in two of them.
fn stretches(span: &Span) -> Vec<(i64, i64)> {
    let ranges = span.0.iter().filter(|range| !range.is_empty());
    let mut stretches: Vec<(i64, i64)> = ranges.map(|range| (*range.start(), *range.end())).collect();
    stretches.sort_unstable();
    stretches.dedup_by(|later, earlier| {
        let overlaps = later.0 <= earlier.1;
        if overlaps {
            earlier.1 = earlier.1.max(later.1);
        }
        overlaps
    });
    stretches
}
