use crate::dice::Stream;
use crate::error::ErrorKind;
use crate::event::Roller;
use crate::play::testing::TestGame;
use crate::referee::play_out;
use crate::rules::Rules;

fn game(options: &str, lines: &str) -> TestGame {
    TestGame::new("rattenkrieg", options).after(lines)
}

fn house(lines: &str) -> TestGame {
    game("", lines)
}

/// The Germans have the move, and the rifles are in the hall. They and red1 in the parlour both have SCHNELL! 10.
fn at_the_door(options: &str, before: &str) -> TestGame {
    let level = "place rifles hall; set rifles schnell 10; set red1 schnell 10";
    game(options, &format!("{level}; {before}; next = 0 0; allot rifles 6"))
}

fn stat(game: &TestGame, unit: &str, stat: &str) -> i64 {
    game.unit(unit).stat(stat)
}

fn room(game: &TestGame, unit: &str) -> String {
    game.unit(unit).place.as_ref().map(ToString::to_string).unwrap_or_default()
}

fn achtung(game: &TestGame) -> (i64, i64) {
    (game.state().track("germans.achtung"), game.state().track("soviets.achtung"))
}

#[track_caller]
fn breaks_a_rule(game: &mut TestGame, line: &str, saying: &str) {
    let error = game.refuse(line);
    assert_eq!(error.kind(), ErrorKind::Rule, "{error}");
    assert!(error.message().contains(saying), "{error}");
}

/// How far the rifles beat red1 by, when the dice are level. Less than 0 if they lose.
fn edge(before: &str, order: &str) -> i64 {
    let mut game = at_the_door("", before);
    let lead = |game: &TestGame| stat(game, "rifles", "schnell") - stat(game, "red1", "schnell");
    let at_first = lead(&game);
    game.play(&format!("{order}; 3; 3"));
    lead(&game) - at_first
}

mod forces {
    use super::*;

    #[test]
    fn two_riflemen_and_two_tommy_gunners_make_ten_or_fourteen_as_pioneers() {
        let mut game = house("team plain side=germans rifles=2 tommies=2");
        assert_eq!((stat(&game, "plain", "schnell"), stat(&game, "plain", "men")), (10, 4));
        let reply = game.play("team sappers side=germans rifles=2 tommies=2 pioneers");
        assert_eq!(stat(&game, "sappers", "schnell"), 14);
        assert!(reply.contains("counts as 11"), "{reply}");
    }

    #[test]
    fn a_light_machine_gun_is_five_and_a_specialist_is_a_rifleman() {
        let game = house("team a side=soviets lmg=1 rifles=2; team b side=germans specialists=3 flamers=1");
        assert_eq!([stat(&game, "a", "schnell"), stat(&game, "b", "schnell"), stat(&game, "b", "flame")], [9, 8, 3]);
    }

    #[test]
    fn a_team_is_three_to_five_men_or_one_leader() {
        let mut game = house("team a side=germans rifles=3; team b side=germans rifles=5");
        breaks_a_rule(&mut game, "team c side=germans rifles=2", "3 to 5 men");
        breaks_a_rule(&mut game, "team c side=germans rifles=6", "3 to 5 men");
        game.play("team boss side=germans leader schnell=9");
        assert_eq!((stat(&game, "boss", "men"), stat(&game, "boss", "schnell")), (1, 9));
        for taken in ["mg", "storm", "soviets"] {
            assert!(game.refuse(&format!("team {taken} side=germans rifles=3")).message().contains("taken"));
        }
    }

    #[test]
    fn the_pioneer_platoon_has_its_published_strength() {
        // A leader and four runners, three sections' leaders and MG34 teams, then 5 + 5, 5 + 5 and 8 + 1 + 2.
        let game = game("scenario=pioneers", "");
        let men: i64 = game.state().units_of("germans").map(|unit| unit.stat("men")).sum();
        assert_eq!((men, stat(&game, "flamers", "flame")), (5 + 3 * 4 + 10 + 10 + 11, 2 * 3));
    }

    #[test]
    fn a_rolled_attacker_is_raised_to_lead_by_three() {
        assert_eq!(achtung(&house("")), (10, 7));
        for (dice, expected) in
            [("5 5 3 3", (10, 6)), ("5 5 3 4", (10, 7)), ("5 4 3 4", (10, 7)), ("2 2 5 5", (13, 10))]
        {
            assert_eq!(achtung(&game("achtung=rolled", dice)), expected, "{dice}");
        }
    }

