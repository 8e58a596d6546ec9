//! From rows as they were written to a chart that can be rolled on.

use super::sheet::Line;
use super::size::{self, MOST_ROWS};
use super::{Hints, TableNumbers, die, range};
use crate::dice::Dice;
use crate::error::{Error, Remedy, Result};
use crate::rules::{Chart, Row, Span, Value};
use crate::text::{Id, excerpt};

/// Headers that say that a column is not rolls.
const NOT_ROLLS: [&str; 8] = ["weight", "chance", "prob", "freq", "percent", "up to", "max", "upper"];

#[derive(Debug, Default)]
pub(super) struct RawTable {
    pub title: String,
    pub roll_header: String,
    /// The headers of the results, if there are any.
    pub columns: Vec<String>,
    pub rows: Vec<RawRow>,
    /// The dice, where the format has a field for them.
    pub stated: Option<Dice>,
    /// Whether the rolls are known to be just that.
    pub has_ranges: bool,
    pub notes: Vec<String>,
}

#[derive(Debug)]
pub(super) struct RawRow {
    pub roll: Span,
    pub cells: Vec<String>,
}

impl RawRow {
    pub fn lowest(&self) -> i64 {
        self.roll.lowest()
    }

    fn single(&self) -> Option<i64> {
        Some(self.lowest()).filter(|low| self.roll == Span::between(*low, *low))
    }
}

impl RawTable {
    /// Takes the title from the heading, or else from the first of the lines above the table.
    pub fn entitle(&mut self, heading: &str, above: &[Line]) {
        let mut above = above.iter();
        self.title = if heading.is_empty() { above.next().map(Line::text).unwrap_or_default() } else { heading.into() };
        self.title = self.title.trim_start_matches(['#', ' ']).to_owned();
        self.stated = self.stated.take().or_else(|| above.clone().find_map(|line| die::named_in(&line.text())));
        self.notes.extend(above.map(Line::left_out));
    }

    /// Enough to tell it from the file's other tables.
    pub fn summary(&self) -> String {
        let dice = self.named_dice().or_else(|| self.inferred_dice()).map(|dice| dice.to_string());
        let title = Some(excerpt(&self.title).into_owned()).filter(|title| !title.is_empty());
        title.into_iter().chain(dice).collect::<Vec<_>>().join(", ")
    }

    fn named_dice(&self) -> Option<Dice> {
        die::named_in(&self.roll_header).or_else(|| self.stated.clone()).or_else(|| die::named_in(&self.title))
    }

    fn inferred_dice(&self) -> Option<Dice> {
        die::infer(&self.rows.iter().map(|row| &row.roll).collect::<Vec<_>>())
    }

    pub fn finish(mut self, hints: &Hints, notes: &mut Vec<String>, remedies: &mut Vec<Remedy>) -> Result<Chart> {
        check_rows(self.rows.len())?;
        for row in &self.rows {
            size::check_columns(row.cells.len())?;
            row.cells.iter().try_for_each(|cell| size::check_piece(cell))?;
        }
        notes.append(&mut self.notes);
        let given = hints.dice.clone().or_else(|| self.named_dice());
        match hints.numbers {
            Some(numbers @ (TableNumbers::Weights | TableNumbers::UpperBounds)) => {
                self.spread(numbers, given.as_ref())?
            }
            _ => notes.extend(self.read_zero_as_top(given.as_ref())),
        }
        let no_dice = || Error::input("no dice fit these rolls").with_remedy(Remedy::NameDice);
        let dice = given.clone().or_else(|| self.inferred_dice()).ok_or_else(no_dice)?;
        if hints.numbers.is_none() && !self.has_ranges {
            self.refuse_if_not_rolls(&dice)?;
        }
        if given.is_none() {
            notes.push(format!("The file names no dice: {dice} is inferred from the rows."));
            remedies.push(Remedy::NameDice);
        }
        if let Some(header) = self.columns.iter().find(|header| range::is_date(header) || is_time(header)) {
            notes.push(format!("Warning: a spreadsheet may have made a date or time of the header `{header}`."));
        }
        Ok(self.into_chart(dice))
    }

    fn into_chart(self, dice: Dice) -> Chart {
        let width = self.rows.iter().map(|row| row.cells.len()).max().unwrap_or_default();
        let is_used = |at: &usize| self.rows.iter().any(|row| row.cells.get(*at).is_some_and(|cell| !cell.is_empty()));
        let used: Vec<usize> = (0..width).filter(is_used).collect();
        let header = |at: &usize| self.columns.get(*at).filter(|header| !header.is_empty());
        let is_headed = used.iter().any(|at| header(at).is_some());
        let name = |(at, place): (&usize, usize)| header(at).map_or_else(|| place.to_string().into(), Id::new);
        let columns = used.iter().zip(1..).filter(|_| is_headed || used.len() > 1).map(name).collect();
        let value = |cell: &str| match cell.parse::<i64>() {
            Ok(number) if number.to_string() == cell => Value::Number(number),
            _ => cell.into(),
        };
        let row = |row: &RawRow| Row {
            roll: Some(row.roll.clone()),
            cells: used.iter().map(|at| value(row.cells.get(*at).map_or("", String::as_str))).collect(),
            again: further_rolls(&row.cells.join(" ")),
            ..Row::default()
        };
        Chart { dice: Some(dice), columns, rows: self.rows.iter().map(row).collect(), title: self.title }
    }

