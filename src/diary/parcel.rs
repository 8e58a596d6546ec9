//! A game as one file to carry between machines: its journal, or a zip of that and its photos.

use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use chrono::{DateTime, FixedOffset};
use zip::ZipArchive;

use super::Diary;
use crate::album::Album;
use crate::error::{Error, ErrorKind, Result};
use crate::host::{Host, MemoryStorage, SharedHost, Storage};
use crate::journal::{Journal, Merged, salvage};
use crate::report;

/// In bytes, both packed and unpacked.
pub(crate) const LARGEST_PARCEL: usize = 200_000_000;
const MOST_MEMBERS: usize = 5_000;
/// Where a parcel's journal is unpacked to. Messages call it by this name.
const UNPACKED: &str = "the file";

/// A journal and its photos, in memory.
pub(crate) struct Parcel {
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
    /// Takes a journal, or a zip that holds one. No member's name becomes a path, but for that of a stored photo.
    pub fn unpack(machine: &SharedHost, bytes: &[u8]) -> Result<Self> {
        if bytes.len() > LARGEST_PARCEL {
            return Err(too_large());
        }
        let parcel = Self { host: Arc::new(Scratch { machine: machine.clone(), storage: MemoryStorage::default() }) };
        if !bytes.starts_with(b"PK") {
            return parcel.keep_journal(bytes).map(|()| parcel);
        }
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable_zip)?;
        if archive.len() > MOST_MEMBERS {
            return Err(Error::input(format_args!("the zip holds more than {MOST_MEMBERS} files")));
        }
        let (mut room, mut journals) = (LARGEST_PARCEL, 0);
        for index in 0..archive.len() {
            let member = archive.by_index(index).map_err(unreadable_zip)?;
            let name = member.name().rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
            let is_journal = name.ends_with(".jsonl") && !name.starts_with('.');
            if !is_journal && !Album::could_hold(&name) {
                continue;
            }
            let mut content = Vec::new();
            member.take(room as u64 + 1).read_to_end(&mut content).map_err(unreadable_zip)?;
            room = room.checked_sub(content.len()).ok_or_else(too_large)?;
            journals += usize::from(is_journal);
            if is_journal { parcel.keep_journal(&content)? } else { parcel.album().keep(&name, &content)? }
        }
        match journals {
            0 => Err(no_game()),
            1 => Ok(parcel),
            _ => Err(Error::input("the zip holds several games").with_hint("unzip it, and pick one of them")),
        }
    }

    fn keep_journal(&self, bytes: &[u8]) -> Result<()> {
        let path = Path::new(UNPACKED);
        self.host.storage().write(path, bytes).map_err(|cause| Error::io("unpack", path, &cause))
    }

    fn album(&self) -> Album {
        Album::beside(&self.host, Path::new(UNPACKED))
    }

    /// The game's title. One that is damaged has it too, if it can be repaired.
    pub fn title(&self) -> Result<String> {
        match Diary::open_on(&self.host, Path::new(UNPACKED)) {
            Ok(diary) => Ok(diary.title().to_owned()),
            Err(error) if error.kind() == ErrorKind::Newer => Err(error),
            Err(_) => salvage(&self.host, Path::new(UNPACKED)).map(|saved| saved.header.title).map_err(|_| no_game()),
        }
    }

    /// Stores it as it came. The journal is written last, so that no game is seen without its photos.
    pub fn store(&self, host: &SharedHost, path: &Path) -> Result<()> {
        let (from, to) = (self.album(), Album::beside(host, path));
        from.names().iter().try_for_each(|name| to.keep(name, &from.original(name)?))?;
        let journal = self.host.storage().read(Path::new(UNPACKED), LARGEST_PARCEL as u64);
        let stored = journal.and_then(|journal| host.storage().create(path, &mut &journal[..]));
        stored.map_err(|cause| Error::io("create", path, &cause))
    }
}

/// What goes into a copy.
#[derive(Clone, Copy)]
pub(crate) struct Packing {
    /// Every branch, memo and undone entry. Otherwise it is what `export` writes.
    pub is_whole: bool,
    pub has_photos: bool,
}

impl Diary {
    /// A copy of the game, and the ending for its file. In a zip, the journal is called `stem`.
    pub(crate) fn pack(&self, stem: &str, packing: Packing) -> Result<(Vec<u8>, &'static str)> {
        let (journal, album) = (self.session.journal(), self.album()?);
        let mut photos = if packing.has_photos { album.names() } else { Vec::new() };
        let bytes = if packing.is_whole {
            journal.bytes()?
        } else {
            let (batch, _) = journal.export(self.head())?;
            let shown = Album::named_in(&batch);
            photos.retain(|name| shown.contains(name));
            Journal::create(journal.host(), None, journal.header(), batch)?.bytes()?
        };
        if bytes.len() as u64 + album.size_of(&photos) > LARGEST_PARCEL as u64 {
            return Err(too_large().with_hint("leave the photos out"));
        }
        if photos.is_empty() {
            return Ok((bytes, ".jsonl"));
        }
        let photos = photos.iter().map(|name| Ok((format!("{stem}-photos/{name}"), album.original(name)?)));
        let members = [Ok((format!("{stem}.jsonl"), bytes))].into_iter().chain(photos).collect::<Result<Vec<_>>>()?;
        Ok((report::zip(members).map_err(Error::input)?, ".zip"))
    }

    /// Brings in the play and the photos from another copy of this game.
    pub(crate) fn merge_parcel(&mut self, parcel: &Parcel) -> Result<Merged> {
        let title = parcel.title()?;
        let other = Self::open_on(&parcel.host, Path::new(UNPACKED)).ok().filter(|other| !other.is_damaged());
        let other = other.ok_or_else(|| {
            Error::input("that copy is damaged")
                .with_hint("open it from the list of games, repair it there, and save a copy to bring in here")
        })?;
        if other.session.journal().header().id != self.session.journal().header().id {
            return Err(Error::input(format_args!("that is another game, {title}, and no copy of this one"))
                .with_hint("to play it, open it from the list of games"));
        }
        self.merge(&other)
    }
}

fn no_game() -> Error {
    Error::input("that file holds no wardiary game").with_hint("pick a file that wardiary saved as a copy of a game")
}

fn too_large() -> Error {
    Error::input(format_args!("a copy of a game can be up to {} MB", LARGEST_PARCEL / 1_000_000))
}

fn unreadable_zip(cause: impl std::fmt::Display) -> Error {
    Error::input(format_args!("the zip cannot be read ({cause})")).with_hint("it may be cut short: fetch it again")
}
