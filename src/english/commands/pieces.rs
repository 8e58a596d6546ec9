//! Takes an order apart into the things that a command could use.

use std::ops::Range;

use super::answers::{dice_in, playing_card};
use super::numbers::Figure;
use super::verbs::{Fit, Verb, phrase_end, synonym_end};
use crate::english::choices::{Choices, Doubt, Step};
use crate::english::syntax::{Kind, Words, parts_of};
use crate::lexicon::{Class, singular};
use crate::referee::{CommandSpec, Param, Takes};
use crate::rules::Point;
use crate::state::State;
use crate::text::Id;

/// A place after one of these is where the unit was, or passed.
const LEAVING: [&str; 10] = ["from", "of", "through", "via", "leave", "leaves", "left", "leaving", "exit", "exits"];
/// Flags that say how the target stands, and so mean nothing if they are said of the firer.
const POSTURES: [&str; 2] = ["cover", "open"];

#[derive(Default)]
pub(super) struct Pieces {
    /// The units that do it.
    pub doers: Vec<Id>,
    /// The other units, each with whether "from" comes before it.
    pub others: Vec<(Id, bool)>,
    /// The side that is said to do it.
    pub side: Option<Id>,
    pub numbers: Vec<Figure>,
    /// Whether a number is for each of the units.
    pub is_for_each: bool,
    /// By parameter, the words that could be nothing else: flags, choices, rooms, points and cards.
    pub given: Vec<(Id, String)>,
    /// Words that may be the value of a parameter that takes any.
    pub spare: Vec<String>,
    pub dice: Option<String>,
    /// Why the order may only be offered.
    pub query: Option<String>,
}

pub(super) struct Reader<'a> {
    pub words: &'a Words<'a>,
    pub span: Range<usize>,
    pub verb: Range<usize>,
    pub fit: Fit,
    pub spec: &'a CommandSpec,
    /// All the game's commands.
    pub specs: &'a [CommandSpec],
    pub state: &'a State,
    /// The units that carried out the order before this one.
    pub earlier: &'a [Id],
    /// Whether the unit that was named last is one that does it.
    pub is_of_doer: bool,
    /// The units after "everyone but".
    pub exceptions: Vec<Id>,
    pub pieces: Pieces,
}

impl Pieces {
    pub fn read(
        words: &Words,
        span: Range<usize>,
        verb: &Verb,
        earlier: &[Id],
        specs: &[CommandSpec],
        state: &State,
        choices: &mut Choices,
    ) -> Step<Self> {
        let mut at = span.start;
        let (exceptions, pieces) = (Vec::new(), Self::default());
        let (spec, fit, verb) = (verb.spec, verb.fit, verb.span.clone());
        let mut reader =
            Reader { words, span, verb, fit, spec, specs, state, earlier, is_of_doer: false, exceptions, pieces };
        while at < reader.span.end {
            at = reader.step(at, choices)?;
        }
        reader.complete_doers();
        reader.check_footing();
        Ok(reader.pieces)
    }

    pub fn ask(&mut self, question: String) {
        self.query.get_or_insert(question);
    }
}

impl<'a> Reader<'a> {
    fn step(&mut self, at: usize, choices: &mut Choices) -> Step<usize> {
        let words = self.words;
        if self.verb.contains(&at) {
            // The verb may hold a value too, as "dresses as nuns" and "marches on" do.
            return Ok((at > self.verb.start).then(|| self.choice(at)).flatten().unwrap_or(at + 1));
        }
        let begins_dice = at > self.verb.start && (words.is_mark(at, '=') || words.word(at).starts_with("roll"));
        if let Some(dice) = begins_dice.then(|| dice_in(words, at..self.span.end)).flatten() {
            self.pieces.dice = Some(dice);
            return Ok(self.span.end);
        }
        if let Some(end) = self.point(at).or_else(|| self.room(at)).or_else(|| self.card(at)) {
            return Ok(end);
        }
        let name = words.name(at);
        let may_be_choice = name.is_none_or(|name| name.end == at + 1);
        if let Some(end) = may_be_choice.then(|| self.choice(at).or_else(|| self.denied_choice(at))).flatten() {
            return Ok(end);
        }
        if let Some(side) = self.side_called(at).filter(|_| name.is_none()) {
            self.pieces.side = Some(side);
            return Ok(at + 1);
        }
        // "Dunbar takes his section forward".
        let is_his_own =
            words.has(self.before(at), |class| class == Class::Its) && words.has(at, |class| class == Class::Group);
        if let Some(name) = name.filter(|_| !is_his_own) {
            match &name.side {
                Some(side) if at < self.verb.start => self.pieces.side = Some(side.clone()),
                Some(_) => {}
                None => self.unit(at..name.end, &name.units, choices)?,
            }
            return Ok(name.end);
        }
        match words.kind(at) {
            Some(Kind::Number(number)) => Ok(self.number(at, number)),
            Some(Kind::Inexact) => Err(Doubt(format!("What does \"{}\" mean here?", words.typed(at..at + 1)))),
            _ => Ok(self.leftover(at)),
        }
    }

