//! A game's commands and answers in words, from its guide or else from their names.

use std::borrow::Cow;

use super::plain::slot_name;
use super::{Command, CommandSpec, Game, Param, Takes, Words};
use crate::rules::{Guide, Point, blanks, fill_blanks};
use crate::state::State;
use crate::text::{capitalised, counted, list};

/// A command of the game's own, as the journal stores it, in words.
pub(crate) fn order_in_words(input: &str, game: &dyn Game, state: &State) -> Option<String> {
    let overruling = input.strip_prefix("force ");
    let command = read_command(overruling.unwrap_or(input), game, state)?;
    let words = Wording::of(Some(game), state).command(&command)?;
    Some(if overruling.is_some() { format!("{words}, overruling the rules") } else { words })
}

/// The answer to the question with this key, in words. Dice stay as they are.
pub(crate) fn answer_in_words(key: &str, input: &str, game: &dyn Game, state: &State) -> String {
    let wording = Wording::of(Some(game), state);
    match input {
        "?" => "Not noted".to_owned(),
        _ => list(input.split(',').map(|word| wording.answer(key, word, None)), "and"),
    }
}

pub(crate) fn read_command(line: &str, game: &dyn Game, state: &State) -> Option<Command> {
    let (mut words, _) = Words::new(line).split_answers();
    let verb = words.next()?;
    game.commands().iter().find(|spec| spec.verb == verb)?.read(words, state).ok()
}

/// An id as words.
fn spelt(id: &str) -> String {
    id.replace('_', " ")
}

pub(crate) struct Wording<'a> {
    pub guide: Cow<'a, Guide>,
    pub state: &'a State,
    commands: &'a [CommandSpec],
}

impl<'a> Wording<'a> {
    pub fn of(game: Option<&'a dyn Game>, state: &'a State) -> Self {
        let guide = game.map_or(Cow::Borrowed(&state.rules.guide), |game| game.guide(&state.rules));
        Self { guide, state, commands: game.map(Game::commands).unwrap_or_default() }
    }

    /// A text of the guide, if it has it, with the figures in force.
    pub fn written(&self, text: Option<&String>) -> Option<String> {
        text.map(|text| self.state.rules.with_figures(text))
    }

    pub fn label(&self, verb: &str) -> String {
        let written = self.guide.commands.get(verb).and_then(|own| own.label.as_ref());
        self.written(written).unwrap_or_else(|| capitalised(&spelt(verb)))
    }

    pub fn param_label(&self, verb: &str, name: &str) -> String {
        self.guide.param(verb, name).and_then(|own| own.label.clone()).unwrap_or_else(|| capitalised(&spelt(name)))
    }

    pub fn choice(&self, verb: &str, name: &str, word: &str) -> String {
        let written = self.guide.param(verb, name).and_then(|own| own.choices.get(word));
        written.cloned().unwrap_or_else(|| self.name(word, None))
    }

    /// `deck` is the one that the question draws from.
    pub fn answer(&self, key: &str, word: &str, deck: Option<&str>) -> String {
        let written = self.guide.questions.get(key).and_then(|own| own.answers.get(word));
        written.cloned().unwrap_or_else(|| self.name(word, deck))
    }

    /// Whatever a word names: a unit, side or room, a card or its place.
    fn name(&self, word: &str, deck: Option<&str>) -> String {
        let state = self.state;
        let card_in = |deck: &str| Some(state.decks.get(deck)?.card(word)?.label().to_string());
        // A number is a card only where a card is asked for.
        let any_card = || state.decks.names().filter(|_| word.parse::<i64>().is_err()).find_map(card_in);
        let named = || Some(state.name_of(word).to_owned()).filter(|name| name != word);
        let found = deck.and_then(card_in).or_else(named).or_else(|| slot_name(word, state)).or_else(any_card);
        found.unwrap_or_else(|| spelt(word))
    }

    pub fn command(&self, command: &Command) -> Option<String> {
        let spec = self.commands.iter().find(|spec| spec.verb == command.verb)?;
        let says = self.guide.commands.get(&command.verb).and_then(|own| own.says.as_deref());
        let opening = says.map_or_else(|| self.label(&command.verb), |says| self.fill(says, spec, command));
        let is_told = |param: &Param| says.is_some_and(|says| blanks(says).any(|name| name == param.name));
        let untold = spec.params.iter().filter(|param| command.has(&param.name) && !is_told(param));
        let details: Vec<_> = untold.map(|param| self.detail(param, command)).collect();
        let joiner = match says {
            _ if details.is_empty() => "",
            Some(_) => ", ",
            None => ": ",
        };
        Some(capitalised(&format!("{opening}{joiner}{}", details.join(", "))))
    }

    fn fill(&self, says: &str, spec: &CommandSpec, command: &Command) -> String {
        let value_of = |name: &str| Some(self.value(spec.params.iter().find(|param| param.name == name)?, command));
        let is_said = |(index, part): &(usize, &str)| index % 2 == 0 || blanks(part).all(|name| command.has(name));
        says.split(['[', ']']).enumerate().filter(is_said).map(|(_, part)| fill_blanks(part, value_of)).collect()
    }

    /// A parameter that has no place in the command's sentence.
    fn detail(&self, param: &Param, command: &Command) -> String {
        let (label, value) = (self.param_label(&command.verb, &param.name).to_lowercase(), self.value(param, command));
        let is_counted = self.guide.param(&command.verb, &param.name).is_some_and(|own| own.counts.is_some());
        match param.takes {
            Takes::Flag => label,
            Takes::Point => format!("to {value}"),
            Takes::Number(..) if is_counted => value,
            Takes::Number(..) | Takes::Signed | Takes::Setting(_) => format!("{label} {value}"),
            _ => value,
        }
    }

    fn value(&self, param: &Param, command: &Command) -> String {
        let (verb, name) = (command.verb.as_str(), param.name.as_str());
        let counts = self.guide.param(verb, name).and_then(|own| own.counts.as_ref());
        let number = |number: i64| match counts {
            Some((one, many)) => counted(number, one, many).to_string(),
            None if param.takes == Takes::Signed => format!("{number:+}"),
            None => number.to_string(),
        };
        let (words, numbers) =
            (command.words(name).map(|word| self.choice(verb, name, word)), command.numbers(name).map(number));
        match param.takes {
            Takes::Point => command.point(name).map(Point::in_words).unwrap_or_default(),
            Takes::Share => list(words.zip(numbers).map(|(unit, share)| format!("{unit} {share}")), "and"),
            _ => list(words.chain(numbers), "and"),
        }
    }
}
