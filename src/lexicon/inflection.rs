//! The forms of English verbs and nouns.

use std::collections::BTreeMap;

/// Marks the word of a phrase that inflects, when it is not the first: `machine *gun`.
pub(super) const HEAD: char = '*';
const VOWELS: [char; 5] = ['a', 'e', 'i', 'o', 'u'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Base,
    /// "fires"
    Present,
    Past,
    Participle,
    Ing,
    /// A result that is no verb, such as "dead" or "on fire".
    State,
}

impl Form {
    pub const INFLECTED: [Self; 5] = [Self::Base, Self::Present, Self::Past, Self::Participle, Self::Ing];
}

/// Each verb's past and participle, and then its -ing and present forms if they too break the rules.
#[derive(Default)]
pub(super) struct Irregulars(BTreeMap<String, Vec<String>>);

impl Irregulars {
    pub fn new<'a>(verbs: impl Iterator<Item = &'a str>) -> Self {
        let forms = |line: &str| {
            let mut words = line.split(' ').map(str::to_owned);
            Some((words.next()?, words.collect()))
        };
        Self(verbs.filter_map(forms).collect())
    }

    pub fn inflect(&self, phrase: &str, form: Form) -> String {
        let head = phrase.split(' ').position(|word| word.starts_with(HEAD)).unwrap_or_default();
        let words: Vec<&str> = phrase.split(' ').map(|word| word.trim_start_matches(HEAD)).collect();
        self.inflect_word(&words, head, form)
    }

    pub fn inflect_word(&self, words: &[&str], head: usize, form: Form) -> String {
        let word = words[head];
        let listed = |index: usize| self.0.get(word).and_then(|forms| forms.get(index)).cloned();
        let inflected = match form {
            Form::Base | Form::State => word.to_owned(),
            Form::Past => listed(0).unwrap_or_else(|| with_ed(word)),
            Form::Participle => listed(1).or_else(|| listed(0)).unwrap_or_else(|| with_ed(word)),
            Form::Ing => listed(2).unwrap_or_else(|| with_ing(word)),
            Form::Present => listed(3).unwrap_or_else(|| with_s(word)),
        };
        let mut words = words.to_vec();
        words[head] = &inflected;
        words.join(" ")
    }
}

/// American spellings of a verb in -ise.
pub(super) fn other_spellings(phrase: &str) -> Vec<(String, Form)> {
    let Some(stem) = phrase.strip_suffix("ise").filter(|stem| stem.len() > 4) else { return Vec::new() };
    let endings = ["ize", "izes", "ized", "ized", "izing"];
    endings.into_iter().zip(Form::INFLECTED).map(|(ending, form)| (format!("{stem}{ending}"), form)).collect()
}

fn before_y(word: &str) -> Option<&str> {
    word.strip_suffix('y').filter(|stem| !stem.ends_with(VOWELS))
}

pub(crate) fn with_s(word: &str) -> String {
    match before_y(word) {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "z", "ch", "sh", "do", "go"].iter().any(|end| word.ends_with(end)) => format!("{word}es"),
        None => format!("{word}s"),
    }
}

/// One syllable that ends in one vowel and one consonant doubles it: stab, stabbed.
fn doubled(word: &str) -> String {
    let rhyme = word.trim_start_matches("squ").trim_start_matches("qu").trim_start_matches(|c| !VOWELS.contains(&c));
    match rhyme.chars().collect::<Vec<_>>()[..] {
        [_, last] if !VOWELS.contains(&last) && !"wxy".contains(last) => format!("{word}{last}"),
        _ => word.to_owned(),
    }
}

fn with_ed(word: &str) -> String {
    match (before_y(word), word.strip_suffix('e')) {
        (Some(stem), _) => format!("{stem}ied"),
        (_, Some(stem)) => format!("{stem}ed"),
        _ => format!("{}ed", doubled(word)),
    }
}

fn with_ing(word: &str) -> String {
    match (word.strip_suffix("ie"), word.strip_suffix('e')) {
        (Some(stem), _) => format!("{stem}ying"),
        (_, Some(stem)) if !stem.ends_with('e') => format!("{stem}ing"),
        _ => format!("{}ing", doubled(word)),
    }
}

/// A key that a noun's singular and plural share. It need not be a word: "zombie" and "zombies" give "zombi".
pub(crate) fn singular(word: &str) -> String {
    if let Some(stem) = word.strip_suffix("men") {
        return format!("{stem}man");
    }
    if let Some(stem) = word.strip_suffix("ves").filter(|stem| stem.ends_with(['l', 'r']) || stem.ends_with("ie")) {
        return format!("{stem}f");
    }
    let is_plural = word.len() > 2 && word.ends_with(['s', 'z']) && !word.ends_with("ss");
    let stem = if is_plural { &word[..word.len() - 1] } else { word };
    match (stem.strip_suffix('y'), stem.strip_suffix('e')) {
        (Some(stem), _) if stem.len() > 1 => format!("{stem}i"),
        (_, Some(stem)) if stem.len() > 2 => stem.to_owned(),
        _ => stem.to_owned(),
    }
}
