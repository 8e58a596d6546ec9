//! Squad action: scouts probe a village, and a card or a roll limits which units may act.

mod activation;
mod advice;
mod field;
mod fire;
mod keys;
mod movement;
mod muster;
mod numbers;
mod offers;
mod policy;
mod stages;
mod strategies;
mod tactics;
#[cfg(test)]
mod tests;
mod victory;

use std::sync::{Arc, LazyLock};

use field::{Field, VILLAGE};
use numbers::Squads;

use crate::referee::{Advice, Command, CommandSpec, Game, GameKind, Offer, Param, Step, Strategy, Table, Takes};
use crate::rules::Guide;
use crate::state::State;
use crate::text::Id;

pub(super) const KIND: GameKind = GameKind {
    id: "squads",
    rules: include_str!("rules.toml"),
    phrases: include_str!("phrases.toml"),
    beats: "activated died driven_home fell_back fire found held move rallied withdrew",
    facts: "ambush away card close cover enough fires found getaway home homeward in_play knew late level moves \
        probe range target unit",
    build: |rules| Ok(Arc::new(Squads::read(rules, commands())?)),
};

fn commands() -> Vec<CommandSpec> {
    let unit = || Param::required("unit", Takes::Unit);
    let flag = |name| Param::optional(name, Takes::Flag);
    let modifier = Param::optional("modifier", Takes::Signed).repeating();
    let shot = [unit(), Param::required("target", Takes::Unit), flag("cover"), flag("close"), flag("open"), modifier];
    vec![
        CommandSpec::new("next", "Finish this activation, rally included, and start another", []),
        CommandSpec::new("move", "Move one unit or several", [unit().repeating(), Param::optional("to", Takes::Point)]),
        CommandSpec::new("fire", "Fire; `cover`, `close` or `open` describes the shot in place of the map", shot),
        CommandSpec::new("spot", "The scouts have found these hidden units", [unit().repeating()]),
        CommandSpec::new("pass", "Give up what is left of the current step", []),
        CommandSpec::new("withdraw", "The scouts leave the table, which ends the game", []),
    ]
}

impl Game for Squads {
    fn commands(&self) -> &[CommandSpec] {
        &self.commands
    }

    fn set_up(&self, table: &mut Table) -> Step {
        self.declare_stats(table);
        table.say(if table.state().units.is_empty() {
            "Add your forces, as in `unit s1 side=scouts` and `unit v1 side=village +hidden`."
        } else {
            "The scouts start on the near edge, and the defenders as hidden markers."
        });
        self.muster(table)
    }

    fn run(&self, table: &mut Table, command: &Command) -> Step {
        self.muster(table)?;
        match command.verb.as_str() {
            // The solo opponent has its step first.
            "next" if self.opponents_step(table.state(), i64::MAX).is_some() => self.pass(table),
            "next" => self.next(table),
            "move" => self.move_units(table, command),
            "fire" => self.fire(table, command),
            "spot" => command.words("unit").try_for_each(|unit| self.spot(table, unit)),
            "pass" => self.pass(table),
            _ => self.withdraw(table),
        }
    }

    fn offers(&self, state: &State) -> Vec<Offer> {
        self.legal_orders(state)
    }

    fn status(&self, state: &State) -> String {
        if state.result.is_some() { String::new() } else { self.what_is_left(state) }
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
        Some(match self.open_stages(state).next() {
            _ if self.wants_to_withdraw(state) => &field::SCOUTS,
            Some(stage) => stage.side,
            None if state.side_a() == Some(&field::SCOUTS) => &VILLAGE,
            None => &field::SCOUTS,
        })
    }

    fn mover<'a>(&self, state: &'a State) -> Option<&'a Id> {
        self.side_to_act(state)
    }

    fn own_order(&self, state: &State) -> Option<Command> {
        match self.open_stages(state).next() {
            Some(stage) if *stage.side == VILLAGE => Some(self.order_in(state, stage)),
            _ => self.next_order(state),
        }
    }

    fn strategies(&self, state: &State, side: &str) -> Vec<Strategy> {
        self.strategies_for(state, side)
    }

    fn orders_to_weigh(&self, state: &State) -> Option<Vec<Command>> {
        Some(self.single_orders(state))
    }

    fn policy_summary(&self) -> &str {
        policy::SUMMARY
    }

    #[cfg(test)]
    fn check(&self, start: &State, now: &State) {
        use field::Strength;
        use keys::{DEAD, RALLY};
        for (before, after) in start.units.iter().zip(&now.units) {
            let all = |unit: &crate::rules::Unit| unit.men() + unit.get(RALLY) + unit.get(DEAD);
            assert_eq!(all(after), all(before), "the men of {}", after.id);
            assert!((0..=before.el()).contains(&after.el()), "the EL of {}", after.id);
            assert!(!after.in_play() || (after.men() > 0 && after.el() > 0), "{} is spent", after.id);
        }
    }
}
