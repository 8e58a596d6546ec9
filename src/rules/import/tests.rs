use serde_json::Value as Json;

use super::*;
use crate::rules::Value;

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/tables/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The dice and every row, as in "d6: 1-3=Miss; 4-6=Hit".
fn shown(text: &str, hints: &Hints) -> String {
    let chart = read_table(text.as_bytes(), hints).unwrap_or_else(|error| panic!("{text}\n{error}")).chart;
    let rows = chart.rows.iter().map(|row| format!("{}={}", row.label(), Value::List(row.cells.clone())));
    format!("{}: {}", chart.dice.unwrap(), rows.collect::<Vec<_>>().join("; "))
}

fn refusal(text: &str) -> String {
    read_table(text.as_bytes(), &Hints::default()).unwrap_err().to_string()
}

/// The same text as Windows programs and spreadsheets save it.
pub(super) fn resaved(bytes: &[u8]) -> Vec<Vec<u8>> {
    let text = text::decode(bytes).replace("\r\n", "\n");
    let windows = text.replace('\n', "\r\n");
    let utf16 = |order: fn(u16) -> [u8; 2]| format!("\u{feff}{windows}").encode_utf16().flat_map(order).collect();
    vec![
        bytes.to_vec(),
        format!("\u{feff}{windows}").into(),
        encoding_rs::WINDOWS_1252.encode(&windows).0.into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        text.replace('\n', "\r").into(),
    ]
}

#[test]
fn every_sample_gives_its_expected_result_however_it_is_saved() {
    let cases: Vec<Json> = serde_json::from_slice(&fixture("expected.json")).unwrap();
    for case in cases {
        let file = case["file"].as_str().unwrap();
        for bytes in resaved(&fixture(file)) {
            if let Some(expected) = case.get("roster") {
                let roster = read_roster(&bytes, &Hints::default(), |_| false).unwrap();
                let men: Vec<i64> = roster.units.iter().map(|unit| unit.stat("men")).collect();
                let found = serde_json::json!({ "units": men.len(), "sides": roster.sides.len(), "men": men });
                assert_eq!(&found, expected);
                continue;
            }
            let imported = read_table(&bytes, &Hints::default());
            if case.get("refused").is_some() {
                assert!(imported.unwrap_err().message().contains("the date `2-Jan`"));
                continue;
            }
            let chart = imported.unwrap_or_else(|error| panic!("{file}: {error}")).chart;
            if let Some(dice) = case["dice"].as_str() {
                assert_eq!(chart.dice.as_ref().unwrap().to_string(), dice, "{file}");
            }
            for probe in case["probes"].as_array().unwrap() {
                let column = probe["column"].as_str().map_or(0, |column| chart.column(column).unwrap());
                let mut rows = chart.rows.iter().filter(|row| row.covers(probe["roll"].as_i64().unwrap()));
                let wanted = probe["contains"].as_str().unwrap();
                assert!(rows.any(|row| row.cells[column].to_string().contains(wanted)), "{file}: {probe}");
            }
        }
    }
}

#[test]
fn what_is_odd_about_a_sample_is_said() {
    for (file, said) in [
        ("notes.md", "This is the first of"),
        ("gap-and-overlap.csv", "4 has no row"),
        ("gap-and-overlap.csv", "8 has more than one row"),
        ("foundry-old.json", "7 has no row"),
        ("weather-windows.csv", "d100 is inferred"),
    ] {
        let notes = read_table(&fixture(file), &Hints::default()).unwrap().notes.join(" ");
        assert!(notes.contains(said), "{file}: {notes}");
    }
}

#[test]
fn one_table_reads_the_same_in_every_layout() {
    for text in [
        "Roll,Result\n1-3,Miss\n4-5,Graze\n6,Hit",
        "Result;Roll\nMiss;1 to 3\nGraze;4 or 5\nHit;6.0\n",
        "sep=;\n\"Roll\";\"Result\";;\n=\"1-3\";Miss;;\n'4-5;Graze;;\n6;Hit;;\n;;;\n",
        ",Shooting,\n,,\n,D6,Result\n,1\u{a0}–\u{a0}3,Miss\n\n,4—5,Graze\n,6,Hit\n\n,Errata of June,\n",
        "From,To,Result\n1,3,Miss\n4,5,Graze\n6,6,Hit",
        "Roll,Result,Roll,Result\n1-3,Miss,6,Hit\n4-5,Graze,,",
        "Roll\t1-3\t4-5\t6\nResult\tMiss\tGraze\tHit",
        "Roll, Result\n1-3, \"Miss\"\nRoll, Result\n4-5, Graze\n6, Hit",
        "Roll   Result\n----   ------\n1-3    Miss\n4-5    Graze\n6      Hit",
        "# Shooting\n\n- **1-3** Miss\n- **4-5**: Graze\n- 6 - Hit",
        "```csv\nRoll,Result\n１-３,Miss\n4-5,\x1b[32mGraze\x1b[0m\n6E+00,Hit\n```",
        "Roll,Result\nsee page 4,for the modifiers\n1-3,Miss\n4-5,Graze\n6,Hit",
        "1-3\tMiss\n4-5\tGraze\n6 Hit",
        "Roll\tResult\n1-3 Miss\n4-5\tGraze\n6\tHit",
        "1-3  Miss\n4-5 Graze\n6    Hit",
        &format!("Roll,Result\n1-3,Miss\n4-5,Graze\n6,Hit\n{}", ",,,\r\n".repeat(1_048_000)),
        "Miss (1-3)\nGraze (4-5)\nHit (6)",
        "Text first.\n\n| `dice: 1d6` | Result |\n|:-:|---|\n| **1-3** | *Miss* |\n| 4-5 | [Graze](x) |\n| 6 | Hit |\n",
        r#"[{"results":[{"range":[6,6],"name":"Hit"},{"range":["1","3"],"text":"<b>Mi</b>ss"},
            {"range":[4,5],"weight":9,"text":"@UUID[Item.x]{Graze}"}]}]"#,
    ] {
        let shown = shown(text, &Hints::default()).replace("4,5", "4-5");
        assert_eq!(shown, "d6: 1-3=Miss; 4-5=Graze; 6=Hit", "{text}");
    }
}

