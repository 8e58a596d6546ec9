//! What the players should do next, and why.

use super::field::{Field, SCOUTS, VILLAGE};
use super::numbers::{Method, Squads};
use super::stages::{Action, Stage};
use crate::referee::{Advice, Command};
use crate::rules::Unit;
use crate::state::State;
use crate::text::{Id, counted};

impl Squads {
    pub(super) fn advise(&self, state: &State) -> Advice {
        let (chooser, another) = match self.method {
            Method::Cards => ("A card", "the next card"),
            _ => ("A roll", "the next roll"),
        };
        let what_next = format!("{chooser} says who may move and who may fire.");
        if state.result.is_some() {
            return Advice::default();
        }
        if state.mustered(&SCOUTS) == 0 || state.mustered(&VILLAGE) == 0 {
            let why = "Both sides need some. Give the defenders the condition hidden, if they are to be found.";
            return Advice::to_add_forces(why).label("next", "Start the game");
        }
        if state.side_a().is_none() {
            return Advice::new("Lay out the table, and then start the game.", what_next)
                .label("next", "Start the game");
        }
        let (mut stages, progress) = (self.open_stages(state), self.progress(state));
        let advice = match stages.next() {
            None => Advice::new(
                format_args!("Nobody else may act. Go on to {another}."),
                format_args!("{what_next} {progress}"),
            )
            .label("next", format_args!("On to {another}")),
            Some(stage) => {
                let later: Vec<_> = stages.map(|later| self.allowance(state, later)).collect();
                let then =
                    if later.is_empty() { String::new() } else { format!("Then the {}. ", later.join(", and the ")) };
                let (side, done) = (state.name_of(stage.side), stage.action.verb());
                Advice::new(format_args!("The {}.", self.allowance(state, stage)), format_args!("{then}{progress}"))
                    .label("pass", format_args!("{side} {done} no more"))
                    .label("next", format_args!("Skip to {another}"))
                    .orders(self.ready(state, stage).filter_map(|unit| self.key_for(state, stage, unit)))
            }
        };
        let warning = "This is the last turn. When it is over, scouts who are not back at their own edge are cut off.";
        advice.ending_if(state.is_last_turn() && !self.is_mid_turn(state), "next", warning)
    }

    /// What the policy would have the unit do, for a key of its own.
    fn key_for(&self, state: &State, stage: Stage, unit: &Unit) -> Option<(Id, String, Command)> {
        let order = self.order_for(state, stage, unit)?;
        let words = match (order.word("target"), self.is_homeward(state, unit, unit.point().zip(order.point("to")))) {
            (Some(target), _) => format!("to fire at {}", state.name_of(target)),
            (None, true) => "to move back".to_owned(),
            (None, false) => "to move up".to_owned(),
        };
        Some((unit.name.clone(), words, order))
    }

    /// Such as "Scouts may move 3 units".
    fn allowance(&self, state: &State, stage: Stage) -> String {
        let verb = if stage.action == Action::Move { "move" } else { "fire with" };
        format!("{} may {verb} {}", state.name_of(stage.side), counted(self.most(state, stage), "unit", "units"))
    }

    fn progress(&self, state: &State) -> String {
        let (scouts, away) = (state.name_of(&SCOUTS), self.needed_away(state));
        let home = state.units_of(&SCOUTS).filter(|unit| self.is_home(unit)).count() as i64;
        match state.to_find() {
            None => format!("The {scouts} must clear the village."),
            Some(needed) if state.found() < needed => format!(
                "The {scouts} have found {} of {needed} defenders; going within {} inches finds one.",
                state.found(),
                self.numbers.probe.finds_within.length(),
            ),
            Some(_) if home >= away => format!("Enough {scouts} are back with the news: withdrawing now wins."),
            Some(_) => format!("The {scouts} know enough: get {away} back to their own edge, and withdraw."),
        }
    }
}
