//! The player's own sentences, as a report retells them.

use super::*;

const ARMIES: &str = "British: Able Section (10 men), Hussars (8), Sherman, HMS Amphion, Captain Hale
    Raiders: Grenadiers (10 men), Troll (9 HP), Tiger, Vex (8 HP)";

fn game(lines: &str) -> TestGame {
    let mut game = TestGame::new("freeform", "");
    for line in ARMIES.lines().chain(["Turn 1"]).chain(lines.lines()) {
        game.session.enter(line.trim()).unwrap_or_else(|error| panic!("{line}: {error}"));
    }
    game
}

/// What follows the game's first blood, which has a wording of its own.
fn told(lines: &str) -> String {
    markdown(&game(&format!("The Sherman shoots the Grenadiers and kills one\nTurn 2\n{lines}")))
}

#[test]
fn a_sentence_goes_into_the_past_with_all_that_it_said() {
    for (line, expected) in [
        ("Vex swings her axe at Hale and misses", "Vex swung her axe at Captain Hale and missed."),
        ("Hussars gallop round my right", "Hussars galloped round my right."),
        ("Tiger fires at Sherman, miss", "Tiger fired at the Sherman and missed."),
        ("Sherman hits the Tiger and it blows up", "hit the Tiger, and it blew up."),
        ("Able shoots at the Troll, needs a 4, rolls a 1", "shot at the Troll, needed a 4 and rolled a 1."),
        ("The Troll lumbers onto the bridge", "Troll lumbered onto the bridge."),
        ("Hussars fail morale and flee the table", "Hussars failed their morale test and fled the table."),
        ("Grenadiers pinned", "Grenadiers were pinned"),
        ("The Hussars charge the Grenadiers with lances and sabres", "with lances and sabres."),
        ("Sherman shoots at Vex with the .50 and misses", "with the .50 and missed."),
        ("Able shoots at the Tiger and rolls 6, 5, 2", "and rolled 6, 5, 2."),
        ("Hussars wheel left and lie down behind the crest", "wheeled left and lay down behind the crest."),
        ("Vex attacks Hale, rolling 5, 6 and 6", "rolling 5, 6 and 6."),
        ("Hale rings the church bell", "rang the church bell."),
        ("Able holds the barn as night falls", "held the barn as night fell."),
        ("Grenadiers fail its morale test", "failed their morale test."),
        ("Two Hussars and two Grenadiers are slain", "Two Hussars and two Grenadiers were slain."),
        ("Tiger opens up on Able, kills 3 and they're pinned", "killed three, and they were pinned."),
        ("Able fires at the Tiger, no effect", "fired at the Tiger to no effect."),
    ] {
        assert_has(&told(line), expected);
    }
}

#[test]
fn jotted_figures_become_a_clause() {
    let text = told("Grenadiers open up on Able, 4 hits, 3 dead");
    assert!(
        ["scored four hits and killed three", "scoring four hits and killing three"]
            .iter()
            .any(|own| text.contains(own)),
        "{text}"
    );
}

#[test]
fn saves_and_what_was_left_stay_in_their_sentence() {
    assert_has(&told("Hale charges the Troll, 5 wounds, 2 saved"), "five wounds, two of which were saved");
    assert_has(&told("Hale hits the Troll for 3 damage, 6 left"), "it on six");
}

#[test]
fn a_note_of_what_happened_goes_into_the_past_but_talk_does_not() {
    for (note, expected) in [
        ("The torpedoes arrive", "The torpedoes arrived."),
        ("Hale is not happy", "Hale was not happy."),
        ("The dice never love Hale", "*The dice never love Hale.*"),
        ("The plan works", "*The plan works.*"),
        ("Hale keeps the Hussars at home, reckons Able has it covered", "eckons Able has it covered.*"),
    ] {
        assert_has(&told(&format!("Tiger advances\nnote {note}")), expected);
    }
}

