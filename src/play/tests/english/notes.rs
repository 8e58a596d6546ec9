use super::*;
use crate::error::Result;
use crate::play::{Loaded, Script, doubts_in, plan_load};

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
    notes.settled.push((doubt.number, doubt.text, doubt.error.readings()[1].line().to_owned()));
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
        notes.settled.push((14, "the section takes the farm".into(), other_way.into()));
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
    assert_eq!(heard.iter().filter(|line| line.doubt.is_some()).map(|line| line.number).collect::<Vec<_>>(), [14]);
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
