//! Corrections, what-ifs, the timeline and edits to the report.

use serde_json::{Value, json};

use super::{JOURNAL, Page};
use crate::host::Host;

/// Two units of nine men in turn 1, and then `lines`. Gives the last entry of each of those.
fn skirmish<const N: usize>(lines: [&str; N]) -> (Page, [Value; N]) {
    let page = Page::playing("freeform");
    for line in ["unit aa Archers side=blue men=9", "unit bb Bandits side=red men=9", "turn"] {
        page.enter(line);
    }
    let entries = lines.map(|line| page.enter(line)["view"]["entry"].clone());
    assert!(entries.iter().all(Value::is_number), "{entries:?}");
    (page, entries)
}

fn men(view: &Value) -> [&Value; 2] {
    [0, 1].map(|unit| &view["units"][unit]["strength"]["now"])
}

fn all<'a>(list: &'a Value, field: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|item| &item[field]).collect()
}

fn markdown(page: &Page) -> String {
    page.read("report", json!({ "quick": true, "format": "md" }))["text"].as_str().unwrap().to_owned()
}

#[test]
fn a_sentence_that_made_several_entries_is_corrected_or_removed_as_one() {
    let (page, [turn, last]) = skirmish(["turn", "The Archers lose 2 men and the Bandits lose 3 men"]);
    let first = turn.as_u64().unwrap() + 1;
    assert!(last.as_u64().unwrap() > first);
    let struck = page.write("correct", json!({ "entry": first, "how": "strike", "whole": true }));
    assert_eq!(men(&struck["view"]), [9, 9]);
    assert_eq!(men(&page.enter("undo")["view"]), [7, 6]);
    let amended =
        page.write("correct", json!({ "entry": first, "how": "amend", "line": "aa fire bb -1", "whole": true }));
    assert_eq!(men(&amended["view"]), [9, 8]);
}

#[test]
fn each_answer_to_a_new_question_stands_alone() {
    let (page, [morale, _]) = skirmish(["aa fire bb -1", "turn"]);
    let step = |line: &str, answers: Value| {
        page.read("correction_step", json!({ "entry": morale, "how": "insert", "line": line, "replies": answers }))
    };
    let asked = step("roll 3d6 by bb for morale", json!([]));
    assert_eq!(
        [&asked["step"], &asked["turn"], &asked["question"]["actor"]],
        [&json!("question"), &json!(1), &json!("Bandits")]
    );
    for too_few in [json!(["1 2"]), json!(["1 2", "3"])] {
        assert_eq!(step("roll 3d6 by bb for morale", too_few)["message"], "3d6 is 3 dice, not 2");
    }
    assert_eq!(step("roll 3d6 by bb for morale", json!(["1 2 3"]))["new"][1]["input"], "1 2 3");
}

#[test]
fn a_bad_answer_is_not_blamed_on_the_later_command_that_asked() {
    let page = Page::playing("freeform");
    page.host.storage().write(JOURNAL.as_ref(), include_bytes!("../../../journals/skirmish.jsonl")).unwrap();
    let step = |answers: Value| {
        page.read("correction_step", json!({ "entry": 42, "how": "amend", "line": "6 6 2", "replies": answers }))
    };
    // One more man is saved, and each fires two shots where four men fired eight.
    let asked = step(json!([]));
    assert_eq!(asked["question"]["roll"]["dice"].as_array().unwrap().len(), 10);
    assert_eq!([&asked["command"]["input"], &asked["old_answer"]["input"]], ["shoot crows watch", "3 3 2 1 3 6 5 5"]);
    assert_eq!(step(json!(["1 2 3"]))["message"], "10d6>=5 is 10 dice, not 3");

    let dice = ["1 1 1 1 1", "1 1 1 1 1"];
    assert_eq!(step(json!(dice))["message"], "10d6>=5 is 10 dice, not 5");
    let run_together = json!({ "entry": 42, "how": "amend", "line": "6 6 2", "answers": dice });
    assert_eq!(page.read("correction_step", run_together), step(json!([dice.join(" ")])));
}

#[test]
fn playing_on_from_a_what_if_with_no_referee_replays_nothing() {
    let (page, [shot, ..]) = skirmish(["aa fire bb -1", "turn", "bb fire aa -4", "end red"]);
    let view = &page.write("what_if", json!({ "entry": shot, "line": "aa fire bb -5", "play": true }))["view"];
    assert_eq!((men(view), &view["turn"], &view["result"]), ([&json!(9), &json!(4)], &json!(1), &Value::Null));
}

#[test]
fn a_what_if_is_named_compared_dropped_and_brought_back() {
    let (page, [first, shot, _]) = skirmish(["bb fire aa -1", "aa fire bb -1", "turn"]);
    page.write("what_if", json!({ "entry": shot, "line": "aa fire bb -8 +pinned", "title": " A  *storm* " }));
    let contrasts = page.read("compare", json!({ "a": "main", "b": "whatif-1" }));
    assert_eq!(contrasts, json!([{ "subject": "Bandits", "a": "8 men, not pinned", "b": "1 man, pinned" }]));

    // An earlier correction is no part of what it supposes.
    page.write("correct", json!({ "entry": first, "how": "amend", "line": "bb fire aa -2" }));
    let listed = page.read("branches", json!({}));
    assert_eq!(all(&listed, "title"), ["The real game", "A *storm*"]);
    assert_eq!(all(&listed[1]["premise"]["really"], "n"), [&shot]);

    page.write("label", json!({ "branch": "whatif-1", "title": "Arrows" }));
    assert!(markdown(&page).contains("Arrows: what if"));
    page.write("switch", json!({ "branch": "whatif-1" }));
    assert_eq!(page.write("label", json!({ "branch": "whatif-1", "dropped": true }))["view"]["branch"], "main");
    assert!(!markdown(&page).contains("what if"));
    page.write("label", json!({ "branch": "whatif-1", "dropped": false }));
    assert!(markdown(&page).contains("Arrows: what if"));

    assert_eq!(page.write("label", json!({ "branch": "main", "dropped": true }))["kind"], "input");
    assert_eq!(page.write("label", json!({ "branch": "whatif-1", "title": "x".repeat(81) }))["kind"], "input");
    let fork = &page.write("fork", json!({ "at": "start", "title": "Afresh" }))["view"];
    assert_eq!(
        [&fork["branch"], &fork["branch_title"], &fork["units"]],
        [&json!("whatif-2"), &json!("Afresh"), &json!([])]
    );
}

