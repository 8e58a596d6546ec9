//! Finds set phrases among a sentence's words.

use crate::english::syntax::Words;
use crate::lexicon::{ForceWords, lexicon};

fn end_of(words: &Words, at: usize, phrase: &str) -> Option<usize> {
    phrase.split(' ').try_fold(at, |at, word| (words.word(at) == word).then_some(at + 1))
}

/// The end of the first of these phrases that stands here. They are parted by `|`.
pub(super) fn phrase_end(words: &Words, at: usize, phrases: &str) -> Option<usize> {
    phrases.split('|').find_map(|phrase| end_of(words, at, phrase))
}

pub(super) fn after_all(words: &Words, mut at: usize, phrases: &str) -> usize {
    while let Some(end) = phrase_end(words, at, phrases) {
        at = end;
    }
    at
}

/// The end of the longest phrase here that is in one of the lexicon's lists.
pub(super) fn listed_end(words: &Words, at: usize, list: ForceWords) -> Option<usize> {
    let word = Some(words.word(at)).filter(|word| !word.is_empty())?;
    let phrases = lexicon().force_words(list).iter().filter(|phrase| phrase.starts_with(word));
    phrases.filter_map(|phrase| end_of(words, at, phrase)).max()
}
