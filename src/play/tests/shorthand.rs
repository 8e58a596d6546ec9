//! Joint actions, exact words, credit, tests and re-rolls.

use super::*;

const MORE: &str = "unit baker side=blue men=6";

fn last_credit(events: &[Event]) -> Option<&str> {
    let credit = events.iter().rev().find_map(|event| match event {
        Event::StatChanged { by, .. } | Event::UnitRemoved { by, .. } | Event::TagChanged { by, .. } => Some(by),
        _ => None,
    });
    credit.unwrap().as_deref()
}

#[test]
fn a_joint_action_has_a_beat_for_each_actor_and_one_loss() {
    let mut game = battle(MORE);
    assert_eq!(game.play("ri+ba fire ra 4 -3"), "1 Section and Baker: fire → Raiders, 4 hits. Raiders: men 9 → 6.");
    assert_eq!(stored(&game), "rifles+baker fire raiders 4 -3");
    let beats =
        game.events().into_iter().filter_map(|event| if let Event::Acted(beat) = event { Some(beat) } else { None });
    let beats: Vec<_> = beats.map(|beat| (beat.joins_in(), beat.actor.unwrap(), beat.target.unwrap())).collect();
    assert_eq!(beats, [(false, "rifles".into(), "raiders".into()), (true, "baker".into(), "raiders".into())]);
    game.play("ri+ba move to the wall +hidden");
    assert!(["rifles", "baker"].iter().all(|id| game.unit(id).has("hidden") && game.unit(id).place.is_some()));
    assert_eq!(game.refuse("ri+ba charge -2").message(), "whose is the `-2`?");
    assert!(game.refuse("ri+rifles fire ra").message().contains("twice"));
}

#[test]
fn a_marked_word_is_taken_as_it_stands_and_keeps_its_mark_only_if_it_needs_it() {
    for (typed, kept) in [
        (
            "rifles bomb! raiders +on-fire! -pinned! pins!+1 speed!=21",
            "rifles bomb! raiders +on-fire -pinned pins+1 speed=21",
        ),
        ("rifles fire! raiders +pin! +shaker! -lost! me!+1", "rifles fire raiders +pin! +shaker! -lost! me!+1"),
        ("rifles fall-back! \"to the wall\" 6in", "rifles fall-back \"to the wall\" 6in"),
        ("rifles charge! raiders 3h", "rifles charge raiders 3h"),
        ("rifles fire! raiders 3h", "rifles fire raiders 3"),
        ("rifles pinned! \"down\"", "rifles pinned! \"down\""),
        ("rifles +soaked! +soaker!", "rifles +soaked +soaker!"),
        ("act red stand! \"still\"", "act red stand \"still\""),
        ("test rifles \"Order test\" fails +pinned", "test rifles \"order test\" failed +pinned"),
    ] {
        assert_eq!(stored(&battle(typed)), kept);
    }
    let game = battle("rifles bomb! raiders +pin! me!+1");
    assert_eq!(game.state().last_action.as_ref().unwrap().verb, "bomb");
    assert_eq!((game.unit("raiders").has("pin"), game.unit("raiders").stat("me")), (true, 1));
}

#[test]
fn a_fate_takes_a_unit_out_of_play_once() {
    let game = battle("ri fire ra -9 fate=\"Wiped out\"");
    let removals: Vec<_> =
        game.events().into_iter().filter(|event| matches!(event, Event::UnitRemoved { .. })).collect();
    assert_eq!(
        removals,
        [Event::UnitRemoved { unit: "raiders".into(), fate: "wiped out".into(), by: Some("rifles".into()) }]
    );
    assert_eq!(stored(&game), "rifles fire raiders -9 fate=\"wiped out\"");
}

