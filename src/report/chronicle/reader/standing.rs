//! Moments of how the sides stand: their scores, their ground and whose go it is.

use super::Reader;
use crate::event::{Beat, Event, JOINT};
use crate::lexicon::{VerbKind, lexicon};
use crate::report::chronicle::{ACTIVE, CHANGED, HELD, Moment, Origin, SCORED, TURN};
use crate::report::english;
use crate::rules::{Pairs, Value};
use crate::text::Id;

/// The first words of the verbs of holding that do not say that the ground was won just then.
const KEEPING: [&str; 11] =
    ["be", "control", "garrison", "hang", "have", "hold", "keep", "occupy", "own", "retain", "sit"];

impl Reader {
    pub(super) fn sort_standing(&mut self, event: &Event) {
        let beat = match event {
            Event::Scored { side, from, to, reason } if from != to => {
                let beat = Beat::new(SCORED).by(side).with("from", *from).with("to", *to);
                let beat = beat.with("is_total", self.states_a_total && reason.is_empty());
                beat.with("points", to.saturating_sub(*from)).with("reason", reason.as_str())
            }
            Event::GroundHeld { ground, from, to, by } => {
                let key = |side: &Id| (side.clone(), ground.clone());
                let is_retaken = from != to && to.as_ref().is_some_and(|side| self.once_held.contains(&key(side)));
                self.once_held.extend(from.iter().map(key));
                let (actor, target) = (by.first().or(to.as_ref()).cloned(), from.clone().filter(|_| from != to));
                let beat = Beat { actor, target, ..Beat::new(HELD) }.with("ground", ground);
                let verb = self.absorb_claim(ground, by).map(|verb| english::words(&verb));
                let is_taken = verb.is_some_and(|verb| !KEEPING.contains(&verb.split(' ').next().unwrap_or_default()));
                let beat = beat.with("taken", is_taken);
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

    /// "Able takes the hill" is a deed and then a change of hands. The second tells both, so this leaves only
    /// what befell the actors of the first, and returns its verb.
    fn absorb_claim(&mut self, ground: &str, by: &[Id]) -> Option<Id> {
        let first = self.chronicle.passages.last()?.moments.start;
        let deed = self.chronicle.moments.get_mut(first).filter(|deed| is_claim(deed, ground, by))?;
        (deed.origin, deed.kind, deed.facts) = (Origin::Plain, Id::default(), Pairs::default());
        // Taking it says that they went there.
        deed.actor.iter_mut().chain(&mut deed.partners).for_each(|role| role.moved = false);
        Some(std::mem::replace(&mut deed.what, CHANGED.into()))
    }
}

/// Whether a deed says that these units took or held this ground, and no more.
fn is_claim(deed: &Moment, ground: &str, by: &[Id]) -> bool {
    let remark = deed.facts.get("remark").and_then(Value::as_text).unwrap_or_default();
    // "objectives 1, 2 and 3" is a list, but "the hill, in style" goes on.
    let says_more = remark.split(", ").skip(1).any(|part| part.starts_with(char::is_lowercase));
    deed.origin == Origin::Acted
        && deed.target.is_none()
        && deed.actors().map(|actor| &actor.id).eq(by)
        && lexicon().verbs(&english::words(&deed.what)).any(|(verb, _)| verb.kind == VerbKind::Hold)
        && (["", "it"].contains(&remark) || mentions(remark, ground))
        && !says_more
}

/// "the mill" is the Old Mill, and "obj 2" and "objectives 1 and 2" have objective 2.
fn mentions(remark: &str, ground: &str) -> bool {
    let (remark, ground) = (remark.to_lowercase(), ground.to_lowercase());
    let is_alike = |word: &str| ground.split(' ').any(|own| own.starts_with(word) || word.starts_with(own));
    remark.split_whitespace().filter(|word| *word != "the").any(is_alike)
}
