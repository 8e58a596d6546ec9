//! The pending question, with every button that could answer it.

use serde_json::{Value, json};

use super::choice;
use crate::dice::{Dice, Die};
use crate::event::Question;
use crate::state::State;
use crate::text::Id;

/// A die with more faces than this gets a keypad.
const MOST_FACES: u32 = 36;

pub(super) fn question(question: &Question, state: &State) -> Value {
    let deck = question.deck.as_ref().and_then(|deck| state.decks.get(deck));
    let option = |word: &Id| match deck.and_then(|deck| deck.card(word)) {
        Some(card) => choice(word, card.label()),
        None => choice(word, state.name_of(word)),
    };
    json!({
        "kind": question.kind,
        "key": question.key,
        "text": question.text,
        "actor": question.actor.as_ref().map(|actor| state.name_of(actor)),
        "target": question.target.as_ref().map(|target| state.name_of(target)),
        "roll": question.dice.as_ref().map(roll),
        "options": question.options.iter().map(option).collect::<Value>(),
        "many": question.many,
        "range": question.range,
        "default": question.default.as_ref().map(ToString::to_string),
    })
}

fn roll(dice: &Dice) -> Value {
    let handful = dice.handful();
    let sum = dice.plain_range().zip(dice.plain_bonus()).map(|((low, high), bonus)| [low - bonus, high - bonus]);
    json!({
        "dice": handful.iter().copied().map(die).collect::<Value>(),
        "sum": sum.filter(|_| handful.len() > 1),
        "most_hits": dice.most_hits(),
    })
}

fn die(die: Die) -> Value {
    let faces = (die.sides() <= MOST_FACES).then(|| {
        let mut faces: Vec<i64> = die.faces().collect();
        faces.dedup();
        faces
    });
    json!({ "name": die.to_string(), "faces": faces, "range": [die.lowest(), die.highest()] })
}
