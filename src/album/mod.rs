//! A journal's photos: the folder beside it, and the copies that are fit to publish. Knows nothing of games.

mod files;
mod picture;
mod straighten;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

#[cfg(test)]
pub(crate) use picture::tests::snapshot;
pub(crate) use picture::{LARGEST_FILE, Picture, Print, Taken, Upright, is_stored_name};

use crate::error::{Error, Result};
use crate::event::Event;
use crate::host::{FileKind, SharedHost, Storage};
use crate::journal::{Attachment, Batch, Journal};
use crate::text::excerpt;

pub(crate) struct Album {
    host: SharedHost,
    folder: PathBuf,
}

impl Album {
    /// The photos of `game.jsonl` are in `game-photos`.
    pub fn of(journal: &Journal) -> Result<Self> {
        let path = journal.path().ok_or_else(|| Error::input("a journal in memory has no folder for photos"))?;
        Ok(Self::beside(journal.host(), path))
    }

    pub fn beside(host: &SharedHost, journal: &Path) -> Self {
        let mut name = journal.file_stem().unwrap_or_default().to_owned();
        name.push("-photos");
        Self { host: host.clone(), folder: journal.with_file_name(name) }
    }

    /// Has the photos that `batch` names, and that are here, copied to `other` when it is written.
    pub fn send_with(&self, batch: &mut Batch, other: &Self) -> Result<()> {
        for name in Self::named_in(batch).iter().filter(|name| !other.holds(name)) {
            if let Ok(path) = self.path_of(name) {
                batch.attach(Attachment::stage(
                    &other.host,
                    other.folder.join(name),
                    &read(self.host.storage(), &path)?,
                )?);
            }
        }
        Ok(())
    }

    pub fn named_in(batch: &Batch) -> BTreeSet<String> {
        let events = batch.entries().iter().flat_map(|entry| &entry.events);
        events.filter_map(Event::photo_file).map(str::to_owned).collect()
    }

    /// Whether the folder is a link, and so may lie anywhere.
    pub fn is_link(&self) -> bool {
        self.host.storage().link_metadata(&self.folder).is_ok_and(|found| found.kind == FileKind::Link)
    }

    /// The picture's file, unless it is there already.
    pub fn stage(&self, picture: &Picture) -> Result<Option<Attachment>> {
        if self.holds(&picture.name) {
            return Ok(None);
        }
        Attachment::stage(&self.host, self.folder.join(&picture.name), &picture.bytes).map(Some)
    }

    pub fn holds(&self, name: &str) -> bool {
        self.path_of(name).is_ok()
    }

    /// An upright copy, at most `longest` pixels on a side.
    pub fn upright(&self, name: &str, longest: u32) -> Result<Upright> {
        let path = self.path_of(name)?;
        Upright::of(&read(self.host.storage(), &path)?, longest)
            .map_err(|error| Error::input(format_args!("{}: {error}", path.display())))
    }

    /// A journal may come from a stranger, so only a name that wardiary could have given is followed,
    /// and only to a plain file.
    fn path_of(&self, name: &str) -> Result<PathBuf> {
        if !is_stored_name(name) {
            return Err(Error::input(format_args!("`{}` is not the name of a stored photo", excerpt(name))));
        }
        let path = self.folder.join(name);
        match self.host.storage().link_metadata(&path) {
            Ok(found) if found.kind == FileKind::File => Ok(path),
            Ok(_) => Err(Error::input(format_args!("{} is not a plain file", path.display()))),
            Err(cause) => Err(Error::io("read", &path, &cause)),
        }
    }
}

/// A file's bytes, or enough of them to show that it is too large.
pub(crate) fn read(storage: &dyn Storage, path: &Path) -> Result<Vec<u8>> {
    let failed = |cause| Error::io("read", path, &cause);
    if storage.metadata(path).map_err(failed)?.kind != FileKind::File {
        return Err(Error::input(format_args!("{} is not a plain file", path.display())));
    }
    storage.read(path, LARGEST_FILE as u64 + 1).map_err(failed)
}

/// The files of a folder that are named like pictures, in order of name.
pub(crate) fn pictures_in(storage: &dyn Storage, folder: &Path) -> Result<Vec<PathBuf>> {
    const ENDINGS: [&str; 6] = ["jpg", "jpeg", "png", "webp", "heic", "heif"];
    let is_picture = |path: &PathBuf| {
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && path.extension().is_some_and(|own| ENDINGS.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
    };
    let names = storage.list(folder).map_err(|cause| Error::io("read", folder, &cause))?;
    let mut paths: Vec<PathBuf> = names.iter().map(|name| folder.join(name)).filter(is_picture).collect();
    // A shorter name first, so that 2.jpg comes before 10.jpg.
    paths.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
    Ok(paths)
}
