//! Where a journal's bytes live: a file, or memory.

use std::fmt::Display;
use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::error::{Error, Result};

/// How much is read at once when entries are wanted in order.
const WINDOW: usize = 1 << 16;

#[cfg(test)]
thread_local!(pub(super) static FAIL_NEXT_SYNC: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });

pub(crate) enum Store {
    Memory(Vec<u8>),
    Disk(Disk),
}

pub(crate) struct Disk {
    path: PathBuf,
    file: Arc<File>,
    /// The file's length before the first write that is not yet synced.
    unsynced_from: Option<u64>,
    /// The bytes last read, and their offset.
    window: Mutex<(u64, Vec<u8>)>,
}

/// A lock on the file, released when it is dropped.
pub(crate) struct Lock(Option<Arc<File>>);

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing the file releases the lock in any case.
        self.0.iter().for_each(|file| _ = file.unlock());
    }
}

impl Store {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => Error::io("open", path, &cause)
                .with_hint(format_args!("`wardiary new {}` starts a journal", path.display())),
            _ => Error::io("open", path, &cause),
        })?;
        let window = Mutex::default();
        Ok(Self::Disk(Disk { path: path.to_owned(), file: Arc::new(file), unsynced_from: None, window }))
    }

    pub(super) fn create(path: &Path, bytes: &[u8]) -> Result<Self> {
        write_new(path, &mut &*bytes).map_err(|cause| match cause.kind() {
            io::ErrorKind::AlreadyExists => Error::input(format_args!("{} already exists", path.display()))
                .with_hint(format_args!("pick another name, or go on with `wardiary play {}`", path.display())),
            _ => Error::io("create", path, &cause),
        })?;
        Self::open(path)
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
            Self::Disk(disk) => {
                disk.file.metadata().map(|about| about.len()).map_err(|cause| self.failed("read", &cause))
            }
        }
    }

    pub(super) fn reader(&self, offset: u64) -> Box<dyn Read + '_> {
        match self {
            Self::Memory(bytes) => Box::new(bytes.get(offset as usize..).unwrap_or_default()),
            Self::Disk(disk) => {
                // A tail that was torn may since have been replaced.
                disk.window.lock().unwrap_or_else(PoisonError::into_inner).1.clear();
                Box::new(ReadFrom { file: &disk.file, offset })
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
        let (start, bytes) = &mut *disk.window.lock().unwrap_or_else(PoisonError::into_inner);
        if offset < *start || offset + length as u64 > *start + bytes.len() as u64 {
            *start = offset;
            bytes.clear();
            let filled = ReadFrom { file: &disk.file, offset }.take(length.max(WINDOW) as u64).read_to_end(bytes);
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

    /// Opens the path afresh, since a synced folder or an editor may have put another file there.
    pub(super) fn reopen(&mut self, for_writing: bool) -> Result<()> {
        let Self::Disk(disk) = self else { return Ok(()) };
        let file = OpenOptions::new().read(true).write(for_writing).open(&disk.path);
        disk.file = Arc::new(
            file.map_err(|cause| Error::io(if for_writing { "write to" } else { "open" }, &disk.path, &cause))?,
        );
        Ok(())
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
        let synced = disk.file.sync_data();
        #[cfg(test)]
        let synced = if FAIL_NEXT_SYNC.take() { Err(io::ErrorKind::StorageFull.into()) } else { synced };
        synced.map_err(|cause| {
            _ = disk.file.set_len(from);
            Error::io("write to", &disk.path, &cause)
        })
    }

    /// Saves an unfinished write beside the journal, and only then cuts it off.
    pub(super) fn move_tail_aside(&mut self, offset: u64) -> Result<()> {
        match self {
            Self::Memory(bytes) => bytes.truncate(offset as usize),
            Self::Disk(disk) => {
                let mut names = (1..).map(|count| disk.path.with_added_extension(format!("torn-{count}")));
                let aside = names.find(|name| !name.exists()).unwrap_or_default();
                write_new(&aside, &mut ReadFrom { file: &disk.file, offset })
                    .map_err(|cause| Error::io("create", &aside, &cause))?;
                disk.file.set_len(offset).map_err(|cause| Error::io("write to", &disk.path, &cause))?;
            }
        }
        Ok(())
    }
}

impl Disk {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut file = &*self.file;
        let end = file.seek(SeekFrom::End(0))?;
        self.unsynced_from.get_or_insert(end);
        file.write_all(bytes).inspect_err(|_| _ = file.set_len(end))
    }
}

/// Reads on from an offset, wherever else the file has been read meanwhile.
struct ReadFrom<'a> {
    file: &'a File,
    offset: u64,
}

impl Read for ReadFrom<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.seek(SeekFrom::Start(self.offset))?;
        self.file.read(buffer).inspect(|count| self.offset += *count as u64)
    }
}

/// Writes and syncs a file that must not exist yet, and leaves none behind on failure.
fn write_new(path: &Path, content: &mut dyn Read) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    io::copy(content, &mut file).and_then(|_| file.sync_all()).inspect_err(|_| _ = std::fs::remove_file(path))?;
    // The new name is durable only once its folder is. Windows has no way to ask for that.
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}
