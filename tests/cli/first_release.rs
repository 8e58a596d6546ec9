//! What was written for the first release works unchanged. `answers.json` was recorded from that release's program.

use serde_json::{Map, Value, json};

use crate::serve::Server;
use crate::support::{Folder, project_file};

fn frozen(name: &str) -> Vec<u8> {
    std::fs::read(project_file(&format!("tests/frozen/{name}"))).unwrap()
}

fn answers(part: &str) -> Value {
    serde_json::from_slice::<Value>(&frozen("first-release/answers.json")).unwrap()[part].take()
}

/// A folder with that release's files, and one of its journals as `g.jsonl`.
fn old_folder(game: &str) -> Folder {
    let folder = Folder::new();
    for file in std::fs::read_dir(project_file("tests/frozen/first-release")).unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), folder.path(&file.file_name().to_string_lossy())).unwrap();
    }
    folder.write("g.jsonl", frozen(&format!("{game}.jsonl")));
    folder
}

/// Every field of the shape is in one of the values, with the same type. A list's shape is that of all its items together.
#[track_caller]
fn assert_keeps(shape: &Value, values: &[&Value], path: &str) {
    match shape {
        Value::Null => {}
        Value::Object(fields) => {
            for (name, field) in fields {
                let found: Vec<_> = values.iter().filter_map(|value| value.get(name)).collect();
                assert_keeps(field, &found, &format!("{path} .{name}"));
            }
        }
        Value::Array(item) => {
            assert!(values.iter().any(|value| value.is_array()), "{path} is no list");
            let items: Vec<_> = values.iter().filter_map(|value| value.as_array()).flatten().collect();
            assert_keeps(&item[0], &items, path);
        }
        kind => {
            let is_kind = |value: &&Value| match value {
                Value::String(_) => kind == "text",
                Value::Number(_) => kind == "number",
                other => other.is_boolean() && kind == "flag",
            };
            assert!(values.iter().any(is_kind), "{path} is no {kind}");
        }
    }
}

#[test]
fn its_scripts_and_packs_play_the_same_games() {
    let folder = old_folder("freeform");
    for (name, expected) in answers("scripts").as_object().unwrap() {
        let script = String::from_utf8(folder.read(&format!("{name}.txt"))).unwrap();
        folder.ok(script.lines().next().unwrap().trim_start_matches("# wardiary "));
        folder.ok(&format!("load {name}.jsonl {name}.txt"));
        let shown = folder.json(&format!("show {name}.jsonl --json"));
        let standing =
            |(id, unit): (&String, &Value)| (id.clone(), json!([unit["stats"], unit["place"], unit["fate"]]));
        let units: Map<_, _> = shown["units"].as_object().unwrap().iter().map(standing).collect();
        let (turn, tracks, winner) = (&shown["turn"], &shown["tracks"], &shown["result"]["winner"]);
        assert_eq!(json!({ "turn": turn, "tracks": tracks, "winner": winner, "units": units }), *expected, "{name}");
    }
}

#[test]
fn its_house_rules_phrases_and_template_are_still_taken() {
    let folder = old_folder("patrol");
    for game in ["patrol", "squads", "sturm", "homeguard", "rattenkrieg"] {
        assert_eq!(folder.json(&format!("simulate --rules {game}-rules.toml -n 3 --json"))["unfinished"], 0, "{game}");
    }
    for style in ["--phrases phrases.toml -o old.md", "--template template.html -o old.html"] {
        let output = folder.run(&format!("report g.jsonl --quick {style}"), "");
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && !said.contains("warning"), "{style}: {said}");
    }
}

#[test]
fn its_journals_can_be_corrected_supposed_and_played_on() {
    for game in ["freeform", "pack", "patrol", "squads", "sturm", "homeguard", "rattenkrieg"] {
        let folder = old_folder(game);
        folder.ok("verify g.jsonl --rules");
        let before = folder.show();
        let roll = folder.log().into_iter().rfind(|entry| entry["events"][0]["type"] == "rolled").unwrap();
        let (entry, faces) = (&roll["n"], roll["input"].as_str().unwrap());
        folder.ok(&format!("whatif g.jsonl {entry} \"{faces}\""));
        folder.ok("switch g.jsonl main");
        folder.ok("insert g.jsonl 1 \"track forgotten 3\"");
        let corrected = folder.show();
        assert_eq!((&corrected["units"], &corrected["tracks"]["forgotten"]), (&before["units"], &json!(3)), "{game}");
        folder.play(if game == "freeform" { "ok; end draw" } else { "auto" });
        assert!(folder.show()["result"].is_object(), "{game}");
        folder.ok("verify g.jsonl --rules");
    }
}

#[test]
fn its_commands_print_every_field_that_they_did() {
    let folder = old_folder("squads");
    for (command, shape) in answers("commands").as_object().unwrap() {
        let printed: Value = folder.ok(command).lines().map(|line| line.parse::<Value>().unwrap()).collect();
        assert_keeps(shape, &[&printed], command);
    }
}

#[test]
fn its_routes_answer_with_every_field_that_they_did() {
    let folder = old_folder("squads");
    let server = Server::start(&folder, ".");
    for (number, exchange) in answers("routes").as_array().unwrap().iter().enumerate() {
        let request = exchange[0].as_str().unwrap();
        let answer = match request.splitn(3, ' ').collect::<Vec<_>>()[..] {
            [_, path] => server.get(path),
            // A write is told what it follows.
            [_, path, body] if path.ends_with('?') => {
                server.post(&format!("{path}after={}&request={number}", server.latest()), body)
            }
            [_, path, body] => server.post(path, body),
            _ => panic!("`{request}` is no request"),
        };
        assert_keeps(&exchange[1], &[&answer.json], request);
    }
}
