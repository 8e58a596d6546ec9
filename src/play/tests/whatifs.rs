use super::*;
use crate::event::{Roller, Source};
use crate::play::{Changes, Then, WhatIf};

/// Makes a what-if, checks that the source is untouched, and switches to it.
fn suppose(game: &mut TestGame, entry: &str, line: &str, then: Then) -> Changes {
    let (head, events) = (game.session.head(), game.events());
    let whatif = game.what_if(&WhatIf { then, ..WhatIf::new(entry, line) });
    assert_eq!(game.session.branch().unwrap().name == "main", then != Then::Play);
    game.session.switch("main").unwrap();
    assert_eq!((game.session.head(), game.events()), (head, events));
    game.session.switch(&whatif.after.branch).unwrap();
    whatif
}

fn card(game: &TestGame, slot: &str) -> String {
    game.state().decks.values().find_map(|deck| deck.slot(slot)).unwrap().card.clone().unwrap().into()
}

#[test]
fn a_whatif_that_changes_nothing_reproduces_the_digest_in_every_game() {
    for kind in crate::games::ALL.iter().skip(1) {
        let mut game = TestGame::seeded(kind.id, "", "3", Roller::Table).after("auto");
        let digest = game.state().digest();
        let entries: Vec<_> = game.session.entries(game.session.head()).map(Result::unwrap).collect();
        let first_answer =
            entries.iter().find(|entry| entry.answers.is_some() && game.session.command_of(entry.n) > 1).unwrap();
        for entry in [first_answer, &entries[entries.len() / 2], &entries[entries.len() - 1]] {
            let whatif = suppose(&mut game, &entry.n.to_string(), &entry.input, Then::Rerun);
            assert_eq!(
                (game.state().digest(), whatif.skipped),
                (digest.clone(), Vec::new()),
                "{} at {}",
                kind.id,
                entry.n
            );
            game.session.switch("main").unwrap();
        }
    }
}

#[test]
fn an_early_change_leaves_later_rolls_and_cards_as_they_were() {
    let mut game = patrol("move 3; card 9d = 7; note Real; wait 6; move 3; card kc = 10; move 2; card kd = 8");
    suppose(&mut game, "first detection", "2", Then::Rerun);
    let detections: Vec<_> = rolls(&game)
        .into_iter()
        .filter(|roll| roll.key == "detection")
        .map(|roll| (roll.total.unwrap(), roll.source))
        .collect();
    assert_eq!(detections, [(2, Source::Table), (10, Source::Reused), (8, Source::Reused)]);
    assert_eq!(rolls(&game).iter().find(|roll| roll.key == "flare").unwrap().source, Source::Seed);
    assert_eq!([card(&game, "clubs-1"), card(&game, "diamonds-2")], ["kc", "kd"]);
    assert!(!inputs(&game).contains(&"note Real".to_owned()));
}

#[test]
fn naming_a_reserved_card_swaps_the_two() {
    let mut game = patrol("card 3h; card 4h; card 5h");
    suppose(&mut game, "first 3h", "5h", Then::Rerun);
    assert_eq!(["hearts-1", "hearts-2", "hearts-3"].map(|slot| card(&game, slot)), ["5h", "4h", "3h"]);
}

#[test]
fn play_on_a_whatif_keeps_to_the_same_face_down_world() {
    let mut game = patrol("wait; card 3h; card 4h; card 5h; card 6h; card 7h");
    suppose(&mut game, "2", "home", Then::Play);
    game.play("undo; dice auto; card hearts-6");
    assert!(!["3h", "4h", "5h", "6h", "7h"].contains(&card(&game, "hearts-6").as_str()));
    assert_eq!(card(&game.after("card hearts-4"), "hearts-4"), "6h");
}

#[test]
fn commands_that_are_no_longer_legal_are_skipped_and_listed() {
    let mut game = patrol("move 3; card kh = 9; move 2; wait 6; move 1");
    let whatif = suppose(&mut game, "last detection", "1 1 1 0 6", Then::Rerun);
    assert_eq!(whatif.skipped.iter().map(|skipped| skipped.input.as_str()).collect::<Vec<_>>(), ["move 2"]);
    assert!(whatif.skipped[0].why.contains("keep still"));
    assert_eq!(game.state().turn, 8);
}

#[test]
fn play_hands_over_at_the_first_new_question_and_finish_plays_to_the_end() {
    let real = || patrol("move 3; card 9d = 7; move 2");
    let mut game = real();
    suppose(&mut game, "last detection", "2", Then::Play);
    assert_eq!((game.asks(), game.state().turn), (Some("flare"), 1));
    let mut game = real();
    suppose(&mut game, "last detection", "2", Then::Finish);
    assert!(game.state().result.is_some());
}

#[test]
fn a_bigger_handful_keeps_the_dice_that_were_thrown() {
    let mut game = patrol("move 5; card kd = 1 2 3 4");
    suppose(&mut game, "last bursts", "3", Then::Rerun);
    let fire = rolls(&game).into_iter().find(|roll| roll.key == "fire").unwrap();
    assert_eq!((fire.faces.len(), &fire.faces[..2]), (3, &[3, 4][..]));
}

