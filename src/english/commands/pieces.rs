//! Takes a sentence apart into the things that a command could use.

use std::ops::Range;

use super::numbers_in;
use crate::english::choices::{Choices, Doubt, Step};
use crate::english::syntax::{Kind, Words, parts_of};
use crate::lexicon::{Class, VerbKind, lexicon, singular};
use crate::referee::{CommandSpec, Param, Takes};
use crate::rules::Point;
use crate::state::State;
use crate::text::Id;

#[derive(Default)]
pub(super) struct Pieces {
    /// The units that do it.
    pub doers: Vec<Id>,
    /// The other units, each with whether "from" comes before it.
    pub others: Vec<(Id, bool)>,
    /// Each with the word for what it counts, in the singular, if there is one.
    pub numbers: Vec<(i64, Option<String>)>,
    /// By parameter, the words that could be nothing else: flags, choices, rooms and points.
    pub given: Vec<(Id, String)>,
    /// Words that may be the value of a parameter that takes any.
    pub spare: Vec<String>,
    pub dice: Option<String>,
}

struct Reader<'a> {
    words: &'a Words<'a>,
    spec: &'a CommandSpec,
    state: &'a State,
    verb: Range<usize>,
    pieces: Pieces,
}

impl Pieces {
    pub fn read(
        words: &Words,
        verb: Range<usize>,
        spec: &CommandSpec,
        state: &State,
        choices: &mut Choices,
    ) -> Step<Self> {
        let mut reader = Reader { words, spec, state, verb, pieces: Self::default() };
        let mut at = 0;
        while at < words.len() {
            at = reader.step(at, choices)?;
        }
        Ok(reader.pieces)
    }
}

