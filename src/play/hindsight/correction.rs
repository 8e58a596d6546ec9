//! Corrections to the real game: `amend`, `insert` and `strike`. They invent nothing.

use crate::error::{Error, Remedy, Result};
use crate::event::Event;
use crate::journal::{Batch, Entry, Number};
use crate::play::lines::{Input, Reader};
use crate::play::rerun::{
    Changes, NewQuestion, Played, Purpose, Rerun, RerunError, commands_from, is_copied, played_as,
};
use crate::play::session::Session;
use crate::referee::Line;
use crate::text::excerpt;

/// A correction to the real game. What followed is run again, with the dice and cards that it had.
///
/// An entry is named by its number, or by words such as `last detection`.
///
/// ```
/// use wardiary::{Correction, Diary, NewGame};
///
/// let mut diary = Diary::in_memory(&NewGame::new("freeform"))?;
/// let slip = diary.enter("unit rifles men=6")?.entry();
/// diary.enter("adjust rifles men -1")?;
///
/// let correction = Correction::amend(slip, "unit rifles men=8");
/// assert_eq!(diary.preview_correction(&correction)?.after().units["rifles"].stats["men"], 7);
/// assert_eq!(diary.snapshot().units["rifles"].stats["men"], 5);
/// diary.correct(&correction)?;
/// assert_eq!(diary.snapshot().units["rifles"].stats["men"], 7);
/// # Ok::<(), wardiary::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Correction {
    pub(crate) entry: String,
    pub(crate) kind: CorrectionKind,
    /// No roll takes its dice from two of them.
    pub(crate) answers: Vec<String>,
    /// It is for all the entries that the sentence made, even as shorthand or a strike.
    pub(crate) whole: bool,
}

