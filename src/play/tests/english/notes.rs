use super::*;
use crate::error::Result;
use crate::play::{Loaded, Script, Sentence, doubts_in, plan_load};

const NOTES: &str = "# Saturday at the club

British:
- Able Section (10 men)
- Baker Section (10 men)

Germans:
- Grenadiers, 10 men

## Turn 1
The rain had kept half the club away. Able fired at the grenadiers and
killed two. They shot back and killed one.

* the section takes the farm
* British win
";

fn script(text: &str) -> Script {
    Script::new("notes.txt", text)
}

fn load(game: &mut TestGame, script: &Script) -> Result<Loaded> {
    game.session.write(|session| plan_load(session, script))
}

fn strengths(game: &TestGame) -> Vec<(&str, i64)> {
    game.state().units.iter().map(|unit| (unit.name.as_str(), unit.stat("men"))).collect()
}

fn noted(game: &TestGame) -> Vec<String> {
    let text = |event| if let Event::Noted { text, .. } = event { Some(text) } else { None };
    game.events().into_iter().filter_map(text).collect()
}

#[test]
fn a_doubt_refuses_the_file_until_it_is_settled_and_stays_settled() {
    let (mut game, mut notes) = (TestGame::new("freeform", ""), script(NOTES));
    let refusal = load(&mut game, &notes).err().unwrap();
    assert!(refusal.details()[0].starts_with("line 14: `the section takes the farm`: Which section"), "{refusal}");
    assert!(game.state().units.is_empty());

    let doubt = doubts_in(&game.session, &notes).unwrap().remove(0);
    notes.settled.push((doubt.sentence, doubt.error.readings()[1].line().to_owned()));
    load(&mut game, &notes).unwrap();
    assert_eq!(strengths(&game), [("Able Section", 9), ("Baker Section", 10), ("Grenadiers", 8)]);
    assert_eq!((game.winner(), noted(&game)), (Some("british"), vec!["The rain had kept half the club away.".into()]));

    load(&mut game, &script(&NOTES.replace("killed two", "killed five"))).unwrap();
    assert_eq!(strengths(&game)[2], ("Grenadiers", 5));
    assert_eq!(game.state().held.get("farm"), Some(&Some("british".into())));
}

#[test]
fn a_line_that_is_said_another_way_keeps_its_own_words_and_stays_settled() {
    for other_way in ["Baker takes the farm", "held farm british"] {
        let (mut game, mut notes) = (TestGame::new("freeform", ""), script(NOTES));
        notes
            .settled
            .push((Sentence { number: 14, text: "the section takes the farm".into(), repeat: 0 }, other_way.into()));
        load(&mut game, &notes).unwrap();
        load(&mut game, &script(NOTES)).unwrap();
        assert!(entries(&game).iter().any(|entry| entry.sentence == "the section takes the farm"), "{other_way}");
        assert_eq!(game.state().held.get("farm"), Some(&Some("british".into())));
    }
}

#[test]
fn doubts_can_be_kept_as_notes() {
    let mut game = TestGame::new("freeform", "");
    let heard = load(&mut game, &Script { keeps_doubts: true, ..script(NOTES) }).unwrap().heard;
    assert_eq!(
        heard.iter().filter(|line| line.doubt.is_some()).map(|line| line.sentence.number).collect::<Vec<_>>(),
        [14]
    );
    assert_eq!(noted(&game).last().unwrap(), "the section takes the farm");
}

#[test]
fn notes_read_the_same_however_they_were_saved() {
    let digest = |text: &str| {
        let mut game = TestGame::new("freeform", "");
        load(&mut game, &Script { keeps_doubts: true, ..script(text) }).unwrap();
        (game.state().digest(), noted(&game))
    };
    for (from, to) in [("\n", "\r\n"), ("\n", "\r"), ("\n", "  \n"), ("- ", "•\t"), (" ", "\u{a0}"), ("- ", "  – ")]
    {
        let (state, notes) = digest(&NOTES.replace(from, to));
        assert_eq!((state, notes.len()), (digest(NOTES).0, 2), "{to:?}");
    }
}

