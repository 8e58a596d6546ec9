use super::*;

/// Two episodes, at entries 9 and 12.
fn two_turns() -> TestGame {
    skirmish("turn; rifles fire gren -6; note Good dice.; turn; stug fire bren -3")
}

fn headings(game: &TestGame) -> Vec<String> {
    quick().outline(&game.session).unwrap().into_iter().map(|episode| episode.heading).collect()
}

#[test]
fn a_heading_survives_further_play_and_changes_no_other() {
    let mut game = two_turns();
    let before = headings(&game);
    game.play("heading @9 Rifles at the hedge");
    assert_eq!(headings(&game), ["Rifles at the hedge", &before[1]]);
    game.play("turn; rifles fire stug -3; end british");
    assert_has(&markdown(&game), "### Rifles at the hedge");
}

#[test]
fn retelling_and_omitting_replace_the_prose_and_keep_the_notes() {
    for (line, told) in [("retell @9 It was all over at once.", true), ("omit 9", false)] {
        let game = two_turns().after(line);
        let text = markdown(&game);
        assert!(!battle(&game).contains("1 Section"), "{text}");
        assert_has(&text, "> Good dice.");
        assert_eq!(text.contains("It was all over at once."), told);
        assert_eq!(quick().short().text(&game.session).unwrap().contains("It was all over at once."), told);
    }
}

#[test]
fn an_edit_with_no_entry_is_about_the_latest_play() {
    let game = two_turns().after("note @9 Back there.; highlight");
    let marked: Vec<_> = quick().outline(&game.session).unwrap().into_iter().map(|episode| episode.edits).collect();
    assert_eq!(marked, [vec![], vec!["highlighted"]]);
    assert_has(&markdown(&game), "### ★ ");
}

#[test]
fn restore_and_undo_take_edits_back() {
    let before = markdown(&two_turns());
    assert_eq!(markdown(&two_turns().after("heading @9 Mine; omit @turn:1; restore 9")), before);
    assert_eq!(markdown(&two_turns().after("omit 9; undo")), before);
}

#[test]
fn a_bad_edit_says_how_to_make_one() {
    let mut game = two_turns();
    assert_eq!(game.refuse("heading @9").message(), "`heading` needs some text");
    assert_eq!(game.refuse("omit that bit").message(), "`that bit` is not an entry or a turn");
    assert_eq!(game.refuse("omit 99").message(), "there is no entry 99");
}