    /// A d10 shows 0 for ten, and a d100 00 for a hundred.
    fn read_zero_as_top(&mut self, given: Option<&Dice>) -> Option<String> {
        let highest = self.rows.iter().map(|row| row.roll.highest()).max()?;
        let at = self.rows.iter().position(|row| row.roll.contains(0))?;
        let ascends = self.rows.len() < 3 || self.rows[0].lowest() < self.rows[1].lowest();
        let is_last = at > 0 && at + 1 == self.rows.len() && ascends;
        let top = match given.map(Dice::plain_range) {
            Some(Some((1, top @ (10 | 100 | 1000)))) => top,
            Some(_) => return None,
            None => [10, 100, 1000].into_iter().find(|top| highest < *top)?,
        };
        let has_negatives = self.rows.iter().any(|row| row.lowest() < 0);
        if has_negatives || highest >= top || !(is_last || highest == top - 1) {
            return None;
        }
        let roll = &mut self.rows[at].roll;
        let rest = roll.0.iter().map(|range| *range.start().max(&1)..=*range.end()).filter(|range| !range.is_empty());
        *roll = Span(rest.chain([top..=top]).collect());
        Some(format!("0 is read as {top}, as on the dice."))
    }

    fn singles(&self) -> Option<Vec<i64>> {
        self.rows.iter().map(RawRow::single).collect()
    }

    /// Single numbers that leave much of the die bare, or keep repeating, are probably something else.
    fn refuse_if_not_rolls(&self, dice: &Dice) -> Result<()> {
        let Some(numbers) = self.singles() else { return Ok(()) };
        let totals: Vec<i64> = dice.odds().map(|odds| odds.totals().collect()).unwrap_or_default();
        let distinct: std::collections::BTreeSet<i64> = numbers.iter().copied().collect();
        let bare = totals.iter().filter(|total| !distinct.contains(total)).count();
        let header = self.roll_header.to_lowercase();
        let is_headed_otherwise = header == "%" || NOT_ROLLS.iter().any(|word| header.contains(word));
        let is_unbroken = numbers.windows(2).all(|pair| pair[1] == pair[0] + 1);
        let repeats = numbers.len() - distinct.len();
        let is_shuffled = !numbers.is_sorted() && !numbers.iter().rev().is_sorted() && repeats > 0;
        if !is_headed_otherwise
            && !is_shuffled
            && (is_unbroken || bare * 4 <= totals.len())
            && repeats * 4 <= numbers.len()
        {
            return Ok(());
        }
        let shown = numbers.iter().take(6).map(i64::to_string).collect::<Vec<_>>().join(", ");
        let more = if numbers.len() > 6 { "…" } else { "" };
        Err(Error::input(format_args!("the numbers {shown}{more} could be weights or upper bounds, in place of rolls"))
            .with_remedy(Remedy::ExplainNumbers))
    }

    /// Turns weights or upper bounds into ranges.
    fn spread(&mut self, numbers: TableNumbers, dice: Option<&Dice>) -> Result<()> {
        let singles = self.singles().ok_or_else(|| {
            Error::input("the table has ranges, so its numbers are rolls").with_remedy(Remedy::LeaveNumbersAlone)
        })?;
        let lowest = dice.and_then(|dice| dice.odds().ok()?.totals().next());
        let (mut low, count) = (lowest.unwrap_or(1), singles.len());
        for (at, (row, number)) in self.rows.iter_mut().zip(singles).enumerate() {
            let high = match numbers {
                TableNumbers::Weights => low + number - 1,
                _ if number == 0 && at > 0 && at + 1 == count => {
                    if low <= 10 {
                        10
                    } else {
                        100
                    }
                }
                _ => number,
            };
            if high < low {
                let need =
                    if numbers == TableNumbers::Weights { "weights are 1 or more" } else { "upper bounds must rise" };
                return Err(Error::input(format_args!("row {} has {number}, but {need}", at + 1)));
            }
            (row.roll, low) = (Span::between(low, high), high + 1);
        }
        Ok(())
    }
}

pub(super) fn check_rows(rows: usize) -> Result<()> {
    if !(1..=MOST_ROWS).contains(&rows) {
        return Err(Error::input(format_args!("a table has 1 to {MOST_ROWS} rows, not {rows}")));
    }
    Ok(())
}

/// What a spreadsheet makes of odds such as 2:1.
fn is_time(header: &str) -> bool {
    header.split_once(':').is_some_and(|(hour, rest)| range::number(hour).is_some() && rest.starts_with('0'))
}

/// Only a result that begins so, since "Morale check: roll twice" is about another roll.
fn further_rolls(result: &str) -> u8 {
    let asks = pattern!(
        r"(?i)^\W*(?:re-?)?roll (?:again )?(twice|two (?:more )?times|thrice|three (?:more )?times|again)(?: more| again)?(?: on this table)?(?:$|[,.;:!(]| and| \(| ignoring)"
    );
    match asks.captures(result.trim()).map(|found| found[1].to_lowercase()).as_deref() {
        None => 0,
        Some("again") => 1,
        Some(times) if times.starts_with("tw") => 2,
        Some(_) => 3,
    }
}
