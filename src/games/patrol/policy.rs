//! How the patrol plays itself.

use super::night::{BAND, BANDS, Night, SINCE_CARD, Stage};
use super::numbers::Patrol;
use crate::referee::Command;
use crate::rules::{Length, Point, Slot};
use crate::state::State;

pub(super) const SUMMARY: &str = "The patrol passes the hearts by, creeps up on the nearest card beyond them, takes one \
    prisoner when it can, and runs for home once it has enough or only just has the time. Without positions, it \
    assumes the spacing of the default map, and that the first mortar target is the one that it is near.";

/// Somewhere to go.
struct Leg {
    distance: Length,
    /// None when the distance is assumed.
    goal: Option<Point>,
}

impl Patrol {
    pub(super) fn wants_prisoner(&self, state: &State) -> bool {
        !state.has_prisoner() && !self.has_enough(state) && state.men() > state.wounded()
    }

    pub(super) fn next_order(&self, state: &State) -> Option<Command> {
        if state.stage() != Stage::Patrol {
            return None;
        }
        if state.moves_to_keep_still() > 0 {
            return Some(Command::new("wait"));
        }
        let (home, top) = (self.way_home(state), self.numbers.top_speed.max(1));
        let has_time =
            self.options.moves - state.moves_used() > num_integer::div_ceil(home.distance.rounded_up(), top) + 1;
        let card = if has_time && !self.has_enough(state) { self.way_to_next_card(state) } else { None };
        Some(match card {
            Some((slot, leg)) if leg.distance < Length::inches(1) => Command::new("card").with_word("card", &slot.id),
            Some((_, leg)) => {
                // Detection looks back over the last few moves, so those are made slowly.
                let creep = self.numbers.policy.creep.clamp(1, top);
                let before_creeping = leg.distance.rounded_up() - creep * self.memory_of_moves as i64;
                leg.step(state, before_creeping.clamp(creep, top))
            }
            None if home.distance < Length::inches(1) => Command::new("home"),
            None => home.step(state, top),
        })
    }

    fn way_home(&self, state: &State) -> Leg {
        match state.whereabouts() {
            Some(here) => Leg { distance: here.y, goal: Some(Point { y: Length(0), ..here }) },
            None => Leg {
                distance: Length::inches(self.depth_of(state.recall(BAND)) - state.recall(SINCE_CARD)),
                goal: None,
            },
        }
    }

    /// The assumed inches from home to the middle of a band, counted from 1.
    fn depth_of(&self, band: i64) -> i64 {
        ((2 * band - 1) * self.numbers.policy.band_depth / 2).max(0)
    }

    fn way_to_next_card<'a>(&self, state: &'a State) -> Option<(&'a Slot, Leg)> {
        let (here, band_now, since_card) = (state.whereabouts(), state.recall(BAND), state.recall(SINCE_CARD));
        let mut nearest: Option<(i64, &Slot)> = None;
        for (band, deck) in (1..).zip(BANDS).skip(1).filter_map(|(band, name)| Some((band, state.decks.get(name)?))) {
            let assumed =
                (self.depth_of(band) - self.depth_of(band_now)).abs().max(self.numbers.policy.card_gap) - since_card;
            for slot in deck.face_down().map(|dealt| &dealt.slot) {
                let squared = match here.zip(slot.place.as_ref().and_then(|place| place.point())) {
                    Some((here, there)) => here.squared_distance(there),
                    None => Length::inches(assumed.max(0)).0.saturating_pow(2),
                };
                if nearest.is_none_or(|(least, _)| squared < least) {
                    nearest = Some((squared, slot));
                }
            }
        }
        let (squared, slot) = nearest?;
        Some((
            slot,
            Leg {
                distance: Length(squared.isqrt()),
                goal: here.and(slot.place.as_ref()).and_then(|place| place.point()),
            },
        ))
    }
}

impl Leg {
    fn step(&self, state: &State, speed: i64) -> Command {
        match state.whereabouts().zip(self.goal) {
            Some((here, goal)) => Command::new("move").with_point("to", here.toward(goal, Length::inches(speed))),
            None => Command::new("move").with_number("speed", speed.min(self.distance.rounded_up())),
        }
    }
}
