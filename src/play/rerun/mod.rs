//! Runs old commands again after a change, each with its old answers. What-ifs and corrections share it.

mod changes;
mod error;
mod moves;
mod played;

use std::sync::Arc;

pub(crate) use changes::Ending;
pub use changes::{Changes, Skipped};
pub(crate) use error::NewQuestion;
pub(super) use error::RerunError;
use moves::Moves;
use played::abandons;
pub(super) use played::{Played, commands_from, is_copied, played_as};

use super::import::rule_change;
use super::lines::{self, Input, Reader, line_of};
use super::session::{Draft, Session, awaited};
use crate::collections::{HashMap, HashSet};
use crate::english::Meant;
use crate::error::{Error, Result};
use crate::event::{EntryId, Event, Question, QuestionKind, Record, Source};
use crate::journal::{Batch, Control, Entry, Number, Op};
use crate::referee::{Company, Line, Spare, refuse_leftovers};
use crate::rules::Rules;
use crate::text::Id;

/// How far ahead in an edited script an old line is looked for.
const LOOK_AHEAD: usize = 50;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// Mends the real game: notes are kept, and nothing is invented.
    Correction,
    /// What did not happen. With fresh luck, the old dice and cards are not reused.
    WhatIf { fresh_luck: bool },
}

pub(super) struct Rerun<'a> {
    session: &'a Session,
    pub draft: Draft,
    pub skipped: Vec<Skipped>,
    purpose: Purpose,
    /// The last entry that the old and the new line share.
    from: Number,
    /// The old entries that have been passed, by their first ids, and what now stands in their place.
    stand_ins: HashMap<EntryId, EntryId>,
    /// The latest entry of the new line that is part of the game, by its first id.
    latest: EntryId,
    old_moves: Moves,
    new_moves: Moves,
}

impl<'a> Rerun<'a> {
    /// Begins just after entry `from`.
    pub fn new(session: &'a Session, from: Number, purpose: Purpose) -> Result<Self> {
        let mut draft = session.draft(from)?;
        (draft.supply.rerunning, draft.supply.company) = (true, Company::Script);
        let latest = session.journal().entry(from)?.first_id();
        let (stand_ins, old_moves, new_moves) = Default::default();
        Ok(Self { session, draft, skipped: Vec::new(), purpose, from, stand_ins, latest, old_moves, new_moves })
    }

    /// Plays `line` in place of `old`, or of one of its answers, with the answers that `old` had.
    pub fn replace(&mut self, old: &Played, line: &Line) -> Result<()> {
        let is_new_command = matches!(line, Line::Command { .. });
        let mut spares = self.spares(old);
        if is_new_command {
            // What was seen after one order says nothing of another.
            spares
                .iter_mut()
                .for_each(|spare| spare.stale |= self.purpose != Purpose::Correction && is_unmeasured(spare));
        }
        self.run(old, line, spares, Source::Table)
    }

    /// Takes words for the questions that the first playing never raised.
    pub fn expect(&mut self, answers: &[String]) {
        self.draft.supply.later.extend(answers.iter().filter(|answer| !answer.trim().is_empty()).cloned());
    }

    pub fn refuse_extra_answers(&self) -> Result<()> {
        refuse_leftovers(&self.draft.supply.unused_words().collect())
    }

    /// Goes on with the procedure of `old`, which is waiting, from its old answers.
    pub fn resume(&mut self, old: &Played) -> Result<()> {
        self.run(old, &Line::Answers(String::new()), self.spares(old), Source::Table)
    }

    /// Notes that pointed to `old` will point to the latest entry.
    pub fn stand_in_for(&mut self, old: &Entry) {
        self.stand_ins.insert(old.first_id(), self.latest);
    }

