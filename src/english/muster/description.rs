//! What a list of forces says that a unit is: "Mira the wizard", "Amphion (frigate)", "Victory (104 guns)".

use super::roster::LARGEST_BATTERY;
use crate::state::UnitKind;

const LONGEST_DESCRIPTION: usize = 4;

pub(super) struct Description<'a> {
    /// Without its description.
    pub name: &'a str,
    pub traits: Vec<(&'static str, String)>,
}

impl<'a> Description<'a> {
    /// `rest` is what follows the name in its item of the list.
    pub fn of(name: &'a str, rest: &str) -> Self {
        // The capital of "Erik the Red" makes it part of the name.
        let epithet = name.split_once(" the ").filter(|(own, epithet)| {
            own.starts_with(char::is_uppercase) && epithet.starts_with(char::is_lowercase) && !own.ends_with(" of")
        });
        if let Some((words, name)) = split_kind(name) {
            let words =
                ["her ", "his ", "their ", "the "].iter().find_map(|owner| words.strip_prefix(owner)).unwrap_or(words);
            let words = words.strip_suffix('s').unwrap_or(words);
            return Self::new(name, words, kind_in(words).filter(|kind| *kind != UnitKind::Vehicle));
        }
        if let Some(model) = model_in(rest).or_else(|| followers_in(rest)) {
            return Self::new(name, model, None);
        }
        let (name, words, kind) = match (epithet, bracketed(rest)) {
            (Some((own, epithet)), _) => (own, epithet, kind_in(epithet).or(Some(UnitKind::Person))),
            (None, Some(words)) if words.starts_with(|c: char| c.is_ascii_digit()) => {
                (name, words, Some(UnitKind::Ship))
            }
            // A pilot stands for his machine, but a squad is not its truck.
            (None, Some(words)) => {
                let is_ridden =
                    |kind: &UnitKind| matches!(kind, UnitKind::Ship | UnitKind::Aircraft | UnitKind::Vehicle);
                (name, words, kind_in(words).filter(|kind| is_ridden(kind) && kind_in(name) != Some(UnitKind::Troops)))
            }
            (None, None) => return Self { name, traits: Vec::new() },
        };
        Self::new(name, words, kind)
    }

    /// The traits of a unit that is said to be such a thing: "wizard", "heavy cruiser".
    pub fn traits_of(kind: &str) -> Vec<(&'static str, String)> {
        Description::new("", kind, kind_in(kind)).traits
    }

    fn new(name: &'a str, words: &str, kind: Option<UnitKind>) -> Self {
        let kind = kind.map(|kind| ("kind", kind.word().to_owned()));
        Self { name, traits: [("type", words.to_owned())].into_iter().chain(kind).collect() }
    }
}

/// The "knights" of " with 6 mounted knights".
fn followers_in(rest: &str) -> Option<&str> {
    let followers = rest
        .strip_prefix(" with ")
        .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))?
        .rsplit(' ')
        .next()?;
    (followers.ends_with('s') && kind_in(followers) == Some(UnitKind::Troops)).then_some(followers)
}

/// The "T-72" of "(10 T-72)".
fn model_in(rest: &str) -> Option<&str> {
    let (count, model) = rest.strip_prefix('(')?.split([',', ')']).next()?.split_once(' ')?;
    (count.parse::<u8>().is_ok()
        && model.starts_with(char::is_uppercase)
        && !super::roster::is_strength(model)
        && model.len() > 1)
        .then_some(model)
}

/// "heavy cruiser Fairmont".
pub(super) fn split_kind(name: &str) -> Option<(&str, &str)> {
    let (kind, own) = name.split_at(name.find(char::is_uppercase)?);
    let kind = kind.strip_suffix(' ').filter(|kind| kind.starts_with(char::is_lowercase))?;
    let is_one =
        |kind: UnitKind| matches!(kind, UnitKind::Ship | UnitKind::Person | UnitKind::Vehicle | UnitKind::Aircraft);
    kind.rsplit(' ').next().and_then(UnitKind::of_word).is_some_and(is_one).then_some((kind, own))
}

fn kind_in(words: &str) -> Option<UnitKind> {
    words.to_lowercase().replace('-', "").split(' ').rev().find_map(UnitKind::of_word)
}

/// The first thing in a bracket, unless that is a figure other than a ship's guns.
fn bracketed(rest: &str) -> Option<&str> {
    let first = rest.strip_prefix('(')?.split([',', ';', ')']).next()?.trim();
    let guns = first.strip_suffix(" guns").and_then(|guns| guns.parse::<i64>().ok());
    let has_figure = first.split([' ', '=', ':']).any(|word| word.parse::<u32>().is_ok())
        && (first.starts_with(char::is_lowercase) || first.split(' ').any(super::roster::is_strength));
    let is_words = first.starts_with(char::is_alphabetic)
        && !has_figure
        && !first.starts_with("x")
        && first.split(' ').count() <= LONGEST_DESCRIPTION;
    (is_words || guns > Some(LARGEST_BATTERY)).then_some(first)
}
