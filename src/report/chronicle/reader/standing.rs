//! Moments of how the sides stand: their scores, their ground and whose go it is.

use super::Reader;
use crate::event::{Beat, Event, JOINT};
use crate::report::chronicle::{ACTIVE, HELD, Origin, SCORED, TURN};
use crate::rules::Value;
use crate::text::Id;

impl Reader {
    pub(super) fn sort_standing(&mut self, event: &Event) {
        let beat = match event {
            Event::Scored { side, from, to, reason } if from != to => {
                let beat = Beat::new(SCORED).by(side).with("from", *from).with("to", *to);
                beat.with("points", to.saturating_sub(*from)).with("reason", reason.as_str())
            }
            Event::GroundHeld { ground, from, to, by } => {
                let key = |side: &Id| (side.clone(), ground.clone());
                let is_retaken = from != to && to.as_ref().is_some_and(|side| self.once_held.contains(&key(side)));
                self.once_held.extend(from.iter().map(key));
                let (actor, target) = (by.first().or(to.as_ref()).cloned(), from.clone().filter(|_| from != to));
                let beat = Beat { actor, target, ..Beat::new(HELD) }.with("ground", ground);
                beat.with("kept", from == to).with("retaken", is_retaken).with(JOINT, by.iter().collect::<Value>())
            }
            Event::ActiveSet { side: Some(side) } => {
                let is_first = self.chronicle.moments.last().is_some_and(|last| last.is(TURN));
                Beat::new(ACTIVE).by(side).with("goes_first", is_first)
            }
            _ => return,
        };
        self.push(&beat, Origin::Plain);
    }
}
