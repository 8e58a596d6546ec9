//! Reports of small scripted games, and of many autoplayed ones.

mod editing;
mod formats;
mod hindsight;
mod many_games;
mod markup;
mod phrasing;
mod posting;
mod record;
mod sentences;
mod shape;
mod shorthand;
mod summing_up;
mod telling;
mod truth;

use super::{Block, Document, Part, Report};
use crate::play::testing::TestGame;
use crate::play::{Script, plan_load};

const FORCES: &str = "side british; side germans
    unit rifles \"1 Section\" side=british men=9; unit bren \"Bren team\" side=british men=3
    unit gren Grenadiers side=germans men=9; unit stug StuG side=germans hp=3";

fn skirmish(lines: &str) -> TestGame {
    TestGame::new("freeform", "").after(FORCES).after(lines)
}

fn loaded(mut game: TestGame, notes: &str) -> TestGame {
    game.session.write(|session| plan_load(session, &Script::new("notes.txt", notes))).unwrap();
    game
}

fn from_notes(notes: &str) -> TestGame {
    loaded(TestGame::new("freeform", ""), notes)
}

fn ending(game: &TestGame) -> String {
    prose(blocks_of(&document(game), Part::Result)).join(" ")
}

fn quick() -> Report {
    Report::new().without_simulation()
}

fn document(game: &TestGame) -> Document {
    quick().document(&game.session).unwrap()
}

fn markdown(game: &TestGame) -> String {
    quick().text(&game.session).unwrap()
}

fn blocks_of(document: &Document, part: Part) -> impl Iterator<Item = &Block> {
    let sections = document.sections.iter().filter(move |section| section.part == part);
    sections
        .flat_map(|section| section.blocks.iter().chain(section.episodes.iter().flat_map(|episode| &episode.blocks)))
}

/// The paragraphs that wardiary wrote.
fn prose<'a>(blocks: impl Iterator<Item = &'a Block>) -> Vec<&'a str> {
    let text = |block: &'a Block| match block {
        Block::Paragraph(paragraph) if !paragraph.by_player => Some(paragraph.text.as_str()),
        _ => None,
    };
    blocks.filter_map(text).collect()
}

fn battle(game: &TestGame) -> String {
    prose(blocks_of(&document(game), Part::Battle)).join(" ")
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no `{wanted}` in:\n{text}");
}
