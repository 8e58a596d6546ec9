//! The maps and photos that a document asks for, and their files beside a report.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::map::{Map, Scene};
use super::{Document, Figure, Links};
use crate::album::{Album, Print};
use crate::collections::HashMap;
use crate::error::{Error, Result};
use crate::host::{FileKind, Storage};
use crate::play::Session;

/// Pixels along a photo's longer side: sharp in a blog's column, and a few hundred kilobytes.
const PHOTO_SIZE: u32 = 1400;

pub(super) enum Picture {
    Map(Map),
    Photo(Print),
}

pub(super) struct Pictures {
    /// A figure is missing if there was nothing to draw, or its photo could not be read.
    pub found: HashMap<Figure, Picture>,
    pub warnings: Vec<String>,
}

impl Pictures {
    pub fn of(session: &Session, document: &Document) -> Result<Self> {
        let maps = maps(session, document)?;
        let photos: Vec<_> = document
            .figures()
            .filter_map(|figure| if let Figure::Photo(file) = figure { Some((figure, file)) } else { None })
            .collect();
        let mut found: HashMap<_, _> =
            maps.into_iter().map(|(figure, map)| (figure.clone(), Picture::Map(map))).collect();
        let (album, mut warnings) = (Album::of(session.journal()), Vec::new());
        let print = |(_, file): &(_, &String)| album.as_ref().map_err(Error::clone)?.print(file, PHOTO_SIZE);
        for (print, (figure, _)) in photos.par_iter().map(print).collect::<Vec<_>>().into_iter().zip(photos) {
            match print {
                Ok(print) => _ = found.insert(figure.clone(), Picture::Photo(print)),
                Err(error) => warnings.push(format!("a photo is left out: {}", error.message())),
            }
        }
        Ok(Self { found, warnings })
    }
}

/// The maps that are worth showing: those with something on them, and that differ from the one before.
pub(crate) fn maps<'a>(session: &Session, document: &'a Document) -> Result<Vec<(&'a Figure, Map)>> {
    let mut maps = Vec::<(&Figure, Map)>::new();
    for figure in document.figures() {
        let scene = match figure {
            Figure::Map(span) => Scene::between(session, span.start().saturating_sub(1), *span.end())?,
            Figure::Deployment(n) => Scene::between(session, *n, *n)?,
            Figure::Photo(_) => continue,
        };
        let is_new = |map: &Map| maps.last().is_none_or(|(_, last)| last.parts != map.parts);
        if let Some(map) = scene.map().filter(is_new) {
            // Each diagram of cards holds all that the one before it did.
            maps.pop_if(|(_, last)| last.is_diagram && map.is_diagram);
            maps.push((figure, map));
        }
    }
    // The one diagram that is left numbers the cards of the whole game.
    for (figure, map) in maps.iter_mut().filter(|(_, map)| map.is_diagram) {
        if let Figure::Map(span) = figure {
            *map = Scene::between(session, 0, *span.end())?.map().unwrap_or_default();
        }
    }
    Ok(maps)
}

/// Writes a report's pictures, numbered in reading order, into a folder beside `report`, in place of
/// any that it wrote there before. Returns where they are, and a warning for each photo left out.
pub(crate) fn write_beside(session: &Session, document: &Document, report: &Path) -> Result<(Links, Vec<String>)> {
    let Pictures { mut found, warnings } = Pictures::of(session, document)?;
    let pictures: Vec<_> = document.figures().filter_map(|figure| found.remove_entry(figure)).collect();
    let encode = |(index, (figure, picture)): (usize, (Figure, Picture))| match picture {
        Picture::Map(map) => Ok((figure, format!("{:02}-map.png", index + 1), map.png("")?)),
        Picture::Photo(print) => Ok((figure, format!("{:02}-photo.jpg", index + 1), print.jpeg)),
    };
    let files: Vec<_> = pictures.into_par_iter().enumerate().map(encode).collect::<Result<_>>()?;

    let name = folder_name(report);
    let folder = report.with_file_name(&name);
    let storage = session.host().storage();
    for stale in pictures_in(storage, &folder) {
        storage.remove_file(&stale).map_err(|cause| Error::io("replace", &stale, &cause))?;
    }
    if !files.is_empty() && !storage.is(FileKind::Folder, &folder) {
        storage.create_folder(&folder).map_err(|cause| Error::io("create", &folder, &cause))?;
    }
    let mut links = Links::default();
    for (figure, file, bytes) in files {
        let path = folder.join(&file);
        storage.write(&path, &bytes).map_err(|cause| Error::io("write", &path, &cause))?;
        links.insert(figure, format!("{name}/{file}"));
    }
    Ok((links, warnings))
}

/// The folder of pictures beside a report that has been written, and how many it holds.
pub(crate) fn written_beside(storage: &dyn Storage, report: &Path) -> (PathBuf, usize) {
    let folder = report.with_file_name(folder_name(report));
    let count = pictures_in(storage, &folder).len();
    (folder, count)
}

fn pictures_in(storage: &dyn Storage, folder: &Path) -> Vec<PathBuf> {
    let names = storage.list(folder).unwrap_or_default();
    names.iter().filter(|name| name.to_str().is_some_and(is_picture_name)).map(|name| folder.join(name)).collect()
}

/// `night-pictures` for `night.md`, and `night-html-pictures` for `night.html`. It needs no escaping in a link.
fn folder_name(report: &Path) -> String {
    let name = report.file_name().unwrap_or_default().to_string_lossy();
    let name = name.strip_suffix(".md").unwrap_or(&name);
    format!("{}-pictures", name.replace(|c: char| !c.is_alphanumeric() && c != '_', "-"))
}

fn is_picture_name(name: &str) -> bool {
    let number = name.strip_suffix("-map.png").or_else(|| name.strip_suffix("-photo.jpg"));
    number.is_some_and(|number| number.len() >= 2 && number.bytes().all(|byte| byte.is_ascii_digit()))
}
