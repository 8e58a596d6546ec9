//! The `roll` command: the player's own rolls.

use super::{Done, allow_in_aftermath};
use crate::dice::{Dice, Need};
use crate::error::{Error, Result};
use crate::event::{Rolled, Wants};
use crate::referee::unit_names::actor_named;
use crate::referee::{Roll, Table, Words, in_quotes};
use crate::state::State;
use crate::text::{Id, capitalised, counted};

/// The key of a roll that is not said to be for anything.
const PLAIN_ROLL: &str = "roll";

/// The parts of `roll DICE by UNIT for PURPOSE need N`.
#[derive(Default)]
struct Clauses {
    dice: String,
    by: String,
    purpose: String,
    need: String,
}

impl Clauses {
    fn read(mut words: Words) -> Self {
        let mut clauses = Self::default();
        let mut clause = &mut clauses.dice;
        while let (quoted, Some(word)) = (words.next_is_quoted(), words.next()) {
            match word.to_lowercase().as_str() {
                "by" if !quoted => clause = &mut clauses.by,
                "for" | "#" if !quoted => clause = &mut clauses.purpose,
                "need" | "needs" | "needing" if !quoted => clause = &mut clauses.need,
                _ => *clause = format!("{clause} {word}").trim().to_owned(),
            }
        }
        clauses
    }
}

/// The `for` clause, with quotes only if it would read back otherwise without them, as `stand by` would.
fn stated_purpose(key: &str) -> String {
    let plain = format!(" for {key}");
    if Clauses::read(Words::new(&plain)).purpose == key { plain } else { format!(" for {}", in_quotes(key)) }
}

/// Splits at an `=` that is no part of a comparison, since `d6=4` means that a 4 was rolled.
pub(super) fn split_faces(line: &str) -> (&str, &str) {
    let is_lone = |at: &usize| !line[..*at].ends_with(['<', '>', '=']) && !line[at + 1..].starts_with('=');
    line.match_indices('=').map(|(at, _)| at).find(is_lone).map_or((line, ""), |at| (&line[..at], &line[at + 1..]))
}

/// Who a `by` clause names, if there is one.
pub(super) fn rolled_by(word: &str, state: &State) -> Result<Option<Id>> {
    (!word.is_empty()).then(|| actor_named(word, state)).transpose()
}

pub(super) fn roll(table: &mut Table, words: Words) -> Done {
    let (line, faces) = split_faces(words.rest());
    let clauses = Clauses::read(Words::new(line));
    if clauses.dice.is_empty() {
        return Err(Error::input("the dice are missing").into());
    }
    let dice: Dice = clauses.dice.parse()?;
    if dice.handful().is_empty() {
        return Err(Error::input(format_args!("there are no dice in `{dice}`")).into());
    }
    let actor = rolled_by(&clauses.by, table.state())?;
    let need: Option<Need> = (!clauses.need.is_empty()).then(|| clauses.need.replace(' ', "").parse()).transpose()?;
    let key = if clauses.purpose.is_empty() { PLAIN_ROLL.to_owned() } else { clauses.purpose.to_lowercase() };
    let stated = [
        actor.as_ref().map(|actor| format!(" by {actor}")),
        (key != PLAIN_ROLL).then(|| stated_purpose(&key)),
        need.map(|need| format!(" need {}", need.to_string().replace('=', "=="))),
    ];
    table.restate(format_args!("roll {dice}{}", stated.into_iter().flatten().collect::<String>()));
    allow_in_aftermath(table)?;
    table.answer_next_with(faces);

    let label = label(&key, actor.as_ref(), table.state());
    let text = format_args!("{label}");
    let roll = Roll::new(&key, &dice, text);
    let roll = actor.as_ref().map_or(roll, |actor| roll.by(actor));
    match need {
        Some(need) => _ = table.test_anyway(roll, need)?,
        None if dice.most_hits().is_some() => _ = table.total(roll.wanting(Wants::High))?,
        None => _ = table.total(roll)?,
    }
    if let Some(rolled) = table.just_rolled() {
        table.say(format_args!("{label}: {}.", told(&rolled, &dice)));
    }
    Ok(())
}

/// Who rolls and what for.
pub(super) fn label(key: &str, actor: Option<&Id>, state: &State) -> String {
    actor.map_or_else(|| capitalised(key), |actor| format!("{}, {key}", state.name_of(actor)))
}

/// What a roll came to, as in "8 on 2d6+1, passed".
pub(super) fn told(rolled: &Rolled, dice: &Dice) -> String {
    let total = rolled.total.map(|total| match dice.most_hits() {
        Some(_) => format!("{} on {dice}", counted(total, "hit", "hits")),
        None => format!("{total} on {dice}"),
    });
    total.into_iter().chain(rolled.outcome.as_ref().map(Id::to_string)).collect::<Vec<_>>().join(", ")
}
