//! Finds a clause's verb, and puts it in the past.

use super::{Link, Reteller};
use crate::lexicon::{Class, Form, VerbKind, lexicon};
use crate::report::chronicle::{Word, stands_alone};
use crate::report::english;

/// The most words that a subject has, unless it is made of names.
const LONGEST_SUBJECT: usize = 5;
const HELPERS: [(&str, &str); 23] = [
    ("is", "was"),
    ("am", "was"),
    ("are", "were"),
    ("was", "was"),
    ("were", "were"),
    ("has", "had"),
    ("have", "had"),
    ("had", "had"),
    ("can", "could"),
    ("could", "could"),
    ("cannot", "could not"),
    ("can't", "could not"),
    ("cant", "could not"),
    ("couldn't", "could not"),
    ("isn't", "was not"),
    ("aren't", "were not"),
    ("hasn't", "had not"),
    ("haven't", "had not"),
    ("doesn't", "did not"),
    ("don't", "did not"),
    ("didn't", "did not"),
    ("won't", "would not"),
    ("must", "had to"),
];

/// Which verbs in the present can follow the subject.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Number {
    One,
    Several,
    /// The sentence is in the past, or its subject is unclear.
    Either,
}

pub(super) fn inflected(lemma: &str, form: Form) -> String {
    lexicon().conjugate(lemma, form).unwrap_or_else(|| lexicon().likely_spelling(lemma, form))
}

pub(super) fn helper(word: &Word) -> Option<&'static str> {
    HELPERS.iter().find(|(own, _)| word.is_among(own)).map(|(_, past)| *past)
}

/// The past of a word that the lexicon knows as a verb in the present, and the number that it agrees with.
pub(super) fn known_past(word: &Word) -> Option<(String, Number)> {
    let (prefix, head) = word.lower.rsplit_once('-').map_or(("", &*word.lower), |(prefix, head)| (prefix, head));
    // "Fell" and "found" are far more often pasts than verbs of their own.
    let is_another_past = lexicon().verbs(head).any(|(verb, form)| form == Form::Past && verb.lemma != head);
    let mut verbs = lexicon().verbs(head).filter(|_| word.names.is_none() && !is_another_past);
    let (verb, form) =
        verbs.find(|(verb, form)| [Form::Present, Form::Base].contains(form) && !verb.lemma.contains(' '))?;
    let past = lexicon().conjugate(&verb.lemma, Form::Past)?;
    let past = if prefix.is_empty() { past } else { format!("{prefix}-{past}") };
    Some((past, if form == Form::Present { Number::One } else { Number::Several }))
}

/// "Guns" is a verb only before "down".
fn phrasal_past(verb: &Word, after: &[Word]) -> Option<String> {
    let (own, _) = lexicon()
        .verbs(&format!("{} {}", verb.lower, after.first()?.lower))
        .find(|(_, form)| [Form::Present, Form::Base].contains(form))?;
    Some(inflected(&own.lemma, Form::Past).strip_suffix(&format!(" {}", after[0].lower))?.to_owned())
}

fn is_adverb(word: &Word) -> bool {
    let is_manner = word.lower.ends_with("ly") && word.names.is_none() && !word.is_verb(Form::Base);
    is_manner || word.is_among("all both each now just also still then again only even never somehow promptly duly")
}

fn is_noun(word: &Word) -> bool {
    word.has_class(Class::is_noun)
}

/// Whether these words begin as the object or the sequel of a verb would.
fn follows_a_verb(words: &[Word]) -> bool {
    words.first().is_some_and(|next| {
        let is_pronoun = next.is_among("him her it them himself herself itself themselves");
        next.is_determiner() || next.names.is_some() || next.is(Class::Particle) || is_pronoun
    })
}

