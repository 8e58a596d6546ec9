//! Where units have gone, by which an old observation can be told to be stale.

use crate::collections::HashMap;
use crate::event::Event;
use crate::journal::Entry;
use crate::rules::{Length, Place};
use crate::text::Id;

/// Where each unit has gone since the change.
#[derive(Default)]
pub(super) struct Moves(HashMap<Id, Vec<Leg>>);

/// Where a move ended and how far it went, as far as those are known.
type Leg = (Option<Place>, Option<Length>);

impl Moves {
    pub fn of(&self, unit: &Id) -> Option<&Vec<Leg>> {
        self.0.get(unit)
    }

    pub fn follow<'a>(&mut self, entries: impl IntoIterator<Item = &'a Entry>) {
        for event in entries.into_iter().flat_map(|entry| &entry.events) {
            if let Event::Moved { unit, to, distance, .. } = event {
                self.0.entry(unit.clone()).or_default().push((to.clone(), *distance));
            }
        }
    }
}
