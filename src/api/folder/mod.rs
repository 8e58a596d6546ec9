//! The journals that are being served, and the only way from a name in a request to a file.

mod bin;
mod shelving;
mod travel;

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub(crate) use travel::Arrival;
pub(super) use travel::merged_in_words;

use crate::collections::HashMap;
use crate::diary::{Diary, NewGame, RulesReader, check_rules_file, check_stored_rules};
use crate::error::{Error, Remedy, Result};
use crate::host::{FileKind, Metadata, SharedHost, locked};

const ENDING: &str = ".jsonl";
const PACK_ENDING: &str = ".toml";
/// How many answered requests are remembered for each journal.
const REMEMBERED: usize = 200;

/// The code that a folder is served with. Whatever only [`Self::WHOLE`] names stays out of the app's first download.
#[derive(Clone, Copy)]
pub(super) struct Fittings {
    aid: fn(Diary) -> Diary,
    read_rules: RulesReader,
}

impl Fittings {
    pub const WHOLE: Self = Self { aid: Diary::aided, read_rules: check_rules_file };
    pub const FOR_PLAY: Self = Self { aid: |diary| diary, read_rules: check_stored_rules };
}

/// `Outcome` is what is remembered of each write, for a request that comes again.
pub(super) struct Folder<Outcome> {
    host: SharedHost,
    fittings: Fittings,
    path: PathBuf,
    /// The one journal that is served, if it is not the whole folder.
    only: Option<String>,
    open: Mutex<HashMap<String, Arc<Mutex<OpenJournal<Outcome>>>>>,
    /// The games that were started, deleted or restored, by request.
    shelved: Mutex<Answered<String>>,
    received: Mutex<Answered<Vec<Arrival>>>,
}

/// A journal that is kept open between requests. The file is read again before each use.
struct OpenJournal<Outcome> {
    diary: Diary,
    answered: Answered<Outcome>,
}

impl<Outcome> OpenJournal<Outcome> {
    fn caught_up(&mut self) -> Result<&mut Self> {
        // Editors and sync tools put a new file in the old one's place.
        self.diary.follow_file()?;
        // The folder of photos may have become a link meanwhile.
        self.diary.confine()?;
        Ok(self)
    }
}

struct Answered<T>(VecDeque<(String, T)>);

impl<T: Clone> Answered<T> {
    fn new() -> Self {
        Self(VecDeque::new())
    }

    /// A request that comes again gets its first answer, and does nothing more.
    fn once(&mut self, request: &str, act: impl FnOnce() -> Result<T>) -> Result<T> {
        if !(1..=64).contains(&request.len()) {
            return Err(Error::input("a request id has 1 to 64 characters"));
        }
        if let Some((_, answer)) = self.0.iter().find(|(id, _)| id == request) {
            return Ok(answer.clone());
        }
        let answer = act()?;
        self.0.truncate(REMEMBERED - 1);
        self.0.push_front((request.to_owned(), answer.clone()));
        Ok(answer)
    }
}

impl<Outcome: Clone> Folder<Outcome> {
    pub fn at(host: SharedHost, path: &Path, fittings: Fittings) -> Result<Self> {
        let (folder, only) = if host.storage().is(FileKind::Folder, path) {
            (path, None)
        } else {
            Diary::open_unaided(&host, path)?;
            let name = path.file_name().and_then(|name| name.to_str());
            let name = name.ok_or_else(|| Error::input("the journal's name is not UTF-8").with_hint("rename it"))?;
            (path.parent().unwrap_or(path), Some(name.to_owned()))
        };
        Ok(Self {
            host,
            fittings,
            path: folder.to_owned(),
            only,
            open: Mutex::default(),
            shelved: Answered::new().into(),
            received: Answered::new().into(),
        })
    }

    pub fn host(&self) -> &SharedHost {
        &self.host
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
        names.sort_by_cached_key(|name| Reverse(self.plain_file(name, ENDING).and_then(|file| file.modified)));
        Ok(names)
    }

    /// The names of the rules files that new games can be started from.
    pub fn packs(&self) -> Result<Vec<String>> {
        if self.only.is_some() { Ok(Vec::new()) } else { self.plain_files(PACK_ENDING) }
    }

