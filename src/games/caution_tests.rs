//! Rules that journals and scripts may be older than: they refuse a typed line, and only warn an old one.

use crate::error::ErrorKind;
use crate::event::Roller;
use crate::play::audit;
use crate::play::testing::TestGame;
use crate::referee::Company;

const LYNX_SEEN: &str = "next = 1 1; force reveal h2 = lynx";

/// The game, the lines before, the line itself, and part of the objection to it.
fn breaches() -> Vec<(&'static str, String, &'static str, &'static str)> {
    let sturm = |lines: &str, line, why| ("sturm", format!("{LYNX_SEEN}; {lines}"), line, why);
    vec![
        ("patrol", "move to 18,5; card kh = 5; 1 1; 0 hits; 4".into(), "card 2h", "must keep still"),
        // From 10,2 to 11,29 is a little over 27.
        ("squads", "next = 1".into(), "spot v1", "28\" from Dorn's squad"),
        ("homeguard", "next = 3; event = blank".into(), "halt grass", "before the event"),
        ("homeguard", "next = 4; place platoon 8,30".into(), "move 9 on", "keep some to cross it"),
        // A rifle section's range is 10, and twice that is its most.
        sturm("place infantry1 32,12", "fire infantry1 h2", "21\" away, and 1 Section reaches only 20"),
        sturm("place h2 10,33; place stuart 10,18", "fire stuart h2", "Hill 101 hides Lynx"),
        sturm("place h2 2,2; place stuart 32,28", "move stuart to 32,38", "the farmhouse is in the way"),
        sturm("place h2 24,8", "move stuart to 24,12", "Lynx is in the way"),
        sturm("place h2 24,8", "move stuart to 24,8", "Lynx is in the way"),
    ]
}

#[test]
fn a_typed_line_is_refused_unless_it_is_forced() {
    for (game, before, line, why) in breaches() {
        let mut game = TestGame::new(game, "").after(&before);
        let refusal = game.refuse(line);
        assert!(refusal.kind() == ErrorKind::Rule && refusal.message().contains(why), "{line}: {refusal}");
        assert!(game.play(&format!("force {line}")).contains("(Overruled: "), "{line}");
    }
}

#[test]
fn a_script_is_warned_and_its_journal_can_be_played_on_and_verified() {
    for (game, before, line, why) in breaches() {
        let mut game = TestGame::new(game, "").after(&before);
        game.session.keep_company(Company::Script);
        let reply = game.play(line);
        assert!(reply.contains("(Allowed, though ") && reply.contains(why), "{line}: {reply}");
        game.session.keep_company(Company::Player);
        while game.asks().is_some() {
            game.play("ok");
        }
        assert_eq!(audit(&game.session, game.session.head()).unwrap().difference, None, "{line}");
    }
}

#[test]
fn what_is_just_within_them_is_allowed() {
    for (game, lines) in [
        ("squads", "next = 1; move s1; spot v1".to_owned()),
        ("homeguard", "next = 4; place platoon 8,30; move 7 on".to_owned()),
        ("sturm", format!("{LYNX_SEEN}; place infantry1 32,13; fire infantry1 h2")),
        ("sturm", format!("{LYNX_SEEN}; place h2 2,2; place infantry1 32,28; move infantry1 to 32,38")),
        ("sturm", format!("{LYNX_SEEN}; place h2 25,8; move stuart to 24,12")),
    ] {
        assert!(!TestGame::new(game, "").play(&lines).contains("(Allowed"), "{lines}");
    }
}

#[test]
fn no_policy_breaks_them() {
    for game in ["patrol", "squads", "sturm", "homeguard"] {
        for seed in ["1", "2", "3", "4"] {
            let played = TestGame::seeded(game, "", seed, Roller::Auto).after("auto");
            let head = played.session.head();
            let warned = played.session.entries(head).map(Result::unwrap).find(|entry| entry.said.contains("(Allowed"));
            assert_eq!(warned.map(|entry| entry.said), None, "{game} {seed}");
        }
    }
}
