//! `photo`: adds a picture or a folder of them; moves, re-captions, draws on or removes one; or makes one the map.

mod folder;
mod marks;
mod story;
#[cfg(test)]
mod tests;
mod uploads;

use std::path::{Path, PathBuf};

pub(crate) use story::Photo;
pub(crate) use uploads::{add_picture, add_table_photo, edit_photo, photo_in_story};

use super::notes::split_anchor;
use crate::album::{self, Album, Picture};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::host::{FileKind, Host};
use crate::play::session::{Draft, Session};
use crate::referee::Words;
use crate::text::excerpt;

/// What the first words of a line name.
enum Named {
    /// A photo in the album, or on its way there.
    File(String),
    Folder(PathBuf),
}

/// Reads any file that it is given the path of, unless the session is confined.
pub(super) fn photo(session: &Session, draft: &mut Draft, rest: &str) -> Result<()> {
    let host = &**session.host();
    let is_path = || !session.is_confined() && host.storage().exists(&host.expanded(&split_path(host, rest).0));
    let (job, subject) = rest.split_once(' ').unwrap_or((rest, ""));
    if ["mark", "remove", "map"].contains(&job) && !is_path() {
        return match (job, take_named(session, draft, subject.trim_start())?) {
            (_, (Named::Folder(_), _)) => Err(Error::input("that is a folder, and not one photo")),
            ("mark", (Named::File(file), marks)) => story::mark(session, draft, &file, marks::read(marks)?),
            ("map", (Named::File(file), corners)) => as_map(draft, &file, corners),
            (_, (Named::File(file), "")) => story::remove(session, draft, &file),
            (_, (_, more)) => Err(Error::input(format_args!("`{}` is left over", excerpt(more)))),
        };
    }
    let (about, rest) = split_anchor(session, draft, rest)?;
    match take_named(session, draft, rest)? {
        (Named::Folder(path), how) => folder::add_all(session, draft, &path, about, how),
        (Named::File(file), caption) => {
            story::enter(session, draft, Photo { file, caption: caption.to_owned(), about, ..Photo::default() })
        }
    }
}

/// Takes a stored photo's name, an entry's number or a path, and gives the rest of the line too.
fn take_named<'a>(session: &Session, draft: &mut Draft, rest: &'a str) -> Result<(Named, &'a str)> {
    let album = Album::of(session.journal())?;
    if session.is_confined() {
        let mut words = Words::new(rest);
        let file = match words.next().unwrap_or_default() {
            word if album::is_stored_name(&word) && (album.holds(&word) || is_in_story(session, draft, &word)) => word,
            word if word.parse::<u32>().is_ok() => file_of_entry(session, &word)?,
            _ => return Err(Error::input("a photo cannot be added by its path from here").with_hint("upload it")),
        };
        return Ok((Named::File(file), words.rest()));
    }
    let host = &**session.host();
    let (word, rest) = split_path(host, rest);
    let path = host.expanded(&word);
    let named = if word.is_empty() {
        return Err(Error::input("which picture?").with_hint("type its file or folder, as in `photo bridge.jpg`"));
    } else if album.holds(&word) {
        Named::File(word)
    } else if host.storage().is(FileKind::Folder, &path) {
        Named::Folder(path)
    } else if !host.storage().exists(&path) && word.bytes().all(|byte| byte.is_ascii_digit()) {
        Named::File(file_of_entry(session, &word)?)
    } else {
        Named::File(store(&album, draft, &read(session, &path)?)?)
    };
    Ok((named, rest))
}

/// One whose file has been lost can still be taken out.
fn is_in_story(session: &Session, draft: &Draft, file: &str) -> bool {
    story::existing(session, draft, file).is_ok()
}

fn file_of_entry(session: &Session, number: &str) -> Result<String> {
    let entry = session.entry_in_play(number)?;
    let no_photo = || Error::input(format_args!("entry {number} is `{}`, which is no photo", entry.input));
    entry.events.iter().find_map(Event::photo_file).map(str::to_owned).ok_or_else(no_photo)
}

/// The table's photo is part of the game, so it is a table command that sets it, and that what-ifs run again.
fn as_map(draft: &mut Draft, file: &str, corners: &str) -> Result<()> {
    let line = draft.position.read(&format!(":map photo {file} {corners}"), &[])?;
    draft.take(&line)
}

/// A path is quoted, as a terminal writes a file dropped on it, or else is the longest run of words that exists.
fn split_path<'a>(host: &dyn Host, rest: &'a str) -> (String, &'a str) {
    let ends = rest.match_indices(' ').map(|(end, _)| end).chain([rest.len()]).take(16);
    let unquoted = |typed: &str| shlex::split(typed).filter(|words| words.len() == 1)?.pop();
    let spellings = ends.flat_map(|end| {
        // PowerShell doubles a quote that is inside quotes, and leaves backslashes alone.
        let inside = rest[..end].strip_prefix('\'').and_then(|inside| inside.strip_suffix('\''));
        let spellings =
            [unquoted(&rest[..end]), inside.map(|path| path.replace("''", "'")), Some(rest[..end].to_owned())];
        spellings.into_iter().flatten().map(move |path| (path, end))
    });
    if let Some((path, end)) = spellings.filter(|(path, _)| host.storage().exists(&host.expanded(path))).last() {
        return (path, rest[end..].trim_start());
    }
    if let Some((path, caption)) = rest.strip_prefix('\'').and_then(|rest| rest.split_once('\'')) {
        return (path.to_owned(), caption.trim_start());
    }
    let mut words = Words::new(rest);
    (words.next().unwrap_or_default(), words.rest())
}

fn read(session: &Session, path: &Path) -> Result<Picture> {
    let host = &**session.host();
    (session.aids()?.read_picture)(album::read(host.storage(), path)?, host)
        .map_err(|error| error.with_detail(format_args!("in {}", path.display())))
}

fn store(album: &Album, draft: &mut Draft, picture: &Picture) -> Result<String> {
    album.stage(picture)?.into_iter().for_each(|file| draft.batch.attach(file));
    Ok(picture.name.clone())
}
