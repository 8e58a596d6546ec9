//! Plain English for an entry that was tapped, so that correcting it begins from what is on record.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::correction::change;
use crate::error::Result;
use crate::journal::Number;
use crate::play::rerun::{Purpose, commands_from};
use crate::play::session::Session;

/// A player who changes the losses would not think to change this too.
static WHAT_IS_LEFT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r", (\d+ left\b|none left(, \w+ and out of play)?)").expect("a valid pattern"));
/// As in ". Able Section: 1 killed", after what befell their foe.
static OWN_LOSSES: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\. ([^.:]+): (\d+) (?:killed|lost)").expect("a valid pattern"));

/// `told`, which is how the page tells entry `n`, as a player would say it. None unless that is read as the very same.
pub(crate) fn as_said(session: &Session, n: Number, told: &str) -> Result<Option<String>> {
    let target = session.journal().entry(n)?;
    let played = commands_from(session, n, n)?;
    let Some(old) = played.first().filter(|_| target.answers.is_none() && !target.aside) else { return Ok(None) };
    let words = OWN_LOSSES.replace_all(&WHAT_IS_LEFT.replace_all(told, ""), ". $1 lost $2").into_owned();
    let is_same = change(session, &target, old, &words, Purpose::Correction, |_| {}).is_ok_and(|rerun| {
        let commands = || rerun.draft.batch.entries().iter().filter(|new| new.answers.is_none());
        commands().map(|new| &new.input).eq([&target.input])
            || commands().flat_map(|new| &new.events).eq(&target.events)
    });
    Ok(is_same.then_some(words))
}
