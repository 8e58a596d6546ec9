//! After-action reports: events → episodes → a story → a document → a format. Knows no game by name.

mod document;
pub(crate) mod kit;
pub(crate) mod map;
pub(crate) mod pictures;

pub(crate) use document::{Block, Chance, Document, Episode, Figure, Links, Paragraph, Part, Section, Span, Table};
