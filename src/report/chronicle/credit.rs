//! Who has the credit for putting a unit out of play.

use super::{Chronicle, Moment};
use crate::text::Id;

/// The fates that leave nothing of a unit.
pub(in crate::report) const DEATHS: [&str; 4] = ["destroyed", "killed", "shot-down", "sunk"];

impl Chronicle {
    /// Whether the blow that put a unit out of play was this one's own, and not only the last before it gave up.
    pub fn is_plainly_killed(&self, killer: &Id, victim: &Id) -> bool {
        let career = self.careers.get(victim).map_or(&[][..], Vec::as_slice);
        let is_the_blow = |(place, index): (usize, &usize)| {
            let moment = &self.moments[*index];
            let Some(target) = moment.target.as_ref().filter(|target| target.id == *victim) else { return false };
            // "Tarigo fires torpedoes at Mohawk", and on the next line "Mohawk sinks".
            let is_its_end = |next: &usize| {
                let next = &self.moments[*next];
                let fate = next.role(victim).and_then(|role| role.fate.as_deref());
                !moment.is_miss() && next.turn == moment.turn && fate.is_some_and(|fate| DEATHS.contains(&fate))
            };
            moment.is_deed()
                && moment.actors().any(|actor| actor.id == *killer)
                && (target.fate.is_some() || career.get(place + 1).is_some_and(is_its_end))
        };
        let fate = self.end.unit(victim).and_then(|unit| unit.fate.as_deref());
        career.iter().enumerate().any(is_the_blow)
            && fate.is_some_and(|fate| !["scuttled", "surrendered", "fled", "abandoned"].contains(&fate))
    }

    /// Whether a unit ran or gave up in the turn that this one attacked it, with no other attack on it between.
    pub fn is_plainly_cowed(&self, victor: &Id, victim: &Id) -> bool {
        let is_attack = |own: &&Moment| own.is_deed() && own.target.as_ref().is_some_and(|own| own.id == *victim);
        let attack = self.career_of(victim).rfind(is_attack);
        let turn = self.accounts.get(victim).and_then(|account| account.exit.as_ref()).map(|(turn, _)| *turn);
        let fate = self.end.unit(victim).and_then(|unit| unit.fate.as_deref());
        matches!(fate, Some("surrendered" | "fled" | "routed"))
            && attack.is_some_and(|own| {
                Some(own.turn) == turn && !own.is_miss() && own.actors().map(|own| &own.id).eq([victor])
            })
    }

    pub fn has_beaten(&self, victor: &Id, victim: &Id) -> bool {
        self.is_plainly_killed(victor, victim) || self.is_plainly_cowed(victor, victim)
    }

    /// Whether nobody else took any of a unit's strength, so that this one did more than finish it off.
    pub fn is_sole_killer(&self, killer: &Id, victim: &Id) -> bool {
        let career = self.careers.get(victim).into_iter().flatten().map(|index| &self.moments[*index]);
        let mut blows = career.filter(|moment| moment.role(victim).is_some_and(|role| role.lost > 0));
        blows.all(|blow| blow.involves(killer) && blow.partners.is_empty())
    }
}
