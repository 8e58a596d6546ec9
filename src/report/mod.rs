//! After-action reports: events → episodes → a story → a document → a format. Knows no game by name.

mod annals;
mod archive;
mod beside;
pub(crate) mod check;
mod chronicle;
mod claim;
mod document;
mod editing;
mod edition;
mod english;
mod formats;
pub(crate) mod html;
pub(crate) mod kit;
pub(crate) mod map;
mod marks;
mod parts;
mod phrases;
pub(crate) mod pictures;
mod plan;
mod post;
mod prose;
mod request;
pub(crate) mod runs;
mod save;
mod story;
#[cfg(test)]
mod tests;
mod view;
mod warnings;
mod writing;
mod xml;

pub(crate) use annals::{campaign, campaign_log, service_record};
pub(crate) use archive::zip;
pub(crate) use document::{
    Block, Chance, Document, Episode, Figure, Links, Paragraph, Part, RunningScore, Section, Span, Table,
};
pub(crate) use editing::episode_at;
pub(crate) use edition::Member;
pub use formats::Format;
pub(crate) use parts::Outline;
pub(crate) use phrases::DEFAULTS as DEFAULT_PHRASES;
pub(crate) use pictures::{Progress, UNWATCHED, watching_search};
pub(crate) use post::Post;
pub use request::Report;
pub(crate) use runs::Run;
pub(crate) use save::save;
pub(crate) use writing::{Saved, is_zip};

/// The tag of a unit that is face down, and may be nothing.
const MARKER: &str = "marker";
/// The tag of a unit that the enemy has not seen.
const HIDDEN: &str = "hidden";
