mod corrections;
mod english;
mod hexes;
mod names;
mod percentile;
mod properties;
mod rule_changes;
mod several_phones;
mod shorthand;
mod standing;
mod table_commands;
mod the_table;
mod turns;
mod undo_and_replay;
mod whatifs;

use super::testing::TestGame;
use crate::event::{Event, Rolled};

const FORCES: &str =
    "side blue; side red; unit rifles \"1 Section\" side=blue men=8 morale=7; unit raiders side=red men=9; turn";

fn battle(lines: &str) -> TestGame {
    TestGame::new("freeform", "").after(FORCES).after(lines)
}

fn patrol(lines: &str) -> TestGame {
    TestGame::new("patrol", "").after(lines)
}

fn inputs(game: &TestGame) -> Vec<String> {
    game.session.entries(game.session.head()).map(|entry| entry.unwrap().input).collect()
}

fn rolls(game: &TestGame) -> Vec<Rolled> {
    game.events()
        .into_iter()
        .filter_map(|event| if let Event::Rolled(roll) = event { Some(*roll) } else { None })
        .collect()
}

/// The last input, after checking that the journal gives the same facts when it is run again.
#[track_caller]
fn stored(game: &TestGame) -> String {
    assert_eq!(crate::play::audit(&game.session, game.session.head()).unwrap().difference, None);
    inputs(game).pop().unwrap()
}

/// The facts that a line from the journal would give now.
fn run_stored(game: &TestGame, input: &str) -> Vec<Event> {
    let mut position = game.session.position().clone();
    let line = position.read_stored(input).unwrap();
    position.take(&line, &mut crate::referee::Supply::new("1")).unwrap().remove(0).events
}

/// The number of the first entry with this input.
fn entry(game: &TestGame, input: &str) -> String {
    game.session
        .entries(game.session.head())
        .map(Result::unwrap)
        .find(|entry| entry.input == input)
        .unwrap()
        .n
        .to_string()
}
