//! The main job from the shell: start, play, look, fork and mend.

use serde_json::json;

use crate::support::Folder;

#[test]
fn show_gives_the_promised_json() {
    let folder = Folder::with_game(
        "",
        "unit rifles \"1 Section\" side=blue men=8 +hidden; place rifles C4; track vp 2; deck fate standard; turn; phase fire; roll d6",
    );
    let shown = folder.show();
    assert_eq!(
        json!([shown["game"], shown["branch"], shown["entry"], shown["turn"], shown["phase"]]),
        json!(["freeform", "main", 8, 1, "fire"])
    );
    let rifles = &shown["units"]["rifles"];
    assert_eq!(
        json!(["name", "side", "stats", "tags", "place", "removed"].map(|field| &rifles[field])),
        json!(["1 Section", "blue", {"men": 8}, ["hidden"], "C4", false])
    );
    assert_eq!(
        json!([shown["tracks"], shown["decks"]["fate"]["left"], shown["pending"]["kind"], shown["pending"]["dice"]]),
        json!([{"vp": 2}, 52, "roll", "d6"])
    );
    folder.play("3; end blue Held");
    assert_eq!(folder.show()["result"], json!({"winner": "blue", "winners": ["blue"], "text": "Held"}));
}

#[test]
fn a_new_process_for_every_answer_equals_one_line() {
    let (paused, unbroken) =
        (Folder::with_game("--game patrol", "move 5"), Folder::with_game("--game patrol", "move 5"));
    let answers = ["1", "overpower", "1", "1", "2 3", "6 1 1 1 1", "2", "4", "5", "6"];
    paused.ok("do g.jsonl \"card 5c\"");
    for answer in answers {
        assert!(!paused.show()["pending"].is_null());
        paused.ok(&format!("do g.jsonl \"{answer}\""));
    }
    unbroken.play(&format!("card 5c = {}", answers.join(" ")));
    assert_eq!(
        (&paused.show()["digest"], &paused.show()["tracks"]["casualties"]),
        (&unbroken.show()["digest"], &json!(1))
    );
}

#[test]
fn two_new_journals_roll_differently() {
    let faces = || Folder::with_game("--dice auto", "roll 20d100").log()[2]["input"].clone();
    assert_ne!(faces(), faces());
}

#[test]
fn a_refused_line_is_named_and_the_lines_before_it_stand() {
    let folder = Folder::with_game("--game patrol", "");
    let output = folder.run("play g.jsonl", "move 3\r\n\n# slowly\nmove 9\nmove 1\n");
    assert_eq!((output.status.code(), &folder.show()["turn"]), (Some(1), &json!(1)));
    assert!(String::from_utf8_lossy(&output.stderr).contains("in line 4: move 9"));
}

#[test]
fn bad_input_names_its_cause_and_a_way_forward() {
    let folder = Folder::with_game("--game patrol", "move 3; card 9d = 7; card 8d");
    folder.write("shopping.txt", "eggs\n");
    folder.write("future.jsonl", "{\"wardiary\":2}\n");
    for (args, cause) in [
        ("do g.jsonl 12", "a d10 has no face 12"),
        ("show lost.jsonl", "no such file"),
        ("show shopping.txt", "not a wardiary journal"),
        ("show future.jsonl", "newer wardiary"),
        ("new g.jsonl", "already exists"),
        ("new h.jsonl --game chess", "no game `chess`"),
        ("new h.jsonl --game patrol --set moves=0", "cannot be `0`"),
        ("log g.jsonl --unit tank", "no unit `tank`"),
        ("switch g.jsonl nowhere", "no branch `nowhere`"),
        ("show g.jsonl --at turn:9", "no turn 9"),
        ("strike g.jsonl 5", "answers a question"),
    ] {
        let message = folder.refused(args);
        assert!(message.contains(cause) && message.contains("hint: "), "{args}: {message}");
    }
    assert!(!folder.path("h.jsonl").exists());
    assert_eq!(folder.run("show", "").status.code(), Some(2));
}

#[test]
fn branches_are_drawn_compared_and_kept_apart() {
    let folder = Folder::with_game(
        "--game patrol",
        "move 3 3; branch slow --at turn:1; wait 2; switch main; card 9d = 7; whatif last detection 2 4",
    );
    let tree = "* main: at turn 2\n  ├─ slow: forked after entry 2, at turn 3\n  └─ whatif-1: what-if after entry 9, at turn 2\n";
    assert_eq!(folder.ok("branches g.jsonl"), tree);
    let diff = folder.json("diff g.jsonl main slow --json");
    assert_eq!(diff["fork"], 2);
    assert!(
        diff["differences"].as_array().unwrap().contains(&json!({"unit": "", "what": "positions", "a": "1", "b": "0"}))
    );
}

#[test]
fn log_and_replay_go_by_turn_and_show_what_was_undone_only_when_asked() {
    let folder =
        Folder::with_game("", "unit a men=5; unit b men=5; turn; a fire b -1; undo; a fire b -2; turn; a hold; turn");
    assert_eq!(folder.ok("log g.jsonl --turn 1 --unit b --json").lines().count(), 1);
    assert!(
        !folder.ok("log g.jsonl").contains("b -1")
            && folder.ok("log g.jsonl --all").contains("a fire b -1 (main, undone)")
    );
    let replay = folder.ok("replay g.jsonl --from turn:1 --to turn:2");
    assert!(
        replay.starts_with("Turn 1\n") && replay.contains("= B: men 5 → 3\nTurn 2\n") && !replay.contains("Turn 3"),
        "{replay}"
    );
}

#[test]
fn terminal_escapes_in_a_players_text_do_nothing() {
    let folder = Folder::with_game("", "");
    let outputs = [
        folder.play("unit a \"\x1b[2JBoom\"; turn; note \x1b]0"),
        folder.ok("show g.jsonl"),
        folder.ok("log g.jsonl"),
        folder.ok("replay g.jsonl"),
    ];
    assert!(outputs.iter().all(|output| output.contains("Boom") && !output.contains('\x1b')));
}

#[test]
fn a_closed_pipe_is_no_error_and_loses_no_line() {
    let folder = Folder::with_game("", "");
    let mut child = folder.command(&format!("do g.jsonl {}", "turn ".repeat(2000))).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr, &folder.show()["turn"]), (Some(0), Vec::new(), &json!(2000)));
}

#[test]
fn odds_and_simulate_give_the_promised_json() {
    let folder = Folder::with_game("--game patrol", "track positions 10; wait 50");
    let odds = folder.json("odds g.jsonl -n 20 --try home --try \"move 1\" --json");
    assert_eq!(json!([odds["games"], odds["unfinished"], odds["draws"]]), json!([20, 0, 0]));
    assert_eq!(
        json!([odds["tries"][0]["wins"], odds["tries"][1]["wins"]]),
        json!([{"british": 20, "germans": 0}, {"british": 0, "germans": 20}])
    );
    let simulate =
        |threads| folder.json(&format!("simulate --game patrol -n 50 --vs moves=1 --threads {threads} --json"));
    assert_eq!((simulate(1), &simulate(1)["vs"][0]["wins"]["germans"]), (simulate(3), &json!(50)));
}

#[test]
fn dice_gives_exact_odds_in_lowest_terms() {
    assert_eq!(
        Folder::new().ok("dice 2d2 --odds --json"),
        "{\"expr\":\"2d2\",\"dist\":{\"2\":\"1/4\",\"3\":\"1/2\",\"4\":\"1/4\"}}\n"
    );
}
