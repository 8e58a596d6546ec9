//! The file system.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use crate::host::{File, FileKind, Metadata, Storage};

/// Windows' `ERROR_LOCK_VIOLATION`. No read fails with this number elsewhere.
const LOCK_VIOLATION: i32 = 33;

pub(super) struct Disk;

impl Storage for Disk {
    fn open(&self, path: &Path, for_writing: bool) -> io::Result<Arc<dyn File>> {
        Ok(Arc::new(DiskFile(fs::OpenOptions::new().read(true).write(for_writing).open(path)?)))
    }

    fn create(&self, path: &Path, content: &mut dyn Read) -> io::Result<()> {
        let mut file = fs::File::create_new(path)?;
        io::copy(content, &mut file)
            .and_then(|_| sync(&file, fs::File::sync_all))
            .inspect_err(|_| _ = fs::remove_file(path))?;
        sync_name(path)
    }

    fn read(&self, path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
        let (file, mut bytes) = (fs::File::open(path)?, Vec::new());
        when_unlocked(&file, || (&file).take(most_bytes - bytes.len() as u64).read_to_end(&mut bytes))?;
        Ok(bytes)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        fs::write(path, bytes)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to).and_then(|()| sync_name(to))
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir(path)
    }

    fn remove_folder(&self, path: &Path) -> io::Result<()> {
        fs::remove_dir(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        Ok(fs::read_dir(folder)?.flatten().map(|file| file.file_name()).collect())
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        fs::metadata(path).map(described)
    }

    fn link_metadata(&self, path: &Path) -> io::Result<Metadata> {
        fs::symlink_metadata(path).map(described)
    }
}

/// A new name is durable only once its folder is. Windows has no way to ask for that.
#[cfg(unix)]
fn sync_name(path: &Path) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Some network drives have no way either.
    sync(&fs::File::open(folder)?, fs::File::sync_all)
        .or_else(|cause| if is_unsupported(&cause) { Ok(()) } else { Err(cause) })
}

/// On macOS the standard library asks for `F_FULLFSYNC`, which network and exFAT drives may refuse. They take `fsync`.
#[cfg(unix)]
fn sync(file: &fs::File, fully: impl FnOnce(&fs::File) -> io::Result<()>) -> io::Result<()> {
    fully(file).or_else(|cause| if is_unsupported(&cause) { Ok(rustix::fs::fsync(file)?) } else { Err(cause) })
}

#[cfg(not(unix))]
fn sync_name(_: &Path) -> io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
fn sync(file: &fs::File, fully: impl FnOnce(&fs::File) -> io::Result<()>) -> io::Result<()> {
    fully(file)
}

#[cfg(unix)]
fn is_unsupported(cause: &io::Error) -> bool {
    use rustix::io::Errno;
    let refusals = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::INVAL, Errno::NOTTY];
    Errno::from_io_error(cause).is_some_and(|code| refusals.contains(&code))
}

/// Windows refuses a read while another opening of the file has it locked. This one then holds no lock of its own.
fn when_unlocked<T>(file: &fs::File, mut read: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    match read() {
        Err(cause) if cause.raw_os_error() == Some(LOCK_VIOLATION) => {
            file.lock_shared()?;
            let outcome = read();
            file.unlock().and(outcome)
        }
        outcome => outcome,
    }
}

fn described(file: fs::Metadata) -> Metadata {
    let kind = match file.file_type() {
        kind if kind.is_file() => FileKind::File,
        kind if kind.is_dir() => FileKind::Folder,
        kind if kind.is_symlink() => FileKind::Link,
        _ => FileKind::Other,
    };
    #[cfg(unix)]
    let identity = Some(std::os::unix::fs::MetadataExt::ino(&file).into());
    #[cfg(not(unix))]
    let identity = nanoseconds(file.created());
    Metadata { kind, size: file.len(), modified: nanoseconds(file.modified()), identity }
}

fn nanoseconds(time: io::Result<SystemTime>) -> Option<u128> {
    Some(time.ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos())
}

struct DiskFile(fs::File);

impl File for DiskFile {
    fn size(&self) -> io::Result<u64> {
        Ok(self.0.metadata()?.len())
    }

    #[cfg(unix)]
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        std::os::unix::fs::FileExt::read_at(&self.0, buffer, offset)
    }

    #[cfg(not(unix))]
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = &self.0;
        when_unlocked(&self.0, || file.seek(SeekFrom::Start(offset)).and_then(|_| file.read(buffer)))
    }

    fn append(&self, bytes: &[u8]) -> io::Result<()> {
        let mut file = &self.0;
        file.seek(SeekFrom::End(0))?;
        file.write_all(bytes)
    }

    fn truncate(&self, size: u64) -> io::Result<()> {
        self.0.set_len(size)
    }

    fn sync(&self) -> io::Result<()> {
        sync(&self.0, fs::File::sync_data)
    }

    fn lock(&self) -> io::Result<()> {
        self.0.lock()
    }

    fn lock_shared(&self) -> io::Result<()> {
        self.0.lock_shared()
    }

    fn unlock(&self) {
        // Closing the file releases the lock in any case.
        _ = self.0.unlock();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_drive_that_refuses_a_full_sync_gets_a_plain_one_but_a_failed_sync_stays_failed() {
        use rustix::io::Errno;
        let file = tempfile::tempfile().unwrap();
        sync(&file, |_| Err(Errno::NOTSUP.into())).unwrap();
        sync(&file, |_| Err(Errno::IO.into())).unwrap_err();
    }

    #[test]
    fn a_read_that_a_lock_refuses_is_made_again_under_a_lock_of_its_own() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let writer = file.reopen().unwrap();
        let keeps_writers_out = || writer.try_lock().map(|()| writer.unlock()).is_err();
        let read = || if keeps_writers_out() { Ok(7) } else { Err(io::Error::from_raw_os_error(LOCK_VIOLATION)) };
        assert_eq!((when_unlocked(file.as_file(), read).unwrap(), keeps_writers_out()), (7, false));
    }
}
