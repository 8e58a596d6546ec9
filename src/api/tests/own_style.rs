//! A player's own phrases and template, and the files that are made of a game.

use std::io::{Cursor, Read};

use serde_json::{Value, json};

use super::Page;
use crate::api::Bytes;

const PHRASES: &str = "[[line]]\non = 'fire'\nsay = '{{ actor }} let fly, café-style.'";

fn skirmish() -> Page {
    let page = Page::playing("freeform");
    for line in ["unit a side=blue men=8", "unit b side=red men=6", "map 6x4ft", "place a 9,9", "turn", "a fire b -2"] {
        page.enter(line);
    }
    page
}

fn bytes(content: &Value) -> Vec<u8> {
    serde_json::from_value::<Bytes>(content.clone()).unwrap().0
}

#[test]
fn a_style_is_tried_on_the_game_and_then_used_in_its_report() {
    let page = skirmish();
    let tried = |kind: &str, file: &[u8]| {
        page.read("try_style", json!({ "content": Bytes(file.into()), "about": { "kind": kind } }))
    };
    for kind in ["phrases", "template"] {
        let usual = &page.read("usual_style", json!({}))[kind];
        assert_eq!(tried(kind, usual.as_str().unwrap().as_bytes()), json!({ "text": usual, "warnings": [] }));
    }
    let from_notepad: Vec<u8> = [0xfeff].into_iter().chain(PHRASES.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    assert_eq!(tried("phrases", &from_notepad)["text"], PHRASES);
    assert!(tried("template", b"{{ titel }}")["warnings"][0].as_str().unwrap().contains("did you mean `title`"));
    assert_eq!(tried("phrases", b"[[line")["message"], "cannot read your wording");

    assert!(page.read("report", json!({ "phrases": PHRASES })).to_string().contains("let fly, café-style."));
    assert_eq!(page.read("report", json!({ "format": "html", "template": "<b>{{ title }}" }))["text"], "<b>Raid");
}

#[test]
fn the_members_are_those_of_the_zip() {
    let (page, query) = (skirmish(), json!({ "format": "bbcode" }));
    let mut zip =
        zip::ZipArchive::new(Cursor::new(bytes(&page.read("report_file", query.clone())["content"]))).unwrap();
    let members = page.read("report_members", query)["members"].take();
    assert!(zip.len() > 2 && members.as_array().unwrap().len() == zip.len());
    for member in members.as_array().unwrap() {
        let mut zipped = Vec::new();
        zip.by_name(member["path"].as_str().unwrap()).unwrap().read_to_end(&mut zipped).unwrap();
        assert_eq!(bytes(&member["content"]), zipped);
    }
}

#[test]
fn the_log_has_memos_and_what_was_undone_only_if_it_is_whole() {
    let page = skirmish();
    for line in ["memo Bob cheats", "note Rain", "note Oops", "undo"] {
        page.enter(line);
    }
    let holds = |whole: bool| {
        let table = String::from_utf8(bytes(&page.read("log", json!({ "whole": whole }))["content"])).unwrap();
        ["a fire b -2", "Rain", "Bob cheats", "Oops"].map(|words| table.contains(words))
    };
    assert_eq!((holds(false), holds(true)), ([true, true, false, false], [true; 4]));
}
