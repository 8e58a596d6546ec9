//! House rules, rule packs, imports and campaigns.

use serde_json::{Value, json};

use crate::support::{Folder, project_file};

fn copy_in(folder: &Folder, path: &str) {
    folder.write(path.rsplit('/').next().unwrap(), std::fs::read(project_file(path)).unwrap());
}

fn edit(folder: &Folder, name: &str, from: &str, to: &str) {
    let text = String::from_utf8(folder.read(name)).unwrap();
    assert!(text.contains(from));
    folder.write(name, text.replace(from, to));
}

fn number_of(folder: &Folder, input: &str) -> u64 {
    folder.log().iter().find(|entry| entry["input"] == input).unwrap()["n"].as_u64().unwrap()
}

#[test]
fn a_journal_outlives_its_pack() {
    let folder = Folder::new();
    folder.ok("rules export skirmish -o pack.toml");
    edit(&folder, "pack.toml", "value = 5,", "value = 2,");
    folder.ok("new g.jsonl --rules pack.toml --seed 1");
    folder.play("place crows 10,8; shoot watch crows = 4 hits");
    edit(&folder, "pack.toml", "target.men -= lost", "target.men = 0");
    folder.play("3 hits");
    std::fs::remove_file(folder.path("pack.toml")).unwrap();
    folder.play("0; 6 6");
    assert_eq!(folder.show()["units"]["crows"]["stats"]["men"], 6);

    folder.ok(&format!("whatif g.jsonl {} \"1 hit\" --name feeble", number_of(&folder, "3 hits")));
    assert_eq!(folder.json("show g.jsonl --at feeble --json")["units"]["crows"]["stats"]["men"], 8);
    assert_eq!(folder.json("odds g.jsonl -n 5 --json")["unfinished"], 0);
    folder.play("auto");
    assert!(!folder.show()["result"].is_null());
    assert!(folder.ok("replay g.jsonl").contains("Town Watch"));
    assert!(folder.ok("report g.jsonl").contains("Town Watch"));
    folder.ok("verify g.jsonl --rules");
}

#[test]
fn rules_changed_in_mid_game_survive_a_correction_without_their_file() {
    let forces = "unit s side=scouts; unit v side=village; next = 1";
    let folder = Folder::with_game("--game squads --set scenario=own", forces);
    folder.ok("rules export squads -o house.toml");
    edit(&folder, "house.toml", "level = 80", "level = 50");
    assert!(folder.ok("use g.jsonl house.toml").contains("morale.level 80 → 50"));
    std::fs::remove_file(folder.path("house.toml")).unwrap();
    // Ten points and a 33 cost 3 EL, so a 60 holds by the old level and fails by the new.
    folder.play("fire v s = 5 33 60");
    folder.ok("amend g.jsonl 2 \"unit s side=scouts men=6\""
        .replace(" 2 ", &format!(" {} ", folder.log()[1]["n"]))
        .as_str());
    let stats = &folder.show()["units"]["s"]["stats"];
    assert_eq!((&stats["men"], &stats["el"]), (&json!(5), &json!(11)));
    folder.ok("verify g.jsonl --rules");
}

#[test]
fn house_rules_change_a_simulation() {
    let folder = Folder::new();
    folder.write("house.toml", "game = \"patrol\"\noptions.moves.value = 1");
    assert_eq!(folder.json("simulate --rules house.toml -n 20 --json")["wins"]["germans"], 20);
    assert!(folder.refused("simulate --game squads --rules house.toml").contains("is for `patrol`"));
}

#[test]
fn check_warns_of_gaps_and_refuses_errors() {
    let folder = Folder::new();
    folder.ok("rules export river -o pack.toml");
    assert!(folder.refused("rules export river -o pack.toml").contains("exists already"));
    edit(&folder, "pack.toml", "roll = 3,", "roll = 2,");
    let checked = folder.run("rules check pack.toml", "");
    let warnings = String::from_utf8(checked.stderr).unwrap();
    assert!(checked.status.success() && warnings.contains("3 has no row") && warnings.contains("2 has more than one"));
    edit(&folder, "pack.toml", "say(`The weather", "sya(`The weather");
    assert!(folder.refused("rules check pack.toml").contains("no function `sya"));
}

