//! The numbers in an order: what each counts, and which parameter that suits.

use super::pieces::Reader;
use super::verbs::describes;
use crate::lexicon::{Class, singular};
use crate::referee::{CommandSpec, Param, Takes};

/// Parameters for a number of inches.
const DISTANCES: [&str; 5] = ["inches", "range", "distance", "speed", "far"];
/// Each counts how often something is done.
const OCCASIONS: [&str; 4] = ["time", "move", "turn", "action"];
const INCH: &str = "inch";

#[derive(Clone)]
pub(super) struct Figure {
    pub value: i64,
    /// The word for what it counts.
    pub counts: Option<String>,
}

impl Figure {
    pub fn is_occasions(&self) -> bool {
        self.counts.as_deref().is_some_and(is_occasion)
    }

    pub fn is_named_for(&self, param: &Param) -> bool {
        self.counts.as_ref().is_some_and(|counts| singular(counts) == singular(&param.name))
    }

    /// What it comes to as the value of a parameter, if it can be one.
    pub fn value_for(&self, param: &Param, spec: &CommandSpec) -> Option<i64> {
        let is_suited = match self.counts.as_deref() {
            None => true,
            Some(counts) if singular(counts) == INCH && DISTANCES.contains(&param.name.as_str()) => true,
            Some(counts) if singular(counts) == INCH => {
                return inches_for_each(param.name.trim_end_matches('s'), spec)
                    .map(|inches| (self.value + inches - 1) / inches);
            }
            Some(_) if self.is_occasions() => is_occasion(&param.name),
            Some(counts) => describes(spec, counts),
        };
        is_suited.then_some(self.value)
    }
}

fn is_occasion(noun: &str) -> bool {
    OCCASIONS.iter().any(|own| singular(own) == singular(noun))
}

/// The 5 of a description such as "Move 5 inches for each action".
fn inches_for_each(name: &str, spec: &CommandSpec) -> Option<i64> {
    let (before, _) = spec.about.split_once(&format!(" inches for each {name}"))?;
    before.rsplit(' ').next()?.parse::<i32>().ok().map(i64::from).filter(|inches| *inches > 0)
}

impl Reader<'_> {
    /// Takes a number and the word for what it counts, and returns where they end.
    pub(super) fn number(&mut self, at: usize, value: i64) -> usize {
        let words = self.words;
        let before = self.before(at);
        let is_signed = words.is_mark(before, '+') || words.is_mark(before, '-') && !words.is_glued(before);
        if is_signed && words.is_glued(at) || words.word(before) == "plus" {
            let signed = format!("{}{value}", if words.is_mark(before, '-') { '-' } else { '+' });
            match self.param(&Takes::Signed) {
                Some(param) => self.pieces.given.push((param.name.clone(), signed)),
                None => self.pieces.numbers.push(Figure { value, counts: Some("modifier".to_owned()) }),
            }
            return at + 1;
        }
        let next = words.word(at + 1);
        let is_param =
            |at: usize| self.spec.params.iter().any(|param| singular(&param.name) == singular(words.word(at)));
        let is_inches =
            words.is_mark(at + 1, '"') || next == "in" && (words.is_glued(at + 1) || at + 2 == self.span.end);
        let is_thing = words.is_measure(at + 1)
            || words.has(at + 1, Class::is_noun) && next.ends_with('s')
            || describes(self.spec, next) && !words.has(at + 1, Class::is_grammar);
        let is_own = self.choice_at(at + 1).is_none() && words.name(at + 1).is_none() && at + 1 < self.span.end;
        let label = (self.span.start..at).rev().take(2).find(|at| is_param(*at) && self.choice_at(*at).is_none());
        let (counts, end) = match label {
            _ if is_inches => (Some(INCH.to_owned()), at + 2),
            _ if is_thing && is_own => {
                (Some(next.to_owned()), if self.verb.contains(&(at + 1)) { at + 1 } else { at + 2 })
            }
            // "gets a 45" is a roll, and no range.
            None if words.word(before) == "a" => (Some("roll".to_owned()), at + 1),
            label => (label.map(|at| words.word(at).to_owned()), at + 1),
        };
        self.pieces.numbers.push(Figure { value, counts });
        end
    }
}
