//! Finds the tables in a sheet: their titles, headers, rolls and results.

use super::sheet::Line;
use super::table::{RawRow, RawTable};
use super::{Hints, Sheet, TableNumbers, die, mending, range};
use crate::error::{Error, Remedy, Result};
use crate::rules::Span;
use crate::text::excerpt;

const ROLL_HEADERS: [&str; 9] = ["roll", "rolls", "die", "dice", "range", "score", "throw", "wurf", "dr"];
const RESULT_HEADERS: [&str; 9] =
    ["result", "results", "event", "events", "effect", "outcome", "name", "description", "text"];
const BOUND_HEADERS: [(&str, &str); 5] =
    [("from", "to"), ("min", "max"), ("low", "high"), ("minimum", "maximum"), ("von", "bis")];

pub(super) fn tables(mut sheet: Sheet, hints: &Hints) -> Vec<Result<RawTable>> {
    if sheet.lines.is_empty() {
        return Vec::new();
    }
    if hints.numbers == Some(TableNumbers::Results) {
        return vec![counted(&sheet, hints)];
    }
    if let Err(error) = mending::join_paired_dice(&mut sheet) {
        return vec![Err(error)];
    }
    mending::cut_uncut_rows(&mut sheet);
    join_bounds(&mut sheet);
    stack_halves(&mut sheet);
    if !starts_with_rolls(&sheet) && sheet.width() > 3 && starts_with_rolls(&sheet.transposed()) {
        // The rolls run along the top.
        sheet = sheet.transposed();
    }
    match roll_column(&sheet) {
        Some(column) => parts(&sheet, column).into_iter().map(|lines| rolled(&sheet.title, lines, column)).collect(),
        None => vec![counted(&sheet, hints)],
    }
}

pub(super) fn has_rolls(sheet: &Sheet) -> bool {
    roll_column(sheet).is_some()
}

pub(super) fn starts_with_rolls(sheet: &Sheet) -> bool {
    holds_rolls(sheet, 0)
}

fn is_row(line: &Line, column: usize) -> bool {
    line.filled() > 1 && range::is_roll(line.cell(column))
}

fn holds_rolls(sheet: &Sheet, column: usize) -> bool {
    let lines = sheet.lines.iter().filter(|line| line.filled() > 1 && !line.cell(column).is_empty());
    let rows = lines.clone().filter(|line| is_row(line, column)).count();
    rows > 0 && rows * 2 >= lines.count()
}

fn has_word(text: &str, words: &[&str]) -> bool {
    text.to_lowercase().split(|c: char| !c.is_alphanumeric()).any(|word| words.contains(&word))
}

pub(super) fn heads_rolls(cell: &str) -> bool {
    has_word(cell, &ROLL_HEADERS) || die::named_in(cell).is_some()
}

/// The column that is headed as the roll, or else the first that holds ranges, or else numbers.
fn roll_column(sheet: &Sheet) -> Option<usize> {
    let columns: Vec<usize> = (0..sheet.width()).filter(|column| holds_rolls(sheet, *column)).collect();
    let is_headed = |column: &&usize| {
        let header = sheet.lines.iter().take_while(|line| !is_row(line, **column)).last();
        let header = header.map_or("", |line| line.cell(**column));
        heads_rolls(header)
    };
    columns.iter().find(is_headed).or(columns.first()).copied()
}

/// Makes one column of two that are headed From and To.
fn join_bounds(sheet: &mut Sheet) {
    let bounds = |line: &Line| {
        let is_pair = |pair: &[String]| {
            BOUND_HEADERS.iter().any(|(low, high)| has_word(&pair[0], &[low]) && has_word(&pair[1], &[high]))
        };
        line.cells.windows(2).position(is_pair)
    };
    let header = sheet.lines.iter().take_while(|line| !line.cells.iter().any(|cell| range::is_roll(cell))).last();
    let Some((number, at)) = header.and_then(|line| Some((line.number, bounds(line)?))) else { return };
    for line in &mut sheet.lines {
        let high = line.cells.remove(at + 1);
        if line.number == number {
            line.cells[at] = "Roll".to_owned();
        } else if !high.is_empty() {
            line.cells[at] = format!("{}-{high}", line.cells[at]);
        }
    }
}