#[test]
fn what_has_just_been_said_is_not_said_again() {
    for (lines, expected) in [
        ("Hussars ride round the Grenadiers\nHussars charge the Grenadiers and kill 2", "Grenadiers, charged them and"),
        ("Hale hits the Troll for 1\nAble hits the Troll for 2", "for one, and Able for two."),
        ("Hale hits the Troll for 1\nThe Troll hits Hale for 2", "the Troll hit back for two."),
        ("Vex fires at Hale for 1\nHale fires at Vex for 2", "Hale fired back for two."),
        (":said \"Hussars charge Vex. They kill 2.\" \"hussars charge vex -2\"", "charged Vex and killed two."),
        ("Hussars charge the Grenadiers and kill 2\nHussars take the ford", "killed two, then took the ford."),
    ] {
        assert_has(&told(lines).replace("Able Section", "Able"), expected);
    }
}

#[test]
fn no_pronoun_leaves_it_open_which_body_of_men_ran() {
    let text = told("Able shoots the Grenadiers, 3 casualties\nThe Grenadiers flee the table");
    assert_has(&text, "he Grenadiers fled the table");
}

#[test]
fn what_cannot_be_retold_stays_in_the_players_voice() {
    assert_has(
        &told("Vex sidles up behind Hale, very friendly"),
        "Vex sidled up behind Captain Hale. *Very friendly.*",
    );
    assert_has(
        &told("Tiger fires at Sherman and misses\nI cannot believe my luck"),
        "missed. *I cannot believe my luck.*",
    );
}

#[test]
fn what_befalls_a_weapon_is_not_said_of_its_owner() {
    assert_has(&told("Vex's gun jams"), "Vex's gun jam");
}

#[test]
fn a_plan_opens_the_paragraph_that_it_explains() {
    let text = told(
        "Grenadiers fire from the upper windows of the mill at Able and kill 2
        Tiger rolls down the lane past the orchard and fires at the Sherman and misses
        My plan now is to go round the left
        Hussars gallop round the left",
    );
    assert_has(&text, "\n\n*My plan now is to go round the left.* ");
}

#[test]
fn a_writer_in_the_past_tense_is_left_alone() {
    let lines = [
        "The Hussars fell back into the corn.",
        "Hale rode over to Able Section, swearing.",
        "The Tiger fired at the Sherman but missed.",
    ];
    let text = markdown(&game(&lines.join("\n")));
    lines.iter().for_each(|line| assert_has(&text, line));
}

#[test]
fn no_count_is_given_that_a_note_may_have_changed() {
    let lines = "Grenadiers shoot Able and kill 5\nHale runs to the barn\nBritish win";
    assert_has(&told(lines), "five");
    let row = |text: &str| Some(text.lines().rfind(|line| line.contains("| Able"))?.replace(' ', ""));
    assert_eq!(row(&told(lines)).unwrap(), "|British|AbleSection|Inaction;5of10left|");
    let text = told(&format!("note A mine kills 2 of Able\n{lines}"));
    assert_eq!(row(&text).unwrap(), "|British|AbleSection|Lossesnotfullyrecorded|");
    assert!(!text.contains("of its ten") && !text.contains("original ten") && !text.contains("only five"), "{text}");
}

#[test]
fn a_heading_is_the_heart_of_the_turn_and_rounds_are_rounds() {
    let text = markdown(&game(
        "Hussars advance\nRound 2\nHale charges the Troll, rolls a 6 and slays it\nBritish score 2\nBritish win",
    ));
    assert_has(&text, "Hale slays the Troll (British 2, Raiders 0)");
    assert_has(&text, "After two rounds");
}

#[test]
fn what_is_said_with_the_result_is_told_with_it() {
    let text = told("Hale runs to the barn\nResult: marginal British victory. I demand a rematch.");
    let (_, result) = text.split_once("## The result").unwrap();
    assert_has(result, "marginal British victory");
    assert_has(result, "I demand a rematch.*");
}

#[test]
fn whoever_strikes_the_last_blow_is_not_credited_with_the_rest() {
    let text = told("Hale charges the Grenadiers and kills 9\nHale slays the Troll\nAble loses 2 men\nBritish win");
    assert_has(&text, "finished off the Grenadiers");
    assert_has(&text, "(last blow Captain Hale, turn 2)");
    assert_has(&text, "(Captain Hale, turn 2)");
}

