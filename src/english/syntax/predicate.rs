//! A verb with its helpers: "was knocked out", "fails to wound", "is no longer pinned".

use std::ops::Range;

use super::tokens::Kind;
use super::words::Words;
use crate::lexicon::{Class, Form, Verb, VerbKind, lexicon};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mood {
    #[default]
    Fact,
    /// "does not", "is no longer".
    Denied,
    Failed,
    Tried,
    /// "should", "wants to", "nearly".
    Supposed,
}

#[derive(Clone)]
pub(crate) struct Predicate {
    /// The verb itself, without its helpers.
    pub tokens: Range<usize>,
    /// Empty for a verb that is not in the lexicon.
    pub senses: Vec<(&'static Verb, Form)>,
    pub mood: Mood,
    /// It follows "is", "gets" or the like.
    pub has_copula: bool,
}

impl Predicate {
    /// A verb that was not said, as though it stood at this token.
    pub fn implied(verb: &str, at: usize) -> Self {
        Self { tokens: at..at + 1, senses: lexicon().verbs(verb).collect(), mood: Mood::Fact, has_copula: false }
    }

    pub fn sense(&self, kind: VerbKind) -> Option<&'static Verb> {
        self.senses.iter().map(|(verb, _)| *verb).find(|verb| verb.kind == kind)
    }

    pub fn is(&self, kind: VerbKind) -> bool {
        self.sense(kind).is_some()
    }

    pub fn is_any(&self, kinds: &[VerbKind]) -> bool {
        kinds.iter().any(|kind| self.is(*kind))
    }

    pub fn has_lemma(&self, lemma: &str) -> bool {
        self.senses.iter().any(|(verb, _)| verb.lemma == lemma)
    }

    /// Takes it for another verb.
    pub fn mean(&mut self, verb: &str) {
        self.senses = lexicon().verbs(verb).collect();
    }

    pub fn is_of_family(&self, family: &str) -> bool {
        self.senses.iter().any(|(verb, _)| lexicon().family(family).contains(&verb.lemma))
    }

    pub fn has_form(&self, form: Form) -> bool {
        self.senses.iter().any(|(_, own)| *own == form)
    }

    /// Whether it could say what was done to its subject: "sunk", "on fire".
    pub fn can_be_passive(&self) -> bool {
        self.has_form(Form::Participle) || self.has_form(Form::State)
    }

    pub fn is_negative(&self) -> bool {
        matches!(self.mood, Mood::Denied | Mood::Failed)
    }

    /// Whether a bare number after it is its own: "kills 2".
    pub fn counts(&self) -> bool {
        use VerbKind::{Clear, Deal, Gain, Heal, Kill, Lose, Reach, Roll, Save, Score, Take, Wound};
        self.is_any(&[Kill, Wound, Lose, Take, Gain, Deal, Heal, Reach, Score, Roll, Save, Clear]) || self.is_lethal()
    }

    /// Whether it is a blow that kills those that it counts: "sabred five".
    pub fn is_lethal(&self) -> bool {
        self.sense(VerbKind::Hit).is_some_and(|verb| verb.result == "killed")
    }

    /// Whether it is done to a unit.
    pub fn is_transitive(&self) -> bool {
        use VerbKind::{Affect, Fight, Heal, Hit, Inflict, Kill, Shoot, Wound};
        self.senses.is_empty() || self.is_any(&[Shoot, Fight, Hit, Kill, Wound, Inflict, Affect, Heal])
    }
}

