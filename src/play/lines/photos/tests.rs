use std::fs;

use tempfile::TempDir;

use super::*;
use crate::album::{Picture, snapshot};
use crate::event::{Anchor, Roller};
use crate::games;
use crate::host::native;
use crate::play::testing::TestGame;
use crate::play::{Correction, Setup, When};
use crate::rules::Rules;

/// A freeform game of three turns, in a folder with one picture.
fn game_on_disk() -> (TestGame, TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let rules = Rules::from_toml(games::named("freeform").unwrap().rules).unwrap();
    let (title, seed, dice) = ("Test".into(), "1".into(), Roller::Table);
    let setup = Setup { rules, title, seed, dice, cards: dice, played: None, sequel: None };
    let session = Session::create(&native(), Some(&folder.path().join("game.jsonl")), setup, games::build).unwrap().0;
    let session = session.with_aids(crate::diary::AIDS);
    let picture = folder.path().join("the bridge.jpg");
    fs::write(&picture, snapshot("2001:01:01 10:00:00")).unwrap();
    (TestGame { session }.after("turn; turn; turn"), folder, picture.display().to_string())
}

fn photos(game: &TestGame) -> Vec<Photo> {
    let photo = |event| match event {
        Event::PhotoAdded { file, caption, about, marks } => Some(Photo { file, caption, about, marks }),
        _ => None,
    };
    game.events().into_iter().filter_map(photo).collect()
}

