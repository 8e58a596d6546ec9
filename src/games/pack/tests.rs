use crate::dice::Stream;
use crate::error::{Error, ErrorKind, Result};
use crate::event::{Event, Roller};
use crate::games::{self, build};
use crate::play::testing::TestGame;
use crate::play::{Session, Setup};
use crate::rules::{Rules, RulesFile};

const SKIRMISH: &str = include_str!("../../../packs/skirmish.toml");
const RIVER: &str = include_str!("../../../packs/river.toml");

fn read(text: &str) -> Result<Rules> {
    Ok(games::check(&RulesFile::new("p.toml", text.as_bytes())?)?.accept()?.0)
}

fn start(text: &str) -> TestGame {
    let rules = read(text).unwrap_or_else(|e| panic!("{e}"));
    let (dice, cards) = (Roller::Table, Roller::Table);
    let setup = Setup { rules, title: "Test".into(), seed: "1".into(), dice, cards, played: None, sequel: None };
    TestGame { session: Session::create(&crate::play::testing::host(), None, setup, build).unwrap().0 }
}

/// A pack whose one command, `act`, has this body on line 6.
fn pack_with(body: &str) -> String {
    format!(
        "[commands.act]\ntakes = {{ unit = \"own\" }}\n[script]\nrhai = '''\nfn act(unit) {{ unit.men -= 1;\n{body}\n}}\n'''"
    )
}

fn failure_of(body: &str) -> Error {
    match read(&pack_with(body)) {
        Ok(_) => start(&pack_with(body)).after("unit a side=blue men=5").refuse("act a"),
        Err(error) => error,
    }
}

#[test]
fn fire_and_morale_in_rhai_match_the_built_in_game_die_for_die() {
    let mut stream = Stream::keyed(&["squads"]);
    let rolls = |game: &TestGame| -> Vec<_> {
        let rolled = |event| if let Event::Rolled(roll) = event { Some(roll) } else { None };
        let facts = |roll: Box<crate::event::Rolled>| (roll.key, roll.actor, roll.total, roll.need, roll.cell);
        game.events().into_iter().filter_map(rolled).map(facts).collect()
    };
    let (mut failed_tests, mut fates) = (0, std::collections::BTreeSet::new());
    for _ in 0..12 {
        let forces = "unit s side=scouts type=squad; unit v side=village type=squad; unit w side=village type=squad";
        let mut built_in = TestGame::new("squads", "scenario=own").after(forces).after("next = 1");
        let mut pack = start(include_str!("../../../tests/fixtures/squads-in-rhai.toml")).after(forces);
        let men = format!("set v men {}", 1 + stream.below(5));
        (built_in, pack) = (built_in.after(&men), pack.after(&men));
        while pack.unit("v").in_play() {
            let flags = ["", "cover", "close", "cover close"][stream.below(4) as usize];
            let mut line = format!("force fire s v {flags} {:+}", i64::from(stream.below(24)) - 8);
            loop {
                built_in.play(&line);
                pack.play(&line);
                assert_eq!(pack.asks(), built_in.asks(), "after `{line}`");
                let Some(key) = pack.asks() else { break };
                line = (1 + stream.below(if key == "fire" { 10 } else { 100 })).to_string();
            }
            let strength = |game: &TestGame| ["el", "men", "rally"].map(|stat| game.unit("v").stat(stat));
            assert_eq!((strength(&pack), &pack.unit("v").fate), (strength(&built_in), &built_in.unit("v").fate));
        }
        assert_eq!(rolls(&pack), rolls(&built_in));
        failed_tests += pack.unit("v").stat("rally");
        fates.insert(pack.unit("v").fate.clone());
    }
    assert!(failed_tests > 3 && fates.len() == 2, "the dice must reach every branch: {failed_tests}, {fates:?}");
}

