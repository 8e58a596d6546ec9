//! The browser's store, by way of the `disk` that `app/js/disk.js` puts in the worker.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::sync::Arc;

use wardiary::porting::{File, FileKind, Metadata, Storage};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = disk)]
extern "C" {
    /// Whether it is a folder, its size, when it was modified, and its identity.
    fn describe(path: &str) -> Option<Vec<f64>>;
    fn list(folder: &str) -> Vec<String>;
    fn create(path: &str, bytes: Option<&[u8]>);
    fn remove(path: &str);
    fn rename(from: &str, to: &str);
    #[wasm_bindgen(js_name = sizeOf)]
    fn size_of(identity: f64) -> Option<f64>;
    fn read(identity: f64, offset: f64, length: f64) -> Option<Vec<u8>>;
    fn append(identity: f64, bytes: &[u8]) -> bool;
    fn truncate(identity: f64, size: f64) -> bool;
}

/// Nothing is durable until the worker commits a request's writes, and it answers only after that.
pub struct BrowserStorage;

struct BrowserFile {
    identity: f64,
}

fn name(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

/// The worker sees what was missed, fetches it, and runs the request again.
fn not_at_hand() -> io::Error {
    ErrorKind::NotFound.into()
}

impl BrowserStorage {
    fn file(&self, path: &Path) -> io::Result<BrowserFile> {
        match self.metadata(path)? {
            Metadata { kind: FileKind::File, identity: Some(identity), .. } => {
                Ok(BrowserFile { identity: identity as f64 })
            }
            _ => Err(ErrorKind::IsADirectory.into()),
        }
    }

    fn require_folder(&self, path: Option<&Path>) -> io::Result<()> {
        match self.metadata(path.ok_or(ErrorKind::NotFound)?)?.kind {
            FileKind::Folder => Ok(()),
            _ => Err(ErrorKind::NotADirectory.into()),
        }
    }

    fn add(&self, path: &Path, bytes: Option<&[u8]>) -> io::Result<()> {
        if self.metadata(path).is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.require_folder(path.parent()).map(|()| create(&name(path), bytes))
    }
}

impl Storage for BrowserStorage {
    fn open(&self, path: &Path, _for_writing: bool) -> io::Result<Arc<dyn File>> {
        Ok(Arc::new(self.file(path)?))
    }

    fn create(&self, path: &Path, content: &mut dyn Read) -> io::Result<()> {
        let mut bytes = Vec::new();
        content.read_to_end(&mut bytes)?;
        self.add(path, Some(&bytes))
    }

    fn read(&self, path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
        read(self.file(path)?.identity, 0.0, most_bytes as f64).ok_or_else(not_at_hand)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        _ = self.remove_file(path);
        self.add(path, Some(bytes))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.metadata(from)?;
        self.require_folder(to.parent()).map(|()| rename(&name(from), &name(to)))
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        self.file(path).map(|_| remove(&name(path)))
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        self.add(path, None)
    }

    fn remove_folder(&self, path: &Path) -> io::Result<()> {
        if !self.list(path)?.is_empty() {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        remove(&name(path));
        Ok(())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        self.require_folder(Some(folder))?;
        Ok(list(&name(folder)).into_iter().map(OsString::from).collect())
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let folder = Metadata { kind: FileKind::Folder, size: 0, modified: None, identity: None };
        match describe(&name(path)).as_deref() {
            _ if path.as_os_str().is_empty() => Ok(folder),
            Some(&[0.0, size, modified, identity]) => Ok(Metadata {
                kind: FileKind::File,
                size: size as u64,
                modified: Some(modified as u128),
                identity: Some(identity as u128),
            }),
            Some(_) => Ok(folder),
            None => Err(ErrorKind::NotFound.into()),
        }
    }
}

/// A request has its worker to itself, and a commit fails if another wrote first, so the locks have nothing to do.
impl File for BrowserFile {
    fn size(&self) -> io::Result<u64> {
        size_of(self.identity).map(|size| size as u64).ok_or_else(not_at_hand)
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        read(self.identity, offset as f64, buffer.len() as f64).ok_or_else(not_at_hand)?.as_slice().read(buffer)
    }

    fn append(&self, bytes: &[u8]) -> io::Result<()> {
        append(self.identity, bytes).then_some(()).ok_or_else(not_at_hand)
    }

    fn truncate(&self, size: u64) -> io::Result<()> {
        truncate(self.identity, size as f64).then_some(()).ok_or_else(not_at_hand)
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
