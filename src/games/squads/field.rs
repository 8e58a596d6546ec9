//! How the action stands: the game's view of units and of the state.

use super::keys::{EL, HIDDEN, LAST_TURN, MEN, PROBE, SIDE_A, TO_FIND};
use crate::rules::Unit;
use crate::state::State;
use crate::text::Id;

pub(super) static SCOUTS: Id = Id::new_static("scouts");
pub(super) static VILLAGE: Id = Id::new_static("village");

pub(super) const INFANTRY: &str = "infantry";

pub(super) fn other(side: &str) -> &'static Id {
    if side == SCOUTS { &VILLAGE } else { &SCOUTS }
}

/// A unit has neither until the next command musters it, so only the policy ever sees these zeros.
pub(super) trait Strength {
    fn men(&self) -> i64;
    fn el(&self) -> i64;
}

impl Strength for Unit {
    fn men(&self) -> i64 {
        self.get(MEN).unwrap_or(0)
    }

    fn el(&self) -> i64 {
        self.get(EL).unwrap_or(0)
    }
}

pub(super) trait Field {
    /// None before the first activation.
    fn side_a(&self) -> Option<&'static Id>;
    fn hidden(&self) -> impl Iterator<Item = &Unit> + Clone;
    /// A side's units that can be fired on.
    fn targets_on<'a>(&'a self, side: &'a str) -> impl Iterator<Item = &'a Unit> + Clone;
    /// How many units a side has had, in play or not.
    fn mustered(&self, side: &str) -> i64;
    fn found(&self) -> i64;
    /// How many defenders the scouts must find, unless none was ever hidden. A scenario that does not say asks for 0.
    fn to_find(&self) -> Option<i64>;
    fn last_turn(&self) -> Option<i64>;
    fn is_last_turn(&self) -> bool;

    fn has_found_enough(&self) -> bool {
        self.to_find().is_some_and(|needed| self.found() >= needed)
    }
}

impl Field for State {
    fn side_a(&self) -> Option<&'static Id> {
        let side = SIDE_A.get(self)?;
        Some(if side == SCOUTS { &SCOUTS } else { &VILLAGE })
    }

    fn hidden(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.units.iter().filter(|unit| unit.has_tag(HIDDEN) && unit.in_play() && unit.is_on(&VILLAGE))
    }

    fn targets_on<'a>(&'a self, side: &'a str) -> impl Iterator<Item = &'a Unit> + Clone {
        self.units_of(side).filter(|unit| !unit.has_tag(HIDDEN))
    }

    fn mustered(&self, side: &str) -> i64 {
        self.units.iter().filter(|unit| unit.is_on(side)).count() as i64
    }

    fn found(&self) -> i64 {
        self.units.iter().filter(|unit| unit.is_on(&VILLAGE) && !(unit.has_tag(HIDDEN) && unit.in_play())).count()
            as i64
    }

    fn to_find(&self) -> Option<i64> {
        PROBE.get(self).then(|| TO_FIND.get(self).map_or(0, |needed| needed.min(self.mustered(&VILLAGE))))
    }

    fn last_turn(&self) -> Option<i64> {
        LAST_TURN.get(self).filter(|last| *last > 0)
    }

    fn is_last_turn(&self) -> bool {
        self.last_turn().is_some_and(|last| i64::from(self.turn) >= last)
    }
}
