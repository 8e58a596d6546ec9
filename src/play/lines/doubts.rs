//! Puts a doubtful sentence to the player, with what each of its readings would do.

use std::borrow::Cow;

use crate::english::{self, Meant, retold};
use crate::error::{Error, Reading, Result};
use crate::event::{Event, Record};
use crate::play::session::verdict;
use crate::referee::{Line, Position, Supply, in_quotes, order_in_words};
use crate::text::with_full_stop;

/// Begins a line that gives a sentence and then the shorthand that it means, each in quotes.
pub(super) const SAID: &str = ":said";
const AS_A_NOTE: &str = "Keep it as a note";

/// The line that a step of English comes to.
pub(in crate::play) fn line_of(step: &Meant, position: &Position) -> Result<Line> {
    match step.shorthand.split_once(' ').filter(|_| step.is_note()) {
        Some((verb, rest)) => Ok(Line::Other { verb: verb.into(), rest: rest.to_owned() }),
        None => position.read_stored(&step.shorthand),
    }
}

/// What the steps would do, in words. They are tried without the seed, so no die is given away.
pub(super) fn try_out(steps: &[Meant], position: &Position) -> Result<String> {
    let (mut position, mut told) = (Cow::Borrowed(position), Vec::new());
    for step in steps.iter().filter(|step| !step.is_note()) {
        let (next, records) = position.after(&line_of(step, &position)?, &mut Supply::new(""))?;
        let order = position.game().ok().and_then(|game| order_in_words(&step.shorthand, &**game, position.state()));
        position = Cow::Owned(next);
        if let Some(order) = order {
            told.push(with_full_stop(order));
            continue;
        }
        for Record { events, said, .. } in records {
            told.push(retold(&events, position.state()).unwrap_or(said));
            if let Some(Event::Ended(outcome)) = events.last() {
                told.push(verdict(outcome, position.state()));
            }
        }
    }
    Ok(told.join(" ").trim().to_owned())
}

/// The error that asks which reading was meant. Those that the table would refuse are not offered.
pub(super) fn question(text: &str, asked: &str, readings: Vec<english::Reading>, position: &Position) -> Error {
    let (mut offered, mut names, mut refusal) = (Vec::<Reading>::new(), Vec::new(), None);
    for reading in readings.into_iter().filter(|reading| !reading.is_note()) {
        match try_out(&reading.steps, position) {
            Ok(label) if offered.iter().any(|earlier| earlier.label == label) => {}
            Ok(label) => {
                offered.push(Reading { label, line: spelt_out(text, &reading.steps) });
                names.extend(reading.choice.filter(|name| !names.contains(name)));
            }
            Err(error) => refusal = refusal.or(Some(error)),
        }
    }
    let is_numbered = |name: &String| name.starts_with(|c: char| c.is_ascii_digit());
    let error = match refusal {
        Some(refusal) if offered.is_empty() => refusal,
        _ if names.len() == offered.len() && names.len() > 1 && !names.iter().any(is_numbered) => {
            let numbered: Vec<String> = (1..).zip(&names).map(|(number, name)| format!("{number} {name}")).collect();
            Error::input(format_args!("{}: {}?", asked.trim_end_matches('?'), numbered.join(", ")))
        }
        _ => (1..).zip(&offered).fold(Error::input(asked), |error, (number, reading)| {
            error.with_detail(format_args!("{number}  {}", reading.label))
        }),
    };
    offered.push(as_a_note(text));
    let hint = "nothing was written; say it another way, or put `note` before it to keep it as it is";
    if error.hint().is_some() { error } else { error.with_hint(hint) }.with_readings(offered)
}

pub(crate) fn as_a_note(text: &str) -> Reading {
    Reading { label: AS_A_NOTE.to_owned(), line: spelt_out(text, &english::Reading::as_note(text.trim()).steps) }
}

/// A line that means the same whatever the game, or the lexicon, has come to by the time that it is entered.
pub(super) fn spelt_out(sentence: &str, steps: &[Meant]) -> String {
    let parts = [sentence.trim()].into_iter().chain(steps.iter().map(|step| step.shorthand.as_str()));
    parts.fold(SAID.to_owned(), |line, part| format!("{line} {}", in_quotes(part)))
}
