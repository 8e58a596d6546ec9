//! CSV and its cousins. The separator is the one that cuts the most lines to the same width.

use std::collections::BTreeMap;

use super::Sheet;

/// The rarest in ordinary text comes first, and wins a tie.
const SEPARATORS: [u8; 4] = *b"\t;|,";
/// Reads each line as one cell, with its quotes undone.
const NO_SEPARATOR: u8 = 0;

type Records = Vec<(usize, Vec<String>)>;

pub(super) fn sheet(text: &str) -> Sheet {
    // Excel's own way of naming the separator.
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    if let Some(&[separator]) = first.trim_matches(['"', ' ']).strip_prefix("sep=").map(str::as_bytes) {
        return Sheet::new(records(&format!("\n{rest}"), separator));
    }
    // In `dice: 1d6;1d6`, and the rolls under it, a semicolon parts two dice.
    let is_free = |separator: &&u8| **separator != b';' || !pattern!(r"dice: ?\w+; ?\d*d\d").is_match(text);
    let readings = SEPARATORS.iter().filter(is_free).map(|separator| records(text, *separator)).chain([aligned(text)]);
    let best = readings.rev().max_by_key(evenness).filter(|best| {
        let lines = best.iter().filter(|(_, cells)| is_filled(cells));
        let cut = lines.clone().filter(|(_, cells)| cells.len() > 1).count();
        // Lines of prose may stand around a table, but a list with a comma here and there is no table.
        cut * 2 > lines.count() || (cut > 1 && super::layout::starts_with_rolls(&Sheet::new(best.clone())))
    });
    Sheet::new(best.unwrap_or_else(|| records(text, NO_SEPARATOR)))
}

fn is_filled(cells: &[String]) -> bool {
    cells.iter().any(|cell| !cell.trim().is_empty())
}

/// How many lines share the commonest width, among those that were cut at all.
fn evenness(records: &Records) -> usize {
    widths(records).into_values().max().unwrap_or_default()
}

/// How many lines were cut to each width.
fn widths(records: &Records) -> BTreeMap<usize, usize> {
    let mut widths = BTreeMap::new();
    for (_, cells) in records.iter().filter(|(_, cells)| cells.len() > 1 && is_filled(cells)) {
        *widths.entry(cells.len()).or_default() += 1;
    }
    widths
}

fn records(text: &str, separator: u8) -> Records {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    let mut found = Records::new();
    for (number, record) in logical_lines(text, char::from(separator)) {
        if !record.contains('"') {
            found.push((
                number,
                record.split(char::from(separator)).filter(|_| !record.is_empty()).map(str::to_owned).collect(),
            ));
            continue;
        }
        let cells = builder.from_reader(record.as_bytes()).into_records().next().and_then(Result::ok);
        found.push((number, cells.iter().flatten().map(str::to_owned).collect()));
    }
    found
}

/// Each record with its line number, blank ones too. Typed files have spaces before quotes, and quotes that never
/// close; a CSV reader would keep the first as text, and let the second swallow the rest of the file.
fn logical_lines(text: &str, separator: char) -> Vec<(usize, String)> {
    let (mut lines, mut record, mut rest) = (Vec::new(), String::new(), text);
    let (mut number, mut breaks) = (1, 0);
    while !rest.is_empty() {
        let opened = rest.trim_start_matches(' ');
        let length = match quoted_length(opened, separator) {
            Some(length) => {
                rest = opened;
                length
            }
            None => {
                record.extend(rest.starts_with('"').then_some(' '));
                rest.find([separator, '\n']).unwrap_or(rest.len())
            }
        };
        let (cell, after) = rest.split_at(length);
        record.push_str(cell);
        breaks += cell.matches('\n').count();
        let mut after = after.trim_start_matches(' ').chars();
        if after.next() == Some(separator) {
            record.push(separator);
        } else {
            lines.push((number, std::mem::take(&mut record)));
            number += 1 + std::mem::take(&mut breaks);
        }
        rest = after.as_str();
    }
    lines.extend((!record.is_empty()).then_some((number, record)));
    lines
}

/// The length of the quoted cell that `text` starts with, if it closes where a cell can end.
fn quoted_length(text: &str, separator: char) -> Option<usize> {
    let mut rest = text.strip_prefix('"')?;
    loop {
        rest = &rest[rest.find('"')? + 1..];
        match rest.strip_prefix('"') {
            Some(after) => rest = after,
            None => break,
        }
    }
    let next = rest.trim_start_matches(' ').chars().next();
    next.is_none_or(|next| next == separator || next == '\n').then_some(text.len() - rest.len())
}

/// Columns that are lined up with runs of spaces. Such a run inside the last column does not make another.
fn aligned(text: &str) -> Records {
    let cells = |line: &str| line.split("  ").filter(|cell| !cell.trim().is_empty()).map(str::to_owned).collect();
    let mut records: Records = (1..).zip(text.lines().map(cells)).collect();
    let cut = || records.iter().map(|(_, cells)| cells).filter(|cells| cells.len() > 1);
    let headers = cut().filter(|cells| !super::range::is_roll(cells[0].trim()));
    let usual = widths(&records).into_iter().rev().max_by_key(|(_, lines)| *lines).map_or(0, |(width, _)| width);
    let width = headers.map(Vec::len).fold(usual, usize::max);
    for (_, cells) in records.iter_mut().filter(|(_, cells)| width > 1 && cells.len() > width) {
        let rest = cells.split_off(width - 1).join(" ");
        cells.push(rest);
    }
    records
}
