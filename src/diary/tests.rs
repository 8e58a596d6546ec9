//! Each use case that writes is tried on a disk that fails at its first step, then at its second, until it works.

use std::path::Path;

use super::{Diary, Import, NewGame};
use crate::album::snapshot;
use crate::error::{ErrorKind, Result};
use crate::host::testing::test_host;
use crate::host::{SharedHost, Storage};
use crate::play::{Correction, WhatIf};
use crate::report::Report;

const JOURNAL: &str = "game.jsonl";
const COPY: &str = "copy.jsonl";

/// Every failure must be reported, leave the journal as it was and no other journal, and not stop a second try.
/// `ahead.jsonl` is a copy with one more photo.
#[track_caller]
fn survives_a_full_disk(write: impl Fn(&mut Diary, &SharedHost) -> Result<()>) {
    for step in 0.. {
        let disk = test_host();
        let host: SharedHost = disk.clone();
        disk.write(Path::new("bridge.jpg"), &snapshot("")).unwrap();
        disk.write(Path::new("mill.jpg"), &snapshot("2026:03:07 19:00:00")).unwrap();
        let mut diary = Diary::start(&host, Some(Path::new(JOURNAL)), &NewGame::new("freeform")).unwrap().0;
        for line in ["unit rifles men=8", "adjust rifles men -1", "photo bridge.jpg", "turn"] {
            diary.enter(line).unwrap();
        }
        diary.export(None, Path::new("ahead.jsonl")).unwrap();
        Diary::open_on(&host, Path::new("ahead.jsonl")).unwrap().enter("photo mill.jpg").unwrap();
        let before = (disk.bytes(JOURNAL), diary.snapshot());

        disk.fail_after(step);
        let written = write(&mut diary, &host);
        if !disk.has_failed() {
            assert!(step > 0, "nothing was written");
            return written.unwrap();
        }
        let error = written.expect_err("the failure was swallowed");
        assert!(error.kind() == ErrorKind::Io && error.message().ends_with("the disk is full"), "step {step}: {error}");
        assert_eq!((disk.bytes(JOURNAL), diary.snapshot()), before, "step {step}");
        assert!(disk.metadata(Path::new(COPY)).is_err(), "step {step}");
        write(&mut diary, &host).unwrap();
        assert_eq!(Diary::open_on(&host, Path::new(JOURNAL)).unwrap().snapshot(), diary.snapshot(), "step {step}");
    }
}

#[test]
fn going_back_over_a_game_is_all_or_nothing() {
    survives_a_full_disk(|diary, _| diary.correct(&Correction::amend(2, "unit rifles men=9")).map(drop));
    survives_a_full_disk(|diary, _| diary.what_if(&WhatIf::new(3, "adjust rifles men -4").then_play()).map(drop));
    survives_a_full_disk(|diary, _| diary.branch("flank", Some("2")).map(drop));
}

#[test]
fn bringing_play_in_is_all_or_nothing() {
    survives_a_full_disk(|diary, _| {
        diary.load(&crate::play::Script::new("rest.txt", "turn\nadjust rifles men -2")).map(drop)
    });
    survives_a_full_disk(|diary, _| diary.import(&Import::roster("Name,Side,Men\nRaiders,Red,6")).map(drop));
    survives_a_full_disk(|diary, host| diary.merge(&Diary::open_on(host, Path::new("ahead.jsonl"))?).map(drop));
}

#[test]
fn a_new_journal_is_whole_or_absent() {
    survives_a_full_disk(|_, host| Diary::start(host, Some(Path::new(COPY)), &NewGame::new("freeform")).map(drop));
    survives_a_full_disk(|diary, _| diary.export(None, Path::new(COPY)).map(drop));
    survives_a_full_disk(|_, host| Diary::repair(host, Path::new(JOURNAL), Path::new(COPY)).map(drop));
}

#[test]
fn a_report_that_cannot_be_saved_says_so() {
    survives_a_full_disk(|diary, _| diary.save_report(&Report::new(), "report.md").map(drop));
}
