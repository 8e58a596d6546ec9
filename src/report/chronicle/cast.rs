//! How units and sides are spoken of. It is guessed from their names, unless phrases or traits say.

use super::Chronicle;
use crate::collections::HashMap;
use crate::report::english::is_plural;
use crate::report::phrases::NameHint;
use crate::report::{english, marks};
use crate::rules::Unit;
use crate::state::{State, UnitKind};
use crate::text::Id;

const RANKS: &str = "general colonel col major maj captain capt lieutenant lt sergeant sgt corporal cpl private pte \
    pvt hauptmann leutnant oberleutnant feldwebel commissar sir lord lady king queen prince brother father mr mrs warden";
/// Words that make "X Section" a proper name.
const CALL_SIGNS: &str = "able alpha baker bravo charlie delta dog easy echo fox foxtrot red blue green gold white \
    black yellow one two three four";
const PEOPLES: &str = "boer confederate german greek norman roman saxon soviet spartan viking zulu";
/// Sides that take "the".
const BODIES: &str = "army empire union horde guard legion resistance enemy garrison navy fleet company cult brood \
    dungeon synod gang warband alliance order league republic federation confederacy imperium coalition crew posse \
    party patrol host tribe hive swarm covenant kriegsmarine wehrmacht luftwaffe korps corps law crown opposition";
const PERSONS: &str = "sniper sentry medic officer leader commander observer runner rifleman";
const SHIP_PREFIXES: &str = "hms hmas hmcs hmnzs uss css sms kms ijn rms";
/// A number after one of these is a model, and not a call sign.
const EQUIPMENT: &str = "pak flak mg sdkfz sd.kfz stug panzer pz type mark mk bf me ju su kv is";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::report) enum Pronoun {
    #[default]
    It,
    They,
    He,
    She,
    /// Somebody who may be either, and so is named wherever "he" or "she" would stand.
    Person,
}

#[derive(Clone, Debug, Default)]
pub(in crate::report) struct Name {
    /// As it stands in a table.
    pub label: String,
    /// In a sentence, the first time.
    pub full: String,
    pub short: String,
    pub pronoun: Pronoun,
    /// For a side, such as "German".
    pub adjective: Option<String>,
}

#[derive(Debug, Default)]
pub(in crate::report) struct Cast {
    pub names: Vec<Name>,
    places: HashMap<Id, usize>,
}

impl Pronoun {
    pub fn named(word: &str) -> Option<Self> {
        [Self::It, Self::They, Self::He, Self::She].into_iter().find(|own| own.forms()[0].eq_ignore_ascii_case(word))
    }

    /// The form that stands where "it", "them", "its", "itself" or "was" would.
    pub fn form(self, like: &str) -> Option<&'static str> {
        ["it", "them", "its", "itself", "was"].iter().position(|own| *own == like).map(|place| self.forms()[place])
    }

    /// As subject, object, possessive and reflexive, and then its form of "was".
    pub fn forms(self) -> [&'static str; 5] {
        match self {
            Self::It => ["it", "it", "its", "itself", "was"],
            Self::They => ["they", "them", "their", "themselves", "were"],
            Self::He => ["he", "him", "his", "himself", "was"],
            Self::She => ["she", "her", "her", "herself", "was"],
            Self::Person => ["", "them", "their", "themselves", "was"],
        }
    }
}

