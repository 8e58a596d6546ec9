//! Home Guard: a captain gets his platoon across country, in spite of the enemy and of the platoon.

mod advice;
mod cards;
mod charts;
mod events;
mod fire;
mod ground;
mod keys;
mod march;
mod muster;
mod numbers;
mod offers;
mod platoon;
mod policy;
mod ruses;
mod sight;
#[cfg(test)]
mod tests;
mod turn;
mod victory;

use std::sync::{Arc, LazyLock};

use cards::{EventCard, Kind};
use charts::Charts;
use keys::CASUALTIES;
use march::March;
use numbers::HomeGuard;
use platoon::{Platoon, mid};

use crate::referee::{Advice, Command, CommandSpec, Game, GameKind, Offer, Param, Step, Table, Takes};
use crate::rules::Guide;
use crate::state::State;
use crate::text::Id;

pub(super) const KIND: GameKind = GameKind {
    id: "homeguard",
    rules: include_str!("rules.toml"),
    phrases: include_str!("phrases.toml"),
    beats: "arrived assault at_water character crossed disguised enemy exposed fire fired_at_nothing formed \
        found_ruse late left_behind marched muddled nuisance over_water riposte sighted stuck umpire unmasked \
        visitor",
    facts: "bet card cause crossing enemy far fate fire_points formation from guise hit hits left lost men name nuns \
        objective obstacle ours points riposte short suits target terrain turns_to_spare umpire water who words",
    build: |rules| Ok(Arc::new(HomeGuard::read(rules)?)),
};

/// The most points that one command can name.
const MOST_POINTS: i64 = 99;

fn commands(charts: &Charts, events: &[EventCard]) -> Vec<CommandSpec> {
    let cards = |wanted: fn(&Kind) -> bool| {
        let ids = events.iter().filter(|card| wanted(&card.kind)).map(|card| card.id.clone());
        Param::optional("card", Takes::Choice(ids.collect()))
    };
    let number = |name, least| Param::required(name, Takes::Number(least, MOST_POINTS));
    let formation = Param::required("formation", Takes::Choice(charts.formations.clone()));
    let terrain = || Param::optional("terrain", Takes::Choice(charts.terrains.clone()));
    let flag = |name| Param::optional(name, Takes::Flag);
    vec![
        CommandSpec::new("next", "End the turn, and roll command points for another", []),
        CommandSpec::new("form", "Change formation: roll under the points bet", [formation, number("bet", 1)]),
        CommandSpec::new("cross", "Cross a hedge or wall: roll under the points bet", [number("bet", 1)]),
        CommandSpec::new(
            "move",
            "Spend points on marching; on a map, `to` a point or `on` to the objective",
            [number("points", 0), terrain(), Param::optional("to", Takes::Point), flag("on"), flag("cover")],
        ),
        CommandSpec::new("halt", "Stay put, and say on what ground or behind cover", [terrain(), flag("cover")]),
        CommandSpec::new("event", "Draw the turn's event; with a card, the umpire plays it", [cards(|_| true)]),
        CommandSpec::new(
            "fire",
            "Spend points on a volley",
            [number("points", 1), Param::optional("target", Takes::Unit)],
        ),
        CommandSpec::new("ruse", "Put on a disguise", [cards(|kind| matches!(kind, Kind::Ruse(_)))]),
        CommandSpec::new("contact", "Say that an enemy has come into sight", [Param::required("enemy", Takes::Unit)]),
        CommandSpec::new("arrive", "The platoon has reached the objective", []),
    ]
}

impl Game for HomeGuard {
    fn commands(&self) -> &[CommandSpec] {
        &self.commands
    }

    fn set_up(&self, table: &mut Table) -> Step {
        self.muster(table);
        CASUALTIES.set(table, 0, "");
        table.say("Shuffle the events and the ripostes, and have an average die and two ordinary ones to hand.");
        Ok(())
    }

    fn run(&self, table: &mut Table, command: &Command) -> Step {
        if command.verb == "next" {
            return self.next(table);
        }
        let platoon = &self.platoon(table)?;
        table.require(
            "sequence",
            table.state().turn > 0,
            format_args!("the exercise has not begun: `next` begins the first turn"),
        )?;
        let message = format_args!("{} is out of the exercise; `next` passes the turn on", mid(&platoon.name));
        table.require("withdrawn", platoon.in_play(table.state()), message)?;
        let (points, bet) = (command.number("points").unwrap_or_default(), command.number("bet").unwrap_or_default());
        let (terrain, cover) = (command.word("terrain"), command.has("cover"));
        match command.verb.as_str() {
            "form" => self.form(table, platoon, command.id("formation"), bet),
            "cross" => self.cross(table, platoon, bet),
            "move" => self.march(
                table,
                platoon,
                &March { points, terrain, to: command.point("to"), on: command.has("on"), cover },
            ),
            "halt" => self.halt(table, platoon, terrain, cover),
            "event" => self.call_event(table, platoon, command.word("card")),
            "fire" => self.fire(table, platoon, points, command.word("target")),
            "ruse" => self.use_ruse(table, platoon, command.word("card")),
            "contact" => self.contact(table, platoon, command.id("enemy")),
            _ => self.arrive(table, platoon),
        }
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
        Platoon::playing(state).map(|platoon| &platoon.seat.side)
    }

    fn policy_summary(&self) -> &str {
        policy::SUMMARY
    }

    #[cfg(test)]
    fn check(&self, start: &State, now: &State) {
        use platoon::men_in;
        let men = |state: &State| Platoon::all(state).map(|platoon| men_in(platoon.within(state))).sum::<i64>();
        assert_eq!(men(now) + CASUALTIES.get(now), men(start));
        for unit in &now.units {
            let most = start.unit(&unit.id).map_or(5, men_in);
            assert!((i64::from(unit.in_play())..=most).contains(&men_in(unit)), "men of {}", unit.id);
        }
        for platoon in Platoon::all(now) {
            assert!((1..=8).contains(&platoon.command(now)) && platoon.seat.cp.get(now) >= 0);
        }
        assert!(i64::from(now.turn) <= self.turn_limit());
    }
}
