//! Finds the unit that a player means: by its short name, or by the name that it has on the table.

use super::words::is_signed;
use super::{Table, Words};
use crate::error::{Error, Result};
use crate::rules::Unit;
use crate::state::State;
use crate::text::{Id, candidates, excerpt, list, resolve};

/// Fewer letters than this would find a word in too many names.
const SHORTEST_PART: usize = 3;

/// What stands between units that act together, or sides that win together.
pub(super) const JOINER: &str = "+";

/// The unit that `word` names. Short names come before full ones, and units in play before the rest.
pub(crate) fn unit_named(word: &str, state: &State) -> Result<Id> {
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
pub(super) fn side_named(word: &str, state: &State) -> Result<Id> {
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
    let mut name = parts(name).peekable();
    name.peek()?;
    let is_spelt = match words.next_is_quoted() {
        true => words.next().is_some_and(|quoted| parts(&quoted).eq(name)),
        false => name.all(|part| {
            words.next().is_some_and(|word| plain(&word) == part && !is_signed(&word) && !word.contains(['=', '+']))
        }),
    };
    is_spelt.then_some(words)
}

/// A unit or a side, as after `by`.
pub(super) fn actor_named(word: &str, state: &State) -> Result<Id> {
    let ids = || state.unit_ids().chain(state.side_ids());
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
        let (name, mut rest): (Vec<String>, Words) = (parts(&unit.name).collect(), *words);
        let is_spelt = match rest.next_is_quoted() {
            true => rest.next().is_some_and(|quoted| parts(&quoted).eq(name.iter().cloned())),
            false => name.iter().all(|part| take_part(part, &mut rest, state)),
        };
        (is_spelt && name.len() > 1).then_some(rest)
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

/// Letters and digits as any keyboard has them: in lower case, and without the commonest accents.
fn plain(text: &str) -> String {
    const ACCENTED: [(&str, char); 8] = [
        ("àáâãäå", 'a'),
        ("ç", 'c'),
        ("èéêë", 'e'),
        ("ìíîï", 'i'),
        ("ñ", 'n'),
        ("òóôõöø", 'o'),
        ("ùúûü", 'u'),
        ("ýÿ", 'y'),
    ];
    let bare = |c: char| match c.is_ascii() {
        true => c,
        false => ACCENTED.iter().find(|(accented, _)| accented.contains(c)).map_or(c, |(_, bare)| *bare),
    };
    text.chars().flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric()).map(bare).collect()
}
