//! From typed lines to written entries.

pub(super) mod autoplay;
mod episodes;
mod notes;
mod photos;
mod verbs;

pub(crate) use photos::add_picture;
pub(crate) use verbs::VERBS;
use verbs::{Run, verb_of};

use super::session::{Draft, Reply, Session};
use crate::error::{Error, Result};
use crate::journal::Batch;
use crate::referee::{Line, Position};
use crate::text::Id;

/// Why a run of lines stopped before its end.
pub(crate) enum Interruption {
    Refused(Error),
    /// The line is one of the caller's own verbs.
    Other {
        verb: Id,
        rest: String,
    },
}

impl Session {
    /// Enters one line, and returns once it is on disk.
    pub fn enter(&mut self, line: &str) -> Result<Reply> {
        self.write(|session| decide(session, &read(session.position(), line, &[])?))
    }

    /// Enters lines until one is refused or is among `others`. They share one sync, so there is a
    /// reply for each line that is on disk and for no other.
    pub fn enter_all(&mut self, lines: &[&str], others: &[&str]) -> Result<(Vec<Reply>, Option<Interruption>)> {
        self.refresh()?;
        let own = |line: &Line| match line {
            Line::Other { verb, rest } if others.contains(&verb.as_str()) => {
                Some(Interruption::Other { verb: verb.clone(), rest: rest.clone() })
            }
            _ => None,
        };
        // Looking needs no lock, and must work on a journal that cannot be written to.
        if let Some(other) = lines.first().and_then(|line| own(&read(self.position(), line, others).ok()?)) {
            return Ok((Vec::new(), Some(other)));
        }
        let (mut lines, mut other) = (lines.iter(), None);
        let (replies, refusal) = self.write_each(|session| {
            let Some(line) = lines.next() else { return Ok(None) };
            let line = read(session.position(), line, others)?;
            other = own(&line);
            other.is_none().then(|| decide(session, &line)).transpose()
        })?;
        Ok((replies, refusal.map(Interruption::Refused).or(other)))
    }
}

fn decide(session: &Session, line: &Line) -> Result<(Batch, Reply)> {
    if let Some((Run::Whole(run), rest)) = verb_of(line) {
        return run(session, rest);
    }
    let mut draft = session.draft(session.head())?;
    add_to(session, &mut draft, line)?;
    let reply = Reply::to(&draft);
    Ok((draft.batch, reply))
}

/// Plays a line into a draft. Only lines that add entries can be.
pub(super) fn add_to(session: &Session, draft: &mut Draft, line: &Line) -> Result<()> {
    match verb_of(line) {
        Some((Run::Adds(run), rest)) => run(session, draft, rest),
        _ => draft.take(line),
    }
}

pub(super) fn read(position: &Position, line: &str, others: &[&str]) -> Result<Line> {
    let verbs: Vec<&str> = VERBS.iter().map(|own| own.verb).chain(others.iter().copied()).collect();
    position.read(line, &verbs)
}
