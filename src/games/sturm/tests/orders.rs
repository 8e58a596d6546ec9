use super::{duel, road, stats};
use crate::error::ErrorKind;
use crate::play::Correction;
use crate::play::testing::TestGame;
use crate::referee::Company;

#[track_caller]
fn assert_breaks(game: &mut TestGame, line: &str, rule: &str) {
    let error = game.refuse(line);
    assert!(error.kind() == ErrorKind::Rule && error.hint().unwrap().contains(&format!("the {rule} rule")), "{error}");
}

#[test]
fn only_so_many_units_act_and_each_only_so_often() {
    let mut game = road("", "");
    assert_breaks(&mut game, "move stuart", "turn");
    game.play("next = 8 4; move stuart 2 = none; move firefly = none");
    assert_breaks(&mut game, "move dunbar", "command");
    assert_breaks(&mut game, "move stuart 2", "supply");
    assert_breaks(&mut game, "move h1", "turn");
    assert_breaks(&mut game, "fire stuart h1", "hidden");
    assert_breaks(&mut game, "fire stuart firefly", "enemy");
    assert_eq!(game.play("move stuart = none"), "Stuart moves 5\". Firefly has 2 actions left.");
    assert!(game.play("force move dunbar = none").contains("Overruled"));
}

#[test]
fn one_unit_always_acts_and_markers_do_not_count() {
    let mut game = road("", "next = 10 10; next = 1 10; reveal h1 = ss; reveal h2 = lynx; next = 10 10; next = 10 10");
    assert_breaks(&mut game, "move h3", "hidden");
    game.play("move h1 = none");
    assert_breaks(&mut game, "move h2", "command");
}

#[test]
fn two_markers_may_be_turned_when_all_the_germans_act() {
    assert_breaks(&mut road("", "next = 1 1"), "reveal h1", "reveal");
    assert_breaks(&mut road("", "next = 10 10; next = 6 1"), "reveal h1", "reveal");
    let mut game = road("", "next = 10 10; next = 5 1; reveal h1 = ss; reveal h2 = ss");
    assert_breaks(&mut game, "reveal h3", "reveal");
    assert_eq!(
        (game.unit("h2").name.as_str(), stats(&game, "h2", ["strength", "range", "tank_range"])),
        ("2nd SS squad", [4, 10, 5])
    );
}

#[test]
fn a_move_to_a_point_takes_as_many_actions_as_it_needs() {
    let mut game = road("measure=map", "next = 1 1");
    assert_breaks(&mut game, "move stuart 1 to 24,8", "move");
    assert_breaks(&mut game, "move stuart to 24,18", "supply");
    assert!(game.play("move stuart to 24,8").contains("Stuart has 1 action left"));
    assert_eq!(game.after("move stuart").unit("stuart").place, None);
}

#[test]
fn rough_ground_is_crossed_on_seventy_and_a_failure_spends_the_action() {
    assert_eq!(duel("", "", "").play("move a rough = 70 none"), "A moves 5\". A has 2 actions left.");
    assert_eq!(
        duel("", "", "").play("move a rough = 71"),
        "A is held up by the ground, and gets nowhere. A has 2 actions left."
    );
    let game = duel("", "place=5,0", "").after("terrain wood 0,7 9,30; move a to 5,15 = 71 70");
    assert_eq!((game.asks(), game.unit("a").point().unwrap().to_string().as_str()), (Some("seen_by"), "5,10"));
}

#[test]
fn riders_go_with_their_vehicle_and_cannot_act_until_they_dismount() {
    let mut game = road("measure=map", "next = 1 1");
    assert_breaks(&mut game, "mount infantry1 stuart", "mount");
    game.play("mount infantry1; move sherman1 to 20,5");
    assert_eq!(game.unit("infantry1").place, game.unit("sherman1").place);
    assert_breaks(&mut game, "move infantry1", "mounted");
    assert!(game.play("dismount infantry1").contains("1 Section has 1 action left"));
    game.play("move sherman1 to 22,5");
    assert_ne!(game.unit("infantry1").place, game.unit("sherman1").place);
}

#[test]
fn a_hit_on_the_vehicle_throws_its_riders_off() {
    let mut game = duel("", "type=tank", "type=gun").after("unit c side=british; mount c; next = 10 1");
    assert_breaks(&mut game, "fire b c 10", "mounted");
    game.play("fire b a 10 = 90");
    assert_eq!((game.unit("c").has("mounted"), game.unit("c").stat("hits")), (false, 1));
}

