use serde_json::Value;

use super::*;
use crate::play::testing::TestGame;
use crate::report::{Format, Report};

const FORCES: &str = "side blue; side red; unit rifles side=blue men=8; unit raiders side=red men=6";

fn skirmish(lines: &str) -> TestGame {
    TestGame::new("freeform", "").after(FORCES).after(lines)
}

fn document(game: &TestGame) -> Document {
    Report::new().document(&game.session).unwrap()
}

fn html(game: &TestGame) -> String {
    Report::new().format(Format::Html).text(&game.session).unwrap()
}

/// The replay of a report that links to no moment.
fn replay(game: &TestGame) -> Value {
    let (branch, head) = (game.session.branch().unwrap().name.clone(), game.session.head());
    let replay = replay::Replay::of(&game.session, &Document { branch, head, ..Document::default() }).unwrap();
    serde_json::from_str(&replay.json()).unwrap()
}

fn times(replay: &Value, branch: usize) -> Vec<&str> {
    let frames = replay["branches"][branch]["frames"].as_array().unwrap();
    frames.iter().map(|frame| replay["frames"][frame.as_u64().unwrap() as usize]["when"].as_str().unwrap()).collect()
}

#[test]
fn branches_share_their_frames_up_to_where_they_part() {
    let mut game = skirmish("turn; rifles fire raiders -1");
    let fork = game.session.head().to_string();
    game.play("rifles fire raiders -2; turn");
    game.session.fork("other", Some(&fork)).unwrap();
    game.play("raiders fire rifles -3");
    game.session.switch("main").unwrap();
    let replay = replay(&game);
    assert_eq!(times(&replay, 0), ["Set-up", "Turn 1", "Turn 1, continued", "Turn 2"]);
    assert_eq!(times(&replay, 1), ["Set-up", "Turn 1", "Turn 1, continued"]);
    assert_eq!((replay["frames"].as_array().unwrap().len(), &replay["branches"][1]["shared"]), (5, &2.into()));
}

#[test]
fn a_note_makes_no_frame_of_its_own() {
    let game =
        skirmish("turn; rifles fire raiders -3; note Ouch.; turn; raiders fire rifles -3; note Again.; end blue");
    let replay = replay::Replay::of(&game.session, &document(&game)).unwrap();
    let replay: Value = serde_json::from_str(&replay.json()).unwrap();
    assert!(
        replay["frames"]
            .as_array()
            .unwrap()
            .iter()
            .all(|frame| frame["log"] != "" || frame["turn"] == 0 || frame["result"] != "")
    );
    assert!(!replay.to_string().contains("Ouch"));
}

#[test]
fn a_long_game_has_several_turns_to_a_frame_and_still_reaches_its_end() {
    let replay = replay(&skirmish(&"turn;".repeat(601)));
    let times = times(&replay, 0);
    // At most 200 frames take 601 turns four at a time.
    assert_eq!((times.len(), times[1], times[151]), (152, "Turns 1–4", "Turn 601"));
}

#[test]
fn a_game_without_positions_has_a_replay_but_no_map() {
    let game = skirmish("turn; rifles fire raiders 3/8 -2");
    let frame = &replay(&game)["frames"][1];
    assert!(frame["map"].as_array().unwrap().is_empty() && frame["log"].as_str().unwrap().contains("Raiders"));
    assert!(!html(&game).contains("<figure"));
}

#[test]
fn the_same_journal_gives_the_same_page() {
    let game = skirmish("place rifles 3,3; place raiders 9,9; turn; rifles fire raiders 3/8 -2 +pinned; turn");
    assert!(html(&game) == html(&game));
}

#[test]
fn a_player_s_template_escapes_its_values_and_its_faults_are_named() {
    let game = skirmish("turn");
    let document = Document { title: "<b>{{ 1 + 1 }}".into(), ..document(&game) };
    assert_eq!(
        page(&game.session, &document, &Pictures::default(), "<h1>{{ title }}").unwrap(),
        "<h1>&lt;b&gt;{{ 1 + 1 }}"
    );
    let error = page(&game.session, &document, &Pictures::default(), "\n{% for %}").unwrap_err();
    assert!(error.details()[0].contains("page.html:2"), "{error}");
}

#[test]
fn the_replay_shows_neither_dice_notation_nor_what_was_typed() {
    let game = skirmish("turn; roll 3d6>=4 by rifles for fire; 1 4 5; roll 4d6kh3 by rifles for luck = 1 2 3 4");
    let log = replay(&game)["frames"][1]["log"].as_str().unwrap().to_owned();
    assert!(log.contains(": 3d6 needing 4+<") && log.contains(": 4d6 keeping the highest 3<"), "{log}");
    assert!(!log.contains("&gt;=") && !log.contains("by rifles") && !log.contains("kh3"), "{log}");
}

#[test]
fn a_template_with_an_endless_tag_is_refused_before_it_is_parsed() {
    let game = skirmish("turn");
    let template = format!("{{{{ title{} }}}}", "|trim".repeat(50_000));
    let error = page(&game.session, &document(&game), &Pictures::default(), &template).unwrap_err();
    assert_eq!(error.details()[0], "one tag has over 1000 words and signs");
}

#[test]
fn the_replay_tells_nobody_what_to_type() {
    let game = skirmish("turn; rifles advance");
    let last = game.session.entries(game.session.head()).last().unwrap().unwrap();
    let said = "The way is barred: `cross` gets over it.".to_owned();
    let entry = crate::journal::Entry { said, ..last };
    let line = log::line(&entry, game.state()).unwrap();
    assert!(line.ends_with(">The way is barred.</li>"), "{line}");
}

#[test]
fn the_limits_on_a_template_grow_with_what_it_is_given() {
    let cells = vec![vec!["\"quoted\""; 10]; 20_000];
    let photo = "A".repeat(20_000_000);
    let table = context! { kind => "table", rows => Serde(&cells), numeric => Serde([true; 10]) };
    let blocks = vec![table, context! { kind => "photo", source => photo.as_str() }];
    let page = template::fill(TEMPLATE, context! { sections => vec![context! { blocks }] }).unwrap();
    assert_eq!(page.matches("&quot;quoted&quot;</td>").count(), 200_000);
    assert!(page.contains(&photo));
}
