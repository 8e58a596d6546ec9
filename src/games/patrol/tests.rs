use crate::error::ErrorKind;
use crate::play::testing::TestGame;

fn patrol(lines: &str) -> TestGame {
    TestGame::new("patrol", "").after(lines)
}

fn is_detected(before: &str, card: &str, d10: i64) -> bool {
    let game = patrol(before).after(&format!("card {card}; {d10}"));
    let last = game.events().into_iter().rev().find_map(|event| match event {
        crate::event::Event::Rolled(roll) => Some(roll),
        _ => None,
    });
    let roll = last.unwrap();
    assert_eq!(roll.key, "detection");
    roll.outcome.as_deref() == Some("failed")
}

/// An alert in which nobody is hit, and no mortars fire.
const HARMLESS_ALERT: &str = "1 1; 0 hits; 6";

#[test]
fn the_opening_from_the_rules() {
    let mut game = patrol("");
    assert_eq!(game.play("move 3 3 2"), "Move 3 of 50.");
    assert_eq!(game.play("card 9d"), "A slit trench with half a section. Detection at speed 3: need 4+ (70%). d10?");
    assert_eq!(game.play("2"), "Challenged! For no flare: need 2+ (83%). d6?");
    assert!(game.play("4").ends_with("Keep still for 3 moves, or they open fire."));
    assert_eq!((game.state().turn, game.state().track("moves"), game.state().track("positions")), (3, 3, 1));
}

#[test]
fn at_speed_three_a_three_is_detected_and_a_four_is_not() {
    assert!(is_detected("move 3", "9d", 3));
    assert!(!is_detected("move 3", "9d", 4));
}

#[test]
fn a_prisoner_or_a_wounded_man_costs_two_and_both_cost_no_more() {
    for burden in ["card 2s = take", "set patrol wounded 1", "card 2s = take; set patrol wounded 1"] {
        assert!(is_detected(&format!("{burden}; move 3"), "9d", 5));
        assert!(!is_detected(&format!("{burden}; move 3"), "9d", 6));
    }
}

#[test]
fn coming_from_behind_adds_two() {
    assert!(is_detected("move 4", "9d behind", 2));
    assert!(!is_detected("move 4", "9d behind", 3));
}

#[test]
fn speed_one_in_spades_is_never_detected_and_needs_no_roll() {
    let game = patrol("move 1; card qs");
    assert_eq!((game.asks(), game.state().track("positions")), (None, 1));
    assert_eq!(patrol("move 1; card qs = 1").state().digest(), game.state().digest());
    assert_eq!(patrol("move 1; card 7s = 1 avoid").asks(), None);
}

#[test]
fn each_encounter_looks_back_over_its_own_number_of_moves() {
    assert!(is_detected("move 5 1 1", "5c", 5) && !is_detected("move 5 1 1", "5c", 6));
    for card in ["7h", "2c"] {
        assert!(is_detected("move 5 1 1", card, 1) && !is_detected("move 5 1 1", card, 2), "{card}");
    }
    assert!(is_detected("move 5 1", "2c", 5) && !is_detected("move 5 1", "7h", 2) && !is_detected("move 5 1", "kc", 2));
    assert!(!is_detected("move 5 1 1 1", "5c", 2));
    assert_eq!(patrol("move 5; wait; card 7h").asks(), None);
}

#[test]
fn with_two_casualties_morale_fails_on_two_and_holds_on_three() {
    let shot_up = || patrol("move 5; card kd = 1; 3; 6 6 1; 1 1; 2 3");
    assert_eq!((shot_up().unit("patrol").stat("men"), shot_up().unit("patrol").stat("wounded")), (5, 1));
    assert_eq!((shot_up().asks(), shot_up().state().turn), (Some("morale"), 2));
    assert!(shot_up().after("3").state().result.is_none());
    let broken = shot_up().after("2");
    assert_eq!((broken.winner(), broken.unit("patrol").fate.as_deref()), (Some("germans"), Some("surrendered")));
}

