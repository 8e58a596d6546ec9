//! Where deleted games wait. Each has a folder of its own there, so it keeps its name whatever else has had it.

use std::path::{Path, PathBuf};

use crate::album::Album;
use crate::error::{Error, Result};
use crate::host::{FileKind, SharedHost};

const NAME: &str = "deleted-games";

pub(super) struct Bin {
    host: SharedHost,
    path: PathBuf,
}

/// A game in the bin.
pub(in crate::api) struct Binned {
    /// The name of its folder, which begins with the time of its deletion.
    pub id: String,
    /// The name that its journal had, and still has.
    pub name: String,
    pub path: PathBuf,
}

impl Bin {
    pub fn of(host: &SharedHost, folder: &Path) -> Self {
        Self { host: host.clone(), path: folder.join(NAME) }
    }

    /// The latest deleted first.
    pub fn games(&self) -> Vec<Binned> {
        let mut ids = self.names_in(&self.path, FileKind::Folder);
        ids.sort_by(|a, b| b.cmp(a));
        let game = |id: String| {
            let folder = self.path.join(&id);
            let name = self.names_in(&folder, FileKind::File).into_iter().find(|name| name.ends_with(".jsonl"))?;
            Some(Binned { path: folder.join(&name), id, name })
        };
        ids.into_iter().filter_map(game).collect()
    }

    /// No link is followed, since it could lead anywhere.
    fn names_in(&self, folder: &Path, kind: FileKind) -> Vec<String> {
        let storage = self.host.storage();
        let is = |kind, path: &Path| storage.link_metadata(path).is_ok_and(|found| found.kind == kind);
        let names = if is(FileKind::Folder, folder) { storage.list(folder).unwrap_or_default() } else { Vec::new() };
        let names = names.into_iter().filter_map(|name| name.into_string().ok());
        names.filter(|name| !name.starts_with('.') && is(kind, &folder.join(name))).collect()
    }

    pub fn put(&self, journal: &Path, name: &str) -> Result<Binned> {
        let storage = self.host.storage();
        if storage.link_metadata(&self.path).is_ok_and(|found| found.kind != FileKind::Folder) {
            return Err(Error::input(format_args!("something that is no folder is called {NAME} beside the games"))
                .with_hint("rename it, on the computer"));
        }
        let time = self.host.now().naive_local().to_string().replace([' ', ':'], "-");
        let id = format!("{time}-{:08x}", self.host.random() as u32);
        let folder = self.path.join(&id);
        storage.ensure_folder(&folder).map_err(|cause| Error::io("create", &folder, &cause))?;
        let binned = Binned { path: folder.join(name), id, name: name.to_owned() };
        self.move_game(journal, &binned.path).inspect_err(|_| _ = storage.remove_folder(&folder))?;
        Ok(binned)
    }

    pub fn take(&self, binned: &Binned, to: &Path) -> Result<()> {
        self.move_game(&binned.path, to)?;
        self.tidy_after(binned);
        Ok(())
    }

    /// The journal goes last, so that a game that is half erased is still listed.
    pub fn erase(&self, binned: &Binned) -> Result<()> {
        let (storage, folder) = (self.host.storage(), self.path.join(&binned.id));
        let remove = |file: &Path| storage.remove_file(file).map_err(|cause| Error::io("remove", file, &cause));
        for album in self.names_in(&folder, FileKind::Folder).into_iter().map(|name| folder.join(name)) {
            self.names_in(&album, FileKind::File).into_iter().try_for_each(|photo| remove(&album.join(photo)))?;
            _ = storage.remove_folder(&album);
        }
        remove(&binned.path)?;
        self.tidy_after(binned);
        Ok(())
    }

    /// A folder that still holds anything stays.
    fn tidy_after(&self, binned: &Binned) {
        _ = self.host.storage().remove_folder(&self.path.join(&binned.id));
        _ = self.host.storage().remove_folder(&self.path);
    }

    /// Moves a journal and its photos, or else leaves them together where they were.
    fn move_game(&self, from: &Path, to: &Path) -> Result<()> {
        let (old, new) = (Album::beside(&self.host, from), Album::beside(&self.host, to));
        let move_journal = || self.host.storage().rename(from, to).map_err(|cause| Error::io("move", from, &cause));
        old.move_to(&new).and_then(|()| move_journal()).inspect_err(|_| _ = new.move_to(&old))
    }
}
