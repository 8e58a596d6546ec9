//! Laying text out in a fixed-width font, where a Chinese character takes two columns and an accent none.

use unicode_width::UnicodeWidthStr;

use crate::report::Table;

/// The width of an e-mail, and about that of a forum's code box.
pub(super) const WIDTH: usize = 72;
/// One long cell does not widen its whole column past this.
const WIDEST_COLUMN: usize = 60;
const NARROWEST_WRAPPED: usize = 24;
const GUTTER: &str = "  ";

/// Lines of at most `room` columns, unless a word is longer.
pub(super) fn wrapped(text: &str, room: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() < room => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// A table's header and rows, with each cell padded to its column's width.
pub(super) fn aligned(table: &Table, escape: impl Fn(&str) -> String) -> Vec<Vec<String>> {
    let rows = std::iter::once(&table.header).chain(&table.rows);
    let mut rows: Vec<Vec<String>> = rows.map(|row| row.iter().map(|cell| escape(cell)).collect()).collect();
    for column in 0..table.header.len() {
        let widest = rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max();
        let (width, is_numeric) = (widest.unwrap_or_default().clamp(3, WIDEST_COLUMN), table.is_numeric(column));
        for cell in rows.iter_mut().filter_map(|row| row.get_mut(column)) {
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            cell.insert_str(if is_numeric { 0 } else { cell.len() }, &padding);
        }
    }
    rows
}

/// A table with a rule under its header. The last column is wrapped to fit.
pub(super) fn fixed_width(table: &Table, escape: impl Fn(&str) -> String) -> String {
    let mut rows = aligned(table, escape);
    let Some((_, others)) = rows[0].split_last() else { return String::new() };
    let indent: usize = others.iter().map(|title| title.width() + GUTTER.len()).sum();
    let room = WIDTH.saturating_sub(indent).max(NARROWEST_WRAPPED);
    let rule = |(column, title): (usize, &String)| {
        "-".repeat(if column == others.len() { title.width().min(room) } else { title.width() })
    };
    rows.insert(1, rows[0].iter().enumerate().map(rule).collect());
    for last in rows.iter_mut().filter_map(|row| row.last_mut()).filter(|last| last.trim_end().width() > room) {
        *last = wrapped(last.trim_end(), room).join(&format!("\n{}", " ".repeat(indent)));
    }
    rows.iter().map(|row| row.join(GUTTER).trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}
