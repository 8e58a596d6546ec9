use std::ops::RangeInclusive;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::event::{Anchor, Edit, Event, Record, Roller};
use crate::journal::{Entry, Number};
use crate::play::Correction;
use crate::play::testing::reopen;

/// Two episodes, at entries 9 and 12.
fn two_turns() -> TestGame {
    skirmish("turn; rifles fire gren -6; note Good dice.; turn; stug fire bren -3")
}

fn headings(game: &TestGame) -> Vec<String> {
    quick().outline(&game.session).unwrap().into_iter().map(|episode| episode.heading).collect()
}

#[test]
fn a_heading_survives_further_play_and_changes_no_other() {
    let mut game = two_turns();
    let before = headings(&game);
    game.play("heading @9 Rifles at the hedge");
    assert_eq!(headings(&game), ["Rifles at the hedge", &before[1]]);
    game.play("turn; rifles fire stug -3; end british");
    assert_has(&markdown(&game), ": Rifles at the hedge\n");
}

#[test]
fn retelling_and_omitting_replace_the_prose_and_keep_the_notes() {
    for (line, told) in [("retell @9 It was all over at once.", true), ("omit 9", false)] {
        let game = two_turns().after(line);
        let text = markdown(&game);
        assert!(!battle(&game).contains("1 Section"), "{text}");
        assert_has(&text, "> Good dice.");
        assert_eq!(text.contains("It was all over at once."), told);
        assert_eq!(quick().short().text(&game.session).unwrap().contains("It was all over at once."), told);
    }
}

#[test]
fn an_edit_with_no_entry_is_about_the_latest_play() {
    let game = two_turns().after("note @9 Back there.; highlight");
    let marked: Vec<_> = quick().outline(&game.session).unwrap().into_iter().map(|episode| episode.edits).collect();
    assert_eq!(marked, [vec![], vec!["highlighted"]]);
    assert_has(&markdown(&game), "### ★ ");
}

#[test]
fn restore_and_undo_take_edits_back() {
    let before = markdown(&two_turns());
    assert_eq!(markdown(&two_turns().after("heading @9 Mine; omit @turn:1; restore 9")), before);
    assert_eq!(markdown(&two_turns().after("omit 9; undo")), before);
}

#[test]
fn a_bad_edit_says_how_to_make_one() {
    let mut game = two_turns();
    assert_eq!(game.refuse("heading @9").message(), "`heading` needs some text");
    assert_eq!(game.refuse("omit that bit").message(), "`that bit` is not an entry or a turn");
    assert_eq!(game.refuse("omit 99").message(), "there is no entry 99");
}

fn line(game: &TestGame) -> Vec<Entry> {
    game.session.entries(game.session.head()).map(Result::unwrap).collect()
}

/// The turns of some entries, by the state that each leaves.
fn turns_of(game: &TestGame, entries: &RangeInclusive<Number>) -> (u32, u32) {
    let mut own = game.session.journal().tree().line_to(game.session.head());
    own.retain(|n| entries.contains(n));
    let turn = |n: Option<&Number>| game.session.state_at(*n.unwrap()).unwrap().turn;
    (turn(own.first()), turn(own.last()))
}

fn episodes(game: &TestGame) -> Vec<(u32, u32)> {
    quick().outline(&game.session).unwrap().iter().map(|episode| turns_of(game, &episode.entries)).collect()
}

/// The turns under each of the player's retellings.
fn retellings(game: &TestGame) -> Vec<(String, (u32, u32))> {
    let document = document(game);
    let retelling = |block: &Block| match block {
        Block::Paragraph(own) if own.by_player => Some((own.text.clone(), turns_of(game, own.entries.as_ref()?))),
        _ => None,
    };
    blocks_of(&document, Part::Battle).filter_map(retelling).collect()
}

fn correct(game: &mut TestGame, correction: &Correction) -> bool {
    game.session.write(|session| correction.plan(session)).is_ok()
}

#[test]
fn a_freeform_game_has_an_episode_a_turn_and_only_quiet_turns_share() {
    let game = skirmish(
        "turn; rifles move; turn; rifles fire gren -1; turn; score british +1; turn; held hill by gren
        turn; rifles move; bren move; gren move; stug fire bren miss; turn; bren fire gren +pinned
        turn; stug fire bren -1; turn; track clock +1; turn; gren fire rifles -1; turn; gren move; end british",
    );
    assert_eq!(episodes(&game), [(1, 2), (3, 3), (4, 4), (5, 5), (6, 6), (7, 7), (8, 8), (9, 10)]);
}

#[test]
fn the_phrases_can_still_ask_for_fewer_episodes() {
    let game = skirmish(&"turn; rifles fire gren -1;".repeat(5));
    assert_eq!(episodes(&game).len(), 5);
    assert_eq!(quick().phrases("[report]\nepisodes = 2").outline(&game.session).unwrap().len(), 2);
}

#[test]
fn a_turn_that_has_just_begun_is_no_part_of_the_last_ones_edit() {
    let game = skirmish("turn; rifles fire gren -1; turn; retell @turn:1 Mine.; stug fire bren -1; end british");
    assert_eq!(retellings(&game), [("Mine.".to_owned(), (1, 1))]);
}

#[test]
fn two_retellings_of_a_refereed_game_outlast_the_rest_of_it() {
    let session = reopen(include_bytes!("../../../journals/squads.jsonl"), crate::games::build).unwrap();
    let mut game = TestGame { session: session.with_aids(crate::diary::AIDS) };
    while game.session.head() > 124 {
        game.play("undo");
    }
    game.play("retell @turn:4 The fourth.; retell @turn:5 The fifth.");
    let before = retellings(&game);
    assert_eq!(before.len(), 2);
    assert_eq!(retellings(&game.after("auto")), before);
}

