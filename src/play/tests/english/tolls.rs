//! Whose deed a loss was, what a repulse cost, and who ends up with a prize.

use super::*;
use crate::event::Event;
use crate::text::Id;

/// The unit that each action was by, and at.
fn actions(game: &TestGame) -> Vec<(String, Option<String>)> {
    let parties = |event: &Event| match event {
        Event::Acted(beat) => Some((beat.actor.as_ref()?.to_string(), beat.target.as_ref().map(Id::to_string))),
        _ => None,
    };
    game.events().iter().filter_map(parties).collect()
}

#[test]
fn the_attack_that_a_loss_is_put_down_to_is_the_other_unit_s() {
    for cause in [
        "to overwatch from",
        "to shooting from",
        "to overwatch fire from",
        "to return fire from",
        "men to sniping from",
        "to shelling by",
        "to ambush by",
        "to melee from",
    ] {
        let game = farm(&format!("Able loses 2 {cause} the Grenadiers"));
        assert_eq!(men(&game, ["able", "gren"]), [8, 10], "{cause}");
        assert_eq!(actions(&game), [("gren".to_owned(), Some("able".to_owned()))], "{cause}");
    }
}

#[test]
fn an_attacker_that_is_repulsed_falls_back_and_pays_for_it() {
    for (line, left) in [
        ("Able charges the Grenadiers, repulsed", 10),
        ("Able charges the Grenadiers but is repulsed", 10),
        ("Able charges the Grenadiers, repelled, loses 2", 8),
        ("Able charged the Grenadiers and was repulsed with 2 losses", 8),
        ("Able attacks the Grenadiers - beaten off with loss of 3", 7),
        ("Able charges the Grenadiers - fell back with the loss of 3", 7),
    ] {
        let game = farm(line);
        assert_eq!(men(&game, ["able", "gren"]), [left, 10], "{line}");
        assert_eq!(actions(&game), [("able".to_owned(), Some("gren".to_owned())), ("able".to_owned(), None)], "{line}");
    }
}

#[test]
fn a_retreat_s_price_is_a_loss() {
    assert_eq!(men(&farm("Able falls back with the loss of 3"), ["able"]), [7]);
    assert_eq!(men(&farm("Able withdrew with two casualties"), ["able"]), [8]);
}

#[test]
fn damage_is_poured_in_and_all_of_it_can_be_healed() {
    let mut game = farm("unit troll side=germans wounds=10; Able poured 5 into the troll");
    assert_eq!(game.unit("troll").stat("wounds"), 5);
    game.play("the troll regenerates all its wounds");
    assert_eq!(game.unit("troll").stat("wounds"), 10);
}

#[test]
fn a_ship_that_is_boarded_and_taken_is_out_of_play() {
    let game =
        farm("unit sophie side=british hull=9; unit gamo side=germans hull=9; Sophie boarded the Gamo and took her");
    assert!(game.unit("sophie").in_play() && !game.unit("gamo").in_play());
}

#[test]
fn a_figure_after_a_repulse_may_be_either_party_s() {
    for line in [
        "Able charges the Grenadiers, repulsed, 2 dead",
        "Able charges the Grenadiers and bounces right off, two men down",
        "Able fell back, leaving six of their number on the slope",
    ] {
        let mut game = farm("");
        game.refuse(line);
        assert_eq!(men(&game, ["able", "gren"]), [10, 10], "{line}");
    }
    assert_eq!(men(&farm("Able fell back, leaving six dead on the slope"), ["able"]), [4]);
}

#[test]
fn a_volley_that_is_given_falls_on_those_who_get_it() {
    let game = farm("Able gave the Grenadiers a volley which killed five");
    assert_eq!(men(&game, ["able", "gren"]), [10, 5]);
    assert_eq!(actions(&game), [("able".to_owned(), Some("gren".to_owned()))]);
}

#[test]
fn a_state_that_follows_the_damage_is_the_target_s() {
    for state in ["flooding", "burning", "listing"] {
        let game = farm(&format!(
            "unit jervis side=british hull=4; unit zara side=germans hull=13; Jervis torpedoes Zara, 7 damage, {state}"
        ));
        assert_eq!(["jervis", "zara"].map(|id| game.unit(id).tags.len()), [0, 1], "{state}");
    }
}

#[test]
fn to_lose_one_s_head_or_quit_the_table_is_to_leave_play() {
    for line in ["Aldric took Gorzag's head off", "Aldric cuts off Gorzag's head", "Gorzag quitted the table"] {
        let game = farm(&format!("unit aldric side=british hp=9; unit gorzag side=germans hp=9; {line}"));
        assert!(game.unit("aldric").in_play() && !game.unit("gorzag").in_play(), "{line}");
    }
}

#[test]
fn those_who_are_singled_out_of_a_unit_are_its_only_losses() {
    for (line, left) in [
        ("Able kills the radio operator in the HQ", 2),
        ("Able kills the sergeant of the HQ", 2),
        ("Able kills the HQ's radio operator", 2),
        ("The HQ's radio operator is killed by Able", 2),
        ("Able kills the sergeant and the medic in the HQ", 1),
    ] {
        assert_eq!(men(&farm(line), ["hq"]), [left], "{line}");
    }
    for line in ["Able kills the rest of the HQ", "Able kills every man in the HQ"] {
        assert!(!farm(line).unit("hq").in_play(), "{line}");
    }
    assert!(farm("").refuse("Able wipes out the entirety of the HQ").message().contains("entirety"));
}

#[test]
fn what_a_shot_did_is_not_the_target_s_doing() {
    let game = farm("Able fired a volley at the Grenadiers, which caused 3 casualties");
    assert_eq!(men(&game, ["able", "gren"]), [10, 7]);
}

#[test]
fn a_spare_word_after_a_name_hides_nothing() {
    assert_eq!(men(&farm("Able had 7 men left and Baker just 6"), ["able", "baker"]), [7, 6]);
    for line in ["British forces secure the village", "British troops take the village"] {
        let game = farm(line);
        let holders: Vec<_> = game.state().held.iter().map(|(_, side)| side.as_deref()).collect();
        assert_eq!(holders, [Some("british")], "{line}");
    }
}
