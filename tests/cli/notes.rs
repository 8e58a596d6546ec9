//! A file of notes, as the shell's commands show it.

use crate::support::Folder;

const FORCES: &str = "british: able (8 men) and baker (8 men)\ngermans: grenadiers (9 men)\n";

/// The numbers of the lines that have a reading under them.
fn shown_lines(printed: &str) -> Vec<usize> {
    printed.lines().filter_map(|line| line.get(..4)?.trim().parse().ok()).collect()
}

#[test]
fn every_line_of_notes_is_shown_with_what_became_of_it() {
    let folder = Folder::new();
    let play = "turn\n# the rain began\nable fires at the grenadiers, two dead\nba -1\n\nthe section fires\n";
    folder.write("night.txt", format!("{FORCES}{play}"));
    let printed = folder.ok("writeup night.txt --keep-doubts");
    assert_eq!(shown_lines(&printed), [1, 2, 3, 4, 5, 6, 8], "{printed}");
    assert!(printed.contains("→ Baker: men 8 → 7.") && printed.contains("# the rain began"), "{printed}");
}

#[test]
fn notes_that_are_refused_for_a_doubt_still_show_every_reading() {
    let folder = Folder::with_game("", "title Saturday");
    folder.write("night.txt", format!("{FORCES}Turn 1\nAble loses one man\nThe Tiger loses a man\nBaker advances\n"));
    for command in ["writeup night.txt", "load g.jsonl night.txt"] {
        let output = folder.run(command, "");
        assert!(!output.status.success());
        assert_eq!(shown_lines(&String::from_utf8_lossy(&output.stdout)), [1, 2, 3, 4, 5, 6], "{command}");
    }
    assert!(!folder.path("night.jsonl").exists());
}

#[test]
fn a_script_of_shorthand_loads_quietly() {
    let folder = Folder::with_game("", "unit able men=8");
    folder.write("turns.txt", "# Saturday\nturn\nable -1\n");
    assert!(folder.ok("load g.jsonl turns.txt").starts_with("Loaded turns.txt: 2 entries."));
}

#[test]
fn a_sentence_that_made_several_entries_is_listed_once() {
    let folder = Folder::new();
    folder.write("night.txt", format!("{FORCES}turn\nable loses one man\nable loses one man\n"));
    folder.ok("writeup night.txt");
    for command in ["log", "replay"] {
        let listed = folder.ok(&format!("{command} night.jsonl"));
        let counts = ["british: able", "… [unit", "able loses one man"].map(|text| listed.matches(text).count());
        assert_eq!(counts, [1, 3, 2], "{listed}");
    }
}

#[test]
fn a_correction_shows_all_that_a_sentence_made() {
    let folder = Folder::new();
    folder.write("night.txt", format!("{FORCES}turn\nBaker takes the farm for 2 VP\n"));
    folder.ok("writeup night.txt");
    let struck = folder.ok("strike night.jsonl 8");
    assert!(struck.split_once("The rest of that sentence stands").unwrap().1.contains("british +2"), "{struck}");

    folder.ok("do night.jsonl undo");
    let amended = folder.ok("amend night.jsonl 8 Able takes the farm for 3 VP");
    let (old, new) = amended.split_once("comes").unwrap();
    assert!(old.contains("british +2") && new.contains("british +3") && !new.contains("stands"), "{amended}");
    assert_eq!(folder.json("show night.jsonl --json")["scores"]["british"], 3);
}

#[test]
fn a_paragraph_is_shown_sentence_by_sentence_and_forces_in_words() {
    let folder = Folder::new();
    folder.write("night.txt", format!("# The long night\n{FORCES}Turn 1. Able loses one man. What a shambles!\n"));
    let printed = folder.ok("writeup night.txt");
    assert_eq!(shown_lines(&printed), [1, 2, 3, 4, 4, 4], "{printed}");
    assert!(printed.starts_with("   1  The long night\n"), "{printed}");
    assert!(printed.contains("New side: British. New unit: Able (British), 8 men."), "{printed}");
}

#[test]
fn a_label_is_kept_but_not_published() {
    let folder = Folder::new();
    folder.write("night.txt", format!("# The long night\n## Armies\n\n{FORCES}## A most unlucky start\nTurn 1\n"));
    folder.ok("writeup night.txt");
    let report = folder.ok("report night.jsonl");
    assert!(report.contains("A most unlucky start") && !report.contains("Armies"), "{report}");
    assert!(folder.ok("log night.jsonl").contains("memo Armies"));
}

#[test]
fn a_pronoun_reaches_back_past_no_line_that_went_unread() {
    let folder = Folder::new();
    let play = "Turn 1\nAble advances.\nThe Zouaves charge Baker 17 times over 4.\nThey lose two men.\n";
    folder.write("night.txt", format!("{FORCES}{play}"));
    let printed = folder.ok("writeup night.txt --keep-doubts");
    assert!(printed.contains("2 lines are in doubt"), "{printed}");
    assert_eq!(folder.json("show night.jsonl --json")["units"]["able"]["stats"]["men"], 8);
}

#[test]
fn a_terse_line_among_sentences_is_not_refused_as_shorthand() {
    let folder = Folder::new();
    folder.write("night.txt", format!("{FORCES}Turn 1\n10:30.\nRIP Kevin\nabel fire gren -2\n"));
    let printed = folder.ok("writeup night.txt --keep-doubts");
    assert!(!printed.contains("no question is waiting") && !printed.contains("`rip`"), "{printed}");
}

#[test]
fn with_nobody_to_ask_the_doubts_are_listed_with_the_ways_on() {
    let folder = Folder::new();
    folder.write("night.txt", format!("{FORCES}Turn 1\nThe Zouaves lose 4 men.\n"));
    let refusal = folder.refused("writeup night.txt");
    assert!(["1 line in doubt", "line 4", "--keep-doubts"].iter().all(|part| refusal.contains(part)), "{refusal}");
    assert!(!folder.path("night.jsonl").exists());
}

#[test]
fn a_remark_is_not_taken_for_a_command_that_begins_the_same_way() {
    let folder = Folder::with_game("", "unit able men=8; turn; able -1");
    for remark in ["what a shambles", "What rotten dice.", "Head for the hills!", "High drama!"] {
        assert!(folder.play(remark).contains("Kept as a note."), "{remark}");
    }
    assert!(folder.play("head The long night").contains("your heading"));
    assert!(folder.play("what 4 able -2").contains("whatif-1"));
}
