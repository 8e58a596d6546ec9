//! The journals that are being served, and the only way from a name in a request to a file.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::Value;

use super::failure::{Answer, Failure};
use crate::album::Album;
use crate::diary::{Diary, NewGame};
use crate::error::{Error, Result};
use crate::event::EntryId;
use crate::play::Session;
use crate::rules::import::slug;
use crate::text::excerpt;

const ENDING: &str = ".jsonl";
const PACK_ENDING: &str = ".toml";
/// How many answered requests are remembered for each journal.
const REMEMBERED: usize = 200;

pub(super) struct Shelf {
    folder: PathBuf,
    /// The one journal that is served, if it is not the whole folder.
    only: Option<String>,
    desks: Mutex<HashMap<String, Arc<Mutex<Desk>>>>,
    /// The games that were started, by request.
    started: Mutex<Answered<String>>,
}

/// A journal that is kept open between requests.
struct Desk {
    diary: Diary,
    identity: Option<u128>,
    answered: Answered<Value>,
}

/// What comes with every write.
#[derive(Deserialize)]
pub(super) struct Ticket {
    /// The latest entry that the page had seen.
    pub after: EntryId,
    /// Made up by the page, and the same when it tries again.
    pub request: String,
}

#[derive(Default)]
struct Answered<T>(VecDeque<(String, T)>);

impl<T: Clone> Answered<T> {
    /// A request that comes again gets its first answer, and does nothing more.
    fn once(&mut self, request: &str, act: impl FnOnce() -> Result<T>) -> Result<T> {
        if !(1..=64).contains(&request.len()) {
            return Err(Error::input("a request id has 1 to 64 characters"));
        }
        if let Some((_, answer)) = self.0.iter().find(|(own, _)| own == request) {
            return Ok(answer.clone());
        }
        let answer = act()?;
        self.0.truncate(REMEMBERED - 1);
        self.0.push_front((request.to_owned(), answer.clone()));
        Ok(answer)
    }
}

impl Shelf {
    pub fn at(path: &Path) -> Result<Self> {
        let (folder, only) = if path.is_dir() {
            (path, None)
        } else {
            Diary::open(path)?;
            let name = path.file_name().and_then(|name| name.to_str());
            let name = name.ok_or_else(|| Error::input("the journal's name is not UTF-8").with_hint("rename it"))?;
            (path.parent().unwrap_or(path), Some(name.to_owned()))
        };
        Ok(Self { folder: folder.to_owned(), only, desks: Mutex::default(), started: Mutex::default() })
    }

    pub fn only(&self) -> Option<&str> {
        self.only.as_deref()
    }

    /// The journals' names, the latest played first.
    pub fn names(&self) -> Result<Vec<String>> {
        if let Some(only) = &self.only {
            return Ok(vec![only.clone()]);
        }
        let mut names = self.plain_files(ENDING)?;
        names.sort_by_cached_key(|name| Reverse(self.plain_file(name, ENDING).and_then(|file| file.modified().ok())));
        Ok(names)
    }

    /// The names of the rules files that new games can be started from.
    pub fn packs(&self) -> Result<Vec<String>> {
        if self.only.is_some() { Ok(Vec::new()) } else { self.plain_files(PACK_ENDING) }
    }

    /// A game to start: one of the folder's rules files, or else a built-in game.
    pub fn game(&self, id: &str) -> Result<NewGame> {
        match self.plain_file(id, PACK_ENDING).filter(|_| self.only.is_none()) {
            Some(_) => NewGame::from_rules_file(self.folder.join(id)),
            None => Ok(NewGame::new(id)),
        }
    }

    fn plain_files(&self, ending: &str) -> Result<Vec<String>> {
        let files = fs::read_dir(&self.folder).map_err(|cause| Error::io("read", &self.folder, &cause))?;
        let mut names: Vec<String> = files.flatten().filter_map(|file| file.file_name().into_string().ok()).collect();
        names.retain(|name| self.plain_file(name, ending).is_some());
        names.sort();
        Ok(names)
    }

