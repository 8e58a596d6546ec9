//! The words that head a side's list, and who they say plays it: "US (me)", "Sam = Orks", "Jo has the rebels".

use super::commas::items_of;
use super::prose::names_people;
use crate::english::syntax::has_class;
use crate::lexicon::{Class, lexicon};
use crate::state::UnitKind;

const ONESELF: [&str; 5] = ["me", "self", "myself", "mine", "i"];
const DASHES: [&str; 3] = [" - ", " – ", " — "];
const PLAYING: [&str; 9] =
    [" has ", " have ", " had ", " plays ", " play ", " played ", " is playing ", " am playing ", "'m playing "];

pub(super) struct Label<'a> {
    pub name: &'a str,
    pub player: Option<&'a str>,
    /// Something is said beside the name, if only who runs the side.
    pub has_aside: bool,
    /// The units that follow on the same line.
    pub listed: &'a str,
}

impl<'a> Label<'a> {
    pub fn of(text: &'a str) -> Self {
        let (label, listed) = split(text);
        let (name, aside) = parts(label);
        let is_played = aside.is_none() && plays(listed.trim(), name);
        let (aside, listed) = if is_played { (Some(listed.trim()), "") } else { (aside, listed) };
        let own = ["My ", "my ", "Our ", "our "].iter().find_map(|article| name.strip_prefix(article));
        let is_mine = own.is_some() || is_oneself(name) || aside.is_some_and(is_oneself);
        let is_person =
            |aside: &&str| aside.starts_with(char::is_uppercase) && !aside.contains(|c: char| c.is_ascii_digit());
        // "my brother Ray".
        let kin = aside.and_then(|aside| aside.strip_prefix("my ")?.rsplit(' ').next());
        let person = kin.or(aside).filter(is_person).map(|person| person.trim_end_matches("'s").trim_end_matches("’s"));
        // "My Orks" are the Orks, and "My warband" has no other name.
        let own = own.filter(|own| !has_class(&own.to_lowercase(), |class| class == Class::Army));
        let name =
            own.or_else(|| ["The ", "the "].iter().find_map(|article| name.strip_prefix(article))).unwrap_or(name);
        Self { name, player: if is_mine { Some("me") } else { person }, has_aside: is_mine || aside.is_some(), listed }
    }
}

/// The label, and the list that follows it.
pub(super) fn split(text: &str) -> (&str, &str) {
    let dashed = || DASHES.iter().find_map(|dash| text.split_once(dash)).filter(|(_, list)| is_list(list));
    text.split_once(':').or_else(dashed).unwrap_or((text, ""))
}

/// Whether the word after a side's name is who plays it: "British: me", "French/Luc".
fn plays(word: &str, side: &str) -> bool {
    ONESELF.contains(&word.to_lowercase().as_str()) || is_first_name(word) && names_people(side)
}

pub(super) fn is_first_name(word: &str) -> bool {
    let lower = word.to_lowercase();
    word.starts_with(char::is_uppercase)
        && word.len() > 1
        && word.chars().skip(1).all(char::is_lowercase)
        && !word.ends_with('s')
        && UnitKind::of_word(&lower).is_none()
        && !has_class(&lower, |_| true)
        && !names_people(word)
}

pub(super) fn is_oneself(player: &str) -> bool {
    ONESELF.contains(&player.to_lowercase().trim_end_matches('!').split(" and ").next().unwrap_or_default())
}

/// Whether what follows a dash is units, and no comment on the side.
fn is_list(text: &str) -> bool {
    let items = items_of(text);
    let count = |starts: fn(char) -> bool| items.iter().filter(|item| item.starts_with(starts)).count();
    let is_measured = items.len() > 1 && items.iter().any(|item| item.ends_with(')') && !text.contains('('));
    is_measured || count(char::is_uppercase) > 1 || count(|c| c.is_uppercase() || c.is_ascii_digit()) > 2
}

/// The side's name, and what may be its player's.
fn parts(label: &str) -> (&str, Option<&str>) {
    fn name_in(label: &str) -> &str {
        label.split(['(', ',']).next().unwrap_or_default().split(" - ").next().unwrap_or_default().trim()
    }
    if let Some((side, player)) = label.split_once(" played by ") {
        return (name_in(side), Some(name_in(player)));
    }
    if let Some((side, player)) = label
        .split_once('/')
        .filter(|(side, player)| plays(player.trim(), side) || is_player_first(player.trim(), side))
    {
        return (side.trim(), Some(player.trim()));
    }
    let dashed = DASHES.iter().find_map(|dash| label.split_once(dash)).filter(|_| !label.contains(['(', ',']));
    if let Some((first, second)) =
        dashed.or_else(|| label.split_once(" = ")).map(|(one, other)| (one.trim(), other.trim()))
    {
        let is_first_a_side = dashed.is_some() || is_player_first(second, first) || !first.contains(char::is_lowercase);
        if is_player_first(first, second) {
            return (second, Some(first));
        } else if plays(second, first) || is_first_a_side && is_first_name(second) {
            return (first, Some(second));
        }
    }
    let said = PLAYING.iter().find_map(|verb| label.split_once(verb)).filter(|(player, _)| !player.contains(' '));
    if let Some((player, side)) = label.split_once('=').or(said) {
        return (name_in(side), player.split_whitespace().next_back());
    }
    let name = name_in(label);
    let after_comma =
        label.split(',').nth(1).map(name_in).filter(|side| is_player_first(name, side) || is_oneself(side));
    match label.split(['(', ')']).nth(1).and_then(|aside| aside.split(',').next()).map(str::trim).or(after_comma) {
        Some(side) if is_player_first(name, side) => (side, Some(name)),
        aside => (name, aside),
    }
}

/// "Me (Romans)" and "Dave (Orks)", unlike "Orks (Dave)".
fn is_player_first(name: &str, aside: &str) -> bool {
    let is_people = |word: &str| {
        let is_plural = word.strip_suffix('s').is_some_and(|stem| !stem.ends_with(['a', 'e', 'i', 'o', 'u', 's']));
        is_plural || names_people(word)
    };
    let is_person = !name.contains(' ')
        && !name.ends_with('s')
        && name.contains(char::is_lowercase)
        && !is_people(name)
        && !lexicon().knows(&name.to_lowercase());
    aside.starts_with(char::is_uppercase) && (name.eq_ignore_ascii_case("me") || is_person && is_people(aside))
}
