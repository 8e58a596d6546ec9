use proptest::prelude::*;

use super::Journal;
use crate::event::Event;
use crate::games;
use crate::play::Correction;
use crate::play::testing::{TestGame, host, reopen};

fn copy(game: &TestGame) -> TestGame {
    TestGame { session: reopen(game.session.journal().bytes().unwrap(), games::build).unwrap() }
}

fn export(game: &TestGame) -> TestGame {
    let journal = game.session.journal();
    let sent = Journal::create(&host(), None, journal.header(), journal.export(game.session.head()).unwrap().0);
    TestGame { session: reopen(sent.unwrap().bytes().unwrap(), games::build).unwrap() }
}

/// Whether anything was written.
fn merge(into: &mut TestGame, other: &TestGame) -> bool {
    let before = into.session.latest();
    into.session.write(|session| session.journal().plan_merge(other.session.journal())).unwrap();
    into.session.latest() != before
}

fn branches(game: &TestGame) -> Vec<String> {
    game.session.journal().tree().branches().iter().map(|branch| branch.name.to_string()).collect()
}

/// The inputs of the current line, after the set-up.
fn inputs(game: &TestGame) -> Vec<String> {
    game.session.entries(game.session.head()).skip(1).map(|entry| entry.unwrap().input).collect()
}

fn game(lines: &str) -> TestGame {
    TestGame::new("freeform", "").after(lines)
}

/// Steps that cannot be taken, such as a redo with nothing undone, do nothing.
fn take(game: &mut TestGame, step: u8, count: usize) {
    let correction = match step {
        0 => return drop(game.session.enter("undo")),
        1 => return drop(game.session.enter("redo")),
        2 => Correction::strike("last track"),
        3 => Correction::amend("first track", format!("track vp {count}")),
        4 => return drop(game.play(&format!("memo {count}"))),
        _ => return drop(game.play(&format!("track vp {count}"))),
    };
    _ = game.session.write(|session| correction.plan(session));
}

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1944),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn copies_that_take_turns_never_part(turns in prop::collection::vec((any::<bool>(), prop::collection::vec(0..7_u8, 1..4)), 1..7)) {
        let first = game("track vp 100; track vp 200");
        let (mut copies, mut count) = ([copy(&first), first], 0);
        for (changes_hands, steps) in turns {
            if changes_hands {
                copies.reverse();
            }
            let [player, other] = &mut copies;
            for step in steps {
                count += 1;
                take(player, step, count);
            }
            let played = inputs(player);
            merge(player, other);
            merge(other, player);
            prop_assert_eq!((inputs(player), inputs(other)), (played.clone(), played));
            prop_assert_eq!([branches(player), branches(other)], [["main"]; 2]);
            prop_assert!(!merge(other, player) && !merge(player, other));
        }
    }

    #[test]
    fn an_export_merges_forward_whatever_is_done_to_it(rounds in prop::collection::vec([prop::collection::vec(0..7_u8, 0..4), prop::collection::vec(0..7_u8, 0..4)], 1..4)) {
        let (mut ours, mut count) = (game("track vp 100; track vp 200"), 0);
        let play = |game: &TestGame| inputs(game).into_iter().filter(|input| input.starts_with("track")).collect::<Vec<_>>();
        for [at_home, away] in rounds {
            for step in at_home {
                count += 1;
                take(&mut ours, step, count);
            }
            let (mut theirs, before) = (export(&ours), inputs(&ours));
            for step in away {
                count += 1;
                take(&mut theirs, step, count);
            }
            merge(&mut ours, &theirs);
            prop_assert_eq!((play(&ours), branches(&ours)), (play(&theirs), vec!["main".to_owned()]));
            let after = inputs(&ours);
            prop_assert!(before.iter().filter(|input| input.starts_with("memo")).all(|memo| after.contains(memo)));
            prop_assert!(!merge(&mut ours, &theirs));
        }
    }

    #[test]
    fn play_on_both_sides_is_all_kept(ours in prop::collection::vec(0..7_u8, 0..4), theirs in prop::collection::vec(0..7_u8, 0..4)) {
        let first = game("track vp 100; track vp 200");
        let mut copies = [copy(&first), first];
        for (side, (game, steps)) in copies.iter_mut().zip([ours, theirs]).enumerate() {
            steps.into_iter().enumerate().for_each(|(count, step)| take(game, step, side * 10 + count));
            game.play(&format!("track vp {}", 1000 + side));
        }
        let [ours, theirs] = &mut copies;
        let lines = (inputs(ours), inputs(theirs));
        prop_assert!(merge(ours, theirs) && !merge(ours, theirs));
        let own = inputs(ours);
        ours.session.switch("main-copy").unwrap();
        prop_assert_eq!((own, inputs(ours)), lines);
    }
}

#[test]
fn a_memo_that_was_not_sent_keeps_its_place() {
    let mut ours = game("track vp 1; memo Flank next");
    let theirs = export(&ours).after("track vp 2");
    merge(&mut ours, &theirs);
    assert_eq!(inputs(&ours), ["track vp 1", "memo Flank next", "track vp 2"]);
    assert!(ours.events().iter().any(|event| matches!(event, Event::Noted { private: true, .. })));
}

#[test]
fn an_undo_on_one_side_and_play_on_the_other_are_both_kept() {
    let first = game("track vp 1; track vp 2");
    let (undone, played) = (copy(&first).after("undo"), first.after("track vp 3"));
    for (ours, theirs, vp) in [(&undone, &played, 1), (&played, &undone, 3)] {
        let mut merged = copy(ours);
        assert!(merge(&mut merged, theirs) && !merge(&mut merged, theirs));
        assert_eq!((branches(&merged), merged.state().track("vp")), (vec!["main".into(), "main-copy".into()], vp));
    }
}

#[test]
fn an_export_of_a_branch_goes_back_to_that_branch() {
    let mut ours = game("track vp 1");
    ours.session.fork("flank", None).unwrap();
    ours.play("track vp 2");
    let theirs = export(&ours).after("track vp 3");
    merge(&mut ours, &theirs);
    assert_eq!((branches(&ours).len(), ours.state().track("vp")), (2, 3));
    ours.session.switch("main").unwrap();
    assert_eq!(ours.state().track("vp"), 1);
}