    /// Lets the entries so far, which are a script's, succeed those that it made when it was last loaded.
    pub fn succeed(&mut self, loaded: &[Played], script: &Id) -> Result<()> {
        let new: Vec<_> = self.draft.batch.entries().iter().map(|entry| (entry.input.clone(), entry.id)).collect();
        let (mut unmatched, mut stand_in) = (&new[..], new.first().map_or(self.latest, |(_, id)| *id));
        for entry in loaded.iter().flat_map(|played| [&played.command].into_iter().chain(&played.rest)) {
            if let Some(place) = unmatched.iter().take(LOOK_AHEAD).position(|(input, _)| *input == entry.input) {
                (stand_in, unmatched) = (unmatched[place].1, &unmatched[place + 1..]);
            }
            self.stand_ins.insert(entry.first_id(), stand_in);
        }
        // The script may have ended at a question, which was then answered at the prompt.
        let by_hand = |entry: &&Entry| entry.script.as_ref() != Some(script);
        for entry in loaded.iter().flat_map(|played| &played.rest).filter(by_hand) {
            let is_awaited = self
                .draft
                .position
                .state()
                .pending
                .as_ref()
                .is_some_and(|question| Some(&question.key) == entry.answers.as_ref());
            if entry.aside {
                self.carry_aside(entry);
            } else if is_awaited {
                self.draft.take(&if abandons(entry) { Line::Abandon } else { Line::Answers(entry.input.clone()) })?;
            }
        }
        Ok(())
    }

    /// Plays an old command again, or lists it as skipped.
    pub fn again(&mut self, old: &Played) -> Result<(), RerunError> {
        if let Some(Event::RulesSet { rules }) = old.command.events.first() {
            self.change_rules(old, rules.clone()).unwrap_or_else(|error| self.skip(old, &error));
            return Ok(());
        }
        if is_copied(&old.command) {
            self.copy(&old.command);
            return Ok(());
        }
        let (supply, extra) = (self.draft.supply.clone(), self.draft.supply.unused_words().count());
        let source = old.command.source;
        self.draft.sentence.clone_from(&old.command.sentence);
        let ran = self
            .draft
            .position
            .read_stored(played_as(&old.command))
            .and_then(|line| self.run(old, &line, self.spares(old), source));
        match ran {
            // An answer typed with the correction was bad, which is no fault of the old command.
            Err(error) if self.draft.supply.unused_words().count() < extra => return Err(RerunError::BadAnswer(error)),
            Err(error) => {
                self.draft.supply = supply;
                self.draft.sentence.clear();
                self.skip(old, &error);
            }
            Ok(()) => {}
        }
        Ok(())
    }

    fn change_rules(&mut self, old: &Played, rules: Arc<Rules>) -> Result<()> {
        let record = rule_change::record_of(old.command.input.clone(), rules, self.draft.position.state())?;
        let record = self.draft.position.add_checked(Record { was: Some(old.command.first_id()), ..record })?;
        self.push(record, Some(&old.command), &old.command);
        Ok(())
    }

    fn skip(&mut self, old: &Played, why: &Error) {
        let Entry { n, input, .. } = &old.command;
        self.skipped.push(Skipped { entry: (*n).into(), input: input.clone(), why: why.message().to_owned() });
        self.drop_command(old);
    }

    /// Leaves an old command out, but not the notes made during it.
    pub fn drop_command(&mut self, old: &Played) {
        self.old_moves.follow(old.procedure());
        self.stand_ins.extend(old.procedure().map(|entry| (entry.first_id(), self.latest)));
        self.carry_asides(old);
    }

    /// Plays a sentence in place of `old`. Its first step has the answers that `old` had.
    pub fn replace_in_english(&mut self, old: &Played, steps: &[Meant]) -> Result<()> {
        let Some((first, rest)) = steps.split_first() else { return Ok(()) };
        let line = line_of(first, &self.draft.position)?;
        self.draft.sentence.clone_from(&first.sentence);
        self.replace(old, &line)?;
        self.add(&Input::English(rest.to_vec()))
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader::after(self.session, &self.draft)
    }

    /// Plays a line that was never played before.
    pub fn add(&mut self, input: &Input) -> Result<()> {
        let before = self.draft.batch.entries().len();
        lines::add_to(self.session, &mut self.draft, input)?;
        self.note_new_entries(before);
        Ok(())
    }

    /// As [`Self::add`], for a line that is still to be read.
    pub fn enter(&mut self, text: &str) -> Result<()> {
        let (before, input) = (self.draft.batch.entries().len(), self.reader().read(text, &[])?);
        lines::add_typed(self.session, &mut self.draft, text, &input)?;
        self.note_new_entries(before);
        Ok(())
    }

    /// Enters `text` as what some other words meant, and keeps those as the sentence.
    pub fn enter_for(&mut self, words: &str, text: &str) -> Result<()> {
        let input = self.reader().read_firmly(text)?;
        self.add_for(words, input)
    }

