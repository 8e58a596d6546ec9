//! Corrections and what-ifs that run on through a change of rules.

use super::*;
use crate::play::{Changes, Correction, WhatIf};
use crate::rules::import::{Hints, read_table};
use crate::rules::{Card, Rules};

/// Brings in the game's own rules as `edit` leaves them, as `use` does from a file.
fn change_rules(game: &mut TestGame, edit: impl FnOnce(&mut Rules)) {
    let mut rules = Rules::from_toml(crate::games::named(&game.state().rules.game).unwrap().rules).unwrap();
    edit(&mut rules);
    crate::play::change_rules(&mut game.session, rules, "house.toml").unwrap();
}

fn import(game: &mut TestGame, name: &str) {
    let chart = read_table(b"d6,Weather\n1-3,Rain\n4-6,Sun", &Hints::default()).unwrap().chart;
    crate::play::add_chart(&mut game.session, &name.into(), chart, "file.csv").unwrap();
}

fn correct(game: &mut TestGame, correction: Correction) -> Changes {
    game.session.write(|session| correction.plan(session)).unwrap()
}

fn with_fate_deck(rules: &mut Rules) {
    rules.decks.set(&"fate".into(), vec![Card::new("lull", ""), Card::new("storm", "")]);
}

#[test]
fn the_rules_change_at_the_same_point_of_a_corrected_game_and_of_a_whatif() {
    let played = |first: &str| {
        let mut game = patrol(first);
        change_rules(&mut game, |rules| _ = rules.set("moves", "12").unwrap());
        game.after("move 2; card 9d = 7")
    };
    let (mut game, expected) = (played("move 3"), played("move 1"));
    let whatif = game.what_if(&WhatIf::new(2, "move 1"));
    assert_eq!(game.session.state_at(whatif.after.entry).unwrap().digest(), expected.state().digest());
    assert_eq!(correct(&mut game, Correction::amend("2", "move 1")).skipped, []);
    assert_eq!(game.events(), expected.events());
}

#[test]
fn an_imported_table_outlasts_a_change_of_rules_unless_its_import_is_struck() {
    let mut game = battle("");
    import(&mut game, "weather");
    import(&mut game, "morale");
    change_rules(&mut game, with_fate_deck);
    assert_eq!(game.state().rules.charts.names().collect::<Vec<_>>(), ["weather", "morale"]);
    correct(&mut game, Correction::strike("first import"));
    assert_eq!(game.state().rules.charts.names().collect::<Vec<_>>(), ["morale"]);
}

#[test]
fn striking_one_change_leaves_the_next_to_bring_in_the_deck_that_they_share() {
    let mut game = battle("");
    change_rules(&mut game, with_fate_deck);
    change_rules(&mut game, |rules| {
        with_fate_deck(rules);
        rules.house.push("No tanks.".into());
    });
    game.play("draw fate = storm");
    assert_eq!(correct(&mut game, Correction::strike("first use")).skipped, []);
    assert_eq!(game.state().decks.get("fate").unwrap().left(), 1);
}

#[test]
fn a_unit_called_import_is_run_again_like_any_other() {
    let mut game = battle("unit import side=red men=4; ri fire ra -2; import fire ra -1");
    correct(&mut game, Correction::amend("first fire", "ri fire ra -5"));
    assert_eq!(game.unit("raiders").stat("men"), 9 - 5 - 1);
}
