//! `opponent`: which side wardiary plays, and how well.

use super::{Done, next_word, nothing_more, restate_unreserved};
use crate::error::Error;
use crate::event::Event;
use crate::referee::{Table, Words, side_named};
use crate::state::{Level, Opponent};
use crate::text::resolve;

pub(in crate::referee) const VERB: &str = "opponent";
const NONE: &str = "none";

pub(super) fn opponent(table: &mut Table, mut words: Words) -> Done {
    if table.commands.is_empty() {
        let error = Error::input("wardiary can play a side only in a game whose rules it knows");
        return Err(error.with_hint("`wardiary rules list` names those").into());
    }
    let named = next_word(&mut words, "the side that wardiary is to play, or `none`,")?;
    if named.eq_ignore_ascii_case(NONE) && table.state().side(NONE).is_none() {
        nothing_more(words)?;
        restate_unreserved(table, VERB, NONE);
        table.emit(Event::Remembered { key: Opponent::KEY, value: None });
        table.say("You play both sides.");
        return Ok(());
    }
    let side = side_named(&named, table.state())?;
    let level = match words.next() {
        Some(word) => Level::named(resolve("level", &word, Level::ALL.map(Level::word))?).unwrap_or_default(),
        None => Level::default(),
    };
    nothing_more(words)?;
    restate_unreserved(table, VERB, format_args!("{side} {}", level.word()));
    table.say_with(|state| format!("wardiary plays the {}, at the {} level.", state.name_of(&side), level.word()));
    table.emit(Event::Remembered { key: Opponent::KEY, value: Some(Opponent { side, level }.to_value()) });
    Ok(())
}
