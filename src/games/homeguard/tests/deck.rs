use super::{at_roadblock, breaks_a_rule, cp, men, turn_one, word};
use crate::play::testing::TestGame;

/// The published character cards: id, points and copies.
const CHARACTERS: [(&str, i64, u16); 16] = [
    ("suggestion", 0, 4),
    ("must-we", -3, 3),
    ("cold-steel", -2, 3),
    ("panic", -3, 3),
    ("volunteer", -2, 2),
    ("jones-trouble", -4, 2),
    ("mum", -3, 3),
    ("trumps", 2, 1),
    ("pike-trouble", -3, 1),
    ("cake", -1, 2),
    ("excused", -1, 1),
    ("doomed", -1, 4),
    ("fool", -1, 3),
    ("arf-a-mo", -2, 2),
    ("smoke", -1, 3),
    ("capture", 2, 2),
];

fn copies(game: &TestGame, id: &str) -> u16 {
    game.state().decks.get("event").unwrap().card(id).map_or(0, |card| card.copies)
}

fn is_half_blank(game: &TestGame) -> bool {
    game.state().decks.get("event").unwrap().left() == 2 * usize::from(copies(game, "blank"))
}

#[test]
fn every_character_card_has_its_cost_and_its_copies() {
    let mut game = turn_one("", "");
    for (id, points, count) in CHARACTERS {
        game.play(&format!("event = {id} no"));
        assert_eq!((cp(&game), copies(&game, id)), (8 + points, count), "{id}");
        game.play("undo");
    }
    let enemies = ["hodges", "vicar", "mrs-pike", "roadblock", "bridge", "parachutists"];
    assert_eq!(enemies.map(|id| copies(&game, id)), [3, 2, 1, 2, 1, 1]);
    assert!(is_half_blank(&game));
}

#[test]
fn there_is_a_bridge_card_for_each_bridge() {
    let two = TestGame::new("homeguard", "").after("terrain bridge 10,14; next = 3");
    assert!(copies(&two, "bridge") == 2 && is_half_blank(&two));
    let none = TestGame::new("homeguard", "").after("map clear; terrain copse 1,1 5,5; next = 3");
    assert!(copies(&none, "bridge") == 0 && is_half_blank(&none));
}

#[test]
fn a_cost_that_cannot_be_met_leaves_nothing() {
    assert_eq!(cp(&turn_one("", "move 6 = 2; event = jones-trouble no")), 0);
}

#[test]
fn a_suggestion_and_the_warden_reach_into_the_next_turn_only() {
    let mut game = turn_one("", "next = suggestion no 2 5");
    assert_eq!(cp(&game), 12);
    game.play("next = hodges 2");
    assert_eq!(cp(&game), 4);
    game.play("next = blank 2");
    assert_eq!(cp(&game), 7);
}

#[test]
fn three_cards_dispose_of_an_enemy_who_is_present() {
    for (card, fate) in [("cold-steel", "routed"), ("trumps", "routed"), ("capture", "captured")] {
        let game = at_roadblock(&format!("event {card} = no"));
        assert_eq!(game.unit("roadblock").fate.as_deref(), Some(fate));
        assert!(turn_one("", &format!("event {card} = no")).state().units.iter().all(|unit| unit.in_play()));
    }
}

#[test]
fn a_riposte_that_suits_voids_the_card_and_raises_command_to_eight_at_most() {
    let game = turn_one("", "event = panic yes steady yes");
    assert_eq!((cp(&game), game.state().track("command")), (8, 6));
    assert_eq!(cp(&game.after("next = 3")), 9);
    assert_eq!(turn_one("", "track command 8; event = panic yes steady yes").state().track("command"), 8);
}

#[test]
fn a_riposte_that_does_not_suit_costs_a_point_as_well_as_the_card() {
    let game = turn_one("", "event = panic yes my-idea ok");
    assert_eq!((cp(&game), game.state().track("command")), (4, 5));
    assert_eq!(cp(&turn_one("", "event = panic yes my-idea yes")), 8, "the player is the judge");
}

#[test]
fn the_umpire_card_doubles_casualties_both_ways_for_one_turn() {
    let mut game = at_roadblock("event umpire; halt grass; fire 7 = 1 1; next = 6 6 3");
    assert_eq!((men(&game, "roadblock"), men(&game, "platoon")), (1, 5));
    game.play("next = blank 6 6 3");
    assert_eq!(men(&game, "platoon"), 4);
}

#[test]
fn the_umpire_plays_cards_that_are_not_in_the_pile() {
    let game = turn_one("", "event excused = no; event excused = no; move 1 = 2; next");
    assert_eq!((cp(&game), game.asks()), (5, Some("command")));
    assert!(is_half_blank(&game));
}

#[test]
fn an_event_drawn_before_a_volley_can_shrink_it_or_spare_it() {
    let mut game = at_roadblock("halt grass; next = 1 1 3");
    assert!(game.play("fire 8 = panic no").contains("need 5 or less"));
    game.play("undo; fire 8 = cold-steel no");
    assert_eq!((cp(&game), game.asks()), (6, None));
}

#[test]
fn a_ruse_hides_the_platoon_until_it_wears_out_or_fires() {
    let mut game = at_roadblock("ruse; next = 3; next = blank 3; next = blank 3");
    assert_eq!((men(&game, "platoon"), word(&game, "ruse").as_str()), (7, ""));
    breaks_a_rule(&mut game, "ruse", "no ruse");
    assert_eq!(game.after("next = blank").asks(), Some("enemy_fire"));
    assert_eq!(at_roadblock("ruse; fire 4 = 6 6; next").asks(), Some("enemy_fire"));
}

#[test]
fn mrs_mcpike_gives_away_any_ruse_and_the_vicar_only_nuns() {
    let haystack = "event haystack; ruse haystack";
    assert_eq!(word(&at_roadblock(haystack).after("event mrs-pike"), "ruse"), "");
    assert_eq!(word(&at_roadblock(haystack).after("event vicar"), "ruse"), "haystack");
}

#[test]
fn before_the_vicar_the_captain_rolls_under_his_points_and_east_tay_fire_once() {
    let unmasked = |die| at_roadblock("ruse; event vicar").after(die);
    assert_eq!((cp(&unmasked("5")), cp(&unmasked("6"))), (6, 5));
    let game = unmasked("5").after("6 6; next");
    assert_eq!((men(&game, "platoon"), game.asks()), (6, Some("command")));
}

#[test]
fn german_nuns_hold_their_fire_until_the_vicar_finds_them_out() {
    let mut game = turn_one("", "event parachutists = 4 4; next = 3");
    assert!(game.unit("parachutists").is_on("germans") && men(&game, "parachutists") == 4);
    breaks_a_rule(&mut game, "fire 4 parachutists", "nuns");
    assert_eq!(game.after("next = vicar").asks(), Some("enemy_fire"));
    assert_eq!(turn_one("", "event parachutists = 4 3; next").asks(), Some("enemy_fire"));
}
