//! Teams and leaders: their stats, conditions and counters, and the names that those are kept under.

use crate::rules::{Place, Unit};
use crate::text::Id;

pub(super) const MEN: &str = "men";
pub(super) const SCHNELL: &str = "schnell";
/// The SCHNELL! that it started with, which is as far as it can be rallied.
pub(super) const FULL: &str = "full";
pub(super) const TOMMIES: &str = "tommies";
/// Impulses allotted to it and not yet spent.
pub(super) const IMPULSES: &str = "impulses";
/// Impulses that it has spent this turn.
pub(super) const ORDERS: &str = "orders";

pub(super) const HOLD: &str = "hold";
pub(super) const TOOLS: &str = "tools";
pub(super) const REACTED: &str = "reacted";
pub(super) const LEADER: &str = "leader";
pub(super) const MEDIC: &str = "medic";
pub(super) const CARRIERS: &str = "carriers";

/// A stat or track as the rules read it. Any can be set by hand, so this keeps their sums in range.
pub(super) fn in_range(number: i64) -> i64 {
    number.clamp(0, 1000)
}

/// The counters that are spent when used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Counter {
    Grenade,
    Petrol,
    Smoke,
    Satchel,
    Flame,
}

impl Counter {
    pub const ALL: [Self; 5] = [Self::Grenade, Self::Petrol, Self::Smoke, Self::Satchel, Self::Flame];

    /// Its word in commands, and its stat.
    pub fn name(self) -> &'static str {
        ["grenade", "petrol", "smoke", "satchel", "flame"][self as usize]
    }

    pub fn id(self) -> Id {
        Id::new_static(self.name())
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|counter| counter.name() == word)
    }
}

pub(super) trait Element {
    fn count(&self, stat: &str) -> i64;
    fn room(&self) -> Option<&Id>;
    fn is_enemy_of(&self, other: &Unit) -> bool;
    fn can_rally_others(&self) -> bool;

    fn is_in(&self, room: &str) -> bool {
        self.room().is_some_and(|own| own == room)
    }

    /// The kinds of counter that it has.
    fn counters(&self) -> impl Iterator<Item = Counter> {
        Counter::ALL.into_iter().filter(|counter| self.count(counter.name()) > 0)
    }

    /// How many counters it has in all.
    fn load(&self) -> i64 {
        Counter::ALL.iter().map(|counter| self.count(counter.name())).sum()
    }

    fn is_below_full(&self) -> bool {
        self.count(SCHNELL) < self.count(FULL)
    }
}

impl Element for Unit {
    fn count(&self, stat: &str) -> i64 {
        in_range(self.stat(stat))
    }

    fn room(&self) -> Option<&Id> {
        if let Some(Place::Named(room)) = &self.place { Some(room) } else { None }
    }

    fn is_enemy_of(&self, other: &Unit) -> bool {
        self.in_play() && self.side.is_some() && self.side != other.side
    }

    fn can_rally_others(&self) -> bool {
        self.has(LEADER) || self.has(MEDIC)
    }
}
