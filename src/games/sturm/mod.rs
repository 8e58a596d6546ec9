//! STURM: units react to each other by card, and each reaction can set off more.

mod advice;
mod assault;
mod bound;
mod cards;
mod chain;
mod damage;
mod fire;
mod firefight;
mod ground;
mod keys;
mod muster;
mod numbers;
mod observations;
mod offers;
mod orders;
mod policy;
mod riding;
mod strategies;
mod tactics;
#[cfg(test)]
mod tests;
mod troops;
mod turn;
mod victory;

use std::fmt::Display;
use std::sync::{Arc, LazyLock};

use keys::{BOUND, CLOCK, LOST, RALLY, STRENGTH};
use numbers::Sturm;

use crate::dice::{Dice, Die};
use crate::event::{Meaning, Roller};
use crate::referee::{Advice, Command, CommandSpec, Game, GameKind, Offer, Param, Step, Strategy, Table, Takes};
use crate::rules::Guide;
use crate::state::State;
use crate::text::Id;

pub(super) const KIND: GameKind = GameKind {
    id: "sturm",
    rules: include_str!("rules.toml"),
    phrases: include_str!("phrases.toml"),
    beats: "activation advanced assault bogged bound damage dismount false_alarm fire firefight gave_way limber \
        melee mount move rallied reaction retired revealed rout thrown unlimber",
    facts: "actions answering at_once attacker_won back bound cause chance clock cover fell_back firing force futile \
        had_been hit_by hits hits_back inches left margin marker quality range reason result share shots target \
        to tokens unit units vehicle was_away",
    build: |rules| Ok(Arc::new(Sturm::read(rules)?)),
};

static D100: Dice = Dice::of(1, Die::Sided(100));
/// The most actions that one move can take, even when forced.
const MOST_ACTIONS: i64 = 99;

/// `stride` is the inches that one action moves.
fn commands(stride: impl Display) -> Vec<CommandSpec> {
    let unit = || Param::required("unit", Takes::Unit);
    let target = || Param::required("target", Takes::Unit);
    let flag = |name| Param::optional(name, Takes::Flag);
    let actions = Param::optional("actions", Takes::Number(1, MOST_ACTIONS));
    let range = Param::optional("range", Takes::Number(0, observations::LONGEST_RANGE));
    vec![
        CommandSpec::new("next", "End the turn and start the next; the first starts the game", []),
        CommandSpec::new(
            "move",
            &format!("Move {stride} inches for each action"),
            [unit(), actions, Param::optional("to", Takes::Point), flag("rough")],
        ),
        CommandSpec::new("fire", "Fire once", [unit(), target(), range, flag("cover")]),
        CommandSpec::new("assault", "Close with an enemy within one move", [unit(), target()]),
        CommandSpec::new("mount", "Climb onto a vehicle", [unit(), Param::optional("vehicle", Takes::Unit)]),
        CommandSpec::new("dismount", "Get down from a vehicle", [unit()]),
        CommandSpec::new("limber", "Make a gun ready to move", [unit()]),
        CommandSpec::new("unlimber", "Make a gun ready to fire", [unit()]),
        CommandSpec::new("reveal", "Turn a marker over", [Param::required("marker", Takes::Unit)]),
    ]
}

impl Game for Sturm {
    fn commands(&self) -> &[CommandSpec] {
        &self.commands
    }

    fn set_up(&self, table: &mut Table) -> Step {
        CLOCK.set(table, 0, "");
        BOUND.set(table, 1, "");
        STRENGTH.declare(table, Meaning::Losses);
        RALLY.declare(table, Meaning::Bad);
        LOST.declare(table, Meaning::Bad);
        if table.state().cards == Roller::Table {
            table.say("This game draws a great many cards: `cards auto` leaves them to wardiary.");
        }
        Ok(())
    }

    fn run(&self, table: &mut Table, command: &Command) -> Step {
        self.muster(table)?;
        if command.verb == "next" { self.next_turn(table) } else { self.give_order(table, command) }
    }

    fn offers(&self, state: &State) -> Vec<Offer> {
        self.legal_orders(state)
    }

    fn status(&self, state: &State) -> String {
        self.what_is_left(state)
    }

    fn advice(&self, state: &State) -> Advice {
        self.advise(state)
    }

    fn own_guide(&self) -> Option<&'static Guide> {
        static GUIDE: LazyLock<Guide> = LazyLock::new(|| Guide::built_in(include_str!("guide.toml")));
        Some(&GUIDE)
    }

    fn policy(&self, state: &State) -> Option<Command> {
        self.next_order(state)
    }

    fn to_play<'a>(&self, state: &'a State) -> Option<&'a Id> {
        // `next` rolls the dice of the side whose turn it begins.
        state.active.as_ref().filter(|_| !self.is_turn_spent(state)).or(Some(Self::next_side(state)))
    }

    fn mover<'a>(&self, state: &'a State) -> Option<&'a Id> {
        state.active.as_ref()
    }

    fn strategies(&self, state: &State, side: &str) -> Vec<Strategy> {
        Self::strategies_for(state, side)
    }

    fn orders_to_weigh(&self, _: &State) -> Option<Vec<Command>> {
        Some(Vec::new())
    }

    /// Each runs a whole chain of reactions.
    fn work_of_a_command(&self) -> u64 {
        4
    }

    fn policy_summary(&self) -> &str {
        policy::SUMMARY
    }

    #[cfg(test)]
    fn check(&self, start: &State, now: &State) {
        tests::check_men(start, now);
    }
}
