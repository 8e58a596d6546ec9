//! A document, written out in one format or another.

mod bbcode;
mod blog;
mod columns;
pub(super) mod docx;
mod lonelog;
mod markdown;
mod markup;
mod pieces;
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
    /// A Word document with its pictures. It is not text, so it can only be saved.
    Docx,
}

/// A format as front ends offer it.
pub(crate) struct Named {
    pub format: Format,
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// The endings of its files, the usual one first.
    pub endings: &'static [&'static str],
    /// The ending of a download from the page. A phone can open forum code only as `.txt`.
    pub download_ending: &'static str,
    /// It is pasted into a site, which must be given its pictures one by one.
    pub needs_uploads: bool,
    pub about: &'static str,
}

impl Format {
    pub(crate) const ALL: &[Named] = &[
        Named {
            format: Self::Markdown,
            name: "md",
            aliases: &["markdown"],
            endings: &[".md", ".markdown"],
            download_ending: ".md",
            needs_uploads: false,
            about: "Markdown",
        },
        Named {
            format: Self::Html,
            name: "html",
            aliases: &[],
            endings: &[".html", ".htm"],
            download_ending: ".html",
            needs_uploads: false,
            about: "One file with its pictures, a chart of the chances and a replay",
        },
        Named {
            format: Self::Blog,
            name: "blog",
            aliases: &[],
            endings: &[".blog.html", ".blog"],
            download_ending: ".blog.html",
            needs_uploads: true,
            about: "Plain HTML to paste into a blog",
        },
        Named {
            format: Self::Text,
            name: "text",
            aliases: &["txt"],
            endings: &[".txt", ".text"],
            download_ending: ".txt",
            needs_uploads: false,
            about: "Plain text",
        },
        Named {
            format: Self::Bbcode,
            name: "bbcode",
            aliases: &[],
            endings: &[".bbcode", ".bbcode.txt", ".bb"],
            download_ending: ".txt",
            needs_uploads: true,
            about: "BBCode for most forums",
        },
        Named {
            format: Self::Bgg,
            name: "bgg",
            aliases: &[],
            endings: &[".bgg", ".bgg.txt"],
            download_ending: ".txt",
            needs_uploads: true,
            about: "BBCode for BoardGameGeek",
        },
        Named {
            format: Self::Lonelog,
            name: "lonelog",
            aliases: &[],
            endings: &[".lonelog.md", ".lonelog"],
            download_ending: ".lonelog.md",
            needs_uploads: false,
            about: "The record of play, in the Lonelog notation",
        },
        Named {
            format: Self::Docx,
            name: "docx",
            aliases: &["word"],
            endings: &[".docx"],
            download_ending: ".docx",
            needs_uploads: false,
            about: "A Word document, with pictures",
        },
    ];

    pub(crate) fn is_text(self) -> bool {
        self != Self::Docx
    }

    pub(crate) fn holds_pictures(self) -> bool {
        matches!(self, Self::Html | Self::Docx)
    }

    pub(crate) fn download_ending(self) -> &'static str {
        Self::ALL.iter().find(|named| named.format == self).map_or("", |named| named.download_ending)
    }

    pub(crate) fn needs_uploads(self) -> bool {
        Self::ALL.iter().any(|named| named.format == self && named.needs_uploads)
    }

    pub(crate) fn named(name: &str) -> Result<Self> {
        let lower = name.to_lowercase();
        let found = Self::ALL.iter().find(|own| own.name == lower || own.aliases.contains(&lower.as_str()));
        found.map(|own| own.format).ok_or_else(|| Error::input(format_args!("there is no format `{}`", excerpt(name))))
    }

    /// The format that a file's ending names. The longest ending counts, as in `night.blog.html`.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let endings = Self::ALL.iter().flat_map(|named| named.endings.iter().map(|ending| (named.format, ending)));
        let fitting = endings.filter(|(_, ending)| name.ends_with(*ending));
        fitting.max_by_key(|(_, ending)| ending.len()).map(|(format, _)| format)
    }
}

pub(super) fn require_text(format: Format) -> Result<()> {
    let refusal = || Error::input("a Word document is not text").with_hint("save it as a file that ends in .docx");
    format.is_text().then_some(()).ok_or_else(refusal)
}

/// None for the formats that hold their own pictures.
pub(super) fn render(session: &Session, document: &Document, format: Format, links: &Links) -> Result<Option<String>> {
    if format == Format::Lonelog {
        return lonelog::write(session, document, links).map(Some);
    }
    Ok(marked_up(document, format, links))
}

/// None for a format that is more than the document in marks of its own.
pub(super) fn marked_up(document: &Document, format: Format, links: &Links) -> Option<String> {
    let markup: &dyn Markup = match format {
        Format::Html | Format::Docx | Format::Lonelog => return None,
        Format::Markdown => &markdown::Markdown,
        Format::Blog => &blog::Blog,
        Format::Text => &text::Text,
        Format::Bbcode => &Forum::Common,
        Format::Bgg => &Forum::BoardGameGeek,
    };
    Some(markup::write(markup, document, links))
}
