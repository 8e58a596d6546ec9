//! Cuts a sentence into clauses, with or without punctuation to go by.

use std::mem::take;

use super::clause::{Clause, Link, Object};
use super::noun::{Count, Head, Noun, noun};
use super::predicate::{Predicate, has_amount, is_infinitive, predicate};
use super::standings::standings;
use super::tokens::Kind;
use super::words::Words;
use crate::lexicon::{Class, Form, VerbKind, lexicon};

/// The most words that follow an object and complete its verb: "blows it out of the water".
const LONGEST_PARTICLE: usize = 4;

pub(crate) fn clauses(words: &Words) -> Vec<Clause> {
    let mut parser = Parser { words, at: 0, clause: Clause::default(), done: Vec::new() };
    while parser.at < words.len() {
        parser.step();
    }
    parser.begin(Link::Start, words.len());
    parser.done
}

struct Parser<'a> {
    words: &'a Words<'a>,
    at: usize,
    clause: Clause,
    done: Vec<Clause>,
}

impl Parser<'_> {
    /// Reads one phrase or more, and at least one token.
    fn step(&mut self) {
        let has_read = self.standings()
            || self.link()
            || self.unmarked_list()
            || self.name()
            || self.rest_of_verb()
            || self.cue()
            || self.verb()
            || self.prepositional()
            || self.plain_noun();
        if !has_read {
            let (end, mut classes) = self.words.classes(self.at);
            self.clause.cues.extend(classes.find(|class| matches!(class, Class::Not | Class::Modal | Class::FailsTo)));
            self.at = end;
        }
    }

    /// Ends the clause before token `at`, and begins another.
    fn begin(&mut self, link: Link, at: usize) {
        if self.clause.is_empty() {
            // In ", but" and "and then", the stronger word is the link.
            let is_weak =
                matches!(link, Link::Pause | Link::And) || self.clause.link == Link::Start && link == Link::But;
            self.clause.link = if is_weak && self.clause.link != Link::Pause { self.clause.link } else { link };
            return;
        }
        let next = Clause { link, tokens: at..at, ..Clause::default() };
        self.clause.tokens.end = at;
        self.done.push(std::mem::replace(&mut self.clause, next));
    }

    fn standings(&mut self) -> bool {
        standings(self.words, self.at).is_some() && self.plain_noun()
    }

    fn link_at(&self, at: usize) -> Option<(Link, usize)> {
        let words = self.words;
        let is_sign = words.is_glued(at + 1) && (!words.is_glued(at) || words.number(at + 1).is_some());
        let link = match words.kind(at)? {
            Kind::Mark('+' | '-') if is_sign && noun(words, at, false).is_some() => return None,
            Kind::Mark('+' | '&' | '/') => Link::And,
            Kind::Mark(':' | '=') => Link::Colon,
            Kind::Mark(',' | ';' | '-') => Link::Pause,
            Kind::Mark('>') if !self.points_at_target(at) => Link::Pause,
            _ if self.is_relative_that(at) => Link::Relative,
            _ if words.name(at).is_some() => return None,
            _ => {
                let (end, mut classes) = words.classes(at);
                return classes.find_map(link_of).map(|link| (link, end));
            }
        };
        Some((link, at + 1))
    }

    /// "a cut that deals two wounds".
    fn is_relative_that(&self, at: usize) -> bool {
        let follows_thing =
            self.clause.objects.last().is_some_and(|last| last.tokens.end == at && last.noun.is(Class::Weapon));
        let is_told = |verb: Predicate| verb.is_transitive() || verb.counts();
        self.words.word(at) == "that" && follows_thing && predicate(self.words, at + 1, false).is_some_and(is_told)
    }

    /// Dictation has no commas: "the Resolute the Valiant and the Sparrow".
    fn unmarked_list(&mut self) -> bool {
        let words = self.words;
        let has_third = |second: Noun| {
            let end = second.tokens.end;
            let third = words.is(end, Class::And).and_then(|at| self.noun_here(at)).filter(Noun::is_unit);
            second.is_unit()
                && third.is_some_and(|third| {
                    self.clause.verb.is_none() || predicate(words, third.tokens.end, true).is_none()
                })
        };
        words.word(self.at) == "the"
            && self.noun_here(self.at).is_some_and(has_third)
            && self.coordinate(Link::And, self.at)
    }

    /// "Able -> Grenadiers".
    fn points_at_target(&self, at: usize) -> bool {
        self.words.is_mark(at, '>')
            && self.clause.verb.is_none()
            && self.words.name(at + 1).is_some()
            && self.clause.subject.iter().any(Noun::is_unit)
    }

    fn link(&mut self) -> bool {
        let Some((link, mut end)) = self.link_at(self.at) else { return false };
        if link == Link::Pause
            && let Some((Link::And, after)) = self.link_at(end)
            && self.coordinate(Link::And, after)
        {
            return true;
        }
        if matches!(link, Link::And | Link::Pause) && self.coordinate(link, end) {
            return true;
        }
        // "Able then fires" and "Able: fires" are one clause.
        let awaits_verb = self.clause.verb.is_none()
            && self.clause.objects.is_empty()
            && self.clause.subject.iter().any(Noun::is_party);
        if awaits_verb
            && (self.words.word(self.at) == "then" || link == Link::Colon)
            && self.words.name(end).is_none()
            && self.words.verbs(end).is_some()
        {
            self.at = end;
            return true;
        }
        let before = self.clause.objects.last().map(|object| &object.noun).or(self.clause.subject.last());
        let before = before.or_else(|| self.done.last()?.nouns().last()).filter(|_| link == Link::Relative).cloned();
        self.begin(link, self.at);
        // "3 damage, which leaves it on one" is said of the whole attack.
        let before = before.filter(|noun| !noun.counts_harm() || noun.is_party());
        self.clause.subject.extend(before.map(|noun| Noun { count: None, ..noun }));
        end = end.max(self.at + 1);
        self.at = end;
        true
    }

    /// Adds the noun after "and" or a comma to the list before it, unless it begins a clause of its own.
    fn coordinate(&mut self, link: Link, at: usize) -> bool {
        let words = self.words;
        let Some(next) = self
            .noun_here(at)
            .filter(|_| words.verbs(at).is_none() || words.name(at).is_some() || words.has(at, Class::is_noun))
        else {
            return false;
        };
        let in_subject = self.clause.verb.is_none() && self.clause.objects.is_empty();
        let last =
            if in_subject { self.clause.subject.last() } else { self.clause.objects.last().map(|object| &object.noun) };
        let Some(last) = last.filter(|last| last.tokens.end == self.at) else { return false };
        let is_named = |noun: &Noun| noun.is_party() || noun.head == Head::Stranger;
        let is_thing = |noun: &Noun| {
            matches!(noun.head, Head::Common | Head::Stranger) && noun.count.is_none() && !noun.counts_harm()
        };
        let has_article = next.has(Class::Definite) || words.verbs(at).is_none();
        let is_alike = (is_named(last)
            && is_named(&next)
            && (next.count.is_none()
                || in_subject && last.count.is_some() && predicate(words, next.tokens.end, false).is_some())
            && (in_subject || !matches!(next.head, Head::Pronoun(_))))
            || (is_thing(last) && is_thing(&next) && has_article && last.is(Class::Ground) == next.is(Class::Ground))
            || (last.is_unit() != next.is_unit()
                && [last, &next].iter().any(|noun| is_thing(noun) && noun.is(Class::Troops)));
        let after = self.skip_adverbs(next.tokens.end);
        let list_goes_on = self.link_at(after).is_some_and(|(link, end)| {
            matches!(link, Link::And | Link::Pause)
                && self.noun_here(end).is_some_and(|third| is_named(&third) == is_named(&next) && third.count.is_none())
        });
        let has_own_verb = predicate(words, after, true).is_some_and(|verb| {
            !verb.has_form(Form::Ing) && !self.completes_verb(after) && words.is(after, Class::OffTable).is_none()
        });
        let is_verb_itself = words.verbs(at).is_some() && !in_subject && self.noun_here(after).is_some();
        let is_scored =
            matches!(next.head, Head::Side { .. }) && self.noun_here(after).is_some_and(|score| score.count.is_some());
        let is_listed = is_alike
            && (link == Link::And || list_goes_on)
            && !is_verb_itself
            && (in_subject || !(has_own_verb || is_scored));
        if is_listed {
            let (start, end) = (self.at, next.tokens.end);
            match self.clause.objects.last().map(|object| object.preposition) {
                Some(preposition) => self.clause.objects.push(Object { preposition, tokens: start..end, noun: next }),
                None => self.clause.subject.push(next),
            }
            self.at = end;
        }
        is_listed
    }

    fn skip_adverbs(&self, mut at: usize) -> usize {
        while let Some(end) = self
            .words
            .is(at, Class::Adverb)
            .or(self.words.is(at, Class::Each))
            .filter(|_| self.words.verbs(at).is_none())
        {
            at = end;
        }
        at
    }

    fn noun_here(&self, at: usize) -> Option<Noun> {
        let is_first_object = self.clause.objects.iter().all(|object| object.noun.count.is_none());
        noun(self.words, at, is_first_object && self.clause.verb.as_ref().is_some_and(Predicate::counts))
    }

    fn follows_subject(&self) -> bool {
        self.clause.verb.is_none() && !self.clause.subject.is_empty()
    }

    /// A name that is also a verb, such as Scouts, is the verb only where one is due.
    fn name(&mut self) -> bool {
        let (words, at) = (self.words, self.at);
        let Some(name) = words.name(at) else { return false };
        let could_be_verb = words.verbs(at).is_some_and(|(end, _)| end >= name.end) && !words.is_proper(at);
        let has_own_verb = predicate(words, self.skip_adverbs(name.end), true).is_some();
        let is_verb_due = self.follows_subject() && self.clause.objects.is_empty();
        let goes_on_acting = self.clause.is_empty()
            && !self.done.is_empty()
            && !has_own_verb
            && self.noun_here(name.end).is_some_and(|object| object.count.is_none());
        !(could_be_verb && (is_verb_due || goes_on_acting)) && self.plain_noun()
    }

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

    fn completes_verb(&self, at: usize) -> bool {
        self.completed_verb(at).is_some()
    }

    fn rest_of_verb(&mut self) -> bool {
        let follows_object =
            self.clause.objects.last().is_some_and(|object| object.is_direct() && object.tokens.end == self.at);
        let Some((end, verb)) = self.completed_verb(self.at).filter(|_| follows_object) else { return false };
        self.clause.cues.extend(self.words.is(self.at, Class::Back).map(|_| Class::Back));
        self.clause.verb = Some(verb);
        self.at = end;
        true
    }

    /// The end of "off the western edge of the table", or the like.
    fn edge_of_table(&self) -> Option<usize> {
        let (words, at) = (self.words, self.at);
        let edge = (at + 1..at + LONGEST_PARTICLE + 2).find(|edge| words.word(*edge) == "edge")?;
        let is_of = words.word(edge + 1) == "of";
        let table = (edge + 2..edge + 4).find(|table| ["table", "board", "map", "mat"].contains(&words.word(*table)));
        (words.word(at) == "off" && (!is_of || table.is_some())).then(|| table.filter(|_| is_of).unwrap_or(edge) + 1)
    }

    fn cue(&mut self) -> bool {
        let (words, at) = (self.words, self.at);
        let (end, classes) = words.classes(at);
        if words.is_unknown(at) && words.word(at).ends_with("ly") && !words.is_proper(at)
            || words.is_mark(at, '?')
            || words.is_mark(at, '~')
        {
            self.clause.cues.extend(words.tokens[at].is_mark().then_some(Class::Hedge));
            self.at = end;
            return true;
        }
        let Some(cue) = classes.clone().filter(|class| class.is_cue()).max() else { return false };
        let begins_noun = |class: Class| {
            class.is_modifier() || class.is_preposition() || class == Class::Turn || class == Class::Test
        };
        let has_noun = self.noun_here(end).is_some()
            && !(words.word(at) == "forward" && words.number(end).is_some())
            && (words.verbs(end).is_none() || words.has(end, Class::is_noun) || words.name(end).is_some());
        let is_quantifier = classes.clone().any(|class| class == Class::All)
            && !self.follows_subject()
            && (self.clause.objects.last().is_none_or(|last| last.tokens.end != at) || words.verbs(end).is_some());
        let is_state = words.verbs(at).is_some()
            && !matches!(cue, Class::OffTable | Class::Total)
            && match words.word(at) {
                "down" => {
                    self.clause.verb.is_none() && (!has_noun || words.number(end).is_some())
                        || self.clause.is(VerbKind::Be)
                }
                "left" => self.follows_subject() || self.clause.is_empty() && has_noun,
                _ => self.follows_subject(),
            };
        let is_label = classes.clone().any(|class| class == Class::Turn) && words.number(end).is_some();
        if let Some(end) = self.edge_of_table().filter(|_| cue != Class::OffTable) {
            self.clause.cues.push(Class::OffTable);
            self.clause.particles.push(at..end);
            self.at = end;
            return true;
        }
        let is_ordinal = matches!(words.kind(at), Some(Kind::Ordinal(_)));
        if is_state || is_quantifier || is_label || (has_noun && (is_ordinal || classes.clone().any(begins_noun))) {
            return false;
        }
        self.clause.cues.push(cue);
        if cue == Class::Particle || words.word(at) == "back" || cue == Class::OffTable {
            self.clause.particles.push(at..end);
        }
        self.at = end;
        true
    }

    fn verb(&mut self) -> bool {
        let (words, at) = (self.words, self.at);
        let after_subject = self.follows_subject()
            && self.clause.objects.is_empty()
            && self.clause.subject.iter().any(|noun| noun.is_party() || noun.head == Head::Stranger);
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
        if self.clause.verb.is_some()
            || self.clause.subject.iter().any(|noun| noun.count.is_some()) && !self.clause.objects.is_empty()
            || self.has_fragment_before(&verb)
        {
            let subject = self.subject_run_on(&verb);
            self.begin(Link::Pause, subject.first().map_or(at, |noun| noun.tokens.start));
            self.clause.subject = subject;
        }
        self.at = verb.tokens.end;
        self.clause.verb = Some(verb);
        true
    }

    /// The "bolt" of "casts elemental bolt at" is no verb, since it does not agree with "casts".
    fn is_out_of_step(&self, verb: &Predicate) -> bool {
        let is_base = verb.senses.iter().all(|(sense, form)| *form == Form::Base && !sense.kind.is_harm());
        let is_inflected =
            self.clause.verb.as_ref().is_some_and(|own| !own.has_form(Form::Base) || own.has_lemma("cast"));
        let has_figure = self.noun_here(verb.tokens.end).is_some_and(|noun| noun.count.is_some() || noun.is_unit());
        let follows_unit =
            self.clause.objects.last().is_some_and(|last| last.noun.is_unit() || last.noun.count.is_some());
        verb.tokens.len() == 1 && !verb.senses.is_empty() && is_base && is_inflected && !has_figure && !follows_unit
    }

    /// "Pike 2 dmg poisoned" is a fragment and then a verb.
    fn has_fragment_before(&self, verb: &Predicate) -> bool {
        self.clause
            .objects
            .last()
            .is_some_and(|object| object.is_direct() && (object.noun.count.is_some() || object.noun.is_party()))
            && !verb.is(VerbKind::Reach)
    }

    /// Whether a word that could be a verb is a noun here: "takes fire", "turn 3", "passes test".
    fn is_noun_instead(&self, verb: &Predicate) -> bool {
        let (words, at) = (self.words, self.at);
        let Some(noun) = self.noun_here(at).filter(|noun| noun.tokens.end >= verb.tokens.end) else { return false };
        let end = noun.tokens.end;
        let is_short = end == verb.tokens.end;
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
            return own.tokens.end == at
                && !says_how
                && (!has_object || !verb.has_form(Form::Present))
                && !verb.has_form(Form::State)
                && !(verb.is(VerbKind::Miss) || words.word(at) == "hits");
        }
        let leads_a_clause = predicate(words, end, false)
            .is_some_and(|next| !next.has_form(Form::Base) || next.tokens.start > end)
            && !verb.has_form(Form::Present)
            && !verb.has_form(Form::State);
        let is_first = self.done.is_empty() && self.clause.is_empty();
        is_shorthand
            || noun.is(Class::Turn) && (!noun.labels.is_empty() || is_short && !has_object && is_first)
            || (!has_object && (leads_a_clause || (!is_short && !verb.has_form(Form::Present) && noun.is(Class::Test))))
    }

    /// Takes back the last noun if it is the subject of a verb that follows with no punctuation.
    fn subject_run_on(&mut self, verb: &Predicate) -> Vec<Noun> {
        let clause = &mut self.clause;
        let Some((last, earlier)) = clause.objects.split_last() else { return Vec::new() };
        let is_wanted_here = match (&clause.verb, &last.noun) {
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
                own.is_transitive() && !is_state && !earlier.iter().any(|object| object.noun.is_party())
            }
            (_, noun) if noun.is_party() => false,
            (_, noun) => {
                !(noun.head == Head::Elided && noun.count.is_none() || noun.is(Class::Part) && !earlier.is_empty())
            }
        };
        if is_wanted_here { Vec::new() } else { clause.objects.pop().into_iter().map(|object| object.noun).collect() }
    }

    fn prepositional(&mut self) -> bool {
        let (words, at) = (self.words, self.at);
        let symbol = words.is_mark(at, '@').then_some((at + 1, Class::At));
        let Some((end, preposition)) =
            symbol.or_else(|| words.can_be(at, Class::is_preposition).map(|(end, classes)| (end, classes[0])))
        else {
            return false;
        };
        if words.classes(at).0 > end && words.has(at, Class::is_noun) {
            return false;
        }
        let is_turn = |at| {
            words.has(at, |class| class == Class::Turn) && words.number(at + 1).is_some() && !words.is_measure(at + 2)
        };
        if is_turn(at) && self.clause.verb.as_ref().is_none_or(|verb| !verb.is(VerbKind::Move)) {
            return false;
        }
        let is_ing = words.verbs(end).is_some_and(|(_, senses)| senses.iter().any(|(_, form)| *form == Form::Ing))
            && !words.has(end, Class::is_noun);
        let is_ground = words.is(end, Class::Ground).is_some() && self.noun_here(end + 1).is_none();
        let link = match preposition {
            Class::To if is_infinitive(words, end) && !is_ground && !is_ing && !is_turn(end) => Some(Link::Purpose),
            Class::For if is_ing => Some(Link::Reason),
            _ => is_ing.then_some(Link::Pause),
        };
        // "Germans to move" is one clause.
        let is_side = |noun: &Noun| matches!(noun.head, Head::Side { .. });
        let is_go = ["move", "play", "go", "act", "start", "activate"].contains(&words.word(end))
            && self.noun_here(end + 1).is_none();
        if let Some(side) = self.clause.objects.pop_if(|last| is_go && is_side(&last.noun) && last.tokens.end == at) {
            self.begin(Link::Pause, side.tokens.start);
            self.clause.subject.push(side.noun);
        }
        if link == Some(Link::Purpose)
            && self.follows_subject()
            && self.clause.objects.is_empty()
            && self.clause.subject.iter().all(is_side)
        {
            self.at = end;
            return true;
        }
        if let Some(link) = link.filter(|_| {
            words.name(end).is_none()
                && words.name(end + 1).is_none_or(|_| link != Some(Link::Pause) || preposition == Class::By)
        }) {
            self.begin(link, at);
            self.at = end;
            return true;
        }
        // "for just 2".
        let start = if words.number(self.skip_adverbs(end)).is_some() { self.skip_adverbs(end) } else { end };
        match noun(words, start, preposition == Class::For) {
            Some(noun) => {
                self.at = noun.tokens.end;
                self.clause.objects.push(Object { preposition: Some(preposition), tokens: at..noun.tokens.end, noun });
            }
            None => {
                self.clause.particles.push(at..end);
                self.at = end;
            }
        }
        true
    }

    fn plain_noun(&mut self) -> bool {
        let Some(noun) = self.noun_here(self.at) else { return false };
        if self.begins_fragment(&noun) {
            self.begin(Link::Pause, self.at);
        }
        self.at = noun.tokens.end;
        let is_scene_setting = |noun: &Noun| {
            noun.is(Class::Turn) || (noun.head == Head::Common && noun.count.is_none() && noun.classes.is_empty())
        };
        if self.clause.verb.is_none() && noun.is_party() && self.clause.subject.iter().all(is_scene_setting) {
            // "This turn Able fires".
            let fronted = take(&mut self.clause.subject).into_iter();
            self.clause.objects.extend(fronted.map(|noun| Object {
                preposition: Some(Class::Where),
                tokens: noun.tokens.clone(),
                noun,
            }));
        }
        if self.clause.verb.is_none() && self.clause.subject.is_empty() {
            self.clause.subject.push(noun);
        } else {
            self.clause.objects.push(Object { preposition: None, tokens: noun.tokens.clone(), noun });
        }
        true
    }

    /// Whether a name begins something new, as each does in "dryads 4 cas warriors 2 cas".
    fn begins_fragment(&self, noun: &Noun) -> bool {
        let clause = &self.clause;
        let has_party = clause.objects.iter().any(|object| {
            object.noun.is_party()
                && clause.verb.as_ref().map_or(object.is_direct(), |verb| verb.tokens.end <= object.tokens.start)
        });
        let has_amount = clause.nouns().any(|own| {
            own.count.is_some()
                || !own.labels.is_empty() && own.is(Class::Turn)
                || matches!(own.head, Head::Pair { .. })
        });
        let is_open = clause.verb.as_ref().is_some_and(|verb| verb.is_any(&[VerbKind::Be, VerbKind::Heal]));
        let is_counted = matches!(noun.count, Some(Count::Exactly(_)));
        let is_awarded = matches!(noun.head, Head::Side { .. })
            && clause.verb.is_none()
            && clause.objects.is_empty()
            && clause.subject.iter().any(|own| own.is(Class::Points) || own.is(Class::VictoryPoints));
        noun.is_party() && !is_open && !is_awarded && (has_party || (has_amount && !is_counted))
    }
}

fn link_of(class: Class) -> Option<Link> {
    match class {
        Class::And => Some(Link::And),
        Class::Then => Some(Link::Pause),
        Class::But => Some(Link::But),
        Class::Or => Some(Link::Or),
        Class::Who => Some(Link::Relative),
        Class::Because => Some(Link::Reason),
        Class::If => Some(Link::If),
        _ => None,
    }
}
