//! Corrections to the real game: `amend`, `insert` and `strike`. They invent nothing.

use super::played::{Played, is_copied, played_as};
use super::rerun::{Purpose, Rerun, Skipped};
use super::{Session, awaited, typing};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::journal::{Batch, Control, Entry, Number, Op};
use crate::referee::Line;
use crate::state::State;
use crate::text::excerpt;

#[derive(Clone, Copy)]
pub(crate) enum Mend<'a> {
    Amend(&'a str),
    /// Corrects the record, and keeps what followed from the mistake.
    AmendAndKeep(&'a str),
    Insert(&'a str),
    Strike,
}

/// What a correction, or a load, does.
pub(crate) struct Correction {
    /// Whether it replaces entries that were there before.
    pub replaces: bool,
    pub entries: usize,
    pub before: State,
    pub after: State,
    pub skipped: Vec<Skipped>,
    /// The pending question, or where the game stands, afterwards.
    pub awaited: String,
}

impl Session {
    /// Decides a correction to `entry`, which is a number or words such as `last detection`.
    /// `answers` go to the questions that it newly raises, in order.
    pub fn plan_correction(&self, entry: &str, mend: Mend, answers: &str) -> Result<(Batch, Correction)> {
        let target = self.entry_meant(entry)?;
        let played = self.played(self.command_of(target.n), self.head)?;
        let Some((old, later)) = played.split_first() else { return Err(self.journal.no_entry(target.n)) };
        let (mut rerun, input) = match mend {
            Mend::Amend(line) => (
                self.change(&target, old, line, Purpose::Correction, |rerun| rerun.expect(answers))?,
                format!("amend {} {line}", target.n),
            ),
            Mend::AmendAndKeep(line) => return self.amend_and_keep(&target, old, line),
            Mend::Insert(line) => (self.insert(old, line, answers)?, format!("insert {} {line}", target.n)),
            Mend::Strike => (self.strike(&target, old, answers)?, format!("strike {}", target.n)),
        };
        for played in later {
            rerun.require_answered(played)?;
            rerun.again(played)?;
        }
        rerun.refuse_extra_answers()?;
        self.conclude(rerun, true, input)
    }

    /// Puts `line` in place of `target`, which is one of the entries of `old`.
    pub(super) fn change(
        &self,
        target: &Entry,
        old: &Played,
        line: &str,
        purpose: Purpose,
        prepare: impl FnOnce(&mut Rerun),
    ) -> Result<Rerun> {
        let parent = parent_of(target)?;
        let read = typing::read(&self.position_at(parent)?, line, &[]);
        // A command in place of an answer replaces the whole command that asked.
        let replaces_command = target.answers.is_some() && matches!(read, Ok(Line::Command { .. }));
        let from = if replaces_command { parent_of(&old.command)? } else { parent };
        let mut rerun = Rerun::new(self, from, purpose)?;
        prepare(&mut rerun);
        let old = old.without_asides_up_to(from.max(if target.aside { target.n } else { 0 }));
        match typing::read(&rerun.draft.position, line, &[]).map_err(|error| explain_change(error, target, &old))? {
            Line::Answers(_) if target.aside => {
                let error =
                    Error::input(format_args!("entry {} is `{}`, and no answer", target.n, excerpt(&target.input)));
                return Err(error.with_hint("`log` shows the number of the answer itself"));
            }
            line if target.aside || is_copied(target) || matches!(line, Line::Other { .. }) => {
                if target.answers.is_some() {
                    return Err(Error::input(format_args!(
                        "entry {} is an answer, which only an answer or a command can replace",
                        target.n
                    )));
                }
                rerun.add(self, &line)?;
                rerun.stand_in_for(target);
                if target.aside { rerun.resume(&old)? } else { rerun.drop_command(&old) }
            }
            line => rerun.replace(&old, &line)?,
        }
        Ok(rerun)
    }

    fn insert(&self, after: &Played, line: &str, answers: &str) -> Result<Rerun> {
        let mut rerun = Rerun::new(self, after.rest.last().unwrap_or(&after.command).n, Purpose::Correction)?;
        rerun.expect(answers);
        let line = typing::read(&rerun.draft.position, line, &[])?;
        rerun.add(self, &line)?;
        Ok(rerun)
    }

    fn strike(&self, target: &Entry, old: &Played, answers: &str) -> Result<Rerun> {
        if target.answers.is_some() {
            let hint = format_args!(
                "`amend {} …` changes it, and `strike {}` strikes `{}` whole",
                target.n, old.command.n, old.command.input
            );
            return Err(Error::input(format_args!(
                "entry {} answers a question, which would only be asked again",
                target.n
            ))
            .with_hint(hint));
        }
        let mut rerun = Rerun::new(self, parent_of(target)?, Purpose::Correction)?;
        rerun.expect(answers);
        rerun.stand_in_for(target);
        if target.aside {
            rerun.resume(&old.without_asides_up_to(target.n))?
        } else {
            rerun.drop_command(old)
        }
        Ok(rerun)
    }

    fn amend_and_keep(&self, target: &Entry, old: &Played, line: &str) -> Result<(Batch, Correction)> {
        if self.state().pending.is_some() && self.command_of(self.head) == old.command.n {
            let error =
                Error::input("that command is still waiting for an answer, so nothing has been built on it yet");
            return Err(error.with_hint("leave out --keep, or `undo`"));
        }
        let tried = self.change(target, old, line, Purpose::Correction, |_| {})?;
        let corrected =
            tried.draft.batch.entries().first().filter(|new| new.answers == target.answers && !is_copied(target));
        let corrected = corrected.ok_or_else(|| {
            Error::input("with --keep, an answer is replaced by an answer and a command by a command")
        })?;
        let mut entry = Entry { input: corrected.input.clone(), source: corrected.source, ..target.clone() };
        entry.events.retain(|event| !matches!(event, Event::Kept { .. }));
        for (old, new) in entry.events.iter_mut().zip(&corrected.events).take(1) {
            if let (Event::Rolled(old), Event::Rolled(new)) = (old, new) {
                (old.faces, old.total, old.source) = (new.faces.clone(), new.total, new.source);
            }
        }
        entry.events.insert(0, Event::Kept { played_as: played_as(target).to_owned() });

        let mut rerun = Rerun::new(self, parent_of(target)?, Purpose::Correction)?;
        let later = self.journal.tree().line_after(target.n, self.head);
        for old in [Ok(entry)].into_iter().chain(later.into_iter().map(|n| self.journal.entry(n))) {
            let old = old?;
            rerun.draft.position.absorb(&old.clone().into_record());
            rerun.draft.push(Entry { was: Some(old.first_id()), ..old });
        }
        self.conclude(rerun, true, format_args!("amend {} {line} --keep", target.n))
    }

    /// Closes the new line of play. One that replaces an old line is undone as a whole.
    pub(super) fn conclude(&self, rerun: Rerun, replaces: bool, input: impl ToString) -> Result<(Batch, Correction)> {
        let Rerun { mut draft, skipped, .. } = rerun;
        let entries = draft.batch.entries().len();
        if replaces {
            let from = Some(self.journal.tree().id(self.head));
            let control = Control { from, ..Control::new(Op::Amend, draft.head_id(self)) };
            draft.batch.push_control(&draft.branch, input, control);
        }
        let (before, after) = (self.state().clone(), draft.position.state().clone());
        Ok((draft.batch, Correction { replaces, entries, before, after, skipped, awaited: awaited(&draft.position) }))
    }
}

fn parent_of(entry: &Entry) -> Result<Number> {
    entry.parent.ok_or_else(|| {
        Error::input("the set-up cannot be changed")
            .with_hint("`insert 1 LINE` adds to it, and `wardiary new` starts afresh")
    })
}

/// A roll is an entry of its own, just after the command that called for it, which is easily missed.
fn explain_change(error: Error, target: &Entry, old: &Played) -> Error {
    match old.procedure().nth(1).filter(|_| target.answers.is_none()) {
        Some(answer) => error.with_hint(format_args!(
            "entry {} is the command `{}`; its first answer is entry {}",
            target.n, target.input, answer.n
        )),
        None => error,
    }
}
