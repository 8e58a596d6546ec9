use super::race::{Ending, Race};
use super::*;
use crate::dice::Stream;
use crate::event::{Event, Roller, Source};
use crate::play::testing::TestGame;

fn opponent(side: &str, level: Level) -> Opponent {
    Opponent { side: side.into(), level }
}

fn line_of(game: &TestGame, opponent: &Opponent) -> String {
    decide(game.session.position(), opponent).expect("it is the opponent's choice").choice.line()
}

fn inputs_of_wardiary(game: &TestGame) -> Vec<String> {
    let entries = game.session.entries(game.session.head()).map(Result::unwrap);
    entries.filter(|entry| entry.source == Source::Policy).map(|entry| entry.input).collect()
}

/// Keen is within reach of Dorn's ambush, and card 1 has the scouts move and then the defenders fire.
fn ambush(opponent: &str) -> TestGame {
    TestGame::new("squads", "").after(&format!("place s1 11,19; {opponent}; next = 1"))
}

#[test]
fn a_race_finds_the_likeliest_coin_and_stays_near_its_budget() {
    let percents = [30, 35, 20, 60, 40, 10, 45];
    let toss = |option: usize, number: usize| {
        let is_won = Stream::keyed(&[&option.to_string(), &number.to_string()]).below(100) < percents[option];
        Ending { is_won, score: i64::from(is_won), work: 1 }
    };
    let race = Race::run(percents.len(), 1, 2000, toss);
    assert_eq!(race.finishers[0].option, 3);
    assert!(race.finishers[0].outscores(race.runner(0).unwrap(), 30));
    assert!(race.work <= 2000 + percents.len() as u64);
}

#[test]
fn its_bid_owes_nothing_to_the_player_s() {
    for level in [Level::Easy, Level::Normal] {
        let soviets = opponent("soviets", level);
        let against = |bid| line_of(&TestGame::new("rattenkrieg", "").after(&format!("next = {bid}")), &soviets);
        assert_eq!([against(0), against(7)], [against(4), against(4)], "{level:?}");
    }
}

#[test]
fn its_choice_owes_nothing_to_the_cards_and_dice_to_come() {
    for (game, lines, side) in [("sturm", "next = 1 1", "british"), ("squads", "next = 1", "scouts")] {
        let choice = |seed| {
            let game = TestGame::seeded(game, "", seed, Roller::Table).after(lines).after("dice auto");
            line_of(&game, &opponent(side, Level::Normal))
        };
        assert_eq!(choice("one seed"), choice("another"), "{game}");
    }
}

#[test]
fn it_fires_in_its_step_and_leaves_the_dice_and_the_deck_to_the_player() {
    let mut game = ambush("opponent village easy");
    assert!(inputs_of_wardiary(&game).is_empty());
    let before = game.state().clone();
    let reply = game.play("pass");
    assert_eq!((inputs_of_wardiary(&game), game.asks()), (vec!["fire v1 s1".to_owned()], Some("fire")));
    assert!(reply.contains("Defenders, to lie hidden until the range is short: Dorn's squad"), "{reply}");
    assert!(!game.events().iter().any(|event| matches!(event, Event::Rolled(_))));
    assert_eq!(*game.after("undo").state(), before);
}

#[test]
fn the_player_cannot_skip_its_step_by_mistake() {
    let game = ambush("opponent village easy").after("next");
    assert_eq!((game.state().turn, game.asks()), (1, Some("fire")));

    let mut game = ambush("opponent village easy; force spot v1");
    assert!(game.refuse("fire s1 v1").message().contains("the Defenders fire first"));
    assert!(ambush("").play("next").contains("The Defenders give up their chance to fire."));
}

#[test]
fn auto_for_one_side_leaves_the_other_s_dice_and_a_real_deck() {
    let mut game = ambush("").after("pass");
    for _ in 0..5 {
        _ = game.session.enter("auto village");
    }
    let is_taken = |event: &Event| match event {
        Event::Rolled(roll) => roll.actor.as_deref() == Some("s1"),
        Event::CardTurned(card) => card.source != Source::Table,
        _ => false,
    };
    assert!(inputs_of_wardiary(&game).contains(&"fire v1 s1".to_owned()) && !game.events().iter().any(is_taken));
}

#[test]
fn it_never_takes_a_turn_that_the_player_has_not_ended() {
    // A quarter of the British act, once each, and after this the policy would end their turn.
    let mut game = TestGame::new("sturm", "").after("option measure map; opponent germans easy; next = 10 10");
    game.play("move stuart to 24,3; move firefly to 17,2");
    assert_eq!((game.state().turn, inputs_of_wardiary(&game).len()), (1, 0));
    // The Germans, all face down, have nothing to do with a quarter, so it is the British dice again.
    game.play("next = 10 10");
    assert_eq!((game.state().turn, game.asks()), (3, Some("command")));
}

#[test]
fn it_can_be_changed_while_a_question_waits_and_only_to_a_side_that_chooses() {
    let mut game = TestGame::new("rattenkrieg", "").after("next = 2");
    game.play("opponent soviets easy");
    assert_eq!((inputs_of_wardiary(&game).first().map(String::as_str), game.asks()), (Some("4"), None));
    assert_eq!(game.after("opponent none").state().opponent(), None);

    assert!(TestGame::new("patrol", "").refuse("opponent germans").message().contains("never has a move"));
    let mut freeform = TestGame::new("freeform", "").after("side blue");
    assert!(freeform.refuse(":opponent blue").message().contains("whose rules it knows"));
}

#[test]
fn every_side_that_chooses_plays_a_whole_game_within_the_rules() {
    for kind in crate::games::ALL.iter().skip(1) {
        let start = TestGame::new(kind.id, "").session.position().clone();
        let sides = start.state().side_ids().filter(|side| ever_chooses(&**start.game().unwrap(), start.state(), side));
        for side in sides {
            let mut position = start.clone();
            duel(&mut position, &opponent(side, Level::Easy), "1");
            assert!(position.state().result.is_some(), "{} {side}", kind.id);
        }
    }
}

#[test]
fn every_strategy_finishes_its_games_within_the_rules() {
    for id in ["squads", "sturm", "rattenkrieg"] {
        let table = TestGame::seeded(id, "", "1", Roller::Auto);
        let (start, game) = (table.state(), table.session.position().game().unwrap());
        for side in start.side_ids() {
            for (strategy, seed) in game.strategies(start, side).iter().flat_map(|own| [(own, "a"), (own, "b")]) {
                let mut state = start.clone();
                let played = crate::referee::play_out(&*strategy.player, &mut state, &mut Stream::keyed(&[seed]), 5000);
                assert!(played.is_ok() && state.result.is_some(), "{id}: {}", strategy.aim);
            }
        }
    }
}

/// In the last turn every defender is found, and the scouts who are wanted at home are one move from it.
fn last_dash() -> TestGame {
    let set_up =
        "track last_turn 1; place s1 10,14; place s2 19,2; place s3 29,40; place s4 38,40; force spot v1 v2 v3 v4 v5";
    TestGame::new("squads", "").after(set_up).after("next = 1")
}

#[test]
fn a_hint_and_a_review_both_know_the_one_move_that_wins() {
    let game = last_dash();
    let hint = hint(game.session.position()).unwrap();
    assert_eq!(hint.choices[0].choice.line(), "move s1 to 10,4");

    let pass = Choice::Order(crate::referee::Command::new("pass"));
    let regretted = regret(game.session.position(), pass, 20_000).unwrap();
    assert_eq!(regretted.better, hint.choices[0].choice);
    assert!(regret(game.session.position(), regretted.better, 20_000).is_none());
}