    #[test]
    fn each_face_deals_its_counter_in_place_of_the_scenarios() {
        let game = game("counters=random", "1 1; 1 2; 1 3; 1 4; 1 5; 6 6");
        let counters = |unit| ["grenade", "petrol", "smoke", "satchel"].map(|counter| stat(&game, unit, counter));
        let dealt = ["mg", "rifles", "tommies", "red1", "red2", "red3"].map(counters);
        assert_eq!(dealt, [[0, 0, 0, 0], [1, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 2]]);
        assert_eq!(game.after("next").asks(), Some("bid"));
    }

    #[test]
    fn next_door_is_settled_before_achtung() {
        assert_eq!(game("achtung=rolled next_door=rolled", "").asks(), Some("next_door"));
        assert!(game("next_door=rolled", "").play("3").starts_with("Next door is empty"));
        assert!(game("next_door=rolled", "").play("4").starts_with("The Soviets hold next door"));
    }

    #[test]
    fn every_ready_made_room_is_on_the_plan_and_has_a_door() {
        for scenario in ["house", "pioneers"] {
            let game = game(&format!("scenario={scenario}"), "");
            let (board, plan) = (&game.state().board, super::super::building::Plan::of(game.state()));
            for (number, room) in board.rooms.iter().enumerate() {
                assert!(room.corners.is_some() && !plan.doors(number).is_empty(), "{room:?}");
                assert!(room.doors.iter().all(|door| board.room(door).is_some()), "{room:?}");
            }
        }
    }

    #[test]
    fn edited_rules_that_cannot_be_played_are_refused_by_name() {
        for (from, to, named) in [
            ("lead = 3", "lead = 9223372036854775807", "achtung.lead"),
            ("name = \"flame\"", "name = \"flames\"", "`flame`"),
            ("name = \"nothing\"", "name = \"vodka\"", "`vodka`"),
        ] {
            let rules = Rules::from_toml(&super::super::KIND.rules.replace(from, to)).unwrap();
            assert!(crate::games::build(&rules).err().unwrap().message().contains(named), "{to}");
        }
    }
}

mod impulses {
    use super::*;

    fn mover(game: &TestGame) -> (&str, i64) {
        (game.state().active.as_deref().unwrap(), game.state().track("impulses"))
    }

    #[test]
    fn seven_impulses_go_two_two_and_three() {
        let mut game = house("next; 3; 2");
        breaks_a_rule(&mut game, "allot mg 2 rifles 2 tommies 4", "3 impulses are left");
        breaks_a_rule(&mut game, "allot red1 1", "the Germans have the move");
        assert_eq!(game.play("allot mg 2 rifles 2 tommies 3"), "Turn 1 of 5, Germans: mg 2, rifles 2, tommies 3.");
        breaks_a_rule(&mut game, "allot mg 1", "0 impulses are left");
    }

    #[test]
    fn the_attacker_wins_ties_and_only_the_winner_pays() {
        assert_eq!(mover(&house("next = 2 2")), ("germans", 8));
        let mut game = house("next = 2 3");
        assert_eq!(mover(&game), ("soviets", 4));
        game.play("next");
        assert_eq!((mover(&game), achtung(&game)), (("germans", 10), (10, 7)));
    }

    #[test]
    fn a_bid_cannot_pass_the_sides_achtung() {
        let mut game = house("next");
        game.refuse("11");
        game.play("10");
        game.refuse("8");
    }

    #[test]
    fn no_element_gets_more_than_its_schnell_even_in_instalments() {
        let mut game = house("set mg schnell 3; next = 0 0; allot mg 2; hold mg; hold mg");
        breaks_a_rule(&mut game, "allot mg 2", "SCHNELL! of 3");
        game.play("allot mg 1");
        let mut game = house("set mg schnell 14; track germans.achtung 20; next = 0 0");
        breaks_a_rule(&mut game, "allot mg 12", "SCHNELL! of 11");
        game.play("allot mg 11");
    }

    #[test]
    fn each_order_takes_an_impulse_and_unused_ones_lapse() {
        let mut game = house("next = 0 0; allot mg 1 rifles 2; move mg hall");
        breaks_a_rule(&mut game, "hold mg", "`allot mg 1`");
        game.play("next; next = 0 0");
        assert_eq!((game.state().turn, mover(&game)), (2, ("germans", 10)));
        breaks_a_rule(&mut game, "hold rifles", "no impulse");
    }

