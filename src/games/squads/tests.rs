use crate::dice::Stream;
use crate::error::ErrorKind;
use crate::event::{Event, Roller};
use crate::games::build;
use crate::play::testing::TestGame;
use crate::referee::play_out;
use crate::rules::Rules;

fn village(lines: &str) -> TestGame {
    TestGame::new("squads", "").after(lines)
}

/// Four scouts and five defenders in plain view, with no positions.
fn bare(options: &str, lines: &str) -> TestGame {
    let mut game = TestGame::new("squads", &format!("scenario=own {options}"));
    (1..=4).for_each(|n| _ = game.play(&format!("unit s{n} side=scouts")));
    (1..=5).for_each(|n| _ = game.play(&format!("unit v{n} side=village")));
    game.after(lines)
}

/// Its EL, men in the line and men in the Rally Zone.
fn strength(game: &TestGame, id: &str) -> [i64; 3] {
    ["el", "men", "rally"].map(|stat| game.unit(id).stat(stat))
}

fn question(game: &TestGame) -> &str {
    &game.state().pending.as_ref().unwrap().text
}

fn status(game: &TestGame) -> String {
    game.session.position().game().unwrap().status(game.state())
}

#[track_caller]
fn breaks_a_rule(game: &mut TestGame, line: &str) -> String {
    let error = game.refuse(line);
    assert_eq!(error.kind(), ErrorKind::Rule, "{error}");
    error.message().to_owned()
}

/// What a volley of so many points costs on this d100.
fn el_lost(points: i64, d100: i64) -> i64 {
    let game = bare("", &format!("next = 1; fire s1 v1 {:+} = 1 {d100}", points - 6));
    15 - game.unit("v1").stat("el")
}

#[test]
fn a_squad_that_has_lost_seven_tests_at_73_and_failing_leaves_it_at_62() {
    let hit = || bare("", "next = 1; set s4 el 11; fire v1 s4 = 5 33");
    assert_eq!((hit().asks(), question(&hit())), (Some("morale"), "Morale: need 73 or less (73%). d100?"));
    assert_eq!(strength(&hit().after("73"), "s4"), [8, 5, 0]);
    let failed = hit().after("74");
    assert_eq!(strength(&failed, "s4"), [7, 4, 1]);
    let squads = super::Squads::read(&failed.state().rules, Vec::new()).unwrap();
    assert_eq!(squads.morale_level(failed.unit("s4")), 62);
    assert!(question(&failed.after("fire v2 s4 = 5 67")).contains("need 61 or less"));
}

#[test]
fn five_men_at_point_blank_with_a_ten_make_sixteen_points_and_33_costs_five() {
    for mut game in [bare("", "next = 1"), village("next = 1")] {
        assert!(game.play("fire s1 v1 close = 10").contains("16 points"));
        assert_eq!(game.asks(), Some("effect"));
        assert_eq!(game.after("33").unit("v1").stat("el"), 10);
    }
}

#[test]
fn every_edge_of_the_effect_chart() {
    assert_eq!([33, 34, 67].map(|d100| el_lost(10, d100)), [3, 2, 1]);
    for (points, most) in
        [(1, 2), (5, 2), (6, 3), (10, 3), (11, 4), (15, 4), (16, 5), (20, 5), (21, 6), (25, 6), (26, 6)]
    {
        let lost = [1, 33, 34, 66, 67, 100].map(|d100| el_lost(points, d100));
        assert_eq!(lost, [most, most, most - 1, most - 1, most - 2, most - 2], "{points} points");
    }
}

#[test]
fn fire_that_costs_nothing_asks_for_no_more_dice() {
    assert_eq!(bare("", "next = 1; fire s1 v1 cover -4 = 1").asks(), None);
    assert_eq!(bare("", "next = 1; fire s1 v1 cover = 2 67").asks(), None);
}

