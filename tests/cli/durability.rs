//! Nothing that was acknowledged is ever lost, and nothing is acknowledged that was not written.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::support::{Folder, project_file};

/// Kills a writer twenty times as it counts on a track of its own, and gives the last count that it acknowledged.
fn count_until_killed(folder: &Folder, track: &str, mut moment: u64) -> i64 {
    let mut acknowledged = 0;
    for _ in 0..20 {
        let mut child = folder.command("play g.jsonl").spawn().unwrap();
        let (mut stdin, mut replies) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        let mut reply = String::new();
        writeln!(stdin, "track {track} +1").unwrap();
        replies.read_line(&mut reply).unwrap();
        stdin.write_all(format!("track {track} +1\nroll 2d6 = 3 4\n").repeat(4).as_bytes()).unwrap();
        moment = moment.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        std::thread::sleep(std::time::Duration::from_micros((moment >> 33) % 4000));
        child.kill().unwrap();
        child.wait().unwrap();
        let told = [reply].into_iter().chain(replies.lines().map(Result::unwrap));
        let counts = told.filter_map(|line| line.split("→ ").nth(1)?.trim_end().strip_suffix('.')?.parse::<i64>().ok());
        let counts: Vec<i64> = counts.collect();
        assert!(counts[0] > acknowledged, "{counts:?} after {acknowledged}");
        acknowledged = counts[counts.len() - 1];
    }
    acknowledged
}

/// Eight writers share each journal, so it sees 160 kills.
fn kill_writers(journals: u64) {
    let tracks = ["ant", "bee", "cat", "dog", "elk", "fox", "gnu", "hen"];
    for journal in 0..journals {
        let folder = &Folder::with_game("", &tracks.map(|track| format!("track {track} 0")).join(";"));
        let acknowledged: Vec<i64> = std::thread::scope(|scope| {
            let start = |(seed, track)| scope.spawn(move || count_until_killed(folder, track, seed));
            let writers: Vec<_> = (journal * 8..).zip(tracks).map(start).collect();
            writers.into_iter().map(|writer| writer.join().unwrap()).collect()
        });
        let shown = folder.show();
        for (track, count) in tracks.iter().zip(acknowledged) {
            assert!(shown["tracks"][track].as_i64().unwrap() >= count, "{track}");
        }
        assert!(shown["pending"].is_null(), "a typed line was split");
        folder.ok("verify g.jsonl");
    }
}

#[test]
fn a_writer_killed_at_any_moment_loses_nothing_that_it_acknowledged() {
    kill_writers(1);
}

#[test]
#[ignore = "slow; run it after changing how a journal is written"]
fn ten_thousand_kills_lose_nothing() {
    kill_writers(63);
}

#[test]
fn eight_writers_at_once_lose_nothing() {
    let folder = Folder::with_game("", "");
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| (0..10).for_each(|_| drop(folder.ok("do g.jsonl \"track n +1\" \"roll d6 = 4\""))));
        }
    });
    assert_eq!((&folder.show()["tracks"]["n"], folder.log().len()), (&json!(80), 1 + 80 * 3));
    folder.ok("verify g.jsonl --rules");
}

#[test]
fn a_torn_tail_is_warned_of_and_then_saved_beside_the_journal() {
    let folder = Folder::with_game("", "turn");
    folder.write("g.jsonl", [folder.read("g.jsonl"), b"{\"n\":3,\"id".to_vec()].concat());
    assert!(
        String::from_utf8(folder.run("show g.jsonl", "").stderr).unwrap().contains("unfinished write, from line 4")
    );
    folder.play("turn");
    assert_eq!((folder.read("g.jsonl.torn-1"), &folder.show()["turn"]), (b"{\"n\":3,\"id".to_vec(), &json!(2)));
    assert!(folder.run("verify g.jsonl", "").stderr.is_empty());
}

/// A limit on the size of files stands in for a full disk: the write fails part of the way through.
#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_leaves_the_journal_as_it_was() {
    let folder = Folder::with_game("", "turn");
    let before = folder.read("g.jsonl");
    let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" do \"$1\" 'note {}'", "x".repeat(9000));
    let mut limited = std::process::Command::new("sh");
    let output =
        limited.args(["-c", &script, env!("CARGO_BIN_EXE_wardiary")]).arg(folder.path("g.jsonl")).output().unwrap();
    assert_eq!((output.status.code(), output.stdout, folder.read("g.jsonl")), (Some(1), Vec::new(), before));
    assert!(String::from_utf8(output.stderr).unwrap().contains("cannot write to"));
}

