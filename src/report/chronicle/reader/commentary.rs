//! Finds the moments that notes, photos and edits are about.

use super::Reader;
use crate::collections::HashMap;
use crate::event::{Anchor, Event, Extent};
use crate::report::chronicle::{Aside, Chronicle, Revision};

impl Reader {
    pub(super) fn place_commentary(&mut self) {
        let Chronicle { asides, edits, head, end, .. } = &mut self.chronicle;
        let mut photos = HashMap::default();
        let mut placed: Vec<Option<Aside>> = Vec::new();
        for (written, event) in self.commentary.drain(..) {
            let anchored = |about: Option<Anchor>| match about? {
                Anchor::Entry(id) => self.numbers.get(&id).copied(),
                Anchor::Turn(turn) if turn > end.turn => None,
                Anchor::Turn(turn) => self.turn_ends.range(..=turn).next_back().map(|(_, n)| *n),
            };
            // A note whose moment was struck out stays where it was written.
            let place = |about| anchored(about).or(Some(written).filter(|written| written <= head));
            match event {
                Event::Noted { text, about, private: false } => {
                    placed.push(place(about).map(|entry| Aside { entry, text, photo: None }));
                }
                Event::PhotoAdded { file, caption, about, marks } => {
                    if let Some(earlier) = photos.insert(file.clone(), placed.len()) {
                        placed[earlier] = None;
                    }
                    placed.push(place(about).map(|entry| Aside { entry, text: caption, photo: Some((file, marks)) }));
                }
                Event::PhotoRemoved { file } => {
                    if let Some(earlier) = photos.remove(&file) {
                        placed[earlier] = None;
                    }
                }
                Event::ReportEdited { edit, about, text, extent: None } => {
                    let revision = |about| Revision { edit, text, written, about, extent: None };
                    edits.extend(anchored(Some(about)).map(revision));
                }
                Event::ReportEdited { edit, text, extent: Some(Extent { after, first, last }), .. } => {
                    // An entry that is not found is later than `head`.
                    let number = |id| self.numbers.get(&id).copied();
                    let Some(first) = number(first) else { continue };
                    let first = number(after).map_or(first, |after| first.max(after + 1));
                    let extent = Some(first..=number(last).unwrap_or(*head));
                    edits.push(Revision { edit, text, written, about: first, extent });
                }
                _ => {}
            }
        }
        asides.extend(placed.into_iter().flatten());
        asides.sort_by_key(|aside| aside.entry);
    }
}
