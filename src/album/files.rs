//! An album's files as they are, for moving and copying whole games.

use super::{Album, picture, read};
use crate::error::{Error, Result};
use crate::host::FileKind;

impl Album {
    /// Whether wardiary could have given a photo this name.
    pub fn could_hold(name: &str) -> bool {
        picture::is_stored_name(name)
    }

    /// Whether anything has the folder's name.
    pub fn has_folder(&self) -> bool {
        self.host.storage().link_metadata(&self.folder).is_ok()
    }

    /// The stored photos, in order.
    pub fn names(&self) -> Vec<String> {
        let names =
            if self.is_link() { Vec::new() } else { self.host.storage().list(&self.folder).unwrap_or_default() };
        let mut names: Vec<String> = names.into_iter().filter_map(|name| name.into_string().ok()).collect();
        names.retain(|name| self.holds(name));
        names.sort();
        names
    }

    /// Gives another album the photos that it lacks, and says how many those were.
    pub fn copy_to(&self, other: &Self) -> Result<usize> {
        let missing: Vec<String> = self.names().into_iter().filter(|name| !other.holds(name)).collect();
        missing.iter().try_for_each(|name| other.keep(name, &self.original(name)?))?;
        Ok(missing.len())
    }

    /// A photo as it was taken.
    pub fn original(&self, name: &str) -> Result<Vec<u8>> {
        read(self.host.storage(), &self.path_of(name)?)
    }

    /// Stores a photo from another album, unless it is here already or its name is no photo's.
    pub fn keep(&self, name: &str, mut bytes: &[u8]) -> Result<()> {
        if self.holds(name) || !Self::could_hold(name) {
            return Ok(());
        }
        let storage = self.host.storage();
        let kept =
            storage.ensure_folder(&self.folder).and_then(|()| storage.create(&self.folder.join(name), &mut bytes));
        kept.map_err(|cause| Error::io("write to", &self.folder, &cause))
    }

    /// Moves every file in the folder, which goes too if that empties it. A link is left alone.
    pub fn move_to(&self, other: &Self) -> Result<()> {
        let storage = self.host.storage();
        if !storage.link_metadata(&self.folder).is_ok_and(|found| found.kind == FileKind::Folder) {
            return Ok(());
        }
        let failed = |cause| Error::io("move", &self.folder, &cause);
        storage.ensure_folder(&other.folder).map_err(failed)?;
        for name in storage.list(&self.folder).map_err(failed)? {
            storage.rename(&self.folder.join(&name), &other.folder.join(&name)).map_err(failed)?;
        }
        _ = storage.remove_folder(&self.folder);
        Ok(())
    }
}
