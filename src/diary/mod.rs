//! The facade: every use case is a method of [`Diary`], and those that an embedding program needs are public.

mod annals;
mod branches;
mod catalogue;
mod copies;
mod dice;
mod files;
mod forces;
mod hindsight;
mod history;
mod import;
pub(crate) mod log_csv;
mod moment;
mod new_game;
mod odds;
mod packing;
mod parcel;
mod photos;
mod reports;
mod reversing;
mod snapshot;
#[cfg(test)]
mod tests;
mod timeline;
mod verbs;

use std::fmt;
use std::path::Path;

pub(crate) use annals::{journals_in, service_record};
pub(crate) use branches::{BranchSummary, Comparison, Parting};
pub(crate) use catalogue::{
    built_in_game, built_in_games, commands_of, guide_of, phrases_source, rehearse_rules, rules_source,
};
pub(crate) use copies::{Exported, Repaired};
pub(crate) use dice::roll_dice;
pub(crate) use files::{
    Inspected, Inspection, RulesReader, check_rules_file, check_rules_text, check_stored_rules, inspect_file, read_file,
};
pub(crate) use hindsight::Rehearsal;
pub(crate) use history::{LogFilter, Logged, Standing};
pub(crate) use import::{Content, ImportKind};
pub use import::{Import, Imported};
pub(crate) use moment::Moment;
pub use new_game::NewGame;
pub use odds::{Odds, Probability, Simulation};
pub(crate) use odds::{Prepared, Review, USUAL_GAMES, hint_at};
pub(crate) use packing::{LARGEST_PARCEL, Packer};
pub(crate) use parcel::{PackedGame, Parcel};
pub(crate) use reversing::Reversible;
pub use snapshot::{
    DeckSnapshot, ForceSnapshot, QuestionKind, QuestionSnapshot, ResultSnapshot, Snapshot, UnitSnapshot,
};
pub(crate) use timeline::{Focus, Placed};
pub(crate) use verbs::FRONT_END_VERBS;

use crate::error::Result;
use crate::event::EntryId;
use crate::games;
use crate::host::SharedHost;
use crate::journal::{Author, kept_name};
use crate::play::{Aids, Interruption, Reply, Seen, Session};
pub(crate) use crate::referee::Company;

pub(crate) const AIDS: Aids =
    Aids { find_episode: crate::report::episode_at, read_picture: crate::album::Picture::new };

/// One game's journal, open for reading and for play.
///
/// Every change is on disk before its method returns, and a refused one writes nothing. Several
/// diaries, in any processes, can share a file: each change first reads what the others have added.
/// If the file is replaced or shortened meanwhile, the next change or [`refresh`](Self::refresh) fails, and names
/// the file beside it in which the game as it stood is kept. A diary never writes into another game's journal.
/// A diary can be sent to another thread, and shared between threads in a mutex.
pub struct Diary {
    session: Session,
}

// Its docs promise this.
const _: () = {
    const fn is_send<T: Send>() {}
    is_send::<Diary>();
};

impl fmt::Debug for Diary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (path, entry) = (self.session.journal().path(), self.session.head());
        f.debug_struct("Diary").field("path", &path).field("entry", &entry).finish_non_exhaustive()
    }
}

#[cfg(feature = "native")]
impl Diary {
    /// Starts a journal in a new file. It never overwrites one.
    pub fn create(path: impl AsRef<Path>, game: &NewGame) -> Result<Self> {
        Ok(Self::start(&crate::host::native(), Some(path.as_ref()), game)?.0)
    }

    /// Starts a journal that is never saved.
    pub fn in_memory(game: &NewGame) -> Result<Self> {
        Ok(Self::start(&crate::host::native(), None, game)?.0)
    }

    /// Opens a journal, on the branch that was last played.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_on(&crate::host::native(), path.as_ref())
    }
}

impl Diary {
    /// Starts a journal on any host, in a new file or else in memory.
    pub(crate) fn start(host: &SharedHost, path: Option<&Path>, game: &NewGame) -> Result<(Self, Reply)> {
        Self::start_unaided(host, path, game).map(|(diary, reply)| (diary.aided(), reply))
    }

