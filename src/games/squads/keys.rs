//! The names that a squad action keeps its state under. Journals hold them.

use crate::games::common::{Count, Flag, Memory, Number, Stat, Tag, Track, Trait, UnitMemory, Word, WordList};

/// Men in the line.
pub(super) const MEN: Stat = Stat::new("men");
/// Men in the Rally Zone.
pub(super) const RALLY: Stat<Count> = Stat::new("rally");
/// Men who never came back from it.
pub(super) const DEAD: Stat<Count> = Stat::new("dead");
pub(super) const EL: Stat = Stat::new("el");
/// The EL that a unit began with, if that was not the usual number.
pub(super) const FULL_EL: Stat = Stat::new("full_el");
pub(super) const TYPE: Trait = Trait::new("type");
pub(super) const HIDDEN: Tag = Tag::new("hidden");

pub(super) const TO_FIND: Track = Track::new("to_find");
pub(super) const LAST_TURN: Track = Track::new("last_turn");

/// In method 1, this is the active side.
pub(super) const SIDE_A: Memory<Word> = Memory::new("side_a");
/// Whether any defender has ever been hidden, so that there is something to find.
pub(super) const PROBE: Memory<Flag> = Memory::new("probe");
/// Method 1's row of its chart, from 0.
pub(super) const ORDER: Memory<Number> = Memory::new("order");
/// Method 2's rows for Side A and Side B.
pub(super) const ROWS: [Memory<Number>; 2] = [Memory::new("row_a"), Memory::new("row_b")];
/// Whether those rows are for firing.
pub(super) const FIRING: Memory<Flag> = Memory::new("firing");
/// Method 3's card.
pub(super) const CARD: Memory<Word> = Memory::new("card");
/// How many of the activation's steps are over.
pub(super) const CLOSED: Memory<Count> = Memory::new("closed");
/// The units that have moved, and that have fired, in this activation.
pub(super) const MOVED: Memory<WordList> = Memory::new("moved");
pub(super) const FIRED: Memory<WordList> = Memory::new("fired");
/// The inches that a scout without a position is reckoned to have come from its own edge.
pub(super) const DEPTH: UnitMemory<Count> = UnitMemory::new("depth:");
