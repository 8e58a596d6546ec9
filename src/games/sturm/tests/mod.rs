mod charts;
mod orders;
mod reactions;

use super::cards::MARKERS;
use super::keys::{LOST, RALLY, STRENGTH};
use crate::play::testing::TestGame;
use crate::rules::Value;
use crate::state::State;

/// Every figure or point is with its unit, in the Rally Zone or lost.
pub(super) fn check_men(start: &State, now: &State) {
    let deck = now.decks.get(MARKERS).unwrap();
    for unit in &now.units {
        let card = deck.slot(&unit.id).and_then(|dealt| deck.card(dealt.card.as_ref()?));
        let on_card = card.and_then(|card| card.facts.get(STRENGTH.name())).and_then(Value::as_number);
        let began = on_card.unwrap_or(start.unit(&unit.id).unwrap().stat(STRENGTH.name()));
        let counts = [STRENGTH.name(), RALLY.name(), LOST.name()].map(|stat| unit.stat(stat));
        assert_eq!(counts.iter().sum::<i64>(), began, "{unit:?}");
        assert!(counts.iter().all(|count| *count >= 0), "{unit:?}");
        assert_eq!(unit.in_play() && !unit.has("marker"), counts[0] > 0, "{unit:?}");
    }
}

/// The author's first turn, up to the Lynx's first shot.
const INTO_THE_AMBUSH: &str = "next = 8 4; move stuart 3 = h1,h2 none fire lynx 18 no";

fn road(options: &str, lines: &str) -> TestGame {
    TestGame::new("sturm", options).after(lines)
}

/// Units `a`, British, and `b`, German, with no positions. The British have all their units and three actions.
fn duel(options: &str, a: &str, b: &str) -> TestGame {
    let forces = format!("unit a side=british {a}; unit b side=germans {b}");
    TestGame::new("sturm", &format!("scenario=own {options}")).after(&format!("{forces}; next = 1 1"))
}

/// Whom the pending question is about, and its key.
fn awaited(game: &TestGame) -> Option<(&str, &str)> {
    game.state().pending.as_ref().map(|question| (question.actor.as_deref().unwrap(), question.key.as_str()))
}

fn stats<const N: usize>(game: &TestGame, unit: &str, names: [&str; N]) -> [i64; N] {
    names.map(|name| game.unit(unit).stat(name))
}

#[test]
fn the_authors_first_turns() {
    let mut game = road("", "");
    assert_eq!(
        game.play("next = 8 4"),
        "Turn 1: British. A quarter of the units act. 3 actions each. Clock 5 of 15. 2 units may act."
    );
    let reply = game.play("move stuart 3 = h1,h2 none fire lynx 18 no");
    assert!(reply.ends_with("Lynx at Stuart, 18\": need 30 or less (30%). d100?"), "{reply}");
    assert!(game.unit("h1").has("marker") && !game.unit("h2").has("marker"));

    // The range is asked once, and cover once for each direction.
    game.play("64; fire");
    assert_eq!(awaited(&game), Some(("stuart", "cover")));
    game.play("no 88; fire 27; retire none");
    assert_eq!((game.asks(), stats(&game, "stuart", ["hits", "strength"])), (None, [1, 3]));

    game.play("next = 7 2");
    assert_eq!((game.state().active.as_deref(), game.state().track("clock")), (Some("germans"), 13));
    assert!(game.play("next").ends_with("Damage to Stuart, from 1 hit: need 55 or less (55%). d100?"));
    assert!(game.play("72").starts_with("Stuart loses 1 point: strength 2, green."));
    assert_eq!(game.play("8 5"), "A quarter of the units act. 2 actions each. Clock 16 of 15. 2 units may act.");
}

#[test]
fn the_map_offers_what_the_author_measured() {
    let mut game = road("", "next = 8 4");
    assert!(game.play("move stuart to 24,17").ends_with("[h1,h2]"));
    assert!(game.play("ok none fire lynx").ends_with("[18]"));
    assert!(game.play("ok").ends_with("[no]"));
    assert!(game.play("ok 99 fire").ends_with("[yes]"), "the Lynx is at the farmhouse");
}

#[test]
fn trusting_the_map_leaves_only_dice_and_cards() {
    let game = road("measure=map", "next = 8 4; move stuart to 24,17 = none fire lynx 27 retire");
    assert_eq!((game.asks(), game.unit("stuart").stat("hits")), (None, 1));
    assert_eq!(game.unit("stuart").point().unwrap().to_string(), "22,13");
    assert_eq!(road("measure=map", "next = 8 4; move stuart 3").asks(), Some("seen_by"));
}

#[test]
fn a_unit_on_the_same_spot_as_its_enemy_retires_toward_its_own_end() {
    let mut game = duel("measure=map", "", "");
    game.play("place a 20,20; place b 20,20; fire a b = 100 retire");
    assert_eq!(game.unit("b").point(), Some("20,25".parse().unwrap()));
}