#[test]
fn a_patrol_that_breaks_in_hearts_creeps_home() {
    let game = patrol(&format!("track positions 10; move 5; card 7h = 1; 6 1 1; 3; 3; {HARMLESS_ALERT}; 1"));
    assert_eq!((game.winner(), game.unit("patrol").in_play()), (Some("british"), true));
}

#[test]
fn home_needs_five_positions_with_a_prisoner_and_ten_without() {
    for (prisoners, positions, winner) in [(1, 5, "british"), (1, 4, "germans"), (0, 10, "british"), (0, 9, "germans")]
    {
        assert_eq!(
            patrol(&format!("track prisoners {prisoners}; track positions {positions}; home")).winner(),
            Some(winner)
        );
    }
}

#[test]
fn the_cards_that_count_as_positions() {
    let positions = "ah kh qh ad kd qd jd 10d 9d 8d 7d ac kc qc jc 10c 9c 8c 7c 2c as ks qs js 10s 9s 8s 5s";
    for card in crate::rules::standard_deck() {
        let found = patrol(&format!("card {}", card.id)).state().track("positions");
        assert_eq!(found == 1, positions.split(' ').any(|id| id == card.id), "{}", card.id);
    }
}

#[test]
fn no_card_turns_up_twice_nor_a_seventh_in_a_band() {
    let mut game = patrol("card 3h");
    assert_eq!(game.refuse("card 3h").message(), "3h has already been turned");
    assert_eq!(game.refuse("force card hearts-1").message(), "hearts-1 has already been turned");
    game.play("card 4h; card hearts-6 = 5h; card h = 6h; card 7h; card 8h");
    assert_eq!(game.refuse("card 9h").message(), "all the hearts have been turned");
}

#[test]
fn an_alert_pins_the_patrol_for_six_moves() {
    let mut game = patrol(&format!("move 5; card kh = 5; {HARMLESS_ALERT}; wait 5"));
    assert_eq!(game.refuse("move 1").kind(), ErrorKind::Rule);
    assert_eq!(game.refuse("home").kind(), ErrorKind::Rule);
    game.play("wait; move 1");
    assert_eq!(game.state().track("moves"), 8);
}

#[test]
fn mortars_fire_on_one_to_three_at_a_listed_target() {
    let alert = || patrol("move to 18,5; card kh = 5; 1 1; 0 hits");
    assert_eq!(alert().after("4").asks(), None);
    assert!(alert().play("3; 1").contains("the lane end. Is the patrol within 5\" of it? (yes/no) [yes]"));
    assert!(alert().play("3; 4").ends_with("[no]"));
    assert!(alert().play("3; 1; ok").ends_with("each 6 counts. 6d6?"));
    let mut own = TestGame::new("patrol", "scenario=own").after("move 5; card kh = 5; 1 1; 0; 1");
    assert_eq!(own.asks(), Some("targets"));
    assert!(own.play("4").ends_with("d4?"));
}

#[test]
fn moving_in_front_of_a_trench_draws_its_fire() {
    assert_eq!(patrol("move 5; card 9d = 1 1").asks(), Some("bursts"));
    assert!(patrol("move 5; card 9d = 1 2; wait 2").play("move 1").ends_with("5d6?"));
    assert_eq!(patrol("move 5; card 9d = 1 2; wait 3; move 1").asks(), None);
    assert!(patrol("move 5; card 7c = 1 2").play("move 1 1").contains("stops here, before `move 1`"));
}

#[test]
fn a_sniper_raises_the_alarm_on_one_or_two() {
    assert_eq!(patrol("move 5; card jh = 1 2").asks(), Some("bursts"));
    assert_eq!(patrol("move 5; card jh = 1 3").asks(), None);
}

#[test]
fn a_sentry_fires_at_a_running_patrol_on_one_to_three() {
    assert_eq!(patrol("move 5; card 5c = 1 run 3").asks(), Some("fire"));
    assert_eq!(patrol("move 5; card kc = 1 run 4").asks(), None);
}

