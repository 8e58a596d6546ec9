//! Adding, importing and deleting units.

use serde_json::{Value, json};

use super::{JOURNAL, Page};
use crate::api::Bytes;

fn after(lines: &[&str]) -> Page {
    let page = Page::playing("freeform");
    for line in lines {
        assert!(page.enter(line)["view"].is_object(), "{line}");
    }
    page
}

fn of_each(view: &Value, list: &str, field: &str) -> Value {
    view[list].as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

fn is_sound(page: &Page) -> bool {
    page.read("verify", json!({})) == json!({ "is_damaged": false, "overruled": [], "differs": null })
}

#[test]
fn namesakes_are_told_apart_by_side_and_then_by_number() {
    let units = ["a Rifles side=blue", "b Rifles side=red", "c rifles side=red", "d Gun side=red", "e Gun side=red"];
    let page = after(&[]);
    units.iter().chain(&["f Tank side=red"]).for_each(|unit| drop(page.enter(&format!("unit {unit}"))));
    let labels = of_each(&page.read("view", json!({})), "units", "label");
    assert_eq!(labels, json!(["Rifles (Blue)", "Rifles (Red 1)", "rifles (Red 2)", "Gun (1)", "Gun (2)", "Tank"]));
}

#[test]
fn a_form_keeps_each_word_where_it_was_put_and_is_undone_whole() {
    let page = after(&[]);
    let stats = json!([["armour", "9+"], ["Main gun", "6\" \"Long Tom\""], ["to hit", "–1"]]);
    let ships =
        json!({ "name": "Report", "side": "Royal Navy", "count": 2, "strength": ["Hull points", 12], "stats": stats });
    let view = &page.write("add_units", ships)["view"];
    assert_eq!(of_each(view, "units", "name"), json!(["Report 1", "Report 2"]));
    let ship = &view["units"][1];
    assert_eq!(ship["strength"], json!({ "stat": "hull-points", "now": 12, "full": 12 }));
    assert_eq!(ship["stats"], json!([["hull-points", 12], ["to-hit", -1]]));
    assert_eq!(ship["traits"], json!([["armour", "9+"], ["main-gun", "6\" \"Long Tom\""]]));
    assert!(is_sound(&page));
    assert_eq!(page.enter("undo")["view"]["sides"], json!([]));

    for (stat, why) in [(["men", "3"], "is given twice"), (["9+", "x"], "needs a letter"), (["pace", " "], "no value")]
    {
        let refused =
            page.write("add_units", json!({ "name": "A", "side": "B", "strength": ["men", 8], "stats": [stat] }));
        assert!(refused["message"].as_str().unwrap().contains(why), "{refused}");
    }
}

#[test]
fn a_deleted_unit_takes_only_its_own_doings_with_it() {
    let page = after(&[
        "stat down clears",
        "unit able Zebra side=blue men=8",
        "unit able-2 Baker side=blue men=8",
        "unit raiders side=red men=9",
        "title able to the last",
        "turn",
        "able fire raiders -2",
        "able-2 fire raiders -1",
        "raiders fire able -3 +down",
        "set able men 5",
        "turn",
    ]);
    let before = page.read("view", json!({}));
    let preview = page.read("preview_deletion", json!({ "unit": "able" }));
    let lost = json!(["able fire raiders -2", "raiders fire able -3 +down", "set able men 5"]);
    assert_eq!(of_each(&preview, "lost", "input"), lost);

    let view = &page.write("delete", json!({ "unit": "able" }))["view"];
    assert_eq!(of_each(view, "units", "stats"), json!([[["men", 8]], [["men", 8]]]));
    assert_eq!((&view["turn"], &view["title"]), (&json!(2), &json!("able to the last")));
    assert!(!page.read("report", json!({ "quick": true, "format": "md" })).to_string().contains("Zebra"));
    assert!(is_sound(&page));
    assert_eq!(page.enter("undo")["view"]["digest"], before["digest"]);
}

#[test]
fn what_was_added_in_the_same_line_stays_unless_it_is_a_side_of_one() {
    let page = after(&["unit wolf x3 side=wild hp=2 bite=d6 +hidden", "side late", "unit straggler side=late"]);
    page.write("add_units", json!({ "name": "Typo", "side": "Britsh", "strength": ["hull", 2] }));
    let wolves = page.read("view", json!({}))["units"].clone();
    for unit in ["wolf2", "typo", "straggler"] {
        page.write("delete", json!({ "unit": unit }));
    }
    let view = page.read("view", json!({}));
    assert_eq!(view["units"], json!([wolves[0], wolves[2]]));
    assert_eq!(of_each(&view, "sides", "id"), json!(["wild", "late"]));
    assert_eq!(page.write("delete", json!({ "side": "wild" }))["message"], "that side has had units");
    assert_eq!(of_each(&page.write("delete", json!({ "side": "late" }))["view"], "sides", "id"), json!(["wild"]));
    assert!(is_sound(&page));
}

#[test]
fn a_scenarios_units_are_deleted_and_the_game_plays_out_without_them() {
    for game in ["squads", "sturm"] {
        let page = Page::playing(game);
        let before = page.read("view", json!({}));
        let units = before["units"].as_array().unwrap();
        let written: Vec<Value> =
            units[..2].iter().map(|unit| page.write("delete", json!({ "unit": unit["id"] }))).collect();
        assert_eq!(
            of_each(&written[1]["view"], "units", "id"),
            Value::from_iter(units[2..].iter().map(|unit| unit["id"].clone())),
            "{game}: {written:?}"
        );
        assert_eq!(page.read("view", json!({ "at": "start" }))["digest"], written[1]["view"]["digest"]);
        page.enter("undo");
        assert_eq!(page.enter("undo")["view"]["digest"], before["digest"]);
        page.enter("redo");

        assert!(page.enter("auto")["view"]["result"].is_string(), "{game}");
        assert!(is_sound(&page));
        for format in ["md", "html", "lonelog"] {
            let report = page.read("report", json!({ "quick": true, "format": format }));
            let text = report["text"].as_str().unwrap().replace("&#x27;", "'").replace("&#39;", "'");
            let tells_of = |unit: &Value| text.contains(unit["name"].as_str().unwrap());
            assert!(!tells_of(&units[0]) && tells_of(&units[1]), "{game} as {format}");
        }
    }
}

#[test]
fn a_unit_that_the_rules_need_is_not_deleted() {
    for game in ["patrol", "homeguard"] {
        let page = Page::playing(game);
        let unit = &page.read("view", json!({}))["units"][0];
        let refused = page.write("delete", json!({ "unit": unit["id"] }));
        let why =
            format!("the rules need {}: its side has no other unit to start with", unit["label"].as_str().unwrap());
        assert_eq!(refused["message"], why);
    }
}

#[test]
fn a_campaigns_unit_is_deleted_with_its_doings_and_is_no_loss() {
    let page = after(&[
        "unit able Zebra side=blue men=8",
        "unit baker side=blue men=8",
        "unit raiders side=red men=9",
        "kind able gun",
        "end blue",
    ]);
    let start = |title: &str, from: &str| {
        page.ask(
            json!({ "op": "start", "request": title, "body": { "game": "freeform", "title": title, "from": from } }),
        )
    };
    let write = |op: &str, body: Value| {
        let after = &page.ask(json!({ "op": "view", "journal": "second.jsonl", "query": {} }))["latest"];
        page.ask(json!({ "op": op, "journal": "second.jsonl", "ticket": { "after": after, "request": after }, "body": body }))
    };
    start("Second", JOURNAL);
    for line in ["turn", "able fire raiders -2", "baker fire raiders -1", "end blue"] {
        write("enter", json!({ "line": line }));
    }
    let view = &write("delete", json!({ "unit": "able" }))["view"];
    assert_eq!(of_each(view, "units", "stats"), json!([[["men", 8]], [["men", 8]]]));
    let report = page.ask(json!({ "op": "report", "journal": "second.jsonl", "query": { "format": "html" } }));
    assert!(!report["text"].as_str().unwrap().contains("Zebra"));
    assert_eq!(start("Third", "second.jsonl")["survivors"], "2 units go on.");
    let third = page.ask(json!({ "op": "view", "journal": "third.jsonl", "query": {} }));
    assert_eq!(of_each(&third, "units", "id"), json!(["baker", "raiders"]));
}

#[test]
fn each_refusal_of_an_import_names_the_choice_that_settles_it() {
    let page = after(&[]);
    let upload = |text: &str, about: &Value| json!({ "content": Bytes(text.into()), "about": about });
    let letters = "a b c d e f g h i j k l m n o".replace(' ', "\n");
    for (text, kind, wanted, (choice, value), last_row) in [
        ("Who,Men\nRifles,4", "roster", "name_column", ("name_column", "1"), json!(["Rifles", "", "men 4"])),
        ("Name,Side,Men\nA,Red,4\nB,Red,4", "table", "roster", ("kind", "roster"), json!(["B", "Red", "men 4"])),
        ("3,Rain\n2,Fog\n1,Sun\n2,Snow", "table", "numbers", ("numbers", "weights"), json!(["7-8", "Snow"])),
        (letters.as_str(), "table", "dice", ("dice", "d14"), json!(["14", "o"])),
    ] {
        let mut about = json!({ "kind": kind });
        assert_eq!(page.read("preview_import", upload(text, &about))["wanted"], wanted, "{text}");
        about[choice] = json!(value);
        let read = page.read("preview_import", upload(text, &about));
        assert_eq!(read["read"]["rows"].as_array().and_then(|rows| rows.last()), Some(&last_row), "{read}");
    }
    assert_eq!(page.read("view", json!({}))["written"], 1);
    let added = page.write("import", upload("Name,Men\nRifles,4", &json!({ "kind": "roster", "side": "Old Guard" })));
    assert_eq!(added["view"]["units"][0]["side"], "old-guard");
}

#[test]
fn a_new_stat_is_not_taken_for_the_start_of_another() {
    let page = after(&["unit boyz side=orks men=10", "set boyz m! 6"]);
    assert_eq!(page.read("view", json!({}))["units"][0]["stats"], json!([["men", 10], ["m", 6]]));
    assert!(is_sound(&page));
}
