use super::*;
use crate::error::{Remedy, Result};
use crate::event::{Anchor, Source};
use crate::play::{Changes, Correction};

fn correct(game: &mut TestGame, correction: Correction) -> Result<Changes> {
    game.session.write(|session| correction.plan(session))
}

fn load(game: &mut TestGame, script: &str) -> Result<Changes> {
    let script = crate::play::Script::new("game.txt", script.replace(';', "\n"));
    Ok(game.session.write(|session| crate::play::plan_load(session, &script))?.changes)
}

/// Each note, with the input of the entry that it points to.
fn notes(game: &TestGame) -> Vec<(String, String)> {
    let entries: Vec<_> = game.session.entries(game.session.head()).map(Result::unwrap).collect();
    let about = |anchor| match anchor {
        Some(Anchor::Entry(id)) => entries.iter().find(|entry| entry.first_id() == id).unwrap().input.clone(),
        _ => String::new(),
    };
    game.events()
        .into_iter()
        .filter_map(|event| {
            if let Event::Noted { text, about: anchor, .. } = event { Some((text, about(anchor))) } else { None }
        })
        .collect()
}

#[test]
fn an_amended_game_equals_the_game_typed_rightly_and_can_be_undone() {
    let later = "card 9d = 7; move 2; card kc = 8; move 1";
    let mut game = patrol(&format!("move 3; {later}"));
    let mistaken = game.state().digest();
    correct(&mut game, Correction::amend("2", "move 4")).unwrap();
    let corrected = patrol(&format!("move 4; {later}"));
    assert_eq!((game.events(), game.session.journal().tree().branches().len()), (corrected.events(), 1));
    correct(&mut game, Correction::strike("last move")).unwrap();
    game.play("undo 2");
    assert_eq!(game.state().digest(), mistaken);
    assert_eq!(game.after("redo").events(), corrected.events());
}

#[test]
fn a_correction_never_invents_a_die() {
    let mut game = patrol("move 3; card 9d = 4; wait 3; move 1");
    let last = game.session.journal().tree().last();
    let error = correct(&mut game, Correction::amend("2", "move 5")).err().unwrap();
    assert_eq!((error.remedy(), game.session.journal().tree().last()), (Some(&Remedy::Answer), last));
    assert_eq!(correct(&mut game, Correction::amend("2", "move 5 = 9")).err().unwrap().message(), "a d6 has no face 9");
    correct(&mut game, Correction::amend("2", "move 5 = 3")).unwrap();
    assert_eq!(
        rolls(&game).iter().map(|roll| (roll.total, roll.source)).collect::<Vec<_>>(),
        [(Some(4), Source::Table), (Some(3), Source::Table)]
    );
}

#[test]
fn no_note_is_lost_and_each_still_points_somewhere() {
    let mut game =
        patrol("move 3; card 9d; note during; 2; 4; wait 3; note @5 aside; note @6 roll; note @7 flare; note @8 wait");
    correct(&mut game, Correction::amend("6", "9")).unwrap();
    let expected = [("during", ""), ("aside", "note during"), ("roll", "9"), ("flare", "9"), ("wait", "wait")];
    assert_eq!(notes(&game), expected.map(|(text, about)| (text.to_owned(), about.to_owned())));
    correct(&mut game, Correction::strike("3")).unwrap();
    assert_eq!(notes(&game)[2], ("roll".to_owned(), "move 3".to_owned()));
    assert_eq!(notes(&game).len(), 5);
}

#[test]
fn a_note_can_itself_be_amended_or_struck_even_in_mid_question() {
    let mut game = patrol("move 3; note one; card 9d; note two; 2; note three; 4; wait");
    let digest = game.state().digest();
    assert!(correct(&mut game, Correction::amend("last two", "5")).err().unwrap().message().contains("no answer"));
    correct(&mut game, Correction::amend("last two", "note 2")).unwrap();
    correct(&mut game, Correction::amend("last one", "note 1")).unwrap();
    correct(&mut game, Correction::strike("last three")).unwrap();
    assert_eq!(
        (notes(&game).into_iter().map(|(text, _)| text).collect::<Vec<_>>(), game.state().digest()),
        (vec!["1".to_owned(), "2".to_owned()], digest)
    );
}

#[test]
fn a_change_of_who_rolls_in_mid_question_follows_a_correction_before_it() {
    let later = "roll d6; dice table; 4";
    let mut game = battle(&format!("track vp 1; {later}"));
    correct(&mut game, Correction::amend("last track", "cards auto")).unwrap();
    assert_eq!(game.state(), battle(&format!("cards auto; {later}")).state());
    assert_eq!(crate::play::audit(&game.session, game.session.head()).unwrap().difference, None);
}

