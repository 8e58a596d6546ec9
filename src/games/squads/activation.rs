//! `next`: the three ways to start an activation, and the rally that ends one.

use super::field::{Field, SCOUTS, VILLAGE, other};
use super::keys::{CARD, CLOSED, DEAD, FIRED, FIRING, MEN, MOVED, ORDER, RALLY, ROWS, SIDE_A};
use super::numbers::{Method, Rolled, SEQUENCE, Squads};
use super::stages::{Action, Stage, plural_types};
use crate::dice::Need;
use crate::error::Error;
use crate::event::Beat;
use crate::games::common::UnitHandle;
use crate::referee::{Draw, Roll, Step, Table, Why};
use crate::rules::Unit;
use crate::state::State;
use crate::text::{Id, counted};

/// No more men than this roll in one unit's rally, whatever its stat has been set to.
const MOST_RALLYING: i64 = 100;

impl Squads {
    pub(super) fn next(&self, table: &mut Table) -> Step {
        if let Some(side) = [&SCOUTS, &VILLAGE].into_iter().find(|side| table.state().mustered(side) == 0) {
            let error = Error::input(format_args!("the {} have no units yet", table.state().name_of(side)));
            return Err(
                table.refuse(error.with_hint(format_args!("add each as in `unit {}1 side={side}`", &side[..1])))
            );
        }
        if self.ends_by_losses(table) {
            return Ok(());
        }
        let is_side_b = |stage: &Stage| stage.action == Action::Fire && Some(stage.side) != table.state().side_a();
        let skipped = (!table.is_simulation()).then(|| self.open_stages(table.state()).find(is_side_b)).flatten();
        if let Some(side) = skipped.map(|stage| stage.side) {
            table.say_with(|state| format!("The {} give up their chance to fire.", state.name_of(side)));
        }
        let side_a = table.state().side_a();
        let is_mid_turn = self.is_mid_turn(table.state());
        if !is_mid_turn {
            self.end_turn(table)?;
            if table.state().is_last_turn() {
                self.run_out_of_time(table);
                return Ok(());
            }
        }
        MOVED.forget(table);
        FIRED.forget(table);
        CLOSED.forget(table);
        let swapped = side_a.map_or(&SCOUTS, |side| other(side));
        match (self.method, is_mid_turn) {
            (Method::HowMany, _) => self.roll_for_order(table, swapped, is_mid_turn),
            (Method::WhichTypes, false) => {
                let side_a = side_a.unwrap_or(&SCOUTS);
                begin_turn(table, side_a);
                self.roll_for_types(table, side_a, Action::Move)
            }
            (Method::WhichTypes, true) => {
                let side_a = self.dice_for_side_a(table)?;
                self.roll_for_types(table, side_a, Action::Fire)
            }
            (Method::Cards, _) => self.turn_card(table, swapped),
        }
    }

    /// Whether the turn has another activation to come.
    pub(super) fn is_mid_turn(&self, state: &State) -> bool {
        match self.method {
            Method::HowMany => state.side_a() == Some(&SCOUTS),
            Method::WhichTypes => state.side_a().is_some() && !FIRING.get(state),
            Method::Cards => false,
        }
    }

    fn end_turn(&self, table: &mut Table) -> Step {
        match (self.method, table.state().side_a()) {
            (_, None) => Ok(()),
            (Method::Cards, Some(side)) if self.card(table.state()).is_some_and(|card| card.a_rallies) => {
                self.rally(table, side)
            }
            (Method::Cards, _) => Ok(()),
            _ => [&SCOUTS, &VILLAGE].into_iter().try_for_each(|side| self.rally(table, side)),
        }
    }

    /// Each of the side's men in the Rally Zone comes back, or dies.
    fn rally(&self, table: &mut Table, side: &Id) -> Step {
        let (rule, why) = (&self.numbers.rally, Why::new("rally"));
        let is_waiting = |unit: &Unit| unit.in_play() && unit.is_on(side) && unit.get(RALLY) > 0;
        for unit in UnitHandle::all(table.state(), is_waiting) {
            for _ in 0..unit.get(table, RALLY).min(MOST_RALLYING) {
                let label = format_args!("Rally, a man of {unit}");
                let returns =
                    table.test(Roll::new("rally", &rule.dice, label).by(&unit.id), Need::AtMost(rule.returns_on))?;
                table.happened(|| Beat::new(if returns { "rallied" } else { "died" }).by(&unit.id));
                unit.adjust(table, RALLY, -1, &why);
                if returns {
                    unit.adjust(table, MEN, 1, &why);
                    table.say(format_args!("A man of {unit} comes back."));
                } else {
                    unit.adjust(table, DEAD, 1, &why);
                    table.say(format_args!("A man of {unit} is dead."));
                }
            }
        }
        Ok(())
    }

