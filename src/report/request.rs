//! Which report is wanted.

use super::Format;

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

    /// Lonelog is a record of all the play, and has no short form.
    pub(super) fn is_short(&self) -> bool {
        self.short && self.format != Format::Lonelog
    }
}
