//! From typed lines to written entries.

mod alongside;
pub(super) mod autoplay;
mod doubts;
mod episodes;
mod input;
mod notes;
mod opposing;
mod photos;
mod verbs;

pub(crate) use alongside::Seen;
pub(crate) use doubts::as_a_note;
pub(super) use doubts::line_of;
pub(crate) use episodes::EpisodeEdit;
pub(super) use input::{Input, Reader};
pub(crate) use notes::{When, add_note};
pub(crate) use opposing::require_choices;
pub(crate) use photos::{Photo, add_picture, add_table_photo, edit_photo, photo_in_story};
pub(crate) use verbs::VERBS;
use verbs::{Run, verb_of};

use super::session::{Draft, Reply, Session};
use crate::error::{Error, Result};
use crate::journal::Batch;
use crate::referee::Line;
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
        self.write(|session| decide(session, line, &session.reader().read(line, &[])?))
    }

    /// Enters lines until one is refused or is among `others`. They share one sync, so there is a
    /// reply for each line that is on disk and for no other.
    pub fn enter_all(&mut self, lines: &[&str], others: &[&str]) -> Result<(Vec<Reply>, Option<Interruption>)> {
        self.refresh()?;
        let own = |input: &Input| match input {
            Input::Shorthand(Line::Other { verb, rest }) if others.contains(&verb.as_str()) => {
                Some(Interruption::Other { verb: verb.clone(), rest: rest.clone() })
            }
            _ => None,
        };
        // Looking needs no lock, and must work on a journal that cannot be written to.
        let first = lines.first().filter(|line| self.reader().begins_with_one_of(line, others));
        if let Some(other) = first.and_then(|line| own(&self.reader().read(line, others).ok()?)) {
            return Ok((Vec::new(), Some(other)));
        }
        let (mut lines, mut other) = (lines.iter(), None);
        let (replies, refusal) = self.write_each(|session| {
            let Some(line) = lines.next() else { return Ok(None) };
            let input = session.reader().read(line, others)?;
            other = own(&input);
            other.is_none().then(|| decide(session, line, &input)).transpose()
        })?;
        Ok((replies, refusal.map(Interruption::Refused).or(other)))
    }

    fn reader(&self) -> Reader<'_> {
        Reader::at(self, self.position(), self.head())
    }
}

fn decide(session: &Session, text: &str, input: &Input) -> Result<(Batch, Reply)> {
    if let Input::Shorthand(line) = input
        && let Some((Run::Whole(run), rest)) = verb_of(line)
    {
        return run(session, rest);
    }
    let mut draft = session.draft(session.head())?;
    if !opposing::in_place_of(input, &mut draft)? {
        add_typed(session, &mut draft, text, input)?;
        opposing::reply(&mut draft, session.state())?;
    }
    let reply = Reply::to(&draft);
    Ok((draft.batch, reply))
}

/// As [`add_to`], but shorthand that is refused is tried as English.
pub(super) fn add_typed(session: &Session, draft: &mut Draft, text: &str, input: &Input) -> Result<()> {
    match add_to(session, draft, input) {
        Err(refusal) if matches!(input, Input::Shorthand(Line::Command { .. } | Line::Answers(_))) => {
            let english = Reader::after(session, draft).reconsider(text, refusal)?;
            add_to(session, draft, &english)
        }
        added => added,
    }
}

/// Plays a line into a draft. Only lines that add entries can be.
pub(super) fn add_to(session: &Session, draft: &mut Draft, input: &Input) -> Result<()> {
    match input {
        Input::Shorthand(line) => add_line(session, draft, line),
        Input::English(steps) => steps.iter().try_for_each(|step| {
            let line = line_of(step, &draft.position)?;
            draft.sentence.clone_from(&step.sentence);
            add_line(session, draft, &line).inspect_err(|_| draft.sentence.clear())
        }),
    }
}

fn add_line(session: &Session, draft: &mut Draft, line: &Line) -> Result<()> {
    match verb_of(line) {
        Some((Run::Adds(run), rest)) => run(session, draft, rest),
        _ => draft.take(line),
    }
}