impl Reteller<'_> {
    /// A subject and what it did.
    pub(super) fn clause(&mut self, words: &[Word], link: &Link) -> Option<String> {
        let first = words.first()?;
        let is_listed = |word: &&Word| word.names.is_some() || word.is_among("the and ,");
        let names = words.iter().take_while(is_listed).count();
        let mut named = words[..names].iter().filter_map(|word| word.names.clone());
        let (subject, is_joint) = (named.next(), named.next().is_some());
        let is_pronoun = first.is_among("he she it they") && (!self.parts.is_empty() || self.moments.is_empty());
        let (before, mut text) = ((self.number, self.subject.take()), None);
        if first.is_among("they're") && !self.parts.is_empty() {
            self.number = Number::Several;
            text = self.dressed(words, 1).map(|rest| format!("they were {rest}"));
        } else if is_pronoun && words.get(1).is_some_and(|clitic| clitic.is_among("'s")) {
            self.number = Number::One;
            let verb = if words.get(2)?.is_among("got been") { "had" } else { "was" };
            text = self.dressed(words, 2).map(|rest| format!("{} {verb} {rest}", first.lower));
        } else if is_pronoun || subject.is_some() && stands_alone(words, names - 1) {
            let length = names.max(1);
            let is_plural = is_joint || subject.as_ref().map_or(first.is_among("they"), |id| self.who(id).is_plural());
            (self.number, self.subject) = (Number::Either, subject.filter(|_| !is_joint));
            text = self
                .first_predicate(&words[length..], is_plural)
                .and_then(|predicate| Some(format!("{} {predicate}", self.subject_in_words(&words[..length])?)));
        } else if !first.is_among("i we you there here that this no where what how why")
            && (link.is_pause || !first.is_preposition())
        {
            text = self.clause_of_a_noun(words, ["as", "when", "while", "until"].contains(&link.conjunction.as_str()));
        }
        if text.is_none() {
            (self.number, self.subject) = before;
        }
        text
    }

    /// "The last two riders flee", "crew bails out". Its verb must be one that the lexicon knows.
    fn clause_of_a_noun(&mut self, words: &[Word], needs_a_verb: bool) -> Option<String> {
        let is_head = |word: &Word| {
            let is_count = word.number().is_some() && !self.parts.is_empty();
            is_count || !word.is_determiner() && !word.has_class(|class| class.is_grammar() || class.is_modifier())
        };
        let has_verb = |place: &usize| {
            let (head, verb, after) = (&words[place - 1], &words[*place], &words[place + 1..]);
            let is_plural = english::is_plural(&head.lower) || head.number().is_some_and(|count| count > 1);
            let agrees = known_past(verb).is_some_and(|(_, number)| (number == Number::Several) == is_plural);
            let is_sure = needs_a_verb
                || !is_noun(verb)
                || follows_a_verb(after)
                || words[0].number().is_some()
                    && (verb.is_among("fall falls")
                        || verb.is_verb_of(|kind| matches!(kind, VerbKind::Perish | VerbKind::Flee)))
                || self.parts.is_empty()
                    && (words[0].is_determiner() || after.first().is_some_and(Word::is_preposition));
            is_head(head)
                && !verb.is(Class::Particle)
                && !verb.is_among("dice")
                && (helper(verb).is_some() || agrees && is_sure)
        };
        let length = (1..words.len().min(LONGEST_SUBJECT + 1)).find(has_verb)?;
        let is_stray = |word: &Word| word.is_preposition() && !word.is_among("of") || word.is(Class::Modal);
        // "Need the hill" and "killed a troll" have no subject at all.
        let opens_with_verb =
            [Form::Base, Form::Present, Form::Past, Form::Ing].into_iter().any(|form| words[0].is_verb(form));
        if words[..length].iter().any(is_stray) || opens_with_verb && !is_noun(&words[0]) && !words[0].is_determiner() {
            return None;
        }
        self.number = Number::Either;
        let predicate = self.first_predicate(&words[length..], english::is_plural(&words[length - 1].lower))?;
        Some(format!("{} {predicate}", self.subject_in_words(&words[..length])?))
    }

    /// What follows a subject. A word in this place is a verb even if the lexicon lacks it.
    pub(super) fn first_predicate(&mut self, words: &[Word], is_plural: bool) -> Option<String> {
        let adverbs = words.iter().take_while(|word| is_adverb(word)).count();
        let (verb, after) = words[adverbs..].split_first()?;
        // "Able down" is an order or a state, and no deed.
        if after.is_empty() && verb.is(Class::Particle) {
            return None;
        }
        let next = after.first();
        // "Snap shoots", "deep strike".
        let is_compound = next.is_some_and(|next| {
            let is_one_verb = !next.is(Class::Particle)
                && !verb.is_among("let lets")
                && lexicon().verbs(&format!("{} {}", verb.lower, next.lower)).any(|(own, form)| {
                    form == Form::Base
                        && inflected(&own.lemma, Form::Past).starts_with(&format!("{} ", verb.lower))
                        && !verb.is_verb(Form::Past)
                });
            let is_present = next.is_verb(Form::Present)
                && (!is_noun(next) || follows_a_verb(&after[1..]))
                && !verb.is_verb(Form::Present);
            is_one_verb || is_present && !is_plural && !verb.lower.ends_with('s') && !verb.is_verb(Form::Past)
        });
        let place = adverbs + usize::from(is_compound && helper(verb).is_none());
        let (verb, after) = (&words[place], &words[place + 1..]);
        let past = if let Some(past) = phrasal_past(verb, after).filter(|_| known_past(verb).is_none()) {
            self.number = if verb.lower.ends_with('s') { Number::One } else { Number::Several };
            past
        } else if let Some(past) = helper(verb) {
            self.number = if verb.is_among("are have don't aren't") { Number::Several } else { Number::One };
            self.agreeing(past)
        } else if self.is_passive(&words[place..])? {
            self.number = Number::Either;
            format!("{} {}", if is_plural { "were" } else { "was" }, verb.lower)
        } else if let Some((past, number)) = known_past(verb) {
            self.number = number;
            Some(past).filter(|_| !is_compound_noun(verb, after))?
        } else if verb.is_verb(Form::Past)
            || verb.names.is_none() && verb.lower.ends_with("ed") && follows_a_verb(after)
        {
            verb.lower.clone()
        } else {
            self.number = if verb.lower.ends_with('s') { Number::One } else { Number::Several };
            guessed_past(verb, after).filter(|_| (self.number == Number::Several) == is_plural)?
        };
        self.with_verb(words, place, past)
    }

    /// More that the same subject did.
    pub(super) fn predicate(&mut self, words: &[Word]) -> Option<String> {
        let place = words.iter().take_while(|word| is_adverb(word)).count();
        let (verb, after) = words[place..].split_first()?;
        let is_subject = after.first().is_some_and(|next| {
            helper(next).is_some() || next.is_verb(Form::Present) && !is_noun(next) && !verb.is_verb(Form::Present)
        });
        let past = match (helper(verb), known_past(verb)) {
            (Some(past), _) => self.agreeing(past),
            (_, None) if let Some(past) = phrasal_past(verb, after) => past,
            _ if is_subject
                || is_compound_noun(verb, after)
                || verb.has_class(|own| own.is_grammar() && own != Class::Copula || own == Class::Particle)
                    && !verb.is_verb(Form::Present)
                    && !verb.is_verb(Form::Past) =>
            {
                return None;
            }
            (_, Some((past, number))) if number == self.number || follows_a_verb(after) || !is_noun(verb) => {
                // After "fires", a bare "damage" or "miss" is no verb of the same subject.
                Some(past).filter(|past| number == Number::One || self.number != Number::One || *past == verb.lower)?
            }
            _ if verb.is_verb(Form::Past) && (self.number == Number::Either || follows_a_verb(after)) => {
                Some(verb.lower.clone()).filter(|_| self.is_passive(&words[place..]) == Some(false))?
            }
            _ if self.number == [Number::Several, Number::One][usize::from(verb.lower.ends_with('s'))]
                && (!verb.has_class(|_| true) || is_noun(verb) && after.first().is_some_and(Word::is_determiner))
                && (follows_a_verb(after)
                    || after.first().is_some_and(|next| next.is_among("into toward towards"))) =>
            {
                guessed_past(verb, after)?
            }
            _ => return None,
        };
        self.with_verb(words, place, past)
    }

    /// The report's name for a unit may not have the number that the player gave it.
    fn agreeing(&self, past: &str) -> String {
        let was = self.subject.as_ref().map(|subject| self.who(subject).was());
        let rest = past.strip_prefix("was").or(past.strip_prefix("were"));
        was.zip(rest).map_or(past.to_owned(), |(was, rest)| format!("{was}{rest}"))
    }

    fn with_verb(&self, words: &[Word], place: usize, past: String) -> Option<String> {
        let before = words[..place].iter().map(|word| word.lower.clone());
        let all: Vec<String> = before.chain([past, self.dressed(words, place + 1)?]).collect();
        Some(all.join(" ").trim_end().to_owned())
    }

    /// Notes leave out the "was" of "Able was pinned". None if it could be either, as in "Able pushed back".
    fn is_passive(&self, words: &[Word]) -> Option<bool> {
        let (verb, after) = words.split_first()?;
        let is_state = verb.is_verb(Form::State) && known_past(verb).is_none();
        if !verb.is_verb(Form::Participle) && !is_state || verb.is_verb(Form::Base) && !verb.is_verb(Form::Past) {
            return Some(false);
        }
        let mut rest = after
            .iter()
            .skip_while(|word| word.is(Class::Particle) && !word.is_among("in on") || word.is_among("back"));
        let next = rest.next();
        if next.is_some_and(|next| next.is_among("by")) {
            return Some(true);
        }
        let has_object =
            next.is_some_and(|next| !next.has_class(|class| class.is_preposition() || class == Class::Adverb));
        let is_undergone = VerbKind::is_undergone;
        let is_attack = |kind| matches!(kind, VerbKind::Fight | VerbKind::Hit);
        let mut roles = self.moments.iter().flat_map(|moment| moment.roles());
        let has_suffered = roles
            .any(|role| Some(&role.id) == self.subject.as_ref() && (role.fate.is_some() || !role.gained.is_empty()));
        match () {
            _ if has_object && verb.is_verb(Form::Past) => Some(false),
            _ if verb.is_among("pushed driven forced thrown beaten") && !self.chronicle.habits.writes_in_the_past() => {
                Some(true)
            }
            _ if verb.is_verb_of(|kind| matches!(kind, VerbKind::Flee | VerbKind::Perish)) && !is_state => Some(false),
            _ if is_state || verb.is_verb_of(|kind| is_undergone(kind) || kind == VerbKind::Hit) && has_suffered => {
                Some(true)
            }
            _ if verb.is_verb_of(|kind| is_undergone(kind) || is_attack(kind)) => {
                let is_aimed = next.is_some_and(|next| next.is_among("at into for")) || verb.is_verb(Form::Base);
                (is_aimed || verb.is_among("charged attacked fought")).then_some(false)
            }
            _ => Some(false),
        }
    }
}

