//! What a report leaves the reader with: who was lost, who has the credit, the points, the tables and the date.

use super::*;
use crate::event::Roller;
use crate::play::{Script, Setup, plan_load};
use crate::report::{Format, Table};

const GANGS: &str = "Rats: Mags, Boomer, Twitch, Sal\nSaints: Deacon, Halo, Vex, Brick\n";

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

fn tables(game: &TestGame, part: Part) -> Vec<Table> {
    let table = |block: &Block| if let Block::Table(own) = block { Some(own.clone()) } else { None };
    blocks_of(&document(game), part).filter_map(table).collect()
}

#[test]
fn a_unit_that_has_broken_is_among_the_losses_unless_it_fought_on() {
    let lines = "turn; remove bren destroyed; tag rifles +broken; tag gren +routed; turn";
    let text = ending(&skirmish(lines).after("end germans"));
    assert_has(&text, "the British had lost the Bren team, and 1 Section had broken.");
    assert_has(&text, "The Germans had seen the grenadiers break.");
    let text = ending(&skirmish(lines).after("rifles fire stug -1; end germans"));
    assert_has(&text, "the British had lost the Bren team.");
}

#[test]
fn losses_that_were_never_told_apart_are_counted() {
    let game = from_notes("Wardens: Elara, Odo\nOrcs: Grukk, Nizzle")
        .after("unit b1 \"Brute 1\" side=orcs; unit b2 \"Brute 2\" side=orcs; unit b3 \"Brute 3\" side=orcs")
        .after("turn; remove b1 killed; remove b3 killed; remove grukk killed; end wardens");
    assert_has(&ending(&game), "had lost Grukk and two of the Brutes.");
}

#[test]
fn a_kill_is_credited_though_the_end_is_on_the_next_line() {
    let forces = "Navy: destroyers Jervis and Mohawk\nItalians: destroyers Tarigo and Lampo\nTurn 1\n";
    let game = from_notes(&format!(
        "{forces}Tarigo fires torpedoes at Mohawk, double 6, two hits!\nMohawk sinks\nItalians win"
    ));
    let text = ending(&game);
    assert!(text.split(". ").any(|own| own.starts_with("Tarigo ") && own.contains("Mohawk")), "{text}");
}

#[test]
fn the_winners_last_kill_is_credited_though_others_did_more() {
    let game = from_notes(&format!(
        "{GANGS}Turn 1\nMags charges Vex\nMags kills Vex\nBoomer charges Brick\nBoomer kills Brick\n\
         Halo charges Twitch\nHalo kills Twitch\nTurn 2\nSal kills Deacon\nRats win"
    ));
    let text = ending(&game);
    assert!(text.split(". ").any(|own| own.starts_with("Sal ") && own.contains("Deacon")), "{text}");
}

#[test]
fn a_turns_bare_points_are_told_together_and_no_two_turns_alike() {
    let turn = "turn; rifles fire gren -1; score british +2; gren fire rifles -1; score germans +1; \
        bren fire gren -1; score british +1;";
    let story = battle(&skirmish(&turn.repeat(4)));
    let scorings: Vec<&str> =
        story.split(". ").filter(|own| own.contains("three points and the Germans one")).collect();
    let verbs: std::collections::BTreeSet<_> = scorings.iter().filter_map(|own| own.split("British ").nth(1)).collect();
    assert_eq!((scorings.len(), verbs.len()), (4, 4), "{story}");
    assert!(!story.contains("a point") && !story.contains("two points"), "{story}");
}

const CLOSE_GAME: &str = "turn; held hill by rifles; score british +1; turn; held hill by gren; score germans +2";

#[test]
fn tables_of_points_and_ground_are_for_a_story_that_is_long_or_has_been_edited() {
    let captions = |more: &str| -> Vec<String> {
        let game = skirmish(CLOSE_GAME).after(more).after("end germans");
        tables(&game, Part::Result).into_iter().map(|table| table.caption).collect()
    };
    assert_eq!(captions("turn"), [""; 0]);
    assert_eq!(captions(&"turn;".repeat(7)), ["The score", "Who held what"]);
    assert_eq!(captions("omit @turn:1"), ["The score", "Who held what"]);
    let text = markdown(&skirmish(CLOSE_GAME).after("end germans"));
    assert!(text.contains("(British 1, Germans 0)") && text.contains("(Germans 2, British 1)"), "{text}");
}

#[test]
fn ground_has_no_column_where_the_record_may_lack_a_holder() {
    let game = from_notes(&format!(
        "{GANGS}Turn 1\nTwitch grabs the crate\nMags takes the bridge\nBoomer takes the mill\nSal takes the tower\n\
         Turn 2\nDeacon takes the bridge\nHalo kills Boomer\nnote Somehow they seize the tower\nTurn 9\nSaints win"
    ));
    assert_eq!(game.state().held.iter().count(), 4);
    let [table] = &tables(&game, Part::Result)[..] else { panic!("{}", markdown(&game)) };
    assert_eq!(table.header, ["Turn", "Bridge"]);
    assert_eq!(table.rows, [["1", "Rats"], ["2–9", "Saints"]]);
    assert_has(&ending(&game), "At the end the Saints held the bridge.");
}

#[test]
fn a_bill_of_fates_is_one_table_of_those_who_suffered_and_only_if_it_adds_to_the_story() {
    let play = "Turn 1\nMags kills Vex\n";
    assert!(tables(&from_notes(&format!("{GANGS}{play}Rats win")), Part::Bill).is_empty());
    let forces = "Rats: Mags, Juves (6 men)\nSaints: Deacon, Vex\n";
    let game = from_notes(&format!("{forces}{play}Juves lose 2 men\nRats win"));
    let [table] = &tables(&game, Part::Bill)[..] else { panic!("{}", markdown(&game)) };
    assert_eq!(table.rows, [["Rats", "Juves", "In action; 4 of 6 left"], ["Saints", "Vex", "Killed (Mags, turn 1)"]]);
}

/// The clock of the tests stands at 7 March 2026.
#[test]
fn the_day_of_typing_up_is_not_given_as_the_day_of_play() {
    let (notes, lonelog) =
        ("turn\nrifles advance\nturn", |game: &TestGame| quick().format(Format::Lonelog).text(&game.session).unwrap());
    let typed_up = loaded(TestGame::new("freeform", "").after(FORCES), notes).after("end british");
    assert_eq!(document(&typed_up).byline, "Written up on 7 March 2026");
    assert!(!lonelog(&typed_up).contains("start_date"));

    let live = from_notes(&FORCES.replace("; ", "\n")).after(notes);
    assert_eq!(document(&live).byline, "7 March 2026");
    assert_has(&lonelog(&live), "start_date: 2026-03-07\n");

    let (rules, played) = ((*live.state().rules).clone(), "2025-11-02".parse().ok());
    let setup = Setup {
        rules,
        title: "Test".into(),
        seed: "1".into(),
        dice: Roller::Table,
        cards: Roller::Table,
        played,
        sequel: None,
    };
    assert_eq!(document(&loaded(TestGame::set_up(setup).after(FORCES), notes)).byline, "2 November 2025");
}
