//! What comes before a name in a list: "a", "about 30", "3x", "a pair of", "two dozen".

use super::item::{is_lettered, is_plural};
use super::phrase::{after_all, phrase_end};
use crate::english::syntax::Words;
use crate::lexicon::Class;

const ARTICLES: &str = "a single|a|an|another|the|my|our|his|her|their|some|about|around|roughly|just|only";
const SET_NUMBERS: [(&str, i64); 4] =
    [("pair of|couple of|brace of", 2), ("trio of", 3), ("half a dozen|half dozen", 6), ("dozen", 12)];

pub(super) struct Quantity {
    pub count: Option<i64>,
    pub is_indefinite: bool,
    /// Where the name begins.
    pub end: usize,
}

impl Quantity {
    pub fn read(words: &Words, start: usize) -> Self {
        let at = if is_lettered(words, start) { start } else { after_all(words, start, ARTICLES) };
        let is_indefinite = at > start && ["a", "an", "another", "some"].contains(&words.word(start));
        let set = SET_NUMBERS.iter().find_map(|(phrases, count)| Some((*count, phrase_end(words, at, phrases)?)));
        let counted = || {
            let count = words.number(at).filter(|_| !(begins_name(words, at) || is_indefinite && at == start + 1))?;
            Some(match words.word(at + 1) {
                "dozen" => (count * 12, at + 2),
                "x" | "×" | "more" => (count, at + 2),
                _ => (count, at + 1),
            })
        };
        match set.or_else(counted) {
            Some((count, end)) => Self { count: Some(count), is_indefinite: false, end },
            None => Self { count: None, is_indefinite, end: at },
        }
    }
}

/// The number of "92 Squadron" or "12-pounder".
fn begins_name(words: &Words, at: usize) -> bool {
    let is_formation = |word: usize| words.is(word, Class::Group).is_some() && !is_plural(words.word(word));
    let is_title = words.word(at).starts_with(|c: char| c.is_ascii_digit())
        && words.is_proper(at + 1)
        && (at + 1..at + 3).any(is_formation);
    is_title || words.is_glued(at + 1) && words.word(at + 1) != "x" && !words.is_mark(at + 1, '×')
}
