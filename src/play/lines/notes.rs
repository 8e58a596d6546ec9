//! Notes and memos: the player writing about the game.

use crate::error::{Error, Result};
use crate::event::{Anchor, Event, Record};
use crate::play::session::{Draft, Session};
use crate::text::excerpt;

pub(super) fn note(session: &Session, draft: &mut Draft, rest: &str) -> Result<()> {
    write(session, draft, "note", rest)
}

pub(super) fn memo(session: &Session, draft: &mut Draft, rest: &str) -> Result<()> {
    write(session, draft, "memo", rest)
}

fn write(session: &Session, draft: &mut Draft, verb: &str, rest: &str) -> Result<()> {
    let (about, text) = split_anchor(session, draft, rest)?;
    if text.is_empty() {
        return Err(Error::input(format_args!("the {verb} is empty"))
            .with_hint(format_args!("type it after `{verb}`, on the same line")));
    }
    let private = verb == "memo";
    let moment = about.map(|_| format!(" at {}", rest[1..rest.len() - text.len()].trim_end())).unwrap_or_default();
    let said = format!("Noted{}{moment}.", if private { " privately" } else { "" });
    add(draft, format!("{verb} {rest}"), Event::Noted { text: text.to_owned(), about, private }, said);
    Ok(())
}

pub(super) fn add(draft: &mut Draft, input: String, event: Event, said: String) {
    let record = draft.position.add(Record { input, events: vec![event], said, ..Record::default() });
    draft.extend([record]);
}

/// Takes a leading `@42` or `@turn:3` off a line. Any other `@` is part of the text.
pub(super) fn split_anchor<'a>(session: &Session, draft: &Draft, rest: &'a str) -> Result<(Option<Anchor>, &'a str)> {
    let (word, text) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
    let word = word.to_lowercase();
    let anchor = if let Some(turn) = word.strip_prefix("@turn:") {
        let reached = draft.position.state().turn;
        let unplayed = || {
            Error::input(format_args!("there is no turn {}", excerpt(turn)))
                .with_hint(format_args!("the game has reached turn {reached}"))
        };
        Anchor::Turn(turn.parse().ok().filter(|turn| *turn <= reached).ok_or_else(unplayed)?)
    } else if let Some(n) =
        word.strip_prefix('@').filter(|n| !n.is_empty() && n.bytes().all(|byte| byte.is_ascii_digit()))
    {
        let drafted = n.parse().ok().and_then(|n| draft.batch.entry(n));
        Anchor::Entry(match drafted {
            Some(entry) => entry.first_id(),
            None => session.entry_in_play(n)?.first_id(),
        })
    } else {
        return Ok((None, rest));
    };
    Ok((Some(anchor), text.trim_start()))
}
