//! Finds the unit that a player means: by its short name, or by the name that it has on the table.

use unicode_normalization::UnicodeNormalization;

use super::words::is_signed;
use super::{Table, Words};
use crate::error::{Error, Result};
use crate::rules::{Side, Unit};
use crate::state::State;
use crate::text::{Id, candidates, excerpt, list, lowered, resolve};

/// Fewer letters than this would find a word in too many names.
const SHORTEST_PART: usize = 3;

/// What stands between units that act together, or sides that win together.
pub(super) const JOINER: &str = "+";

/// The unit that `word` names. A whole name comes before the start of one, a short name before a full one, and
/// units in play before the rest.
pub(crate) fn unit_named(word: &str, state: &State) -> Result<Id> {
    if let Some(unit) = state.unit(&lowered(word)).or_else(|| only_unit_called(word, state)) {
        return Ok(unit.id.clone());
    }
    let by_id: Vec<&Unit> = candidates(word, state.unit_ids()).into_iter().filter_map(|id| state.unit(id)).collect();
    match &in_play_first(if by_id.is_empty() { units_called(word, state) } else { by_id })[..] {
        [unit] => Ok(unit.id.clone()),
        [] if state.units.is_empty() => Err(Error::input(format_args!("there is no unit `{}`", excerpt(word)))
            .with_hint("add one first, as in `unit rifles men=8`")),
        [] => resolve("unit", word, state.unit_ids()).map(Id::new),
        several => {
            let ids = list(several.iter().map(|unit| &unit.id), "or");
            Err(Error::input(format_args!("`{}` could be {ids}", excerpt(word)))
                .with_hint("type more of the unit's name"))
        }
    }
}

fn only_unit_called<'a>(name: &str, state: &'a State) -> Option<&'a Unit> {
    let called = state.units.iter().filter(|unit| is_same_name(&unit.name, name));
    if let [unit] = in_play_first(called.collect())[..] { Some(unit) } else { None }
}

fn is_same_name(name: &str, typed: &str) -> bool {
    !is_signed(typed) && parts(name).next().is_some() && parts(name).eq(parts(typed))
}

/// Whether `typed` is the side's full name, with or without its "the".
pub(super) fn is_called(side: &Side, typed: &str) -> bool {
    is_same_name(without_article(&side.name), without_article(typed))
}

fn without_article(name: &str) -> &str {
    name.split_once(' ').filter(|(first, _)| first.eq_ignore_ascii_case("the")).map_or(name, |(_, rest)| rest)
}

/// One unit, or several as in `able+baker`.
pub(super) fn units_named(word: &str, state: &State) -> Result<Vec<Id>> {
    each_once(word, |part| unit_named(part, state))
}

/// One side, or several as in `blue+green`.
pub(super) fn sides_named(word: &str, state: &State) -> Result<Vec<Id>> {
    each_once(word, |part| side_named(part, state))
}

fn each_once(word: &str, named: impl Fn(&str) -> Result<Id>) -> Result<Vec<Id>> {
    let mut ids = Vec::new();
    for part in word.split(JOINER) {
        if part.is_empty() {
            return Err(Error::input(format_args!("a name is missing beside a `+` in `{}`", excerpt(word))));
        }
        let id = named(part)?;
        if ids.contains(&id) {
            return Err(Error::input(format_args!("`{}` names {id} twice", excerpt(word))));
        }
        ids.push(id);
    }
    Ok(ids)
}

/// The side whose short name `word` begins, or else whose full name, or a word of it.
pub(crate) fn side_named(word: &str, state: &State) -> Result<Id> {
    if let Some(side) = state.side(&lowered(word)).or_else(|| state.sides.iter().find(|side| is_called(side, word))) {
        return Ok(side.id.clone());
    }
    let typed = plain(word);
    let is_called = |name: &str| {
        let is_part = typed.chars().count() >= SHORTEST_PART && parts(name).any(|part| part.starts_with(&typed));
        is_part || (!typed.is_empty() && plain(name).starts_with(&typed))
    };
    let called: Vec<&Id> = state.sides.iter().filter(|side| is_called(&side.name)).map(|side| &side.id).collect();
    match called[..] {
        [side] if candidates(word, state.side_ids()).is_empty() => Ok(side.clone()),
        _ => resolve("side", word, state.side_ids()).map(Id::new),
    }
}