impl Cast {
    pub(super) fn of(chronicle: &Chronicle) -> Self {
        let (state, mut cast) = (&chronicle.end, Self::default());
        let hints = &chronicle.vocabulary.names;
        for side in &state.sides {
            cast.add(
                &side.id,
                side_name(&side.name)
                    .of_side_in_the_players_words(&side.id, &chronicle.habits)
                    .hinted(hints.get(&side.name)),
            );
        }
        let mut namesakes: HashMap<&Id, Vec<&Unit>> = HashMap::default();
        let first_seen: HashMap<&Id, usize> = (chronicle.moments.iter().enumerate().rev())
            .flat_map(|(index, moment)| moment.roles().map(move |role| (&role.id, index)))
            .collect();
        let mut units: Vec<&Unit> = state.units.iter().collect();
        units.sort_by_key(|unit| first_seen.get(&unit.id).copied().unwrap_or(usize::MAX));
        units.iter().for_each(|unit| namesakes.entry(&unit.name).or_default().push(unit));
        for unit in units {
            let own = |name| unit.traits.get(name).map(|text| marks::unmarked(text));
            let traits =
                NameHint { full: own("called"), short: own("short"), pronoun: own("pronoun"), adjective: None };
            let mut name = unit_name(&unit.name).suited_to(unit, state);
            if !chronicle.is_refereed {
                name = name.in_the_players_words(unit, state, &chronicle.habits);
            }
            if let Some((kind, _)) = unit.name.rsplit_once(' ').filter(|_| chronicle.is_one_of_several(unit)) {
                name.full = format!("one of the {}", english::plural(&english::singular(&marks::unmarked(kind))));
                (name.short, name.pronoun) = (name.full.clone(), Pronoun::It);
            }
            name = name.hinted(hints.get(&unit.name));
            let side = unit.side.as_ref().and_then(|side| cast.get(side));
            name.tell_apart(unit, &namesakes[&unit.name], side);
            cast.add(&unit.id, name.hinted(Some(&traits)));
        }
        cast
    }

    fn add(&mut self, id: &Id, name: Name) {
        self.places.insert(id.clone(), self.names.len());
        self.names.push(name);
    }

    pub fn place_of(&self, id: &str) -> Option<usize> {
        self.places.get(id).copied()
    }

    pub fn get(&self, id: &str) -> Option<&Name> {
        self.names.get(self.place_of(id)?)
    }

    pub fn label(&self, id: &str) -> String {
        self.get(id).map_or_else(|| english::words(id), |name| name.label.clone())
    }
}

impl Name {
    /// A person is never "it", and takes no article if the name is all their own. Nor does a ship with a prefix.
    fn suited_to(mut self, unit: &Unit, state: &State) -> Self {
        let kind = state.kind_of(unit);
        let is_own_name = match kind {
            Some(UnitKind::Person) => state.kinds.get(&unit.id).is_some() && !State::says_what_it_is(&unit.name),
            Some(UnitKind::Ship) => unit.name.split(' ').next().is_some_and(|first| is_among(first, SHIP_PREFIXES)),
            _ => false,
        };
        if is_own_name && !self.label.to_lowercase().starts_with("the ") {
            (self.full, self.short) = (self.label.clone(), self.label.clone());
        }
        if kind == Some(UnitKind::Person)
            && (self.pronoun == Pronoun::It || is_own_name && self.pronoun == Pronoun::They)
        {
            self.pronoun = Pronoun::Person;
        }
        self
    }

    fn hinted(mut self, hint: Option<&NameHint>) -> Self {
        let Some(hint) = hint else { return self };
        if let Some(full) = &hint.full {
            (self.full, self.short) = (full.clone(), full.clone());
        }
        self.short = hint.short.clone().unwrap_or(self.short);
        self.pronoun = hint.pronoun.as_deref().and_then(Pronoun::named).unwrap_or(self.pronoun);
        self.adjective = hint.adjective.clone().or(self.adjective);
        self
    }