#[test]
fn dice_are_inferred_from_the_rows() {
    for (rolls, dice) in [
        ("2-6 7 8-12", "2d6"),
        ("3-10 11-18", "3d6"),
        ("11-36 41-66", "d66"),
        ("01-50 51-99 00", "d100"),
        ("01-50 51-99 0", "d100"),
        ("00-49 50-99", "d100"),
        ("1-5 6-0", "d10"),
        ("-1 0 1-3 4-6 7+", "d6"),
        ("0 1-3 4-6", "d6"),
        ("<=1 2-5 6+", "d6"),
        ("1-4 5-7", "d7"),
        ("6 4-5 1-3 0", "d6"),
    ] {
        let text: String = rolls.split(' ').map(|roll| format!("{roll},x\n")).collect();
        let imported = read_table(text.as_bytes(), &Hints::default()).unwrap();
        assert_eq!(imported.chart.dice.as_ref().unwrap().to_string(), dice, "{rolls}");
        assert!(imported.chart.flaws().is_empty(), "{rolls}");
    }
}

#[test]
fn weights_and_upper_bounds_are_named_and_then_settled_by_a_flag() {
    let with = |numbers| Hints { numbers: Some(numbers), ..Hints::default() };
    let (weights, bounds) = ("Weight,Result\n3,Miss\n2,Graze\n1,Hit", "3,Miss\n5,Graze\n6,Hit");
    for text in [weights, bounds, "50%,Miss\n30%,Graze\n20%,Hit", "1,a\n1,b\n2,c"] {
        assert!(refusal(text).contains("whether they are weights"), "{text}");
    }
    assert_eq!(shown(weights, &with(TableNumbers::Weights)), "d6: 1-3=Miss; 4-5=Graze; 6=Hit");
    assert_eq!(shown(bounds, &with(TableNumbers::UpperBounds)), "d6: 1-3=Miss; 4-5=Graze; 6=Hit");
    assert_eq!(shown("1,a\n2,b\n3,c\n5,d\n6,e", &Hints::default()), "d6: 1=a; 2=b; 3=c; 5=d; 6=e");
}

