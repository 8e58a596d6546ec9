//! Adding, importing and deleting units.

use serde_json::{Value, json};

use super::Page;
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
fn a_scenarios_unit_is_not_deleted() {
    let page = Page::playing("squads");
    let unit = page.read("view", json!({}))["units"][0]["id"].clone();
    let refused = page.write("delete", json!({ "unit": unit }));
    assert!(refused["message"].as_str().unwrap().contains("came with the scenario"), "{refused}");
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