#[test]
fn an_edit_keeps_to_its_own_play_when_turns_are_corrected() {
    let mut game = two_turns().after("stug fire rifles -1; turn; rifles fire gren -1; retell @turn:2 Mine.");
    let told = |game: &TestGame| {
        let retold = quick().outline(&game.session).unwrap().into_iter().find(|own| own.edits == ["retold"]).unwrap();
        let own = line(game).into_iter().filter(|entry| retold.entries.contains(&entry.n) && entry.is_play());
        own.map(|entry| entry.input.split(' ').take(3).collect::<Vec<_>>().join(" ")).collect::<Vec<_>>()
    };
    let second = ["turn", "stug fire bren", "stug fire rifles"];
    assert!(correct(&mut game, &Correction::insert("first fire", "bren fire stug -1")));
    assert!(correct(&mut game, &Correction::insert("first fire", "turn")));
    assert_eq!((told(&game), retellings(&game)[0].1), (second.map(String::from).to_vec(), (3, 3)));
    let start = line(&game).into_iter().find(|entry| entry.turn_begun() == Some(3)).unwrap();
    assert!(correct(&mut game, &Correction::strike(start.n)));
    assert_eq!(told(&game), second[1..]);
}

/// Three light turns were one episode to the wardiary that wrote no `extent`.
#[test]
fn an_older_journals_edit_covers_the_episode_that_it_was_made_for() {
    let mut game = skirmish("turn; rifles fire gren -1; turn; gren fire rifles -1; turn; rifles fire gren -1");
    let edit = Event::ReportEdited { edit: Edit::Retell, about: Anchor::Turn(2), text: "Mine.".into(), extent: None };
    let record = Record { input: "retell @turn:2 Mine.".into(), events: vec![edit], ..Record::default() };
    let write = |session: &crate::play::Session| {
        let mut batch = session.journal().batch();
        batch.push(Entry { parent: Some(session.head()), branch: "main".into(), ..record.into() });
        Ok((batch, ()))
    };
    game.session.write(write).unwrap();
    game.play("turn; gren fire rifles -1; turn; stug fire bren -3");
    assert_eq!(retellings(&game), [("Mine.".to_owned(), (1, 3))]);
    assert_eq!(retellings(&game.after("restore @turn:1")), []);
}

const DEEDS: [&str; 6] =
    ["turn", "turn", "rifles move", "gren fire rifles miss", "rifles fire gren +pinned", "score british +1"];

/// Retells some episode, and brings what is expected up to date.
fn retell_one(game: &mut TestGame, pick: usize, expected: &mut Vec<(String, (u32, u32))>) {
    let outline = quick().outline(&game.session).unwrap();
    let entries = &outline[pick % outline.len()].entries;
    let (text, (first, last)) = (format!("Mine, at {}.", game.session.head()), turns_of(game, entries));
    game.play(&format!("retell @{} {text}", entries.start()));
    let made = retellings(game).into_iter().find(|(own, _)| *own == text).expect("it is told");
    // A turn that had only just begun is left out of it.
    assert!(made.1.0 == first && (made.1.1 == last || last == game.state().turn), "{made:?}, for {first}–{last}");
    if outline[pick % outline.len()].edits == ["retold"] {
        expected.remove(outline[..pick % outline.len()].iter().filter(|own| !own.edits.is_empty()).count());
    }
    expected.push(made);
    expected.sort_by_key(|(_, turns)| *turns);
}

#[track_caller]
fn assert_retold(game: &TestGame, expected: &[(String, (u32, u32))]) {
    assert_eq!(retellings(game), expected, "{:#?}", line(game).iter().map(|entry| &entry.input).collect::<Vec<_>>());
}

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1944), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config(10))]

    #[test]
    fn edits_stay_on_their_turns_whatever_is_played_undone_or_corrected(
        steps in prop::collection::vec((0..12usize, 0..60usize), 10..30),
    ) {
        let (mut game, mut expected) = (skirmish("turn; rifles move"), Vec::new());
        for (step, pick) in steps {
            let deeds: Vec<Entry> = line(&game).into_iter().skip(7).filter(Entry::is_play).collect();
            let (entry, deed) = (&deeds[pick % deeds.len()], DEEDS[2 + pick % 4]);
            match step {
                0..6 => _ = game.play(&format!("{}; {deed}", DEEDS[step])),
                6 | 7 => retell_one(&mut game, pick, &mut expected),
                8 => _ = game.play(&format!("turn; {deed}; undo 2")),
                9 => prop_assert!(correct(&mut game, &Correction::insert(entry.n, deed))),
                _ if entry.turn_begun().is_some() => {}
                10 => prop_assert!(correct(&mut game, &Correction::amend(entry.n, deed))),
                _ => prop_assert!(correct(&mut game, &Correction::strike(entry.n))),
            }
            assert_retold(&game, &expected);
        }
    }
}

proptest! {
    #![proptest_config(config(2))]

    #[test]
    fn edits_stay_on_their_turns_as_a_refereed_game_plays_on(seed in 0..10_000u32, pick in 0..60usize) {
        for name in ["patrol", "squads", "sturm", "homeguard", "rattenkrieg"] {
            let (mut game, mut expected) = (TestGame::seeded(name, "", &seed.to_string(), Roller::Auto), Vec::new());
            for round in 0..3 {
                for _ in 0..2 {
                    _ = game.session.enter("auto turn");
                }
                retell_one(&mut game, pick + round, &mut expected);
                assert_retold(&game, &expected);
            }
            _ = game.session.enter("auto");
            assert_retold(&game, &expected);
        }
    }
}
