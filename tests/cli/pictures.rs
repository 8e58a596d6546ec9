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

/// A game with one photo, and the name that it is stored under.
fn photographed() -> (Folder, std::path::PathBuf) {
    let folder = Folder::with_game("", SKIRMISH);
    image::RgbImage::new(40, 30).save(folder.path("table.png")).unwrap();
    folder.play("photo table.png The first caption");
    let n = folder.show()["entry"].clone();
    folder.play(&format!("turn; photo {n} The raiders waver"));
    let stored = std::fs::read_dir(folder.path("g-photos")).unwrap().next().unwrap().unwrap().path();
    (folder, stored)
}

#[test]
fn markdown_links_to_each_picture_beside_it_and_a_missing_photo_is_a_warning() {
    let (folder, stored) = photographed();
    let files = || {
        let files = std::fs::read_dir(folder.path("my-game-pictures")).unwrap();
        files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect::<Vec<_>>()
    };
    folder.ok("report g.jsonl -o \"my game.md\"");
    let report = text(&folder, "my game.md");
    assert!(files().iter().all(|file| report.contains(&format!("(my-game-pictures/{file})"))), "{report}");
    assert_eq!(files().iter().filter(|file| file.ends_with("photo.jpg")).count(), 1);
    assert!(report.contains("The raiders waver") && !report.contains("The first caption"));

    std::fs::remove_file(stored).unwrap();
    folder.write("my-game-pictures/mine.jpg", "");
    let output = folder.run("report g.jsonl -o \"my game.md\"", "");
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("a photo is left out"));
    assert!(files().contains(&"mine.jpg".to_owned()) && !files().iter().any(|file| file.ends_with("photo.jpg")));
}

#[test]
fn html_holds_its_own_pictures_and_the_exported_template_gives_the_same_page() {
    let (folder, _) = photographed();
    folder.ok("report g.jsonl -o g.html");
    assert_eq!(text(&folder, "g.html").matches("src=\"data:image/jpeg;base64,").count(), 1);
    assert!(!folder.path("g-html-pictures").exists());
    folder.write("page.html", folder.ok("template"));
    assert!(folder.ok("report g.jsonl --template page.html").trim_end() == text(&folder, "g.html").trim_end());
}

#[test]
fn checking_a_script_copies_no_photo_and_loading_it_does() {
    let folder = Folder::with_game("", "");
    image::RgbImage::new(4, 3).save(folder.path("table.png")).unwrap();
    folder.write("script.txt", "turn\nphoto table.png\nturn");
    folder.ok("load g.jsonl script.txt --check");
    assert!(!folder.path("g-photos").exists());
    folder.ok("load g.jsonl script.txt");
    assert_eq!(std::fs::read_dir(folder.path("g-photos")).unwrap().count(), 1);
}

#[test]
fn a_zip_takes_its_format_from_the_flag_or_its_name_and_leaves_nothing_beside_it() {
    let (folder, _) = photographed();
    let unzipped = |zip: &str, member: &str| {
        let mut archive = zip::ZipArchive::new(std::io::Cursor::new(folder.read(zip))).unwrap();
        std::io::read_to_string(archive.by_name(member).unwrap()).unwrap()
    };
    assert!(folder.ok("report g.jsonl -o post.zip").contains("pictures in it"));
    assert!(unzipped("post.zip", "report.md").contains("(pictures/01-map.png)"));
    folder.ok("report g.jsonl -o post.bbcode.zip --picture-base https://example.com/g");
    assert!(unzipped("post.bbcode.zip", "report.txt").contains("[img]https://example.com/g/01-map.png[/img]"));
    folder.ok("report g.jsonl -o post.zip --format blog");
    assert!(unzipped("post.zip", "captions.txt").contains("-photo.jpg\nThe raiders waver\n"));
    folder.ok("report g.jsonl -o g.docx");
    assert!(unzipped("g.docx", "word/document.xml").contains(">The raiders waver<"));
    assert!(folder.refused("report g.jsonl --format docx").contains("-o NAME.docx"));
    let mut names = std::fs::read_dir(folder.path("")).unwrap().map(|file| file.unwrap().file_name());
    assert_eq!(
        names.find(|name| name.to_str().is_some_and(|name| name.contains("pictures") || name.starts_with(".tmp"))),
        None
    );
}

#[cfg(unix)]
#[test]
fn a_path_is_found_however_a_terminal_quotes_it() {
    let folder = Folder::with_game("", "turn");
    for name in ["IMG_1 (1).png", "Bob's tank.png"] {
        image::RgbImage::new(8, name.len() as u32).save(folder.path(name)).unwrap();
    }
    for path in
        [r"IMG_1\ \(1\).png", r"Bob\'s\ tank.png", r"'Bob'\''s tank.png'", "'Bob''s tank.png'", "Bob's tank.png"]
    {
        folder.play(&format!("photo {path} It's burning"));
        assert_eq!(folder.log().pop().unwrap()["events"][0]["data"]["caption"], "It's burning", "{path}");
        folder.play("undo");
    }
    folder.write("my table.csv", "d2,Result\n1,Rain\n2,Sun");
    assert!(folder.play(r"import my\ table.csv").contains("Rain"));
    assert!(folder.play("import 'my table.csv' --as weather").contains("Rain"));
    std::fs::create_dir(folder.path("home")).unwrap();
    let mut command = folder.command(r#"do g.jsonl "report -o ~/our\ game.md""#);
    assert!(command.env("HOME", folder.path("home")).output().unwrap().status.success());
    assert!(text(&folder, "home/our game.md").starts_with('#'));
}

#[test]
fn the_template_and_the_phrases_are_saved_as_they_are_printed_and_over_nothing() {
    let folder = Folder::new();
    for command in ["template", "phrases"] {
        folder.ok(&format!("{command} -o {command}"));
        assert_eq!(text(&folder, command).trim_end(), folder.ok(command).trim_end());
        assert!(folder.refused(&format!("{command} -o {command}")).contains("already exists"));
    }
}
