//! What a newcomer meets: help, hints, and output that fits a terminal.

use crate::support::{Folder, project_file};

const COLUMNS: usize = 80;

#[track_caller]
fn assert_fits(what: &str, printed: &str) {
    assert!(!printed.is_empty(), "`{what}` printed nothing");
    for line in printed.lines() {
        assert!(line.chars().count() <= COLUMNS, "`{what}` printed too long a line:\n{line}");
    }
}

/// The commands that a help page lists, but for `help`.
fn commands_in(help: &str) -> Vec<&str> {
    let listed = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap().lines();
    let names = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    names.filter(|name| *name != "help").collect()
}

#[test]
fn wardiary_alone_says_how_to_begin_and_that_works() {
    let folder = Folder::new();
    let begin = folder.ok("");
    assert_fits("wardiary", &begin);
    let advised = begin.lines().filter_map(|line| line.strip_prefix("  wardiary ")?.split("  ").next());
    let advised: Vec<&str> = advised.collect();
    assert!(advised.contains(&"demo") && advised.contains(&"serve --lan"));
    for command in advised.into_iter().filter(|command| command.contains("night.jsonl")) {
        if command.starts_with("new") {
            _ = std::fs::remove_file(folder.path("night.jsonl"));
        }
        folder.ok(command);
    }
    assert!(folder.path("night.jsonl").exists());
}

#[test]
fn every_command_has_help_that_fits_with_an_example_and_is_in_the_manual() {
    let folder = Folder::new();
    let (help, rules_help) = (folder.ok("--help"), folder.ok("rules --help"));
    let manual = std::fs::read_to_string(project_file("docs/commands.md")).unwrap();
    assert_fits("--help", &help);
    let commands = commands_in(&help).into_iter().filter(|command| *command != "rules").map(String::from);
    let commands: Vec<String> =
        commands.chain(commands_in(&rules_help).iter().map(|own| format!("rules {own}"))).collect();
    assert!(commands.len() > 30);
    for command in commands {
        let help = folder.ok(&format!("{command} --help"));
        assert_fits(&command, &help);
        assert!(help.contains(&format!("  wardiary {command}")), "{command} has no example");
        assert!(
            [' ', '`'].iter().any(|end| manual.contains(&format!("`{command}{end}"))),
            "{command} is not in the manual"
        );
        // One spelling for one thing.
        assert_eq!(help.contains("  -o, "), help.contains("-o, --output <"), "{command}");
    }
    assert!(folder.ok("completions bash").contains("whatif"));
}

#[test]
fn every_table_of_every_game_fits_eighty_columns() {
    let folder = Folder::new();
    for game in ["freeform", "patrol", "squads", "sturm", "homeguard", "rattenkrieg", "skirmish", "river"] {
        folder.write("g.jsonl", std::fs::read(project_file(&format!("journals/{game}.jsonl"))).unwrap());
        let looks =
            ["show", "log", "replay", "episodes", "branches", "rules show"].map(|look| format!("{look} g.jsonl"));
        for command in looks.into_iter().chain(["diff g.jsonl start main", "do g.jsonl \"help all\""].map(String::from))
        {
            assert_fits(&format!("{command}, for {game}"), &folder.ok(&command));
        }
    }
    let folder = Folder::with_game("--game patrol", "move 3;card 9d = 7;track positions 10;home");
    for command in [
        "rules list",
        "dice 10d20 --odds",
        "review g.jsonl",
        "odds g.jsonl --at 2 -n 20 --try \"move 1\"",
        "simulate --game patrol -n 20 --vs moves=30",
        "whatif g.jsonl 5 \"2 4\"",
        "amend g.jsonl 5 8",
    ] {
        assert_fits(command, &folder.ok(command));
    }
}

#[test]
fn a_long_name_does_not_widen_a_table() {
    let long = "Panzergrenadier".repeat(8);
    let folder = Folder::with_game("", &format!("unit a \"{long}\" side=blue men=8 kit={long} +pinned place=C4"));
    assert_fits("show", &folder.ok("show g.jsonl"));
}

#[test]
fn a_newcomers_likely_mistakes_each_get_the_way_forward() {
    let folder = Folder::with_game("", "unit rifles men=8");
    folder.write("army.csv", "Unit,Side,Men\nRifles,Blue,3\nScouts,Blue,10\nGuards,Red,8\n");
    for (args, way) in [
        ("new h.jsonl --game \"bolt action\"", "leave out --game"),
        ("new h.jsonl --game strum", "did you mean `sturm`?"),
        ("import g.jsonl army.csv --as army", "add --roster"),
        ("do g.jsonl \"report night.html\"", "type it as in `report -o night.html`"),
        ("do g.jsonl amend", "type it as in `amend 42 7`"),
        ("do g.jsonl \"log --turns 4\"", "'--turn'"),
        ("do g.jsonl \"fix 2\"", "did you mean `amend`?"),
        ("do g.jsonl \"wardiary log g.jsonl --all\"", "here it is just `log --all`"),
        ("do g.jsonl \"wardiary serve\"", "`quit` first"),
        ("do g.jsonl \"rules Our own\"", "`ruleset Our own`"),
    ] {
        let message = folder.refused(args);
        assert!(message.contains(way), "{args}: {message}");
    }
    assert_eq!(folder.json("show g --json"), folder.show());
}

#[test]
fn help_at_the_prompt_says_only_what_is_true_there() {
    let folder = Folder::with_game("--game patrol", "move 3;card kc");
    let said = |line: &str| folder.play(line).split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(said("help").contains("Enter alone is `ok`"));
    // Whether to overpower the sentry or run has no default.
    assert!(!said("2;help").contains("Enter alone"));
    assert!(said("help amend").contains("Examples: amend 42 7"));
    assert!(said("rules").contains("Published rules"));
}

#[test]
fn a_correction_shows_the_entry_that_it_changes() {
    let folder = Folder::with_game("--game patrol", "move 3;card 9d = 2 4");
    let shown = folder.ok("amend g.jsonl last detection 8");
    let (was, is) = shown.split_once("\ncomes\n").unwrap();
    assert!(was.contains("detection: 2") && is.contains("detection: 8"), "{shown}");
}

#[test]
fn a_forum_post_says_where_its_pictures_are() {
    let folder = Folder::with_game("", "unit rifles side=blue men=8 place=3,4;turn;rifles move to 9,9");
    let said = folder.ok("report g.jsonl -o post.bbcode");
    let count = std::fs::read_dir(folder.path("post-bbcode-pictures")).unwrap().count();
    assert!(said.contains(&format!("with {count} picture")) && said.contains("post-bbcode-pictures"), "{said}");
}

#[test]
fn a_roster_that_is_imported_twice_gets_a_warning() {
    let folder = Folder::with_game("", "");
    folder.write("army.csv", "Unit,Side,Men\nLt Harker,Blue,3\n");
    let is_warned = || folder.ok("import g.jsonl army.csv --roster").contains("here already");
    assert_eq!([is_warned(), is_warned()], [false, true]);
}

#[test]
fn the_log_knows_a_unit_by_its_name() {
    let folder = Folder::with_game("", "unit hq \"Lt Harker\";unit mg;turn;hq hold;mg hold");
    let log = folder.ok("log g.jsonl --unit harker");
    assert!(log.contains("hq hold") && !log.contains("mg hold"), "{log}");
}
