//! Whole requests as JSON, on a host with no disk and no network. Every exchange must fit the schema.

mod forces;
mod looking_back;
mod mangled_files;
mod own_style;
mod shelf;

use std::cell::Cell;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use jsonschema::Validator;
use serde_json::{Value, json};

use super::{Api, Bytes, Routed, Sending, schema};
use crate::album::snapshot;
use crate::host::testing::{TestHost, test_host};

const JOURNAL: &str = "raid.jsonl";

fn validator(definition: &str) -> Validator {
    let mut schema: Value = serde_json::from_str(&schema()).unwrap();
    schema["anyOf"] = json!([{ "$ref": format!("#/$defs/{definition}") }]);
    jsonschema::validator_for(&schema).unwrap()
}

static REQUEST: LazyLock<Validator> = LazyLock::new(|| validator("Request"));
static MESSAGE: LazyLock<Validator> = LazyLock::new(|| validator("Message"));

/// Takes a request and gives a response or an error, as the schema has them.
fn answer_json(api: &Api, request: &str) -> String {
    let request = serde_json::from_str(request).map_err(crate::error::Error::input);
    let message = match request.and_then(|request| api.answer(request, &|| true, crate::report::UNWATCHED)) {
        Ok(response) => super::Message::Answered(Box::new(response)),
        Err(error) => super::Message::Failed(super::Failure::of(&error)),
    };
    json!(message).to_string()
}

struct Page {
    host: Arc<TestHost>,
    api: Api,
    writes: Cell<u32>,
}

impl Page {
    fn playing(game: &str) -> Self {
        let host = test_host();
        let page = Self { api: Api::new(host.clone(), Path::new("")).unwrap(), host, writes: Cell::new(0) };
        let started = page.ask(json!({ "op": "start", "request": "a", "body": { "game": game, "title": "Raid" } }));
        assert_eq!(started, json!({ "name": JOURNAL }));
        page
    }

    /// The answer, or else the error.
    fn ask(&self, request: Value) -> Value {
        assert!(REQUEST.is_valid(&request), "{request}");
        let mut message: Value = serde_json::from_str(&answer_json(&self.api, &request.to_string())).unwrap();
        assert!(MESSAGE.is_valid(&message), "{message}");
        let part = if message["op"] == request["op"] { "answer" } else { "error" };
        message[part].take()
    }

    fn read(&self, op: &str, query: Value) -> Value {
        self.ask(json!({ "op": op, "journal": JOURNAL, "query": query }))
    }

    fn write(&self, op: &str, body: Value) -> Value {
        let request = self.writes.replace(self.writes.get() + 1).to_string();
        let ticket = json!({ "after": self.read("view", json!({}))["latest"], "request": request });
        self.ask(json!({ "op": op, "journal": JOURNAL, "ticket": ticket, "body": body }))
    }

    fn enter(&self, line: &str) -> Value {
        self.write("enter", json!({ "line": line }))
    }
}

#[test]
fn a_game_is_played_gone_back_over_and_written_up_with_no_files() {
    let page = Page::playing("patrol");
    assert_eq!(page.ask(json!({ "op": "journals" }))["journals"][0]["day"], "2026-03-07");
    assert_eq!(page.ask(json!({ "op": "games" }))[1]["id"], "patrol");
    let start = page.read("view", json!({}))["latest"].clone();
    assert_eq!(page.read("changed", json!({ "after": start })), Value::Null);

    page.enter("move 3 3 2");
    assert_eq!(page.enter("card 9d")["view"]["question"]["roll"]["dice"][0]["range"], json!([1, 10]));
    let roll = page.enter("7")["view"]["entry"].clone();
    assert_eq!(page.read("changed", json!({ "after": start }))["entry"], roll);
    assert_eq!(page.read("story", json!({ "count": 1 }))[0]["input"], "7");
    assert_eq!(page.read("check", json!({ "at": "start", "lines": ["move 1"] })), json!([null]));
    assert_eq!(page.read("odds", json!({ "games": 3 }))["games"], 3);
    assert!(page.read("rules", json!({}))["lists"][0]["items"][0].is_string());
    assert!(page.read("map", json!({}))["svg"].is_string());

    assert_eq!(page.write("what_if", json!({ "entry": roll, "line": "2" }))["branch"], "whatif-1");
    let correction = json!({ "entry": roll, "how": "amend", "line": "8" });
    assert_eq!(page.read("preview", correction.clone())["differences"], json!([]));
    assert_eq!(page.write("correct", correction)["view"]["can_undo"], true);

    let added = page.write("add_photo", json!({ "picture": Bytes(snapshot("")), "caption": "Wire" }));
    let photo = &added["view"]["recent"].as_array().unwrap().last().unwrap()["commentary"];
    let Bytes(jpeg) = serde_json::from_value(page.read("photo", json!({ "file": photo["file"] }))).unwrap();
    assert_eq!((&photo["text"], &jpeg[..2]), (&json!("Wire"), &b"\xff\xd8"[..]));
    assert_eq!(page.read("report", json!({ "quick": true }))["title"], "Raid");
    assert!(
        page.read("report", json!({ "quick": true, "format": "md" }))["text"].as_str().unwrap().starts_with("# Raid")
    );
    for (format, ending) in [("docx", ".docx"), ("bbcode", ".zip")] {
        let file = page.read("report_file", json!({ "quick": true, "short": true, "format": format }));
        let Bytes(content) = serde_json::from_value(file["content"].clone()).unwrap();
        assert_eq!((&file["ending"], &content[..2]), (&json!(ending), &b"PK"[..]));
    }
    assert_eq!(page.write("switch", json!({ "branch": "whatif-1" }))["view"]["branch"], "whatif-1");
}

