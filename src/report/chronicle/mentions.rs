//! Finds the units and sides that the player's own sentences name.

use crate::collections::HashMap;
use crate::lexicon::{Class, Form, Sense, VerbKind, lexicon};
use crate::state::State;
use crate::text::{Id, lowered};

/// No name is looked for that has more words than this.
const LONGEST_NAME: usize = 6;

/// A word, a number or a mark. The `'s` of a name is a word of its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::report) struct Word {
    pub typed: String,
    pub lower: String,
    /// The unit or side that it names, in which case it may be several words as typed.
    pub names: Option<Id>,
}

/// Every run of words in a name, and whom it could mean.
#[derive(Debug, Default)]
pub(in crate::report) struct Mentions {
    whole: HashMap<String, Vec<Id>>,
    partial: HashMap<String, Vec<Id>>,
}

impl Word {
    pub fn new(typed: &str) -> Self {
        Self { typed: typed.to_owned(), lower: lowered(typed), names: None }
    }

    /// Whether it is one of these, which have spaces between them.
    pub fn is_among(&self, words: &str) -> bool {
        self.names.is_none() && words.split_whitespace().any(|word| word == self.lower)
    }

    fn senses(&self) -> &'static [Sense] {
        lexicon().senses(&self.lower.replace('-', " ")).filter(|_| self.names.is_none()).unwrap_or_default()
    }

    pub fn has_class(&self, wanted: impl Fn(Class) -> bool) -> bool {
        self.senses().iter().any(|sense| matches!(sense, Sense::Class(class) if wanted(*class)))
    }

    pub fn is(&self, class: Class) -> bool {
        self.has_class(|own| own == class)
    }

    pub fn is_verb(&self, form: Form) -> bool {
        lexicon().verbs_in(self.senses()).any(|(_, own)| own == form)
    }

    pub fn is_verb_of(&self, wanted: impl Fn(VerbKind) -> bool) -> bool {
        lexicon().verbs_in(self.senses()).any(|(verb, _)| wanted(verb.kind))
    }

    pub fn is_known(&self) -> bool {
        !self.senses().is_empty()
    }

    pub fn is_mark(&self) -> bool {
        !self.typed.contains(char::is_alphanumeric)
    }

    pub fn is_capital(&self) -> bool {
        self.typed.starts_with(char::is_uppercase)
    }

    pub fn number(&self) -> Option<i64> {
        let spelt = || (1..=20).find(|n| crate::report::english::number(*n) == self.lower);
        self.lower.parse::<u32>().ok().map(i64::from).or_else(spelt).filter(|_| self.names.is_none())
    }

    /// Whether it opens a noun phrase, so that what follows is no verb, and no name on its own.
    pub fn is_determiner(&self) -> bool {
        self.is_among("the a an this these those its his her their my our your no another some every 's ' one")
            || self.number().is_some()
    }

    pub fn is_preposition(&self) -> bool {
        self.has_class(Class::is_preposition)
    }
}

impl Mentions {
    pub(super) fn of(state: &State) -> Self {
        let mut mentions = Self::default();
        let sides = state.sides.iter().map(|side| (&side.id, &*side.name));
        for (id, name) in sides.chain(state.units.iter().map(|unit| (&unit.id, &*unit.name))) {
            let words: Vec<String> = split(name).into_iter().map(|word| word.lower).collect();
            let words = words.strip_prefix(&["the".to_owned()]).unwrap_or(&words);
            mentions.whole.entry(words.join(" ")).or_default().push(id.clone());
            let parts = |words: &[String]| -> Vec<String> {
                let runs = (1..words.len().min(LONGEST_NAME)).flat_map(|length| words.windows(length));
                runs.map(|part| part.join(" ")).collect()
            };
            // An army list's twins differ only by their numbers: "Riders 2" are Otter Riders 2.
            let is_listed = state.unit(id).is_some_and(|unit| unit.points().is_some());
            let parts = match words.split_last().filter(|(last, _)| is_listed && last.parse::<u32>().is_ok()) {
                Some((number, rest)) => parts(rest)
                    .iter()
                    .flat_map(|part| ["", "s"].map(|ending| format!("{part}{ending} {number}")))
                    .collect(),
                None => parts(words),
            };
            parts.into_iter().for_each(|part| mentions.partial.entry(part).or_default().push(id.clone()));
        }
        mentions
    }

