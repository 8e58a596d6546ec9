//! Lines from phones that have not shown each other's entries.

use crate::error::{Error, Remedy, Result};
use crate::journal::Author;
use crate::play::testing::TestGame;
use crate::play::{Reply, Seen, in_words};

const FORCES: &str = "unit able side=blue men=9; unit baker side=blue men=9; unit raiders side=red men=9; unit scouts side=red men=3; turn";

fn battle() -> TestGame {
    TestGame::new("freeform", "").after(FORCES)
}

fn seen(game: &TestGame) -> Seen {
    Seen { latest: game.session.latest(), head: game.session.head() }
}

fn enter(game: &mut TestGame, phone: &str, line: &str, seen: Seen) -> Result<Reply> {
    game.session.sign_as(Some(Author { device: phone.into(), name: phone.into() }));
    let reply = game.session.enter_alongside(line, seen);
    game.session.sign_as(None);
    reply
}

/// Left's line, and then Right's, both meant for the game as it is now.
fn race(game: &mut TestGame, left: &str, right: &str) -> Result<Reply> {
    let both = seen(game);
    enter(game, "Left", left, both).unwrap();
    enter(game, "Right", right, both)
}

#[track_caller]
fn conflict(game: &mut TestGame, left: &str, right: &str) -> Error {
    let error = race(game, left, right).expect_err(right);
    assert_eq!(error.remedy(), Some(&Remedy::LookAgain), "{error}");
    let last = game.session.journal().entry(game.session.journal().tree().last()).unwrap();
    assert_eq!(last.author(), "Left", "nothing of `{right}` is written");
    error
}

#[test]
fn entries_that_do_not_conflict_are_all_kept() {
    let mut game = battle();
    for (left, right) in [
        ("able fire raiders -2", "baker fire raiders -3"),
        ("score blue +2", "score blue +1 for the hill"),
        ("note What a start", "scouts fire able -1"),
        ("held hill blue", "These dice hate me"),
        ("turn", "baker fire scouts -1"),
    ] {
        race(&mut game, left, right).expect(right);
    }
    assert_eq!(["able", "raiders", "scouts"].map(|id| game.unit(id).stat("men")), [9 - 1, 9 - 2 - 3, 3 - 1]);
    assert_eq!((game.state().score("blue"), game.state().turn), (3, 2));
}

#[test]
fn two_people_who_end_a_turn_end_it_once() {
    let mut game = battle();
    let error = conflict(&mut game, "turn", "Next turn");
    assert_eq!((error.message(), error.details()), ("Left has just entered the same", &["Turn 2.".to_owned()][..]));

    // Right's page has caught up by the time that the finger lands.
    let caught_up = seen(&game);
    assert!(enter(&mut game, "Right", "turn", caught_up).is_err());
    assert_eq!(game.state().turn, 2);

    enter(&mut game, "Left", "turn", caught_up).unwrap();
    assert_eq!(game.state().turn, 3);
}

#[test]
fn one_shot_entered_twice_is_asked_about_and_can_be_insisted_on() {
    let mut game = battle();
    let error = conflict(&mut game, "able fire raiders -2", "Able fires at the raiders and kills two");
    assert_eq!(game.unit("raiders").stat("men"), 7);
    game.session.enter(error.readings()[0].line()).unwrap();
    assert_eq!(game.unit("raiders").stat("men"), 5);
}

#[test]
fn a_line_that_is_sent_again_because_its_answer_was_lost_counts_once() {
    let mut game = battle();
    let before = seen(&game);
    enter(&mut game, "Left", "able fire raiders -2", before).unwrap();
    let error = enter(&mut game, "Left", "able fire raiders -2", before).unwrap_err();
    assert_eq!((error.message(), game.unit("raiders").stat("men")), ("this phone has just entered the same", 7));
}

#[test]
fn a_line_that_would_now_do_something_else_is_not_entered() {
    for (left, right) in [
        ("able fire raiders -2", "set raiders men 8"),
        ("held hill blue", "held hill red"),
        ("score blue +2", "score blue 1"),
        ("able fire scouts -2", "baker fire scouts -2"),
        ("able fire scouts -3", "scouts fire baker -1"),
        ("end blue", "end red"),
        ("able fire raiders -2", "undo"),
        ("undo", "undo"),
    ] {
        conflict(&mut battle(), left, right);
    }
}

#[test]
fn a_pronoun_means_what_its_speaker_had_seen() {
    let mut game = battle().after("Able fires at the raiders and kills two");
    race(&mut game, "baker fire scouts -1", "They shoot back and kill one").unwrap();
    assert_eq!(["able", "baker"].map(|id| game.unit(id).stat("men")), [8, 9]);
}

#[test]
fn an_answer_goes_only_to_the_question_that_was_seen() {
    let waiting = || TestGame::new("patrol", "").after("move 3; card 9d");
    let error = conflict(&mut waiting(), "1", "5");
    assert!(error.readings().is_empty(), "it cannot be insisted on");
    race(&mut waiting(), "note Quiet now", "5").unwrap();
    race(&mut waiting(), "1", "note Quiet now").unwrap();
}

#[test]
fn nothing_lands_on_a_branch_that_its_player_did_not_see() {
    let mut game = battle();
    let before = seen(&game);
    game.session.fork("other", None).unwrap();
    assert_eq!(
        enter(&mut game, "Left", "able fire raiders -2", before).unwrap_err().remedy(),
        Some(&Remedy::LookAgain)
    );
    for head in [0, u32::MAX] {
        let made_up = Seen { head, ..seen(&game) };
        assert!(enter(&mut game, "Left", "turn", made_up).is_err());
    }
}

#[test]
fn table_commands_are_told_without_short_names() {
    let mut game = TestGame::new("freeform", "");
    for (line, told) in [
        ("unit s2 \"2 Section\" side=blue men=8", "New side: Blue. New unit: 2 Section (Blue), 8 men."),
        ("unit v2 Raiders side=red men=9", "New side: Red. New unit: Raiders (Red), 9 men."),
        ("s2 fire v2 -2", "2 Section fired on the Raiders: 2 killed, 7 left."),
        ("track british-vp 3", "British VP: 0 → 3."),
        ("score red +2 for the mill", "Red scored 2 for the mill: 2 in all."),
        ("rename red Germans", "Red is now Germans."),
        ("set v2 side blue", "Raiders joined Blue."),
        ("stat pins bad", "“pins” is harm: more is worse."),
    ] {
        game.play(line);
        let entry = game.session.journal().entry(game.session.head()).unwrap();
        assert_eq!(in_words(&entry, game.session.position()), told);
    }
}
