use std::collections::BTreeSet;

use super::*;
use crate::error::Error;
use crate::event::{Record, Roller};
use crate::play::script_lines;
use crate::referee::Registry;

const SAMPLE: &str = include_str!("../../cli/commands/demo.txt");

const EVERY_TABLE_COMMAND: &str = "side blue; unit a side=blue men=8; unit b side=germans men=1 gun=Bren; rename a Able; set b side blue
    set b gun Sten; stat down clears; alias f = fire; intro Dawn; map 72x48; terrain wood 1,1 9,9; place a 3,4; room hall
    map rename wood 1,1 to Spinney; map 8x4ft stretch; map photo 0123456789abcdef.jpg 0,90 90,90 90,0 0,0
    track vp 3; turn; phase fire; a fire b -1 +down; return b 1; deck fate standard; draw fate = 9d; shuffle fate; roll d6; note Tense; 4
    force reroll 4 = 6; score blue 3; held hill blue; active blue; kind a gun; player blue Anna; word zap = fire
    roll d6; abandon; dice auto; decide a hold; option moves 30; place hearts-1 2,2; force move 9; card 5c = 10 avoid
    card kh = 1 1 1 0 1 1 no; end blue; force attack";

fn bytes(game: &TestGame) -> Vec<u8> {
    game.session.journal().bytes().unwrap()
}

fn reopened(bytes: &[u8], registry: Registry) -> TestGame {
    TestGame { session: crate::play::testing::reopen(bytes, registry).unwrap() }
}

fn sample() -> TestGame {
    script_lines(SAMPLE).fold(patrol(""), |game, (_, line)| game.after(line))
}

