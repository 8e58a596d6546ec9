//! Sync tools and editors take no lock. Some write over a file, and some rename another into its place.

use std::path::Path;
use std::sync::Arc;

use crate::diary::{Diary, NewGame};
use crate::error::{Error, ErrorKind};
use crate::games;
use crate::host::testing::{TestHost, test_host};
use crate::host::{SharedHost, Storage};
use crate::play::{Script, Session, plan_load};

const FILE: &str = "night.jsonl";
const KEPT: &str = "night-kept-1.jsonl";

type PutBack = fn(&TestHost, &[u8]);

const WAYS: [PutBack; 2] = [
    |disk, bytes| disk.write(Path::new(FILE), bytes).unwrap(),
    |disk, bytes| {
        disk.write(Path::new("new"), bytes).and_then(|()| disk.rename("new".as_ref(), FILE.as_ref())).unwrap()
    },
];

fn start(disk: &Arc<TestHost>, name: &str, lines: &[&str]) -> Diary {
    let host: SharedHost = disk.clone();
    let mut diary = Diary::start(&host, Some(Path::new(name)), &NewGame::new("freeform")).unwrap().0;
    lines.iter().for_each(|line| _ = diary.enter(line).unwrap());
    diary
}

fn open(disk: &Arc<TestHost>, name: &str) -> Diary {
    Diary::open_on(&(disk.clone() as SharedHost), Path::new(name)).unwrap()
}

fn vp(diary: &Diary) -> i64 {
    diary.state().track("vp")
}

fn files(disk: &TestHost) -> usize {
    disk.list(Path::new("")).unwrap().len()
}

#[test]
fn what_a_file_loses_at_any_length_is_said_and_kept_and_merges_back() {
    for put_back in WAYS {
        for tenths in 0..10 {
            let disk = test_host();
            let mut diary = start(&disk, FILE, &["track vp +1"; 12]);
            let (mut watcher, whole) = (open(&disk, FILE), disk.bytes(FILE));
            let older = &whole[..whole.len() * tenths / 10];
            put_back(&disk, older);

            for error in [diary.enter("track vp +100").unwrap_err(), watcher.refresh().unwrap_err()] {
                assert!(error.kind() == ErrorKind::Damaged && error.message().ends_with(KEPT), "{error}");
            }
            assert_eq!((disk.bytes(FILE), disk.bytes(KEPT), files(&disk)), (older.to_vec(), whole, 2));
            assert!(diary.warnings().iter().any(|warning| warning.ends_with(KEPT)));
            if tenths > 0 {
                diary.merge(&open(&disk, KEPT)).unwrap();
                assert_eq!((vp(&diary), vp(&open(&disk, FILE)), diary.warnings()), (12, 12, Vec::new()));
            }
        }
    }
}

#[test]
fn a_copy_of_the_same_length_with_other_play_is_noticed() {
    for put_back in WAYS {
        let disk = test_host();
        let mut diary = start(&disk, FILE, &[]);
        disk.write(Path::new("theirs"), &disk.bytes(FILE)).unwrap();
        open(&disk, "theirs").enter("track vp 2").unwrap();
        diary.enter("track vp 1").unwrap();
        put_back(&disk, &disk.bytes("theirs"));
        assert!(diary.refresh().unwrap_err().message().contains("lacks 1 entry"));
        diary.enter("track vp +5").unwrap();
        assert_eq!((vp(&diary), vp(&open(&disk, KEPT))), (7, 1));
    }
}

#[test]
fn a_lost_undo_is_a_loss_too() {
    let disk = test_host();
    let mut diary = start(&disk, FILE, &["track vp 1", "track vp 2"]);
    let older = disk.bytes(FILE);
    diary.enter("undo").unwrap();
    WAYS[0](&disk, &older);
    diary.refresh().unwrap_err();
    diary.merge(&open(&disk, KEPT)).unwrap();
    assert_eq!((vp(&diary), diary.warnings()), (1, Vec::new()));
}

#[test]
fn nothing_is_ever_written_into_another_game() {
    for put_back in WAYS {
        let disk = test_host();
        let mut diary = start(&disk, FILE, &["track vp 1"]);
        start(&disk, "other.jsonl", &["track vp 9", "turn"]);
        let ours = disk.bytes(FILE);
        put_back(&disk, &disk.bytes("other.jsonl"));
        for _ in 0..3 {
            assert!(diary.enter("turn").unwrap_err().message().contains("another game"));
        }
        assert_eq!((disk.bytes(FILE), files(&disk), vp(&diary)), (disk.bytes("other.jsonl"), 3, 1));
        assert_eq!(disk.bytes(KEPT), ours);

        put_back(&disk, &ours);
        diary.enter("track vp +1").unwrap();
        assert_eq!((vp(&open(&disk, FILE)), diary.warnings()), (2, Vec::new()));
    }
}

#[test]
fn a_file_that_is_deleted_is_kept() {
    let disk = test_host();
    let mut diary = start(&disk, FILE, &["track vp 1"]);
    disk.remove_file(Path::new(FILE)).unwrap();
    assert!(diary.enter("turn").unwrap_err().message().contains("moved or deleted"));
    assert_eq!(vp(&open(&disk, KEPT)), 1);
}

#[test]
fn a_replacement_that_lacks_nothing_is_no_loss() {
    for put_back in WAYS {
        let disk = test_host();
        let mut diary = start(&disk, FILE, &["track vp 1"]);
        put_back(&disk, String::from_utf8(disk.bytes(FILE)).unwrap().replace('\n', "\r\n").as_bytes());
        diary.enter("track vp +1").unwrap();
        assert_eq!((vp(&open(&disk, FILE)), files(&disk), diary.warnings()), (2, 1, Vec::new()));
    }
}

#[test]
fn a_line_is_not_acknowledged_if_its_file_is_swapped_while_it_is_played() {
    for put_back in WAYS {
        let disk = test_host();
        start(&disk, FILE, &["track vp 1"]);
        start(&disk, "other.jsonl", &["track vp 9"]);
        let mut session = Session::open(&(disk.clone() as SharedHost), Path::new(FILE), games::build).unwrap();
        let written = session.write(|session| {
            put_back(&disk, &disk.bytes("other.jsonl"));
            plan_load(session, &Script::new("s", "turn"))
        });
        assert!(written.err().as_ref().map(Error::message).unwrap().contains("another game"));
        assert_eq!((disk.bytes(FILE), vp(&open(&disk, KEPT))), (disk.bytes("other.jsonl"), 1));
    }
}

#[test]
fn a_copy_that_cannot_be_saved_is_tried_again() {
    let disk = test_host();
    let mut diary = start(&disk, FILE, &["track vp 1"]);
    let older = disk.bytes(FILE);
    diary.enter("track vp 2").unwrap();
    WAYS[0](&disk, &older);
    disk.fail_after(0);
    assert!(diary.refresh().unwrap_err().message().ends_with("the disk is full"));
    assert!(diary.refresh().unwrap_err().message().ends_with(KEPT));
    assert_eq!(vp(&open(&disk, KEPT)), 2);
}