#[test]
fn insert_and_strike_mend_an_omission_three_turns_ago() {
    let mut game = battle("ri fire ra -2; turn; ri fire ra -1; turn; turn");
    correct(&mut game, Correction::insert("first fire", "ra fire ri -3")).unwrap();
    correct(&mut game, Correction::strike("last raiders -1")).unwrap();
    assert_eq!(game.events(), battle("ri fire ra -2; ra fire ri -3; turn; turn; turn").events());
    assert!(correct(&mut game, Correction::strike("1")).is_err());
}

#[test]
fn keep_corrects_the_record_and_not_the_game_even_through_later_corrections() {
    let mut game = patrol("wait; move 3; card 9d = 7; move 2");
    let digest = game.state().digest();
    correct(&mut game, Correction::amend_and_keep("last detection", "2")).unwrap();
    correct(&mut game, Correction::amend("2", "wait")).unwrap();
    assert_eq!((game.state().digest(), &rolls(&game)[0].faces, inputs(&game)[5].as_str()), (digest, &vec![2], "2"));
    let audit = crate::play::audit(&game.session, game.session.head()).unwrap();
    assert_eq!((audit.difference, audit.overruled.len()), (None, 1));
}

#[test]
fn a_force_is_recorded_and_survives_a_correction() {
    let mut game = patrol("move 3; force move 9");
    assert_eq!(correct(&mut game, Correction::amend("2", "move 1")).unwrap().skipped, []);
    assert!(crate::play::audit(&game.session, game.session.head()).unwrap().overruled[0].1.contains("force move 9"));
}

#[test]
fn a_script_is_loaded_whole_or_not_at_all_and_its_bad_lines_are_named() {
    let mut game = battle("");
    let error = load(&mut game, "ri fire ra -1;# a comment;;ri fire nobody;turn;roll d6 = 9").err().unwrap();
    assert_eq!(error.details().iter().map(|line| &line[..6]).collect::<Vec<_>>(), ["line 4", "line 6"]);
    assert!(load(&mut game, "# only a comment").err().unwrap().message().contains("no lines"));
    assert_eq!(game.events(), battle("").events());
    assert_eq!(load(&mut game, "# saved on an old Mac\rturn\rturn\r").unwrap().after.state.turn, 3);
}

#[test]
fn loading_an_edited_script_replaces_what_it_loaded_and_keeps_what_came_after() {
    let mut game = battle("");
    load(&mut game, "ri fire ra -1;turn;ra fire ri -1").unwrap();
    game.play("ri fire ra -2; note @9 Ouch");
    let before = game.events();
    load(&mut game, "ri fire ra -3;ri move;turn;ra fire ri -1").unwrap();
    assert_eq!((game.unit("raiders").stat("men"), game.state().turn), (4, 2));
    assert_eq!(notes(&game), [("Ouch".to_owned(), "raiders fire rifles -1".to_owned())]);
    assert_eq!(game.after("undo").events(), before);
}

#[test]
fn any_answer_that_is_kept_passes_the_audit_and_lets_the_rest_of_its_command_be_corrected() {
    let mut kinds = std::collections::BTreeSet::new();
    let start = || TestGame::seeded("sturm", "", "1", crate::event::Roller::Auto).after("auto 3");
    let game = start();
    let entries: Vec<_> = game.session.entries(game.session.head()).map(Result::unwrap).collect();
    for run in entries.windows(3).filter(|run| run[1].answers.is_some()) {
        let question = run[0].question().unwrap();
        let other =
            question.options.iter().map(|option| option.as_str()).chain(["1", "2"]).find(|own| *own != run[1].input);
        let mut game = start();
        correct(&mut game, Correction::amend_and_keep(run[1].n, other.unwrap())).unwrap();
        let digest = game.state().digest();
        if run[2].answers.is_some() {
            let next = game.session.journal().tree().line_to(game.session.head())[run[2].n as usize - 1];
            correct(&mut game, Correction::amend(next, &run[2].input)).unwrap();
        }
        let audit = crate::play::audit(&game.session, game.session.head()).unwrap();
        assert_eq!((audit.difference, game.state().digest()), (None, digest), "entry {}", run[1].n);
        kinds.insert(format!("{:?}", question.kind));
    }
    assert_eq!(Vec::from_iter(kinds), ["Card", "Observation", "Roll"]);
}
