//! Where a journal's bytes live: a file, or memory.

use std::fmt::Display;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::error::{Error, Remedy, Result};
use crate::host::{File, SharedHost, locked};

/// How much is read at once when entries are wanted in order.
const WINDOW: usize = 1 << 16;
/// The largest journal of which a copy is held in memory. A long game is a fiftieth of it.
const MOST_HELD: u64 = 32 << 20;

pub(crate) enum Store {
    Memory(Vec<u8>),
    Disk(Disk),
}

pub(crate) struct Disk {
    host: SharedHost,
    path: PathBuf,
    file: Arc<dyn File>,
    identity: Option<u128>,
    /// The file as far as it has been read, which outlasts a sync tool's writing over it.
    held: Vec<u8>,
    /// The file's length before the first write that is not yet synced.
    unsynced_from: Option<u64>,
    /// The bytes last read, and their offset.
    window: Mutex<(u64, Vec<u8>)>,
}

/// A lock on the file, released when it is dropped.
pub(crate) struct Lock(Option<Arc<dyn File>>);

impl Drop for Lock {
    fn drop(&mut self) {
        self.0.iter().for_each(|file| file.unlock());
    }
}

impl Store {
    pub(super) fn open(host: &SharedHost, path: &Path) -> Result<Self> {
        Disk::open(host, path, false).map(Self::Disk).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => {
                Error::io("open", path, &cause).with_remedy(Remedy::StartJournal { file: path.display().to_string() })
            }
            _ => Error::io("open", path, &cause),
        })
    }

    pub(super) fn create(host: &SharedHost, path: &Path, bytes: &[u8]) -> Result<Self> {
        host.storage().create(path, &mut &*bytes).map_err(|cause| match cause.kind() {
            io::ErrorKind::AlreadyExists => Error::input(format_args!("{} already exists", path.display()))
                .with_remedy(Remedy::PlayExisting { file: path.display().to_string() }),
            _ => Error::io("create", path, &cause),
        })?;
        Self::open(host, path)
    }

    pub(super) fn path(&self) -> Option<&Path> {
        if let Self::Disk(disk) = self { Some(&disk.path) } else { None }
    }

    pub(super) fn name(&self) -> impl Display {
        self.path().unwrap_or(Path::new("the journal")).display()
    }

    pub(super) fn failed(&self, doing: &str, cause: &io::Error) -> Error {
        Error::io(doing, self.path().unwrap_or(Path::new("the journal")), cause)
    }

    pub(super) fn len(&self) -> Result<u64> {
        match self {
            Self::Memory(bytes) => Ok(bytes.len() as u64),
            Self::Disk(disk) => disk.file.size().map_err(|cause| self.failed("read", &cause)),
        }
    }

    pub(super) fn reader(&self, offset: u64) -> Box<dyn Read + '_> {
        match self {
            Self::Memory(bytes) => Box::new(bytes.get(offset as usize..).unwrap_or_default()),
            Self::Disk(disk) => {
                // A tail that was torn may since have been replaced.
                locked(&disk.window).1.clear();
                Box::new(ReadFrom { file: &*disk.file, offset })
            }
        }
    }

    pub(super) fn with_bytes<T>(&self, offset: u64, length: usize, read: impl FnOnce(&[u8]) -> T) -> Result<T> {
        let cut_short = || Error::damaged(format_args!("{} has been cut short since it was opened", self.name()));
        let disk = match self {
            Self::Memory(bytes) => {
                return bytes.get(offset as usize..offset as usize + length).map(read).ok_or_else(cut_short);
            }
            Self::Disk(disk) => disk,
        };
        if offset + length as u64 <= disk.held.len() as u64 {
            return Ok(read(&disk.held[offset as usize..][..length]));
        }
        let (start, bytes) = &mut *locked(&disk.window);
        if offset < *start || offset + length as u64 > *start + bytes.len() as u64 {
            *start = offset;
            bytes.clear();
            let filled = ReadFrom { file: &*disk.file, offset }.take(length.max(WINDOW) as u64).read_to_end(bytes);
            filled.map_err(|cause| self.failed("read", &cause))?;
        }
        let from = (offset - *start) as usize;
        bytes.get(from..from + length).map(read).ok_or_else(cut_short)
    }

    /// Waits out any write in progress. Where locks do not work, reading is still safe.
    pub(super) fn lock_shared(&self) -> Lock {
        match self {
            Self::Disk(disk) if disk.file.lock_shared().is_ok() => Lock(Some(disk.file.clone())),
            _ => Lock(None),
        }
    }

    /// Opens the path afresh, since a synced folder or an editor may have put another file there. None for memory.
    pub(super) fn reopened(&self, for_writing: bool) -> Result<Option<Self>> {
        let Self::Disk(disk) = self else { return Ok(None) };
        let opened = Disk::open(&disk.host, &disk.path, for_writing).map(Self::Disk);
        opened.map(Some).map_err(|cause| self.failed(if for_writing { "write to" } else { "open" }, &cause))
    }

    /// Whether the path leads to another file than the one that is open, or to none.
    pub(super) fn has_lost_its_name(&self) -> bool {
        let Self::Disk(disk) = self else { return false };
        disk.host.storage().metadata(&disk.path).ok().is_none_or(|found| found.identity != disk.identity)
    }

    pub(super) fn is_same_file(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Disk(one), Self::Disk(other)) if one.identity == other.identity)
    }

    /// Goes on with a later opening of the same file.
    pub(super) fn adopt(&mut self, reopened: Self) {
        if let (Self::Disk(disk), Self::Disk(reopened)) = (self, reopened) {
            disk.file = reopened.file;
        }
    }

    /// Has the file held in memory up to `end`, unless that is too much.
    pub(super) fn hold(&mut self, end: u64) -> Result<()> {
        let Self::Disk(disk) = self else { return Ok(()) };
        if end > MOST_HELD {
            disk.held = Vec::new();
            return Ok(());
        }
        let offset = disk.held.len();
        disk.held.resize(end as usize, 0);
        let mut reader = ReadFrom { file: &*disk.file, offset: offset as u64 };
        reader.read_exact(disk.held.get_mut(offset..).unwrap_or_default()).map_err(|cause| {
            disk.held.truncate(offset);
            Error::io("read", &disk.path, &cause)
        })
    }

    /// The journal as it was read, up to `end`. If it is not held, that is whatever the open file now has.
    pub(super) fn as_read(&self, end: u64) -> Box<dyn Read + '_> {
        match self {
            Self::Disk(disk) if self.holds(end) => Box::new(&disk.held[..]),
            _ => Box::new(self.reader(0).take(end)),
        }
    }

    pub(super) fn holds(&self, end: u64) -> bool {
        matches!(self, Self::Disk(disk) if disk.held.len() as u64 == end)
    }

    pub(super) fn lock(&self) -> Result<Lock> {
        let Self::Disk(disk) = self else { return Ok(Lock(None)) };
        disk.file.lock().map_err(|cause| Error::io("lock", &disk.path, &cause))?;
        Ok(Lock(Some(disk.file.clone())))
    }

    pub(super) fn append(&mut self, new: &[u8]) -> Result<()> {
        match self {
            Self::Memory(bytes) => bytes.extend_from_slice(new),
            Self::Disk(disk) => disk.append(new).map_err(|cause| Error::io("write to", &disk.path, &cause))?,
        }
        Ok(())
    }

    pub(super) fn sync(&mut self) -> Result<()> {
        let Self::Disk(disk) = self else { return Ok(()) };
        let Some(from) = disk.unsynced_from.take() else { return Ok(()) };
        disk.file.sync().map_err(|cause| {
            _ = disk.file.truncate(from);
            Error::io("write to", &disk.path, &cause)
        })
    }

    /// Saves an unfinished write beside the journal, and only then cuts it off.
    pub(super) fn move_tail_aside(&mut self, offset: u64) -> Result<()> {
        match self {
            Self::Memory(bytes) => bytes.truncate(offset as usize),
            Self::Disk(disk) => {
                let mut names = (1..).map(|count| disk.path.with_added_extension(format!("torn-{count}")));
                let aside = names.find(|name| !disk.host.storage().exists(name)).unwrap_or_default();
                disk.host
                    .storage()
                    .create(&aside, &mut ReadFrom { file: &*disk.file, offset })
                    .map_err(|cause| Error::io("create", &aside, &cause))?;
                disk.file.truncate(offset).map_err(|cause| Error::io("write to", &disk.path, &cause))?;
            }
        }
        Ok(())
    }
}

impl Disk {
    fn open(host: &SharedHost, path: &Path, for_writing: bool) -> io::Result<Self> {
        // In this order, a file that takes the name meanwhile is seen as another the next time.
        let identity = host.storage().metadata(path)?.identity;
        let file = host.storage().open(path, for_writing)?;
        let (held, window) = Default::default();
        Ok(Self { host: host.clone(), path: path.to_owned(), file, identity, held, unsynced_from: None, window })
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let end = self.file.size()?;
        self.unsynced_from.get_or_insert(end);
        self.file.append(bytes).inspect_err(|_| _ = self.file.truncate(end))
    }
}

/// Reads on from an offset.
struct ReadFrom<'a> {
    file: &'a dyn File,
    offset: u64,
}

impl Read for ReadFrom<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read_at(self.offset, buffer).inspect(|count| self.offset += *count as u64)
    }
}
