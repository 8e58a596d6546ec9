use super::*;

#[test]
fn two_riflemen_and_two_tommy_gunners_make_ten_or_fourteen_as_pioneers() {
    let mut game = house("team plain side=germans rifles=2 tommies=2");
    assert_eq!((stat(&game, "plain", "schnell"), stat(&game, "plain", "men")), (10, 4));
    let reply = game.play("team sappers side=germans rifles=2 tommies=2 pioneers");
    assert_eq!(stat(&game, "sappers", "schnell"), 14);
    assert!(reply.contains("counts as 11"), "{reply}");
}

#[test]
fn a_light_machine_gun_is_five_and_a_specialist_is_a_rifleman() {
    let game = house("team a side=soviets lmg=1 rifles=2; team b side=germans specialists=3 flamers=1");
    assert_eq!([stat(&game, "a", "schnell"), stat(&game, "b", "schnell"), stat(&game, "b", "flame")], [9, 8, 3]);
}

#[test]
fn a_team_is_three_to_five_men_or_one_leader() {
    let mut game = house("team a side=germans rifles=3; team b side=germans rifles=5");
    breaks_a_rule(&mut game, "team c side=germans rifles=2", "3 to 5 men");
    breaks_a_rule(&mut game, "team c side=germans rifles=6", "3 to 5 men");
    game.play("team boss side=germans leader schnell=9");
    assert_eq!((stat(&game, "boss", "men"), stat(&game, "boss", "schnell")), (1, 9));
    for taken in ["mg", "storm", "soviets"] {
        assert!(game.refuse(&format!("team {taken} side=germans rifles=3")).message().contains("taken"));
    }
}

#[test]
fn the_pioneer_platoon_has_its_published_strength() {
    // A leader and four runners, three sections' leaders and MG34 teams, then 5 + 5, 5 + 5 and 8 + 1 + 2.
    let game = game("scenario=pioneers", "");
    let men: i64 = game.state().units_of("germans").map(|unit| unit.stat("men")).sum();
    assert_eq!((men, stat(&game, "flamers", "flame")), (5 + 3 * 4 + 10 + 10 + 11, 2 * 3));
}

#[test]
fn a_rolled_attacker_is_raised_to_lead_by_three() {
    assert_eq!(achtung(&house("")), (10, 7));
    for (dice, expected) in [("5 5 3 3", (10, 6)), ("5 5 3 4", (10, 7)), ("5 4 3 4", (10, 7)), ("2 2 5 5", (13, 10))] {
        assert_eq!(achtung(&game("achtung=rolled", dice)), expected, "{dice}");
    }
}

#[test]
fn each_face_deals_its_counter_in_place_of_the_scenarios() {
    let game = game("counters=rolled", "1 1; 1 2; 1 3; 1 4; 1 5; 6 6");
    let counters = |unit| ["grenade", "petrol", "smoke", "satchel"].map(|counter| stat(&game, unit, counter));
    let dealt = ["mg", "rifles", "tommies", "red1", "red2", "red3"].map(counters);
    assert_eq!(dealt, [[0, 0, 0, 0], [1, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 2]]);
    assert_eq!(game.after("next").asks(), Some("bid"));
}

#[test]
fn next_door_is_settled_before_achtung() {
    assert_eq!(game("achtung=rolled next_door=rolled", "").asks(), Some("next_door"));
    assert!(game("next_door=rolled", "").play("3").starts_with("Next door is empty"));
    assert!(game("next_door=rolled", "").play("4").starts_with("The Soviets hold next door"));
}

#[test]
fn every_ready_made_room_is_on_the_plan_and_has_a_door() {
    for scenario in ["house", "pioneers"] {
        let game = game(&format!("scenario={scenario}"), "");
        let (board, plan) = (&game.state().board, super::super::building::Plan::of(game.state()));
        for (number, room) in board.rooms.iter().enumerate() {
            assert!(room.corners.is_some() && !plan.doors(number).is_empty(), "{room:?}");
            assert!(room.doors.iter().all(|door| board.room(door).is_some()), "{room:?}");
        }
    }
}

#[test]
fn edited_rules_that_cannot_be_played_are_refused_by_name() {
    for (from, to, named) in [
        ("lead = 3", "lead = 9223372036854775807", "achtung.lead"),
        ("name = \"flame\"", "name = \"flames\"", "`flame`"),
        ("name = \"nothing\"", "name = \"vodka\"", "`vodka`"),
    ] {
        let rules = Rules::from_toml(&super::super::KIND.rules.replace(from, to)).unwrap();
        assert!(crate::games::build(&rules).err().unwrap().message().contains(named), "{to}");
    }
}