#[test]
fn a_rally_of_70_returns_the_man_and_71_kills_him() {
    let shaken = |card| bare("", &format!("next = {card}; fire v1 s1 = 5 34 100; next"));
    assert_eq!(strength(&shaken(1).after("70"), "s1"), [12, 5, 0]);
    let dead = shaken(1).after("71");
    assert_eq!((strength(&dead, "s1"), dead.unit("s1").stat("dead"), dead.asks()), ([12, 4, 0], 1, Some("sequence")));
    for card in 1..=6 {
        assert_eq!(shaken(card).asks(), Some(if card <= 3 { "rally" } else { "sequence" }));
    }
}

#[test]
fn only_side_a_rallies() {
    let game = bare("", "next = 1; fire s1 v1 = 5 34 100; next = 2");
    assert_eq!((game.unit("v1").stat("rally"), game.after("next").asks()), (1, Some("rally")));
}

#[test]
fn on_card_two_three_move_two_fire_and_three_reply() {
    let mut game = bare("", "next = 2; move s1 s2 s3");
    assert_eq!(breaks_a_rule(&mut game, "move s4"), "S4 cannot move: of the Scouts, only 3 may in this activation");
    game.play("fire v1 s1 -9 = 1; fire v2 s1 -9 = 1");
    breaks_a_rule(&mut game, "fire v3 s1");
    game.play("fire s1 v1 -9 = 1; fire s2 v1 -9 = 1; fire s4 v1 -9 = 1");
    breaks_a_rule(&mut game, "fire s3 v1");
    assert_eq!(status(&game), "Now `next`.");
}

#[test]
fn every_card_allows_what_is_printed_on_it() {
    let (scouts, defenders) = ("s1 s2 s3 s4", "v1 v2 v3 v4 v5");
    let cards =
        [(scouts, defenders, 1), ("3", "2", 3), ("2", "3", 2), (scouts, "3", 2), ("3", "4", 1), ("2", defenders, 3)];
    for (card, (moves, fires, replies)) in (1..).zip(cards) {
        let expected = format!("Left: Scouts move {moves}; Defenders fire {fires}; Scouts fire {replies}.");
        assert_eq!(status(&bare("", &format!("next = {card}"))), expected);
    }
}

#[test]
fn all_but_counts_the_squads_still_in_play() {
    let mut game = bare("", "remove v4; remove v5; next = 2");
    assert!(breaks_a_rule(&mut game, "fire v1 s1").contains("none may"));
}

#[test]
fn a_later_step_closes_the_earlier_and_nobody_acts_twice() {
    let mut game = bare("", "");
    breaks_a_rule(&mut game, "move s1");
    game.play("next = 4; move s1");
    assert_eq!(breaks_a_rule(&mut game, "move s1"), "S1 has already moved in this activation");
    breaks_a_rule(&mut game, "move v1");
    game.play("fire v1 s1 -9 = 1");
    assert_eq!(breaks_a_rule(&mut game, "move s2"), "the step in which the Scouts move is over");
    game.play("pass");
    breaks_a_rule(&mut game, "fire v2 s1");
    breaks_a_rule(&mut game, "fire s1 s2");
    assert_eq!(game.after("force fire v2 s1").asks(), Some("fire"));
}

#[test]
fn the_sides_swap_on_every_card_and_the_deck_is_reshuffled_after_six() {
    let mut game = bare("", "next = 3");
    game.play("next");
    game.refuse("3");
    game.play("1; move v1; next = 2; move s1; next = 4; next = 5; next = 6");
    assert_eq!(game.state().decks.get("sequence").unwrap().left(), 0);
    assert_eq!(game.after("next = 3; move s1").state().turn, 7);
}

#[test]
fn every_edge_of_the_first_methods_chart() {
    for (rolls, left) in [
        ([1, 20], "move 2"),
        ([21, 40], "fire 2"),
        ([41, 60], "move 2; Scouts fire 2"),
        ([61, 75], "fire 3"),
        ([76, 90], "move 3"),
        ([91, 100], "move 1; Scouts fire 1"),
    ] {
        for roll in rolls {
            assert_eq!(status(&bare("method=1", &format!("next = {roll}"))), format!("Left: Scouts {left}."));
        }
    }
}