#[test]
fn a_challenging_sentry_must_be_silenced_at_the_first_try() {
    let first_try = |d6| patrol(&format!("move 5; card 5c = 1 overpower 0 {d6}"));
    assert_eq!(
        [1, 2, 3, 4, 5, 6].map(|d6| first_try(d6).asks().unwrap().to_owned()),
        ["bursts", "bursts", "bursts", "overpower", "overpower", "prisoner"]
    );
    assert_eq!((first_try(1).state().track("casualties"), first_try(2).state().track("casualties")), (1, 0));
    assert_eq!(first_try(4).after("3").asks(), Some("overpower"));
}

#[test]
fn overpowering_adds_helpers_surprise_and_a_fall_and_takes_a_move_a_roll() {
    // A 5 puts him down, after which the next roll cannot fail and is not asked for.
    for (helpers, d6, moves) in [(2, 2, 2), (2, 1, 3), (1, 2, 3)] {
        let game = patrol(&format!("move 1; card 5c = 9 overpower {helpers} {d6}"));
        assert_eq!((game.asks(), game.state().track("moves")), (Some("prisoner"), moves));
    }
    assert_eq!(patrol("move 1; card 5c = 9 overpower 1 1").asks(), Some("overpower"));
    let game = patrol("move 1; card 5c = 9 overpower 0 3 2 take");
    assert_eq!((game.state().track("prisoners"), game.state().track("moves")), (1, 3));
    assert_eq!(patrol("set patrol wounded 6; move 1; card 5c = 9 overpower 0 2").asks(), Some("bursts"));
    assert_eq!(patrol("move 1; card 5c = 9 overpower 2 6 hide").state().track("prisoners"), 0);
}

#[test]
fn the_lone_man_gives_himself_up_and_soft_ground_costs_two_moves() {
    let game = patrol("move 3; card 2c = 3; card 2h");
    assert_eq!(["prisoners", "positions", "moves"].map(|track| game.state().track(track)), [1, 1, 3]);
}

#[test]
fn the_last_move_may_be_used_but_not_one_more() {
    let at_dawn = || TestGame::new("patrol", "moves=30").after("track positions 10; wait 30");
    assert_eq!(at_dawn().after("home").winner(), Some("british"));
    assert_eq!(at_dawn().after("move 1").winner(), Some("germans"));
}

#[test]
fn a_move_covers_one_to_five_inches_unless_forced() {
    let mut game = patrol("move to 4,3");
    assert_eq!(game.refuse("move 6").kind(), ErrorKind::Rule);
    assert_eq!(game.refuse("move to 4,9").message(), "a move covers 1 to 5 inches, not 6");
    assert_eq!(game.refuse("force move to 99,9").kind(), ErrorKind::Input);
    assert!(game.play("force move 6").contains("Overruled"));
    assert_eq!(game.unit("patrol").place, None);
}

#[test]
fn with_their_own_fire_rules_players_give_the_casualties() {
    let game = TestGame::new("patrol", "fire=ask").after("move 5; card kd = 1 3 1 2");
    assert_eq!(
        (game.unit("patrol").stat("men"), game.state().track("casualties"), game.asks()),
        (5, 3, Some("morale"))
    );
}

#[test]
fn the_follow_up_attack_turns_the_rest_and_is_logged_by_hand() {
    let mut game = patrol("card kd; card 2s = take");
    assert_eq!(game.refuse("attack").kind(), ErrorKind::Rule);
    game.play("home; attack = 2 spades-2,spades-3 ks 3s");
    assert_eq!((game.unit("d1").name.as_str(), game.unit("d1").has("dug-in")), ("Machine-gun post", true));
    assert!(game.unit("s2").has("camouflaged") && game.state().unit("s1").is_none() && game.state().result.is_none());
    game.play("decide p1 up the lane; dice auto; attack; p1 fire d1 3/8 -3; end british");
    assert!(game.state().decks.values().all(|deck| deck.face_down().count() == 0));
    assert_eq!((game.winner(), game.unit("d1").in_play()), (Some("british"), false));
}
