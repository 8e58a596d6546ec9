//! A service record over a folder of many games.

use crate::measure::{Bench, WARDIARY, seconds};
use crate::reports::{EVENING_TURNS, evening};
use crate::simulation::GAMES;

const JOURNALS: usize = 500;
/// One journal in so many is of a refereed game, and the rest are freeform evenings.
const ONE_REFEREED_IN: usize = 4;

pub fn many_games(bench: &Bench) {
    for number in 0..JOURNALS {
        let file = format!("{number}.jsonl");
        if number.is_multiple_of(ONE_REFEREED_IN) {
            let (game, _) = GAMES[number / ONE_REFEREED_IN % GAMES.len()];
            bench.run(WARDIARY, &["new", &file, "--game", game, "--seed", &number.to_string()]);
            bench.run(WARDIARY, &["do", &file, "auto"]);
        } else {
            bench.journal(&file, &evening(EVENING_TURNS));
        }
    }
    let time = seconds(5, || bench.run(WARDIARY, &["record", ".", "--json"]));
    println!("`record` on {JOURNALS} journals (aim: 2 s): {time:.2} s");
}
