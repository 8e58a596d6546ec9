//! A platoon's view of the state.

use std::fmt::{self, Display};
use std::ops::Deref;

use super::keys::{DONE, FORMATION, MEN, RUSE, SEATS, Seat, TERRAIN};
use crate::event::Beat;
use crate::games::common::{Trait, UnitHandle};
use crate::referee::Table;
use crate::rules::{Length, Point, Unit};
use crate::state::State;
use crate::text::Id;

pub(super) const EAST_TAY: &str = "easttay";

/// What has happened so far in the turn of the platoon that is playing. Journals hold the sum of these numbers.
#[derive(Clone, Copy)]
pub(super) enum Done {
    /// It has rolled its move.
    Marched = 1,
    /// It has marched or climbed, and so cannot fire.
    Moved = 2,
    Halted = 4,
    /// It has won a bet to cross, and not yet used it.
    MayCross = 8,
    /// There has been an event, drawn or played.
    Event = 16,
    /// It has come to its actions, so movement is over.
    Acting = 32,
    Fired = 64,
    Umpire = 128,
    EastTayFired = 256,
}

impl Done {
    pub fn holds(self, state: &State) -> bool {
        DONE.get(state) & self as i64 != 0
    }

    pub fn set(self, table: &mut Table) {
        DONE.set(table, DONE.get(table.state()) | self as i64);
    }

    pub fn unset(self, table: &mut Table) {
        DONE.set(table, DONE.get(table.state()) & !(self as i64));
    }

    pub fn clear(table: &mut Table) {
        DONE.forget(table);
    }
}

/// 0 for a unit that was added in mid-turn without any, until `next` musters it.
pub(super) fn men_in(unit: &Unit) -> i64 {
    unit.get(MEN).unwrap_or(0)
}

/// The handle of a platoon's unit, with its place in the race.
pub(super) struct Platoon {
    handle: UnitHandle,
    pub seat: &'static Seat,
}

impl Deref for Platoon {
    type Target = UnitHandle;

    fn deref(&self) -> &UnitHandle {
        &self.handle
    }
}

impl Platoon {
    /// The first unit of the seat's side.
    pub fn in_seat(state: &State, seat: &'static Seat) -> Option<Self> {
        Some(Self { handle: UnitHandle::first(state, |unit| unit.is_on(&seat.side))?, seat })
    }

    pub fn all(state: &State) -> impl Iterator<Item = Self> {
        SEATS.iter().filter_map(|seat| Self::in_seat(state, seat))
    }

    /// The one whose turn it is.
    pub fn playing(state: &State) -> Option<Self> {
        let active = SEATS.iter().find(|seat| state.active.as_ref() == Some(&seat.side));
        active.and_then(|seat| Self::in_seat(state, seat)).or_else(|| Self::all(state).next())
    }

    pub fn in_play(&self, state: &State) -> bool {
        self.within(state).in_play()
    }

    pub fn point(&self, state: &State) -> Option<Point> {
        self.within(state).point()
    }

    pub fn cp(&self, state: &State) -> i64 {
        self.seat.cp.get(state).max(0)
    }

    pub fn formation(&self, state: &State) -> Id {
        self.within(state).get(FORMATION).cloned().unwrap_or_default()
    }

    pub fn terrain(&self, state: &State) -> Id {
        self.within(state).get(TERRAIN).cloned().unwrap_or_default()
    }

    pub fn is_disguised(&self, state: &State) -> bool {
        self.within(state).get(RUSE).is_some()
    }

    /// 0 for a platoon that joined in mid-turn, until `next` musters it.
    pub fn command(&self, state: &State) -> i64 {
        self.seat.command.get(state).unwrap_or(0)
    }

    pub fn marched(&self, state: &State) -> Length {
        Length(self.seat.marched.get(state))
    }

    pub fn heading(&self, state: &State) -> Option<Point> {
        self.seat.heading.get(state)
    }

    /// Records it only if it is a change. An empty `to` removes the trait.
    pub fn change_trait(&self, table: &mut Table, key: Trait, to: &str) {
        if self.get(table, key).map_or("", Id::as_str) != to {
            self.set_trait(table, key, to);
        }
    }

    /// A cost that cannot be met takes the points to 0. Returns the change that was made.
    pub fn adjust_cp(&self, table: &mut Table, change: i64, cause: &str) -> i64 {
        let from = self.cp(table.state());
        let to = from.saturating_add(change).max(0);
        self.seat.cp.set(table, to, cause);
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
