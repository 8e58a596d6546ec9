//! A sentence's tokens, each with everything that can begin there: phrases of the lexicon, a name, a stat.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;

use super::hearing::{
    hear_numbers, join_codes, join_hundreds, mend_slips, number_heard, spell_out_contractions, with_taught_words,
};
use super::names::{Extent, Fit, LARGEST_COUNT, Name, Names};
use super::paraphrase::Draft;
use super::predicate::has_amount;
use super::speech;
use super::tokens::{Kind, Token, tokens};
use crate::english::choices::{Doubt, Step};
use crate::event::Meaning;
use crate::lexicon::{Class, Form, Sense, Verb, VerbKind, lexicon, singular};
use crate::rules::{POINTS_STATS, Unit, WOUNDS_EACH};
use crate::state::State;
use crate::text::Id;

/// The most words and marks in a sentence.
const LONGEST_SENTENCE: usize = 200;

/// The names of a game's units, sides and stats.
pub(crate) struct Vocabulary {
    names: Rc<Names>,
    /// By their singulars.
    stats: BTreeMap<String, Id>,
}

impl Vocabulary {
    pub fn new(state: &State) -> Self {
        // Tokens are spelt out, so `torps` is looked up as "torpedo".
        let key = |stat: &str| {
            let word = singular(stat);
            lexicon().spelt_out(&word).map_or_else(|| word.clone(), singular)
        };
        let own =
            state.units.iter().flat_map(|unit| unit.stats.names().filter(|stat| !is_only_listed(stat, unit, state)));
        let declared = state.wording.meanings.iter().filter(|(name, meaning)| {
            *meaning != Meaning::Clears && !state.wording.tags.contains(name) && !name.ends_with("ed")
        });
        let mut stats: Vec<&str> = own.chain(declared.map(|(name, _)| name.as_str())).collect();
        stats.sort_unstable();
        stats.dedup();
        Self { names: Names::of(state), stats: stats.into_iter().map(|stat| (key(stat), stat.into())).collect() }
    }

    /// Whether a word is in some name.
    pub fn has_name_with(&self, word: &str) -> bool {
        self.names.has_word(word)
    }

    pub(super) fn is_name_like(&self, token: &Token) -> bool {
        !self.names.words_like(token).is_empty()
    }

    pub(super) fn is_side(&self, token: &Token) -> bool {
        self.names.words_like(token).iter().any(|(word, _)| self.names.is_of_side(word))
    }

    /// Whether the token at this place is the number in a name.
    pub(super) fn is_numbered_name(&self, said: &[Token], at: usize) -> bool {
        let is_dashed = at > 1 && said.get(at - 1).is_some_and(|dash| dash.kind == Kind::Mark('-') && dash.glued);
        at > 0
            && said.get(at).is_some_and(|number| {
                number.number().is_some() && self.names.has_pair(&said[at - 1 - usize::from(is_dashed)], number)
            })
    }

    /// Whether some name has these two words together, but for small words.
    pub(super) fn has_pair(&self, first: &Token, second: Option<&Token>) -> bool {
        second.is_some_and(|second| self.names.has_pair(first, second))
    }

    pub fn is_side_word(&self, word: &str) -> bool {
        self.names.is_side_word(word)
    }

    pub fn stat(&self, word: &str) -> Option<&Id> {
        self.stats.get(&singular(word))
    }
}

/// Whether a stat is a unit's cost or a figure of its profile, whose word means something else in a sentence.
fn is_only_listed(stat: &str, unit: &Unit, state: &State) -> bool {
    let is_cost = POINTS_STATS.contains(&stat) && (state.strength_stat(unit).is_some() || unit.has_unknown_models());
    let is_everyday = stat.len() == 1 || ["move", "movement", "attacks", "save", "control", "range"].contains(&stat);
    is_cost || is_everyday && unit.stats.get(WOUNDS_EACH).is_some()
}

