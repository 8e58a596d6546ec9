//! The state of a game: a fold over its events. Runs no rules, rolls no dice and reads no clock.

mod apply;
mod deck;
mod digest;
mod force;
mod kind;
mod labels;
mod opponent;

use std::sync::Arc;

pub(crate) use apply::apply;
pub(crate) use deck::{Dealt, Deck};
pub(crate) use force::Force;
pub(crate) use opponent::{Level, Opponent};

use crate::dice::Faces;
pub(crate) use crate::event::UnitKind;
use crate::event::{Answered, Meaning, Outcome, Question, Rolled, Roller, Topic};
use crate::rules::{Board, Pairs, Rules, Side, Unit, Value, WOUNDS};
use crate::text::{Id, is_same, list};

/// Stats that are a unit's strength without being declared, the likeliest first.
const STRENGTH_STATS: [&str; 7] = ["men", "strength", "hp", "figures", "models", "steps", "wounds"];
/// Stats that are harm without being declared.
const HARM_STATS: [&str; 8] = ["pins", "shock", "hits", "damage", "stress", "losses", "casualties", "wounds"];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct State {
    pub rules: Arc<Rules>,
    pub dice: Roller,
    pub cards: Roller,
    pub turn: u32,
    pub phase: Option<Id>,
    /// The side that is acting, in games that take turns.
    pub active: Option<Id>,
    pub sides: Vec<Side>,
    /// In the order added. No procedure takes one out, so an index stays good.
    pub units: Vec<Unit>,
    /// Each of them as it was when added or revealed, which losses are counted from.
    pub mustered: Arc<Vec<Unit>>,
    /// The kinds that the player has given. [`Self::kind_of`] guesses the rest.
    pub kinds: Pairs<UnitKind>,
    /// Who plays each side.
    pub players: Pairs<String>,
    /// By side. One that has never scored is absent.
    pub scores: Pairs<i64>,
    /// Named ground, and the side that holds it.
    pub held: Pairs<Option<Id>>,
    pub tracks: Pairs<i64>,
    pub decks: Pairs<Deck>,
    pub board: Arc<Board>,
    /// The referee's bookkeeping.
    pub memory: Pairs<Value>,
    /// Observations that hold until one of their units moves.
    pub observations: Vec<Answered>,
    pub pending: Option<Box<Question>>,
    pub result: Option<Outcome>,
    pub wording: Arc<Wording>,
    /// The latest action this turn, to which later losses belong.
    pub last_action: Option<Action>,
    /// The latest roll this turn, whose dice can be thrown again.
    pub last_roll: Option<LastRoll>,
    /// How often each actor has rolled for each key this turn. Seeded dice are keyed by it.
    pub rolls: Vec<(Option<Id>, Id, u32)>,
}

/// The player's own words: it changes seldom, and is shared between copies of the state.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Wording {
    pub meanings: Vec<(Id, Meaning)>,
    pub aliases: Pairs<String>,
    /// Words and phrases that the player has taught, in lower case, and what each stands for.
    pub words: Pairs<String>,
    pub briefing: Vec<Briefing>,
    /// Every tag used so far, for prefixes and completion.
    pub tags: Vec<Id>,
    /// Every verb used so far.
    pub verbs: Vec<Id>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Briefing {
    pub topic: Topic,
    pub side: Option<Id>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Action {
    pub verb: Id,
    /// A unit or a side.
    pub actor: Id,
    /// The other actors of a joint action.
    pub partners: Vec<Id>,
    pub target: Option<Id>,
    pub is_miss: bool,
}

impl Action {
    /// The actor's own roll to hit, on a later line, settles whether it missed.
    fn heed(&mut self, roll: &Rolled) {
        if roll.is_to_hit(&self.verb) && roll.actor.as_ref().is_none_or(|actor| *actor == self.actor) {
            self.is_miss = roll.is_miss().unwrap_or(self.is_miss);
        }
    }
}

/// As much of a roll as a re-roll needs. Unlike the event, it is seldom worth an allocation.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LastRoll {
    pub key: Id,
    pub actor: Option<Id>,
    pub dice: Id,
    pub faces: Faces,
    pub need: Option<Id>,
    pub chart: Option<Id>,
}

impl From<&Rolled> for LastRoll {
    fn from(roll: &Rolled) -> Self {
        Self {
            key: roll.key.clone(),
            actor: roll.actor.clone(),
            dice: roll.dice.clone(),
            faces: Faces::from_slice(&roll.faces),
            need: roll.need.clone(),
            chart: roll.chart.clone(),
        }
    }
}

impl State {
    pub fn unit(&self, id: &str) -> Option<&Unit> {
        self.units.iter().find(|unit| is_same(&unit.id, id))
    }

    pub fn unit_ids(&self) -> impl Iterator<Item = &str> + Clone {
        self.units.iter().map(|unit| unit.id.as_str())
    }

    /// A side's units that are still in play.
    pub fn units_of<'a>(&'a self, side: &'a str) -> impl Iterator<Item = &'a Unit> + Clone {
        self.units.iter().filter(move |unit| unit.in_play() && unit.is_on(side))
    }

    pub fn side(&self, id: &str) -> Option<&Side> {
        self.sides.iter().find(|side| side.id == id)
    }

