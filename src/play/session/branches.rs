//! Moving heads: undo, redo, branch and switch. Each is one more line in the journal.

use super::{Reply, Session, awaited};
use crate::error::{Error, Result};
use crate::journal::{Batch, Branch, Control, Label, Number, Op};
use crate::referee::new_id;
use crate::text::{self, Id, excerpt};

/// In characters.
const LONGEST_TITLE: usize = 80;

impl Session {
    pub(in crate::play) fn undo(&self, rest: &str) -> Result<(Batch, Reply)> {
        let (mut branch, tree) = (self.branch()?.clone(), self.journal.tree());
        let (mut batch, mut undone) = (self.journal.batch(), Vec::new());
        for _ in 0..times("undo", rest)? {
            let target = tree.undo_target(&branch).ok_or_else(|| match undone.len() {
                0 => Error::input("there is nothing to undo").with_hint("the game is at its start"),
                most => Error::input(format_args!("there are only {most} lines to undo"))
                    .with_hint("the number counts lines back from here; `amend` and `strike` change one entry"),
            })?;
            undone.push(if branch.correction_to_undo().is_some() {
                "the correction".to_owned()
            } else {
                self.typed_between(target, branch.head)?
            });
            batch.push_control(&branch.name, "undo", Control::new(Op::Undo, tree.id(target)));
            branch.undo_to(target);
        }
        self.moved(batch, branch.head, format_args!("Undone: {}.", undone.join("; ")))
    }

    pub(in crate::play) fn redo(&self, rest: &str) -> Result<(Batch, Reply)> {
        let (mut branch, tree) = (self.branch()?.clone(), self.journal.tree());
        let (mut batch, mut redone) = (self.journal.batch(), Vec::new());
        for _ in 0..times("redo", rest)? {
            let nothing = || {
                Error::input("there is nothing to redo")
                    .with_hint("`redo` works only after `undo`, until there is new play")
            };
            let (from, target) = (branch.head, branch.redo_target().ok_or_else(nothing)?);
            batch.push_control(&branch.name, "redo", Control::new(Op::Redo, tree.id(target)));
            branch.redo_to(target);
            redone.push(if branch.correction_to_undo().is_some() {
                "the correction".to_owned()
            } else {
                self.typed_between(from, target)?
            });
        }
        self.moved(batch, branch.head, format_args!("Redone: {}.", redone.join("; ")))
    }

    /// Forks at a point, or else at the head, and switches to the fork.
    pub fn fork(&mut self, name: &str, at: Option<&str>) -> Result<Reply> {
        self.write(|session| {
            session.branch()?;
            let (name, head) = (session.new_branch_name(name)?, session.point_or_head(at)?);
            let mut batch = session.journal.batch();
            let (source, tree) = (session.source_of_fork(at, head)?, session.journal.tree());
            let control = Control {
                dice_of: source.dice_of.clone(),
                cards_of: source.cards_of.map(|n| tree.id(n)),
                ..Control::new(Op::Branch, tree.id(head))
            };
            batch.push_control(&name, format_args!("branch {name}"), control);
            session.moved(batch, head, format_args!("On the new branch {name}, from entry {head}."))
        })
    }

    /// The branch whose luck goes on in a fork at entry `n`. Before a what-if parts from its source, that is the source.
    fn source_of_fork(&self, at: Option<&str>, n: Number) -> Result<&Branch> {
        let named = self.branch_named(self.branch_at(at, n)?)?;
        Ok(self.journal.tree().branch_of(n).filter(|_| named.head != n).unwrap_or(named))
    }

    pub fn switch(&mut self, name: &str) -> Result<Reply> {
        self.write(|session| {
            let (branch, tree) = (session.branch_named(name)?, session.journal.tree());
            let (name, mut batch) = (&branch.name, session.journal.batch());
            batch.push_control(name, format_args!("switch {name}"), Control::new(Op::Switch, tree.id(branch.head)));
            session.moved(batch, branch.head, format_args!("On branch {name}."))
        })
    }

