//! Finds the units and sides that words name: in full, in part, in the plural, shortened or with a slip.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::tokens::{Kind, Token, tokens};
use super::words::has_class;
use crate::lexicon::{Class, lexicon, singular};
use crate::state::{State, UnitKind};
use crate::text::Id;

const ROMAN: [&str; 12] = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"];
/// A name is found with or without these.
const SMALL_WORDS: [&str; 4] = ["the", "of", "and", "no"];
const NICKNAME_ENDINGS: [&str; 16] =
    ["ese", "ish", "ey", "o", "os", "ies", "ie", "y", "ers", "ians", "ans", "ns", "ites", "ists", "ist", "ian"];
const SHORTEST_SHORTENING: usize = 3;
/// A number up to this is a count, though it be part of a name.
pub(super) const LARGEST_COUNT: i64 = 12;
const SHORTEST_SLIP: usize = 4;
/// A word this long may have two slips in it.
const LONG_WORD: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    /// Shortened, or with a slip.
    Loose,
    /// Plural for singular, or the reverse.
    Inflected,
    Exact,
}

/// How much of a name was said.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Extent {
    Part,
    /// Its last word, and perhaps more.
    Head,
    Whole,
}

/// What a run of words can name.
#[derive(Clone, Debug)]
pub(crate) struct Name {
    /// The token after it.
    pub end: usize,
    pub units: Vec<Id>,
    /// With units too, the side is meant, and they are its namesakes.
    pub side: Option<Id>,
    pub extent: Extent,
    pub fit: Fit,
    /// The name has an `'s` in it, as "Barrell's Foot" has.
    pub is_possessive: bool,
}

struct Spelling {
    id: Id,
    is_side: bool,
    is_possessive: bool,
    parts: Vec<Id>,
}

#[derive(PartialEq)]
struct Called {
    id: Id,
    name: Id,
}

/// All that [`Names`] is made from. While this stays the same, so do they.
#[derive(PartialEq)]
struct Cast {
    units: Vec<Called>,
    /// What units are said to be, such as "wizard".
    descriptions: Vec<Called>,
    sides: Vec<Called>,
    players: Vec<(Id, String)>,
}

impl Cast {
    fn of(state: &State) -> Self {
        Self {
            units: state.units.iter().map(|unit| Called { id: unit.id.clone(), name: unit.name.clone() }).collect(),
            sides: state.sides.iter().map(|side| Called { id: side.id.clone(), name: side.name.clone() }).collect(),
            descriptions: (state.units.iter())
                .filter_map(|unit| Some(Called { id: unit.id.clone(), name: unit.traits.get("type")?.as_str().into() }))
                .collect(),
            players: state.players.iter().map(|(side, player)| (side.clone(), player.clone())).collect(),
        }
    }
}

/// All that matters of a token, in finding the words that it could be.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Sought {
    key: Id,
    is_word: bool,
    capital: bool,
}

thread_local! {
    /// Names seldom change, and indexing them takes longer than reading a sentence.
    static LATEST: RefCell<Option<(Cast, Rc<Names>)>> = const { RefCell::new(None) };
}

/// Every name on the table, indexed by its words.
#[derive(Default)]
pub(crate) struct Names {
    spellings: Vec<Spelling>,
    /// Where each word stands: in which spelling, and as which part.
    places: BTreeMap<Id, Vec<(usize, usize)>>,
    by_singular: BTreeMap<String, Vec<Id>>,
    /// Many rules ask about each word of a line. It is emptied for the next line, so that it stays small.
    sought: RefCell<BTreeMap<Sought, Vec<(Id, Fit)>>>,
}

