//! Cuts a sentence into clauses, with or without punctuation to go by.

mod links;
mod verbs;

use std::mem::take;

use crate::english::syntax::clause::{Clause, Link, Object};
use crate::english::syntax::noun::{Count, Head, Noun, noun};
use crate::english::syntax::predicate::{Predicate, is_infinitive, predicate};
use crate::english::syntax::standings::standings;
use crate::english::syntax::tokens::Kind;
use crate::english::syntax::words::Words;
use crate::lexicon::{Class, Form, VerbKind};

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
    pub(super) fn begin(&mut self, link: Link, at: usize) {
        if self.clause.is_empty() {
            // In ", but" and "and then", the stronger word is the link.
            let is_weak = matches!(link, Link::Pause | Link::And)
                || matches!((self.clause.link, link), (Link::Start, Link::But) | (Link::If, Link::Colon));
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

    /// "Able -> Grenadiers".
    pub(super) fn points_at_target(&self, at: usize) -> bool {
        self.words.is_mark(at, '>')
            && self.clause.verb.is_none()
            && self.words.name(at + 1).is_some()
            && self.clause.subject.iter().any(|noun| noun.is_unit() || noun.owner.as_deref().is_some_and(Noun::is_unit))
    }

    pub(super) fn skip_adverbs(&self, mut at: usize) -> usize {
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

    pub(super) fn noun_here(&self, at: usize) -> Option<Noun> {
        let is_first_object = self.clause.objects.iter().all(|object| object.noun.count.is_none());
        noun(self.words, at, is_first_object && self.clause.verb.as_ref().is_some_and(Predicate::counts))
    }

    pub(super) fn follows_subject(&self) -> bool {
        self.clause.verb.is_none() && !self.clause.subject.is_empty()
    }

    /// A name that is also a verb, such as Scouts, is the verb only where one is due.
    pub(super) fn name(&mut self) -> bool {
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
            let is_amazed = [at.wrapping_sub(1), at + 1].iter().any(|beside| words.is_mark(*beside, '?'))
                && at + 2 < words.len()
                || words.is_mark(at, '?') && words.text.ends_with("?!") && words.len() > 6;
            self.clause.cues.extend((words.tokens[at].is_mark() && !is_amazed).then_some(Class::Hedge));
            if is_amazed {
                self.begin(Link::Pause, at);
            }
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
        let is_label = classes.clone().any(|class| class == Class::Turn) && words.number(end).is_some()
            || cue == Class::Adverb && words.is(at, Class::Ground).is_some() && words.word(end) == "objective";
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
        let is_ground =
            words.is(end, Class::Ground).is_some() && self.noun_here(end + 1).is_none_or(|next| next.is_bare_number());
        let is_cause =
            words.has(end, |class| matches!(class, Class::Cause | Class::Weapon)) && words.word(end + 1) == "from";
        let link = match preposition {
            Class::To if is_infinitive(words, end) && !is_cause && !is_ground && !is_ing && !is_turn(end) => {
                Some(Link::Purpose)
            }
            Class::For if is_ing => Some(Link::Reason),
            Class::For
                if is_infinitive(words, end)
                    && !words.has(end, Class::is_noun)
                    && self.clause.nouns().any(|noun| noun.count.is_some()) =>
            {
                Some(Link::Reason)
            }
            _ => is_ing.then_some(Link::Pause),
        };
        // "Germans to move" is one clause.
        let is_side = |noun: &Noun| matches!(noun.head, Head::Side { .. });
        let is_go = ["move", "moves", "play", "go", "act", "start", "activate"].contains(&words.word(end))
            && self.noun_here(end + 1).is_none();
        if let Some(side) = self.clause.objects.pop_if(|last| is_go && is_side(&last.noun) && last.tokens.end == at) {
            self.begin(Link::Pause, side.tokens.start);
            self.clause.subject.push(side.noun);
        }
        if link == Some(Link::Purpose)
            && (is_go || words.word(end + 1) == "next")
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
        // "Two grenadiers attack" still awaits its target.
        let is_aiming = clause.objects.is_empty()
            && clause.subject.iter().all(Noun::is_unit)
            && clause.is_any(&[VerbKind::Shoot, VerbKind::Fight]);
        let is_open =
            is_aiming || clause.verb.as_ref().is_some_and(|verb| verb.is_any(&[VerbKind::Be, VerbKind::Heal]));
        let is_counted = matches!(noun.count, Some(Count::Exactly(_)));
        let is_awarded = matches!(noun.head, Head::Side { .. })
            && clause.verb.is_none()
            && clause.objects.is_empty()
            && clause.subject.iter().any(|own| own.is(Class::Points) || own.is(Class::VictoryPoints));
        // "score 4-3 Nomads".
        let is_ahead = matches!(noun.head, Head::Side { .. })
            && noun.tokens.end == self.words.len()
            && clause.is(VerbKind::Score)
            && clause.subject.is_empty()
            && clause.objects.last().is_some_and(|last| matches!(last.noun.head, Head::Pair { .. }));
        // "kills the spider two points to the Rangers".
        let to = noun.tokens.end + 1 + usize::from(self.words.word(noun.tokens.end + 1) == "the");
        let is_score = is_counted
            && noun.is(Class::Points)
            && has_party
            && self.words.name(to).is_some_and(|name| name.side.is_some());
        let is_subject = clause.verb.is_some()
            && noun.tokens.len() == 1
            && ["he", "she", "they", "we", "i"].contains(&self.words.word(noun.tokens.start))
            && !clause.subject.is_empty();
        let is_all_dead = (has_party || clause.verb.is_some() && !clause.objects.is_empty())
            && noun.is(Class::Dead)
            && noun.has(Class::All);
        is_score
            || is_subject
            || is_all_dead
            || noun.is_party() && !is_open && !is_awarded && !is_ahead && (has_party || (has_amount && !is_counted))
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