/// A long table is often printed in parts side by side, under the same headers.
fn stack_halves(sheet: &mut Sheet) {
    let Some(at) = sheet.lines.iter().position(|line| line.filled() > 1) else { return };
    let header = &sheet.lines[at].cells;
    let repeats = |width: &usize| header.chunks(*width).all(|part| part == &header[..*width]);
    let Some(width) = (2..=header.len() / 2).find(repeats).filter(|_| !range::is_roll(&header[0])) else { return };
    let part = |line: &Line, from: usize| Line { cells: line.cells[from..from + width].to_vec(), ..line.clone() };
    let body =
        (0..header.len()).step_by(width).flat_map(|from| sheet.lines[at + 1..].iter().map(move |line| (line, from)));
    let lines = sheet.lines[..=at].iter().map(|line| (line, 0)).chain(body).map(|(line, from)| part(line, from));
    sheet.lines = lines.filter(|line| line.filled() > 0).collect();
}

/// Cuts the sheet wherever a break is followed by rolls that have been used already.
fn parts(sheet: &Sheet, column: usize) -> Vec<&[Line]> {
    let (mut starts, mut last_row) = (vec![0], None);
    let mut highest = i64::MIN;
    let mut first = None;
    for (at, line) in sheet.lines.iter().enumerate().filter(|(_, line)| is_row(line, column)) {
        let Some(span) = range::read(line.cell(column)) else { continue };
        let low = span.lowest();
        if let (Some(last), Some(first_low)) = (last_row, first) {
            let between: &[Line] = &sheet.lines[last + 1..=at];
            let opening = between.iter().position(|line| line.after_blank);
            let opening =
                opening.or_else(|| between[..between.len() - 1].iter().position(|line| !line.cell(column).is_empty()));
            let is_top_face = low == 0 && between.len() == 1;
            let starts_again = first_low <= highest && low <= highest.min(i64::max(first_low, 11)) && !is_top_face;
            if let Some(opening) = opening.filter(|_| starts_again && (between.len() > 1 || low <= first_low)) {
                starts.push(last + 1 + opening);
                (first, highest) = (None, i64::MIN);
            }
        }
        first.get_or_insert(low);
        (last_row, highest) = (Some(at), highest.max(low));
    }
    starts.push(sheet.lines.len());
    starts.windows(2).map(|pair| &sheet.lines[pair[0]..pair[1]]).collect()
}

fn rolled(heading: &str, lines: &[Line], column: usize) -> Result<RawTable> {
    let first = lines.iter().position(|line| is_row(line, column)).unwrap_or_default();
    // Whatever comes between a plain header and the first roll is no second header.
    let plain_header = lines[..first].iter().rposition(|line| line.filled() > 1 && heads_rolls(line.cell(column)));
    let (mut above, body) = lines.split_at(plain_header.map_or(first, |at| at + 1));
    let results = |line: &Line| {
        let others = line.cells.iter().enumerate().filter(|(at, _)| *at != column);
        others.map(|(_, cell)| cell.clone()).collect::<Vec<_>>()
    };
    let mut raw_table = RawTable::default();
    let header = above.last().filter(|line| line.filled() > 1 || line.cell(0).is_empty());
    if let Some(header) = header {
        above = &above[..above.len() - 1];
        (raw_table.roll_header, raw_table.columns) = (header.cell(column).to_owned(), results(header));
    }
    raw_table.entitle(heading, above);
    let mut follows_row = false;
    for line in header.filter(|line| looks_like_roll(line.cell(column))).into_iter().chain(body) {
        let cell = line.cell(column);
        if range::is_date(cell) {
            let error = Error::input(format_args!(
                "line {}: a spreadsheet has turned a range into the date `{cell}`",
                line.number
            ));
            return Err(error.with_hint("format the column as text, type the ranges again, and save it anew"));
        }
        let previous = raw_table.rows.last_mut().filter(|_| follows_row && !line.after_blank);
        follows_row = true;
        match (range::read(cell), previous) {
            (Some(roll), _) => raw_table.rows.push(RawRow { roll, cells: results(line) }),
            (None, _) if header.is_some_and(|header| header.cells == line.cells) => {}
            (None, Some(row)) if cell.is_empty() => {
                for (cell, more) in row.cells.iter_mut().zip(results(line)) {
                    cell.extend((!cell.is_empty() && !more.is_empty()).then_some(' '));
                    cell.push_str(&more);
                }
                raw_table.notes.push(format!("Line {} has no roll, so it goes with the row above.", line.number));
            }
            (None, _) if line.filled() > 1 && looks_like_roll(cell) => {
                let error = Error::input(format_args!("line {}: `{}` is not a roll", line.number, excerpt(cell)));
                return Err(error.with_hint("write it as in 3, 1-5, 10+, `4 or less` or 1,3,5"));
            }
            (None, _) => {
                raw_table.notes.push(line.left_out());
                follows_row = false;
            }
        }
    }
    Ok(raw_table)
}

