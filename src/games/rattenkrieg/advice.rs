//! What the players should do next, and why.

use super::battle::{Battle, SECOND_MOVE, side_without_teams};
use super::element::Element;
use super::keys::IMPULSES;
use super::numbers::{Rattenkrieg, Sharing};
use crate::referee::Advice;
use crate::state::State;
use crate::text::counted;

impl Rattenkrieg {
    pub(super) fn advise(&self, state: &State) -> Advice {
        let side = match (state.moving(), side_without_teams(state)) {
            _ if state.result.is_some() => return Advice::default(),
            (None, Some(side)) if state.turn == 0 => {
                let now = format_args!("Add a team for the {}.", state.name_of(side));
                return Advice::new(now, "Both sides need some. Rooms can be named as you play.")
                    .label("next", "Start the game");
            }
            (None, _) => {
                let (now, label) = match state.turn {
                    0 => ("Put the teams in their rooms, and then start the game.", "Start the game"),
                    _ => ("Start the turn.", "Start the turn"),
                };
                return Advice::new(now, "Each turn begins with the sides bidding for the first move.")
                    .label("next", label);
            }
            (Some(side), _) => side,
        };
        let (name, last_turn) = (state.name_of(side), self.last_turn(state));
        let aim = format!("The {} must clear the building by turn {last_turn}.", state.name_of(state.attacker()));
        let holders = state.units_of(side).filter(|unit| unit.count(IMPULSES) > 0);
        let held: Vec<_> = holders.map(|unit| format!("{} has {}", unit.name, unit.count(IMPULSES))).collect();
        let has_spare = state.units_of(side).any(|unit| self.on_offer(state, unit) > 0);
        let spare = counted(state.unshared(), "impulse", "impulses");
        let advice = match (held.is_empty(), has_spare) {
            (true, false) => Advice::new(format_args!("The {name} have no impulses left. End their move."), aim),
            (true, true) if self.options.sharing == Sharing::Ahead => Advice::new(
                format_args!("{name}: share out {spare} among your teams."),
                format_args!("A team can carry out one order for each impulse that it is given. {aim}"),
            ),
            (true, true) => Advice::new(
                format_args!("{name}: give orders, with {spare} to spend."),
                format_args!("Each order costs one impulse. {aim}"),
            ),
            (false, _) => {
                let rest = if has_spare { format!(", and {spare} can still be shared out") } else { String::new() };
                let why = format_args!("Each order costs one impulse: {}{rest}. {aim}", held.join(", "));
                Advice::new(format_args!("{name}: give a team an order."), why)
            }
        };
        let is_last = i64::from(state.turn) >= last_turn && state.phase.as_deref() == Some(SECOND_MOVE);
        advice.ending_if(is_last, "next", "This is the last turn.")
    }
}
