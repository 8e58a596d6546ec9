//! A file that entries refer to. It appears just before they are written, and otherwise not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::error::{Error, Result};

pub(crate) struct Attachment {
    path: PathBuf,
    waiting: Option<TempPath>,
}

impl Attachment {
    /// Saves the bytes beside `path` under a passing name, making the folder if need be.
    pub fn stage(path: PathBuf, bytes: &[u8]) -> Result<Self> {
        let mut attachment = Self { path, waiting: None };
        let save = |folder: &Path| -> io::Result<TempPath> {
            fs::create_dir_all(folder)?;
            let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
            file.write_all(bytes)?;
            file.as_file().sync_all()?;
            Ok(file.into_temp_path())
        };
        let folder = attachment.folder();
        attachment.waiting = Some(save(folder).map_err(|cause| Error::io("write to", folder, &cause))?);
        Ok(attachment)
    }

    pub(super) fn keep(mut self) -> Result<()> {
        let renamed =
            self.waiting.take().map_or(Ok(()), |file| file.persist(&self.path).map_err(|failed| failed.error));
        let durable = renamed.and_then(|()| if cfg!(unix) { File::open(self.folder())?.sync_all() } else { Ok(()) });
        durable.map_err(|cause| Error::io("create", &self.path, &cause))
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new("."))
    }
}

impl Drop for Attachment {
    fn drop(&mut self) {
        if self.waiting.take().is_some() {
            // This takes only an empty folder.
            _ = fs::remove_dir(self.folder());
        }
    }
}
