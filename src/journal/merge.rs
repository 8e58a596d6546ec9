//! Joins two copies of a journal that went separate ways. Entries are known by their ids.

use super::{Batch, Branch, Control, Entry, Journal, MAIN, Number, Op};
use crate::collections::HashMap;
use crate::error::{Error, Result};
use crate::text::Id;

/// Added to a branch's name when the two copies have both played on from it.
const COPY: &str = "-copy";

#[derive(Default)]
pub(crate) struct Merged {
    pub entries: usize,
    /// The branches on which only the other copy had played, undone or corrected.
    pub extended: Vec<Id>,
    /// How many entries the other copy had undone or corrected on those.
    pub taken_back: usize,
    pub added: Vec<Id>,
}

impl Merged {
    pub fn is_nothing(&self) -> bool {
        self.entries == 0 && self.extended.is_empty() && self.added.is_empty()
    }
}

/// Where one of the other copy's branches goes.
enum Place<'a> {
    /// All that was done on it is here already.
    Nowhere,
    /// It has come by another way to where its namesake is, which a later merge must know.
    Level,
    After(Forward<'a>),
    Apart,
}

/// A branch that has stood still here, and so follows the other copy's.
struct Forward<'a> {
    own: &'a Branch,
    /// The last entry of their line that is here, by their number.
    last_shared: Number,
    /// What is on this line and not on theirs: what they took back, and memos that were never sent.
    taken_back: usize,
    memos: Vec<Entry>,
    /// Whether their play goes straight on from this line, but for those memos.
    is_straight: bool,
}

/// Where a branch's head is to end up.
struct Move {
    branch: Id,
    control: Control,
    /// Our memos that would otherwise leave the line of play.
    memos: Vec<Entry>,
}

impl Journal {
    /// The entries that bring in all of `other`'s play, undone lines included.
    pub fn plan_merge(&self, other: &Self) -> Result<(Batch, Merged)> {
        if self.header.id != other.header.id {
            return Err(Error::input(format_args!(
                "{} and {} are different games",
                self.store.name(),
                other.store.name()
            ))
            .with_hint("`merge` joins two copies of one journal"));
        }
        other.faults.refuse_writing(other.store.name())?;
        let (ours, theirs) = (&self.tree, &other.tree);
        let (mut batch, mut merged) = (self.batch(), Merged::default());
        let (mut names, mut moves): (HashMap<&Id, Id>, Vec<Move>) = Default::default();
        // By their numbers, the entries that follow a memo of ours.
        let mut parents: HashMap<Number, Number> = HashMap::default();
        for branch in theirs.branches() {
            let is_taken = |name: &str| ours.branch(name).is_some() || merged.added.iter().any(|own| own == name);
            let (name, memos) = match self.place_for(branch, other, &merged.extended)? {
                Place::Nowhere => continue,
                Place::Level => (branch.name.clone(), Vec::new()),
                Place::After(Forward { own, last_shared, taken_back, mut memos, is_straight }) => {
                    merged.taken_back += taken_back;
                    if is_straight {
                        parents.extend(theirs.line_after(last_shared, branch.head).first().map(|n| (*n, own.head)));
                        memos.clear();
                    }
                    (merged.extended.push_mut(own.name.clone()).clone(), memos)
                }
                Place::Apart => (merged.added.push_mut(unused_name(&branch.name, is_taken)).clone(), Vec::new()),
            };
            names.insert(&branch.name, name.clone());
            let control = Control {
                from: branch.whatif_of.map(|source| theirs.id(source)),
                fresh_luck: branch.fresh_luck,
                dice_of: branch.dice_of.clone(),
                cards_of: branch.cards_of.map(|source| theirs.id(source)),
                moved_by: Some(branch.moved_by),
                label: branch.label.given(),
                ..Control::new(Op::Merge, theirs.id(branch.head))
            };
            moves.push(Move { branch: name, control, memos });
        }

        let mut numbers: HashMap<Number, Number> = HashMap::default();
        for n in (1..=theirs.last()).filter(|n| theirs.depth(*n) > 0) {
            let here = match ours.number_of(theirs.id(n)) {
                Some(known) => known,
                None => {
                    let entry = other.entry(n)?;
                    let fallback = || ours.branch(&entry.branch).or(ours.current()).map(|branch| branch.name.clone());
                    let branch = names.get(&entry.branch).cloned().or_else(fallback).unwrap_or_default();
                    // Adding an undone entry moves a head, which must then go back.
                    if let Some(own) = ours.branch(&branch).filter(|_| moves.iter().all(|to| to.branch != branch)) {
                        let back =
                            Control { moved_by: Some(own.moved_by), ..Control::new(Op::Merge, ours.id(own.head)) };
                        moves.push(Move { branch: branch.clone(), control: back, memos: Vec::new() });
                    }
                    let parent = parents.get(&n).or_else(|| numbers.get(&entry.parent?)).copied();
                    let parent = parent.filter(|parent| *parent > ours.last() || ours.depth(*parent) > 0);
                    if parent.is_none() && ours.last() > 0 {
                        return Err(Error::damaged("the two copies do not share their set-up"));
                    }
                    merged.entries += 1;
                    batch.copy(Entry { parent, branch, ..entry }).n
                }
            };
            numbers.insert(n, here);
        }
        for Move { branch, mut control, memos } in moves {
            if let Some(head) = theirs.number_of(control.head).filter(|_| !memos.is_empty()) {
                let last = other.entry(head)?;
                let aside = last.aside || last.question().is_some();
                let mut parent = numbers.get(&head).copied();
                for memo in memos {
                    let was = Some(memo.first_id());
                    let carried =
                        batch.push(Entry { parent, branch: branch.clone(), aside, same_line: false, was, ..memo });
                    (parent, control.head) = (Some(carried.n), carried.id);
                }
            }
            batch.push_control(&branch, "merge", control);
        }
        Ok((batch, merged))
    }

