use super::{at_roadblock, breaks_a_rule, last_move, turn_one, word};
use crate::dice::Stream;
use crate::event::Event;
use crate::play::testing::TestGame;
use crate::referee::play_out;

/// A road up the left edge and along the top, a hedge at 10 inches, and a river at 20 with a ford.
const FIELD: &str = "map 40x40; terrain road 0,0 0,8 30,8; terrain hedge 0,10 40,10; terrain river 0,20 40,20
    terrain ford 30,20; terrain objective 10,35";

fn in_the_field(place: &str, lines: &str) -> TestGame {
    let platoon = format!("unit platoon side=walmington place={place}; next = 3");
    TestGame::new("homeguard", "scenario=own").after(FIELD).after(&platoon).after(lines)
}

fn place(game: &TestGame) -> String {
    game.unit("platoon").point().unwrap().to_string()
}

#[test]
fn a_move_between_two_points_on_a_road_follows_it() {
    let game = in_the_field("0,0", "move 3 to 30,8 = 4");
    assert_eq!((place(&game).as_str(), last_move(&game).as_str()), ("5,8", "13"));
}

#[test]
fn a_move_off_the_road_goes_at_the_pace_of_the_grass() {
    let game = in_the_field("0,2", "move 3 to 30,2 = 4");
    assert_eq!((place(&game).as_str(), word(&game, "terrain").as_str()), ("10,2", "grass"));
}

#[test]
fn a_hedge_stops_a_move_and_crossing_it_goes_on_with_the_inches_left() {
    let mut game = in_the_field("35,2", "move 4 to 35,18 = 4");
    assert_eq!((place(&game).as_str(), last_move(&game).as_str()), ("35,9.5", "7.5"));
    game.play("cross 4 = 3");
    assert_eq!(place(&game), "35,14");
}

#[test]
fn crossing_in_a_later_turn_lands_on_the_far_side_at_any_angle() {
    for x in (0..40).step_by(3) {
        let game = in_the_field("39,7", &format!("track cp 30; force move 30 to {x},11 = 5"));
        let landed = game.after("next = blank 3; cross 7").unit("platoon").point().unwrap();
        assert!(landed.y > "10".parse().unwrap(), "toward {x},11: {landed}");
    }
}

#[test]
fn water_is_crossed_only_at_the_ford() {
    assert!(in_the_field("10,15", "").play("move 4 to 10,25 = 4").contains("a bridge or a ford"));
    assert_eq!(place(&in_the_field("30,15", "move 4 to 30,25 = 4")), "30,25");
}

#[test]
fn the_story_is_told_of_a_crossing_only_when_the_move_gets_that_far() {
    let crossings = |lines| {
        let events = in_the_field("30,12", lines).events();
        events.iter().filter(|event| matches!(event, Event::Happened(beat) if beat.what == "over_water")).count()
    };
    assert_eq!((crossings("move 1 to 30,30 = 4"), crossings("move 3 to 30,30 = 4")), (0, 1));
}

#[test]
fn a_hedge_gives_cover_only_from_its_far_side() {
    let needed = |enemy| {
        let lines = format!("unit post side=easttay place={enemy}; track cp 2; next = blank");
        in_the_field("35,9", "").play(&lines)
    };
    assert!(needed("35,18").contains("need 7+") && needed("35,1").contains("need 5+"));
}

#[test]
fn sight_is_asked_about_only_when_something_is_in_the_way() {
    let facing = |lines| in_the_field("20,2", "unit post side=easttay place=30,2").after(lines).after("next = blank");
    assert_eq!(facing("").asks(), Some("enemy_fire"));
    assert_eq!(facing("terrain wood 28,0 32,4").asks(), Some("enemy_fire"));
    assert_eq!(facing("terrain wood 24,0 26,4").after("ok").asks(), Some("command"));
    assert_eq!(facing("place post 32,2").asks(), Some("enemy_fire"));
    assert_eq!(facing("place post 32.5,2").asks(), Some("command"));
}

#[test]
fn moving_on_takes_the_road_to_the_objective() {
    assert_eq!(place(&turn_one("", "move 8 on = 4")), "30,4");
    let error = turn_one("", "place platoon none").refuse("move 8 on");
    assert!(error.message().contains("not known"), "{error}");
}

#[test]
fn only_a_ruse_gets_past_an_enemy() {
    // The roadblock stands at 11,4.
    assert!(at_roadblock("").play("move 8 to 30,4 = 5").contains("barred by the roadblock party"));
    assert_eq!(place(&at_roadblock("ruse; next = 3; move 8 to 30,4 = 5")), "30,4");
    assert_eq!(place(&at_roadblock("place platoon 8,4; move 1 to 1,4 = 4")), "1,4");
}

#[test]
fn distances_are_measured_when_they_can_be() {
    breaks_a_rule(&mut turn_one("", ""), "arrive", "away");
    breaks_a_rule(&mut turn_one("", ""), "fire 4 picket", "more than 12");
    assert_eq!(turn_one("", "event bridge = 3; next").asks(), Some("command"));
}

#[test]
fn the_policy_finds_its_way_with_a_map_or_without_one() {
    let no_map = TestGame::new("homeguard", "turns=60").after("place platoon none; set platoon men 99");
    let by_the_ford = in_the_field("0,0", "option turns 60; set platoon men 99");
    for game in [no_map, by_the_ford] {
        for seed in 0..10 {
            let mut state = game.state().clone();
            let rules = game.session.position().game().unwrap();
            play_out(&**rules, &mut state, &mut Stream::keyed(&[&seed.to_string()]), 1000).unwrap();
            assert_eq!(state.result.unwrap().winner.as_deref(), Some("walmington"), "{seed}");
        }
    }
}
