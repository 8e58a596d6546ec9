//! The names that Rattenkrieg keeps its state under. Journals hold them.

use crate::games::common::{Count, Flag, Memory, Number, Stat, Tag, Track};

pub(super) const MEN: Stat = Stat::new("men");
pub(super) const SCHNELL: Stat = Stat::new("schnell");
/// The SCHNELL! that it started with, which is as far as it can be rallied.
pub(super) const FULL: Stat = Stat::new("full");
/// Impulses allotted to it and not yet spent.
pub(super) const IMPULSES: Stat<Count> = Stat::new("impulses");
/// Impulses that it has spent this turn.
pub(super) const ORDERS: Stat<Count> = Stat::new("orders");

pub(super) const TOMMIES: Stat<Count> = Stat::new("tommies");
pub(super) const FLAMERS: Stat<Count> = Stat::new("flamers");
/// The kinds of man that `team` adds up.
pub(super) const KINDS_OF_MAN: [Stat<Count>; 5] =
    [Stat::new("rifles"), TOMMIES, Stat::new("lmg"), Stat::new("specialists"), FLAMERS];

pub(super) const GRENADE: Stat<Count> = Stat::new("grenade");
pub(super) const PETROL: Stat<Count> = Stat::new("petrol");
pub(super) const SMOKE: Stat<Count> = Stat::new("smoke");
pub(super) const SATCHEL: Stat<Count> = Stat::new("satchel");
pub(super) const FLAME: Stat<Count> = Stat::new("flame");

pub(super) const HOLD: Tag = Tag::new("hold");
pub(super) const TOOLS: Tag = Tag::new("tools");
pub(super) const REACTED: Tag = Tag::new("reacted");
pub(super) const LEADER: Tag = Tag::new("leader");
pub(super) const MEDIC: Tag = Tag::new("medic");
pub(super) const CARRIERS: Tag = Tag::new("carriers");
pub(super) const PIONEERS: Tag = Tag::new("pioneers");

/// The active side's impulses that are still to be shared out.
pub(super) const UNSHARED: Track<Count> = Track::new("impulses");
pub(super) const GERMAN_ACHTUNG: Track<Count> = Track::new("germans.achtung");
pub(super) const SOVIET_ACHTUNG: Track<Count> = Track::new("soviets.achtung");
/// Each side's men who have been hit.
pub(super) const GERMAN_CASUALTIES: Track<Count> = Track::new("germans.casualties");
pub(super) const SOVIET_CASUALTIES: Track<Count> = Track::new("soviets.casualties");

/// The turn in which the Soviets chose to counter-attack.
pub(super) const COUNTERATTACK: Memory<Number> = Memory::new("counterattack");
/// The roll found the Soviets next door.
pub(super) const NEXT_DOOR_HELD: Memory<Flag> = Memory::new("next_door_held");
/// The game began with no plan of the building, which is learnt from the orders given.
pub(super) const SKETCHING: Memory<Flag> = Memory::new("sketching");
/// The counters have been rolled for.
pub(super) const DEALT: Memory<Flag> = Memory::new("dealt");
