//! What the patrol should do next, and why.

use super::keys::POSITIONS;
use super::night::{Night, Operation, suits};
use super::numbers::Patrol;
use super::policy::Leg;
use crate::referee::{Advice, Command};
use crate::rules::{Length, Place, Slot};
use crate::state::State;
use crate::text::{Id, capitalised, counted};

impl Patrol {
    pub(super) fn advise(&self, state: &State) -> Advice {
        match state.operation() {
            Operation::Patrol if state.result.is_none() => self.advise_by_night(state),
            Operation::Patrol if state.is_home() => {
                Advice::new("The night's work is done.", "If you like, go on to the attack that it was scouting for.")
            }
            Operation::Planning => Advice::new(
                "Plan the attack, and then launch it.",
                "Write each platoon's orders in a note. Launching turns over the other cards. You then fight by any \
                 rules, record it here, and end the game from the menu.",
            )
            .label("attack", "Launch the attack"),
            Operation::Attack if state.result.is_none() => Advice::new(
                "Fight the attack by any rules you like, and record it here.",
                "wardiary referees only the patrol. When the attack is decided, end the game from the menu.",
            ),
            _ => Advice::default(),
        }
    }

    fn advise_by_night(&self, state: &State) -> Advice {
        let progress = self.progress(state);
        if state.moves_to_keep_still() > 0 {
            return keep_still(state, &progress);
        }
        if state.whereabouts().is_none() {
            return self.advise_without_map(state, &progress);
        }
        if let Some(slot) = card_reached(state).filter(|_| !self.has_enough(state)) {
            let why = format_args!("It may be a German position, which is what you came for. {progress}");
            let turn = Command::new("card").with_word("card", &slot.id);
            return Advice::new("Turn over the card that the patrol has reached.", why)
                .row("", [("Turn it over", turn.clone())])
                .label("card", "Another card")
                .suggesting(turn);
        }
        match self.way_to_next_card(state).filter(|_| !self.has_enough(state)) {
            Some((slot, leg)) => {
                let last = counted(self.memory_of_moves as i64, "move", "moves");
                let why = format_args!("The slower your last {last}, the less likely you are to be seen. {progress}");
                let advice = Advice::new("Move onto a face-down card, to see what is there.", why);
                let place = slot.place.as_ref().and_then(Place::point);
                let card = place.map_or(slot.id.to_string(), |at| format!("the card at {}", at.in_words()));
                self.with_speeds(advice, state, &leg, &card)
            }
            None => self.head_home(state, &progress),
        }
    }

    fn progress(&self, state: &State) -> String {
        let (needed, fewer) = (self.positions_needed(state), self.numbers.positions.with_prisoner);
        let easier = if fewer < needed { format!(", or {fewer} and a prisoner") } else { String::new() };
        let moves = counted(self.options.moves - state.moves_used(), "move", "moves");
        format!("Positions found: {}. You need {needed}{easier}, and have {moves} left.", POSITIONS.get(state))
    }

    fn head_home(&self, state: &State, progress: &str) -> Advice {
        let reason = match self.has_enough(state) {
            true => "You have enough to win, if you are back in time.",
            false => "No other card can be reached in time.",
        };
        let (leg, why) = (self.way_home(state), format!("{reason} {progress}"));
        if leg.distance < Length::inches(1) {
            return Advice::new("The patrol is back at its own edge. Report in.", why);
        }
        self.with_speeds(Advice::new("Head for home, at your own edge of the table.", why), state, &leg, "home")
    }

    fn with_speeds(&self, advice: Advice, state: &State, leg: &Leg, goal: &str) -> Advice {
        let inches = leg.distance.rounded_up();
        let keys = (1..=self.numbers.top_speed.min(inches)).map(|speed| (speed, leg.step(state, speed)));
        advice.row(format_args!("inches toward {goal} ({inches} to go)"), keys).label("move", "Move elsewhere")
    }

    fn advise_without_map(&self, state: &State, progress: &str) -> Advice {
        let now = match self.has_enough(state) {
            true => "You have enough. Move back to your own edge, and report in.",
            false => "Move the patrol on your table. When it reaches a card, tap that card's suit.",
        };
        let speeds =
            (1..=self.numbers.top_speed).map(|speed| (speed, Command::new("move").with_number("speed", speed)));
        let bands = suits().into_iter().filter(|band| state.next_slot(band).is_some());
        let cards =
            bands.map(|band| (capitalised(band), Command::new("card").with_word("card", &Id::new_static(band))));
        Advice::new(now, format_args!("Slow moves are harder to see. {progress}"))
            .row("inches moved", speeds)
            .row("card reached", cards)
    }
}

fn keep_still(state: &State, progress: &str) -> Advice {
    let moves = state.moves_to_keep_still();
    let danger = match state.is_pinned_by_alert() {
        true => "The Germans are on the alert, and nobody may move until that passes.",
        false => "The men in the trench are watching, and will fire if you move.",
    };
    let wait = Command::new("wait");
    let wait = if moves > 1 { wait.with_number("moves", moves) } else { wait };
    Advice::new(
        format_args!("Keep still for {}.", counted(moves, "move", "moves")),
        format_args!("{danger} {progress}"),
    )
    .row("", [("Wait it out", wait.clone())])
    .suggesting(wait)
}

fn card_reached(state: &State) -> Option<&Slot> {
    let here = state.whereabouts()?;
    let decks = suits().into_iter().filter_map(|band| state.decks.get(band));
    let mut slots = decks.flat_map(|deck| deck.face_down()).map(|dealt| &dealt.slot);
    slots
        .find(|slot| slot.place.as_ref().and_then(Place::point).is_some_and(|at| at.distance(here) < Length::inches(1)))
}