/// A token as it is compared with names, so that "One", "1" and "I" agree.
fn key(token: &Token) -> Option<Id> {
    let roman = || {
        ROMAN
            .iter()
            .position(|numeral| {
                *numeral == token.text || numeral.len() > 1 && token.text.strip_suffix('s') == Some(numeral)
            })
            .map(|place| (place + 1).to_string())
    };
    match token.kind {
        Kind::Number(_) if token.text == "zero" => Some(token.text.clone()),
        Kind::Number(number) => Some(number.to_string().into()),
        Kind::Ordinal(number) => Some(format!("{number}th").into()),
        Kind::Word if token.text.len() > 1 => Some(roman().map_or_else(|| token.text.clone(), Id::from)),
        Kind::Word | Kind::Inexact => Some(token.text.clone()),
        Kind::Mark(_) | Kind::Clitic | Kind::Quoted => None,
    }
}

pub(crate) fn parts_of(name: &str) -> Vec<Id> {
    let mut parts: Vec<Id> = tokens(&name.replace(['"', '“', '”'], " ")).iter().filter_map(key).collect();
    if parts.iter().any(|part| !SMALL_WORDS.contains(&part.as_str())) {
        parts.retain(|part| !SMALL_WORDS.contains(&part.as_str()));
    }
    parts
}

/// "5th GTA" for the 5th Guards Tank Army, unless that would be a word.
fn initials(name: &str) -> Option<String> {
    let is_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit());
    let (numbers, words): (Vec<&str>, Vec<&str>) = name.split(' ').partition(is_number);
    let letters: String =
        words.iter().filter_map(|word| word.chars().next().filter(char::is_ascii_uppercase)).collect();
    let short = letters.to_lowercase();
    let is_free = !lexicon().knows(&short) && lexicon().spelt_out(&short).is_none();
    (letters.len() > 1 && is_free || letters.len() == 1 && !numbers.is_empty())
        .then(|| format!("{} {letters}", numbers.join(" ")))
}

impl Names {
    pub fn of(state: &State) -> Rc<Self> {
        let cast = Cast::of(state);
        let latest = LATEST.take().filter(|(indexed, _)| *indexed == cast);
        let names = latest.map_or_else(|| Rc::new(Self::new(&cast)), |(_, names)| names);
        names.sought.borrow_mut().clear();
        LATEST.set(Some((cast, Rc::clone(&names))));
        names
    }

    fn new(cast: &Cast) -> Self {
        let mut names = Self::default();
        for unit in &cast.units {
            names.add(&unit.id, false, &unit.name);
            names.add(&unit.id, false, &unit.id);
            initials(&unit.name).into_iter().for_each(|short| names.add(&unit.id, false, &short));
            if unit.name.contains('-') && !unit.name.contains(|c: char| c.is_ascii_digit()) {
                names.add(&unit.id, false, &unit.name.replace('-', ""));
            }
            if parts_of(&unit.name).iter().any(|part| {
                ["mg", "mmg", "hmg", "lmg", "maxim", "vickers", "hotchkiss", "gatling"].contains(&part.as_str())
            }) && !unit.name.to_lowercase().contains("machine")
            {
                names.add(&unit.id, false, "machinegun");
            }
        }
        for side in &cast.sides {
            names.add(&side.id, true, &side.name);
            names.add(&side.id, true, &side.id);
            initials(&side.name).into_iter().for_each(|short| names.add(&side.id, true, &short));
            for word in parts_of(&side.name).iter().chain([&side.id]) {
                if word.ends_with("ia") {
                    names.add(&side.id, true, &format!("{word}n"));
                }
                lexicon().nicknames(word).for_each(|nickname| names.add(&side.id, true, nickname));
            }
        }
        for (side, player) in &cast.players {
            names.add(side, true, player);
        }
        let is_telling = |called: &&Called| {
            let parts = parts_of(&called.name);
            let is_taken = |part: &Id| names.places.keys().any(|word| singular(word) == singular(part));
            let is_thing = |part: &Id| {
                lexicon().knows(part)
                    && match UnitKind::of_word(part) {
                        None => {
                            !has_class(part, |class| class == Class::Troops || class.is_modifier())
                                || parts.len() == 1 && has_class(part, Class::is_modifier)
                        }
                        Some(kind) => {
                            matches!(kind, UnitKind::Gun | UnitKind::Vehicle)
                                || kind == UnitKind::Troops && !part.ends_with('s')
                        }
                    }
            };
            let is_what = State::says_what_it_is(&called.name) || called.name.starts_with(char::is_uppercase);
            let is_word = |part: &&Id| part.len() > 1 && part.starts_with(char::is_alphabetic);
            is_what && !parts.iter().filter(is_word).any(|part| is_taken(part) || is_thing(part))
        };
        for called in cast.descriptions.iter().filter(is_telling).collect::<Vec<_>>() {
            names.add(&called.id, false, &called.name);
        }
        for word in names.places.keys() {
            names.by_singular.entry(singular(word)).or_default().push(word.clone());
        }
        names
    }

