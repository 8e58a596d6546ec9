//! The files that are named on the command line.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::Out;
use crate::diary::Diary;
use crate::error::{Error, Result};
use crate::host::native;

/// The ending by which the page knows a journal.
pub(super) const JOURNAL_ENDING: &str = "jsonl";

/// Windows hides endings, so `night` finds `night.jsonl`.
pub(super) fn with_ending_if_needed(file: &Path) -> PathBuf {
    let with_ending = file.with_added_extension(JOURNAL_ENDING);
    if !file.exists() && with_ending.is_file() { with_ending } else { file.to_owned() }
}

/// Never overwrites.
pub(super) fn create_new(path: &Path, mut bytes: &[u8]) -> Result<()> {
    native().storage().create(path, &mut bytes).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => {
            Error::input(format_args!("{} already exists", path.display())).with_hint("pick another name")
        }
        _ => Error::io("create", path, &cause),
    })
}

/// Text to edit is printed, or else saved: PowerShell's `>` would garble it.
pub(super) fn print_or_save(text: &str, output: Option<&Path>, out: &mut Out) -> Result<()> {
    let Some(path) = output else { return out.raw(text.trim_end()) };
    create_new(path, text.as_bytes())?;
    out.line(format_args!("Wrote {}.", path.display()))
}

/// Opens a journal, and passes on its warnings.
pub(super) fn open(file: &Path, out: &mut Out) -> Result<Diary> {
    let diary = Diary::open(with_ending_if_needed(file))?;
    out.warn_all(diary.warnings());
    Ok(diary)
}

/// Journals get passed around, so they never hold a whole path.
pub(super) fn bare_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
