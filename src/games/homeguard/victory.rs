//! How the exercise ends.

use super::numbers::HomeGuard;
use super::platoon::{EAST_TAY, Platoon, men_in};
use crate::event::Beat;
use crate::referee::{Step, Table};
use crate::text::counted;

impl HomeGuard {
    pub(super) fn arrive(&self, table: &mut Table, platoon: &Platoon) -> Step {
        if let Some(gap) = self.gap_to_objective(table.state(), platoon) {
            let message = format_args!("the objective is still {gap}\" away");
            table.require("objective", gap <= self.near(), message)?;
        }
        self.come_to_actions(table, platoon)?;
        let state = table.state();
        if !platoon.in_play(state) {
            return Ok(());
        }
        let (men, spare) = (men_in(platoon.within(state)), self.turn_limit().saturating_sub(state.turn.into()).max(0));
        let (goal, guise) = (self.objective_name(state), self.guise(state, platoon));
        table.happened(|| {
            let beat = platoon.beat("arrived").with("objective", &goal).with("men", men).with("turns_to_spare", spare);
            guise.into_iter().fold(beat, |beat, guise| beat.with("guise", guise))
        });
        let (name, men) = (&platoon.name, counted(men, "man", "men"));
        let time = std::fmt::from_fn(|f| match spare {
            0 => f.write_str("no time"),
            _ => write!(f, "{}", counted(spare, "turn", "turns")),
        });
        table.end(Some(&platoon.seat.side), format_args!("{name} reached {goal} with {men} and {time} to spare."));
        Ok(())
    }

    pub(super) fn run_out_of_time(&self, table: &mut Table, leader: &Platoon) {
        let state = table.state();
        let running = Platoon::all(state).filter(|platoon| platoon.in_play(state));
        let nearest = running.filter_map(|platoon| Some((self.gap_to_objective(state, &platoon)?, platoon.id.clone())));
        let (nearest, goal) = (nearest.min(), self.objective_name(state));
        table.happened(|| match nearest {
            Some((gap, id)) => Beat::new("late").by(&id).with("objective", &goal).with("short", gap.rounded_up()),
            None => leader.beat("late").with("objective", &goal),
        });
        table.end(Some(EAST_TAY), format_args!("The umpires went to tea with {goal} still untaken."));
    }

    pub(super) fn end_if_all_are_out(&self, table: &mut Table) {
        if !Platoon::all(table.state()).any(|platoon| platoon.in_play(table.state())) {
            table.end(Some(EAST_TAY), "There were not enough men left to be called a platoon.");
        }
    }
}
