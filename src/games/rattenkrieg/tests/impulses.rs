use super::*;

fn mover(game: &TestGame) -> (&str, i64) {
    (game.state().active.as_deref().unwrap(), game.state().track("impulses"))
}

#[test]
fn seven_impulses_go_two_two_and_three() {
    let mut game = house("next; 3; 2");
    breaks_a_rule(&mut game, "allot mg 2 rifles 2 tommies 4", "3 impulses are left");
    breaks_a_rule(&mut game, "allot red1 1", "the Germans have the move");
    assert_eq!(game.play("allot mg 2 rifles 2 tommies 3"), "Turn 1 of 5, Germans: mg 2, rifles 2, tommies 3.");
    breaks_a_rule(&mut game, "allot mg 1", "0 impulses are left");
}

#[test]
fn the_attacker_wins_ties_and_only_the_winner_pays() {
    assert_eq!(mover(&house("next = 2 2")), ("germans", 8));
    let mut game = house("next = 2 3");
    assert_eq!(mover(&game), ("soviets", 4));
    game.play("next");
    assert_eq!((mover(&game), achtung(&game)), (("germans", 10), (10, 7)));
}

#[test]
fn a_bid_cannot_pass_the_sides_achtung() {
    let mut game = house("next");
    game.refuse("11");
    game.play("10");
    game.refuse("8");
}

#[test]
fn no_element_gets_more_than_its_schnell_even_in_instalments() {
    let mut game = house("set mg schnell 3; next = 0 0; allot mg 2; hold mg; hold mg");
    breaks_a_rule(&mut game, "allot mg 2", "SCHNELL! of 3");
    game.play("allot mg 1");
    let mut game = house("set mg schnell 14; track germans.achtung 20; next = 0 0");
    breaks_a_rule(&mut game, "allot mg 12", "SCHNELL! of 11");
    game.play("allot mg 11");
}

#[test]
fn each_order_takes_an_impulse_and_unused_ones_lapse() {
    let mut game = house("next = 0 0; allot mg 1 rifles 2; move mg hall");
    breaks_a_rule(&mut game, "hold mg", "`allot mg 1`");
    game.play("next; next = 0 0");
    assert_eq!((game.state().turn, mover(&game)), (2, ("germans", 10)));
    breaks_a_rule(&mut game, "hold rifles", "no impulse");
}

#[test]
fn with_free_sharing_orders_draw_on_the_sides_impulses_up_to_schnell() {
    let mut game = game("sharing=free", "set mg schnell 2; next = 7 0; move mg hall; hold mg");
    breaks_a_rule(&mut game, "move mg shop", "no impulse");
    game.play("hold rifles");
    breaks_a_rule(&mut game, "hold tommies", "no impulse");
}

#[test]
fn abandoned_bids_are_asked_again_in_the_same_turn() {
    assert_eq!(house("next; abandon; next = 1 0").state().turn, 1);
}

#[test]
fn the_defender_wins_when_the_last_turn_ends() {
    let mut game = game("turns=2", "next = 0 0; next; next = 0 0; next");
    assert!(game.state().result.is_none());
    game.play("next");
    assert_eq!((game.winner(), game.state().turn), (Some("soviets"), 2));
}
