//! Plain English, from the typed line to the journal.

mod corpus;
mod evenings;
mod forces;
mod groups;
mod notes;
mod openings;
mod pronouns;
mod properties;
mod refereed;
mod tolls;

use super::*;
use crate::journal::Entry;
use crate::play::{Correction, WhatIf};

const FARM: &str = r#"side british British; side germans Germans
    unit able "Able Section" side=british men=10; unit baker "Baker Section" side=british men=10
    unit sherman side=british; unit hq "Platoon HQ" side=germans men=3; unit gren Grenadiers side=germans men=10; turn"#;

fn farm(lines: &str) -> TestGame {
    TestGame::new("freeform", "").after(FARM).after(lines)
}

fn entries(game: &TestGame) -> Vec<Entry> {
    game.session.entries(game.session.head()).map(Result::unwrap).collect()
}

fn men<const N: usize>(game: &TestGame, units: [&str; N]) -> [i64; N] {
    units.map(|id| game.unit(id).stat("men"))
}

#[test]
fn the_reply_says_what_changed_on_both_sides() {
    let mut game = farm("");
    let reply = game.play("Baker assaults the HQ, kills one, loses three");
    assert_eq!(reply, "Baker Section assaulted Platoon HQ: 1 killed, 2 left. Baker Section: 3 killed, 7 left.");
    assert_eq!(men(&game, ["baker", "hq"]), [7, 2]);
}

#[test]
fn english_that_looks_like_shorthand_is_not_taken_for_it() {
    for line in [
        "able fires at grenadiers 2 killed",
        "able fires from the hedge at grenadiers -2",
        "able shoots grenadiers killed 2",
        "able kill 2 grenadiers",
    ] {
        assert_eq!(men(&farm(line), ["able", "gren"]), [10, 8], "{line}");
    }
    let game = farm("sherman knocked out hq");
    assert!(game.unit("sherman").in_play() && !game.unit("hq").in_play());
}

#[test]
fn a_name_with_a_dash_and_a_number_is_no_change_to_a_stat() {
    let game = farm("unit tanks \"T-34 Platoon\" side=germans men=5; sherman fire T-34 -1");
    assert_eq!(men(&game, ["tanks"]), [4]);
    assert_eq!(["sherman", "tanks"].map(|id| game.unit(id).stats.get("t").copied()), [None, None]);
}

#[test]
fn a_doubt_writes_nothing_and_offers_its_readings() {
    let mut game = farm("");
    let doubt = game.refuse("the section fires at the grenadiers and kills 2");
    assert_eq!(doubt.message(), "Which section: 1 Able Section, 2 Baker Section?");
    let [_, baker, note] = doubt.readings() else { panic!("{doubt}") };
    assert_eq!(note.label(), "Keep it as a note");
    game.play(baker.line());
    let entry = entries(&game).pop().unwrap();
    assert_eq!(entry.sentence, "the section fires at the grenadiers and kills 2");
    assert_eq!((game.state().last_action.as_ref().unwrap().actor.as_str(), men(&game, ["gren"])), ("baker", [8]));
}

#[test]
fn a_word_that_matters_is_never_dropped_or_kept_as_a_note() {
    for line in [
        "Able fires at the grenadiers and kills 11",
        "Able fires at the Tiger and kills 2",
        "Dog Section loses 2",
        "Able and the grenadiers fight, 3 die",
        "Able kills some grenadiers",
        "Able maybe kills 2 grenadiers",
        "Able is down to 12",
    ] {
        farm("").refuse(line);
    }
}

#[test]
fn a_remark_is_a_note_and_the_reply_says_so() {
    let mut game = farm("");
    let before = game.state().digest();
    for remark in ["I hope Able can destroy the HQ next turn", "These dice hate me"] {
        assert!(game.play(remark).contains("note"), "{remark}");
        assert!(matches!(game.events().last(), Some(Event::Noted { text, .. }) if text == remark));
    }
    assert_eq!(game.state().digest(), before);
}

#[test]
fn one_undo_takes_back_a_whole_sentence() {
    let mut game = farm("");
    let before = game.state().digest();
    game.play("Able kills 2 grenadiers and takes the farm for 3 VP");
    assert_eq!(game.state().scores.get("british"), Some(&3));
    assert_eq!(game.after("undo").state().digest(), before);
}

#[test]
fn a_taught_word_has_all_its_forms_and_an_old_entry_keeps_its_meaning() {
    let mut game = farm("word skrag = kill; Able skragged two grenadiers; Baker skrags 3 of the grenadiers");
    assert_eq!(men(&game, ["gren"]), [5]);
    // The later entries are run again with the word meaning something else.
    let taught = entries(&game).iter().find(|entry| entry.input.contains("word skrag")).unwrap().n;
    game.session.write(|session| Correction::amend(taught, "word skrag = heal").plan(session)).unwrap();
    assert_eq!(men(&game, ["gren"]), [5]);
    assert_eq!(entries(&game).pop().unwrap().sentence, "Baker skrags 3 of the grenadiers");
}

#[test]
fn corrections_and_what_ifs_can_be_said_in_english() {
    let mut game = farm("Able fires at the grenadiers and kills 2");
    let shot = game.session.head();
    game.play("Baker kills one grenadier");
    let supposed = game.what_if(&WhatIf::new(shot, "Able fires at the grenadiers and kills 5"));
    assert_eq!(supposed.after.state.unit("gren").unwrap().stat("men"), 4);
    game.play("switch main");
    game.session.write(|session| Correction::amend(shot, "Able missed the grenadiers").plan(session)).unwrap();
    assert_eq!(men(&game, ["gren"]), [9]);
}

#[test]
fn a_player_a_reroll_and_a_return_can_be_said() {
    let game = farm("Anna plays the British; I am playing the Germans; We score 2");
    assert_eq!(game.state().players.get("british").map(|name| &**name), Some("Anna"));
    assert_eq!(game.state().scores.get("germans"), Some(&2));

    let game = farm("roll 3d6 = 1 4 5; I re-roll the 1 and get a 6");
    assert_eq!(game.state().digest(), farm("roll 3d6 = 1 4 5; reroll 1 = 6").state().digest());
    assert!(entries(&game).iter().any(|entry| entry.sentence == "I re-roll the 1 and get a 6"));

    let game = farm("Able wipes out the grenadiers; The grenadiers come back with 4 men");
    assert!(game.unit("gren").in_play());
    assert_eq!(men(&game, ["gren"]), [4]);
}

#[test]
fn a_sentence_that_begins_with_a_commands_word_is_not_that_command() {
    let game = farm("Title was decided by a coin toss.; Photo of the table is on my phone.; It rained.");
    assert_eq!(game.events().iter().filter(|event| matches!(event, Event::Noted { .. })).count(), 3);
    assert_eq!(game.state().digest(), farm("").state().digest());
}

#[test]
fn shorthand_keeps_its_meaning_beside_words_that_english_would_read() {
    let game = farm("able capture \"the hill\"; sherman smoke");
    assert!(game.state().units.iter().all(|unit| unit.in_play() && unit.tags.is_empty()));
    assert!(!farm("able +down; gren fire sherman hit 22\" knocked out").unit("sherman").in_play());
}
