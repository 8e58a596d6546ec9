use super::*;

#[test]
fn a_move_needs_a_door_and_a_room_free_of_the_enemy() {
    let mut game = at_the_door("", "");
    breaks_a_rule(&mut game, "move rifles garret", "opens into the street, the shop, the parlour and the stairwell");
    breaks_a_rule(&mut game, "move rifles parlour", "`storm rifles parlour`");
    breaks_a_rule(&mut game, "fire rifles shop", "no enemy");
    assert_eq!(room(&game.after("force move rifles garret"), "rifles"), "garret");
}

#[test]
fn counters_pass_between_adjacent_teams_when_both_are_on_hold() {
    let mut game = at_the_door("", "place tommies garret; tag tommies +hold").after("allot mg 1");
    breaks_a_rule(&mut game, "pass satchel rifles mg", "Rifle team is not");
    game.play("hold rifles");
    breaks_a_rule(&mut game, "pass satchel rifles mg", "MG34 team is not");
    breaks_a_rule(&mut game, "pass satchel rifles tommies", "adjacent");
    game.play("hold mg; pass satchel rifles mg");
    assert_eq!((stat(&game, "rifles", "satchel"), stat(&game, "mg", "satchel")), (0, 1));
    assert_eq!(game.refuse("pass grenade rifles red1").kind(), ErrorKind::Input);
}

#[test]
fn carriers_fetch_a_load_from_outside() {
    let mut game = house("tag mg +carriers; next = 0 0; allot mg 5 rifles 1");
    breaks_a_rule(&mut game, "fetch rifles grenade", "not a carrying team");
    breaks_a_rule(&mut game, "fetch mg satchel 3", "can carry 4");
    assert_eq!(stat(&house("tag mg +carriers; next = 0 0; allot mg 1; fetch mg satchel"), "mg", "satchel"), 2);
    game.play("move mg hall");
    breaks_a_rule(&mut game, "fetch mg satchel", "outside");
}

#[test]
fn a_leader_rallies_a_team_in_his_room_up_to_what_it_began_with() {
    let mut game = at_the_door("", "team boss side=germans leader place=street");
    game.play("allot boss 4; storm rifles parlour = 1 2");
    breaks_a_rule(&mut game, "rally boss rifles", "same room");
    game.play("move boss hall; rally boss rifles");
    assert_eq!(stat(&game, "rifles", "schnell"), 10);
    breaks_a_rule(&mut game, "rally boss rifles", "started with");
    breaks_a_rule(&mut game, "rally rifles boss", "no leader or medic");
}

#[test]
fn only_what_can_be_done_is_offered() {
    let game = at_the_door("", "");
    let offers = game.session.position().game().unwrap().offers(game.state());
    let verbs: Vec<_> = offers.iter().map(|offer| offer.verb.as_str()).collect();
    assert_eq!(verbs, ["allot", "move", "storm", "fire", "hold", "tools", "next"]);
    assert_eq!(offers[1].choices.get("room").unwrap(), &["street", "shop", "stairs"]);
    assert_eq!(offers[2].choices.get("room").unwrap(), &["parlour"]);
    assert_eq!(offers[2].choices.get("unit").unwrap(), &["rifles"]);
}
