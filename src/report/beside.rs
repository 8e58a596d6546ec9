//! A report on disk, with its pictures in a folder beside it.

use std::path::{Path, PathBuf};

use super::pictures::{PictureFile, is_picture_name};
use super::save::save_with;
use crate::error::{Error, Result};
use crate::host::{FileKind, Host};

/// `night-pictures` for `night.md`, and `night-bgg-pictures` for `night.bgg`. It needs no escaping in a link.
pub(super) fn folder_name(report: &Path) -> String {
    let name = report.file_name().unwrap_or_default().to_string_lossy();
    let name = name.strip_suffix(".md").unwrap_or(&name);
    format!("{}-pictures", name.replace(|c: char| !c.is_alphanumeric() && c != '_', "-"))
}

/// Saves a report, and its pictures in place of any that it had before. Returns their folder.
pub(super) fn save(host: &dyn Host, path: &Path, report: &[u8], pictures: &[PictureFile]) -> Result<PathBuf> {
    let (storage, folder) = (host.storage(), path.with_file_name(folder_name(path)));
    let is_new = !pictures.is_empty() && !storage.is(FileKind::Folder, &folder);
    if is_new {
        storage.create_folder(&folder).map_err(|cause| Error::io("create", &folder, &cause))?;
    }
    let files: Vec<_> = pictures.iter().map(|file| (folder.join(&file.name), file.bytes.as_slice())).collect();
    save_with(host, path, report, &files).inspect_err(|_| _ = is_new.then(|| storage.remove_folder(&folder)))?;
    let is_stale = |name: &str| is_picture_name(name) && !pictures.iter().any(|file| file.name == name);
    for name in storage.list(&folder).unwrap_or_default().iter().filter(|name| name.to_str().is_some_and(is_stale)) {
        let stale = folder.join(name);
        storage.remove_file(&stale).map_err(|cause| Error::io("remove", &stale, &cause))?;
    }
    Ok(folder)
}
