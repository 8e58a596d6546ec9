//! A unit's kind: what the player has said, or else a guess from its name and stats.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{State, UnitKind};
use crate::collections::HashMap;
use crate::rules::Unit;

/// One kind's part of `kinds.toml`, which explains each list.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Lists {
    prefixes: String,
    nouns: String,
    hints: String,
    stats: String,
    weak_stats: String,
}

#[derive(Default)]
struct Clues {
    prefixes: HashMap<String, UnitKind>,
    nouns: HashMap<String, UnitKind>,
    hints: HashMap<String, UnitKind>,
    stats: HashMap<String, UnitKind>,
    weak_stats: HashMap<String, UnitKind>,
}

static CLUES: LazyLock<Clues> = LazyLock::new(|| {
    let file: BTreeMap<String, Lists> = toml::from_str(include_str!("kinds.toml")).expect("the tests read kinds.toml");
    let mut clues = Clues::default();
    for (kind, lists) in UnitKind::ALL.into_iter().filter_map(|kind| Some((kind, file.get(kind.word())?))) {
        let words = |list: &str| list.split_whitespace().map(|word| (word.to_owned(), kind)).collect::<Vec<_>>();
        clues.prefixes.extend(words(&lists.prefixes));
        clues.nouns.extend(words(&lists.nouns));
        clues.hints.extend(words(&lists.hints));
        clues.stats.extend(words(&lists.stats));
        clues.weak_stats.extend(words(&lists.weak_stats));
    }
    clues
});

impl State {
    /// Whether a name has a word such as "gunner" or "tank" in it.
    pub fn says_what_it_is(name: &str) -> bool {
        let words = words_of(name);
        by_noun(&words).or_else(|| by_hint(&words)).is_some()
    }

    /// None if the player has not said and nothing gives it away.
    pub fn kind_of(&self, unit: &Unit) -> Option<UnitKind> {
        let mustered = self.mustered.iter().find(|own| own.id == unit.id).unwrap_or(unit);
        self.kinds.get(&unit.id).copied().or_else(|| guess(unit, mustered))
    }
}

impl UnitKind {
    /// What a common noun such as "tanks" is.
    pub fn of_word(word: &str) -> Option<Self> {
        look_up(&CLUES.nouns, word).or_else(|| look_up(&CLUES.hints, word))
    }
}

/// Numbers are taken from `mustered`, so that the last man of a squad is still troops.
fn guess(unit: &Unit, mustered: &Unit) -> Option<UnitKind> {
    let trait_words = |name| unit.traits.get(name).map(|text| words_of(text)).unwrap_or_default();
    let name = words_of(&unit.name);
    let by_stat = |clues: &HashMap<String, UnitKind>| unit.stats.names().find_map(|stat| clues.get(stat).copied());
    let heads = ["men", "figures", "models"].into_iter().find_map(|stat| mustered.stats.get(stat));
    let is_several = heads.is_some_and(|heads| *heads > 1);

    let guessed = by_noun(&trait_words("kind"))
        .or_else(|| CLUES.prefixes.get(name.first()?).copied().filter(|_| !is_body_of_troops(&name)))
        .or_else(|| by_noun(&name))
        .or_else(|| by_noun(&trait_words("type")))
        .or_else(|| by_stat(&CLUES.stats))
        .or_else(|| is_several.then_some(UnitKind::Troops))
        .or_else(|| by_hint(&name))
        .or_else(|| by_noun(&words_of(&unit.id)))
        // In an army list, a lone model is as likely a tank.
        .or_else(|| heads.filter(|_| unit.points().is_none()).map(|_| UnitKind::Person))
        .or_else(|| by_stat(&CLUES.weak_stats))?;
    // Lt Harker with three men is his headquarters.
    Some(if guessed == UnitKind::Person && is_several { UnitKind::Troops } else { guessed })
}

/// The last noun is the head of an English name: a tank commander is a person, and a command tank a vehicle.
fn by_noun(words: &[String]) -> Option<UnitKind> {
    let head = words.split(|word| word == "of" || word == "with").next()?;
    head.iter().rev().find_map(|word| look_up(&CLUES.nouns, word))
}

fn by_hint(words: &[String]) -> Option<UnitKind> {
    words.iter().rev().find_map(|word| look_up(&CLUES.hints, word))
}

/// As in "Sgt Miller's squad".
fn is_body_of_troops(words: &[String]) -> bool {
    words.last().is_some_and(|word| CLUES.nouns.get(word) == Some(&UnitKind::Troops))
}

/// Several persons are troops.
fn look_up(clues: &HashMap<String, UnitKind>, word: &str) -> Option<UnitKind> {
    let unnumbered = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let plural = || {
        let kind = ["s", "es"].into_iter().find_map(|ending| clues.get(unnumbered.strip_suffix(ending)?))?;
        Some(if *kind == UnitKind::Person { UnitKind::Troops } else { *kind })
    };
    let compound = || (word.len() > 6 && word.ends_with("men")).then_some(UnitKind::Troops);
    clues.get(word).or_else(|| clues.get(unnumbered)).copied().or_else(plural).or_else(compound)
}

/// Dashes and dots are dropped, so that T-34 and H.M.S. are one word each.
fn words_of(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['-', '.'], "");
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::UnitKind::*;
    use super::*;

    #[test]
    fn a_kind_is_guessed_from_the_name_and_then_the_stats() {
        for (name, stat, kind) in [
            ("Able Section", ("men", 8), Some(Troops)),
            ("Lt Harker", ("wounds", 2), Some(Person)),
            ("Lt Harker", ("men", 3), Some(Troops)),
            ("Sgt Miller's squad", ("hp", 3), Some(Troops)),
            ("Tank commander", ("hp", 3), Some(Person)),
            ("Command tank", ("hp", 3), Some(Vehicle)),
            ("Sherman 2", ("hp", 3), Some(Vehicle)),
            ("T-34/85", ("hp", 3), Some(Vehicle)),
            ("King Tiger", ("hull", 3), Some(Vehicle)),
            ("Panzer grenadiers", ("hp", 3), Some(Troops)),
            ("H.M.S. Warrior", ("hull", 9), Some(Ship)),
            ("Seeadler", ("hull", 9), Some(Ship)),
            ("Pak 40", ("crew", 4), Some(Gun)),
            ("Spitfire 1", ("hp", 4), Some(Aircraft)),
            ("Cave troll", ("hp", 14), Some(Creature)),
            ("Zombie 1", ("hp", 1), Some(Creature)),
            ("Zombies", ("models", 20), Some(Troops)),
            ("Knights", ("bases", 4), Some(Troops)),
            ("Halberdiers of the Dragon", ("hp", 4), Some(Troops)),
            ("Edda", ("hp", 12), None),
        ] {
            let unit =
                Unit { id: "u".into(), name: name.into(), stats: [stat].into_iter().collect(), ..Unit::default() };
            assert_eq!(State::default().kind_of(&unit), kind, "{name}");
        }
    }

    #[test]
    fn no_word_of_the_lists_points_two_ways() {
        let file: BTreeMap<String, Lists> = toml::from_str(include_str!("kinds.toml")).unwrap();
        assert!(file.keys().all(|kind| UnitKind::named(kind).is_some()));
        let mut seen = crate::collections::HashSet::default();
        for word in file.values().flat_map(|lists| lists.nouns.split_whitespace().chain(lists.hints.split_whitespace()))
        {
            assert!(seen.insert(word), "{word}");
        }
    }
}
