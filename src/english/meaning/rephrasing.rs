//! Puts a clause in its plainest form, where English has several ways to say one thing.

use super::Scene;
use crate::english::syntax::{Clause, Head, Link, Mood, Noun};
use crate::lexicon::{Class, Form, VerbKind};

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
        self.name_by_kind(clause);
        self.speak_for_crew(clause);
        self.speak_for_those_aboard(clause);
        self.suffer_own_condition(clause);
        self.make_active(clause);
        self.unwrap_totals(clause);
        self.unwrap_existence(clause);
        self.turn_about(clause);
        self.deploy(clause);
        self.let_units_act(clause);
        self.lead_against(clause);
        self.credit_the_source(clause);
        self.attack_from(clause);
        self.come_under_fire(clause);
        self.unwrap_leaving(clause);
        self.name_survivors(clause);
        self.give_level(clause);
        self.pit_together(clause);
        self.aim_at_owner(clause);
        self.plain_verb(clause);
        self.place_marker(clause);
        self.count_one(clause);
        self.single_out(clause);
        self.man_the_guns(clause);
        self.count_ammo(clause);
        self.forget_feelings(clause);
        deny(clause);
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
