//! Sentences made at random from the grammar's own words. `PROPTEST_CASES` runs more of them.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const NAMES: &str =
    "Able|able section|the grenadiers|section|HQ|Sherman|Germans|British|British'|Able's|they|it|them|I|Dog";
const MARKS: &str = "0|1|2|3|two|to|for|won|12|6-4|4/9|-2|+1|+pinned|2147483647|99999999999|1.5|1st|x3|,|.|:|;|?|!|(|\"|'s|-|->|=|@|é|İ|𝟚|\u{1b}";

/// Every phrase that the lexicon's files list, and some of their keys.
fn phrases() -> Vec<&'static str> {
    let files = [include_str!("../../../lexicon/verbs.toml"), include_str!("../../../lexicon/words.toml")];
    files
        .iter()
        .flat_map(|file| file.split([',', '\n', '"', '=']))
        .map(str::trim)
        .filter(|phrase| phrase.len() < 25)
        .collect()
}

fn sentence() -> impl Strategy<Value = String> {
    let listed = |list: &'static str| select(list.split('|').collect::<Vec<_>>());
    let common =
        "fires at|kills|loses|takes|is|and|by|not|down to|dead|hits|the hill|scores|turn|arrives|men|rallies|of";
    let word = prop_oneof![3 => listed(NAMES), 2 => listed(MARKS), 3 => listed(common), 3 => select(phrases())];
    let joint = prop_oneof![12 => Just(" "), 1 => Just("")];
    prop::collection::vec((word, joint), 1..12)
        .prop_map(|words| words.into_iter().flat_map(|(word, joint)| [word, joint]).collect())
}

fn config() -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(600, |cases| cases.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(1944), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_sentence_is_recorded_whole_or_not_at_all_and_every_reading_offered_can_be_entered(
        lines in prop::collection::vec(sentence(), 1..4),
        start in 0..6,
    ) {
        let mut game = match start {
            0 => TestGame::new("freeform", ""),
            1 => TestGame::new("sturm", ""),
            _ => farm(""),
        };
        for line in lines {
            let before = (game.session.journal().tree().last(), game.state().clone());
            let Err(doubt) = game.session.enter(&line) else { continue };
            prop_assert_eq!((game.session.journal().tree().last(), game.state().clone()), before);
            for reading in doubt.readings() {
                prop_assert!(game.session.enter(reading.line()).is_ok(), "{}", reading.line());
                game.play("undo");
            }
        }
    }

    #[test]
    fn the_shorthand_that_an_entry_keeps_gives_the_same_game(lines in prop::collection::vec(sentence(), 1..4)) {
        let (mut spoken, mut typed) = (farm(""), farm(""));
        for line in lines {
            let known = entries(&spoken).len();
            if spoken.session.enter(&line).is_err() {
                continue;
            }
            let new = entries(&spoken).split_off(known.min(entries(&spoken).len()));
            if new.is_empty() || new.iter().any(|entry| entry.sentence.is_empty()) {
                break;
            }
            for entry in new.iter().filter(|entry| entry.is_play()) {
                let said = format!(":said again {}", crate::referee::in_quotes(&entry.input));
                prop_assert!(typed.session.enter(&said).is_ok(), "{said}");
            }
            prop_assert_eq!(typed.state().digest(), spoken.state().digest());
        }
    }
}

#[test]
fn a_mark_with_no_word_before_it_is_no_crash() {
    for line in [".- ", "*-2", "um-"] {
        let mut game = farm("");
        drop(game.session.enter(line));
        assert_eq!(men(&game, ["able", "baker", "hq", "gren"]), [10, 10, 3, 10], "{line}");
    }
}
