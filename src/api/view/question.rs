//! The pending question, with every button that could answer it.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::Serialize;

use super::Choice;
use crate::dice::{Dice, Die};
use crate::event::{Question, QuestionKind};
use crate::referee::{Game, Wording, said_in_words, sentence_in_words};
use crate::state::State;
use crate::text::{Id, list};

/// A die with more faces than this gets a keypad.
const MOST_FACES: u32 = 36;

#[derive(Serialize, JsonSchema)]
pub(crate) struct QuestionView {
    kind: QuestionKind,
    key: Id,
    text: String,
    actor: Option<String>,
    target: Option<String>,
    roll: Option<RollView>,
    /// Of a deck's cards, those with the most copies come first.
    options: Vec<Choice>,
    many: bool,
    range: Option<(i64, i64)>,
    default: Option<String>,
    /// The question for a player who taps, without its dice.
    ask: String,
    /// Why it is asked, and what hangs on it.
    help: String,
}

#[derive(Serialize, JsonSchema)]
struct RollView {
    dice: Vec<DieView>,
    /// The lowest and highest sum of the faces, where that can be given in their place.
    sum: Option<(i64, i64)>,
    most_hits: Option<i64>,
    /// Such as "2 ordinary dice".
    handful: String,
}

#[derive(Serialize, JsonSchema)]
struct DieView {
    name: String,
    /// Null if there are too many for buttons.
    faces: Option<Vec<i64>>,
    range: (i64, i64),
}

impl QuestionView {
    pub fn of(question: &Question, state: &State, game: Option<&dyn Game>) -> Self {
        let wording = Wording::of(game, state);
        let guide = wording.guide.questions.get(&question.key);
        let deck = question.deck.as_ref().and_then(|deck| state.decks.get(deck));
        let option = |word: &Id| Choice::new(word, &wording.answer(&question.key, word, question.deck.as_deref()));
        let mut options: Vec<_> = question.options.iter().map(option).collect();
        options.sort_by_key(|option| Reverse(deck.and_then(|deck| deck.card(&option.word)).map(|card| card.copies)));
        // A roll's text ends in its dice, which are shown apart.
        let before_dice = question.text.rsplit_once(". ").filter(|_| question.dice.is_some()).map(|(asked, _)| asked);
        let ask = wording.written(guide.and_then(|own| own.ask.as_ref()));
        let help = wording.written(guide.and_then(|own| own.help.as_ref()));
        let name = |unit: &Option<Id>| unit.as_ref().map(|unit| state.name_of(unit).to_owned());
        Self {
            kind: question.kind,
            key: question.key.clone(),
            text: question.text.clone(),
            actor: name(&question.actor),
            target: name(&question.target),
            roll: question.dice.as_ref().map(RollView::of),
            options,
            many: question.many,
            range: question.range,
            default: question.default.as_ref().map(ToString::to_string),
            ask: sentence_in_words(ask.as_deref().or(before_dice).unwrap_or(&question.text), state),
            help: said_in_words(help.as_deref().unwrap_or(usual_help(question)), state),
        }
    }
}

fn usual_help(question: &Question) -> &'static str {
    match question.kind {
        QuestionKind::Roll => "Roll, and tap what came up.",
        QuestionKind::Card => "Turn a card over, and tap which it is.",
        QuestionKind::Choice => "It is your decision.",
        QuestionKind::Observation => "Only you can see the table, so it is for you to say.",
    }
}

/// The dice to pick up.
fn in_words(handful: &[Die]) -> String {
    let alike = |dice: &[Die]| {
        let (count, noun) = if dice.len() == 1 { ("one".to_owned(), "die") } else { (dice.len().to_string(), "dice") };
        match dice[0] {
            Die::Sided(6) => format!("{count} ordinary {noun}"),
            Die::Sided(100) if dice.len() == 1 => "percentile dice".to_owned(),
            Die::Sided(10) => format!("{count} ten-sided {noun}"),
            Die::Sided(sides) => format!("{count} {sides}-sided {noun}"),
            Die::Average => format!("{count} average {noun}"),
            Die::Fudge => format!("{count} Fudge {noun}"),
            Die::D66 => format!("{} dice, as tens and units", 2 * dice.len()),
        }
    };
    list(handful.chunk_by(|a, b| a == b).map(alike), "and")
}

impl RollView {
    fn of(dice: &Dice) -> Self {
        let handful = dice.handful();
        let sum = dice.plain_range().zip(dice.plain_bonus()).map(|((low, high), bonus)| (low - bonus, high - bonus));
        Self {
            dice: handful.iter().copied().map(DieView::of).collect(),
            sum: sum.filter(|_| handful.len() > 1),
            most_hits: dice.most_hits(),
            handful: in_words(&handful),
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