#[test]
fn check_refuses_mistaken_phrases_which_play_and_reports_only_warn_of() {
    let folder = Folder::new();
    let pack = "[commands.wave]\n[[phrases.line]]\non = 'wav'\nsay = '{{ height }}'\n\
        [script]\nrhai = 'fn wave() { happened(\"wave\", #{ height: 3 }); }'";
    folder.write("pack.toml", pack);
    let mistake = "the line on `wav`: `wav` is no moment that wardiary knows; did you mean `wave`?";
    let said = |args: &str, is_accepted: bool| {
        let output = folder.run(args, "");
        assert_eq!(output.status.success(), is_accepted, "{args}");
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(said("rules check pack.toml", false).contains(&format!("error: pack.toml:3: {mistake}")));
    assert!(said("new g.jsonl --rules pack.toml", true).contains(&format!("warning: pack.toml:3: {mistake}")));
    assert!(said("report g.jsonl -o r.md", true).contains(&format!("warning: the rules' phrases: {mistake}")));

    folder.write("mine.toml", "\u{feff}[[line]]\r\non = 'wave'\r\nsay = '{{ height }}'");
    assert!(said("rules check mine.toml", false).contains("mine.toml:3: the line on `wave`: `height` is no variable"));
    assert_eq!(folder.ok("rules check mine.toml --game g.jsonl"), "mine.toml is sound: phrases.\n");
    folder.write("page.html", "<h1>\n{{ titel }}</h1>");
    assert!(said("rules check page.html", false).contains("page.html:2: `titel` is no variable here"));
}

#[test]
fn the_pack_schema_is_current_and_fits_the_packs() {
    let committed: Value =
        serde_json::from_slice(&std::fs::read(project_file("schemas/pack.schema.json")).unwrap()).unwrap();
    assert!(Folder::new().json("rules schema") == committed, "run `wardiary rules schema > schemas/pack.schema.json`");
    let schema = jsonschema::validator_for(&committed).unwrap();
    for game in ["skirmish", "river", "patrol", "squads"] {
        let mut rules: Value = toml::from_str(&Folder::new().ok(&format!("rules export {game}"))).unwrap();
        schema.validate(&rules).unwrap();
        rules["chart"] = json!({});
        assert!(!schema.is_valid(&rules));
    }
}

#[test]
fn the_tutorial_builds_the_skirmish_pack() {
    let page = std::fs::read_to_string(project_file("docs/pack-tutorial.md")).unwrap();
    let pack = std::fs::read_to_string(project_file("packs/skirmish.toml")).unwrap();
    let code =
        page.split("```").skip(1).step_by(2).filter(|block| block.starts_with("toml") || block.starts_with("rhai"));
    let lines: Vec<&str> = code.flat_map(|block| block.lines().skip(1)).collect();
    assert!(lines.len() > 50);
    lines.iter().for_each(|line| assert!(pack.lines().any(|own| own == *line), "the pack has no line `{line}`"));
}

#[test]
fn imported_tables_are_rolled_on_and_print_every_row_that_matches() {
    let folder = Folder::with_game("", "turn");
    for file in ["gap-and-overlap.csv", "combat-results.csv", "dates.csv"] {
        copy_in(&folder, &format!("tests/fixtures/tables/{file}"));
    }
    folder.ok("import g.jsonl gap-and-overlap.csv");
    folder.play("import combat-results.csv --as crt");
    assert!(folder.refused("import g.jsonl dates.csv").contains("date `2-Jan`"));
    for (line, printed) in [
        ("table gap-and-overlap = 8", "Fog; and also Mud"),
        ("table gap = 0", "Air raid"),
        ("table gap = 4", "no row"),
        ("table crt column 3:1 = 6", "6: DE."),
        ("table crt column 2 = 4", "1:1, 4: EX."),
        ("table crt column 1:2 -2 = 1", "-1: AE."),
        ("table crt column 2:1 = 7", "7: DE."),
    ] {
        let reply = folder.play(line);
        assert!(reply.contains(printed), "{line}: {reply}");
    }
    folder.ok("verify g.jsonl --rules");
}

#[test]
fn a_campaign_goes_on_with_the_survivors() {
    let folder = Folder::with_game("", "stat fatigue bad");
    copy_in(&folder, "tests/fixtures/tables/roster.csv");
    folder.ok("import g.jsonl roster.csv --roster");
    folder.play("turn; füsiliere fire rifle-section -3 +pinned pins+2 fatigue+1; remove rifle-section-2 destroyed");
    folder.play("remove füsiliere withdrawn; end blue");
    folder.ok("new next.jsonl --from g.jsonl");
    let units = &folder.json("show next.jsonl --json")["units"];
    assert_eq!(units.as_object().unwrap().len(), 2);
    assert_eq!(units["rifle-section"]["stats"], json!({ "men": 5, "morale": 7, "fatigue": 1 }));
    assert_eq!((&units["rifle-section"]["tags"], &units["füsiliere"]["removed"]), (&json!([]), &json!(false)));
}

#[test]
fn a_refereed_campaign_lays_the_survivors_out_afresh() {
    let folder = Folder::with_game("--game squads", "set s1 men 3; place s1 20,20; remove s2 destroyed");
    let fresh = folder.json("show g.jsonl --at start --json");
    folder.ok("new next.jsonl --from g.jsonl --dice auto");
    let units = &folder.json("show next.jsonl --json")["units"];
    assert_eq!((&units["s1"]["stats"]["men"], &units["s1"]["place"]), (&json!(3), &fresh["units"]["s1"]["place"]));
    assert!(units["s2"].is_null() && units["v1"] == fresh["units"]["v1"]);
    folder.ok("do next.jsonl auto");
}
