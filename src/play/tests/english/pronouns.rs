//! Who is meant, where a sentence leaves it to a pronoun or leaves it unsaid.

use super::*;

const DUNGEON: &str = "Heroes: Brom (12 hp), Mira (8 hp); Orcs: Grak (14 hp), Troll (20 hp); turn";

fn dungeon(lines: &str) -> TestGame {
    TestGame::new("freeform", "").after(DUNGEON).after(lines)
}

#[test]
fn a_pronoun_that_could_be_either_party_is_asked_about() {
    for (before, line) in [
        ("Grak swings at Brom and misses", "He takes 4 from the counterattack"),
        ("", "Brom stands over Mira as the Troll hits him for 1"),
        ("", "Brom charges the Troll but it deals 3 damage"),
        ("", "Brom hits the Troll for 1, Mira for 2"),
        ("", "The Troll picks up Brom and throws him at Mira, 2 damage each"),
    ] {
        dungeon(before).refuse(line);
    }
}

#[test]
fn whoever_hits_first_is_the_one_who_was_charged() {
    let game = dungeon("Brom charges the Troll but it hits first for 3");
    assert_eq!(["brom", "troll"].map(|id| game.unit(id).stat("hp")), [9, 20]);
}

#[test]
fn fire_does_not_fall_on_those_that_it_comes_from() {
    for line in
        ["Return fire from the grenadiers kills one", "Return fire kills one", "A volley from the grenadiers kills one"]
    {
        assert_eq!(men(&farm("Able fires at the grenadiers").after(line), ["able", "gren"]), [9, 10], "{line}");
    }
    farm("").refuse("A volley from the grenadiers kills two");
}

#[test]
fn an_attack_that_is_refused_is_not_recorded_unasked() {
    farm("").refuse("Able is ordered to charge but refuses");
}
