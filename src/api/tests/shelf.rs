//! Whole games: the bin, copies, repair, campaigns and rules from files.

use std::path::Path;

use serde_json::{Value, json};

use super::{JOURNAL, Page};
use crate::album::snapshot;
use crate::api::Bytes;
use crate::host::{Host, Storage};
use crate::report::zip;

impl Page {
    fn once(&self, op: &str, body: Value) -> Value {
        let request = format!("once-{}", self.writes.replace(self.writes.get() + 1));
        self.ask(json!({ "op": op, "request": request, "body": body }))
    }

    fn files(&self, folder: &str) -> Vec<String> {
        let names = self.host.storage().list(Path::new(folder)).unwrap_or_default();
        names.into_iter().map(|name| name.into_string().unwrap()).collect()
    }

    fn with_a_photo() -> Self {
        let page = Self::playing("freeform");
        page.enter("unit rifles side=blue men=8");
        page.enter("memo a secret");
        page.write("add_photo", json!({ "picture": Bytes(snapshot("")) }));
        page
    }
}

#[test]
fn a_deleted_game_comes_back_with_its_photos_though_its_name_is_taken() {
    let page = Page::with_a_photo();
    let (journal, photos) = (page.host.bytes(JOURNAL), page.files("raid-photos"));
    let id = page.once("delete_game", json!({ "name": JOURNAL }))["id"].clone();
    assert_eq!(page.files(""), ["deleted-games"]);
    let gone = page.read("view", json!({}));
    assert_eq!((&gone["message"], &gone["is_gone"]), (&json!("this game has been deleted"), &json!(true)));
    assert_eq!(page.ask(json!({ "op": "deleted_games" }))[0]["journal"]["title"], "Raid");
    assert_eq!(page.once("start", json!({ "title": "Raid" }))["name"], "raid-2.jsonl");

    page.host.write(Path::new(JOURNAL), b"another").unwrap();
    assert_eq!(page.once("restore_game", json!({ "id": id }))["name"], "raid-3.jsonl");
    assert_eq!((page.host.bytes("raid-3.jsonl"), page.files("raid-3-photos")), (journal, photos));
    assert_eq!(page.host.bytes(JOURNAL), b"another");
    assert_eq!(page.once("restore_game", json!({ "id": id }))["kind"], "input");
}

#[test]
fn a_deletion_that_fails_at_any_step_leaves_the_game_whole() {
    for changes in 0.. {
        let page = Page::with_a_photo();
        page.host.fail_after(changes);
        let answer = page.once("delete_game", json!({ "name": JOURNAL }));
        if !page.host.has_failed() {
            return assert!(changes > 0);
        }
        if answer["id"].is_null() {
            assert_eq!((page.files("raid-photos").len(), &page.read("view", json!({}))["title"]), (1, &json!("Raid")));
        }
    }
}

#[test]
fn a_copy_is_played_on_elsewhere_and_merged_back() {
    let (home, away) = (Page::with_a_photo(), Page::playing("freeform"));
    away.host.remove_file(Path::new(JOURNAL)).unwrap();
    let whole = home.read("copy_game", json!({ "whole": true }));
    assert_eq!(whole["name"], "raid.zip");
    assert_eq!(away.once("receive_games", whole["content"].clone())[0]["name"], JOURNAL);
    assert_eq!(away.host.bytes(JOURNAL), home.host.bytes(JOURNAL));
    assert_eq!(away.files("raid-photos"), home.files("raid-photos"));

    away.enter("adjust rifles men -3");
    let back = away.read("copy_game", json!({ "whole": true }))["content"].clone();
    assert_eq!(home.write("merge", back)["view"]["units"][0]["stats"], json!([["men", 5]]));

    let shared = home.read("copy_game", json!({ "without_photos": true }));
    let Bytes(text) = serde_json::from_value(shared["content"].clone()).unwrap();
    let text = String::from_utf8(text).unwrap();
    assert!(shared["name"] == JOURNAL && text.contains("rifles") && !text.contains("secret"));
    let refused = Page::playing("patrol").write("merge", shared["content"].clone());
    assert_eq!(refused["message"], "that is another game, Raid, and no copy of this one");
}

