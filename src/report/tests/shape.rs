//! The shape of a story: what its opening promises, what it builds to, and who has the credit.

use super::*;

const TOMB: &str = "Heroes (me): Brand (14 hp), Mira (8 hp), Pip (9 hp)
Monsters: Ghoul (6 hp), Wight (6 hp), Grukk (20 hp)
Turn 1
Grukk hits Brand for 5 damage
Turn 2
Mira kills the Ghoul
The Wight kills Pip
Brand kills the Wight
Turn 3
Grukk hits Brand for 7 damage
Mira hits Grukk for 9 damage
Turn 4
Brand kills Grukk
Heroes win
I need a lie down.";

fn opening(game: &TestGame) -> String {
    prose(blocks_of(&document(game), Part::Opening)).join(" ")
}

#[test]
fn an_opening_promises_the_losses_and_the_last_fight_but_not_who_wins() {
    let text = opening(&from_notes(TOMB));
    assert_has(&text, "in the game, four would not see the end of it.");
    assert_has(&text, "Brand and Grukk");
    assert!(!text.contains("won") && !text.contains("Mira"), "{text}");
    let unopposed =
        opening(&from_notes(&TOMB.replace("Grukk hits Brand", "Grukk hits Mira").replace("for 7", "for 1")));
    assert!(!unopposed.contains("Grukk"), "{unopposed}");
}

#[test]
fn an_opening_tells_of_a_lead_that_was_lost() {
    let game = |more| skirmish("turn; score germans +4; turn; score british +5").after(more).after("end british");
    assert_has(&opening(&game("turn")), "A lead of four points would not last.");
    assert_has(&opening(&game("rifles advance")), "four points clear, and it would still come down to the last turn.");
    assert_has(&ending(&game("turn")), "the British scraped home, by 5 points to 4. They had been four points down");
}

#[test]
fn the_story_builds_to_the_last_fight_and_the_player_has_the_last_word() {
    let game = from_notes(TOMB);
    let (story, ending) = (battle(&game), ending(&game));
    assert_has(&story, "As the last turn began, Brand was down to two hit points, and Grukk still had eleven.");
    assert_has(&ending, "By the end the Monsters had nothing left to fight with.");
    assert_has(&ending, "Brand, who killed the Wight and finished off Grukk, surviving with just two hit points left.");
    assert!(ending.ends_with("I need a lie down."), "{ending}");
}

#[test]
fn the_costliest_turn_is_announced_only_if_no_other_equals_it() {
    let play = "turn; rifles fire gren -1; turn; remove bren; remove stug; turn; rifles advance; turn";
    assert_has(&battle(&skirmish(play).after("end draw")), "Turn two was the costliest of the game.");
    assert!(!battle(&skirmish(play).after("remove rifles; remove gren; end draw")).contains("costliest"));
}

#[test]
fn the_credit_goes_first_to_the_winner_and_counts_those_who_gave_up() {
    let game = from_notes(
        "Union: Zouaves (8), Rifles (8), Guns (3)\nRebels: Tigers (8), Texans (8), Riders (4)\nTurn 1
        The Riders destroy the Guns\nThe Riders destroy the Rifles\nTurn 2
        The Zouaves charge the Tigers and kill 1\nThe Tigers surrender\nTurn 3
        The Zouaves shoot the Texans and kill 1\nThe Texans flee the table\nUnion win",
    );
    let text = ending(&game);
    assert_has(&text, "the Zouaves, who forced the Tigers to surrender and put the Texans to flight");
    assert!(text.ends_with("On the losing side, the Riders destroyed the Guns and the Rifles."), "{text}");
}

#[test]
fn the_hero_of_the_sample_is_she_who_won_the_last_duel() {
    let text = ending(&from_notes(include_str!("../../../docs/sample-notes.txt")));
    assert_has(&text, "Orla, who took the mill, finished off the Troll and killed Gorm");
}

#[test]
fn nobody_has_the_last_word_if_the_fighting_went_on() {
    let play = "Rats: Mags, Sal\nSaints: Deacon, Halo\nTurn 1\nMags advances\nTurn 2\nSal kills Deacon\n";
    assert_has(&ending(&from_notes(&format!("{play}Rats win"))), "last word");
    assert!(!ending(&from_notes(&format!("{play}Halo kills Sal\nRats win"))).contains("last word"));
}

#[test]
fn a_side_that_is_named_as_the_players_own_is_not_owned_twice() {
    let game = from_notes("My warband is six ratmen led by Skrit\nWatch: Militia (10)\nTurn 1\nSkrit advances");
    assert!(opening(&game).starts_with("My warband "), "{}", opening(&game));
}
