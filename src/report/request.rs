//! Which report is wanted.

use super::Format;
use crate::error::{Error, Result};
use crate::text::excerpt;

/// Which report to write. The default is the full story of the current branch, in Markdown.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Report {
    pub(crate) at: Option<String>,
    pub(crate) format: Format,
    pub(crate) short: bool,
    pub(crate) rolls: bool,
    pub(crate) no_simulation: bool,
    /// A name for errors, and the TOML.
    pub(crate) phrases: Option<(String, String)>,
    pub(crate) template: Option<String>,
    pub(crate) picture_base: Option<String>,
    /// A post's photos are named and not read, since dozens at once would fill a phone's memory.
    pub(crate) names_photos_only: bool,
}

impl Report {
    /// The full story of the current branch, in Markdown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops at a point: an entry number, `start`, `turn:3`, a branch, or `BRANCH@turn:3`.
    pub fn at(self, point: impl Into<String>) -> Self {
        Self { at: Some(point.into()), ..self }
    }

    /// Sets the format.
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// About four paragraphs and the butcher's bill.
    pub fn short(self) -> Self {
        Self { short: true, ..self }
    }

    /// Adds an appendix of every roll.
    pub fn with_rolls(self) -> Self {
        Self { rolls: true, ..self }
    }

    /// Simulates no games, which is quicker. The turning point is then the weightiest moment.
    pub fn without_simulation(self) -> Self {
        Self { no_simulation: true, ..self }
    }

    /// Lays phrases of your own, as TOML, over the game's.
    pub fn phrases(self, toml: impl Into<String>) -> Self {
        Self { phrases: Some(("the phrases".to_owned(), toml.into())), ..self }
    }

    /// Gives the HTML format a template of your own.
    pub fn template(self, template: impl Into<String>) -> Self {
        Self { template: Some(template.into()), ..self }
    }

    /// Links to the pictures in this folder on the web, such as `https://example.com/battle`, where you will put them.
    pub fn picture_base(self, address: impl Into<String>) -> Self {
        Self { picture_base: Some(address.into()), ..self }
    }

    /// Refuses an address that would only give broken links.
    pub(super) fn check_picture_base(&self) -> Result<()> {
        let Some(base) = self.picture_base.as_deref().map(str::trim) else { return Ok(()) };
        if self.format.holds_pictures() {
            return Err(Error::input("this format holds its own pictures, so it has no use for their address")
                .with_hint("leave the address out, or choose a format for a blog or a forum"));
        }
        let lower = base.to_lowercase();
        let host = ["https://", "http://"].iter().find_map(|scheme| lower.strip_prefix(scheme));
        let is_whole = host.is_some_and(|host| host.starts_with(char::is_alphanumeric));
        let is_on_site = ["/", "./", "../"].iter().any(|start| base.starts_with(start));
        let is_forum = matches!(self.format, Format::Bbcode | Format::Bgg);
        if !(is_whole || is_on_site && !is_forum) || base.contains(['?', '#']) || base.contains(char::is_control) {
            return Err(Error::input(format_args!("`{}` is not the address of a folder on the web", excerpt(base)))
                .with_hint("give what comes before a picture's name, as in https://example.com/battle"));
        }
        Ok(())
    }

    /// Lonelog is a record of all the play, and has no short form.
    pub(super) fn is_short(&self) -> bool {
        self.short && self.format != Format::Lonelog
    }
}
