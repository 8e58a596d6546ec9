//! The sheets of an Excel or OpenDocument workbook. A formula counts as the value that was saved with it.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Ods, Reader, Xlsx};

use super::Sheet;
use super::repeats::cells_spanned;
use super::size::{self, MOST_CELLS, too_big};
use crate::error::{Error, Result};

/// In bytes, of the cells of all the sheets. A workbook can give one text to any number of cells.
const MOST_HELD: usize = 16 << 20;
const BYTES_A_CELL: usize = 32;
/// In bytes. Any number of sheets can be the same part of the zip, which is read again for each.
const MOST_READ: u64 = 256 << 20;
/// Of an OpenDocument workbook, blank or not, since all of those are held in memory.
const MOST_SPANNED: usize = 2_000_000;

/// By column and then row, each counting from 0.
type Cells = Vec<(usize, usize, String)>;

pub(super) fn xlsx_sheets(bytes: &[u8], largest_part: u64) -> Result<Vec<Sheet>> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let count = book.sheet_names().len() as u64;
    if count * largest_part.max(MOST_READ / 1000) > MOST_READ {
        return Err(too_big(format_args!("the workbook has {count} sheets")));
    }
    let (mut sheets, mut room) = (Vec::new(), MOST_HELD);
    for name in book.sheet_names() {
        // Cell by cell, since one stray entry far away would make a whole range vast.
        let mut reader = match book.worksheet_cells_reader(&name) {
            Err(calamine::XlsxError::NotAWorksheet(_)) => continue,
            reader => reader.map_err(unreadable)?,
        };
        let mut cells = Cells::new();
        while let Some(cell) = reader.next_cell().map_err(unreadable)?.filter(|_| cells.len() <= MOST_CELLS) {
            let (row, column) = cell.get_position();
            cells.extend(
                text_of(&cell.get_value().clone().into(), &mut room)?.map(|text| (column as usize, row as usize, text)),
            );
        }
        sheets.extend(sheet(name, cells)?);
    }
    Ok(sheets)
}

pub(super) fn ods_sheets(bytes: &[u8], content: &[u8]) -> Result<Vec<Sheet>> {
    if cells_spanned(content).map_err(unreadable)? > MOST_SPANNED {
        return Err(Error::input(format_args!("the workbook spans over {MOST_SPANNED} cells, too many for a list"))
            .with_hint("copy the list into a new workbook, and import that"));
    }
    let mut book = Ods::new(Cursor::new(bytes)).map_err(unreadable)?;
    let (mut sheets, mut room) = (Vec::new(), MOST_HELD);
    for name in book.sheet_names() {
        let range = book.worksheet_range(&name).map_err(unreadable)?;
        let top = range.start().map_or(0, |(row, _)| row as usize);
        let mut cells = Cells::new();
        for (row, column, cell) in range.used_cells() {
            cells.extend(text_of(cell, &mut room)?.map(|text| (column, top + row, text)));
        }
        sheets.extend(sheet(name, cells)?);
    }
    Ok(sheets)
}

/// None if it is blank. What it holds comes out of `room`.
fn text_of(cell: &Data, room: &mut usize) -> Result<Option<String>> {
    let text = match cell {
        Data::Empty => return Ok(None),
        // As a date, so that a range which has been made into one is noticed.
        Data::DateTime(moment) => {
            let (year, month, day, hour, minute, ..) = moment.to_ymd_hms_milli();
            match moment.as_f64() < 1.0 {
                true => format!("{hour}:{minute:02}"),
                false => format!("{year}-{month:02}-{day:02}"),
            }
        }
        other => other.to_string(),
    };
    size::check_piece(&text)?;
    let is_filled = !text.trim().is_empty();
    *room = room
        .checked_sub(text.len() + BYTES_A_CELL * usize::from(is_filled))
        .ok_or_else(|| too_big(format_args!("the workbook holds over {} MB", MOST_HELD >> 20)))?;
    Ok(is_filled.then_some(text))
}

/// None if it is blank.
fn sheet(title: String, mut cells: Cells) -> Result<Option<Sheet>> {
    if cells.len() > MOST_CELLS {
        return Err(Error::input(format_args!("the sheet {title} has over {MOST_CELLS} cells, too many for a list")));
    }
    cells.sort();
    let mut rows = BTreeMap::<usize, Vec<String>>::new();
    for (place, column) in cells.chunk_by_mut(|a, b| a.0 == b.0).enumerate() {
        for (_, row, text) in column {
            // The row above is there too, so that a gap still parts two tables.
            rows.entry(row.saturating_sub(1)).or_default();
            let line = rows.entry(*row).or_default();
            line.resize(line.len().max(place.min(Sheet::MOST_COLUMNS)), String::new());
            line.push(std::mem::take(text));
        }
    }
    size::check_span(rows.len(), rows.values().map(Vec::len).max().unwrap_or_default())?;
    let sheet = Sheet { title, ..Sheet::new(rows.into_iter().map(|(row, cells)| (row + 1, cells))) };
    Ok((!sheet.lines.is_empty()).then_some(sheet))
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::input("the workbook cannot be read").with_detail(cause).with_hint("save the sheet as CSV, and import that")
}
