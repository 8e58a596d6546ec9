//! Turning points and what-ifs.

use super::*;
use crate::analysis::swings;
use crate::play::{Correction, WhatIf};
use crate::report::Episode;

fn result(game: &TestGame, phrases: &str) -> (String, Vec<String>) {
    let document = Report::new().phrases(phrases).document(&game.session).unwrap();
    let footnote = |block: &Block| if let Block::Footnote(text) = block { Some(text.clone()) } else { None };
    (prose(blocks_of(&document, Part::Result)).join(" "), document.blocks().filter_map(footnote).collect())
}

/// On the last move, the patrol wins unless this machine gun sees it, which it does 3 times in 10.
fn last_move(roll: &str) -> TestGame {
    TestGame::new("patrol", "moves=1").after("track positions 10; move 3; place patrol 9,0; card kd").after(roll)
}

#[test]
fn a_turning_point_names_the_roll_and_keeps_its_method_for_a_footnote() {
    let game = last_move("1");
    assert_eq!(game.winner(), Some("germans"));
    let point = swings(&game.session, game.session.head(), &|_| {}).unwrap().unwrap().turning_points.remove(0);
    assert!((point.before.value - 0.7).abs() < 0.08 && point.after.value == 0.0, "{point:?}");
    let (prose, footnotes) = result(&game, "");
    assert_has(&prose, "That roll to go unseen settled the game: until then, the British chance of winning had been");
    assert!(!prose.contains("luck"), "{prose}");
    assert!(!prose.contains("games"), "{prose}");
    assert_has(&footnotes.concat(), &format!("fresh games confirmed it: {} played out", point.games));

    let own = "[[line]]\non = '@swing'\nsay = 'Here.'\n[[line]]\non = '@odds'\nsay = 'Down to {{ after|percent }}.'";
    assert_has(&result(&game, own).0, "Here. Down to 0%.");
    let (prose, footnotes) = result(&game, "[[line]]\non = '@swing'\nsay = []");
    assert!(!prose.contains("chance") && footnotes.is_empty(), "{prose}");
}

fn whatifs(game: &TestGame, phrases: &str) -> Vec<(String, String)> {
    let document = quick().phrases(phrases).document(&game.session).unwrap();
    let told = |episode: Episode| (episode.heading, prose(episode.blocks.iter()).join(" "));
    let section = document.sections.into_iter().filter(|section| section.part == Part::WhatIfs);
    section.flat_map(|section| section.episodes).map(told).collect()
}

fn correct(game: &mut TestGame, correction: &Correction) {
    game.session.write(|session| correction.plan(session)).unwrap();
}

#[test]
fn with_no_referee_a_whatif_tells_its_change_and_knows_no_ending() {
    let mut game = skirmish("turn; rifles fire gren -2; turn; stug fire bren -3; end germans");
    game.what_if(&WhatIf::new("first fire", "rifles fire gren -7"));
    let [(heading, text)] = &whatifs(&game, "")[..] else { panic!() };
    assert_eq!(heading, "What if 1 Section's attack on the grenadiers had gone differently?");
    assert_has(text, "there is no knowing how the game would have ended");
    assert!(!text.contains("StuG") && !text.contains("Germans"), "{text}");
    let own = "[[line]]\non = '@whatif_result'\nsay = '{{ winner }} would have won.'";
    assert_eq!(&whatifs(&game, own)[0].1, text);
}

#[test]
fn a_whatif_that_the_player_has_played_out_has_its_own_ending() {
    let mut game = skirmish("turn; rifles fire gren -2");
    game.what_if(&WhatIf::new("first fire", "rifles fire gren -7").name("closer").then_play());
    game.play("turn; bren fire gren -1; end british");
    correct(&mut game, &Correction::amend("last fire", "bren fire gren -2"));
    game.session.switch("main").unwrap();
    let [(heading, text)] = &whatifs(&game.after("end germans"), "")[..] else { panic!() };
    assert!(heading.starts_with("Closer: what if"), "{heading}");
    assert_has(text, "Played out from there, the game went to the British instead.");
}

#[test]
fn a_whatif_keeps_its_own_premise_when_an_earlier_roll_is_corrected() {
    let mut game = TestGame::new("patrol", "").after("move 3; card 9d = 9; move 3; card 8d = 8; home");
    game.what_if(&WhatIf::new("last detection", "1"));
    let before = whatifs(&game, "");
    assert_has(&before[0].1, "had come to 1, and not 8.");
    correct(&mut game, &Correction::amend("first detection", "7"));
    let after = whatifs(&game, "");
    assert_eq!(after[0].0, before[0].0);
    assert_has(&after[0].1, "had come to 1, and not 8. This was tried before some earlier play was corrected");
    correct(&mut game, &Correction::amend("last detection", "6"));
    assert!(!whatifs(&game, "")[0].1.contains("and not 8"));
}

#[test]
fn whatifs_of_one_moment_each_have_a_heading_of_their_own() {
    let mut game = skirmish("turn; rifles fire gren -2");
    for line in ["rifles fire gren -3", "rifles fire gren -4", "rifles move", "bren move"] {
        game.what_if(&WhatIf::new("first fire", line));
    }
    let headings: std::collections::BTreeSet<String> = whatifs(&game, "").into_iter().map(|(own, _)| own).collect();
    assert!(headings.len() == 4 && headings.iter().all(|own| own.starts_with("What if ")), "{headings:?}");
}

#[test]
fn a_roll_that_is_typed_again_with_other_dice_is_a_whatif_of_those_dice() {
    let mut game = skirmish("turn; roll 2d6 by gren for morale need 7- = 1 1; rifles fire gren -2");
    let command = game.session.command_of(game.session.entry_meant("last morale").unwrap().n);
    game.what_if(&WhatIf::new(command, "roll 2d6 by gren for morale need 7- = 6 6"));
    let [(heading, text)] = &whatifs(&game, "")[..] else { panic!() };
    assert_eq!(heading, "What if the morale test for the grenadiers had failed?");
    assert_has(text, "had come to 12, and not 2.");
}
