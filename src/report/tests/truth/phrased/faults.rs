//! Games that were once told wrongly. Their seeds are also read back against their journals.

use super::Told;
use crate::report::tests::prose;

fn story(game: &str, seed: u32) -> String {
    checked(&Told::in_words(game, seed, ""))
}

/// The same for a game that an earlier policy played.
fn stored_story(game: &str, seed: u32) -> String {
    let path = format!("{}/tests/fixtures/autoplayed/{game}-{seed}.txt", env!("CARGO_MANIFEST_DIR"));
    let rules = super::rules(game, "");
    let book = crate::report::writing::phrasebook(&rules, None).unwrap();
    checked(&Told::scripted(&rules, &book, seed, &std::fs::read_to_string(path).unwrap()))
}

fn checked(told: &Told) -> String {
    assert_eq!(told.faults(), [""; 0]);
    prose(told.document.blocks()).join(" ")
}

/// Each of these comes after the one before it.
#[track_caller]
fn assert_in_order(story: &str, words: &[&str]) {
    let mut rest = story;
    for word in words {
        rest = rest.split_once(word).unwrap_or_else(|| panic!("no `{word}` in its place in:\n{story}")).1;
    }
}

#[test]
fn a_wreck_fights_no_more_and_a_crippled_tank_is_seen_to_be_repaired() {
    let story = story("sturm", 7311);
    let (_, after_its_end) = story.split_once("knocked out").unwrap();
    let mentions = after_its_end.split_inclusive('.').filter(|sentence| sentence.contains("Panzer IV"));
    for sentence in mentions.take(2) {
        assert!(["earlier", "had "].iter().any(|word| sentence.contains(word)), "{sentence}");
    }
    assert_in_order(&story, &["Panther", "The Panther was repaired"]);
}

#[test]
fn a_squad_that_is_cut_off_is_not_said_to_have_had_no_choice() {
    let story = stored_story("squads", 7311);
    assert_in_order(
        &story,
        &["the scouts withdrew", "Harsh's squad had not got back, and was cut off"].map(|words| &words[1..]),
    );
    assert!(!story.contains("had to be left") && !story.contains("hardest fighting"), "{story}");
}

#[test]
fn a_squad_goes_back_to_the_mill_before_it_is_driven_out_again() {
    assert_in_order(
        &stored_story("squads", 9042),
        &["from the mill", "Kessler's squad", " to the mill", "from the mill"],
    );
}

#[test]
fn nothing_of_an_exercise_is_told_after_the_arrival() {
    for seed in [7311, 9042] {
        let told = Told::in_words("homeguard", seed, "");
        assert_eq!(told.faults(), [""; 0]);
        let tellings = told.tellings();
        assert!(tellings.last().unwrap().text.contains("marched into the waterworks"));
        assert!(!story("homeguard", seed).contains("contributions"));
    }
}

#[test]
fn the_men_who_fall_in_a_room_are_always_somebodys() {
    for seed in [7311, 9042] {
        let told = Told::in_words("rattenkrieg", seed, "");
        assert_eq!(told.faults(), [""; 0]);
        let tellings = told.tellings();
        let counts_men = |text: &str| [" a man", " men"].iter().any(|men| text.contains(men));
        let losses: Vec<_> = tellings.iter().filter(|telling| counts_men(telling.text)).collect();
        assert!(!losses.is_empty() && losses.iter().all(|telling| telling.units().next().is_some()));
    }
}

#[test]
fn hits_are_told_before_they_are_reckoned_and_earlier_losses_are_not_put_down_to_the_last_shooter() {
    let sturm = story("sturm", 8102);
    let (before_its_end, _) = sturm.split_once("knocked out").unwrap();
    assert!(before_its_end.contains("four hits") || before_its_end.contains("four times"), "{sturm}");
    assert_in_order(&stored_story("sturm", 8101), &["1 Section, already down to one man"]);
}