    /// `extended` are the branches that others of theirs have been placed after.
    fn place_for(&self, branch: &Branch, other: &Self, extended: &[Id]) -> Result<Place<'_>> {
        let (ours, theirs) = (&self.tree, &other.tree);
        let last_shared = theirs.back_from(branch.head).find_map(|n| Some((n, ours.number_of(theirs.id(n))?)));
        let Some((there, here)) = last_shared else { return Ok(Place::Apart) };
        let namesake = ours.branch(&branch.name);
        let is_all_here = there == branch.head;
        if is_all_here && namesake.is_none() && !branch.name.contains(COPY) {
            return Ok(Place::Apart);
        }
        let family = || ours.branches().iter().filter(|own| stem(&own.name) == stem(&branch.name));
        let is_known = ours.branches().iter().any(|own| ours.move_on(own, branch.moved_by).is_some());
        if is_all_here && !is_known && namesake.is_some_and(|own| own.head == here && !extended.contains(&own.name)) {
            return Ok(Place::Level);
        }
        if is_all_here && (is_known || family().any(|own| own.head == here)) {
            return Ok(Place::Nowhere);
        }
        // An export calls its one line `main`, whichever branch that was.
        let exported = ours.branch_of(here).filter(|own| branch.name == MAIN && theirs.branch(&own.name).is_none());
        for own in namesake.into_iter().chain(family()).chain(exported).filter(|own| !extended.contains(&own.name)) {
            if let Some(forward) = self.forward(own, branch, other, (there, here))? {
                let changes_nothing = is_all_here && forward.is_straight;
                return Ok(if changes_nothing { Place::Nowhere } else { Place::After(forward) });
            }
        }
        // They have only fallen behind, unless they took back something that is still in play here.
        let is_behind = |own: &Branch| {
            let next = ours.line_after(here, own.head).first().map(|n| ours.id(*n));
            ours.fork_of(own.head, here) == here && next.is_none_or(|next| theirs.move_on(branch, next).is_none())
        };
        Ok(if is_all_here && family().any(is_behind) { Place::Nowhere } else { Place::Apart })
    }

    /// None if anything has been done to `own` that their `branch` knows nothing of, memos aside.
    fn forward<'a>(
        &self,
        own: &'a Branch,
        branch: &Branch,
        other: &Self,
        (last_shared, here): (Number, Number),
    ) -> Result<Option<Forward<'a>>> {
        let (ours, theirs) = (&self.tree, &other.tree);
        let fork = ours.fork_of(own.head, here);
        let (mut memos, mut taken_back) = (Vec::new(), Vec::new());
        let has_seen_our_last_move = theirs.move_on(branch, own.moved_by).is_some();
        for n in ours.line_after(fork, own.head) {
            match theirs.number_of(ours.id(n)) {
                Some(known) if has_seen_our_last_move || theirs.move_on(branch, ours.id(n)).is_some() => {
                    taken_back.push(known);
                }
                Some(_) => return Ok(None),
                None => match self.entry(n)? {
                    memo if memo.is_memo() => memos.push(memo),
                    _ => return Ok(None),
                },
            }
        }
        let is_one_sided = if has_seen_our_last_move {
            // They may have redone what was undone here, but not gone over to another branch's play.
            ours.line_after(fork, here).iter().all(|n| ours.move_on(own, ours.id(*n)).is_some())
        } else {
            // If we had followed their undo, we have since redone it.
            let is_followed =
                |id| ours.move_on(own, id).is_some() && ours.number_of(id).is_none_or(|n| ours.depth(n) == 0);
            fork == here && taken_back.last().is_none_or(|last| !theirs.moves_since(branch, *last).any(is_followed))
        };
        let is_straight = fork == here && taken_back.is_empty();
        Ok(is_one_sided.then_some(Forward { own, last_shared, taken_back: taken_back.len(), memos, is_straight }))
    }
}

fn stem(name: &str) -> &str {
    name.split(COPY).next().unwrap_or(name)
}

fn unused_name(name: &Id, is_taken: impl Fn(&str) -> bool) -> Id {
    let stem = stem(name);
    let names = [name.to_string(), format!("{stem}{COPY}")]
        .into_iter()
        .chain((2..).map(|count| format!("{stem}{COPY}-{count}")));
    names.into_iter().find(|name| !is_taken(name)).unwrap_or_default().into()
}