    /// Goes back to a point, and plays on from there as a what-if.
    pub fn fork_what_if(&mut self, at: &str, title: &str) -> Result<()> {
        self.write(|session| {
            let (tree, name) = (session.journal.tree(), session.unused_what_if_name());
            let n = session.point(at)?;
            let (head, dice_of) = (tree.id(n), session.source_of_fork(Some(at), n)?.dice_of.clone());
            let label = Label { title: branch_title(title)?, dropped: false }.given();
            let control =
                Control { from: Some(tree.id(session.head)), dice_of, label, ..Control::new(Op::Whatif, head) };
            let mut batch = session.journal.batch();
            batch.push_control(&name, format_args!("branch {name}"), control);
            batch.push_control(&name, format_args!("switch {name}"), Control::new(Op::Switch, head));
            Ok((batch, ()))
        })
    }

    /// Changes what is given of a branch's label. Dropping the current branch goes back to the first.
    pub fn label(&mut self, name: &str, title: Option<&str>, dropped: Option<bool>) -> Result<()> {
        self.write(|session| {
            let (branch, tree) = (session.branch_named(name)?, session.journal.tree());
            let Some(first) = tree.branches().first().filter(|first| first.name != branch.name) else {
                return Err(Error::input("the real game cannot be named or dropped as a what-if is"));
            };
            let title = title.map_or_else(|| Ok(branch.label.title.clone()), branch_title)?;
            let label = Label { title, dropped: dropped.unwrap_or(branch.label.dropped) };
            let mut batch = session.journal.batch();
            if label.dropped && branch.name == session.branch()?.name {
                let back = Control::new(Op::Switch, tree.id(first.head));
                batch.push_control(&first.name, format_args!("switch {}", first.name), back);
            }
            let control = Control { label: Some(label), ..Control::new(Op::Label, tree.id(branch.head)) };
            batch.push_control(&branch.name, format_args!("label {}", branch.name), control);
            Ok((batch, ()))
        })
    }

    pub(in crate::play) fn unused_what_if_name(&self) -> Id {
        let mut names = (1..).map(|count| format!("whatif-{count}"));
        names.find(|name| self.journal.tree().branch(name).is_none()).unwrap_or_default().into()
    }

    pub(in crate::play) fn branch_named(&self, name: &str) -> Result<&Branch> {
        let (tree, current) = (self.journal.tree(), self.branch()?);
        let name = text::resolve("branch", name, tree.branches().iter().map(|branch| branch.name.as_str()))?;
        Ok(tree.branch(name).unwrap_or(current))
    }

    pub(in crate::play) fn new_branch_name(&self, name: &str) -> Result<Id> {
        let name = new_id("branch", name)?;
        if name == "start" || self.journal.tree().branch(&name).is_some() {
            return Err(Error::input(format_args!("the name `{name}` is taken"))
                .with_hint("pick another; `branches` lists those in use"));
        }
        Ok(name)
    }

    fn moved(&self, batch: Batch, head: Number, what: std::fmt::Arguments) -> Result<(Batch, Reply)> {
        let n = batch.entries().last().map_or(head, |entry| entry.n);
        Ok((batch, Reply::new(n, format!("{what} {}", awaited(&self.position_at(head)?)).trim_end())))
    }

    /// The inputs after entry `from`, up to entry `to`, shortened to fit a reply.
    fn typed_between(&self, from: Number, to: Number) -> Result<String> {
        let between = self.journal.tree().line_after(from, to);
        let mut entries = between.iter().take(30).map(|n| self.journal.entry(*n)).collect::<Result<Vec<_>>>()?;
        entries.dedup_by(|later, earlier| !later.sentence.is_empty() && later.sentence == earlier.sentence);
        Ok(excerpt(&entries.iter().map(|entry| entry.as_typed()).collect::<Vec<_>>().join(", ")).into_owned())
    }
}

/// A title as it is kept: on one line.
pub(in crate::play) fn branch_title(typed: &str) -> Result<String> {
    let title = text::printable(&typed.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned();
    if title.chars().count() > LONGEST_TITLE {
        return Err(Error::input(format_args!("a what-if's name can have at most {LONGEST_TITLE} characters")));
    }
    Ok(title)
}

fn times(verb: &str, rest: &str) -> Result<u32> {
    let times = if ["", "that", "it"].contains(&rest.trim_end_matches('.')) {
        Some(1)
    } else {
        rest.parse().ok().filter(|times| *times > 0)
    };
    times.ok_or_else(|| {
        Error::input(format_args!("`{}` is not a number of lines", excerpt(rest)))
            .with_hint(format_args!("type `{verb}`, or `{verb} 3`"))
    })
}
