//! The words of wargaming English, as data: each verb's forms, kind and usual result, and the classes of other words.

mod inflection;
mod kinds;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use smallvec::SmallVec;

use inflection::Irregulars;
pub(crate) use inflection::{Form, singular, with_s};
pub(crate) use kinds::{Class, ForceWords, VerbKind};

use crate::collections::HashMap;
use crate::text::Id;

/// In the data, the result of verbs that have none or that name their own, as `stun` does.
const OWN_RESULT: &str = "any";
/// Words that agree this far name the same condition.
const STEM: usize = 5;
const SYNONYMS: [&str; 6] = ["supply", "fire", "prone", "shutdown", "flood", "sleep"];

pub(crate) struct Verb {
    /// Such as `knock out`.
    pub lemma: String,
    pub kind: VerbKind,
    /// The fate or condition that it leaves a unit with, as one word.
    pub result: String,
}

#[derive(Clone, Copy)]
pub(crate) enum Sense {
    /// By its place in the list of verbs.
    Verb(usize, Form),
    Class(Class),
}

#[derive(Default)]
pub(crate) struct Lexicon {
    verbs: Vec<Verb>,
    /// Every form of every phrase. The beginning of a longer phrase is here too, perhaps with no sense.
    phrases: HashMap<Id, SmallVec<[Sense; 2]>>,
    irregulars: Irregulars,
    /// By lemma.
    prepositions: BTreeMap<String, String>,
    spellings: BTreeMap<String, String>,
    paraphrases: BTreeMap<String, String>,
    families: BTreeMap<String, Vec<String>>,
    forces: BTreeMap<ForceWords, Vec<String>>,
    nations: Vec<Vec<String>>,
    shortened: String,
    orders: BTreeMap<String, Vec<String>>,
}

/// Lists of phrases, by kind and then by result.
type VerbLists = BTreeMap<VerbKind, BTreeMap<String, String>>;

#[derive(Deserialize)]
struct VerbFile {
    irregular: String,
    prepositions: BTreeMap<String, String>,
    orders: BTreeMap<String, String>,
    verbs: VerbLists,
    states: VerbLists,
}

#[derive(Deserialize)]
struct WordFile {
    nations: Vec<String>,
    shortened: String,
    classes: BTreeMap<Class, String>,
    spellings: BTreeMap<String, String>,
    paraphrases: BTreeMap<String, String>,
    families: BTreeMap<String, String>,
    forces: BTreeMap<ForceWords, String>,
}

pub(crate) fn lexicon() -> &'static Lexicon {
    static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
        let verbs = toml::from_str(include_str!("verbs.toml")).expect("a test reads the built-in verbs");
        let words = toml::from_str(include_str!("words.toml")).expect("a test reads the built-in words");
        Lexicon::new(verbs, words)
    });
    &LEXICON
}

fn listed(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', '\n']).map(str::trim).filter(|phrase| !phrase.is_empty())
}

/// A phrase such as "lay down their arms", and the same with "its", "his" and "her".
fn in_every_person(phrase: String) -> impl Iterator<Item = String> {
    let persons = [&["their", "its", "his", "her"], &["themselves", "itself", "himself", "herself"]];
    let own =
        phrase.split(' ').skip(1).find_map(|word| Some((word, persons.into_iter().find(|forms| forms[0] == word)?)));
    let others: Vec<String> = own
        .map(|(word, forms)| forms[1..].iter().map(|other| phrase.replace(word, other)).collect())
        .unwrap_or_default();
    std::iter::once(phrase).chain(others)
}

fn each_verb(lists: &VerbLists) -> impl Iterator<Item = (VerbKind, &str, &str)> {
    lists.iter().flat_map(|(kind, results)| {
        results.iter().flat_map(|(result, list)| listed(list).map(|phrase| (*kind, result.as_str(), phrase)))
    })
}

