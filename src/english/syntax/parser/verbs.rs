//! Finds a clause's verb, among words that could as well be nouns.

use super::{LONGEST_PARTICLE, Parser};
use crate::english::syntax::clause::{Link, Object};
use crate::english::syntax::noun::{Head, Noun, noun};
use crate::english::syntax::predicate::{Predicate, has_amount, predicate};
use crate::lexicon::{Class, Form, VerbKind, lexicon};

impl Parser<'_> {
    /// The verb that these words make of the clause's own: "wipes them" and "out".
    fn completed_verb(&self, at: usize) -> Option<(usize, Predicate)> {
        let words = self.words;
        let verb = self.clause.verb.as_ref().filter(|_| self.clause.objects.iter().any(Object::is_direct))?;
        (at + 1..=(at + LONGEST_PARTICLE).min(words.len())).rev().find_map(|end| {
            let phrase = format!("{} {}", words.joined(verb.tokens.clone()), words.joined(at..end));
            let mut senses: Vec<_> = lexicon().verbs(&phrase).collect();
            senses.retain(|(verb, _)| {
                (verb.kind == VerbKind::Reach) == has_amount(words, end)
                    || end == at + 1 && verb.kind != VerbKind::Reach
            });
            // "takes a wound back" retakes nothing.
            senses.retain(|(verb, _)| {
                verb.kind != VerbKind::Hold
                    || !self.clause.has_direct(|noun| noun.counts_harm() || noun.is_bare_number())
            });
            let is_preposition = words.has(end - 1, Class::is_preposition)
                && !senses.iter().any(|(verb, _)| verb.kind == VerbKind::Reach);
            let has_own_object = is_preposition && noun(words, end, false).is_some();
            let cuts_idiom = end > at + 1 && words.classes(end - 1).0 > end;
            (!senses.is_empty() && !cuts_idiom && !has_own_object && words.classes(at).0 <= end)
                .then(|| (end, Predicate { senses, ..verb.clone() }))
        })
    }

    pub(super) fn completes_verb(&self, at: usize) -> bool {
        self.completed_verb(at).is_some()
    }

    pub(super) fn rest_of_verb(&mut self) -> bool {
        let follows_object =
            self.clause.objects.last().is_some_and(|object| object.is_direct() && object.tokens.end == self.at);
        let Some((end, verb)) = self.completed_verb(self.at).filter(|_| follows_object) else { return false };
        self.clause.cues.extend(self.words.is(self.at, Class::Back).map(|_| Class::Back));
        self.clause.verb = Some(verb);
        self.at = end;
        true
    }

    pub(super) fn verb(&mut self) -> bool {
        let (words, at) = (self.words, self.at);
        let after_subject = self.follows_subject()
            && self.clause.objects.is_empty()
            && self.clause.subject.iter().any(|noun| noun.is_party() || noun.head == Head::Stranger);
        // "walks down to the deck".
        if words.joined(at..at + 2) == "down to" && self.clause.is(VerbKind::Move) && !has_amount(words, at + 2) {
            return false;
        }
        let is_arrow = self.points_at_target(at).then(|| Predicate::implied("vs", at));
        let Some(verb) = is_arrow.or_else(|| predicate(words, at, after_subject)) else { return false };
        if verb.tokens.start == at && self.is_noun_instead(&verb) {
            return false;
        }
        if verb.tokens.start == at && self.is_out_of_step(&verb) {
            let last = self.clause.objects.last_mut().filter(|last| last.tokens.end == at);
            last.into_iter().for_each(|last| last.tokens.end = verb.tokens.end);
            self.at = verb.tokens.end;
            return true;
        }
        let has_tail = |noun: &Noun| {
            noun.count.is_some()
                && self.clause.objects.last().is_some_and(|last| {
                    last.tokens.start >= noun.tokens.end
                        && !(noun.is(Class::Member)
                            && last.follows(&[Class::From, Class::Where])
                            && (verb.has_copula || verb.is(VerbKind::Perish)))
                })
        };
        if self.clause.verb.is_some() || self.clause.subject.iter().any(has_tail) || self.has_fragment_before(&verb) {
            let subject = self.subject_run_on(&verb);
            self.begin(Link::Pause, subject.first().map_or(at, |noun| noun.tokens.start));
            self.clause.subject = subject;
            // "Able into the Grenadiers both lose 2".
            if self.clause.subject.is_empty() && words.word(at - 1) == "both" && verb.counts() {
                self.clause.tokens.start = at - 1;
                self.clause.subject.push(Noun {
                    tokens: at - 1..at,
                    marks: [Class::All].into_iter().collect(),
                    ..Noun::at(at)
                });
            }
        }
        self.at = verb.tokens.end;
        self.clause.verb = Some(verb);
        true
    }

    /// The "bolt" of "casts elemental bolt at" is no verb, since it does not agree with "casts".
    fn is_out_of_step(&self, verb: &Predicate) -> bool {
        let is_ground = self.words.is(verb.tokens.start, Class::Ground).is_some();
        let is_base =
            verb.senses.iter().all(|(sense, form)| *form == Form::Base && (is_ground || !sense.kind.is_harm()));
        let is_inflected =
            self.clause.verb.as_ref().is_some_and(|own| !own.has_form(Form::Base) || own.has_lemma("cast"));
        let has_figure = self.noun_here(verb.tokens.end).is_some_and(|noun| noun.count.is_some() || noun.is_unit());
        let follows_unit =
            self.clause.objects.last().is_some_and(|last| last.noun.is_unit() || last.noun.count.is_some());
        verb.tokens.len() == 1 && !verb.senses.is_empty() && is_base && is_inflected && !has_figure && !follows_unit
    }

    /// "Pike 2 dmg poisoned" is a fragment and then a verb.
    fn has_fragment_before(&self, verb: &Predicate) -> bool {
        self.clause.objects.last().is_some_and(|object| {
            object.is_direct() && (object.noun.count.is_some() || object.noun.is_party())
                || self.words.word(object.tokens.start) == "into"
                    && object.noun.is_unit()
                    && self.clause.subject.iter().any(Noun::is_unit)
        }) && !verb.is(VerbKind::Reach)
    }

    /// Whether a word that could be a verb is a noun here: "takes fire", "turn 3", "passes test".
    fn is_noun_instead(&self, verb: &Predicate) -> bool {
        let (words, at) = (self.words, self.at);
        let Some(noun) = self.noun_here(at).filter(|noun| noun.tokens.end >= verb.tokens.end) else { return false };
        let end = noun.tokens.end;
        let is_short = end == verb.tokens.end;
        // "for Reactor and Pad".
        if words.is_proper(at) && noun.is(Class::Ground) && verb.has_form(Form::Base) {
            return true;
        }
        let has_object =
            self.noun_here(verb.tokens.end).is_some_and(|object| object.is_party() || object.count.is_some());
        let is_level = noun.stat.is_some()
            && verb.has_form(Form::Base)
            && !verb.counts()
            && !verb.is_any(&[VerbKind::Hit, VerbKind::Shoot]);
        let is_shorthand = noun.count.is_some() && (words.number(verb.tokens.end).is_none() || is_level);
        let subject_is_side = self.clause.subject.iter().all(|noun| matches!(noun.head, Head::Side { .. }));
        // "lost to the triarii counterattack".
        let follows_source = self
            .clause
            .objects
            .last()
            .is_some_and(|last| !last.is_direct() && last.noun.is_unit() && last.tokens.end == at);
        if follows_source
            && verb.has_form(Form::Base)
            && !has_object
            && (noun.is(Class::Combat) || noun.is(Class::Cause))
        {
            return true;
        }
        if self.follows_subject() {
            let is_turn = subject_is_side && noun.is(Class::Turn);
            return is_shorthand || is_turn || (noun.stat.is_some() && !verb.is_transitive() && !verb.counts());
        }
        if let Some(own) = self.clause.verb.as_ref().filter(|_| self.clause.objects.is_empty()) {
            // "disordered crossing the ditch".
            let says_how = verb.has_form(Form::Ing)
                && own.can_be_passive()
                && (own.is(VerbKind::Inflict) || own.is(VerbKind::Kill));
            let is_result = verb.has_form(Form::State) || verb.is(VerbKind::Miss) || words.word(at) == "hits";
            let is_told = says_how || is_result || has_object && verb.has_form(Form::Present);
            return own.tokens.end == at && !is_told;
        }
        let leads_a_clause = predicate(words, end, false)
            .is_some_and(|next| !next.has_form(Form::Base) || next.tokens.start > end)
            && !verb.has_form(Form::Present)
            && !verb.has_form(Form::State);
        let is_first = self.done.is_empty() && self.clause.is_empty();
        // "Canister from the guns".
        if is_first
            && (noun.stat.is_some() && noun.owner.is_some()
                || noun.is(Class::Ground) && (end..end + 3).any(|next| words.word(next) == "held"))
        {
            return true;
        }
        if is_first
            && verb.has_form(Form::Base)
            && (noun.is(Class::Weapon) || noun.is(Class::Cause))
            && words.word(end) == "from"
        {
            return true;
        }
        is_shorthand
            || noun.is(Class::Turn) && (!noun.labels.is_empty() || is_short && !has_object && is_first)
            || (!has_object && (leads_a_clause || (!is_short && !verb.has_form(Form::Present) && noun.is(Class::Test))))
    }

    /// Takes back the last noun if it is the subject of a verb that follows with no punctuation.
    fn subject_run_on(&mut self, verb: &Predicate) -> Vec<Noun> {
        let clause = &mut self.clause;
        let Some((last, earlier)) = clause.objects.split_last() else { return Vec::new() };
        let is_wanted_here = match (&clause.verb, &last.noun) {
            (Some(own), noun)
                if own.has_lemma("leave") && noun.is_unit() && last.is_direct() && verb.is(VerbKind::Become) =>
            {
                false
            }
            (_, noun) if !last.is_direct() || verb.has_form(Form::Ing) || matches!(noun.head, Head::Pair { .. }) => {
                true
            }
            (Some(own), noun) if noun.count.is_some() => {
                let has_amount = earlier.iter().any(|object| object.noun.count.is_some());
                let takes_count = verb.is_any(&[VerbKind::Perish, VerbKind::Flee, VerbKind::Miss])
                    || verb.has_copula
                    || (verb.is(VerbKind::Hit) && noun.is_bare_number());
                (own.counts() && !has_amount) || !takes_count
            }
            (Some(own), noun) if noun.is_party() => {
                let is_state = own.has_copula
                    || own.senses.iter().all(|(_, form)| *form == Form::State)
                        && own.is(VerbKind::Kill)
                        && !clause.subject.is_empty();
                let is_preamble = clause.subject.is_empty()
                    && self.done.iter().all(|before| before.subject.is_empty())
                    && own.has_form(Form::Base)
                    && !own.has_form(Form::Past)
                    && (verb.has_form(Form::Present) || verb.has_form(Form::State) && verb.is(VerbKind::Fight));
                let is_mutual = clause.subject.len() > 1
                    && own.senses.iter().any(|(verb, _)| {
                        ["trade", "exchange"].iter().any(|start| verb.lemma.starts_with(start))
                            || verb.lemma.ends_with("it out")
                    });
                own.is_transitive()
                    && !is_state
                    && !is_preamble
                    && !is_mutual
                    && !earlier.iter().any(|object| object.noun.is_party())
            }
            (None, noun) if noun.count.is_some() && verb.is(VerbKind::Heal) && verb.can_be_passive() => false,
            (None, noun)
                if noun.is_bare_number()
                    && verb.is(VerbKind::Perish)
                    && !earlier.iter().any(|object| object.noun.is_party()) =>
            {
                false
            }
            (_, noun) if noun.is_party() => false,
            (_, noun) => {
                !(noun.head == Head::Elided && noun.count.is_none() || noun.is(Class::Part) && !earlier.is_empty())
            }
        };
        if is_wanted_here {
            return Vec::new();
        }
        // "leaves the Sniper and the Engineer pinned".
        let is_listed = |object: &Object| object.tokens.start < object.noun.tokens.start && object.noun.is_unit();
        let listed =
            clause.objects.iter().rev().take_while(|object| is_listed(object) && verb.can_be_passive()).count();
        clause.objects.drain(clause.objects.len().saturating_sub(listed + 1)..).map(|object| object.noun).collect()
    }
}
