use super::*;

#[test]
fn each_counter_adds_what_the_chart_says() {
    assert_eq!(edge("", "storm rifles parlour"), 0);
    for (counter, adds) in [("grenade", 2), ("petrol", 2), ("smoke", 0), ("satchel", 3), ("flame", 4)] {
        assert_eq!(edge(&format!("set rifles {counter} 1"), &format!("storm rifles parlour {counter}")), adds);
    }
}

#[test]
fn hold_is_worth_one_unless_there_is_smoke_or_the_team_storms() {
    assert_eq!(edge("tag red1 +hold", "storm rifles parlour"), -1);
    assert_eq!(edge("tag red1 +hold; set rifles smoke 1", "storm rifles parlour smoke"), 0);
    assert_eq!(edge("tag rifles +hold", "fire rifles parlour"), 1);
    assert_eq!(edge("tag rifles +hold", "storm rifles parlour"), 0);
}

#[test]
fn tools_help_at_close_quarters_and_hurt_against_tommy_guns() {
    assert_eq!(edge("", "tools rifles; storm rifles parlour grenade"), 4);
    assert_eq!(edge("tag red1 +hold", "storm rifles parlour tools"), -3);
    assert_eq!(edge("tag red1 +hold; set red1 tommies 0", "storm rifles parlour tools"), 1);
    assert_eq!(edge("tag red1 +tools", "storm rifles parlour"), -2);
    assert_eq!(edge("tag red1 +tools", "fire rifles parlour"), 0);
    assert_eq!(edge("tag red1 +tools; set rifles tommies 1", "storm rifles parlour"), 2);
    breaks_a_rule(&mut at_the_door("", "tag rifles +tools"), "fire rifles parlour", "slung");
}

#[test]
fn schnell_over_eleven_only_absorbs_losses() {
    assert_eq!(edge("set rifles schnell 14", "storm rifles parlour"), 1);
    let game = at_the_door("", "set rifles schnell 14").after("storm rifles parlour = 1 5");
    assert_eq!(stat(&game, "rifles", "schnell"), 11);
}

#[test]
fn a_flamethrowers_fourth_use_is_refused() {
    let mut game = house("team torch side=germans flamers=1 rifles=2 place=street; next = 0 0; allot torch 4");
    game.play("storm torch shop flame; storm torch hall flame; storm torch stairs flame");
    breaks_a_rule(&mut game, "storm torch cellar flame", "no flame left");
}

#[test]
fn a_grenade_is_gone_after_use_and_tools_are_not() {
    let mut game = at_the_door("", "set rifles grenade 1").after("tools rifles; storm rifles parlour grenade = 1 5");
    assert!(stat(&game, "rifles", "grenade") == 0 && game.unit("rifles").has("tools"));
    breaks_a_rule(&mut game, "storm rifles parlour grenade", "no grenade left");
}

#[test]
fn the_loser_gives_ground_and_only_a_storm_takes_it() {
    for (order, ends_in) in [("storm", "parlour"), ("fire", "hall")] {
        let game = at_the_door("", "").after(&format!("{order} rifles parlour = 5 1"));
        assert_eq!([room(&game, "rifles"), room(&game, "red1")], [ends_in, "kitchen"]);
        assert_eq!((stat(&game, "red1", "schnell"), stat(&game, "red1", "men")), (6, 3));
    }
    let game = at_the_door("", "").after("storm rifles parlour = 1 3");
    assert_eq!([room(&game, "rifles"), room(&game, "red1")], ["hall", "parlour"]);
    assert_eq!((stat(&game, "rifles", "schnell"), stat(&game, "rifles", "men")), (8, 5));
}

#[test]
fn a_whole_room_that_is_cut_off_surrenders() {
    let game = at_the_door("", "place mg kitchen; place red3 parlour").after("storm rifles parlour = 2 1");
    assert_eq!(["red1", "red3"].map(|id| game.unit(id).fate.as_deref()), [Some("surrendered"); 2]);
    assert_eq!((stat(&game, "red1", "schnell"), stat(&game, "red3", "schnell"), achtung(&game)), (9, 8, (10, 5)));
}

#[test]
fn an_element_at_nought_is_destroyed_and_costs_an_achtung() {
    let game = at_the_door("", "set red1 schnell 5").after("storm rifles parlour = 1 2");
    assert_eq!((stat(&game, "red1", "schnell"), achtung(&game)), (1, (10, 7)));
    let game = at_the_door("", "set red1 schnell 5").after("storm rifles parlour = 1 1");
    assert_eq!((game.unit("red1").fate.as_deref(), achtung(&game)), (Some("destroyed"), (10, 6)));
    assert_eq!(game.after("next").state().track("impulses"), 6);
}

#[test]
fn a_team_on_hold_reacts_once_a_turn_and_can_throw_the_newcomer_back() {
    let mut game = house("set red1 schnell 11; set rifles schnell 10; set mg schnell 9; tag red1 +hold");
    game.play("next = 0 0; allot mg 1 rifles 1 tommies 1; move mg hall = no");
    game.play("move rifles hall = grenade 1 5");
    assert_eq!(stat(&game, "red1", "grenade"), 0);
    game.play("move tommies hall");
    assert_eq!(game.asks(), None);
    game.play("next; next = 0 0; allot mg 2; move mg shop; move mg hall = fire 1 1");
    assert_eq!(game.state().pending.as_ref().unwrap().default, Some("shop".into()));
    game.play("ok");
    assert_eq!([room(&game, "mg"), room(&game, "rifles")], ["shop", "hall"]);
}

#[test]
fn carriers_drop_their_load_or_pay_one_for_each_counter() {
    let laden = "tag red1 +carriers; set red1 grenade 2; set red1 smoke 1";
    assert_eq!(edge(laden, "storm rifles parlour; no"), 3);
    assert_eq!(edge(laden, "storm rifles parlour; yes"), 0);
    assert_eq!(stat(&at_the_door("", laden).after("storm rifles parlour = yes"), "red1", "grenade"), 0);
}

#[test]
fn the_player_can_give_each_outcome_from_the_full_rules() {
    let game = at_the_door("combat=ask", "").after("storm rifles parlour grenade = rifles 4");
    assert_eq!((stat(&game, "red1", "schnell"), room(&game, "rifles")), (6, "parlour".into()));
    let game = at_the_door("combat=ask", "").after("storm rifles parlour = neither; fire rifles parlour = red1 10");
    assert_eq!((stat(&game, "red1", "schnell"), game.unit("rifles").in_play()), (10, false));
}

#[test]
fn simulated_fights_agree_with_odds_worked_by_hand() {
    // With one impulse and one turn, the Germans win only if one storm at +2 beats a team that is cut off.
    // The defender's die must be at most one higher, which is 26 throws of the 36.
    let alone = "remove red2; remove red3; remove mg; remove tommies; place red1 boiler; place rifles cellar";
    let level = "set rifles schnell 10; set red1 schnell 10; set rifles satchel 0; set red1 grenade 0";
    let game =
        game("turns=1", &format!("{alone}; {level}; next = 0 7")).after("next; allot rifles 1; track impulses 0");
    let (rules, mut stream) = (game.session.position().game().unwrap(), Stream::keyed(&["odds"]));
    let wins = (0..3600).filter(|_| {
        let mut state = game.state().clone();
        play_out(&**rules, &mut state, &mut stream, 10).unwrap();
        state.result.unwrap().winner.unwrap() == "germans"
    });
    // The standard deviation is 27.
    assert!((2510..=2690).contains(&wins.count()));
}
