//! Who is to choose, and what they could do.

use crate::dice::Stream;
use crate::error::Result;
use crate::event::{Question, QuestionKind, Record};
use crate::referee::{
    Command, CommandSpec, Game, Offer, Param, Position, Supply, Takes, answer_in_words, order_in_words, read_command,
    try_command,
};
use crate::state::State;
use crate::text::Id;

/// More than this leave each too few games, so a longer list is thinned evenly.
const MOST_CHOICES: usize = 24;
/// No more lines than this are made of one offer.
const MOST_LINES: usize = 400;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Choice {
    Order(Command),
    /// To the waiting question, as it would be typed.
    Answer(String),
}

impl Choice {
    /// The line that would give it.
    pub fn line(&self) -> String {
        match self {
            Self::Order(command) => command.to_string(),
            Self::Answer(answer) => answer.clone(),
        }
    }

    pub fn in_words(&self, game: &dyn Game, state: &State) -> String {
        match (self, &state.pending) {
            (Self::Answer(answer), Some(question)) => answer_in_words(&question.key, answer, game, state),
            _ => order_in_words(&self.line(), game, state).unwrap_or_else(|| self.line()),
        }
    }

    /// Plays it as wardiary's own.
    pub fn play(&self, position: &mut Position, supply: &mut Supply) -> Result<Vec<Record>> {
        match self {
            Self::Order(command) => position.give(command.clone(), supply),
            Self::Answer(answer) => position.answer(answer, supply),
        }
    }
}

/// The side whose move or choice it is. None while the game waits for dice, a card or a measurement.
pub(crate) fn chooser<'a>(game: &dyn Game, state: &'a State) -> Option<&'a Id> {
    match state.pending.as_deref() {
        _ if state.result.is_some() => None,
        Some(question) => state.side_of(question.actor.as_ref().filter(|_| question.kind == QuestionKind::Choice)?),
        // The player starts the game, once the table is laid out.
        None => game.mover(state).filter(|_| state.turn > 0),
    }
}

pub(super) fn answers(question: &Question) -> Vec<String> {
    let all: Vec<String> = match question.range {
        Some((low, high)) => (low..=high).take(MOST_LINES).map(|number| number.to_string()).collect(),
        None => question.options.iter().map(Id::to_string).collect(),
    };
    thinned(all)
}

/// The side's orders that the rules allow, and that change something.
pub(super) fn orders(game: &dyn Game, state: &State, side: &str) -> Vec<Command> {
    let mut orders = game.orders_to_weigh(state).unwrap_or_else(|| on_offer(game, state, side));
    orders.retain(|order| {
        let mut after = state.clone();
        try_command(game, &mut after, &mut Stream::keyed(&[]), order) && after != *state
    });
    thinned(orders)
}

fn thinned<T>(all: Vec<T>) -> Vec<T> {
    let step = all.len().div_ceil(MOST_CHOICES).max(1);
    all.into_iter().step_by(step).collect()
}

fn on_offer(game: &dyn Game, state: &State, side: &str) -> Vec<Command> {
    let offers = game.offers(state);
    let spec_of = |offer: &Offer| game.commands().iter().find(|spec| spec.verb == offer.verb);
    let lines = offers.iter().filter_map(|offer| Some(lines_of(spec_of(offer)?, offer, state, side)));
    lines.flatten().filter_map(|line| read_command(&line, game, state)).collect()
}

/// Every way to fill in a command's parameters.
fn lines_of(spec: &CommandSpec, offer: &Offer, state: &State, side: &str) -> Vec<String> {
    let mut lines = vec![spec.verb.to_string()];
    for (place, param) in spec.params.iter().enumerate() {
        let mut words = words_for(param, offer, state);
        // The first unit is the one that acts.
        words.retain(|word| place > 0 || state.unit(word).is_none_or(|unit| unit.is_on(side)));
        words.extend(param.optional.then(String::new));
        let share = if param.takes == Takes::Share { " 1" } else { "" };
        let longer = lines.iter().flat_map(|line| words.iter().map(move |word| format!("{line} {word}{share}")));
        lines = longer.take(MOST_LINES).collect();
    }
    lines
}

/// An optional parameter is filled only as the game offers, since most of those state facts, such as a range.
fn words_for(param: &Param, offer: &Offer, state: &State) -> Vec<String> {
    match (offer.choices.get(&param.name), &param.takes) {
        (Some(offered), _) => offered.iter().map(Id::to_string).collect(),
        _ if param.optional => Vec::new(),
        (_, Takes::Unit) => state.units.iter().filter(|unit| unit.in_play()).map(|unit| unit.id.to_string()).collect(),
        (_, Takes::Room) => state.board.rooms.iter().map(|room| room.id.to_string()).collect(),
        (_, Takes::Choice(words)) => words.iter().map(Id::to_string).collect(),
        _ => Vec::new(),
    }
}
