//! The aftermath, the next battle, the story of them all, and the service record.

use serde_json::json;

use crate::support::{Folder, project_file};

const BATTLES: [&str; 3] = ["ford", "mill", "causeway"];

/// The sample campaign, played again from its scripts.
fn campaign() -> Folder {
    let folder = Folder::new();
    for name in BATTLES {
        let script = std::fs::read_to_string(project_file(&format!("tests/scripts/campaign/{name}.txt"))).unwrap();
        folder.ok(script.lines().next().unwrap().strip_prefix("# wardiary ").unwrap());
        folder.write("script.txt", &script);
        folder.ok(&format!("load {name}.jsonl script.txt"));
    }
    folder
}

#[test]
fn the_aftermath_is_told_apart_and_changes_none_of_the_battles_figures() {
    let folder = Folder::with_game(
        "--seed 1",
        "unit able side=blue men=8;unit foes side=red men=6;turn;foes fire able -3;able fire foes -6;end blue",
    );
    let battle = folder.ok("report g.jsonl");
    folder.play("able +2;able xp+3;return foes 4;unit baker side=blue men=5;track gold 40;roll d6 by able need 4+ = 6");
    let report = folder.ok("report g.jsonl");
    let (before, aftermath) = report.split_once("## Aftermath").unwrap();
    assert_eq!(before.trim(), battle.trim());
    for told in ["from 5 men to 7", "gained 3 xp", "Foes came back", "Baker joined Blue", "from 0 to 40", "came up 6"] {
        assert!(aftermath.contains(told), "{told}: {aftermath}");
    }
    folder.play("Baker patches up Able, who regain 1;Baker gains 2 experience");
    let units = folder.show()["units"].clone();
    assert_eq!(json!([units["able"]["stats"]["men"], units["baker"]["stats"]["experience"]]), json!([8, 2]));
    assert!(folder.refused("do g.jsonl \"able fire foes -1\"").contains("the game is over"));
    folder.play("score blue 7");
    assert!(folder.ok("report g.jsonl").split_once("## Aftermath").unwrap().0.contains('7'));
}

#[test]
fn survivors_go_on_with_all_that_they_came_by() {
    let folder = campaign();
    let start = folder.json("show causeway.jsonl --at start --json");
    let ids: Vec<&String> = start["units"].as_object().unwrap().keys().collect();
    assert_eq!(ids, ["engineer", "guard", "maud", "muskets", "pikes", "slingers"]);
    // Ten pikes, less two, and one back, less three.
    assert_eq!(start["units"]["pikes"]["stats"]["models"], 6);
    assert_eq!(json!([start["units"]["maud"]["stats"]["xp"], start["units"]["maud"]["kind"]]), json!([4, "person"]));
    assert_eq!(json!([start["tracks"]["silver"], start["players"]["fen"]]), json!([5, "me"]));
    assert_eq!(start["units"]["maud"]["stats"]["wounds"], 5);
    assert_eq!(start["units"]["guard"]["tags"], json!(["veteran"]));
    for name in BATTLES {
        folder.ok(&format!("verify {name}.jsonl --rules"));
        let stored = format!("show \"{}\" --json", project_file(&format!("journals/campaign/{name}.jsonl")).display());
        assert_eq!(
            folder.json(&format!("show {name}.jsonl --json"))["digest"],
            folder.json(&stored)["digest"],
            "{name}"
        );
    }
}

#[test]
fn one_who_is_found_to_have_survived_fights_again() {
    let folder =
        Folder::with_game("", "unit maud side=blue hp=5;unit foes side=red men=6;turn;remove maud killed;end red");
    folder.play("Maud survives with a scar");
    assert!(folder.ok("report g.jsonl").contains("Maud survived with a scar"));
    folder.ok("new next.jsonl --from g.jsonl");
    assert_eq!(folder.json("show next.jsonl --json")["units"]["maud"]["removed"], false);
}

#[test]
fn a_side_that_was_wiped_out_is_not_raised_again() {
    let folder = Folder::with_game("", "unit able side=blue men=8;unit foes side=red men=6;end draw");
    folder.ok("new second.jsonl --from g.jsonl");
    folder.ok("do second.jsonl \"foes -6\" \"end blue\"");
    folder.ok("new third.jsonl --from second.jsonl");
    assert!(folder.json("show third.jsonl --json")["units"]["foes"].is_null());
}