impl Reader<'_> {
    fn step(&mut self, at: usize, choices: &mut Choices) -> Step<usize> {
        let words = self.words;
        if self.verb.contains(&at) {
            return Ok(self.verb.end);
        }
        let begins_dice = at > self.verb.start && (words.is_mark(at, '=') || words.word(at).starts_with("roll"));
        if let Some(dice) = begins_dice.then(|| numbers_in(words, at..words.len())).flatten() {
            self.pieces.dice = Some(dice);
            return Ok(words.len());
        }
        if let Some(end) = self.point(at).or_else(|| self.room(at)) {
            return Ok(end);
        }
        let name = words.name(at).filter(|name| !name.units.is_empty() && name.side.is_none());
        if let Some(end) = self.choice(at).filter(|_| name.is_none_or(|name| name.end == at + 1)) {
            return Ok(end);
        }
        if let Some(name) = name {
            self.unit(at..name.end, &name.units, choices)?;
            return Ok(name.end);
        }
        let (end, mut classes) = words.classes(at);
        match words.kind(at) {
            Some(Kind::Number(number)) => return Ok(self.number(at, number)),
            Some(Kind::Inexact) => return Err(Doubt(format!("What does \"{}\" mean here?", words.typed(at..at + 1)))),
            Some(Kind::Mark('?')) => choices.confirm("That sounds unsure. Is it right?".to_owned()),
            _ if classes.any(|class| matches!(class, Class::Not | Class::Hedge | Class::Or))
                && self.denied_flag(end).is_none() =>
            {
                choices.confirm(format!("Is the order right, in spite of \"{}\"?", words.typed(at..end)));
            }
            _ if self.is_result(at) => choices.confirm(format!(
                "Only the order is taken, and not \"{}\". Is that right?",
                words.typed(at..words.len())
            )),
            Some(Kind::Word) if !words.has(at, |class| class.is_grammar() || class.is_cue()) => {
                self.pieces.spare.push(words.word(at).to_owned())
            }
            _ => {}
        }
        Ok(self
            .denied_flag(end)
            .filter(|_| words.has(at, |class| matches!(class, Class::Not | Class::No)))
            .unwrap_or(at + 1))
    }

    /// The end of the "in cover" of "not in cover".
    fn denied_flag(&self, at: usize) -> Option<usize> {
        let at = (at..).find(|at| !self.words.has(*at, |class| class.is_preposition() || class <= Class::My))?;
        self.params(|takes| *takes == Takes::Flag).any(|flag| flag.name == self.words.word(at)).then_some(at + 1)
    }

    /// Whether a word says what came of the order, or gives another: the referee decides the one and needs the other.
    fn is_result(&self, at: usize) -> bool {
        let is_told = |kind: VerbKind| {
            kind.leaves_a_result()
                || kind.is_attack()
                || matches!(kind, VerbKind::Miss | VerbKind::Lose | VerbKind::Move)
        };
        let is_linked = at > 0
            && (self.words.is_mark(at - 1, ',')
                || self.words.has(at - 1, |class| matches!(class, Class::And | Class::Then | Class::But)));
        let senses = self.words.verbs(at).map(|(_, senses)| senses).unwrap_or_default();
        senses.iter().any(|(verb, _)| {
            verb.kind.is_harm() && !self.words.has(at, Class::is_cue) || is_linked && is_told(verb.kind)
        })
    }

    fn params(&self, wanted: fn(&Takes) -> bool) -> impl Iterator<Item = &Param> {
        self.spec.params.iter().filter(move |param| wanted(&param.takes))
    }

    fn point(&mut self, at: usize) -> Option<usize> {
        let param = self.params(|takes| *takes == Takes::Point).next()?.name.clone();
        let words = self.words;
        let typed = |end: usize| words.typed(at..end).replace(' ', "");
        let end = [at + 3, at + 1]
            .into_iter()
            .find(|end| *end <= words.len() && typed(*end).contains(',') && typed(*end).parse::<Point>().is_ok())?;
        self.pieces.given.push((param, format!("to {}", typed(end))));
        Some(end)
    }

    fn room(&mut self, at: usize) -> Option<usize> {
        let param = self.params(|takes| *takes == Takes::Room).next()?.name.clone();
        let spellings =
            self.state.board.rooms.iter().flat_map(|room| [(room, parts_of(&room.name)), (room, parts_of(&room.id))]);
        let said = spellings
            .filter(|(_, parts)| !parts.is_empty() && parts_of(self.words.typed(at..at + parts.len())) == *parts);
        let (room, parts) = said.max_by_key(|(_, parts)| parts.len())?;
        // "from the hall" is where the unit already is.
        if !self.follows(at, &["from", "in", "through"])
            || self.words.len() == at + parts.len() && self.pieces.given.is_empty()
        {
            self.pieces.given.push((param, room.id.to_string()));
        }
        Some(at + parts.len())
    }

    fn follows(&self, at: usize, prepositions: &[&str]) -> bool {
        let before = (0..at).rev().find(|at| !self.words.has(*at, |class| class <= Class::My));
        before.is_some_and(|at| prepositions.contains(&self.words.word(at)))
    }

    /// A flag, or one of a parameter's set words.
    fn choice(&mut self, at: usize) -> Option<usize> {
        let words = self.words;
        let is_said = |word: &str| {
            let end = at + word.split(['-', '_']).count();
            let is_little = lexicon().senses(word).is_some() && words.has(at, Class::is_grammar);
            // The flag `on` is "march on", and not "on the road".
            let is_used = is_little && end < words.len() && !words.is_mark(end, ',') && words.word(end) != "to";
            (singular(&words.joined(at..end)) == singular(&word.replace(['-', '_'], " ")) && !is_used).then_some(end)
        };
        let (param, word, end) = self.spec.params.iter().find_map(|param| match &param.takes {
            Takes::Flag => Some((param, &param.name, is_said(&param.name)?)),
            Takes::Choice(choices) => choices.iter().find_map(|choice| Some((param, choice, is_said(choice)?))),
            _ => None,
        })?;
        self.pieces.given.push((param.name.clone(), word.to_string()));
        Some(end)
    }

    fn unit(&mut self, name: Range<usize>, ids: &[Id], choices: &mut Choices) -> Step {
        let mut ids = ids.to_vec();
        if ids.iter().any(|id| self.state.unit(id).is_some_and(|unit| unit.in_play())) {
            ids.retain(|id| self.state.unit(id).is_some_and(|unit| unit.in_play()));
        }
        let typed = self.words.typed(name.clone());
        let id = choices
            .pick_named(|| format!("Which {typed}?"), &ids, self.state)
            .ok_or_else(|| Doubt(format!("Which unit is \"{typed}\"?")))?;
        let is_passive = self.verb.start > 0
            && self.words.has(self.verb.start - 1, |class| class == Class::Copula)
            && !self.words.word(self.verb.start).ends_with("ing");
        let has_agent = (self.verb.end..name.start).any(|at| ["by", "with"].contains(&self.words.word(at)));
        let has_subject = !self.pieces.doers.is_empty();
        match if name.start < self.verb.start {
            !is_passive
        } else {
            has_agent && (is_passive || !has_subject || self.follows(name.start, &["and"]))
        } {
            true => self.pieces.doers.push(id),
            false => self.pieces.others.push((id, self.follows(name.start, &["from"]))),
        }
        Ok(())
    }

    fn number(&mut self, at: usize, number: i64) -> usize {
        let words = self.words;
        let signed = self.params(|takes| *takes == Takes::Signed).next().map(|param| param.name.clone());
        if let Some(param) =
            signed.filter(|_| words.is_glued(at) && (words.is_mark(at - 1, '+') || words.is_mark(at - 1, '-')))
        {
            self.pieces.given.push((param, words.typed(at - 1..at + 1).to_owned()));
            return at + 1;
        }
        let is_param =
            |at: usize| self.spec.params.iter().any(|param| singular(&param.name) == singular(words.word(at)));
        let is_inches = words.is_mark(at + 1, '"')
            || words.word(at + 1) == "in" && (words.is_glued(at + 1) || at + 2 == words.len());
        let is_flag = self.spec.params.iter().any(|param| match &param.takes {
            Takes::Flag => param.name == words.word(at + 1),
            Takes::Choice(choices) => choices.iter().any(|choice| choice == words.word(at + 1)),
            _ => false,
        });
        let is_thing =
            words.is_measure(at + 1) || words.has(at + 1, Class::is_noun) && words.word(at + 1).ends_with('s');
        let label = (0..at).rev().take(2).find(|before| is_param(*before));
        let (counted, end) = match label {
            _ if is_inches => (Some("inch".to_owned()), at + 2),
            _ if is_param(at + 1) && !is_flag || is_thing && !is_flag && words.name(at + 1).is_none() => {
                (Some(singular(words.word(at + 1))), at + 2)
            }
            label => (label.map(|before| singular(words.word(before))), at + 1),
        };
        self.pieces.numbers.push((number, counted));
        end
    }
}
