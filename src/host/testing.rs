//! A host for tests: a clock that stands still, numbers that count up, and storage in memory that can fail.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use chrono::{DateTime, FixedOffset};

use super::{File, Host, MemoryStorage, Metadata, Storage, locked};

pub(crate) const NOW: &str = "2026-03-07T20:00:00+01:00";

#[derive(Default)]
pub(crate) struct TestHost {
    memory: MemoryStorage,
    fuse: Fuse,
}

pub(crate) fn test_host() -> Arc<TestHost> {
    Arc::default()
}

impl TestHost {
    /// Lets so many changes to storage through, and then fails one as a full disk would.
    pub fn fail_after(&self, changes: usize) {
        *locked(&self.fuse.0) = Some(changes);
    }

    /// Whether that failure has come. If it has not, it now never will.
    pub fn has_failed(&self) -> bool {
        locked(&self.fuse.0).take().is_none()
    }

    pub fn bytes(&self, path: &str) -> Vec<u8> {
        self.memory.read(path.as_ref(), u64::MAX).unwrap()
    }
}

impl Host for TestHost {
    fn storage(&self) -> &dyn Storage {
        self
    }

    fn now(&self) -> DateTime<FixedOffset> {
        NOW.parse().unwrap()
    }

    /// Tests merge journals from several hosts, so the count is shared.
    fn random(&self) -> u64 {
        static DRAWN: AtomicU64 = AtomicU64::new(1);
        DRAWN.fetch_add(1, Ordering::Relaxed)
    }
}

/// How many more changes will work.
#[derive(Clone, Default)]
struct Fuse(Arc<Mutex<Option<usize>>>);

impl Fuse {
    fn burn(&self) -> io::Result<()> {
        let mut left = locked(&self.0);
        let has_blown = *left == Some(0);
        *left = left.and_then(|left| left.checked_sub(1));
        if has_blown { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }
}

impl Storage for TestHost {
    fn open(&self, path: &Path, for_writing: bool) -> io::Result<Arc<dyn File>> {
        Ok(Arc::new(FailingFile { file: self.memory.open(path, for_writing)?, fuse: self.fuse.clone() }))
    }

    fn create(&self, path: &Path, content: &mut dyn Read) -> io::Result<()> {
        self.fuse.burn().and_then(|()| self.memory.create(path, content))
    }

    fn read(&self, path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
        self.memory.read(path, most_bytes)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.fuse.burn().and_then(|()| self.memory.write(path, bytes))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.fuse.burn().and_then(|()| self.memory.rename(from, to))
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        self.memory.remove_file(path)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        self.fuse.burn().and_then(|()| self.memory.create_folder(path))
    }

    fn remove_folder(&self, path: &Path) -> io::Result<()> {
        self.memory.remove_folder(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        self.memory.list(folder)
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        self.memory.metadata(path)
    }
}

struct FailingFile {
    file: Arc<dyn File>,
    fuse: Fuse,
}

impl File for FailingFile {
    fn size(&self) -> io::Result<u64> {
        self.file.size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read_at(offset, buffer)
    }

    /// It fails half way through.
    fn append(&self, bytes: &[u8]) -> io::Result<()> {
        let (first, second) = bytes.split_at(bytes.len() / 2);
        self.file.append(first).and_then(|()| self.fuse.burn()).and_then(|()| self.file.append(second))
    }

    fn truncate(&self, size: u64) -> io::Result<()> {
        self.fuse.burn().and_then(|()| self.file.truncate(size))
    }

    fn sync(&self) -> io::Result<()> {
        self.fuse.burn()
    }

    fn lock(&self) -> io::Result<()> {
        self.fuse.burn()
    }

    fn lock_shared(&self) -> io::Result<()> {
        Ok(())
    }

    fn unlock(&self) {}
}
