use super::*;
use crate::dice::Stream;
use crate::event::Roller;
use crate::play::testing::TestGame;
use crate::rules::RulesFile;

fn patrol(lines: &str) -> TestGame {
    TestGame::new("patrol", "").after(lines)
}

fn trial(game: &TestGame) -> Trial {
    Trial::new(game.session.position().clone(), "test").unwrap()
}

/// Within four standard errors.
#[track_caller]
fn assert_frequency(count: u64, of: u64, chance: f64) {
    let reach = 4.0 * (chance * (1.0 - chance) / of as f64).sqrt();
    assert!((count as f64 / of as f64 - chance).abs() < reach, "{count} of {of}, against {chance}");
}

#[test]
fn the_figures_are_the_same_for_any_number_of_threads() {
    let run = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| trial(&patrol("")).run(450, |_| true))
    };
    assert_eq!(run(1), run(3));
    assert_eq!(run(1).wins.values().sum::<u64>(), 450);
}

/// Each game is a hundred commands, and then a draw.
#[test]
fn a_limit_on_work_gives_fewer_games_and_the_same_for_any_number_of_threads() {
    let pack = "[commands.step]\n[script]\nrhai = '''
        fn step() { next_turn(); if turn() == 100 { tie(\"\"); } }
        fn policy() { \"step\" }'''";
    let rules = crate::games::check(&RulesFile::new("p.toml", pack.as_bytes()).unwrap()).unwrap().rules;
    let trial = Trial::of_rules(rules, crate::games::build, "test").unwrap();
    let one_game = trial.run(1, |_| true).work;
    assert!(one_game > 2500, "the 250 steps of each change must count");
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| trial.run_within(1000, 21 * one_game, |_| true)).draws, 21);
    }
}

/// A change counts as 250 steps, so this is dear without taking long.
#[test]
fn a_very_slow_game_is_given_up_long_before_its_last_command() {
    let pack = "[commands.step]\n[script]\nrhai = '''
        fn step() { next_turn(); for i in 0..1500 { forget(\"x\"); } }
        fn policy() { \"step\" }'''";
    let rules = crate::games::check(&RulesFile::new("p.toml", pack.as_bytes()).unwrap()).unwrap().rules;
    let tally = Trial::of_rules(rules, crate::games::build, "test").unwrap().run(1, |_| true);
    // 30 million steps are the work of 3 million commands, and the last command adds at most 500,000 steps.
    assert!(tally.unfinished == 1 && (3_000_000..3_050_100).contains(&tally.work), "{tally:?}");
}

/// On the last move, with enough found, only being seen by a machine gun can lose: taking cover makes the patrol late.
#[test]
fn odds_from_a_pending_detection_agree_with_the_die() {
    let game = TestGame::new("patrol", "moves=1").after("track positions 10; move 3; place patrol 9,0; card kd");
    assert_frequency(trial(&game).run(1000, |_| true).wins_of("british"), 1000, 0.7);
}

/// The one card left to find is a diamond. Of the thirteen, eight are positions, and at speed 0 none sees the patrol.
#[test]
fn simulated_cards_agree_with_the_deck() {
    let game = TestGame::new("patrol", "moves=1").after("track positions 9; place patrol 9,0");
    assert_frequency(
        trial(&game).after("card diamonds-1").unwrap().run(1000, |_| true).wins_of("british"),
        1000,
        8.0 / 13.0,
    );
}

/// How many of two turned hearts are mines: by the journal's seed, and from a deck shuffled beforehand.
#[test]
fn cards_fixed_when_turned_fall_as_those_of_a_shuffled_deck() {
    const DEALS: u64 = 1500;
    let is_mine = |card: &str| ["7h", "8h", "9h", "10h"].contains(&card);
    let game = TestGame::seeded("patrol", "", "1", Roller::Auto);
    let hearts = game.state().decks.get("hearts").unwrap();
    let (mut stream, mut counts) = (Stream::keyed(&["eager"]), [[0; 3]; 2]);
    for deal in 0..DEALS {
        let mut shuffled: Vec<&str> = hearts.cards.iter().map(|card| card.id.as_str()).collect();
        (1..13).rev().for_each(|last| shuffled.swap(last, stream.below(last as u32 + 1) as usize));
        counts[0][[shuffled[5], shuffled[2]].into_iter().filter(|card| is_mine(card)).count()] += 1;

        let (mut position, mut supply) =
            (game.session.position().clone(), crate::referee::Supply::new(&deal.to_string()));
        for line in ["card hearts-6", "card hearts-3"] {
            position.take(&position.read(line, &[]).unwrap(), &mut supply).unwrap();
            _ = position.take(&crate::referee::Line::Abandon, &mut supply);
        }
        let turned =
            position.state().decks.get("hearts").unwrap().slots.iter().filter_map(|dealt| dealt.card.as_deref());
        counts[1][turned.filter(|card| is_mine(card)).count()] += 1;
    }
    for count in counts {
        // Of the 78 pairs, 36 have no mine, 36 have one and 6 have two.
        (0..3).for_each(|mines| assert_frequency(count[mines], DEALS, [36.0, 36.0, 6.0][mines] / 78.0));
    }
}

#[test]
fn odds_use_nothing_learnt_after_their_point() {
    let (short, long) = (patrol("move 3"), patrol("move 3; card 9d = 7; card kc = 9"));
    let earlier = Trial::new(long.session.position_at(2).unwrap(), "test").unwrap();
    assert_eq!(earlier.run(100, |_| true), trial(&short).run(100, |_| true));
}

#[test]
fn a_fatal_roll_and_a_foolish_order_are_told_apart() {
    let turning_point = |lines: &str| {
        let game = TestGame::new("patrol", "moves=6").after(lines);
        let swings = swings(&game.session, game.session.head(), &|_| {}).unwrap().unwrap();
        swings
            .turning_points
            .first()
            .map(|point| (game.session.journal().entry(point.entry).unwrap().input, point.cause))
    };
    assert_eq!(
        turning_point("track positions 10; wait 5; move 1; place patrol 9,0; card kd = 1"),
        Some(("1".to_owned(), Cause::Luck))
    );
    assert_eq!(turning_point("track positions 10; wait 6; move 1"), Some(("move 1".to_owned(), Cause::Decision)));
    assert_eq!(turning_point("track positions 10; wait 6; home"), None);
}

#[test]
fn autoplays_own_move_is_no_decision_and_nor_is_a_state_set_by_hand() {
    let causes = |game: &TestGame| {
        let commands = game.session.position().game().unwrap().commands();
        let moments = moments::moments(&game.session, game.session.head(), commands).unwrap();
        moments.into_iter().filter_map(|moment| moment.cause).collect::<Vec<_>>()
    };
    for name in ["patrol", "squads", "sturm", "homeguard", "rattenkrieg"] {
        let causes = causes(&TestGame::seeded(name, "", "9042", Roller::Auto).after("auto"));
        assert!(!causes.is_empty() && causes.iter().all(|cause| *cause == Cause::Luck), "{name}");
    }
    let by_hand = patrol("move 3; track positions 10; card 9d = 9; end germans");
    assert_eq!(causes(&by_hand), [Cause::Decision, Cause::Decision, Cause::Luck, Cause::Luck]);
}

/// Two measurements of 400 games, as a search of 50 moments would make of each, if it confirmed them all.
#[test]
fn noise_is_seldom_confirmed_and_a_real_swing_nearly_always() {
    let mut stream = Stream::keyed(&["confirming"]);
    let mut confirmed = |percents: [u32; 2], tries: usize| {
        let mut measure = |percent| (0..400).filter(|_| stream.below(100) < percent).count() as f64 / 400.0;
        (0..tries).filter(|_| swings::is_confirmed(0.2, percents.map(&mut measure), 400, 50)).count()
    };
    // At most one search in 20 may be fooled: 2 of these 40, on average.
    assert!(confirmed([50, 50], 40 * 50) <= 5);
    assert!(confirmed([40, 60], 100) >= 95);
    assert_eq!(confirmed([60, 40], 100), 0);
}

#[test]
fn a_note_changes_no_figure_and_nor_does_the_number_of_threads() {
    let figures = |lines: &str, threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let game = TestGame::new("patrol", "moves=6").after(lines).after("move 1; place patrol 9,0; card kd = 1");
        let swings = pool.install(move || swings(&game.session, game.session.head(), &|_| {})).unwrap().unwrap();
        let points = swings.turning_points.iter().flat_map(|point| [point.before, point.after]);
        points.chain(swings.chances.iter().map(|standing| standing.chance)).collect::<Vec<_>>()
    };
    assert_eq!(figures("track positions 10; wait 5", 1), figures("track positions 10; note Dark.; wait 5", 3));
}

#[test]
fn luck_is_measured_against_exact_odds() {
    let lines = "unit a side=blue; unit b side=red; roll d6 by a need 6+ = 6; roll d6 by a need 4+ = passed; roll 2d6>=4 by b = 1 2; roll d6 = 1";
    let game = TestGame::new("freeform", "").after(lines);
    let luck = luck(&game.session, game.session.head()).unwrap();
    let figures =
        |side: &SideLuck| (side.rolls, side.passed, (side.expected * 100.0).round(), (side.score * 100.0).round());
    // Blue: (5/6 + 1/2) / sqrt(5/36 + 1/4). Red: (1/8 - 1/2) / sqrt((1 - 10/64) / 12).
    assert_eq!(luck.sides.iter().map(figures).collect::<Vec<_>>(), [(2, 2, 67.0, 214.0), (1, 0, 0.0, -141.0)]);
    assert_eq!(
        luck.rarest.map(|rarest| (rarest.entry, rarest.lucky, (rarest.chance * 6.0).round())),
        Some((5, true, 1.0))
    );
}

#[test]
fn a_question_that_changed_rules_cannot_resume_has_no_odds_and_is_no_turning_point() {
    let game =
        TestGame::new("patrol", "moves=2").after("track positions 10; move 1; place patrol 9,0; card 9d = 9; home");
    let changed = crate::play::testing::reopen(game.session.journal().bytes().unwrap(), |rules| {
        let mut rules = rules.clone();
        let rows = rules.charts.get_mut("encounters").into_iter().flat_map(|chart| &mut chart.rows);
        rows.for_each(|row| row.cells[1] = false.into());
        crate::games::build(&rules)
    });
    let changed = changed.unwrap();
    assert!(Trial::new(changed.position_at(6).unwrap(), "test").err().unwrap().message().contains("no longer"));
    assert_eq!(swings(&changed, changed.head(), &|_| {}).unwrap().unwrap().turning_points, []);
}

#[test]
fn a_roll_on_a_chart_is_no_rarer_than_its_row() {
    // With two helpers against a challenge, 4, 5 and 6 all make the sentry go limp.
    let game = patrol("move 5; card 5c = 1 overpower 2 6");
    assert_eq!(luck(&game.session, game.session.head()).unwrap().rarest.map(|rarest| rarest.chance), Some(0.5));
}

#[test]
fn the_search_says_how_far_it_has_got() {
    let game = crate::play::testing::TestGame::new("patrol", "").after("auto");
    let told = std::cell::RefCell::new(Vec::new());
    swings(&game.session, game.session.head(), &|done| told.borrow_mut().push(done)).unwrap();
    let told = told.into_inner();
    assert!(told.is_sorted() && told[0] < 20 && told.last() == Some(&100), "{told:?}");
    assert!(told.iter().any(|done| (20..60).contains(done)), "{told:?}");
}
