//! Games logged in shorthand, which wardiary has to find all the words for.

use super::*;

fn fleet(lines: &str) -> TestGame {
    let ships = "stat hull losses; unit hector \"HMS Hector\" side=british hull=6 turrets=4 speed=32
        unit emden Emden side=germans hull=12 turrets=2";
    TestGame::new("freeform", "").after(ships).after(lines)
}

#[test]
fn a_miss_is_never_told_as_a_hit() {
    for verb in ["torpedo", "bomb", "bombard", "ram", "shell", "stab"] {
        let story = battle(&fleet(&format!("turn; hector {verb}! emden 0/4; emden fire hector -1")));
        let past = crate::report::english::past(verb);
        assert!(story.contains("missed") && !story.contains(&format!("{past} the Emden")), "{story}");
    }
}

#[test]
fn a_ship_is_told_as_a_ship_and_what_it_loses_is_told() {
    let story =
        battle(&fleet("turn; emden fire hector 1/6 -1 turrets-1; turn; emden fire hector speed=21; hector withdraw"));
    for wanted in ["a point of damage", "lost a turret", "her speed cut to 21", "withdrew"] {
        assert_has(&story, wanted);
    }
    assert!(!story.contains("ground") && !story.contains(" it "), "{story}");
}

#[test]
fn no_verb_or_condition_is_guessed_at() {
    let story = battle(&skirmish("turn; rifles down; gren flumph! bren; rifles fight gren +recoiled"));
    for wanted in ["1 Section went to ground", "used “flumph” on the Bren team", "who recoiled"] {
        assert_has(&story, wanted);
    }
}

#[test]
fn a_loss_after_a_loss_is_so_many_more() {
    assert_has(&battle(&skirmish("turn; gren -5; gren -1")), "lost five men, and then one more");
}

#[test]
fn a_cure_is_told_once() {
    let story = battle(&fleet("turn; emden +burning; turn; hector fire emden -1; emden extinguish! -burning"));
    assert!(story.contains("put out the fire") && !story.contains("no longer"), "{story}");
}

#[test]
fn a_sides_own_roll_is_told() {
    assert_has(&battle(&skirmish("turn; roll d6 by germans for pips = 1; gren advance")), "rolled a 1 for pips");
}

#[test]
fn a_track_named_for_a_side_and_its_points_is_its_score() {
    let text =
        markdown(&skirmish("turn; track british-vp 4; track germans-vp 2; turn; track germans-vp 5; end germans"));
    assert_has(&text, "by 5 points to 4");
    assert!(!text.contains("vp"), "{text}");
}

#[test]
fn the_turning_point_is_where_the_lead_changed_hands_for_good() {
    let turns = "turn; score germans +2; turn; score british +3; turn; score germans +2; turn; score british +2";
    let text = markdown(&skirmish(&format!("{turns}; turn; score british +1; end british")));
    assert_has(&text, "They had been two points down after turn one, but went in front in turn four and stayed there.");
    assert!(!markdown(&skirmish("turn; rifles fire gren -9; turn; end british")).contains("turned"));
}

#[test]
fn ground_decides_a_game_only_if_it_was_played_for() {
    let play = "turn; held mill by gren; turn; held mill by rifles; turn; end british";
    assert_has(
        &markdown(&skirmish(&format!("objective british Take the mill; {play}"))),
        "What won it was the mill: 1 Section took it in turn two",
    );
    assert!(!markdown(&skirmish(play)).contains("What won it"));
    let defended = "objective british Hold the mill; turn; turn; held mill by rifles; end british";
    assert!(!markdown(&skirmish(defended)).contains("What won it"));
}

#[test]
fn units_that_do_the_same_share_a_sentence() {
    assert_has(
        &battle(&skirmish("turn; rifles advance; bren advance; gren fire rifles -1")),
        "1 Section and the Bren team advanced.",
    );
}