#[test]
fn no_unit_of_a_roster_is_called_as_a_verb_of_any_front_end_is() {
    let page = Page::playing("freeform");
    let added = page.write("roster", json!(Bytes(b"Name,Men\nReport,1\nUndo,2\nRoll,3\nRifles,4".into())));
    let ids: Vec<_> = added["view"]["units"].as_array().unwrap().iter().map(|unit| &unit["id"]).collect();
    assert_eq!(ids, ["report-2", "undo-2", "roll-2", "rifles"]);
}

#[test]
fn a_unit_from_a_form_is_called_as_it_would_be_in_a_roster() {
    let page = Page::playing("patrol");
    // `card` is a verb of this game alone.
    for (unit, side, ids, is_new_side) in [
        ("Fred's Lot", "Draw", ["freds-lot", "draw-2"], true),
        ("Fred's Lot", "DRAW", ["freds-lot-2", "draw-2"], false),
        ("Card", "12", ["card-2", "side-12"], true),
        ("Report", "side-12", ["report-2", "side-12"], false),
    ] {
        let offered = page.read("ids", json!({ "unit": unit, "side": side }));
        assert_eq!(offered, json!({ "unit": ids[0], "side": ids[1], "is_new_side": is_new_side }));
        let added = page.write("roster", json!(Bytes(format!("Name,Side\n{unit},{side}").into())));
        let added = added["view"]["units"].as_array().unwrap().last().unwrap();
        assert_eq!([&added["id"], &added["side"]], ids);
    }
}

#[test]
fn the_page_is_offered_its_own_way_forward_and_never_a_flag() {
    let page = Page::playing("patrol");
    page.enter("move 3 3 2");
    let card = page.enter("card 9d")["view"]["entry"].clone();
    let kept = page.read("preview", json!({ "entry": card, "how": "keep", "line": "card 8d" }));
    assert_eq!(kept["hint"], "untick \"keep what happened\", or tap Undo");

    let page = Page::playing("freeform");
    let roster = page.write("roster", json!(Bytes(b"Who,Men\nRifles,4".into())));
    assert_eq!(roster["hint"], "head the column of names Name, and pick the file again");
    assert_eq!(page.enter("table weather")["hint"], "bring one in: open the menu, and then This game");
    assert_eq!(page.read("odds", json!({}))["hint"], "odds need a refereed game with its forces in place");
}

#[test]
fn a_full_disk_is_reported_and_the_line_can_be_entered_again() {
    let page = Page::playing("freeform");
    let before = page.host.bytes(JOURNAL);
    page.host.fail_after(1);
    let refused = page.enter("track vp 1");
    assert_eq!([&refused["kind"], &refused["message"]], ["file", "cannot write to raid.jsonl: the disk is full"]);
    assert_eq!(page.host.bytes(JOURNAL), before);
    assert_eq!(page.enter("track vp 1")["view"]["tracks"], json!([["vp", 1]]));
}

#[test]
fn the_engine_for_play_passes_on_a_line_that_edits_the_report_and_writes_nothing() {
    let page = Page::playing("patrol");
    let latest = page.enter("move 3")["view"]["latest"].as_str().unwrap().to_owned();
    let (before, query) = (page.host.bytes(JOURNAL), format!("after={latest}&request=edit"));
    let send = |api: Api| {
        let body = br#"{"line": "heading Over the top"}"#.to_vec();
        let path = "/journals/raid.jsonl/lines";
        api.route_in_play(Sending { method: "POST", path, query: &query, body, progress: &|_, _, _| {} })
    };
    let folder = std::path::Path::new("");
    assert!(matches!(send(Api::for_play(page.host.clone(), folder).unwrap()), Routed::ForLane("pictures")));
    assert_eq!(page.host.bytes(JOURNAL), before);
    assert!(matches!(send(Api::new(page.host.clone(), folder).unwrap()), Routed::Answered { .. }));
}

#[test]
fn a_worker_takes_the_routes_and_the_one_for_play_passes_on_what_is_heavy() {
    let page = Page::playing("freeform");
    let send = |route: fn(&Api, Sending) -> Routed, method, path, body: &str| {
        let sending = Sending { method, path, query: "quick=true", body: body.into(), progress: &|_, _, _| {} };
        match route(&page.api, sending) {
            Routed::Answered { bytes, .. } | Routed::Refused(bytes) => serde_json::from_slice(&bytes).unwrap(),
            Routed::ForLane(lane) => json!(lane),
        }
    };
    assert_eq!(send(Api::route_in_play, "GET", "/journals/r%61id.jsonl", "")["title"], "Raid");
    assert_eq!(send(Api::route_in_play, "GET", "/journals/raid.jsonl/map", ""), "pictures");
    assert_eq!(send(Api::route_in_play, "GET", "/journals/raid.jsonl/report", ""), "long");
    assert_eq!(send(Api::route, "GET", "/journals/raid.jsonl/report", "")["title"], "Raid");
    for (method, path, body) in
        [("GET", "/fly", ""), ("PUT", "/games", ""), ("GET", "/journals/%ff", ""), ("POST", "/shelf/repair", "[7]")]
    {
        assert_eq!(send(Api::route, method, path, body)["error"]["kind"], "input", "{method} {path}");
    }
}