/// Takes a side's full name, if that comes next. A stored line has the short name, and then words of its own.
pub(super) fn take_side_name(words: &mut Words, table: &Table) -> Option<Id> {
    let spelt = table.state().sides.iter().filter_map(|side| Some((&side.id, after_name(&side.name, *words)?)));
    let (side, rest) = spelt.min_by_key(|(_, rest)| rest.rest().len()).filter(|_| !table.is_stored)?;
    let is_other_id = |word: String| word.to_lowercase() != *side && table.state().side(&word.to_lowercase()).is_some();
    let mut after_one = *words;
    if after_one.next().is_some_and(is_other_id) && after_one.rest() == rest.rest() {
        return None;
    }
    *words = rest;
    Some(side.clone())
}

/// Takes a side by any of its names.
pub(super) fn next_side(words: &mut Words, table: &Table) -> Result<Id> {
    match take_side_name(words, table) {
        Some(side) => Ok(side),
        None => side_named(&words.next().ok_or_else(|| Error::input("the side is missing"))?, table.state()),
    }
}

/// What follows `name`, if `words` begin with the whole of it, in quotes or not.
fn after_name<'a>(name: &str, mut words: Words<'a>) -> Option<Words<'a>> {
    if words.next_is_quoted() {
        return words.next().filter(|quoted| is_same_name(name, quoted)).map(|_| words);
    }
    parts(name).next()?;
    for part in name.split_whitespace() {
        let is_shorthand = |word: &str| is_signed(word) || word.contains(['=', '+', '/', '!']);
        let fits = |word: String| word == part || (plain(&word) == plain(part) && !is_shorthand(&word));
        if !words.next_is_quoted() && words.peek().is_some_and(fits) {
            words.next();
        } else if !plain(part).is_empty() {
            return None;
        }
    }
    Some(words)
}

/// Takes a unit's full name of several words. Unlike a stored line, a typed one may begin it with a short name.
pub(super) fn take_unit_name(words: &mut Words, table: &Table) -> Option<Id> {
    if table.is_stored { take_full_name(words, table.state()) } else { take_typed_name(words, table.state()) }
}

pub(super) fn take_typed_name(words: &mut Words, state: &State) -> Option<Id> {
    let long_names = state.units.iter().filter(|unit| unit.name.contains(' '));
    let spelt: Vec<(&Unit, Words)> =
        long_names.filter_map(|unit| Some((unit, after_name(&unit.name, *words)?))).collect();
    let rest = spelt.iter().map(|(_, rest)| *rest).min_by_key(|rest| rest.rest().len())?;
    let longest = spelt.iter().filter(|(_, own)| own.rest() == rest.rest()).map(|(unit, _)| *unit);
    let [unit] = in_play_first(longest.collect())[..] else { return None };
    *words = rest;
    Some(unit.id.clone())
}

/// Takes a unit by any of its names.
pub(super) fn next_unit(words: &mut Words, table: &Table) -> Result<Id> {
    match take_unit_name(words, table) {
        Some(unit) => Ok(unit),
        None => unit_named(&words.next().ok_or_else(|| Error::input("the unit is missing"))?, table.state()),
    }
}

/// Takes the full name of a unit or a side, whichever is longer. A unit's short name outranks a side's one word.
pub(super) fn take_actor_name(words: &mut Words, table: &Table) -> Option<Id> {
    let (mut after_unit, mut after_side, mut after_one) = (*words, *words, *words);
    let is_unit = after_one.next().is_some_and(|word| table.state().unit(&lowered(&word)).is_some());
    let unit = if table.is_stored { None } else { take_unit_name(&mut after_unit, table) };
    let side = take_side_name(&mut after_side, table).filter(|_| !is_unit || after_side.rest() != after_one.rest());
    let named = [unit.map(|id| (id, after_unit)), side.map(|id| (id, after_side))];
    let (id, rest) = named.into_iter().flatten().min_by_key(|(_, rest)| rest.rest().len())?;
    *words = rest;
    Some(id)
}

/// Takes a unit or a side by any of its names.
pub(super) fn next_actor(words: &mut Words, table: &Table) -> Result<Id> {
    match take_actor_name(words, table) {
        Some(actor) => Ok(actor),
        None => actor_named(&words.next().ok_or_else(|| Error::input("the unit is missing"))?, table.state()),
    }
}