    /// Units with one name are told apart by their side, and within a side by their order of appearance.
    fn tell_apart(&mut self, unit: &Unit, namesakes: &[&Unit], side: Option<&Name>) {
        let comrades: Vec<&&Unit> = namesakes.iter().filter(|other| other.side == unit.side).collect();
        let nth = comrades.iter().position(|other| other.id == unit.id).unwrap_or_default() as i64 + 1;
        let mut bare = self.short.strip_prefix("the ").unwrap_or(&self.short).to_owned();
        let mut owner = "the".to_owned();
        match side.filter(|_| comrades.len() < namesakes.len()) {
            Some(Name { adjective: Some(adjective), .. }) => bare = format!("{adjective} {bare}"),
            Some(side) => owner = marks::possessive(&side.short),
            None if nth == 1 => return,
            None => {}
        }
        if nth > 1 {
            (bare, self.label) = (format!("{} {bare}", english::ordinal(nth)), format!("{} ({nth})", self.label));
        }
        self.full = format!("{owner} {bare}");
        self.short.clone_from(&self.full);
    }
}

pub(super) fn is_among(word: &str, list: &str) -> bool {
    let word = word.trim_end_matches('.').to_lowercase();
    list.split_whitespace().any(|own| own == word)
}

fn side_name(label: &str) -> Name {
    // A list that is headed "me:" gives its side no other name.
    let label = marks::unmarked(if label == "Me" { "My side" } else { label });
    if label.starts_with("My ") || label.starts_with("Our ") {
        let full = english::uncapitalised(&label);
        let pronoun = if label.rsplit(' ').next().is_some_and(is_plural) { Pronoun::They } else { Pronoun::It };
        return Name { short: full.clone(), full, pronoun, adjective: None, label };
    }
    let bare = label.strip_prefix("The ").or(label.strip_prefix("the "));
    let (has_article, bare) = (bare.is_some(), bare.unwrap_or(&label));
    // Rosters often name a side by its adjective.
    let plural = format!("{bare}s");
    let is_adjective =
        !bare.contains(' ') && (bare.ends_with("ian") || bare.ends_with("ican") || is_among(bare, PEOPLES));
    let bare = if is_adjective {
        &plural
    } else if bare == "Allied" {
        "Allies"
    } else {
        bare
    };
    let last = bare.rsplit(' ').next().unwrap_or_default();
    let is_nation = ["ish", "ese", "French", "Dutch", "Swiss"].iter().any(|end| last.ends_with(end));
    let is_people = is_nation || is_adjective || is_among(last, "zulus ronin samurai") || is_plural(last);
    let adjective = match bare.strip_suffix('s') {
        _ if bare.contains(' ') => None,
        Some(stem) if stem.ends_with("an") || stem == "Soviet" => Some(stem.to_owned()),
        _ => is_nation.then(|| bare.to_owned()),
    };
    let is_initials = bare.len() > 1 && bare.chars().all(|c| c.is_ascii_uppercase()) && bare != "NATO";
    let is_body = (is_among(last, BODIES) || is_initials) && !bare.contains(['\'', '’']);
    let is_owned = bare.contains("'s ") || bare.contains("’s ");
    let full = if has_article || (is_people || is_body) && !is_owned { format!("the {bare}") } else { bare.to_owned() };
    let pronoun = if is_people { Pronoun::They } else { Pronoun::It };
    Name { short: full.clone(), full, pronoun, adjective, label }
}

