//! The sample journals: each fits the schema, and is what its script gives today.

use std::path::PathBuf;

use serde_json::Value;

use crate::support::{Folder, project_file};

fn samples() -> Vec<PathBuf> {
    let files = std::fs::read_dir(project_file("journals")).unwrap().map(|file| file.unwrap().path());
    let samples: Vec<_> = files.filter(|path| path.extension().is_some_and(|ending| ending == "jsonl")).collect();
    assert!(!samples.is_empty());
    samples
}

fn committed_schema() -> Value {
    serde_json::from_slice(&std::fs::read(project_file("schemas/journal.schema.json")).unwrap()).unwrap()
}

#[test]
fn the_committed_schema_is_current() {
    assert!(Folder::new().json("schema") == committed_schema(), "run `wardiary schema > schemas/journal.schema.json`");
}

#[test]
fn the_committed_schema_of_the_api_is_current() {
    let committed: Value =
        serde_json::from_slice(&std::fs::read(project_file("schemas/api.schema.json")).unwrap()).unwrap();
    assert!(Folder::new().json("schema --api") == committed, "run `wardiary schema --api > schemas/api.schema.json`");
}

#[test]
fn every_line_of_every_sample_fits_the_schema() {
    let schema = jsonschema::validator_for(&committed_schema()).unwrap();
    for sample in samples() {
        for (number, line) in (1..).zip(std::fs::read_to_string(&sample).unwrap().lines()) {
            let mut line: Value = serde_json::from_str(line).unwrap();
            assert!(schema.is_valid(&line), "{}, line {number}", sample.display());
            line["sum"] = "no sum".into();
            assert!(!schema.is_valid(&line));
        }
    }
}

/// A script's first line is a comment with the `wardiary new` command that starts its journal.
#[test]
fn every_sample_is_a_finished_game_that_its_script_gives_again() {
    for sample in samples() {
        let (folder, name) = (Folder::new(), sample.file_stem().unwrap().to_str().unwrap());
        // The demo plays the patrol's script, which is therefore part of the program.
        let script =
            if name == "patrol" { "src/cli/commands/demo.txt".into() } else { format!("tests/scripts/{name}.txt") };
        let script = std::fs::read_to_string(project_file(&script)).unwrap();
        let new = script.lines().next().unwrap().strip_prefix("# wardiary ").unwrap();
        let in_project = |word: &str| {
            if word.starts_with("packs/") { format!("\"{}\"", project_file(word).display()) } else { word.to_owned() }
        };
        folder.ok(&new.split(' ').map(in_project).collect::<Vec<_>>().join(" "));
        folder.write("script.txt", &script);
        folder.ok(&format!("load {name}.jsonl script.txt"));
        folder.write("g.jsonl", std::fs::read(&sample).unwrap());
        let stored = folder.json("show g.jsonl --at main --json");
        assert_eq!(folder.json(&format!("show {name}.jsonl --json"))["digest"], stored["digest"], "{name}");
        assert!(!stored["result"].is_null(), "{name} is unfinished");
        folder.ok("verify g.jsonl --rules");
    }
}

/// But for its date, which is the day that it is made.
#[test]
fn the_sample_report_is_what_its_notes_give_today() {
    let folder = Folder::new();
    folder.write("g.txt", std::fs::read(project_file("docs/sample-notes.txt")).unwrap());
    folder.ok("new g.jsonl --seed 1");
    folder.ok("load g.jsonl g.txt");
    let sample = std::fs::read_to_string(project_file("docs/sample-report.md")).unwrap();
    for line in folder.ok("report g.jsonl").lines().skip(3) {
        assert!(sample.contains(line), "docs/sample-report.md lacks `{line}`; its last line says how to make it again");
    }
}