fn types_of(events: &[Event]) -> BTreeSet<String> {
    events.iter().map(|event| serde_json::to_value(event).unwrap()["type"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn undo_restores_the_exact_state_for_every_event_type_back_to_the_start() {
    let mut game = patrol("");
    let mut states = vec![game.state().clone()];
    for line in EVERY_TABLE_COMMAND.split([';', '\n']) {
        states.push(game.after_line(line));
    }
    // These come only from files, other games and corrections.
    let others = r#"[{"type":"unit_revealed","data":{"id":"a","name":"Lynx"}},
        {"type":"chart_added","data":{"chart":"c","content":{"title":"C","rows":[]}}}, {"type":"kept","data":{"played_as":"2"}},
        {"type":"unit_deleted","data":{"unit":"b"}}, {"type":"photo_removed","data":{"file":"a.jpg"}},
        {"type":"photo_added","data":{"file":"a.jpg"}}, {"type":"report_edited","data":{"edit":"omit","about":{"turn":1}}},
        {"type":"rules_set","data":{"rules":{"game":"freeform"}}}, {"type":"map_set","data":{}},
        {"type":"cards_dealt","data":{"deck":"fate","slots":[{"id":"x"}]}}]"#;
    for event in serde_json::from_str::<Vec<Event>>(others).unwrap() {
        let written = game.session.write(|session| {
            let mut draft = session.draft(session.head())?;
            let record = draft.position.add(Record { events: vec![event], ..Record::default() });
            draft.extend([record]);
            Ok((draft.batch, draft.position.state().clone()))
        });
        states.push(written.unwrap());
    }
    let schema: serde_json::Value = serde_json::from_str(&crate::journal::schema()).unwrap();
    let all = schema["$defs"]["Event"]["oneOf"]
        .as_array()
        .unwrap()
        .iter()
        .map(|event| event["properties"]["type"]["const"].as_str().unwrap().to_owned());
    assert_eq!(types_of(&game.events()[..]), all.collect());

    for state in states.iter().rev().skip(1) {
        assert_eq!(game.after_line("undo"), *state);
    }
    assert_eq!(game.refuse("undo").message(), "there is nothing to undo");
    for state in &states[1..] {
        assert_eq!(game.after_line("redo"), *state);
    }
}

impl TestGame {
    fn after_line(&mut self, line: &str) -> crate::state::State {
        self.play(line);
        self.state().clone()
    }
}

#[test]
fn undo_takes_a_typed_line_whole_and_new_play_ends_redo() {
    let mut game = patrol("move 3 3 2; card 9d = 2 4; undo");
    assert_eq!((game.state().turn, game.state().track("positions"), game.asks()), (3, 0, None));
    game.play("redo; undo 2; move 1");
    assert_eq!(game.refuse("redo").message(), "there is nothing to redo");
    assert_eq!(inputs(&game), ["new", "move 1"]);
}

#[test]
fn undo_is_exact_across_checkpoints() {
    let mut game = battle(&"track n +1;".repeat(2100));
    for left in (1700..2100).rev() {
        assert_eq!(game.after_line("undo").track("n"), left);
    }
}

#[test]
fn the_same_seed_and_lines_give_the_same_digest() {
    let played = |seed| TestGame::seeded("patrol", "", seed, Roller::Auto).after("auto").state().digest();
    assert_eq!(played("7"), played("7"));
    assert_ne!(played("7"), played("8"));
}

/// The hash is `sha256sum` of the projection, written out by hand from docs/journal.md.
#[test]
fn the_digest_never_changes() {
    let game = TestGame::new("freeform", "").after("unit a side=blue men=8 +pinned; note unseen; turn; track vp 0");
    assert_eq!(game.state().digest(), "130831755593e54f");
}

#[test]
fn reopening_at_every_line_equals_an_unbroken_run() {
    let broken = script_lines(SAMPLE)
        .fold(patrol(""), |game, (_, line)| reopened(&bytes(&game), crate::games::build).after(line));
    assert_eq!(broken.events(), sample().events());
}

#[test]
fn the_journal_only_ever_grows() {
    let mut game = patrol("");
    for line in ["move 3", "card 9d", "2", "undo", "redo", "abandon", "undo 3", "auto"] {
        let before = bytes(&game);
        game.play(line);
        assert!(bytes(&game).len() > before.len() && bytes(&game).starts_with(&before), "{line}");
    }
}

#[test]
fn any_prefix_of_a_journal_is_the_game_after_its_last_whole_typed_line() {
    let mut game = patrol("");
    let mut digests = vec![(bytes(&game).len(), game.state().digest())];
    for line in ["move 3 3", "card 9d", "note Hm", "2 4", "undo", "7", "card 5c = 9"] {
        game.play(line);
        digests.push((bytes(&game).len(), game.state().digest()));
    }
    let whole = bytes(&game);
    for end in (0..=whole.len()).filter(|end| *end > 0 && whole[end - 1] == b'\n') {
        let prefix = reopened(&whole[..end], crate::games::build);
        match digests.iter().rfind(|(length, _)| *length <= end) {
            Some((_, digest)) => assert_eq!(prefix.state().digest(), *digest),
            None => assert_eq!(prefix.session.head(), 0),
        }
    }
}

#[test]
fn a_journal_replays_the_same_with_its_game_unregistered() {
    let game = sample().after("undo 8");
    let mut orphan = reopened(&bytes(&game), |_| Err(Error::input("no such game")));
    for n in game.session.journal().tree().line_to(game.session.head()) {
        assert_eq!(orphan.session.state_at(n).unwrap(), game.session.state_at(n).unwrap());
    }
    assert_eq!(orphan.refuse("5").message(), "no such game");
    assert_eq!(orphan.after("abandon; track vp 2").state().track("vp"), 2);
}

#[test]
fn a_question_that_changed_rules_no_longer_reach_can_be_abandoned() {
    let no_positions: Registry = |rules| {
        let mut rules = rules.clone();
        rules
            .charts
            .get_mut("encounters")
            .into_iter()
            .flat_map(|chart| &mut chart.rows)
            .for_each(|row| row.cells[1] = false.into());
        crate::games::build(&rules)
    };
    let mut game = reopened(&bytes(&patrol("move 3; card 9d")), no_positions);
    assert!(game.refuse("7").hint().unwrap().contains("abandon"));
    assert_eq!(crate::play::audit(&game.session, game.session.head()).unwrap().difference.unwrap().0, 4);
    assert_eq!(game.after("abandon").state().track("positions"), 1);
}

#[test]
fn points_name_moments_on_any_branch() {
    let mut game = patrol("move 3 3 2; card 3h");
    game.session.fork("slow", Some("turn:1")).unwrap();
    game.play("move 1");
    let points = ["start", "turn:0", "turn:1", "turn:2", "main", "main@turn:2", "MAIN@turn:3", "slow", "4"];
    assert_eq!(points.map(|point| game.session.point(point).unwrap()), [1, 1, 2, 8, 6, 3, 6, 8, 4]);
    for point in ["0", "7", "99", "turn:3", "turn:x", "nowhere", "", "@"] {
        assert!(game.session.point(point).is_err(), "{point}");
    }
    for name in ["12", "start", "main", "a@b"] {
        assert!(game.session.fork(name, None).is_err(), "{name}");
    }
}
