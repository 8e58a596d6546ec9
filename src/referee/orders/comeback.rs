//! The `return` command: a unit comes back into play, and never with no strength.

use super::wounds::match_models_to_wounds;
use super::{Done, next_word, nothing_more};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::referee::unit_names::{take_unit_name, unit_named};
use crate::referee::values::whole_number;
use crate::referee::{Ask, Guess, Step, Table, Why, Words};
use crate::rules::{LARGEST, Unit};
use crate::text::{Id, resolve};

/// In a stored `return`, it stands for the strength that is asked for. Without it, none is.
const ASKED: &str = "?";

pub(super) fn bring_back(table: &mut Table, words: Words) -> Done {
    let (mut words, answers) = words.split_answers();
    let unit = next_unit_out_of_play(&mut words, table)?;
    let state = table.state();
    let stat = state.strength_stat(&unit).cloned();
    let is_stat = |word: &str| stat.as_ref().is_some_and(|stat| word.eq_ignore_ascii_case(stat));
    let said = words.rest().replace('=', " ");
    let mut said = said.split_whitespace().filter(|word| !is_stat(word) && *word != "with");
    let is_spent = !table.is_stored && state.spent_strength(&unit).is_some();
    let strength = said.next().or(is_spent.then_some(ASKED));
    nothing_more(Words::new(said.next().unwrap_or_default()))?;
    table.answer_next_with(answers.rest());

    let given = strength.filter(|word| *word != ASKED).map(|word| whole_number(word, 1, LARGEST)).transpose()?;
    let stated = given.map(|given| given.to_string()).or(strength.map(str::to_owned)).unwrap_or_default();
    table.restate(format!("return {} {stated}", unit.id).trim_end());

    let regained = match (strength, stat, given) {
        (None, ..) => None,
        (_, None, _) => return Err(Error::input(format_args!("{} has no strength to set", unit.id)).into()),
        (_, Some(stat), Some(given)) => Some((given, stat)),
        (_, Some(stat), None) => Some((ask_strength(table, &unit, &stat)?, stat)),
    };
    table.emit(Event::UnitReturned { unit: unit.id.clone() });
    let told = regained.as_ref().map(|(to, stat)| format!(": {stat} {to}")).unwrap_or_default();
    table.say(format_args!("{} is back in play{told}.", unit.name));
    if let Some((to, stat)) = regained {
        table.set_stat(&unit.id, &stat, to, &Why::new("returned"));
        match_models_to_wounds(table, &unit.id, &Why::new("returned"));
    }
    Ok(())
}

fn next_unit_out_of_play(words: &mut Words, table: &Table) -> Result<Unit> {
    let state = table.state();
    let gone = || state.units.iter().filter(|unit| !unit.in_play());
    let word = match take_unit_name(words, table) {
        Some(id) => id.to_string(),
        None => next_word(words, "the unit")?,
    };
    let by_id = resolve("unit out of play called", &word, gone().map(|unit| unit.id.as_str())).map(Id::new);
    let by_name = || gone().find(|unit| unit.name.eq_ignore_ascii_case(&word)).map(|unit| unit.id.clone());
    let id = by_id.or_else(|error| by_name().or_else(|| unit_named(&word, state).ok()).ok_or(error))?;
    let unit = gone().find(|unit| unit.id == id).cloned();
    unit.ok_or_else(|| Error::input(format_args!("{id} is already in play")))
}

fn ask_strength(table: &mut Table, unit: &Unit, stat: &str) -> Step<i64> {
    let mustered = table.state().mustered.iter().find(|own| own.id == unit.id);
    let full = mustered.map_or(1, |own| own.stat(stat)).max(1);
    let text = format_args!("{}: {stat} 0. Back in play with what strength?", unit.name);
    table.number(Ask::observation("strength", text).by(&unit.id), 1..=LARGEST, Guess::Offer(full))
}
