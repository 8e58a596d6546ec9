//! A platoon's view of the state, and the names that it is kept under.

use std::fmt::{self, Display};

use crate::event::{Beat, Event};
use crate::games::common::recall_point;
use crate::referee::Table;
use crate::rules::{Length, Point, Unit};
use crate::state::State;
use crate::text::Id;

pub(super) const EAST_TAY: &str = "easttay";
pub(super) const MEN: &str = "men";
/// The track of men lost by all the platoons.
pub(super) const CASUALTIES: &str = "casualties";

// Traits and tags.
pub(super) const FORMATION: &str = "formation";
pub(super) const TERRAIN: &str = "terrain";
pub(super) const RUSE: &str = "ruse";
/// The card that brought an enemy on.
pub(super) const CARD: &str = "card";
pub(super) const COVER: &str = "cover";
pub(super) const NUNS: &str = "nuns";

/// What has happened so far in the turn of the platoon that is playing.
#[derive(Clone, Copy)]
pub(super) enum Done {
    /// It has rolled its move.
    Marched,
    /// It has marched or climbed, and so cannot fire.
    Moved,
    Halted,
    /// It has won a bet to cross, and not yet used it.
    MayCross,
    /// There has been an event, drawn or played.
    Event,
    /// It has come to its actions, so movement is over.
    Acting,
    Fired,
    Umpire,
    EastTayFired,
}

impl Done {
    const KEY: &str = "done";

    pub fn holds(self, state: &State) -> bool {
        state.recall(Self::KEY) & self.bit() != 0
    }

    pub fn set(self, table: &mut Table) {
        table.remember(Self::KEY, table.state().recall(Self::KEY) | self.bit());
    }

    pub fn unset(self, table: &mut Table) {
        table.remember(Self::KEY, table.state().recall(Self::KEY) & !self.bit());
    }

    pub fn clear(table: &mut Table) {
        table.forget(Self::KEY);
    }

    /// Journals hold these, so a new variant goes last.
    fn bit(self) -> i64 {
        1 << self as u8
    }
}

/// One place in the race: its side, its tracks and its keys in the referee's memory.
pub(super) struct Seat {
    pub side: Id,
    /// The id and name that a copy of the first platoon is given.
    pub copy: (&'static str, &'static str),
    pub command: &'static str,
    pub cp: &'static str,
    /// Hundredths of an inch marched.
    pub marched: &'static str,
    /// Where it was going when a hedge or wall stopped it.
    pub heading: &'static str,
    /// Ruse cards in hand.
    pub ruses: &'static str,
    /// The last turn of the ruse that it is using.
    pub ruse_ends: &'static str,
    /// Cards that will change next turn's points.
    pub carried: &'static str,
    /// Enemies at hand, for when there are no positions to measure.
    pub contacts: &'static str,
    /// Enemies that it has ever had at hand.
    pub met: &'static str,
}

macro_rules! seat {
    ($suffix:literal, $name:literal) => {
        Seat {
            side: Id::new_static(concat!("walmington", $suffix)),
            copy: (concat!("platoon", $suffix), $name),
            command: concat!("command", $suffix),
            cp: concat!("cp", $suffix),
            marched: concat!("marched", $suffix),
            heading: concat!("heading", $suffix),
            ruses: concat!("ruses", $suffix),
            ruse_ends: concat!("ruse_ends", $suffix),
            carried: concat!("carried", $suffix),
            contacts: concat!("contacts", $suffix),
            met: concat!("met", $suffix),
        }
    };
}

pub(super) static SEATS: [Seat; 3] =
    [seat!("", "No. 1 Platoon"), seat!("2", "No. 2 Platoon"), seat!("3", "No. 3 Platoon")];

pub(super) struct Platoon {
    pub id: Id,
    pub name: Id,
    pub seat: &'static Seat,
    /// Its place among the state's units, which never changes.
    index: usize,
}

impl Platoon {
    /// The first unit of the seat's side.
    pub fn in_seat(state: &State, seat: &'static Seat) -> Option<Self> {
        let (index, unit) = state.units.iter().enumerate().find(|(_, unit)| unit.is_on(&seat.side))?;
        Some(Self { id: unit.id.clone(), name: unit.name.clone(), seat, index })
    }

    pub fn all(state: &State) -> impl Iterator<Item = Self> {
        SEATS.iter().filter_map(|seat| Self::in_seat(state, seat))
    }

    /// The one whose turn it is.
    pub fn playing(state: &State) -> Option<Self> {
        let active = SEATS.iter().find(|seat| state.active.as_ref() == Some(&seat.side));
        active.and_then(|seat| Self::in_seat(state, seat)).or_else(|| Self::all(state).next())
    }

    pub fn unit<'a>(&self, state: &'a State) -> &'a Unit {
        &state.units[self.index]
    }

    pub fn in_play(&self, state: &State) -> bool {
        self.unit(state).in_play()
    }

    pub fn point(&self, state: &State) -> Option<Point> {
        self.unit(state).point()
    }

    pub fn cp(&self, state: &State) -> i64 {
        state.track(self.seat.cp).max(0)
    }

    pub fn formation(&self, state: &State) -> Id {
        self.word(state, FORMATION).cloned().unwrap_or_default()
    }

    pub fn terrain(&self, state: &State) -> Id {
        self.word(state, TERRAIN).cloned().unwrap_or_default()
    }

    pub fn is_disguised(&self, state: &State) -> bool {
        self.word(state, RUSE).is_some()
    }

    pub fn word<'a>(&self, state: &'a State, name: &str) -> Option<&'a Id> {
        self.unit(state).traits.get(name)
    }

    pub fn marched(&self, state: &State) -> Length {
        Length(state.recall(self.seat.marched))
    }

    pub fn heading(&self, state: &State) -> Option<Point> {
        recall_point(state, self.seat.heading)
    }

    /// An empty `to` removes the trait.
    pub fn set_word(&self, table: &mut Table, name: &'static str, to: &str) {
        if self.word(table.state(), name).map_or("", Id::as_str) != to {
            table.emit(Event::TraitSet { unit: self.id.clone(), name: Id::new_static(name), to: to.into() });
        }
    }

    /// A cost that cannot be met takes the points to 0. Returns the change that was made.
    pub fn adjust_cp(&self, table: &mut Table, change: i64, cause: &str) -> i64 {
        let from = self.cp(table.state());
        let to = from.saturating_add(change).max(0);
        table.set_track(self.seat.cp, to, cause);
        to - from
    }

    pub fn beat(&self, what: &'static str) -> Beat {
        Beat::new(what).by(&self.id)
    }
}

/// A name as it stands in the middle of a sentence.
pub(super) fn mid(name: &str) -> impl Display {
    fmt::from_fn(move |f| match name.strip_prefix("The ") {
        Some(rest) => write!(f, "the {rest}"),
        None => f.write_str(name),
    })
}

/// "on a road", "in crops".
pub(super) fn on(terrain: &str) -> impl Display {
    fmt::from_fn(move |f| match terrain {
        "road" => f.write_str("on a road"),
        "copse" | "farm" => write!(f, "in a {terrain}"),
        "crops" => f.write_str("in crops"),
        "ploughed" => f.write_str("on ploughed land"),
        _ => write!(f, "on {terrain}"),
    })
}
