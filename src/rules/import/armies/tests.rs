use std::io::{Cursor, Write};

use proptest::prelude::*;
use serde_json::Value as Json;

use crate::rules::import::tests::resaved;
use crate::rules::import::{Hints, Roster, lists_units, read_roster, read_table};
use crate::rules::{MODELS, Points};

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/armies/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn cases() -> serde_json::Map<String, Json> {
    serde_json::from_slice(&fixture("expected.json")).unwrap()
}

fn roster(bytes: &[u8]) -> Roster {
    read_roster(bytes, &Hints::default(), |_| false).unwrap_or_else(|error| panic!("{error}"))
}

fn refusal(bytes: &[u8]) -> String {
    read_roster(bytes, &Hints::default(), |_| false).unwrap_err().to_string()
}

/// As in "Pikes 10/95; Witch ?/150".
fn shown(text: &str) -> String {
    let figure = |known: Option<String>| known.unwrap_or("?".to_owned());
    let units = roster(text.as_bytes()).units.into_iter().map(|unit| {
        let (models, points) = (unit.stats.get(MODELS).map(i64::to_string), unit.points().map(|own| own.to_string()));
        format!("{} {}/{}", unit.name, figure(models), figure(points))
    });
    units.collect::<Vec<_>>().join("; ")
}

pub(in crate::rules::import) fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn every_sample_gives_its_units_however_it_is_saved() {
    for (file, case) in cases() {
        let bytes = fixture(&file);
        let mut copies = if bytes.starts_with(b"PK") { vec![bytes] } else { resaved(&bytes) };
        // Windows-1252 has no hollow bullet.
        copies.retain(|copy| !String::from_utf8_lossy(copy).contains("&#9702;"));
        for bytes in copies {
            if case["refuse"].is_string() {
                assert!(refusal(&bytes).contains("Share as Text"));
                continue;
            }
            assert!(lists_units(&bytes, &Hints::default()), "{file}");
            let Roster { units, sides, notes, .. } = roster(&bytes);
            let expected = case["units"].as_array().unwrap();
            assert_eq!(units.len(), expected.len(), "{file}");
            for (unit, wanted) in units.iter().zip(expected) {
                let has_twin = expected.iter().filter(|other| other["name"] == wanted["name"]).count() > 1;
                let name = if has_twin { unit.name.rsplit_once(' ').unwrap().0 } else { &unit.name };
                let found = (name, unit.stats.get(MODELS).copied(), unit.points().and_then(Points::whole));
                let wanted = (wanted["name"].as_str().unwrap(), wanted["models"].as_i64(), wanted["points"].as_i64());
                assert_eq!(found, wanted, "{file}");
            }
            assert!(case["force"].as_str().is_none_or(|force| force.ends_with(&*sides[0].name)), "{file}: {sides:?}");
            assert!(!notes.concat().contains("Warning"), "{file}: {notes:?}");
        }
    }
}

#[test]
fn a_workbooks_other_sheet_is_a_table() {
    for file in ["workbook.xlsx", "workbook.ods"] {
        for table in [None, Some(2)] {
            let chart = read_table(&fixture(file), &Hints { table, ..Hints::default() }).unwrap().chart;
            let rows: Vec<String> = chart.rows.iter().map(|row| format!("{} {}", row.label(), row.cells[0])).collect();
            assert_eq!(
                (chart.dice.unwrap().to_string(), rows.join(", ")),
                ("d6".into(), "1-2 Fog, 3-5 Drizzle, 6 Flood".into())
            );
        }
        let sides: Vec<_> = roster(&fixture(file)).units.into_iter().map(|unit| unit.side.unwrap()).collect();
        assert_eq!(sides, ["fen-league", "fen-league", "drainers"]);
    }
}

#[test]
fn a_profile_gives_stats_and_wounds_for_each_model() {
    let maud = &roster(&fixture("battlescribe.ros")).units[0];
    assert_eq!((maud.stat("t"), maud.stat("wounds"), maud.traits.get("sv").unwrap().as_str()), (4, 5, "3+"));
    let units = roster(&fixture("opr.txt")).units;
    assert_eq!([1, 2, 4].map(|at| units[at].stats.get("wounds").copied()), [None, Some(9), Some(9)]);
    assert_eq!([&units[2].name, &units[3].name], ["Otter Riders 1", "Otter Riders 2"]);
}

