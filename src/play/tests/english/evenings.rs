//! Whole evenings of model-written notes, in which one slip would spoil all that follows.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::*;
use crate::play::{Script, plan_load};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Ending {
    winner: String,
    turn: u32,
    #[serde(default)]
    scores: BTreeMap<String, i64>,
    #[serde(default)]
    doubts: usize,
    units: String,
}

/// "Able 7", "Tiger", "Baker fled by Tiger".
fn standings(game: &TestGame) -> Vec<String> {
    let (state, events) = (game.state(), game.events());
    let credit = |id: &str| {
        let removal = |event: &Event| match event {
            Event::UnitRemoved { unit, by, .. } if unit == id => Some(by.clone()),
            _ => None,
        };
        events.iter().rev().find_map(removal).flatten().map(|by| format!(" by {}", state.name_of(&by)))
    };
    let standing = |unit: &crate::rules::Unit| match (&unit.fate, state.strength_stat(unit)) {
        (Some(fate), _) => format!("{} {fate}{}", unit.name, credit(&unit.id).unwrap_or_default()),
        (None, Some(stat)) => format!("{} {}", unit.name, unit.stat(stat)),
        (None, None) => unit.name.to_string(),
    };
    state.units.iter().map(standing).collect()
}

#[test]
fn every_evening_ends_as_its_notes_say() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/english/evenings");
    let read = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    let endings: BTreeMap<String, Ending> = toml::from_str(&read("endings.toml")).unwrap();
    assert_eq!(endings.len() + 1, folder.read_dir().unwrap().count());
    let mut faults = Vec::new();
    for (name, ending) in endings {
        let mut game = TestGame::new("freeform", "");
        let notes = Script { keeps_doubts: true, ..Script::new("notes.txt", read(&format!("{name}.txt"))) };
        let heard = game.session.write(|session| plan_load(session, &notes)).unwrap().heard;
        let doubts: Vec<_> = heard.iter().filter(|line| line.doubt.is_some()).map(|line| &line.sentence.text).collect();
        let state = game.state();
        let winner = state.result.as_ref().map(|result| result.winner.as_deref().unwrap_or("draw"));
        let scores: BTreeMap<_, _> = state.scores.iter().map(|(side, score)| (side.to_string(), *score)).collect();
        let units: Vec<&str> = ending.units.trim().split([';', '\n']).map(str::trim).collect();
        let is_right = (winner, state.turn, &scores) == (Some(&ending.winner), ending.turn, &ending.scores)
            && standings(&game) == units
            && doubts.len() <= ending.doubts;
        if !is_right {
            faults.push(format!("{name}: {winner:?} {} {scores:?} {:?} {doubts:?}", state.turn, standings(&game)));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
