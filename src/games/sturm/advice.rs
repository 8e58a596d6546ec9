//! What the player should do next, and why.

use super::keys::{ACTED, ACTIONS, BOUND, REVEALS};
use super::numbers::Sturm;
use super::troops::Battle;
use crate::referee::{Advice, Command};
use crate::rules::Unit;
use crate::state::State;
use crate::text::{Id, counted};

impl Sturm {
    pub(super) fn advise(&self, state: &State) -> Advice {
        if state.result.is_some() {
            return Advice::default();
        }
        if [state.attacker(), state.defender()].iter().any(|side| state.units_of(side).next().is_none()) {
            let why = "Both sides need some. Give hidden defenders the condition marker.";
            return Advice::to_add_forces(why).label("next", "Start the game");
        }
        let dice = "Two dice will say how many units may act, and how often.";
        let Some(side) = &state.active else {
            return Advice::new("Lay out the table, and then start the game.", dice).label("next", "Start the game");
        };
        let (name, bound) = (state.name_of(side), BOUND.get(state));
        let aim = format!(
            "The {} must take {} by the end of bound {}; this is bound {bound}.",
            state.name_of(state.attacker()),
            self.objective_name(state),
            self.options.bounds,
        );
        let advice = match self.who_may_act(state) {
            Some(who) => {
                Advice::new(format_args!("{name}: {who}."), format_args!("An action is a move or a shot. {aim}"))
                    .orders(state.ready().filter_map(|unit| self.key_for(state, unit)))
            }
            None => Advice::new(format_args!("The {name} have nobody left to act. End the turn."), aim),
        };
        let is_last = self.is_bound_over(state) && bound >= self.options.bounds;
        advice.ending_if(is_last, "next", "This ends the last bound, and with it the game.")
    }

    /// What the policy would have the unit do, for a key of its own.
    fn key_for(&self, state: &State, unit: &Unit) -> Option<(Id, String, Command)> {
        let order = self.order_for(state, unit)?;
        let words = match (order.verb.as_str(), order.word("target")) {
            ("move", _) => "to move up".to_owned(),
            ("fire", Some(target)) => format!("to fire at {}", state.name_of(target)),
            (verb, Some(target)) => format!("to {verb} {}", state.name_of(target)),
            (verb, None) => format!("to {verb}"),
        };
        Some((unit.name.clone(), words, order))
    }

    fn who_may_act(&self, state: &State) -> Option<String> {
        let (begun, fresh): (Vec<_>, Vec<_>) = state.ready().partition(|unit| ACTED.copies_of(state, &unit.id) > 0);
        let mut parts = Vec::new();
        let count = state.units_left().unwrap_or(i64::MAX).min(fresh.len() as i64);
        if count > 0 {
            let more = if ACTED.is_empty(state) { "" } else { " more" };
            let (units, each) = if count > 1 { ("units", " each") } else { ("unit", "") };
            parts.push(format!(
                "{count}{more} {units} may take {}{each}",
                counted(ACTIONS.get(state), "action", "actions")
            ));
        }
        match begun[..] {
            [] => {}
            [unit] => {
                parts.push(format!(
                    "{} has {} left",
                    unit.name,
                    counted(state.actions_left(unit), "action", "actions")
                ));
            }
            _ => parts.push(format!("{} units have actions left", begun.len())),
        }
        let markers = (Self::markers_to_turn(state).count() as i64).min(REVEALS.get(state));
        if markers > 0 {
            parts.push(format!("{} may be turned over", counted(markers, "marker", "markers")));
        }
        (!parts.is_empty()).then(|| parts.join("; "))
    }
}
