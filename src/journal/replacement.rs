//! A file that is replaced, shortened, swapped or removed while it is open. What it has lost is kept beside it.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::line::Sum;
use super::{Journal, Number, Store, scan};
use crate::collections::HashSet;
use crate::error::{Error, Remedy, Result};
use crate::event::EntryId;
use crate::text::counted;

const KEPT: &str = "-kept-";

/// Entries that the file had, and then had not.
pub(super) struct Loss {
    entries: HashSet<EntryId>,
    /// What became of the file, as in "was replaced by another game".
    fate: String,
    /// Where they are now. None if the journal was too large to hold, and was written over.
    kept: Option<PathBuf>,
    /// The last checksum of the journal that was kept.
    sum: Sum,
    ends_with: Cure,
}

/// What makes a loss no longer worth a warning.
#[derive(Clone, Copy)]
enum Cure {
    /// The file holds this game again.
    FileBack,
    /// The latest of the play that was lost is back.
    ReturnOf(EntryId),
    /// The journal has gone on past this entry. It is for what `merge` does not bring back under its own id.
    PlayAfter(Number),
}

impl Journal {
    /// From now on, another game that takes the file's place is read and written as this one was.
    pub fn follow_swaps(&mut self) {
        self.follows_swaps = true;
    }

    /// Whether the entry has gone from the file while it was open.
    pub fn has_lost(&self, id: EntryId) -> bool {
        self.tree.number_of(id).is_none() && self.losses.iter().any(|loss| loss.entries.contains(&id))
    }

    pub(super) fn loss_warnings(&self) -> impl Iterator<Item = String> {
        let is_open = |loss: &&Loss| {
            let is_cured = match loss.ends_with {
                Cure::FileBack => false,
                Cure::ReturnOf(id) => self.tree.number_of(id).is_some(),
                Cure::PlayAfter(n) => self.tree.last() > n,
            };
            !is_cured && loss.kept.as_ref().is_none_or(|kept| self.host.storage().exists(kept))
        };
        self.losses.iter().filter(is_open).map(Loss::in_words)
    }

    pub(super) fn reopened(&mut self, for_writing: bool) -> Result<Option<Store>> {
        self.store.reopened(for_writing).or_else(|failure| {
            if self.path().is_none_or(|path| self.host.storage().exists(path)) {
                return Err(failure);
            }
            Err(self.lose_all("was moved or deleted")?)
        })
    }

    /// It fails if anything is missing from `other`, so that nobody plays on unawares.
    pub(super) fn meet_replacement(&mut self, other: Store) -> Result<()> {
        let now = match Self::read_at_once(&self.host, other) {
            Ok(now) => now,
            Err(cause) => {
                return Err(self.lose_all("was replaced by what cannot be read")?.with_detail(cause.message()));
            }
        };
        if now.header.id != self.header.id {
            let notice = self.lose_all("was replaced by another game")?;
            if self.follows_swaps {
                self.losses.iter_mut().for_each(|loss| loss.ends_with = Cure::PlayAfter(now.tree.last()));
                self.go_on_as(now);
            }
            return Err(notice);
        }
        let is_missing = |n: &Number| now.tree.number_of(self.tree.id(*n)).is_none();
        let missing: Vec<Number> = (1..=self.tree.last()).filter(is_missing).collect();
        let last_play = missing.iter().rfind(|n| self.tree.depth(**n) > 0);
        // A copy into which this one was merged has all its play, and its own entries for each undo or switch.
        let is_merged = || now.plan_merge(self).is_ok_and(|(_, merged)| merged.is_nothing());
        if missing.is_empty() || last_play.is_none() && is_merged() {
            self.go_on_as(now);
            return Ok(());
        }
        let fate = format!("was replaced by a copy that lacks {}", counted(missing.len() as i64, "entry", "entries"));
        let cure = last_play.map_or(Cure::PlayAfter(now.tree.last()), |n| Cure::ReturnOf(self.tree.id(*n)));
        let loss = self.loss_of(missing, fate, cure)?;
        let notice = Error::damaged(loss.in_words());
        let notice = match &loss.kept {
            Some(kept) => notice.with_remedy(Remedy::MergeKept { file: self.name(), kept: kept.display().to_string() }),
            None => notice,
        };
        self.losses.push(loss);
        self.go_on_as(now);
        Err(notice)
    }