/// The predicate that starts at a token. Only after a subject can an unknown word be a verb.
pub(super) fn predicate(words: &Words, start: usize, after_subject: bool) -> Option<Predicate> {
    let mut found = Predicate { tokens: start..start, senses: Vec::new(), mood: Mood::Fact, has_copula: false };
    let mut at = start;
    loop {
        let (end, classes) = words.classes(at);
        let is = |class| classes.clone().any(|own| own == class);
        let verbs = main_verb(words, at);
        let is_helped = at > start;
        let is_without = words.word(at) == "without"
            && words.verbs(at + 1).is_some_and(|(_, senses)| senses.iter().any(|(_, form)| *form == Form::Ing));
        if is(Class::Not) || is_without {
            found.mood =
                if found.mood == Mood::Supposed && !is_inability(words, at) { Mood::Supposed } else { Mood::Denied };
        } else if is(Class::Elsewhen) && is_helped && verbs.is_none() || is(Class::Modal) {
            found.mood = Mood::Supposed;
        } else if is(Class::FailsTo) {
            found.mood = Mood::Failed;
        } else if is(Class::TriesTo) && is_infinitive(words, end) {
            found.mood = if found.mood == Mood::Fact { Mood::Tried } else { found.mood };
        } else if is(Class::ManagesTo) && is_infinitive(words, end)
            || is_helped && is_aside(words, at) && verbs.is_none()
        {
        } else if helps(words, at, verbs.as_ref().map(|(end, _)| *end)) {
            found.has_copula = words.kind(at) == Some(Kind::Clitic) && words.word(at + 1) != "had"
                || words.can_be(at, |class| class == Class::Copula).is_some();
            at = words.can_be(at, |class| class == Class::Copula).map_or(at + 1, |(end, _)| end);
            continue;
        } else if let Some((end, mut senses)) = verbs {
            // "have killed" is never passive.
            let is_perfect = !found.has_copula
                && is_helped
                && ["has", "have", "had"].contains(&words.word(at - 1))
                && words.word(end) == "to";
            senses
                .iter_mut()
                .filter(|(_, form)| is_perfect && *form == Form::Participle)
                .for_each(|(_, form)| *form = Form::Past);
            return Some(Predicate { tokens: at..end, senses, ..found }.narrowed());
        } else if words.kind(at) == Some(Kind::Clitic) {
            return Some(Predicate { tokens: at..at + 1, senses: lexicon().verbs("is").collect(), ..found });
        } else if after_subject && is_manner(words, at) {
        } else {
            let is_verb_like =
                words.is_unknown(at) && (is_helped || !words.is_proper(at)) && !words.word(at).ends_with("ly");
            let is_noun_as_verb =
                after_subject && words.has(at, Class::is_noun) && !words.is_measure(at) && has_unit_after(words, end);
            return ((is_verb_like && (after_subject || is_helped)) || is_noun_as_verb)
                .then_some(Predicate { tokens: at..at + 1, ..found });
        }
        at = end;
    }
}

impl Predicate {
    /// Keeps the senses that its helpers allow: "is down" is a state, and "is burning" is no passive.
    fn narrowed(mut self) -> Self {
        if self.has_copula && self.can_be_passive() {
            self.senses.retain(|(_, form)| matches!(form, Form::Participle | Form::State));
        } else if self.has_copula {
            self.has_copula = false;
        }
        self
    }
}

/// The "banzai" of "banzai charges" says only how.
fn is_manner(words: &Words, at: usize) -> bool {
    let is_inflected = ["s", "ed"].iter().any(|ending| words.word(at).ends_with(ending));
    let is_deed = |(_, senses): (usize, Vec<(&Verb, Form)>)| {
        senses.iter().any(|(verb, _)| verb.kind.is_attack() || matches!(verb.kind, VerbKind::Move | VerbKind::Kill))
    };
    words.is_unknown(at)
        && !is_inflected
        && words.name(at + 1).is_none()
        && main_verb(words, at + 1).is_some_and(is_deed)
}

fn has_unit_after(words: &Words, at: usize) -> bool {
    let at = words.is(at, Class::At).unwrap_or(at);
    words.name(words.is(at, Class::Definite).unwrap_or(at)).is_some()
}

/// "cannot" and "could not" say what happened; "would not" does not.
fn is_inability(words: &Words, not: usize) -> bool {
    ["can", "could"].contains(&words.word(not - 1))
}

fn is_aside(words: &Words, at: usize) -> bool {
    let is_adverb = words.is_unknown(at) && words.word(at).ends_with("ly");
    is_adverb || words.has(at, |class| matches!(class, Class::Adverb | Class::Each)) || words.word(at) == "then"
}

pub(super) fn is_infinitive(words: &Words, at: usize) -> bool {
    let is_base = words
        .verbs(at)
        .is_some_and(|(_, senses)| senses.iter().any(|(_, form)| matches!(form, Form::Base | Form::Ing)));
    is_base && words.name(at).is_none()
}

