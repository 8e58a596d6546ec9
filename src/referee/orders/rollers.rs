//! `dice` and `cards`: whether the player or wardiary supplies them.

use super::{Done, next_word, nothing_more};
use crate::error::Result;
use crate::event::{Event, Roller};
use crate::referee::{Table, Words};
use crate::text::resolve;

pub(super) fn who_rolls(table: &mut Table, words: Words) -> Done {
    let dice = roller(table, "dice", words)?;
    // The cards follow the dice, unless the player has parted them.
    let state = table.state();
    set_rollers(table, dice, if state.cards == state.dice { dice } else { state.cards });
    Ok(())
}

pub(super) fn who_draws(table: &mut Table, words: Words) -> Done {
    let cards = roller(table, "cards", words)?;
    set_rollers(table, table.state().dice, cards);
    Ok(())
}

fn roller(table: &mut Table, verb: &str, mut words: Words) -> Result<Roller> {
    let word =
        resolve("setting", &next_word(&mut words, "`auto` or `table`")?, ["auto", "table"]).map_err(|error| {
            error.with_hint(format_args!("type `{verb} auto` or `{verb} table`; to record a roll, use `roll`"))
        })?;
    nothing_more(words)?;
    table.restate(format_args!("{verb} {word}"));
    Ok(if word == "auto" { Roller::Auto } else { Roller::Table })
}

fn set_rollers(table: &mut Table, dice: Roller, cards: Roller) {
    table.emit(Event::RollerSet { dice, cards });
    table.say(match (dice, cards) {
        (Roller::Auto, Roller::Auto) => "wardiary rolls the dice and draws the cards.",
        (Roller::Auto, Roller::Table) => "wardiary rolls the dice; you draw the cards.",
        (Roller::Table, Roller::Auto) => "You roll the dice; wardiary draws the cards.",
        (Roller::Table, Roller::Table) => "You roll the dice and draw the cards.",
    });
}
