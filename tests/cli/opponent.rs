//! The solo opponent and its hints, from the shell.

use serde_json::json;

use crate::support::Folder;

#[test]
fn a_game_against_the_opponent_keeps_to_the_rules() {
    let folder = Folder::with_game("--game squads --opponent village --level easy", "place s1 11,19; next = 1; pass");
    assert_eq!(folder.show()["pending"]["key"], "fire");
    folder.play("1");
    assert!(folder.log().iter().any(|entry| entry["input"] == "fire v1 s1" && entry["source"] == "policy"));
    folder.ok("verify g.jsonl --rules");
}

#[test]
fn a_wrong_side_starts_no_game() {
    let folder = Folder::new();
    assert!(folder.refused("new g.jsonl --game sturm --opponent french").contains("no side `french`"));
    assert!(!folder.path("g.jsonl").exists());
}

#[test]
fn a_playtest_sets_the_opponent_beside_the_plain_policy() {
    let figures = Folder::new().json("simulate --game rattenkrieg --opponent soviets --level easy -n 5 --json");
    assert_eq!(json!([figures["vs"][0]["set"], figures["vs"][0]["games"]]), json!(["Soviets: easy", 5]));
    assert_eq!(figures["vs"][0]["unfinished"], 0);
}

#[test]
fn a_hint_needs_a_choice_to_be_waiting() {
    let folder = Folder::with_game("--game squads", "next");
    assert!(folder.refused("hint g.jsonl").contains("nobody has a choice to make"));
}
