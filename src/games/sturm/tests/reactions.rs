use super::{INTO_THE_AMBUSH, awaited, duel, road, stats};

/// `b` fires back three times and `a` twice, all missing; then `a` stands fast.
const B_IS_EXHAUSTED: &str = "fire a b 10 = 99 fire no 99 fire 99 fire 99 fire 99 fire 99 none";

#[test]
fn a_card_is_read_by_present_quality_and_by_whose_turn_it_is() {
    for (strength, says) in [(2, "retires"), (3, "fires back"), (4, "fires back")] {
        let reply = duel("", "", &format!("strength={strength}")).play("fire a b 10 = 99 1");
        assert!(reply.contains(&format!("Card 1: B is under fire from A and {says}.")), "{reply}");
    }
    let reply = duel("", "quality=crack", "").play("fire a b 10 = 99 fire no 99 1");
    assert!(reply.contains("Card 1: A is under fire from B and advances."), "{reply}");
}

#[test]
fn a_dummy_that_fires_is_removed() {
    let game = road("", "next = 8 4; move stuart 3 = h1 fire dummy");
    assert_eq!((game.asks(), game.unit("h1").fate.as_deref()), (None, Some("dummy")));
}

#[test]
fn a_unit_fired_on_twice_before_it_answers_draws_one_card() {
    let mut game = road("", "next = 8 4; move stuart 3 = h1,h2 fire panther 20 no 99");
    assert_eq!(awaited(&game), Some(("h2", "reaction")));
    game.play("fire lynx 18 no 99");
    assert_eq!(awaited(&game), Some(("stuart", "reaction")));
    assert_eq!(game.after("none").asks(), None);
}

#[test]
fn of_two_events_a_unit_answers_the_one_higher_on_the_card() {
    // `c` sees `a` move, but before it can answer, its friend `b` retires beside it.
    let mut game = duel("", "", "").after("unit c side=germans");
    assert!(game.play("move a = b,c retire c").ends_with("C (veteran) sees B give way. Reaction card?"));
    assert_eq!(game.after("none").asks(), None);
}

#[test]
fn a_retreat_draws_on_enemies_and_an_advance_is_seen_as_a_move() {
    let mut game = duel("", "", "");
    assert!(game.play("fire a b 8 = 99 retire a").ends_with("A (veteran) sees B retreat. Reaction card?"));
    assert!(game.play("advance b").ends_with("B (veteran) sees A move. Reaction card?"));
}

#[test]
fn the_map_measures_each_reach() {
    for (y, sees) in [(25, true), (26, false)] {
        let game = duel("measure=map", "place=0,0", &format!("place=0,{y}")).after("move a to 0,5");
        assert_eq!(game.asks().is_some(), sees);
    }
    for (a, c, near) in [("0,10", "5,20", "[a,c]"), ("0,9", "6,20", "[none]")] {
        let mut game = duel("", &format!("place={a}"), "place=0,20").after(&format!("unit c side=germans place={c}"));
        assert!(game.play("fire a b = ok ok 99 retire").ends_with(near));
        assert_eq!(game.unit("b").point().unwrap().to_string(), "0,25");
    }
}

#[test]
fn an_advance_under_fire_is_toward_the_firer() {
    let game = duel("measure=map", "place=0,0", "place=6,8").after("fire a b = 99 advance");
    assert_eq!(game.unit("b").point().unwrap().to_string(), "3,4");
}

#[test]
fn a_range_is_remembered_until_either_unit_moves() {
    let mut game = road("", INTO_THE_AMBUSH).after("99 none; next = 1 1; fire h2 stuart");
    assert_eq!(game.asks(), Some("attack"));
    game.play("99 retire none; fire h2 stuart");
    assert_eq!(game.asks(), Some("range"));
}

#[test]
fn three_reactions_exhaust_a_unit_until_its_side_is_next_active() {
    let mut game = duel("", "", "").after(B_IS_EXHAUSTED);
    assert!(game.unit("b").has("exhausted") && !game.unit("a").has("exhausted"));
    assert_eq!(game.play("move a"), "A moves 5\". A has 1 action left.");
    game.play("fire a b 10 = 70 none");
    assert_eq!((game.asks(), game.unit("b").stat("hits")), (None, 2));
    assert!(!game.after("next").unit("b").has("exhausted"));
}

#[test]
fn a_unit_exhausted_on_its_own_turn_stays_so_through_the_enemys() {
    let mut game = duel("", "", "").after("fire a b 10 = 99 fire no 99 fire 99 fire 99 fire 99 none");
    game.play("fire a b = 99 fire 99 fire 99; next = 40 10 10");
    assert!(game.unit("a").has("exhausted"));
    assert!(!game.after("next").unit("a").has("exhausted"));
}

#[test]
fn reactions_are_counted_afresh_each_turn() {
    let game = duel("", "", "").after(B_IS_EXHAUSTED).after("next = 10 10; fire b a = 99 fire 99 none");
    assert!(!game.unit("a").has("exhausted"));
}

