//! The sizes past which a file is no list or table. Each is measured in one quick pass, before any sense is made of it.

use memchr::memchr_iter;

use super::Sheet;
use crate::error::{Error, Result};

pub(super) const MOST_ROWS: usize = 10_000;
const MOST_COLUMNS: usize = 100;
/// Of one sheet or text.
pub(super) const MOST_CELLS: usize = 200_000;
/// The same, once every line is as wide as the widest.
const MOST_PADDED_CELLS: usize = 1_000_000;
const MOST_LINES: usize = 30_000;
/// In bytes, of a line or a cell.
const LONGEST_PIECE: usize = 40_000;
/// In bytes. No table is this big, and a journal would have to carry it.
const LARGEST_TEXT: usize = 4 << 20;
/// Each takes a hundred times as much memory as it may take of the file.
const MOST_OBJECTS: usize = 200_000;
const MOST_VALUES: usize = 1_000_000;

pub(super) fn too_big(excess: impl std::fmt::Display) -> Error {
    Error::input(format_args!("{excess}, too big for a list or a table"))
        .with_hint("copy the part that you need into a new file, and import that")
}

fn at_most(most: usize, count: usize, what: &str) -> Result<()> {
    if count > most { Err(too_big(format_args!("the file has over {most} {what}"))) } else { Ok(()) }
}

pub(super) fn check_text(text: &str) -> Result<()> {
    if text.len() > LARGEST_TEXT {
        return Err(too_big(format_args!("the text is over {} MB", LARGEST_TEXT >> 20)));
    }
    at_most(MOST_LINES, memchr_iter(b'\n', text.as_bytes()).count(), "lines")?;
    let (mut lines, mut widest, mut cells) = (0, 0, 0);
    for line in text.lines().filter(|line| !line.trim_ascii().is_empty()) {
        check_piece(line)?;
        // Empty cells at its end cost nothing.
        let line = line.trim_end_matches([',', ';', '\t', ' ']);
        let separators = b"\t;|,".map(|separator| memchr_iter(separator, line.as_bytes()).count());
        let gaps = line.split("  ").filter(|cell| !cell.is_empty()).count();
        let width = separators.into_iter().map(|count| count + 1).fold(gaps, usize::max);
        (lines, widest, cells) = (lines + 1, widest.max(width), cells + width);
    }
    at_most(MOST_CELLS, cells, "cells")?;
    check_span(lines, widest)
}

pub(super) fn check_span(lines: usize, columns: usize) -> Result<()> {
    at_most(MOST_LINES, lines, "lines")?;
    at_most(MOST_PADDED_CELLS, lines * columns.min(Sheet::MOST_COLUMNS), "cells, counting the blank ones")
}

pub(super) fn check_piece(text: &str) -> Result<()> {
    at_most(LONGEST_PIECE, text.len(), "bytes in one line or cell")
}

pub(super) fn check_columns(columns: usize) -> Result<()> {
    at_most(MOST_COLUMNS, columns, "columns")
}

pub(super) fn check_json(text: &str) -> Result<()> {
    let count = |mark| memchr_iter(mark, text.as_bytes()).count();
    at_most(MOST_OBJECTS, count(b'{'), "objects")?;
    at_most(MOST_VALUES, count(b',') + count(b'[') + count(b'\n'), "values")
}

pub(super) fn check_xml(xml: &[u8]) -> Result<()> {
    at_most(MOST_VALUES, memchr_iter(b'<', xml).count(), "tags")
}

#[cfg(test)]
mod tests {
    use super::super::armies::tests::zipped;
    use super::super::{Hints, read_roster, read_table};

    fn refusal(bytes: impl AsRef<[u8]>) -> String {
        read_table(bytes.as_ref(), &Hints::default()).unwrap_err().message().to_owned()
    }

    fn table(rows: usize, columns: usize) -> String {
        let line = |first: String| {
            first + (0..columns).map(|column| format!(",c{column}")).collect::<String>().as_str() + "\n"
        };
        line(format!("d{rows}")) + (1..=rows).map(|roll| line(roll.to_string())).collect::<String>().as_str()
    }