    /// A sentence's words, with each name as one. `parties` are known to be in it, however loosely they are named.
    pub fn read(&self, sentence: &str, parties: &[&Id]) -> Vec<Word> {
        let (typed, mut words) = (split(sentence), Vec::<Word>::new());
        let has_capitals = typed.iter().skip(1).any(Word::is_capital);
        let mut rest = &typed[..];
        while let Some(first) = rest.first() {
            let is_marked = first.typed.starts_with(|c: char| !c.is_lowercase());
            let could_be_bare = words.last().is_none_or(|last| last.lower == "the")
                || !has_capitals && !first.is_verb(Form::Present) && !first.is_verb(Form::Base);
            let has_verb = rest.get(1).is_some_and(|next| next.is_verb(Form::Present) || next.is_verb(Form::Past));
            let is_meant = |id: &Id, is_whole: bool, length: usize| match (is_marked, parties.contains(&id)) {
                _ if length > 1 && rest[length - 1].lower.parse::<u32>().is_ok() => true,
                _ if length > 1 && is_whole || !first.is_known() && first.lower.len() > 3 && !has_capitals => true,
                (true, false) => {
                    is_whole
                        || !words.is_empty()
                        || !first.is_known()
                        || first.is(Class::Troops)
                        || has_verb && !first.is(Class::Cause)
                }
                // "The Bog Troll climbs out of the bog".
                (false, true) if words.iter().any(|word| word.names.as_ref() == Some(id)) => false,
                (false, true) => could_be_bare || !first.is_known(),
                (is_marked, _) => is_marked,
            };
            let found = (1..=rest.len().min(LONGEST_NAME)).rev().find_map(|length| {
                let (id, is_whole) = self.named(&rest[..length], parties)?;
                is_meant(id, is_whole, length).then_some((id, length))
            });
            let (run, after) = rest.split_at(found.map_or(1, |(_, length)| length));
            let typed = spaced(run.iter().map(|word| word.typed.clone()));
            words.push(Word { names: found.map(|(id, _)| id.clone()), ..Word::new(&typed) });
            rest = after;
        }
        words
    }

    /// Whom these words name, and whether they are all of the name.
    fn named(&self, run: &[Word], parties: &[&Id]) -> Option<(&Id, bool)> {
        let key = run.iter().map(|word| word.lower.as_str()).collect::<Vec<_>>().join(" ");
        let only = |ids: &'_ Vec<Id>| -> Option<usize> {
            let mut likely = (0..ids.len()).filter(|place| ids.len() == 1 || parties.contains(&&ids[*place]));
            likely.next().filter(|_| likely.next().is_none())
        };
        if let Some(ids) = self.whole.get(&key) {
            return Some((&ids[only(ids)?], true));
        }
        let is_slight = |word: &Word| word.is_mark() || word.number().is_some() || word.has_class(Class::is_grammar);
        // "The Numidians" are the Numidian Horse.
        let stem = key.strip_suffix('s').filter(|stem| !self.whole.contains_key(*stem));
        let ids = self.partial.get(&key).or_else(|| self.partial.get(stem?).filter(|ids| ids.len() == 1))?;
        (!is_slight(&run[0]) && !run[run.len() - 1].has_class(Class::is_grammar)).then_some((&ids[only(ids)?], false))
    }
}

/// Words with spaces between, but none before a stop or an `'s`.
pub(in crate::report) fn spaced(words: impl Iterator<Item = String>) -> String {
    words.fold(String::new(), |text, word| {
        let is_glued = text.is_empty() || [",", ".", ";", ":", "!", "…", "'s", "’s", "'", "’"].contains(&word.as_str());
        format!("{text}{}{word}", if is_glued { "" } else { " " })
    })
}

fn split(text: &str) -> Vec<Word> {
    const MARKS: [char; 12] = [',', '.', ';', ':', '!', '?', '…', '(', ')', '[', ']', '—'];
    let mut words = Vec::new();
    for piece in text.split_whitespace() {
        let core = piece.trim_start_matches(['(', '[']);
        let bare = core.trim_end_matches(MARKS);
        let marks = |marks: &str| marks.chars().map(|mark| Word::new(&mark.to_string())).collect::<Vec<_>>();
        words.extend(marks(&piece[..piece.len() - core.len()]));
        let clitic = ["'s", "’s", "'", "’"].iter().find_map(|clitic| bare.strip_suffix(clitic));
        let stem = clitic.filter(|stem| !stem.is_empty()).unwrap_or(bare);
        words.extend([stem, &bare[stem.len()..]].into_iter().filter(|word| !word.is_empty()).map(Word::new));
        words.extend(marks(&core[bare.len()..]));
    }
    words
}
