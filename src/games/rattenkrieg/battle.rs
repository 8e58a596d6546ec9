//! How the battle stands: the sides' view of the state.

use super::element::{Element, in_range};
use super::keys::{
    COUNTERATTACK, GERMAN_ACHTUNG, GERMAN_CASUALTIES, IMPULSES, NEXT_DOOR_HELD, ORDERS, SKETCHING, SOVIET_ACHTUNG,
    SOVIET_CASUALTIES, UNSHARED,
};
use super::numbers::{NextDoor, Rattenkrieg, Sharing};
use crate::games::common::{Count, Track};
use crate::rules::Unit;
use crate::state::State;
use crate::text::Id;

pub(super) static GERMANS: Id = Id::new_static("germans");
pub(super) static SOVIETS: Id = Id::new_static("soviets");

pub(super) const FIRST_MOVE: &str = "first move";
pub(super) const SECOND_MOVE: &str = "second move";

pub(super) fn other(side: &str) -> &'static Id {
    if side == GERMANS { &SOVIETS } else { &GERMANS }
}

pub(super) fn achtung_track(side: &str) -> Track<Count> {
    if side == GERMANS { GERMAN_ACHTUNG } else { SOVIET_ACHTUNG }
}

pub(super) fn casualties_track(side: &str) -> Track<Count> {
    if side == GERMANS { GERMAN_CASUALTIES } else { SOVIET_CASUALTIES }
}

/// Whether it is on either side, and still in the fight.
pub(super) fn is_fighting(unit: &Unit) -> bool {
    unit.in_play() && (unit.is_on(&GERMANS) || unit.is_on(&SOVIETS))
}

pub(super) fn in_play_of_both(state: &State) -> impl Iterator<Item = &Unit> {
    state.units.iter().filter(|unit| is_fighting(unit))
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
        if COUNTERATTACK.is_remembered(self) { &SOVIETS } else { &GERMANS }
    }

    fn moving(&self) -> Option<&'static Id> {
        let is_move = matches!(self.phase.as_deref(), Some(FIRST_MOVE | SECOND_MOVE));
        [&GERMANS, &SOVIETS].into_iter().find(|side| is_move && self.active.as_ref() == Some(side))
    }

    fn achtung(&self, side: &str) -> i64 {
        in_range(achtung_track(side).get(self))
    }

    fn unshared(&self) -> i64 {
        in_range(UNSHARED.get(self))
    }

    fn is_sketching(&self) -> bool {
        SKETCHING.get(self)
    }

    fn enemies_in<'a>(&'a self, room: &'a str, of: &'a Unit) -> impl Iterator<Item = &'a Unit> {
        self.units.iter().filter(move |unit| unit.is_in(room) && unit.is_enemy_of(of))
    }
}

impl Rattenkrieg {
    /// The SCHNELL! that counts, in a fight or for impulses.
    pub(super) fn schnell(&self, unit: &Unit) -> i64 {
        unit.schnell().min(self.numbers.schnell.most)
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
        match COUNTERATTACK.get(state) {
            None => self.options.turns.into(),
            Some(began) => began.saturating_add(self.numbers.counterattack.turns.max(1)),
        }
    }

    pub(super) fn is_next_door_held(&self, state: &State) -> bool {
        match self.options.next_door {
            NextDoor::Empty => false,
            NextDoor::Held => true,
            NextDoor::Rolled => NEXT_DOOR_HELD.get(state),
        }
    }
}