#[test]
fn the_squads_that_move_and_fire_are_the_same_squads() {
    let mut game = bare("method=1", "next = 50; move s1; fire s2 v1 -9 = 1");
    breaks_a_rule(&mut game, "fire s3 v1");
    assert_eq!(status(&game), "Left: Scouts move s2; Scouts fire s1.");
}

#[test]
fn in_the_first_method_both_sides_act_and_then_both_rally() {
    let mut game = bare("method=1", "next = 30; fire s1 v1 = 5 34 100; next");
    assert_eq!((game.asks(), game.state().turn), (Some("activation"), 1));
    game.play("30; fire v2 s1 = 5 34 100; next = 70 71 1");
    assert_eq!((strength(&game, "s1"), strength(&game, "v1"), game.state().turn), ([12, 5, 0], [12, 4, 0], 2));
}

#[test]
fn every_edge_of_the_second_methods_chart() {
    // Infantry are 1 and 2; s3 and v3 are heavy tanks, s4 and v4 light tanks, and s5 and v5 armored cars.
    for (rolls, a, b) in [
        ([1, 25], "s1 s2 s3", "v1 v2 v5"),
        ([26, 50], "s3 s4 s5", "v1 v2 v3 v4"),
        ([51, 75], "s1 s2 s4", "v1 v2 v4 v5"),
        ([76, 100], "s1 s2 s4 s5", "v3 v5"),
    ] {
        for roll in rolls {
            let game = TestGame::new("squads", "method=2").after(&format!("next = {roll} {roll}"));
            assert_eq!(status(&game), format!("Left: Scouts move {a}; Defenders move {b}."));
        }
    }
}

#[test]
fn in_the_second_method_the_sides_dice_for_a_and_roll_again_to_fire() {
    let mut game = TestGame::new("squads", "method=2").after("next = 1 1; move v1; move s3");
    assert!(breaks_a_rule(&mut game, "move s4").contains("only heavy tanks and infantry may"));
    breaks_a_rule(&mut game, "fire v1 s1");
    assert_eq!(game.play("next"), "For the Scouts to be Side A and fire first: need 3 or less (50%). d6?");
    game.play("4 1 76");
    assert!(game.play("fire v3 s3").ends_with("guns 10, armor -3 (+7). d10?"));
    game.play("1 100 1; fire s5 v3 -9 = 1");
    breaks_a_rule(&mut game, "fire v1 s1");
    assert_eq!(game.state().turn, 1);
    assert!(status(&game.after("next = 1 1")).starts_with("Left: Defenders move v1 v2 v3;"));
}

#[test]
fn each_method_has_its_own_scenario() {
    let forces = |options| {
        let game = TestGame::new("squads", options);
        let vehicles =
            game.state().units.iter().filter(|unit| unit.traits.get("type").is_some_and(|t| t != "infantry"));
        (game.state().units_of("scouts").count(), game.state().units_of("village").count(), vehicles.count())
    };
    let all = ["", "method=1", "method=2", "method=1 scenario=own"];
    assert_eq!(all.map(forces), [(4, 5, 0), (5, 5, 0), (5, 5, 6), (0, 0, 0)]);
}

#[test]
fn the_map_measures_moves_cover_and_point_blank() {
    let mut game = village("next = 1");
    breaks_a_rule(&mut game, "move s1 to 10,12.01");
    game.play("move s1 to 10,12");
    let asked = |place, flags| {
        question(&village(&format!("next = 1; tag v1 -hidden; place s1 {place}; fire s1 v1 {flags}"))).to_owned()
    };
    assert!(asked("11,26", "").ends_with("men 5, close +1, cover -2 (+4). d10?"));
    assert!(asked("none", "").ends_with("men 5 (+5). d10?"));
    assert!(asked("11,25.9", "").ends_with("men 5, cover -2 (+3). d10?"));
    assert!(asked("11,26", "open +2 -1").ends_with("men 5, other +1 (+6). d10?"));
}

