//! The state as programs see it. Serialised, it is what `show --json` prints.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::event::{self, Question};
use crate::journal::Number;
use crate::rules::{Pairs, Points, Unit};
use crate::state::{Force, State};
use crate::text::Id;

/// A game at one moment.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Snapshot {
    /// The game's id, as `wardiary rules list` gives it.
    pub game: String,
    /// The branch that the moment is on.
    pub branch: String,
    /// The number of the last entry that has been played.
    pub entry: u64,
    /// 0 during the set-up.
    pub turn: u32,
    /// The part of the turn, if one has been named.
    pub phase: Option<String>,
    /// The id of the side whose part of the turn it is.
    pub active: Option<String>,
    /// The sides' names, by id.
    pub sides: BTreeMap<String, String>,
    /// Who plays each side, by its id.
    pub players: BTreeMap<String, String>,
    /// The scores, by side. A side that has never scored is absent.
    pub scores: BTreeMap<String, i64>,
    /// How much is left of each side, by its id.
    pub forces: BTreeMap<String, ForceSnapshot>,
    /// Named ground, and the id of the side that holds it, if any does.
    pub held: BTreeMap<String, Option<String>>,
    /// The units by id, those out of play included.
    pub units: BTreeMap<String, UnitSnapshot>,
    /// The counters, by name.
    pub tracks: BTreeMap<String, i64>,
    /// The decks, by name.
    pub decks: BTreeMap<String, DeckSnapshot>,
    /// The question that waits for an answer.
    pub pending: Option<QuestionSnapshot>,
    /// How the game ended, if it has.
    pub result: Option<ResultSnapshot>,
    /// A hash of the game's state alone: no times, ids, entry numbers or branch names.
    pub digest: String,
}

/// How much is left of a side.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ForceSnapshot {
    /// What `left` and `start` count: a stat that all its units have, or else `units`.
    pub measure: String,
    /// In the units that it has not lost.
    pub left: i64,
    /// In all its units, as they joined the game.
    pub start: i64,
    /// What its units cost, if any has a cost.
    pub points: Option<f64>,
    /// The whole cost of each unit that it has lost.
    pub points_destroyed: f64,
    /// It is broken with so many left, or fewer.
    pub break_point: Option<i64>,
    /// Whether it has come to that.
    pub broken: bool,
}

/// A unit at one moment.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct UnitSnapshot {
    /// The name that reports use.
    pub name: String,
    /// Its side's id.
    pub side: Option<String>,
    /// `troops`, `person`, `creature`, `vehicle`, `gun`, `ship` or `aircraft`. Unless the player has said, it is a
    /// guess, which may change from release to release.
    pub kind: Option<String>,
    /// The stats that are numbers.
    pub stats: BTreeMap<String, i64>,
    /// The stats that are words.
    pub traits: BTreeMap<String, String>,
    /// What it costs, by its `points`, `pts` or `cost`. One with a fraction is among the `traits`.
    pub points: Option<f64>,
    /// Its conditions, such as `pinned`.
    pub tags: Vec<String>,
    /// A point such as `12,30`, or the name of a room, square or spot.
    pub place: Option<String>,
    /// Whether it has left play.
    pub removed: bool,
    /// How it left play, such as `destroyed`.
    pub fate: Option<String>,
}

/// A deck at one moment.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DeckSnapshot {
    /// The cards in the pile.
    pub left: usize,
    /// The cards that lie face down on the table.
    pub face_down: usize,
}

/// A question that waits for an answer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct QuestionSnapshot {
    /// What sort of answer it takes.
    pub kind: QuestionKind,
    /// Stable from release to release, unlike the text.
    pub key: String,
    /// The question, as the player reads it.
    pub text: String,
    /// What to roll.
    pub dice: Option<String>,
    /// The words that answer it.
    pub options: Vec<String>,
    /// Whether the answer is any number of the options, or `none`.
    pub many: bool,
    /// The lowest and highest number that answers it.
    pub range: Option<(i64, i64)>,
    /// What `ok` answers.
    pub default: Option<String>,
}

/// What a question asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum QuestionKind {
    /// What the dice show.
    Roll,
    /// Which card is turned.
    Card,
    /// The player's decision.
    Choice,
    /// What only the table knows, such as a range.
    Observation,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ResultSnapshot {
    /// A side's id, or none for a draw.
    pub winner: Option<String>,
    /// The winner and the allies who share the win.
    pub winners: Vec<String>,
    /// The result in words.
    pub text: String,
}

fn map<V, T>(pairs: &Pairs<V>, convert: impl Fn(&V) -> T) -> BTreeMap<String, T> {
    pairs.iter().map(|(name, value)| (name.to_string(), convert(value))).collect()
}

fn text(value: &Option<impl ToString>) -> Option<String> {
    value.as_ref().map(ToString::to_string)
}

impl Snapshot {
    pub(crate) fn of(state: &State, game: &str, branch: &str, entry: Number) -> Self {
        Self {
            game: game.to_owned(),
            branch: branch.to_owned(),
            entry: entry.into(),
            turn: state.turn,
            phase: text(&state.phase),
            active: text(&state.active),
            players: map(&state.players, String::clone),
            scores: map(&state.scores, |score| *score),
            forces: state.side_ids().map(|side| (side.to_owned(), ForceSnapshot::of(&state.force_of(side)))).collect(),
            held: map(&state.held, text),
            sides: state.sides.iter().map(|side| (side.id.to_string(), side.name.to_string())).collect(),
            units: state.units.iter().map(|unit| (unit.id.to_string(), UnitSnapshot::of(unit, state))).collect(),
            tracks: map(&state.tracks, |value| *value),
            decks: map(&state.decks, |deck| DeckSnapshot { left: deck.left(), face_down: deck.face_down().count() }),
            pending: state.pending.as_deref().map(QuestionSnapshot::of),
            result: state.result.as_ref().map(|outcome| ResultSnapshot {
                winner: text(&outcome.winner),
                winners: outcome.winners().map(Id::to_string).collect(),
                text: outcome.text.clone(),
            }),
            digest: state.digest(),
        }
    }
}

impl ForceSnapshot {
    fn of(force: &Force) -> Self {
        Self {
            measure: force.measure.to_string(),
            left: force.left,
            start: force.start,
            points: force.points.map(Points::as_number),
            points_destroyed: force.points_destroyed.as_number(),
            break_point: force.break_point,
            broken: force.is_broken(),
        }
    }
}

impl UnitSnapshot {
    fn of(unit: &Unit, state: &State) -> Self {
        Self {
            name: unit.name.to_string(),
            side: text(&unit.side),
            kind: state.kind_of(unit).map(|kind| kind.word().to_owned()),
            stats: map(&unit.stats, |value| *value),
            traits: map(&unit.traits, Id::to_string),
            points: unit.points().map(Points::as_number),
            tags: unit.tags.iter().map(Id::to_string).collect(),
            place: text(&unit.place),
            removed: !unit.in_play(),
            fate: text(&unit.fate),
        }
    }
}

impl QuestionSnapshot {
    fn of(question: &Question) -> Self {
        let kind = match question.kind {
            event::QuestionKind::Roll => QuestionKind::Roll,
            event::QuestionKind::Card => QuestionKind::Card,
            event::QuestionKind::Choice => QuestionKind::Choice,
            event::QuestionKind::Observation => QuestionKind::Observation,
        };
        Self {
            kind,
            key: question.key.to_string(),
            text: question.text.clone(),
            dice: text(&question.dice),
            options: question.options.iter().map(Id::to_string).collect(),
            many: question.many,
            range: question.range,
            default: text(&question.default),
        }
    }
}