#[test]
fn a_photo_is_copied_under_its_hash_and_the_journal_never_learns_its_path() {
    let (mut game, folder, picture) = game_on_disk();
    assert!(game.play(&format!("photo {picture} O'Neil's last stand")).starts_with("Photo added."));
    let [photo] = &photos(&game)[..] else { panic!("one photo") };
    let original = fs::read(&picture).unwrap();
    let hash: String =
        <sha2::Sha256 as sha2::Digest>::digest(&original)[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!((photo.file.clone(), photo.caption.as_str()), (format!("{hash}.jpg"), "O'Neil's last stand"));
    assert_eq!(fs::read(folder.path().join("game-photos").join(&photo.file)).unwrap(), original);
    assert!(!fs::read_to_string(folder.path().join("game.jsonl")).unwrap().contains("bridge"));
}

#[test]
fn a_new_caption_keeps_the_place_and_a_new_place_keeps_the_caption() {
    let (mut game, _folder, picture) = game_on_disk();
    game.play(&format!("photo @turn:1 \"{picture}\" First"));
    let n = game.session.head();
    game.play(&format!("photo {n} Second; photo @turn:2 {n}"));
    let seen: Vec<_> = photos(&game).into_iter().map(|photo| (photo.caption, photo.about.unwrap())).collect();
    assert_eq!(
        seen,
        [("First", 1), ("Second", 1), ("Second", 2)].map(|(text, turn)| (text.into(), Anchor::Turn(turn)))
    );
    assert!(game.refuse(&format!("photo {}", n - 1)).message().ends_with("which is no photo"));
}

#[test]
fn a_draft_that_is_never_written_leaves_no_file() {
    let (game, folder, picture) = game_on_disk();
    photo(&game.session, &mut game.session.draft(game.session.head()).unwrap(), &picture).unwrap();
    assert!(!folder.path().join("game-photos").exists());
}

#[test]
fn a_folder_is_spread_over_the_turns_in_the_order_taken() {
    let (mut game, folder, _) = game_on_disk();
    let shots = folder.path().join("shots");
    fs::create_dir(&shots).unwrap();
    let taken = |hour| snapshot(&format!("2001:01:01 {hour}:00:00"));
    for (name, hour) in [("a.jpg", 13), ("b.JPG", 11), ("c.jpg", 12), ("d.jpg", 10), ("same as d.jpg", 10)] {
        fs::write(shots.join(name), taken(hour)).unwrap();
    }
    fs::write(shots.join("broken.png"), "no picture").unwrap();
    fs::write(shots.join("list.txt"), "hedges").unwrap();
    let reply = game.play(&format!("photo {}", shots.display()));
    assert!(reply.starts_with("4 photos added. 4 have no time within the game"), "{reply}");
    assert!(reply.contains("Left out: broken.png (it is not a JPEG") && !reply.contains("list.txt"), "{reply}");
    game.play(&format!("photo {} by turn", shots.display()));
    let placed: Vec<_> = photos(&game).split_off(4).into_iter().map(|photo| (photo.file, photo.about)).collect();
    let expected = |turn: u32| (Picture::new(taken(10 + turn), &*native()).unwrap().name, Some(Anchor::Turn(turn)));
    assert_eq!(placed, [0, 1, 2, 3].map(expected));
}

#[test]
fn uploaded_bytes_are_stored_like_a_file() {
    let (mut game, _folder, _) = game_on_disk();
    let reply = crate::play::add_picture(
        &mut game.session,
        &Picture::new(snapshot(""), &*native()).unwrap(),
        "From the phone",
        &[],
        &When::At("turn:2".into()),
    )
    .unwrap();
    assert_eq!(reply.text(), "Photo added at turn 2.");
    let print =
        Album::of(game.session.journal()).unwrap().upright(&photos(&game)[0].file, 1400).unwrap().print().unwrap();
    assert_eq!((print.width, print.height), (32, 64));
    assert!(Picture::new(b"GIF89a".into(), &*native()).is_err());
}

#[test]
fn a_journal_cannot_name_a_file_outside_its_folder() {
    let (mut game, folder, picture) = game_on_disk();
    game.play(&format!("photo {picture}"));
    let album = Album::of(game.session.journal()).unwrap();
    fs::copy(&picture, folder.path().join("0123456789abcdef.jpg")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(&picture, folder.path().join("game-photos/0123456789abcdef.jpg")).unwrap();
    for name in ["../the bridge.jpg", &picture, "../0123456789abcdef.jpg", "0123456789abcdef.jpg", ""] {
        assert!(album.upright(name, 100).is_err(), "{name}");
    }
}

#[test]
fn marks_outlast_a_new_caption_and_a_correction_and_go_with_the_photo() {
    let (mut game, _folder, picture) = game_on_disk();
    game.play("track vp 1");
    let (track, n) = (game.session.head(), game.session.head() + 1);
    game.play(&format!("photo {picture} First; photo mark {n} red arrow 10,20 40,50 label 50,50 \"The ford\""));
    game.play(&format!("photo {n} \"\""));
    game.session.write(|session| Correction::amend(track, "track vp 2").plan(session)).unwrap();
    let now = photos(&game).pop().unwrap();
    assert_eq!(marks::spelt(&now.marks), "red arrow 10,20 40,50 red label 50,50 \"The ford\"");
    assert_eq!(now.caption, "");

    game.play(&format!("photo remove {n}"));
    assert!(photo_in_story(&game.session, &now.file).is_err());
    assert_eq!(game.refuse(&format!("photo mark {n} none")).message(), "that photo is not in the story");
    game.play("undo");
    assert_eq!(photo_in_story(&game.session, &now.file).unwrap().marks, now.marks);
    game.play(&format!("photo remove {n}; photo {picture}"));
    assert_eq!(photo_in_story(&game.session, &now.file).unwrap().marks, []);
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let (mut game, _folder, picture) = game_on_disk();
    game.play(&format!("photo {picture}"));
    let n = game.session.head();
    for (marks, why) in [
        ("arrow 1,1", "the arrow is unfinished"),
        ("arrow 1,1 101,1", "`101,1` is not a point on a photo"),
        ("arrow 1,1 1,1", "an arrow cannot end where it begins"),
        ("label 1,1 \" \"", "a label takes from 1 to 40 letters"),
        ("mauve", "`mauve` is no arrow, label or colour"),
        (&"arrow 1,1 2,2 ".repeat(41), "a photo can have at most 40 arrows and labels"),
    ] {
        assert_eq!(game.refuse(&format!("photo mark {n} {marks}")).message(), why);
    }
}

#[test]
fn words_that_begin_like_an_anchor_stay_words_and_stand_where_they_were_begun() {
    let (mut game, _folder, _) = game_on_disk();
    let seen = game.session.head();
    let there = Some(Anchor::Entry(game.session.journal().entry(seen).unwrap().first_id()));
    let last_note = |game: &TestGame| match game.events().pop() {
        Some(Event::Noted { text, about, .. }) => (text, about),
        other => panic!("{other:?}"),
    };
    game.play("turn");
    let picture = Picture::new(snapshot(""), &*native()).unwrap();
    add_picture(&mut game.session, &picture, "@3 inches away", &[], &When::Seen(seen)).unwrap();
    assert_eq!(photos(&game).pop().map(|photo| (photo.caption, photo.about)), Some(("@3 inches away".into(), there)));
    crate::play::add_note(&mut game.session, "@turn:9 at last", false, &When::Seen(seen)).unwrap();
    assert_eq!(last_note(&game), ("@turn:9 at last".into(), there));
    let now = When::Seen(game.session.head());
    crate::play::add_note(&mut game.session, "@2 inches away", false, &now).unwrap();
    assert_eq!(last_note(&game).0, "@2 inches away");
    for text in ["@3 pm the line broke", "@0600 hours, fog"] {
        game.play(&format!("note {text}"));
        assert_eq!(last_note(&game), (text.into(), None));
    }
    game.play(&crate::play::as_a_note("@2 inches from the edge").line);
    assert_eq!(last_note(&game).0, "@2 inches from the edge");
    game.play(&format!("note @{seen} hours passed"));
    assert_eq!(last_note(&game), ("hours passed".into(), there));

    // A moment that has been undone gives way to the one before it.
    game.play("turn");
    let (before, undone) = (game.session.head() - 1, When::Seen(game.session.head()));
    game.play("undo; track vp 1");
    crate::play::add_note(&mut game.session, "Late", false, &undone).unwrap();
    assert_eq!(last_note(&game).1, Some(Anchor::Entry(game.session.journal().entry(before).unwrap().first_id())));
}