/// The longest verb here that suits what follows it. "down to" needs a number, or it is a direction.
fn main_verb(words: &Words, at: usize) -> Option<(usize, Vec<(&'static Verb, Form)>)> {
    let longest = words.classes(at).0;
    let is_shadowed = words.verbs(at).is_none();
    words.verb_phrases(at).find_map(|(end, mut senses)| {
        if !has_amount(words, end) {
            senses.retain(|(verb, _)| verb.kind != VerbKind::Reach || verb.lemma == "leave");
        }
        let begins_play = end == at + 1
            || (end..end + 3).any(|next| words.has(next, |class| matches!(class, Class::Turn | Class::Phase)));
        senses.retain(|(verb, _)| verb.kind != VerbKind::Begin || begins_play || words.word(end - 1) == "off");
        // "cut down to the last man" leaves none.
        let is_to_a_man = words.classes(end - 1).0 > end
            && words.has(end - 1, Class::is_cue)
            && lexicon()
                .verbs(&words.joined(at..end - 1))
                .any(|(verb, form)| verb.kind == VerbKind::Kill && form != Form::Base);
        senses.retain(|_| !is_to_a_man);
        let swallows_cue =
            (at + 1..end).any(|inside| words.is(inside, Class::OffTable).is_some_and(|after| after > end));
        let swallows_name = (at + 1..end)
            .any(|inside| words.name(inside).is_some_and(|name| name.end > end || words.is_proper(inside)));
        let is_cut_short = is_shadowed
            && end < longest
            && !words.has(at, |class| class.is_noun() || class == Class::TriesTo || class == Class::ManagesTo);
        // "ran over to the hut" runs nobody over.
        let goes_somewhere = end > at + 1
            && ["to", "towards", "toward"].contains(&words.word(end))
            && words.word(end - 1) != "fire"
            && senses.iter().all(|(verb, _)| verb.kind.is_attack() || verb.kind == VerbKind::Kill)
            && lexicon().verbs(words.word(at)).any(|(verb, _)| verb.kind == VerbKind::Move)
            && !has_amount(words, end + 1);
        (!senses.is_empty() && !goes_somewhere && !swallows_cue && !swallows_name && !is_cut_short)
            .then_some((end, senses))
    })
}

/// Whether an amount comes next, as after "down to": "3", "its last 2", "full health".
pub(super) fn has_amount(words: &Words, at: usize) -> bool {
    let is_filler = |at: &usize| {
        ["the", "its", "his", "her", "their", "very", "last", "just", "only", "a", "single", "final", "mere"]
            .contains(&words.word(*at))
    };
    let next = (at..).find(|at| !is_filler(at)).unwrap_or(at);
    let is_last_one = next > at && words.word(next - 1) != "the" && words.can_be(next, Class::counts_harm).is_some();
    let is_stat_first = words.stat(next).is_some() && words.number(next + 1).is_some();
    // Four digits are a hex.
    (words.number(next).is_some()
        && words.name(next).is_none()
        && words.typed(next..next + 1).bytes().filter(u8::is_ascii_digit).count() < 4)
        || ["full", "half", "max"].contains(&words.word(next))
        || is_last_one
        || is_stat_first
}

/// Whether this is a form of "be", "have" or "do" that only helps the verb after it.
fn helps(words: &Words, at: usize, own_end: Option<usize>) -> bool {
    let copula = words.can_be(at, |class| class == Class::Copula).map(|(end, _)| end);
    let after = copula.unwrap_or(at + 1);
    let mut next = after;
    while words.is(next, Class::Not).is_some()
        || is_aside(words, next) && words.verbs(next).is_none() && !words.has(next, Class::is_noun)
    {
        next = words.classes(next).0;
    }
    let verbs = main_verb(words, next)
        .filter(|_| words.name(next).is_none_or(|name| name.end == next + 1 && !words.is_proper(next)));
    // "goes down" and "gets back up" are verbs of their own.
    if own_end.is_some_and(|own| own > after && verbs.as_ref().is_none_or(|(end, _)| own >= *end)) {
        return false;
    }
    let has_form =
        |forms: &[Form]| verbs.as_ref().is_some_and(|(_, senses)| senses.iter().any(|(_, form)| forms.contains(form)));
    let is_unknown_participle = words.is_unknown(next) && words.word(next).ends_with("ed");
    let leads_on =
        words.has(next, |class| matches!(class, Class::FailsTo | Class::TriesTo | Class::ManagesTo | Class::Modal));
    match words.word(at) {
        "has" | "have" | "had" => has_form(&[Form::Participle]) || is_unknown_participle || leads_on,
        "do" | "does" | "did" => next > after && (has_form(&[Form::Base]) || leads_on || words.is_unknown(next)),
        "is" | "was" | "be" | "been" | "being" => {
            has_form(&[Form::Participle, Form::State, Form::Ing])
                || is_unknown_participle
                || leads_on
                || words.is(next, Class::Copula).is_some()
        }
        _ if words.kind(at) == Some(Kind::Clitic) => {
            has_form(&[Form::Participle, Form::State, Form::Ing]) || is_unknown_participle
        }
        _ => {
            copula.is_some()
                && (has_form(&[Form::Participle, Form::State])
                    || is_unknown_participle
                    || words.word(at) == "left" && has_form(&[Form::Ing]))
                && !["left", "down", "gone"].contains(&words.word(next))
        }
    }
}
