use super::*;
use crate::error::ErrorKind;
use crate::event::Source;

#[test]
fn a_whole_exchange_of_fire_goes_in_one_short_line() {
    for line in ["ri fire ra 4/9 -2 +pin", "RI f RA 4/9 -2 +pi"] {
        let mut game = battle("");
        assert_eq!(game.play(line), "1 Section: fire → Raiders, 4 hits from 9 dice. Raiders: men 9 → 7, pinned.");
        assert_eq!(inputs(&game).last().unwrap(), "rifles fire raiders 4/9 -2 +pinned");
        assert!(game.unit("raiders").has("pinned") && game.unit("rifles").stat("men") == 8);
    }
}

#[test]
fn later_losses_belong_to_the_action_and_a_second_name_takes_its_own() {
    let game = battle("ri assault ra -3 pins+1 ri -1; -1; adjust raiders men -5");
    assert_eq!((game.unit("rifles").stat("men"), game.unit("raiders").stat("pins")), (7, 1));
    assert_eq!(
        game.events().last(),
        Some(&Event::UnitRemoved { unit: "raiders".into(), fate: "destroyed".into(), by: Some("rifles".into()) })
    );
}

#[test]
fn slips_are_suggested_and_nothing_is_written() {
    let mut game = battle("");
    for (line, meant) in [
        ("ri fire raidrs -2", "raiders"),
        ("rifels fire ra", "rifles"),
        ("ri fire ra +pined", "pinned"),
        ("set ri morael 3", "morale"),
        ("udno", "undo"),
    ] {
        assert!(game.refuse(line).to_string().contains(&format!("did you mean `{meant}`")), "{line}");
    }
    assert!(game.after("force tag ri +shaker").unit("rifles").has("shaker"));
}

#[test]
fn wounds_are_strength_or_harm_by_how_they_start() {
    let game = battle("unit ogre wounds=3; ri fire ogre -3; unit hero; ogre -0; hero wounds+1; hero wounds-1");
    assert_eq!((game.unit("ogre").in_play(), game.unit("hero").in_play()), (false, true));
}

#[test]
fn declared_meanings_choose_the_strength_and_clear_at_the_turns_end() {
    let game = battle(
        "unit tank bases=4; stat bases losses; stat down clears; stat shots clears; ri fire tank -1 +down shots+2 +pinned; turn",
    );
    let tank = game.unit("tank");
    assert_eq!((tank.stat("bases"), tank.stat("shots"), tank.has("down"), tank.has("pinned")), (3, 0, false, true));
}

#[test]
fn aliases_take_arguments_and_are_stored_in_full() {
    let game = battle("alias mg = rifles fire $1 $2/6; alias z = zap; mg ra 3 -1; ri z ra");
    assert_eq!(inputs(&game)[8..], ["rifles fire raiders 3/6 -1", "rifles zap raiders"]);
}

#[test]
fn a_roll_takes_as_much_as_the_player_knows() {
    let rolled = |line: &str| {
        let roll = rolls(&battle(line)).pop().unwrap();
        (roll.faces, roll.total, roll.outcome.map(String::from))
    };
    let passed = || Some("passed".to_owned());
    assert_eq!(rolled("roll 2d6+1 by ri for morale need 9- = 3 4"), (vec![3, 4], Some(8), passed()));
    assert_eq!(rolled("roll 2d6+1 need 9- = 8"), (vec![], Some(9), passed()));
    assert_eq!(rolled("roll 2d6 need 9-; pas"), (vec![], None, passed()));
    assert_eq!(rolled("roll 2d6 need 9- = ?; passed"), (vec![], None, passed()));
    assert_eq!(rolled("roll 6d6 4+ = 4 hits"), (vec![], Some(4), None));
    assert_eq!(rolled("roll d6=4"), (vec![4], Some(4), None));
    assert_eq!(rolled("roll d10+d100 = 0 00"), (vec![10, 100], Some(110), None));
    assert_eq!(rolled("roll 2d6! = 6 2; 6; 1"), (vec![6, 2, 6, 1], Some(15), None));
    // 2d6+1 is 9 or less on 26 of the 36 throws.
    assert_eq!(rolls(&battle("roll 2d6+1 need 9- = 3 4"))[0].chance.as_deref(), Some("13/18"));
}

#[test]
fn a_line_with_one_bad_answer_writes_nothing() {
    let mut game = battle("");
    for line in [
        "roll 2d6 = 3 7",
        "roll 2d6 = 13",
        "roll 3d6 = 1 2",
        "roll d6 = 1 2",
        "roll 6d6>=4 = 7 hits",
        "roll 6d6>=4 = 4",
        "ri fire ra -2 +",
    ] {
        assert_eq!(game.refuse(line).kind(), ErrorKind::Input, "{line}");
    }
    let error = patrol("move 3").refuse("card 9d = 2 7");
    assert_eq!(error.message(), "a d6 has no face 7");
}

#[test]
fn table_dice_are_never_rolled_unasked_and_ok_asks() {
    let mut game = battle("roll d6");
    assert_eq!((game.asks(), rolls(&game).len()), (Some("roll"), 0));
    game.play("ok");
    assert_eq!(rolls(&game)[0].source, Source::Seed);
}

/// The faces come from a separate implementation of the scheme.
#[test]
fn seeded_rolls_are_keyed_by_turn_actor_purpose_and_count() {
    let roll = "roll 2d6 by rifles for morale";
    let game = TestGame::new("freeform", "")
        .after(&format!("unit rifles; dice auto; {roll}; roll d6; {roll}; undo; {roll}; turn; {roll}"));
    let faces: Vec<_> = rolls(&game).into_iter().filter(|roll| roll.key == "morale").map(|roll| roll.faces).collect();
    assert_eq!(faces, [[2, 1], [3, 4], [4, 5]]);
}