fn unit_name(label: &str) -> Name {
    let label = marks::unmarked(label);
    let bare = label.strip_prefix("The ").or(label.strip_prefix("the "));
    let (has_article, bare) = (bare.is_some(), bare.unwrap_or(&label));
    let plain = bare.split(" (").next().unwrap_or(bare);
    let words: Vec<&str> = plain.split_whitespace().collect();
    let (first, last) = (words.first().copied().unwrap_or_default(), words.last().copied().unwrap_or_default());
    let is_owned = words.iter().any(|word| ["'s", "’s", "s'"].iter().any(|end| word.ends_with(end)));
    let is_ranked = words.len() > 1 && is_among(first, RANKS);
    let is_tag =
        |word: &str| word.trim_end_matches('.').chars().all(|c| c.is_ascii_digit()) || word.chars().count() == 1;
    let is_code = words.len() == 1
        && first.ends_with(|c: char| c.is_ascii_digit())
        && first.matches(char::is_numeric).count() == 1;
    let is_proper = is_owned
        || is_ranked
        || is_code
        || is_tag(first)
        || (is_tag(last) && !["I", "V"].contains(&last) && !is_among(first, EQUIPMENT))
        || (last == "HQ" && is_among(first, "platoon company battalion"))
        || (words.len() > 1 && (is_among(first, CALL_SIGNS) || is_among(first, "no")) && !is_plural(last));
    let article = if has_article || !is_proper { "the " } else { "" };
    // "Rifle team" is a description, and "Rifle Team" or "Sherman tank" a name.
    let is_description = |text: &str| is_among(first, COMMON_NOUNS) && !text.chars().skip(1).any(char::is_uppercase);
    let cased = |text: &str| if !is_proper && is_description(text) { text.to_lowercase() } else { text.to_owned() };
    let short = if is_ranked { words[1..].join(" ") } else { cased(plain) };
    let head = words.iter().take_while(|word| !is_among(word, "of with")).last().copied().unwrap_or(last);
    let pronoun = match (is_ranked && !is_owned) || is_among(head, RANKS) || is_among(head, PERSONS) {
        true if is_among(first, "lady queen mrs") => Pronoun::She,
        true => Pronoun::He,
        false if is_plural(head) => Pronoun::They,
        false => Pronoun::It,
    };
    Name {
        full: format!("{article}{}", cased(bare)),
        short: format!("{article}{short}"),
        pronoun,
        label,
        adjective: None,
    }
}

/// First words that have a capital only because they begin a unit's name.
const COMMON_NOUNS: &str = "anti-tank archers armoured artillery assault battalion captain carrier cavalry command \
    company demolition engineers flamethrower grenadiers gun half half-track halftrack heavy infantry knights \
    lieutenant light lone machine machine-gun medic medium militia mortar mortars officer pikemen pioneers platoon \
    raiders resting rifle riflemen rifles scout scouts section sentry sergeant skirmishers sniper spearmen squad \
    straggler support tank tanks transport truck";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_shows_how_to_speak_of_it() {
        for (label, full, short, pronoun) in [
            ("Stuart", "the Stuart", "the Stuart", Pronoun::It),
            ("Panzer IV", "the Panzer IV", "the Panzer IV", Pronoun::It),
            ("Pak 40", "the Pak 40", "the Pak 40", Pronoun::It),
            ("Sherman 2", "Sherman 2", "Sherman 2", Pronoun::It),
            ("Sniper", "the sniper", "the sniper", Pronoun::He),
            ("1 Section", "1 Section", "1 Section", Pronoun::It),
            ("2. Gruppe", "2. Gruppe", "2. Gruppe", Pronoun::It),
            ("Baker Section", "Baker Section", "Baker Section", Pronoun::It),
            ("Raiders", "the raiders", "the raiders", Pronoun::They),
            ("The patrol", "the patrol", "the patrol", Pronoun::It),
            ("Sergeant Hale", "Sergeant Hale", "Hale", Pronoun::He),
            ("Lt Grab's squad", "Lt Grab's squad", "Grab's squad", Pronoun::It),
            ("Bren team (attached)", "the Bren team (attached)", "the Bren team", Pronoun::It),
        ] {
            let name = unit_name(label);
            assert_eq!((name.full.as_str(), name.short.as_str(), name.pronoun), (full, short, pronoun));
        }
        let full = ["German", "Italian", "Allied", "Japan"].map(|side| side_name(side).full);
        assert_eq!(full, ["the Germans", "the Italians", "the Allies", "Japan"]);
        let sides = ["Germans", "British", "Blue Force"].map(side_name);
        assert_eq!(sides.each_ref().map(|side| side.full.as_str()), ["the Germans", "the British", "Blue Force"]);
        assert_eq!(sides.each_ref().map(|side| side.adjective.as_deref()), [Some("German"), Some("British"), None]);
    }
}