#[test]
fn each_link_of_a_chain_has_a_line_of_its_own() {
    let reply = road("", INTO_THE_AMBUSH).play("64 1 no 88 fire 27 retire none");
    let lines: Vec<_> = reply.lines().collect();
    let expected = [
        "A miss (30% at 18\").",
        "  Card 1: Stuart is under fire from Lynx and fires back. A miss (30% at 18\").",
        "  Lynx is under fire from Stuart and fires back. 1 hit on Stuart (30% at 18\").",
        "  Stuart is under fire from Lynx and retires. Move it back 5\".",
        "  1 more unit may act.",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_revealed_marker_answers_to_its_name_as_well_as_its_id() {
    let game = road("", INTO_THE_AMBUSH).after("99 none; fire sherman1 lynx 20");
    assert_eq!(game.state().pending.as_ref().unwrap().target.as_deref(), Some("h2"));
}

#[test]
fn the_bound_ends_with_the_turn_that_fills_the_clock() {
    let mut game = road("", "next = 8 4; next = 7 2; next = 8 5; move stuart = h1 1 dummy");
    assert_eq!(game.state().decks.get("reactions").unwrap().left(), 19);
    game.play("next");
    assert_eq!((game.state().track("clock"), game.state().track("bound"), game.state().turn), (0, 2, 4));
    assert_eq!(game.state().decks.get("reactions").unwrap().left(), 20);
    for (clock, bound) in [(14, 1), (15, 2)] {
        assert_eq!(road("", &format!("next = 8 4; track clock {clock}; next")).state().track("bound"), bound);
    }
}

#[test]
fn a_paired_bound_runs_on_through_the_german_turn() {
    let mut game = road("bound=pair", "next = 8 4; next = 7 2; next = 8 5; next = 10 10");
    assert_eq!((game.state().track("clock"), game.state().track("bound")), (18, 1));
    game.play("next");
    assert_eq!((game.state().track("clock"), game.state().track("bound")), (0, 2));
}

#[test]
fn a_bound_checks_everyones_damage_and_then_rallies_on_fifty() {
    let mut game = duel("", "type=tank armor=10", "quality=crack").after("set a hits 1; set b hits 3; track clock 15");
    game.play("next = 56 36");
    assert_eq!((stats(&game, "a", ["strength", "rally"]), stats(&game, "b", ["strength", "rally"])), ([2, 1], [1, 3]));
    game.play("50; 50 51 1");
    assert_eq!(stats(&game, "a", ["strength", "rally", "lost"]), [3, 0, 0]);
    assert_eq!(stats(&game, "b", ["strength", "rally", "lost"]), [3, 0, 1]);
}

#[test]
fn the_village_is_won_only_when_no_german_is_in_it() {
    let arrived = || road("", "next = 1 1; place stuart 24,50; track clock 15; next");
    assert_eq!(arrived().after("dummy dummy dummy").winner(), Some("british"));
    assert_eq!(arrived().after("dummy ss dummy").asks(), Some("command"));
}

#[test]
fn the_germans_win_on_time_or_when_the_british_are_down_to_a_third() {
    let bound_ends = "next = 1 1; track clock 15; next";
    assert_eq!(road("bounds=1", bound_ends).winner(), Some("germans"));
    let five_gone = "remove stuart; remove sherman1; remove sherman2; remove sherman3; remove firefly";
    assert_eq!(road("", five_gone).after(bound_ends).asks(), Some("command"));
    assert_eq!(road("", five_gone).after("remove dunbar").after(bound_ends).winner(), Some("germans"));
}

#[test]
fn without_a_map_the_player_says_who_holds_the_objective() {
    let mut game = duel("", "", "").after("track clock 15; next");
    assert_eq!(game.asks(), Some("objective"));
    game.play("yes");
    assert_eq!(game.winner(), Some("british"));
}

#[test]
fn the_policy_plays_to_a_result_without_positions() {
    let forces = "unit t side=british type=tank; unit i side=british; unit g side=british type=gun; \
        unit m side=germans +marker; unit pak side=germans type=gun";
    for (options, lines) in [("scenario=own", forces), ("", "next = 8 4; move stuart 3 = none; place h2 none")] {
        let game = road(options, lines);
        let rules = game.session.position().game().unwrap();
        let mut winners: Vec<_> = (0..30)
            .map(|seed| {
                let (mut state, mut stream) = (game.state().clone(), crate::dice::Stream::keyed(&[&seed.to_string()]));
                crate::referee::play_out(&**rules, &mut state, &mut stream, 2000).unwrap();
                state.result.unwrap().winner.unwrap()
            })
            .collect();
        winners.sort();
        winners.dedup();
        assert_eq!(winners, ["british", "germans"], "{options}");
    }
}

#[test]
fn one_letter_is_enough_when_only_one_order_fits_the_line() {
    assert!(road("", "next = 8 4").play("m stuart 2").starts_with("Stuart moves 10\"."));
}

#[test]
fn a_solo_opponent_plays_its_turn_and_leaves_the_player_their_dice() {
    let game = road("", "next = 8 4; move stuart 3 = none; move firefly 3 = none; auto germans");
    assert_eq!((game.state().turn, game.state().active.as_deref(), game.asks()), (2, Some("germans"), None));
}
