use super::*;

const LAST_STAND: &str = "remove red2; remove red3; place rifles parlour; place red1 kitchen; place mg stairs; \
    place tommies coal; next = 0 0; allot rifles 1; storm rifles kitchen = 6 1";
const TEAMS: &str = "team alpha side=germans rifles=2 tommies=2 grenade=2; team bravo side=germans rifles=5; \
    team ivan side=soviets rifles=4; unit yuri side=soviets";

#[test]
fn with_next_door_empty_the_last_defenders_are_cut_off() {
    let game = house(LAST_STAND);
    assert_eq!((game.unit("red1").fate.as_deref(), game.winner()), (Some("surrendered"), Some("germans")));
}

#[test]
fn soviets_who_hold_next_door_fall_back_there_and_may_counterattack() {
    let game = || game("next_door=held", LAST_STAND);
    assert_eq!((room(&game(), "red1"), game().asks()), ("bakery".into(), Some("counterattack")));
    assert_eq!(game().after("no").winner(), Some("germans"));

    let mut game = game().after("yes; next = 1 1");
    assert_eq!((achtung(&game), game.state().active.as_deref()), ((10, 13), Some("soviets")));
    assert_eq!(room(&game, "fresh1"), "bakery");
    game.play("next; allot rifles 1");
    breaks_a_rule(&mut game, "storm rifles bakery", "outside the building");
    game.play("next = 0 0; next; next = 0 0; next; next");
    assert_eq!((game.winner(), game.state().turn), (Some("germans"), 4));
}

#[test]
fn a_counterattack_wins_by_clearing_the_building_in_its_turn() {
    let mut game = game("next_door=held", LAST_STAND).after("yes; remove mg; remove tommies; set rifles schnell 1");
    game.play("next = 0 0; allot fresh1 1; storm fresh1 kitchen = 3 3");
    assert_eq!(game.winner(), Some("soviets"));
}

#[test]
fn the_players_own_game_waits_for_its_forces_and_fills_in_their_stats() {
    assert!(game("scenario=own", "").refuse("next").message().contains("no teams yet"));
    let game = game("scenario=own", TEAMS).after("unit oleg side=soviets rifles=2 tommies=1; next = 0 0");
    assert_eq!(["yuri", "oleg"].map(|id| (stat(&game, id, "men"), stat(&game, id, "schnell"))), [(4, 8), (3, 7)]);
}

#[test]
fn the_players_own_rooms_are_held_to_their_doors() {
    let plan = "room yard kind=street; room hall doors=yard; room vault doors=hall";
    let mut game = game("scenario=own", plan).after(TEAMS).after("place alpha yard; next = 0 0; allot alpha 3");
    breaks_a_rule(&mut game, "move alpha vault", "opens into the hall");
    assert!(game.refuse("move alpha attic").message().contains("no room"));
    game.play("move alpha ha; storm alpha va = ivan 4 1");
    assert_eq!(game.unit("ivan").fate.as_deref(), Some("surrendered"));
}

#[test]
fn without_a_plan_rooms_and_doors_are_learnt_from_the_orders() {
    let mut game = game("scenario=own", TEAMS).after("next = 0 0; allot alpha 3; move alpha hall");
    game.play("storm alpha kitchen = ivan 1 3");
    assert_eq!(game.state().board.room("hall").unwrap().doors, ["kitchen"]);
    game.play("storm alpha kitchen = 2 1");
    assert_eq!(game.asks(), Some("way_out"));
    game.play("yes");
    assert_eq!([room(&game, "alpha"), room(&game, "ivan")], ["kitchen", ""]);
}

#[test]
fn the_policy_finishes_games_in_which_nobody_has_a_position() {
    for plan in ["", "room yard kind=street; room hall doors=yard; room vault doors=hall"] {
        let game = TestGame::seeded("rattenkrieg", "scenario=own", "1", Roller::Auto).after(plan).after(TEAMS);
        let (rules, mut stream) = (game.session.position().game().unwrap(), Stream::keyed(&[plan]));
        let wins = (0..40).filter(|_| {
            let mut state = game.state().clone();
            play_out(&**rules, &mut state, &mut stream, 1000).unwrap();
            state.result.unwrap().winner.unwrap() == "germans"
        });
        assert!(wins.count() > 10, "{plan}");
    }
}
