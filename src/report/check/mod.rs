//! Finds the mistakes in phrases and HTML templates by reading them, since a wording may go untried for many games.

mod known;
mod page;
mod phrases;
mod shape;
mod template;
#[cfg(test)]
mod tests;
mod variables;

pub(crate) use known::Known;
pub(crate) use page::in_page;
pub(crate) use phrases::{in_phrases, is_phrases};

use crate::rules::{Fault, Spot};
use crate::text::{excerpt, near_miss};

/// How many findings in one file are shown.
pub(crate) const MOST_LISTED: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gravity {
    /// The file cannot be used at all.
    Unreadable,
    /// A report can be written, but this part of the file does nothing.
    Mistake,
    /// A name that wardiary does not know, but that may be the player's own.
    Doubt,
}

pub(crate) struct Finding {
    pub gravity: Gravity,
    pub fault: Fault,
}

/// A name that means nothing where it stands, or some other slip.
struct Slip {
    gravity: Gravity,
    word: String,
    /// Where it begins in the text that was read.
    offset: usize,
    message: String,
}

impl Slip {
    fn new(gravity: Gravity, word: &str, message: String) -> Self {
        Self { gravity, word: word.to_owned(), offset: 0, message }
    }

    /// `what` is as in "filter". It is a mistake for certain if `names` are all that there can be, or it is nearly one.
    fn unknown<'a>(what: &str, word: &str, names: impl IntoIterator<Item = &'a str>, are_all: bool) -> Self {
        // Of two that are as near, the one of the same length is the likelier.
        let mut names: Vec<&str> = names.into_iter().collect();
        names.sort_by_key(|name| name.len().abs_diff(word.len()));
        let meant = near_miss(word, names);
        let suggestion = meant.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
        let gravity = if are_all || meant.is_some() { Gravity::Mistake } else { Gravity::Doubt };
        Self::new(gravity, word, format!("`{}` is no {what}{suggestion}", excerpt(word)))
    }

    /// Where nothing like it is known, this says what is.
    fn or_advise(mut self, advice: &str) -> Self {
        if !self.message.ends_with('?') {
            self.message = format!("{}; {advice}", self.message);
        }
        self
    }

    /// `source` is the text that was read, which stands at `path` in the file.
    fn found_in(self, source: &str, path: String, place: &str) -> Finding {
        let before = source.get(..self.offset).unwrap_or_default();
        let nth = crate::text::whole_words(before, &self.word).count();
        let fault = Fault { at: Spot::Word { path, word: self.word, nth }, text: format!("{place}{}", self.message) };
        Finding { gravity: self.gravity, fault }
    }
}
