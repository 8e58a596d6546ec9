//! How the battle stands: the sides' view of the state, and the names that it is kept under.

use super::element::{Element, IMPULSES, ORDERS, SCHNELL, in_range};
use super::numbers::{NextDoor, Rattenkrieg, Sharing};
use crate::rules::Unit;
use crate::state::State;
use crate::text::Id;

pub(super) static GERMANS: Id = Id::new_static("germans");
pub(super) static SOVIETS: Id = Id::new_static("soviets");

/// The track of the active side's impulses that are still to be shared out.
pub(super) const UNSHARED: &str = "impulses";

pub(super) const FIRST_MOVE: &str = "first move";
pub(super) const SECOND_MOVE: &str = "second move";

/// The turn in which the Soviets chose to counter-attack.
pub(super) const COUNTERATTACK: &str = "counterattack";
/// The roll found the Soviets next door.
pub(super) const NEXT_DOOR_HELD: &str = "next_door_held";
/// The game began with no plan of the building, which is learnt from the orders given.
pub(super) const SKETCHING: &str = "sketching";

pub(super) fn other(side: &str) -> &'static Id {
    if side == GERMANS { &SOVIETS } else { &GERMANS }
}

pub(super) fn achtung_track(side: &str) -> &'static str {
    if side == GERMANS { "germans.achtung" } else { "soviets.achtung" }
}

/// The track of a side's men who have been hit.
pub(super) fn casualties_track(side: &str) -> &'static str {
    if side == GERMANS { "germans.casualties" } else { "soviets.casualties" }
}

/// Every element that is still in the fight.
pub(super) fn in_play_of_both(state: &State) -> impl Iterator<Item = &Unit> {
    state.units.iter().filter(|unit| unit.in_play() && (unit.is_on(&GERMANS) || unit.is_on(&SOVIETS)))
}

pub(super) fn side_without_teams(state: &State) -> Option<&'static Id> {
    [&GERMANS, &SOVIETS].into_iter().find(|side| state.units_of(side).next().is_none())
}

pub(super) trait Battle {
    fn attacker(&self) -> &'static Id;
    /// The side that is spending its impulses.
    fn moving(&self) -> Option<&'static Id>;
    fn achtung(&self, side: &str) -> i64;
    fn unshared(&self) -> i64;
    fn is_sketching(&self) -> bool;
    fn enemies_in<'a>(&'a self, room: &'a str, of: &'a Unit) -> impl Iterator<Item = &'a Unit>;

    fn defender(&self) -> &'static Id {
        other(self.attacker())
    }
}

impl Battle for State {
    fn attacker(&self) -> &'static Id {
        if self.recall(COUNTERATTACK) > 0 { &SOVIETS } else { &GERMANS }
    }

    fn moving(&self) -> Option<&'static Id> {
        let is_move = matches!(self.phase.as_deref(), Some(FIRST_MOVE | SECOND_MOVE));
        [&GERMANS, &SOVIETS].into_iter().find(|side| is_move && self.active.as_ref() == Some(side))
    }

    fn achtung(&self, side: &str) -> i64 {
        in_range(self.track(achtung_track(side)))
    }

    fn unshared(&self) -> i64 {
        in_range(self.track(UNSHARED))
    }

    fn is_sketching(&self) -> bool {
        self.recall(SKETCHING) > 0
    }

    fn enemies_in<'a>(&'a self, room: &'a str, of: &'a Unit) -> impl Iterator<Item = &'a Unit> {
        self.units.iter().filter(move |unit| unit.is_in(room) && unit.is_enemy_of(of))
    }
}

impl Rattenkrieg {
    /// The SCHNELL! that counts, in a fight or for impulses.
    pub(super) fn schnell(&self, unit: &Unit) -> i64 {
        unit.count(SCHNELL).min(self.numbers.schnell.most)
    }

    /// How many more impulses an element may be given this turn.
    pub(super) fn capacity(&self, unit: &Unit) -> i64 {
        (self.schnell(unit) - unit.count(IMPULSES) - unit.count(ORDERS)).max(0)
    }

    /// How many more the active side could give it.
    pub(super) fn on_offer(&self, state: &State, unit: &Unit) -> i64 {
        self.capacity(unit).min(state.unshared())
    }

    /// Whether an element of the active side can pay for an order as things stand.
    pub(super) fn can_pay(&self, state: &State, unit: &Unit) -> bool {
        unit.count(IMPULSES) > 0 || (self.options.sharing == Sharing::Free && self.on_offer(state, unit) > 0)
    }

    pub(super) fn last_turn(&self, state: &State) -> i64 {
        match state.recall(COUNTERATTACK) {
            ..=0 => self.options.turns.into(),
            began => began.saturating_add(self.numbers.counterattack.turns.max(1)),
        }
    }

    pub(super) fn is_next_door_held(&self, state: &State) -> bool {
        match self.options.next_door {
            NextDoor::Empty => false,
            NextDoor::Held => true,
            NextDoor::Rolled => state.recall(NEXT_DOOR_HELD) > 0,
        }
    }
}
