mod buildings;
mod fights;
mod forces;
mod impulses;
mod orders;

use crate::dice::Stream;
use crate::error::ErrorKind;
use crate::event::Roller;
use crate::play::testing::TestGame;
use crate::referee::play_out;
use crate::rules::Rules;

fn game(options: &str, lines: &str) -> TestGame {
    TestGame::new("rattenkrieg", options).after(lines)
}

fn house(lines: &str) -> TestGame {
    game("", lines)
}

/// The Germans have the move, and the rifles are in the hall. They and red1 in the parlour both have SCHNELL! 10.
fn at_the_door(options: &str, before: &str) -> TestGame {
    let level = "place rifles hall; set rifles schnell 10; set red1 schnell 10";
    game(options, &format!("{level}; {before}; next = 0 0; allot rifles 6"))
}

fn stat(game: &TestGame, unit: &str, stat: &str) -> i64 {
    game.unit(unit).stat(stat)
}

fn room(game: &TestGame, unit: &str) -> String {
    game.unit(unit).place.as_ref().map(ToString::to_string).unwrap_or_default()
}

fn achtung(game: &TestGame) -> (i64, i64) {
    (game.state().track("germans.achtung"), game.state().track("soviets.achtung"))
}

#[track_caller]
fn breaks_a_rule(game: &mut TestGame, line: &str, saying: &str) {
    let error = game.refuse(line);
    assert_eq!(error.kind(), ErrorKind::Rule, "{error}");
    assert!(error.message().contains(saying), "{error}");
}

/// How far the rifles beat red1 by, when the dice are level. Less than 0 if they lose.
fn edge(before: &str, order: &str) -> i64 {
    let mut game = at_the_door("", before);
    let lead = |game: &TestGame| stat(game, "rifles", "schnell") - stat(game, "red1", "schnell");
    let at_first = lead(&game);
    game.play(&format!("{order}; 3; 3"));
    lead(&game) - at_first
}
