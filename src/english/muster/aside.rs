//! What a list may say of a unit that is no part of the record: "in reserve", "on the left", "with bows".

use super::item::{is_machine, is_troops};
use super::phrase::{after_all, listed_end, phrase_end};
use crate::english::syntax::{Kind, Words};
use crate::lexicon::{Class, ForceWords};

/// The most words in the name of a place or a weapon.
const LONGEST: usize = 3;

/// The first token from `at` on that is in no aside.
pub(super) fn after_asides(words: &Words, mut at: usize) -> usize {
    loop {
        let start = after_all(words, at, ",");
        let end = listed_end(words, start, ForceWords::Adding)
            .or_else(|| phrase_end(words, start, "with him|with her|strong|in all|in total|in command|in charge"))
            .or_else(|| place(words, start))
            .or_else(|| arms(words, start));
        let Some(end) = end else { return at };
        at = end;
    }
}

fn run_end(words: &Words, start: usize) -> Option<usize> {
    let is_plain = |at: &usize| words.kind(*at) == Some(Kind::Word) && !words.has(*at, Class::is_grammar);
    (start..=start + LONGEST).find(|at| !is_plain(at)).filter(|end| *end > start)
}

fn place(words: &Words, at: usize) -> Option<usize> {
    let article = phrase_end(words, at, "on|in|at|behind|by|near|holding|guarding|defending")?;
    let start = phrase_end(words, article, "the|my|his|her|their")?;
    if let Some(end) = phrase_end(words, start, "left|right") {
        return Some(after_all(words, end, "flank|wing"));
    }
    let end = run_end(words, start)?;
    (words.is(end - 1, Class::Ground).is_some() && !(start..end).any(|at| is_troops(words, at))).then_some(end)
}

fn arms(words: &Words, at: usize) -> Option<usize> {
    let start = after_all(words, phrase_end(words, at, "armed with|with|each with|all with")?, "a|an");
    let end = run_end(words, start)?;
    (words.is(end - 1, Class::Weapon).is_some() && !is_machine(words.word(end - 1))).then_some(end)
}
