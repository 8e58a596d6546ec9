//! The source keeps to the map of modules in docs/architecture.md.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::project_file;

/// The modules, in the order of the page's table.
fn modules() -> Vec<String> {
    let page = fs::read_to_string(project_file("docs/architecture.md")).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with("Modules")).unwrap();
    let cells = section.lines().filter(|line| line.starts_with("| `")).map(|row| row.split('|').nth(1).unwrap());
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(String::from).collect()
}

fn children(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|child| child.unwrap().path()).collect()
}

fn stem(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

/// Each Rust file of a module with its code, less the comments and the tests, which may use anything.
fn sources(module: &Path) -> Vec<(PathBuf, String)> {
    if stem(module).ends_with("tests") || ["testing", "harness"].contains(&stem(module)) {
        return Vec::new();
    }
    if module.is_dir() {
        return children(module).iter().flat_map(|child| sources(child)).collect();
    }
    if module.extension().is_none_or(|ending| ending != "rs") {
        return Vec::new();
    }
    let text = fs::read_to_string(module).unwrap();
    let lines = text.lines().take_while(|line| !line.ends_with("mod tests {"));
    vec![(module.to_owned(), lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"))]
}

fn source_modules() -> Vec<PathBuf> {
    let mut modules = children(&project_file("src"));
    modules.retain(|module| !["lib", "main"].contains(&stem(module)));
    modules
}

/// The modules that a path begins with: `a` of `a::b`, or `a` and `c` of `{a::b, c}`.
fn modules_begun(path: &str) -> Vec<&str> {
    let mut starts = vec![usize::from(path.starts_with('{'))];
    let mut depth = 0;
    for (at, c) in path.char_indices() {
        depth += i32::from(c == '{') - i32::from(c == '}');
        match depth {
            ..=0 => break,
            1 if c == ',' => starts.push(at + 1),
            _ => {}
        }
    }
    let name = |start: usize| path[start..].trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next();
    starts.into_iter().filter_map(name).filter(|name| !name.is_empty()).collect()
}

#[test]
fn each_module_uses_only_those_above_it() {
    assert_eq!(modules_begun("{a::{b, c}, d}; e, f"), ["a", "d"]);
    let order = modules();
    assert_eq!(order.len(), source_modules().len(), "the page and src/ have different modules");
    for module in source_modules() {
        let place = order.iter().position(|name| name == stem(&module)).expect("every module is on the page");
        for (file, code) in sources(&module) {
            for used in code.split("crate::").skip(1).flat_map(modules_begun) {
                assert!(order[..=place].iter().any(|above| above == used), "{} uses `crate::{used}`", file.display());
            }
        }
    }
}

#[test]
fn no_game_is_named_outside_its_folder() {
    let mut games = children(&project_file("src/games"));
    games.retain(|folder| folder.join("rules.toml").exists());
    assert!(games.len() >= 6);
    // The registry lists the games, and the command line's demo and examples name some.
    let exempt = ["src/games/mod.rs", "src/cli"].map(project_file);
    for (file, code) in sources(&project_file("src")) {
        for game in games.iter().filter(|own| !exempt.iter().chain([*own]).any(|path| file.starts_with(path))) {
            let is_named =
                [format!("\"{}\"", stem(game)), format!("{}::", stem(game))].iter().any(|name| code.contains(name));
            // Games and reports also have patrols and squads in plain English.
            let is_core = !["src/games", "src/report"].iter().any(|folder| file.starts_with(project_file(folder)));
            let is_mentioned = is_core && code.to_lowercase().contains(stem(game));
            assert!(!is_named && !is_mentioned, "{} names {}", file.display(), stem(game));
        }
    }
}

/// The first file outside `exempt` whose code has one of the words, and the word.
fn first_use(words: &[&'static str], exempt: &[&str]) -> Option<(PathBuf, &'static str)> {
    let is_exempt = |file: &Path| exempt.iter().any(|path| file.starts_with(project_file(path)));
    let mut files = sources(&project_file("src")).into_iter().filter(|(file, _)| !is_exempt(file));
    files.find_map(|(file, code)| Some((file, *words.iter().find(|word| code.contains(**word))?)))
}

const NATIVE: [&str; 4] = ["src/host/native", "src/main.rs", "src/cli", "src/web"];

#[test]
fn only_the_host_and_the_front_ends_reach_for_files_the_clock_or_entropy() {
    let files = ["fs::", "std::fs", "tempfile", ".exists()", ".is_file()", ".is_dir()", ".is_symlink()", ".read_dir()"];
    let process = [".canonicalize()", "std::env", "std::process", "std::net", "stdin()", "stdout()", "println!"];
    let clock = ["::now()", "SystemTime", "std::time"];
    let entropy = ["RandomState", "getrandom"];
    for words in [&files[..], &process, &clock, &entropy] {
        assert!(first_use(words, &[]).is_some());
        assert_eq!(first_use(words, &NATIVE), None, "ask the `Host`");
    }
    // The public constructors choose this computer. All else is handed its host.
    let choosers = [&NATIVE[..], &["src/diary/mod.rs", "src/diary/new_game.rs"]].concat();
    assert_eq!(first_use(&["native()"], &choosers), None);
}

#[test]
fn no_core_hash_table_takes_its_key_from_the_system() {
    let exempt = NATIVE.iter().chain(&["src/collections.rs"]).map(|path| project_file(path)).collect::<Vec<_>>();
    for (file, code) in sources(&project_file("src")) {
        let paths = code.split("std::collections::").skip(1);
        let is_keyed = paths.flat_map(modules_begun).any(|name| name.to_lowercase().starts_with("hash"));
        let is_exempt = exempt.iter().any(|path| file.starts_with(path));
        assert!(is_exempt || !is_keyed, "{} must take its hash tables from `crate::collections`", file.display());
    }
}

#[test]
fn front_ends_reach_a_journal_only_through_the_diary() {
    let core = ["src/journal", "src/album", "src/play", "src/analysis", "src/report", "src/diary"];
    for word in ["Session", ".session", "Journal::open", "Journal::create"] {
        assert!(first_use(&[word], &[]).is_some());
        assert_eq!(first_use(&[word], &core), None, "add a method to `Diary`");
    }
}

#[test]
fn front_ends_reach_the_games_only_through_the_diary() {
    for module in ["src/api", "src/web", "src/cli"].map(project_file) {
        for (file, code) in sources(&module) {
            let mut used = code.split("crate::").skip(1).flat_map(modules_begun);
            assert!(!used.any(|name| name == "games"), "{} must ask `diary/catalogue.rs`", file.display());
        }
    }
}

#[test]
fn only_the_server_knows_http_and_it_leaves_the_diary_to_the_api() {
    let http = ["axum", "tokio", "StatusCode"];
    assert!(first_use(&http, &[]).is_some());
    assert_eq!(first_use(&http, &["src/web"]), None);
    for (file, code) in sources(&project_file("src/web")) {
        assert!(!code.contains("Diary") && !code.contains("json!"), "{} does the work of `api`", file.display());
    }
}

/// Each `--flag` that stands as a word of its own.
fn flags(code: &str) -> impl Iterator<Item = &str> {
    let words = code.split([' ', '`']).filter_map(|word| word.strip_prefix("--"));
    words.filter_map(|word| word.split(|c: char| !c.is_ascii_lowercase()).next()).filter(|flag| !flag.is_empty())
}

fn scripts(folder: &Path) -> Vec<(PathBuf, String)> {
    let read = |path: PathBuf| match fs::read_to_string(&path) {
        Ok(code) => vec![(path, code)],
        Err(_) => scripts(&path),
    };
    children(folder).into_iter().flat_map(read).collect()
}

#[test]
fn only_the_command_line_speaks_of_flags() {
    assert_eq!(flags("add `--dice d6` or --roster, not var(--ink) or a -- b").collect::<Vec<_>>(), ["dice", "roster"]);
    // These record how an entry was made, and advise nothing.
    let recorded = [("correction", "keep"), ("chart", "as")];
    let mut files = [sources(&project_file("src")), scripts(&project_file("src/web/page/js"))].concat();
    files.retain(|(file, _)| !file.starts_with(project_file("src/cli")));
    for (file, code) in files {
        let advised = flags(&code).find(|flag| !recorded.contains(&(stem(&file), flag)));
        assert_eq!(advised, None, "{} must give a `Remedy`", file.display());
    }
}

/// The other files and folders of `module` that `part` uses, by their own names or through the module's `mod.rs`.
fn parts_used(module: &Path, part: &Path) -> Vec<PathBuf> {
    let index = fs::read_to_string(module.join("mod.rs")).unwrap();
    let provides = |other: &Path, name: &str| {
        let exports = index.split(&format!("use {}::", stem(other))).skip(1).collect::<Vec<_>>();
        name == stem(other) || exports.into_iter().flat_map(modules_begun).any(|export| export == name)
    };
    let mut others = children(module);
    others.retain(|other| other != part && stem(other) != "mod");
    let is_used = |other: &PathBuf| {
        sources(part).iter().any(|(file, code)| {
            let depth = file.strip_prefix(module).unwrap().iter().count() - usize::from(stem(file) == "mod");
            [format!("crate::{}::", stem(module)), format!(" {}", "super::".repeat(depth))]
                .iter()
                .any(|prefix| code.split(prefix).skip(1).flat_map(modules_begun).any(|name| provides(other, name)))
        })
    };
    others.into_iter().filter(is_used).collect()
}

#[test]
fn the_parts_of_a_module_use_each_other_in_no_circle() {
    let [play, session, lines] = ["src/play", "src/play/session", "src/play/lines"].map(project_file);
    assert_eq!(parts_used(&play, &lines), [session]);
    let inner = ["src/play", "src/api", "src/cli"].into_iter().flat_map(|module| children(&project_file(module)));
    for module in source_modules().into_iter().chain(inner).filter(|module| module.is_dir() && stem(module) != "tests")
    {
        let parts = children(&module).into_iter().filter(|part| stem(part) != "mod");
        let mut left: Vec<_> = parts.map(|part| (parts_used(&module, &part), part)).collect();
        while let Some(place) = left.iter().position(|(used, _)| left.iter().all(|(_, part)| !used.contains(part))) {
            left.remove(place);
        }
        assert!(left.is_empty(), "each of these uses another: {left:#?}");
    }
}
