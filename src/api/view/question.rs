//! The pending question, with every button that could answer it.

use schemars::JsonSchema;
use serde::Serialize;

use super::Choice;
use crate::dice::{Dice, Die};
use crate::event::{Question, QuestionKind};
use crate::state::State;
use crate::text::Id;

/// A die with more faces than this gets a keypad.
const MOST_FACES: u32 = 36;

#[derive(Serialize, JsonSchema)]
pub(super) struct QuestionView {
    kind: QuestionKind,
    key: Id,
    text: String,
    actor: Option<String>,
    target: Option<String>,
    roll: Option<RollView>,
    options: Vec<Choice>,
    many: bool,
    range: Option<(i64, i64)>,
    default: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct RollView {
    dice: Vec<DieView>,
    /// The lowest and highest sum of the faces, where that can be given in their place.
    sum: Option<(i64, i64)>,
    most_hits: Option<i64>,
}

#[derive(Serialize, JsonSchema)]
struct DieView {
    name: String,
    /// Null if there are too many for buttons.
    faces: Option<Vec<i64>>,
    range: (i64, i64),
}

impl QuestionView {
    pub fn of(question: &Question, state: &State) -> Self {
        let deck = question.deck.as_ref().and_then(|deck| state.decks.get(deck));
        let option = |word: &Id| match deck.and_then(|deck| deck.card(word)) {
            Some(card) => Choice::new(word, card.label()),
            None => Choice::new(word, state.name_of(word)),
        };
        let name = |unit: &Option<Id>| unit.as_ref().map(|unit| state.name_of(unit).to_owned());
        Self {
            kind: question.kind,
            key: question.key.clone(),
            text: question.text.clone(),
            actor: name(&question.actor),
            target: name(&question.target),
            roll: question.dice.as_ref().map(RollView::of),
            options: question.options.iter().map(option).collect(),
            many: question.many,
            range: question.range,
            default: question.default.as_ref().map(ToString::to_string),
        }
    }
}

impl RollView {
    fn of(dice: &Dice) -> Self {
        let handful = dice.handful();
        let sum = dice.plain_range().zip(dice.plain_bonus()).map(|((low, high), bonus)| (low - bonus, high - bonus));
        Self {
            dice: handful.iter().copied().map(DieView::of).collect(),
            sum: sum.filter(|_| handful.len() > 1),
            most_hits: dice.most_hits(),
        }
    }
}

impl DieView {
    fn of(die: Die) -> Self {
        let faces = (die.sides() <= MOST_FACES).then(|| {
            let mut faces: Vec<i64> = die.faces().collect();
            faces.dedup();
            faces
        });
        Self { name: die.to_string(), faces, range: (die.lowest(), die.highest()) }
    }
}