#[test]
fn a_squad_falls_back_away_from_the_fire_as_far_as_the_edge() {
    let fallen =
        |place| village(&format!("next = 1; place s1 {place}; fire v1 s1 = 5 34 100")).unit("s1").place.clone();
    assert_eq!(fallen("17,21").unwrap().to_string(), "23,13");
    assert_eq!(fallen("11,4").unwrap().to_string(), "11,0");
}

#[test]
fn defenders_are_hidden_until_they_fire_or_are_found() {
    let mut game = village("next = 1; place s1 11,15");
    assert!(breaks_a_rule(&mut game, "fire s1 v1").contains("still hidden"));
    for (line, is_hidden) in
        [("move s1 to 11,22.9", true), ("move s1 to 11,23", false), ("fire v1 s1", false), ("force spot v1", false)]
    {
        assert_eq!(village("next = 1; place s1 11,15").after(line).unit("v1").has("hidden"), is_hidden, "{line}");
    }
}

#[test]
fn a_squad_is_gone_with_its_last_el_or_its_last_man() {
    let shot = |stat, dice| bare("", &format!("next = 1; set s1 {stat}; fire v1 s1 = {dice}"));
    for (game, fate) in [
        (shot("el 2", "5 33"), "destroyed"),
        (shot("el 4", "5 33 100"), "destroyed"),
        (shot("men 1", "5 33 100"), "routed"),
    ] {
        assert_eq!((game.unit("s1").fate.as_deref(), game.asks()), (Some(fate), None));
    }
}

#[test]
fn the_scouts_must_find_enough_and_get_half_away() {
    let ready = |lines| village("track to_find 3; next = 1; force spot v1 v2").after(lines);
    assert_eq!(ready("withdraw").winner(), Some("village"));
    assert_eq!(ready("force spot v3; remove s1; remove s2; withdraw").winner(), Some("scouts"));
    let routed = ready("force spot v3; remove s1; remove s2; remove s3; withdraw");
    assert_eq!(routed.winner(), Some("village"));
    assert!(routed.state().result.as_ref().unwrap().text.ends_with(", but got only 1 of their 4 units away."));
    assert_eq!(ready("force spot v3; move s1 s2 s3 s4; withdraw").winner(), Some("scouts"));
    let mut game = ready("force spot v3; place s1 5,20; place s2 5,20; place s3 5,6.5");
    breaks_a_rule(&mut game, "withdraw");
    game.play("place s3 5,6; withdraw");
    assert_eq!((game.winner(), game.unit("s1").fate.as_deref()), (Some("scouts"), Some("cut off")));
}

#[test]
fn the_game_ends_when_the_village_is_cleared_or_time_runs_out() {
    let last = "next = 1; remove v2; remove v3; remove v4; remove v5; set v1 el 1; fire s1 v1 = 5 33";
    assert_eq!(bare("", last).winner(), Some("scouts"));
    let game = village("track last_turn 2; next = 1; next = 2");
    assert!(game.state().result.is_none());
    assert_eq!(game.after("next").winner(), Some("village"));
}

#[test]
fn the_turns_option_overrules_the_scenario_even_in_mid_game() {
    for (options, lines) in [("turns=2", "next = 1; next = 2"), ("", "next = 1; option turns 2; next = 2")] {
        let game = TestGame::new("squads", options).after(lines);
        assert_eq!((game.state().result.is_none(), game.state().track("last_turn")), (true, 2));
        assert_eq!(game.after("next").winner(), Some("village"));
    }
}

#[test]
fn the_players_own_units_are_given_what_they_lack() {
    let mut game = TestGame::new("squads", "scenario=own method=2").after("unit a side=scouts men=8 el=20");
    assert_eq!(game.refuse("next").message(), "the Defenders have no units yet");
    game.play("unit b side=village type=boat");
    assert_eq!(game.refuse("next").message(), "there is no type `boat`");
    game.play("set b type light; next = 1 1; next = village 30, 1; fire b a = 3 33");
    assert_eq!((strength(&game, "a"), strength(&game, "b")), ([17, 8, 0], [15, 4, 0]));
    assert!(question(&game).contains("need 77 or less"));
}