/// How far a correction gets with the answers that it has.
pub(crate) enum Attempt {
    Ready(Batch, Box<Changes>),
    Asks(Box<NewQuestion>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum CorrectionKind {
    Amend(String),
    AmendAndKeep(String),
    Insert(String),
    Strike,
}

impl Correction {
    /// Puts a line in place of an entry.
    pub fn amend(entry: impl ToString, line: impl Into<String>) -> Self {
        Self::new(entry, CorrectionKind::Amend(line.into()))
    }

    /// Corrects the record, but keeps what followed from the mistake, since play went on from it.
    pub fn amend_and_keep(entry: impl ToString, line: impl Into<String>) -> Self {
        Self::new(entry, CorrectionKind::AmendAndKeep(line.into()))
    }

    /// Adds a forgotten line after an entry.
    pub fn insert(entry: impl ToString, line: impl Into<String>) -> Self {
        Self::new(entry, CorrectionKind::Insert(line.into()))
    }

    /// Takes a command or a note out.
    pub fn strike(entry: impl ToString) -> Self {
        Self::new(entry, CorrectionKind::Strike)
    }

    /// Answers the next question that the correction newly raises. Without an answer it is refused, and the question
    /// is the error's first detail: no dice are invented.
    pub fn answer(mut self, answer: impl Into<String>) -> Self {
        self.answers.push(answer.into());
        // They run together, so a roll may be given a die at a time.
        self.answers = vec![self.answers.join(" ")];
        self
    }

    fn new(entry: impl ToString, kind: CorrectionKind) -> Self {
        Self { entry: entry.to_string(), kind, answers: Vec::new(), whole: false }
    }

    pub(crate) fn plan(&self, session: &Session) -> Result<(Batch, Changes)> {
        match self.attempt(session)? {
            Attempt::Ready(batch, changes) => Ok((batch, *changes)),
            Attempt::Asks(question) => Err(RerunError::Unanswered(question).into()),
        }
    }

    pub(crate) fn attempt(&self, session: &Session) -> Result<Attempt> {
        let ready = |(batch, changes)| Attempt::Ready(batch, Box::new(changes));
        let target = session.entry_meant(&self.entry)?;
        let (target, fellows) = match &self.kind {
            CorrectionKind::Amend(line) => whole_sentence(session, target, line, self.whole)?,
            CorrectionKind::Strike if self.whole => whole_sentence(session, target, "", true)?,
            _ => (target, 0),
        };
        let answers = &self.answers[..];
        let played = commands_from(session, session.command_of(target.n), session.head())?;
        let Some((old, later)) = played.split_first() else { return Err(session.journal().no_entry(target.n)) };
        let (mut rerun, input) = match &self.kind {
            CorrectionKind::Amend(line) => (
                change(session, &target, old, line, Purpose::Correction, |rerun| rerun.expect(answers))?,
                format!("amend {} {line}", target.n),
            ),
            CorrectionKind::AmendAndKeep(line) => return amend_and_keep(session, &target, old, line).map(ready),
            CorrectionKind::Insert(line) => {
                (insert(session, old, line, answers)?, format!("insert {} {line}", target.n))
            }
            CorrectionKind::Strike => (strike(session, &target, old, answers)?, format!("strike {}", target.n)),
        };
        let (replaced, later) = later.split_at(fellows);
        replaced.iter().for_each(|played| rerun.drop_command(played));
        match rerun.play_on(later) {
            Err(RerunError::Unanswered(question)) => return Ok(Attempt::Asks(question)),
            played => played?,
        }
        rerun.refuse_extra_answers()?;
        rerun.supersede(target, input).map(ready)
    }
}

/// A sentence takes the place of a whole sentence, and so does any line if `always`. This gives its first entry, and
/// how many more commands it made.
pub(super) fn whole_sentence(session: &Session, target: Entry, line: &str, always: bool) -> Result<(Entry, usize)> {
    let mut first = target.clone();
    while first.same_line && !first.sentence.is_empty() {
        match session.journal().entry(parent_of(&first)?)? {
            earlier if earlier.sentence == first.sentence => first = earlier,
            _ => break,
        }
    }
    if first.sentence.is_empty() {
        return Ok((target, 0));
    }
    let (parent, played) = (parent_of(&first)?, commands_from(session, first.n, session.head())?);
    let position = session.position_at(parent)?;
    if !always && matches!(Reader::at(session, &position, parent).read_firmly(line), Ok(Input::Shorthand(_))) {
        return Ok((target, 0));
    }
    let is_fellow = |later: &&Played| later.command.same_line && later.command.sentence == first.sentence;
    let fellows = played.iter().skip(1).take_while(is_fellow).count();
    Ok((first, fellows))
}

/// Puts `line` in place of `target`, which is one of the entries of `old`.
pub(super) fn change<'a>(
    session: &'a Session,
    target: &Entry,
    old: &Played,
    line: &str,
    purpose: Purpose,
    prepare: impl FnOnce(&mut Rerun),
) -> Result<Rerun<'a>> {
    let parent = parent_of(target)?;
    let position = session.position_at(parent)?;
    let read = Reader::at(session, &position, parent).read_firmly(line);
    // A command in place of an answer replaces the whole command that asked.
    let replaces_command = target.answers.is_some() && matches!(read, Ok(Input::Shorthand(Line::Command { .. })));
    let from = if replaces_command { parent_of(&old.command)? } else { parent };
    let mut rerun = Rerun::new(session, from, purpose)?;
    prepare(&mut rerun);
    let old = old.without_asides_up_to(from.max(if target.aside { target.n } else { 0 }));
    match rerun.reader().read_firmly(line).map_err(|error| explain_change(error, target, &old))? {
        Input::Shorthand(Line::Answers(_)) if target.aside => {
            let error = Error::input(format_args!("entry {} is `{}`, and no answer", target.n, excerpt(&target.input)));
            return Err(error.with_hint("`log` shows the number of the answer itself"));
        }
        line if target.aside || is_copied(target) || line.is_commentary() => {
            if target.answers.is_some() {
                return Err(Error::input(format_args!(
                    "entry {} is an answer, which only an answer or a command can replace",
                    target.n
                )));
            }
            rerun.add(&line)?;
            rerun.stand_in_for(target);
            if target.aside { rerun.resume(&old)? } else { rerun.drop_command(&old) }
        }
        Input::Shorthand(line) => rerun.replace(&old, &line)?,
        Input::English(steps) => rerun.replace_in_english(&old, &steps)?,
    }
    Ok(rerun)
}