#[test]
fn an_upload_chooses_no_path_and_what_is_no_game_is_refused() {
    let page = Page::playing("freeform");
    page.write("rename_game", json!({ "title": "../Up/Here" }));
    let journal = page.host.bytes(JOURNAL);
    let zipped = |names: &[&str]| zip(names.iter().map(|name| (name.to_string(), &journal))).unwrap();
    page.host.remove_file(Path::new(JOURNAL)).unwrap();
    let received = page.once("receive_games", json!(Bytes(zipped(&["../a.jsonl", "../x.txt", "__MACOSX/._a.jsonl"]))));
    assert_eq!(received[0]["name"], "up-here.jsonl");
    for (bytes, why) in [
        (zipped(&["a.txt"]), "no wardiary game"),
        (zipped(&["a.jsonl"])[..60].to_vec(), "cannot be read"),
        (b"Name,Men".to_vec(), "no wardiary game"),
        (Vec::new(), "no wardiary game"),
    ] {
        assert!(page.once("receive_games", json!(Bytes(bytes)))["message"].as_str().unwrap().contains(why), "{why}");
    }
    let rules = json!({ "file": "../../x.jsonl" });
    let added = page.ask(json!({ "op": "add_rules", "content": Bytes(b"game = 'patrol'".into()), "about": rules }));
    assert_eq!(added["game"]["id"], "patrol-house-rules.toml");
    assert_eq!(page.files(""), ["patrol-house-rules.toml", "up-here.jsonl"]);
}

#[test]
fn a_repair_takes_the_damaged_games_place_and_keeps_it() {
    let page = Page::with_a_photo();
    let repair = || page.ask(json!({ "op": "repair_game", "name": JOURNAL }));
    assert_eq!(repair()["message"], "this game is sound, and needs no repair");
    let edited = String::from_utf8(page.host.bytes(JOURNAL)).unwrap().replace("a secret", "the secret");
    page.host.write(Path::new(JOURNAL), edited.as_bytes()).unwrap();
    assert_eq!(page.ask(json!({ "op": "journals" }))["journals"][0]["is_damaged"], true);
    assert_eq!(page.read("verify", json!({}))["is_damaged"], true);

    assert_eq!(repair(), json!({ "entries": 4, "losses": [] }));
    assert_eq!(page.enter("turn")["view"]["turn"], 1);
    assert_eq!(page.files("raid-photos").len(), 1);
    let kept = page.ask(json!({ "op": "deleted_games" }))[0]["id"].clone();
    assert_eq!(page.host.bytes(&format!("deleted-games/{}/{JOURNAL}", kept.as_str().unwrap())), edited.as_bytes());
}

#[test]
fn a_game_is_renamed_while_a_question_waits() {
    let page = Page::playing("patrol");
    let slip = page.enter("move 3 3 2")["view"]["entry"].clone();
    page.enter("card 9d");
    let view = &page.write("rename_game", json!({ "title": " Wire\nand  mud " }))["view"];
    assert!(view["title"] == "Wire and mud" && view["question"].is_object());
    page.enter("7");
    let corrected = page.write("correct", json!({ "entry": slip, "how": "amend", "line": "move 3 3 1" }));
    assert_eq!(corrected["view"]["title"], "Wire and mud");
    assert_eq!(page.read("verify", json!({}))["differs"], Value::Null);
}

#[test]
fn a_backup_of_everything_is_merged_where_it_is_opened_and_only_once() {
    let (home, away) = (Page::with_a_photo(), Page::playing("patrol"));
    home.host.write(Path::new("green.toml"), b"game = 'squads'").unwrap();
    let damaged = String::from_utf8(away.host.bytes(JOURNAL)).unwrap().replacen("Raid", "Torn", 1);
    home.host.write(Path::new("torn.jsonl"), damaged.as_bytes()).unwrap();
    let carry = || {
        let arrivals = away.once("receive_games", home.ask(json!({ "op": "back_up" }))["content"].clone());
        let told = |own: &Value| format!("{} {}", own["name"].as_str().unwrap(), own["outcome"].as_str().unwrap());
        let mut told: Vec<String> = arrivals.as_array().unwrap().iter().map(told).collect();
        told.sort();
        told
    };
    let added = [
        "raid-2.jsonl Added.",
        "squads-house-rules.toml Added.",
        "torn.jsonl Added, but it is damaged and needs repair.",
    ];
    assert_eq!(carry(), added);
    assert_eq!(away.host.bytes("raid-2.jsonl"), home.host.bytes(JOURNAL));
    assert_eq!(away.files("raid-2-photos"), home.files("raid-photos"));

    home.enter("turn");
    assert_eq!(carry()[0], "raid-2.jsonl Brought in 1 entry.");
    let (files, journal) = (away.files(""), away.host.bytes("raid-2.jsonl"));
    assert!(carry().iter().all(|told| told.ends_with("Nothing in it is new.")));
    assert_eq!((away.files(""), away.host.bytes("raid-2.jsonl")), (files, journal));

    let crowded = zip((0..5001).map(|n| (n.to_string(), b""))).unwrap();
    assert!(away.once("receive_games", json!(Bytes(crowded)))["message"].as_str().unwrap().contains("up to 200 MB"));
}
