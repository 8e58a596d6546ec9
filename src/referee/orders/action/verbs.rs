//! Which verb a word of an action stands for.

use crate::error::{Error, Result};
use crate::referee::Table;
use crate::referee::orders::{exactly, new_id};
use crate::referee::words::is_signed;
use crate::state::State;
use crate::text::{Id, candidates};

/// Verbs that a prefix finds before they have been used. Of two that it begins, the earlier wins.
pub(crate) const USUAL_VERBS: [&str; 16] = [
    "fire", "move", "assault", "charge", "shoot", "rally", "hold", "withdraw", "bombard", "advance", "retreat",
    "attack", "ambush", "spot", "fight", "run",
];

pub(in crate::referee) fn is_known_verb(word: &str, state: &State) -> bool {
    let known = state.wording.verbs.iter().map(Id::as_str).chain(state.wording.aliases.names()).chain(USUAL_VERBS);
    !candidates(word, known).is_empty() || is_signed(word) || exactly(word).is_some()
}

pub(super) fn verb_named(word: &str, state: &State) -> Result<Id> {
    let word = word.to_lowercase();
    let known = state.wording.verbs.iter().map(Id::as_str).chain(USUAL_VERBS);
    let alias = state.wording.aliases.get(&word).filter(|line| !line.contains(char::is_whitespace));
    if state.unit(&word).is_some() && !known.clone().any(|verb| verb == word) && alias.is_none() {
        return Err(Error::input(format_args!("a verb is missing before `{word}`")));
    }
    // The usual verbs come first for a single letter, so that `f` never stops meaning fire.
    let by_initial = USUAL_VERBS.into_iter().find(|verb| word.len() == 1 && verb.starts_with(&word));
    let without_s = USUAL_VERBS.into_iter().find(|verb| word.strip_suffix('s') == Some(verb));
    let found = alias.map(String::as_str).or(by_initial).or(without_s).or(candidates(&word, known).first().copied());
    new_id("verb", found.unwrap_or(&word))
}

/// Whether `verb` could be read as another, were it not marked with `!`. That it is in use does not count, since a
/// correction may strike the line that brought it in.
pub(super) fn has_rival(verb: &str, table: &Table) -> bool {
    let state = table.state();
    let is_begun = |other: &str| other != verb && other.starts_with(verb);
    let mut known = state.wording.verbs.iter().map(Id::as_str).chain(USUAL_VERBS);
    let is_like_another = known.any(is_begun) || USUAL_VERBS.iter().any(|usual| verb.strip_suffix('s') == Some(usual));
    table.commands.iter().any(|spec| spec.verb.starts_with(verb))
        || state.wording.aliases.get(verb).is_some()
        || (!USUAL_VERBS.contains(&verb) && (is_like_another || state.unit(verb).is_some()))
}