    fn add(&mut self, id: &Id, is_side: bool, name: &str) {
        let parts = parts_of(name);
        for (place, part) in parts.iter().enumerate() {
            self.places.entry(part.clone()).or_default().push((self.spellings.len(), place));
        }
        self.spellings.push(Spelling {
            id: id.clone(),
            is_side,
            is_possessive: name.contains("'s") || name.contains("’s"),
            parts,
        });
    }

    pub fn is_of_side(&self, word: &str) -> bool {
        self.places.get(word).is_some_and(|places| places.iter().any(|(spelling, _)| self.spellings[*spelling].is_side))
    }

    pub fn is_side_word(&self, word: &str) -> bool {
        self.places.get(word).is_some_and(|places| places.iter().all(|(spelling, _)| self.spellings[*spelling].is_side))
    }

    /// Whether some name has these two words together, as "Red 1" has.
    pub fn has_pair(&self, first: &Token, second: &Token) -> bool {
        let follows =
            |(spelling, part): &(usize, usize)| self.spellings[*spelling].parts.get(part + 1) == key(second).as_ref();
        self.places.get(&first.text).is_some_and(|places| places.iter().any(follows))
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.places.contains_key(word) || self.by_singular.contains_key(&singular(word))
    }

    /// The words of names that a token could be. Only a word that is not English can be a slip.
    pub fn words_like(&self, token: &Token) -> Vec<(Id, Fit)> {
        let Some(key) = key(token) else { return Vec::new() };
        let sought = Sought { key, is_word: token.kind == Kind::Word, capital: token.capital };
        self.sought.borrow_mut().entry(sought).or_insert_with_key(|sought| self.seek(sought)).clone()
    }

    /// The words of machines' names that begin so, as "Spit" begins the Spitfires.
    pub fn machines_beginning(&self, word: &str) -> Vec<(Id, Fit)> {
        let is_machine = |own: &&Id| matches!(UnitKind::of_word(own), Some(UnitKind::Aircraft | UnitKind::Vehicle));
        let longer = self.places.keys().filter(|own| word.len() >= SHORTEST_SLIP && own.starts_with(word));
        longer.filter(is_machine).map(|own| (own.clone(), Fit::Loose)).collect()
    }

