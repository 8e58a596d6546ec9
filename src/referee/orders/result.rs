//! The `end` command: who won, and the player's verdict.

use super::{Done, next_word, require_unfinished};
use crate::error::Result;
use crate::event::{Event, Outcome};
use crate::referee::unit_names::{JOINER, side_named, sides_named, take_side_name};
use crate::referee::{Table, Words};
use crate::text::{Id, candidates, resolve};

const DRAW: &str = "draw";
const WINNING: [&str; 4] = ["win", "wins", "won", "victory"];

pub(super) fn end(table: &mut Table, mut words: Words) -> Done {
    let mut winners = match take_side_name(&mut words, table) {
        Some(side) => vec![side],
        None => winners_named(&next_word(&mut words, "the winner, or `draw`,")?, table)?,
    };
    if !table.is_stored && !winners.is_empty() {
        take_allies(&mut winners, &mut words, table);
    }
    let text = if !table.is_stored && words.next_is_quoted() { words.name() } else { words.rest().to_owned() };
    let text = if is_winning(text.trim()) { "" } else { text.trim() };
    let named = if winners.is_empty() { DRAW.to_owned() } else { winners.join(JOINER) };
    table.restate(format!("end {named} {text}").trim_end());
    require_unfinished(table)?;
    let mut winners = winners.into_iter();
    table.emit(Event::Ended(Outcome { winner: winners.next(), allies: winners.collect(), text: text.to_owned() }));
    Ok(())
}

/// None for a draw.
fn winners_named(word: &str, table: &Table) -> Result<Vec<Id>> {
    let state = table.state();
    if word.contains(JOINER) {
        return sides_named(word, state);
    }
    match resolve("side", word, state.side_ids().chain([DRAW])) {
        Ok(DRAW) => Ok(Vec::new()),
        Ok(side) => Ok(vec![side.into()]),
        Err(error) if !candidates(word, [DRAW]).is_empty() => Err(error),
        Err(error) => side_named(word, state).map(|side| vec![side]).map_err(|_| error),
    }
}

/// Takes further sides, unless they begin a verdict, as in `end blue Green never got going`.
fn take_allies(winners: &mut Vec<Id>, words: &mut Words, table: &Table) {
    let (mut rest, mut allies, mut is_joined) = (*words, Vec::new(), false);
    loop {
        let mut ahead = rest;
        let has_and = ahead.peek().is_some_and(|word| ["and", "&", JOINER].contains(&word.to_lowercase().as_str()));
        if has_and {
            ahead.next();
        }
        let by_id = |word: String| Some(table.state().side(word.to_lowercase().trim_end_matches(','))?.id.clone());
        let side = take_side_name(&mut ahead, table).or_else(|| ahead.next().and_then(by_id));
        let Some(side) = side.filter(|side| !winners.contains(side) && !allies.contains(side)) else { break };
        allies.push(side);
        is_joined |= has_and;
        rest = ahead;
    }
    let goes_on = rest.rest().starts_with(char::is_lowercase) && !rest.peek().is_some_and(|word| is_winning(&word));
    let leaves_a_loser = winners.len() + allies.len() < table.state().sides.len();
    if is_joined || (leaves_a_loser && !goes_on) {
        winners.extend(allies);
        *words = rest;
    }
}

fn is_winning(text: &str) -> bool {
    WINNING.iter().any(|word| text.eq_ignore_ascii_case(word))
}
