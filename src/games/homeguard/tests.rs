mod charts;
mod deck;
mod map;

use crate::error::ErrorKind;
use crate::event::Event;
use crate::play::testing::TestGame;

/// The first turn, with eight points.
fn turn_one(options: &str, lines: &str) -> TestGame {
    TestGame::new("homeguard", options).after("next = 3").after(lines)
}

/// The first turn, with eight points and a roadblock of three men ahead.
fn at_roadblock(lines: &str) -> TestGame {
    turn_one("", "event roadblock = 3").after(lines)
}

fn cp(game: &TestGame) -> i64 {
    game.state().track("cp")
}

fn men(game: &TestGame, unit: &str) -> i64 {
    game.unit(unit).stat("men")
}

fn word(game: &TestGame, name: &str) -> String {
    game.unit("platoon").traits.get(name).map(ToString::to_string).unwrap_or_default()
}

fn last_move(game: &TestGame) -> String {
    let distance = |event| if let Event::Moved { distance, .. } = event { distance } else { None };
    game.events().into_iter().rev().find_map(distance).unwrap().to_string()
}

#[track_caller]
fn breaks_a_rule(game: &mut TestGame, line: &str, words: &str) {
    let error = game.refuse(line);
    assert!(error.kind() == ErrorKind::Rule && error.message().contains(words), "{error}");
}

#[test]
fn four_points_times_two_hit_on_eight_and_miss_on_nine() {
    let firing = |dice| at_roadblock("set platoon formation arrowhead; halt grass; fire 4").after(dice);
    assert_eq!((men(&firing("4 4"), "roadblock"), men(&firing("4 5"), "roadblock")), (2, 3));
    assert_eq!(cp(&firing("4 5")), 4);
}

#[test]
fn an_enemy_facing_eight_hits_on_nine_and_misses_on_eight() {
    let fired_on = |dice| at_roadblock("halt grass; track cp 4; next").after(dice);
    assert_eq!((men(&fired_on("4 5"), "platoon"), men(&fired_on("4 4"), "platoon")), (6, 7));
    assert_eq!(cp(&fired_on("4 4")), 4, "the points are not spent");
}

#[test]
fn a_bet_of_four_succeeds_on_three_and_fails_on_four() {
    let won = turn_one("", "form file 4 = 3");
    assert_eq!((word(&won, "formation").as_str(), cp(&won)), ("file", 4));
    let mut lost = turn_one("", "form file 4 = 4");
    assert_eq!((word(&lost, "formation").as_str(), cp(&lost)), ("column", 0));
    breaks_a_rule(&mut lost, "move 0", "halted");

    assert_eq!(cp(&turn_one("", "cross 4 = 3; move 1 = 2")), 3);
    let mut stuck = turn_one("", "cross 4 = 4");
    assert_eq!(cp(&stuck), 0);
    breaks_a_rule(&mut stuck, "move 0", "halted");
}

#[test]
fn a_bet_of_one_never_succeeds_and_a_bet_of_seven_always_does() {
    for lines in ["form file 1", "form file 1 = 1"] {
        let game = turn_one("", lines);
        assert_eq!((word(&game, "formation").as_str(), cp(&game), game.asks()), ("column", 0, None));
    }
    let game = turn_one("", "form file 7");
    assert_eq!((word(&game, "formation").as_str(), cp(&game), game.asks()), ("file", 1, None));
}

#[test]
fn file_on_a_road_with_three_points_and_a_four_moves_thirteen_inches() {
    let lines = "form file 4 = 3; move 3 road = 4";
    assert_eq!(last_move(&turn_one("", lines)), "13");
    assert_eq!(last_move(&turn_one("movement=sum", lines)), "21");
}

#[test]
fn halves_stay_exact_and_terrain_is_remembered() {
    let mut game = turn_one("", "move 3 crops = 2");
    assert_eq!(last_move(&game), "6.5");
    game.play("next = blank 3; move 1 = 5");
    assert_eq!(last_move(&game), "6.5");
    assert_eq!(last_move(&turn_one("movement=sum", "move 3 crops = 2")), "7.5");
}

#[test]
fn line_on_a_road_is_refused_and_so_is_firing_after_moving() {
    breaks_a_rule(&mut turn_one("", "form line 4 = 1"), "move 1 road", "a line cannot move on a road");
    breaks_a_rule(&mut at_roadblock("move 1 = 2"), "fire 2", "has moved");
    breaks_a_rule(&mut at_roadblock("cross 2 = 1"), "fire 2", "has moved");
}

#[test]
fn overruling_a_dash_asks_for_the_multiplier() {
    let mut game = turn_one("", "form line 4 = 1; force move 3 road");
    assert_eq!(game.asks(), Some("multiplier"));
    game.play("1.5; 2");
    assert_eq!(last_move(&game), "6.5");
}

