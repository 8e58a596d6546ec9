//! Sentences as words, and patterns to find in them.

use crate::report::phrases::Vocabulary;
use crate::state::State;
use crate::text::Id;

const NUMBERS: &str = "none one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen";
const ORDINALS: &str = "none first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth \
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const PRONOUNS: [&str; 5] = ["it", "they", "them", "he", "him"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Word {
    Unit(Id),
    /// Its name, as the map has it.
    Place(String),
    Plain(String),
}

impl Word {
    pub fn unit(&self) -> Option<&Id> {
        if let Self::Unit(id) = self { Some(id) } else { None }
    }

    pub fn is(&self, choices: &str) -> bool {
        matches!(self, Self::Plain(word) if choices.split('|').any(|choice| choice == word))
    }

    fn number(&self) -> Option<i64> {
        let Self::Plain(word) = self else { return None };
        let place = |list: &str, word: &str| list.split_whitespace().position(|own| own == word).map(|n| n as i64);
        let small = |word| place(NUMBERS, word).or_else(|| place(ORDINALS, word));
        match word.split_once('-') {
            _ if self.is("a|an") => Some(1),
            Some((tens, units)) => Some(place(TENS, tens)? * 10 + 20 + small(units)?),
            None => small(word).or_else(|| Some(place(TENS, word)? * 10 + 20)).or_else(|| word.parse().ok()),
        }
    }
}

/// Every way of naming a unit or place, as its words, the longest first.
pub(super) struct Names(Vec<(Vec<String>, Word)>);

impl Names {
    pub fn of(state: &State, vocabulary: &Vocabulary) -> Self {
        let mut names = Vec::new();
        let mut add = |name: &str, articles: &[&str], word: Word| {
            let name = name.to_lowercase();
            let bare = name.trim_start_matches("the ");
            names.extend(articles.iter().map(|article| (split(&format!("{article} {bare}")), word.clone())));
        };
        for unit in &state.units {
            let (hint, word) =
                (vocabulary.names.get(&unit.name).cloned().unwrap_or_default(), Word::Unit(unit.id.clone()));
            add(hint.full.as_deref().unwrap_or(&unit.name), &["the", "a", "an", ""], word.clone());
            hint.short.iter().for_each(|short| add(short, &["the"], word.clone()));
        }
        let places =
            state.board.terrain.iter().map(|own| &own.name).chain(state.board.rooms.iter().map(|own| &own.name));
        for place in places.filter(|name| !name.is_empty()) {
            add(place, &["the", ""], Word::Place(place.to_lowercase()));
        }
        names.sort_by_key(|(words, _)| std::cmp::Reverse(words.len()));
        Self(names)
    }

    pub fn clauses(&self, text: &str) -> Vec<Vec<Word>> {
        let text = text.to_lowercase().replace("no. ", "no ");
        // What is quoted is the cards' own.
        let unquoted: String = text.split(['“', '”']).step_by(2).collect();
        unquoted.split(['.', ';']).map(|clause| self.words(&split(clause))).collect()
    }

    fn words(&self, mut rest: &[String]) -> Vec<Word> {
        let mut words: Vec<Word> = Vec::new();
        while let Some(first) = rest.first() {
            let name = self.0.iter().find(|(name, _)| name[0] == *first && rest.starts_with(name));
            // A comma matters only where it parts a name from a verb that may be another's.
            let parts_name = words.last().is_some_and(|last| last.unit().is_some())
                && rest.get(1).is_some_and(|next| !["which", "who", "and", "hidden"].contains(&next.as_str()));
            if first != "," || parts_name {
                words.push(name.map_or_else(|| Word::Plain(first.clone()), |(_, word)| word.clone()));
            }
            rest = &rest[name.map_or(1, |(name, _)| name.len())..];
        }
        words
    }
}

fn split(text: &str) -> Vec<String> {
    text.replace(',', " ,").split([' ', ':', '.']).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// What a pattern found. A pronoun finds nobody, and so fits anyone.
#[derive(Clone, Debug, Default)]
pub(super) struct Found {
    pub actor: Option<Id>,
    pub target: Option<Id>,
    pub number: i64,
    pub place: String,
}

/// Every place in a clause at which a pattern fits.
///
/// `A` is a fact's actor and `B` its target, which `B?` may lack; `S` is the actor, and the first unit named.
/// `N` is a number and `P` a place. `-` passes over any words but a unit's name, and `*` over any at all.
pub(super) fn find(pattern: &[&str], clause: &[Word]) -> Vec<Found> {
    let first_unit = clause.iter().position(|word| word.unit().is_some());
    let starts = (0..clause.len()).filter(|start| pattern[0] != "S" || Some(*start) == first_unit);
    starts.filter_map(|start| fit(pattern, &clause[start..], &Found::default())).collect()
}

fn fit(pattern: &[&str], words: &[Word], found: &Found) -> Option<Found> {
    let Some((piece, rest)) = pattern.split_first() else { return Some(found.clone()) };
    let without = || fit(rest, words, found).filter(|_| ["-", "*", "B?"].contains(piece));
    let Some((word, later)) = words.split_first() else { return without() };
    let is_pronoun = || PRONOUNS.iter().any(|pronoun| word.is(pronoun));
    match (*piece, word) {
        ("-", Word::Unit(_)) => without(),
        ("-" | "*", _) => without().or_else(|| fit(pattern, later, found)),
        ("A" | "S", Word::Unit(id)) => fit(rest, later, &Found { actor: Some(id.clone()), ..found.clone() }),
        ("B" | "B?", Word::Unit(id)) => fit(rest, later, &Found { target: Some(id.clone()), ..found.clone() }),
        ("B?", _) => without(),
        ("P", Word::Place(name)) => fit(rest, later, &Found { place: name.clone(), ..found.clone() }),
        ("N", _) => fit(rest, later, &Found { number: word.number()?, ..found.clone() }),
        ("A" | "B", _) if is_pronoun() => fit(rest, later, found),
        _ if word.is(piece) => fit(rest, later, found),
        _ => None,
    }
}