#[test]
fn a_script_pauses_for_each_handful_of_dice() {
    let mut game = start(SKIRMISH).after("place crows 10,8");
    // Eight rifles hit on 5+, since the target is behind the wall; power 3 wounds grit 3 on 4+; raiders save on 6.
    assert!(game.play("shoot watch crows").ends_with("5+ counts. 8d6?"));
    assert!(game.play("5 5 6 6 1 2 3 4").ends_with("4+ counts. 4d6?"));
    assert!(game.play("3 hits").ends_with("6 counts. 3d6?"));
    // Two fall, so nerve 5 needs a 7.
    assert!(game.play("6 1 1").contains("need 7+ (58%)"));
    game.play("3 3");
    assert_eq!((game.unit("crows").stat("men"), game.unit("crows").has("shaken")), (7, true));
    game.play("undo; 3 4");
    assert!(!game.unit("crows").has("shaken"));
}

#[test]
fn the_turn_is_enforced_and_can_be_overruled() {
    let mut game = start(SKIRMISH).after("place crows 10,8; move gun to 18,4");
    for line in ["move gun to 18,5", "move crows to 10,9", "move watch to 10,20", "shoot watch gun"] {
        assert_eq!(game.refuse(line).kind(), ErrorKind::Rule, "{line}");
    }
    game.play("shoot watch crows = 0");
    assert!(game.refuse("move watch to 10,2").message().contains("movement phase"));
    game.play("force move watch to 10,2");
    let offers = game.session.position().game().unwrap().offers(game.state());
    assert_eq!(offers[0].choices.get("unit").unwrap(), &["farmers", "gun"]);
    assert!(game.play("next").starts_with("Turn 1, Reivers, movement"));
    assert!(game.play("done").starts_with("Turn 2, Militia, movement"));
}

#[test]
fn odds_round_for_the_defender_and_terrain_shifts_them() {
    // Guards 6 and foot 4 against foot 4 are 2:1; the town makes that 1:1, and the mist 2:1 again.
    for (weather, column) in [("clear", "1:1"), ("mist", "2:1")] {
        let mut game = start(RIVER).after(weather).after("place guards 7,5; place n2 6,5");
        assert!(game.play("attack s2 guards n2").contains(&format!("Attack at {column}")));
    }
    let game = start(RIVER).after("mist; place guards 7,5; place n2 6,5; attack s2 guards n2 = 5 yes");
    let place = |id| game.unit(id).place.as_ref().unwrap().to_string();
    assert_eq!((game.unit("s2").stat("steps"), place("s2"), place("guards")), (1, "7,3".into(), "7,4".into()));
    // Lancers 4 against 4 in a town are 1:2, and with a step lost they cannot attack at all.
    let mut game = start(RIVER).after("clear; place lancers 7,5; set lancers steps 1");
    assert!(game.refuse("attack s2 lancers").message().contains("worse than 1:2"));
}

#[test]
fn a_script_that_fails_names_its_line_and_writes_nothing() {
    for (body, cause) in [
        ("loop {}", "never ends"),
        ("while true { try { let x = 1; } catch {} }", "never ends"),
        ("loop { unit.men += 1; }", "never ends"),
        ("again(); } fn again() { again()", "deep"),
        ("let s = \"x\"; loop { s += s; }", "memory"),
        ("let a = [1]; loop { a += a; }", "memory"),
        ("let a = [1, 2]; loop { a[0] = a; a[1] = a; }", "too much"),
        ("let a = []; loop { a = [a]; }", "too much"),
        ("let m = #{}; let k = \"k\"; k.pad(9000, 'k'); for i in 0..9999 { m[k + i] = 1; }", "too much"),
        ("unit.men / 0;", "zero"),
        ("unit.men = 9223372036854775807 + unit.men;", "overflow"),
        ("unit.side = \"red\";", "cannot be set"),
        ("unit.mem;", "did you mean `men`?"),
        ("roll(\"x\", \"2q6\");", "2q6"),
        ("look_up(\"nothing\");", "no chart"),
        ("win(\"nobody\", \"\");", "no unit or side"),
        ("let x = ;", "Unexpected"),
    ] {
        let error = failure_of(body);
        assert!(error.message().starts_with("p.toml:6: ") && error.message().contains(cause), "{body}: {error}");
        assert!(error.details()[0].contains(&body[..5]), "{error}");
    }
}