#[test]
fn a_campaign_is_one_story_wherever_its_folder_goes() {
    let folder = campaign();
    let story = folder.ok("campaign causeway.jsonl");
    let headings: Vec<&str> = story.lines().filter_map(|line| line.strip_prefix("## ")).collect();
    let headings = headings.join("; ").replace('\\', "");
    assert_eq!(headings, "1. Withy Ford; 2. The Pumping Mill; 3. The Causeway; Roll of honour; The veterans");
    assert!(story.contains("\nAfterwards, ") && story.contains("\nWhen it was over, "), "{story}");
    let row = |name: &str| story.lines().find(|line| line.starts_with(&format!("| {name} "))).unwrap();
    assert!(row("Otter Riders").contains("The Pumping Mill, turn 3") && row("Otter Riders").contains("(Mill Guard)"));
    assert!(row("Old Maud").contains("Spade Gang and Master Voss") && row("Old Maud").contains("9 xp"));

    std::fs::create_dir(folder.path("moved")).unwrap();
    for (from, to) in BATTLES.iter().zip(["renamed", "mill", "causeway"]) {
        std::fs::rename(folder.path(&format!("{from}.jsonl")), folder.path(&format!("moved/{to}.jsonl"))).unwrap();
    }
    assert_eq!(folder.ok("campaign moved/causeway.jsonl"), story);
    for file in ["c.html", "c.docx", "c.bbcode", "c.bgg", "c.blog.html", "c.txt", "c.lonelog.md"] {
        folder.ok(&format!("campaign moved/causeway.jsonl -o {file}"));
        assert!(
            file.ends_with("docx") || String::from_utf8(folder.read(file)).unwrap().contains("Withy Ford"),
            "{file}"
        );
    }
    folder.ok("new fourth.jsonl --from moved/causeway.jsonl");
    std::fs::remove_file(folder.path("moved/renamed.jsonl")).unwrap();
    let output = folder.run("campaign fourth.jsonl", "");
    assert!(String::from_utf8_lossy(&output.stderr).contains("ford.jsonl"));
    assert!(String::from_utf8_lossy(&output.stdout).contains("three battles"));
}

#[test]
fn a_battle_that_only_follows_the_one_sought_is_not_taken_for_it() {
    let folder = Folder::with_game("", "unit able side=blue men=8;unit foes side=red men=6;end draw");
    // A short title puts the link near the start of the journal.
    folder.ok("new a.jsonl --from g.jsonl");
    folder.ok("new b.jsonl --from g.jsonl");
    std::fs::rename(folder.path("g.jsonl"), folder.path("z.jsonl")).unwrap();
    assert!(folder.ok("campaign b.jsonl").contains("two battles"));
    std::fs::remove_file(folder.path("z.jsonl")).unwrap();
    let output = folder.run("campaign b.jsonl", "");
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("g.jsonl, cannot be found"));
}

#[test]
fn the_record_counts_each_sound_game_once() {
    let folder = campaign();
    folder.write("copy.jsonl", folder.read("mill.jsonl"));
    folder.write("torn.jsonl", String::from_utf8(folder.read("ford.jsonl")).unwrap().replace("Bog Pikes", "Bog Pixes"));
    folder.ok("new open.jsonl --title =1+1");
    folder.ok("do open.jsonl \"side a\" \"side b\" \"player a Anna\"");
    let record = folder.json("record . --json");
    assert_eq!(record["games"].as_array().unwrap().len(), 4);
    assert_eq!(
        record["by_ruleset"]["Marsh Wars"],
        json!({ "played": 3, "won": 2, "lost": 1, "drawn": 0, "unfinished": 0 })
    );
    assert_eq!(record["by_opponent"]["Anna"]["unfinished"], 1);
    assert_eq!(
        record["units"][0],
        json!({ "name": "Old Maud", "army": "Fenfolk", "battles": 3, "won": 2, "times_lost": 0, "kills": 2 })
    );
    // The scripts roll 2 3, 6 5 and 1 3, each for 7 or less, which 21 throws in 36 are.
    assert_eq!(record["dice"][0]["faces"], json!([1, 1, 2, 0, 1, 1]));
    assert!(record["tests"]["passed"] == 2 && (record["tests"]["expected"].as_f64().unwrap() - 1.75).abs() < 1e-9);
    let skipped: Vec<_> =
        record["skipped"].as_array().unwrap().iter().map(|own| own["file"].as_str().unwrap()).collect();
    assert_eq!(skipped, ["mill.jsonl", "torn.jsonl"]);

    let csv = folder.ok("record . --csv");
    assert!(
        csv.contains("ford.jsonl,Withy Ford,2026-03-07,Marsh Wars,Fenfolk,Drainers,won") && csv.contains(",'=1+1,")
    );
    assert_eq!(folder.json("record . --player anna --json")["games"][0]["opponent"], "B");
    assert!(folder.refused("record . --player Ben").contains("Ben"));
}
