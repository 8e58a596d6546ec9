use crate::support::Folder;

const PLAY: &str = "unit rifles \"=SUM(A1)\" side=blue men=8;unit raiders side=red men=6;turn;rifles fire raiders -4;\
    roll 2d6 by raiders for morale need 7- = 6 5;end blue";

fn game() -> Folder {
    Folder::with_game("--seed 1", PLAY)
}

#[test]
fn the_format_follows_the_ending_and_the_bytes_never_vary() {
    let folder = game();
    for (name, start) in [
        ("r.md", "# "),
        ("r.blog.html", "<h1>"),
        ("r.bbcode", "[u][b]"),
        ("r.bgg", "[size=24]"),
        ("r.lonelog.md", "---"),
    ] {
        folder.ok(&format!("report g.jsonl -o {name}"));
        assert!(folder.read(name).starts_with(start.as_bytes()), "{name}");
    }
    assert_eq!(folder.ok("report g.jsonl").into_bytes(), folder.read("r.md"));
    assert!(folder.refused("report g.jsonl -o r.pdf").contains("no format ends as r.pdf does"));
}

#[test]
fn a_report_is_never_written_over_the_journal() {
    let folder = game();
    std::fs::hard_link(folder.path("g.jsonl"), folder.path("link.md")).unwrap();
    for name in ["g.jsonl", "./g.jsonl", "link.md"] {
        assert!(folder.refused(&format!("report g.jsonl -o {name}")).contains("is a journal"), "{name}");
    }
}

#[test]
fn exported_phrases_can_be_edited_and_used() {
    let folder = game();
    folder.write("mine.toml", folder.ok("phrases").replace("The butcher's bill", "The reckoning"));
    assert!(folder.ok("report g.jsonl --phrases mine.toml").contains("## The reckoning"));
    folder.write("mine.toml", "[[line]]\nsay = 3");
    assert!(folder.refused("report g.jsonl --phrases mine.toml").contains("cannot read mine.toml"));
}

#[test]
fn episodes_are_listed_with_their_entries_and_edits() {
    let folder = game();
    folder.play("heading Mine");
    let listed = folder.ok("episodes g.jsonl");
    assert!(["4–9", "Mine", "heading"].iter().all(|part| listed.contains(part)), "{listed}");
}

#[test]
fn csv_has_a_row_for_each_entry_and_no_formula() {
    let folder = game();
    let printed = folder.ok("log g.jsonl --csv");
    let rows: Vec<csv::StringRecord> =
        csv::Reader::from_reader(printed.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), folder.log().len());
    assert!(rows.iter().flatten().all(|cell| !cell.starts_with('=')) && printed.contains("'=SUM(A1)"), "{printed}");
    assert!(printed.contains(",Raiders,,morale,2d6,6 5,11,7-,0.5833,failed,"), "{printed}");
}

#[test]
fn csv_says_when_it_includes_memos() {
    let folder = game();
    let warned = || String::from_utf8(folder.run("log g.jsonl --csv", "").stderr).unwrap();
    assert_eq!(warned(), "");
    folder.play("memo Bob cheats;note Rain");
    assert!(warned().contains("includes 1 private memo;"), "{}", warned());
}