fn looks_like_roll(cell: &str) -> bool {
    cell.starts_with(|c: char| c.is_ascii_digit() || c == '#')
        && cell.len() > 1
        && !cell.starts_with("# ")
        && die::named_in(cell).is_none()
}

/// A table without rolls, whose rows count from the lowest total.
fn counted(sheet: &Sheet, hints: &Hints) -> Result<RawTable> {
    let lines = &sheet.lines[..];
    let narrow = lines.iter().take_while(|line| sheet.width() > 1 && line.filled() == 1).count();
    let parted = lines.iter().take(4).rposition(|line| line.after_blank).filter(|at| *at * 2 < lines.len());
    let is_spaced = lines.iter().skip(4).any(|line| line.after_blank);
    let leaves_a_die = |at: usize| die::is_usual(lines.len() - at) || die::is_usual(lines.len() - at - 1);
    let comments = lines.iter().take_while(|line| line.cell(0).starts_with("# ")).count();
    let parted = parted.filter(|at| !is_spaced && *at <= 2 && leaves_a_die(*at)).unwrap_or(0);
    let titles = parted.max(narrow.min(2)).max(comments).min(lines.len() - 1);
    let has_empty_column = sheet.width() > 1;
    let is_range = |line: &&Line| {
        line.filled() == 1
            && range::is_roll(line.cell(0))
            && (has_empty_column || range::number(line.cell(0)).is_none())
    };
    if hints.numbers.is_none() && lines.iter().filter(is_range).count() * 2 > lines.len() {
        return Err(
            Error::input("the table has rolls, but no results beside them").with_remedy(Remedy::CallNumbersResults)
        );
    }
    let (above, lines) = lines.split_at(titles);
    let mut raw_table = RawTable { has_ranges: true, ..RawTable::default() };
    raw_table.entitle(&sheet.title, above);
    raw_table.stated = die::named_in(&lines[0].text()).filter(|_| lines[0].text().split(' ').count() <= 3);
    let dice = hints.dice.clone().or_else(|| raw_table.stated.clone()).or_else(|| die::named_in(&raw_table.title));
    let totals: Option<Vec<i64>> = dice.and_then(|dice| Some(dice.odds().ok()?.totals().collect()));
    let spare = totals.as_ref().and_then(|totals| lines.len().checked_sub(totals.len())).filter(|spare| *spare <= 2);
    let headers = if sheet.has_header { 1 } else { spare.map_or_else(|| count_headers(lines), Ok)? };
    let (headers, body) = lines.split_at(headers);
    if let [titles @ .., header] = headers {
        raw_table.columns = header.cells.clone();
        let heading = std::mem::take(&mut raw_table.title);
        raw_table.entitle(&heading, titles);
    }
    let rolls = totals.filter(|totals| totals.len() >= body.len()).unwrap_or_else(|| (1..=body.len() as i64).collect());
    let row = |(line, roll): (&Line, i64)| RawRow { roll: Span::between(roll, roll), cells: line.cells.clone() };
    raw_table.rows = body.iter().zip(rolls).map(row).collect();
    let header =
        headers.last().map_or("none is a header".to_owned(), |line| format!("`{}` is the header", line.text()));
    raw_table.notes.push(format!("There is no roll column, so the rows are counted; {header}."));
    Ok(raw_table)
}

/// How many lines at the top of a plain list are not results.
fn count_headers(lines: &[Line]) -> Result<usize> {
    let is_short = |line: &Line| line.cells.iter().all(|cell| !cell.contains(' '));
    let is_header = |at: &usize| {
        let (line, below) = (&lines[*at], &lines[at + 1..]);
        let stands_out = is_short(line) && !below.iter().any(is_short) && die::is_usual(below.len());
        stands_out || line.cells.iter().any(|cell| RESULT_HEADERS.contains(&cell.to_lowercase().as_str()))
    };
    let count = lines.len();
    match (0..2.min(count - 1)).rev().find(is_header) {
        Some(at) => Ok(at + 1),
        None if die::is_usual(count) => Ok(0),
        None if die::is_usual(count - 1) => Ok(1),
        None if count < 3 => Err(Error::input("there is no table in the file")),
        None => Err(Error::input(format_args!(
            "there is no roll column, and `{}` could be a header or the first result",
            excerpt(&lines[0].text())
        ))
        .with_remedy(Remedy::NameDiceForLines { lines: count })),
    }
}
