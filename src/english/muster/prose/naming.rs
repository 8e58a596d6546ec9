//! The words that name a side or its army: "the British", "Anna's Orcs", "my warband", "a Soviet force".

use std::ops::Range;

use crate::english::muster::forces::is_other_heading;
use crate::english::muster::item::{is_kind, is_plural, is_troops};
use crate::english::muster::phrase::{after_all, listed_end, phrase_end};
use crate::english::syntax::{Kind, Words, parts_of};
use crate::lexicon::{Class, ForceWords, lexicon, singular};
use crate::state::State;
use crate::text::Id;

const LONGEST_NAME: usize = 4;
/// Each is a pronoun in play, and a side's name before it.
const ROLES: [&str; 5] = ["attacker", "attackers", "defender", "defenders", "survivors"];
const ENDINGS_OF_PEOPLES: [&str; 4] = ["ian", "ians", "ese", "ish"];

#[derive(Clone, PartialEq)]
pub(super) enum Determiner {
    None,
    Definite,
    Indefinite,
    Mine,
    /// "his" or "her".
    His,
    Their,
    /// The place of the "Anna" of "Anna's".
    Player(usize),
}

#[derive(Clone)]
pub(super) struct Naming {
    pub determiner: Determiner,
    /// Empty in "my warband".
    pub name: Range<usize>,
    /// The word for an army that follows, if any.
    pub army: Range<usize>,
}

impl Naming {
    pub fn read(words: &Words, start: usize) -> Option<Self> {
        let is_owner = words.kind(start + 1) == Some(Kind::Clitic) && is_person(words, start);
        let (determiner, at) = match words.word(start) {
            "the" => (Determiner::Definite, start + 1),
            "a" | "an" => (Determiner::Indefinite, start + 1),
            "my" | "our" => (Determiner::Mine, start + 1),
            "his" | "her" => (Determiner::His, start + 1),
            "their" => (Determiner::Their, start + 1),
            _ if is_owner => (Determiner::Player(start), start + 2),
            _ => (Determiner::None, start),
        };
        let mut at = points_end(words, at).unwrap_or(at);
        while determiner != Determiner::None && words.is(at, Class::Adjective).is_some() && !words.is_proper(at) {
            at += 1;
        }
        let end = (at..=at + LONGEST_NAME).find(|next| !is_in_name(words, *next, *next == at))?;
        let army = end + usize::from(words.kind(end) == Some(Kind::Clitic) && end > at);
        let army = listed_end(words, army, ForceWords::Army).map_or(end..end, |after| army..after);
        (army.end > at).then_some(Self { determiner, name: at..end, army })
    }

    pub fn end(&self) -> usize {
        self.army.end
    }

    pub fn has_army(&self) -> bool {
        !self.army.is_empty()
    }

    pub fn is_plural(&self, words: &Words) -> bool {
        !self.name.is_empty() && is_plural(words.word(self.name.end - 1))
    }

    /// Whether it ends in the name of a nation, a people or a faction.
    pub fn is_people(&self, words: &Words) -> bool {
        let is_listed = |at| listed_end(words, at, ForceWords::Peoples) == Some(self.name.end);
        !self.name.is_empty() && (is_people(words, self.name.end - 1) || self.name.clone().any(is_listed))
    }

    /// Whether it could be a side's name at all, as "the table" and "the rules" could not.
    pub fn could_be_side(&self, words: &Words) -> bool {
        let is_free = |at: usize| {
            let is_noun = words.has(at, |class| class.is_noun() || class == Class::Topic);
            let is_measure = words.is(at, Class::Member).is_some() && !is_kind(words.word(at));
            words.is_proper(at) || !is_noun || is_troops(words, at) && !is_measure || is_people(words, at)
        };
        let is_other = || {
            is_other_heading(words, &self.name) && !self.has_army() && !words.is_proper(self.name.end - 1)
                || words.is(self.name.start, Class::Title).is_some()
        };
        self.name.is_empty() || self.is_people(words) || self.name.clone().all(is_free) && !is_other()
    }

