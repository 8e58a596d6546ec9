//! Tests without dice and re-rolls, which are both told as the roll that they come to.

use super::Reader;
use crate::event::{Beat, Rolled};
use crate::report::chronicle::{Moment, Origin, ROLL};
use crate::rules::Value;

impl Reader {
    pub(super) fn push_test(&mut self, beat: &Beat) {
        let Some((name, outcome)) = beat.as_test() else { return };
        let key = name.strip_suffix(" test").unwrap_or(name).into();
        let test = Rolled { key, actor: beat.actor.clone(), outcome: Some(outcome.into()), ..Rolled::default() };
        self.push_roll(&Beat { what: ROLL.into(), ..beat.clone() }, test);
    }

    /// The new roll takes the place of the old, unless something has already come of that.
    pub(super) fn reroll(&mut self, now: &Rolled) {
        let is_open = |moment: &&mut Moment| {
            let is_same = moment.rolls.last().is_some_and(|old| old.key == now.key && old.actor == now.actor);
            is_same && moment.roles().all(|role| role.changes.is_empty() && role.gained.is_empty())
        };
        let Some(moment) = self.chronicle.moments.last_mut().filter(is_open) else {
            return self
                .push_roll(&Beat { actor: now.actor.clone(), ..Beat::new(ROLL) }.with("rerolled", true), now.clone());
        };
        moment.rolls.pop();
        moment.rolls.push(now.clone());
        moment.facts.set(&"rerolled".into(), Value::Flag(true));
        self.extend_passage();
    }

    fn push_roll(&mut self, beat: &Beat, roll: Rolled) {
        self.early_rolls.push(roll);
        self.push(beat, Origin::Plain);
    }
}