fn loaded(text: &str) -> TestGame {
    let mut game = TestGame::new("freeform", "");
    load(&mut game, &script(text)).unwrap();
    game
}

#[test]
fn an_army_list_gives_each_side_its_player_and_units() {
    let game = loaded(
        "US (me)\n- 2x rifle squad (10 men, BAR)\n- Sherman 75\n\nSam = Orks\n20 Boyz\nDeff Dread aka Kevin\n\nTurn 1\n",
    );
    let units: Vec<_> =
        game.state().units.iter().map(|unit| (unit.side.as_deref().unwrap(), &*unit.name, unit.stat("men"))).collect();
    let rifles = [("us", "Rifle Squad 1", 10), ("us", "Rifle Squad 2", 10), ("us", "Sherman 75", 0)];
    assert_eq!(units, [&rifles[..], &[("orks", "Boyz", 20), ("orks", "Deff Dread", 0)]].concat());
    assert_eq!(["us", "orks"].map(|side| game.state().players.get(side).unwrap().as_str()), ["me", "Sam"]);
}

#[test]
fn a_heading_is_not_the_side_of_a_list_that_names_its_own() {
    let game = loaded("# Saturday\n\nBritish: Able Section (10 men), Baker Section (10 men)\n");
    assert_eq!(game.state().side_ids().collect::<Vec<_>>(), ["british"]);
}

#[test]
fn headings_are_read_in_lower_case_notes_and_beside_wrapped_lines() {
    let forces = "british: able section (10 men)\ngermans: grenadiers (10 men)\n";
    let wrapped = "Able crept forward very slowly and carefully, keeping to the far\nside of the hedge.\n";
    for play in ["able killed two grenadiers\n", wrapped] {
        assert_eq!(loaded(&format!("{forces}# turn 1\n{play}# turn 2\n")).state().turn, 2, "{play}");
    }
}

#[test]
fn a_list_may_describe_its_units_and_share_a_figure_among_them() {
    let game = loaded(
        "Me (Danes) - Mira the wizard, Left Horn 30, Chest 40, Voss (Fokker), 20 Ironguard\n\
         Defenders: destroyers Hale and Brandt (4 hull each), Victory (104 guns), Red Troop (4 T-72)\nTurn 1\n",
    );
    let state = game.state();
    let told = |unit: &crate::rules::Unit| {
        let strength = state.strength_stat(unit).map(|stat| unit.stat(stat)).unwrap_or_default();
        let what = unit.traits.get("type").map(ToString::to_string).unwrap_or_default();
        format!("{} {}, {strength}, {what}", unit.side.as_deref().unwrap(), unit.name)
    };
    let expected = [
        "danes Mira, 0, wizard",
        "danes Left Horn, 30, ",
        "danes Chest, 40, ",
        "danes Voss, 0, Fokker",
        "danes Ironguard, 20, ",
        "defenders Hale, 4, destroyer",
        "defenders Brandt, 4, destroyer",
        "defenders Victory, 0, 104 guns",
        "defenders Red Troop, 4, T-72",
    ];
    assert_eq!(state.units.iter().map(told).collect::<Vec<_>>(), expected);
}

#[test]
fn the_rest_of_the_notes_show_whether_a_unit_or_the_game_is_done() {
    let start = "British: Able (10 men), Baker (10 men)\nGermans: Tiger, Pioneers (8 men)\nTurn 1\n";
    let fate = |play: &str| loaded(&format!("{start}{play}")).unit("able").fate.as_ref().map(ToString::to_string);
    assert_eq!(fate("Able routs\nTurn 2\nBaker advances\n").as_deref(), Some("routed"));
    assert_eq!(fate("Able routs\nTurn 2\nAble rallies\n"), None);
    assert!(loaded(&format!("{start}Germans win\nTurn 2\nBaker advances\n")).state().result.is_none());

    let notes = script(&format!("{start}Able destroys the Tiger\nTurn 2\nTiger fires at Baker\n"));
    let doubts = doubts_in(&TestGame::new("freeform", "").session, &notes).unwrap();
    assert_eq!(doubts.iter().map(|doubt| doubt.sentence.number).collect::<Vec<_>>(), [4]);
}