impl Lexicon {
    fn new(verbs: VerbFile, words: WordFile) -> Self {
        let owned = |list: &String| listed(list).map(str::to_owned).collect();
        let mut lexicon = Self {
            irregulars: Irregulars::new(listed(&verbs.irregular)),
            spellings: words.spellings,
            families: words.families.iter().map(|(family, tags)| (family.clone(), owned(tags))).collect(),
            forces: words.forces.iter().map(|(list, phrases)| (*list, owned(phrases))).collect(),
            nations: words.nations.iter().map(owned).collect(),
            shortened: words.shortened,
            orders: verbs.orders.iter().map(|(verb, phrases)| (verb.clone(), owned(phrases))).collect(),
            ..Self::default()
        };
        for (meaning, list) in &words.paraphrases {
            lexicon.paraphrases.extend(listed(list).map(|phrase| (phrase.to_owned(), meaning.clone())));
        }
        for (preposition, list) in &verbs.prepositions {
            lexicon.prepositions.extend(listed(list).map(|lemma| (lemma.to_owned(), preposition.clone())));
        }
        for (kind, result, phrase) in each_verb(&verbs.verbs) {
            let participle = lexicon.irregulars.inflect(phrase, Form::Participle);
            let verb = lexicon.add_verb(kind, phrase, if result == OWN_RESULT { &participle } else { result });
            for form in Form::INFLECTED {
                for spelling in in_every_person(lexicon.irregulars.inflect(phrase, form)) {
                    lexicon.add(&spelling, Sense::Verb(verb, form));
                }
            }
            for (spelling, form) in inflection::other_spellings(phrase) {
                lexicon.add(&spelling, Sense::Verb(verb, form));
            }
        }
        for (kind, result, phrase) in each_verb(&verbs.states) {
            let verb = lexicon.add_verb(kind, phrase, if result == OWN_RESULT { phrase } else { result });
            in_every_person(phrase.to_owned())
                .for_each(|spelling| lexicon.add(&spelling, Sense::Verb(verb, Form::State)));
        }
        for (class, list) in &words.classes {
            for phrase in listed(list) {
                lexicon.add(phrase, Sense::Class(*class));
                if class.is_noun() && !phrase.ends_with('s') || phrase.ends_with("ss") {
                    lexicon.add(&inflection::with_s(phrase), Sense::Class(*class));
                }
            }
        }
        lexicon
    }

    fn add_verb(&mut self, kind: VerbKind, phrase: &str, result: &str) -> usize {
        self.verbs.push(Verb { lemma: phrase.replace(inflection::HEAD, ""), kind, result: result.replace(' ', "-") });
        self.verbs.len() - 1
    }

    fn add(&mut self, phrase: &str, sense: Sense) {
        for (end, _) in phrase.match_indices(' ') {
            self.phrases.entry(phrase[..end].into()).or_default();
        }
        self.phrases.entry(phrase.into()).or_default().push(sense);
    }

    /// None if no phrase even begins so.
    pub fn senses(&self, phrase: &str) -> Option<&[Sense]> {
        self.phrases.get(phrase).map(SmallVec::as_slice)
    }

    pub fn knows(&self, phrase: &str) -> bool {
        self.senses(phrase).is_some_and(|senses| !senses.is_empty())
    }

