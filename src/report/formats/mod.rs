//! A document, written out in one format or another.

mod markdown;
mod markup;

use super::{Document, Links};

/// The formats of a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Format {
    /// Markdown
    #[default]
    #[value(name = "md")]
    Markdown,
    /// One file with its pictures, a chart of the chances and a replay
    Html,
}

/// None for HTML, which needs the journal as well as the document.
pub(crate) fn render(document: &Document, format: Format, links: &Links) -> Option<String> {
    match format {
        Format::Markdown => Some(markup::write(&markdown::Markdown, document, links)),
        Format::Html => None,
    }
}
