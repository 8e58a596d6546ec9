//! The tree of entries, and the branches whose heads move about on it.

use super::line::Links;
use super::{Control, Label, Number, Op};
use crate::collections::HashMap;
use crate::event::EntryId;
use crate::text::{Id, capitalised};

pub(crate) const MAIN: &str = "main";

/// What is kept in memory of an entry.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub id: EntryId,
    pub(super) offset: u64,
    pub(super) length: u32,
    /// 0 for the first entry and for control entries.
    pub parent: Number,
    /// How many entries its line of play has, itself included. 0 for a control entry.
    pub depth: u32,
    /// The place of the branch that it was written on.
    branch: u32,
    pub same_line: bool,
    /// An answer or an aside: its parent left a question waiting.
    pub mid_procedure: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Branch {
    pub name: Id,
    pub head: Number,
    /// For a what-if, the head of the line of play that it was made from.
    pub whatif_of: Option<Number>,
    /// Whether it is a what-if with dice and cards of its own.
    pub fresh_luck: bool,
    /// The name that its dice are seeded by, if it or a what-if that it came from has fresh luck.
    pub dice_of: Option<Id>,
    /// The head of the line of play whose face-down cards it keeps to.
    pub cards_of: Option<Number>,
    /// The entry that put the head where it is, in whichever copy of the journal.
    pub(super) moved_by: EntryId,
    pub label: Label,
    /// The corrections that undo can still take back, each as the heads before and after it.
    corrections: Vec<(Number, Number)>,
    /// The heads that undo has left, latest last, and whether each ended a correction.
    undone: Vec<(Number, bool)>,
}

#[derive(Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    numbers: HashMap<EntryId, Number>,
    branches: Vec<Branch>,
    branch_places: HashMap<Id, usize>,
    current: usize,
    /// Where a control entry moved a head: by the branch's place, and by [`Branch::moved_by`] as it then was.
    moves: HashMap<(u32, EntryId), Number>,
}

impl Tree {
    /// The number of the last entry in the file.
    pub fn last(&self) -> Number {
        self.nodes.len() as Number
    }

    pub fn node(&self, n: Number) -> Option<&Node> {
        self.nodes.get((n as usize).checked_sub(1)?)
    }

    pub fn parent(&self, n: Number) -> Number {
        self.node(n).map_or(0, |node| node.parent)
    }

    pub fn depth(&self, n: Number) -> u32 {
        self.node(n).map_or(0, |node| node.depth)
    }

    pub fn id(&self, n: Number) -> EntryId {
        self.node(n).map(|node| node.id).unwrap_or_default()
    }

    pub fn number_of(&self, id: EntryId) -> Option<Number> {
        self.numbers.get(&id).copied()
    }

    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    pub fn branch(&self, name: &str) -> Option<&Branch> {
        self.branches.get(*self.branch_places.get(name)?)
    }

    /// None only for a journal that is nothing but its header.
    pub fn current(&self) -> Option<&Branch> {
        self.branches.get(self.current)
    }

    /// The branch that an entry was written on.
    pub fn branch_of(&self, n: Number) -> Option<&Branch> {
        self.branches.get(self.node(n)?.branch as usize)
    }

    /// The entry at which a piece of play, or an undo or the like from any copy, moved this branch's head.
    pub(super) fn move_on(&self, branch: &Branch, id: EntryId) -> Option<Number> {
        let place = *self.branch_places.get(&branch.name)? as u32;
        let is_played_here = |n: &Number| self.node(*n).is_some_and(|node| node.branch == place);
        self.moves.get(&(place, id)).copied().or_else(|| self.number_of(id).filter(is_played_here))
    }

    /// What control entries have moved this branch's head since entry `n`.
    pub(super) fn moves_since(&self, branch: &Branch, n: Number) -> impl Iterator<Item = EntryId> {
        let place = self.branch_places.get(&branch.name).map(|place| *place as u32);
        self.moves.iter().filter(move |((own, _), at)| Some(*own) == place && **at > n).map(|((_, id), _)| *id)
    }

    /// `head` and its ancestors, latest first.
    pub fn back_from(&self, head: Number) -> impl Iterator<Item = Number> {
        std::iter::successors(Some(head), |n| Some(self.parent(*n))).take_while(|n| *n != 0)
    }

    /// The line of play that ends at `head`, in game order.
    pub fn line_to(&self, head: Number) -> Vec<Number> {
        self.line_after(0, head)
    }

    /// The part of that line which follows entry `n`.
    pub fn line_after(&self, n: Number, head: Number) -> Vec<Number> {
        let mut line: Vec<Number> = self.back_from(head).take_while(|own| *own > n).collect();
        line.reverse();
        line
    }

    /// The last entry that two lines of play share, or 0.
    pub fn fork_of(&self, mut a: Number, mut b: Number) -> Number {
        while a != b {
            // A parent always has a lower number than its child.
            (a, b) = (self.parent(a.max(b)), a.min(b));
        }
        a
    }