#[test]
fn credit_goes_to_the_last_action_unless_it_missed_or_the_line_says_otherwise() {
    for (lines, by) in [
        ("ri fire ra; ra -2", Some("rifles")),
        ("ri fire ra; ra -2 \"ouch, that hurt\"", Some("rifles")),
        ("ri fire ra; ra -2 by=none", None),
        ("ri fire ra; ra -2 by=baker", Some("baker")),
        ("ri fire ra; ra -2 cause=\"the explosion\"", None),
        ("ri+ba charge ra; ba -1", Some("raiders")),
        ("ri fire ra miss; remove ra", None),
        ("ri fire ra 0/3; ra destroyed", None),
        ("ri fire ra miss; set ra men 0", None),
        ("ri fire ra miss; adjust ra men -1", None),
        ("ri fire ra miss; tag ra +killed", None),
        ("ri fire ra miss; remove ra by=rifles", Some("rifles")),
        ("ri fire ra miss; +pinned", Some("rifles")),
        ("ri fire ra; roll d6 by ri need 4+ = 1; remove ra", None),
        ("ri fire ra; roll 3d6 4+ for hits = 1 2 3; remove ra", None),
        ("ri fire ra; roll d6 for hit need 4+ = 1; reroll 1 = 5; remove ra", Some("rifles")),
        ("ri fire ra; roll d6 by ra for save need 4+ = 1; remove ra", Some("rifles")),
    ] {
        let game = battle(MORE).after(lines);
        assert_eq!(last_credit(&game.events()), by, "{lines}");
        stored(&game);
    }
}

/// These are lines as the first release stored them, with the facts that it gave them.
#[test]
fn a_stored_line_keeps_the_meaning_that_it_had() {
    let game = battle("side green \"Green Jackets\"; ri fire ra miss");
    let run = |input| run_stored(&game, input);
    assert_eq!(last_credit(&run("remove raiders removed")), Some("rifles"));
    assert!(matches!(&run("end blue green")[..], [Event::Ended(end)] if end.allies.is_empty() && end.text == "green"));
    assert!(matches!(&run("objective green Jackets on")[..], [Event::Briefed { text, .. }] if text == "Jackets on"));
}

#[test]
fn a_reroll_keeps_the_old_faces_and_gives_the_new_total() {
    let mut game = battle("roll 3d6 by ri for morale need 12+ = 1 4 5");
    assert_eq!(game.play("reroll 1 = 6"), "1 Section, morale, re-rolled 1 4 5 → 6 4 5: 15 on 3d6, passed.");
    assert_eq!(rolls(&game).into_iter().map(|roll| roll.faces).collect::<Vec<_>>(), [vec![1, 4, 5], vec![6]]);
    assert!(game.play("reroll 6 4; 1 1").ends_with("6 4 5 → 1 1 5: 7 on 3d6, failed."));
    assert!(game.play("reroll 1s = 2 3").ends_with("10 on 3d6, failed."));
    assert!(game.play("reroll all = 13").ends_with("13 on 3d6, passed."));
    assert!(game.play("roll 4d6 4+ = 1 2 4 6; reroll 1 2 = 5 3").ends_with("3 hits on 4d6>=4."));
    assert!(game.play("roll 2d6! = 1 2; reroll 1 = 6 3").ends_with("11 on 2d6!."));
    stored(&game);
    game.play("roll 2d6 = 2 3");
    assert!(game.refuse("reroll 1 = 6").message().contains("has no 1"));
    assert!(game.refuse("reroll 2 3 = 7").message().contains("needs its new face"));
    assert!(game.after("turn").refuse("reroll 2 = 6").message().contains("no roll this turn"));
}

#[test]
fn a_unit_with_nothing_left_comes_back_only_with_a_strength() {
    let mut game = battle("ra -9; return ra");
    assert_eq!((game.asks(), game.unit("raiders").in_play()), (Some("strength"), false));
    assert!(game.refuse("0").message().contains("not between 1"));
    assert_eq!(game.play("4"), "Raiders is back in play: men 4.");
    for (line, men) in [("return ra 5", 5), ("return ra men=6", 6), ("return ra with 2 men", 2), ("return ra = ok", 9)]
    {
        game.play(&format!("set ra men 0; {line}"));
        assert_eq!((game.unit("raiders").stat("men"), game.unit("raiders").in_play()), (men, true), "{line}");
    }
    game.play("remove ra routed; return ra");
    assert_eq!(stored(&game), "return raiders");
    game.play("ra -9");
    assert!(game.refuse("tag ra -destroyed").message().contains("with men 0"));
    assert_eq!(run_stored(&game, "return raiders"), [Event::UnitReturned { unit: "raiders".into() }]);
}
