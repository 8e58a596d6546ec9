//! Choices and observations: what the player decides, and what only the table knows.

use std::fmt;
use std::ops::RangeInclusive;

use super::answer::Answer;
use super::{Step, Table};
use crate::event::{Answered, Event, Question, QuestionKind};
use crate::rules::Value;
use crate::text::Id;

#[derive(Clone, Copy)]
pub(crate) struct Ask<'a> {
    kind: QuestionKind,
    key: &'a str,
    text: fmt::Arguments<'a>,
    actor: Option<&'a Id>,
    target: Option<&'a Id>,
    lasting: bool,
}

/// The answer that autoplay gives: the policy's choice, or what the map shows.
#[derive(Clone, Copy)]
pub(crate) enum Guess<T> {
    /// It is also shown to the player as the default.
    Offer(T),
    /// As that, but a player who [goes by the map](Table::goes_by_map) is not asked.
    Measured(T),
    /// The player must answer for themselves.
    Assume(T),
}

impl<'a> Ask<'a> {
    /// `text` ends in a question mark. The prompt adds the options and the default.
    pub fn choice(key: &'a str, text: fmt::Arguments<'a>) -> Self {
        Self { kind: QuestionKind::Choice, key, text, actor: None, target: None, lasting: false }
    }

    pub fn observation(key: &'a str, text: fmt::Arguments<'a>) -> Self {
        Self { kind: QuestionKind::Observation, ..Self::choice(key, text) }
    }

    /// The unit or side that the question is about, or whose choice it is.
    pub fn by(self, actor: &'a Id) -> Self {
        Self { actor: Some(actor), ..self }
    }

    pub fn at(self, target: &'a Id) -> Self {
        Self { target: Some(target), ..self }
    }

    /// The answer is remembered, and not asked for again, until the actor or the target moves.
    pub fn lasting(self) -> Self {
        Self { lasting: true, ..self }
    }
}

impl<T> Guess<T> {
    /// Offers what the map shows, and without a map assumes `otherwise`.
    pub fn from_map(shown: Option<T>, otherwise: T) -> Self {
        shown.map_or(Self::Assume(otherwise), Self::Offer)
    }

    fn value(&self) -> &T {
        let (Self::Offer(value) | Self::Measured(value) | Self::Assume(value)) = self;
        value
    }
}

impl Table<'_> {
    /// Asks for one of `options`, unless there is only one.
    pub fn one_of<T: AsRef<str> + Clone>(&mut self, ask: Ask, options: &[T], guess: Guess<T>) -> Step<T> {
        if let [only] = options {
            return Ok(only.clone());
        }
        let shape = || Question { options: options.iter().map(Id::new).collect(), ..Question::default() };
        let read = |answer: &Value| options.iter().find(|option| answer.as_text() == Some(option.as_ref())).cloned();
        self.ask(ask, guess, shape, |option| option.as_ref().into(), read)
    }

    pub fn yes_or_no(&mut self, ask: Ask, guess: Guess<bool>) -> Step<bool> {
        let shape = || Question { options: vec!["yes".into(), "no".into()], ..Question::default() };
        let write = |yes: &bool| if *yes { "yes" } else { "no" }.into();
        self.ask(ask, guess, shape, write, |answer| Some(answer.as_text()? == "yes"))
    }

    /// Asks for a number, unless there is only one.
    pub fn number(&mut self, ask: Ask, range: RangeInclusive<i64>, guess: Guess<i64>) -> Step<i64> {
        if range.start() >= range.end() {
            return Ok(*range.start());
        }
        let shape = || Question { range: Some((*range.start(), *range.end())), ..Question::default() };
        self.ask(ask, guess, shape, |number| (*number).into(), Value::as_number)
    }

    /// Asks for any of `options`, unless there are none.
    pub fn some_of(&mut self, ask: Ask, options: &[Id], guess: Guess<Vec<Id>>) -> Step<Vec<Id>> {
        if options.is_empty() {
            return Ok(Vec::new());
        }
        let shape = || Question { options: options.to_vec(), many: true, ..Question::default() };
        let write = |chosen: &Vec<Id>| options.iter().filter(|option| chosen.contains(option)).collect();
        let read = |answer: &Value| {
            Some(options.iter().filter(|option| answer.as_list().contains(&(*option).into())).cloned().collect())
        };
        self.ask(ask, guess, shape, write, read)
    }

    /// Records an answer that the command itself gave, such as a range, in place of asking for it.
    pub fn told(&mut self, ask: Ask, answer: impl Into<Value>) {
        let source = self.recorder().map(|recorder| recorder.current.source).unwrap_or_default();
        let (key, actor, target) = (ask.key.into(), ask.actor.cloned(), ask.target.cloned());
        let answered = Box::new(Answered { key, actor, target, answer: answer.into(), source, lasting: ask.lasting });
        self.emit(if ask.kind == QuestionKind::Choice { Event::Chose(answered) } else { Event::Observed(answered) });
    }

    fn ask<T>(
        &mut self,
        ask: Ask,
        guess: Guess<T>,
        shape: impl FnOnce() -> Question,
        write: impl Fn(&T) -> Value,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Step<T> {
        self.may_go_on()?;
        let same = |seen: &&Answered| {
            (seen.key.as_str(), seen.actor.as_ref(), seen.target.as_ref()) == (ask.key, ask.actor, ask.target)
        };
        if let Some(remembered) = self.state().observations.iter().find(same).and_then(|seen| read(&seen.answer)) {
            return Ok(remembered);
        }
        let is_measured = matches!(guess, Guess::Measured(_)) && self.goes_by_map();
        let answer = if let Some(recorder) = self.recorder() {
            recorder.is_measured = is_measured;
            let default = (!matches!(guess, Guess::Assume(_))).then(|| write(guess.value()));
            let (key, actor, target) = (ask.key.into(), ask.actor.cloned(), ask.target.cloned());
            let question =
                Question { kind: ask.kind, key, text: ask.text.to_string(), actor, target, default, ..shape() };
            let answer = if let (Answer::Value(value), _) = self.put(question)? { value } else { write(guess.value()) };
            self.restate(Answer::Value(answer.clone()));
            self.told(ask, answer.clone());
            read(&answer)
        } else {
            None
        };
        let (Guess::Offer(guess) | Guess::Measured(guess) | Guess::Assume(guess)) = guess;
        Ok(answer.unwrap_or(guess))
    }
}