fn insert<'a>(session: &'a Session, after: &Played, line: &str, answers: &[String]) -> Result<Rerun<'a>> {
    let mut rerun = Rerun::new(session, after.rest.last().unwrap_or(&after.command).n, Purpose::Correction)?;
    rerun.expect(answers);
    rerun.enter(line)?;
    Ok(rerun)
}

fn strike<'a>(session: &'a Session, target: &Entry, old: &Played, answers: &[String]) -> Result<Rerun<'a>> {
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
    let mut rerun = Rerun::new(session, parent_of(target)?, Purpose::Correction)?;
    rerun.expect(answers);
    rerun.stand_in_for(target);
    if target.aside {
        rerun.resume(&old.without_asides_up_to(target.n))?
    } else {
        rerun.drop_command(old)
    }
    Ok(rerun)
}

fn amend_and_keep(session: &Session, target: &Entry, old: &Played, line: &str) -> Result<(Batch, Changes)> {
    if session.state().pending.is_some() && session.command_of(session.head()) == old.command.n {
        let error = Error::input("that command is still waiting for an answer, so nothing has been built on it yet");
        return Err(error.with_remedy(Remedy::AmendWithoutKeeping));
    }
    let tried = change(session, target, old, line, Purpose::Correction, |_| {})?;
    let corrected =
        tried.draft.batch.entries().first().filter(|new| new.answers == target.answers && !is_copied(target));
    let corrected = corrected.ok_or_else(|| {
        Error::input("to keep what happened, an answer must be replaced by an answer and a command by a command")
    })?;
    let (input, sentence) = (corrected.input.clone(), corrected.sentence.clone());
    let mut entry = Entry { input, sentence, source: corrected.source, ..target.clone() };
    entry.events.retain(|event| !matches!(event, Event::Kept { .. }));
    for (old, new) in entry.events.iter_mut().zip(&corrected.events).take(1) {
        if let (Event::Rolled(old), Event::Rolled(new)) = (old, new) {
            (old.faces, old.total, old.source) = (new.faces.clone(), new.total, new.source);
        }
    }
    entry.events.insert(0, Event::Kept { played_as: played_as(target).to_owned() });

    let mut rerun = Rerun::new(session, parent_of(target)?, Purpose::Correction)?;
    let later = session.journal().tree().line_after(target.n, session.head());
    for old in [Ok(entry)].into_iter().chain(later.into_iter().map(|n| session.journal().entry(n))) {
        let old = old?;
        rerun.draft.position.absorb(&old.clone().into_record());
        rerun.draft.push(Entry { was: Some(old.first_id()), ..old });
    }
    rerun.supersede(target.clone(), format_args!("amend {} {line} --keep", target.n))
}

fn parent_of(entry: &Entry) -> Result<Number> {
    entry.parent.ok_or_else(|| {
        Error::input("the set-up cannot be changed")
            .with_hint("`insert 1 LINE` adds to it, and a new game starts afresh")
    })
}

/// A roll is an entry of its own, just after the command that called for it, which is easily missed.
fn explain_change(error: Error, target: &Entry, old: &Played) -> Error {
    match old.procedure().nth(1).filter(|_| target.answers.is_none() && error.readings().len() < 2) {
        Some(answer) => error.with_hint(format_args!(
            "entry {} is the command `{}`; its first answer is entry {}",
            target.n, target.input, answer.n
        )),
        None => error,
    }
}
