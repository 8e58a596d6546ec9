//! Scores, ground, joint actions, tests, re-rolls, allies, players and kinds, as a report tells them.

use super::*;
use crate::event::Roller;

/// The battle as each of several seeds words it, in lower case.
fn tellings(lines: &str) -> Vec<String> {
    let game = |seed: u32| TestGame::seeded("freeform", "", &seed.to_string(), Roller::Table).after(FORCES);
    (0..6).map(|seed| battle(&game(seed).after(lines)).to_lowercase()).collect()
}

fn table_in(game: &TestGame, part: Part) -> Vec<String> {
    let document = document(game);
    let table =
        blocks_of(&document, part).find_map(|block| if let Block::Table(own) = block { Some(own) } else { None });
    let table = table.unwrap();
    [&table.header].into_iter().chain(&table.rows).map(|row| row.join("|")).collect()
}

#[test]
fn the_score_table_adds_up_to_the_final_score() {
    let game = skirmish("score germans 1; turn; score british +3 for the bridge; score germans +2 for the bridge")
        .after("turn; score british -1 for a lost officer; score germans 7");
    assert_has(&markdown(&game), "The score so far is 7 to the Germans and 2 to the British.");
    let game = game.after("end germans");
    assert_eq!(
        table_in(&game, Part::Result),
        [
            "Turn|British|Germans|For",
            "Start|0|1|–",
            "1|3|3|British +3 for the bridge; Germans +2 for the bridge",
            "2|2|7|British -1 for a lost officer"
        ]
    );
    assert_has(&quick().short().text(&game.session).unwrap(), "by 7 points to 2.");
    assert_has(&battle(&game), "lost a point for a lost officer");
    assert!(!markdown(&skirmish("turn; end draw")).contains("score"));
}

#[test]
fn ground_changes_hands_in_the_order_that_it_did() {
    let lines = "turn; rifles fire gren -2; bren fire stug -1; held hill by stug; held hill by gren; held hill by bren";
    for story in tellings(lines) {
        assert!(story.rfind("stug").unwrap() < story.rfind("bren team").unwrap(), "{story}");
        assert_eq!(story.matches("the hill").count(), 3, "{story}");
    }
    let game = skirmish(lines).after("held Pegasus Bridge british; held objective 2 none; end british");
    assert_has(&markdown(&game), "At the end the British held the hill and Pegasus Bridge.");
}

#[test]
fn a_joint_action_is_one_deed_and_each_actor_keeps_its_own_losses() {
    for story in tellings("turn; rifles+bren assault gren -3 bren -1") {
        assert_eq!(story.matches("1 section and the bren team").count(), 1, "{story}");
        assert_eq!((story.matches("three men").count(), story.matches("a man").count()), (1, 1), "{story}");
        assert!(!story.contains("and the bren team lost"), "{story}");
    }
    for story in tellings("turn; rifles+bren withdraw to the mill") {
        assert!(story.contains("1 section and the bren team") && story.matches("the mill").count() == 1, "{story}");
    }
}

#[test]
fn a_test_without_dice_has_no_odds() {
    for story in tellings("turn; test rifles morale passed; turn; test gren \"order test\" failed +pinned") {
        assert!(story.contains("order test") && story.contains("pinned down"), "{story}");
        assert!(!["odds", "tested", "test test"].iter().any(|wrong| story.contains(wrong)), "{story}");
    }
    assert_has(
        &tellings("turn; test rifles+bren nerve failed")[0],
        "1 section and the bren team failed their nerve test.",
    );
}

#[test]
fn a_reroll_is_told_by_its_new_faces_and_listed_with_its_old() {
    let game = skirmish("turn; roll 2d6 by rifles for morale need 7- = 6 5; reroll 6 = 1");
    assert_has(&battle(&game), "1 Section passed its morale test on a re-roll.");
    assert!(!battle(&game).contains("failed"));
    let text = quick().with_rolls().text(&game.session).unwrap();
    assert!(text.contains("11 (6 5)") && text.contains("6 (1 5)"), "{text}");
}

#[test]
fn allies_share_the_win_and_their_heaviest_blow_is_to_neither() {
    let game = skirmish("side french; unit maquis side=french men=9; turn; gren fire maquis -9")
        .after("turn; rifles fire gren -5; end british french");
    assert_has(&prose(blocks_of(&document(&game), Part::Result)).join(" "), "the British and the French");
    let text =
        quick().phrases("[[line]]\non = '@turning_point'\nsay = 'For {{ loser }}, {{ gist }}.'").text(&game.session);
    assert_has(&text.unwrap(), "For the Germans, the grenadiers lost five men.");
}

