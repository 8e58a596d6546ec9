//! The walk through a document that all the simple formats share.

use crate::report::{Block, Document, Links, Table};
use crate::text::printable;

/// How one format writes each thing. Every method is given one line of plain text, and must escape it.
pub(super) trait Markup {
    /// Level 1 is the title.
    fn heading(&self, level: usize, text: &str) -> String;
    fn paragraph(&self, text: &str) -> String;
    /// A byline, a caption or the turns of an episode.
    fn remark(&self, text: &str) -> String;
    fn quotation(&self, text: &str) -> String;
    fn list(&self, items: &[String]) -> String;
    fn table(&self, table: &Table) -> String;
    fn picture(&self, link: &str, caption: &str) -> String;
}

pub(super) fn write(markup: &dyn Markup, document: &Document, links: &Links) -> String {
    let mut pieces = vec![markup.heading(1, &line(&document.title)), markup.remark(&line(&document.byline))];
    let block = |block: &Block| match block {
        Block::Paragraph(paragraph) => Some(markup.paragraph(&line(&paragraph.text))),
        Block::Note { text, .. } => Some(markup.quotation(&line(text))),
        Block::List(items) => Some(markup.list(&lines(items))),
        Block::Table(Table { caption, header, rows }) => Some(markup.table(&Table {
            caption: line(caption),
            header: lines(header),
            rows: rows.iter().map(|row| lines(row)).collect(),
        })),
        Block::Figure { figure, caption } => links.get(figure).map(|link| markup.picture(link, &line(caption))),
        Block::Chances(_) => None,
    };
    let given = |text: &String| Some(line(text)).filter(|text| !text.is_empty());
    for section in &document.sections {
        pieces.extend(given(&section.heading).map(|heading| markup.heading(2, &heading)));
        pieces.extend(section.blocks.iter().filter_map(block));
        for episode in &section.episodes {
            let star = if episode.highlighted { "★ " } else { "" };
            pieces.extend(given(&episode.heading).map(|heading| markup.heading(3, &format!("{star}{heading}"))));
            pieces.extend(given(&episode.when).map(|when| markup.remark(&when)));
            pieces.extend(episode.blocks.iter().filter_map(block));
        }
    }
    pieces.join("\n\n") + "\n"
}

/// Text on one line, with no control characters.
pub(super) fn line(text: &str) -> String {
    printable(text).replace(['\n', '\u{2028}', '\u{2029}'], " ").trim().to_owned()
}

fn lines(texts: &[String]) -> Vec<String> {
    texts.iter().map(|text| line(text)).collect()
}

/// A table's header and rows, with each cell padded to its column's width.
pub(super) fn aligned(table: &Table, escape: impl Fn(&str) -> String) -> Vec<Vec<String>> {
    let rows = std::iter::once(&table.header).chain(&table.rows);
    let mut rows: Vec<Vec<String>> = rows.map(|row| row.iter().map(|cell| escape(cell)).collect()).collect();
    for column in 0..table.header.len() {
        let widths = rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count());
        let (width, is_numeric) = (widths.max().unwrap_or_default().clamp(3, 60), table.is_numeric(column));
        for cell in rows.iter_mut().filter_map(|row| row.get_mut(column)) {
            *cell = if is_numeric { format!("{cell:>width$}") } else { format!("{cell:<width$}") };
        }
    }
    rows
}

/// A file's name as part of an address.
pub(super) fn address(link: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~/".contains(&byte);
    link.bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") })
        .collect()
}

/// A table for a fixed-width font.
pub(super) fn fixed_width(table: &Table) -> String {
    let mut rows = aligned(table, str::to_owned);
    rows.insert(1, rows[0].iter().map(|title| "-".repeat(title.chars().count())).collect());
    rows.iter().map(|row| row.join("  ").trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}
