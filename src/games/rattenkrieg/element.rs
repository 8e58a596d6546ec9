//! Teams and leaders: their stats, conditions and counters.

use super::keys::{FLAME, FULL, GRENADE, LEADER, MEDIC, MEN, PETROL, SATCHEL, SCHNELL, SMOKE};
use crate::games::common::{Count, Stat};
use crate::rules::{Place, Unit};
use crate::text::{Id, is_same};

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

    pub fn stat(self) -> Stat<Count> {
        match self {
            Self::Grenade => GRENADE,
            Self::Petrol => PETROL,
            Self::Smoke => SMOKE,
            Self::Satchel => SATCHEL,
            Self::Flame => FLAME,
        }
    }

    /// Its word in commands.
    pub fn name(self) -> &'static str {
        self.stat().name()
    }

    pub fn id(self) -> Id {
        Id::new_static(self.name())
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|counter| counter.name() == word)
    }
}

/// A newcomer may lack its men and SCHNELL! until the next command enrols it. Offers and the policy then see 0.
pub(super) trait Element {
    fn men(&self) -> i64;
    fn schnell(&self) -> i64;
    fn full_schnell(&self) -> i64;
    fn count(&self, stat: Stat<Count>) -> i64;
    fn room(&self) -> Option<&Id>;
    fn is_enemy_of(&self, other: &Unit) -> bool;
    fn can_rally_others(&self) -> bool;

    fn is_in(&self, room: &str) -> bool {
        self.room().is_some_and(|own| is_same(own, room))
    }

    /// The kinds of counter that it has.
    fn counters(&self) -> impl Iterator<Item = Counter> {
        Counter::ALL.into_iter().filter(|counter| self.count(counter.stat()) > 0)
    }

    /// How many counters it has in all.
    fn load(&self) -> i64 {
        Counter::ALL.iter().map(|counter| self.count(counter.stat())).sum()
    }

    fn is_below_full(&self) -> bool {
        self.schnell() < self.full_schnell()
    }
}

impl Element for Unit {
    fn men(&self) -> i64 {
        self.get(MEN).map_or(0, in_range)
    }

    fn schnell(&self) -> i64 {
        self.get(SCHNELL).map_or(0, in_range)
    }

    fn full_schnell(&self) -> i64 {
        self.get(FULL).map_or(0, in_range)
    }

    fn count(&self, stat: Stat<Count>) -> i64 {
        in_range(self.get(stat))
    }

    fn room(&self) -> Option<&Id> {
        if let Some(Place::Named(room)) = &self.place { Some(room) } else { None }
    }

    fn is_enemy_of(&self, other: &Unit) -> bool {
        self.in_play() && self.side.as_ref().is_some_and(|side| !other.is_on(side))
    }

    fn can_rally_others(&self) -> bool {
        self.has_tag(LEADER) || self.has_tag(MEDIC)
    }
}
