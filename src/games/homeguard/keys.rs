//! The names that the Home Guard keeps its state under. Journals hold them.

use crate::games::common::{Count, Memory, Number, Stat, Tag, Track, Trait, WordList};
use crate::rules::Point;
use crate::text::Id;

pub(super) const MEN: Stat = Stat::new("men");

pub(super) const FORMATION: Trait = Trait::new("formation");
pub(super) const TERRAIN: Trait = Trait::new("terrain");
pub(super) const RUSE: Trait = Trait::new("ruse");
/// The card that brought an enemy on.
pub(super) const CARD: Trait = Trait::new("card");

pub(super) const COVER: Tag = Tag::new("cover");
pub(super) const NUNS: Tag = Tag::new("nuns");

/// The men lost by all the platoons.
pub(super) const CASUALTIES: Track<Count> = Track::new("casualties");

/// The sum of what is [`Done`](super::platoon::Done) this turn.
pub(super) const DONE: Memory<Count> = Memory::new("done");
/// What is left of this turn's move, in hundredths of an inch, when an obstacle has cut it short.
pub(super) const INCHES_LEFT: Memory<Count> = Memory::new("inches_left");

/// One place in the race: its side, its tracks and its keys in the referee's memory.
pub(super) struct Seat {
    pub side: Id,
    /// The id and name that a copy of the first platoon is given.
    pub copy: (&'static str, &'static str),
    pub command: Track,
    pub cp: Track<Count>,
    /// Hundredths of an inch marched. It is absent until the platoon is mustered.
    pub marched: Memory<Count>,
    /// Where it was going when a hedge or wall stopped it.
    pub heading: Memory<Point>,
    /// Ruse cards in hand.
    pub ruses: Memory<WordList>,
    /// The last turn of the ruse that it is using.
    pub ruse_ends: Memory<Number>,
    /// Cards that will change next turn's points.
    pub carried: Memory<WordList>,
    /// Enemies at hand, for when there are no positions to measure.
    pub contacts: Memory<WordList>,
    /// Enemies that it has ever had at hand.
    pub met: Memory<WordList>,
}

macro_rules! seat {
    ($suffix:literal, $name:literal) => {
        Seat {
            side: Id::new_static(concat!("walmington", $suffix)),
            copy: (concat!("platoon", $suffix), $name),
            command: Track::new(concat!("command", $suffix)),
            cp: Track::new(concat!("cp", $suffix)),
            marched: Memory::new(concat!("marched", $suffix)),
            heading: Memory::new(concat!("heading", $suffix)),
            ruses: Memory::new(concat!("ruses", $suffix)),
            ruse_ends: Memory::new(concat!("ruse_ends", $suffix)),
            carried: Memory::new(concat!("carried", $suffix)),
            contacts: Memory::new(concat!("contacts", $suffix)),
            met: Memory::new(concat!("met", $suffix)),
        }
    };
}

pub(super) static SEATS: [Seat; 3] =
    [seat!("", "No. 1 Platoon"), seat!("2", "No. 2 Platoon"), seat!("3", "No. 3 Platoon")];
