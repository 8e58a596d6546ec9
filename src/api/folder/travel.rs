//! The folder's games on their way to another machine, and another machine's on their way in.

use std::slice;

use schemars::JsonSchema;
use serde::Serialize;

use super::{ENDING, Folder};
use crate::album::Album;
use crate::diary::{LARGEST_PARCEL, PackedGame, Packer, Parcel, check_rules_text};
use crate::error::{Error, Result};
use crate::event::EntryId;
use crate::host::locked;
use crate::journal::{Merged, is_kept_name};
use crate::text::{capitalised, counted, with_full_stop};

/// What became of one game, or one file of rules.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Arrival {
    pub title: String,
    /// Its file's name in the folder. Null if it was refused.
    pub name: Option<String>,
    /// In a sentence or two.
    pub outcome: String,
}

const UNCHANGED: &str = "Nothing in it is new.";

impl<Outcome: Clone> Folder<Outcome> {
    /// One journal, or else all of them and the files of rules, byte for byte and with their photos, as a zip.
    pub fn back_up(&self, only: Option<&str>) -> Result<Vec<u8>> {
        let (mut journals, packs) = match only {
            Some(name) => (self.find(name).map(|_| vec![name.to_owned()])?, Vec::new()),
            None => (self.names()?, self.packs()?),
        };
        if journals.is_empty() && packs.is_empty() {
            return Err(Error::input("there are no games here yet"));
        }
        // The latest played is unpacked last, and so heads the list there too.
        journals.reverse();
        let mut packer = Packer::default();
        for name in journals {
            let (stem, album) =
                (name.strip_suffix(ENDING).unwrap_or(&name), Album::beside(&self.host, &self.path.join(&name)));
            packer.add(format!("{stem}{ENDING}"), self.bytes_of(&name)?)?;
            packer.add_photos(stem, &album, &album.names())?;
        }
        packs.iter().try_for_each(|name| packer.add(name.clone(), self.bytes_of(name)?))?;
        packer.into_zip()
    }

    /// Enough of a file to show that it is too large.
    fn bytes_of(&self, name: &str) -> Result<Vec<u8>> {
        let path = self.path.join(name);
        self.host.storage().read(&path, LARGEST_PARCEL as u64 + 1).map_err(|cause| Error::io("read", &path, &cause))
    }

    /// Merges each game that is here already, and adds the others. One that is refused stops no other.
    pub fn receive(&self, parcel: &Parcel, request: &str) -> Result<Vec<Arrival>> {
        self.require_whole_folder()?;
        locked(&self.received).once(request, || {
            let mut known: Vec<(Option<EntryId>, String)> = Vec::new();
            for name in self.names()? {
                known.push((
                    self.open(&name).ok().filter(|diary| !diary.is_damaged()).map(|diary| diary.game_id()),
                    name,
                ));
            }
            // Play that comes in belongs in the game itself, and not in what was kept of it.
            known.sort_by_key(|(_, name)| is_kept_name(name));
            let games = parcel.games.iter().map(|game| self.receive_game(game, &mut known));
            let rules = parcel.rules.iter().map(|(file, bytes)| self.receive_rules(file, bytes));
            let arrivals: Vec<Result<Arrival>> = games.chain(rules).collect();
            if let [Err(only)] = &arrivals[..] {
                return Err(only.clone());
            }
            let refused = |error: Error| {
                let outcome = with_full_stop(capitalised(error.message()));
                Arrival { title: "A file that was left out".to_owned(), name: None, outcome }
            };
            Ok(arrivals.into_iter().map(|arrival| arrival.unwrap_or_else(refused)).collect())
        })
    }

    /// `known` has each journal of the folder, with its game's id unless it is damaged.
    fn receive_game(&self, game: &PackedGame, known: &mut Vec<(Option<EntryId>, String)>) -> Result<Arrival> {
        let (title, id, bytes) = (game.title()?, game.id(), game.journal()?);
        let is_same = |name: &str| self.bytes_of(name).is_ok_and(|own| own == bytes);
        let here = known.iter().find(|(own, name)| *own == id && (id.is_some() || is_same(name)));
        let (name, outcome) = match here.map(|(_, name)| name.clone()) {
            Some(name) if id.is_none() => (name, UNCHANGED.to_owned()),
            Some(name) => {
                let (merged, photos) = self.with_open(&name, |open| open.diary.merge_parcel(slice::from_ref(game)))?;
                (name, merged_in_words(&merged, photos))
            }
            None => {
                let _turn = locked(&self.shelved);
                let name = self.add(&title, |path| game.store(&self.host, path))?;
                known.push((id, name.clone()));
                (name, if id.is_some() { "Added." } else { "Added, but it is damaged and needs repair." }.to_owned())
            }
        };
        Ok(Arrival { title, name: Some(name), outcome })
    }

    fn receive_rules(&self, file: &str, bytes: &[u8]) -> Result<Arrival> {
        let (rules, _) = check_rules_text(file, bytes)?.accept()?;
        let (name, is_new) = self.add_pack(&rules, bytes)?;
        let outcome = if is_new { "Added." } else { UNCHANGED }.to_owned();
        Ok(Arrival { title: format!("Rules for {}", rules.name), name: Some(name), outcome })
    }
}

pub(in crate::api) fn merged_in_words(merged: &Merged, photos: usize) -> String {
    let entries = counted(merged.entries as i64, "entry", "entries");
    let brought = match photos {
        0 => format!("Brought in {entries}."),
        _ => format!("Brought in {entries} and {}.", counted(photos as i64, "photo", "photos")),
    };
    let brought = match merged.taken_back as i64 {
        0 => brought,
        count => format!("{brought} That copy had undone or corrected {}.", counted(count, "entry", "entries")),
    };
    match merged.added.len() {
        0 if photos == 0 && merged.is_nothing() => UNCHANGED.to_owned(),
        0 => brought,
        1 => format!("{brought} It has another version of the game, which is kept beside this one."),
        more => format!("{brought} It has {more} other versions of the game, which are kept beside this one."),
    }
}
