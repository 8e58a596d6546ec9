//! Reads typed words as the answer to a question. It needs no rules, only the question.

use std::collections::VecDeque;
use std::fmt::{self, Display};

use super::percentile::Pair;
use super::values::whole_number;
use super::words::as_word;
use crate::dice::{Dice, Die, Faces, Throw};
use crate::error::{Error, Result};
use crate::event::{Question, QuestionKind};
use crate::rules::{Value, spell_suits};
use crate::state::State;
use crate::text::{self, Id, candidates, counted, excerpt, resolve};

/// Words typed as answers and not yet used.
pub(super) type Typed = VecDeque<String>;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Answer {
    /// `ok`: take the default, or let wardiary roll.
    Automatic,
    /// Every die of the handful, and perhaps the extra dice too.
    Faces(Faces),
    /// Several plain dice added up, without any modifier.
    Sum(i64),
    Hits(i64),
    /// `?`: nobody wrote the roll down.
    Unknown,
    /// An option, a card, a number or a list.
    Value(Value),
}

/// As it is stored, which reads back as the same answer.
impl Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Automatic => f.write_str("ok"),
            Self::Faces(faces) => f.write_str(&faces.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")),
            Self::Sum(sum) => sum.fmt(f),
            Self::Hits(hits) => counted(*hits, "hit", "hits").fmt(f),
            Self::Unknown => f.write_str("?"),
            Self::Value(value) => f.write_str(&as_word(&value.to_string())),
        }
    }
}

pub(super) fn wants_d100(question: &Question) -> bool {
    question.dice.as_ref().is_some_and(|dice| dice.handful().contains(&Die::Sided(100)))
}

/// Puts one number for each pair of percentile dice that answers the question, and returns the first pair.
pub(super) fn join_pairs(question: &Question, typed: &mut Typed, is_whole_line: bool) -> Option<Pair> {
    let handful = question.dice.as_ref().filter(|_| question.kind == QuestionKind::Roll)?.handful();
    if handful.len() == typed.len() {
        return None;
    }
    let (mut faces, mut first) = (Vec::new(), None);
    for die in handful {
        match Pair::at_front(typed, is_whole_line).filter(|_| die == Die::Sided(100)) {
            Some(pair) => {
                typed.drain(..2);
                faces.push(pair.total().to_string());
                first.get_or_insert(pair);
            }
            None => faces.extend(typed.pop_front()),
        }
    }
    faces.into_iter().rev().for_each(|face| typed.push_front(face));
    first
}

/// Takes one answer from the front of `typed`.
pub(super) fn read(question: &Question, typed: &mut Typed, state: &State) -> Result<Answer> {
    let word = typed.pop_front().unwrap_or_default();
    let options = || question.options.iter().map(Id::as_str);
    if word.eq_ignore_ascii_case("ok") && !options().any(|option| option == "ok") {
        return match (question.kind, &question.default) {
            (QuestionKind::Roll | QuestionKind::Card, _) => Ok(Answer::Automatic),
            (_, Some(default)) => Ok(Answer::Value(default.clone())),
            (_, None) => Err(Error::input("only you can answer this one").with_hint(what_to_type(question))),
        };
    }
    let value = match (question.kind, &question.dice, question.range) {
        (QuestionKind::Roll, Some(dice), _) => return roll(question, dice, word, typed),
        (QuestionKind::Card, ..) => card(question, &word, state).map(Value::from),
        (.., Some((low, high))) => whole_number(&word, low, high).map(Value::from),
        _ if question.many => list(question, &word, typed),
        _ => resolve("answer", &word, options()).map(Value::from),
    };
    value.map(Answer::Value).map_err(|error| match error.hint() {
        Some(_) => error,
        None => error.with_hint(what_to_type(question)),
    })
}

/// How to answer, for hints and help.
pub(super) fn what_to_type(question: &Question) -> String {
    let options = text::list(&question.options, "or");
    match (question.kind, &question.dice, question.range) {
        (QuestionKind::Roll, Some(dice), _) => {
            let shortcut = match dice.handful().len() {
                _ if dice.most_hits().is_some() => "each die, or the hits, as in `2 hits` or `2h`",
                1 => "what the die shows",
                _ if dice.plain_bonus().is_some() => "each die, or their sum",
                _ => "each die",
            };
            format!("type {shortcut}; `ok` lets wardiary roll, and `?` is for a roll that nobody wrote down")
        }
        (QuestionKind::Card, ..) => format!("type {options}; `ok` lets wardiary draw"),
        (.., Some((low, high))) => format!("type a number from {low} to {high}"),
        _ if question.many => format!("type any of {}, or `none`", question.options.join(" ")),
        _ => format!("type {options}"),
    }
}