/// "Break test", "shots miss": a word that could be a verb begins a noun, or is one.
fn is_compound_noun(verb: &Word, after: &[Word]) -> bool {
    after.first().is_some_and(|next| {
        let takes_a_test =
            verb.is_verb_of(|kind| matches!(kind, VerbKind::Pass | VerbKind::Fail)) || verb.is_among("take takes");
        let is_only_a_verb = !next.has_class(|_| true) && !next.is_verb(Form::State);
        next.is_among("test check roll") && !takes_a_test
            || next.is_verb(Form::Present) && after.get(1).is_some_and(|figure| figure.number().is_some())
            || verb.is_verb(Form::Present)
                && is_noun(verb)
                && next.is_verb(Form::State)
                && !next.is(Class::Particle)
                && after.len() == 1
            || is_noun(verb)
                && is_only_a_verb
                && (next.is_verb(Form::Past) || next.is_verb_of(|kind| kind == VerbKind::Miss))
    })
}

/// The past of a word that can only be a verb, where its spelling leaves no doubt.
fn guessed_past(verb: &Word, after: &[Word]) -> Option<String> {
    let is_in_place = verb.lower.ends_with('s') && !is_noun(verb)
        || after.first().is_none_or(|next| next.is_preposition() || next.is(Class::Adverb) || next.is(Class::Back))
        || follows_a_verb(after);
    let is_other = verb
        .has_class(|class| class.is_grammar() && class != Class::Modal && class != Class::TriesTo || class.is_cue());
    let is_word = verb.names.is_none() && !verb.is_capital() && verb.lower.len() > 3 && !verb.lower.ends_with("ing");
    let is_counted = is_noun(verb) && after.first().is_some_and(|next| next.number().is_some() && after.len() == 1);
    let is_shortened = lexicon().spelt_out(&verb.lower).is_some();
    english::regular_past(&verb.lower).filter(|_| is_word && is_in_place && !is_other && !is_counted && !is_shortened)
}