    pub(crate) fn start_unaided(host: &SharedHost, path: Option<&Path>, game: &NewGame) -> Result<(Self, Reply)> {
        let create = |place| Session::create(host, place, game.setup(&**host, path)?, games::build);
        let Some((side, level)) = &game.opponent else {
            return create(path).map(|(session, reply)| (Self { session }, reply));
        };
        // It is tried in memory first, so that a wrong side leaves no file behind.
        let order = format!(":opponent {} {}", crate::referee::in_quotes(side), level.word());
        create(None)?.0.enter(&order)?;
        let (mut session, reply) = create(path)?;
        let reply = reply.then(session.enter(&order)?);
        Ok((Self { session }, reply))
    }

    pub(crate) fn open_on(host: &SharedHost, path: &Path) -> Result<Self> {
        Self::open_unaided(host, path).map(Self::aided)
    }

    /// It cannot add a photo by its path, or edit the report.
    pub(crate) fn open_unaided(host: &SharedHost, path: &Path) -> Result<Self> {
        Session::open(host, path, games::build).map(|session| Self { session })
    }

    pub(crate) fn aided(self) -> Self {
        Self { session: self.session.with_aids(AIDS) }
    }

    /// Says where lines come from, from now on.
    pub(crate) fn keep_company(&mut self, company: Company) {
        self.session.keep_company(company);
    }

    /// What is wrong with the file, if it could be read in spite of that.
    pub fn warnings(&self) -> Vec<String> {
        self.session.journal().warnings()
    }

    /// Enters a line as it would be typed at the prompt: a command, an answer, a note or `undo`.
    ///
    /// `photo PATH` reads any picture that this process can, so screen out that line if strangers can type.
    pub fn enter(&mut self, line: &str) -> Result<Reply> {
        self.session.enter(line)
    }

    /// Enters lines with one sync, until one is refused or is for the front end to carry out.
    pub(crate) fn enter_all(&mut self, lines: &[&str]) -> Result<(Vec<Reply>, Option<Interruption>)> {
        self.session.enter_all(lines, FRONT_END_VERBS)
    }

    /// Runs `act`, whose write is refused unless `latest` still is the latest entry once the lock is held.
    pub(crate) fn following<T>(&mut self, latest: EntryId, act: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.session.expect_latest(Some(latest));
        let outcome = act(self);
        self.session.expect_latest(None);
        outcome
    }

    /// Enters a line that was meant for the game as it was seen, unless what others have entered since conflicts.
    pub(crate) fn enter_alongside(&mut self, line: &str, seen: Seen) -> Result<Reply> {
        self.session.enter_alongside(line, seen)
    }

    /// Runs `act`, whose entries say that they are from `author`.
    pub(crate) fn signed<T>(&mut self, author: Option<Author>, act: impl FnOnce(&mut Self) -> T) -> T {
        self.session.sign_as(author);
        let outcome = act(self);
        self.session.sign_as(None);
        outcome
    }

    /// Reads what other diaries have added to the file, for snapshots and reports to show.
    pub fn refresh(&mut self) -> Result<()> {
        self.session.refresh()
    }

    /// Catches up with whatever game the file now holds. What was lost from it is then among the warnings.
    pub(crate) fn follow_file(&mut self) -> Result<()> {
        self.session.follow_swaps();
        self.refresh().or_else(|_| self.refresh())
    }

    /// Whether something that the journal at `path` once lost is kept beside it.
    pub(crate) fn has_kept_copy(host: &SharedHost, path: &Path) -> bool {
        host.storage().exists(&kept_name(path, 1))
    }

    /// Whether the entry has gone from the file while it was open.
    pub(crate) fn has_lost(&self, entry: EntryId) -> bool {
        self.session.journal().has_lost(entry)
    }

    /// The game as it stands on the current branch.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(
            self.session.state(),
            &self.session.journal().header().game,
            self.branch_name(),
            self.session.head(),
        )
    }

    /// The game at a point: an entry number, `start`, `turn:3`, a branch, or `BRANCH@turn:3`.
    pub fn snapshot_at(&self, point: &str) -> Result<Snapshot> {
        let n = self.session.point(point)?;
        let branch = self.session.branch_at(Some(point), n)?;
        Ok(Snapshot::of(&self.session.state_at(n)?, &self.session.journal().header().game, branch, n))
    }
}
