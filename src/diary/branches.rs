//! Branches: making them, listing them, and comparing two lines of play.

use super::Diary;
use super::hindsight::first_happening;
use crate::error::Result;
use crate::journal::{Branch, Entry, Label, Number, Tree};
use crate::play::Reply;
use crate::state::State;
use crate::text::Id;

pub(crate) struct BranchSummary {
    pub name: Id,
    pub label: Label,
    pub is_current: bool,
    pub is_what_if: bool,
    pub head: Number,
    /// The branch that it left, by its place in the list, and the last entry that they share.
    pub fork: Option<(usize, Number)>,
    pub state: State,
}

/// What a branch supposes: the first thing in it that differs from the game that it was made from.
pub(crate) struct Premise {
    pub turn: u32,
    pub really: Vec<Entry>,
    /// Empty if nothing has been played on it yet.
    pub instead: Vec<Entry>,
}

/// Two points in a journal.
pub(crate) struct Comparison {
    pub entries: [Number; 2],
    pub states: [State; 2],
    /// The last entry that they share.
    pub fork: Number,
}

/// Where two lines of play stop telling the same story.
pub(crate) enum Parting {
    /// One leads to the other, by so many entries.
    SameLine(u32),
    Never,
    After {
        entry: Number,
        state: Box<State>,
        rest: [Vec<Entry>; 2],
    },
}

impl Diary {
    /// Forks at a point, or else where play stands, and switches to the fork.
    pub fn branch(&mut self, name: &str, at: Option<&str>) -> Result<Reply> {
        self.session.fork(name, at)
    }

    /// Goes on with another branch.
    pub fn switch(&mut self, name: &str) -> Result<Reply> {
        self.session.switch(name)
    }

    pub(crate) fn fork_what_if(&mut self, at: &str, title: &str) -> Result<()> {
        self.session.fork_what_if(at, title)
    }

    pub(crate) fn label(&mut self, branch: &str, title: Option<&str>, dropped: Option<bool>) -> Result<()> {
        self.session.label(branch, title, dropped)
    }

    /// What a player would call a branch.
    pub(crate) fn title_of(&self, branch: &str) -> String {
        self.session.journal().tree().branch(branch).map(Branch::title).unwrap_or_default()
    }

    /// None for the first branch. A what-if is set against the game as that stood then, whatever was corrected since.
    pub(crate) fn premise(&self, branch: &BranchSummary) -> Result<Option<Premise>> {
        let tree = self.session.journal().tree();
        let parent = branch.fork.map(|(parent, _)| tree.branches()[parent].head);
        let Some(source) = tree.branch(&branch.name).and_then(|own| own.whatif_of).or(parent) else { return Ok(None) };
        Ok(Some(match self.parting([source, branch.head])? {
            Parting::After { state, rest: [really, instead], .. } => {
                let turn = really.iter().take(1).chain(instead.first()).map(|entry| entry.turn(state.turn)).min();
                let (really, instead) = (first_happening(really), first_happening(instead));
                Premise { turn: turn.unwrap_or(state.turn), really, instead }
            }
            Parting::SameLine(_) | Parting::Never => {
                let turn = self.session.state_at(tree.fork_of(source, branch.head))?.turn;
                Premise { turn, really: Vec::new(), instead: Vec::new() }
            }
        }))
    }

    /// Every branch, each after the one that it left.
    pub(crate) fn branches(&self) -> impl Iterator<Item = Result<BranchSummary>> {
        let tree = self.session.journal().tree();
        tree.branches().iter().zip(forks(tree)).map(|(branch, fork)| {
            Ok(BranchSummary {
                name: branch.name.clone(),
                label: branch.label.clone(),
                is_current: branch.name == self.session.branch()?.name,
                is_what_if: branch.whatif_of.is_some(),
                head: branch.head,
                fork,
                state: self.session.state_at(branch.head)?,
            })
        })
    }

    pub(crate) fn compare(&self, a: &str, b: &str) -> Result<Comparison> {
        let (a, b) = (self.session.point(a)?, self.session.point(b)?);
        let states = [self.session.state_at(a)?, self.session.state_at(b)?];
        Ok(Comparison { entries: [a, b], states, fork: self.session.journal().tree().fork_of(a, b) })
    }

    /// Notes count for nothing, and entries that were run again with the same result are the same story.
    pub(crate) fn parting(&self, [a, b]: [Number; 2]) -> Result<Parting> {
        let tree = self.session.journal().tree();
        let fork = tree.fork_of(a, b);
        if fork == a.min(b) {
            return Ok(Parting::SameLine(tree.depth(a).abs_diff(tree.depth(b))));
        }
        let after_fork = |head| {
            let entries = tree.line_after(fork, head).into_iter().map(|n| self.entry(n));
            entries.filter(|entry| entry.as_ref().map_or(true, Entry::is_play)).collect::<Result<Vec<_>>>()
        };
        let (mut a, mut b) = (after_fork(a)?, after_fork(b)?);
        let alike = a.iter().zip(&b).take_while(|(a, b)| a.input == b.input && a.said == b.said).count();
        if alike == a.len().max(b.len()) {
            return Ok(Parting::Never);
        }
        let entry = alike.checked_sub(1).map_or(fork, |last| a[last].n);
        let state = self.session.state_at(entry)?.into();
        Ok(Parting::After { entry, state, rest: [a.split_off(alike), b.split_off(alike)] })
    }
}

/// For each branch, the earlier branch that it leaves, and where. Each entry is visited once.
fn forks(tree: &Tree) -> Vec<Option<(usize, Number)>> {
    let mut owners = vec![None; tree.last() as usize + 1];
    let claim = |(index, head)| {
        tree.back_from(head).find_map(|n: Number| {
            let owner = *owners[n as usize].get_or_insert(index);
            (owner != index).then_some((owner, n))
        })
    };
    tree.branches().iter().map(|branch| branch.head).enumerate().map(claim).collect()
}