    #[test]
    fn with_free_sharing_orders_draw_on_the_sides_impulses_up_to_schnell() {
        let mut game = game("sharing=free", "set mg schnell 2; next = 7 0; move mg hall; hold mg");
        breaks_a_rule(&mut game, "move mg shop", "no impulse");
        game.play("hold rifles");
        breaks_a_rule(&mut game, "hold tommies", "no impulse");
    }

    #[test]
    fn abandoned_bids_are_asked_again_in_the_same_turn() {
        assert_eq!(house("next; abandon; next = 1 0").state().turn, 1);
    }

    #[test]
    fn the_defender_wins_when_the_last_turn_ends() {
        let mut game = game("turns=2", "next = 0 0; next; next = 0 0; next");
        assert!(game.state().result.is_none());
        game.play("next");
        assert_eq!((game.winner(), game.state().turn), (Some("soviets"), 2));
    }
}

mod fights {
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
        let mut game =
            at_the_door("", "set rifles grenade 1").after("tools rifles; storm rifles parlour grenade = 1 5");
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
}

mod orders {
    use super::*;

    #[test]
    fn a_move_needs_a_door_and_a_room_free_of_the_enemy() {
        let mut game = at_the_door("", "");
        breaks_a_rule(
            &mut game,
            "move rifles garret",
            "opens into the street, the shop, the parlour and the stairwell",
        );
        breaks_a_rule(&mut game, "move rifles parlour", "`storm rifles parlour`");
        breaks_a_rule(&mut game, "fire rifles shop", "no enemy");
        assert_eq!(room(&game.after("force move rifles garret"), "rifles"), "garret");
    }

    #[test]
    fn counters_pass_between_adjacent_teams_when_both_are_on_hold() {
        let mut game = at_the_door("", "place tommies garret; tag tommies +hold").after("allot mg 1");
        breaks_a_rule(&mut game, "pass satchel rifles mg", "Rifle team is not");
        game.play("hold rifles");
        breaks_a_rule(&mut game, "pass satchel rifles mg", "MG34 team is not");
        breaks_a_rule(&mut game, "pass satchel rifles tommies", "adjacent");
        game.play("hold mg; pass satchel rifles mg");
        assert_eq!((stat(&game, "rifles", "satchel"), stat(&game, "mg", "satchel")), (0, 1));
        assert_eq!(game.refuse("pass grenade rifles red1").kind(), ErrorKind::Input);
    }

    #[test]
    fn carriers_fetch_a_load_from_outside() {
        let mut game = house("tag mg +carriers; next = 0 0; allot mg 5 rifles 1");
        breaks_a_rule(&mut game, "fetch rifles grenade", "not a carrying team");
        breaks_a_rule(&mut game, "fetch mg satchel 3", "can carry 4");
        assert_eq!(stat(&house("tag mg +carriers; next = 0 0; allot mg 1; fetch mg satchel"), "mg", "satchel"), 2);
        game.play("move mg hall");
        breaks_a_rule(&mut game, "fetch mg satchel", "outside");
    }

    #[test]
    fn a_leader_rallies_a_team_in_his_room_up_to_what_it_began_with() {
        let mut game = at_the_door("", "team boss side=germans leader place=street");
        game.play("allot boss 4; storm rifles parlour = 1 2");
        breaks_a_rule(&mut game, "rally boss rifles", "same room");
        game.play("move boss hall; rally boss rifles");
        assert_eq!(stat(&game, "rifles", "schnell"), 10);
        breaks_a_rule(&mut game, "rally boss rifles", "started with");
        breaks_a_rule(&mut game, "rally rifles boss", "no leader or medic");
    }

    #[test]
    fn only_what_can_be_done_is_offered() {
        let game = at_the_door("", "");
        let offers = game.session.position().game().unwrap().offers(game.state());
        let verbs: Vec<_> = offers.iter().map(|offer| offer.verb.as_str()).collect();
        assert_eq!(verbs, ["allot", "move", "storm", "fire", "hold", "tools", "next"]);
        assert_eq!(offers[1].choices.get("room").unwrap(), &["street", "shop", "stairs"]);
        assert_eq!(offers[2].choices.get("room").unwrap(), &["parlour"]);
        assert_eq!(offers[2].choices.get("unit").unwrap(), &["rifles"]);
    }
}

mod buildings {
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
}
