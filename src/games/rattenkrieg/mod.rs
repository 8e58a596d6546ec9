//! Rattenkrieg: teams fight from room to room for one building, on impulses shared out each turn.

mod advice;
mod battle;
mod building;
mod element;
mod fight;
mod keys;
mod losses;
mod muster;
mod numbers;
mod offers;
mod orders;
mod policy;
mod strategies;
#[cfg(test)]
mod tests;
mod turn;
mod victory;

use std::sync::{Arc, LazyLock};

use battle::{Battle, GERMANS, SOVIETS};
use element::Counter;
use keys::{CARRIERS, KINDS_OF_MAN, LEADER, MEDIC, PIONEERS, SCHNELL, TOOLS};
use numbers::Rattenkrieg;

use crate::games::common::Stat;
use crate::referee::{Advice, Command, CommandSpec, Game, GameKind, Offer, Param, Step, Strategy, Table, Takes};
use crate::rules::Guide;
use crate::state::State;
use crate::text::Id;

pub(super) const KIND: GameKind = GameKind {
    id: "rattenkrieg",
    rules: include_str!("rules.toml"),
    phrases: include_str!("phrases.toml"),
    beats: "assault attack_spent bid cleared counterattack dropped_load empty_room fetched fire fought held_out move \
        next_door passed rally",
    facts: "against bid caught count counter edge loss outcome reaction room storm teams tools",
    build: |rules| Ok(Arc::new(Rattenkrieg::read(rules)?)),
};

/// With `may_sketch`, a room can be any word.
fn commands(may_sketch: bool) -> Vec<CommandSpec> {
    let a_room = if may_sketch { Takes::Word } else { Takes::Room };
    let (unit, room) = (|name| Param::required(name, Takes::Unit), || Param::required("room", a_room.clone()));
    let counters = Counter::ALL.map(Counter::id).to_vec();
    let counter = || Param::required("counter", Takes::Choice(counters.clone()));
    let weapon = Param::optional("counter", Takes::Choice([&counters[..], &[Id::new_static(TOOLS.name())]].concat()));
    let count = || Param::optional("count", Takes::Number(1, 99));
    let shares = [Param::required("share", Takes::Share).repeating()];
    vec![
        CommandSpec::new("next", "End this side's impulses, or start a turn", []),
        CommandSpec::new("allot", "Share out impulses, as in `allot mg 2 rifles 2`", shares),
        CommandSpec::new("move", "Go into an adjacent room", [unit("unit"), room()]),
        CommandSpec::new("hold", "Cover the doors: +1 in a fight, and it may react", [unit("unit")]),
        CommandSpec::new("storm", "Fight a way into an adjacent room", [unit("unit"), room(), weapon]),
        CommandSpec::new("fire", "Fire through a doorway, and stay put", [unit("unit"), room()]),
        CommandSpec::new("pass", "Hand over counters; both on Hold", [counter(), unit("from"), unit("to"), count()]),
        CommandSpec::new("fetch", "Load a carrying team, outside the building", [unit("unit"), counter(), count()]),
        CommandSpec::new("tools", "Draw knives and spades, or put them away", [unit("unit")]),
        CommandSpec::new("rally", "A leader or medic restores a team's SCHNELL!", [unit("unit"), unit("team")]),
        CommandSpec::new(
            "team",
            "Add a team: `team alpha side=germans rifles=2 tommies=2`",
            team_params(a_room.clone()),
        ),
    ]
}

fn team_params(a_room: Takes) -> impl Iterator<Item = Param> {
    let setting = |name, takes| Param::optional(name, Takes::Setting(Box::new(takes)));
    let side = Takes::Setting(Box::new(Takes::Choice(vec![GERMANS.clone(), SOVIETS.clone()])));
    let counts = KINDS_OF_MAN.map(Stat::name).into_iter().chain(Counter::ALL.map(Counter::name));
    [Param::required("id", Takes::Word), Param::required("side", side)]
        .into_iter()
        .chain(counts.map(move |name| setting(name, Takes::Number(0, 99))))
        .chain([setting(SCHNELL.name(), Takes::Number(1, 99)), setting("place", a_room)])
        .chain([PIONEERS, LEADER, MEDIC, CARRIERS].map(|tag| Param::optional(tag.name(), Takes::Flag)))
}

impl Game for Rattenkrieg {
    fn commands(&self) -> &[CommandSpec] {
        &self.commands
    }

    fn set_up(&self, table: &mut Table) -> Step {
        self.prepare(table)
    }

    fn run(&self, table: &mut Table, command: &Command) -> Step {
        match command.verb.as_str() {
            "team" => self.add_team(table, command),
            "next" => self.next(table),
            "allot" => {
                self.enrol(table);
                self.allot(table, command)
            }
            _ => {
                self.enrol(table);
                self.carry_out(table, command)?;
                self.judge(table).map(drop)
            }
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
        state.moving()
    }

    fn strategies(&self, state: &State, side: &str) -> Vec<Strategy> {
        Self::strategies_for(state, side)
    }

    fn is_secret(&self, question: &str) -> bool {
        question == "bid"
    }

    fn policy_summary(&self) -> &str {
        policy::SUMMARY
    }

    #[cfg(test)]
    fn check(&self, start: &State, now: &State) {
        use keys::{FULL, IMPULSES, MEN};
        for side in [&GERMANS, &SOVIETS] {
            let units = now.units.iter().filter(|unit| unit.is_on(side));
            let began = |id: &Id| start.unit(id).map_or(self.numbers.counterattack.men, |unit| unit.get(MEN).unwrap());
            let hit: i64 = units.map(|unit| began(&unit.id) - unit.get(MEN).unwrap()).sum();
            assert_eq!(hit, battle::casualties_track(side).get(now), "the men of the {side}");
        }
        for unit in battle::in_play_of_both(now).filter(|_| now.turn > 0) {
            assert!(
                unit.get(MEN).unwrap() > 0 && (1..=unit.get(FULL).unwrap()).contains(&unit.get(SCHNELL).unwrap()),
                "{unit:?}"
            );
            assert!(Counter::ALL.iter().all(|counter| unit.get(counter.stat()) >= 0), "{unit:?}");
            assert!(unit.get(IMPULSES) == 0 || unit.side.as_ref() == now.moving(), "{unit:?}");
            let room = element::Element::room(unit);
            assert!(room.is_none_or(|room| now.enemies_in(room, unit).next().is_none()), "{unit:?} shares a room");
        }
        assert!(i64::from(now.turn) <= self.last_turn(now));
    }
}
