//! Puts a clause in its plainest form, where English has several ways to say one thing.

use super::Scene;
use crate::english::syntax::{Clause, Head, Link, Mood, Noun};
use crate::lexicon::lexicon;
use crate::lexicon::{Class, Form, VerbKind};
use crate::text::Id;

impl Scene<'_> {
    pub(super) fn rephrase(&mut self, clause: &mut Clause) {
        // "All this left them shaken" is nobody's doing.
        clause
            .subject
            .retain(|noun| !["all this", "all that"].contains(&self.words.joined(noun.tokens.clone()).as_str()));
        // "Doug and his dog" are Doug.
        if clause.subject.first().is_some_and(Noun::is_unit) {
            clause.subject.retain(|noun| noun.head != Head::Common || !noun.has(Class::Its) || noun.owner.is_some());
        }
        // "25 damage, own heat 14".
        let is_own = |noun: &Noun| noun.stat.is_some() && self.words.word(noun.tokens.start) == "own";
        clause.cues.extend(clause.subject.iter().any(is_own).then_some(Class::Themselves));
        self.speak_for_the_rest(clause);
        self.speak_for_crew(clause);
        self.suffer_own_condition(clause);
        self.make_active(clause);
        self.unwrap_totals(clause);
        self.unwrap_existence(clause);
        self.turn_about(clause);
        self.let_units_act(clause);
        self.lead_against(clause);
        self.credit_the_source(clause);
        self.attack_from(clause);
        self.come_under_fire(clause);
        self.unwrap_leaving(clause);
        self.give_level(clause);
        self.pit_together(clause);
        self.aim_at_owner(clause);
        self.plain_verb(clause);
        self.place_marker(clause);
        self.count_one(clause);
        self.man_the_guns(clause);
        self.count_ammo(clause);
        self.forget_feelings(clause);
        deny(clause);
    }

    /// "The last three" and "the other four", to begin a line, are the unit that the line before was about.
    fn speak_for_the_rest(&self, clause: &mut Clause) {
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

    /// What a whole crew does or suffers, its tank or ship does: "crew bails out", "killing the pilot".
    fn speak_for_crew(&self, clause: &mut Clause) {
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
        {
            clause.objects.clear();
            clause.cues.push(Class::Themselves);
        }
    }

    /// "Blue's fire does 1 more", where Blue is burning, is Blue's loss.
    fn suffer_own_condition(&self, clause: &mut Clause) {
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

    /// "I'm gutted" and "that hurt" befall no unit.
    fn forget_feelings(&self, clause: &mut Clause) {
        let (Some(verb), [subject], objects) = (&clause.verb, &clause.subject[..], &clause.objects) else { return };
        let is_of_event = subject.tokens.len() == 1
            && self.head_word(subject) == "that"
            && !verb.has_copula
            && (objects.is_empty() || verb.is(VerbKind::Move))
            && objects
                .iter()
                .all(|object| !object.noun.is_unit() && object.noun.count.is_none() && !object.noun.is(Class::Ground));
        let is_mood = ["furious", "angry", "gutted", "nervous", "drunk", "sick"].contains(&self.verb_word(clause))
            && !subject.is_party()
            && subject.owner.is_none();
        if (subject.head == Head::Player && verb.has_copula || is_mood) && objects.is_empty() || is_of_event {
            clause.clear();
        }
    }

    /// "A shaken marker goes on the Knights".
    fn place_marker(&self, clause: &mut Clause) {
        // "Stun on Iron Man".
        let is_named = clause.subject.is_empty()
            && clause.verb.as_ref().is_some_and(|verb| {
                verb.tokens == (0..1)
                    && verb.has_form(Form::Base)
                    && verb.senses.iter().all(|(verb, _)| verb.kind == VerbKind::Inflict)
            });
        if let Some(stat) =
            self.words.stat(0).filter(|_| is_named && clause.objects.iter().all(|object| object.follows(&[Class::At])))
        {
            clause.verb = None;
            clause.subject.push(Noun::of_stat(0..1, Some(stat.clone())));
            return;
        }
        if let [target] = &mut clause.objects[..]
            && is_named
            && target.noun.is_unit()
            && target.follows(&[Class::At])
        {
            target.preposition = None;
        }
        let is_marker = matches!(&clause.subject[..], [noun] if self.is_marker(noun) && noun.count.is_none());
        let is_placed = clause.is_any(&[VerbKind::Move, VerbKind::Deal]) && clause.mood() == Mood::Fact;
        if is_marker
            && is_placed
            && clause.has_object(|object| object.noun.is_unit() && object.follows(&[Class::At, Class::To]))
        {
            clause.verb = None;
        }
    }
}

/// "nobody runs away", "none of them wound" and "is pinned no longer" deny their verbs.
fn deny(clause: &mut Clause) {
    let has_nobody = clause.subject.first().is_some_and(|noun| {
        noun.has(Class::No)
            && (!noun.is(Class::Army) || clause.is_any(&[VerbKind::Lose, VerbKind::Take, VerbKind::Flee]))
    });
    let is_to_nobody =
        clause.is(VerbKind::Inflict) && clause.has_direct(|noun| noun.head == Head::Elided && noun.has(Class::No));
    if let Some(verb) = clause.verb.as_mut().filter(|_| is_to_nobody) {
        verb.mood = Mood::Failed;
    }
    let is_denied_late = clause.has(Class::Not) && clause.objects.is_empty();
    let is_ground_verb = clause.is(VerbKind::Hold);
    if let Some(verb) = clause.verb.as_mut().filter(|verb| verb.mood == Mood::Fact && !is_ground_verb) {
        let is_idle = !verb.senses.iter().any(|(verb, _)| verb.kind.leaves_a_result() || verb.kind.is_attack())
            && clause.objects.iter().all(|object| object.noun.count.is_none())
            && clause.link == Link::Start;
        if has_nobody
            && is_idle
            && !verb.is_any(&[VerbKind::Save, VerbKind::Win, VerbKind::Score, VerbKind::Lose, VerbKind::Take])
        {
            // "Nobody went near the Guards" tells of no deed.
            clause.clear();
        } else if has_nobody && !verb.is(VerbKind::Save) && !verb.is(VerbKind::Win) {
            verb.mood = Mood::Failed;
            clause.subject.clear();
        } else if is_denied_late {
            verb.mood = Mood::Denied;
            clause.cues.retain(|cue| *cue != Class::Not);
        }
    }
}
