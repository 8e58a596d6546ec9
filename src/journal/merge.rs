//! Joins two copies of a journal that went separate ways. Entries are known by their ids.

use super::{Batch, Branch, Control, Entry, Journal, Number, Op};
use crate::collections::HashMap;
use crate::error::{Error, Result};
use crate::text::Id;

/// Added to a branch's name when the two copies have both played on from it.
const COPY: &str = "-copy";

#[derive(Default)]
pub(crate) struct Merged {
    pub entries: usize,
    /// The branches that the other copy had simply played on.
    pub extended: Vec<Id>,
    pub added: Vec<Id>,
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
        let (mut names, mut moves): (HashMap<&Id, Id>, Vec<(Id, Control)>) = Default::default();
        for branch in theirs.branches() {
            let is_taken = |name: &str| ours.branch(name).is_some() || merged.added.iter().any(|own| own == name);
            let name = match self.place_for(branch, other) {
                Place::Nowhere => continue,
                Place::After(name) => merged.extended.push_mut(name).clone(),
                Place::Apart => merged.added.push_mut(unused_name(&branch.name, is_taken)).clone(),
            };
            names.insert(&branch.name, name.clone());
            let from = branch.whatif_of.map(|source| theirs.id(source));
            let control = Control::new(Op::Merge, theirs.id(branch.head));
            moves.push((name, Control { from, fresh_luck: branch.fresh_luck, label: branch.label.given(), ..control }));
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
                    if let Some(ours) = ours.branch(&branch).filter(|_| moves.iter().all(|(moved, _)| *moved != branch))
                    {
                        moves.push((branch.clone(), Control::new(Op::Merge, self.tree.id(ours.head))));
                    }
                    let parent = entry.parent.and_then(|parent| numbers.get(&parent).copied());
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
        for (branch, control) in moves {
            batch.push_control(&branch, "merge", control);
        }
        Ok((batch, merged))
    }

    fn place_for(&self, branch: &Branch, other: &Self) -> Place {
        let (ours, theirs) = (&self.tree, &other.tree);
        let last_shared = theirs.back_from(branch.head).find_map(|n| Some((n, ours.number_of(theirs.id(n))?)));
        let Some((there, here)) = last_shared else { return Place::Apart };
        if there == branch.head {
            let is_new_name = ours.branch(&branch.name).is_none() && !branch.name.contains(COPY);
            return if is_new_name { Place::Apart } else { Place::Nowhere };
        }
        let family = |name: &Id| name.split(COPY).next().map(Id::new);
        let same_line =
            ours.branches().iter().find(|own| own.head == here && family(&own.name) == family(&branch.name));
        same_line.map_or(Place::Apart, |own| Place::After(own.name.clone()))
    }
}

/// Where one of the other copy's branches goes.
enum Place {
    /// All of its play is here already.
    Nowhere,
    /// It goes on from the head of this branch.
    After(Id),
    Apart,
}

fn unused_name(name: &Id, is_taken: impl Fn(&str) -> bool) -> Id {
    let stem = name.split(COPY).next().unwrap_or(name);
    let names = [name.to_string(), format!("{stem}{COPY}")]
        .into_iter()
        .chain((2..).map(|count| format!("{stem}{COPY}-{count}")));
    names.into_iter().find(|name| !is_taken(name)).unwrap_or_default().into()
}
