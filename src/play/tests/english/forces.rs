//! Sides and their units, as players list them before the first turn.

use super::*;

/// Each unit as "side: Name 12", with its strength if it has one.
fn mustered(line: &str) -> Vec<String> {
    let game = TestGame::new("freeform", "").after(line);
    let state = game.state();
    let told = |unit: &crate::rules::Unit| {
        let strength = state.strength_stat(unit).map(|stat| format!(" = {}", unit.stat(stat))).unwrap_or_default();
        format!("{}: {}{strength}", unit.side.as_deref().unwrap_or_default(), unit.name)
    };
    state.units.iter().map(told).collect()
}

#[test]
fn a_strength_may_be_given_in_many_ways() {
    for line in [
        "French: Old Guard 12, Cuirassiers 6",
        "The French have the Old Guard at 12 and the Cuirassiers at 6",
        "I'm playing the French with Old Guard (12) and Cuirassiers (6)",
        "On the French side we've got the Old Guard, strength 12, and the Cuirassiers, strength 6.",
        "French - Old Guard 12 figures / Cuirassiers with 6",
        "Add Old Guard 12 and Cuirassiers 6 to the French please",
        "The French have two regiments: Old Guard (12 men) and Cuirassiers (6 riders)",
    ] {
        assert_eq!(mustered(line), ["french: Old Guard = 12", "french: Cuirassiers = 6"], "{line}");
    }
}

#[test]
fn one_strength_can_be_for_each() {
    let line = "Klingons have the Amar and the Groth, 30 hull each";
    assert_eq!(mustered(line), ["klingons: Amar = 30", "klingons: Groth = 30"]);
}

#[test]
fn what_a_unit_is_made_of_is_its_strength_and_not_more_units() {
    assert_eq!(mustered("Soviets: Red Platoon (5 tanks)"), ["soviets: Red Platoon = 5"]);
    let line = "Finns: a 9-man ski squad and a 2-man sniper team";
    assert_eq!(mustered(line), ["finns: Ski Squad = 9", "finns: Sniper Team = 2"]);
    assert_eq!(mustered("RAF has 92 Squadron with 12 aircraft"), ["raf: 92 Squadron = 12"]);
}

#[test]
fn a_letter_a_calibre_or_a_number_in_a_series_is_part_of_the_name() {
    assert_eq!(
        mustered("British: A Company (10 men) and a Sherman (76mm)"),
        ["british: A Company = 10", "british: Sherman (76mm)"]
    );
    assert_eq!(mustered("British: Sherman 1, Sherman 2"), ["british: Sherman 1", "british: Sherman 2"]);
}

#[test]
fn numbers_that_could_be_names_or_strengths_are_asked_about() {
    let doubt = TestGame::new("freeform", "").session.enter("Japanese: Akagi 14, Kaga 15").unwrap_err();
    let readings: Vec<_> = doubt.readings()[..2].iter().map(|reading| mustered(reading.line())).collect();
    assert_eq!(
        readings,
        [["japanese: Akagi = 14", "japanese: Kaga = 15"], ["japanese: Akagi 14", "japanese: Kaga 15"]]
    );
}

#[test]
fn a_list_of_something_else_adds_no_unit() {
    for line in [
        "Points limit: Elves 1500, Dwarves 1500",
        "Movement: infantry 6, cavalry 12",
        "Club night, table 4, round 2 of 3",
    ] {
        let mut game = TestGame::new("freeform", "");
        drop(game.session.enter(line));
        assert!(game.state().units.is_empty() && game.state().sides.is_empty(), "{line}");
    }
}

#[test]
fn a_year_in_a_list_is_no_unit() {
    let mut game = TestGame::new("freeform", "");
    drop(game.session.enter("Blue: 3025"));
    assert!(game.state().units.iter().all(|unit| unit.name != "3025"));
}

#[test]
fn two_players_take_their_sides_with_only_a_comma_between() {
    for line in ["I play the Greeks, Anna plays the Persians", "I had the Greeks, Anna had the Persians"] {
        let mut game = TestGame::new("freeform", "").after("side greeks Greeks; side persians Persians");
        game.play(line);
        let player = |side: &str| game.state().players.get(side).cloned().unwrap_or_default();
        assert_eq!([player("greeks"), player("persians")], ["me", "Anna"], "{line}");
        assert!(game.state().units.is_empty(), "{line}");
    }
}

#[test]
fn the_other_side_s_name_is_no_new_unit_without_a_question() {
    for line in ["Me Stormcast, Anna Skaven", "Me: Stormcast, Anna: Skaven"] {
        let mut game = TestGame::new("freeform", "").after("side stormcast Stormcast; side skaven Skaven");
        assert!(game.refuse(line).message().contains("is a side"), "{line}");
    }
}