#[test]
fn no_built_in_function_makes_much_out_of_little() {
    let long = "let s = \"\"; s.pad(15000, 'x');";
    for (body, cause) in [
        ("let s = \"x\"; s.pad(10, \"\");".to_owned(), "something to pad with"),
        (format!("{long} let t = s; s.replace(\"\", t);"), "memory"),
        (format!("{long} let t = s; s.replace('x', t);"), "memory"),
        (format!("{long} s.split(\"\");"), "memory"),
        (format!("{long} let m = #{{}}; m[s] = 1; let a = []; a.pad(900, m);"), "memory"),
    ] {
        let error = failure_of(&body);
        assert!(error.message().contains(cause), "{body}: {error}");
    }
}

#[test]
fn a_roll_costs_the_work_of_its_odds() {
    let rolls = |dice: &str| {
        let body = format!("for i in 0..300 {{ test(\"x\", \"{dice}\", \"9+\"); }}");
        start(&pack_with(&body)).after("dice auto; unit a side=blue men=5")
    };
    rolls("4d6").play("act a");
    assert!(rolls("4d6!").refuse("act a").message().contains("never ends"));
}

#[test]
fn the_functions_that_stand_in_for_rhais_give_what_its_own_do() {
    let [own, mut guarded] = [(); 2].map(|()| rhai::Engine::new());
    super::builtins::register(&mut guarded);
    let pieces = ["\"\"", "\",\"", "\"é,\"", "','", "'z'"];
    let mut calls = vec!["split()".to_owned(), "to_chars()".to_owned()];
    for piece in pieces {
        calls.extend(pieces.map(|new| format!("replace({piece}, {new})")));
        calls.extend(["split", "split_rev"].map(|name| format!("{name}({piece})")));
        for count in [-1, 0, 1, 2, 12] {
            calls.extend(["split", "split_rev"].map(|name| format!("{name}({piece}, {count})")));
            calls.extend((piece != "\"\"").then(|| format!("pad({count}, {piece})")));
        }
    }
    let on_text = calls.iter().flat_map(|call| ["\"\"", "\" \"", "\"é,b, c,\""].map(|text| (text, call.as_str())));
    for (value, call) in on_text.chain(["pad(-1, 0)", "pad(1, 0)", "pad(4, [7])"].map(|call| ("[1, 2]", call))) {
        let script = format!("let v = {value}; let given = v.{call}; [v, given].to_debug()");
        assert_eq!(guarded.eval::<String>(&script).unwrap(), own.eval::<String>(&script).unwrap(), "{script}");
    }
}

#[test]
fn work_on_large_values_costs_more_steps_but_a_long_list_can_still_be_gone_through() {
    let long = "x".repeat(15_000);
    for work in [
        format!("\"{long}\".to_upper()"),
        "{ let s = \"\"; s.pad(15000, 'x'); }".to_owned(),
        format!("\"{}\".split(\"\")", &long[..250]),
        "{ let a = []; a.pad(1000, 1); a.order().order().order(); }".to_owned(),
    ] {
        start(&pack_with(&format!("for i in 0..100 {{ {work}; }}"))).play("unit a side=blue men=5; act a");
        assert!(failure_of(&format!("for i in 0..10000 {{ {work}; }}")).message().contains("never ends"));
    }
    let sum =
        "let a = []; for i in 0..1000 { a.push(i); } let sum = 0; for i in 0..1000 { sum += a[i]; } say(`${sum}`);";
    assert_eq!(start(&pack_with(sum)).play("unit a side=blue men=5; act a"), "499500");
}

