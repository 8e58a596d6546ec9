use std::collections::BTreeMap;

use super::*;

fn dice(text: &str) -> Dice {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// Distributions worked out by another program, icepool 2.1.3.
fn answer_key() -> Vec<(String, BTreeMap<i64, String>)> {
    #[derive(serde::Deserialize)]
    struct Case {
        expr: String,
        dist: BTreeMap<i64, String>,
    }
    let cases: Vec<Case> = serde_json::from_str(include_str!("../../tests/fixtures/dice-odds.json")).unwrap();
    cases.into_iter().map(|case| (case.expr, case.dist)).collect()
}

#[test]
fn exact_odds_match_the_answer_key() {
    for (expr, expected) in answer_key() {
        let odds: BTreeMap<_, _> =
            dice(&expr).odds().unwrap().each().map(|(total, chance)| (total, chance.to_string())).collect();
        assert_eq!(odds, expected, "{expr}");
        assert_eq!(dice(&dice(&expr).to_string()), dice(&expr), "{expr} does not read back");
    }
}

#[test]
fn rolled_totals_have_the_means_of_the_answer_key() {
    const ROLLS: u32 = 1000;
    for (expr, expected) in answer_key() {
        let chances: Vec<(f64, f64)> = expected
            .iter()
            .map(|(total, chance)| (*total as f64, chance.parse::<Chance>().unwrap().approximately()))
            .collect();
        let mean: f64 = chances.iter().map(|(total, chance)| total * chance).sum();
        let variance: f64 = chances.iter().map(|(total, chance)| (total - mean).powi(2) * chance).sum();
        let (dice, mut stream) = (dice(&expr), Stream::keyed(&[&expr]));
        let totals = (0..ROLLS).map(|_| dice.finish(&mut Faces::new(), |die| stream.roll(die)).unwrap());
        let sum: i64 = totals.inspect(|total| assert!(expected.contains_key(total), "{expr} gave {total}")).sum();
        assert!((sum as f64 / f64::from(ROLLS) - mean).abs() < 4.0 * (variance / f64::from(ROLLS)).sqrt(), "{expr}");
    }
}

#[test]
fn rerolls_and_explosions_ask_for_their_extra_dice() {
    for (expr, faces, throw) in [
        ("3d6!", &[6, 2, 3][..], Throw::Wants(Die::Sided(6))),
        ("3d6!", &[6, 2, 3, 6, 1], Throw::Total(18)),
        ("d20ro1", &[1, 1], Throw::Total(1)),
        ("2d6rr<3", &[1, 5, 2, 4], Throw::Total(9)),
        ("2d6!>=5", &[6, 1, 5], Throw::Total(2)),
        ("(d6-4)/2", &[1], Throw::Total(-2)),
    ] {
        assert_eq!(dice(expr).throw(faces).unwrap(), throw, "{expr} {faces:?}");
    }
}

#[test]
fn exploding_odds_are_exact_up_to_their_cut_off() {
    let odds = dice("d6!").odds().unwrap();
    let chance = |wanted| odds.chance(|total| total == wanted).to_string();
    assert_eq!([5, 6, 7, 13].map(chance), ["1/6", "0/1", "1/36", "1/216"]);
    assert_eq!((dice("d6!").odds_cut_off(), odds.totals().next_back()), (Some(10), Some(66)));
}

#[test]
fn notation_that_tools_disagree_on_is_refused_with_a_hint() {
    for (expr, hint) in
        [("4d6k3", "kh"), ("4d6d1", "dl"), ("d6r1", "ro"), ("2d6>=7", "roll 2d6 need 7+"), ("d6=4", "==")]
    {
        assert!(expr.parse::<Dice>().unwrap_err().hint().unwrap().contains(hint), "{expr}");
    }
}

#[test]
fn nonsense_and_excess_are_refused() {
    let brackets = "(".repeat(100_000);
    for expr in [
        "",
        "d",
        "d0",
        "0d6",
        "2d6+",
        "(d6",
        "d1!",
        "d6rr<7",
        "2d6kh3",
        "1001d6",
        "999999999d999999999",
        "d6[",
        &brackets,
    ] {
        assert!(expr.parse::<Dice>().is_err(), "{}", crate::text::excerpt(expr));
    }
    for expr in
        ["d6/0", "d6/(d2-1)", "d6*999999999*999999999*999999999", "1000d10000", "1000d1000kh500", "d10000*d10000"]
    {
        assert!(dice(expr).odds().is_err(), "{expr}");
    }
}

#[test]
fn faces_are_read_as_players_type_them() {
    assert_eq!(
        (Die::Sided(10).read("0").unwrap(), Die::Sided(100).read("00").unwrap(), Die::D66.read("35").unwrap()),
        (10, 100, 35)
    );
    for (die, face) in
        [(Die::Sided(6), "0"), (Die::Sided(10), "12"), (Die::Average, "6"), (Die::Average, "1"), (Die::D66, "17")]
    {
        assert!(die.read(face).is_err(), "{die} {face}");
    }
}

/// The values come from a separate implementation of SHA-256 keying and ChaCha8.
#[test]
fn seeded_rolls_never_change() {
    let rolls = |count: &str, sides, rolls| {
        let mut stream = Stream::keyed(&["1944", "3", "patrol", "detection", count]);
        (0..rolls).map(|_| stream.roll(Die::Sided(sides))).collect::<Vec<_>>()
    };
    assert_eq!(rolls("0", 6, 10), [4, 6, 2, 2, 5, 6, 4, 4, 6, 5]);
    assert_eq!(rolls("1", 100, 5), [31, 67, 18, 33, 21]);
}
