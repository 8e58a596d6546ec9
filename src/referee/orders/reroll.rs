//! The `reroll` command: some dice of the last roll are thrown again. The old faces stay on record.

use super::roll::{label, split_faces, told};
use super::{Done, Stopped, allow_in_aftermath, restate_unreserved};
use crate::dice::{Dice, Die, Faces, Need, Throw};
use crate::error::{Error, Result};
use crate::event::{Event, FAILED, PASSED, Rerolled, Rolled};
use crate::referee::{Roll, Table, Words};
use crate::state::LastRoll;
use crate::text::{Id, excerpt};

/// The key of the dice that are thrown again.
const REROLL: &str = "reroll";

pub(super) fn reroll(table: &mut Table, words: Words) -> Done {
    let last = table.state().last_roll.clone().ok_or_else(|| Error::input("there has been no roll this turn"))?;
    if let Some(chart) = &last.chart {
        let error = Error::input(format_args!("the last roll was on the chart {chart}"));
        return Err(error.with_hint(format_args!("`table {chart}` rolls on it again")).into());
    }
    let dice: Dice = last.dice.parse()?;
    let need: Option<Need> = last.need.as_deref().map(str::parse).transpose()?;
    let (chosen, new_faces) = split_faces(words.rest());
    let places = places_of(chosen, &last, &dice)?;
    let old: Vec<i64> = places.iter().map(|place| last.faces[*place]).collect();
    restate_unreserved(table, REROLL, if places.is_empty() { "all".to_owned() } else { spaced(&old) });
    allow_in_aftermath(table)?;
    let reason = format_args!("a re-roll changes nothing that the referee has done; `amend` corrects a roll");
    table.require(REROLL, table.commands.is_empty(), reason)?;
    table.answer_next_with(new_faces);

    let label = label(&last.key, last.actor.as_ref(), table.state());
    let thrown = match places[..] {
        [] => throw(table, &dice, &last, &label)?,
        _ => throw_some(table, &dice, &places, &last, &label)?,
    };
    let verdict = |(need, total): (Need, i64)| Id::new(if need.is_met_by(total) { PASSED } else { FAILED });
    let outcome = need.zip(thrown.total).map(verdict);
    let now = Rolled { key: last.key, dice: last.dice, need: last.need, outcome, ..thrown };
    let change = match now.faces.is_empty() || last.faces.is_empty() {
        true => String::new(),
        false => format!(" {} → {}", spaced(&last.faces), spaced(&now.faces)),
    };
    table.say(format_args!("{label}, re-rolled{change}: {}.", told(&now, &dice)));
    table.emit(Event::Rerolled(Box::new(Rerolled { was: last.faces.to_vec(), now })));
    Ok(())
}

/// Where each of the faces named lies in the roll. `1s` is every 1. None at all means the whole roll.
fn places_of(chosen: &str, last: &LastRoll, dice: &Dice) -> Result<Vec<usize>> {
    let chosen = chosen.replace(',', " ");
    if chosen.trim().is_empty() || chosen.trim().eq_ignore_ascii_case("all") {
        return Ok(Vec::new());
    }
    let handful = dice.handful();
    if last.faces.len() != handful.len() {
        let why = if last.faces.is_empty() { "was recorded without its faces" } else { "has had extra dice" };
        return Err(Error::input(format_args!("the last roll {why}")).with_hint("`reroll all` throws all of it again"));
    }
    let mut places = Vec::new();
    for word in chosen.split_whitespace() {
        let face = word.strip_suffix('s').unwrap_or(word);
        let shows_it = |place: &usize| handful[*place].read(face).is_ok_and(|face| face == last.faces[*place]);
        let found: Vec<usize> = (0..handful.len()).filter(|place| !places.contains(place)).filter(shows_it).collect();
        let Some(first) = found.first() else {
            let error = Error::input(format_args!("the last roll has no {} to throw again", excerpt(face)));
            return Err(error.with_hint(format_args!("it was {} on {dice}", excerpt(&spaced(&last.faces)))));
        };
        if found.iter().any(|place| handful[*place] != handful[*first]) {
            let error = Error::input(format_args!("dice of more than one kind show {face}"));
            return Err(error.with_hint("record it as a new `roll`"));
        }
        places.extend(&found[..if face == word { 1 } else { found.len() }]);
    }
    Ok(places)
}

/// Throws the dice at `places`, and any extra dice that their new faces call for.
fn throw_some(
    table: &mut Table,
    dice: &Dice,
    places: &[usize],
    last: &LastRoll,
    label: &str,
) -> Result<Rolled, Stopped> {
    let handful = dice.handful();
    let again: Vec<Die> = places.iter().map(|place| handful[*place]).collect();
    let runs: Vec<String> = again.chunk_by(Die::eq).map(|run| Dice::of(run.len() as u32, run[0]).to_string()).collect();
    let thrown = throw_for_faces(table, &runs.join("+").parse()?, last, label)?;
    let mut faces: Faces = last.faces.clone();
    places.iter().zip(&thrown.faces).for_each(|(place, face)| faces[*place] = *face);
    loop {
        match dice.throw(&faces)? {
            Throw::Total(total) => return Ok(Rolled { faces: faces.to_vec(), total: Some(total), ..thrown }),
            Throw::Wants(die) => faces.extend(throw_for_faces(table, &Dice::of(1, die), last, label)?.faces),
        }
    }
}

fn throw_for_faces(table: &mut Table, dice: &Dice, last: &LastRoll, label: &str) -> Result<Rolled, Stopped> {
    let thrown = throw(table, dice, last, label)?;
    if thrown.faces.is_empty() {
        return Err(Error::input(format_args!("each die of the {dice} needs its new face")).into());
    }
    Ok(thrown)
}

fn throw(table: &mut Table, dice: &Dice, last: &LastRoll, label: &str) -> Result<Rolled, Stopped> {
    let text = format_args!("{label}, re-roll");
    let roll = Roll::new(REROLL, dice, text);
    let total = table.total(last.actor.as_ref().map_or(roll, |actor| roll.by(actor)))?;
    Ok(Rolled { total: Some(total), ..table.just_rolled().unwrap_or_default() })
}

fn spaced(faces: &[i64]) -> String {
    faces.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")
}
