//! The `word` command: the player teaches a word of their own.

use super::{Done, restate_unreserved};
use crate::error::Error;
use crate::event::Event;
use crate::referee::words::as_word;
use crate::referee::{Table, Words};
use crate::text::excerpt;

pub(super) fn teach(table: &mut Table, words: Words) -> Done {
    let (word, means) = words.rest().split_once('=').ok_or_else(|| Error::input("the `=` is missing"))?;
    let (word, means) = (tidied(word), tidied(means));
    if !word.contains(char::is_alphabetic) {
        return Err(Error::input("the word to teach is missing").into());
    }
    if means.is_empty() && table.state().wording.words.get(&word).is_none() {
        return Err(Error::input(format_args!("`{}` has not been taught", excerpt(&word))).into());
    }
    let stated = if means.is_empty() { "".into() } else { as_word(&means) };
    restate_unreserved(table, "word", format_args!("{} = {stated}", as_word(&word)));
    table.say(match means.as_str() {
        "" => format!("`{word}` is forgotten."),
        _ => format!("`{word}` now means `{means}`."),
    });
    table.emit(Event::WordSet { word: word.into(), means });
    Ok(())
}

/// Without its quotes, in lower case and with single spaces.
fn tidied(text: &str) -> String {
    Words::new(text).name().to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}
