//! Reports as files: beside their pictures, in a zip, and as a Word document.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::{Arc, Mutex};

use resvg::usvg::roxmltree;

use super::*;
use crate::album::snapshot;
use crate::diary::{Diary, NewGame};
use crate::host::testing::{TestHost, test_host};
use crate::host::{FileKind, SharedHost, Storage};
use crate::report::edition::size_warning;
use crate::report::{Figure, Format, UNWATCHED, pictures};

const PLAY: &str = "side blue; side red; map 48x36; unit rifles side=blue men=8; unit raiders side=red men=6
    place rifles 12,6; place raiders 36,30; turn; rifles move to 20,14; rifles fire raiders -2; score red +1
    photo table.jpg The <first> shots; turn; rifles fire raiders -4; score blue +3; end blue";

fn played(lines: &str) -> (Arc<TestHost>, Diary) {
    let host = test_host();
    host.write("table.jpg".as_ref(), &snapshot("")).unwrap();
    let shared: SharedHost = host.clone();
    let (mut diary, _) =
        Diary::start(&shared, Some("game.jsonl".as_ref()), &NewGame::new("freeform").seed("1")).unwrap();
    lines.split([';', '\n']).for_each(|line| _ = diary.enter(line.trim()).unwrap());
    (host, diary)
}

fn unzipped(bytes: Vec<u8>) -> BTreeMap<String, Vec<u8>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let count = archive.len();
    let member = |index| {
        let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().to_owned(), bytes)
    };
    (0..count).map(member).collect()
}

