//! Long journals: reading, writing, and how the cost grows.

use wardiary::Diary;

use crate::measure::{Bench, WARDIARY, side_by_side};

/// Makes a script with so many of something.
type Script = fn(usize) -> String;

/// A freeform battle between sixteen units, of about `entries` entries.
fn battle(entries: usize) -> String {
    let forces = (0..16).map(|unit| format!("unit u{unit} side={} men=100000 morale=7\n", ["blue", "red"][unit % 2]));
    let round = |round: usize| {
        let (firer, target) = (round % 16, (round * 5 + 1) % 16);
        let turn = if round.is_multiple_of(8) { "turn" } else { "track vp +1" };
        format!(
            "{turn}\nu{firer} fire u{target} 4/9 -1\nroll 2d6 by u{target} for morale need 7-\n3 4\nu{firer} move to {},20\n",
            round % 48
        )
    };
    forces.chain((0..entries.saturating_sub(16) / 5).map(round)).collect()
}

pub fn beside_others(bench: &Bench) {
    let piped = bench.journal("long.jsonl", &battle(100_000));
    println!("A piped script of 100,000 lines: {piped:.1} s");

    let size = bench.path("long.jsonl").metadata().expect("the journal").len() as f64 / f64::from(1 << 20);
    let readers = [(WARDIARY, ["show", "long.jsonl"]), ("jq", ["empty", "long.jsonl"])];
    let [show, jq] = side_by_side(5, |which| bench.run(readers[which].0, &readers[which].1));
    println!("show on 100,000 entries: {show:.3} s; jq empty: {jq:.3} s; {:.1} times as fast", jq / show);
    println!("Its peak memory: {:.1} MiB, for a file of {size:.1} MiB", bench.peak_mib(&["show", "long.jsonl"]));

    bench.journal("evening.jsonl", &battle(2000));
    bench.run("sqlite3", &["one.db", "create table entries (line text)"]);
    let insert = "pragma synchronous=FULL; insert into entries values ('u0 fire u1 4/9 -1')";
    let writers: [(&str, &[&str]); 2] =
        [(WARDIARY, &["do", "evening.jsonl", "u0 fire u1 4/9 -1"]), ("sqlite3", &["one.db", insert])];
    let [ours, sqlite] = side_by_side(101, |which| bench.run(writers[which].0, writers[which].1));
    println!(
        "One do on 2,000 entries: {:.1} ms; one sqlite3 insert: {:.1} ms; {:.1} times as long",
        ours * 1e3,
        sqlite * 1e3,
        ours / sqlite
    );

    bench.journal("short.jsonl", &battle(100));
    let mut diaries = ["short.jsonl", "long.jsonl"].map(|name| Diary::open(bench.path(name)).expect("the journal"));
    for line in ["u0 fire u1 4/9 -1", "undo"] {
        let [short, long] =
            side_by_side(201, |which| drop(diaries[which].enter(line).expect("a legal line"))).map(|time| time * 1e3);
        println!("`{line}` in an open journal: {short:.2} ms at 100 entries, {long:.2} ms at 100,000");
    }
}

pub fn growth(bench: &Bench) {
    let with_branches = |count| {
        let forks = (0..count).map(|name| format!("branch b{name} --at main\nu0 fire u1 -1\nswitch main\n"));
        [battle(200)].into_iter().chain(forks).collect()
    };
    let with_undos = |count| [battle(200), "u0 fire u1 -1\nundo\n".repeat(count)].concat();
    let scripts: [(&str, usize, Script); 3] =
        [("entries", 3000, battle), ("branches", 100, with_branches), ("undos", 2000, with_undos)];
    println!("| Ten times the | show | log | verify | replay | report |");
    for (what, few, script) in scripts {
        let files = [few, few * 10].map(|count| (format!("{what}-{count}.jsonl"), count));
        files.iter().for_each(|(file, count)| _ = bench.journal(file, &script(*count)));
        let ratios = ["show", "log", "verify", "replay", "report"].map(|command| {
            let [small, large] = side_by_side(5, |which| bench.run(WARDIARY, &[command, &files[which].0]));
            format!("{:.1}×", large / small)
        });
        println!("| {what} (from {few}) | {} |", ratios.join(" | "));
    }
}
