//! One thing that happened, with all that it did to those involved.

use std::sync::Arc;

use crate::event::Rolled;
use crate::journal::Number;
use crate::rules::{Length, Pairs, Place, Unit, Value};
use crate::text::Id;

/// The moments that the chronicle makes from plain events. All others are beats, named by the game.
pub(in crate::report) const TURN: &str = "turn";
pub(in crate::report) const PHASE: &str = "phase";
pub(in crate::report) const CHANGED: &str = "changed";
pub(in crate::report) const REMOVED: &str = "removed";
pub(in crate::report) const ROLL: &str = "roll";
pub(in crate::report) const CARD: &str = "card";
pub(in crate::report) const TRACK: &str = "track";
pub(in crate::report) const SCORED: &str = "scored";
pub(in crate::report) const HELD: &str = "ground_held";
pub(in crate::report) const ACTIVE: &str = "active_set";
pub(in crate::report) const DECIDED: &str = "decided";
pub(in crate::report) const ENDED: &str = "ended";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::report) enum Origin {
    Acted,
    Happened,
    #[default]
    Plain,
}

#[derive(Clone, Debug, Default)]
pub(in crate::report) struct Moment {
    pub what: Id,
    pub origin: Origin,
    /// Its verb's kind, such as `fire`, or else empty.
    pub kind: Id,
    pub entry: Number,
    /// Its place among the chronicle's passages.
    pub passage: usize,
    /// The player's sentence that it came of, by its place among the chronicle's lines.
    pub line: Option<usize>,
    pub turn: u32,
    pub phase: Option<Id>,
    pub active: Option<Id>,
    pub actor: Option<Role>,
    /// The other actors of a joint action. What befalls any of them, but for a move, is a moment of its own.
    pub partners: Vec<Role>,
    pub target: Option<Role>,
    pub facts: Pairs<Value>,
    pub rolls: Vec<Rolled>,
    /// As they stood afterwards.
    pub tracks: Arc<Pairs<i64>>,
    /// How many like it there have been, itself included.
    pub nth: u32,
    /// How often this actor had done this to this target before.
    pub repeat: u32,
    /// The target was the last to act against the actor.
    pub is_reply: bool,
    /// The target had hurt the actor, and had not yet been paid back.
    pub is_revenge: bool,
    pub is_first_blood: bool,
}

/// A unit, side or room, and what a moment did to it.
#[derive(Clone, Debug, Default)]
pub(in crate::report) struct Role {
    pub id: Id,
    pub side: Option<Id>,
    /// As it stood afterwards.
    pub unit: Option<Arc<Unit>>,
    /// What it had done to its enemies before.
    pub inflicted: Pairs<i64>,
    pub kills: Vec<Id>,
    pub changes: Pairs<i64>,
    pub lost: i64,
    pub recovered: i64,
    /// The changes that are rises in harm.
    pub harm: Pairs<i64>,
    pub gained: Vec<Id>,
    pub shed: Vec<Id>,
    pub fate: Option<Id>,
    pub moved: bool,
    pub from: Option<Place>,
    pub distance: Option<Length>,
}

impl Moment {
    pub fn roles(&self) -> impl Iterator<Item = &Role> {
        self.actors().chain(&self.target)
    }

    pub fn actors(&self) -> impl Iterator<Item = &Role> {
        self.actor.iter().chain(&self.partners)
    }

    /// Whether it tells how the sides stand, so that nothing may be told out of order across it.
    pub fn is_standing(&self) -> bool {
        [SCORED, HELD, ACTIVE].iter().any(|what| self.is(what))
    }

    pub fn role(&self, id: &str) -> Option<&Role> {
        self.roles().find(|role| role.id == id)
    }

    pub fn role_mut(&mut self, id: &str) -> Option<&mut Role> {
        self.actor.iter_mut().chain(&mut self.partners).chain(&mut self.target).find(|role| role.id == id)
    }

    pub fn involves(&self, id: &str) -> bool {
        self.role(id).is_some()
    }

    pub fn side(&self) -> Option<&Id> {
        self.actor.as_ref()?.side.as_ref()
    }

    /// The names by which phrases find it: its own, and its origin's.
    pub fn names(&self) -> [&str; 2] {
        match self.origin {
            Origin::Acted => [&self.what, "acted"],
            Origin::Happened => [&self.what, "happened"],
            Origin::Plain => [&self.what, ""],
        }
    }

    /// Whether it goes by this name, or is of the kind that `any_fire` or the like names.
    pub fn answers_to(&self, name: &str) -> bool {
        self.names().contains(&name) || (!self.kind.is_empty() && name.strip_prefix("any_") == Some(&self.kind))
    }

    pub fn has(&self, flag: &str) -> bool {
        self.facts.get(flag) == Some(&Value::Flag(true))
    }

    pub fn is_deed(&self) -> bool {
        self.origin == Origin::Acted
    }

    pub fn is_miss(&self) -> bool {
        self.is_deed() && self.facts.get("hits").and_then(Value::as_number) == Some(0)
    }

    /// Whether some ground passed to a side that did not hold it.
    pub fn takes_ground(&self) -> bool {
        self.is(HELD) && self.actor.is_some() && !self.has("kept")
    }

    pub fn is(&self, what: &str) -> bool {
        self.origin == Origin::Plain && self.what == what
    }
}

impl Role {
    /// Whether it lost strength or took harm.
    pub fn was_hit(&self) -> bool {
        self.lost > 0 || !self.harm.is_empty()
    }

    /// Whether anything about it changed, but for its place.
    pub fn is_affected(&self) -> bool {
        !self.changes.is_empty() || !self.gained.is_empty() || !self.shed.is_empty() || self.fate.is_some()
    }

    /// Adds what a later moment did.
    pub fn absorb(&mut self, later: &Self) {
        self.unit.clone_from(&later.unit);
        later.changes.iter().for_each(|(stat, by)| add(&mut self.changes, stat, *by));
        later.harm.iter().for_each(|(stat, by)| add(&mut self.harm, stat, *by));
        self.lost = self.lost.saturating_add(later.lost);
        self.recovered = self.recovered.saturating_add(later.recovered);
        later.gained.iter().for_each(|tag| self.tag(tag, true));
        later.shed.iter().for_each(|tag| self.tag(tag, false));
        self.fate = later.fate.clone().or(self.fate.take());
        if later.moved {
            self.travel(later.from.as_ref(), later.distance);
        }
    }

    pub fn tag(&mut self, tag: &Id, on: bool) {
        let (into, out_of) = if on { (&mut self.gained, &mut self.shed) } else { (&mut self.shed, &mut self.gained) };
        out_of.retain(|own| own != tag);
        if !into.contains(tag) {
            into.push(tag.clone());
        }
    }

    /// The whole distance is known only if every leg is.
    pub fn travel(&mut self, from: Option<&Place>, distance: Option<Length>) {
        if self.moved {
            self.distance = self.distance.zip(distance).map(|(a, b)| a + b);
        } else {
            (self.moved, self.from, self.distance) = (true, from.cloned(), distance);
        }
    }
}

pub(in crate::report) fn add(sums: &mut Pairs<i64>, name: &Id, more: i64) {
    sums.set(name, sums.get(name).copied().unwrap_or_default().saturating_add(more));
}
