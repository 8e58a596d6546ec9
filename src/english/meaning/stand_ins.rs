//! Words that stand in for a unit without naming it: "the crew", "the last three", "the gun".

use super::Scene;
use crate::english::syntax::{Clause, Head, Noun, Object};
use crate::lexicon::{Class, VerbKind, lexicon};
use crate::state::UnitKind;
use crate::text::Id;

impl Scene<'_> {
    /// "The last three" and "the other four", to begin a line, are the unit that the line before was about.
    pub(super) fn speak_for_the_rest(&self, clause: &mut Clause) {
        let is_active =
            clause.is_any(&[VerbKind::Deal, VerbKind::Move, VerbKind::Shoot, VerbKind::Fight, VerbKind::Hit])
                && !clause.is(VerbKind::Kill);
        let [noun] = &mut clause.subject[..] else { return };
        let is_rest =
            noun.tokens.clone().any(|at| ["last", "other", "remaining", "surviving"].contains(&self.words.word(at)));
        let is_unnamed = noun.is_bare_number()
            || noun.head == Head::Common && (noun.is(Class::Member) || noun.is(Class::Troops)) && noun.owner.is_none();
        let recent = self.recent.actors.iter().chain(&self.recent.targets).chain(&self.recent.afflicted);
        if is_active
            && is_rest
            && is_unnamed
            && self.account.focus.mentioned.is_empty()
            && recent.into_iter().any(|id| self.is_many(id))
        {
            (noun.head, noun.count, noun.classes) = (Head::Pronoun(Class::They), None, Default::default());
        }
    }

    /// In notes, "the gun" or "the tank" is the only one on the table.
    pub(super) fn name_by_kind(&self, clause: &mut Clause) {
        let is_hostile = clause.is_any(&[VerbKind::Kill, VerbKind::Shoot, VerbKind::Fight, VerbKind::Hit])
            && self.recent.ahead.is_known();
        let is_plain = |object: &&mut Object| {
            let noun = &object.noun;
            is_hostile
                && (object.is_direct() || object.follows(&[Class::At]))
                && noun.head == Head::Common
                && noun.marks[..] == [Class::Definite]
                && noun.core.len() == 1
                && noun.count.is_none()
                && noun.owner.is_none()
        };
        for Object { noun, .. } in clause.objects.iter_mut().filter(is_plain) {
            let word = self.head_word(noun);
            let kind = UnitKind::of_word(word).filter(|kind| {
                !matches!(kind, UnitKind::Troops | UnitKind::Person)
                    && ["gun", "guns", "tank", "ship", "plane", "monster", "beast"].contains(&word)
            });
            let of_kind = self
                .state
                .units
                .iter()
                .filter(|unit| unit.in_play() && kind.is_some() && self.state.kind_of(unit) == kind);
            let ids: Vec<Id> = of_kind.map(|unit| unit.id.clone()).collect();
            let is_named = self.words.names().any(|(_, name)| name.units == ids);
            if ids.len() == 1 && !is_named {
                (noun.head, noun.classes) = (Head::Units { ids, is_inflected: false }, Default::default());
            }
        }
    }

    /// What a whole crew does or suffers, its tank or ship does: "crew bails out", "killing the pilot".
    pub(super) fn speak_for_crew(&self, clause: &mut Clause) {
        let Some(verb) = &clause.verb else { return };
        let is_harm = verb.is_any(&[VerbKind::Kill, VerbKind::Wound]);
        let is_as_one = verb.is(VerbKind::Recover)
            || is_harm && clause.objects.is_empty()
            || ["bail out", "bail", "abandon ship", "surrender", "eject"].iter().any(|lemma| verb.has_lemma(lemma));
        let is_crew = |noun: &Noun| {
            noun.head == Head::Common && noun.amount().is_none() && ["crew", "pilot"].contains(&self.head_word(noun))
        };
        let focus = &self.account.focus;
        let has_target = !focus.targets.is_empty() || focus.mentioned.is_empty() && !self.recent.targets.is_empty();
        if let [noun] = &mut clause.subject[..]
            && is_as_one
            && is_crew(noun)
        {
            match noun.owner.take_if(|owner| owner.is_unit()) {
                Some(owner) => *noun = *owner,
                None if has_target => (noun.head, noun.classes) = (Head::Pronoun(Class::Defender), Default::default()),
                None => {}
            }
        } else if let ([], [object]) = (&clause.subject[..], &clause.objects[..])
            && is_harm
            && is_crew(&object.noun)
            && object.noun.owner.is_none()
            && !has_target
            && self.current_deed().is_none_or(|deed| deed.verb == "misfire" || !deed.kind.is_attack())
            && !self.says(clause, &["both", "remaining"])
        {
            clause.objects.clear();
            clause.cues.push(Class::Themselves);
        }
    }

    /// "Blue's fire does 1 more", where Blue is burning, is Blue's loss.
    pub(super) fn suffer_own_condition(&self, clause: &mut Clause) {
        let is_dealt = clause.is(VerbKind::Deal) && !clause.has_object(|object| object.noun.is_party());
        let [noun] = &mut clause.subject[..] else { return };
        let word = self.head_word(noun);
        let has_it = |id: &Id| {
            self.state.unit(id).is_some_and(|unit| unit.tags.iter().any(|tag| lexicon().is_same_condition(tag, word)))
        };
        let is_afflicted =
            |owner: &mut Box<Noun>| matches!(&owner.head, Head::Units { ids, .. } if ids.iter().all(has_it));
        if let Some(owner) = noun.owner.take_if(|owner| is_dealt && is_afflicted(owner)) {
            *noun = *owner;
            clause.verb.iter_mut().for_each(|verb| verb.mean("suffers"));
        }
    }

    /// What "the archers on the Tyre"  do, their ship does.
    pub(super) fn speak_for_those_aboard(&self, clause: &mut Clause) {
        let (Some(verb), [noun]) = (&clause.verb, &mut clause.subject[..]) else { return };
        let is_hull =
            |home: &Noun| matches!(&home.head, Head::Units { ids, .. } if ids.iter().all(|id| self.is_one_body(id)));
        let is_crew =
            noun.head == Head::Common && noun.amount().is_none() && noun.stat.is_none() && !noun.is(Class::Part);
        let acts = !verb.has_copula
            && clause.objects.iter().any(|object| object.tokens.start >= verb.tokens.end && object.noun.is_unit());
        let is_home = |home: &Object| {
            ["on", "aboard"].contains(&self.words.word(home.tokens.start))
                && home.tokens.end <= verb.tokens.start
                && is_hull(&home.noun)
        };
        if is_crew && acts && clause.objects.first().is_some_and(is_home) {
            *noun = clause.objects.remove(0).noun;
        }
    }
}
