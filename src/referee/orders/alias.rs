//! The player's own shorthand.

use super::{Done, common_verbs, new_id};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::referee::words::{as_word, refuse_overlong};
use crate::referee::{Table, Words};

/// Verbs that must always work, so that a bad alias can be taken back.
const KEPT: [&str; 4] = ["undo", "redo", "help", "ok"];

pub(super) fn define(table: &mut Table, words: Words) -> Done {
    let (name, line) = words.rest().split_once('=').ok_or_else(|| Error::input("the `=` is missing"))?;
    let (alias, line) = (new_id("shorthand", name.trim())?, line.trim());
    if KEPT.contains(&alias.as_str())
        || common_verbs().any(|verb| verb == alias)
        || table.state().unit(&alias).is_some()
    {
        return Err(Error::input(format_args!("`{alias}` already means something"))
            .with_hint("pick another word")
            .into());
    }
    table.restate(format!("alias {alias} = {line}").trim_end());
    table.emit(Event::AliasSet { alias: alias.clone(), line: line.to_owned() });
    table.say(if line.is_empty() {
        format!("`{alias}` is no longer a shorthand.")
    } else {
        format!("`{alias}` now means `{line}`.")
    });
    Ok(())
}

/// Puts words in for `$1` to `$9`. Those left over follow as they were typed.
pub(in crate::referee) fn expand(template: &str, mut words: Words) -> Result<String> {
    let mut given = Vec::new();
    let mut pieces = template.split('$');
    let mut line = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let Some(place) = piece.chars().next().and_then(|c| c.to_digit(10)).filter(|place| *place > 0) else {
            line = format!("{line}${piece}");
            continue;
        };
        while given.len() < place as usize {
            given.push(words.next().ok_or_else(|| {
                Error::input(format_args!("the shorthand for `{template}` needs a word for ${place}"))
            })?);
        }
        line = format!("{line}{}{}", as_word(&given[place as usize - 1]), &piece[1..]);
        refuse_overlong(&line)?;
    }
    Ok(format!("{line} {}", words.rest()))
}