/// The value of `by=Lt Harker` or `side=British Paras`: `start`, and the rest of a name that it begins.
pub(super) fn with_rest_of_name(start: &str, words: &mut Words, table: &Table) -> String {
    let line = format!("{start} {}", words.rest());
    let mut after = Words::new(&line);
    if take_actor_name(&mut after, table).is_none() || after.rest().len() >= words.rest().len() {
        return start.to_owned();
    }
    let (name, rest) = words.rest().split_at(words.rest().len() - after.rest().len());
    *words = Words::new(rest);
    format!("{start} {}", name.trim_end())
}

/// A unit or a side, as after `by`.
pub(super) fn actor_named(word: &str, state: &State) -> Result<Id> {
    let ids = || state.unit_ids().chain(state.side_ids());
    let by_id = ids().find(|id| *id == lowered(word)).map(Id::new);
    let by_name = || Some(&only_unit_called(word, state)?.id);
    let side = || Some(&state.sides.iter().find(|side| is_called(side, word))?.id);
    if let Some(id) = by_id.or_else(|| by_name().or_else(side).cloned()) {
        return Ok(id);
    }
    if candidates(word, ids()).is_empty() && !units_called(word, state).is_empty() {
        return unit_named(word, state);
    }
    match side_named(word, state) {
        Ok(side) if candidates(word, ids()).is_empty() => Ok(side),
        _ => resolve("unit or side", word, ids()).map(Id::new),
    }
}

/// The units whose full names `word` begins, or else that have a word which it begins: `harker` for Lt Harker.
pub(super) fn units_called<'a>(word: &str, state: &'a State) -> Vec<&'a Unit> {
    if !word.starts_with(char::is_alphanumeric) || !word.contains(char::is_alphabetic) {
        return Vec::new();
    }
    let word = plain(word);
    let begun: Vec<&Unit> = state.units.iter().filter(|unit| plain(&unit.name).starts_with(&word)).collect();
    if !begun.is_empty() || word.chars().count() < SHORTEST_PART {
        return begun;
    }
    state.units.iter().filter(|unit| parts(&unit.name).any(|part| part.starts_with(&word))).collect()
}

/// Takes a full name of several words, such as `1 Section`, if that is what comes next. It may be in quotes.
pub(super) fn take_full_name(words: &mut Words, state: &State) -> Option<Id> {
    if !words.next_is_quoted()
        && words.peek().is_none_or(|word| state.unit(&word).is_some() || word.contains(['+', '-', '/']))
    {
        return None;
    }
    let spelt = |unit: &Unit| {
        let mut rest = *words;
        let is_spelt = match rest.next_is_quoted() {
            true => rest.next().is_some_and(|quoted| parts(&quoted).eq(parts(&unit.name))),
            false => parts(&unit.name).all(|part| take_part(&part, &mut rest, state)),
        };
        (is_spelt && parts(&unit.name).count() > 1).then_some(rest)
    };
    let rest = state.units.iter().filter_map(spelt).min_by_key(|rest| rest.rest().len())?;
    let is_longest = |unit: &&Unit| spelt(unit).is_some_and(|own| own.rest() == rest.rest());
    let [unit] = in_play_first(state.units.iter().filter(is_longest).collect())[..] else { return None };
    *words = rest;
    Some(unit.id.clone())
}

/// A short name or an effect is never part of a name, so a stored line always reads back as it was meant.
fn take_part(part: &str, words: &mut Words, state: &State) -> bool {
    !words.next_is_quoted()
        && words.next().is_some_and(|word| {
            plain(&word) == part
                && !is_signed(&word)
                && !word.contains(['=', '/', ','])
                && state.unit(&word.to_lowercase()).is_none()
        })
}

fn in_play_first(mut units: Vec<&Unit>) -> Vec<&Unit> {
    if units.iter().any(|unit| unit.in_play()) {
        units.retain(|unit| unit.in_play());
    }
    units
}

fn parts(name: &str) -> impl Iterator<Item = String> {
    name.split_whitespace().map(plain).filter(|part| !part.is_empty())
}

/// Letters and digits as any keyboard has them: in lower case, and without accents.
fn plain(text: &str) -> String {
    if text.is_ascii() {
        let mut lower = text.to_ascii_lowercase();
        lower.retain(|c| c.is_ascii_alphanumeric());
        return lower;
    }
    let bare = |c: char| match c {
        'ø' => 'o',
        'ı' => 'i',
        'ł' => 'l',
        c => c,
    };
    text.nfd().flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric()).map(bare).collect()
}
