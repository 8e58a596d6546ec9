//! What-ifs: one change, and the rest of the game run again with the same luck.

use super::rerun::{Purpose, Rerun, Skipped};
use super::{Session, auto, awaited};
use crate::error::Result;
use crate::event::Event;
use crate::journal::{Batch, Branch, Control, Number, Op};
use crate::referee::{Autoplay, Reservations, Supply};
use crate::state::apply;
use crate::text::Id;

#[derive(Clone, Default)]
pub(crate) struct Supposing<'a> {
    /// A number, or words such as `last detection`.
    pub entry: &'a str,
    pub line: &'a str,
    pub name: Option<&'a str>,
    pub fresh_luck: bool,
    pub then: Then,
}

/// What happens once the change has been made.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Then {
    /// The later commands run again, as far as they go.
    #[default]
    Rerun,
    /// After that, autoplay finishes the game.
    Finish,
    /// The player takes over at the first command or question that differs.
    Play,
}

pub(crate) struct WhatIf {
    pub branch: Id,
    pub head: Number,
    /// The head of the line that it was made from.
    pub source: Number,
    /// The entry that was changed, and its input.
    pub changed: (Number, String),
    pub skipped: Vec<Skipped>,
    pub awaited: String,
}

impl Session {
    pub fn whatif(&mut self, supposing: &Supposing) -> Result<WhatIf> {
        self.write(|session| session.plan_whatif(supposing))
    }

    fn plan_whatif(&self, supposing: &Supposing) -> Result<(Batch, WhatIf)> {
        let Supposing { entry, line, name, fresh_luck, then } = *supposing;
        let (target, tree) = (self.entry_meant(entry)?, self.journal.tree());
        let unused =
            (1..).map(|count| format!("whatif-{count}")).find(|name| tree.branch(name).is_none()).unwrap_or_default();
        let branch = self.new_branch_name(name.unwrap_or(&unused))?;
        let played = self.played(self.command_of(target.n), self.head)?;
        let Some((old, later)) = played.split_first() else { return Err(self.journal.no_entry(target.n)) };
        let reserved = if fresh_luck {
            Reservations::default()
        } else {
            self.cards_turned(tree.parent(old.command.n), &[self.head])?
        };

        let mut rerun = self.change(&target, old, line, Purpose::WhatIf { fresh_luck }, |rerun| {
            let draft = &mut rerun.draft;
            (draft.branch, draft.supply.reserved) = (branch.clone(), reserved);
            if then != Then::Play {
                draft.supply.autoplay = Autoplay::Everything;
            }
            if fresh_luck {
                draft.supply.seed = self.fresh_seed_of(&branch);
            }
        })?;
        rerun.refuse_extra_answers()?;
        for played in later {
            let has_parted = rerun.draft.position.state().pending.is_some() || !rerun.skipped.is_empty();
            if then == Then::Play && has_parted {
                break;
            }
            rerun.again(played)?;
        }
        let Rerun { mut draft, skipped, .. } = rerun;
        if then == Then::Finish {
            draft.supply.rerunning = false;
            auto::finish(&mut draft)?;
        }
        let head = draft.head_id(self);
        let control = Control { op: Op::Whatif, head, from: Some(tree.id(self.head)), fresh_luck };
        draft.batch.push_control(&branch, format_args!("whatif {} {line}", target.n), control);
        if then == Then::Play {
            draft.batch.push_control(&branch, format_args!("switch {branch}"), Control::new(Op::Switch, head));
        }
        let awaited = awaited(&draft.position);
        Ok((
            draft.batch,
            WhatIf { branch, head: draft.head, source: self.head, changed: (target.n, target.input), skipped, awaited },
        ))
    }

    /// The luck that play on a branch must keep to: its seed, and for a what-if the face-down world of its source.
    pub(super) fn supply_for(&self, branch: &Branch) -> Result<Supply> {
        if branch.fresh_luck {
            return Ok(Supply::new(&self.fresh_seed_of(&branch.name)));
        }
        let supply = Supply::new(&self.journal.header().seed);
        let Some(source) = branch.whatif_of.filter(|_| !self.state().decks.is_empty()) else { return Ok(supply) };
        let fork = self.journal.tree().fork_of(source, branch.head);
        Ok(Supply { reserved: self.cards_turned(fork, &[source, branch.head])?, ..supply })
    }

    fn fresh_seed_of(&self, branch: &str) -> Id {
        format!("{} {branch}", self.journal.header().seed).into()
    }

    /// The cards turned after `fork` on the way to each head. Later heads overrule earlier ones.
    fn cards_turned(&self, fork: Number, heads: &[Number]) -> Result<Reservations> {
        let mut reserved = Reservations::default();
        for head in heads {
            let mut state = self.state_at(fork)?;
            for n in self.journal.tree().line_after(fork, *head) {
                for event in &self.journal.events(n)? {
                    if let Event::CardTurned(turned) = event
                        && let Some(deck) = state.decks.get(&turned.deck)
                    {
                        reserved.reserve(&turned.deck, deck, turned.slot.as_deref(), &turned.card);
                    }
                    apply(&mut state, event);
                }
            }
        }
        Ok(reserved)
    }
}
