//! The table: the only way for a procedure to change the state, speak, refuse or ask.

use std::fmt::{self, Display};

use super::answer::Answer;
use super::recorder::Recorder;
use super::{CommandSpec, Company};
use crate::dice::Stream;
use crate::error::{Error, ErrorKind, Result};
use crate::event::{Beat, Event, Question, Source};
use crate::state::{State, apply};

/// The procedure cannot go on: it waits for an answer, or has been refused. The table knows which.
#[derive(Debug)]
pub(crate) struct Halt(());

/// The result of anything in a procedure that can wait or refuse.
pub(crate) type Step<T = ()> = Result<T, Halt>;

pub(crate) struct Table<'a> {
    pub(super) state: &'a mut State,
    pub(super) mode: Mode<'a>,
    pub(super) forced: bool,
    /// Whether the line comes from the journal. It is then read as the first release read it, but for spellings
    /// that were refused then. Whatever else a typed line may mean is spelt out when it is restated.
    pub(super) is_stored: bool,
    /// The game's own commands, which a restated table command must not be taken for.
    pub(super) commands: &'a [CommandSpec],
    /// Latched, so that a procedure which swallows a [`Halt`] still stops.
    pub(super) stop: Option<Stop>,
}

pub(super) enum Mode<'a> {
    /// Every fact is kept for the journal, and a question may have to wait.
    Recording(Recorder<'a>),
    /// Questions are answered on the spot, and only the state is kept.
    Simulating(&'a mut Stream),
}

pub(super) enum Stop {
    Waiting,
    Refused(Error),
}

impl<'a> Table<'a> {
    pub(super) fn new(state: &'a mut State, mode: Mode<'a>, forced: bool) -> Self {
        Self { state, mode, forced, is_stored: false, commands: &[], stop: None }
    }

    /// Ends the run. Only a refusal is an error: a waiting question is in the state.
    pub(super) fn finish(self) -> Result<Mode<'a>> {
        match self.stop {
            Some(Stop::Refused(error)) => Err(error),
            _ => Ok(self.mode),
        }
    }

    pub fn state(&self) -> &State {
        self.state
    }

    /// Whether nobody is there to ask, so that dice may stand in for what only a player could tell.
    pub fn is_simulation(&self) -> bool {
        matches!(self.mode, Mode::Simulating(_))
    }

    /// Whether what the map shows is taken without asking. Each answer is still an entry, which can be corrected.
    pub fn goes_by_map(&self) -> bool {
        matches!(&self.mode, Mode::Recording(recorder) if recorder.supply.company == Company::Player)
    }

    /// The state, and the rest of the table to change at the same time.
    pub(super) fn parts(&mut self) -> (&State, &mut Mode<'a>) {
        (self.state, &mut self.mode)
    }

    /// The recorder, unless this is a simulation or the procedure has been stopped.
    pub(super) fn recorder(&mut self) -> Option<&mut Recorder<'a>> {
        match &mut self.mode {
            Mode::Recording(recorder) if self.stop.is_none() => Some(recorder),
            _ => None,
        }
    }

    pub fn emit(&mut self, event: Event) {
        if self.stop.is_none() {
            apply(self.state, &event);
            if let Some(recorder) = self.recorder() {
                recorder.current.events.push(event);
            }
        }
    }

    /// Records what a unit did. A simulation never builds the beat.
    pub fn acted(&mut self, beat: impl FnOnce() -> Beat) {
        if self.recorder().is_some() {
            self.emit(Event::Acted(Box::new(beat())));
        }
    }

    /// Records a moment for the story. A simulation never builds the beat.
    pub fn happened(&mut self, beat: impl FnOnce() -> Beat) {
        if self.recorder().is_some() {
            self.emit(Event::Happened(Box::new(beat())));
        }
    }

    /// As [`Self::happened`], for a beat that takes its facts from the state.
    pub fn happened_with(&mut self, beat: impl FnOnce(&State) -> Beat) {
        if self.recorder().is_some() {
            self.emit(Event::Happened(Box::new(beat(self.state))));
        }
    }

    /// Adds a sentence to the reply. A simulation never formats it.
    pub fn say(&mut self, sentence: impl Display) {
        if let Some(recorder) = self.recorder() {
            let said = &mut recorder.current.said;
            *said = format!("{said} {sentence}").trim_matches(' ').to_owned();
        }
    }

    /// Starts a new line of the reply, so that a long run of events can be followed one by one.
    pub fn new_line(&mut self) {
        if let Some(recorder) = self.recorder() {
            recorder.current.said.push('\n');
        }
    }

    /// As [`Self::say`], for a sentence that takes names or numbers from the state.
    pub fn say_with(&mut self, sentence: impl FnOnce(&State) -> String) {
        if self.recorder().is_some() {
            self.say(sentence(self.state));
        }
    }

    /// Sets the input that the journal stores for this entry. It must give the same facts if typed.
    pub fn restate(&mut self, input: impl Display) {
        let force = if self.forced { "force " } else { "" };
        if let Some(recorder) = self.recorder() {
            recorder.restate(force, &input);
        }
    }

    /// Takes part of the command as the answer to the next question, as if it followed an `=`.
    pub fn answer_next_with(&mut self, words: &str) {
        if let Some(recorder) = self.recorder() {
            recorder.type_ahead(words);
        }
    }

    /// Refuses unless the rule holds or the player has forced the line. `rule` is a stable key.
    pub fn require(&mut self, rule: &str, holds: bool, otherwise: fmt::Arguments) -> Step {
        if holds {
            return self.may_go_on();
        }
        if !self.forced {
            return Err(self.refuse_by(rule, otherwise));
        }
        self.emit(Event::Forced { rule: rule.into(), text: otherwise.to_string() });
        self.say(format_args!("(Overruled: {otherwise}.)"));
        self.may_go_on()
    }

    /// For a rule that journals and scripts may be older than. It refuses a typed line as [`Self::require`] does, but
    /// only warns any other, and leaves no fact behind. A simulation trusts its policy, and does not look.
    pub fn check(&mut self, rule: &str, objection: impl FnOnce(&State) -> Option<String>) -> Step {
        let is_let_off = self.recorder().map(|recorder| !recorder.can_be_retyped());
        match is_let_off.and_then(|is_let_off| Some((is_let_off, objection(self.state)?))) {
            None => {}
            Some((_, why)) if self.forced => self.say(format_args!("(Overruled: {why}.)")),
            Some((true, why)) => self.say(format_args!("(Allowed, though {why}.)")),
            Some((false, why)) => return Err(self.refuse_by(rule, why)),
        }
        self.may_go_on()
    }

    fn refuse_by(&mut self, rule: &str, why: impl Display) -> Halt {
        let hint = format_args!("to overrule the {rule} rule, type `force` before the line");
        self.refuse(Error::new(ErrorKind::Rule, why).with_hint(hint))
    }

    /// Refuses input that makes no sense. Unlike a rule, this cannot be forced.
    pub fn refuse(&mut self, error: Error) -> Halt {
        self.stop.get_or_insert(Stop::Refused(error));
        Halt(())
    }

    /// Refuses if `result` is an error.
    pub fn accept<T>(&mut self, result: Result<T>) -> Step<T> {
        result.map_err(|error| self.refuse(error))
    }

    /// Asks, and returns the answer with its source. A simulation answers without coming here.
    pub(super) fn put(&mut self, question: Question) -> Step<(Answer, Source)> {
        self.may_go_on()?;
        self.emit(Event::Asked(Box::new(question.clone())));
        let (state, Mode::Recording(recorder)) = self.parts() else { return Ok((Answer::Automatic, Source::Seed)) };
        let answer = recorder.answer(&question, state).map(|given| Some((given?, recorder.current.source)));
        self.accept(answer)?.ok_or_else(|| self.wait())
    }

    pub(super) fn wait(&mut self) -> Halt {
        self.stop.get_or_insert(Stop::Waiting);
        Halt(())
    }

    pub(super) fn may_go_on(&self) -> Step {
        if self.stop.is_none() { Ok(()) } else { Err(Halt(())) }
    }
}