    fn seek(&self, token: &Sought) -> Vec<(Id, Fit)> {
        let key = token.key.clone();
        let alike = self.by_singular.get(&singular(&key)).into_iter().flatten();
        let fit = |word: &Id| if *word == key { Fit::Exact } else { Fit::Inflected };
        let mut found: Vec<_> = alike.map(|word| (word.clone(), fit(word))).collect();
        // "the troopers" may as well be the Stormtroopers.
        if key.len() > SHORTEST_SLIP + 1 && key.ends_with('s') && !found.is_empty() {
            let compounds =
                self.places.keys().filter(|word| word.len() > key.len() + 2 && word.ends_with(key.as_str()));
            found.extend(compounds.map(|word| (word.clone(), Fit::Inflected)));
        }
        if !token.is_word {
            return found;
        }
        let loose = |word: &Id| (word.clone(), Fit::Loose);
        let is_known = lexicon().knows(&key);
        // "the riflemen" for the Rifles.
        let by_weapon = key
            .strip_suffix("men")
            .and_then(|weapon| self.by_singular.get(&singular(weapon)))
            .filter(|_| found.is_empty() && key.len() > SHORTEST_SLIP + 2);
        found.extend(by_weapon.into_iter().flatten().filter(|word| word.ends_with('s')).map(loose));
        // "the boss" for the Warboss, "crons" for the Necrons.
        let is_machine =
            matches!(UnitKind::of_word(&key), Some(UnitKind::Ship | UnitKind::Vehicle | UnitKind::Aircraft));
        if found.is_empty()
            && key.len() >= SHORTEST_SLIP
            && (!is_known
                || !is_machine
                    && has_class(&key, |class| class == Class::Troops)
                    && lexicon().verbs(&key).next().is_none())
        {
            found.extend(
                self.places
                    .keys()
                    .filter(|word| {
                        word.len() > key.len() + if is_known || key.ends_with('s') { 1 } else { 3 }
                            && word.ends_with(key.as_str())
                    })
                    .map(loose),
            );
        }
        // "Halberds" for the Halberdiers, and "1 Sec" for 1 Section though its short name is `sec1`.
        let is_weapons = token.capital && key.ends_with('s') && has_class(&key, |class| class == Class::Weapon);
        if is_weapons && found.is_empty() || !is_known && !found.is_empty() && key.len() >= SHORTEST_SHORTENING {
            let stem = singular(&key);
            found
                .extend(self.places.keys().filter(|word| word.len() > key.len() && word.starts_with(&stem)).map(loose));
        }
        if !found.is_empty() || is_known {
            return found;
        }
        let words = self.places.keys().filter(|word| word.chars().next() == key.chars().next());
        words.filter(|word| is_loosely(&key, word)).map(|word| (word.clone(), Fit::Loose)).collect()
    }

    /// The longest name that starts at token `at` and ends by token `limit`. `alike` has each token's `words_like`.
    pub fn at(&self, tokens: &[Token], alike: &[Vec<(Id, Fit)>], at: usize, limit: usize) -> Option<Name> {
        let mut found = Vec::new();
        for (word, fit) in &alike[at] {
            for (spelling, part) in &self.places[word] {
                let spelling = &self.spellings[*spelling];
                found.extend(spelling.follow(&tokens[..limit], alike, at, *part, *fit).map(|name| (name, spelling)));
            }
        }
        let end = found.iter().map(|((end, ..), _)| *end).max()?;
        found.retain(|((own, ..), _)| *own == end);
        // "zombies" is every zombie, though one of them may be called just "zombie".
        let rank = |(_, extent, fit): (usize, Extent, Fit)| match (extent, fit) {
            (Extent::Whole, Fit::Exact) => 2,
            (_, Fit::Exact | Fit::Inflected) => 1,
            (_, Fit::Loose) => 0,
        };
        let best = |is_side: bool| {
            let own = found.iter().filter(move |(_, spelling)| spelling.is_side == is_side);
            let top = own.clone().map(|(name, _)| rank(*name)).max();
            let chosen: Vec<_> = own.filter(|(name, _)| Some(rank(*name)) == top).collect();
            let mut ids: Vec<Id> = chosen.iter().map(|(_, spelling)| spelling.id.clone()).collect();
            ids.dedup();
            (ids, chosen.iter().map(|((_, extent, fit), _)| (*extent, *fit)).max())
        };
        let ((units, as_unit), (sides, as_side)) = (best(false), best(true));
        let strength =
            |found: Option<(Extent, Fit)>| found.map(|(extent, fit)| (fit > Fit::Loose, extent == Extent::Whole, fit));
        let side = sides.first().filter(|_| sides.len() == 1 && strength(as_side) > strength(as_unit)).cloned();
        let (extent, fit) = if side.is_some() { as_side? } else { as_unit? };
        let is_possessive = found.iter().any(|(_, spelling)| spelling.is_possessive && units.contains(&spelling.id));
        Some(Name { end, units, side, extent, fit, is_possessive })
    }
}

