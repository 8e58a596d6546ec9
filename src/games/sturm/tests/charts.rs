use super::{duel, road, stats};
use crate::event::{Event, Roller};
use crate::games::sturm::KIND;
use crate::games::sturm::cards::{Quality, Reaction, Trigger};
use crate::games::sturm::numbers::Sturm;
use crate::play::testing::TestGame;
use crate::rules::Rules;

fn edited(from: &str, to: &str) -> crate::error::Result<Sturm> {
    assert!(KIND.rules.contains(from));
    let rules = Rules::from_toml(&KIND.rules.replacen(from, to, 1)).unwrap();
    crate::games::build(&rules).and_then(|_| Sturm::read(&rules))
}

fn sturm() -> Sturm {
    edited("", "").unwrap()
}

#[test]
fn british_activation_at_every_boundary() {
    // Command 7 and Supply 8, with nine units.
    for (command, units, clocks) in [([1, 4], 9, [10, 9, 7]), ([5, 7], 4, [8, 6, 4]), ([8, 10], 2, [5, 3, 2])] {
        for (column, (supply, actions)) in [([1, 4], 3), ([5, 8], 2), ([9, 10], 1)].into_iter().enumerate() {
            for (command, supply) in command.into_iter().zip(supply) {
                let reply = road("", "").play(&format!("next = {command} {supply}"));
                let expected = format!("each. Clock {} of 15. {units} units may act.", clocks[column]);
                assert!(reply.ends_with(&expected) && reply.contains(&format!("{actions} action")), "{reply}");
            }
        }
    }
}

#[test]
fn german_activation_at_every_boundary() {
    // Command 9 and Supply 6, after a British 2.
    for (rolls, clock) in [("5 3", 10), ("6 4", 6), ("9 6", 6), ("10 7", 2)] {
        assert_eq!(road("", &format!("next = 10 10; next = {rolls}")).state().track("clock"), 2 + clock);
    }
}

#[test]
fn command_and_supply_always_total_fifteen() {
    assert_eq!(road("british_command=10", "next = 10 5").state().track("clock"), 6);
    assert_eq!(road("british_command=10", "next = 5 6").state().track("clock"), 7);
    assert_eq!(road("german_command=5", "next = 10 10; next = 6 10").state().track("clock"), 2 + 3);
}

#[test]
fn the_chance_to_hit_at_every_boundary() {
    let chances = [0, 8, 9, 15, 16, 30, 31].map(|range| sturm().chance_to_hit(15, range));
    assert_eq!(chances, [Some(90), Some(90), Some(70), Some(70), Some(30), Some(30), None]);
}

#[test]
fn ss_infantry_cannot_hurt_a_sherman_beyond_ten_inches() {
    let ambush = || road("", "next = 10 10; next = 1 1; reveal h1 = ss");
    for (target, range, asks) in [
        ("sherman1", 17, "reaction"),
        ("sherman1", 12, "reaction"),
        ("sherman1", 10, "attack"),
        ("dunbar", 17, "attack"),
    ] {
        assert_eq!(ambush().after(&format!("fire h1 {target} {range}")).asks(), Some(asks), "{target} {range}");
    }
}

#[test]
fn the_effect_of_fire_at_every_boundary() {
    let open = [(71, 0), (70, 1), (36, 1), (35, 2), (8, 2), (7, 4)].map(|(roll, hits)| ("", roll, hits));
    let covered = [(51, 0), (50, 1), (26, 1), (25, 2), (6, 2), (5, 4)].map(|(roll, hits)| ("cover", roll, hits));
    for (cover, roll, hits) in open.into_iter().chain(covered) {
        let game = duel("", "", "").after(&format!("fire a b 10 {cover} = {roll}"));
        assert_eq!(game.unit("b").stat("hits"), hits, "{roll} {cover}");
        assert_eq!(game.asks(), Some(if hits == 4 { "damage" } else { "reaction" }));
    }
}