#[test]
fn fresh_luck_reuses_no_dice() {
    let mut game = battle("roll d6 = 1; roll 9d6 = 1 1 1 1 1 1 1 1 1");
    game.what_if(&WhatIf::new("first roll d6", "roll d4").name("x").fresh_luck());
    game.session.switch("x").unwrap();
    assert!(rolls(&game).iter().all(|roll| roll.source == Source::Seed && roll.total > Some(0)));
    assert!(rolls(&game)[1].total > Some(9));
}

#[test]
fn fresh_luck_lasts_when_the_player_takes_over() {
    let later = "draw fate = ok; draw fate = ok; draw fate = ok; roll 9d6 = ok";
    let luck = |fresh_luck| {
        let mut game = battle("deck fate standard; track vp 1").after(later);
        let real = inputs(&game);
        let whatif = game.what_if(&WhatIf { fresh_luck, ..WhatIf::new("last track", "track vp 2") });
        game.session.switch(&whatif.after.branch).unwrap();
        let run_again = inputs(&game);
        let played_on = inputs(&game.after("undo 4").after(later));
        assert_eq!(played_on, run_again);
        played_on.iter().zip(real).filter(|(own, real)| *own != real).count()
    };
    // The changed line alone; or that, three cards and a roll.
    assert_eq!((luck(false), luck(true)), (1, 5));
}

#[test]
fn a_freeform_whatif_runs_the_later_lines_as_typed() {
    let mut game = battle("ri fire ra -2; ra fire ri -1; ri fire ra -1");
    let first = entry(&game, "rifles fire raiders -2");
    let whatif = suppose(&mut game, &first, "ri fire ra -9", Then::Rerun);
    assert_eq!((whatif.skipped.len(), game.unit("rifles").stat("men")), (2, 8));
}

#[test]
fn autoplay_goes_by_steps_or_turns_and_is_journaled_as_such() {
    let game = patrol("auto 2; auto turn");
    let sources: Vec<_> =
        game.session.entries(game.session.head()).skip(1).map(|entry| entry.unwrap().source).collect();
    assert_eq!((game.state().turn, sources), (3, vec![Source::Policy; 3]));
    assert!(patrol("").refuse("auto germans").message().contains("not for Germans"));
    assert!(battle("").refuse("auto").message().contains("cannot play itself"));
}

#[test]
fn a_solo_opponent_with_nothing_to_do_says_so() {
    // The Germans are all face down, and a quarter of their force can turn none over.
    let mut game = TestGame::new("sturm", "").after("next = 10 10; next = 10 10");
    let error = game.refuse("auto germans");
    assert_eq!(error.message(), "there is nothing worth doing for Germans this turn");
    assert_eq!(error.hint(), Some("`next` ends it"));
}

/// Journals with different seeds have different face-down cards, so until one is turned or a die is
/// rolled, a policy that could see them would play differently.
#[test]
fn a_policy_cannot_see_face_down_cards() {
    for kind in crate::games::ALL.iter().skip(1) {
        let real = TestGame::seeded(kind.id, "", "1", Roller::Table).after("auto 30");
        let mut other_world = TestGame::seeded(kind.id, "", "2", Roller::Table);
        for entry in real.session.entries(real.session.head()).skip(1).map(Result::unwrap) {
            if entry.answers.is_none() {
                let policy = other_world.session.position().game().unwrap().policy(other_world.state()).unwrap();
                assert_eq!(policy.to_string(), entry.input, "{}", kind.id);
            }
            other_world.play(&entry.input);
        }
    }
}

#[test]
fn a_branch_off_a_whatif_keeps_its_face_down_cards() {
    let mut game = patrol("wait; card 3h; card 4h; card 5h; card 6h; card 7h");
    suppose(&mut game, "2", "home", Then::Play);
    game.play("undo; dice auto");
    game.session.fork("further", None).unwrap();
    game.play("card hearts-2; card hearts-4");
    assert_eq!(["hearts-2", "hearts-4"].map(|slot| card(&game, slot)), ["4h", "6h"]);
}

#[test]
fn a_branch_or_whatif_off_a_whatif_keeps_its_fresh_dice() {
    let mut game = TestGame::new("freeform", "").after("dice auto; track vp 1");
    let next_roll = |game: &mut TestGame| (game.play("roll 9d100"), game.play("undo")).0;
    let real = next_roll(&mut game);
    game.what_if(&WhatIf::new("last track", "track vp 2").fresh_luck().then_play());
    let fresh = next_roll(&mut game);
    assert_ne!(fresh, real);
    game.session.fork("further", None).unwrap();
    assert_eq!(next_roll(&mut game), fresh);
    game.what_if(&WhatIf::new("last track", "track vp 3").then_play());
    assert_eq!(next_roll(&mut game), fresh);
    game.session.fork("earlier", Some("2")).unwrap();
    assert_eq!(next_roll(&mut game), real);
}
