//! "6 Goblins" in a list, and counts that are given to several numbered units at once.

use super::*;
use crate::play::{Doubt, Script, doubts_in, plan_load};

fn notes(foes: &str, play: &str) -> Script {
    Script::new("notes.txt", format!("Heroes\n- Brom\n- Mira\n\nFoes\n- {foes}\n- Boss\n\nTurn 1\n{play}\n"))
}

fn loaded(script: &Script) -> TestGame {
    let mut game = TestGame::new("freeform", "");
    game.session.write(|session| plan_load(session, script)).unwrap();
    game
}

fn doubts(script: &Script) -> Vec<Doubt> {
    doubts_in(&TestGame::new("freeform", "").session, script).unwrap()
}

/// The strength of each foe in play but the boss, or 0 if it has none.
fn foes(game: &TestGame) -> Vec<i64> {
    let state = game.state();
    let units = state.units_of("foes").filter(|unit| unit.in_play() && unit.id != "boss");
    units.map(|unit| state.strength_stat(unit).map_or(0, |stat| unit.stat(stat))).collect()
}

#[test]
fn many_of_a_kind_are_one_unit_and_a_few_machines_are_several() {
    for (listed, expected) in [
        ("6 Goblins", &[6][..]),
        ("12 Spitfires", &[12]),
        ("four henchmen", &[4]),
        ("3 Shermans", &[0; 3]),
        ("6 Goblins (2 wounds each)", &[2; 6]),
    ] {
        assert_eq!(foes(&loaded(&notes(listed, ""))), expected, "{listed}");
    }
    assert_eq!(foes(&TestGame::new("freeform", "").after("Foes: 12 Spitfires")), [12]);
}

#[test]
fn a_few_creatures_are_asked_about_unless_the_notes_tell_them_apart() {
    let script = notes("3 Trolls", "");
    let doubt = doubts(&script).remove(0);
    assert_eq!(doubt.error.message(), "Are the Trolls one unit, or 3?");
    for (reading, expected) in doubt.error.readings().iter().zip([&[3][..], &[0; 3]]) {
        let settled = vec![(doubt.sentence.clone(), reading.line().to_owned())];
        assert_eq!(foes(&loaded(&Script { settled, ..script.clone() })), expected);
    }
    assert_eq!(foes(&loaded(&notes("3 Trolls", "Brom kills a troll"))), [0; 2]);
}

#[test]
fn the_dead_of_a_group_are_so_many_of_its_members() {
    for play in [
        "Brom attacks the Goblins and kills two of them.",
        "Brom attacks the Goblins and kills two.",
        "Brom attacks the Goblins, 2 dead",
        "Brom attacks the Goblins. Two are killed.",
        "Brom kills two Goblins",
        "Brom kills two of the Goblins",
        "The Goblins charge Brom\nTwo of them are killed",
        "Brom kills a goblin\nMira kills another goblin",
    ] {
        assert_eq!(foes(&loaded(&notes("6 Goblins (2 wounds each)", play))), [2; 4], "{play}");
    }
}

#[test]
fn harm_to_a_group_is_asked_about_unless_it_is_for_each() {
    for play in ["Brom hits the Goblins for 1 damage", "The Goblins take 1 wound", "Brom kills seven Goblins"] {
        assert_eq!(doubts(&notes("6 Goblins (2 wounds each)", play)).len(), 1, "{play}");
    }
    assert_eq!(foes(&loaded(&notes("6 Goblins (2 wounds each)", "The Goblins take 1 wound each"))), [1; 6]);
    assert_eq!(
        doubts(&notes("3x rifle squad (10 men)", "Brom shoots the rifle squads and kills two of them")).len(),
        1
    );
}

#[test]
fn a_count_of_two_units_is_not_taken_off_both() {
    farm("Able and Baker advance").refuse("Two of them are killed");
}

#[test]
fn men_who_are_all_dead_leave_no_strength() {
    for line in ["Grenadiers all dead", "Able fires at the grenadiers, all dead", "Able wipes out the grenadiers"] {
        let game = farm(line);
        assert_eq!((game.unit("gren").in_play(), men(&game, ["gren"])), (false, [0]), "{line}");
    }
    assert_eq!(men(&farm("The grenadiers surrender"), ["gren"]), [10]);
}