    /// Only a plain file directly in the folder is found: a link could lead anywhere.
    fn plain_file(&self, name: &str, ending: &str) -> Option<Metadata> {
        let is_plain = name.ends_with(ending) && !name.starts_with('.') && !name.contains(['/', '\\', ':']);
        is_plain.then(|| fs::symlink_metadata(self.folder.join(name)))?.ok().filter(Metadata::is_file)
    }

    fn find(&self, name: &str) -> Answer<Metadata> {
        let found = match &self.only {
            Some(only) => fs::metadata(self.folder.join(only)).ok().filter(|_| only == name),
            None => self.plain_file(name, ENDING),
        };
        found.ok_or_else(|| {
            Failure(StatusCode::NOT_FOUND, Error::input(format_args!("there is no journal `{}` here", excerpt(name))))
        })
    }

    /// A diary of its own, for long work that must not hold up play.
    pub fn open(&self, name: &str) -> Answer<Diary> {
        self.find(name)?;
        let mut diary = Diary::open(self.folder.join(name))?;
        diary.session.confine();
        refuse_linked_photos(&diary.session)?;
        Ok(diary)
    }

    /// Starts a journal in a file named after its title, and returns the file's name.
    pub fn start(&self, game: &NewGame, title: &str, request: &str) -> Result<String> {
        if self.only.is_some() {
            return Err(Error::input("one journal is being served").with_hint("serve its folder to start new games"));
        }
        locked(&self.started).once(request, || {
            let stem = slug(title, "game");
            let mut names = [format!("{stem}{ENDING}")].into_iter().chain((2..).map(|n| format!("{stem}-{n}{ENDING}")));
            let name = names.find(|name| fs::symlink_metadata(self.folder.join(name)).is_err()).unwrap_or_default();
            Diary::create(self.folder.join(&name), game).map(|_| name)
        })
    }

    /// Looks at a journal as it now is on disk.
    pub fn look<T>(&self, name: &str, look: impl FnOnce(&Session) -> Result<T>) -> Answer<T> {
        self.at_desk(name, |desk| desk.diary.session.refresh().and_then(|()| look(&desk.diary.session)))
    }

    /// Writes at most once for a request, and only straight after the entry that the ticket names.
    pub fn write(&self, name: &str, ticket: &Ticket, act: impl FnOnce(&mut Session) -> Result<Value>) -> Answer<Value> {
        self.write_once(name, &ticket.request, |session| session.following(ticket.after, act))
    }

    /// Writes at most once for a request, whatever has been written meanwhile.
    pub fn write_once(
        &self,
        name: &str,
        request: &str,
        act: impl FnOnce(&mut Session) -> Result<Value>,
    ) -> Answer<Value> {
        self.at_desk(name, |Desk { diary, answered, .. }| answered.once(request, || act(&mut diary.session)))
    }

    fn at_desk<T>(&self, name: &str, work: impl FnOnce(&mut Desk) -> Result<T>) -> Answer<T> {
        let identity = identity(&self.find(name)?);
        let known = locked(&self.desks).get(name).cloned();
        let desk = match known {
            Some(desk) => desk,
            None => {
                let desk = Desk { diary: self.open(name)?, identity, answered: Answered::default() };
                locked(&self.desks).entry(name.to_owned()).or_insert(Arc::new(Mutex::new(desk))).clone()
            }
        };
        let mut desk = locked(&desk);
        // Editors and sync tools put a new file in the old one's place.
        if desk.identity != identity {
            (desk.diary, desk.identity) = (self.open(name)?, identity);
        }
        refuse_linked_photos(&desk.diary.session)?;
        Ok(work(&mut desk)?)
    }
}

fn refuse_linked_photos(session: &Session) -> Result<()> {
    if Album::of(session.journal())?.is_link() {
        return Err(Error::input("this journal's folder of photos is a link, which could lead anywhere")
            .with_hint("put the folder itself beside the journal"));
    }
    Ok(())
}

#[cfg(unix)]
fn identity(file: &Metadata) -> Option<u128> {
    Some(std::os::unix::fs::MetadataExt::ino(file).into())
}

#[cfg(not(unix))]
fn identity(file: &Metadata) -> Option<u128> {
    Some(file.created().ok()?.duration_since(std::time::UNIX_EPOCH).ok()?.as_nanos())
}

/// The file is the truth and is read again before each use, so a panic elsewhere spoils nothing.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
