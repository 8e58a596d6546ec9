//! The files that are named on the command line.

use std::path::Path;

use super::Out;
use crate::diary::Diary;
use crate::error::Result;

/// The ending by which the page knows a journal.
pub(super) const JOURNAL_ENDING: &str = "jsonl";

/// Opens a journal, and passes on its warnings. Windows hides endings, so `night` finds `night.jsonl`.
pub(super) fn open(file: &Path, out: &mut Out) -> Result<Diary> {
    let with_ending = file.with_added_extension(JOURNAL_ENDING);
    let diary = Diary::open(if !file.exists() && with_ending.is_file() { &with_ending } else { file })?;
    out.warn_all(diary.warnings());
    Ok(diary)
}

/// Journals get passed around, so they never hold a whole path.
pub(super) fn bare_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