    pub(super) fn go_on_as(&mut self, now: Self) {
        let Self { store, header, tree, end, size, faults, .. } = now;
        (self.store, self.header, self.tree) = (store, header, tree);
        (self.end, self.size, self.faults) = (end, size, faults);
        self.readings = self.readings.wrapping_add(1);
        self.note_file_is_back();
    }

    pub(super) fn note_file_is_back(&mut self) {
        self.losses.retain(|loss| !matches!(loss.ends_with, Cure::FileBack));
    }

    /// Keeps the whole journal, and gives the error that says so. The file may yet come back, as it does in mid-sync.
    fn lose_all(&mut self, fate: &str) -> Result<Error> {
        let all = 1..=self.tree.last();
        let loss = self.loss_of(all, fate.to_owned(), Cure::FileBack)?;
        let notice = Error::damaged(loss.in_words());
        let notice = match &loss.kept {
            Some(kept) => notice.with_remedy(Remedy::PlayKept { kept: kept.display().to_string() }),
            None => notice,
        };
        self.losses.push(loss);
        Ok(notice)
    }

    /// It takes the place of any loss of the same entries, and shares its file.
    fn loss_of(&mut self, missing: impl IntoIterator<Item = Number>, fate: String, ends_with: Cure) -> Result<Loss> {
        let kept = self.keep_copy().map_err(|error| {
            error.with_detail(format_args!("the game's file {fate}, and the game is now only in this program's memory"))
        })?;
        self.losses.retain(|loss| loss.sum != self.end.sum);
        let entries = missing.into_iter().map(|n| self.tree.id(n)).collect();
        Ok(Loss { entries, fate, kept, sum: self.end.sum, ends_with })
    }

    /// Saves the journal as it was last read, unless this or another program has done so already.
    fn keep_copy(&self) -> Result<Option<PathBuf>> {
        let is_at_hand = self.store.holds(self.end.offset) || scan::still_ends_at(&self.store, self.end)?;
        let Some(path) = self.path().filter(|_| is_at_hand) else { return Ok(None) };
        let is_copy = |name: &Path| {
            Store::open(&self.host, name).and_then(|copy| scan::still_ends_at(&copy, self.end)).unwrap_or_default()
        };
        for name in (1..).map(|count| kept_name(path, count)) {
            match self.host.storage().create(&name, self.store.as_read(self.end.offset).by_ref()) {
                Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => {
                    return Err(Error::io("create", &name, &cause));
                }
                Err(_) if !is_copy(&name) => {}
                _ => return Ok(Some(name)),
            }
        }
        Ok(None)
    }
}

impl Loss {
    /// The page shows it too, so it names no folder.
    fn in_words(&self) -> String {
        let rescue = match self.kept.as_ref().and_then(|kept| kept.file_name()) {
            Some(name) => format!("the game as it stood is kept in {}", name.display()),
            None => "it was too large to keep a copy of".to_owned(),
        };
        format!("the game's file {} while it was open; {rescue}", self.fate)
    }
}

/// `night.jsonl` is kept as `night-kept-1.jsonl`.
pub(crate) fn kept_name(journal: &Path, count: u32) -> PathBuf {
    let mut name = journal.file_stem().unwrap_or_default().to_owned();
    name.push(format!("{KEPT}{count}.jsonl"));
    journal.with_file_name(name)
}

pub(crate) fn is_kept_name(name: &str) -> bool {
    let count = name.strip_suffix(".jsonl").and_then(|stem| stem.rsplit_once(KEPT));
    count.is_some_and(|(_, count)| count.parse::<u32>().is_ok())
}
