//! The journal on disk: lines, checksums, locks and the tree of branches. Knows nothing of games.

mod attachment;
mod batch;
mod entry;
mod export;
#[cfg(test)]
mod failing_disk_tests;
mod line;
mod merge;
#[cfg(test)]
mod merge_tests;
mod replacement;
#[cfg(test)]
mod replacement_tests;
mod salvage;
mod scan;
mod schema;
mod store;
#[cfg(test)]
mod tests;
mod tree;

use std::path::Path;

pub(crate) use attachment::Attachment;
pub(crate) use batch::Batch;
pub(crate) use entry::{Author, Control, Entry, FORMAT_VERSION, Header, Label, Link, Op};
pub(crate) use merge::Merged;
pub(crate) use replacement::{is_kept_name, kept_name};
pub(crate) use salvage::salvage;
pub(crate) use scan::Faults;
pub(crate) use schema::schema;
pub(crate) use store::Store;
pub(crate) use tree::{Branch, MAIN, Tree};

use crate::dice::SCHEME;
use crate::error::{Error, Remedy, Result};
use crate::event::Event;
use crate::host::SharedHost;
use crate::text::excerpt;

/// An entry's number: its place in the file. The header is 0.
pub(crate) type Number = u32;

/// An open journal. It keeps an index, and reads entries from the store as they are wanted.
pub(crate) struct Journal {
    host: SharedHost,
    store: Store,
    header: Header,
    tree: Tree,
    /// Where the last whole typed line ends.
    end: scan::Mark,
    /// The file's length when it was last read.
    size: u64,
    faults: Faults,
    /// What has gone from the file while it was open.
    losses: Vec<replacement::Loss>,
    /// Whether another game that takes the file's place is then the one that is open.
    follows_swaps: bool,
    readings: u32,
    /// Whom new entries are from.
    author: Option<Author>,
}

impl Journal {
    /// Starts a journal with its first entries, in a new file or else in memory. Never overwrites.
    pub fn create(host: &SharedHost, path: Option<&Path>, header: &Header, first: Batch) -> Result<Self> {
        let mut bytes = Vec::new();
        let sum = line::write(&mut bytes, header, None)?;
        first.write(&mut bytes, sum)?;
        let store = match path {
            Some(path) => Store::create(host, path, &bytes)?,
            None => Store::Memory(bytes),
        };
        Self::read(host, store)
    }

    pub fn open(host: &SharedHost, path: &Path) -> Result<Self> {
        Self::read(host, Store::open(host, path)?)
    }

    /// A writer holds its lock while a script runs, so a reader waits only if it may have seen half a write.
    pub fn read(host: &SharedHost, store: Store) -> Result<Self> {
        let reopened = store.reopened(false)?;
        let journal = Self::read_at_once(host, store);
        match reopened {
            Some(store) if !journal.as_ref().is_ok_and(|journal| journal.faults == Faults::default()) => {
                drop(journal);
                let _lock = store.lock_shared();
                Self::read_at_once(host, store)
            }
            _ => journal,
        }
    }

    fn read_at_once(host: &SharedHost, store: Store) -> Result<Self> {
        let (header, end, faults) = scan::header(&store)?;
        let mut journal = Self {
            host: host.clone(),
            store,
            header,
            tree: Tree::default(),
            end,
            size: 0,
            faults,
            losses: Vec::new(),
            follows_swaps: false,
            readings: 0,
            author: None,
        };
        journal.scan()?;
        Ok(journal)
    }

    pub fn host(&self) -> &SharedHost {
        &self.host
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn faults(&self) -> &Faults {
        &self.faults
    }

    /// What is wrong with the file, though it can be read.
    pub fn warnings(&self) -> Vec<String> {
        let bare = self.current().err().map(|bare| bare.message().to_owned());
        self.faults.warnings().into_iter().chain(bare).chain(self.loss_warnings()).collect()
    }

    /// The branch that was last played. A journal that is cut off after its header has none.
    pub fn current(&self) -> Result<&Branch> {
        self.tree.current().ok_or_else(|| {
            Error::damaged("the journal ends before its game is set up").with_remedy(match self.faults.damage {
                Some(_) => Remedy::Repair { file: self.name() },
                None => Remedy::RefillFromCopy,
            })
        })
    }

    /// None for a journal in memory.
    pub fn path(&self) -> Option<&Path> {
        self.store.path()
    }

    /// What a message calls it.
    pub fn name(&self) -> String {
        self.store.name().to_string()
    }

    /// Reads whatever other writers have added. Like [`Self::read`], it seldom waits for them.
    pub fn refresh(&mut self) -> Result<()> {
        let Some(reopened) = self.reopened(false)? else { return Ok(()) };
        if self.faults == Faults::default() && self.goes_on_in(&reopened)? {
            self.scan()?;
            if self.faults == Faults::default() {
                return Ok(());
            }
        }
        let _lock = reopened.lock_shared();
        self.catch_up(Some(reopened))
    }

    /// How often the file has had to be read again from the top. Entry numbers hold only while this does.
    pub fn readings(&self) -> u32 {
        self.readings
    }

    pub fn entry(&self, n: Number) -> Result<Entry> {
        self.with_line(n, |bytes| line::entry(bytes, n))?
    }

    pub fn events(&self, n: Number) -> Result<Vec<Event>> {
        self.with_line(n, |bytes| line::events(bytes, n))?
    }

    /// An entry's line, exactly as stored.
    pub fn raw(&self, n: Number) -> Result<String> {
        self.with_line(n, |bytes| String::from_utf8_lossy(bytes).into_owned())
    }

    fn with_line<T>(&self, n: Number, read: impl FnOnce(&[u8]) -> T) -> Result<T> {
        let node = self.tree.node(n).ok_or_else(|| self.no_entry(n))?;
        self.store.with_bytes(node.offset, node.length as usize, read)
    }

    /// The whole file.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        self.store.with_bytes(0, self.store.len()? as usize, <[u8]>::to_vec)
    }

