//! Reads the words after a game's verb against that command's parameters.

use super::command::Arg;
use super::unit_names::{take_full_name, unit_named};
use super::values::{point_on_table, whole_number};
use super::words::is_signed;
use super::{Command, CommandSpec, Param, Takes, Words};
use crate::error::{Error, Result};
use crate::rules::{Point, Value};
use crate::state::State;
use crate::text::{Id, candidates, excerpt, resolve};

impl CommandSpec {
    pub fn read(&self, words: Words, state: &State) -> Result<Command> {
        let command = Command { verb: self.verb.clone(), args: Default::default() };
        Reader { spec: self, state, words, command, position: 0 }.read().map_err(|error| match error.hint() {
            Some(_) => error,
            None => error.with_detail(&self.about).with_hint(format_args!("type {}", self.usage())),
        })
    }
}

struct Reader<'a> {
    spec: &'a CommandSpec,
    state: &'a State,
    words: Words<'a>,
    command: Command,
    /// The first parameter that a word could still fill.
    position: usize,
}

impl<'a> Reader<'a> {
    fn read(mut self) -> Result<Command> {
        while let Some(word) = self.next_word() {
            if !self.take_unordered(&word)? {
                self.take_in_order(&word).or_else(|error| self.take_flag(&word, error))?;
            }
        }
        match self.spec.params.iter().find(|param| !param.optional && !self.command.has(&param.name)) {
            Some(param) => Err(Error::input(format_args!("`{}` needs {param}", self.spec.verb))),
            None => Ok(self.command),
        }
    }

    fn next_word(&mut self) -> Option<String> {
        let takes_units = self.params(|takes| matches!(takes, Takes::Unit | Takes::Share)).next().is_some();
        let unit = if takes_units { take_full_name(&mut self.words, self.state) } else { None };
        unit.map(String::from).or_else(|| self.words.next())
    }

    fn params(&self, wanted: fn(&Takes) -> bool) -> impl Iterator<Item = &'a Param> + Clone + use<'a> {
        self.spec.params.iter().filter(move |param| wanted(&param.takes))
    }

    fn add(&mut self, param: &Param, arg: Arg) -> Result<()> {
        if self.command.has(&param.name) && !param.repeats {
            return Err(Error::input(format_args!("{} is given twice", param.name)));
        }
        self.command.args.push((param.name.clone(), arg));
        Ok(())
    }

    /// Takes a word that is known by its own look, wherever it stands.
    fn take_unordered(&mut self, word: &str) -> Result<bool> {
        let point = self.params(|takes| *takes == Takes::Point).next();
        let signed = self.params(|takes| *takes == Takes::Signed).next();
        let flag = self.params(|takes| *takes == Takes::Flag).find(|param| param.name.eq_ignore_ascii_case(word));
        let settings = self.params(|takes| matches!(takes, Takes::Setting(_)));
        if let Some(param) = point.filter(|_| word.eq_ignore_ascii_case("to") || word.parse::<Point>().is_ok()) {
            let word = if word.contains(',') { word.to_owned() } else { self.words.next().unwrap_or_default() };
            self.add(param, Arg::Point(point_on_table(&word, self.state)?))?;
        } else if let Some(param) = signed.filter(|_| is_signed(word)) {
            self.add(param, Arg::Signed(whole_number(word, -1000, 1000)?))?;
        } else if let Some(param) = flag {
            self.add(param, Arg::Flag)?;
        } else if let Some((name, value)) = word.split_once('=') {
            let name = resolve("setting", name, settings.clone().map(|param| param.name.as_str()))?;
            for param in settings.filter(|param| param.name == name) {
                self.add(param, Arg::Setting(self.value(&param.name, &param.takes, value)?))?;
            }
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn take_in_order(&mut self, word: &str) -> Result<()> {
        let mut first_error = None;
        for (position, param) in self.spec.params.iter().enumerate().skip(self.position) {
            if matches!(param.takes, Takes::Signed | Takes::Point | Takes::Flag | Takes::Setting(_)) {
                continue;
            }
            match self.value(&param.name, &param.takes, word) {
                Ok(value) => {
                    self.position = position + usize::from(!param.repeats);
                    self.add(
                        param,
                        value.as_number().map_or_else(|| Arg::Word(value.to_string().into()), Arg::Number),
                    )?;
                    if param.takes == Takes::Share {
                        let share =
                            self.words.next().ok_or_else(|| Error::input(format_args!("{value} needs a number")))?;
                        self.command.args.push((param.name.clone(), Arg::Number(whole_number(&share, 0, 1000)?)));
                    }
                    return Ok(());
                }
                Err(error) if !param.optional && !self.command.has(&param.name) => return Err(error),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        let verb = &self.spec.verb;
        Err(first_error.unwrap_or_else(|| Error::input(format_args!("`{verb}` has no use for `{}`", excerpt(word)))))
    }

    fn take_flag(&mut self, word: &str, otherwise: Error) -> Result<()> {
        let flags = self.params(|takes| *takes == Takes::Flag);
        let names = flags.clone().map(|param| param.name.as_str());
        if candidates(word, names.clone()).is_empty() {
            return Err(otherwise);
        }
        let name = resolve("word", word, names)?;
        flags.filter(|param| param.name == name).try_for_each(|param| self.add(param, Arg::Flag))
    }

    fn value(&self, name: &str, takes: &Takes, word: &str) -> Result<Value> {
        match takes {
            Takes::Unit | Takes::Share => Ok(Value::Text(unit_named(word, self.state)?)),
            Takes::Room => {
                resolve("room", word, self.state.board.rooms.iter().map(|room| room.id.as_str())).map(Value::from)
            }
            Takes::Choice(choices) => resolve(name, word, choices.iter().map(Id::as_str)).map(Value::from),
            Takes::Number(low, high) => whole_number(word, *low, *high).map(Value::from),
            Takes::Setting(inner) => self.value(name, inner, word),
            _ => Ok(word.to_lowercase().as_str().into()),
        }
    }
}