    /// Where undo would put a branch's head, unless only the set-up is left.
    pub fn undo_target(&self, branch: &Branch) -> Option<Number> {
        let first_of_line = || self.back_from(branch.head).find(|n| self.node(*n).is_some_and(|node| !node.same_line));
        branch.correction_to_undo().or_else(|| Some(self.parent(first_of_line()?))).filter(|n| *n != 0)
    }

    pub(super) fn add(&mut self, links: Links, offset: u64, length: u32) -> Result<(), String> {
        let n = self.last() + 1;
        if links.n != n {
            return Err(format!("it is entry {}, where entry {n} should be", links.n));
        }
        let parent = links.parent.filter(|_| links.control.is_none()).unwrap_or_default();
        let (branch, depth) = match &links.control {
            Some(control) => (self.move_head(&links.branch, control, links.id)?, 0),
            None if self.depth(parent) == 0 && (n, parent) != (1, 0) => {
                return Err("its parent is not an earlier entry of the game".to_owned());
            }
            None => {
                let place = self.place_of(&links.branch);
                let branch = &mut self.branches[place];
                (branch.head, branch.moved_by) = (n, links.id);
                branch.undone.clear();
                (place, self.depth(parent) + 1)
            }
        };
        let mid_procedure = links.aside || links.answers.is_some();
        self.nodes.push(Node {
            id: links.id,
            offset,
            length,
            parent,
            depth,
            branch: branch as u32,
            same_line: links.same_line,
            mid_procedure,
        });
        self.numbers.insert(links.id, n);
        Ok(())
    }

    /// Gives the branch's place.
    fn move_head(&mut self, name: &Id, control: &Control, id: EntryId) -> Result<usize, String> {
        let in_play =
            |id| self.number_of(id).filter(|n| self.depth(*n) > 0).ok_or("it points to an entry that is not there");
        let (head, from) = (in_play(control.head)?, control.from.map(in_play).transpose()?);
        // A repair may have lost it, which costs only some cards' places.
        let cards_of = control.cards_of.and_then(|source| in_play(source).ok());
        let (place, n) = (self.place_of(name), self.last() + 1);
        let branch = &mut self.branches[place];
        if let Some(moved_by) = control.moved_by.or((branch.head != head).then_some(id)) {
            branch.moved_by = moved_by;
            self.moves.entry((place as u32, moved_by)).or_insert(n);
        }
        match control.op {
            Op::Undo => branch.undo_to(head),
            Op::Redo => branch.redo_to(head),
            Op::Amend => {
                branch.undone.clear();
                branch.corrections.extend(from.map(|from| (from, head)));
            }
            Op::Whatif | Op::Merge => {
                branch.whatif_of = from.or(branch.whatif_of);
                branch.fresh_luck |= control.fresh_luck;
                if branch.head != head {
                    branch.undone.clear();
                }
            }
            Op::Branch | Op::Switch => branch.label.dropped = false,
            Op::Label => {}
        }
        let own_dice = control.fresh_luck.then(|| name.clone());
        branch.dice_of = control.dice_of.clone().or(branch.dice_of.take()).or(own_dice);
        branch.cards_of = cards_of.or(branch.cards_of).or(branch.whatif_of.filter(|_| !branch.fresh_luck));
        if let Some(label) = &control.label {
            branch.label = label.clone();
        }
        branch.head = head;
        if matches!(control.op, Op::Branch | Op::Switch) {
            self.current = place;
        }
        Ok(place)
    }

    fn place_of(&mut self, name: &Id) -> usize {
        if self.current().is_some_and(|branch| branch.name == *name) {
            return self.current;
        }
        let place = *self.branch_places.entry(name.clone()).or_insert(self.branches.len());
        if place == self.branches.len() {
            self.branches.push(Branch { name: name.clone(), ..Branch::default() });
        }
        place
    }
}

impl Branch {
    /// What a player would call it.
    pub fn title(&self) -> String {
        match self.name.strip_prefix("whatif-") {
            _ if !self.label.title.is_empty() => self.label.title.clone(),
            _ if self.name == MAIN => "The real game".to_owned(),
            Some(number) => format!("What-if {}", number.replace('-', " ")),
            None => capitalised(&self.name.replacen("main-copy", "another copy", 1).replace(['-', '_'], " ")),
        }
    }

    /// The head before the correction, if a correction is the last thing that was done.
    pub fn correction_to_undo(&self) -> Option<Number> {
        self.corrections.last().filter(|(_, after)| *after == self.head).map(|(before, _)| *before)
    }

    pub fn undo_to(&mut self, head: Number) {
        let was_correction = self.correction_to_undo().is_some();
        self.corrections.pop_if(|_| was_correction);
        self.undone.push((std::mem::replace(&mut self.head, head), was_correction));
    }

    pub fn redo_to(&mut self, head: Number) {
        let redone = self.undone.pop().filter(|(_, was_correction)| *was_correction);
        self.corrections.extend(redone.map(|_| (self.head, head)));
        self.head = head;
    }

    pub fn is_correction_to_redo(&self) -> bool {
        self.undone.last().is_some_and(|(_, was_correction)| *was_correction)
    }

    pub fn redo_target(&self) -> Option<Number> {
        self.undone.last().map(|(head, _)| *head)
    }
}
