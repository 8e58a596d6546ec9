use super::{at_roadblock, breaks_a_rule, last_move, men, turn_one};
use crate::dice::Stream;
use crate::games;
use crate::referee::play_out;
use crate::rules::{Rules, Value};

const FORMATIONS: [&str; 4] = ["arrowhead", "line", "file", "column"];
const TERRAINS: [&str; 6] = ["road", "grass", "crops", "ploughed", "copse", "farm"];

// The published charts in halves, with 0 for a dash.
const MOVEMENT: [[i64; 6]; 4] = [[0, 2, 1, 1, 1, 0], [0, 3, 2, 1, 1, 1], [6, 4, 3, 2, 2, 3], [6, 4, 3, 2, 2, 2]];
const GIVING: [[i64; 6]; 4] = [[0, 4, 4, 4, 2, 0], [0, 6, 6, 6, 4, 4], [1, 2, 2, 2, 1, 1], [1, 2, 2, 2, 0, 1]];
const UNDER: [[i64; 6]; 4] = [[0, 2, 2, 2, 1, 0], [0, 2, 2, 2, 1, 1], [4, 3, 3, 3, 1, 1], [6, 4, 4, 4, 2, 2]];

#[test]
fn every_cell_of_every_chart() {
    let mut game = at_roadblock("");
    for (row, formation) in FORMATIONS.into_iter().enumerate() {
        for (column, terrain) in TERRAINS.into_iter().enumerate() {
            game.play(&format!("set platoon formation {formation}; set platoon terrain {terrain}; track cp 8"));
            match MOVEMENT[row][column] {
                0 => breaks_a_rule(&mut game, "move 2", "cannot move"),
                halves => {
                    game.play("move 2 = 3");
                    assert_eq!(last_move(&game), (3 + halves).to_string(), "{formation} {terrain}");
                    game.play("undo");
                }
            }
            match GIVING[row][column] {
                0 => breaks_a_rule(&mut game, "fire 2", "cannot fire"),
                halves => {
                    let points = if halves == 1 { 4 } else { 2 };
                    let need = format!("need {} or less", points * halves / 2);
                    assert!(game.play(&format!("fire {points}")).contains(&need), "{formation} {terrain}");
                    game.play("undo");
                }
            }
            let halves = if UNDER[row][column] == 0 { UNDER[row][1] } else { UNDER[row][column] };
            let points = if halves == 1 { 4 } else { 2 };
            let need = format!("need {}+", points * halves / 2 + 1);
            assert!(game.play(&format!("track cp {points}; next")).contains(&need), "{formation} {terrain}");
            game.play("undo");
        }
    }
}

#[test]
fn simulated_enemy_fire_has_the_odds_of_two_dice() {
    // A column on grass with 4 points unspent has 8 fire points, and 10 of the 36 throws beat that.
    let game = at_roadblock("halt grass; fire 1; track cp 4");
    let rules = game.session.position().game().unwrap();
    let mut stream = Stream::keyed(&["enemy fire"]);
    let mut is_hit = || {
        let mut state = game.state().clone();
        play_out(&**rules, &mut state, &mut stream, 1).unwrap();
        state.track("casualties") == 1
    };
    let hits = (0..3600).filter(|_| is_hit()).count();
    assert!((920..1080).contains(&hits), "{hits}");
}

#[test]
fn a_chart_cell_that_is_no_multiplier_is_named() {
    for bad in [Value::from("lots"), Value::from(0)] {
        let mut rules = Rules::from_toml(super::super::KIND.rules).unwrap();
        rules.charts.get_mut("under_fire").unwrap().rows[1].cells[2] = bad;
        let error = games::build(&rules).err().unwrap();
        assert!(error.message().contains("for line on Crops"), "{error}");
    }
}

#[test]
fn absurd_numbers_set_by_hand_break_nothing() {
    let huge = "track cp 1000000000; track command 1000000000; set platoon formation square";
    let mut game = turn_one("under_fire=divide", huge).after("event roadblock = 2");
    breaks_a_rule(&mut game, "move 99", "a square cannot move");
    game.play("next = 6 6 5");
    assert_eq!((men(&game, "platoon"), game.state().track("cp")), (6, 13));
}
