//! The dice and cards that play on a branch must keep to.

use super::Session;
use crate::error::Result;
use crate::event::Event;
use crate::journal::{Branch, Number};
use crate::referee::{Reservations, Supply};
use crate::state::apply;
use crate::text::Id;

impl Session {
    /// The luck that play on a branch must keep to: its seed, and for a what-if the face-down world of its source.
    pub(super) fn supply_for(&self, branch: &Branch) -> Result<Supply> {
        let seed = branch.dice_of.as_ref().map(|name| self.fresh_seed_of(name));
        let supply = Supply::new(seed.as_deref().unwrap_or(&self.journal.header().seed));
        let supply = Supply { company: self.company, ..supply };
        let Some(source) = branch.cards_of.filter(|_| !self.state().decks.is_empty()) else { return Ok(supply) };
        let fork = self.journal.tree().fork_of(source, branch.head);
        Ok(Supply { reserved: self.cards_turned(fork, &[source, branch.head])?, ..supply })
    }

    pub fn fresh_seed_of(&self, branch: &str) -> Id {
        format!("{} {branch}", self.journal.header().seed).into()
    }

    /// The cards turned after `fork` on the way to each head. Later heads overrule earlier ones.
    pub fn cards_turned(&self, fork: Number, heads: &[Number]) -> Result<Reservations> {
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