#[test]
fn the_policy_finishes_games_that_have_no_positions() {
    for (method, last_turn) in [(1, 10), (2, 8), (3, 18)] {
        let mut game = bare(
            &format!("method={method}"),
            "tag v1 +hidden; tag v2 +hidden; tag v3 +hidden; tag v4 +hidden; tag v5 +hidden",
        );
        game.play(&format!("track last_turn {last_turn}"));
        let mut winners = std::collections::BTreeSet::new();
        for seed in 0..40 {
            let mut state = game.state().clone();
            let rules = game.session.position().game().unwrap();
            play_out(&**rules, &mut state, &mut Stream::keyed(&[&seed.to_string()]), 2000).unwrap();
            winners.insert(state.result.unwrap().winner.unwrap());
        }
        assert_eq!(winners.len(), 2, "method {method}");
    }
}

#[test]
fn rolled_volleys_cost_what_the_chart_says_they_should() {
    // Five men and a d10 make 6-10 or 11-15 points, each half the time, on rows of 33, 33 and 34 in 100.
    let in_a_thousand = [0, 170, 335, 330, 165];
    let mut seen = [0; 5];
    for seed in 0..10 {
        let mut game = TestGame::seeded("squads", "scenario=own", &seed.to_string(), Roller::Auto);
        game.play("unit a side=scouts; unit b side=village men=1000 el=1000; next");
        (0..100).for_each(|_| _ = game.play("force fire a b"));
        for event in game.events() {
            if let Event::StatChanged { stat, from, to, cause, .. } = event
                && (stat.as_str(), cause.as_str()) == ("el", "fire")
            {
                seen[(from - to) as usize] += 1;
            }
        }
    }
    // Three standard deviations are at most 45.
    assert!(
        seen.iter().zip(in_a_thousand).all(|(seen, expected): (&i32, i32)| (seen - expected).abs() <= 45),
        "{seen:?}"
    );
}

#[test]
fn rules_that_make_no_sense_are_refused_by_name() {
    for (from, to, named) in [
        ("\"all but 3\"", "\"most\"", "card 2 needs `b_fires`"),
        ("[2, 3, 4, 5, 6]", "[2, 3]", "a row of `effect` has 2 cells"),
        ("[\"fire\", 3]", "[\"shoot\", 3]", "row 61-75 of the activation chart"),
    ] {
        let error = build(&Rules::from_toml(&super::KIND.rules.replace(from, to)).unwrap()).err().unwrap();
        assert!(error.message().contains(named), "{error}");
    }
}

fn next_order(game: &TestGame) -> String {
    game.session.position().game().unwrap().policy(game.state()).unwrap().to_string()
}

#[test]
fn a_defender_that_has_been_seen_answers_fire_from_any_range() {
    assert_eq!(next_order(&village("next = 1; force spot v1; pass")), "fire v1 s1");
}

#[test]
fn a_defender_that_is_nearly_spent_does_not_walk_back_to_the_front() {
    let driven_out = |el| village(&format!("next = 1; force spot v1; place v1 5,46; set v1 el {el}; next = 2"));
    assert!(next_order(&driven_out(10)).starts_with("move v1"));
    assert_eq!(next_order(&driven_out(1)), "pass");
}

#[test]
fn the_scouts_wait_for_a_straggler_while_they_have_time_and_squads_to_spare() {
    let getaway = |lines| village("next = 1; force spot v1 v2 v3 v4 v5; set s1 el 2; place s4 38,20").after(lines);
    assert!(next_order(&getaway("track last_turn 6")).starts_with("move s4"));
    assert_eq!(next_order(&getaway("track last_turn 1")), "withdraw");
    assert_eq!(next_order(&getaway("set s2 el 2; set s3 el 2")), "withdraw");
}

#[test]
fn method_one_says_what_the_roll_allows() {
    assert!(TestGame::new("squads", "method=1").play("next = 21").contains("Scouts: 2 squads may fire."));
}
