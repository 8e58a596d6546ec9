//! Who does a thing to whom, in the active or the passive.

use super::reference::{Portion, Role};
use super::{Scene, Who};
use crate::english::choices::{Doubt, Step};
use crate::english::syntax::{Clause, Head, Noun, Object};
use crate::lexicon::{Class, Form, VerbKind, lexicon, singular};
use crate::text::Id;

impl Scene<'_> {
    /// Whether the subject is the one that it is done to.
    pub(super) fn is_passive(&self, clause: &Clause) -> bool {
        let Some(verb) = clause.verb.as_ref().filter(|verb| verb.can_be_passive() || verb.senses.is_empty()) else {
            return false;
        };
        let has_agent = clause.has_object(|object| {
            object.follows(&[Class::By]) && !object.noun.is(Class::Ground) && object.noun.count.is_none()
        });
        let is_victim = |noun: &Noun| {
            noun.is_party()
                || noun.is_bare_number()
                || noun.is(Class::Member)
                || noun.count.is_none() && !noun.is(Class::Turn) && !matches!(noun.head, Head::Tag { .. })
                || noun.is(Class::Troops)
        };
        // "shot off roof by the Deputy".
        let is_by_unit = clause.has_object(|object| object.follows(&[Class::By]) && object.noun.is_unit());
        let is_scene = |noun: &Noun| is_by_unit && verb.tokens.len() > 1 && noun.is(Class::Ground);
        let has_victim = clause.has_direct(|noun| is_victim(noun) && !is_scene(noun))
            || clause.has_object(|object| object.noun.is_party() && object.follows(&[Class::At]));
        let is_result = verb
            .senses
            .iter()
            .any(|(verb, _)| matches!(verb.kind, VerbKind::Kill | VerbKind::Wound | VerbKind::Inflict));
        let is_struck = verb.is(VerbKind::Hit)
            && !clause.subject.is_empty()
            && self.current_deed().is_none()
            && clause.subject.iter().all(|noun| noun.count.is_none() || verb.is_lethal());
        match () {
            () if verb.senses.iter().any(|(verb, form)| verb.kind == VerbKind::Fight && *form == Form::State)
                || verb.has_form(Form::State) && verb.is(VerbKind::Fight) && !has_agent =>
            {
                false
            }
            () if verb.has_copula || has_agent && !has_victim => true,
            () => !has_victim && (is_result || is_struck),
        }
    }

    /// Who did it and to whom, taken out of the clause. Either may be missing.
    pub(super) fn parties(&mut self, clause: &mut Clause) -> Step<(Who, Vec<Portion>)> {
        if self.is_passive(clause) {
            let victims = self.sufferers(clause)?;
            return Ok((self.agent(clause, &victims)?, victims));
        }
        let doer = self.doer(clause)?;
        let doers = match &doer {
            Who::Units(ids) => ids.clone(),
            Who::Side(side) => vec![side.clone()],
            _ => Vec::new(),
        };
        let mut victims = Vec::new();
        for noun in self.take_victims(clause, &doers)? {
            victims.extend(self.portions(&noun, Role::Foe(&doers))?);
        }
        Ok((doer, victims))
    }

    /// Who or what is named after "by" or "from".
    pub(super) fn agent(&mut self, clause: &mut Clause, victims: &[Portion]) -> Step<Who> {
        let ids: Vec<Id> = victims.iter().map(|(id, _)| id.clone()).collect();
        let is_party = |noun: &Noun| noun.is_party() || noun.owner.as_ref().is_some_and(|owner| owner.is_party());
        let is_source = |object: &Object| {
            object.follows(&[Class::By, Class::From, Class::To])
                || object.follows(&[Class::At, Class::With])
                    && clause.is_any(&[VerbKind::Lose, VerbKind::Take])
                    && object.noun.is_party()
        };
        let is_fought = |object: &Object| {
            object.follows(&[Class::With]) && self.says(clause, &["combat", "melee", "fight", "collision", "duel"])
        };
        let sources: Vec<bool> = clause
            .objects
            .iter()
            .map(|object| is_party(&object.noun) && (is_source(object) || is_fought(object)))
            .collect();
        let mut is_next = sources.into_iter();
        let agents: Vec<Noun> =
            clause.objects.extract_if(.., |_| is_next.next() == Some(true)).map(|object| object.noun).collect();
        if !agents.is_empty() {
            return self.who(&agents, Role::Foe(&ids));
        }
        // "killed by its shrapnel" is the doing of whoever has just acted.
        let actors = &self.account.focus.actors;
        let is_theirs = |object: &Object| {
            object.follows(&[Class::By])
                && object.noun.has(Class::Its)
                && (object.noun.is(Class::Weapon) || object.noun.is(Class::Cause))
        };
        if !actors.is_empty()
            && !actors.iter().any(|actor| ids.iter().any(|id| self.are_friends(id, actor)))
            && !clause.take(is_theirs).is_empty()
        {
            return Ok(Who::Units(actors.clone()));
        }
        let is_cause = |object: &Object| match object.preposition {
            _ if object.noun.count.is_some() || !matches!(object.noun.head, Head::Common | Head::Stranger) => false,
            None if object.noun.stat.is_some() && object.noun.amount().is_some() => false,
            Some(Class::By) => true,
            Some(Class::From | Class::To) => {
                !object.noun.is(Class::Ground) && !object.noun.is(Class::Part) || object.noun.is(Class::Cause)
            }
            _ => object.noun.is(Class::Cause),
        };
        Ok(clause.take(is_cause).into_iter().next().map_or(Who::Nobody, |cause| Who::Thing(Box::new(cause))))
    }

    fn take_victims(&self, clause: &mut Clause, doers: &[Id]) -> Step<Vec<Noun>> {
        let is_foe = |noun: &Noun| match &noun.head {
            Head::Units { ids, .. } => ids.iter().any(|id| !doers.iter().any(|doer| self.are_friends(id, doer))),
            _ => false,
        };
        let is_party = |noun: &Noun| {
            let is_own_weapon = noun.has(Class::Its) && noun.owner.is_none();
            (noun.is_party() && noun.head != Head::Player && !is_own_weapon)
                || noun.owner.as_ref().is_some_and(|owner| owner.is_unit())
        };
        let is_rest = |noun: &Noun| {
            noun.head == Head::Elided
                && noun.count.is_none()
                && (noun.has(Class::All) || noun.has(Class::Remnant) || noun.has(Class::Adjective))
        };
        let ways: [&dyn Fn(&Object) -> bool; 5] = [
            &|object| object.is_direct() && is_foe(&object.noun) && !object.noun.has(Class::Its),
            &|object| object.follows(&[Class::At]) && is_party(&object.noun),
            &|object| object.is_direct() && (is_party(&object.noun) || is_rest(&object.noun)),
            &|object| object.follows(&[Class::To, Class::Of]) && is_party(&object.noun),
            &|object| object.follows(&[Class::With, Class::From, Class::Where, Class::For]) && is_foe(&object.noun),
        ];
        if let Some(way) = ways.iter().find(|way| clause.has_object(way)) {
            // "shoots Ox and at Needle": each way of naming a foe counts.
            let is_also_aimed_at = |object: &Object| object.follows(&[Class::At]) && is_foe(&object.noun);
            let victims = clause.take(|object| way(object) || is_also_aimed_at(object));
            let stranger = clause.objects.iter().find(|object| {
                ["and", "&"].contains(&self.words.word(object.tokens.start)) && self.could_be_a_unit(&object.noun)
            });
            return stranger.map_or(Ok(victims), |object| Err(self.no_such_unit(&object.noun)));
        }
        let is_aimed_at = |object: &&Object| {
            object.is_direct()
                || object.follows(&[Class::At, Class::To])
                    && (object.noun.has(Class::Definite)
                        || !object.noun.classes.is_empty()
                        || object.noun.head == Head::Stranger
                        || object.follows(&[Class::At]))
        };
        let stranger = clause.objects.iter().filter(is_aimed_at).find(|object| {
            let is_crew = (object.noun.is(Class::Group)
                || object.noun.is(Class::Member) && self.says(clause, &["last"]))
                && (object.noun.has(Class::Definite) || object.noun.has(Class::All))
                && object.noun.core.len() == 1
                && !self.account.focus.targets.is_empty();
            // Beside names in capitals, and with no figure at stake, "the safe" is only a thing.
            let is_thing = object.noun.head == Head::Common
                && object.noun.classes.is_empty()
                && !self.head_word(&object.noun).ends_with('s')
                && object.is_direct()
                && clause.is(VerbKind::Hit)
                && !clause.is(VerbKind::Kill)
                && self.words.tokens[0].capital
                && !self.has_harm_in_it();
            // "fires at the searchlights and hits Kurama".
            let is_foe_named = self.words.names().any(|(at, name)| {
                at > clause.tokens.end
                    && self.words.word(clause.tokens.end) == "and"
                    && name.units.iter().any(|id| doers.iter().all(|doer| !self.are_friends(id, doer)))
            });
            let is_thing =
                is_thing || is_foe_named && object.noun.head == Head::Common && object.noun.classes.is_empty();
            self.could_be_a_unit(&object.noun)
                && !is_thing
                && !is_crew
                && object.noun.amount().is_none_or(|_| !object.noun.is(Class::Member) && !object.noun.is(Class::Troops))
        });
        let are_opposed = doers.iter().any(|id| !self.are_friends(id, &doers[0]));
        stranger.filter(|_| !are_opposed).map_or(Ok(Vec::new()), |object| Err(self.no_such_unit(&object.noun)))
    }

    fn has_harm_in_it(&self) -> bool {
        let words = self.words;
        let is_harm =
            |at| words.verbs(at).is_some_and(|(_, senses)| senses.iter().any(|(verb, _)| verb.kind.leaves_a_result()));
        (0..words.len()).any(|at| {
            words.number(at).is_some() && words.name(at).is_none()
                || words.has(at, Class::counts_harm) && words.verbs(at).is_none()
                || is_harm(at)
        })
    }

    /// Whether a noun that names no unit sounds as though it should.
    pub(super) fn could_be_a_unit(&self, noun: &Noun) -> bool {
        let is_unknown = noun.classes.is_empty()
            && noun.stat.is_none()
            && noun.core.clone().all(|at| self.words.is_unknown(at))
            && !noun.has(Class::Its);
        let is_troops = (noun.is(Class::Troops) || noun.is(Class::Group)) && !noun.is(Class::Ground)
            || noun.is(Class::Member) && noun.has(Class::Definite) && !noun.is(Class::Distance);
        noun.head == Head::Stranger || (noun.head == Head::Common && (is_unknown || is_troops))
    }

    /// Records that `doer` did this to `victims`, unless the line has said as much already.
    pub(super) fn engage(&mut self, doer: &Who, verb: &str, kind: VerbKind, victims: &[Id]) -> Step {
        let actors = match doer {
            Who::Units(ids) => ids.clone(),
            Who::Side(side) => vec![side.clone()],
            Who::Thing(noun) => return self.blame(noun, victims),
            Who::Nobody | Who::Player => {
                if self.account.focus.targets.is_empty() {
                    self.account.focus.targets = victims.to_vec();
                }
                return Ok(());
            }
        };
        let is_result = !kind.is_attack() || kind == VerbKind::Hit;
        let focus = &self.account.focus;
        let is_harmless = self.current_deed().is_some_and(|deed| deed.targets.is_empty() && !deed.kind.is_attack());
        let is_same = focus.actors == actors
            && victims.iter().all(|id| focus.targets.contains(id))
            && !(is_harmless && matches!(kind, VerbKind::Hit | VerbKind::Deal));
        let is_reply = focus.targets == actors
            && focus.actors == victims
            && self.current_deed().is_some_and(|deed| deed.kind == VerbKind::Fight);
        let is_last = focus.deed.is_some_and(|place| place + 1 == self.account.statements.len());
        let lacks_target = is_last
            && self
                .current_deed()
                .is_some_and(|deed| deed.actors == actors && deed.targets.is_empty() && deed.kind.is_attack());
        if lacks_target && !victims.is_empty() {
            self.account.focus.targets = victims.to_vec();
            self.revise_deed().into_iter().for_each(|deed| deed.targets = victims.to_vec());
        }
        if !(is_result && self.current_deed().is_some() && (is_same || is_reply || lacks_target)) {
            if let Some(friend) = victims
                .iter()
                .find(|id| actors.iter().any(|actor| self.are_friends(id, actor)))
                .filter(|_| (kind.is_attack() || kind.is_harm()) && !self.is_owned_up_to())
            {
                self.choices.confirm(format!("{} is on the same side. Is that right?", self.state.name_of(friend)));
            }
            self.begin_deed(
                actors,
                verb,
                if kind == VerbKind::Heal || kind.is_attack() { kind } else { VerbKind::Hit },
                victims.to_vec(),
                String::new(),
            );
        }
        Ok(())
    }

    /// Whether the sentence admits to harming its own side.
    fn is_owned_up_to(&self) -> bool {
        (0..self.words.len()).any(|at| {
            ["mistake", "accident", "accidentally", "own", "friendly", "blue"].contains(&self.words.word(at))
                || self.words.word(at).starts_with("colli")
        })
    }

    /// Something that is not a unit does it. If it sounds like a unit, its name may be mistaken.
    pub(super) fn blame(&mut self, cause: &Noun, victims: &[Id]) -> Step {
        if cause.count.is_some() && cause.counts_harm() && !cause.is(Class::Hits) {
            return Err(self.unused(cause));
        }
        let is_hazard = cause.head == Head::Common
            && cause.classes.is_empty()
            && ["from", "to", "by"].contains(&self.words.word(cause.tokens.start.wrapping_sub(1)))
            && (self.words.text.contains(char::is_uppercase) || self.words.word(cause.tokens.start - 1) != "by")
            && crate::state::UnitKind::of_word(self.head_word(cause)).is_none();
        let is_anonymous = is_hazard
            || (cause.has(Class::Its) || self.typed(cause) == "crew") && cause.owner.is_none()
            || victims.len() > 1
            || cause.has(Class::Indefinite) && cause.head != Head::Stranger
            || cause.is(Class::Cause);
        let is_gun = cause.is(Class::Weapon)
            && !lexicon().family("missiles").contains(&singular(self.head_word(cause)))
            && (self.head_word(cause).ends_with('s')
                || ["gun", "cannon", "mg", "bazooka"].contains(&self.head_word(cause)));
        if (self.could_be_a_unit(cause) || is_gun) && !is_anonymous {
            self.choices.confirm(self.no_such_unit(cause).0);
        }
        if self.typed(cause).to_lowercase().starts_with("return ") {
            return Err(Doubt(format!("Whose is \"{}\", and at whom?", self.typed(cause))));
        }
        let is_weapon_in_hand = cause.is(Class::Weapon) && self.current_deed().is_some();
        self.account.focus.cause = (!is_weapon_in_hand).then(|| self.typed(cause).to_owned());
        if !victims.is_empty() && !is_weapon_in_hand {
            self.account.focus.targets = victims.to_vec();
        }
        Ok(())
    }
}
