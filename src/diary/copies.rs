//! Whole journals: checking one, and copying play from one file to another with its photos.

use std::path::Path;

use super::Diary;
use crate::album::Album;
use crate::collections::HashSet;
use crate::error::{Error, Remedy, Result};
use crate::event::Event;
use crate::host::SharedHost;
use crate::journal::{Journal, Merged, salvage};
use crate::play::{self, Audit};
use crate::text::Id;

/// A journal whose every line matches its checksum, and can be read.
pub(crate) struct Sound {
    pub entries: usize,
    pub branches: usize,
}

pub(crate) struct Exported {
    pub entries: usize,
    pub memos_left_out: usize,
}

pub(crate) struct Repaired {
    pub entries: usize,
    /// What could not be saved, or had to be made up, in words.
    pub losses: Vec<String>,
}

impl Diary {
    /// Whether lines have been changed or lost, so that nothing can be written until it is repaired.
    pub(crate) fn is_damaged(&self) -> bool {
        let faults = self.session.journal().faults();
        !faults.edited.is_empty() || faults.damage.is_some()
    }

    pub(crate) fn verify(&self) -> Result<Sound> {
        let journal = self.session.journal();
        let tree = journal.tree();
        (1..=tree.last()).try_for_each(|n| journal.entry(n).map(drop))?;
        if self.is_damaged() {
            let error = Error::damaged("the journal has been changed or damaged")
                .with_remedy(Remedy::Repair { file: journal.name() });
            return Err(self.warnings().iter().fold(error, Error::with_detail));
        }
        Ok(Sound { entries: tree.last() as usize, branches: tree.branches().len() })
    }

    /// Runs each branch through today's referee.
    pub(crate) fn audit(&self) -> impl Iterator<Item = Result<(&Id, Audit)>> {
        let branches = self.session.journal().tree().branches();
        branches.iter().map(|branch| Ok((&branch.name, play::audit(&self.session, branch.head)?)))
    }

    /// Writes one line of play as a new journal.
    pub(crate) fn export(&self, at: Option<&str>, path: &Path) -> Result<Exported> {
        let journal = self.session.journal();
        let (mut batch, memos_left_out) = journal.export(self.session.point_or_head(at)?)?;
        Album::of(journal)?.send_with(&mut batch, &Album::beside(journal.host(), path))?;
        let entries = batch.entries().len();
        Journal::create(journal.host(), Some(path), journal.header(), batch)?;
        Ok(Exported { entries, memos_left_out })
    }

    /// Brings in the play from another copy of this journal. Also says how many photos were new, whenever they were taken.
    pub(crate) fn merge(&mut self, other: &Self) -> Result<(Merged, usize)> {
        let other = other.session.journal();
        self.session.write(|session| {
            let (mut batch, merged) = session.journal().plan_merge(other)?;
            let (theirs, ours) = (Album::of(other)?, Album::of(session.journal())?);
            let photos = theirs.copy_to(&ours)?;
            theirs.send_with(&mut batch, &ours)?;
            Ok((batch, (merged, photos)))
        })
    }

    /// How many photos of the current branch are not in the journal's folder.
    pub(crate) fn missing_photos(&self) -> Result<usize> {
        let mut shown = HashSet::default();
        for entry in self.session.entries(self.head()) {
            for event in entry?.events {
                shown.extend(event.photo_file().map(str::to_owned));
                if let Event::PhotoRemoved { file } = event {
                    shown.remove(&file);
                }
            }
        }
        let album = self.album()?;
        Ok(shown.iter().filter(|name| !album.holds(name)).count())
    }

    /// Salvages a journal, which need not open, into a new one.
    pub(crate) fn repair(host: &SharedHost, damaged: &Path, path: &Path) -> Result<Repaired> {
        let mut saved = salvage(host, damaged)?;
        Album::beside(host, damaged).send_with(&mut saved.batch, &Album::beside(host, path))?;
        let journal = Journal::create(host, Some(path), &saved.header, saved.batch)?;
        Ok(Repaired { entries: journal.tree().last() as usize, losses: saved.losses })
    }
}
