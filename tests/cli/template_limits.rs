//! Phrases and templates that ask for too much. Each run has 2 GB of address space, so one that is not stopped fails.

use std::process::Command;

use crate::support::{Folder, split};

const PLAY: &str = "unit rifles side=blue men=8;unit raiders side=red men=6;turn;rifles fire raiders -4;end blue";
const LOOPS: &str = "{% for a in range(100000) %}{% for b in range(100000) %}{% endfor %}{% endfor %}";

/// Whether it succeeded, and what it warned of or refused with.
fn in_little_memory(folder: &Folder, arguments: &str) -> (bool, String) {
    let output = Command::new("sh")
        .args(["-c", r#"ulimit -v 2097152; exec "$0" "$@""#, env!("CARGO_BIN_EXE_wardiary")])
        .args(split(arguments))
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    (output.status.success(), String::from_utf8_lossy(&output.stderr).split_whitespace().collect::<Vec<_>>().join(" "))
}

#[test]
fn a_template_that_runs_away_is_refused() {
    let folder = Folder::with_game("", PLAY);
    for (template, why) in [
        (LOOPS.to_owned(), "too many steps"),
        ("{{ [range(100000)] * 1000 }}".to_owned(), "too long to print"),
        ("{% for a in range(100000) %}{{ style }}{% endfor %}".to_owned(), "too much text"),
        ("{{ 'a' * 99000000 }}".to_owned(), "too much text"),
        ("{{ 'a' * 25000000 }}".to_owned(), "it writes over 2"),
        ("a".repeat(1_000_001), "over 1 MB"),
    ] {
        folder.write("page.html", &template);
        let (is_written, said) = in_little_memory(&folder, "report g.jsonl --template page.html");
        assert!(!is_written && said.contains(why), "{template:.80}: {said}");
    }
}

#[test]
fn a_wording_that_runs_away_is_passed_over() {
    let folder = Folder::with_game("", PLAY);
    for (wording, why) in [
        (LOOPS, "it takes too many steps"),
        ("{{ [range(100000)]*1000 }}", "it takes too many steps"),
        ("{{ ([range(100000)]*1000)|upper }}", "it takes too many steps"),
        ("{{ [range(1000)]*100000 }}", "it prints over 50 kB"),
        ("{{ 2|of([range(1000)]*100000) }}", "it prints over 50 kB"),
        ("{{ ([['']*100000]*1000)|or }}", "it prints over 50 kB"),
        ("{{ {'a': [range(1000)]*100000} }}", "it prints over 50 kB"),
        ("{{ ([range(1000)]*100000)|inches }}", "it prints over 50 kB"),
        ("{% for a in range(10) %}{{ 'a' * 10000 }}{% endfor %}", "it prints over 50 kB"),
        ("{{ [[[[[[[[[1]]]]]]]]] }}", "it prints lists that lie over 8 deep"),
    ] {
        folder.write("mine.toml", format!("[[line]]\non = \"fire\"\nsay = \"{wording}\""));
        let (is_written, said) = in_little_memory(&folder, "report g.jsonl --phrases mine.toml");
        assert!(is_written && said.contains(&format!("was passed over: {why}")), "{wording}: {said}");
    }
}

#[test]
fn a_long_term_that_is_used_again_and_again_is_refused() {
    let folder = Folder::with_game("", PLAY);
    let in_one = format!("\"{}\"", "{{ long }}".repeat(20_000));
    let in_many = |wording: &str| format!("[{}]", format!("\"{wording}\",").repeat(20_000));
    for say in [in_one, in_many("{{ long }}"), in_many("{{long|upper}}")] {
        let phrases = |root: &str| {
            format!("[{root}terms]\nlong = \"{}\"\n[[{root}line]]\non = \"fire\"\nsay = {say}", "word ".repeat(40_000))
        };
        folder.write("mine.toml", phrases(""));
        folder.write("house.toml", format!("game = \"freeform\"\n{}", phrases("phrases.")));
        for arguments in
            ["report g.jsonl --phrases mine.toml", "rules check mine.toml", "new h.jsonl --rules house.toml"]
        {
            let (is_done, said) = in_little_memory(&folder, arguments);
            assert!(!is_done && said.contains("the wordings come to over 1 MB"), "{arguments}: {said:.300}");
        }
    }
}
