//! Sample files with a few values swapped, cut or made extreme. Whatever a stranger sends is read or refused.

use std::panic::catch_unwind;
use std::path::Path;
use std::sync::LazyLock;

use rayon::prelude::*;
use regex_lite::Regex;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::JOURNAL;
use crate::api::{Api, Routed, Sending};
use crate::dice::Stream;
use crate::host::Storage;
use crate::host::testing::test_host;

static VALUE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""[^"\n]{0,40}"|-?\d+|[a-z_]+|[^\w\s"]"#).unwrap());
const NUMBERS: [&str; 9] =
    ["0", "1", "-1", "99", "65536", "4294967295", "1000000000", "9223372036854775807", "-9223372036854775808"];
const TEXTS: [&str; 9] = [
    r#""""#,
    r#"" ""#,
    r#""é""#,
    r#""İ's""#,
    r#""0,0""#,
    r#""100000,-100000""#,
    r#""1000d6!""#,
    r#""{{ x }}""#,
    r#""9999""#,
];
/// Enough of a journal to have a fight in it, and little enough to write up quickly.
const MOST_LINES: usize = 70;

fn samples(folder: &str, endings: &[&str]) -> Vec<String> {
    let files = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.retain(|path| endings.iter().any(|ending| path.to_string_lossy().ends_with(ending)));
    paths.sort();
    paths.iter().map(|path| crate::text::decode(&std::fs::read(path).unwrap())).collect()
}

fn pick<'a, T>(all: &'a [T], luck: &mut Stream) -> &'a T {
    &all[luck.below(all.len() as u32) as usize]
}

/// Most changes keep the file's syntax, so that they get past its parser.
fn mangled(text: &str, luck: &mut Stream) -> String {
    let values: Vec<_> = VALUE.find_iter(text).collect();
    let is_data = |value: &&regex_lite::Match| {
        !text[value.end()..].starts_with(':') && value.len() > 1 || value.as_str().parse::<u8>().is_ok()
    };
    let data: Vec<_> = values.iter().filter(is_data).copied().collect();
    let mut places: Vec<_> = (0..=luck.below(4)).map(|_| *pick(&data, luck)).collect();
    places.sort_by_key(|place| std::cmp::Reverse(place.start()));
    places.dedup_by_key(|place| place.start());
    let mut changed = text.to_owned();
    for place in places {
        let (is_number, is_text) = (place.as_str().parse::<i64>().is_ok(), place.as_str().starts_with('"'));
        let alike: Vec<_> = data.iter().filter(|other| other.as_str().starts_with('"') == is_text).collect();
        let new = match luck.below(12) {
            0 => pick(&values, luck).as_str(),
            _ if is_number => *pick(&NUMBERS, luck),
            1..5 if is_text => *pick(&TEXTS, luck),
            _ => pick(&alike, luck).as_str(),
        };
        changed.replace_range(place.range(), new);
    }
    changed
}

