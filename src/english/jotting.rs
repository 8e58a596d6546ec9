//! One line of a page of notes, and how it was set out.

use crate::lexicon::{ForceWords, lexicon};

#[derive(Debug, PartialEq)]
pub(crate) struct Jotting {
    /// Its first line in the file.
    pub number: usize,
    pub text: String,
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Plain,
    Bullet,
    /// It was marked with `#` or `==`, or underlined, or only names a part of the notes.
    Heading,
}

/// Whether a line only names a part of the notes: "the armies", "set up", "casualties:".
pub(super) fn is_section(line: &str) -> bool {
    let words = line.trim_end_matches(':').to_lowercase().replace('-', " ").replace(['\'', '’'], "");
    let words = words.strip_prefix("the ").unwrap_or(&words);
    lexicon().force_words(ForceWords::Headings).iter().any(|heading| heading == words)
}
