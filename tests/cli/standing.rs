//! Scores, ground, players, kinds and allies, in each command that looks at a game.

use serde_json::json;

use crate::support::Folder;

fn battle() -> Folder {
    Folder::with_game(
        "",
        "side blue; side red; side green; unit aa side=blue men=9; unit bb side=blue men=9; unit cc side=red hp=3; turn;
        player blue Anna; kind cc ship; active red; score blue +3 for the bridge; held hill red; held mill none;
        aa+bb fire cc -1; test aa morale failed; roll 3d6 = 1 4 5; reroll 1 = 6",
    )
}

#[track_caller]
fn assert_all(text: &str, wanted: &[&str]) {
    let words = text.split(|c: char| c.is_whitespace() || "│┆".contains(c)).filter(|word| !word.is_empty());
    let squeezed = words.collect::<Vec<_>>().join(" ");
    wanted.iter().for_each(|wanted| assert!(squeezed.contains(wanted), "no `{wanted}` in:\n{text}"));
}

#[test]
fn show_and_replay_say_how_the_sides_stand() {
    let folder = battle();
    assert_all(
        &folder.ok("show g.jsonl"),
        &["turn 1, Red to play", "blue Blue Anna 3", "red Red 0 hill", "Held by nobody: mill", "red ship hp=2"],
    );
    assert_all(
        &folder.ok("replay g.jsonl"),
        &["kind ship; Blue: score 0 → 3; Hill: held by Red; Mill: held by nobody"],
    );
    folder.play("end blue green");
    assert_all(&folder.ok("branches g.jsonl"), &["won by Blue and Green"]);
    assert_eq!(folder.show()["result"]["winners"], json!(["blue", "green"]));
}

#[test]
fn diff_has_a_row_for_each_fact() {
    let found = battle().json("diff g.jsonl turn:0 main --json");
    let rows = found["differences"].as_array().unwrap().iter();
    let rows: Vec<String> = rows.map(|row| format!("{} {}", row["what"], row["b"]).replace('"', "")).collect();
    assert_all(&rows.join("; "), &["to play red", "score blue 3", "held hill red", "player blue Anna", "kind ship"]);
}

#[test]
fn the_log_has_every_actor_and_the_faces_old_and_new() {
    let folder = battle();
    assert_all(&folder.ok("log g.jsonl"), &["for the bridge", "Aa and Bb: fire", "morale failed", "1 4 5 → 6 4 5"]);
    assert_all(
        &folder.ok("log g.jsonl --csv"),
        &["Aa and Bb,Cc,fire", "morale,,,,,,failed", "3d6,1 4 5,10", "3d6,6 4 5,15"],
    );
}
