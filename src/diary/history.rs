//! Reading back what was played: the log, and the replay turn by turn.

use super::Diary;
use crate::collections::HashMap;
use crate::error::{Error, Result};
use crate::event::Anchor;
use crate::journal::{Entry, Number, Tree};
use crate::play::Turn;
use crate::referee::unit_named;
use crate::state::{State, apply};

/// Which entries to list.
pub(crate) struct LogFilter<'a> {
    pub at: Option<&'a str>,
    pub turn: Option<u32>,
    pub unit: Option<&'a str>,
    /// Every entry in the file, and not only those that lead to `at`.
    pub all: bool,
}

/// An entry, and the turn that it is listed under.
pub(crate) struct Logged {
    pub entry: Entry,
    pub turn: u32,
    pub standing: Standing,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Standing {
    Listed,
    OnAnotherBranch,
    Undone,
}

impl Diary {
    pub(crate) fn entry(&self, n: Number) -> Result<Entry> {
        self.session.journal().entry(n)
    }

    /// An entry's line, exactly as stored.
    pub(crate) fn stored_line(&self, n: Number) -> Result<String> {
        self.session.journal().raw(n)
    }

    /// The state that names the units, and the entries, each of which is read only when it is wanted.
    pub(crate) fn log(&self, filter: LogFilter) -> Result<(State, impl Iterator<Item = Result<Logged>>)> {
        let tree = self.session.journal().tree();
        let head = self.session.point_or_head(filter.at)?;
        let state = self.session.state_at(head)?;
        let unit = filter.unit.map(|word| unit_named(word, &state)).transpose()?;
        let numbers = if filter.all { (1..=tree.last()).collect() } else { tree.line_to(head) };
        let is_on_a_branch = filter.all.then(|| on_a_branch(tree));
        let mut turns: HashMap<Number, u32> = HashMap::default();
        let read = move |n: Number| {
            let entry = self.entry(n)?;
            let follows = entry.control.as_ref().map_or(entry.parent, |control| tree.number_of(control.head));
            let before = follows.and_then(|n| turns.get(&n).copied()).unwrap_or_default();
            turns.insert(n, entry.turn_begun().unwrap_or(before));
            let standing = match &is_on_a_branch {
                Some(stands) if entry.control.is_none() && !stands[n as usize] => Standing::Undone,
                Some(_) if entry.branch != self.session.branch()?.name => Standing::OnAnotherBranch,
                _ => Standing::Listed,
            };
            Ok(Logged { turn: entry.turn(before), entry, standing })
        };
        let is_wanted = move |logged: &Logged| {
            filter.turn.is_none_or(|turn| turn == logged.turn)
                && unit.as_ref().is_none_or(|unit| concerns(&logged.entry, unit))
        };
        Ok((state, numbers.into_iter().map(read).filter(move |read| read.as_ref().map_or(true, &is_wanted))))
    }

    /// The last `count` entries that lead to `head`, in game order.
    pub(crate) fn recent(&self, head: Number, count: usize) -> Result<Vec<Logged>> {
        let tree = self.session.journal().tree();
        let numbers: Vec<Number> = tree.back_from(head).take(count).collect();
        let before = numbers.last().map_or(0, |first| tree.parent(*first));
        let mut reached = if before == 0 { 0 } else { self.session.state_at(before)?.turn };
        let read = |n| {
            let entry = self.entry(n)?;
            let turn = entry.turn(reached);
            reached = entry.turn_begun().unwrap_or(reached);
            Ok(Logged { entry, turn, standing: Standing::Listed })
        };
        numbers.into_iter().rev().map(read).collect()
    }

    /// The point that a note or photo was put back to, as it would be typed.
    pub(crate) fn point_of(&self, anchor: Anchor) -> Option<String> {
        match anchor {
            Anchor::Turn(turn) => Some(format!("turn:{turn}")),
            Anchor::Entry(id) => self.session.journal().tree().number_of(id).map(|n| n.to_string()),
        }
    }

    /// The turns to replay, from one point to another.
    pub(crate) fn turns(&self, from: Option<&str>, to: Option<&str>) -> Result<Vec<Turn>> {
        let head = self.session.point_or_head(to)?;
        let mut turns = self.session.turns(head)?;
        if let Some(point) = from {
            let first = self.first_entry(point, head, &turns)?;
            turns.iter_mut().for_each(|turn| turn.entries.retain(|n| *n >= first));
            turns.retain(|turn| !turn.entries.is_empty());
        }
        Ok(turns)
    }

    /// As a start, a turn means all of that turn, and not just its end.
    fn first_entry(&self, point: &str, head: Number, turns: &[Turn]) -> Result<Number> {
        let end = self.session.point(point)?;
        let fork = self.session.journal().tree().fork_of(end, head);
        if fork == head && end != head {
            return Err(Error::input("the replay would begin after it ends").with_hint("swap the two points"));
        }
        if !point.contains("turn:") {
            return Ok(fork);
        }
        Ok(turns.iter().map(|turn| turn.entries[0]).rfind(|first| *first <= fork).unwrap_or_default())
    }

    pub(crate) fn state_before(&self, turn: &Turn) -> Result<State> {
        self.session.state_at(self.session.journal().tree().parent(turn.entries[0]))
    }

    /// Folds a turn into `state`, and shows `watch` each entry with the state after it.
    pub(crate) fn replay(
        &self,
        turn: &Turn,
        state: &mut State,
        mut watch: impl FnMut(&Entry, &State) -> Result<()>,
    ) -> Result<()> {
        turn.entries.iter().try_for_each(|n| {
            let entry = self.entry(*n)?;
            entry.events.iter().for_each(|event| apply(state, event));
            watch(&entry, state)
        })
    }
}

/// For each entry number, whether it is still part of some branch.
fn on_a_branch(tree: &Tree) -> Vec<bool> {
    let mut standing = vec![false; tree.last() as usize + 1];
    for branch in tree.branches() {
        tree.back_from(branch.head).take_while(|n| !std::mem::replace(&mut standing[*n as usize], true)).for_each(drop);
    }
    standing
}

/// Events name units in the same few fields, whatever their type.
pub(super) fn concerns(entry: &Entry, unit: &str) -> bool {
    let events = entry.events.iter().filter_map(|event| serde_json::to_value(event).ok());
    events
        .into_iter()
        .any(|event| ["unit", "actor", "target", "by", "id"].iter().any(|field| event["data"][field] == unit))
}