#[cfg(unix)]
#[test]
fn a_read_only_journal_can_be_read_but_not_written() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    let folder = Folder::with_game("", "turn");
    std::fs::set_permissions(folder.path("g.jsonl"), PermissionsExt::from_mode(0o444)).unwrap();
    std::fs::set_permissions(folder.path(""), PermissionsExt::from_mode(0o755)).unwrap();
    // Nothing is read-only to root, so root runs the program as nobody, from where nobody can reach it.
    let is_root = folder.path("").metadata().unwrap().uid() == 0;
    assert!(
        std::process::Command::new("cp")
            .arg(env!("CARGO_BIN_EXE_wardiary"))
            .arg(folder.path("wardiary"))
            .status()
            .unwrap()
            .success()
    );
    let run = |line: &str| {
        let mut command = std::process::Command::new(folder.path("wardiary"));
        if is_root {
            command.uid(65534);
        }
        command.args(["do", "g.jsonl", line]).current_dir(folder.path("")).output().unwrap()
    };
    assert!(run("show").status.success());
    assert_eq!((run("turn").status.code(), &folder.show()["turn"]), (Some(1), &json!(1)));
    assert!(String::from_utf8(run("turn").stderr).unwrap().contains("permission is denied"));
}

#[test]
fn an_edited_journal_fails_verify_and_plays_on_after_repair() {
    let folder = Folder::with_game("", "unit a men=8; turn; note Teh cat; a fire -1");
    folder.write("g.jsonl", String::from_utf8(folder.read("g.jsonl")).unwrap().replace("Teh", "The"));
    assert!(
        folder.refused("verify g.jsonl").contains("line 5")
            && folder.refused("do g.jsonl turn").contains("wardiary repair")
    );
    assert!(folder.ok("report g.jsonl").contains("The cat"));
    assert!(folder.refused("repair g.jsonl -o g.jsonl").contains("already exists"));
    assert!(folder.ok("repair g.jsonl -o mended.jsonl").contains("Nothing was lost"));
    folder.ok("do mended.jsonl turn");
    folder.ok("verify mended.jsonl");
}

#[test]
fn play_by_mail_goes_out_by_export_and_comes_back_by_merge() {
    let folder = Folder::with_game("--game patrol", "move 3; card 9d");
    folder.ok("export g.jsonl -o mail.jsonl");
    folder.ok("do mail.jsonl 7 \"move 2\"");
    assert!(folder.ok("merge g.jsonl mail.jsonl").contains("Played on: main"));
    assert_eq!(folder.show()["digest"], folder.json("show mail.jsonl --json")["digest"]);
}

#[test]
fn a_line_of_a_gigabyte_is_refused() {
    let folder = Folder::with_game("", "turn");
    std::fs::File::create(folder.path("huge.jsonl")).unwrap().set_len(1 << 30).unwrap();
    assert!(folder.refused("show huge.jsonl").contains("longer than 16 MiB"));
    assert!(folder.refused(&format!("do g.jsonl \"note {}\"", "x".repeat(30_000))).contains("at most"));
}

/// These journals are never made again: every later version must open them, and find the same states.
#[test]
fn frozen_journals_open_whole() {
    let digests: serde_json::Value =
        serde_json::from_slice(&std::fs::read(project_file("tests/frozen/digests.json")).unwrap()).unwrap();
    for (name, points) in digests.as_object().unwrap() {
        let folder = Folder::new();
        folder.write("g.jsonl", std::fs::read(project_file(&format!("tests/frozen/{name}.jsonl"))).unwrap());
        folder.ok("verify g.jsonl");
        for (point, digest) in points.as_object().unwrap() {
            assert_eq!(
                folder.json(&format!("show g.jsonl --at {point} --json"))["digest"],
                *digest,
                "{name} at {point}"
            );
        }
        assert!(!folder.show()["pending"].is_null(), "{name}");
        folder.play("abandon; undo 2; redo; log --all; replay");
    }
    let games = Folder::new().ok("rules list");
    let listed =
        games.lines().filter_map(|row| row.strip_prefix("│ ")?.split(' ').next()).filter(|id| !id.is_empty()).skip(1);
    assert!(listed.map(|id| digests.get(id).is_some()).eq([true; 6]));
}

/// These are never made again either.
#[test]
fn a_frozen_zip_opens_whole_with_the_newer_events() {
    let (folder, frozen) = (Folder::new(), |name: &str| {
        std::fs::read(project_file(&format!("tests/frozen/newer-events/{name}"))).unwrap()
    });
    folder.write("games.zip", frozen("games.zip"));
    folder.ok("unpack games.zip .");
    let digests: serde_json::Value = serde_json::from_slice(&frozen("digests.json")).unwrap();
    for (name, points) in digests.as_object().unwrap() {
        assert_eq!(folder.read(name), frozen(name));
        folder.ok(&format!("verify {name} --rules"));
        for (point, digest) in points.as_object().unwrap() {
            assert_eq!(
                folder.json(&format!("show {name} --at {point} --json"))["digest"],
                *digest,
                "{name} at {point}"
            );
        }
    }
    folder.ok("report the-ford.jsonl -o ford.html");
    assert!(String::from_utf8(folder.read("ford.html")).unwrap().contains("data:image/jpeg"));
}

