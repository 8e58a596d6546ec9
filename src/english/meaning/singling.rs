//! Men who are singled out of a unit, whose death is not the unit's.

use super::Scene;
use crate::english::syntax::{Clause, Count, Head, Noun, Object};
use crate::lexicon::{Class, VerbKind};
use crate::state::UnitKind;

impl Scene<'_> {
    /// To kill "the sergeant in Platoon HQ", or "Platoon HQ's radio operator", is to kill one of it.
    pub(super) fn single_out(&mut self, clause: &mut Clause) {
        if !clause.is(VerbKind::Kill) {
            return;
        }
        if self.is_passive(clause) {
            if let [victim] = &mut clause.subject[..]
                && self.could_be_one_man(victim)
                && let Some(home) = victim.owner.take_if(|owner| self.is_whole_body(owner))
            {
                *victim = self.members_of(*home, std::slice::from_ref(victim));
            }
            return;
        }
        let is_victim = |object: &Object| object.is_direct() && self.could_be_one_man(&object.noun);
        let Some(first) = clause.objects.iter().position(is_victim) else { return };
        let end = first + clause.objects[first..].iter().take_while(|object| is_victim(object)).count();
        let is_home =
            |object: &Object| object.follows(&[Class::Where, Class::From]) && self.is_whole_body(&object.noun);
        let home = match clause.objects[end - 1].noun.owner.take_if(|owner| self.is_whole_body(owner)) {
            Some(owner) => *owner,
            None if clause.objects.get(end).is_some_and(is_home) => clause.objects.remove(end).noun,
            None => return,
        };
        let victims: Vec<Noun> = clause.objects[first..end].iter().map(|object| object.noun.clone()).collect();
        clause.objects.drain(first + 1..end);
        clause.objects[first].noun = self.members_of(home, &victims);
    }

    /// A word that is not known may be a "cook", but also the "entirety".
    fn members_of(&mut self, home: Noun, victims: &[Noun]) -> Noun {
        if let Some(stranger) = victims.iter().find(|noun| !self.is_one_person(noun)) {
            self.choices.confirm(format!("Is \"{}\" one of them?", self.head_word(stranger)));
        }
        Noun { count: Some(Count::Exactly(victims.len() as i64)), ..home }
    }

    fn is_one_person(&self, noun: &Noun) -> bool {
        noun.is(Class::Member) || UnitKind::of_word(self.head_word(noun)) == Some(UnitKind::Person)
    }

    fn could_be_one_man(&self, noun: &Noun) -> bool {
        let word = self.head_word(noun);
        let is_each = noun.has(Class::All) || ["every", "each"].contains(&self.words.word(noun.tokens.start));
        let is_many = word.ends_with('s') || word.ends_with("men") || noun.is(Class::Group) || is_each;
        let is_possible = self.is_one_person(noun) || self.words.is_unknown(noun.core.end.wrapping_sub(1));
        noun.head == Head::Common && noun.count.is_none() && is_possible && !is_many && !self.is_last_one(noun)
    }

    fn is_whole_body(&self, noun: &Noun) -> bool {
        noun.count.is_none()
            && matches!(&noun.head, Head::Units { ids, .. } if ids.iter().all(|id| self.is_body_of_men(id)))
    }
}
