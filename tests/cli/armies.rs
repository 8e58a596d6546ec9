//! Army lists at the command line, and what their games count.

use serde_json::{Value, json};

use crate::support::{Folder, project_file};

fn with_list(file: &str, flags: &str) -> (Folder, String) {
    let folder = Folder::with_game("", "side foes;unit spades \"Spade Gang\" side=foes models=12 points=22.5");
    folder.write("list", std::fs::read(project_file(&format!("tests/fixtures/armies/{file}"))).unwrap());
    let said = folder.ok(&format!("import g.jsonl list {flags}"));
    (folder, said.split_whitespace().collect::<Vec<_>>().join(" "))
}

#[test]
fn a_list_is_known_without_flags_and_one_undo_takes_it_back() {
    let (folder, said) = with_list("battlescribe.rosz", "");
    assert!(said.contains("5 units, 42 models and 485 points") && said.contains("own total of 485"), "{said}");
    assert_eq!(folder.show()["units"]["bog-pikes-2"]["side"], "fen-muster");
    folder.ok("verify g.jsonl --rules");
    folder.play("undo");
    assert_eq!(folder.show()["units"].as_object().unwrap().len(), 1);

    let (folder, _) = with_list("opr.txt", "--side FOES");
    assert_eq!(folder.show()["forces"]["foes"]["points"], 502.5);
    assert!(folder.refused("import g.jsonl list --as weather").contains("army list"));
}

#[test]
fn wounds_come_off_one_model_at_a_time() {
    let left = |line: &str| {
        let folder =
            Folder::with_game("", "unit riders side=blue models=3 wounds-each=4;unit foes side=red men=5;turn");
        let (said, stats) = (folder.play(line), folder.show()["units"]["riders"]["stats"].clone());
        folder.ok("verify g.jsonl --rules");
        (stats["models"].as_i64().unwrap(), stats["wounds"].as_i64().unwrap(), said.contains("one on 3"))
    };
    for line in
        ["riders -5", "The Riders take 5 wounds", "The Riders take five", "The Riders take 5 wounds and lose a model"]
    {
        assert_eq!(left(line), (2, 7, true), "{line}");
    }
    for (lines, models, wounds) in [
        ("The Foes fire at the Riders and kill one", 2, 8),
        ("riders -5;The Foes kill one of the Riders", 1, 4),
        ("The Riders lose two models", 1, 4),
        ("riders models=2", 2, 8),
        ("riders -9;riders +2", 2, 5),
        ("riders -12;return riders 6", 2, 6),
        ("The Foes wipe out the Riders;return riders 12", 3, 12),
    ] {
        let (found_models, found_wounds, _) = left(lines);
        assert_eq!((found_models, found_wounds), (models, wounds), "{lines}");
    }
    let folder = Folder::with_game("", "unit pikes side=blue models=10 wounds-each=1;pikes wounds-2");
    assert_eq!(folder.show()["units"]["pikes"]["stats"], json!({ "models": 8, "wounds-each": 1 }));
    let folder = Folder::with_game("", "unit riders side=blue models=3 wounds-each=4");
    assert!(folder.refused("do g.jsonl \"The Riders lose two\"").contains("models"));
}

#[test]
fn wounds_that_a_list_does_not_give_are_asked_for() {
    let (folder, said) = with_list("gw-40k.txt", "--side fen");
    assert!(said.contains("gives no wounds"), "{said}");
    folder.play("turn");
    for line in [
        "The Peat Engine takes 6 wounds",
        "peat-engine -6",
        "The Otter Riders take 2 wounds",
        "set otter-riders wounds 4",
    ] {
        assert!(folder.refused(&format!("do g.jsonl \"{line}\"")).contains("wound"), "{line}");
    }
    folder.play("The Peat Engine has 14 wounds;The Otter Riders have 4 wounds each;set reed-marshal wounds 5");
    folder.play("The Peat Engine takes 6 wounds;The Otter Riders take 5 wounds;reed-marshal -1;The Spade Gang kill two Bog Pikes");
    let units = folder.show()["units"].clone();
    let left = ["peat-engine", "otter-riders", "reed-marshal", "bog-pikes"]
        .map(|id| [&units[id]["stats"]["models"], &units[id]["stats"]["wounds"]]);
    assert_eq!(json!(left), json!([[1, 8], [2, 7], [1, 4], [8, null]]));
    let report = folder.ok("report g.jsonl");
    assert!(!report.contains("14 wounds") && !report.contains("got back"), "{report}");
    folder.ok("verify g.jsonl --rules");
}