#[test]
fn a_total_that_does_not_agree_is_a_warning() {
    let text = String::from_utf8(fixture("owb.txt")).unwrap().replace("[321 pts]", "[400 pts]");
    assert!(roster(text.as_bytes()).notes.last().unwrap().contains("comes to 321 points, but the list says 400"));
    let notes = roster(&fixture("gw-aos.txt")).notes.concat();
    assert!(
        notes.contains("Marsh Lights (20 points) and Sunken Shrine") && notes.contains("own total of 620"),
        "{notes}"
    );
}

#[test]
fn the_other_texts_of_each_builder_are_read() {
    for (text, expected) in [
        (
            "++ Levy 0CP (Lowlands - Fen League) [9 PL, 1,215pts] ++\n+ Configuration +\nBattle Size [6CP]: Small\n+ HQ +\n\
             Marshal [4 PL, 75pts]: Knife\n+ Troops +\nPike Band [5 PL, 1,020pts]\n. 9x Pikeman: 9x Pike\n. Elder\n. . Pike\n\
             Engine [120pts]\n. Left thrower: Sods\n. Right thrower: Sods\n++ Total: [9 PL, 1,215pts] ++",
            "Marshal 1/75; Pike Band 10/1020; Engine ?/120",
        ),
        ("# ++ Army Roster ++ [65 pts]\n## Character [65 pts]\nWitch [65 pts]: Staff\n• 2x Elver: Teeth", "Witch 3/65"),
        ("++ Levy (Fen League) [95pts] ++\n+ Core +\nPikes [95pts]: Banner, 10x Pikeman", "Pikes 10/95"),
        (
            "Ost (575 points)\nLigue\nEscarmouche (1000 points)\nUnités Attachées\nMarshal (75 points)\n  • 1x Dague\n\
             AUTRES\nEngine (500 points)\n  • 2x Motte",
            "Marshal 1/75; Engine 1/500",
        ),
        (
            "Muster 500/500 pts\nGeneral's Regiment\nMarshal (120)\nRegiments of Renown\nThe Eel Kin (380)\nEel Witch\n\
             • Staff\nElvers\nCreated with Warhammer Age of Sigmar: The App",
            "Marshal ?/120; Eel Witch ?/?; Elvers ?/?",
        ),
        (
            "- Army Faction: Fen League\nLEADERS\nMarshal (120)*\n- General\nBATTLELINE\n10 x Pikes (95)\nTOTAL POINTS: 215/500",
            "Marshal ?/120; Pikes 10/95",
        ),
        (
            "Muster (170 points)\nCHARACTERS\nMarshal (75 points)\n• 1x Knife\nPikes (95 points)\n• 9x Pikeman\n• 9x Pike",
            "Marshal 1/75; Pikes ?/95",
        ),
        (
            "## Muster [201 pts]\nOld World, Fen League\n### Core [201 pts]\n- Marshal [75 pts]\n  - Knife\n- 20 Pikes [126 pts]\n\
             *Created with \"Old World Builder\"*",
            "Marshal 1/75; Pikes 20/126",
        ),
        (
            "Muster [95 pts]\nWarhammer: The Old World, Fen\n10 Pikes, Shields [Reed] - 95\n---\nCreated with \"Old World Builder\"",
            "Pikes 10/95",
        ),
        (
            r#"<roster><forces><force><selections><selection name="Pike Band" type="unit"><selections>
            <selection name="Pikeman" type="upgrade" number="4"><selections><selection name="Pike"/></selections></selection>
            <selection name="Pike drill" type="upgrade" number="2"/></selections></selection>
            <selection name="Old Debts" type="unit"><selections><selection name="Elvers" type="unit"><selections>
            <selection name="Elver" type="model" number="2"><costs><cost name="Point(s)" value="7.5"/></costs></selection>
            </selections></selection></selections></selection></selections></force></forces></roster>"#,
            "Pike Band 4/0; Elvers 2/7.5",
        ),
        (
            "===\nMuster [97.5 pts]\nOld World, Fen\n===\nMarshal, Knife, General - 75\n5 Elvers - 22.5",
            "Marshal 1/75; Elvers 5/22.5",
        ),
        ("===\nMuster\nOld World, Fen\n===\n++ Core ++\n20 Pikes\n- Shields\nEngine\n(Sods)", "Pikes 20/?; Engine 1/?"),
    ] {
        assert_eq!(shown(text), expected);
    }
}