fn roll(question: &Question, dice: &Dice, word: String, typed: &mut Typed) -> Result<Answer> {
    let hint = |error: Error| error.with_hint(what_to_type(question));
    if word == "?" {
        return Ok(Answer::Unknown);
    }
    if word.starts_with(char::is_alphabetic) {
        return match candidates(&word, question.options.iter().map(Id::as_str))[..] {
            [outcome] => Ok(Answer::Value(outcome.into())),
            _ => Err(hint(Error::input(format_args!("`{}` is not a roll of {dice}", excerpt(&word))))),
        };
    }
    if let Some((most, count)) = dice.most_hits().and_then(|most| Some((most, hit_count(dice, &word, typed)?))) {
        return whole_number(count, 0, most).map(Answer::Hits).map_err(hint);
    }
    // A handful may be typed with commas, and the last of several words may be a sum.
    word.split(',').filter(|part| !part.is_empty()).rev().for_each(|part| typed.push_front(part.to_owned()));
    let handful = dice.handful();
    if let Some(((low, high), bonus)) = dice.plain_range().zip(dice.plain_bonus())
        && handful.len() > 1
        && typed.len() == 1
    {
        let (low, high) = (low - bonus, high - bonus);
        let hint = "type each die, or their sum before any modifier";
        return whole_number(&typed.pop_front().unwrap_or_default(), low, high)
            .map(Answer::Sum)
            .map_err(|error| error.with_hint(hint));
    }
    if typed.len() < handful.len() {
        return Err(hint(Error::input(format_args!("{dice} is {} dice, not {}", handful.len(), typed.len()))));
    }
    let mut faces = Faces::new();
    while let Throw::Wants(die) = dice.throw(&faces)?
        && let Some(word) = typed.pop_front_if(|word| faces.len() < handful.len() || word != "ok")
    {
        faces.push(die.read(word.trim_end_matches(','))?);
    }
    Ok(Answer::Faces(faces))
}

/// The number in `4 hits`, `4h`, or a `0` that can be no face.
fn hit_count<'a>(dice: &Dice, word: &'a str, typed: &mut Typed) -> Option<&'a str> {
    let is_hits = |word: &str| ["h", "hit", "hits"].iter().any(|hits| word.eq_ignore_ascii_case(hits));
    let (count, suffix) = word.split_at(word.find(char::is_alphabetic).unwrap_or(word.len()));
    let none = word == "0" && dice.handful().iter().all(|die| die.read(word).is_err());
    (is_hits(suffix) || typed.pop_front_if(|next| is_hits(next)).is_some() || none).then_some(count)
}

fn card<'a>(question: &'a Question, word: &str, state: &State) -> Result<&'a str> {
    let word = spell_suits(word);
    let options = question.options.iter().map(Id::as_str);
    let deck = question.deck.as_ref().and_then(|deck| state.decks.get(deck));
    if let Some(card) = deck.and_then(|deck| deck.card(&word)).filter(|card| !question.options.contains(&card.id)) {
        return Err(Error::input(format_args!("{} has already been turned", card.id)));
    }
    // A number is never a prefix: with card 1 gone, "1" must not become card 12.
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let fits = |option: &&str| {
        let rest = option.strip_prefix(word.as_str());
        !is_number(&word) || !rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    resolve("card", &word, options.filter(fits))
}

/// One word with commas, or as many words as are options.
fn list(question: &Question, word: &str, typed: &mut Typed) -> Result<Value> {
    let options = || question.options.iter().map(Id::as_str);
    let is_option = |word: &str| candidates(word.trim_end_matches(','), options()).len() == 1;
    let mut chosen = Vec::new();
    if !is_option(word) && ["none", "no", "n", "-"].iter().any(|none| word.eq_ignore_ascii_case(none)) {
        return Ok(Value::List(Vec::new()));
    }
    if word.eq_ignore_ascii_case("all") {
        return Ok(options().collect());
    }
    let is_whole = word.trim_end_matches(',').contains(',');
    let more = std::iter::from_fn(|| typed.pop_front_if(|word| !is_whole && is_option(word)));
    for word in std::iter::once(word.to_owned()).chain(more) {
        for part in word.split(',').filter(|part| !part.is_empty()) {
            chosen.push(resolve("answer", part, options())?);
        }
    }
    Ok(options().filter(|option| chosen.contains(option)).collect())
}