#[test]
fn notes_stand_where_they_belong_in_any_stretch_also_after_a_correction() {
    let (page, [first, second, ..]) = skirmish(["aa fire bb -1", "bb fire aa -2", "turn", "aa fire bb -3"]);
    page.enter(&format!("note @{first} Early"));
    page.enter("note @turn:1 Dusk");
    page.enter("highlight");
    page.enter("note Late");
    page.write("correct", json!({ "entry": first, "how": "amend", "line": "aa fire bb -4" }));
    let inputs = |query: Value| {
        let timeline = page.read("timeline", query);
        let told = timeline["entries"].as_array().unwrap().iter();
        let told = told.map(|entry| entry["commentary"]["text"].as_str().or(entry["input"].as_str()).unwrap());
        (told.collect::<Vec<_>>().join("; "), timeline["earlier"].is_number(), timeline["later"].is_number())
    };
    let whole = inputs(json!({})).0;
    assert!(whole.ends_with("aa fire bb -4; Early; bb fire aa -2; Dusk; turn; aa fire bb -3; Late"), "{whole}");
    assert_eq!(
        inputs(json!({ "around": second, "count": 4 })),
        ("aa fire bb -4; Early; bb fire aa -2; Dusk".into(), true, true)
    );
    assert_eq!(inputs(json!({ "count": 5 })), ("aa fire bb -3; Late".into(), true, false));
    assert!(inputs(json!({ "turn": 2, "count": 4 })).0.contains("turn"));
    assert!(!inputs(json!({ "unit": "aa" })).0.contains("Bandits"));
}

#[test]
fn an_edit_goes_to_the_game_that_was_being_read_and_one_undo_takes_it_back() {
    let (page, [shot, ..]) = skirmish(["aa fire bb -1", "turn", "bb fire aa -4", "end red"]);
    let report = page.read("report", json!({}));
    let edit = |mut edits: Value| {
        edits["branch"] = report["branch"].clone();
        edits["seen"] = report["entry"].clone();
        edits["entry"] = report["outline"][0]["entry"].clone();
        assert!(page.write("edit_episode", edits)["view"].is_object());
    };
    page.write("what_if", json!({ "entry": shot, "line": "aa fire bb -5", "play": true }));
    edit(json!({ "heading": "Dawn", "text": "It rained.", "highlighted": true }));
    assert!(!markdown(&page).contains("It rained."));
    page.write("switch", json!({ "branch": "main" }));
    assert!(markdown(&page).contains("Dawn\n\nIt rained."));

    edit(json!({ "heading": "", "text": "It rained.", "omitted": true }));
    let left_out = &page.read("report", json!({}))["outline"][0];
    assert_eq!(
        [&left_out["omitted"], &left_out["retold"], &left_out["heading"]],
        [&json!(true), &json!("It rained."), &json!("")]
    );
    assert!(!markdown(&page).contains("It rained."));
    page.enter("undo");
    assert!(markdown(&page).contains("Dawn\n\nIt rained."));
}

#[test]
fn a_post_marks_each_picture_or_else_links_to_it() {
    let (page, _) = skirmish(["aa fire bb -1"]);
    page.write("add_photo", json!({ "picture": super::Bytes(super::snapshot("")), "caption": "The ford" }));
    let marked = page.read("report_post", json!({ "format": "bbcode" }));
    assert_eq!([&marked["pictures"][0]["name"], &marked["pictures"][0]["caption"]], ["01-photo.jpg", "The ford"]);
    let text = marked["text"].as_str().unwrap();
    assert!(text.contains("[i](Picture 1) The ford[/i]") && !text.contains("[img]"), "{text}");
    let linked = page.read("report_post", json!({ "format": "bbcode", "picture_base": "https://example.com/a" }));
    let text = linked["text"].as_str().unwrap();
    assert!(text.contains("[img]https://example.com/a/01-photo.jpg[/img]") && !text.contains("Picture 1"), "{text}");
}

#[test]
fn a_tapped_action_has_a_sentence_only_if_that_is_read_as_the_same() {
    let page = Page::playing("freeform");
    for line in ["unit a Archers side=blue men=9", "unit b Bandits side=red men=9", "turn"] {
        page.enter(line);
    }
    let sentence = |line: &str| page.read("sentence", json!({ "entry": page.enter(line)["view"]["entry"] }));
    assert_eq!(sentence("a fire b -2 +pinned"), "The Archers fired on the Bandits: 2 killed, pinned.");
    assert_eq!(sentence("a fire b 0"), "The Archers fired on the Bandits: missed.");
    assert!(sentence("a melee b -2 a -1").to_string().ends_with("2 killed. Archers lost 1.\""));
    assert_eq!(sentence("unit c Crows side=red men=3"), json!(null));
    assert_eq!(sentence("a fire c -3"), "The Archers fired on the Crows: 3 killed.");
}
