//! A list of units with their strengths, and nothing else: "Old Guard 12, two batteries and the Greys at 5".

use std::ops::Range;

use super::item::{Item, is_kind, is_lettered};
use crate::english::choices::Choices;
use crate::english::syntax::{Extent, Kind, Words};
use crate::lexicon::{Class, Form};
use crate::state::UnitKind;

const SEPARATORS: &str =
    ",|)|]|;|/|+|&|and|plus|along with|as well as|—|led by|leading|backed up by|escorted by|supported by";
const CLOSINGS: &str = ",|)|]|please|tonight|today|that is it|that is all|that is the lot";
/// What may come between a name and its strength.
const MEASURING: &str = ",|(|[|:|=|-|also|which is|is|at|on|with a|with|of|both|all|each";
const SHARING: [&str; 4] = ["each", "apiece", "both", "all"];

pub(super) struct ForceList<'a> {
    words: &'a Words<'a>,
    end: usize,
    items: Vec<Item>,
    /// The items that end in a number with no word for it, which may be part of the name: "Jasta 11".
    bare: Vec<usize>,
}

/// A strength, with the place of the word for what it counts.
struct Figure {
    word: usize,
    number: i64,
    end: usize,
}

impl<'a> ForceList<'a> {
    pub fn read(words: &'a Words<'a>, tokens: Range<usize>) -> Option<Self> {
        // "three regiments: …" only says how many follow.
        let sum = words.number(tokens.start).filter(|_| {
            words.is(tokens.start + 1, Class::Group).is_some() && [",", ":"].contains(&words.word(tokens.start + 2))
        });
        let summed = sum.and_then(|sum| {
            Self::read_plainly(words, tokens.start + 3..tokens.end).filter(|list| list.items.len() as i64 == sum)
        });
        summed.or_else(|| Self::read_plainly(words, tokens))
    }

    fn read_plainly(words: &'a Words<'a>, tokens: Range<usize>) -> Option<Self> {
        let (mut list, mut at) = (Self { words, end: tokens.end, items: Vec::new(), bare: Vec::new() }, tokens.start);
        while after_all(words, at, CLOSINGS) < tokens.end {
            at = after_all(words, list.item(at)?, SEPARATORS);
        }
        (!list.items.is_empty()).then_some(list)
    }

    pub fn has_numbers(&self) -> bool {
        self.items.iter().any(|item| item.has_figure() || item.count.is_some())
            || self.bare.len() > 1
            || self.are_surely_strengths()
    }

    /// The units, once it is settled whether their bare numbers are strengths.
    pub fn items(mut self, choices: &mut Choices) -> Vec<Item> {
        let stem = |place: &usize| self.words.joined(self.items[*place].name.clone());
        let is_series = self.bare.windows(2).any(|pair| stem(&pair[0]) == stem(&pair[1]));
        let question = || "Are the numbers strengths, or parts of the names?".to_owned();
        let are_strengths =
            !is_series && (self.are_surely_strengths() || self.bare.len() > 1 && choices.either(question));
        for place in &self.bare {
            let item = &mut self.items[*place];
            match self.words.number(item.name.end).filter(|_| are_strengths) {
                Some(number) => item.figures.push((item.name.end, number)),
                None => item.name.end += 1,
            }
        }
        self.items
    }

    /// "Cuirassiers 6" is no name, and nor is "Sapper Platoon 6" in a list of several.
    fn are_surely_strengths(&self) -> bool {
        let words = self.words;
        self.bare.iter().map(|place| &self.items[*place].name).any(|name| {
            let is_formation = name.len() > 1
                && (words.is(name.end - 1, Class::Group).is_some()
                    || matches!(words.kind(name.start), Some(Kind::Ordinal(_))));
            let is_past_numbering = self.bare.len() > 1 && words.number(name.end) > Some(self.bare.len() as i64);
            is_plural(words.word(name.end - 1)) || is_formation && is_past_numbering
        })
    }

