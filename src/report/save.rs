//! Writes what a command has made, and never over a journal.

use std::path::Path;

use crate::error::{Error, Result};
use crate::host::{FileKind, Storage};

pub(crate) fn save(storage: &dyn Storage, path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    refuse_journal(storage, path)?;
    storage.write(path, bytes.as_ref()).map_err(|cause| Error::io("write", path, &cause))
}

/// Going by what the file holds protects every journal, by whatever name or link it is reached.
pub(super) fn refuse_journal(storage: &dyn Storage, path: &Path) -> Result<()> {
    let start = if storage.is(FileKind::File, path) { storage.read(path, 32).unwrap_or_default() } else { Vec::new() };
    if memchr::memmem::find(&start, b"\"wardiary\":").is_some() {
        return Err(Error::input(format_args!("{} is a journal, and would be lost", path.display()))
            .with_hint("give the output another name"));
    }
    Ok(())
}
