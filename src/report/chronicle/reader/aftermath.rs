//! Keeps what follows the result out of the battle's own figures.

use super::Reader;
use crate::event::Event;
use crate::journal::Entry;

impl Reader {
    /// Reads an entry, or sets it aside as part of the aftermath.
    pub(super) fn read_or_set_aside(&mut self, entry: &Entry, is_set_up: bool) {
        let was_over = self.chronicle.end.result.is_some();
        let is_on_results_line = self.results_sentence.take().is_some_and(|sentence| {
            entry.same_line && entry.script.is_none() || !sentence.is_empty() && sentence == entry.sentence
        });
        if was_over && !is_on_results_line && self.is_aftermath(entry) {
            self.numbers.insert(entry.first_id(), entry.n);
            self.chronicle.aftermath.push(entry.clone());
            return;
        }
        if entry.events.iter().any(goes_on_with_battle) {
            std::mem::take(&mut self.chronicle.aftermath).iter().for_each(|earlier| self.read(earlier, false));
        }
        self.read(entry, is_set_up);
        if !was_over || is_on_results_line {
            self.results_sentence = Some(entry.sentence.clone());
        }
    }

    /// A score, a title or who held what may well be given after the result, and is still the battle's.
    fn is_aftermath(&self, entry: &Entry) -> bool {
        let is_battles = |event: &Event| {
            goes_on_with_battle(event)
                || matches!(event, Event::Scored { .. } | Event::GroundHeld { .. })
                || self.score_kept_on_a_track(event).is_some()
        };
        entry.events.iter().any(changes_forces) && !entry.events.iter().any(is_battles)
    }
}

fn goes_on_with_battle(event: &Event) -> bool {
    matches!(event, Event::Resumed { .. } | Event::Ended(_) | Event::TurnBegan { .. } | Event::Forced { .. })
}

fn changes_forces(event: &Event) -> bool {
    matches!(
        event,
        Event::StatChanged { .. }
            | Event::TraitSet { .. }
            | Event::TagChanged { .. }
            | Event::UnitAdded(_)
            | Event::UnitRemoved { .. }
            | Event::UnitReturned { .. }
            | Event::TrackChanged { .. }
            | Event::Rolled(_)
            | Event::Rerolled(_)
            | Event::CardTurned(_)
            | Event::Decided { .. }
            | Event::Acted(_)
    )
}