/// With checksums that fit, as docs/journal.md defines them, so that it is not refused as damaged.
fn forged(journal: &str) -> String {
    let mut sum = String::new();
    let mut resummed = |line: &str| {
        let body = line.rsplit_once(",\"sum\"").map_or(line, |(body, _)| body);
        sum = Sha256::digest(format!("{sum}{body}"))[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        format!("{body},\"sum\":\"{sum}\"}}\n")
    };
    journal.lines().map(&mut resummed).collect()
}

struct Visit(Api);

impl Visit {
    fn to(journal: &str) -> Self {
        let host = test_host();
        host.write(Path::new(JOURNAL), journal.as_bytes()).unwrap();
        Self(Api::new(host, Path::new("")).unwrap())
    }

    /// None if it was refused.
    fn send(&self, method: &str, route: &str, body: &str) -> Option<Value> {
        let (path, query) = route.split_once('?').unwrap_or((route, ""));
        match self.0.route(Sending { method, path, query, body: body.into(), progress: &|_, _, _| {} }) {
            Routed::Answered { bytes, .. } => serde_json::from_slice(&bytes).ok(),
            _ => None,
        }
    }

    fn write(&self, game: &str, route: &str, body: &str) -> Option<Value> {
        let latest = self.send("GET", game, "")?["latest"].as_str()?.to_owned();
        self.send("POST", &format!("{game}/{route}after={latest}&request={latest}"), body)
    }

    /// Whether the game could be opened.
    fn play_and_read(&self, name: &str) -> bool {
        let game = format!("/journals/{name}");
        for line in ["ok", "auto 6", "turn", "they fire back, two dead", "undo"] {
            self.write(&game, "lines?", &format!(r#"{{"line": "{line}"}}"#));
        }
        self.write(&game, "corrections?", r#"{"entry": 5, "how": "strike"}"#);
        for route in ["timeline", "rules", "map", "verify", "log", "report?quick=true&format=text"] {
            self.send("GET", &format!("{game}/{route}"), "");
        }
        self.send("GET", &game, "").is_some()
    }
}

/// Whether the file of this number was accepted.
fn try_file(number: usize) -> bool {
    static JOURNALS: LazyLock<Vec<String>> = LazyLock::new(|| {
        let all =
            ["journals", "journals/campaign", "tests/frozen/newer-events"].map(|folder| samples(folder, &[".jsonl"]));
        // Without `more`, the lines before the cut are no unfinished write.
        let start = |text: &String| {
            text.replace(r#""more":true,"#, "").split_inclusive('\n').take(MOST_LINES).collect::<String>()
        };
        all.concat().iter().map(|text| forged(&start(text))).collect()
    });
    static RULES: LazyLock<Vec<String>> = LazyLock::new(|| {
        [samples("packs", &[".toml"]), samples("tests/frozen/first-release", &["-rules.toml"])].concat()
    });
    static TABLES: LazyLock<Vec<String>> = LazyLock::new(|| samples("tests/fixtures/tables", &[""]));
    static PHRASES: LazyLock<Vec<String>> = LazyLock::new(|| samples("tests/frozen/first-release", &["phrases.toml"]));

    let luck = &mut Stream::keyed(&[&number.to_string()]);
    let mut one_of = |samples: &[String]| mangled(pick(samples, luck).as_str(), luck);
    let (sound, game) =
        (|start: &str| JOURNALS.iter().find(|text| text.contains(start)).unwrap(), "/journals/raid.jsonl");
    match number % 8 {
        0..4 => Visit::to(&forged(&one_of(&JOURNALS))).play_and_read(JOURNAL),
        4 | 5 => {
            let visit = Visit::to("");
            let Some(added) = visit.send("POST", "/games?file=mine.toml", &one_of(&RULES)) else { return false };
            let start = format!(r#"{{"game": {}, "title": "Mine", "dice": "auto"}}"#, added["game"]["id"]);
            visit.send("POST", "/journals?request=new", &start).is_some() && visit.play_and_read("mine.jsonl")
        }
        6 => {
            let visit = Visit::to(sound(r#""game":"freeform""#));
            visit.write(game, "lines?", r#"{"line": "abandon"}"#);
            let imported = visit.write(game, "imports?kind=table&name=mine&", &one_of(&TABLES));
            imported.is_some() && visit.write(game, "lines?", r#"{"line": "force table mine = ok"}"#).is_some()
        }
        _ => {
            let route = format!("{game}/report/style?kind=phrases");
            Visit::to(sound(r#""game":"patrol""#)).send("POST", &route, &one_of(&PHRASES)).is_some()
        }
    }
}

fn assert_no_panic(files: usize) {
    let tried: Vec<_> = (0..files).into_par_iter().map(|number| catch_unwind(|| try_file(number)).ok()).collect();
    let panicked: Vec<_> = (0..files).filter(|number| tried[*number].is_none()).collect();
    assert_eq!(panicked, [0; 0], "the numbers of the files that caused a panic");
    for kind in 0..8 {
        let accepted = tried.iter().skip(kind).step_by(8).filter(|own| **own == Some(true)).count();
        assert!(accepted > 0, "no file of kind {kind} got past its parser");
    }
}

#[test]
fn a_few_cause_no_panic() {
    assert_no_panic(80);
}

#[test]
#[ignore = "slow; run it after changing a reader, or what is done with what it reads"]
fn thousands_cause_no_panic() {
    assert_no_panic(8000);
}