#[test]
fn dates_are_named_in_every_spelling() {
    for date in
        ["Jan-02", "02. Jan", "4-Mrz", "1/2/2024", "2024-01-02", "01.02.24", "2024-01-02 00:00:00", "45293", "1/3"]
    {
        assert!(refusal(&format!("Roll;Result\n{date};Miss\n6;Hit")).contains(&format!("date `{date}`")), "{date}");
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    for (text, cause) in [
        ("Roll,Result\n1-3,Miss\n4-S,Graze\n6,Hit", "line 3: `4-S` is not a roll"),
        (r#"{"name":"x","results":["a1","b2"]}"#, "only the ids"),
        (
            "Rain again\nFog at dawn\nA clear sky\nHigh wind\nLate snow\nHard frost\nA thaw\nWet\nDry\nHot\nCold\nMild\nGrey\nDull\nFine",
            "d14",
        ),
        ("PK\u{3}\u{4}", "cut short"),
        ("Roll,Result\n1,\n2,\n3,\n4,", "no results beside them"),
        ("dice: 1d6;1d8,Result\n1-3;1-8,Miss\n4-6;1-8,Hit", "reads its dice apart"),
        ("\n\n", "no table"),
    ] {
        assert!(refusal(text).contains(cause), "{}", refusal(text));
    }
}

#[test]
fn a_list_without_rolls_keeps_its_rows_whatever_stands_around_them() {
    for top in
        ["Rumour\nNo news", "Rumour\nNo news\n", "# Saved in June\nRumour\nNo news", "Camp talk\n\nNo news", "No news"]
    {
        let shown = shown(&format!("{top}\nA truce\nA spy\nA feast"), &Hints::default());
        assert_eq!(shown, "d4: 1=No news; 2=A truce; 3=A spy; 4=A feast", "{top}");
    }
}

#[test]
fn a_second_table_is_kept_apart() {
    let text = "Day\nd6,Sky\n1-3,Sun\n4-6,Rain\n\nNight\n2d6,Sky\n2-7,Moon\n8-12,Cloud";
    assert_eq!(shown(text, &Hints::default()), "d6: 1-3=Sun; 4-6=Rain");
    assert_eq!(shown(text, &Hints { table: Some(2), ..Hints::default() }), "2d6: 2-7=Moon; 8-12=Cloud");
}

#[test]
fn a_quote_that_never_closes_swallows_nothing() {
    assert_eq!(shown("1-3,\"Halt\n4-6,Move 6\" on", &Hints::default()), "d6: 1-3=\"Halt; 4-6=Move 6\" on");
}

#[test]
fn a_roster_gets_unique_ids_and_keeps_its_words() {
    let text = "Trupp,Army,Men,Save\nRifles,Blue,8,4+\nRifles,,7.0,5+\nTurn,Red,9,\nTotal,,24,";
    let unnamed = read_roster(text.as_bytes(), &Hints::default(), |_| false).unwrap_err();
    assert!(unnamed.remedy() == Some(&Remedy::NameColumn));
    let hints = Hints { name_column: Some("trupp".into()), ..Hints::default() };
    let units = read_roster(text.as_bytes(), &hints, |id| id == "turn").unwrap().units;
    let found: Vec<_> = units.iter().map(|unit| (&*unit.id, unit.side.as_deref().unwrap(), unit.stat("men"))).collect();
    assert_eq!(found, [("rifles", "blue", 8), ("rifles-2", "blue", 7), ("turn-2", "red", 9)]);
    assert_eq!(units[0].traits.get("save").unwrap(), "4+");
}

#[test]
fn a_result_keeps_all_its_words() {
    for (text, rows) in [
        ("1-2  Rain.  It lasts.\n3-4  Fog\n5-6  Sun", "d6: 1-2=Rain. It lasts.; 3-4=Fog; 5-6=Sun"),
        (
            r#"{"results":[{"range":[1,6],"text":"Casts @UUID[Compendium.x.Fog] at [[1d6]] for [[/r 1d4]]{1d4 rounds}"}]}"#,
            "d6: 1-6=Casts Fog at 1d6 for 1d4 rounds",
        ),
    ] {
        assert_eq!(shown(text, &Hints::default()), rows);
    }
    let once = br#"{"replacement":false,"results":[{"range":[1,6],"text":"Fog"}]}"#;
    assert!(read_table(once, &Hints::default()).unwrap().notes.concat().contains("only once"));
}

#[test]
fn two_dice_that_are_read_apart_are_a_d66() {
    for text in [
        "| `dice: 1d6;1d6` | Sky |\n|-|-|\n| 1-3;1-2 | Fog |\n| 1-3;3-6 | Rain |\n| 4-6;1-6 | Sun |",
        "dice: 1d6;1d6,Sky\n1-3;1-2,Fog\n1-3;3-6,Rain\n4-6;1-6,Sun",
    ] {
        let chart = read_table(text.as_bytes(), &Hints::default()).unwrap().chart;
        let rows = [11, 32, 13, 36, 41, 66].map(|roll| chart.rows.iter().position(|row| row.covers(roll)).unwrap());
        assert_eq!((chart.dice.as_ref().unwrap().to_string().as_str(), rows), ("d66", [0, 0, 1, 1, 2, 2]));
        assert!(chart.flaws().is_empty());
    }
}

#[test]
fn a_roster_reads_thousands_halves_and_accents_however_they_are_written() {
    let text = "Name;Points;Men\nE\u{301}claireurs;1,200;1,000\nElvers;22,5;3";
    let roster = read_roster(text.as_bytes(), &Hints::default(), |_| false).unwrap();
    let found = roster.units.iter().map(|unit| (&*unit.id, unit.points().unwrap().as_number(), unit.stat("men")));
    assert_eq!(found.collect::<Vec<_>>(), [("éclaireurs", 1200.0, 1000), ("elvers", 22.5, 3)]);
    assert!(roster.notes.is_empty(), "{:?}", roster.notes);
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn no_text_causes_a_panic(text in r#"(Name|Roll|From,To|d6|---|é|–|[0-9]{1,10}|[-+,;|"\t\n. ()]|\n\n){0,40}"#) {
        for numbers in [None, Some(TableNumbers::Weights), Some(TableNumbers::UpperBounds), Some(TableNumbers::Results)] {
            if let Ok(imported) = read_table(text.as_bytes(), &Hints { numbers, ..Hints::default() }) {
                assert!(!imported.chart.rows.is_empty());
            }
        }
        _ = read_roster(text.as_bytes(), &Hints::default(), |_| false);
    }
}