#[test]
fn first_blood_is_not_claimed_after_harm_of_another_kind() {
    let text = markdown(&game("The Tiger sets the Sherman on fire\nAble shoots the Grenadiers and kills 2"));
    assert!(!text.to_lowercase().contains("first blood"), "{text}");
}

#[test]
fn a_bare_miss_is_left_out_of_a_busy_turn_unless_it_is_remarked_on() {
    let busy = "Grenadiers shoot Able and kill 3\nHussars charge the Troll for 4 damage\nTiger destroys the Sherman";
    let turn =
        |remark: &str| told(&format!("{busy}\nAmphion fires at Vex and misses{remark}\nTurn 3\nHale runs to the barn"));
    assert!(!turn("").contains("missed"), "{}", turn(""));
    assert_has(&turn("\nI cannot believe my luck"), "missed. *I cannot believe my luck.*");
}

#[test]
fn any_jumble_of_words_is_told_without_a_panic_or_a_stray_mark() {
    const WORDS: &str = "Able Section Hussars Troll Vex the The a and and , , . ! ( ) - 's ' but who then fires fire hit \
        hits kills killed is was it he her them 0 1 4 99999999999 dead miss pinned out down to at on with morale test \
        victory crew all each é 戦 İ \u{e000} \u{e004} lol I my";
    let words: Vec<&str> = WORDS.split_whitespace().collect();
    for seed in 0..150 {
        let (mut game, mut stream) = (game(""), crate::dice::Stream::keyed(&["jumble", &seed.to_string()]));
        for meant in [
            "able-section fire troll -1",
            "hussars advance",
            "vex +pinned",
            "",
            "",
            "troll attack hussars -8",
            "end british",
        ] {
            let length = 1 + stream.below(9);
            let jumble: Vec<&str> = (0..length).map(|_| words[stream.below(words.len() as u32) as usize]).collect();
            let jumble = jumble.join(" ");
            let line =
                if meant.is_empty() { format!("note {jumble}") } else { format!(":said \"{jumble}\" \"{meant}\"") };
            game.session.enter(&line).unwrap_or_else(|error| panic!("{line}: {error}"));
        }
        let text = markdown(&game);
        assert!(!text.contains(['\u{e001}', '\u{e002}', '\u{e003}']), "{text}");
    }
}

#[test]
fn harm_to_each_of_several_is_the_attackers_doing() {
    let text = told("The Troll attacks Able and the Hussars, 2 damage each");
    assert_has(&text, "two damage to each");
}

#[test]
fn a_hero_who_hides_is_still_on_the_roll() {
    assert_has(&told("Hale is hidden\nBritish win"), "| Captain Hale ");
}

#[test]
fn ground_is_not_said_to_be_held_by_those_who_have_left_it() {
    let ending = |then: &str| told(&format!("Grenadiers take the ford\n{then}\nBritish win"));
    assert_has(&ending("Hale runs to the barn"), "At the end the Raiders held the ford.");
    assert!(!ending("Grenadiers retreat to the wood").contains("held the ford"));
}

#[test]
fn a_remark_on_a_whole_deed_does_not_take_the_number_of_its_victims() {
    assert_has(&told("The Sherman shot 2 Grenadiers, which is way above average."), ", which was way above average.");
}

#[test]
fn the_winners_lost_unit_is_not_called_the_whole_price() {
    let text = told("The Tiger destroyed the Sherman.\nThe Grenadiers killed 3 Hussars.\nBritish win");
    assert_has(&text, "had won, but not without losing the Sherman.");
}

#[test]
fn a_side_called_me_is_my_side() {
    let game = TestGame::new("freeform", "").after(
        "side me Me; player me me; side reds Reds; unit mech side=me hp=9; unit tank side=reds hp=9; turn; \
         mech fire tank -2; end me",
    );
    let text = markdown(&game);
    assert!(!text.contains("I played"), "{text}");
    assert_has(&text.to_lowercase(), "my side");
}
