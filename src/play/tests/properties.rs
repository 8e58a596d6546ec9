//! Seeded property tests of everything that reads what players type or save.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::dice::{Dice, Faces, Stream, Throw};
use crate::referee::all_orders;
use crate::rules::{Point, Span};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1944), failure_persistence: None, ..Config::default() }
}

fn pieces(of: &'static str, joint: &'static str, most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(of.split('|').collect::<Vec<_>>()), 0..most).prop_map(move |pieces| pieces.join(joint))
}

const NOTATION: &str =
    "d6|2d6|d|3|1|0|d%|AvD|dF|d66|+|-|*|x|/|(|)|kh|dl|ro|rr|min|max|!|>=|<|==| |4+|[a]|#|999999999|é";
const WORDS: &str = "rifles|ri|ra|blue|fire|move|to|by|for|need|men|pins+1|men=0|-2|+3|+pin|-pinned|4/9|12,30|6\"|\"a b\"|\"|=|d6|2d6!|4+|ok|?\
    |standard|fate|9d|@2|@turn:1|$1|1000000000|-1000000000|72x48|side=red|auto|É|\u{1b}|-|losses|clears|draw\
    |red|none|blue+red|ri+ra|passed|failed|1|1s|all|3h|6in|miss|bomb!|+pinne!|-lost!|pin!+1|me!=2|fate=sunk|by=none|by=ri|cause=\"a mine\"|ship";

fn table_line() -> impl Strategy<Value = String> {
    let verbs = all_orders().map(|order| order.verb).chain([
        "ri",
        "ri fire",
        "ra move",
        "ri+ra",
        "ra",
        "ri fire ra miss",
        "roll 2d6 = 1 1",
        "score blue",
        "held hill",
        "force ri",
        "note",
        "undo",
        "redo",
        "abandon",
        "",
    ]);
    (select(verbs.collect::<Vec<_>>()), pieces(WORDS, " ", 5)).prop_map(|(verb, words)| format!("{verb} {words}"))
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn dice_that_parse_read_back_and_roll_within_their_odds(text in pieces(NOTATION, "", 6)) {
        let Ok(dice) = text.parse::<Dice>() else { return Ok(()) };
        prop_assert_eq!(&dice.to_string().parse::<Dice>().unwrap(), &dice);
        let (mut stream, mut faces) = (Stream::keyed(&[&text]), Faces::new());
        if let Ok(total) = dice.finish(&mut faces, |die| stream.roll(die)) {
            prop_assert_eq!(dice.throw(&faces).unwrap(), Throw::Total(total));
            if faces.len() < 4 && dice.handful().iter().all(|die| die.sides() < 40) && let Ok(odds) = dice.odds() {
                prop_assert!(odds.totals().any(|possible| possible == total));
            }
        }
    }

    #[test]
    fn points_and_ranges_that_parse_read_back(text in pieces("0|1|25|99999|2147483648|,|.|-|+| |\"|é", "", 7)) {
        if let Ok(point) = text.parse::<Point>() {
            prop_assert_eq!(point.to_string().parse::<Point>().unwrap(), point);
        }
        if let Ok(span) = text.parse::<Span>() {
            prop_assert_eq!(span.to_string().parse::<Span>().unwrap(), span);
        }
    }

    #[test]
    fn any_point_in_a_journal_resolves_or_is_refused(text in pieces("main|turn:|start|@|0|2|99999999999|:|é| ", "", 4)) {
        thread_local!(static GAME: TestGame = battle("undo; redo"));
        GAME.with(|game| assert!(game.session.point(&text).ok().is_none_or(|n| (1..=6).contains(&n))));
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_table_line_is_refused_whole_or_is_stored_so_that_it_gives_the_same_facts_again(lines in prop::collection::vec(table_line(), 40)) {
        let mut game = battle("");
        for line in lines {
            let before = (game.session.latest(), game.state().clone());
            if game.session.enter(&line).is_err() {
                prop_assert_eq!((game.session.latest(), game.state().clone()), before);
            }
        }
        prop_assert_eq!(crate::play::audit(&game.session, game.session.head()).unwrap().difference, None);
    }

    #[test]
    fn a_journal_changed_anywhere_is_never_called_sound(at in any::<prop::sample::Index>(), cut in 0..30_usize, insert in pieces("{|}|[|\"|:|,|9|-1|null|\n|\0", "", 3)) {
        let whole = battle("roll d6 = 4; undo; ri fire ra -1; deck d a b; draw = a").session.journal().bytes().unwrap();
        let at = at.index(whole.len() - 40);
        let changed = [&whole[..at], insert.as_bytes(), &whole[at + cut..]].concat();
        let without_blanks = |bytes: &[u8]| bytes.split(|byte| *byte == b'\n').filter(|line| !line.is_empty()).map(<[u8]>::to_vec).collect::<Vec<_>>();
        if let Ok(session) = crate::play::testing::reopen(changed.clone(), crate::games::build) {
            prop_assert_eq!(session.journal().faults().warnings().is_empty(), without_blanks(&changed) == without_blanks(&whole));
        }
    }
}