#[test]
fn players_kinds_and_whose_go_it_is_are_told() {
    let game = skirmish("player british Anna; player germans Ben; unit edda side=british hp=9; kind edda person")
        .after("turn; active germans; gren fire edda -2; test edda morale failed +pinned");
    assert_has(&markdown(&game), "Anna's British took on Ben's Germans.");
    assert_has(&markdown(&game), "Edda (9 hit points)");
    let story = battle(&game).to_lowercase();
    assert!(story.contains("the germans went first") || story.contains("the germans had the first move"), "{story}");
    assert!(!["the edda", " it ", " its "].iter().any(|wrong| story.contains(wrong)), "{story}");
}

#[test]
fn a_cause_is_told_in_the_players_words() {
    let story = battle(&skirmish("turn; rifles -2 cause=\"a mine\"; stug fate=destroyed cause=\"a stray shell\""));
    assert_has(&story, "1 Section lost two men to a mine.");
    assert_has(&story, "StuG was destroyed by a stray shell.");
}

#[test]
fn the_harm_of_a_joint_action_is_credited_to_no_one_of_its_actors() {
    let text = markdown(&skirmish("turn; rifles fire stug -1; turn; bren+rifles assault gren -9; end british"));
    assert_has(&text, "Destroyed (Bren team and 1 Section, turn 2)");
    assert!(
        !["accounted for", "dealt with", "disposed of", "put paid to", "accounts for"]
            .iter()
            .any(|wrong| text.contains(wrong)),
        "{text}"
    );
}

#[test]
fn a_player_called_me_is_the_writer() {
    assert_has(&markdown(&skirmish("player british me; turn; bren fire gren 0")), "My British took on the Germans.");
    assert_has(&battle(&skirmish("player british me; turn; gren fire rifles -1; bren fire stug -1")), "My Bren team");
    assert_has(&markdown(&skirmish("player british me; objective british Hold on; turn")), "I played the British.");
}

#[test]
fn ground_taken_in_a_sentence_is_told_once() {
    for story in tellings("turn; 1 Section takes the hill; turn; The Grenadiers seize the hill, losing two men") {
        assert_eq!((story.matches("the hill").count(), story.matches("two men").count()), (2, 1), "{story}");
        assert!(!story.contains('(') && !story.contains("held"), "{story}");
    }
    for story in tellings("turn; 1 Section and the Bren team hold objectives 1 and 2") {
        assert_eq!(story, "1 section and the bren team held objectives 1 and 2.");
    }
}

#[test]
fn another_deed_is_told_beside_the_ground() {
    for (deed, kept) in [("search! \"the barn\"", "searched"), ("take! \"the flag\"", "the flag")] {
        assert_has(&tellings(&format!("turn; rifles {deed}; held barn by rifles"))[0], kept);
    }
}

#[test]
fn a_sentences_verb_agrees_with_its_units_and_is_not_said_twice() {
    let story = battle(&skirmish("turn; The Grenadiers are in the lane; The Bren team knocks out the StuG"));
    assert_has(&story, "he Grenadiers were in the lane.");
    assert_eq!(story.matches("knocked").count(), 1, "{story}");
    let story = battle(&skirmish("unit emden side=germans hull=9; turn; The Bren team sinks Emden"));
    assert!(story.contains("sank Emden.") && !story.contains("sunk"), "{story}");
}

#[test]
fn dice_that_name_nobody_do_not_part_an_attack_from_its_losses() {
    let plain = tellings("turn; rifles fire grenadiers; -2");
    for dice in ["roll 3d6 = 1 4 5", "roll 3d6>=4 for hit = 1 2 2; reroll 1 2 = 6 6; roll 2d6 = 5 5"] {
        assert_eq!(tellings(&format!("turn; rifles fire grenadiers; {dice}; -2")), plain, "{dice}");
    }
}

#[test]
fn the_rest_of_a_sentence_runs_on_from_its_verb() {
    for (line, told) in [
        ("The Bren team reaches the ford", "reached the ford."),
        ("The Bren team charges the Grenadiers on the riverbank", "the grenadiers on the riverbank."),
        ("bren reach! \"at last\"", "reached at last."),
    ] {
        tellings(&format!("turn; {line}")).iter().for_each(|story| assert_has(story, told));
    }
}

#[test]
fn the_toll_counts_units_whatever_their_strength_is_in() {
    let game = TestGame::new("freeform", "")
        .after("unit rifles side=british men=8; unit sherman side=british; unit piat side=british")
        .after("unit hussars side=french; unit lancers side=french; turn")
        .after("adjust rifles men -4; remove sherman destroyed; hussars -2; remove hussars destroyed; end draw");
    assert_has(&markdown(&game), "By the end the British had lost the Sherman. The French had lost the Hussars.");
    let unfinished = markdown(&game.after("undo"));
    assert_has(&unfinished, "The British had lost one of their three units and the French one of their two.");
}
