//! Putting a doubtful sentence's readings to the person at the terminal.

use super::Out;
use super::terminal::ask;
use crate::error::{Error, Result};

/// Prints a question and its readings.
pub(super) fn offer(doubt: &Error, out: &mut Out) -> Result<()> {
    out.wrapped(doubt.message(), "")?;
    let mut readings = (1..).zip(doubt.readings());
    readings.try_for_each(|(number, reading)| out.wrapped(format_args!("  {number}  {}", reading.label()), "     "))
}

pub(super) fn how_to_answer(doubt: &Error) -> String {
    match doubt.readings().len() {
        1 => "Type 1, or say it another way".to_owned(),
        2 => "Type 1 or 2, or say it another way".to_owned(),
        count => format!("Type 1 to {count}, or say it another way"),
    }
}

/// The line for the reading that an answer picks by its number.
pub(super) fn picked<'a>(answer: &str, doubt: &'a Error) -> Option<&'a str> {
    Some(doubt.readings().get(answer.trim().parse::<usize>().ok()?.checked_sub(1)?)?.line())
}

/// Whether an answer is a number or nothing, and so no other way of saying a line.
pub(super) fn is_pick(answer: &str) -> bool {
    answer.trim().bytes().all(|byte| byte.is_ascii_digit())
}

/// Asks for the line to enter in place of a doubtful one. None if the player gives up.
pub(super) fn choose(doubt: &Error, out: &mut Out) -> Result<Option<String>> {
    offer(doubt, out)?;
    while let Some(answer) = ask(&format!("{}:", how_to_answer(doubt)), out)? {
        match picked(&answer, doubt) {
            Some(line) => return Ok(Some(line.to_owned())),
            None if is_pick(&answer) => {}
            None => return Ok(Some(answer)),
        }
    }
    Ok(None)
}

/// Runs a command that takes a line, and runs it again with whatever the player says that a doubtful one means.
pub(super) fn settling(
    mut line: String,
    out: &mut Out,
    mut run: impl FnMut(String, &mut Out) -> Result<()>,
) -> Result<()> {
    loop {
        match run(line, out) {
            Err(doubt) if !doubt.readings().is_empty() && Out::is_interactive() => match choose(&doubt, out)? {
                Some(chosen) => line = chosen,
                None => return out.line("Nothing was changed."),
            },
            done => return done,
        }
    }
}
