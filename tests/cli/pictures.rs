//! Maps, photos and the HTML report.

use crate::support::Folder;

const SKIRMISH: &str = "side blue; side red; map 48x36; unit rifles side=blue men=8; unit raiders side=red men=6;\
    place rifles 12,6; place raiders 36,30; turn; rifles move to 20,14; turn; rifles fire raiders 3/8 -2";

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

#[test]
fn a_map_shows_the_point_and_the_stretch_asked_for() {
    let folder = Folder::with_game("", SKIRMISH);
    let marks = |flags: &str| {
        folder.ok(&format!("map g.jsonl -o m.svg {flags}"));
        ["Movement", "Fire"].map(|key| text(&folder, "m.svg").contains(&format!(">{key}<")))
    };
    assert_eq!(["", "--at turn:1", "--from turn:1"].map(marks), [[true, true], [true, false], [false, true]]);
    folder.ok("map g.jsonl -o m.PNG");
    assert!(folder.read("m.PNG").starts_with(b"\x89PNG"));
}

#[test]
fn a_map_is_refused_with_its_reason() {
    let folder = Folder::with_game("", SKIRMISH);
    assert!(folder.refused("map g.jsonl --at start -o m.svg").contains("no unit has a position"));
    assert!(folder.refused("map g.jsonl --at turn:1 --from turn:2 -o m.svg").contains("not on the way"));
    assert!(folder.refused("map g.jsonl -o g.jsonl").contains("neither .svg nor .png"));
    std::fs::hard_link(folder.path("g.jsonl"), folder.path("link.svg")).unwrap();
    assert!(folder.refused("map g.jsonl -o link.svg").contains("is a journal"));
}
