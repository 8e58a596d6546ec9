//! How the patrol plays itself.

use super::keys::{BAND, POSITIONS, SINCE_CARD};
use super::night::{BANDS, Night, Operation};
use super::numbers::Patrol;
use crate::games::common::half_inch_step;
use crate::referee::Command;
use crate::rules::{Length, Place, Point, Slot};
use crate::state::State;

pub(super) const SUMMARY: &str = "The patrol passes the hearts by, and makes for the nearest card that leaves it time to \
    get back, creeping if it can afford to. It takes one prisoner, and runs for home once it has enough. Without \
    positions, it assumes the spacing of the default map, and that it is near the first mortar target.";

/// Somewhere to go.
pub(super) struct Leg {
    pub distance: Length,
    /// None when the distance is assumed.
    goal: Option<Point>,
}

impl Patrol {
    pub(super) fn wants_prisoner(&self, state: &State) -> bool {
        !state.has_prisoner() && !self.has_enough(state) && state.men() > state.wounded()
    }

    pub(super) fn next_order(&self, state: &State) -> Option<Command> {
        if state.operation() != Operation::Patrol {
            return None;
        }
        if state.moves_to_keep_still() > 0 {
            return Some(Command::new("wait"));
        }
        let (home, top) = (self.way_home(state), self.numbers.top_speed.max(1));
        let card = if self.has_enough(state) { None } else { self.way_to_next_card(state) };
        Some(match card {
            Some((slot, leg)) if leg.distance < Length::inches(1) => Command::new("card").with_word("card", &slot.id),
            Some((_, leg)) => {
                // Detection looks back over the last few moves, so those are made slowly.
                let creep = self.affordable_creep(state, &home).clamp(1, top);
                let before_creeping = leg.distance.rounded_up() - creep * self.memory_of_moves as i64;
                leg.step(state, before_creeping.clamp(creep, top))
            }
            None if home.distance < Length::inches(1) => Command::new("home"),
            None => home.step(state, top),
        })
    }

    /// The usual creep, or faster if that would not reach enough cards. About half of them are positions.
    fn affordable_creep(&self, state: &State, home: &Leg) -> i64 {
        let cards_wanted = 2 * (self.numbers.positions.with_prisoner - POSITIONS.get(state)).max(1);
        let moves_to_spare = (self.options.moves - state.moves_used() - self.moves_for(home.distance)).max(1);
        self.numbers
            .policy
            .creep
            .max(num_integer::div_ceil(cards_wanted * self.numbers.policy.card_gap, moves_to_spare))
    }

    fn moves_for(&self, distance: Length) -> i64 {
        num_integer::div_ceil(distance.rounded_up(), self.numbers.top_speed.max(1))
    }

    pub(super) fn way_home(&self, state: &State) -> Leg {
        match state.whereabouts() {
            Some(here) => Leg { distance: here.y, goal: Some(Point { y: Length(0), ..here }) },
            None => {
                Leg { distance: Length::inches(self.depth_of(BAND.get(state)) - SINCE_CARD.get(state)), goal: None }
            }
        }
    }

    /// The assumed inches from home to the middle of a band, counted from 1.
    fn depth_of(&self, band: i64) -> i64 {
        ((2 * band - 1) * self.numbers.policy.band_depth / 2).max(0)
    }

    pub(super) fn way_to_next_card<'a>(&self, state: &'a State) -> Option<(&'a Slot, Leg)> {
        let (here, band_now, since_card) = (state.whereabouts(), BAND.get(state), SINCE_CARD.get(state));
        let moves_left = self.options.moves - state.moves_used();
        // Distances are compared by their squares, since this is where a simulation spends most of its time.
        let mut nearest: Option<(i64, &Slot, Option<Point>)> = None;
        for (band, deck) in BANDS[1..].iter().filter_map(|band| Some((band.number, state.decks.get(band.suit)?))) {
            let assumed =
                (self.depth_of(band) - self.depth_of(band_now)).abs().max(self.numbers.policy.card_gap) - since_card;
            let assumed = Length::inches(assumed.max(0)).0.saturating_pow(2);
            for dealt in deck.face_down() {
                let (squared, goal) = match (here, &dealt.slot.place) {
                    (Some(here), Some(Place::At(goal))) => (here.squared_distance(*goal), Some(*goal)),
                    _ => (assumed, None),
                };
                if nearest.is_some_and(|(least, ..)| squared >= least) {
                    continue;
                }
                let spare =
                    moves_left - self.moves_for(goal.map_or(Length::inches(self.depth_of(band)), |goal| goal.y));
                let reach = Length::inches(spare * self.numbers.top_speed.max(1));
                if spare >= 0 && squared < reach.0.saturating_add(1).saturating_pow(2) {
                    nearest = Some((squared, &dealt.slot, goal));
                }
            }
        }
        nearest.map(|(squared, slot, goal)| (slot, Leg { distance: Length::with_square(squared), goal }))
    }
}

impl Leg {
    pub fn step(&self, state: &State, speed: i64) -> Command {
        let (order, reach) = (Command::new("move"), Length::inches(speed));
        let Some((here, goal)) = state.whereabouts().zip(self.goal) else {
            return order.with_number("speed", speed.min(self.distance.rounded_up()));
        };
        let tidy = half_inch_step(here, goal, reach);
        order.with_point("to", if state.board.holds(tidy) { tidy } else { here.toward(goal, reach) })
    }
}
