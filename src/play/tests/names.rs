//! Declaring units, and calling units and sides by their full names.

use super::*;

const SIDES: &str = "side brit \"British Paras\"; side guard";

fn declared(lines: &str) -> TestGame {
    TestGame::new("freeform", "").after(lines)
}

#[test]
fn a_side_or_a_strength_is_never_taken_for_a_name() {
    for (typed, kept) in [
        ("unit Sherman brit", "unit sherman \"Sherman\" side=brit"),
        ("unit mg Vickers Team brit men=3", "unit mg \"Vickers Team\" side=brit men=3"),
        ("unit a \"1 Section\" British Paras 8 men", "unit a \"1 Section\" side=brit men=8"),
        ("unit a side=British Paras hp 3", "unit a \"A\" side=brit hp=3"),
        ("unit a side=\"british paras\"", "unit a \"A\" side=brit"),
        ("unit og Old Guard side=guard", "unit og \"Old Guard\" side=guard"),
        ("unit og \"Guard\"", "unit og \"Guard\""),
        ("unit Baker Section", "unit baker \"Baker Section\""),
        ("unit Boss Grimgor", "unit boss \"Grimgor\""),
        ("unit StuG", "unit stug \"StuG\""),
    ] {
        assert_eq!(stored(&declared(SIDES).after(typed)), kept);
    }
    assert_eq!(declared("unit Sherman british").unit("sherman").side.as_deref(), Some("british"));
    let mut game = declared(SIDES);
    for (typed, asked) in [
        ("unit og Old Guard", "the unit's side, or part of its name?"),
        ("unit rifles 8", "a stat, or part of the name?"),
        ("unit tank \"Tiger\" armour 9+", "a stat, or part of the name?"),
        ("unit tank Tiger armour 9+", "a stat, or part of the name?"),
        ("unit tank germans", "there is no side `germans`"),
    ] {
        assert!(game.refuse(typed).message().ends_with(asked), "{typed}");
    }
}

#[test]
fn a_count_makes_so_many_units() {
    let game = declared("unit stalkers x3 side=red hp=2; unit stalkers Stalker 2x; unit t34 ×2");
    let units: Vec<_> =
        game.state().units.iter().map(|unit| format!("{} {} {}", unit.id, unit.name, unit.stat("hp"))).collect();
    assert_eq!(
        units[2..],
        ["stalkers3 Stalkers 3 2", "stalkers4 Stalker 4 0", "stalkers5 Stalker 5 0", "t34-1 T34 1 0", "t34-2 T34 2 0"]
    );
    assert_eq!(stored(&game), "unit t34 \"T34\" x2");
    assert!(matches!(&run_stored(&game, "unit bats \"x5\"")[..], [Event::UnitAdded(unit)] if unit.name == "x5"));
}

#[test]
fn every_command_takes_a_full_name() {
    let forces = "unit plasma \"Plasma Gunner\" side=brit hp=2; unit sherman \"Sherman 1\" hp=3; unit s2 \"Sherman 2\" hp=3; \
        unit at \"Anti-tank gun\" side=guard; unit grenadiers; unit g Gren; deck fate a; turn";
    for (typed, kept) in [
        ("objective British Paras Hold the bridge", "objective brit Hold the bridge"),
        ("rename British Paras Red Devils", "rename brit \"Red Devils\""),
        ("rename Plasma Gunner Bob", "rename plasma \"Bob\""),
        ("set Anti-tank gun side British Paras", "set at side brit"),
        ("set Plasma Gunner hp 1", "set plasma hp 1"),
        ("adjust sherman 2 hp -1", "adjust s2 hp -1"),
        ("tag Plasma Gunner +pinned", "tag plasma +pinned"),
        ("tag Gren +pinned", "tag g +pinned"),
        ("remove Plasma Gunner", "remove plasma removed"),
        ("remove s2 by=Plasma Gunner", "remove s2 removed by=plasma"),
        ("remove s2; return Sherman 2", "return s2"),
        ("remove g; return Gren", "return g"),
        ("kind Plasma Gunner person", "kind plasma person"),
        ("place Plasma Gunner 12,30", "place plasma 12,30"),
        ("decide Plasma Gunner stay put", "decide plasma stay put"),
        ("decide British Paras attack", "decide brit attack"),
        ("test Plasma Gunner nerve passed", "test plasma nerve passed"),
        ("act British Paras advance", "act brit advance"),
        ("held hill by Plasma Gunner", "held hill brit by plasma"),
        ("score British Paras +1", "score brit +1"),
        ("player British Paras Anna", "player brit Anna"),
        ("active British Paras", "active brit"),
        ("turn British Paras", "turn brit"),
        ("end British Paras", "end brit"),
        ("roll d6 by British Paras", "roll d6 by brit"),
        ("draw fate by \"Plasma Gunner\"", "draw fate by plasma"),
        ("Plasma Gunner fire g -1", "plasma fire g -1"),
        ("Sherman 2 -1", "s2 -1"),
        ("Anti-tank gun fire s2", "at fire s2"),
        ("unit mg \"MG Fire\"; mg fire s2", "mg fire s2"),
        ("unit mg \"MG Fire\"; MG Fire move", "mg move"),
        ("at fire Sherman 2 -1", "at fire s2 -1"),
        ("s2 -1 by=Plasma Gunner", "s2 -1 by=plasma"),
        ("at fire plasma gunner -1", "at fire plasma -1"),
    ] {
        assert_eq!(stored(&declared(SIDES).after(forces).after(typed)), kept);
    }
    let game = declared(SIDES).after(forces);
    let removal = run_stored(&game, "remove plasma gunner");
    assert!(matches!(&removal[..], [Event::UnitRemoved { fate, .. }] if fate == "gunner"));
}

#[test]
fn a_sentence_may_begin_with_a_name_that_begins_with_the_short_name() {
    let game = battle("unit plasma \"Plasma Gunner\" side=blue hp=2; Plasma Gunner moves back");
    let action = game.state().last_action.as_ref().unwrap();
    assert_eq!(action.actor, "plasma");
    assert!(action.verb.starts_with("move") && stored(&game).contains("back"), "{}", stored(&game));
}

#[test]
fn a_name_is_read_in_any_alphabet_and_from_any_keyboard() {
    for (typed, id) in [
        ("İzmir", "izmir"),
        ("Zoe\u{308}", "zoë"),
        ("O’Neil", "o'neil"),
        ("T–34", "t-34"),
        ("हिन्द", "हिन्द"),
        ("ม้า", "ม้า"),
    ] {
        let game =
            battle(&format!("unit {typed} men=5; {typed} fire ra -1; ra fire {typed} -1; {id} -1; tag {typed} +down"));
        assert_eq!((game.unit(id).name.as_str(), game.unit(id).stat("men")), (typed, 3));
        stored(&game);
    }
}

#[test]
fn any_dash_is_a_minus() {
    for line in [
        "ra -1",
        "ri fire ra; -1",
        "ri fire ra pins-1 -hidden",
        "adjust ra men -1",
        "set ri morale -1",
        "unit gun aim=-1",
        "track vp -1",
        "roll 2d6-1 need 9- = 3 4",
        "roll 2dF = - -1",
        "room cellar floor=-1",
        "place ri -1,4",
    ] {
        for dash in ["–", "—", "−"] {
            assert_eq!(battle(&line.replace('-', dash)).events(), battle(line).events(), "{line}");
        }
    }
    let squads = |line| TestGame::new("squads", "").after("next = 1; force spot v1").after(line).events();
    assert_eq!(squads("fire s1 v1 –1"), squads("fire s1 v1 -1"));
}
