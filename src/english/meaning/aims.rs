//! The target of an attack that names none: "Borin smashes 2 more", "pours in another broadside".

use super::Scene;
use crate::lexicon::Class;
use crate::text::Id;

const MORE_OF_THE_SAME: [&str; 7] = ["again", "another", "more", "last", "rest", "remaining", "second"];
const IN_REPLY: [&str; 9] =
    ["back", "returns", "return", "returned", "replies", "reply", "replied", "retaliates", "retaliate"];

impl Scene<'_> {
    /// The one enemy that the rest of the sentence, or the play before it, leaves these attackers.
    pub(super) fn evident_target(&self, attackers: &[Id]) -> Option<Id> {
        let attacker = attackers.first()?;
        let is_foe = |id: &&Id| self.is_in_play(id) && !self.are_friends(id, attacker);
        let says = |wanted: &[&str]| (0..self.words.len()).any(|at| wanted.contains(&self.words.word(at)));
        let only = |mut ids: Vec<&Id>| {
            ids.dedup();
            ids.pop().filter(|_| ids.is_empty()).cloned()
        };
        let named: Vec<&Id> = self
            .words
            .names()
            .filter(|(_, name)| name.side.is_none())
            .flat_map(|(_, name)| &name.units)
            .filter(is_foe)
            .collect();
        if !named.is_empty() {
            return only(named);
        }
        // "2 more" are of those who have just been hurt, and "another volley" is for its own last target.
        let is_own_repeat = says(&["again"])
            || (0..self.words.len()).any(|at| {
                self.words.is(at, Class::Weapon).is_some()
                    && at > 0
                    && MORE_OF_THE_SAME.contains(&self.words.word(at - 1))
            });
        let earlier = match () {
            () if says(&IN_REPLY) => self.recent.attacker_of(attacker).filter(is_foe).cloned(),
            () if is_own_repeat => self.recent.target_of(attacker).filter(is_foe).cloned(),
            () if says(&MORE_OF_THE_SAME) || says(&["one"]) => {
                let among = |ids: &[Id]| only(ids.iter().filter(is_foe).filter(|id| self.is_many(id)).collect());
                among(&self.recent.targets)
                    .or_else(|| among(&self.recent.afflicted))
                    .or_else(|| among(&self.recent.actors))
            }
            () => None,
        };
        let fought: Vec<&Id> = self.recent.targets.iter().chain(&self.recent.actors).collect();
        let opponent = || only(fought.iter().copied().filter(is_foe).collect()).filter(|_| fought.contains(&attacker));
        let pointed_to = || {
            only(fought.iter().copied().filter(is_foe).collect())
                .filter(|_| says(&["their", "them", "it", "him", "his", "her"]))
        };
        let usual = || only(self.recent.opponents_of(attacker).filter(is_foe).collect());
        earlier
            .or_else(opponent)
            .or_else(pointed_to)
            .or_else(usual)
            .or_else(|| only(self.state.units.iter().map(|unit| &unit.id).filter(is_foe).collect()))
    }
}
