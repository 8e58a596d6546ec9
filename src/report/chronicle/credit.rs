//! Who has the credit for putting a unit out of play.

use super::{Chronicle, Moment};
use crate::text::Id;

impl Chronicle {
    /// Whether the blow that put a unit out of play was this one's own, and not only the last before it gave up.
    pub fn is_plainly_killed(&self, killer: &Id, victim: &Id) -> bool {
        let career = self.careers.get(victim).into_iter().flatten().map(|index| &self.moments[*index]);
        let is_the_blow = |moment: &Moment| {
            let is_struck = moment.target.as_ref().is_some_and(|target| target.id == *victim && target.fate.is_some());
            moment.is_deed() && is_struck && moment.actors().any(|actor| actor.id == *killer)
        };
        let fate = self.end.unit(victim).and_then(|unit| unit.fate.as_deref());
        career.into_iter().any(is_the_blow)
            && fate.is_some_and(|fate| !["scuttled", "surrendered", "fled", "abandoned"].contains(&fate))
    }

    /// Whether nobody else took any of a unit's strength, so that this one did more than finish it off.
    pub fn is_sole_killer(&self, killer: &Id, victim: &Id) -> bool {
        let career = self.careers.get(victim).into_iter().flatten().map(|index| &self.moments[*index]);
        let mut blows = career.filter(|moment| moment.role(victim).is_some_and(|role| role.lost > 0));
        blows.all(|blow| blow.involves(killer) && blow.partners.is_empty())
    }
}
