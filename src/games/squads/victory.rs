//! How the action ends.

use std::fmt;

use super::field::{Field, SCOUTS, VILLAGE};
use super::numbers::Squads;
use crate::event::Beat;
use crate::referee::{Step, Table};
use crate::rules::Unit;
use crate::state::State;
use crate::text::Id;

impl Squads {
    /// How many of the scouts' units must get away.
    pub(super) fn needed_away(&self, state: &State) -> i64 {
        num_integer::div_ceil(state.mustered(&SCOUTS) * i64::from(self.numbers.probe.percent_away), 100)
    }

    /// Whether the map puts a scout near enough to its own edge.
    pub(super) fn is_home(&self, unit: &Unit) -> bool {
        unit.point().is_some_and(|point| point.y <= self.numbers.probe.home_within.length())
    }

    /// Ends the game if a side has nothing left in play.
    pub(super) fn ends_by_losses(&self, table: &mut Table) -> bool {
        let is_gone = |side| table.state().units_of(side).next().is_none();
        let (winner, text) = match (is_gone(&SCOUTS), is_gone(&VILLAGE)) {
            (true, _) => (&VILLAGE, "None of the scouts got back."),
            (_, true) => (&SCOUTS, "The village was cleared."),
            _ => return false,
        };
        table.end(Some(winner), text);
        true
    }

    /// The player's word is taken for units that have no position.
    pub(super) fn withdraw(&self, table: &mut Table) -> Step {
        let state = table.state();
        let (mut away, mut still_out) = self.part(state, |unit| unit.point().is_none() || self.is_home(unit));
        let needed = self.needed_away(state) as usize;
        // Leaving units behind is the scouts' own affair, unless it would throw away the game.
        if state.has_found_enough() && away.len() < needed && away.len() + still_out.len() >= needed {
            let (inches, out) = (self.numbers.probe.home_within.length(), state.names_of(&still_out));
            let reason = format_args!("{needed} must be within {inches}\" of the near edge, and that leaves out {out}");
            table.require("withdrawal", false, reason)?;
            away.append(&mut still_out);
        }
        self.judge(table, &away, &still_out, false);
        Ok(())
    }

    pub(super) fn run_out_of_time(&self, table: &mut Table) {
        let (away, still_out) = self.part(table.state(), |unit| self.is_home(unit));
        self.judge(table, &away, &still_out, true);
    }

    /// The scouts that get away, and the rest.
    fn part(&self, state: &State, gets_away: impl Fn(&Unit) -> bool) -> (Vec<Id>, Vec<Id>) {
        let those =
            |away| state.units_of(&SCOUTS).filter(|unit| gets_away(unit) == away).map(|u| u.id.clone()).collect();
        (those(true), those(false))
    }

    fn judge(&self, table: &mut Table, away: &[Id], still_out: &[Id], is_late: bool) {
        let state = table.state();
        let (found, defenders, scouts) = (state.found(), state.mustered(&VILLAGE), state.mustered(&SCOUTS));
        let (knows, is_back) = (state.has_found_enough(), away.len() as i64 >= self.needed_away(state));
        let (is_probe, back) = (state.to_find().is_some(), away.len() as i64);
        table.happened(|| {
            let beat = Beat::new("withdrew").by(&SCOUTS).with("late", is_late).with("found", found);
            beat.with("knew", knows).with("probe", is_probe).with("away", back)
        });
        still_out.iter().for_each(|unit| table.remove_unit(unit, "cut off", None));
        let winner = Some(if knows && is_back { SCOUTS.as_str() } else { VILLAGE.as_str() });
        let late = if is_late { "Time ran out. " } else { "" };
        let news = fmt::from_fn(|f| match found {
            all if all == defenders => f.write_str("The scouts found every defender"),
            _ => write!(f, "The scouts found {found} of the {defenders} defending units"),
        });
        match (knows, is_back) {
            _ if !is_probe => table.end(winner, format_args!("{late}The village was held.")),
            (true, true) => table.end(winner, format_args!("{news}, and got {back} of their {scouts} units away.")),
            (true, false) => {
                let few = if back == 0 { "none".to_owned() } else { format!("only {back}") };
                table.end(winner, format_args!("{late}{news}, but got {few} of their {scouts} units away."));
            }
            (false, _) => table.end(winner, format_args!("{late}{news}, which was too few.")),
        }
    }
}
