//! Putting games and rules into the folder, and taking them out. No name that a request gives becomes a path here.

use std::path::Path;

use super::bin::{Bin, Binned};
use super::{ENDING, Folder, PACK_ENDING};
use crate::album::Album;
use crate::diary::{Diary, NewGame, Repaired, read_file};
use crate::error::{Error, Result};
use crate::host::locked;
use crate::rules::Rules;
use crate::rules::import::slug;
use crate::text::decode;

impl<Outcome: Clone> Folder<Outcome> {
    /// Starts a journal in a file named after its title, and returns the file's name.
    pub fn start(&self, game: &NewGame, title: &str, request: &str) -> Result<String> {
        self.shelve(request, || self.add(title, |path| Diary::start_unaided(&self.host, Some(path), game).map(drop)))
    }

    /// Moves a game to the bin, and returns its id there.
    pub fn delete(&self, name: &str, request: &str) -> Result<String> {
        self.shelve(request, || self.while_closed(name, |path| Ok(self.bin().put(path, name)?.id)))
    }

    /// Brings a game out of the bin, and returns its file's name: its old one, unless that has been taken.
    pub fn restore(&self, id: &str, request: &str) -> Result<String> {
        self.shelve(request, || {
            let binned = self.binned_as(id)?;
            let stem = binned.name.strip_suffix(ENDING).unwrap_or(&binned.name);
            let name = numbered(stem, ENDING).find(|name| self.is_free(name)).unwrap_or_default();
            self.bin().take(&binned, &self.path.join(&name)).map(|()| name)
        })
    }

    /// Removes a deleted game for good, and returns the name that it had.
    pub fn erase(&self, id: &str, request: &str) -> Result<String> {
        self.shelve(request, || {
            let binned = self.binned_as(id)?;
            self.bin().erase(&binned).map(|()| binned.name)
        })
    }

    fn binned_as(&self, id: &str) -> Result<Binned> {
        let binned = self.binned().into_iter().find(|binned| binned.id == id);
        binned.ok_or_else(|| Error::input("that game is no longer among the deleted ones"))
    }

    /// Puts what can be saved of a damaged game in its place, and the original in the bin.
    pub fn repair(&self, name: &str) -> Result<Repaired> {
        self.require_whole_folder()?;
        let _turn = locked(&self.shelved);
        if self.open(name).is_ok_and(|diary| diary.verify().is_ok()) {
            return Err(Error::input("this game is sound, and needs no repair"));
        }
        self.while_closed(name, |path| {
            let original = self.bin().put(path, name)?;
            Diary::repair(&self.host, &original.path, path).inspect_err(|_| _ = self.bin().take(&original, path))
        })
    }

    /// Keeps the file that `rules` came from, as UTF-8, unless it is here already. Gives its name, and whether it is new.
    pub fn add_pack(&self, rules: &Rules, bytes: &[u8]) -> Result<(String, bool)> {
        self.require_whole_folder()?;
        let (_turn, storage) = (locked(&self.shelved), self.host.storage());
        let text = decode(bytes);
        let is_same = |name: &String| read_file(storage, &self.path.join(name)).is_ok_and(|own| decode(&own) == text);
        if let Some(name) = self.packs()?.into_iter().find(is_same) {
            return Ok((name, false));
        }
        let is_free = |name: &String| storage.link_metadata(&self.path.join(name)).is_err();
        let about = if rules.pack.is_some() { rules.game.to_string() } else { format!("{} house rules", rules.game) };
        let name = numbered(&slug(&about, "rules"), PACK_ENDING).find(is_free).unwrap_or_default();
        let path = self.path.join(&name);
        storage
            .create(&path, &mut text.as_bytes())
            .map(|()| (name, true))
            .map_err(|cause| Error::io("create", &path, &cause))
    }

    pub fn binned(&self) -> Vec<Binned> {
        if self.only.is_some() { Vec::new() } else { self.bin().games() }
    }

    fn bin(&self) -> Bin {
        Bin::of(&self.host, &self.path)
    }

    /// Changes what the folder holds, one change at a time and once for a request.
    fn shelve(&self, request: &str, change: impl FnOnce() -> Result<String>) -> Result<String> {
        self.require_whole_folder()?;
        locked(&self.shelved).once(request, change)
    }

    pub(super) fn require_whole_folder(&self) -> Result<()> {
        match self.only {
            Some(_) => Err(Error::input("wardiary was started for this one game")
                .with_hint("start it on the game's folder, to add, delete and repair games")),
            None => Ok(()),
        }
    }

    /// A deleted game's name is not given again: a phone that still has that game open would find another.
    pub(super) fn add(&self, title: &str, create: impl FnOnce(&Path) -> Result<()>) -> Result<String> {
        let binned = self.binned();
        let is_new = |name: &String| self.is_free(name) && binned.iter().all(|deleted| deleted.name != *name);
        let name = numbered(&slug(title, "game"), ENDING).find(is_new).unwrap_or_default();
        create(&self.path.join(&name)).map(|()| name)
    }

    fn is_free(&self, name: &str) -> bool {
        let path = self.path.join(name);
        self.host.storage().link_metadata(&path).is_err() && !Album::beside(&self.host, &path).has_folder()
    }

    /// Waits for any write to a journal, and keeps others off while its file is moved.
    fn while_closed<T>(&self, name: &str, work: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
        self.find(name)?;
        let journal = locked(&self.open).get(name).cloned();
        let _writers = journal.as_deref().map(locked);
        let outcome = work(&self.path.join(name));
        locked(&self.open).remove(name);
        outcome
    }
}

/// `stem` with the ending, and then with 2, 3 and so on.
fn numbered(stem: &str, ending: &str) -> impl Iterator<Item = String> {
    [format!("{stem}{ending}")].into_iter().chain((2..).map(move |n| format!("{stem}-{n}{ending}")))
}
