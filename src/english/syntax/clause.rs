//! A clause: who, the verb, and everything else that was said with it.

use std::ops::Range;

use smallvec::SmallVec;

use super::noun::Noun;
use super::predicate::{Mood, Predicate};
use crate::lexicon::{Class, VerbKind};

/// How a clause follows the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Link {
    #[default]
    Start,
    /// A comma, or nothing at all.
    Pause,
    Colon,
    And,
    But,
    Or,
    /// "who", "which": its subject is the noun before.
    Relative,
    /// "to" and a verb.
    Purpose,
    /// "for" and a verb, or "because".
    Reason,
    If,
}

#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub preposition: Option<Class>,
    /// With its preposition.
    pub tokens: Range<usize>,
    pub noun: Noun,
}

impl Object {
    pub fn is_direct(&self) -> bool {
        self.preposition.is_none()
    }

    pub fn follows(&self, prepositions: &[Class]) -> bool {
        self.preposition.is_some_and(|own| prepositions.contains(&own))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Clause {
    pub tokens: Range<usize>,
    pub link: Link,
    pub subject: Vec<Noun>,
    pub verb: Option<Predicate>,
    /// Each is taken out as it is understood, so that what is left can be accounted for.
    pub objects: Vec<Object>,
    /// Words such as "back" and "each", and any stray "not".
    pub cues: SmallVec<[Class; 4]>,
    /// Where its particles stand: the "up" of "moves up on the left".
    pub particles: Vec<Range<usize>>,
}

impl Clause {
    pub fn is_empty(&self) -> bool {
        self.subject.is_empty() && self.verb.is_none() && self.objects.is_empty() && self.cues.is_empty()
    }

    /// Forgets all that it says, and keeps its place in the sentence.
    pub fn clear(&mut self) {
        *self = Self { tokens: self.tokens.clone(), ..Self::default() };
    }

    pub fn has(&self, cue: Class) -> bool {
        self.cues.contains(&cue)
    }

    pub fn is(&self, kind: VerbKind) -> bool {
        self.verb.as_ref().is_some_and(|verb| verb.is(kind))
    }

    pub fn is_any(&self, kinds: &[VerbKind]) -> bool {
        self.verb.as_ref().is_some_and(|verb| verb.is_any(kinds))
    }

    pub fn mood(&self) -> Mood {
        self.verb.as_ref().map_or(Mood::Fact, |verb| verb.mood)
    }

    pub fn nouns(&self) -> impl Iterator<Item = &Noun> + Clone {
        self.subject.iter().chain(self.objects.iter().map(|object| &object.noun))
    }

    pub fn has_object(&self, wanted: impl Fn(&Object) -> bool) -> bool {
        self.objects.iter().any(wanted)
    }

    pub fn has_direct(&self, wanted: impl Fn(&Noun) -> bool) -> bool {
        self.has_object(|object| object.is_direct() && wanted(&object.noun))
    }

    pub fn take(&mut self, wanted: impl Fn(&Object) -> bool) -> Vec<Noun> {
        self.objects.extract_if(.., |object| wanted(object)).map(|object| object.noun).collect()
    }

    /// Takes the nouns that are wanted, whether subject or object.
    pub fn take_nouns(&mut self, wanted: impl Fn(&Noun) -> bool) -> Vec<Noun> {
        let mut taken: Vec<Noun> = self.subject.extract_if(.., |noun| wanted(noun)).collect();
        taken.extend(self.take(|object| wanted(&object.noun)));
        taken
    }

    /// Whether an amount is said to be each unit's, and not shared among them.
    pub fn is_for_each(&self) -> bool {
        self.has(Class::Each) || self.nouns().any(|noun| noun.has(Class::All))
    }
}