#[test]
fn recursion_within_the_limits_fits_a_stack_of_one_mebibyte() {
    let recursion = |brackets: usize| {
        let (open, close) = ("abs(".repeat(brackets), ")".repeat(brackets));
        format!("say(`${{down(14)}}`); }} fn down(n) {{ if n == 0 {{ return 0; }} 1 + {open}down(n - 1){close}")
    };
    let work = move || {
        assert_eq!(start(&pack_with(&recursion(1))).play("unit a side=blue men=5; act a"), "14");
        let deepest = (1..64).rfind(|brackets| read(&pack_with(&recursion(*brackets))).is_ok()).unwrap();
        let mut game = start(&pack_with(&recursion(deepest))).after("unit a side=blue men=5");
        // How much stack a bracket takes depends on the build.
        match game.session.enter("act a") {
            Ok(reply) => assert_eq!(reply.text(), "14"),
            Err(error) => assert!(error.message().ends_with("nested too deeply"), "{error}"),
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn one_command_cannot_run_the_script_without_end_by_way_of_many_phases() {
    let pack = |phases: usize| {
        let phases: Vec<String> = (0..phases).map(|number| format!("p{number}")).collect();
        format!(
            "[turn]\nphases = {phases:?}\n[script]\nrhai = 'fn on_phase(phase) {{ for i in 0..1000 {{ say(\"\"); }} }}'"
        )
    };
    assert!(read(&pack(201)).unwrap_err().message().contains("at most 200 phases"));
    assert!(start(&pack(200)).after("unit a side=blue men=5").refuse("done").message().contains("over 1000000 steps"));
}

#[test]
fn a_script_has_no_way_out_of_the_game() {
    for body in [
        "import \"other\" as other;",
        "eval(\"1\");",
        "timestamp();",
        "sleep(1);",
        "print(1);",
        "open_file(\"x\");",
        "let f = || 1;",
        "let f = Fn(\"act\");",
        "let f = act; f.curry(1);",
    ] {
        assert!(failure_of(body).message().starts_with("p.toml:6: "), "{body}");
    }
}

#[test]
fn units_at_gives_those_in_play_at_a_known_place() {
    let forces =
        "unit a side=blue men=5; unit b place=3,4; unit c place=3,4; unit d place=3,4; remove d; unit e place=4,4";
    let mut game =
        start(&pack_with("say(`${units_at(\"3,4\")} ${units_at(unit)} ${unit.name.to_upper()}`);")).after(forces);
    assert_eq!(game.play("act a"), "[b, c] [] A");
}

#[test]
fn a_waiting_question_cannot_be_caught() {
    let mut game = start(&pack_with("try { roll(\"x\", \"d6\"); } catch { unit.men = 0; } unit.men -= 1;"));
    game.play("unit a side=blue men=5; act a");
    assert_eq!((game.asks(), game.unit("a").stat("men")), (Some("x"), 4));
    assert_eq!(game.after("3").unit("a").stat("men"), 3);
}

#[test]
fn a_policy_that_fails_or_meddles_is_an_error() {
    for (policy, cause) in
        [("roll(\"x\", \"d6\")", "cannot roll"), ("\"charge\"", "no such command"), ("loop {}", "never")]
    {
        let mut game = start(&pack_with(&format!("}} fn policy() {{ {policy}"))).after("unit a side=blue men=5");
        let error = game.refuse("auto");
        assert!(error.message().starts_with("p.toml:6: ") && error.message().contains(cause), "{error}");
    }
}

#[test]
fn a_pack_of_charts_needs_no_script() {
    let chart = "[charts.luck]\ndice = \"d6\"\nrows = [{ roll = \"1-5\", cells = [\"Rain\"] }, { roll = 6, cells = [\"Sun\"] }]";
    assert_eq!(start(chart).play("table luck = 6"), "Luck, 6: Sun.");
}
