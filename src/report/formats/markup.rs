//! What the simple formats share: each sets the pieces of a document in its own marks.

use super::pieces::{self, Piece};
use crate::report::{Document, Links, Run, Table};

/// How one format writes each [`Piece`].
pub(super) trait Markup {
    fn heading(&self, level: usize, text: &str) -> String;
    fn paragraph(&self, runs: &[Run]) -> String;
    fn remark(&self, text: &str) -> String;
    /// For a format with no small print, it is one more remark.
    fn footnote(&self, text: &str) -> String {
        self.remark(text)
    }
    fn quotation(&self, paragraphs: &[String]) -> String;
    fn list(&self, items: &[String]) -> String;
    fn table(&self, table: &Table) -> String;
    fn picture(&self, link: &str, caption: &str) -> String;
}

pub(super) fn write(markup: &dyn Markup, document: &Document, links: &Links) -> String {
    let set = |piece| {
        Some(match piece {
            Piece::Heading(level, text) => markup.heading(level, &text),
            Piece::Paragraph(runs) => markup.paragraph(&runs),
            Piece::Remark(text) => markup.remark(&text),
            Piece::Footnote(text) => markup.footnote(&text),
            Piece::Quotation(paragraphs) => markup.quotation(&paragraphs),
            Piece::List(items) => markup.list(&items),
            Piece::Table(table) => markup.table(&table),
            Piece::Picture(figure, caption) => markup.picture(links.get(figure)?, &caption),
        })
    };
    pieces::of(document).into_iter().filter_map(set).collect::<Vec<_>>().join("\n\n") + "\n"
}

/// A paragraph's runs, escaped, with each italic one between two marks.
pub(super) fn marked(runs: &[Run], escape: impl Fn(&str) -> String, [open, close]: [&str; 2]) -> String {
    let set = |run: &Run| if run.italic { format!("{open}{}{close}", escape(&run.text)) } else { escape(&run.text) };
    runs.iter().map(set).collect()
}

/// A link with nothing in it that a format would act on. What is already percent-encoded stays as it is.
pub(super) fn address(link: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~/:%@=+,".contains(&byte);
    link.bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") })
        .collect()
}
