//! Who has won.

use super::keys::RALLY;
use super::numbers::Sturm;
use super::troops::{Battle, Troop};
use crate::games::common::UnitHandle;
use crate::referee::{Ask, Guess, Step, Table};
use crate::rules::{Length, Unit};
use crate::state::State;

impl Sturm {
    /// Ends the game if a side has nobody on the table or in the Rally Zone.
    pub(super) fn ends_by_losses(&self, table: &mut Table) -> bool {
        let state = table.state();
        let is_left = |unit: &Unit| unit.in_play() || (unit.get(RALLY) > 0 && unit.written_strength() == 0);
        let is_gone = |side: &str| !state.units.iter().any(|unit| unit.is_on(side) && is_left(unit));
        let (winner, loser) = match (state.attacker(), state.defender()) {
            _ if state.result.is_some() => return true,
            (attacker, defender) if is_gone(attacker) => (defender.clone(), attacker),
            (attacker, defender) if is_gone(defender) => (attacker.clone(), defender),
            _ => return false,
        };
        let text = format!("The {} had nobody left to fight with.", state.name_of(loser));
        table.end(Some(&winner), text);
        true
    }

    pub(super) fn judge(&self, table: &mut Table, bound: i64) -> Step {
        let is_taken = self.is_objective_taken(table)?;
        let state = table.state();
        let (attacker, defender) = (state.attacker().clone(), state.defender().clone());
        let (name, objective) = (state.name_of(&attacker), self.objective_name(state));
        let began = state.units.iter().filter(|unit| unit.is_on(&attacker) && !unit.is_hidden()).count() as i64;
        let left = state.units_of(&attacker).count() as i64;
        let (winner, text) = if is_taken {
            (attacker.clone(), format!("The {name} took {objective}."))
        } else if left * 100 <= began * self.numbers.victory.gives_up_at {
            (defender, format!("With {left} of their {began} units left, the {name} called off the attack."))
        } else if bound >= self.options.bounds {
            (defender, format!("Time ran out before the {name} could take {objective}."))
        } else {
            return Ok(());
        };
        table.end(Some(&winner), text);
        Ok(())
    }

    pub(super) fn is_on_objective(&self, state: &State, unit: &Unit) -> bool {
        self.goal(state).is_within(Length::inches(self.numbers.victory.reach), self.whereabouts(state, unit))
    }

    fn is_objective_taken(&self, table: &mut Table) -> Step<bool> {
        let is_there = |state: &State, side: &str| state.units_of(side).any(|unit| self.is_on_objective(state, unit));
        let state = table.state();
        let (attacker, defender) = (state.attacker().clone(), state.defender().clone());
        let is_marked = self.objective(state).is_some();
        // A unit without a position is reckoned to have made straight for the objective, so it can be little nearer.
        let slack = Length::inches(self.numbers.victory.reach + 2 * self.numbers.r#move);
        let could_be_there = |unit: &Unit| match unit.point() {
            Some(_) => self.is_on_objective(state, unit),
            None => {
                !Self::has_reckoning(state, unit) || self.goal(state).is_within(slack, self.whereabouts(state, unit))
            }
        };
        if is_marked && !state.units_of(&attacker).any(could_be_there) {
            return Ok(false);
        }
        let is_measured = is_marked && state.units.iter().all(|unit| !unit.in_play() || unit.point().is_some());
        if is_measured {
            let is_lurking = |unit: &Unit| unit.in_play() && unit.is_hidden() && self.is_on_objective(state, unit);
            for marker in UnitHandle::all(state, is_lurking) {
                self.turn_over(table, &marker, "objective")?;
            }
        }
        let state = table.state();
        let is_taken = is_there(state, &attacker) && !is_there(state, &defender);
        if is_measured {
            return Ok(is_taken);
        }
        let (name, objective) = (state.name_of(&attacker).to_owned(), self.objective_name(state));
        let text = format_args!("Do the {name} hold {objective}, with no enemy in it?");
        table.yes_or_no(Ask::observation("objective", text).by(&attacker), Guess::Offer(is_taken))
    }
}
