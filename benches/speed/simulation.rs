//! Whole autoplayed games.

use crate::measure::{Bench, WARDIARY, side_by_side};

pub const GAMES: [(&str, u32); 5] =
    [("patrol", 30_000), ("squads", 4000), ("sturm", 2000), ("homeguard", 4000), ("rattenkrieg", 4000)];

pub fn games(bench: &Bench) {
    println!("| Game | Games a second, one core | Two cores | Peak MiB | With a tenth of the games |");
    for (game, games) in GAMES {
        let (all, tenth) = (games.to_string(), (games / 10).to_string());
        let args = |games, threads| ["simulate", "--game", game, "-n", games, "--threads", threads, "--json"];
        let [one, two] = side_by_side(7, |which| bench.run(WARDIARY, &args(&all, ["1", "2"][which])))
            .map(|time| f64::from(games) / time);
        let [peak, small_peak] = [&all, &tenth].map(|games| bench.peak_mib(&args(games, "2")));
        println!("| {game} | {one:.0} | {:.2}× | {peak:.1} | {small_peak:.1} |", two / one);
    }
}
