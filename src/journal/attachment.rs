//! A file that entries refer to. It appears just before they are written, and otherwise not at all.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::host::SharedHost;

pub(crate) struct Attachment {
    host: SharedHost,
    path: PathBuf,
    /// Where the bytes wait.
    staged: PathBuf,
}

impl Attachment {
    /// Saves the bytes beside `path` under a passing name, making the folder if need be.
    pub fn stage(host: &SharedHost, path: PathBuf, mut bytes: &[u8]) -> Result<Self> {
        let staged = path.with_file_name(format!(".tmp{:016x}", host.random()));
        let attachment = Self { host: host.clone(), path, staged };
        let storage = host.storage();
        let saved =
            storage.ensure_folder(attachment.folder()).and_then(|()| storage.create(&attachment.staged, &mut bytes));
        saved.map_err(|cause| Error::io("write to", attachment.folder(), &cause))?;
        Ok(attachment)
    }

    pub(super) fn keep(self) -> Result<()> {
        self.host.storage().rename(&self.staged, &self.path).map_err(|cause| Error::io("create", &self.path, &cause))
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new("."))
    }
}

impl Drop for Attachment {
    fn drop(&mut self) {
        if self.host.storage().remove_file(&self.staged).is_ok() {
            _ = self.host.storage().remove_folder(self.folder());
        }
    }
}
