//! Looks inside a zip, within limits.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use crate::error::{Error, Result};

const MOST_MEMBERS: usize = 1000;
/// In bytes, of all the members together.
const MOST_UNPACKED: u64 = 64 << 20;

pub(super) enum Zipped {
    /// BattleScribe's XML.
    Roster(Vec<u8>),
    Xlsx {
        /// In bytes, unpacked.
        largest_part: u64,
    },
    /// With the XML of its sheets.
    Ods(Vec<u8>),
}

pub(super) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Every member is unpacked once, since the sizes that a zip states can lie.
pub(super) fn open(bytes: &[u8]) -> Result<Zipped> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.len() > MOST_MEMBERS {
        return Err(Error::input(format_args!("the zip holds over {MOST_MEMBERS} files, too many for a list")));
    }
    let (mut found, mut room, mut content) = (Vec::new(), MOST_UNPACKED, Vec::new());
    let mut largest_part = 0;
    for index in 0..archive.len() {
        let member = archive.by_index(index).map_err(damaged)?;
        let name = member.name().to_lowercase();
        let is_roster = name.ends_with(".ros") && !name.starts_with("__macosx");
        let (mut member, mut kept) = (member.take(room + 1), Vec::new());
        let size = match is_roster || name == "mimetype" || name == "content.xml" {
            true => io::copy(&mut member, &mut kept),
            false => io::copy(&mut member, &mut io::sink()),
        };
        let size = size.map_err(damaged)?;
        largest_part = largest_part.max(size);
        room = room.checked_sub(size).ok_or_else(|| {
            Error::input(format_args!("the zip unpacks to over {} MB, too big for a list", MOST_UNPACKED >> 20))
        })?;
        match name.as_str() {
            "xl/workbook.xml" => found.push(Zipped::Xlsx { largest_part: 0 }),
            "mimetype" if kept.trim_ascii().ends_with(b"spreadsheet") => found.push(Zipped::Ods(Vec::new())),
            "content.xml" => content.append(&mut kept),
            _ if is_roster => found.push(Zipped::Roster(kept)),
            _ => {}
        }
    }
    match found.pop() {
        Some(Zipped::Ods(_)) if found.is_empty() => Ok(Zipped::Ods(content)),
        Some(Zipped::Xlsx { .. }) if found.is_empty() => Ok(Zipped::Xlsx { largest_part }),
        Some(only) if found.is_empty() => Ok(only),
        Some(_) => Err(Error::input("the zip holds several lists").with_hint("unpack it, and import each")),
        None => Err(Error::input("this zip or document is neither a workbook nor a BattleScribe roster")
            .with_hint("copy the list or table out of it as text, and import that")),
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::input("the file is a zip or a workbook, but is damaged, cut short or locked").with_detail(cause)
}