#[test]
fn every_sentence_of_a_line_is_kept_once_even_if_it_could_be_shorthand() {
    let lines = ["Able charges Pioneers", "Baker turns round and fires at the Tiger. Destroyed."];
    let forces = "British: Able (10 men), Baker (10 men)\nGermans: Tiger, Pioneers (8 men)\nTurn 1\n";
    let game = loaded(&format!("{forces}{}", lines.join("\n")));
    let mut kept: Vec<String> = entries(&game).into_iter().map(|entry| entry.sentence).collect();
    kept.dedup();
    assert!(kept.ends_with(&lines.map(str::to_owned)), "{kept:?}");
}

#[test]
fn a_tally_or_a_reminder_changes_no_unit_and_no_turn() {
    let game = loaded(
        "Blue, played by me: Alpha Team (4), Doc\nRed (Sam): Alley Cell (5), grenadier squad\nTurn 1\n\
         Alley Cell falls back\nThat's 3 casualties.\nDown 10-12.\n\
         Note for next round: don't leave Doc alone\n",
    );
    let state = game.state();
    assert!(state.units.iter().all(|unit| unit.in_play()));
    assert_eq!((state.turn, game.unit("alley-cell").stat("men")), (1, 5));
    assert_eq!(["blue", "red"].map(|side| state.scores.get(side).copied()), [Some(10), Some(12)]);
}

const FORCES: &str = "British: Able (10 men), Baker (10 men)\nGermans: Pioneers (8 men)\nTurn 1\n";

#[test]
fn a_pasted_text_replaces_nothing_and_is_undone_whole() {
    let mut game = TestGame::new("freeform", "");
    load(&mut game, &Script::pasted(format!("{FORCES}Able loses two men"))).unwrap();
    load(&mut game, &Script::pasted("# The second half\nAble loses one man\nBaker loses one man")).unwrap();
    assert_eq!(men(&game, ["able", "baker"]), [7, 9]);
    assert_eq!(noted(&game), ["The second half"]);
    let game = game.after("undo");
    assert_eq!(men(&game, ["able", "baker"]), [8, 10]);
    assert!(game.after("undo").state().units.is_empty());
}

#[test]
fn any_sentence_can_be_settled_and_no_other_with_it() {
    let settled = |text: &str, number, words: &str, repeat, instead: &str| {
        let mut game = TestGame::new("freeform", "");
        let settled = vec![(Sentence { number, text: words.into(), repeat }, instead.into())];
        load(&mut game, &Script { settled, ..script(text) }).unwrap();
        game
    };
    let twice = format!("{FORCES}Able loses one man. Baker advances. Able loses one man.");
    assert_eq!(men(&settled(&twice, 4, "Able loses one man.", 1, "Baker loses 3"), ["able", "baker"]), [9, 7]);

    let listed = "British\n- Able (10 men)\n- Baker (10 men)\n";
    assert_eq!(strengths(&settled(listed, 3, "Baker (10 men)", 0, "Dog (6 men)")), [("Able", 10), ("Dog", 6)]);
    assert!(settled(listed, 1, "British", 0, "Canadians").unit("baker").is_on("canadians"));
}

#[test]
fn a_bare_figure_counts_what_the_one_before_it_did() {
    let game = loaded("Heroes (me): Captain Comet (10 health), Moth Girl (6), Guards (8)\n");
    assert_eq!([game.unit("moth-girl").stat("health"), game.unit("guards").stat("men")], [6, 8]);
}

#[test]
fn an_ordinal_alone_begins_that_turn() {
    assert_eq!(loaded(&format!("{FORCES}Second. Able advances.\nNinth.\n")).state().turn, 2);
}

#[test]
fn notes_with_no_list_of_forces_are_asked_for_one() {
    let notes = script("It was a wet night at the club.\nThe Tiger loses two men.\n");
    let doubts = doubts_in(&TestGame::new("freeform", "").session, &notes).unwrap();
    assert!(doubts[0].error.message().contains("No units are listed yet"), "{}", doubts[0].error);
}