    pub fn no_entry(&self, n: impl std::fmt::Display) -> Error {
        Error::input(format_args!("there is no entry {n}"))
            .with_hint(format_args!("the entries run from 1 to {}; `log` lists them", self.tree.last()))
    }

    /// Takes the writer's lock and catches up. Deciding what to write belongs inside it.
    pub fn lock(&mut self) -> Result<store::Lock> {
        let reopened = self.reopened(true)?;
        let lock = reopened.as_ref().unwrap_or(&self.store).lock()?;
        self.catch_up(reopened)?;
        self.faults.refuse_writing(self.store.name())?;
        if self.header.scheme != SCHEME {
            // It can be read, since the fold rolls nothing; but new dice would not be the ones that its seed promises.
            return Err(line::newer(format_args!("its dice are made by `{}`", excerpt(&self.header.scheme))));
        }
        Ok(lock)
    }

    /// An empty batch that follows the last entry.
    pub fn batch(&self) -> Batch {
        Batch::after(&self.host, self.tree.last()).by(self.author.clone())
    }

    pub fn sign_as(&mut self, author: Option<Author>) {
        self.author = author;
    }

    /// Appends a batch as one group. It is not safe until [`Self::sync`] has returned.
    pub fn append(&mut self, _lock: &store::Lock, batch: Batch) -> Result<()> {
        if batch.entries().is_empty() {
            return Ok(());
        }
        // A sync tool takes no lock, and deciding takes time.
        if self.store.len()? != self.size || !scan::still_ends_at(&self.store, self.end)? {
            return Err(Error::input("the game's file has changed meanwhile").with_remedy(Remedy::LookAgain));
        }
        if self.faults.torn_tail.take().is_some() {
            self.store.move_tail_aside(self.end.offset)?;
        }
        let mut bytes = if self.end.lacks_newline { vec![b'\n'] } else { Vec::new() };
        batch.write(&mut bytes, self.end.sum)?;
        self.store.append(&bytes)?;
        self.scan()
    }

    /// Makes what was appended durable, and checks that the file is still the game's. A failed write is taken off again.
    pub fn commit(&mut self, lock: store::Lock) -> Result<()> {
        let synced = self.store.sync();
        let is_intact = scan::still_ends_at(&self.store, self.end)? && !self.store.has_lost_its_name();
        drop(lock);
        match synced {
            Ok(()) if is_intact => Ok(()),
            Ok(()) => self.refresh(),
            // What is gone was never acknowledged, and so is no loss.
            Err(failure) => {
                if let Some(Ok(now)) = self.path().map(|path| Self::open(&self.host, path)) {
                    self.go_on_as(now);
                }
                Err(failure)
            }
        }
    }

    /// Reads what is new, under a lock. If the file is no longer the one that was read, it is read again whole.
    fn catch_up(&mut self, reopened: Option<Store>) -> Result<()> {
        match reopened {
            Some(other) if !self.goes_on_in(&other)? => return self.meet_replacement(other),
            Some(same) => self.store.adopt(same),
            None => {}
        }
        self.scan()
    }

    fn goes_on_in(&self, reopened: &Store) -> Result<bool> {
        Ok(self.store.is_same_file(reopened) && scan::still_ends_at(reopened, self.end)?)
    }

    fn scan(&mut self) -> Result<()> {
        self.note_file_is_back();
        self.size = self.store.len()?;
        scan::entries(&self.store, self.size, &mut self.end, &mut self.tree, &mut self.faults)?;
        self.store.hold(self.end.offset)
    }
}