    /// Reads one unit, and returns its end.
    fn item(&mut self, start: usize) -> Option<usize> {
        let words = self.words;
        let is_numbered =
            words.number(start) == Some(self.items.len() as i64 + 1) && words.typed(start + 1..start + 2) == ")";
        let mut at = start + if is_numbered { 2 } else { 0 };
        at = if is_lettered(words, at) { at } else { after_all(words, at, "a|an|the|about|roughly") };
        let count = words.number(at).filter(|_| !self.begins_name(at));
        at += usize::from(count.is_some());
        at += usize::from(count.is_some() && (words.word(at) == "x" || words.is_mark(at, '×')));
        let name = at..self.name_end(at);
        if !self.is_new_unit(&name) {
            return None;
        }
        let mut item = Item { name: name.clone(), count, ..Item::default() };
        let mut end = name.end;
        if let Some(copies) = words.number(end + 1).filter(|_| words.word(end) == "x" && count.is_none()) {
            (item.count, end) = (Some(copies), end + 2);
        }
        while let Some(mut figure) = self.figure(end) {
            // In "Otto with 3 wounds and Hans with 1", Hans has wounds too.
            if let (Some(_), Some([(word, _), ..])) =
                (words.number(figure.word), self.items.last().map(|last| &last.figures[..]))
            {
                figure.word = *word;
            }
            let shared = figure.end + usize::from(SHARING[..2].contains(&words.word(figure.end)));
            if (end..shared).any(|at| SHARING.contains(&words.word(at))) {
                let unmeasured = self.items.iter_mut().rev().take_while(|earlier| !earlier.has_figure());
                unmeasured.for_each(|earlier| earlier.figures.push((figure.word, figure.number)));
            }
            item.figures.push((figure.word, figure.number));
            end = shared;
        }
        if item.count.is_none() && end == name.end && words.number(end).is_some() && end < self.end {
            self.bare.push(self.items.len());
            end += 1;
        }
        // With nothing between them, only a number shows where one unit ends.
        let is_parted = self.ends_item(end) || words.number(end).is_some() || words.number(end - 1).is_some();
        self.items.push(item);
        is_parted.then_some(end)
    }

    fn ends_item(&self, at: usize) -> bool {
        at >= self.end || [SEPARATORS, CLOSINGS].iter().any(|phrases| phrase_end(self.words, at, phrases).is_some())
    }

    /// The number of "92 Squadron" or "12-pounder".
    fn begins_name(&self, at: usize) -> bool {
        let words = self.words;
        let is_formation = |word: usize| words.is(word, Class::Group).is_some() && !is_plural(words.word(word));
        let is_title = words.word(at).starts_with(|c: char| c.is_ascii_digit())
            && words.is_proper(at + 1)
            && (at + 1..at + 3).any(is_formation);
        is_title || words.is_glued(at + 1) && words.word(at + 1) != "x" && !words.is_mark(at + 1, '×')
    }

    fn name_end(&self, start: usize) -> usize {
        let words = self.words;
        let goes_on = |at: usize| match words.kind(at) {
            _ if at >= self.end => false,
            Some(Kind::Mark(mark)) => {
                matches!(mark, '-' | '/') && at > start && words.is_glued(at) && words.is_glued(at + 1)
            }
            // "Jasta 11 with six planes", "He 111s".
            Some(Kind::Number(_)) => {
                at == start
                    || words.is_glued(at)
                    || words.typed(at..at + 1).ends_with('s')
                    || self.figure(at).is_none() && self.figure(at + 1).is_some()
                    || self.figure(at).is_none()
                        && !self.ends_item(at + 1)
                        && words.number(at + 1).is_none()
                        && words.is_proper(at + 1)
                        && words.tokens[at - 1].text.len() < 4
            }
            Some(Kind::Word) if ["of", "the", "der", "de"].contains(&words.word(at)) => {
                at > start && words.is_proper(at + 1)
            }
            Some(Kind::Word)
                if words.word(at) == "x" && words.number(at + 1).is_some()
                    || self.ends_item(at)
                    || at > start && self.figure(at).is_some() =>
            {
                false
            }
            Some(Kind::Word) if at == start && words.word(at) == "i" && !words.is_proper(at + 1) => false,
            Some(Kind::Word) => words.tokens[at].capital || words.is_glued(at) || self.is_plain_word(at),
            Some(Kind::Ordinal(_) | Kind::Clitic | Kind::Quoted) => true,
            Some(Kind::Inexact) | None => false,
        };
        (start..).find(|at| !goes_on(*at)).unwrap_or(start)
    }

