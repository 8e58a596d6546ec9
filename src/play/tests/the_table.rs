//! The table's size and measure, and changes to its terrain.

use crate::play::Correction;
use crate::play::testing::TestGame;
use crate::referee::piece_reference;
use crate::rules::Measure;

fn table(lines: &str) -> TestGame {
    TestGame::new("freeform", "").after(lines)
}

fn pieces(game: &TestGame) -> Vec<String> {
    game.state().board.terrain.iter().map(piece_reference).collect()
}

fn place(game: &TestGame, unit: &str) -> String {
    game.unit(unit).place.as_ref().unwrap().to_string()
}

#[test]
fn a_size_is_in_feet_inches_or_centimetres() {
    for (typed, size, measure) in [
        ("6x4ft", "72,48", Measure::Feet),
        ("6' x 4.5'", "72,54", Measure::Feet),
        ("6 by 4 feet", "72,48", Measure::Feet),
        ("44\"x30\"", "44,30", Measure::Inches),
        ("180 x 120 cm", "180,120", Measure::Centimetres),
        ("6x4", "6,4", Measure::Inches),
    ] {
        let game = table(&format!("map {typed}"));
        assert_eq!((game.state().board.size.unwrap().to_string(), game.state().board.measure), (size.into(), measure));
        let stored = game.session.journal().entry(game.session.head()).unwrap().input;
        assert_eq!(table(&stored).state().digest(), game.state().digest(), "{stored}");
    }
    assert_eq!(table("map 72x48in").state().digest(), table("map 72x48").state().digest());
    assert_eq!(table("map 180x120cm; map 200x120").state().board.measure, Measure::Centimetres);
    for bad in ["6ft x 48in", "6x0ft", "6x4m", "99999x4ft"] {
        table("").refuse(&format!(":map {bad}"));
    }
}

#[test]
fn distances_on_a_table_of_centimetres_are_in_centimetres_and_rules_in_inches_object() {
    assert!(table("map 180x120cm; unit a men=5").play("a move 15").starts_with("A: move 15 cm."));
    assert!(TestGame::new("squads", "").refuse("map 180x120cm").message().contains("measure in inches"));
}

#[test]
fn a_stretched_table_keeps_everything_in_proportion() {
    let game = table("map 6x4; terrain wood 1,1 2,3; unit a men=5; place a 3,2; map 6x4ft stretch");
    assert_eq!((pieces(&game), place(&game, "a")), (vec!["\"wood\" 12,12 24,36".to_owned()], "36,24".into()));
    assert_eq!(place(&game.after("map 8x4ft"), "a"), "36,24");
}

#[test]
fn terrain_is_moved_renamed_and_removed_by_whatever_tells_it_from_the_rest() {
    let mut game = table("map 48x36; terrain wood 1,1 5,5; terrain wood 9,9 12,12; terrain mill \"the mill\" 20,20");
    game.play("unit a men=5; place a mill");
    assert_eq!(game.refuse(":map remove wood").message(), "the map has more than one wood");
    assert_eq!(game.refuse(":map move wood 9,9 to 47,9").message(), "50,12 is off the table");
    assert_eq!(game.refuse(":map rename mill").message(), "the new name is missing");
    game.play("map move wood 9,9 to 30,9; map remove wood 1,1; map rename the mill to Old Mill");
    assert_eq!(pieces(&game), ["\"wood\" 30,9 33,12", "\"Old Mill\" 20,20"]);
    assert_eq!(place(&game, "a"), "Old Mill");
    assert_eq!(game.refuse(":map remove wood 9,9").message(), "the map has no such wood");

    let game = table("map hexes 9x9; terrain wood 0101 0102; map move wood to 0303 0304");
    assert_eq!(pieces(&game), ["\"wood\" 0303 0304"]);
}

#[test]
fn a_change_keeps_to_its_piece_when_an_earlier_one_is_struck_out() {
    let mut game = table("map 48x36; terrain wood 1,1 5,5");
    let first = game.session.head();
    game.play("terrain wood 9,9 12,12; terrain wood 20,20; map rename wood 9,9 to to; map move \"to\" to 10,10");
    game.session.write(|session| Correction::strike(first).plan(session)).unwrap();
    assert_eq!(pieces(&game), ["\"to\" 10,10 13,13", "\"wood\" 20,20"]);
}

#[test]
fn a_table_s_corners_must_go_round_it() {
    let mut game = table("map 6x4ft");
    let plain = game.state().digest();
    for corners in ["0,90 90,90 0,0 90,0", "0,0 90,0 90,90 0,90", "0,90 40,90 90,90 0,0", "0,90 90,90 90,0"] {
        game.refuse(&format!(":map photo 0123456789abcdef.jpg {corners}"));
    }
    game.refuse(":map photo ../secret.jpg 0,90 90,90 90,0 0,0");
    game.play("map photo 0123456789abcdef.jpg 0,90 90,90 90,0 0,0");
    assert_ne!(game.state().digest(), plain);
    assert_eq!(game.after("map photo none").state().digest(), plain);
}
