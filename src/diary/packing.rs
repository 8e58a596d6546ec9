//! Putting games into one zip: each `NAME.jsonl` beside its `NAME-photos`, just as they lie in a folder.

use super::Diary;
use super::copies::Exported;
use crate::album::Album;
use crate::error::{Error, Result};
use crate::journal::Journal;
use crate::report;

/// In bytes, both packed and unpacked. A phone has to hold it all in memory.
pub(crate) const LARGEST_PARCEL: usize = 200_000_000;
pub(super) const MOST_MEMBERS: usize = 5_000;

/// The files of a zip that is being made. It takes no more than can be unpacked again.
#[derive(Default)]
pub(crate) struct Packer {
    members: Vec<(String, Vec<u8>)>,
    size: usize,
}

impl Packer {
    pub fn add(&mut self, name: String, bytes: Vec<u8>) -> Result<()> {
        self.size += bytes.len();
        if self.size > LARGEST_PARCEL || self.members.len() == MOST_MEMBERS {
            return Err(too_large().with_hint("take one game at a time, or copy the folder of games itself"));
        }
        self.members.push((name, bytes));
        Ok(())
    }

    pub fn add_photos(&mut self, stem: &str, album: &Album, names: &[String]) -> Result<()> {
        names.iter().try_for_each(|name| self.add(format!("{stem}-photos/{name}"), album.original(name)?))
    }

    pub fn into_zip(self) -> Result<Vec<u8>> {
        let zip = report::zip(self.members).map_err(Error::input)?;
        if zip.len() > LARGEST_PARCEL { Err(too_large()) } else { Ok(zip) }
    }

    /// The file's content and its ending. A journal with nothing beside it needs no zip.
    pub fn into_file(mut self) -> Result<(Vec<u8>, &'static str)> {
        if self.members.len() == 1 { Ok((self.members.remove(0).1, ".jsonl")) } else { Ok((self.into_zip()?, ".zip")) }
    }
}

pub(super) fn too_large() -> Error {
    let megabytes = LARGEST_PARCEL / 1_000_000;
    Error::input(format_args!("one file of games can hold up to {megabytes} MB, and {MOST_MEMBERS} games and photos"))
}

impl Diary {
    /// The journal byte for byte, as `stem`.
    pub(crate) fn pack_whole(&self, stem: &str, has_photos: bool) -> Result<Packer> {
        let (mut packer, album) = (Packer::default(), self.album()?);
        packer.add(format!("{stem}.jsonl"), self.session.journal().bytes()?)?;
        packer.add_photos(stem, &album, &if has_photos { album.names() } else { Vec::new() })?;
        Ok(packer)
    }

    /// What `export` writes, as `stem`.
    pub(crate) fn pack_export(&self, at: Option<&str>, stem: &str, has_photos: bool) -> Result<(Packer, Exported)> {
        let (mut packer, album, journal) = (Packer::default(), self.album()?, self.session.journal());
        let (batch, memos_left_out) = journal.export(self.session.point_or_head(at)?)?;
        let exported = Exported { entries: batch.entries().len(), memos_left_out };
        let photos: Vec<String> =
            Album::named_in(&batch).into_iter().filter(|name| has_photos && album.holds(name)).collect();
        packer
            .add(format!("{stem}.jsonl"), Journal::create(journal.host(), None, journal.header(), batch)?.bytes()?)?;
        packer.add_photos(stem, &album, &photos)?;
        Ok((packer, exported))
    }
}
