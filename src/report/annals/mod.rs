//! Documents about several games. They have no pictures, so each format of them is one file.

mod campaign;
mod service;

pub(crate) use campaign::{campaign, campaign_log};
pub(crate) use service::service_record;

use super::{Block, Document, Format, Links, Paragraph, Part, Section, Table, formats, html};
use crate::error::{Error, Result};

impl Document {
    pub fn to_file(&self, format: Format) -> Result<Vec<u8>> {
        let marked_up = |format| formats::marked_up(self, format, &Links::default());
        let text = match format {
            Format::Docx => return formats::docx::write(self, &[]),
            Format::Html => marked_up(Format::Blog).map(|body| html::plain_page(&self.title, &body)),
            _ => marked_up(format),
        };
        text.map(String::into_bytes).ok_or_else(|| Error::input("Lonelog is a record of play, and this has none"))
    }
}

fn section(heading: impl Into<String>, blocks: Vec<Block>) -> Section {
    Section { part: Part::Opening, heading: heading.into(), blocks, episodes: Vec::new() }
}

fn paragraph(text: String) -> Block {
    Block::Paragraph(Paragraph { text, ..Paragraph::default() })
}

/// None if it has no rows.
fn table(caption: &str, header: &[&str], rows: Vec<Vec<String>>) -> Option<Block> {
    let header = header.iter().map(|name| (*name).to_owned()).collect();
    (!rows.is_empty()).then(|| Block::Table(Table { caption: caption.to_owned(), header, rows }))
}

/// "7 March 2026 to 2 May 2026".
fn days(mut days: impl Iterator<Item = chrono::NaiveDate>) -> String {
    let first = days.next();
    let ends = first.into_iter().chain(days.last().filter(|last| Some(*last) != first));
    ends.map(|day| day.format("%-d %B %Y").to_string()).collect::<Vec<_>>().join(" to ")
}