    pub fn side_ids(&self) -> impl Iterator<Item = &str> + Clone {
        self.sides.iter().map(|side| side.id.as_str())
    }

    /// The other side, if there are just two.
    pub fn enemy_of(&self, side: &str) -> Option<&Id> {
        match &self.sides[..] {
            [a, b] if a.id == side => Some(&b.id),
            [a, b] if b.id == side => Some(&a.id),
            _ => None,
        }
    }

    /// The side of a unit, or the side itself.
    pub fn side_of(&self, actor: &str) -> Option<&Id> {
        self.unit(actor).map_or_else(|| self.side(actor).map(|side| &side.id), |unit| unit.side.as_ref())
    }

    /// The display name of a unit, side or room; anything else is its own name.
    pub fn name_of<'a>(&'a self, id: &'a str) -> &'a str {
        let unit = self.unit(id).map(|unit| &unit.name);
        let name = unit.or_else(|| Some(&self.side(id)?.name)).or_else(|| Some(&self.board.room(id)?.name));
        name.map_or(id, Id::as_str)
    }

    /// "Able, Baker and the mortar".
    pub fn names_of(&self, ids: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        list(ids.into_iter().map(|id| self.name_of(id.as_ref()).to_owned()), "and")
    }

    /// A track that was never set is 0.
    pub fn track(&self, name: &str) -> i64 {
        self.tracks.get(name).copied().unwrap_or_default()
    }

    /// A side that has never scored has 0.
    pub fn score(&self, side: &str) -> i64 {
        self.scores.get(side).copied().unwrap_or_default()
    }

    /// The ground of this name in any case, as it was first spelt, and who holds it.
    pub fn ground(&self, name: &str) -> Option<(&Id, Option<&Id>)> {
        let name = name.to_lowercase();
        self.held.iter().find(|(own, _)| own.to_lowercase() == name).map(|(own, side)| (own, side.as_ref()))
    }

    /// The ground that a side holds, or that nobody does.
    pub fn ground_of<'a>(&'a self, side: Option<&'a Id>) -> impl Iterator<Item = &'a Id> {
        self.held.iter().filter(move |(_, holder)| holder.as_ref() == side).map(|(ground, _)| ground)
    }

    /// Every side's score, once any has one.
    pub fn scoreboard(&self) -> impl Iterator<Item = (&Side, i64)> {
        self.sides.iter().filter(|_| !self.scores.is_empty()).map(|side| (side, self.score(&side.id)))
    }

    /// The side whose part of the turn it is, unless the game is over.
    pub fn side_to_play(&self) -> Option<&Id> {
        self.active.as_ref().filter(|_| self.result.is_none())
    }

    pub fn briefing(&self, topic: Topic, side: Option<&str>) -> Option<&str> {
        let found = self.wording.briefing.iter().find(|item| item.topic == topic && item.side.as_deref() == side);
        found.map(|item| item.text.as_str())
    }

    pub fn rolls_so_far(&self, actor: Option<&Id>, key: &str) -> u32 {
        self.rolls.iter().find(|(who, what, _)| who.as_ref() == actor && what == key).map_or(0, |(.., count)| *count)
    }

    pub fn is_declared(&self, name: &str, meaning: Meaning) -> bool {
        self.wording.meanings.iter().any(|(own, declared)| own == name && *declared == meaning)
    }

    /// The stats that losses can come off, the likeliest first.
    pub fn strength_stats(&self) -> impl Iterator<Item = &str> {
        let declared = self.wording.meanings.iter().filter(|(_, meaning)| *meaning == Meaning::Losses);
        let common = STRENGTH_STATS
            .into_iter()
            .filter(|name| !self.is_declared(name, Meaning::Bad) && !self.is_declared(name, Meaning::Good));
        declared.map(|(name, _)| name.as_str()).chain(common)
    }

    /// The stat that a unit's losses come off.
    pub fn strength_stat<'a>(&self, unit: &'a Unit) -> Option<&'a Id> {
        let own = |name: &str| unit.stats.iter().map(|(stat, _)| stat).find(|stat| *stat == name);
        if unit.wounds_each().is_some() { own(WOUNDS) } else { self.strength_stats().find_map(own) }
    }

    /// That stat, if the unit has none of it left.
    pub fn spent_strength<'a>(&self, unit: &'a Unit) -> Option<&'a Id> {
        self.strength_stat(unit).filter(|stat| unit.stat(stat) <= 0)
    }

    /// Whether places are hexes, by the map or by where anybody stands.
    pub fn uses_hexes(&self) -> bool {
        self.board.hexes.is_some()
            || self.board.terrain.iter().any(|piece| !piece.hexes.is_empty())
            || self.units.iter().any(|unit| unit.place.as_ref().is_some_and(|place| place.hex().is_some()))
    }

    /// Whether a rise in this stat of this unit is harm.
    pub fn is_harm(&self, unit: &Unit, stat: &str) -> bool {
        let common = HARM_STATS.contains(&stat) && self.strength_stat(unit).is_none_or(|own| own != stat);
        let is_pool = stat == WOUNDS && unit.wounds_each().is_some();
        self.is_declared(stat, Meaning::Bad) && !is_pool || (common && !self.is_declared(stat, Meaning::Good))
    }
}
