//! Hex numbers, and maps of hexes.

use super::*;
use crate::rules::Length;

#[test]
fn four_digits_are_a_hex_where_they_can_be_nothing_else() {
    for (lines, kept) in [
        ("ri move 0614", "rifles move to \"0614\""),
        ("ri move hex 1214", "rifles move to \"1214\""),
        ("ri move to 1214 3", "rifles move to \"1214\" 3"),
        ("place ra 0412; ri advance 1214", "rifles advance to \"1214\""),
        ("map hexes 20x15; ri move 1214", "rifles move to \"1214\""),
        ("ri fire at 0614", "rifles fire \"at hex 0614\""),
        ("ri move 1200", "rifles move 1200"),
        ("ri move 1214in", "rifles move 1214"),
        ("terrain wood Hag Wood 0412 0413", "terrain wood \"Hag Wood\" 0412 0413"),
        ("terrain hill Hill 1014 10,10", "terrain hill \"Hill 1014\" 10,10"),
    ] {
        assert_eq!(stored(&battle(lines)), kept);
    }
    assert_eq!(battle("ri move 0614").unit("rifles").place.as_ref().unwrap().to_string(), "0614");
}

#[test]
fn a_hex_in_doubt_or_off_the_map_is_refused() {
    let mut game = battle("");
    assert_eq!(game.refuse("ri move 1214").message(), "is 1214 a hex, or a distance?");
    assert_eq!(game.refuse("ri flumph 0614").message(), "did it go to hex 0614?");
    game.play("map hexes 10x12 odd");
    for line in ["ri move 0613", "place ri 1101", "terrain wood 0101 1101", "unit gun place=1101"] {
        assert!(game.refuse(line).message().contains("off the map"), "{line}");
    }
}

#[test]
fn a_stored_distance_stays_a_distance_among_hexes() {
    let events = run_stored(&battle("place ra 0412"), "rifles move 1214");
    assert!(matches!(events[1], Event::Moved { to: None, distance: Some(far), .. } if far == Length::inches(1214)));
}
