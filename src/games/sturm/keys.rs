//! The names that STURM keeps its state under. Journals hold them.

use crate::games::common::{Count, Memory, Number, Stat, Tag, Track, Trait, UnitMemory, Word, WordList};
use crate::rules::Point;

pub(super) const STRENGTH: Stat = Stat::new("strength");
pub(super) const RANGE: Stat = Stat::new("range");
/// It is absent if it is no different.
pub(super) const TANK_RANGE: Stat = Stat::new("tank_range");
pub(super) const ARMOR: Stat<Count> = Stat::new("armor");
pub(super) const HITS: Stat<Count> = Stat::new("hits");
/// The unit's tokens in the Rally Zone.
pub(super) const RALLY: Stat<Count> = Stat::new("rally");
/// Its figures or points that are gone for good.
pub(super) const LOST: Stat<Count> = Stat::new("lost");

pub(super) const TYPE: Trait = Trait::new("type");
/// What the player may give a new unit in place of its strength.
pub(super) const QUALITY: Trait = Trait::new("quality");
/// The vehicle that a mounted unit is on.
pub(super) const RIDING: Trait = Trait::new("riding");

pub(super) const MARKER: Tag = Tag::new("marker");
pub(super) const EXHAUSTED: Tag = Tag::new("exhausted");
pub(super) const MOUNTED: Tag = Tag::new("mounted");
pub(super) const LIMBERED: Tag = Tag::new("limbered");
/// A weapon that is left behind in a rout.
pub(super) const HEAVY: Tag = Tag::new("heavy");

pub(super) const CLOCK: Track<Count> = Track::new("clock");
/// How many bounds have begun.
pub(super) const BOUND: Track<Count> = Track::new("bound");

/// How many of the units have been given their usual stats.
pub(super) const MUSTERED: Memory<Count> = Memory::new("mustered");
/// How many actions each unit has this turn. It is absent before the first.
pub(super) const ACTIONS: Memory<Count> = Memory::new("actions");
/// How many units may act this turn. It is absent when all may.
pub(super) const UNITS: Memory<Number> = Memory::new("units");
/// How many more markers may be turned this turn.
pub(super) const REVEALS: Memory<Count> = Memory::new("reveals");
/// These list a unit once for each of its actions this turn, and once for each reaction.
pub(super) const ACTED: Memory<WordList> = Memory::new("acted");
pub(super) const REACTED: Memory<WordList> = Memory::new("reacted");
/// The last unit to hit this one, which gets the credit when the damage is checked.
pub(super) const HIT_BY: UnitMemory<Word> = UnitMemory::new("hit_by ");
/// Where a unit without a position is reckoned to be. Only autoplay and defaults use it.
pub(super) const ASSUMED: UnitMemory<Point> = UnitMemory::new("assumed ");
/// The middle of the defenders' deployment, for a table with no objective marked on it.
pub(super) const ASSUMED_OBJECTIVE: Memory<Point> = Memory::new("assumed_objective");
