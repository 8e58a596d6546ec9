//! An open journal and the game that it holds. Every write goes through here.

mod branches;
mod checkpoints;
mod draft;
mod points;
mod reply;
mod setup;
mod supply;
mod telling;

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::path::Path;

pub(super) use branches::branch_title;
pub(super) use draft::Draft;
pub(crate) use points::Turn;
pub use reply::Reply;
pub(crate) use reply::{awaited, told, verdict};
pub(crate) use setup::{Sequel, Setup};
pub(crate) use telling::in_words;

use crate::album::Picture;
use crate::error::{Error, Remedy, Result};
use crate::event::{EntryId, Topic};
use crate::host::Host;
use crate::host::SharedHost;
use crate::journal::{Author, Batch, Branch, Entry, Journal, Number};
use crate::referee::Company;
use crate::referee::{Position, Registry};
use crate::rules::Rules;
use crate::state::{State, apply};
use checkpoints::Checkpoints;

/// Given a line of play and an entry in it, finds the entries of the report's episode there. Only `report` knows how.
type EpisodeFinder = fn(&Session, &Rules, &[Entry], Number) -> Result<Option<RangeInclusive<Number>>>;

/// What only a few lines need. It is handed in, so that the app's first download can do without its code.
#[derive(Clone, Copy)]
pub(crate) struct Aids {
    pub find_episode: EpisodeFinder,
    pub read_picture: fn(Vec<u8>, &dyn Host) -> Result<Picture>,
}

/// An open journal, and the game as it stands on the current branch.
pub(crate) struct Session {
    journal: Journal,
    checkpoints: RefCell<Checkpoints>,
    position: Position,
    /// The entry that `position` has reached.
    head: Number,
    /// The reading of the file that `head` and the checkpoints belong to.
    readings: u32,
    /// The entry that the next write must follow in the file.
    expected: Option<EntryId>,
    /// Whether lines come from someone who may not name this computer's files.
    is_confined: bool,
    company: Company,
    aids: Option<Aids>,
}

impl Session {
    pub fn open(host: &SharedHost, path: &Path, registry: Registry) -> Result<Self> {
        Self::of(Journal::open(host, path)?, registry)
    }

    pub fn of(journal: Journal, registry: Registry) -> Result<Self> {
        let position = Position::new(State::default(), registry);
        let mut session = Self {
            journal,
            checkpoints: RefCell::default(),
            position,
            head: 0,
            readings: 0,
            expected: None,
            is_confined: false,
            company: Company::default(),
            aids: None,
        };
        session.follow_head()?;
        Ok(session)
    }

    pub fn with_aids(self, aids: Aids) -> Self {
        Self { aids: Some(aids), ..self }
    }

    pub fn aids(&self) -> Result<Aids> {
        self.aids.ok_or_else(|| Error::input("that cannot be done from here").with_remedy(Remedy::EnterAlone))
    }

    pub fn keep_company(&mut self, company: Company) {
        self.company = company;
    }

    pub fn episode_at(&self, rules: &Rules, line: &[Entry], n: Number) -> Result<Option<RangeInclusive<Number>>> {
        (self.aids()?.find_episode)(self, rules, line, n)
    }

    /// From now on, no line can read a file by its path.
    pub fn confine(&mut self) {
        self.is_confined = true;
    }

