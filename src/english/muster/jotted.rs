//! A unit whose strength is jotted after its name, put as the reader of lists expects it: "Warboss (6 wounds)".

use super::item::{is_machine, is_plural, is_troops};
use super::roster::is_strength;
use crate::english::Ahead;
use crate::english::syntax::Words;
use crate::lexicon::Class;
use crate::state::State;

/// "Squad 4" may well be the fourth squad.
const LARGEST_NUMBERING: i64 = 4;
const MOST_MEMBERS: i64 = 60;
const LONGEST_MODEL: usize = 2;

/// "Warboss 6W", "Thorin 22hp".
pub(super) fn with_lettered_stat(item: &str) -> Option<String> {
    let (name, figure) = item.rsplit_once(' ').filter(|_| !item.contains(['(', ',', ':']))?;
    let (number, letters) = figure.split_at(figure.find(|c: char| !c.is_ascii_digit()).filter(|at| *at > 0)?);
    let stat = if letters.eq_ignore_ascii_case("w") { "wounds" } else { letters };
    is_strength(stat).then(|| format!("{} ({number} {stat})", name.trim_end_matches([' ', '-'])))
}

/// "Red Section 3 Spitfires", "Gelb Schwarm 4 x Bf109", "Alpha Platoon - 4 Abrams", "Victory 100 guns".
pub(super) fn with_members(item: &str) -> Option<String> {
    let words = Words::as_typed(item).filter(|_| !item.contains(['(', ',']))?;
    let at = (1..words.len()).find(|at| words.number(*at).is_some() && !words.is_glued(*at))?;
    if at + 2 == words.len() && words.word(at + 1) == "guns" && !words.tokens[at - 1].is_mark() {
        return Some(format!("{} ({})", words.typed(0..at), words.typed(at..at + 2)));
    }
    let count = words.number(at).filter(|count| (2..=MOST_MEMBERS).contains(count))?;
    let is_parted = words.is_mark(at - 1, '-') || words.is_mark(at - 1, ':');
    let is_times = ["x", "×"].contains(&words.word(at + 1));
    let (end, start) = (at - usize::from(is_parted), at + 1 + usize::from(is_times));
    let members = words.typed(start..words.len());
    let is_formation = (0..end).any(|word| words.is(word, Class::Group).is_some());
    let is_model = members.starts_with(char::is_uppercase) && !is_strength(members) && !words.is_measure(start);
    let are_several = is_times || is_parted || members.ends_with('s') || members.contains(|c: char| c.is_ascii_digit());
    let are_machines = is_machine(words.word(words.len() - 1));
    let is_unit = end > 1 && (is_formation || !is_parted && (is_times || are_machines));
    let is_apart = !words.is_glued(start) && members.split(' ').count() <= LONGEST_MODEL;
    (is_unit && is_apart && are_several && (is_model || are_machines && !is_parted))
        .then(|| format!("{} ({count} {members})", words.typed(0..end)))
}

/// "Velites 12", unless the number tells it from others of its name.
pub(super) fn with_bare_strength(item: &str, state: &State, ahead: &Ahead) -> Option<String> {
    let (name, number) = item.rsplit_once(' ').filter(|_| !item.contains(['(', ',', ':', '-']))?;
    let (words, number) = (Words::as_typed(name)?, number.parse::<i64>().ok()?);
    let last = words.len().checked_sub(1).filter(|_| words.number(0).is_none() || words.len() > 1)?;
    let word = words.word(last);
    // "Hastati 4" is put as "Principes 4" is.
    let is_alike = |line: &str| {
        line.rsplit_once(' ').is_some_and(|(stem, own)| {
            let is_large = |own: i64| own.min(number) > LARGEST_NUMBERING + 1;
            stem != name && number > 1 && own.parse().is_ok_and(|own| is_plural(stem) || is_large(own))
        })
    };
    let is_body = ahead.neighbours(item).any(is_alike)
        || number > 1 && is_plural(word) && !word.ends_with("us")
        || number > LARGEST_NUMBERING && is_troops(&words, last);
    let has_twin = state.units.iter().any(|unit| unit.name.rsplit_once(' ').is_some_and(|(stem, _)| stem == name));
    let is_strength_already = is_strength(word) && words.len() > 1;
    (is_body
        && number <= MOST_MEMBERS
        && !is_machine(word)
        && !is_strength_already
        && !has_twin
        && !ahead.has_label(name, number))
    .then(|| format!("{name} ({number})"))
}