    /// The same, for a line that has been read.
    pub fn add_for(&mut self, words: &str, mut input: Input) -> Result<()> {
        match &mut input {
            Input::English(steps) => steps.iter_mut().for_each(|step| words.clone_into(&mut step.sentence)),
            Input::Shorthand(_) => words.clone_into(&mut self.draft.sentence),
        }
        let added = self.add(&input);
        self.draft.sentence.clear();
        added
    }

    /// Plays old commands again, but never past a question that is waiting.
    pub fn play_on(&mut self, later: &[Played]) -> Result<(), RerunError> {
        later.iter().try_for_each(|next| match &self.draft.position.state().pending {
            Some(question) if next.command.is_play() => Err(RerunError::Unanswered(self.new_question(question))),
            _ => self.again(next),
        })
    }

    fn new_question(&self, question: &Question) -> Box<NewQuestion> {
        let (journal, mut entries) = (self.session.journal(), self.draft.entries(self.session).rev().flatten());
        let command = entries.find(|entry| entry.answers.is_none() && !entry.aside);
        let first_id = command.as_ref().map(Entry::first_id);
        let old_line =
            journal.tree().line_after(self.session.command_of(self.from).saturating_sub(1), self.session.head());
        let old_entries = old_line.into_iter().flat_map(|n| journal.entry(n));
        let from_command = old_entries.skip_while(|entry| Some(entry.first_id()) != first_id).skip(1);
        let mut old_answers = from_command.take_while(|entry| entry.answers.is_some() || entry.aside);
        let is_used = |old: &Entry| {
            old.n <= self.from || self.draft.batch.entries().iter().any(|new| new.was == Some(old.first_id()))
        };
        let old_answer = old_answers.find(|old| old.answers.as_ref() == Some(&question.key) && !is_used(old));
        let state = self.draft.position.state().clone();
        Box::new(NewQuestion { question: question.clone(), state, command, old_answer })
    }

    /// The new line of play, and how it differs from the current one. `old` is the entry that was changed.
    pub fn finish(self, old: Option<Entry>) -> Result<(Draft, Changes)> {
        let Self { session, draft, skipped, .. } = self;
        let rest_of_old = old.as_ref().map_or(Vec::new(), |old| {
            let later = session.journal().tree().line_after(old.n, session.head());
            changes::rest_of_sentence(old, later.into_iter().map_while(|n| session.journal().entry(n).ok()))
        });
        let rest_of_new = match draft.batch.entries() {
            [new, later @ ..] => changes::rest_of_sentence(new, later.iter().cloned()),
            [] => Vec::new(),
        };
        let changes = Changes {
            before: Ending {
                branch: session.branch()?.name.clone(),
                entry: session.head(),
                state: session.state().clone(),
            },
            after: Ending { branch: draft.branch.clone(), entry: draft.head, state: draft.position.state().clone() },
            skipped,
            old,
            new: draft.batch.entries().first().cloned(),
            entries: draft.batch.entries().len(),
            rest_of_old,
            rest_of_new,
            awaited: awaited(&draft.position),
        };
        Ok((draft, changes))
    }

    /// The same, where the new line takes the place of the old, and is undone as a whole.
    pub fn supersede(self, old: impl Into<Option<Entry>>, input: impl ToString) -> Result<(Batch, Changes)> {
        let session = self.session;
        let (mut draft, changes) = self.finish(old.into())?;
        let from = Some(session.journal().tree().id(session.head()));
        let control = Control { from, ..Control::new(Op::Amend, draft.head_id(session)) };
        draft.batch.push_control(&draft.branch, input, control);
        Ok((draft.batch, changes))
    }

