//! How the night stands: the patrol's view of the state.

use super::keys::{CASUALTIES, HOME, MEN, MOVES, OPERATION, PRISONERS, SPEEDS, STILL, WATCHING, WOUNDED};
use crate::referee::Table;
use crate::rules::{Point, Slot};
use crate::state::State;
use crate::text::Id;

pub(super) static PATROL: Id = Id::new_static("patrol");
pub(super) static BRITISH: Id = Id::new_static("british");
pub(super) static GERMANS: Id = Id::new_static("germans");

/// A strip of no man's land, with the suit that is dealt on it.
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub suit: &'static str,
    /// How many bands out it is. Journals hold this.
    pub number: i64,
}

pub(super) const REAR_AREA: Band = Band { suit: "spades", number: 4 };

/// From home outward.
pub(super) const BANDS: [Band; 4] = [
    Band { suit: "hearts", number: 1 },
    Band { suit: "diamonds", number: 2 },
    Band { suit: "clubs", number: 3 },
    REAR_AREA,
];

pub(super) fn suits() -> [&'static str; 4] {
    BANDS.map(|band| band.suit)
}

/// It is kept apart from the phase, which players set as they like while logging the attack.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operation {
    Patrol,
    Planning,
    Attack,
}

impl Operation {
    pub fn begin(self, table: &mut Table) {
        match self {
            Self::Patrol => OPERATION.forget(table),
            Self::Planning => OPERATION.set(table, 1),
            Self::Attack => OPERATION.set(table, 2),
        }
    }
}

pub(super) trait Night {
    fn operation(&self) -> Operation;
    /// 0 if house rules give the patrol no men, or no unit.
    fn men(&self) -> i64;
    fn wounded(&self) -> i64;
    fn casualties(&self) -> i64;
    fn has_prisoner(&self) -> bool;
    fn whereabouts(&self) -> Option<Point>;
    fn is_home(&self) -> bool;
    fn moves_used(&self) -> i64;
    fn fastest_of_last(&self, moves: usize) -> i64;
    fn moves_to_keep_still(&self) -> i64;
    fn is_pinned_by_alert(&self) -> bool;
    /// The band's lowest slot that is still face down.
    fn next_slot(&self, band: &str) -> Option<&Slot>;
}

impl Night for State {
    fn operation(&self) -> Operation {
        match OPERATION.get(self) {
            Some(1) => Operation::Planning,
            Some(2) => Operation::Attack,
            _ => Operation::Patrol,
        }
    }

    fn men(&self) -> i64 {
        self.unit(&PATROL).and_then(|patrol| patrol.get(MEN)).unwrap_or(0)
    }

    fn wounded(&self) -> i64 {
        self.unit(&PATROL).map_or(0, |patrol| patrol.get(WOUNDED))
    }

    fn casualties(&self) -> i64 {
        CASUALTIES.get(self)
    }

    fn has_prisoner(&self) -> bool {
        PRISONERS.get(self) > 0
    }

    fn whereabouts(&self) -> Option<Point> {
        self.unit(&PATROL)?.point()
    }

    fn is_home(&self) -> bool {
        HOME.get(self)
    }

    fn moves_used(&self) -> i64 {
        MOVES.get(self)
    }

    fn fastest_of_last(&self, moves: usize) -> i64 {
        SPEEDS.get(self).take(moves).max().unwrap_or_default()
    }

    fn moves_to_keep_still(&self) -> i64 {
        STILL.get(self)
    }

    fn is_pinned_by_alert(&self) -> bool {
        self.moves_to_keep_still() > 0 && WATCHING.get(self).is_none()
    }

    fn next_slot(&self, band: &str) -> Option<&Slot> {
        self.decks.get(band)?.face_down().next().map(|dealt| &dealt.slot)
    }
}
