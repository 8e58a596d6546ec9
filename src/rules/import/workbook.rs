//! The sheets of an Excel or OpenDocument workbook. A formula counts as the value that was saved with it.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Ods, Reader, Xlsx};

use super::Sheet;
use super::repeats::cells_spanned;
use crate::error::{Error, Result};

/// Of those that hold anything, in one sheet.
const MOST_CELLS: usize = 200_000;
/// Of an OpenDocument workbook, blank or not, since all of those are held in memory.
const MOST_SPANNED: usize = 2_000_000;

/// By column and then row, each counting from 0.
type Cells = Vec<(usize, usize, String)>;

pub(super) fn xlsx_sheets(bytes: &[u8]) -> Result<Vec<Sheet>> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = Vec::new();
    for name in book.sheet_names() {
        // Cell by cell, since one stray entry far away would make a whole range vast.
        let mut reader = match book.worksheet_cells_reader(&name) {
            Err(calamine::XlsxError::NotAWorksheet(_)) => continue,
            reader => reader.map_err(unreadable)?,
        };
        let mut cells = Cells::new();
        while let Some(cell) = reader.next_cell().map_err(unreadable)?.filter(|_| cells.len() <= MOST_CELLS) {
            let (row, column) = cell.get_position();
            cells.extend(text_of(&cell.get_value().clone().into()).map(|text| (column as usize, row as usize, text)));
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
    let mut sheets = Vec::new();
    for name in book.sheet_names() {
        let range = book.worksheet_range(&name).map_err(unreadable)?;
        let top = range.start().map_or(0, |(row, _)| row as usize);
        let cells = range.used_cells().filter_map(|(row, column, cell)| Some((column, top + row, text_of(cell)?)));
        sheets.extend(sheet(name, cells.take(MOST_CELLS + 1).collect())?);
    }
    Ok(sheets)
}

fn text_of(cell: &Data) -> Option<String> {
    let text = match cell {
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
    (!text.trim().is_empty()).then_some(text)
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
    let sheet = Sheet { title, ..Sheet::new(rows.into_iter().map(|(row, cells)| (row + 1, cells))) };
    Ok((!sheet.lines.is_empty()).then_some(sheet))
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::input("the workbook cannot be read").with_detail(cause).with_hint("save the sheet as CSV, and import that")
}