fn saved_zip(report: &Report, name: &str) -> BTreeMap<String, Vec<u8>> {
    let (host, diary) = played(PLAY);
    assert_eq!(diary.save_report(report, name).unwrap(), [""; 0]);
    unzipped(host.bytes(name))
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[test]
fn a_zip_holds_the_text_and_each_picture_that_it_links_to_with_its_caption() {
    let zip = saved_zip(&quick().format(Format::Bbcode), "post.zip");
    let links = text(&zip["report.txt"]).split("[img]").skip(1).map(|rest| rest.split_once("[/img]").unwrap().0);
    let links: Vec<&str> = links.collect();
    assert_eq!(links, zip.keys().filter(|name| name.starts_with("pictures/")).collect::<Vec<_>>());
    let captions: BTreeMap<_, _> =
        text(&zip["captions.txt"]).trim().split("\n\n").map(|both| both.split_once('\n').unwrap()).collect();
    let caption = |ending| *captions.iter().rfind(|(name, _)| name.ends_with(ending)).unwrap().1;
    for link in &links {
        image::load_from_memory(&zip[*link]).unwrap();
        assert!(!captions[link.trim_start_matches("pictures/")].is_empty(), "{link}");
    }
    assert_eq!(caption("photo.jpg"), "The <first> shots");
    assert_eq!(caption("score.png"), "The score after each turn, ending at Blue 3 and Red 1.");
    assert_has(caption("map.png"), "the positions afterwards, with arrows for fire. Put out of the fight: Raiders.");
}

#[test]
fn links_lead_to_where_the_pictures_will_live() {
    let (_, diary) = played(PLAY);
    for (format, link) in [
        (Format::Bbcode, "[img]https://example.com/my%20game/01-map.png[/img]"),
        (Format::Blog, "src=\"https://example.com/my%20game/01-map.png\""),
        (Format::Markdown, "](https://example.com/my%20game/01-map.png)"),
        (Format::Lonelog, "](https://example.com/my%20game/01-map.png)"),
    ] {
        for base in ["https://example.com/my game/", "https://example.com/my%20game"] {
            assert_has(&diary.report(&quick().format(format).picture_base(base)).unwrap(), link);
        }
    }
    assert_has(&diary.report(&quick().picture_base("/images")).unwrap(), "](/images/01-map.png)");
    for base in ["example.com/a", "", "https://", "C:\\pictures", "javascript:x", "https://a.com/?album=1", "/images"] {
        let refusal = diary.report(&quick().format(Format::Bbcode).picture_base(base)).unwrap_err();
        assert_has(refusal.message(), "is not the address of a folder");
    }
    let refusal = diary.report(&quick().format(Format::Html).picture_base("https://example.com")).unwrap_err();
    assert_has(refusal.message(), "holds its own pictures");
}

#[test]
fn a_word_document_holds_its_words_as_text_and_each_picture_under_its_true_type() {
    let report = quick().format(Format::Docx);
    let package = saved_zip(&report, "night.docx");
    assert!(package == saved_zip(&report, "night.docx"));
    let [body, relations] = ["word/document.xml", "word/_rels/document.xml.rels"]
        .map(|part| roxmltree::Document::parse(text(&package[part])).unwrap());
    assert!(
        ["The <first> shots", "Raiders"].iter().all(|words| body.descendants().any(|node| node.text() == Some(words)))
    );
    let mut endings = Vec::new();
    for picture in body.descendants().filter(|node| node.tag_name().name() == "blip") {
        let id = picture.attributes().next().unwrap().value();
        let relation = relations.descendants().find(|node| node.attribute("Id") == Some(id)).unwrap();
        let part = format!("word/{}", relation.attribute("Target").unwrap());
        assert_eq!(image::guess_format(&package[&part]).unwrap(), image::ImageFormat::from_path(&part).unwrap());
        endings.push(part.rsplit('-').next().unwrap().to_owned());
    }
    assert!(["map.png", "score.png", "photo.jpeg"].iter().all(|own| endings.contains(&own.to_string())), "{endings:?}");
}

fn files_in(host: &TestHost, folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let within = |name| {
        let path = folder.join(name);
        match host.metadata(&path).unwrap().kind {
            FileKind::Folder => files_in(host, &path),
            _ => BTreeMap::from([(path.display().to_string(), host.read(&path, u64::MAX).unwrap())]),
        }
    };
    host.list(folder).unwrap().into_iter().flat_map(within).collect()
}

#[test]
fn whichever_write_fails_the_earlier_report_and_its_pictures_stay_whole() {
    let (host, diary) = played("unit a men=5; turn; photo table.jpg");
    diary.save_report(&quick(), "night.md").unwrap();
    for stale in ["night.md", "night-pictures/01-photo.jpg", "night-pictures/07-map.png"] {
        host.write(stale.as_ref(), b"earlier").unwrap();
    }
    let before = files_in(&host, Path::new(""));
    let mut failures = 0;
    loop {
        host.fail_after(failures);
        let saved = diary.save_report(&quick(), "night.md");
        assert_eq!(saved.is_err(), host.has_failed());
        if saved.is_ok() {
            break;
        }
        assert!(files_in(&host, Path::new("")) == before, "after {failures} changes");
        failures += 1;
    }
    // Two files are staged, the old photo is set aside, and the two are put in place.
    assert_eq!(failures, 5);
    let after = files_in(&host, Path::new(""));
    assert!(after.len() == before.len() - 1 && after.values().all(|bytes| bytes != b"earlier"), "{:?}", after.keys());
}

#[test]
fn progress_counts_up_to_every_picture() {
    let ((_, diary), told) = (played(PLAY), Mutex::new(Vec::new()));
    let progress = |what, done, all| told.lock().unwrap().push((what, done, all));
    let count = diary.save_report_as(&quick(), &[(Format::Text, "a.txt".as_ref())], &progress).unwrap().pictures;
    let mut told = told.into_inner().unwrap();
    told.sort();
    assert_eq!(
        told,
        [("photos", 1, 1)].into_iter().chain((1..=count).map(|done| ("pictures", done, count))).collect::<Vec<_>>()
    );
}

#[test]
fn a_report_too_large_to_send_or_post_brings_a_warning() {
    let (_, diary) = played("turn");
    let huge = quick().format(Format::Html).template("{{ 'x' * 19000000 }}");
    assert_has(&diary.report_with_warnings(&huge, UNWATCHED).unwrap().1[0], "the report is 19 MB");
    assert_eq!(size_warning(Format::Bbcode, "é".repeat(20_000).as_bytes()), None);
    assert_has(&size_warning(Format::Bbcode, &[b'x'; 20_001]).unwrap(), "has 20001 characters");
}

#[test]
fn letters_that_a_png_cannot_draw_bring_a_warning() {
    let warnings = |name: &str, format| {
        let (_, diary) = played(&format!("unit a \"{name}\" men=5; place a 3,3; turn; a move to 9,9"));
        diary.save_report(&quick().format(format), "night").unwrap()
    };
    assert!(warnings("赤 ก क", Format::Markdown)[0].ends_with(": क ก 赤"));
    assert!(warnings("赤", Format::Html).is_empty() && warnings("Гвардия Ñ", Format::Markdown).is_empty());
}

fn tables(game: &TestGame) -> Vec<Vec<String>> {
    let rows = |block: &Block| match block {
        Block::Table(table) => Some([&table.header].into_iter().chain(&table.rows).map(|row| row.join("|")).collect()),
        _ => None,
    };
    blocks_of(&document(game), Part::Result).filter_map(rows).collect()
}

#[test]
fn the_table_of_ground_gives_each_holder_at_the_end_of_each_turn() {
    let game = skirmish("held mill germans; turn; held hill by gren; held hill by rifles; turn; turn")
        .after("held mill british; held mill germans; turn; held mill british; held hill none; turn");
    assert_eq!(tables(&game), [["Turn|Mill|Hill", "Start|Germans|Not noted", "1–3|Germans|British", "4–5|British|–"]]);
}

#[test]
fn nothing_is_tabled_or_charted_that_would_only_repeat_the_result() {
    let game = skirmish("turn; turn; score british +3; score germans +1; held hill british; end british");
    assert!(tables(&game).is_empty() && !document(&game).figures().any(|own| matches!(own, Figure::Score(_))));
}

#[test]
fn the_chart_plots_each_sides_score_after_each_turn_in_its_colour() {
    let game =
        TestGame::new("freeform", "").after("side red; side blue; turn; score blue +2; turn; turn; score red +5");
    let mut document = document(&game);
    let drawings = pictures::drawings(&game.session, &mut document).unwrap();
    let svg = drawings.values().next().unwrap().svg("");
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let rises = |class| {
        let is_line = |node: &roxmltree::Node| node.attribute("class") == Some("m-score");
        let mut lines = svg.descendants().filter(is_line);
        let line = lines.find(|line| line.parent().unwrap().attribute("class") == Some(class)).unwrap();
        let corners = line.attribute("d").unwrap().split('L');
        let downs: Vec<f32> = corners.map(|corner| corner.split_once(' ').unwrap().1.parse().unwrap()).collect();
        downs.iter().map(|down| downs[0] - down).collect::<Vec<f32>>()
    };
    let (blue, red) = (rises("m-side0"), rises("m-side1"));
    let points = |rises: &[f32]| rises.iter().map(|rise| (5.0 * rise / red[3]).round()).collect::<Vec<_>>();
    assert_eq!([points(&blue), points(&red)], [[0.0, 2.0, 2.0, 2.0], [0.0, 0.0, 0.0, 5.0]]);
}

#[test]
fn any_scores_make_a_chart() {
    for lines in [
        "score british +1; turn; score british -1",
        "turn; score british -999999999; turn 900; score germans 999999999",
    ] {
        let game = skirmish(lines);
        let drawings = pictures::drawings(&game.session, &mut document(&game)).unwrap();
        let svg = drawings.values().next().unwrap().svg("");
        assert!(roxmltree::Document::parse(&svg).is_ok() && !svg.contains("NaN") && svg.len() < 30_000, "{lines}");
    }
}
