use super::*;
use crate::error::ErrorKind;
use crate::games;
use crate::play::Session;
use crate::play::testing::{TestGame, host, reopen};

fn game() -> TestGame {
    TestGame::new("freeform", "").after("unit a men=8; turn; roll 2d6 = 3 4; undo; a fire -1; note Über; a fire -2")
}

fn bytes(game: &TestGame) -> Vec<u8> {
    game.session.journal().bytes().unwrap()
}

fn lines() -> Vec<String> {
    String::from_utf8(bytes(&game())).unwrap().lines().map(String::from).collect()
}

fn open(bytes: impl Into<Vec<u8>>) -> TestGame {
    TestGame { session: reopen(bytes, games::build).unwrap() }
}

fn faults(game: &TestGame) -> &Faults {
    game.session.journal().faults()
}

fn repaired(text: &str) -> (TestGame, Vec<String>) {
    let saved = salvage::of_text(&host(), text).unwrap();
    let game = TestGame {
        session: Session::of(Journal::create(&host(), None, &saved.header, saved.batch).unwrap(), games::build)
            .unwrap(),
    };
    assert_eq!(*faults(&game), Faults::default());
    (game, saved.losses)
}

#[test]
fn each_sum_covers_the_last_sum_and_its_own_line() {
    use sha2::{Digest, Sha256};
    let mut previous = String::new();
    for line in lines() {
        let (body, sum) = line.rsplit_once(",\"sum\":\"").unwrap();
        previous = Sha256::digest(format!("{previous}{body}"))[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(sum, format!("{previous}\"}}"));
    }
}

#[test]
fn the_quick_reading_of_links_agrees_with_serde_or_declines() {
    let game = game().after(r#"roll d6 for "a\b"; note Meanwhile; 3; roll d6 for über; 4; a fire -1"#);
    let text = String::from_utf8(bytes(&game)).unwrap();
    let (mut read, mut declined) = (0, 0);
    for line in text.lines().skip(1) {
        let by_serde: line::Links = serde_json::from_str(line).unwrap();
        let is_usual = by_serde.parent.is_some() && !by_serde.answers.as_ref().is_some_and(|key| key.contains('\\'));
        assert_eq!(line::usual_links(line.as_bytes()), is_usual.then_some(by_serde), "{line}");
        *if is_usual { &mut read } else { &mut declined } += 1;
    }
    // The first entry, the undo, and the answer with an escape in its key.
    assert!(read > 10 && declined == 3, "{read} and {declined}");
}

#[test]
fn a_cut_at_any_byte_of_the_last_entries_loses_only_the_unfinished_line() {
    let mut game = game();
    let mut whole = vec![(bytes(&game).len(), game.state().digest())];
    for line in ["roll d6 for nerve = 5", "note Ümlaut"] {
        game.play(line);
        whole.push((bytes(&game).len(), game.state().digest()));
    }
    let all = bytes(&game);
    for cut in whole[0].0..all.len() {
        for filler in [&b""[..], &[0; 300], b"\xff{garbage\n\n"] {
            let mut torn = open([&all[..cut], filler].concat());
            // An entry that lacks only its newline is whole, unless something else has taken the newline's place.
            let (length, digest) =
                whole.iter().rfind(|(length, _)| *length <= cut + usize::from(filler.is_empty())).unwrap();
            assert_eq!(torn.state().digest(), *digest, "cut at {cut}");
            assert_eq!(faults(&torn).torn_tail.is_some(), cut > *length || !filler.is_empty(), "cut at {cut}");
            torn.play("track after 1");
            let mended = open(bytes(&torn));
            assert_eq!((faults(&mended), mended.state().track("after")), (&Faults::default(), 1), "cut at {cut}");
        }
    }
}

#[test]
fn line_endings_a_bom_and_blank_lines_change_nothing() {
    let (lines, digest) = (lines(), game().after("turn").state().digest());
    for text in [
        lines.join("\r\n") + "\r\n",
        format!("\u{feff}{}\n", lines.join("\n")),
        lines.join("\n\n \n") + "\n\n",
        lines.join("\n"),
        lines.join("\r\n") + "\r",
    ] {
        let played_on = open(bytes(&open(text).after("turn")));
        assert_eq!((faults(&played_on), played_on.state().digest()), (&Faults::default(), digest.clone()));
    }
}

#[test]
fn an_edited_line_still_reads_but_is_named_and_stops_writing_until_repair() {
    let text = lines().join("\n").replace("Über", "Over");
    let mut edited = open(text.clone());
    assert_eq!(
        (faults(&edited).warnings(), edited.unit("a").stat("men")),
        (vec!["line 9 was changed after it was written".to_owned()], 5)
    );
    assert_eq!(edited.refuse("turn").kind(), ErrorKind::Damaged);
    let (mended, losses) = repaired(&text);
    assert_eq!((mended.events(), losses), (edited.events(), Vec::new()));
}

#[test]
fn damage_in_the_middle_is_named_and_the_game_before_it_still_reads() {
    let whole = lines();
    for broken in [
        whole[7][..50].to_owned(),
        whole[7].replace("\"to\":7", "\"to\":\"x\""),
        String::new(),
        whole[7].replace("\"parent\":3", "\"parent\":8"),
    ] {
        let text = [&whole[..7], std::slice::from_ref(&broken), &whole[8..]].concat().join("\n");
        let mut damaged = open(text);
        assert_eq!(faults(&damaged).damage.as_ref().unwrap().0, if broken.is_empty() { 9 } else { 8 }, "{broken}");
        assert_eq!(
            (damaged.state().turn, damaged.unit("a").stat("men"), damaged.refuse("turn").kind()),
            (1, 8, ErrorKind::Damaged)
        );
    }
}

#[test]
fn damage_in_a_loaded_script_spares_the_lines_before_it() {
    let mut game = TestGame::new("freeform", "");
    game.session
        .write(|session| crate::play::plan_load(session, &crate::play::Script::new("s", "turn\nturn\nnote here\nturn")))
        .unwrap();
    let mut damaged = open(String::from_utf8(bytes(&game)).unwrap().replace("\"input\":\"note", "\"inp"));
    damaged.session.refresh().unwrap();
    assert_eq!((damaged.state().turn, faults(&damaged).damage.as_ref().unwrap().0), (2, 5));
}

#[test]
fn an_unknown_event_means_a_newer_wardiary() {
    let mut text = bytes(&game());
    let sum = line::check(text.trim_ascii_end().rsplit(|byte| *byte == b'\n').next().unwrap(), None).0;
    let entry = r#"{"n":10,"id":"00000000000000aa","parent":9,"branch":"main","at":"","input":"x","events":[{"type":"teleported","data":{}}]}"#;
    line::write(&mut text, &serde_json::value::RawValue::from_string(entry.to_owned()).unwrap(), sum).unwrap();
    let error = reopen(text, games::build).err().unwrap();
    assert_eq!((error.kind(), error.details()), (ErrorKind::Newer, &["entry 10 uses `teleported`".to_owned()][..]));
}

#[test]
fn a_journal_with_an_unknown_dice_scheme_is_read_but_not_played_on() {
    let game = game();
    let journal = game.session.journal();
    let header = Header { scheme: "pebbles-2".into(), ..journal.header().clone() };
    let mut newer = open(
        Journal::create(&host(), None, &header, journal.export(game.session.head()).unwrap().0)
            .unwrap()
            .bytes()
            .unwrap(),
    );
    assert_eq!(newer.state(), game.state());
    assert_eq!(newer.refuse("roll d6 = ok").kind(), ErrorKind::Newer);
}

#[test]
fn repair_reads_a_journal_that_an_editor_has_prettified() {
    let values: Vec<serde_json::Value> = lines().iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    for text in [
        values.iter().map(|value| format!("{value:#}\r\n")).collect(),
        format!("{:#}", serde_json::json!(values)),
        lines().concat(),
    ] {
        let (mended, losses) = repaired(&text);
        assert_eq!(
            (mended.state().digest(), mended.session.journal().tree().last(), losses),
            (game().state().digest(), 9, Vec::new())
        );
    }
}

#[test]
fn repair_saves_what_follows_any_lost_line_and_lists_the_loss() {
    let whole = lines();
    for lost in 0..whole.len() {
        let mut broken = whole.clone();
        broken[lost].truncate(40);
        let (mut mended, losses) = repaired(&broken.join("\n"));
        assert!(losses[0].starts_with(&format!("line {} could not be read", lost + 1)), "{losses:?}");
        let notes = mended
            .events()
            .iter()
            .filter(|event| matches!(event, crate::event::Event::Noted { private: false, .. }))
            .count();
        assert_eq!((notes, mended.asks()), (usize::from(lost != 8), None), "line {lost}");
        mended.play("turn");
    }
}

#[test]
fn a_clock_that_jumps_back_reorders_nothing() {
    let mut game = game();
    for (at, line) in [("2031-01-01T00:00:00+14:00", "track vp 1"), ("1999-01-01T00:00:00-12:00", "track vp 2")] {
        let written = game.session.write(|session| {
            let mut draft = session.draft(session.head())?;
            let records = draft.position.take(&draft.position.read(line, &[])?, &mut draft.supply)?;
            records.into_iter().for_each(|record| draft.push(Entry { at: at.into(), ..record.into() }));
            Ok((draft.batch, ()))
        });
        written.unwrap();
    }
    assert_eq!(open(bytes(&game)).state().track("vp"), 2);
}

fn on_disk(folder: &tempfile::TempDir) -> (std::path::PathBuf, TestGame) {
    let path = folder.path().join("g.jsonl");
    std::fs::write(&path, bytes(&game())).unwrap();
    (path.clone(), TestGame { session: Session::open(&crate::host::native(), &path, games::build).unwrap() })
}

#[test]
fn a_file_that_a_synced_folder_replaces_is_read_again_before_writing() {
    let folder = tempfile::tempdir().unwrap();
    for by_renaming in [true, false] {
        let (path, mut game) = on_disk(&folder);
        let elsewhere = open(std::fs::read(&path).unwrap()).after("track theirs 1; track theirs 2");
        game.play("track ours 1");
        let arriving = if by_renaming { path.with_extension("new") } else { path.clone() };
        std::fs::write(&arriving, bytes(&elsewhere)).unwrap();
        std::fs::rename(&arriving, &path).unwrap();
        assert!(game.session.enter("turn").unwrap_err().message().contains("lacks 1 entry"));
        game.play("turn");
        let read = open(std::fs::read(&path).unwrap());
        assert_eq!((faults(&read), read.state().track("theirs"), read.state().turn), (&Faults::default(), 2, 2));
    }
}

/// Returns whether anything was written.
fn merge(into: &mut TestGame, other: &TestGame) -> bool {
    let before = bytes(into);
    into.session.write(|session| session.journal().plan_merge(other.session.journal())).unwrap();
    bytes(into) != before
}

fn heads(game: &TestGame) -> Vec<(String, i64)> {
    let vp = |branch: &Branch| (branch.name.to_string(), game.session.state_at(branch.head).unwrap().track("vp"));
    game.session.journal().tree().branches().iter().map(vp).collect()
}

#[test]
fn merging_loses_and_doubles_nothing_and_merging_again_changes_nothing() {
    let shared = bytes(&game());
    let (mut ours, mut theirs) =
        (open(shared.clone()).after("track vp 1"), open(shared).after("track vp 9; undo; track vp 2"));
    theirs.session.fork("flank", None).unwrap();
    theirs.play("track vp 3");
    let named = |heads: &[(&str, i64)]| heads.iter().map(|(name, vp)| (name.to_string(), *vp)).collect::<Vec<_>>();
    assert!(merge(&mut ours, &theirs) && !merge(&mut ours, &theirs));
    assert_eq!((heads(&ours), ours.state().track("vp")), (named(&[("main", 1), ("main-copy", 2), ("flank", 3)]), 1));
    let text = String::from_utf8(bytes(&ours)).unwrap();
    assert_eq!(["track vp 9", "track vp 2", "note Über"].map(|input| text.matches(input).count()), [1; 3]);

    theirs.session.switch("main").unwrap();
    theirs.play("track vp 4");
    assert!(
        merge(&mut ours, &theirs)
            && merge(&mut theirs, &ours)
            && !merge(&mut ours, &theirs)
            && !merge(&mut theirs, &ours)
    );
    assert_eq!(heads(&ours), named(&[("main", 1), ("main-copy", 4), ("flank", 3)]));
    assert_eq!(heads(&theirs), named(&[("main", 4), ("flank", 3), ("main-copy", 1)]));
}

#[test]
fn an_export_is_one_clean_line_that_can_be_played_on_and_merged_back() {
    let mut ours = game().after("memo Secret; turn");
    let (batch, memos) = ours.session.journal().export(ours.session.head()).unwrap();
    let sent = Journal::create(&host(), None, ours.session.journal().header(), batch).unwrap().bytes().unwrap();
    let text = String::from_utf8(sent.clone()).unwrap();
    assert_eq!((memos, text.lines().count(), text.contains("Secret"), text.contains("\"2d6\"")), (1, 8, false, false));
    assert_eq!(open(sent.clone()).state(), ours.state());
    merge(&mut ours, &open(sent).after("track vp 5"));
    assert_eq!(heads(&ours), [("main".to_owned(), 5)]);
    assert!(ours.session.journal().plan_merge(game().session.journal()).is_err());
}

#[test]
fn a_journal_cut_off_after_its_header_says_so_and_can_be_refilled_from_a_copy() {
    let whole = game();
    let mut bare = open(bytes(&whole).split_inclusive(|byte| *byte == b'\n').next().unwrap());
    assert_eq!(bare.session.journal().warnings(), ["the journal ends before its game is set up"]);
    assert_eq!(bare.refuse("turn").kind(), ErrorKind::Damaged);
    assert!(bare.session.fork("flank", None).is_err() && bare.session.journal().export(0).is_err());
    assert!(merge(&mut bare, &whole));
    let refilled = open(bytes(&bare));
    assert_eq!((refilled.state(), refilled.session.journal().warnings()), (whole.state(), Vec::new()));
}
