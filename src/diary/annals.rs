//! Looking over several games: a campaign, and a service record.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::Diary;
use crate::analysis::{Battle, ServiceRecord, SkippedFile};
use crate::error::{Error, Result};
use crate::host::{FileKind, SharedHost};
use crate::journal::Link;
use crate::report::{self, Document, Format, Report};

/// A journal's id is near the start of its first line.
const BYTES_TO_ID: u64 = 200;

/// A battle, and those that led to it.
pub(crate) struct Campaign {
    /// In the order fought.
    battles: Vec<Diary>,
    pub warnings: Vec<String>,
}

impl Diary {
    pub(crate) fn follows_another(&self) -> bool {
        self.session.journal().header().follows.is_some()
    }

    /// With `may_leave_folder`, an earlier battle is also sought wherever its link leads.
    pub(crate) fn campaign(self, may_leave_folder: bool) -> Result<Campaign> {
        let (mut battles, mut warnings) = (vec![self], Vec::new());
        while let Some(later) = battles.last()
            && let Some(link) = &later.session.journal().header().follows
            && !battles.iter().any(|known| known.session.journal().header().id == link.id)
        {
            let found = later.find(link, may_leave_folder).map(|path| Self::open_unaided(later.session.host(), &path));
            let Some(earlier) = found.transpose()?.filter(|own| own.session.journal().header().id == link.id) else {
                warnings.push(format!(
                    "the story begins at {}, since the battle before it, {}, cannot be found",
                    later.title(),
                    link.file
                ));
                break;
            };
            warnings.extend(earlier.warnings());
            battles.push(earlier);
        }
        battles.reverse();
        Ok(Campaign { battles, warnings })
    }

    /// It is known by its id, so it is still found if it has been renamed.
    fn find(&self, link: &Link, may_leave_folder: bool) -> Option<PathBuf> {
        let (storage, folder) = (self.session.host().storage(), self.path()?.parent()?);
        let is_it = |path: &PathBuf| {
            let is_file = storage.link_metadata(path).is_ok_and(|found| found.kind == FileKind::File);
            let start = if is_file { storage.read(path, BYTES_TO_ID).unwrap_or_default() } else { Vec::new() };
            // Its own id comes first. A later one is that of the battle which it follows.
            String::from_utf8_lossy(&start)
                .split("\"id\":")
                .nth(1)
                .is_some_and(|id| id.starts_with(&format!("\"{}\"", link.id)))
        };
        let named = if may_leave_folder { Some(link.file.as_ref()) } else { Path::new(&link.file).file_name() };
        let beside = || journals_in(self.session.host(), folder).ok()?.into_iter().find(is_it);
        named.map(|name| folder.join(name)).filter(is_it).or_else(beside)
    }

    pub(crate) fn in_brief(&self) -> Result<Battle> {
        match self.warnings().into_iter().next().filter(|_| self.is_damaged()) {
            Some(damage) => Err(Error::input(damage)),
            None => Battle::of(&self.session),
        }
    }
}

impl Campaign {
    /// Each battle is told as `request` asks.
    pub fn document(&self, request: &Report) -> Result<Document> {
        report::campaign(&self.sessions(), &request.clone().without_simulation())
    }

    pub fn to_file(&self, request: &Report) -> Result<Vec<u8>> {
        match request.format {
            Format::Lonelog => report::campaign_log(&self.sessions()).map(String::into_bytes),
            format => self.document(request)?.to_file(format),
        }
    }

    fn sessions(&self) -> Vec<&crate::play::Session> {
        self.battles.iter().map(|diary| &diary.session).collect()
    }
}

pub(crate) fn journals_in(host: &SharedHost, folder: &Path) -> Result<Vec<PathBuf>> {
    let is_here = folder.as_os_str().is_empty() && host.storage().list(folder).is_err();
    let names = host.storage().list(if is_here { Path::new(".") } else { folder });
    let mut paths: Vec<PathBuf> =
        names.map_err(|cause| Error::io("read", folder, &cause))?.iter().map(|name| folder.join(name)).collect();
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "jsonl") && !is_hidden(path));
    paths.sort();
    Ok(paths)
}

/// A journal that cannot be read is named, and skipped. So is a second copy of a game.
pub(crate) fn service_record(
    names: Vec<String>,
    open: impl Fn(&str) -> Result<Diary> + Sync,
    player: Option<&str>,
) -> Result<ServiceRecord> {
    let read =
        |name: &String| open(name).and_then(|own| Ok((own.session.journal().header().id, own.head(), own.in_brief()?)));
    let mut read: Vec<_> = names.par_iter().map(read).collect::<Vec<_>>().into_iter().zip(names).collect();
    // Of two copies, the one that has been played further counts.
    read.sort_by_key(|(read, _)| std::cmp::Reverse(read.as_ref().map_or(0, |(_, head, _)| *head)));
    let (mut battles, mut skipped, mut counted) = (Vec::new(), Vec::new(), crate::collections::HashMap::default());
    for (read, file) in read {
        match read {
            Ok((id, _, battle)) => match counted.entry(id).or_insert_with(|| file.clone()) {
                first if *first == file => battles.push((file, battle)),
                first => skipped.push(SkippedFile { problem: format!("it is a copy of {first}"), file }),
            },
            Err(error) => skipped.push(SkippedFile { file, problem: error.message().to_owned() }),
        }
    }
    let record = ServiceRecord { skipped, ..ServiceRecord::of(battles, player) };
    match player.filter(|_| record.games.is_empty()) {
        Some(player) => Err(Error::input(format_args!("no game names {player} as a player"))),
        None => Ok(record),
    }
}