#[test]
fn a_list_with_no_counts_is_completed_in_words_and_stays_so_in_the_next_battle() {
    let (folder, _) = with_list("gw-aos.txt", "--side fen");
    folder.play("turn");
    assert!(folder.refused("do g.jsonl \"The Spade Gang kill two Bog Pikes\"").contains("how strong"));
    folder.play("The Bog Pikes are 20 models with 2 health each;The Reed Marshal has 6 wounds and the Witch has 4");
    folder.play("The Spade Gang kill two Bog Pikes;The Witch takes 3 wounds;Fen win, 1050 victory points to 520");
    assert_eq!(folder.show()["scores"], json!({ "fen": 1050, "foes": 520 }));
    folder.play("Fen loot 120 gold from the field");
    folder.ok("verify g.jsonl --rules");
    folder.ok("new next.jsonl --from g.jsonl");
    let next = folder.json("show next.jsonl --json");
    let left = ["bog-pikes", "reed-marshal", "year-of-floods-eel-witch"].map(|id| {
        let unit = &next["units"][id];
        [&unit["stats"]["models"], &unit["stats"]["wounds"], &unit["traits"]]
    });
    assert_eq!(json!([left, next["tracks"]]), json!([[[18, 36, {}], [1, 6, {}], [1, 1, {}]], { "fen-gold": 120 }]));
}

#[test]
fn a_side_is_reckoned_in_models_and_points_and_breaks_where_it_was_told_to() {
    let (folder, _) = with_list("owb.txt", "--side fen");
    let said = folder.play("breakpoint fen 50%;turn;peat-engine -1;bog-pikes -9");
    assert!(!said.contains("Break point reached"), "{said}");
    let said = folder.play("bog-pikes -1;spades -12");
    assert_eq!(said.matches("Break point reached by fen: 11 of 22 models left").count(), 1, "{said}");
    let forces = folder.show()["forces"].clone();
    let figures = |side: &Value| json!([side["left"], side["start"], side["points_destroyed"], side["broken"]]);
    assert_eq!(
        [figures(&forces["fen"]), figures(&forces["foes"])],
        [json!([11, 22, 120.0, true]), json!([0, 12, 22.5, false])]
    );
    for text in [folder.ok("show g.jsonl"), folder.ok("report g.jsonl")] {
        assert!(
            text.contains("120 of its 321") && text.contains("5 of its 22.5") && text.contains("11, reached"),
            "{text}"
        );
    }
}

#[test]
fn a_twin_that_is_called_by_part_of_its_name_is_told_with_one_number() {
    let (folder, _) = with_list("opr.txt", "--side fen");
    folder.play("turn;Otters 2 charge the Spade Gang and kill three;The Spade Gang attack Riders 1 for 2 wounds");
    let report = folder.ok("report g.jsonl");
    assert!(report.contains("Riders 2 charged") || report.contains("Otters 2 charged"), "{report}");
    assert!(
        ["1 1", "1 one", "2 2", "2 two"].iter().all(|twice| !report.contains(&format!("Riders {twice}"))),
        "{report}"
    );
}

#[test]
fn a_units_cost_and_profile_change_the_meaning_of_no_sentence() {
    let lines = "Fen score 3 points;Pikes take 2 points of damage;Pikes move 6 inches;Pikes make 10 attacks on the Spades, killing 3";
    let [bare, listed] = ["", "points=95 wounds-each=1 a=1 move=5 attacks=2"].map(|stats| {
        let units = format!("unit pikes side=fen models=10 {stats};unit spades side=foes models=10 {stats};turn");
        Folder::with_game("", &units).play(lines)
    });
    assert_eq!(listed, bare);
}

#[test]
fn losses_come_off_a_column_headed_size() {
    let folder = Folder::with_game("", "side blue");
    folder.write("army.csv", "Name,Size,Points\nRifles,10,\"1,200\"");
    folder.ok("import g.jsonl army.csv --side blue");
    folder.play("rifles -3");
    assert_eq!(folder.show()["units"]["rifles"]["stats"], json!({ "size": 7, "points": 1200 }));
}

#[test]
fn roll_twice_asks_for_two_more_rolls() {
    let folder = Folder::with_game("", "side blue");
    folder.write("luck.csv", "d6,Result\n1-3,Fog\n4-5,Ambush: roll twice for its strength\n6,Roll twice");
    folder.ok("import g.jsonl luck.csv");
    for (line, is_asking) in [("table luck = 4", false), ("table luck = 6", true), ("1", true), ("5", false)] {
        folder.play(line);
        assert_eq!(!folder.show()["pending"].is_null(), is_asking, "{line}");
    }
    folder.ok("verify g.jsonl --rules");
}
