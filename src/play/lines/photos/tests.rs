use std::fs;

use tempfile::TempDir;

use super::*;
use crate::album::{Picture, snapshot};
use crate::event::Roller;
use crate::games;
use crate::host::native;
use crate::play::Setup;
use crate::play::testing::TestGame;
use crate::rules::Rules;

/// A freeform game of three turns, in a folder with one picture.
fn game_on_disk() -> (TestGame, TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let rules = Rules::from_toml(games::named("freeform").unwrap().rules).unwrap();
    let (title, seed, dice) = ("Test".into(), "1".into(), Roller::Table);
    let setup = Setup { rules, title, seed, dice, cards: dice, played: None };
    let session = Session::create(&native(), Some(&folder.path().join("game.jsonl")), setup, games::build).unwrap().0;
    let picture = folder.path().join("the bridge.jpg");
    fs::write(&picture, snapshot("2001:01:01 10:00:00")).unwrap();
    (TestGame { session }.after("turn; turn; turn"), folder, picture.display().to_string())
}

fn photos(game: &TestGame) -> Vec<Photo> {
    let photo = |event| match event {
        Event::PhotoAdded { file, caption, about } => Some(Photo { file, caption, about }),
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
        "@turn:2 From the phone",
    )
    .unwrap();
    assert_eq!(reply.text(), "Photo added at turn 2.");
    let print = Album::of(game.session.journal()).unwrap().print(&photos(&game)[0].file, 1400).unwrap();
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
        assert!(album.print(name, 100).is_err(), "{name}");
    }
}
