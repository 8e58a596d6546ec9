//! Night patrol: six men scout four bands of face-down cards, and must be home by dawn.

mod advice;
mod attack;
mod cards;
mod encounter;
mod fire;
mod keys;
mod night;
mod numbers;
mod overpower;
mod policy;
#[cfg(test)]
mod tests;
mod travel;

use std::sync::{Arc, LazyLock};

use keys::TRACKS;
use night::{Night, Operation};
use numbers::Patrol;

use crate::referee::{Advice, Command, CommandSpec, Game, GameKind, Offer, Param, Step, Table, Takes};
use crate::rules::Guide;
use crate::state::State;
use crate::text::{Id, counted};

pub(super) const KIND: GameKind = GameKind {
    id: "patrol",
    rules: include_str!("rules.toml"),
    phrases: include_str!("phrases.toml"),
    beats: "alert attack_launched avoided broke detected encounter fired_on fought_off froze held hid_him home \
        interrogated late lay_low mortars overpowered prisoner ran sniper_slipped_off undiscovered unseen waited",
    facts: "band behind card casualties caught cause crept_home found got_away helpers how killed kind \
        minutes_to_spare moves needed position positions prisoners result rounds speed target tries weapon \
        wounded",
    build: |rules| Ok(Arc::new(Patrol::read(rules, commands())?)),
};

fn commands() -> Vec<CommandSpec> {
    let speeds = Param::optional("speed", Takes::Number(0, 99)).repeating();
    let card = [Param::required("card", Takes::Word), Param::optional("behind", Takes::Flag)];
    vec![
        CommandSpec::new(
            "move",
            "Move so many inches; `move 3 3 2` is three moves",
            [speeds, Param::optional("to", Takes::Point)],
        ),
        CommandSpec::new("wait", "Keep still", [Param::optional("moves", Takes::Number(1, 500))]),
        CommandSpec::new("card", "Turn a card: 9d, diamonds or diamonds-3", card),
        CommandSpec::new("home", "The patrol is back in its own lines", []),
        CommandSpec { after_end: true, ..CommandSpec::new("attack", "Plan the follow-up attack, then launch it", []) },
    ]
}

impl Game for Patrol {
    fn commands(&self) -> &[CommandSpec] {
        &self.commands
    }

    fn set_up(&self, table: &mut Table) -> Step {
        TRACKS.iter().for_each(|track| track.set(table, 0, ""));
        table.say("Deal six cards of each suit face down: hearts nearest you, then diamonds, clubs and spades.");
        Ok(())
    }

    fn run(&self, table: &mut Table, command: &Command) -> Step {
        if command.verb == "attack" {
            return self.attack(table);
        }
        let message = format_args!("the patrol is over; log the attack with the table commands, such as `roll`");
        table.require("attack", table.state().operation() == Operation::Patrol, message)?;
        match command.verb.as_str() {
            "move" => self.walk(table, command.number("speed"), command.point("to")),
            "wait" => self.wait(table),
            "card" => self.reach_card(table, command.id("card"), command.has("behind")),
            _ => self.come_home(table),
        }
    }

    /// Each move is a turn, and so an entry, of its own.
    fn split(&self, command: Command) -> Vec<Command> {
        let mut moves: Vec<_> =
            command.numbers("speed").map(|speed| Command::new("move").with_number("speed", speed)).collect();
        match (command.number("moves"), moves.pop()) {
            (Some(waits), _) => (0..waits).map(|_| Command::new("wait")).collect(),
            (None, Some(last)) => {
                moves.push(command.point("to").into_iter().fold(last, |last, to| last.with_point("to", to)));
                moves
            }
            (None, None) => vec![command],
        }
    }

    fn offers(&self, state: &State) -> Vec<Offer> {
        let speeds = (1..=self.numbers.top_speed).map(|speed| Id::from(speed.to_string()));
        let bands = night::suits().into_iter().filter(|band| state.next_slot(band).is_some()).map(Id::new_static);
        match state.operation() {
            Operation::Patrol if state.result.is_some() && state.is_home() => vec![Offer::new("attack")],
            Operation::Planning => vec![Offer::new("attack")],
            Operation::Patrol if state.result.is_none() && state.is_pinned_by_alert() => vec![Offer::new("wait")],
            Operation::Patrol if state.result.is_none() => {
                vec![
                    Offer::new("move").with("speed", speeds),
                    Offer::new("card").with("card", bands),
                    Offer::new("wait"),
                    Offer::new("home"),
                ]
            }
            _ => Vec::new(),
        }
    }

    fn status(&self, state: &State) -> String {
        let still = counted(state.moves_to_keep_still(), "move", "moves");
        match state.operation() {
            Operation::Patrol if state.result.is_some() && state.is_home() => {
                "`attack` begins the follow-up attack, if you want one.".to_owned()
            }
            Operation::Planning => {
                "Give each platoon its orders, and any bombardment, with `decide`; then `attack` again.".to_owned()
            }
            Operation::Patrol if state.result.is_none() => {
                let time = format!("Move {} of {}.", state.moves_used(), self.options.moves);
                match state.moves_to_keep_still() {
                    0 if self.has_enough(state) => format!("{time} You have enough: get home."),
                    0 => time,
                    _ if state.is_pinned_by_alert() => {
                        format!("{time} Keep still for {still} (`wait {}`).", state.moves_to_keep_still())
                    }
                    _ => format!("{time} Keep still for {still}, or they open fire."),
                }
            }
            _ => String::new(),
        }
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

    fn to_play<'a>(&self, _: &'a State) -> Option<&'a Id> {
        Some(&night::BRITISH)
    }

    fn policy_summary(&self) -> &str {
        policy::SUMMARY
    }

    #[cfg(test)]
    fn check(&self, start: &State, now: &State) {
        let killed = start.men() - now.men();
        assert_eq!(now.casualties(), killed + now.wounded());
        assert!((0..=now.men()).contains(&now.wounded()));
        assert!(now.moves_used() <= self.options.moves && i64::from(now.turn) == now.moves_used());
    }
}
