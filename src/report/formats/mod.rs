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
use crate::error::{Error, Result};
use crate::play::Session;
use crate::text::excerpt;

/// The formats of a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Markdown.
    #[default]
    Markdown,
    /// One file with its pictures, a chart of the chances and a replay.
    Html,
    /// Plain HTML to paste into a blog.
    Blog,
    /// Plain text.
    Text,
    /// BBCode for most forums.
    Bbcode,
    /// BBCode for BoardGameGeek.
    Bgg,
    /// The record of play, in the Lonelog notation.
    Lonelog,
}

/// A format as front ends offer it.
pub(crate) struct Named {
    format: Format,
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub about: &'static str,
}

const fn named(format: Format, name: &'static str, aliases: &'static [&'static str], about: &'static str) -> Named {
    Named { format, name, aliases, about }
}

impl Format {
    pub(crate) const ALL: &[Named] = &[
        named(Self::Markdown, "md", &["markdown"], "Markdown"),
        named(Self::Html, "html", &[], "One file with its pictures, a chart of the chances and a replay"),
        named(Self::Blog, "blog", &[], "Plain HTML to paste into a blog"),
        named(Self::Text, "text", &["txt"], "Plain text"),
        named(Self::Bbcode, "bbcode", &[], "BBCode for most forums"),
        named(Self::Bgg, "bgg", &[], "BBCode for BoardGameGeek"),
        named(Self::Lonelog, "lonelog", &[], "The record of play, in the Lonelog notation"),
    ];

    pub(crate) fn named(name: &str) -> Result<Self> {
        let lower = name.to_lowercase();
        let found = Self::ALL.iter().find(|own| own.name == lower || own.aliases.contains(&lower.as_str()));
        found.map(|own| own.format).ok_or_else(|| Error::input(format_args!("there is no format `{}`", excerpt(name))))
    }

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
