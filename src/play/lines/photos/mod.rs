//! `photo`: adds a picture or a folder of them, or moves or re-captions one.

mod folder;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use super::notes::{add, split_anchor};
use crate::album::{self, Album, Picture};
use crate::error::{Error, Result};
use crate::event::{Anchor, Event};
use crate::host::{FileKind, Host};
use crate::journal::Entry;
use crate::play::session::{Draft, Reply, Session};
use crate::referee::Words;

/// A photo as the story has it.
#[derive(Clone)]
struct Photo {
    file: String,
    caption: String,
    about: Option<Anchor>,
}

/// Reads any file that it is given the path of, unless the session is confined.
pub(super) fn photo(session: &Session, draft: &mut Draft, rest: &str) -> Result<()> {
    let (about, rest) = split_anchor(session, draft, rest)?;
    let album = Album::of(session.journal())?;
    if session.is_confined() {
        let mut words = Words::new(rest);
        let file = match words.next().unwrap_or_default() {
            word if album.holds(&word) => word,
            word if word.parse::<u32>().is_ok() => file_of_entry(session, &word)?,
            _ => return Err(Error::input("a photo cannot be added by its path from here").with_hint("upload it")),
        };
        return enter(session, draft, Photo { file, caption: words.rest().to_owned(), about });
    }
    let host = &**session.host();
    let (word, caption) = split_path(host, rest);
    let path = expanded(host, &word);
    let file = if word.is_empty() {
        return Err(Error::input("which picture?").with_hint("type its file or folder, as in `photo bridge.jpg`"));
    } else if album.holds(&word) {
        word
    } else if host.storage().is(FileKind::Folder, &path) {
        return folder::add_all(session, draft, &path, about, caption);
    } else if !host.storage().exists(&path) && word.bytes().all(|byte| byte.is_ascii_digit()) {
        file_of_entry(session, &word)?
    } else {
        store(&album, draft, &read(host, &path)?)?
    };
    enter(session, draft, Photo { file, caption: caption.to_owned(), about })
}

fn file_of_entry(session: &Session, number: &str) -> Result<String> {
    let entry = session.entry_in_play(number)?;
    let no_photo = || Error::input(format_args!("entry {number} is `{}`, which is no photo", entry.input));
    Ok(photos_of(&entry).next().ok_or_else(no_photo)?.file)
}

/// Adds a picture that came from no file. `caption` may be empty, and may begin with `@42` or `@turn:3`.
pub(crate) fn add_picture(session: &mut Session, picture: &Picture, caption: &str) -> Result<Reply> {
    session.write(|session| {
        let mut draft = session.draft(session.head())?;
        let (about, caption) = split_anchor(session, &draft, caption.trim())?;
        let file = store(&Album::of(session.journal())?, &mut draft, picture)?;
        enter(session, &mut draft, Photo { file, caption: caption.to_owned(), about })?;
        let reply = Reply::to(&draft);
        Ok((draft.batch, reply))
    })
}

/// A path is quoted, as a terminal writes a file dropped on it, or else is the longest run of words that exists.
fn split_path<'a>(host: &dyn Host, rest: &'a str) -> (String, &'a str) {
    if let Some((path, caption)) = rest.strip_prefix('\'').and_then(|rest| rest.split_once('\'')) {
        return (path.to_owned(), caption.trim_start());
    }
    let ends = rest.match_indices(' ').map(|(end, _)| end).chain([rest.len()]).take(16);
    let spellings =
        ends.flat_map(|end| [rest[..end].to_owned(), rest[..end].replace("\\ ", " ")].map(|path| (path, end)));
    match spellings.filter(|(path, _)| host.storage().exists(&expanded(host, path))).last() {
        Some((path, end)) => (path, rest[end..].trim_start()),
        None => {
            let mut words = Words::new(rest);
            (words.next().unwrap_or_default(), words.rest())
        }
    }
}

/// No shell has seen a line typed at the prompt, so `~` is still to be expanded.
fn expanded(host: &dyn Host, path: &str) -> PathBuf {
    path.strip_prefix("~/").and_then(|rest| Some(host.home_folder()?.join(rest))).unwrap_or_else(|| path.into())
}

fn read(host: &dyn Host, path: &Path) -> Result<Picture> {
    Picture::new(album::read(host.storage(), path)?, host)
        .map_err(|error| error.with_detail(format_args!("in {}", path.display())))
}

fn store(album: &Album, draft: &mut Draft, picture: &Picture) -> Result<String> {
    album.stage(picture)?.into_iter().for_each(|file| draft.batch.attach(file));
    Ok(picture.name.clone())
}

/// Each photo that an entry adds, with the moment that it stands at.
fn photos_of(entry: &Entry) -> impl Iterator<Item = Photo> {
    entry.events.iter().filter_map(|event| match event {
        Event::PhotoAdded { file, caption, about } => {
            let about = about.or(Some(Anchor::Entry(entry.first_id())));
            Some(Photo { file: file.clone(), caption: caption.clone(), about })
        }
        _ => None,
    })
}

/// A photo that is there already keeps whatever is not given anew.
fn enter(session: &Session, draft: &mut Draft, new: Photo) -> Result<()> {
    let mut old = None;
    for entry in draft.entries(session) {
        old = photos_of(&entry?).find(|photo| photo.file == new.file).or(old);
    }
    let moment = new.about.map(|about| format!(" {}", moment(session, about))).unwrap_or_default();
    let said = match (&old, new.about, new.caption.is_empty()) {
        (None, ..) => format!("Photo added{moment}."),
        (Some(_), None, true) => "That photo is in the story already.".to_owned(),
        (Some(_), None, false) => "The photo has its new caption.".to_owned(),
        (Some(_), Some(_), _) => format!("The photo now stands{moment}."),
    };
    record(session, draft, new.over(old.as_ref()), said);
    Ok(())
}

impl Photo {
    fn over(self, old: Option<&Self>) -> Self {
        let Some(old) = old else { return self };
        let caption = if self.caption.is_empty() { old.caption.clone() } else { self.caption };
        Self { caption, about: self.about.or(old.about), file: self.file }
    }
}

fn moment(session: &Session, about: Anchor) -> String {
    match about {
        Anchor::Turn(0) => "at the set-up".to_owned(),
        Anchor::Turn(turn) => format!("at turn {turn}"),
        Anchor::Entry(id) => {
            session.journal().tree().number_of(id).map_or("at its entry".to_owned(), |n| format!("at entry {n}"))
        }
    }
}

/// The journal names the stored file, and never the player's own folders.
fn record(session: &Session, draft: &mut Draft, Photo { file, caption, about }: Photo, said: String) {
    let anchor = match about {
        Some(Anchor::Turn(turn)) => Some(format!("@turn:{turn} ")),
        Some(Anchor::Entry(id)) => session.journal().tree().number_of(id).map(|n| format!("@{n} ")),
        None => None,
    };
    let input = format!("photo {}{file} {caption}", anchor.unwrap_or_default()).trim_end().to_owned();
    add(draft, input, Event::PhotoAdded { file, caption, about }, said);
}
