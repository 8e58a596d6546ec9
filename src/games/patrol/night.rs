//! How the night stands: the patrol's view of the state, and the names that it is kept under.

use crate::rules::{Point, Slot, Value};
use crate::state::State;
use crate::text::Id;

pub(super) static PATROL: Id = Id::new_static("patrol");
pub(super) static BRITISH: Id = Id::new_static("british");
pub(super) static GERMANS: Id = Id::new_static("germans");

/// From home outward.
pub(super) const BANDS: [&str; 4] = ["hearts", "diamonds", "clubs", "spades"];

pub(super) const MOVES: &str = "moves";
pub(super) const POSITIONS: &str = "positions";
pub(super) const PRISONERS: &str = "prisoners";
pub(super) const CASUALTIES: &str = "casualties";
pub(super) const TRACKS: [&str; 4] = [MOVES, POSITIONS, PRISONERS, CASUALTIES];

pub(super) const MEN: &str = "men";
pub(super) const WOUNDED: &str = "wounded";

/// The latest speeds, newest first.
pub(super) const SPEEDS: &str = "speeds";
/// The band of the last card, from 1 for hearts.
pub(super) const BAND: &str = "band";
/// Inches moved since the last card.
pub(super) const SINCE_CARD: &str = "since_card";
/// Moves still to be spent keeping still.
pub(super) const STILL: &str = "still";
/// The rifles that fire if the patrol moves meanwhile. Without any, the wait is an alert's.
pub(super) const WATCHING: &str = "watching";
/// The slots whose Germans were taken or hidden.
pub(super) const SILENCED: &str = "silenced";
pub(super) const HOME: &str = "home";
pub(super) const STAGE: &str = "stage";

/// It is kept apart from the phase, which players set as they like while logging the attack.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Patrol = 0,
    Planning = 1,
    Attack = 2,
}

pub(super) trait Night {
    fn stage(&self) -> Stage;
    fn men(&self) -> i64;
    fn wounded(&self) -> i64;
    fn casualties(&self) -> i64;
    fn has_prisoner(&self) -> bool;
    fn whereabouts(&self) -> Option<Point>;
    fn is_home(&self) -> bool;
    fn moves_used(&self) -> i64;
    fn speeds(&self) -> impl Iterator<Item = i64>;
    fn fastest_of_last(&self, moves: usize) -> i64;
    fn moves_to_keep_still(&self) -> i64;
    fn is_pinned_by_alert(&self) -> bool;
    /// The band's lowest slot that is still face down.
    fn next_slot(&self, band: &str) -> Option<&Slot>;
}

impl Night for State {
    fn stage(&self) -> Stage {
        [Stage::Planning, Stage::Attack]
            .into_iter()
            .find(|stage| *stage as i64 == self.recall(STAGE))
            .unwrap_or(Stage::Patrol)
    }

    fn men(&self) -> i64 {
        self.unit(&PATROL).map_or(0, |patrol| patrol.stat(MEN))
    }

    fn wounded(&self) -> i64 {
        self.unit(&PATROL).map_or(0, |patrol| patrol.stat(WOUNDED))
    }

    fn casualties(&self) -> i64 {
        self.track(CASUALTIES)
    }

    fn has_prisoner(&self) -> bool {
        self.track(PRISONERS) > 0
    }

    fn whereabouts(&self) -> Option<Point> {
        self.unit(&PATROL)?.point()
    }

    fn is_home(&self) -> bool {
        self.recall(HOME) > 0
    }

    fn moves_used(&self) -> i64 {
        self.track(MOVES)
    }

    fn speeds(&self) -> impl Iterator<Item = i64> {
        self.memory.get(SPEEDS).map(Value::as_list).unwrap_or_default().iter().filter_map(Value::as_number)
    }

    fn fastest_of_last(&self, moves: usize) -> i64 {
        self.speeds().take(moves).max().unwrap_or_default()
    }

    fn moves_to_keep_still(&self) -> i64 {
        self.recall(STILL)
    }

    fn is_pinned_by_alert(&self) -> bool {
        self.moves_to_keep_still() > 0 && self.recall(WATCHING) == 0
    }

    fn next_slot(&self, band: &str) -> Option<&Slot> {
        self.decks.get(band)?.face_down().next().map(|dealt| &dealt.slot)
    }
}
