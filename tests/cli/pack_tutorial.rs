//! Follows docs/pack-tutorial.md step by step, as a reader would.

use crate::support::{Folder, project_file};

/// The reader's file so far.
#[derive(Default)]
struct Pack {
    data: String,
    script: String,
}

impl Pack {
    fn text(&self) -> String {
        format!("{}\n[script]\nrhai = '''\n{}'''\n", self.data, self.script)
    }
}

/// Runs a block's `$` commands and `>` lines. Whatever else it shows must be in the reply to the line before.
fn run_console(folder: &Folder, block: &str) {
    let mut reply = String::new();
    for line in block.lines() {
        match (line.strip_prefix("$ wardiary "), line.strip_prefix("> ")) {
            // A few games show that the command works.
            (Some(args), _) => reply = folder.ok(&args.replace("-n 1000", "-n 4")),
            (_, Some(typed)) => reply = folder.ok(&format!("do test.jsonl \"{typed}\"")),
            _ => {
                let unwrapped = reply.split_whitespace().collect::<Vec<_>>().join(" ");
                assert!(unwrapped.contains(line), "the page shows `{line}`, but the reply is `{reply}`");
            }
        }
    }
}

#[test]
fn every_step_is_sound_and_the_last_gives_the_example_pack() {
    let page = std::fs::read_to_string(project_file("docs/pack-tutorial.md")).unwrap();
    let (folder, mut pack, mut consoles) = (Folder::new(), Pack::default(), 0);
    for step in page.split("\n## ").skip(1) {
        let blocks = || step.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
        for (language, code) in blocks() {
            match language {
                "toml" if !code.starts_with("[script]") => pack.data += code,
                "rhai" => pack.script += code,
                _ => {}
            }
        }
        folder.write("mine.toml", pack.text());
        folder.ok("rules check mine.toml");
        for (_, block) in blocks().filter(|(language, _)| *language == "console") {
            run_console(&folder, block);
            consoles += 1;
        }
    }
    assert_eq!(consoles, 3);

    folder.ok("rules export skirmish -o example.toml");
    let wins = |file: &str| folder.json(&format!("simulate --rules {file} -n 10 --json"));
    let (mine, example) = (wins("mine.toml"), wins("example.toml"));
    assert_eq!(mine["unfinished"], 0);
    assert_eq!([&mine["wins"], &mine["losses"]], [&example["wins"], &example["losses"]]);
}
