//! The passing of turns: activation and the clock.

use std::ops::RangeInclusive;

use super::keys::{ACTED, ACTIONS, CLOCK, EXHAUSTED, HITS, REACTED, REVEALS, UNITS};
use super::numbers::{Bound, Measure, Sturm, part};
use super::troops::{Battle, Troop};
use crate::dice::{Dice, Die};
use crate::event::{Beat, Wants};
use crate::games::common::UnitHandle;
use crate::referee::{Roll, Step, Table, Why};
use crate::rules::Unit;
use crate::state::State;
use crate::text::{Id, counted};

static D10: Dice = Dice::of(1, Die::Sided(10));

impl Sturm {
    /// Ends the turn, and the bound if the clock has run out, and starts the other side's turn.
    pub(super) fn next_turn(&self, table: &mut Table) -> Step {
        if !ACTIONS.is_remembered(table.state()) {
            Self::require_forces(table)?;
            if self.options.measure == Measure::Auto
                && table.goes_by_map()
                && table.state().units.iter().any(|unit| unit.point().is_some())
            {
                table.say("Range, cover and sight are taken from the map. Each can be corrected afterwards.");
            }
        }
        self.assume_objective(table);
        if self.is_bound_over(table.state()) {
            self.end_bound(table)?;
        }
        if table.state().result.is_some() {
            return Ok(());
        }
        let side = Self::next_side(table.state()).clone();
        table.next_turn(Some(&side));
        table.say_with(|state| format!("Turn {}: {}.", state.turn, state.name_of(&side)));
        ACTED.forget(table);
        REACTED.forget(table);
        UNITS.forget(table);
        REVEALS.forget(table);
        ACTIONS.set(table, 0);
        for unit in UnitHandle::all(table.state(), |unit| unit.has_tag(EXHAUSTED) && unit.is_on(&side)) {
            unit.set_tag(table, EXHAUSTED, false, &Why::new("rested"));
        }
        self.check_all_damage(table, |unit| unit.is_on(&side))?;
        if self.ends_by_losses(table) { Ok(()) } else { self.activate(table, &side) }
    }

    pub(super) fn next_side(state: &State) -> &Id {
        if state.active.as_ref() == Some(state.attacker()) { state.defender() } else { state.attacker() }
    }

    pub(super) fn is_bound_over(&self, state: &State) -> bool {
        CLOCK.get(state) >= self.numbers.clock
            && (self.options.bound == Bound::Turn || Self::next_side(state) == state.attacker())
    }

    pub(super) fn check_all_damage(&self, table: &mut Table, whose: impl Fn(&Unit) -> bool) -> Step {
        let hit = UnitHandle::all(table.state(), |unit| unit.in_play() && whose(unit) && unit.get(HITS) > 0);
        for unit in &hit {
            table.new_line();
            self.check_damage(table, unit)?;
        }
        if !hit.is_empty() {
            table.new_line();
        }
        Ok(())
    }

    fn activate(&self, table: &mut Table, side: &Id) -> Step {
        let is_attacker = side == table.state().attacker();
        let command = i64::from(if is_attacker { self.options.british_command } else { self.options.german_command });
        let supply = self.numbers.command_and_supply - command;

        let label = format_args!("Command: all units on {} or less, half on {command} or less", part(command, 50));
        let shares = self.activation.each_ref().map(|(name, _)| name.as_str());
        let row =
            table.banded(Roll::new("command", &D10, label).by(side).wanting(Wants::Low), &bands(shares, command))?;
        table.say(match shares[row] {
            "quarter" => "A quarter of the units act.",
            "half" => "Half the units act.",
            "all" => "All units act.",
            other => other,
        });
        let label = format_args!("Supply: 3 actions on {} or less, 2 on {supply} or less", part(supply, 50));
        let roll = Roll::new("supply", &D10, label).by(side).wanting(Wants::Low);
        let column = table.banded(roll, &bands(["one", "two", "three"], supply))?;

        let ((share, cells), actions) = (&self.activation[row], column as i64 + 1);
        let state = table.state();
        let force = state.units_of(side).filter(|unit| !unit.is_hidden()).count() as i64;
        let markers = state.units_of(side).count() as i64 - force;
        let units = (force * cells.percent / 100).max(1);
        ACTIONS.set(table, actions);
        if cells.percent < 100 {
            UNITS.set(table, units);
        } else if markers > 0 {
            REVEALS.set(table, self.numbers.markers_a_turn);
        }
        let ticks = [cells.one_action, cells.two_actions, cells.three_actions][column];
        let clock = CLOCK.adjust(table, ticks, "activation");
        table.happened(|| {
            let beat = Beat::new("activation").by(side).with("share", share).with("actions", actions);
            beat.with("units", units.min(force)).with("force", force).with("clock", clock)
        });
        let each = counted(actions, "action", "actions");
        table.say(format_args!("{each} each. Clock {clock} of {}.", self.numbers.clock));
        Ok(())
    }
}

/// Over the value, up to it, and up to half of it.
fn bands([worst, middling, best]: [&str; 3], value: i64) -> [(&str, RangeInclusive<i64>); 3] {
    let half = part(value, 50);
    [(worst, value + 1..=i64::MAX), (middling, half + 1..=value), (best, i64::MIN..=half)]
}