#[test]
fn futile_fire_makes_its_target_react_unless_it_is_ignored() {
    assert_eq!(duel("", "", "type=tank").after("fire a b 20").asks(), Some("reaction"));
    assert_eq!(duel("", "", "").after("force fire a b 21").asks(), Some("reaction"));
    assert_eq!(duel("futile_fire=ignore", "", "").after("fire a b 21").asks(), None);
    assert_eq!(duel("futile_fire=ignore", "", "").after("fire a b 20 = 99").asks(), Some("reaction"));
    assert_eq!(road("futile_fire=ignore", "next = 8 4; move sherman1 = h1 fire ss 17").asks(), None);
}

#[test]
fn a_rout_leaves_heavy_weapons_and_rallies_without_them() {
    let mut game = duel("", "", "range=18 +heavy").after("fire a b 10 = 70 rout");
    assert_eq!(
        (game.unit("b").fate.as_deref(), stats(&game, "b", ["strength", "rally", "hits"])),
        (Some("routed"), [0, 3, 0])
    );
    game.play("track clock 15; next = 1 99 50");
    assert!(game.unit("b").in_play());
    assert_eq!(stats(&game, "b", ["strength", "lost", "range"]), [2, 1, 10]);
}

#[test]
fn a_routed_crew_abandons_its_vehicle_and_a_unit_that_never_rallies_is_gone() {
    let game = duel("", "", "type=tank").after("fire a b 10 = 99 rout");
    assert_eq!((game.unit("b").fate.as_deref(), game.winner()), (Some("abandoned"), Some("british")));
    let game = duel("", "", "").after("fire a b 10 = 99 rout; track clock 15; next = 51 51 51");
    assert_eq!((game.unit("b").fate.as_deref(), game.winner()), (Some("destroyed"), Some("british")));
}

#[test]
fn an_assault_is_fought_only_if_both_engage() {
    let mut game = duel("", "", "").after("assault a b");
    assert_eq!(game.refuse("fire").message(), "`fire` must wait until the question is answered");
    game.refuse("advance");
    assert_eq!(awaited(&game.after("engage engage")), Some(("a", "assault")));
    assert_eq!(duel("", "", "").after("assault a b = retire none").asks(), None);
    assert_eq!(duel("", "", "").after("assault a b = engage retire none").asks(), None);
}

#[test]
fn the_loser_of_an_assault_retires_or_if_beaten_by_five_routs() {
    let fought = |rolls: &str| duel("", "strength=4", "").after(&format!("assault a b = engage engage {rolls}"));
    let game = fought("4 1 99 none");
    assert_eq!((game.unit("b").in_play(), stats(&game, "b", ["strength", "rally"])), (true, [1, 2]));
    assert_eq!(fought("5 1 1").unit("b").fate.as_deref(), Some("routed"));
    assert_eq!(fought("1 3 99 none").unit("a").stat("strength"), 2);
    let game = fought("1 2");
    assert_eq!((awaited(&game), game.unit("a").stat("hits"), game.unit("b").stat("hits")), (Some(("a", "near")), 1, 1));
}

#[test]
fn an_exhausted_unit_routs_from_an_assault_without_a_card() {
    let game = duel("", "", "").after("tag b +exhausted; assault a b");
    assert_eq!((game.asks(), game.unit("b").fate.as_deref()), (None, Some("routed")));
}

#[test]
fn engaging_when_not_assaulted_is_an_assault_if_the_enemy_is_within_a_move() {
    assert!(duel("", "", "").play("fire a b 5 = 99 engage").contains("B assaults A."));
    assert!(duel("", "", "").play("fire a b 6 = 99 engage").contains("Move it up 5\"."));
}

#[test]
fn cover_from_one_firer_is_offered_for_the_next() {
    let mut game = duel("", "", "").after("unit c side=british; fire a b 10 cover = 99 none");
    assert!(game.play("fire c b = 10").ends_with("Is B in cover from C? (yes/no) [yes]"));
}

#[test]
fn a_chain_that_draws_in_several_units_is_summed_up_for_the_story() {
    let summary = |game: &crate::play::testing::TestGame| {
        game.events().into_iter().find_map(|event| match event {
            crate::event::Event::Happened(beat) if beat.what == "firefight" => serde_json::to_value(beat).ok(),
            _ => None,
        })
    };
    let game = duel("", "", "").after("unit c side=germans");
    let game = game.after("move a = b,c fire 10 no 70 fire 10 no 35 fire no 70 fire 99 retire none");
    let facts = serde_json::json!({
        "shots": 4, "firing": 3, "hits": 3, "hits_back": 1, "hit_by": ["b", "c"], "fell_back": ["a"]
    });
    assert_eq!(
        summary(&game),
        Some(serde_json::json!({"what": "firefight", "actor": "a", "target": "b", "facts": facts}))
    );
    assert_eq!(summary(&duel("", "", "").after(B_IS_EXHAUSTED)), None);
}