#[test]
fn while_a_question_waits_only_asides_are_taken() {
    let mut game = patrol("move 3; card 9d; note It's \"tense\" = 5; dice auto");
    assert!(game.refuse("move 2").message().contains("must wait"));
    assert!(game.refuse("a").message().contains("could be"));
    game.play("2");
    assert_eq!(rolls(&game).iter().map(|roll| roll.source).collect::<Vec<_>>(), [Source::Table, Source::Seed]);
    assert!(game.events().contains(&Event::Noted { text: "It's \"tense\" = 5".into(), about: None, private: false }));
}

#[test]
fn abandon_keeps_the_facts_so_far() {
    let game = patrol("move 3; card 9d; abandon; move 1");
    assert_eq!((game.asks(), game.state().track("positions"), game.state().turn), (None, 1, 2));
}

#[test]
fn a_drawn_card_stays_out_until_the_shuffle() {
    let mut game = battle("deck fate standard; draw fate = 9♦");
    assert_eq!(game.refuse("draw fate = 9d").message(), "9d has already been turned");
    game.play("shuffle fate; draw = 9d; deck lull quiet*2 \"air strike\"; dice auto; draw lull; draw lull; draw lull");
    let lull = game.state().decks.get("lull").unwrap();
    assert_eq!(lull.discards().map(|card| card.id.as_str()).collect::<Vec<_>>(), ["quiet", "quiet", "air-strike"]);
    assert_eq!(game.state().decks.get("fate").unwrap().left(), 51);
}

#[test]
fn a_unit_that_shares_its_name_with_a_command_of_the_prompt_can_still_act() {
    let mut game = battle("unit strike side=blue men=4");
    let mut is_a_command = |line| game.session.enter_all(&[line], &["strike"]).unwrap().1.is_some();
    assert!(!is_a_command("strike fire raiders -2") && !is_a_command("strike -1"));
    assert!(is_a_command("strike last fire") && is_a_command("strike 7") && is_a_command("strike --help"));
    assert_eq!((game.unit("raiders").stat("men"), game.unit("strike").stat("men")), (7, 3));
    assert!(game.refuse("unit force men=3").message().contains("is taken"));
}

#[test]
fn a_shorthand_cannot_swell_a_line_beyond_its_limit() {
    let mut game = battle(&format!("alias z = decide {}", "$1".repeat(5000)));
    assert!(game.refuse(&format!("z {}", "x".repeat(10_000))).message().contains("at most 20000 bytes"));
}

#[test]
fn a_forced_stat_goes_on_to_the_next_battle() {
    let game = battle("force set rifles morals 3");
    let mut rules = (*game.state().rules).clone();
    crate::play::muster_into(&game.session, &mut rules).unwrap();
    assert_eq!(rules.scenario().unwrap().units[0].stat("morals"), 3);
}

#[test]
fn a_roll_can_be_answered_later_whatever_it_is_for() {
    for purpose in ["stand by", "in need", "two  spaces"] {
        let game = battle(&format!("roll d6 for \"{purpose}\" by rifles; 4"));
        assert_eq!((rolls(&game)[0].key.as_str(), rolls(&game)[0].total), (purpose, Some(4)));
    }
}

const ROSTER: &str = "unit hq \"Lt Harker\" side=blue men=3; unit s2 \"2 Section\" side=blue men=8; \
    unit m \"2\"\" Mortar\" side=blue men=2; unit zug \"Leutnant Vögler\" side=red men=2; \
    unit g1 \"1. Gruppe\" side=red men=9; unit tank; unit t2 \"Tank 2\"";

#[test]
fn an_action_can_be_typed_as_it_would_be_said() {
    for (typed, stored) in [
        ("1 Section fires at 1 gruppe 3 hits -2", "rifles fire g1 3 -2"),
        ("\"2 Section\" fire \"1. Gruppe\" miss", "s2 fire g1 0"),
        ("harker fire at the raiders hit", "hq fire raiders 1"),
        ("mortar fire vogler 1/1 destroyed", "m fire zug 1/1 +destroyed"),
        ("2\" mortar fire Vögler", "m fire zug"),
        ("gruppe advances down the road to the mill +hidden", "g1 advance \"down the road\" to \"the mill\" +hidden"),
        ("ra move into the barn", "raiders move to \"the barn\""),
        ("ra destroyed", "raiders +destroyed"),
        ("ra knocked out", "raiders +knocked-out"),
        ("ri fire ra hit knocked out", "rifles fire raiders 1 +knocked-out"),
        ("set lt harker men 2", "set hq men 2"),
        ("roll d6 by lt harker", "roll d6 by hq"),
        ("roll d6 by 2 section", "roll d6 by s2"),
        ("rename vogler Otto", "rename zug \"Otto\""),
        ("place 2 section C4", "place s2 C4"),
        // A short name is never the start of a longer one: this is two hits.
        ("ri fire tank 2", "rifles fire tank 2"),
        ("end blue wins", "end blue"),
    ] {
        let game = battle(ROSTER).after(typed);
        assert_eq!(inputs(&game).last().unwrap(), stored);
        assert_eq!(battle(ROSTER).after(stored).events(), game.events(), "{stored}");
    }
}

#[test]
fn a_word_that_is_not_understood_gets_a_way_forward() {
    let mut game = battle(ROSTER);
    for (line, told) in [
        ("section fire ra", "`section` could be rifles or s2"),
        ("ri fails order test", "go in \"quotes\""),
        ("undo 99", "`amend` and `strike`"),
    ] {
        let error = game.refuse(line).to_string();
        assert!(error.contains(told), "{line}: {error}");
    }
}
