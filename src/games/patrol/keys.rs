//! The names that the night patrol keeps its state under. Journals hold them.

use crate::games::common::{Count, Flag, Memory, Number, NumberList, Stat, Track, WordList};

pub(super) const MEN: Stat = Stat::new("men");
pub(super) const WOUNDED: Stat<Count> = Stat::new("wounded");

pub(super) const MOVES: Track<Count> = Track::new("moves");
pub(super) const POSITIONS: Track<Count> = Track::new("positions");
pub(super) const PRISONERS: Track<Count> = Track::new("prisoners");
pub(super) const CASUALTIES: Track<Count> = Track::new("casualties");
pub(super) const TRACKS: [Track<Count>; 4] = [MOVES, POSITIONS, PRISONERS, CASUALTIES];

/// The latest speeds, newest first.
pub(super) const SPEEDS: Memory<NumberList> = Memory::new("speeds");
/// The number of the last card's band, or 0 before any card.
pub(super) const BAND: Memory<Count> = Memory::new("band");
/// Inches moved since the last card.
pub(super) const SINCE_CARD: Memory<Count> = Memory::new("since_card");
/// Moves still to be spent keeping still.
pub(super) const STILL: Memory<Count> = Memory::new("still");
/// The rifles that fire if the patrol moves meanwhile. Without any, the wait is an alert's.
pub(super) const WATCHING: Memory<Number> = Memory::new("watching");
/// How many pre-arranged targets the player has listed, where the map shows none.
pub(super) const TARGETS: Memory<Number> = Memory::new("targets");
/// The slots whose Germans were taken or hidden.
pub(super) const SILENCED: Memory<WordList> = Memory::new("silenced");
pub(super) const HOME: Memory<Flag> = Memory::new("home");
/// 1 while the attack is planned, and 2 once it is launched.
pub(super) const OPERATION: Memory<Number> = Memory::new("stage");
