//! Where one clause ends and the next begins, and where "and" only joins a list.

use super::{Parser, link_of};
use crate::english::syntax::clause::{Link, Object};
use crate::english::syntax::noun::{Head, Noun, noun};
use crate::english::syntax::predicate::{Predicate, predicate};
use crate::english::syntax::tokens::Kind;
use crate::lexicon::{Class, Form};

impl Parser<'_> {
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
    pub(super) fn unmarked_list(&mut self) -> bool {
        let words = self.words;
        let has_third = |second: Noun| {
            let end = second.tokens.end;
            let third = words.is(end, Class::And).and_then(|at| self.noun_here(at)).filter(Noun::is_unit);
            second.is_unit()
                && third.is_some_and(|third| {
                    self.clause.verb.is_none() || predicate(words, third.tokens.end, true).is_none()
                })
        };
        let follows_name = self
            .clause
            .objects
            .last()
            .is_some_and(|last| last.noun.is_unit() && !last.is_direct() && last.tokens.end == self.at);
        (words.word(self.at) == "the" || follows_name)
            && self.noun_here(self.at).is_some_and(has_third)
            && self.coordinate(Link::And, self.at)
    }

    pub(super) fn link(&mut self) -> bool {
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
            matches!(noun.head, Head::Common | Head::Stranger)
                && noun.count.is_none()
                && !noun.counts_harm()
                && !noun.is(Class::Turn)
        };
        let has_article = next.has(Class::Definite) || words.verbs(at).is_none();
        let is_alike = (is_named(last)
            && is_named(&next)
            && (next.count.is_none()
                || in_subject && last.count.is_some() && predicate(words, next.tokens.end, false).is_some())
            && (in_subject || !matches!(next.head, Head::Pronoun(_))))
            || (is_thing(last) && is_thing(&next) && has_article && last.is(Class::Ground) == next.is(Class::Ground))
            || (in_subject && last.is_unit() && is_thing(&next) && next.has(Class::Its))
            || (last.is_unit() != next.is_unit()
                && [last, &next].iter().any(|noun| is_thing(noun) && noun.is(Class::Troops)));
        let after = self.skip_adverbs(next.tokens.end);
        let list_goes_on = self.link_at(after).is_some_and(|(link, end)| {
            matches!(link, Link::And | Link::Pause)
                && self.noun_here(end).is_some_and(|third| is_named(&third) == is_named(&next) && third.count.is_none())
        });
        // "left both Jax and Sela stunned".
        let awaits_result = self
            .clause
            .verb
            .as_ref()
            .is_some_and(|own| ["leave", "render", "get"].iter().any(|lemma| own.has_lemma(lemma)));
        let has_own_verb = predicate(words, after, true).is_some_and(|verb| {
            let is_result = awaits_result && verb.can_be_passive() && !verb.has_copula;
            !is_result
                && !verb.has_form(Form::Ing)
                && !self.completes_verb(after)
                && words.is(after, Class::OffTable).is_none()
        });
        let is_verb_itself = words.verbs(at).is_some() && !in_subject && self.noun_here(after).is_some();
        let is_scored =
            matches!(next.head, Head::Side { .. }) && self.noun_here(after).is_some_and(|score| score.count.is_some());
        let is_joint_subject = in_subject
            && self.done.is_empty()
            && last.is_unit()
            && predicate(words, after, false).is_some_and(|verb| verb.has_form(Form::Base) && !verb.can_be_passive());
        let is_listed = is_alike
            && (link == Link::And || list_goes_on || is_joint_subject)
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
}
