//! Scores, ground, whose go it is, kinds, players and allies.

use super::*;
use crate::state::UnitKind;

#[test]
fn a_score_is_changed_or_set_and_keeps_what_it_was_for() {
    let mut game = battle("");
    assert_eq!(game.play("score blue +3 for the bridge"), "Blue: score 0 → 3, for the bridge.");
    let scored = Event::Scored { side: "blue".into(), from: 0, to: 3, reason: "the bridge".into() };
    assert_eq!(game.events().last(), Some(&scored));
    for (line, score) in [("score blue -1", 2), ("score b 7", 7), ("score blue =-2", -2), ("score blue –1", -3)] {
        game.play(line);
        assert_eq!(game.state().score("blue"), score, "{line}");
    }
    assert_eq!(game.after("score red 0").state().scores.get("red"), Some(&0));
}

#[test]
fn ground_keeps_its_first_spelling_and_needs_no_map() {
    let mut game = battle("held the Old Mill blue by rifles");
    assert_eq!(inputs(&game).last().unwrap(), "held \"Old Mill\" blue by rifles");
    assert_eq!(game.play("held \"old mill\" by raiders"), "Old Mill: held by Red (Raiders).");
    game.play("held \"OLD MILL\" red; held red barn none");
    let held: Vec<_> = game.state().held.iter().map(|(name, side)| (name.as_str(), side.as_deref())).collect();
    assert_eq!(held, [("Old Mill", Some("red")), ("red barn", None)]);
    assert_eq!(game.events().iter().filter(|event| matches!(event, Event::GroundHeld { .. })).count(), 4);
    assert!(game.refuse("held hill green").message().contains("no side `green`"));
    assert!(game.refuse("held hill blue by nemo").message().contains("no unit `nemo`"));
}

#[test]
fn the_active_side_changes_within_a_turn() {
    let mut game = battle("");
    for (line, turn, active) in [
        ("active red", 1, Some("red")),
        ("turn 1", 1, Some("red")),
        ("turn 1 blue", 1, Some("blue")),
        ("active none", 1, None),
        ("turn red", 2, Some("red")),
    ] {
        game.play(line);
        assert_eq!((game.state().turn, game.state().active.as_deref()), (turn, active), "{line}");
    }
    assert_eq!(game.refuse("turn 1").message(), "it is already turn 2");
}

#[test]
fn each_new_fact_changes_the_digest_but_a_taught_word_does_not() {
    let before = battle("").state().digest();
    for line in ["score blue 0", "held hill none", "active red", "kind rifles troops", "player blue Anna"] {
        assert_ne!(battle(line).state().digest(), before, "{line}");
    }
    assert_eq!(battle("word krump = kill; player blue Anna; player blue none").state().digest(), before);
}

#[test]
fn a_kind_that_is_given_outranks_the_guess() {
    let mut game = battle("unit tiger");
    assert_eq!(game.state().kind_of(game.unit("tiger")), Some(UnitKind::Vehicle));
    game.play("kind tiger creature; ri -7");
    assert_eq!(game.state().kind_of(game.unit("tiger")), Some(UnitKind::Creature));
    assert_eq!(game.state().kind_of(game.unit("rifles")), Some(UnitKind::Troops));
}

#[test]
fn words_are_taught_and_forgotten() {
    let game = battle("word Krump = kill; word \"leg  it\" = run; word dakka = fire; word dakka =");
    let words: Vec<_> =
        game.state().wording.words.iter().map(|(word, means)| (word.as_str(), means.as_str())).collect();
    assert_eq!(words, [("krump", "kill"), ("leg it", "run")]);
}

#[test]
fn allies_win_together_but_a_verdict_may_begin_with_a_side() {
    for (line, winners, text) in [
        ("end blue+green They held", "blue green", "They held"),
        ("end blue green", "blue green", ""),
        ("end Blue and Green Jackets win", "blue green", ""),
        ("end green jackets blue They held", "green blue", "They held"),
        ("end blue Green never got going", "blue", "Green never got going"),
        ("end blue \"Green Jackets Fled\"", "blue", "Green Jackets Fled"),
        ("end draw red", "", "red"),
    ] {
        let game = battle("side green \"Green Jackets\"").after(line);
        let result = game.state().result.as_ref().unwrap();
        let named = result.winners().map(|side| side.as_str()).collect::<Vec<_>>().join(" ");
        assert_eq!((named.as_str(), result.text.as_str()), (winners, text), "{line}");
        assert_eq!(crate::play::audit(&game.session, game.session.head()).unwrap().difference, None);
    }
}

#[test]
fn a_new_command_gives_way_to_a_unit_or_shorthand_unless_it_has_a_colon() {
    let mut game = battle("unit score men=5; unit heldrake men=3; alias active = turn");
    game.play("score -1; held -1; active; :score blue 2; held hill red; :active red");
    assert_eq!(inputs(&game)[9..], ["score -1", "heldrake -1", "turn", ":score blue 2", "held hill red", "active red"]);
    assert_eq!(crate::play::audit(&game.session, game.session.head()).unwrap().difference, None);
    assert!(game.refuse("rerol 1").to_string().contains("did you mean `reroll`?"));
}