#[test]
fn what_is_no_known_list_is_refused_by_its_cause() {
    let named = Hints { name_column: Some("1".into()), ..Hints::default() };
    let deep = format!("<roster>{}", "<a b='/>'>".repeat(5000));
    for (bytes, cause) in [
        (&b"{\n \"band\": [\n  {\"who\": \"Maud\"}\n ]\n}"[..], "JSON"),
        (b"Marsh Band\nMaud - 30 pts\nElver - 10 pts\nElver - 10 pts", "army list"),
        (b"<?xml version='1.0'?><catalogue/>", "book of units"),
        (b"<roster><forces></roster>", "XML is broken"),
        (b"<roster/>", "no units"),
        (deep.as_bytes(), "nested"),
        (&fixture("battlescribe.rosz")[..600], "cut short"),
        (&zipped(&[("word/document.xml", b"<a/>")]), "neither a workbook"),
        (&zipped(&[("a.ros", &vec![b' '; 65 << 20])]), "over 64 MB"),
    ] {
        let as_roster = read_roster(bytes, &named, |_| false).unwrap_err().to_string();
        assert!(as_roster.contains(cause), "{as_roster}");
        assert!(read_table(bytes, &Hints::default()).is_err(), "{cause}");
    }
}

#[test]
fn an_ods_that_repeats_its_entries_past_the_limit_is_refused_but_blanks_cost_nothing() {
    let cell = |text: &str, times: usize| {
        format!(
            r#"<table:table-cell office:value-type="string" table:number-columns-repeated="{times}"><text:p>{text}</text:p></table:table-cell>"#
        )
    };
    let row = |cells: &str, times: usize| {
        format!(r#"<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>"#)
    };
    let list =
        [["Name", "Models"], ["Pikes", "20"]].map(|texts| row(&texts.map(|text| cell(text, 1)).concat(), 1)).concat();
    let workbook = |rest: String| {
        let content = format!(r#"<a><table:table table:name="A">{list}{rest}</table:table></a>"#);
        let kind = b"application/vnd.oasis.opendocument.spreadsheet";
        zipped(&[("mimetype", kind), ("META-INF/manifest.xml", b"<a/>"), ("content.xml", content.as_bytes())])
    };
    let blanks = row(r#"<table:table-cell table:number-columns-repeated="1024"/>"#, 1_048_000);
    assert_eq!(roster(&workbook(blanks.clone())).units[0].stat("models"), 20);
    for rest in [
        row(&cell("x", 90), 1_048_000),
        [blanks, row(&cell("x", 90), 1)].concat(),
        row(&cell(&"x".repeat(50_000), 1), 100_000),
    ] {
        assert!(refusal(&workbook(rest)).contains("spans over 2000000 cells"));
    }
}

proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(17),
        failure_persistence: None,
        ..Default::default()
    })]

    /// `PROPTEST_CASES` makes it a long run.
    #[test]
    fn a_damaged_list_is_read_or_refused(
        sample: prop::sample::Index,
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..40_usize, r#"(-?[0-9]{1,12}|x |[\[\]()|:+"<>/é•◦\n. ]|null){0,4}"#), 1..5),
    ) {
        let files: Vec<String> = cases().keys().cloned().collect();
        let original = fixture(&files[sample.index(files.len())]);
        let damage = |mut bytes: Vec<u8>| {
            for (place, length, inserted) in &edits {
                let at = place.index(bytes.len() + 1);
                bytes.splice(at..bytes.len().min(at + length % 8 * (length / 20)), inserted.bytes());
            }
            bytes
        };
        let bytes = match zip::ZipArchive::new(Cursor::new(&original)) {
            // Damage to the zip itself would never get past its checksum.
            Ok(mut archive) => {
                let members: Vec<(String, Vec<u8>)> = (0..archive.len()).map(|index| {
                    let (mut member, mut content) = (archive.by_index(index).unwrap(), Vec::new());
                    std::io::copy(&mut member, &mut content).unwrap();
                    let is_content = [".ros", "content.xml", "sheet1.xml"].iter().any(|ending| member.name().ends_with(ending));
                    (member.name().to_owned(), if is_content { damage(content) } else { content })
                }).collect();
                zipped(&members.iter().map(|(name, content)| (name.as_str(), &content[..])).collect::<Vec<_>>())
            }
            Err(_) => damage(original.clone()),
        };
        if let Ok(roster) = read_roster(&bytes, &Hints::default(), |_| false) {
            prop_assert!(!roster.units.is_empty() && roster.units.iter().all(|unit| !unit.name.is_empty()));
        }
    }
}
