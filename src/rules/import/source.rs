//! Tells what a file is by what it holds, whatever it is called.

use serde_json::Value as Json;

use super::archive::{self, Zipped};
use super::armies::{self, Army};
use super::{Sheet, size, workbook};
use crate::error::{Error, Result};
use crate::text;

/// In bytes. A list builder saves every rule's text along with the units.
pub(crate) const LARGEST_IMPORT: usize = 16_000_000;

pub(super) enum Source {
    Army(Army),
    Workbook(Vec<Sheet>),
    /// One document, or one on each line.
    Json(Vec<Json>),
    Text(String),
}

impl Source {
    pub fn of(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > LARGEST_IMPORT {
            let most = LARGEST_IMPORT / 1_000_000;
            return Err(Error::input(format_args!("the file is over {most} MB, too big for a list or a table")));
        }
        if archive::is_zip(bytes) {
            return match archive::open(bytes)? {
                Zipped::Roster(xml) => {
                    size::check_xml(&xml).and_then(|()| armies::from_xml(&text_of(&xml)?)).map(Self::Army)
                }
                Zipped::Xlsx { largest_part } => workbook::xlsx_sheets(bytes, largest_part).map(Self::Workbook),
                Zipped::Ods(content) => workbook::ods_sheets(bytes, &content).map(Self::Workbook),
            };
        }
        let text = text_of(bytes)?;
        if pattern!(r"^\s*<(\?xml|roster\b)").is_match(&text) {
            size::check_xml(text.as_bytes())?;
            return armies::from_xml(&text).map(Self::Army);
        }
        if pattern!(r"^\s*(\{|\[\s*[{\]])").is_match(&text) {
            size::check_json(&text)?;
            let documents: Result<Vec<Json>, _> = serde_json::Deserializer::from_str(&text).into_iter().collect();
            let documents = documents.map_err(|cause| Error::input(format_args!("the JSON is broken: {cause}")))?;
            let army = if let [only] = &documents[..] { armies::from_json(only) } else { None };
            return army.map_or(Ok(Self::Json(documents)), |army| army.map(Self::Army));
        }
        // A spreadsheet can save a million empty rows.
        let last = text.rfind(|c: char| !" \t\n,;\"".contains(c)).unwrap_or_default();
        let text = &text[..text[last..].find('\n').map_or(text.len(), |end| last + end)];
        size::check_text(text)?;
        armies::from_text(text).map_or_else(|| Ok(Self::Text(text.to_owned())), |army| army.map(Self::Army))
    }
}

fn text_of(bytes: &[u8]) -> Result<String> {
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Error::input("this is an old or locked workbook or document, not text")
            .with_hint("save it as .xlsx or CSV, and import that"));
    }
    let text = text::decode(bytes);
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    if text.contains('\0') || text.starts_with("%PDF") {
        return Err(Error::input("this is not a text file").with_hint("save it as CSV or text, and import that"));
    }
    let text = without_colours(text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    // Text that was copied from a page may still have its code fence. Blanking it keeps the line numbers.
    let is_wrapping = |line: &str| line.starts_with("```") || line.starts_with("// ");
    Ok(text.lines().map(|line| if is_wrapping(line) { "" } else { line }).collect::<Vec<_>>().join("\n"))
}

/// Text that was copied from a terminal may still have its colour codes.
fn without_colours(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let first = parts.next().unwrap_or_default();
    let uncoloured = parts.map(|part| {
        part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m').unwrap_or(part)
    });
    std::iter::once(first).chain(uncoloured).collect()
}
