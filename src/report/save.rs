//! Writes what a command has made: all of it or none, and never over a journal.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::host::{FileKind, Host, Storage};

pub(crate) fn save(host: &dyn Host, path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    save_with(host, path, bytes.as_ref(), &[])
}

/// Saves a file and those that go with it. If any cannot be written, all that were there stay as they were.
pub(super) fn save_with(host: &dyn Host, path: &Path, bytes: &[u8], companions: &[(PathBuf, &[u8])]) -> Result<()> {
    let storage = host.storage();
    refuse_journal(storage, path)?;
    let mut swap = Swap { host, passing: Vec::new(), replaced: Vec::new() };
    let staged: Vec<PathBuf> = companions.iter().map(|(path, bytes)| swap.stage(path, bytes)).collect::<Result<_>>()?;
    // A link or a device, such as standard output, must be written through and not replaced.
    let is_plain = storage.link_metadata(path).ok().is_none_or(|found| found.kind == FileKind::File);
    let own = is_plain.then(|| swap.stage(path, bytes)).transpose()?;
    companions.iter().zip(&staged).try_for_each(|((path, _), staged)| swap.replace(path, staged))?;
    own.map_or_else(|| storage.write(path, bytes), |staged| storage.rename(&staged, path)).map_err(unwritten(path))?;
    swap.replaced.clear();
    Ok(())
}

/// Files on their way into place. When it is dropped, it puts back whatever is still in `replaced`.
struct Swap<'a> {
    host: &'a dyn Host,
    /// Names that must not be left behind.
    passing: Vec<PathBuf>,
    /// Each file's name, and where the one that had the name is waiting.
    replaced: Vec<(PathBuf, Option<PathBuf>)>,
}

impl Swap<'_> {
    fn passing_name(&mut self, beside: &Path) -> PathBuf {
        let name = beside.with_file_name(format!(".tmp{:016x}", self.host.random()));
        self.passing.push(name.clone());
        name
    }

    fn stage(&mut self, path: &Path, bytes: &[u8]) -> Result<PathBuf> {
        let staged = self.passing_name(path);
        self.host.storage().write(&staged, bytes).map_err(unwritten(path))?;
        Ok(staged)
    }

    fn replace(&mut self, path: &Path, staged: &Path) -> Result<()> {
        let storage = self.host.storage();
        let old = storage.is(FileKind::File, path).then(|| self.passing_name(path));
        old.iter().try_for_each(|old| storage.rename(path, old)).map_err(unwritten(path))?;
        self.replaced.push((path.to_owned(), old));
        storage.rename(staged, path).map_err(unwritten(path))
    }
}

impl Drop for Swap<'_> {
    fn drop(&mut self) {
        let storage = self.host.storage();
        for (path, old) in &self.replaced {
            _ = old.as_ref().map_or_else(|| storage.remove_file(path), |old| storage.rename(old, path));
        }
        self.passing.iter().for_each(|name| _ = storage.remove_file(name));
    }
}

fn unwritten(path: &Path) -> impl Fn(std::io::Error) -> Error {
    move |cause| Error::io("write", path, &cause)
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
