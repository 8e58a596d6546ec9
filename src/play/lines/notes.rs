//! Notes and memos: the player writing about the game, and the moment that it is about.

use crate::error::{Error, Result};
use crate::event::{Anchor, Event, Record};
use crate::journal::Number;
use crate::play::session::{Draft, Reply, Session};
use crate::referee::refuse_overlong;
use crate::text::excerpt;

/// The moment that a note or a photo belongs to.
pub(crate) enum When {
    /// An entry number, or `turn:3`.
    At(String),
    /// Where the game stood when the player began it, which is now unless play has gone on.
    Seen(Number),
}

pub(super) fn note(session: &Session, draft: &mut Draft, rest: &str) -> Result<()> {
    write(session, draft, "note", rest)
}

pub(super) fn memo(session: &Session, draft: &mut Draft, rest: &str) -> Result<()> {
    write(session, draft, "memo", rest)
}

/// Adds a note whose text is only text, however it begins.
pub(crate) fn add_note(session: &mut Session, text: &str, is_private: bool, when: &When) -> Result<Reply> {
    refuse_overlong(text)?;
    write_with(session, |session, draft| {
        let rest = match when.anchor(session, draft)?.and_then(|about| spelt(session, about)) {
            Some(anchor) => format!("{anchor} {}", text.trim()),
            None => as_text(session, draft, text.trim()),
        };
        write(session, draft, if is_private { "memo" } else { "note" }, &rest)
    })
}

/// Writes the entries that `fill` adds after the head.
pub(super) fn write_with(session: &mut Session, fill: impl Fn(&Session, &mut Draft) -> Result<()>) -> Result<Reply> {
    session.write(|session| {
        let mut draft = session.draft(session.head())?;
        fill(session, &mut draft)?;
        let reply = Reply::to(&draft);
        Ok((draft.batch, reply))
    })
}

fn write(session: &Session, draft: &mut Draft, verb: &str, rest: &str) -> Result<()> {
    // A sentence that is kept as a note is kept whole.
    let rest = &if draft.sentence.trim() == rest { as_text(session, draft, rest) } else { rest.to_owned() };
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

/// Text that begins like an anchor gets a real one before it, to the present moment.
fn as_text(session: &Session, draft: &Draft, text: &str) -> String {
    match split_anchor(session, draft, text) {
        Ok((None, _)) => text.to_owned(),
        _ => format!("@{} {text}", draft.head),
    }
}

pub(super) fn add(draft: &mut Draft, input: String, event: Event, said: String) {
    let record = draft.position.add(Record { input, events: vec![event], said, ..Record::default() });
    draft.extend([record]);
}

/// Takes a leading `@42` or `@turn:3` off a line. Any other `@` is part of the text.
pub(super) fn split_anchor<'a>(session: &Session, draft: &Draft, rest: &'a str) -> Result<(Option<Anchor>, &'a str)> {
    let (word, text) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
    let anchor = match word.strip_prefix('@').filter(|point| !is_time_of_day(point, text)) {
        Some(point) => anchor_named(session, draft, point)?,
        None => None,
    };
    Ok((anchor, if anchor.is_some() { text.trim_start() } else { rest }))
}

/// The 3 of "@3 pm" or the 0600 of "@0600 hours". "@3 Am I winning?" is about entry 3.
fn is_time_of_day(number: &str, after: &str) -> bool {
    match after.split_whitespace().next().unwrap_or_default().trim_end_matches([',', '.', ':']) {
        "am" | "pm" | "AM" | "PM" | "a.m" | "p.m" | "o'clock" | "o’clock" => matches!(number.parse(), Ok(1..=12_u8)),
        "hours" | "hrs" => number.len() == 4,
        _ => false,
    }
}

/// None if `point` is neither a number nor `turn:` and more.
fn anchor_named(session: &Session, draft: &Draft, point: &str) -> Result<Option<Anchor>> {
    if let Some(turn) = point.to_lowercase().strip_prefix("turn:") {
        let reached = draft.position.state().turn;
        let unplayed = || {
            Error::input(format_args!("there is no turn {}", excerpt(turn)))
                .with_hint(format_args!("the game has reached turn {reached}"))
        };
        return Ok(Some(Anchor::Turn(turn.parse().ok().filter(|turn| *turn <= reached).ok_or_else(unplayed)?)));
    }
    if point.is_empty() || !point.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(None);
    }
    Ok(Some(Anchor::Entry(match point.parse().ok().and_then(|n| draft.batch.entry(n)) {
        Some(drafted) => drafted.first_id(),
        None => session.entry_in_play(point)?.first_id(),
    })))
}

/// As [`split_anchor`] reads it.
pub(super) fn spelt(session: &Session, about: Anchor) -> Option<String> {
    match about {
        Anchor::Turn(turn) => Some(format!("@turn:{turn}")),
        Anchor::Entry(id) => session.journal().tree().number_of(id).map(|n| format!("@{n}")),
    }
}

impl When {
    /// None for now.
    pub(super) fn anchor(&self, session: &Session, draft: &Draft) -> Result<Option<Anchor>> {
        match self {
            Self::At(point) => {
                let unknown = || Error::input(format_args!("`{}` is neither an entry nor a turn", excerpt(point)));
                anchor_named(session, draft, point)?.ok_or_else(unknown).map(Some)
            }
            Self::Seen(n) => {
                // If it has been undone, the moment is the last before it that still stands.
                let tree = session.journal().tree();
                let standing = || session.journal().entry(tree.node(*n).map(|_| tree.fork_of(draft.head, *n))?).ok();
                let seen = session.entry_in_play(&n.to_string()).ok().or_else(standing);
                Ok(seen.filter(|entry| entry.n != draft.head).map(|entry| Anchor::Entry(entry.first_id())))
            }
        }
    }
}