impl Spelling {
    /// Follows this name from its part `first`, which token `at` is. Parts may be left out, but not reordered.
    fn follow(
        &self,
        tokens: &[Token],
        alike: &[Vec<(Id, Fit)>],
        at: usize,
        first: usize,
        mut fit: Fit,
    ) -> Option<(usize, Extent, Fit)> {
        // "1 Abrams" is not the M1 Abrams, nor "one of the sections" 1 Section.
        let is_count = tokens[at].number().is_some_and(|number| number <= LARGEST_COUNT) && !tokens[at].glued;
        if is_count && (first > 0 || tokens.get(at + 1).is_some_and(|next| next.text == "of")) {
            return None;
        }
        let (mut end, mut part, mut said) = (at + 1, first + 1, 1);
        let is_joint = |token: &Token| match token.kind {
            Kind::Mark(mark) => mark == '&' || (token.glued && matches!(mark, '-' | '/')),
            kind => kind == Kind::Clitic || SMALL_WORDS.contains(&token.text.as_str()),
        };
        loop {
            let joints = tokens.iter().skip(end).take(2).take_while(|token| is_joint(token)).count();
            let next = (end..=end + joints).filter(|next| *next < tokens.len()).find_map(|next| {
                // Only the very next part can follow a joint, or "Red and Two" would be Red Two.
                let reach = if next == end { self.parts.len() } else { (part + 1).min(self.parts.len()) };
                let is_listed = next > end && tokens[end].text == "and" && tokens[next].number().is_some();
                let found = |place: usize| {
                    let (_, fit) = alike[next].iter().find(|(word, _)| *word == self.parts[place] && !is_listed)?;
                    Some((next, place, *fit))
                };
                // "Lady J", "Boar wb".
                let letter = &tokens[next];
                let is_initial = next == end
                    && letter.kind == Kind::Word
                    && !lexicon().knows(&letter.text)
                    && self.parts.get(part).is_some_and(|own| is_pencilled(&letter.text, own));
                (part..reach).find_map(found).or(is_initial.then_some((next, part, Fit::Exact)))
            });
            let Some((token, place, own_fit)) = next else { break };
            (end, part, said, fit) = (token + 1, place + 1, said + 1, fit.min(own_fit));
        }
        let is_bare_number = said == 1 && tokens[at].number().is_some();
        let extent = match (said == self.parts.len(), part == self.parts.len()) {
            (true, _) => Extent::Whole,
            (false, true) => Extent::Head,
            (false, false) => Extent::Part,
        };
        (!is_bare_number || is_call_sign(tokens, at)).then_some((end, extent, fit))
    }
}

/// Whether a number stands where a name would: "the 88", "232 fires", "rakes 31".
fn is_call_sign(tokens: &[Token], at: usize) -> bool {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text.as_str());
    let (before, next) = (text(at.wrapping_sub(1)), text(at + 1));
    let counts =
        has_class(next, |class| class.is_measure() && (at > 0 || class.counts_harm() && class != Class::Health))
            && !lexicon().verbs(next).any(|(verb, _)| verb.kind.is_attack());
    let is_placed = at == 0
        || ["on", "at", "@", "v", "vs", "by", "and", "&", ",", ";", ":"].contains(&before)
        || lexicon()
            .verbs(before)
            .any(|(verb, _)| verb.kind.is_attack() && verb.lemma != "hit" || verb.result == "sunk");
    let is_zero = text(at) == "zero" && (tokens[at].capital || !counts && !["to", "at"].contains(&before));
    is_zero || tokens[at].number() > Some(LARGEST_COUNT) && (before == "the" || is_placed && !counts)
}