#[test]
fn a_gun_moves_only_when_limbered_and_fires_only_when_not() {
    let mut game = duel("", "type=gun", "");
    assert_breaks(&mut game, "move a", "limber");
    game.play("limber a");
    assert_breaks(&mut game, "fire a b 10", "limber");
    game.play("move a = none; unlimber a");
    assert_breaks(&mut game, "fire a b 10", "supply");
    assert_breaks(&mut duel("", "", ""), "limber a", "limber");
}

#[test]
fn an_assault_starts_within_one_move() {
    assert_breaks(&mut duel("", "place=0,0", "place=0,6"), "assault a b", "assault");
    assert_eq!(duel("", "place=0,0", "place=0,5").after("assault a b").unit("a").point().unwrap().to_string(), "0,4");
}

#[test]
fn the_players_own_units_get_the_usual_stats() {
    let game = duel("", "armor=25 range=22 quality=crack", "quality=green");
    assert_eq!(stats(&game, "a", ["strength", "range", "armor"]), [4, 22, 25]);
    assert_eq!(stats(&game, "b", ["strength", "range", "tank_range", "armor"]), [2, 10, 5, 0]);
    assert!(duel("", "type=gun range=30", "type=tank").play("fire a b 30").contains("need 70 or less"));
}

#[test]
fn the_players_own_markers_come_from_the_deck_unless_they_have_a_strength() {
    assert_eq!(duel("", "", "+marker").after("move a = b fire panther").unit("b").name, "Panther");
    let game = duel("", "", "+marker strength=4 type=gun").after("move a = b fire");
    assert_eq!((game.asks(), game.unit("b").stat("range")), (Some("range"), 20));
}

#[test]
fn the_game_will_not_start_without_sound_forces() {
    let mut game = road("scenario=own", "unit a side=british");
    assert_eq!(game.refuse("next").message(), "the Germans have no units yet");
    assert_eq!(game.after("unit b").refuse("next").message(), "b is on neither side");
    let mut game = road("scenario=own", "unit a side=british; unit b side=germans type=zeppelin");
    assert_eq!(game.refuse("next").message(), "there is no type `zeppelin`");
}

#[test]
fn absurd_stats_set_by_hand_do_no_harm() {
    let mut game = duel("", "range=1000000000 strength=-5", "strength=1000000000 armor=-1000000000");
    game.play("set b hits 1000000000; dice auto; cards auto; fire a b 999 = 99 none; track clock 1000000000; next");
    assert_eq!(game.unit("b").stat("hits"), 0);
}

#[test]
fn only_legal_orders_are_offered() {
    let offered = |game: &TestGame| {
        let offers = game.session.position().game().unwrap().offers(game.state());
        let units =
            |offer: &crate::referee::Offer| offer.choices.get("unit").map(|units| units.join(",")).unwrap_or_default();
        offers.iter().map(|offer| format!("{} {}", offer.verb, units(offer)).trim().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(offered(&road("", "")), ["next"]);
    assert_eq!(offered(&road("", "next = 8 4; move stuart 3 = none; move firefly = none")), ["move firefly", "next"]);
    assert_eq!(
        offered(&road("", "next = 10 10; next = 1 1; reveal h2 = lynx")),
        ["move h2", "fire h2", "reveal", "next"]
    );
}

#[test]
fn a_player_is_not_asked_what_the_map_shows_but_can_correct_it() {
    let start = |options, company| {
        let mut game = road(options, "next = 1 1");
        game.session.keep_company(company);
        game
    };
    // From 24,17 the markers at 11,26 and 32,33 are within 20 inches, and the second is 18 away, in the farmhouse.
    let mut game = start("", Company::Player).after("move stuart to 24,17 = none fire lynx");
    assert!(game.state().pending.as_ref().unwrap().text.starts_with("Lynx at Stuart, 18\":"));
    let asked = start("", Company::Program).after("move stuart to 24,17 = h1,h2 none fire lynx 18 no");
    assert_eq!(game.state().units, asked.state().units);

    let sighting = game.session.entries(game.session.head()).map(Result::unwrap).find(|entry| entry.input == "h1,h2");
    let correction = Correction::amend(sighting.unwrap().n, "none");
    game.session.write(|session| correction.plan(session)).unwrap();
    assert_eq!((game.asks(), game.unit("h2").has("marker")), (None, true));

    assert_eq!(start("measure=ask", Company::Player).after("move stuart to 24,17").asks(), Some("seen_by"));
    assert_eq!(start("", Company::Player).after("move stuart 3").asks(), Some("seen_by"));
}
