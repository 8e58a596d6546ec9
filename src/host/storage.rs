//! Files and folders, as far as wardiary needs them.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

/// A tree of files. What is called durable outlasts a power cut once the method has returned.
pub trait Storage: Send + Sync {
    /// Opens a file that exists.
    fn open(&self, path: &Path, for_writing: bool) -> io::Result<Arc<dyn File>>;

    /// Makes a durable file where there was none. On failure, no part of one is left.
    fn create(&self, path: &Path, content: &mut dyn Read) -> io::Result<()>;

    /// The start of a file, which may be a pipe and need never end.
    fn read(&self, path: &Path, most_bytes: u64) -> io::Result<Vec<u8>>;

    /// Makes or replaces a file.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Durably puts a file in the place of any other.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Removes a file.
    fn remove_file(&self, path: &Path) -> io::Result<()>;

    /// Makes a folder in one that exists.
    fn create_folder(&self, path: &Path) -> io::Result<()>;

    /// Removes a folder if it is empty.
    fn remove_folder(&self, path: &Path) -> io::Result<()>;

    /// The names in a folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>>;

    /// What a path leads to.
    fn metadata(&self, path: &Path) -> io::Result<Metadata>;

    /// The same, except that a link is not followed.
    fn link_metadata(&self, path: &Path) -> io::Result<Metadata> {
        self.metadata(path)
    }
}

impl dyn Storage + '_ {
    pub(crate) fn exists(&self, path: &Path) -> bool {
        self.metadata(path).is_ok()
    }

    pub(crate) fn is(&self, kind: FileKind, path: &Path) -> bool {
        self.metadata(path).is_ok_and(|found| found.kind == kind)
    }

    /// Makes a folder, and those above it, unless they are there.
    pub(crate) fn ensure_folder(&self, path: &Path) -> io::Result<()> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !self.is(FileKind::Folder, folder);
        let missing: Vec<&Path> = path.ancestors().take_while(is_missing).collect();
        // Another writer may make it first.
        let create =
            |folder| self.create_folder(folder).or_else(|cause| if is_missing(&folder) { Err(cause) } else { Ok(()) });
        missing.into_iter().rev().try_for_each(create)
    }
}

/// An open journal. It stays the same file when another takes its name.
pub trait File: Send + Sync {
    /// Its length in bytes.
    fn size(&self) -> io::Result<u64>;

    /// Reads from an offset, and gives 0 only at the end.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize>;

    /// Adds all the bytes at the end. On failure, some may have been added.
    fn append(&self, bytes: &[u8]) -> io::Result<()>;

    /// Cuts it off.
    fn truncate(&self, size: u64) -> io::Result<()>;

    /// Makes what was appended durable.
    fn sync(&self) -> io::Result<()>;

    /// Waits until no other opening of the file holds a lock, and takes one.
    fn lock(&self) -> io::Result<()>;

    /// The same, but other shared locks are no obstacle.
    fn lock_shared(&self) -> io::Result<()>;

    /// Releases either lock.
    fn unlock(&self);
}

/// What is known of a file without reading it.
#[derive(Clone, Copy, Debug)]
pub struct Metadata {
    /// What it is.
    pub kind: FileKind,
    /// In bytes.
    pub size: u64,
    /// Greater for a file that was written later.
    pub modified: Option<u128>,
    /// Changes when another file takes the name.
    pub identity: Option<u128>,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A plain file.
    File,
    /// A folder.
    Folder,
    /// A link to some other name.
    Link,
    /// A pipe or a device.
    Other,
}