    /// "The German force" is the Germans.
    pub fn side_name(&self, words: &Words) -> String {
        let name = words.typed(self.name.clone());
        let is_adjective = self.has_army() && self.name.len() == 1 && {
            let word = words.word(self.name.start);
            word.ends_with("an") && is_people(words, self.name.start) && word != "japan" && word != "rohan"
        };
        if is_adjective { format!("{name}s") } else { name.to_owned() }
    }
}

fn is_in_name(words: &Words, at: usize, is_first: bool) -> bool {
    use ForceWords::{Adding, Army, Being, Facing, Having, Leading, Padding, Playing};
    let is_link = || {
        [Army, Being, Having, Playing, Leading, Facing, Padding, Adding]
            .into_iter()
            .any(|list| listed_end(words, at, list).is_some())
    };
    let is_little = words.has(at, |class| class.is_grammar() || class.is_cue()) && !ROLES.contains(&words.word(at));
    let is_verb = !is_first && words.verbs(at).is_some() && !is_troops(words, at);
    match words.kind(at) {
        Some(Kind::Word) if words.is_proper(at) => !words.has(at, Class::is_grammar) || ROLES.contains(&words.word(at)),
        Some(Kind::Word) => !is_little && !is_verb && !is_link(),
        Some(Kind::Ordinal(_)) => is_first,
        _ => false,
    }
}

pub(super) fn is_nation(word: &str) -> bool {
    lexicon().nicknames(word).next().is_some()
}

pub(super) fn is_people(words: &Words, at: usize) -> bool {
    let word = words.word(at);
    let peoples = lexicon().force_words(ForceWords::Peoples);
    let has_ending = word.len() > 6 && ENDINGS_OF_PEOPLES.iter().any(|ending| word.ends_with(ending));
    is_nation(word)
        || peoples.iter().any(|own| own == word || own.strip_suffix('s') == Some(word) && word != "frank")
        || has_ending && words.is_proper(at) && words.is_unknown(at)
}

/// Whether one word could be a player's name.
pub(super) fn is_person(words: &Words, at: usize) -> bool {
    let is_name = words.tokens.get(at).is_some_and(|token| token.capital && token.kind == Kind::Word)
        && !words.has(at, |class| class.is_grammar() || class.is_cue() || class == Class::Title);
    (is_name || words.is_unknown(at)) && !is_people(words, at) && !is_troops(words, at)
}

/// The end of "1000 points of", or of the "500-point" of "a 500-point list".
pub(super) fn points_end(words: &Words, at: usize) -> Option<usize> {
    words.number(at)?;
    let end = phrase_end(words, after_all(words, at + 1, "-"), "points|point|pts|pt")?;
    Some(after_all(words, end, "worth|of"))
}

/// A name's words, such that "Romans" and "Roman" agree.
pub(super) fn stems(name: &str) -> Vec<String> {
    parts_of(name).iter().map(|part| singular(part)).collect()
}

/// No slip is allowed for, since Dave is not the Danes.
pub(super) fn side_called(name: &str, state: &State) -> Option<Id> {
    let lower = name.to_lowercase();
    let names: Vec<_> = [name].into_iter().chain(lexicon().nicknames(&lower)).map(stems).collect();
    let is_called = |own: &str| !name.is_empty() && names.contains(&stems(own));
    state.sides.iter().find(|side| is_called(&side.name) || is_called(&side.id)).map(|side| side.id.clone())
}

/// The sides of the units that have all these words in their names.
pub(super) fn namesakes<'a>(name: &str, state: &'a State) -> Vec<Option<&'a Id>> {
    let wanted = stems(name);
    let is_called = |own: Vec<String>| !wanted.is_empty() && wanted.iter().all(|stem| own.contains(stem));
    state.units.iter().filter(|unit| is_called(stems(&unit.name))).map(|unit| unit.side.as_ref()).collect()
}