    #[test]
    fn a_table_is_read_up_to_its_limits_and_refused_past_them() {
        let chart = read_table(table(6, 100).as_bytes(), &Hints::default()).unwrap().chart;
        assert_eq!((chart.rows.len(), chart.columns.len()), (6, 100));
        for (text, cause) in [
            (table(6, 101), "over 100 columns"),
            (table(6, 300), "over 100 columns"),
            (table(6, 16_000), "bytes in one line"),
            (table(3000, 90), "over 200000 cells"),
            (table(40_000, 1), "over 30000 lines"),
            (table(2, 150) + "1\n".repeat(10_000).as_str(), "counting the blank"),
            (format!(r#"{{"results":[{{"text":"{}"}}]}}"#, "word ".repeat(9000)), "bytes in one line or cell"),
            (format!("[{}{{}}]", "{},".repeat(200_000)), "objects"),
            (format!("{{\"a\":[{}0]}}", "0,".repeat(1_000_000)), "values"),
            (format!("<roster>{}</roster>", "<a/>".repeat(1_000_000)), "tags"),
        ] {
            let refusal = refusal(text);
            assert!(refusal.contains(cause), "{cause}: {refusal}");
        }
    }

    #[test]
    fn a_roster_is_refused_past_its_limits() {
        let wide = format!("Name{}\nRifles{}", ",Men".repeat(300), ",8".repeat(300));
        for (text, cause) in
            [("Name,Men\n".to_owned() + "Rifles,8\n".repeat(100_000).as_str(), "lines"), (wide, "columns")]
        {
            let error = read_roster(text.as_bytes(), &Hints::default(), |_| false).err().unwrap();
            assert!(error.message().contains(cause), "{error}");
        }
    }

    /// Each sheet is the same column of cells, which all have the same text.
    fn xlsx(text: &str, rows: usize, sheets: usize) -> Vec<u8> {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        let link = |kind: &str, to: &str| {
            format!(r#"<Relationships><Relationship Id="r" Type="{kinds}/{kind}" Target="{to}"/></Relationships>"#)
        };
        let sheets: String = (0..sheets).map(|n| format!(r#"<sheet name="S{n}" sheetId="{n}" r:id="r"/>"#)).collect();
        let rows = r#"<row><c t="s"><v>0</v></c></row>"#.repeat(rows);
        zipped(&[
            ("_rels/.rels", link("officeDocument", "xl/workbook.xml").as_bytes()),
            ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/1.xml").as_bytes()),
            (
                "xl/workbook.xml",
                format!(r#"<workbook xmlns:r="{kinds}"><sheets>{sheets}</sheets></workbook>"#).as_bytes(),
            ),
            ("xl/sharedStrings.xml", format!(r#"<sst><si><t xml:space="preserve">{text}</t></si></sst>"#).as_bytes()),
            ("xl/worksheets/1.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>").as_bytes()),
        ])
    }

    #[test]
    fn an_xlsx_cannot_multiply_one_text_or_one_sheet() {
        assert_eq!(read_table(&xlsx("Rain", 6, 1), &Hints::default()).unwrap().chart.rows.len(), 6);
        assert!(refusal(xlsx(&"x".repeat(1_000_000), 5000, 1)).contains("bytes in one line or cell"));
        assert!(refusal(xlsx(&"x".repeat(30_000), 5000, 1)).contains("holds over 16 MB"));
        assert!(refusal(xlsx(&" ".repeat(30_000), 5000, 1)).contains("holds over 16 MB"));
        assert!(refusal(xlsx("x", 20_000, 900)).contains("900 sheets"));
    }

    #[test]
    fn an_ods_cannot_multiply_a_run_of_spaces() {
        let cell = r#"<table:table-cell office:value-type="string"><text:p>a<text:s text:c="2000000000"/>b</text:p></table:table-cell>"#;
        let rows = format!("<table:table-row>{cell}</table:table-row>").repeat(10_000);
        let ods = zipped(&[
            ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
            ("META-INF/manifest.xml", b"<a/>"),
            ("content.xml", format!(r#"<table:table table:name="S">{rows}</table:table>"#).as_bytes()),
        ]);
        assert!(refusal(ods).contains("spans over"));
    }
}
