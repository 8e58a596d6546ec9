//! Measures an OpenDocument workbook before it is read, since a few bytes of one can repeat a cell a million times.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

/// A long text counts as one more cell for each so many bytes.
const BYTES_A_CELL: usize = 100;
/// The workbook's reader spells out no more than these in a cell.
const MOST_SPACES: usize = 32_767;

/// The cells from each sheet's first corner to its last entry, in all. Blank rows and columns beyond that cost nothing.
pub(super) fn cells_spanned(content: &[u8]) -> quick_xml::Result<usize> {
    let mut reader = Reader::from_reader(content);
    let (mut all, mut sheet) = (0_usize, Span::default());
    loop {
        let (tag, has_content) = match reader.read_event()? {
            Event::Start(tag) => (tag, true),
            Event::Empty(tag) => (tag, false),
            Event::Eof => return Ok(all.saturating_add(sheet.cells())),
            _ => continue,
        };
        match tag.name().into_inner() {
            "table:table" => all = all.saturating_add(std::mem::take(&mut sheet).cells()),
            "table:table-row" => sheet.begin_row(repeats(&tag, "table:number-rows-repeated")),
            "table:table-cell" | "table:covered-table-cell" => {
                let text = if has_content { length_of_text(&mut reader, &tag)? } else { 0 };
                let bytes = holds_anything(&tag).then(|| tag.len() + text);
                sheet.add_cells(repeats(&tag, "table:number-columns-repeated"), bytes);
            }
            _ => {}
        }
    }
}

/// Reads to the end of a cell, in which one tag can stand for a run of spaces.
fn length_of_text(reader: &mut Reader<&[u8]>, cell: &BytesStart) -> quick_xml::Result<usize> {
    let (start, mut spaces) = (reader.buffer_position(), 0_usize);
    loop {
        match reader.read_event()? {
            Event::Start(tag) | Event::Empty(tag) if tag.name().into_inner() == "text:s" => {
                spaces = spaces.saturating_add(repeats(&tag, "text:c"));
            }
            Event::End(tag) if tag.name() == cell.name() => break,
            Event::Eof => break,
            _ => {}
        }
    }
    Ok((reader.buffer_position() - start) as usize + spaces.min(MOST_SPACES))
}

fn repeats(tag: &BytesStart, name: &str) -> usize {
    tag.try_get_attribute(name).ok().flatten().and_then(|own| own.value.parse().ok()).unwrap_or(1)
}

fn holds_anything(cell: &BytesStart) -> bool {
    let mut names = cell.attributes().flatten().map(|own| own.key.into_inner());
    names.any(|name| name.contains("value") || name.contains("formula"))
}

#[derive(Default)]
struct Span {
    /// How far the reading has come, and how often the present row is repeated.
    rows: usize,
    columns: usize,
    row_repeats: usize,
    /// How far the entries reach.
    height: usize,
    width: usize,
    for_long_text: usize,
}

impl Span {
    fn begin_row(&mut self, repeats: usize) {
        (self.rows, self.columns, self.row_repeats) = (self.rows.saturating_add(repeats), 0, repeats);
    }

    /// Blank cells have no `bytes`.
    fn add_cells(&mut self, repeats: usize, bytes: Option<usize>) {
        self.columns = self.columns.saturating_add(repeats);
        let Some(bytes) = bytes else { return };
        (self.height, self.width) = (self.rows, self.width.max(self.columns));
        let extra = (bytes / BYTES_A_CELL).saturating_mul(repeats).saturating_mul(self.row_repeats);
        self.for_long_text = self.for_long_text.saturating_add(extra);
    }

    fn cells(&self) -> usize {
        self.height.saturating_mul(self.width).saturating_add(self.for_long_text)
    }
}
