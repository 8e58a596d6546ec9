//! Table commands for how the sides stand: their scores, ground and break points, whose go it is and who plays them.

use super::course::{next_count, set_active};
use super::{Done, next_word, nothing_more, require_unfinished, rest_of_line, restate_unreserved};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::referee::unit_names::{JOINER, next_side, take_unit_name, units_named};
use crate::referee::values::whole_number;
use crate::referee::words::as_word;
use crate::referee::{Table, Words};
use crate::rules::{LARGEST, Value};
use crate::state::{Force, State};
use crate::text::{Id, capitalised, list, with_full_stop};

const NONE: &str = "none";

pub(super) fn score(table: &mut Table, mut words: Words) -> Done {
    let side = next_side(&mut words, table)?;
    let from = table.state().score(&side);
    let (to, stated) = next_count(&mut words, from)?;
    take_word(&mut words, "for");
    let reason = words.name().trim().to_owned();
    let (stated_reason, told_reason) = match reason.as_str() {
        "" => Default::default(),
        _ => (format!(" for {}", as_text(&reason)), format!(", for {reason}")),
    };
    restate_unreserved(table, "score", format_args!("{side} {stated}{stated_reason}"));
    table.emit(Event::Scored { side: side.clone(), from, to, reason });
    table.say_with(|state| {
        let change = if from == to { to.to_string() } else { format!("{from} → {to}") };
        format!("{}: score {change}{told_reason}.", state.name_of(&side))
    });
    Ok(())
}

/// Text at the end of a line, in quotes only if it would read back otherwise without them.
fn as_text(text: &str) -> String {
    if Words::new(text).name() == text { text.to_owned() } else { as_word(text).into_owned() }
}

pub(super) fn held(table: &mut Table, words: Words) -> Done {
    let (name, Holder { side, by }) = ground_and_holder(words, table)?;
    let state = table.state();
    let (ground, from) = match state.ground(&name) {
        Some((ground, from)) => (ground.clone(), from.cloned()),
        None => (name.into(), None),
    };
    let (stated_by, told_by) = match by[..] {
        [] => Default::default(),
        _ => (format!(" by {}", by.join(JOINER)), format!(" ({})", list(by.iter().map(|id| state.name_of(id)), "and"))),
    };
    let holder = side.as_ref().map_or("nobody", |side| state.name_of(side));
    let said = format!("{}: held by {holder}{told_by}.", capitalised(&ground));
    let stated = format!("{} {}{stated_by}", as_word(&ground), side.as_deref().unwrap_or(NONE));
    restate_unreserved(table, "held", stated);
    table.emit(Event::GroundHeld { ground, from, to: side, by });
    table.say(said);
    Ok(())
}

struct Holder {
    side: Option<Id>,
    by: Vec<Id>,
}

/// The name needs no quotes: it ends where the rest of the line reads as a holder.
fn ground_and_holder(mut words: Words, table: &Table) -> Result<(String, Holder)> {
    const MOST_WORDS: usize = 12;
    let is_quoted = words.next_is_quoted();
    let mut name: Vec<String> = Vec::new();
    let mut refusal = Error::input("the ground, and then the side that holds it, are needed");
    while let Some(word) = words.next().filter(|_| !words.rest().is_empty() && name.len() < MOST_WORDS) {
        name.extend(word.split_whitespace().map(str::to_owned));
        let articles = name.iter().take_while(|word| word.eq_ignore_ascii_case("the")).count();
        match holder(words, table) {
            Ok(holder) if articles < name.len() => return Ok((name[articles..].join(" "), holder)),
            Ok(_) => {}
            Err(error) => refusal = error,
        }
        // What is wrong after `by`, or after a name in quotes, is no reason to look further.
        if is_quoted || words.take(2).any(|word| word.eq_ignore_ascii_case("by")) {
            break;
        }
    }
    Err(refusal)
}

/// `blue`, `blue by able+baker`, `by able` or `none`.
fn holder(mut words: Words, table: &Table) -> Result<Holder> {
    let state = table.state();
    let has_by = take_word(&mut words, "by");
    let mut after_side = words;
    let side = match side_or_none(&mut after_side, table) {
        Ok(side) if after_side.rest().is_empty() => return Ok(Holder { side, by: Vec::new() }),
        _ if has_by => None,
        Ok(Some(side)) if take_word(&mut after_side, "by") => {
            words = after_side;
            Some(side)
        }
        Ok(_) => return nothing_more(after_side).map(|()| Holder { side: None, by: Vec::new() }),
        Err(error) => return Err(error),
    };
    let by = match take_unit_name(&mut words, table) {
        Some(unit) => vec![unit],
        None => units_named(&next_word(&mut words, "the unit after `by`")?, state)?,
    };
    nothing_more(words)?;
    let side = side.or_else(|| state.side_of(by.first()?).cloned());
    Ok(Holder { side: Some(side.ok_or_else(|| Error::input("the side that holds it is missing"))?), by })
}

pub(super) fn active(table: &mut Table, mut words: Words) -> Done {
    let side = side_or_none(&mut words, table)?;
    nothing_more(words)?;
    restate_unreserved(table, "active", side.as_deref().unwrap_or(NONE));
    require_unfinished(table)?;
    set_active(table, side);
    Ok(())
}

pub(super) fn player(table: &mut Table, mut words: Words) -> Done {
    let side = next_side(&mut words, table)?;
    let typed = Words::new(rest_of_line(words, "the player's name")?).name();
    let name = if typed == NONE { "" } else { typed.trim() };
    restate_unreserved(table, "player", format_args!("{side} {}", as_text(if name.is_empty() { NONE } else { name })));
    table.say_with(|state| match name {
        "" => format!("{}: no player is named.", state.name_of(&side)),
        _ => with_full_stop(format!("{}: played by {name}", state.name_of(&side))),
    });
    table.emit(Event::PlayerNamed { side, name: name.to_owned() });
    Ok(())
}

pub(super) fn break_point(table: &mut Table, mut words: Words) -> Done {
    let side = next_side(&mut words, table)?;
    let word = next_word(&mut words, "the strength at which it breaks")?.to_lowercase();
    nothing_more(words)?;
    let value = match (word.as_str(), word.strip_suffix('%')) {
        (NONE, _) => None,
        ("half", _) => Some(Value::from("50%")),
        (_, Some(share)) => Some(Value::Text(format!("{}%", whole_number(share, 0, 99)?).into())),
        (number, None) => Some(Value::Number(whole_number(number, 0, LARGEST)?)),
    };
    let stated = value.as_ref().map_or(NONE.to_owned(), Value::to_string);
    restate_unreserved(table, "breakpoint", format_args!("{side} {stated}"));
    table.emit(Event::Remembered { key: State::break_point_key(&side), value });
    table.say_with(|state| match state.force_of(&side) {
        Force { break_point: Some(most), start, measure, .. } => {
            format!("{}: broken at {most} of {start} {measure}, or fewer.", state.name_of(&side))
        }
        _ => format!("{}: no break point.", state.name_of(&side)),
    });
    Ok(())
}

fn side_or_none(words: &mut Words, table: &Table) -> Result<Option<Id>> {
    let is_none = [NONE, "nobody"].iter().any(|none| table.state().side(none).is_none() && take_word(words, none));
    (!is_none).then(|| next_side(words, table)).transpose()
}

/// Takes `word`, if it comes next and is not in quotes.
fn take_word(words: &mut Words, word: &str) -> bool {
    !words.next_is_quoted()
        && words.peek().is_some_and(|next| next.eq_ignore_ascii_case(word))
        && words.next().is_some()
}
