//! Games that have come from elsewhere in one file: a journal, or a zip of journals, their photos and rules.

use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use chrono::{DateTime, FixedOffset};
use zip::ZipArchive;

use super::Diary;
use super::packing::{LARGEST_PARCEL, MOST_MEMBERS, too_large};
use crate::album::Album;
use crate::collections::HashMap;
use crate::error::{Error, ErrorKind, Result};
use crate::event::EntryId;
use crate::host::{Host, MemoryStorage, SharedHost, Storage};
use crate::journal::{Merged, salvage};

/// Where a journal is unpacked to. Messages call it by this name.
const UNPACKED: &str = "the file";

/// What the file held, in memory.
#[derive(Default)]
pub(crate) struct Parcel {
    pub games: Vec<PackedGame>,
    /// Files of rules, each with the last part of its name.
    pub rules: Vec<(String, Vec<u8>)>,
}

/// A journal and its photos.
#[derive(Clone)]
pub(crate) struct PackedGame {
    host: SharedHost,
}

/// The machine's clock and randomness, with storage that is thrown away.
struct Scratch {
    machine: SharedHost,
    storage: MemoryStorage,
}

impl Host for Scratch {
    fn storage(&self) -> &dyn Storage {
        &self.storage
    }

    fn now(&self) -> DateTime<FixedOffset> {
        self.machine.now()
    }

    fn random(&self) -> u64 {
        self.machine.random()
    }
}

impl Parcel {
    pub fn read(machine: &SharedHost, path: &Path) -> Result<Self> {
        let bytes = machine.storage().read(path, LARGEST_PARCEL as u64 + 1);
        Self::unpack(machine, &bytes.map_err(|cause| Error::io("read", path, &cause))?)
    }

    /// No member's name becomes a path, but for that of a stored photo.
    pub fn unpack(machine: &SharedHost, bytes: &[u8]) -> Result<Self> {
        if bytes.len() > LARGEST_PARCEL {
            return Err(too_large());
        }
        let parcel = if bytes.starts_with(b"PK") {
            Self::unzip(machine, bytes)?
        } else {
            Self { games: vec![PackedGame::empty(machine).with_journal(bytes)?], rules: Vec::new() }
        };
        if parcel.games.is_empty() && parcel.rules.is_empty() { Err(no_game()) } else { Ok(parcel) }
    }

    fn unzip(machine: &SharedHost, bytes: &[u8]) -> Result<Self> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable_zip)?;
        if archive.len() > MOST_MEMBERS {
            return Err(too_large());
        }
        let (mut parcel, mut room) = (Self::default(), LARGEST_PARCEL);
        // A game's photos may come before its journal.
        let mut by_stem: HashMap<String, PackedGame> = HashMap::default();
        let mut game =
            |stem: &str| by_stem.entry(stem.to_owned()).or_insert_with(|| PackedGame::empty(machine)).clone();
        for index in 0..archive.len() {
            let mut member = archive.by_index(index).map_err(unreadable_zip)?;
            let path = member.name().replace('\\', "/");
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
            let mut content = || {
                let mut content = Vec::new();
                member.by_ref().take(room as u64 + 1).read_to_end(&mut content).map_err(unreadable_zip)?;
                room = room.checked_sub(content.len()).ok_or_else(too_large)?;
                Ok::<_, Error>(content)
            };
            match (path.strip_suffix(".jsonl"), folder.strip_suffix("-photos")) {
                _ if name.starts_with('.') => {}
                (Some(stem), _) => parcel.games.push(game(stem).with_journal(&content()?)?),
                (_, Some(stem)) if Album::could_hold(name) => game(stem).album().keep(name, &content()?)?,
                _ if name.ends_with(".toml") => parcel.rules.push((name.to_owned(), content()?)),
                _ => {}
            }
        }
        Ok(parcel)
    }
}

impl PackedGame {
    fn empty(machine: &SharedHost) -> Self {
        Self { host: Arc::new(Scratch { machine: machine.clone(), storage: MemoryStorage::default() }) }
    }

    fn with_journal(self, bytes: &[u8]) -> Result<Self> {
        let path = Path::new(UNPACKED);
        self.host.storage().write(path, bytes).map_err(|cause| Error::io("unpack", path, &cause))?;
        Ok(self)
    }

    fn album(&self) -> Album {
        Album::beside(&self.host, Path::new(UNPACKED))
    }

    fn open(&self) -> Result<Diary> {
        Diary::open_on(&self.host, Path::new(UNPACKED))
    }

    fn sound(&self) -> Option<Diary> {
        self.open().ok().filter(|diary| !diary.is_damaged())
    }

    /// None if it is damaged, and so cannot be merged.
    pub fn id(&self) -> Option<EntryId> {
        self.sound().map(|diary| diary.game_id())
    }

    pub fn journal(&self) -> Result<Vec<u8>> {
        let path = Path::new(UNPACKED);
        self.host.storage().read(path, LARGEST_PARCEL as u64).map_err(|cause| Error::io("unpack", path, &cause))
    }

    /// One that is damaged has it too, if it can be repaired.
    pub fn title(&self) -> Result<String> {
        match self.open() {
            Ok(diary) => Ok(diary.title().to_owned()),
            Err(error) if error.kind() == ErrorKind::Newer => Err(error),
            Err(_) => salvage(&self.host, Path::new(UNPACKED)).map(|saved| saved.header.title).map_err(|_| no_game()),
        }
    }

    /// Stores it as it came. The journal is written last, so that no game is seen without its photos.
    pub fn store(&self, host: &SharedHost, path: &Path) -> Result<()> {
        self.album().copy_to(&Album::beside(host, path))?;
        host.storage().create(path, &mut &self.journal()?[..]).map_err(|cause| Error::io("create", path, &cause))
    }
}

impl Diary {
    /// What all copies of a game share.
    pub(crate) fn game_id(&self) -> EntryId {
        self.session.journal().header().id
    }

    /// Brings in the play from the copy of this game that a parcel holds. Also says how many photos were new.
    pub(crate) fn merge_parcel(&mut self, games: &[PackedGame]) -> Result<(Merged, usize)> {
        let is_copy = |other: &Self| other.game_id() == self.game_id();
        let found = games.iter().find_map(|game| game.sound().filter(is_copy));
        self.merge(&found.ok_or_else(|| no_copy_among(games))?)
    }
}

fn no_copy_among(games: &[PackedGame]) -> Error {
    let [game] = games else { return Error::input("that file holds no sound copy of this game") };
    match game.title() {
        Err(error) => error,
        Ok(_) if game.id().is_none() => Error::input("that copy is damaged")
            .with_hint("open it as a game of its own, repair it, and bring in a copy of that"),
        Ok(title) => Error::input(format_args!("that is another game, {title}, and no copy of this one"))
            .with_hint("to play it, open it as a game of its own"),
    }
}

fn no_game() -> Error {
    Error::input("that file holds no wardiary game").with_hint("pick a file that wardiary saved as a copy of a game")
}

fn unreadable_zip(cause: impl std::fmt::Display) -> Error {
    Error::input(format_args!("the zip cannot be read ({cause})")).with_hint("it may be cut short: fetch it again")
}
