//! Percentile dice, typed as they are thrown.

use super::*;
use crate::play::Correction;

fn totals(game: &TestGame) -> Vec<i64> {
    rolls(game).iter().filter_map(|roll| roll.total).collect()
}

/// A hit that waits for its d100, which a morale test on another d100 will follow.
fn volley() -> TestGame {
    TestGame::new("squads", "").after("next = 1; force spot v1; fire s1 v1 +4 = 5")
}

#[test]
fn a_tens_die_and_a_units_die_are_one_roll() {
    for (thrown, total) in
        [("70 4", 74), ("00 1", 1), ("90 0", 90), ("00 0", 100), ("10 0", 10), ("7 4", 74), ("0 0", 100)]
    {
        for line in [format!("roll d100 = {thrown}"), format!("roll d%; {thrown}")] {
            let game = battle(&line);
            assert_eq!((totals(&game), stored(&game)), (vec![total], total.to_string()), "{line}");
        }
    }
    assert_eq!(totals(&battle("roll d100+10 = 70 4; roll d6+d100 = 2 30 1; roll 2d100 = 70 4 00 9")), [84, 33, 83]);
    assert_eq!(totals(&battle("roll d100 = 99; reroll all = 20 5")), [99, 25]);
    assert!(battle("").refuse("roll d100 = 75 4").message().contains("nothing is asked"));
}

#[test]
fn two_dice_that_need_two_numbers_are_not_one_roll() {
    let game = battle("roll d100+d10 = 70 4");
    assert_eq!((rolls(&game)[0].faces.clone(), stored(&game)), (vec![70, 4], "70 4".to_owned()));
}

#[test]
fn a_pair_that_could_answer_two_questions_is_asked_about() {
    let mut game = volley();
    for (thrown, hint) in
        [("00 1", "type `1` for one roll, or `00, 1` for two"), ("70 4", "type `74` for one roll, or `70, 4` for two")]
    {
        assert_eq!(game.refuse(thrown).hint(), Some(hint));
    }
    assert!(totals(&volley().after("7 4")).ends_with(&[7, 4]));
    assert!(totals(&volley().after("70, 4")).ends_with(&[70, 4]));
    assert!(totals(&volley().after("70 4 30 2")).ends_with(&[74, 32]));
    assert!(totals(&volley().after("90 0; 00 1")).ends_with(&[90, 1]));
}

#[test]
fn a_roll_is_corrected_as_it_was_thrown() {
    let game = battle("roll d100 = 15; turn");
    let (batch, _) = Correction::amend(entry(&game, "15"), "70 4").plan(&game.session).unwrap();
    assert_eq!(batch.entries()[0].input, "74");
}