    /// A game to start: one of the folder's rules files, or else a built-in game.
    pub fn game(&self, id: &str) -> Result<NewGame> {
        match self.plain_file(id, PACK_ENDING).filter(|_| self.only.is_none()) {
            Some(_) => NewGame::from_rules_read_by(self.fittings.read_rules, self.host.storage(), &self.path.join(id)),
            None => Ok(NewGame::new(id)),
        }
    }

    fn plain_files(&self, ending: &str) -> Result<Vec<String>> {
        let names = self.host.storage().list(&self.path).map_err(|cause| Error::io("read", &self.path, &cause))?;
        let mut names: Vec<String> = names.into_iter().filter_map(|name| name.into_string().ok()).collect();
        names.retain(|name| self.plain_file(name, ending).is_some());
        names.sort();
        Ok(names)
    }

    /// Only a plain file directly in the folder is found: a link could lead anywhere.
    fn plain_file(&self, name: &str, ending: &str) -> Option<Metadata> {
        let is_plain = name.ends_with(ending) && !name.starts_with('.') && !name.contains(['/', '\\', ':']);
        let found = is_plain.then(|| self.host.storage().link_metadata(&self.path.join(name)))?;
        found.ok().filter(|file| file.kind == FileKind::File)
    }

    fn find(&self, name: &str) -> Result<Metadata> {
        let found = match &self.only {
            Some(only) => self.host.storage().metadata(&self.path.join(only)).ok().filter(|_| only == name),
            None => self.plain_file(name, ENDING),
        };
        found.ok_or_else(|| {
            if self.binned().iter().any(|binned| binned.name == name) {
                return Error::input("this game has been deleted").with_remedy(Remedy::RestoreJournal);
            }
            Error::input("that game is not here").with_remedy(Remedy::PickJournal)
        })
    }

    /// A diary of its own, for long work that must not hold up play.
    pub fn open(&self, name: &str) -> Result<Diary> {
        self.find(name)?;
        let mut diary = Diary::open_unaided(&self.host, &self.path.join(name)).map(self.fittings.aid)?;
        diary.confine()?;
        Ok(diary)
    }

    /// Looks at a journal as it now is in storage, without waiting behind a script that is running.
    pub fn look<T>(&self, name: &str, look: impl FnOnce(&Diary) -> Result<T>) -> Result<T> {
        let journal = self.kept_open(name)?;
        if let Ok(mut journal) = journal.try_lock() {
            return look(&journal.caught_up()?.diary);
        }
        // Only the diary that is kept open knows of a loss, so it is waited for wherever there has been one.
        if Diary::has_kept_copy(&self.host, &self.path.join(name)) {
            return self.with_open(name, |journal| look(&journal.diary));
        }
        look(&self.open(name)?)
    }

    /// Writes at most once for a request.
    pub fn write_once(
        &self,
        name: &str,
        request: &str,
        act: impl FnOnce(&mut Diary) -> Result<Outcome>,
    ) -> Result<Outcome> {
        self.with_open(name, |OpenJournal { diary, answered }| answered.once(request, || act(diary)))
    }

    fn with_open<T>(&self, name: &str, work: impl FnOnce(&mut OpenJournal<Outcome>) -> Result<T>) -> Result<T> {
        work(locked(&*self.kept_open(name)?).caught_up()?)
    }

    fn kept_open(&self, name: &str) -> Result<Arc<Mutex<OpenJournal<Outcome>>>> {
        self.find(name)?;
        let known = locked(&self.open).get(name).cloned();
        let journal = match known {
            Some(journal) => journal,
            None => {
                let journal = OpenJournal { diary: self.open(name)?, answered: Answered::new() };
                locked(&self.open).entry(name.to_owned()).or_insert(Arc::new(Mutex::new(journal))).clone()
            }
        };
        Ok(journal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::testing::test_host;

    #[test]
    fn a_look_does_not_wait_for_a_write_that_is_under_way() {
        let folder = Folder::at(test_host(), Path::new(""), Fittings::WHOLE).unwrap();
        let name = folder.start(&NewGame::new("freeform"), "Night", "start").unwrap();
        let seen = folder.write_once(&name, "write", |diary| {
            diary.enter("track vp 3")?;
            folder.look(&name, |diary| Ok(diary.state().track("vp")))
        });
        assert_eq!(seen.unwrap(), 3);
    }
}
