//! Writes what a command has made, and never over a journal.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::error::{Error, Result};

pub(crate) fn save(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    refuse_journal(path)?;
    fs::write(path, bytes).map_err(|cause| Error::io("write", path, &cause))
}

/// Going by what the file holds protects every journal, by whatever name or link it is reached.
pub(super) fn refuse_journal(path: &Path) -> Result<()> {
    let mut start = Vec::new();
    if path.is_file() {
        _ = File::open(path).and_then(|file| file.take(32).read_to_end(&mut start));
    }
    if memchr::memmem::find(&start, b"\"wardiary\":").is_some() {
        return Err(Error::input(format_args!("{} is a journal, and would be lost", path.display()))
            .with_hint("give the output another name"));
    }
    Ok(())
}