    pub fn param(&self, takes: &Takes) -> Option<&'a Param> {
        self.spec.params.iter().find(|param| param.takes == *takes)
    }

    /// The token before this one; at the start, a place where there is none.
    pub fn before(&self, at: usize) -> usize {
        at.checked_sub(1).unwrap_or(self.words.len())
    }

    /// The word before a noun phrase, leaving aside "the" and its kin.
    pub fn word_before(&self, at: usize) -> &str {
        let before = (0..at).rev().find(|at| !self.words.has(*at, |class| class <= Class::My));
        before.map_or("", |at| self.words.word(at))
    }

    /// A side whose name is also a little word, such as the Defenders.
    fn side_called(&self, at: usize) -> Option<Id> {
        let side = self.state.sides.iter().find(|side| side.name.eq_ignore_ascii_case(self.words.word(at)));
        side.filter(|_| at < self.verb.start).map(|side| side.id.clone())
    }

    fn point(&mut self, at: usize) -> Option<usize> {
        let (param, words) = (self.param(&Takes::Point)?, self.words);
        let typed = words.typed(at..at + 3).replace(' ', "");
        // "moves 3, 2" is two numbers.
        let is_joined = words.is_glued(at + 2) || words.has(self.before(at), Class::is_preposition);
        typed.parse::<Point>().ok().filter(|_| words.is_mark(at + 1, ',') && is_joined)?;
        if !LEAVING.contains(&self.word_before(at)) {
            self.pieces.given.push((param.name.clone(), format!("to {typed}")));
        }
        Some(at + 3)
    }

    fn room(&mut self, at: usize) -> Option<usize> {
        let param = self.param(&Takes::Room)?;
        let rooms = self.state.board.rooms.iter();
        let spellings = rooms.flat_map(|room| [(room, parts_of(&room.name)), (room, parts_of(&room.id))]);
        let is_said = |parts: &[Id]| {
            parts.first().is_some_and(|first| first == self.words.word(at))
                && parts_of(self.words.typed(at..at + parts.len())) == parts
        };
        let (room, parts) = spellings.filter(|(_, parts)| is_said(parts)).max_by_key(|(_, parts)| parts.len())?;
        let before = self.word_before(at);
        let is_on_the_way = ["through", "via"].contains(&before) && self.spec.verb == "move";
        let is_where_it_is = LEAVING.contains(&before) && !is_on_the_way || before == "in" && at < self.verb.start;
        if !is_where_it_is {
            self.pieces.given.push((param.name.clone(), room.id.to_string()));
        }
        Some(at + parts.len())
    }

    fn card(&mut self, at: usize) -> Option<usize> {
        let param = self.param(&Takes::Word)?;
        let (card, end) = playing_card(self.words, at)?;
        self.pieces.given.push((param.name.clone(), card));
        Some(end)
    }

    /// The flag, or the one of a parameter's set words, that is said here, and where it ends.
    pub fn choice_at(&self, at: usize) -> Option<(&'a Param, &'a Id, usize)> {
        let words = self.words;
        let is_said = |word: &str| {
            let end = phrase_end(words, at, word).or((singular(words.word(at)) == singular(word)).then_some(at + 1));
            // The flag `on` is "march on", and not "on the road".
            let takes_noun = |end: usize| {
                let is_bound = words.is_mark(end, ',') || ["to", "for", "with", "and"].contains(&words.word(end));
                words.has(at, Class::is_grammar) && end < self.span.end && !is_bound
            };
            let has_source = self.word_before(at) == "from";
            synonym_end(words, at, word).or(end.filter(|end| has_source || !takes_noun(*end)))
        };
        self.spec.params.iter().find_map(|param| match &param.takes {
            Takes::Flag => Some((param, &param.name, is_said(&param.name)?)),
            Takes::Choice(choices) => choices.iter().find_map(|choice| Some((param, choice, is_said(choice)?))),
            _ => None,
        })
    }

    fn choice(&mut self, at: usize) -> Option<usize> {
        let (param, word, end) = self.choice_at(at)?;
        let is_firers = POSTURES.contains(&word.as_str()) && self.has_patient();
        let given = (param.name.clone(), word.to_string());
        match self.word_before(at) {
            "from" if is_firers => {}
            "from" | "off" | "of" if self.param(&Takes::Point).is_some() || param.name == "terrain" => {}
            _ if self.pieces.given.contains(&given) => {}
            _ if is_firers && self.is_of_doer && at < self.verb.start => {}
            _ if is_firers && self.is_of_doer => {
                self.pieces.ask(format!("\"{word}\" is for the target, so it is left out. Is that right?"));
            }
            _ => self.pieces.given.push(given),
        }
        Some(end)
    }

    /// The end of "not in cover" or "without a grenade".
    fn denied_choice(&self, at: usize) -> Option<usize> {
        let end = self.words.is(at, Class::Not).or_else(|| self.words.is(at, Class::No))?;
        let is_little = |at: usize| self.words.has(at, |class| class.is_preposition() || class <= Class::My);
        let start = (end..self.span.end).find(|at| !is_little(*at))?;
        self.choice_at(start).map(|(.., end)| end)
    }
}