    /// Whether a word in lower case could be part of a name, and says nothing of what anyone does.
    fn is_plain_word(&self, at: usize) -> bool {
        let words = self.words;
        let is_told = words.verbs(at).is_some_and(|(_, senses)| {
            senses.iter().any(|(verb, form)| {
                matches!(form, Form::Present | Form::Ing) || *form != Form::Base && verb.kind.leaves_a_result()
            })
        });
        let is_little = words.has(at, |class| class.is_grammar() || class.is_cue() || class == Class::Dead);
        self.is_troops(at) || words.has(at, Class::is_modifier) || !is_told && !is_little
    }

    fn is_troops(&self, at: usize) -> bool {
        self.words.has(at, |class| matches!(class, Class::Troops | Class::Group | Class::Member))
            || UnitKind::of_word(self.words.word(at)).is_some()
    }

    fn is_new_unit(&self, name: &Range<usize>) -> bool {
        let words = self.words;
        let is_there = words
            .name(name.start)
            .is_some_and(|known| known.end >= name.end && (known.extent == Extent::Whole || known.side.is_some()));
        let stands_out = |at: usize| {
            words.is_proper(at)
                || words.is_unknown(at)
                || self.is_troops(at)
                || matches!(words.kind(at), Some(Kind::Ordinal(_)))
        };
        let is_measure = name.len() == 1
            && self.strength_word(name.start).is_some()
            && UnitKind::of_word(words.word(name.start)).is_none();
        // "a 36-man warband".
        let has_figure = words.is_mark(name.start + 1, '-') && self.strength_word(name.start + 2).is_some();
        !is_there && !is_measure && !has_figure && name.clone().any(stands_out)
    }

    /// The end of a word for strength, or for any stat: "men", "hull points".
    fn strength_word(&self, at: usize) -> Option<usize> {
        let is_strength = |class| matches!(class, Class::Member | Class::Wounds | Class::Health | Class::Points);
        let is_name = self.words.is_proper(at) && self.words.word(at).len() > 2;
        self.words
            .can_be(at, is_strength)
            .map(|(end, _)| end)
            .or((self.words.stat(at).is_some() || self.words.word(at) == "hits").then_some(at + 1))
            .filter(|_| !is_name)
    }

    fn figure(&self, start: usize) -> Option<Figure> {
        let words = self.words;
        let at = after_all(words, start, MEASURING);
        if let Some(place) = self.strength_word(at).filter(|_| !self.is_troops(at) || words.word(at) == "strength") {
            let place = after_all(words, place, ":|=|of");
            return words.number(place).map(|number| Figure { word: at, number, end: place + 1 });
        }
        let number = words
            .number(at)
            .filter(|_| at < self.end && words.typed(at + 1..at + 2) != ")" || words.typed(at - 1..at) == "(")?;
        let is_listed = at == start || words.typed(at - 1..at) == ",";
        let is_another = is_listed && is_kind(words.word(at + 1));
        match self.strength_word(at + 1).filter(|_| !is_another) {
            Some(end) => Some(Figure { word: at + 1, number, end }),
            None if at == start || is_listed && !self.ends_item(at + 1) && !SHARING.contains(&words.word(at + 1)) => {
                None
            }
            None if self.ends_item(at + 1) || SHARING.contains(&words.word(at + 1)) => {
                Some(Figure { word: at, number, end: at + 1 })
            }
            // "with 12 aircraft".
            None => (self.is_troops(at + 1) && self.ends_item(at + 2)).then_some(Figure {
                word: at + 1,
                number,
                end: at + 2,
            }),
        }
    }
}

fn is_plural(word: &str) -> bool {
    word.len() > 3 && word.ends_with(['s', 'z']) && !word.ends_with("ss") || word.ends_with("men")
}

/// The end of the first of these phrases that stands here. They are parted by `|`.
pub(super) fn phrase_end(words: &Words, at: usize, phrases: &str) -> Option<usize> {
    let end_of = |phrase: &str| phrase.split(' ').try_fold(at, |at, word| (words.word(at) == word).then_some(at + 1));
    phrases.split('|').find_map(end_of)
}

pub(super) fn after_all(words: &Words, mut at: usize, phrases: &str) -> usize {
    while let Some(end) = phrase_end(words, at, phrases) {
        at = end;
    }
    at
}
