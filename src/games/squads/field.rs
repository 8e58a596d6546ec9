//! How the action stands: the game's view of the state, and the names that it is kept under.

use crate::rules::{Unit, Value};
use crate::state::State;
use crate::text::Id;

pub(super) static SCOUTS: Id = Id::new_static("scouts");
pub(super) static VILLAGE: Id = Id::new_static("village");

/// Men in the line, men in the Rally Zone, and men who never came back from it.
pub(super) const MEN: &str = "men";
pub(super) const RALLY: &str = "rally";
pub(super) const DEAD: &str = "dead";
pub(super) const EL: &str = "el";
/// The EL that a unit began with, if that was not the usual number.
pub(super) const FULL_EL: &str = "full_el";
pub(super) const TYPE: &str = "type";
pub(super) const INFANTRY: &str = "infantry";
pub(super) const HIDDEN: &str = "hidden";

pub(super) const TO_FIND: &str = "to_find";
pub(super) const LAST_TURN: &str = "last_turn";

/// In method 1, this is the active side.
pub(super) const SIDE_A: &str = "side_a";
/// Whether any defender has ever been hidden, so that there is something to find.
pub(super) const PROBE: &str = "probe";

pub(super) fn other(side: &str) -> &'static Id {
    if side == SCOUTS { &VILLAGE } else { &SCOUTS }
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
    /// How many defenders the scouts must find, unless none was ever hidden.
    fn to_find(&self) -> Option<i64>;
    fn last_turn(&self) -> Option<i64>;
    fn is_last_turn(&self) -> bool;

    fn has_found_enough(&self) -> bool {
        self.to_find().is_some_and(|needed| self.found() >= needed)
    }
}

impl Field for State {
    fn side_a(&self) -> Option<&'static Id> {
        let side = self.memory.get(SIDE_A).and_then(Value::as_text)?;
        Some(if side == SCOUTS { &SCOUTS } else { &VILLAGE })
    }

    fn hidden(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.units.iter().filter(|unit| unit.has(HIDDEN) && unit.in_play() && unit.is_on(&VILLAGE))
    }

    fn targets_on<'a>(&'a self, side: &'a str) -> impl Iterator<Item = &'a Unit> + Clone {
        self.units_of(side).filter(|unit| !unit.has(HIDDEN))
    }

    fn mustered(&self, side: &str) -> i64 {
        self.units.iter().filter(|unit| unit.is_on(side)).count() as i64
    }

    fn found(&self) -> i64 {
        self.mustered(&VILLAGE) - self.hidden().count() as i64
    }

    fn to_find(&self) -> Option<i64> {
        (self.recall(PROBE) > 0).then(|| self.track(TO_FIND).min(self.mustered(&VILLAGE)))
    }

    fn last_turn(&self) -> Option<i64> {
        Some(self.track(LAST_TURN)).filter(|last| *last > 0)
    }

    fn is_last_turn(&self) -> bool {
        self.last_turn().is_some_and(|last| i64::from(self.turn) >= last)
    }
}