#[test]
fn damage_at_every_boundary() {
    // With armor 10, three hits make the number 45, and one makes it 55.
    for (hits, roll, left) in [(3, 46, 1), (3, 45, 3), (3, 24, 3), (3, 23, 4), (1, 56, 3), (1, 55, 4)] {
        let game = duel("", "", "armor=10 strength=4").after(&format!("set b hits {hits}; next = {roll}"));
        assert_eq!(stats(&game, "b", ["strength", "rally", "hits"]), [left, 4 - left, 0], "{hits} {roll}");
    }
}

#[test]
fn a_vehicle_at_nothing_is_destroyed_and_the_last_to_hit_it_has_the_credit() {
    let game = duel("", "type=tank", "type=tank").after("fire a b 5 = 1 99");
    assert_eq!((stats(&game, "b", ["strength", "rally", "lost"]), game.winner()), ([0, 0, 3], Some("british")));
    assert!(game.events().contains(&Event::UnitRemoved {
        unit: "b".into(),
        fate: "destroyed".into(),
        by: Some("a".into())
    }));
}

#[test]
fn card_one_is_as_published() {
    use Reaction::{Advance, Engage, Fire, None, Retire};
    let rules = sturm();
    let columns = [Quality::Green, Quality::Veteran, Quality::Crack, Quality::Hidden];
    let line = |trigger, is_active| columns.map(|quality| rules.cards[0].result(trigger, quality, is_active));
    assert_eq!(line(Trigger::Assaulted, false)[..3], [Retire, Engage, Engage]);
    assert_eq!(line(Trigger::FiredOn, true)[..3], [Retire, Fire, Advance]);
    assert_eq!(line(Trigger::FiredOn, false)[..3], [Retire, Fire, Fire]);
    assert_eq!(line(Trigger::FriendRetires, false), [None, None, Retire, None]);
    assert_eq!(line(Trigger::EnemyMoves, false), [Fire; 4]);
    assert_eq!(line(Trigger::EnemyRetreats, false), [Fire, Advance, Advance, None]);
}

#[test]
fn the_deck_returns_fire_as_often_as_published() {
    let cards = sturm().cards;
    let fires =
        |quality| cards.iter().filter(|card| card.result(Trigger::FiredOn, quality, false) == Reaction::Fire).count();
    assert_eq!((cards.len(), [Quality::Green, Quality::Veteran, Quality::Crack].map(fires)), (20, [6, 11, 14]));
}

#[test]
fn seeded_activations_have_the_odds_of_the_chart() {
    // Command 7: all, half and a quarter on 4, 3 and 3 faces. Supply 8: 3, 2 and 1 actions on 4, 4 and 2.
    let percents = [(10, 16), (9, 16), (7, 8), (8, 12), (6, 12), (4, 6), (5, 12), (3, 12), (2, 6)];
    const GAMES: usize = 4000;
    let game = TestGame::seeded("sturm", "", "1", Roller::Auto);
    let (rules, mut stream) = (game.session.position().game().unwrap(), crate::dice::Stream::keyed(&["activation"]));
    let mut counts = [0_usize; 11];
    for _ in 0..GAMES {
        let mut state = game.state().clone();
        crate::referee::play_out(&**rules, &mut state, &mut stream, 1).unwrap();
        counts[state.track("clock") as usize] += 1;
    }
    for (clock, percent) in percents {
        // Three standard errors of the commonest cell are 70.
        assert!(counts[clock].abs_diff(GAMES * percent / 100) < 70, "{clock}: {counts:?}");
    }
}

#[test]
fn broken_house_rules_are_refused_by_name() {
    for (from, to, named) in [
        ("move = 5", "move = 0", "`move`"),
        ("cover = 20", "cover = -20", "numbers.cover"),
        ("cells = [50, 90]", "cells = [50, true]", "`short`"),
        ("cells = [50, 90]", "cells = [50, 9223372036854775807]", "charts.fire"),
        ("{ name = \"all\", cells = [100, 7, 9, 10] },", "", "three rows"),
        ("facts.assaulted = [\"retire\"", "facts.assaulted = [\"fire\"", "card 1"),
    ] {
        let error = edited(from, to).err().unwrap();
        assert!(error.message().contains(named), "{error}");
    }
}
