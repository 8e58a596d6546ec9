//! Reading plain English, on a crowded table.

use wardiary::{Diary, NewGame};

use crate::measure::{Bench, seconds};

const LONGEST_LINE: usize = 20_000;
const NAMES: [&str; 10] =
    ["Amber", "Birch", "Cobalt", "Dover", "Essex", "Fenland", "Granite", "Harlech", "Ivory", "Jasper"];
const ARMS: [&str; 10] = [
    "Rifles",
    "Guards",
    "Lancers",
    "Hussars",
    "Grenadiers",
    "Pioneers",
    "Dragoons",
    "Fusiliers",
    "Archers",
    "Yeomanry",
];

fn crowded_table() -> Diary {
    let mut diary = Diary::in_memory(&NewGame::new("freeform")).expect("a game");
    for unit in 0..200 {
        let (side, number) = [("blue", "1st"), ("red", "2nd")][unit / 100];
        let name = format!("{number} {} {}", NAMES[unit / 10 % 10], ARMS[unit % 10]);
        diary.enter(&format!("unit u{unit} \"{name}\" side={side} men=1000000")).expect("a unit");
    }
    diary.enter("turn").expect("a turn");
    diary
}

/// Each time is for the whole line: read, played, written to a journal in memory, and answered.
pub fn sentences(_: &Bench) {
    let mut diary = crowded_table();
    for (what, line, is_sure) in [
        ("A short sentence", "The 1st Amber Rifles fire at the 2nd Dover Guards and kill two", true),
        (
            "A long one",
            "The 2nd Essex Hussars and 2nd Ivory Lancers charged the 1st Birch Fusliers, killed 3 of them and lost one each",
            true,
        ),
        ("One with 20 readings", "The Rifles fire at the 2nd Dover Guards and kill two", false),
    ] {
        let time = seconds(201, || assert_eq!(diary.enter(line).is_ok(), is_sure, "{line}"));
        println!("{what}, with 200 units: {:.2} ms", time * 1e3);
    }
    for (what, part) in [
        (
            "deeds",
            "The 1st Amber Rifles, who had crept along the sunken lane since the turn before, and were by now very tired of waiting about behind the old stone wall, fired at the 2nd Dover Guards across the wheat and killed two of them. ",
        ),
        ("remarks", "What a dreadful evening this is turning out to be for all concerned. "),
        ("names", "Amber Rifles and Dover Guards and Jasper Lancrs and the Hussars fire. "),
        ("one endless sentence", "rifles and "),
    ] {
        let [tenth, whole] = [LONGEST_LINE / 10, LONGEST_LINE].map(|bytes| {
            let line = part.repeat(bytes / part.len());
            seconds(21, || drop(diary.enter(&line))) * 1e3
        });
        println!("A line of {what} at the limit: {whole:.1} ms, {:.1} times that of a tenth of it", whole / tenth);
    }
}
