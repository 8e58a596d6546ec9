//! A game's commands: how each is described, and one that has been given.

use std::fmt::{self, Display};

use smallvec::SmallVec;

use super::words::as_word;
use crate::rules::{Point, Value};
use crate::text::{Id, is_same};

/// A command described as data, from which it is read, completed, explained and offered.
#[derive(Clone, Debug)]
pub(crate) struct CommandSpec {
    pub verb: Id,
    pub about: Id,
    pub params: Vec<Param>,
    /// Whether it can be given once the game has a result.
    pub after_end: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Param {
    pub name: Id,
    pub takes: Takes,
    pub optional: bool,
    pub repeats: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Takes {
    Unit,
    Room,
    /// One of these words.
    Choice(Vec<Id>),
    /// Any word, which the game checks itself.
    Word,
    /// A whole number from the first to the second. These bounds are not rules, and cannot be forced.
    Number(i64, i64),
    /// A unit and then a number.
    Share,
    /// The rest may come in any order. This is a number with a sign.
    Signed,
    /// `to X,Y`.
    Point,
    /// The parameter's own name.
    Flag,
    /// `name=value`.
    Setting(Box<Takes>),
}

impl CommandSpec {
    pub fn new(verb: &str, about: &str, params: impl IntoIterator<Item = Param>) -> Self {
        Self { verb: verb.into(), about: about.into(), params: params.into_iter().collect(), after_end: false }
    }

    /// Such as `fire UNIT TARGET [cover]`.
    pub fn usage(&self) -> String {
        self.params.iter().fold(self.verb.to_string(), |usage, param| format!("{usage} {param}"))
    }
}

impl Param {
    pub fn required(name: &str, takes: Takes) -> Self {
        Self { name: name.into(), takes, optional: false, repeats: false }
    }

    pub fn optional(name: &str, takes: Takes) -> Self {
        Self { optional: true, ..Self::required(name, takes) }
    }

    pub fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }
}

impl Display for Param {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = match &self.takes {
            Takes::Share => "UNIT N".to_owned(),
            Takes::Signed => "±N".to_owned(),
            Takes::Point => "to X,Y".to_owned(),
            Takes::Flag => self.name.to_string(),
            Takes::Setting(inner) if matches!(**inner, Takes::Number(..)) => format!("{}=N", self.name),
            Takes::Setting(_) => format!("{}={}", self.name, self.name.to_uppercase()),
            _ => self.name.to_uppercase(),
        };
        let more = if self.repeats { "…" } else { "" };
        if self.optional { write!(f, "[{shape}{more}]") } else { write!(f, "{shape}{more}") }
    }
}

/// A command with its names resolved. It prints as the line that would give it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Command {
    pub verb: Id,
    pub(super) args: SmallVec<[(Id, Arg); 3]>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Arg {
    Word(Id),
    Number(i64),
    Signed(i64),
    Point(Point),
    Flag,
    Setting(Value),
}

/// For policies, which must add arguments in the order of the parameters.
impl Command {
    pub fn new(verb: &'static str) -> Self {
        Self { verb: Id::new_static(verb), args: SmallVec::new() }
    }

    fn with(mut self, name: &'static str, arg: Arg) -> Self {
        self.args.push((Id::new_static(name), arg));
        self
    }

    pub fn with_word(self, name: &'static str, word: &Id) -> Self {
        self.with(name, Arg::Word(word.clone()))
    }

    pub fn with_number(self, name: &'static str, number: i64) -> Self {
        self.with(name, Arg::Number(number))
    }

    pub fn with_point(self, name: &'static str, point: Point) -> Self {
        self.with(name, Arg::Point(point))
    }

    pub fn with_flag(self, name: &'static str, on: bool) -> Self {
        if on { self.with(name, Arg::Flag) } else { self }
    }
}

/// For procedures. A share is found both among the words and among the numbers.
impl Command {
    fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Arg> {
        self.args.iter().filter(move |(own, _)| is_same(own, name)).map(|(_, arg)| arg)
    }

    pub fn words<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Id> {
        self.named(name).filter_map(|arg| match arg {
            Arg::Word(word) | Arg::Setting(Value::Text(word)) => Some(word),
            _ => None,
        })
    }

    pub fn word<'a>(&'a self, name: &'a str) -> Option<&'a Id> {
        self.words(name).next()
    }

    /// The word of a required parameter.
    pub fn id<'a>(&'a self, name: &'a str) -> &'a Id {
        static MISSING: Id = Id::new_static("");
        self.word(name).unwrap_or(&MISSING)
    }

    pub fn numbers<'a>(&'a self, name: &'a str) -> impl Iterator<Item = i64> {
        self.named(name).filter_map(|arg| match arg {
            Arg::Number(number) | Arg::Signed(number) | Arg::Setting(Value::Number(number)) => Some(*number),
            _ => None,
        })
    }

    pub fn number(&self, name: &str) -> Option<i64> {
        self.numbers(name).next()
    }

    pub fn point(&self, name: &str) -> Option<Point> {
        self.named(name).find_map(|arg| if let Arg::Point(point) = arg { Some(*point) } else { None })
    }

    pub fn has(&self, name: &str) -> bool {
        self.named(name).next().is_some()
    }
}

impl Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.verb)?;
        self.args.iter().try_for_each(|(name, arg)| match arg {
            Arg::Word(word) => write!(f, " {}", as_word(word)),
            Arg::Number(number) => write!(f, " {number}"),
            Arg::Signed(number) => write!(f, " {number:+}"),
            Arg::Point(point) => write!(f, " to {point}"),
            Arg::Flag => write!(f, " {name}"),
            Arg::Setting(value) => write!(f, " {name}={}", as_word(&value.to_string())),
        })
    }
}