    pub fn is_confined(&self) -> bool {
        self.is_confined
    }

    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    pub fn host(&self) -> &SharedHost {
        self.journal.host()
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn state(&self) -> &State {
        self.position.state()
    }

    pub fn head(&self) -> Number {
        self.head
    }

    /// The title that the game has in `state`.
    pub fn title<'a>(&'a self, state: &'a State) -> &'a str {
        state.briefing(Topic::Title, None).unwrap_or(&self.journal.header().title)
    }

    /// The id of the last entry in the file, which any write changes.
    pub fn latest(&self) -> EntryId {
        self.journal.tree().id(self.journal.tree().last())
    }

    pub fn branch(&self) -> Result<&Branch> {
        self.journal.current()
    }

    /// Catches up with whatever other writers have added.
    pub fn refresh(&mut self) -> Result<()> {
        let refreshed = self.journal.refresh();
        self.settle(refreshed)
    }

    pub fn follow_swaps(&mut self) {
        self.journal.follow_swaps();
    }

    /// The entries of the line of play that ends at `head`, in game order.
    pub fn entries(&self, head: Number) -> impl DoubleEndedIterator<Item = Result<Entry>> {
        self.journal.tree().line_to(head).into_iter().map(|n| self.journal.entry(n))
    }

    /// The fold of the line of play that ends at `n`.
    pub fn state_at(&self, n: Number) -> Result<State> {
        if n == self.head {
            return Ok(self.state().clone());
        }
        let (tree, mut checkpoints) = (self.journal.tree(), self.checkpoints.borrow_mut());
        let to_fold: Vec<Number> =
            tree.back_from(n).take_while(|n| *n != self.head && checkpoints.get(*n).is_none()).collect();
        let known = to_fold.last().map_or(n, |first| tree.parent(*first));
        let mut state =
            if known == self.head { self.state().clone() } else { checkpoints.get(known).cloned().unwrap_or_default() };
        for (still_to_fold, n) in to_fold.into_iter().enumerate().rev() {
            self.journal.events(n)?.iter().for_each(|event| apply(&mut state, event));
            checkpoints.offer(n, tree.depth(n), still_to_fold, &state);
        }
        Ok(state)
    }

    /// The game at entry `n`, ready to be played on from there.
    pub fn position_at(&self, n: Number) -> Result<Position> {
        if n == self.head {
            return Ok(self.position.clone());
        }
        let state = self.state_at(n)?;
        if state.pending.is_none() {
            return Ok(self.position.at(state));
        }
        let (tree, command) = (self.journal.tree(), self.command_of(n));
        let mut position = self.position.at(self.state_at(tree.parent(command))?);
        for n in tree.line_after(tree.parent(command), n) {
            position.absorb(&self.journal.entry(n)?.into_record());
        }
        Ok(position)
    }

    /// The command whose procedure entry `n` belongs to.
    pub fn command_of(&self, n: Number) -> Number {
        let tree = self.journal.tree();
        tree.back_from(n).find(|n| tree.node(*n).is_some_and(|node| !node.mid_procedure)).unwrap_or_default()
    }

    /// Decides what to write, and writes it, under one lock. It returns only once that is on disk.
    pub fn write<T>(&mut self, decide: impl FnOnce(&Self) -> Result<(Batch, T)>) -> Result<T> {
        let lock = self.journal.lock();
        let lock = self.settle(lock)?;
        if self.expected.take().is_some_and(|expected| expected != self.latest()) {
            return Err(Error::input("the game has moved on elsewhere meanwhile").with_remedy(Remedy::LookAgain));
        }
        let (batch, outcome) = decide(self)?;
        let appended = self.journal.append(&lock, batch);
        let written = self.journal.commit(lock).and(appended);
        self.settle(written)?;
        Ok(outcome)
    }

    /// Writes what `decide` gives, again and again under one lock, until it gives nothing or fails. The writes share
    /// one sync. Returns the outcome of each that is on disk, and the failure that ended them, if one did.
    pub(super) fn write_each<T>(
        &mut self,
        mut decide: impl FnMut(&Self) -> Result<Option<(Batch, T)>>,
    ) -> Result<(Vec<T>, Option<Error>)> {
        let lock = self.journal.lock();
        let lock = self.settle(lock)?;
        let mut outcomes = Vec::new();
        let mut write_all = || {
            loop {
                self.follow_head()?;
                let Some((batch, outcome)) = decide(self)? else { return Ok(()) };
                self.journal.append(&lock, batch)?;
                outcomes.push(outcome);
            }
        };
        let failure = write_all().err();
        let synced = self.journal.commit(lock);
        self.settle(synced)?;
        Ok((outcomes, failure))
    }

    /// Has the next write refused unless this still is the latest entry once the lock is held.
    pub fn expect_latest(&mut self, latest: Option<EntryId>) {
        self.expected = latest;
    }

    /// Has the writes from now on say whom they are from.
    pub fn sign_as(&mut self, author: Option<Author>) {
        self.journal.sign_as(author);
    }

    /// Whether or not a read or a write worked, the position must follow the file.
    fn settle<T>(&mut self, outcome: Result<T>) -> Result<T> {
        let followed = self.follow_head();
        outcome.and_then(|outcome| followed.map(|()| outcome))
    }

    fn follow_head(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.readings, self.journal.readings()) != self.readings {
            self.checkpoints.take();
            (self.position, self.head) = (self.position.at(State::default()), 0);
        }
        let head = self.journal.tree().current().map_or(0, |branch| branch.head);
        if head == self.head {
            return Ok(());
        }
        let tree = self.journal.tree();
        // Most lines add one entry, which is folded in without a copy of the state.
        if self.head != 0 && head != 0 && tree.parent(head) == self.head {
            self.position.absorb(&self.journal.entry(head)?.into_record());
            self.checkpoints.get_mut().offer(head, tree.depth(head), 0, self.position.state());
        } else {
            self.position = self.position_at(head)?;
        }
        self.head = head;
        Ok(())
    }
}
