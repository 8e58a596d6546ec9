//! What a report leaves the reader with: who was lost, who has the credit, the points, the tables and the date.

use super::*;
use crate::event::Roller;
use crate::play::Setup;
use crate::report::{Format, Table};

const GANGS: &str = "Rats: Mags, Boomer, Twitch, Sal\nSaints: Deacon, Halo, Vex, Brick\n";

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
    assert_has(&ending(&game), "Tarigo, which sank Mohawk");
}

#[test]
fn the_winners_last_kill_is_credited_though_others_did_more() {
    let game = from_notes(&format!(
        "{GANGS}Turn 1\nMags charges Vex\nMags kills Vex\nBoomer charges Brick\nBoomer kills Brick\n\
         Halo charges Twitch\nHalo kills Twitch\nTurn 2\nSal kills Deacon\nRats win"
    ));
    assert_has(&ending(&game), "The last word went to Sal, who killed Deacon");
}

#[test]
fn bare_points_are_left_to_the_heading_and_the_story_tells_only_how_the_gap_changed() {
    let turn = |british, germans| format!("turn; score british +{british}; score germans +{germans}; rifles advance;");
    // The score runs 3-1, 4-2, 5-5, 6-8, 7-12, 11-13, 12-14, 13-15.
    let turns = [(3, 1), (1, 1), (1, 3), (1, 3), (1, 4), (4, 1), (1, 1), (1, 1)].map(|(a, b)| turn(a, b));
    let story = battle(&skirmish(&turns.concat()).after("end germans"));
    let scores: Vec<&str> = story.split_inclusive('.').map(str::trim).filter(|own| !own.contains("Section")).collect();
    let expected = [
        "By the end of the turn the Germans had drawn level.",
        "When the points were counted, the Germans were in front.",
        "As the turn ended, the Germans had pulled five points clear.",
        "By the end of the turn the British had cut the gap to two points.",
        "The British went into the last turn with two points to make up.",
    ];
    assert_eq!(scores, expected);
}

#[test]
fn a_score_is_told_after_the_turns_play_and_never_as_the_result_of_its_last_deed() {
    let story = battle(&skirmish(
        "turn; score british +1; gren advance; turn; score germans +3 for the mill; rifles fire gren 0/4; turn",
    ));
    assert_has(&story, "three points for the mill.");
    assert!(story.ends_with("missed. As the turn ended, the Germans had snatched the lead."), "{story}");
}

#[test]
fn a_reason_for_points_is_given_the_first_time_only() {
    let story = battle(&skirmish(&"turn; rifles advance; score british +1 for the mill;".repeat(3)));
    assert_eq!(story.matches("for the mill").count(), 1, "{story}");
}

const BRUTES: &str = "Heroes: Brand (14 hp), Pip (9 hp)\nOrcs: 3x Orc Brute (6 hp), Grukk (9 hp)\nTurn 1\n";

#[test]
fn units_that_differ_only_by_a_number_are_named_together() {
    let game = from_notes(&format!(
        "{BRUTES}The Orc Brutes attack Pip and kill him\nBrand kills Orc Brute 1\nBrand kills Orc Brute 3\n\
         Grukk loses 2 hp\nHeroes win"
    ));
    let text = markdown(&game);
    for wanted in ["3 Orc Brutes (6 hit points each)", "Killed (Orc Brutes, turn 1)", "killed two of the Orc Brutes"] {
        assert_has(&text, wanted);
    }
    let guns = skirmish("unit a \"Pak 38\" side=germans; unit b \"Pak 40\" side=germans; turn; remove a; remove b");
    assert_has(&ending(&guns.after("end british")), "the Pak 38 and the Pak 40");
}

#[test]
fn a_short_story_in_the_players_words_has_one_table_though_every_strength_is_known() {
    let game = from_notes(&format!("{BRUTES}Grukk hits Pip for 4 damage\nBrand kills Grukk\nHeroes win"));
    let [table] = &tables(&game, Part::Bill)[..] else { panic!("{}", markdown(&game)) };
    assert_eq!(table.rows, [["Heroes", "Pip", "In action; 5 of 9 left"], ["Orcs", "Grukk", "Killed (Brand, turn 1)"]]);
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

    let dated = from_notes(&format!("# The ford, 14 February 2026\n{GANGS}Turn 1\nMags kills Vex"));
    assert_eq!(document(&dated).byline, "14 February 2026");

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
