//! A refereed game does the same for an order in English as for its shorthand.

use super::*;
use crate::event::Roller;
use crate::games;
use crate::play::Setup;
use crate::rules::RulesFile;

/// Plays each pair of lines in two games, which must stay alike.
#[track_caller]
fn agree(start: impl Fn() -> TestGame, orders: &[(&str, &str)]) {
    let (mut spoken, mut typed) = (start(), start());
    for (sentence, shorthand) in orders {
        spoken.play(sentence);
        typed.play(shorthand);
        assert!(spoken.events() == typed.events(), "{sentence}: {:?}", inputs(&spoken));
    }
}

fn sturm() -> TestGame {
    TestGame::new("sturm", "scenario=own").after(
        r#"unit sherman1 "Sherman 1" side=british type=tank; unit sherman2 "Sherman 2" side=british type=tank
        unit panther side=germans type=tank; next = 10 10"#,
    )
}

#[test]
fn the_patrol() {
    agree(
        || TestGame::new("patrol", ""),
        &[
            ("The patrol moves 3 inches", "move 3"),
            ("we lie low", "wait"),
            ("I turn over the nine of diamonds", "card 9d"),
            ("I rolled a two", "2"),
        ],
    );
}

#[test]
fn squads() {
    agree(
        || TestGame::new("squads", "").after("next = 2"),
        &[
            ("Keen's squad moves to 10,12", "move s1 to 10,12"),
            ("Keen's squad is shot at by Dorn's squad", "fire v1 s1"),
            ("seven", "7"),
        ],
    );
}

#[test]
fn sturm_tanks() {
    agree(sturm, &[("Sherman 1 fires at the Panther at 12 inches, in cover", "fire sherman1 panther 12 cover")]);
    agree(sturm, &[("the Panther was shelled by sherman two, range 9", "fire sherman2 panther 9")]);
}

#[test]
fn the_home_guard() {
    agree(
        || TestGame::new("homeguard", ""),
        &[
            ("Start the game", "next"),
            ("it's a four", "4"),
            ("The platoon changes into line, betting 3", "form line 3"),
        ],
    );
}

#[test]
fn rattenkrieg() {
    agree(
        || TestGame::new("rattenkrieg", "").after("next = 3 2"),
        &[
            ("Give the mg 2 and the rifles 3", "allot mg 2 rifles 3"),
            ("The rifle team goes into the hall", "move rifles hall"),
            ("The rifles storm the parlour with a grenade", "storm rifles parlour grenade"),
        ],
    );
}

#[test]
fn a_rule_pack() {
    let skirmish = || {
        let file = RulesFile::new("skirmish.toml", include_bytes!("../../../../packs/skirmish.toml")).unwrap();
        let rules = games::check(&file).unwrap().accept().unwrap().0;
        let (dice, cards) = (Roller::Auto, Roller::Auto);
        TestGame::set_up(Setup { rules, title: "Test".into(), seed: "1".into(), dice, cards, played: None })
    };
    let unit =
        if skirmish().session.enter("move watch").is_ok() { ("Town Watch", "watch") } else { ("Crows", "crows") };
    agree(skirmish, &[(&format!("The {} advance", unit.0), &format!("move {}", unit.1)), ("next phase", "next")]);
}

#[test]
fn an_order_in_doubt_is_asked_about() {
    let doubt = sturm().refuse("the Sherman fires at the Panther");
    assert_eq!(doubt.message(), "Which Sherman: 1 Sherman 1, 2 Sherman 2?");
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