/// The senses of each phrase that starts at a token, with the token after it, from the shortest to the longest.
pub(super) type Phrases = SmallVec<[(usize, &'static [Sense]); 2]>;

#[derive(Clone)]
pub(crate) struct Words<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
    phrases: Vec<Phrases>,
    names: Vec<Option<Name>>,
    stats: Vec<Option<Id>>,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str, vocabulary: &Vocabulary, state: &State) -> Step<Self> {
        let typed = tokens(text);
        if typed.len() > LONGEST_SENTENCE {
            return Err(Doubt(format!(
                "A sentence can have at most {LONGEST_SENTENCE} words. Where does this one end?"
            )));
        }
        let mut tokens = with_taught_words(typed, state);
        speech::tidy(&mut tokens, &vocabulary.names);
        spell_out_contractions(&mut tokens, &vocabulary.names, vocabulary.stats.values());
        mend_slips(&mut tokens, &vocabulary.names);
        join_codes(&mut tokens, &vocabulary.names, |word| vocabulary.stat(word).is_some());
        join_hundreds(&mut tokens);
        hear_numbers(&mut tokens, &vocabulary.names, |word| vocabulary.stat(word).is_some());
        let mut draft = Draft { said: &mut tokens, vocabulary };
        draft.paraphrase();
        draft.lift_conditions(state);
        let phrases = (0..tokens.len()).map(|at| phrases_at(&tokens, at)).collect();
        let stats = tokens.iter().map(|token| vocabulary.stat(&token.text).cloned()).collect();
        let mut words = Self { text, tokens, phrases, names: Vec::new(), stats };
        words.keep_nouns();
        let alike: Vec<_> = (0..words.len()).map(|at| words.name_words(at, &vocabulary.names)).collect();
        words.names = (0..words.len()).map(|at| words.find_name(at, &vocabulary.names, &alike)).collect();
        words.keep_titles();
        // "now on" gives a level only before an amount, unlike "now on fire".
        for at in 0..words.len() {
            let is_empty = |(end, senses): &(usize, &[Sense])| {
                let is_level = |sense: &Sense| matches!(lexicon().verbs_in(&[*sense]).next(), Some((verb, Form::State)) if verb.kind == VerbKind::Reach);
                senses.iter().all(is_level) && words.word(at) != "down" && !has_amount(&words, *end)
            };
            if words.phrases[at].last().is_some_and(is_empty) {
                words.phrases[at].pop();
            }
        }
        // A side may be called the Survivors.
        for at in 1..words.len() {
            if words.word(at - 1) == "the" && words.name(at).is_some_and(|name| name.extent == Extent::Whole) {
                words.phrases[at - 1].truncate(1);
            }
        }
        Ok(words)
    }

    /// A sentence with no rewording and no names, as suits one that brings in new names. None if it is too long.
    pub fn as_typed(text: &'a str) -> Option<Self> {
        let tokens = Some(tokens(text)).filter(|tokens| tokens.len() <= LONGEST_SENTENCE)?;
        let phrases = (0..tokens.len()).map(|at| phrases_at(&tokens, at)).collect();
        Some(Self { text, tokens, phrases, names: Vec::new(), stats: Vec::new() })
    }

    /// Takes the other senses from words that are surely nouns: "two points of might", "flooding 1", "a crippled marker".
    fn keep_nouns(&mut self) {
        for at in 0..self.len() {
            let has_form = |forms: &[Form]| {
                self.verbs(at).is_some_and(|(end, senses)| {
                    end == at + 1
                        && senses.iter().any(|(verb, form)| {
                            forms.contains(form) && verb.kind.leaves_a_result() && !verb.kind.is_harm()
                        })
                })
            };
            let is_fired =
                self.verbs(at).is_some_and(|(_, senses)| senses.iter().all(|(verb, _)| verb.kind == VerbKind::Shoot));
            let is_counted = at > 0 && (self.number(at - 1).is_some() || self.word(at - 1) == "of")
                || self.is(at + 1, Class::Points).is_some();
            let is_stat = self.stat(at).is_some()
                && ((self.is(at, Class::Modal).is_some() && is_counted || self.is(at, Class::Adverb).is_some())
                    || is_fired
                        && self.number(at + 1 + usize::from(self.word(at + 1) == "now")).is_some()
                        && (self.number(at + 1) < Some(10) || at == 0 && self.len() == 2)
                    || has_form(&[Form::Ing]) && self.number(at + 1).is_some());
            if is_stat
                || has_form(&[Form::Participle])
                    && self.is(at + 1, Class::Marker).is_some()
                    && self.verbs(at + 1).is_none()
            {
                self.phrases[at].clear();
            }
        }
    }

    /// The name of a spell or a weapon is no verb: "casts Push on the Knight", "with Elemental Bolt for 8".
    fn keep_titles(&mut self) {
        let mut is_titled = false;
        for at in 1..self.len() {
            let is_brought = ["cast", "casts", "casting", "with", "use", "uses", "used", "play", "plays", "played"]
                .contains(&self.word(at - 1));
            // The spell Rot is not short for Rotter.
            if self.word(at - 1).starts_with("cast") {
                self.names[at].take_if(|name| name.fit == Fit::Loose);
            }
            is_titled = (is_titled || is_brought) && self.is_proper(at) && self.name(at).is_none();
            let says_result = |(_, senses): (usize, Vec<(&Verb, Form)>)| {
                senses.iter().any(|(verb, _)| matches!(verb.kind, VerbKind::Heal | VerbKind::Inflict))
            };
            if is_titled && self.verbs(at).is_some_and(|verbs| !says_result(verbs)) {
                self.phrases[at].clear();
            }
        }
    }

    /// "Stalker too takes three" has a number in its name, and "shoots the stalker for three" has not.
    fn name_words(&self, at: usize, names: &Names) -> Vec<(Id, Fit)> {
        let next = at + 1;
        let goes_on = self.number(next).is_some()
            || self.has(next, |class| class.is_pronoun() || class.is_noun() || class <= Class::Vague)
                && self.verbs(next).is_none()
            || self.tokens.get(next).is_some_and(|token| names.has_word(&token.text) || number_heard(token) == Some(8));
        let is_infinitive = self.word(at) == "to"
            && self.verbs(next).is_some_and(|(_, forms)| forms.iter().any(|(_, form)| *form == Form::Base));
        match number_heard(&self.tokens[at]).filter(|_| at > 0 && !goes_on && !is_infinitive) {
            Some(number) => names.words_like(&Token { kind: Kind::Number(number), ..self.tokens[at].clone() }),
            None => {
                // "11 Pz" is the 11th Panzer, but "3 Zouaves" are not the 3rd.
                let is_title = |number: &i64| {
                    self.word(at).starts_with(|c: char| c.is_ascii_digit())
                        && self.word(next) != "of"
                        && (!self.word(next).ends_with(['s', 'n'])
                            || *number > 12
                            || self.tokens.get(next + 1).is_some_and(|third| {
                                names.has_pair(&self.tokens[next], third) && !third.text.ends_with('s')
                            }))
                };
                let ordinal = self
                    .number(at)
                    .filter(is_title)
                    .map(|number| Token { kind: Kind::Ordinal(number), ..self.tokens[at].clone() });
                let alike = ordinal.iter().chain([&self.tokens[at]]).flat_map(|token| names.words_like(token));
                // The stat `alt` is not short for the Albatros.
                let alike: Vec<_> = alike.filter(|(_, fit)| *fit != Fit::Loose || self.stat(at).is_none()).collect();
                // An English word that is counted, and has a capital, may be a name cut short.
                let is_counted = self.is_proper(at) && ["a", "an", "another", "one"].contains(&self.word(at - 1));
                if alike.is_empty() && is_counted { names.machines_beginning(self.word(at)) } else { alike }
            }
        }
    }

    fn find_name(&self, at: usize, names: &Names, alike: &[Vec<(Id, Fit)>]) -> Option<Name> {
        let mut name = names.at(&self.tokens, alike, at, self.len())?;
        // In "shoots the zombie 2 damage", the number is not the zombie's.
        let counts = self.is_measure(name.end) && (self.verbs(name.end).is_none() || self.word(name.end) == "damage");
        // "Ju 88 gunner" is not so many gunners.
        let counts = counts && self.number(name.end - 1) <= Some(LARGEST_COUNT);
        let is_stat_change = self.stat(name.end).is_some()
            && self.tokens.get(name.end + 1).is_some_and(|next| {
                next.kind != Kind::Word || ["now", "is", "was", "down", "up"].contains(&next.text.as_str())
            });
        let last = &self.tokens[name.end - 1];
        if last.number().is_some()
            && !last.glued
            && !last.capital
            && name.end > at + 1
            && counts
            && !is_stat_change
            && !self.word(name.end + 1).starts_with("down")
        {
            name = names.at(&self.tokens, alike, at, name.end - 1)?;
        }
        // "Leopard 2 left", where there is only one Leopard.
        let is_left = last.number().is_some()
            && !last.glued
            && name.end > at + 1
            && self.word(name.end) == "left"
            && name.end + 1 == self.len();
        if let Some(shorter) = is_left
            .then(|| names.at(&self.tokens, alike, at, name.end - 1))
            .flatten()
            .filter(|shorter| shorter.units == name.units)
        {
            name = shorter;
        }
        let is_one_word = name.end == at + 1;
        if is_one_word && (self.tokens[at].kind == Kind::Word && number_heard(&self.tokens[at]).is_some()) {
            return None;
        }
        let longest = self.phrases[at].last().map_or(at, |(end, _)| *end);
        let is_proper = self.is_proper(at);
        // "the mortar fires at" has a name in it, and "under mortar fire" has not.
        let acts = name.extent != Extent::Part
            && self.verbs(name.end).is_some_and(|(end, _)| {
                self.is(end, Class::At).is_some() || at < 2 && self.word(name.end).ends_with('s')
            });
        if longest > name.end && !is_proper && !acts {
            return None;
        }
        if is_one_word && !self.can_name_alone(at, &name) {
            return None;
        }
        // "Barrell's fire" is the regiment, where "Barrell's volley" is its own.
        let next = name.end + 1;
        let stands_alone = self.tokens.get(next).is_none_or(Token::is_mark)
            || !self.has(next, |class| class.is_noun() || class.is_modifier())
                && !self.is_unknown(next)
                && self.number(next).is_none();
        name.end += usize::from(name.is_possessive && self.kind(name.end) == Some(Kind::Clitic) && stands_alone);
        Some(name)
    }

    /// Whether one word is a name, and not the English word that it also is.
    fn can_name_alone(&self, at: usize, name: &Name) -> bool {
        let token = &self.tokens[at];
        let follows_the = at > 0 && self.is(at - 1, Class::Definite).is_some();
        let next_is_noun = self.tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Word)
            && self.verbs(at + 1).is_none()
            && (self.is_unknown(at + 1) || self.has(at + 1, Class::is_noun) && self.is(at + 1, Class::Group).is_none())
            && !self.word(at + 1).ends_with('s')
            && !self.word(at + 1).ends_with("ed");
        let stands_out = token.capital || follows_the || name.extent == Extent::Whole;
        let is_little = |class: Class| {
            (class.is_grammar() || class.is_cue())
                && !(stands_out
                    && matches!(
                        class,
                        Class::Adverb | Class::Filler | Class::Remnant | Class::Attacker | Class::Defender
                    ))
        };
        let is_grammar = self.has(at, is_little) || token.text.len() == 1;
        // "the Hurricane's guns" are not the Bofors Gun.
        let is_owned = at > 0
            && self.kind(at - 1) == Some(Kind::Clitic)
            && self.has(at, |class| matches!(class, Class::Weapon | Class::Part));
        let is_jammed =
            at > 0 && !follows_the && self.is(at, Class::Weapon).is_some() && self.word(at + 1).starts_with("jam");
        if (is_owned || is_jammed) && name.extent != Extent::Whole {
            return false;
        }
        match (token.kind, name.extent) {
            (Kind::Ordinal(_), _) => {
                let is_digits = token.text.starts_with(|c: char| c.is_ascii_digit());
                let leads = self.verbs(at + 1).is_some() && !self.has(at + 1, Class::is_noun);
                let counts_turns = self.has(at + 1, Class::is_noun) && self.verbs(at + 1).is_none();
                !counts_turns && (is_digits || follows_the || self.is_proper(at) || (at == 0 && leads))
            }
            // "bridge to me", "10-5 me".
            _ if token.text == "me" => {
                at > 0
                    && (self.word(at - 1) == "to"
                        || self.number(at - 1).is_some()
                        || self.word(at - 1) == "for" && (0..at).any(|at| self.number(at).is_some()))
            }
            _ if token.text == "us" => at == 0 || follows_the || token.capital,
            _ if is_grammar => {
                let leads = at == 0
                    && self.verbs(1).is_some_and(|(_, forms)| {
                        forms.iter().any(|(verb, form)| {
                            *form == Form::Present
                                || verb.kind.is_attack() && self.has(at, |class| class == Class::Particle)
                        })
                    });
                (self.is_proper(at) && token.text != "i") || (name.extent == Extent::Whole && leads)
            }
            (_, Extent::Whole) => true,
            _ if self.is_proper(at) && !next_is_noun => true,
            (_, Extent::Head) => !self.is_measure(at) || follows_the || at == 0,
            (_, Extent::Part) => {
                let is_ground =
                    self.has(at, |class| class == Class::Ground || class.is_measure() || class == Class::Turn);
                let is_new_turn = self.is(at, Class::New).is_some() && self.is(at + 1, Class::Turn).is_some();
                if is_new_turn || self.word(at) == "gun" && !follows_the {
                    return false;
                }
                let is_verb = self.verbs(at).is_some() && !(follows_the || at == 0);
                name.side.is_some() || !(next_is_noun || is_verb || (is_ground && (at > 0 || self.verbs(1).is_none())))
            }
        }
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    /// The token's text; empty past the end.
    pub fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| token.text.as_str())
    }

    pub fn kind(&self, at: usize) -> Option<Kind> {
        self.tokens.get(at).map(|token| token.kind)
    }

    pub fn number(&self, at: usize) -> Option<i64> {
        self.tokens.get(at)?.number()
    }

    pub fn is_mark(&self, at: usize, mark: char) -> bool {
        self.kind(at) == Some(Kind::Mark(mark))
    }

    pub fn is_glued(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.glued)
    }

    /// Whether it has a capital that the start of the sentence, or shouting, does not account for.
    pub fn is_proper(&self, at: usize) -> bool {
        at > 0 && self.tokens.get(at).is_some_and(|token| token.capital) && self.text.contains(char::is_lowercase)
    }

    /// A word that is not in the lexicon, and no name or stat.
    pub fn is_unknown(&self, at: usize) -> bool {
        self.kind(at) == Some(Kind::Word)
            && self.phrases[at].is_empty()
            && self.name(at).is_none()
            && self.stat(at).is_none()
    }

    pub fn name(&self, at: usize) -> Option<&Name> {
        self.names.get(at)?.as_ref()
    }

    /// Each name with its place, but not the "Squad" inside "2nd Squad".
    pub fn names(&self) -> impl Iterator<Item = (usize, &Name)> {
        let from = |start: usize| (start..self.len()).find_map(|at| Some((at, self.name(at)?)));
        std::iter::successors(from(0), move |(_, name)| from(name.end))
    }

    pub fn stat(&self, at: usize) -> Option<&Id> {
        self.stats.get(at)?.as_ref()
    }

    /// The end of the longest phrase here, and its classes.
    pub fn classes(&self, at: usize) -> (usize, impl Iterator<Item = Class> + Clone + use<>) {
        let (end, senses) = self.phrases.get(at).and_then(|phrases| phrases.last().copied()).unwrap_or((at + 1, &[]));
        (end, classes_in(senses))
    }

    /// The end of the longest phrase here, if it is of this class.
    pub fn is(&self, at: usize, class: Class) -> Option<usize> {
        let (end, mut classes) = self.classes(at);
        classes.any(|own| own == class).then_some(end)
    }

    pub fn has(&self, at: usize, wanted: impl Fn(Class) -> bool) -> bool {
        self.classes(at).1.any(wanted)
    }

    /// The longest phrase here that has a wanted class, though a longer one has none: its end and those classes.
    pub fn can_be(&self, at: usize, wanted: impl Fn(Class) -> bool) -> Option<(usize, SmallVec<[Class; 4]>)> {
        self.phrases.get(at)?.iter().rev().find_map(|(end, senses)| {
            let classes: SmallVec<_> = classes_in(senses).filter(|class| wanted(*class)).collect();
            (!classes.is_empty()).then_some((*end, classes))
        })
    }

    pub fn is_measure(&self, at: usize) -> bool {
        self.can_be(at, Class::is_measure).is_some() || self.stat(at).is_some()
    }

    /// The end of the longest phrase here, and the verbs that it is a form of.
    pub fn verbs(&self, at: usize) -> Option<(usize, Vec<(&'static Verb, Form)>)> {
        let longest = self.phrases.get(at)?.last()?.0;
        self.verb_phrases(at).next().filter(|(end, _)| *end == longest)
    }

    /// Every phrase here that is a verb, from the longest to the shortest.
    pub fn verb_phrases(&self, at: usize) -> impl Iterator<Item = (usize, Vec<(&'static Verb, Form)>)> {
        let phrases = self.phrases.get(at).into_iter().flatten().rev();
        phrases
            .map(|(end, senses)| (*end, lexicon().verbs_in(senses).collect::<Vec<_>>()))
            .filter(|(_, verbs)| !verbs.is_empty())
    }

    /// These tokens as they were typed.
    pub fn typed(&self, tokens: Range<usize>) -> &'a str {
        let tokens = self.tokens.get(tokens).unwrap_or_default();
        tokens.first().zip(tokens.last()).map_or("", |(first, last)| &self.text[first.span.start..last.span.end])
    }

    /// These tokens as the lexicon would list them.
    pub fn joined(&self, tokens: Range<usize>) -> String {
        tokens.map(|at| self.word(at)).collect::<Vec<_>>().join(" ")
    }
}

pub(super) fn classes_in(senses: &[Sense]) -> impl Iterator<Item = Class> + Clone {
    senses.iter().filter_map(|sense| if let Sense::Class(class) = sense { Some(*class) } else { None })
}

pub(super) fn phrases_at(tokens: &[Token], at: usize) -> Phrases {
    let (mut phrase, mut found) = (String::new(), Phrases::new());
    for (end, token) in (at + 1..).zip(&tokens[at..]) {
        phrase.push_str(if token.kind == Kind::Clitic && end > at + 1 { "is" } else { &token.text });
        let Some(senses) = lexicon().senses(&phrase) else { break };
        if !senses.is_empty() {
            found.push((end, senses));
        }
        phrase.push(' ');
    }
    found
}

pub(crate) fn has_class(word: &str, wanted: impl Fn(Class) -> bool) -> bool {
    classes_in(lexicon().senses(word).unwrap_or_default()).any(wanted)
}