    /// Method 1.
    fn roll_for_order(&self, table: &mut Table, side: &Id, is_mid_turn: bool) -> Step {
        if !is_mid_turn {
            begin_turn(table, side);
        }
        // Until the roll is known, the last side's order must not pass for this side's.
        ORDER.forget(table);
        SIDE_A.set(table, side);
        table.begin_phase("activation", Some(side));
        let name = Id::new(table.state().name_of(side));
        let row = roll_on(table, &self.activation, side, 0, format_args!("Activation for the {name}"))?;
        ORDER.set(table, row as i64);
        table.happened_with(|state| self.activated(state, side));
        if let Some(order) = self.activation.rows.get(row) {
            let may = if order.moves && order.fires {
                "both move and fire"
            } else if order.moves {
                "move"
            } else {
                "fire"
            };
            table.say(format_args!("{name}: {} may {may}.", counted(order.squads, "squad", "squads")));
        }
        Ok(())
    }

    /// Method 2.
    fn roll_for_types(&self, table: &mut Table, side_a: &'static Id, action: Action) -> Step {
        ROWS.into_iter().for_each(|row| row.forget(table));
        SIDE_A.set(table, side_a);
        FIRING.set(table, action == Action::Fire);
        table.begin_phase(action.verb(), Some(side_a));
        for (column, side) in [side_a, other(side_a)].into_iter().enumerate() {
            let name = Id::new(table.state().name_of(side));
            let label = format_args!("Types that {} for the {name}", action.verb());
            let row = roll_on(table, &self.types, side, column, label)?;
            ROWS[column].set(table, row as i64);
            let types = self.types.rows.get(row).map_or(&[][..], |row| &row[column]);
            table.say(format_args!("{name}: {}.", plural_types(types)));
        }
        table.happened_with(|state| self.activated(state, &SCOUTS));
        Ok(())
    }

    fn dice_for_side_a(&self, table: &mut Table) -> Step<&'static Id> {
        let (rule, name) = (&self.numbers.initiative, Id::new(table.state().name_of(&SCOUTS)));
        let highest = i64::from(rule.scouts_on);
        let label = format_args!("For the {name} to be Side A and fire first");
        let roll = Roll::new("initiative", &rule.dice, label).by(&SCOUTS).needing(Need::AtMost(highest));
        let band = table.banded(roll, &[(&SCOUTS, i64::MIN..=highest), (&VILLAGE, highest + 1..=i64::MAX)])?;
        let side = if band == 0 { &SCOUTS } else { &VILLAGE };
        table.say_with(|state| format!("The {} are Side A.", state.name_of(side)));
        Ok(side)
    }

    /// Method 3.
    fn turn_card(&self, table: &mut Table, side_a: &Id) -> Step {
        begin_turn(table, side_a);
        CARD.forget(table);
        SIDE_A.set(table, side_a);
        table.say_with(|state| format!("The {} are Side A.", state.name_of(side_a)));
        let id = table.draw(Draw::new("sequence", SEQUENCE, format_args!("Which card?")).by(side_a))?;
        CARD.set(table, &id);
        if let Some(card) = self.card(table.state()) {
            table.say(format_args!("Card {id}, with {} rally.", if card.a_rallies { "a" } else { "no" }));
        }
        table.happened_with(|state| self.activated(state, side_a).with("card", &id));
        Ok(())
    }

    /// How many of a side's units the activation lets move and fire, for the story.
    fn activated(&self, state: &State, side: &Id) -> Beat {
        let beat = Beat::new("activated").by(side).with("in_play", state.units_of(side).count() as i64);
        let beat = beat.with("getaway", state.has_found_enough());
        self.stages(state).filter(|stage| stage.side == side).fold(beat, |beat, stage| {
            beat.with(if stage.action == Action::Move { "moves" } else { "fires" }, self.most(state, stage))
        })
    }
}

fn begin_turn(table: &mut Table, side: &Id) {
    table.next_turn(Some(side));
    table.say_with(|state| match state.last_turn() {
        Some(last) => format!("Turn {} of {last}.", state.turn),
        None => format!("Turn {}.", state.turn),
    });
}

fn roll_on<T>(table: &mut Table, on: &Rolled<T>, side: &Id, column: usize, label: std::fmt::Arguments) -> Step<usize> {
    table.look_up(Roll::new("activation", &on.dice, label).by(side), on.name, &on.chart, Some(column))
}