#[test]
fn a_game_travels_in_a_zip_and_its_play_comes_back() {
    let folder = Folder::with_game("", "track n 1");
    folder.ok("pack g -o all.zip");
    assert!(folder.refused("pack . -o all.zip").contains("already exists"));
    assert!(folder.ok("unpack all.zip away").contains("Added."));
    assert_eq!(folder.read("away/g.jsonl"), folder.read("g.jsonl"));

    folder.ok("do away/g.jsonl \"track n +2\"");
    folder.ok("export away/g.jsonl -o back.zip");
    folder.ok("merge g.jsonl back.zip");
    assert_eq!(folder.show()["tracks"]["n"], 3);
    assert!(folder.ok("unpack back.zip").contains("Nothing in it is new."));
    folder.write("cut.zip", &folder.read("all.zip")[..100]);
    assert!(folder.refused("unpack cut.zip").contains("the zip cannot be read"));
}

#[test]
fn an_older_copy_that_is_put_back_during_play_is_said_and_merges_forward() {
    let folder = Folder::with_game("", "track n 1");
    let older = folder.read("g.jsonl");
    let mut child = folder.command("play g.jsonl").spawn().unwrap();
    let (mut stdin, mut replies) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    stdin.write_all(b"track n 2\n").unwrap();
    replies.read_line(&mut String::new()).unwrap();
    folder.write("g.jsonl", &older);
    drop(stdin);
    let output = child.wait_with_output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && said.contains("`wardiary merge g.jsonl g-kept-1.jsonl`"), "{said}");
    folder.write("other", &older);
    assert!(folder.ok("merge other g-kept-1.jsonl").contains("Played on: main"));
    folder.ok("pack g-kept-1.jsonl -o kept.zip");
    folder.ok("unpack kept.zip");
    assert_eq!(folder.show()["tracks"]["n"], 2);
}

/// On Windows a lock keeps readers out too.
#[cfg(unix)]
#[test]
fn a_reader_does_not_wait_for_a_writer_that_is_still_deciding() {
    let folder = Folder::with_game("", "track n 1");
    let writer = std::fs::File::open(folder.path("g.jsonl")).unwrap();
    writer.lock().unwrap();
    assert_eq!(folder.show()["tracks"]["n"], 1);
    folder.ok("do g.jsonl log");
}

/// Two evenings' scripts of one name, outside the journal's folder.
fn two_evenings() -> Folder {
    let folder = Folder::new();
    ["games", "sat", "sun"].iter().for_each(|name| std::fs::create_dir(folder.path(name)).unwrap());
    folder.write("sat/turns.txt", "turn\ntrack a 1\ntrack b +1");
    folder.write("sun/turns.txt", "turn\ntrack c +1");
    folder.ok("new games/g.jsonl");
    folder
}

fn tracks(folder: &Folder) -> serde_json::Value {
    folder.json("show games/g.jsonl --json")["tracks"].take()
}

#[test]
fn scripts_of_one_name_from_two_folders_are_two_scripts() {
    let folder = two_evenings();
    folder.ok("load games/g.jsonl sat/turns.txt");
    folder.ok("load games/g.jsonl sun/turns.txt");
    folder.write("sat/turns.txt", "track d 4");
    folder.ok_in(&folder.path("sat"), "load ../games/g.jsonl turns.txt", "");
    assert_eq!(tracks(&folder), json!({"c": 1, "d": 4}));
    assert!(!String::from_utf8(folder.read("games/g.jsonl")).unwrap().contains("sat/"));
    assert!(folder.refused("load games/g.jsonl sat/turns.txt --add").contains("loaded already"));
}

#[test]
fn a_script_that_is_known_by_its_name_alone_is_replaced_only_by_an_edit_of_it() {
    let folder = two_evenings();
    // This leaves the name that the last release gave to any file from outside.
    folder.write("games/turns.txt", folder.read("sat/turns.txt"));
    folder.ok("load games/g.jsonl games/turns.txt");
    assert!(folder.refused("load games/g.jsonl sun/turns.txt").contains("--replace"));
    folder.ok("load games/g.jsonl sun/turns.txt --replace");
    assert_eq!(tracks(&folder), json!({"c": 1}));
    folder.ok("do games/g.jsonl undo");
    folder.ok("load games/g.jsonl sun/turns.txt --add");
    folder.write("sat/turns.txt", "turn\ntrack a 2\ntrack b +1");
    folder.ok("load games/g.jsonl sat/turns.txt");
    assert_eq!(tracks(&folder), json!({"a": 2, "b": 1, "c": 1}));
}

#[test]
fn a_photo_that_arrives_after_its_entry_is_missed_and_then_fetched() {
    let folder = Folder::with_game("", "turn");
    image::RgbImage::new(8, 8).save(folder.path("mill.png")).unwrap();
    folder.write("away.jsonl", folder.read("g.jsonl"));
    folder.ok("do away.jsonl \"photo mill.png\"");
    std::fs::rename(folder.path("away-photos"), folder.path("late")).unwrap();
    assert!(String::from_utf8(folder.run("merge g.jsonl away.jsonl", "").stderr).unwrap().contains("1 photo is"));
    std::fs::rename(folder.path("late"), folder.path("away-photos")).unwrap();
    assert!(folder.ok("merge g.jsonl away.jsonl").contains("1 photo"));
    assert!(folder.run("merge g.jsonl away.jsonl", "").stderr.is_empty());
    assert_eq!(folder.path("g-photos").read_dir().unwrap().count(), 1);
}
