//! A refereed game does the same for an order in English as for its shorthand.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::event::Roller;
use crate::games;
use crate::play::Setup;
use crate::play::testing::reopen;
use crate::rules::RulesFile;

const ORDERS: &str = include_str!("../../../../tests/fixtures/orders.txt");

/// Each group's first line, and its orders.
fn groups() -> Vec<(&'static str, &'static str)> {
    ORDERS.split("\n\n").skip(1).map(|group| group.split_once('\n').unwrap()).collect()
}

/// The game that a line such as `game sturm measure=map: next = 1 1` describes.
fn set_up(heading: &str) -> TestGame {
    let (game, lines) = heading.split_once(':').unwrap();
    let game = match game.splitn(3, ' ').collect::<Vec<_>>()[..] {
        ["pack", name] => {
            let path = format!("{}/packs/{name}.toml", env!("CARGO_MANIFEST_DIR"));
            let file = RulesFile::new(name, &std::fs::read(path).unwrap()).unwrap();
            let rules = games::check(&file).unwrap().accept().unwrap().0;
            let (dice, cards) = (Roller::Table, Roller::Table);
            TestGame::set_up(Setup {
                rules,
                title: "Test".into(),
                seed: "1944".into(),
                dice,
                cards,
                played: None,
                sequel: None,
            })
        }
        ["game", name] => TestGame::new(name, ""),
        ["game", name, options] => TestGame::new(name, options),
        _ => panic!("`{heading}` names no game"),
    };
    game.after(lines)
}

fn facts(game: &TestGame) -> Vec<Event> {
    game.events().into_iter().filter(|event| !event.is_commentary()).collect()
}

#[test]
fn every_order_does_what_its_shorthand_does() {
    let (mut orders, mut faults) = (0, Vec::new());
    for (heading, cases) in groups() {
        let start = set_up(heading).session.journal().bytes().unwrap();
        let fresh = || TestGame { session: reopen(start.clone(), games::build).unwrap() };
        for case in cases.lines() {
            let (sentence, shorthand) = case.split_once(" => ").or(case.split_once(" ~> ")).unwrap();
            let (mut spoken, typed) = (fresh(), fresh().after(shorthand.trim_start_matches("nothing")));
            let reply =
                spoken.session.enter(sentence).map_or_else(|error| error.to_string(), |reply| reply.to_string());
            let is_excused = case.contains(" ~> ") && facts(&spoken) == facts(&fresh());
            if facts(&spoken) != facts(&typed) && !is_excused {
                faults.push(format!("{case} → {reply}"));
            }
            orders += 1;
        }
    }
    assert!(orders > 300 && faults.is_empty(), "of {orders} orders: {faults:#?}");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1944), failure_persistence: None, ..Config::default() })]

    #[test]
    fn jumbled_orders_are_taken_whole_or_not_at_all(
        (heading, cases) in select(groups()),
        lines in prop::collection::vec(prop::collection::vec((any::<Index>(), 1..4usize), 1..5), 8),
    ) {
        let mut game = set_up(heading);
        let words: Vec<&str> = cases.lines().flat_map(|case| case.split(['=', '~']).next().unwrap().split_whitespace()).collect();
        for runs in lines {
            let run = |(start, length): (Index, usize)| words.iter().skip(start.index(words.len())).take(length).copied();
            let line = runs.into_iter().flat_map(run).collect::<Vec<_>>().join(" ");
            let before = (game.session.journal().tree().last(), game.state().clone());
            if game.session.enter(&line).is_err() {
                prop_assert_eq!((game.session.journal().tree().last(), game.state().clone()), before);
            }
        }
    }
}

fn sturm() -> TestGame {
    TestGame::new("sturm", "scenario=own").after(
        r#"unit sherman1 "Sherman 1" side=british type=tank; unit sherman2 "Sherman 2" side=british type=tank
        unit panther side=germans type=tank; next = 10 10"#,
    )
}

#[test]
fn inches_become_actions_by_the_rules_in_force() {
    let mut rules =
        crate::rules::Rules::from_toml(&games::named("sturm").unwrap().rules.replace("\nmove = 5", "\nmove = 4"))
            .unwrap();
    rules.set("measure", "map").unwrap();
    let (dice, cards) = (Roller::Table, Roller::Table);
    let game = TestGame::set_up(Setup {
        rules,
        title: "Test".into(),
        seed: "1".into(),
        dice,
        cards,
        played: None,
        sequel: None,
    });
    assert_eq!(inputs(&game.after("next = 1 1; The Stuart moves 10 inches")).pop().unwrap(), "move stuart 3");
}

#[test]
fn an_order_in_doubt_is_asked_about() {
    let doubt = sturm().refuse("the Sherman fires at the Panther");
    assert_eq!(doubt.message(), "Which Sherman: 1 Sherman 1, 2 Sherman 2?");
    assert!(doubt.readings()[1].label().starts_with("Sherman 2 fires at"), "{:?}", doubt.readings());
    for line in ["Sherman 1 fires at the Panther and destroys it", "Sherman 1 fires at the Panther with 3 shells"] {
        sturm().refuse(line);
    }
}

#[test]
fn a_plan_is_no_order() {
    let mut game = sturm();
    let before = game.state().digest();
    game.play("Sherman 1 should fire at the Panther");
    assert_eq!(game.state().digest(), before);
}
