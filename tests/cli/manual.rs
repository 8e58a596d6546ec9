//! The manual: its commands run and answer as it says.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::support::{Folder, project_file};

/// Follows a page's commands from an empty home folder.
struct Reader {
    home: Folder,
    /// Within `home`.
    here: PathBuf,
    /// The journal whose prompt is open.
    playing: String,
    /// What the last command or line printed.
    printed: String,
}

impl Reader {
    /// An `sh` block holds commands. In a `console` block they follow a prompt, and other lines are their output.
    fn follow(page: &str) -> Self {
        let mut reader =
            Self { home: Folder::new(), here: PathBuf::new(), playing: String::new(), printed: String::new() };
        for (language, code) in code_blocks(&std::fs::read_to_string(project_file(page)).unwrap()) {
            for line in code.lines() {
                match (language.as_str(), line.strip_prefix("$ "), line.split_once("> ")) {
                    ("sh", ..) => reader.run(line.split(" #").next().unwrap().trim()),
                    ("console", Some(command), _) => reader.run(command),
                    ("console", _, Some((_, typed))) => reader.wardiary(&format!("play {}", reader.playing), typed),
                    ("console", ..) => assert!(reader.printed.contains(line), "{page}: {line}\n{}", reader.printed),
                    _ => panic!("{page} has a block of `{language}`, which is not run"),
                }
            }
        }
        reader
    }

    fn run(&mut self, command: &str) {
        match command.split_once(' ').unwrap() {
            // Whoever runs this test has built the program already.
            ("cargo", _) => {}
            ("mkdir", folder) => std::fs::create_dir(self.folder().join(folder)).unwrap(),
            ("cd", folder) => match folder.strip_prefix('~') {
                Some(within) => self.here = within.trim_start_matches('/').into(),
                None => self.here.push(folder),
            },
            ("wardiary", args) if args.starts_with("serve") => self.serve(args),
            ("wardiary", args) => {
                self.playing = args.strip_prefix("play ").unwrap_or_default().to_owned();
                self.wardiary(args, "");
            }
            _ => panic!("`{command}` is not a command that this test knows"),
        }
    }

    fn folder(&self) -> PathBuf {
        self.home.path("").join(&self.here)
    }

    fn wardiary(&mut self, args: &str, typed: &str) {
        self.printed = self.home.ok_in(&self.folder(), args, typed);
    }

    /// Tests stay off the network, so `--lan` is checked for its spelling and then left out.
    fn serve(&mut self, args: &str) {
        self.wardiary(&format!("{args} --help"), "");
        let mut command = self.home.command(&format!("{} --port 0", args.replace("--lan", "")));
        let mut server = command.current_dir(self.folder()).env("XDG_CONFIG_HOME", self.home.path("")).spawn().unwrap();
        let first = BufReader::new(server.stdout.take().unwrap()).lines().next();
        server.kill().and_then(|()| server.wait()).unwrap();
        assert!(first.unwrap().unwrap().contains("http://127.0.0.1:"));
    }
}

fn code_blocks(page: &str) -> Vec<(String, String)> {
    let mut events = Parser::new(page);
    let mut blocks = Vec::new();
    while let Some(event) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) = event {
            blocks.push((language.to_string(), text_until(TagEnd::CodeBlock, &mut events)));
        }
    }
    blocks
}

fn text_until<'a>(end: TagEnd, events: &mut impl Iterator<Item = Event<'a>>) -> String {
    let text = |event| if let Event::Text(text) | Event::Code(text) = event { Some(text.to_string()) } else { None };
    events.take_while(|event| *event != Event::End(end)).filter_map(text).collect()
}

#[test]
fn the_readme_leads_to_a_report() {
    let home = Reader::follow("README.md").home;
    assert!(String::from_utf8(home.read("bridge.html")).unwrap().contains("The raiders never reached the bridge."));
}

#[test]
fn getting_started_leads_to_the_demo_and_the_page() {
    assert!(Reader::follow("docs/getting-started.md").home.path("wargames/wardiary-demo/patrol.html").is_file());
}

#[test]
fn the_manual_asks_for_the_rust_that_the_crate_does() {
    for page in ["README.md", "docs/getting-started.md"] {
        assert!(
            std::fs::read_to_string(project_file(page)).unwrap().contains(env!("CARGO_PKG_RUST_VERSION")),
            "{page}"
        );
    }
}
