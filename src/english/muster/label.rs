//! The words that head a side's list, and who they say plays it: "US (me)", "Sam = Orks", "Jo has the rebels".

use super::commas::items_of;
use crate::english::syntax::has_class;
use crate::lexicon::{Class, lexicon};

const ONESELF: [&str; 5] = ["me", "self", "myself", "mine", "i"];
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
        let dashed =
            || [" - ", " – ", " — "].iter().find_map(|dash| text.split_once(dash)).filter(|(_, list)| is_list(list));
        let (label, listed) = text.split_once(':').or_else(dashed).unwrap_or((text, ""));
        let (name, aside) = parts(label);
        let own = ["My ", "my ", "Our ", "our "].iter().find_map(|article| name.strip_prefix(article));
        let is_mine = own.is_some() || name.eq_ignore_ascii_case("me") || aside.is_some_and(is_oneself);
        let is_person =
            |aside: &&str| aside.starts_with(char::is_uppercase) && !aside.contains(|c: char| c.is_ascii_digit());
        let person = aside.filter(is_person).map(|person| person.trim_end_matches("'s").trim_end_matches("’s"));
        // "My Orks" are the Orks, and "My warband" has no other name.
        let own = own.filter(|own| !has_class(&own.to_lowercase(), |class| class == Class::Army));
        let name =
            own.or_else(|| ["The ", "the "].iter().find_map(|article| name.strip_prefix(article))).unwrap_or(name);
        Self { name, player: if is_mine { Some("me") } else { person }, has_aside: is_mine || aside.is_some(), listed }
    }
}

fn is_oneself(player: &str) -> bool {
    ONESELF.contains(&player.to_lowercase().trim_end_matches('!').split(" and ").next().unwrap_or_default())
}

/// Whether what follows a dash is units, and no comment on the side.
fn is_list(text: &str) -> bool {
    let items = items_of(text);
    let count = |starts: fn(char) -> bool| items.iter().filter(|item| item.starts_with(starts)).count();
    count(char::is_uppercase) > 1 || count(|c| c.is_uppercase() || c.is_ascii_digit()) > 2
}

/// The side's name, and what may be its player's.
fn parts(label: &str) -> (&str, Option<&str>) {
    fn name_in(label: &str) -> &str {
        label.split(['(', ',']).next().unwrap_or_default().split(" - ").next().unwrap_or_default().trim()
    }
    if let Some((side, player)) = label.split_once(" played by ") {
        return (name_in(side), Some(name_in(player)));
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
        is_plural || lexicon().nicknames(&word.to_lowercase()).next().is_some()
    };
    let is_person = !name.contains(' ')
        && !name.ends_with('s')
        && name.contains(char::is_lowercase)
        && !is_people(name)
        && !lexicon().knows(&name.to_lowercase());
    aside.starts_with(char::is_uppercase) && (name.eq_ignore_ascii_case("me") || is_person && is_people(aside))
}
