//! STURM's view of units and of the state.

use super::keys::{ACTED, ACTIONS, MARKER, MOUNTED, RANGE, RIDING, STRENGTH, TANK_RANGE, TYPE, UNITS};
use crate::games::common::{Count, Stat};
use crate::rules::Unit;
use crate::state::State;
use crate::text::Id;

pub(super) const INFANTRY: &str = "infantry";
pub(super) const TANK: &str = "tank";

/// A stat that was set by hand counts for no more than this.
pub(super) const MOST: i64 = 1_000_000;

pub(super) trait Troop {
    fn amount(&self, stat: Stat<Count>) -> i64;
    /// 0 for a marker, and for a new unit until the next command musters it.
    fn written_strength(&self) -> i64;
    fn kind(&self) -> &str;
    fn is_hidden(&self) -> bool;
    /// In play and face up.
    fn is_revealed(&self) -> bool;
    fn is_enemy_of(&self, other: &Unit) -> bool;
    fn rides(&self, vehicle: &str) -> bool;
    /// Its range factor. Without one, it can hit nothing.
    fn range_against(&self, target: &Unit) -> i64;

    /// Its strength, kept within what sums can bear.
    fn strength(&self) -> i64 {
        self.written_strength().clamp(0, MOST)
    }

    fn is_vehicle(&self) -> bool {
        matches!(self.kind(), TANK | "vehicle")
    }

    fn is_gun(&self) -> bool {
        self.kind() == "gun"
    }
}

impl Troop for Unit {
    fn amount(&self, stat: Stat<Count>) -> i64 {
        self.get(stat).clamp(0, MOST)
    }

    fn written_strength(&self) -> i64 {
        self.get(STRENGTH).unwrap_or(0)
    }

    fn kind(&self) -> &str {
        self.get(TYPE).map_or(INFANTRY, Id::as_str)
    }

    fn range_against(&self, target: &Unit) -> i64 {
        let against_tanks = if target.kind() == TANK { self.get(TANK_RANGE) } else { None };
        against_tanks.or_else(|| self.get(RANGE)).map_or(0, |range| range.clamp(0, MOST))
    }

    fn is_hidden(&self) -> bool {
        self.has_tag(MARKER)
    }

    fn is_revealed(&self) -> bool {
        self.in_play() && !self.is_hidden()
    }

    fn is_enemy_of(&self, other: &Unit) -> bool {
        self.side.as_ref().is_some_and(|side| !other.is_on(side))
    }

    fn rides(&self, vehicle: &str) -> bool {
        self.has_tag(MOUNTED) && self.in_play() && self.get(RIDING).is_some_and(|own| own == vehicle)
    }
}

pub(super) trait Battle {
    /// The side that moves first, and must take the objective.
    fn attacker(&self) -> &Id;
    fn defender(&self) -> &Id;
    fn actions_left(&self, unit: &Unit) -> i64;
    /// How many more units may begin to act this turn. None if all may.
    fn units_left(&self) -> Option<i64>;
    fn is_active(&self, unit: &Unit) -> bool;

    /// Whether the activation still has room for this unit.
    fn is_in_hand(&self, unit: &Unit) -> bool;

    /// Every unit that [may act](Self::may_act).
    fn ready(&self) -> impl Iterator<Item = &Unit>;

    fn may_act(&self, unit: &Unit) -> bool {
        self.is_active(unit) && unit.is_revealed() && self.actions_left(unit) > 0 && self.is_in_hand(unit)
    }
}

static NOBODY: Id = Id::new_static("");

impl Battle for State {
    fn attacker(&self) -> &Id {
        self.sides.first().map_or(&NOBODY, |side| &side.id)
    }

    fn defender(&self) -> &Id {
        self.sides.get(1).map_or(&NOBODY, |side| &side.id)
    }

    fn is_in_hand(&self, unit: &Unit) -> bool {
        ACTED.contains(self, &unit.id) || self.units_left() != Some(0)
    }

    fn ready(&self) -> impl Iterator<Item = &Unit> {
        let (actions, has_room) = (ACTIONS.get(self), self.units_left() != Some(0));
        self.units.iter().filter(|unit| self.is_active(unit) && unit.is_revealed()).filter(move |unit| {
            let taken = ACTED.copies_of(self, &unit.id);
            taken < actions && (has_room || taken > 0)
        })
    }

    fn actions_left(&self, unit: &Unit) -> i64 {
        (ACTIONS.get(self) - ACTED.copies_of(self, &unit.id)).max(0)
    }

    fn units_left(&self) -> Option<i64> {
        Some((UNITS.get(self)? - ACTED.distinct(self)).max(0))
    }

    fn is_active(&self, unit: &Unit) -> bool {
        self.active.as_ref().is_some_and(|side| unit.is_on(side))
    }
}