    fn run(&mut self, old: &Played, line: &Line, spares: Vec<Spare>, source: Source) -> Result<()> {
        (self.draft.supply.spares, self.draft.supply.source) = (spares, source);
        let taken = self.draft.position.take(line, &mut self.draft.supply);
        (self.draft.supply.spares, self.draft.supply.source) = (Vec::new(), Source::Table);
        let mut records = taken?;
        if let Some(first) = records.first_mut().filter(|_| matches!(line, Line::Command { .. })) {
            first.was = Some(old.command.first_id());
        }
        if old.was_abandoned() && self.draft.position.state().pending.is_some() {
            records.extend(self.draft.position.take(&Line::Abandon, &mut self.draft.supply)?);
        }
        let (before, is_resumed) = (self.draft.batch.entries().len(), !matches!(line, Line::Command { .. }));
        let again: HashSet<EntryId> = records.iter().filter_map(|record| record.was).collect();
        for record in records {
            let twin = old.procedure().find(|entry| Some(entry.first_id()) == record.was);
            let record = match twin {
                Some(twin) if played_as(twin) == record.input => keep_as(twin, record),
                _ => record,
            };
            self.push(record, twin, &old.command);
        }
        self.note_new_entries(before);
        let shared = old.procedure().filter(|entry| is_resumed && entry.n <= self.from);
        self.new_moves.follow(shared.collect::<Vec<_>>());
        let gone = old.procedure().filter(|entry| entry.n > self.from && !again.contains(&entry.first_id()));
        self.stand_ins.extend(gone.map(|entry| (entry.first_id(), self.latest)));
        self.old_moves.follow(old.procedure());
        self.carry_asides(old);
        Ok(())
    }

    /// Adds a record, with the time, script and line of the entry that it was.
    fn push(&mut self, record: Record, twin: Option<&Entry>, command: &Entry) {
        let like = twin.unwrap_or(command);
        let at = if self.purpose == Purpose::Correction { like.at.clone() } else { Id::default() };
        let same_line = twin.is_none_or(|twin| twin.same_line);
        self.draft.push(Entry { at, same_line, script: like.script.clone(), ..record.into() });
    }

    fn note_new_entries(&mut self, before: usize) {
        let new = &self.draft.batch.entries()[before..];
        self.new_moves.follow(new);
        self.latest = new.last().map_or(self.latest, Entry::first_id);
    }

    fn carry_asides(&mut self, old: &Played) {
        old.asides().for_each(|aside| self.carry_aside(aside));
    }

    /// What `dice auto` does to the cards depends on what came before it, so it is run again and not copied.
    fn carry_aside(&mut self, old: &Entry) {
        let Draft { position, supply, .. } = &mut self.draft;
        let run = || position.read_stored(&old.input).and_then(|line| position.take(&line, supply)).ok()?.pop();
        match (!is_copied(old)).then(run).flatten() {
            Some(record) => self.push(Record { was: Some(old.first_id()), ..record }, Some(old), old),
            None => self.copy(old),
        }
    }

    /// Carries an entry's facts over unchanged. The real game's notes are not true of a what-if.
    fn copy(&mut self, old: &Entry) {
        let mut record = Record { was: Some(old.first_id()), ..old.clone().into_record() };
        if record.is_commentary() && self.purpose != Purpose::Correction {
            return;
        }
        for id in record.events.iter_mut().flat_map(Event::pointers_mut) {
            *id = self.stand_ins.get(id).copied().unwrap_or(*id);
        }
        let record = self.draft.position.add(record);
        self.draft.sentence.clone_from(&old.sentence);
        self.push(record, Some(old), old);
    }

    fn spares(&self, old: &Played) -> Vec<Spare> {
        let mut spares = old.spares();
        let Purpose::WhatIf { fresh_luck } = self.purpose else { return spares };
        let has_strayed = |unit: &Id| self.old_moves.of(unit) != self.new_moves.of(unit);
        for spare in &mut spares {
            let question = &spare.question;
            let by_chance = matches!(question.kind, QuestionKind::Roll | QuestionKind::Card);
            let out_of_place = is_unmeasured(spare) && question.actor.iter().chain(&question.target).any(has_strayed);
            spare.stale = spare.input.is_some() && ((by_chance && fresh_luck) || out_of_place);
            spare.source = Source::Reused;
        }
        spares
    }
}

/// An observation that the map had no answer to, so that only the units' moves can show it stale.
fn is_unmeasured(spare: &Spare) -> bool {
    spare.question.kind == QuestionKind::Observation && spare.question.default.is_none()
}

/// Gives a record the corrected input and dice of its twin, if `amend --keep` changed those.
fn keep_as(twin: &Entry, mut record: Record) -> Record {
    if let Some(kept @ Event::Kept { .. }) = twin.events.first() {
        let is_roll = |event: &Event| matches!(event, Event::Rolled(_));
        if let Some((own, corrected)) =
            record.events.iter_mut().find(|event| is_roll(event)).zip(twin.events.iter().find(|event| is_roll(event)))
        {
            *own = corrected.clone();
        }
        record.events.insert(0, kept.clone());
        record.input.clone_from(&twin.input);
    }
    record
}
