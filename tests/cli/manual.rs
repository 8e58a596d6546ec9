//! The manual: its commands run and answer as it says, and its links lead somewhere.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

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
    /// A `text` block is saved as the file that the page names last before it, if it names one.
    fn follow(page: &str) -> Self {
        let mut reader =
            Self { home: Folder::new(), here: PathBuf::new(), playing: String::new(), printed: String::new() };
        for Block { language, code, file } in code_blocks(&std::fs::read_to_string(project_file(page)).unwrap()) {
            if language == "text" {
                file.into_iter().for_each(|file| reader.home.write(&file, &code));
                continue;
            }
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

struct Block {
    language: String,
    code: String,
    file: Option<String>,
}

fn code_blocks(page: &str) -> Vec<Block> {
    let mut events = Parser::new(page);
    let (mut blocks, mut file) = (Vec::new(), None);
    while let Some(event) = events.next() {
        match event {
            Event::Code(name) => file = name.ends_with(".txt").then(|| name.to_string()),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                let code = text_until(TagEnd::CodeBlock, &mut events);
                blocks.push(Block { language: language.to_string(), code, file: file.take() });
            }
            _ => {}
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
    let report = String::from_utf8(home.read("bridge.html")).unwrap();
    assert!(report.contains("The bridge at Pont-Aubry") && report.contains("keep their heads down and rush it."));
    let game = home.json("show bridge.jsonl --json");
    let men = |name: &str| {
        let unit = game["units"].as_object().unwrap().values().find(|unit| unit["name"] == name).unwrap();
        (unit["stats"]["men"].as_i64(), unit["fate"].as_str())
    };
    assert_eq!(
        ["1 Section", "2 Section", "Sherman", "Grenadiers"].map(men),
        [(Some(8), None), (Some(5), None), (None, Some("knocked-out")), (Some(2), Some("surrendered"))]
    );
    assert_eq!([&game["held"]["bridge"], &game["result"]["winner"]], ["british"; 2]);
    assert_eq!((&game["scores"]["british"], &game["turn"]), (&3.into(), &2.into()));
}

#[test]
fn the_page_on_english_is_answered_as_it_says() {
    assert_eq!(Reader::follow("docs/english.md").home.json("show farm.jsonl --json")["held"]["farm"], "british");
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

fn pages_in(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    let pages = paths.flat_map(|path| if path.is_dir() { pages_in(&path) } else { vec![path] });
    pages.filter(|path| path.extension().is_some_and(|ending| ending == "md")).collect()
}

/// Where a page's links and pictures lead, and the anchors of its headings.
fn links_and_anchors(page: &Path) -> (Vec<String>, Vec<String>) {
    let text = std::fs::read_to_string(page).unwrap();
    let mut events = Parser::new_ext(&text, Options::ENABLE_TABLES);
    let (mut links, mut anchors) = (Vec::new(), Vec::new());
    while let Some(event) = events.next() {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => links.push(dest_url.to_string()),
            Event::Html(html) | Event::InlineHtml(html) => {
                links.extend(html.split("src=\"").skip(1).map(|rest| rest.split('"').next().unwrap().to_owned()));
            }
            Event::Start(Tag::Heading { level, .. }) => {
                let heading = text_until(TagEnd::Heading(level), &mut events).to_lowercase().replace(' ', "-");
                anchors.push(heading.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), ""));
            }
            _ => {}
        }
    }
    (links, anchors)
}

#[test]
fn every_relative_link_leads_to_a_file_and_a_heading_and_every_page_is_linked() {
    let pages = [vec![project_file("README.md")], pages_in(&project_file("docs"))].concat();
    let (mut broken, mut linked) = (Vec::new(), Vec::new());
    for page in &pages {
        for link in links_and_anchors(page).0.into_iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            match target.canonicalize() {
                Ok(target) if anchor.is_empty() || links_and_anchors(&target).1.iter().any(|own| own == anchor) => {
                    linked.push(target);
                }
                _ => broken.push(format!("{}: {link}", page.display())),
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
    for page in &pages[1..] {
        assert!(linked.contains(&page.canonicalize().unwrap()), "nothing links to {}", page.display());
    }
}
