//! Storage that lasts as long as the program does.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use super::{File, FileKind, Metadata, Storage, locked};

/// Files in memory, under a top folder whose path is empty. Its locks hold nobody back, so it is for one thread.
#[derive(Debug, Default)]
pub struct MemoryStorage {
    nodes: Mutex<BTreeMap<PathBuf, Node>>,
    /// Counts the writes, which gives each file its identity and its place in time.
    writes: Arc<AtomicU64>,
}

#[derive(Clone, Debug)]
enum Node {
    Folder,
    File(Arc<MemoryFile>),
}

#[derive(Debug)]
struct MemoryFile {
    bytes: Mutex<Vec<u8>>,
    created: u64,
    modified: AtomicU64,
    writes: Arc<AtomicU64>,
}

impl MemoryStorage {
    fn node(&self, path: &Path) -> io::Result<Node> {
        let top = path.as_os_str().is_empty().then_some(Node::Folder);
        top.or_else(|| locked(&self.nodes).get(path).cloned()).ok_or(ErrorKind::NotFound.into())
    }

    fn file(&self, path: &Path) -> io::Result<Arc<MemoryFile>> {
        match self.node(path)? {
            Node::File(file) => Ok(file),
            Node::Folder => Err(ErrorKind::IsADirectory.into()),
        }
    }

    fn require_folder(&self, path: &Path) -> io::Result<()> {
        match self.node(path)? {
            Node::Folder => Ok(()),
            Node::File(_) => Err(ErrorKind::NotADirectory.into()),
        }
    }

    fn add(&self, path: &Path, node: Node) -> io::Result<()> {
        if self.node(path).is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.require_folder(path.parent().ok_or(ErrorKind::NotFound)?)?;
        locked(&self.nodes).insert(path.to_owned(), node);
        Ok(())
    }
}

impl Storage for MemoryStorage {
    fn open(&self, path: &Path, _for_writing: bool) -> io::Result<Arc<dyn File>> {
        Ok(self.file(path)?)
    }

    fn create(&self, path: &Path, content: &mut dyn Read) -> io::Result<()> {
        let mut bytes = Vec::new();
        content.read_to_end(&mut bytes)?;
        let created = self.writes.fetch_add(1, Ordering::Relaxed);
        let file = MemoryFile { bytes: bytes.into(), created, modified: created.into(), writes: self.writes.clone() };
        self.add(path, Node::File(file.into()))
    }

    fn read(&self, path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
        let file = self.file(path)?;
        let bytes = locked(&file.bytes);
        Ok(bytes[..within(&bytes, most_bytes)].to_vec())
    }

    fn write(&self, path: &Path, mut bytes: &[u8]) -> io::Result<()> {
        match self.file(path) {
            Ok(file) => file.truncate(0).and_then(|()| file.append(bytes)),
            Err(_) => self.create(path, &mut bytes),
        }
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let file = self.file(from)?;
        if from == to {
            return Ok(());
        }
        _ = self.remove_file(to);
        self.add(to, Node::File(file))?;
        self.remove_file(from)
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        self.file(path).map(|_| _ = locked(&self.nodes).remove(path))
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        self.add(path, Node::Folder)
    }

    fn remove_folder(&self, path: &Path) -> io::Result<()> {
        if !self.list(path)?.is_empty() {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        locked(&self.nodes).remove(path);
        Ok(())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        self.require_folder(folder)?;
        let nodes = locked(&self.nodes);
        let inside = nodes.keys().filter(|path| path.parent() == Some(folder));
        Ok(inside.filter_map(|path| path.file_name()).map(OsString::from).collect())
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        Ok(match self.node(path)? {
            Node::Folder => Metadata { kind: FileKind::Folder, size: 0, modified: None, identity: None },
            Node::File(file) => Metadata {
                kind: FileKind::File,
                size: file.size()?,
                modified: Some(file.modified.load(Ordering::Relaxed).into()),
                identity: Some(file.created.into()),
            },
        })
    }
}

impl File for MemoryFile {
    fn size(&self) -> io::Result<u64> {
        Ok(locked(&self.bytes).len() as u64)
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = locked(&self.bytes);
        (&bytes[within(&bytes, offset)..]).read(buffer)
    }

    fn append(&self, bytes: &[u8]) -> io::Result<()> {
        locked(&self.bytes).extend_from_slice(bytes);
        self.modified.store(self.writes.fetch_add(1, Ordering::Relaxed), Ordering::Relaxed);
        Ok(())
    }

    fn truncate(&self, size: u64) -> io::Result<()> {
        let mut bytes = locked(&self.bytes);
        let size = within(&bytes, size);
        bytes.truncate(size);
        Ok(())
    }

    fn sync(&self) -> io::Result<()> {
        Ok(())
    }

    fn lock(&self) -> io::Result<()> {
        Ok(())
    }

    fn lock_shared(&self) -> io::Result<()> {
        Ok(())
    }

    fn unlock(&self) {}
}

fn within(bytes: &[u8], offset: u64) -> usize {
    offset.min(bytes.len() as u64) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What comes of each of a run of operations, good and bad.
    fn outcomes(storage: &dyn Storage, top: &Path) -> Vec<String> {
        fn shown<T: std::fmt::Debug>(outcome: io::Result<T>) -> String {
            format!("{:?}", outcome.map_err(|cause| cause.kind()))
        }
        let [folder, first, second, lost] = ["a/b", "a/b/first", "a/b/second", "c/lost"].map(|name| top.join(name));
        let mut outcomes = vec![
            shown(storage.create_folder(&folder)),
            shown(storage.ensure_folder(&folder)),
            shown(storage.ensure_folder(&folder)),
            shown(storage.create(&first, &mut &b"one"[..])),
            shown(storage.create(&first, &mut &b"two"[..])),
            shown(storage.create(&lost, &mut &b"two"[..])),
            shown(storage.write(&second, b"a long text")),
            shown(storage.write(&second, b"short")),
            shown(storage.read(&second, 99)),
            shown(storage.read(&first, 2)),
        ];
        let file = storage.open(&first, true).unwrap();
        let mut buffer = [0; 8];
        outcomes.extend([
            shown(file.append(b" more")),
            shown(file.truncate(6)),
            shown(storage.rename(&second, &first)),
            shown(file.read_at(2, &mut buffer).map(|count| buffer[..count].to_vec())),
            shown(file.read_at(99, &mut buffer)),
            shown(storage.metadata(&first).map(|found| (found.kind, found.size))),
            shown(storage.list(&folder)),
            shown(storage.remove_folder(&folder)),
            shown(storage.remove_file(&second)),
            shown(storage.remove_file(&first)),
            shown(storage.remove_folder(&folder)),
            shown(storage.list(&folder)),
        ]);
        outcomes
    }

    #[test]
    fn memory_behaves_as_the_disk_does() {
        let folder = tempfile::tempdir().unwrap();
        let on_disk = outcomes(crate::host::native().storage(), folder.path());
        assert_eq!(outcomes(&MemoryStorage::default(), Path::new("")), on_disk);
    }
}