#[test]
fn the_turn_keeps_its_order_and_its_limits() {
    breaks_a_rule(&mut TestGame::new("homeguard", ""), "move 1", "`next`");
    breaks_a_rule(&mut turn_one("", ""), "move 9", "has 8");
    breaks_a_rule(&mut turn_one("", "move 1 = 2"), "move 1", "made its move");
    breaks_a_rule(&mut turn_one("", "event = blank"), "move 1", "before the event");
    breaks_a_rule(&mut turn_one("", "event = blank"), "event", "had its event");
    breaks_a_rule(&mut at_roadblock("fire 4 = 6 6"), "fire 4", "has fired");
    for line in ["fire 4", "ruse", "next", "move 1 = 2; arrive"] {
        assert_eq!(turn_one("", line).asks(), Some("event"), "{line}");
    }
}

#[test]
fn points_are_fresh_each_turn_unless_they_are_pooled() {
    assert_eq!(cp(&turn_one("", "move 2 = 2; next = blank 4")), 9);
    assert_eq!(cp(&turn_one("cp=pool", "move 2 = 2; next = blank 4")), 10);
    assert_eq!(cp(&turn_one("cp=pool", "next = blank 5; next = blank 2")), 10, "only 8 of 13 are carried");
}

#[test]
fn twelve_fire_points_hit_without_a_roll_and_a_twelve_always_hits_back() {
    let mut game = at_roadblock("set platoon formation line; halt grass; fire 4");
    assert_eq!((men(&game, "roadblock"), game.asks()), (2, None));
    let thrown_anyway = at_roadblock("set platoon formation line; halt grass; fire 4 = 12");
    assert_eq!(men(&thrown_anyway, "roadblock"), 2);
    game.play("track cp 30; next = 6 6 3");
    assert_eq!(men(&game, "platoon"), 6);
    assert_eq!(men(&at_roadblock("next = 6 5 3"), "platoon"), 7);
    assert_eq!(at_roadblock("track cp 11; halt grass; fire 11").asks(), Some("fire"));
}

#[test]
fn half_a_fire_point_helps_neither_side() {
    let firing = |dice| men(&at_roadblock("fire 7").after(dice), "roadblock");
    assert_eq!((firing("1 2"), firing("2 2")), (2, 3));
    let fired_on =
        |dice| men(&at_roadblock("set platoon formation file; halt grass; track cp 3; next").after(dice), "platoon");
    assert_eq!((fired_on("2 2"), fired_on("2 3")), (7, 6));
}

#[test]
fn dividing_makes_the_copse_safer_than_the_road() {
    let needed = |options, lines| turn_one(options, "event roadblock = 3; track cp 3").play(lines);
    let copse = "set platoon formation line; halt copse; next";
    assert!(needed("", "next").contains("need 10+") && needed("", copse).contains("1 man down"));
    assert!(needed("under_fire=divide", "next").contains("1 man down"));
    assert!(needed("under_fire=divide", copse).contains("need 7+"));
}

#[test]
fn cover_is_worth_two_either_way() {
    assert!(at_roadblock("halt grass cover; track cp 2").play("next").contains("need 7+"));
    assert!(at_roadblock("halt grass; tag roadblock +cover").play("fire 8").contains("need 6 or less"));
    assert!(!at_roadblock("halt grass cover; next = 1 1 3; move 1 = 2").unit("platoon").has("cover"));
}

#[test]
fn an_enemy_who_has_been_left_behind_is_asked_about_once() {
    let mut game = at_roadblock("move 8 = 5; next");
    assert_eq!(game.asks(), Some("spotted"));
    game.play("no; 3; move 8 = 5; next = blank");
    assert_eq!((game.asks(), men(&game, "platoon")), (Some("command"), 7));
    game.play("3; contact picket; next = blank");
    assert_eq!(game.asks(), Some("enemy_fire"));
}

#[test]
fn the_game_ends_by_arrival_time_or_casualties() {
    assert_eq!(turn_one("", "move 8 = 5; arrive = blank").winner(), Some("walmington"));
    assert_eq!(turn_one("turns=2", "next = blank 3; next = blank").winner(), Some("easttay"));
    assert!(at_roadblock("set platoon men 4; next = 6 6 3").state().result.is_none());
    assert_eq!(at_roadblock("set platoon men 3; next = 6 6").winner(), Some("easttay"));
}

#[test]
fn three_platoons_take_turns_and_the_first_to_arrive_wins() {
    let mut game = turn_one("platoons=3", "next = blank 2; next = blank 5");
    let points = ["cp", "cp2", "cp3"].map(|track| game.state().track(track));
    assert_eq!((game.state().turn, points), (1, [8, 7, 10]));
    game.play("remove platoon; next = blank 4");
    assert_eq!((game.state().turn, game.state().track("cp2")), (2, 9));
    game.play("move 9 = 5; arrive = blank");
    assert_eq!((game.winner(), game.unit("platoon3").point().is_some()), (Some("walmington2"), true));
}

#[test]
fn the_players_own_forces_are_filled_in() {
    let mut game = TestGame::new("homeguard", "scenario=own platoons=2");
    assert!(game.refuse("next").message().contains("no platoon"));
    game.play("unit ours side=walmington; unit theirs side=easttay; next = 2; next = blank 2");
    assert_eq!((men(&game, "ours"), men(&game, "platoon2"), men(&game, "theirs")), (7, 7, 3));
    assert_eq!(["command", "cp", "cp2"].map(|track| game.state().track(track)), [5, 7, 7]);
}