    pub fn verbs_in<'a>(&'a self, senses: &'a [Sense]) -> impl Iterator<Item = (&'a Verb, Form)> + Clone {
        senses.iter().filter_map(|sense| match sense {
            Sense::Verb(verb, form) => Some((&self.verbs[*verb], *form)),
            Sense::Class(_) => None,
        })
    }

    /// The verbs that `phrase` is a form of.
    pub fn verbs(&self, phrase: &str) -> impl Iterator<Item = (&Verb, Form)> + Clone {
        self.verbs_in(self.senses(phrase).unwrap_or_default())
    }

    /// A known verb in another form, with whatever follows it: `fall-back` gives "fell back". None for any other.
    pub fn conjugate(&self, lemma: &str, form: Form) -> Option<String> {
        let lemma = lemma.replace('-', " ");
        let words: Vec<&str> = lemma.split(' ').collect();
        (1..=words.len()).rev().find_map(|length| {
            let known = words[..length].join(" ");
            let is_same_verb =
                |phrase: &String| self.verbs(phrase).any(|(verb, own)| own == form && verb.lemma == known);
            let mut forms = (0..length).map(|head| self.irregulars.inflect_word(&words[..length], head, form));
            forms.find(is_same_verb).map(|phrase| phrase + &lemma[known.len()..])
        })
    }

    /// The word that a verb needs before its target, as "fire" needs "on". The lemma may have dashes for spaces.
    pub fn preposition(&self, lemma: &str) -> Option<&str> {
        self.prepositions.get(&lemma.replace('-', " ")).map(String::as_str)
    }

    /// How any word would be spelt if it were a regular verb. For recognising words, never for writing them.
    pub fn likely_spelling(&self, lemma: &str, form: Form) -> String {
        self.irregulars.inflect(lemma, form)
    }

    /// Whether `word` would be this verb's past, if it kept to the rules.
    pub fn is_regular_past(&self, word: &str, lemma: &str) -> bool {
        Irregulars::default().inflect(lemma, Form::Past) == word && self.knows(lemma)
    }

    /// The words that an abbreviation or contraction stands for.
    pub fn spelt_out(&self, word: &str) -> Option<&str> {
        self.spellings.get(word).map(String::as_str)
    }

    /// The words that players most often jot without their vowels, the likeliest first.
    pub fn often_shortened(&self) -> impl Iterator<Item = &str> {
        listed(&self.shortened)
    }

    /// The plainer words for a turn of phrase.
    pub fn paraphrase(&self, phrase: &str) -> Option<&str> {
        self.paraphrases.get(phrase).map(String::as_str)
    }

    /// Whether two words name one condition, as "disorder" and "disordered" do.
    pub fn is_same_condition(&self, one: &str, other: &str) -> bool {
        let stem = |tag: &str| {
            let word = tag.trim_start_matches("on-").trim_start_matches("in-");
            let word = self.spelt_out(word).unwrap_or(word);
            let verb = self.verbs(&word.replace('-', " ")).map(|(verb, _)| verb.lemma.clone()).next();
            verb.unwrap_or_else(|| word.trim_end_matches('s').to_owned()).chars().take(STEM).collect::<String>()
        };
        let has_both = |family: &[String]| [one, other].iter().all(|tag| family.iter().any(|own| own == tag));
        one == other || stem(one) == stem(other) && !one.starts_with("out-of") || self.synonyms().any(has_both)
    }

    /// The families whose members are one condition by several names.
    pub fn synonyms(&self) -> impl Iterator<Item = &[String]> {
        SYNONYMS.iter().map(|name| self.family(name))
    }

    /// The conditions that go together under a name, such as `morale`.
    pub fn family(&self, name: &str) -> &[String] {
        self.families.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn force_words(&self, list: ForceWords) -> &[String] {
        self.forces.get(&list).map_or(&[], Vec::as_slice)
    }

    /// Other ways to give a refereed game's command of this name.
    pub fn orders_like(&self, verb: &str) -> &[String] {
        self.orders.get(verb).map_or(&[], Vec::as_slice)
    }

    /// What else a side with this word in its name is called.
    pub fn nicknames(&self, word: &str) -> impl Iterator<Item = &str> {
        self.nations.iter().filter(move |names| names.iter().any(|name| name == word)).flatten().map(String::as_str)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_verbs_are_conjugated_and_no_others() {
        let past = |lemma| lexicon().conjugate(lemma, Form::Past);
        for (lemma, expected) in [
            ("fire", "fired"),
            ("stab", "stabbed"),
            ("rally", "rallied"),
            ("sink", "sank"),
            ("fall-back", "fell back"),
            ("machine-gun", "machine gunned"),
            ("fail-to-kill", "failed to kill"),
            ("do-not-fire", "did not fire"),
            ("panic", "panicked"),
            ("gallop", "galloped"),
        ] {
            assert_eq!(past(lemma).as_deref(), Some(expected));
        }
        assert_eq!(past("flumph"), None);
        assert_eq!(past("sunk"), None);
    }

    #[test]
    fn every_result_can_be_typed_as_a_tag() {
        assert!(lexicon().verbs.len() > 1000);
        for verb in lexicon().verbs.iter().filter(|verb| verb.kind.leaves_a_result()) {
            assert!(crate::text::is_one_word(&verb.result), "{}", verb.result);
        }
    }
}
