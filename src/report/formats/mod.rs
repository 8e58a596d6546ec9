//! A document, written out in one format or another.

mod bbcode;
mod blog;
mod lonelog;
mod markdown;
mod markup;
mod text;

use std::path::Path;

use bbcode::Forum;
use markup::Markup;

use super::{Document, Links};
use crate::error::Result;
use crate::play::Session;

/// The formats of a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Format {
    /// Markdown
    #[default]
    #[value(name = "md", alias = "markdown")]
    Markdown,
    /// One file with its pictures, a chart of the chances and a replay
    Html,
    /// Plain HTML to paste into a blog
    Blog,
    /// Plain text
    #[value(alias = "txt")]
    Text,
    /// BBCode for most forums
    Bbcode,
    /// BBCode for BoardGameGeek
    Bgg,
    /// The record of play, in the Lonelog notation
    Lonelog,
}

impl Format {
    /// The format that a file's ending names. The longest ending counts, as in `night.blog.html`.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let endings = [
            (Self::Blog, ".blog.html .blog"),
            (Self::Lonelog, ".lonelog.md .lonelog"),
            (Self::Bgg, ".bgg.txt .bgg"),
            (Self::Bbcode, ".bbcode.txt .bbcode .bb"),
            (Self::Html, ".html .htm"),
            (Self::Text, ".txt .text"),
            (Self::Markdown, ".md .markdown"),
        ];
        endings.into_iter().find(|(_, endings)| endings.split(' ').any(|end| name.ends_with(end))).map(|(own, _)| own)
    }
}

/// None for HTML, which holds its own pictures.
pub(super) fn render(session: &Session, document: &Document, format: Format, links: &Links) -> Result<Option<String>> {
    let markup: &dyn Markup = match format {
        Format::Html => return Ok(None),
        Format::Lonelog => return lonelog::write(session, document, links).map(Some),
        Format::Markdown => &markdown::Markdown,
        Format::Blog => &blog::Blog,
        Format::Text => &text::Text,
        Format::Bbcode => &Forum::Common,
        Format::Bgg => &Forum::BoardGameGeek,
    };
    Ok(Some(markup::write(markup, document, links)))
}
