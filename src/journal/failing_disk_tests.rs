//! Each write is tried on a disk that fails at its first step, then at its second, and so on until it works.

use std::path::Path;
use std::sync::Arc;

use crate::album::snapshot;
use crate::error::{ErrorKind, Result};
use crate::games;
use crate::host::testing::{NOW, TestHost, test_host};
use crate::host::{SharedHost, Storage};
use crate::play::Session;
use crate::play::testing::TestGame;

const JOURNAL: &str = "game.jsonl";

fn open(disk: &Arc<TestHost>) -> TestGame {
    let host: SharedHost = disk.clone();
    TestGame { session: Session::open(&host, Path::new(JOURNAL), games::build).unwrap().with_aids(crate::diary::AIDS) }
}

/// Returns how many steps could fail, and the disk on which none did. `tail` is an unfinished write.
fn fail_at_every_step(tail: &[u8], write: impl Fn(&mut Session) -> Result<()>) -> (usize, Arc<TestHost>) {
    let whole = TestGame::new("freeform", "").after("unit a men=8; turn").session.journal().bytes().unwrap();
    for step in 0.. {
        let disk = test_host();
        disk.write(Path::new(JOURNAL), &[&whole, tail].concat()).unwrap();
        disk.write(Path::new("bridge.jpg"), &snapshot("")).unwrap();
        let mut game = open(&disk);
        let before = game.state().clone();
        disk.fail_after(step);
        let written = write(&mut game.session);
        if !disk.has_failed() {
            written.unwrap();
            assert_eq!(open(&disk).session.head(), game.session.head());
            return (step, disk);
        }
        assert_eq!(written.unwrap_err().kind(), ErrorKind::Io, "step {step}");
        assert_eq!(game.state(), &before, "step {step}");
        // The tail is where it was, or else is safe in a file of its own.
        let left = disk.bytes(JOURNAL).strip_prefix(&whole[..]).unwrap().to_vec();
        assert!(left == tail || (left.is_empty() && disk.bytes("game.jsonl.torn-1") == tail), "step {step}");
        let photos = disk.list(Path::new("game-photos")).unwrap_or_default();
        assert!(photos.iter().all(|name| name.to_str().unwrap().ends_with(".jpg")), "step {step}");

        game.play("track kept 1");
        let read = open(&disk);
        assert_eq!(read.state().tracks.names().collect::<Vec<_>>(), ["kept"], "step {step}");
        assert!(read.session.journal().warnings().is_empty(), "step {step}");
    }
    unreachable!()
}

#[test]
fn a_line_that_cannot_be_locked_appended_or_synced_is_never_acknowledged_and_play_goes_on() {
    let (steps, disk) = fail_at_every_step(b"", |session| session.enter("track vp 1").map(drop));
    assert_eq!(steps, 3);
    let session = open(&disk).session;
    assert_eq!((session.state().track("vp"), session.journal().entry(session.head()).unwrap().at), (1, NOW.into()));
}

#[test]
fn lines_that_share_a_sync_are_all_taken_off_when_it_fails() {
    let disk = fail_at_every_step(b"", |session| session.enter("turn").map(drop)).1;
    let before = disk.bytes(JOURNAL);
    // The lock and two appends work.
    disk.fail_after(3);
    assert!(open(&disk).session.enter_all(&["track lost 2", "track lost 3"], &[]).is_err());
    assert_eq!(disk.bytes(JOURNAL), before);
}

#[test]
fn a_torn_tail_is_never_cut_off_before_it_is_saved() {
    let (steps, disk) = fail_at_every_step(b"{\"n\":4,\"id", |session| session.enter("track vp 1").map(drop));
    assert_eq!((steps, &disk.bytes("game.jsonl.torn-1")[..]), (5, &b"{\"n\":4,\"id"[..]));
}

#[test]
fn no_entry_names_a_photo_that_could_not_be_stored() {
    let (steps, disk) = fail_at_every_step(b"", |session| session.enter("photo bridge.jpg").map(drop));
    assert_eq!((steps, disk.list(Path::new("game-photos")).unwrap().len()), (6, 1));
}