/// Whether a few letters are a word's first, and others of it in their order.
fn is_pencilled(typed: &str, word: &str) -> bool {
    let mut letters = word.chars();
    typed.len() <= SHORTEST_SHORTENING
        && typed.chars().next() == word.chars().next()
        && typed.chars().all(|letter| letters.any(|own| own == letter))
}

fn is_loosely(typed: &str, word: &str) -> bool {
    let shortened = typed.strip_suffix('s').unwrap_or(typed);
    if typed.len() >= SHORTEST_SHORTENING && word.starts_with(typed)
        || shortened.len() >= SHORTEST_SHORTENING && word.starts_with(shortened)
        || is_contraction(typed, word)
    {
        return true;
    }
    // "termies" for the Terminators, "Alabamians" for the 15th Alabama.
    let stems = NICKNAME_ENDINGS.iter().filter_map(|ending| typed.strip_suffix(ending));
    if stems.into_iter().any(|stem| {
        let is_doubled = matches!(stem.as_bytes(), [.., a, b] if a == b && a.is_ascii());
        stem.len() >= SHORTEST_SLIP && word.starts_with(&stem[..stem.len() - usize::from(is_doubled)])
    }) {
        return true;
    }
    // "sherrif" doubles the wrong letter.
    let undoubled = |word: &str| {
        let mut letters: Vec<char> = word.chars().collect();
        letters.dedup();
        letters
    };
    if typed.len() > SHORTEST_SLIP && undoubled(typed) == undoubled(word) {
        return true;
    }
    let is_vowel = |letter: &u8| b"aeiouy".contains(letter);
    if let ([first, a, last], [own_first, b, own_last]) = (typed.as_bytes(), word.as_bytes()) {
        return (first, last) == (own_first, own_last) && is_vowel(a) && is_vowel(b);
    }
    let slips = if typed.len().min(word.len()) >= LONG_WORD { 2 } else { 1 };
    let is_near = |word: &str| typed.len().abs_diff(word.len()) <= slips && strsim::osa_distance(typed, word) <= slips;
    typed.len().max(word.len()) > SHORTEST_SLIP - 1
        && typed.len().min(word.len()) >= SHORTEST_SLIP - 1
        && !word.starts_with(|c: char| c.is_ascii_digit())
        && (is_near(word) || is_near(word.trim_end_matches('s')) || is_near(&format!("{word}s")))
}

/// "Shrms" for the Shermans, "Parlt" for Parliament, "W'coats" for the Whitecoats.
pub(super) fn is_contraction(typed: &str, word: &str) -> bool {
    let mut letters = word.chars();
    let is_in_order = typed.chars().all(|letter| letters.any(|own| own == letter));
    let rest = typed.get(1..).unwrap_or_default();
    let is_bare = !rest.contains(['a', 'e', 'i', 'o', 'u', 'y']);
    let keeps_ends = typed.len() > SHORTEST_SLIP
        && typed.chars().last() == word.chars().last()
        && (typed.get(..SHORTEST_SLIP).is_some_and(|start| word.starts_with(start)) || word.ends_with(rest));
    typed.len() >= SHORTEST_SHORTENING && is_in_order && (is_bare || keeps_ends)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Unit;

    #[test]
    fn the_index_is_made_again_only_when_a_name_changes() {
        let mut state = State::default();
        state.units.push(Unit { id: "u1".into(), name: "Amber Rifles".into(), ..Unit::default() });
        let before = Names::of(&state);
        assert!(Rc::ptr_eq(&before, &Names::of(&state)));
        state.units[0].name = "Dover Rifles".into();
        let after = Names::of(&state);
        assert!(before.has_word("amber") && after.has_word("dover") && !after.has_word("amber"));
    }
}
