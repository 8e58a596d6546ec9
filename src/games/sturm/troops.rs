//! STURM's view of units and of the state, and the names that they are kept under.

use std::fmt::{self, Display};

use smol_str::format_smolstr;

use crate::referee::Table;
use crate::rules::{Unit, Value};
use crate::state::State;
use crate::text::Id;

pub(super) const CLOCK: &str = "clock";
pub(super) const BOUND: &str = "bound";

pub(super) const STRENGTH: &str = "strength";
pub(super) const RANGE: &str = "range";
pub(super) const TANK_RANGE: &str = "tank_range";
pub(super) const ARMOR: &str = "armor";
pub(super) const HITS: &str = "hits";
/// The unit's tokens in the Rally Zone.
pub(super) const RALLY: &str = "rally";
/// Its figures or points that are gone for good.
pub(super) const LOST: &str = "lost";

pub(super) const TYPE: &str = "type";
pub(super) const INFANTRY: &str = "infantry";
pub(super) const TANK: &str = "tank";
/// The vehicle that a mounted unit is on.
pub(super) const RIDING: &str = "riding";

pub(super) const MARKER: &str = "marker";
pub(super) const EXHAUSTED: &str = "exhausted";
pub(super) const MOUNTED: &str = "mounted";
pub(super) const LIMBERED: &str = "limbered";
/// A weapon that is left behind in a rout.
pub(super) const HEAVY: &str = "heavy";

/// How many actions each unit has this turn.
pub(super) const ACTIONS: &str = "actions";
/// How many units may act this turn. It is absent when all may.
pub(super) const UNITS: &str = "units";
/// How many more markers may be turned this turn.
pub(super) const REVEALS: &str = "reveals";
/// Tallies for this turn, which list a unit once for each action and for each reaction.
pub(super) const ACTED: &str = "acted";
pub(super) const REACTED: &str = "reacted";

/// A stat that was set by hand counts for no more than this.
const MOST: i64 = 1_000_000;

/// A unit that a procedure has in hand. It prints as its name.
#[derive(Clone)]
pub(super) struct Who {
    pub index: usize,
    pub id: Id,
    name: Id,
}

impl Who {
    pub fn at(state: &State, index: usize) -> Self {
        let unit = &state.units[index];
        Self { index, id: unit.id.clone(), name: unit.name.clone() }
    }

    pub fn named(state: &State, id: &str) -> Option<Self> {
        state.units.iter().position(|unit| unit.id == id).map(|index| Self::at(state, index))
    }

    pub fn unit<'a>(&self, table: &'a Table) -> &'a Unit {
        &table.state().units[self.index]
    }

    /// The key under which the referee remembers `what` about this unit.
    pub fn key(&self, what: &str) -> Id {
        key_for(what, &self.id)
    }
}

impl Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

pub(super) fn key_for(what: &str, unit: &str) -> Id {
    format_smolstr!("{what} {unit}")
}

/// The units that `wanted` picks, in hand, so that the table can be changed while going through them.
pub(super) fn those(state: &State, wanted: impl Fn(&Unit) -> bool) -> Vec<Who> {
    state.units.iter().enumerate().filter(|(_, unit)| wanted(unit)).map(|(index, _)| Who::at(state, index)).collect()
}

/// Adds to one of this turn's tallies.
pub(super) fn add_to_tally(table: &mut Table, tally: &str, unit: &Who, count: i64) {
    let more = (0..count).map(|_| Value::from(&unit.id));
    table.remember(tally, table.state().tally(tally).iter().cloned().chain(more).collect::<Value>());
}

pub(super) trait Troop {
    fn amount(&self, stat: &str) -> i64;
    fn kind(&self) -> &str;
    fn is_hidden(&self) -> bool;
    /// In play and face up.
    fn is_revealed(&self) -> bool;
    fn is_enemy_of(&self, other: &Unit) -> bool;
    fn rides(&self, vehicle: &str) -> bool;
    fn range_against(&self, target: &Unit) -> i64;

    fn is_vehicle(&self) -> bool {
        matches!(self.kind(), TANK | "vehicle")
    }

    fn is_gun(&self) -> bool {
        self.kind() == "gun"
    }
}

impl Troop for Unit {
    fn amount(&self, stat: &str) -> i64 {
        self.stat(stat).clamp(0, MOST)
    }

    fn kind(&self) -> &str {
        self.traits.get(TYPE).map_or(INFANTRY, Id::as_str)
    }

    fn range_against(&self, target: &Unit) -> i64 {
        let differs = target.kind() == TANK && self.stats.get(TANK_RANGE).is_some();
        self.amount(if differs { TANK_RANGE } else { RANGE })
    }

    fn is_hidden(&self) -> bool {
        self.has(MARKER)
    }

    fn is_revealed(&self) -> bool {
        self.in_play() && !self.is_hidden()
    }

    fn is_enemy_of(&self, other: &Unit) -> bool {
        self.side.is_some() && self.side != other.side
    }

    fn rides(&self, vehicle: &str) -> bool {
        self.has(MOUNTED) && self.in_play() && self.traits.get(RIDING).is_some_and(|own| own == vehicle)
    }
}

pub(super) trait Battle {
    /// The side that moves first, and must take the objective.
    fn attacker(&self) -> &Id;
    fn defender(&self) -> &Id;
    fn tally(&self, tally: &str) -> &[Value];
    fn actions_left(&self, unit: &Unit) -> i64;
    /// How many more units may begin to act this turn. None if all may.
    fn units_left(&self) -> Option<i64>;
    fn is_active(&self, unit: &Unit) -> bool;

    fn times_in(&self, tally: &str, unit: &str) -> i64 {
        self.tally(tally).iter().filter(|own| own.as_text() == Some(unit)).count() as i64
    }

    /// Whether the activation still has room for this unit.
    fn is_in_hand(&self, unit: &Unit) -> bool {
        self.times_in(ACTED, &unit.id) > 0 || self.units_left() != Some(0)
    }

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

    fn tally(&self, tally: &str) -> &[Value] {
        self.memory.get(tally).map(Value::as_list).unwrap_or_default()
    }

    fn actions_left(&self, unit: &Unit) -> i64 {
        (self.recall(ACTIONS) - self.times_in(ACTED, &unit.id)).max(0)
    }

    fn units_left(&self) -> Option<i64> {
        let (allowed, acted) = (self.memory.get(UNITS)?.as_number()?, self.tally(ACTED));
        let begun = acted.iter().enumerate().filter(|(place, unit)| !acted[..*place].contains(unit)).count();
        Some((allowed - begun as i64).max(0))
    }

    fn is_active(&self, unit: &Unit) -> bool {
        self.active.is_some() && unit.side == self.active
    }
}
