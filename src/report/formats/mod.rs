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
}

pub(crate) fn render(document: &Document, format: Format, links: &Links) -> String {
    match format {
        Format::Markdown => markup::write(&markdown::Markdown, document, links),
    }
}
