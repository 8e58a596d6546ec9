//! Army lists at the top of a page of notes: a side's name, and under it one unit to a line.
//!
//! The layout says what these lines are, so a name can be anything, and whatever else a line has is let be.

use super::recruits::{MOST_COPIES, enlist, free_id, stat_named, titled, usual_strength};
use crate::english::statement::{Fact, Recruit};
use crate::english::syntax::{Kind, Vocabulary, Words};
use crate::english::{Meant, shorthand};
use crate::lexicon::{Class, Form, VerbKind};
use crate::referee::in_quotes;
use crate::state::{State, UnitKind};
use crate::text::Id;

const LONGEST_NAME: usize = 8;
const LONGEST_SIDE: usize = 5;
const LONGEST_TITLE: usize = 100;
/// "20 Boyz" is one unit, and "2 Shermans" are two.
const SMALLEST_BODY: i64 = 3;
/// What follows one of these describes the unit, and is not its name.
const NAME_ENDS: [&str; 10] = [",", "(", "[", ":", "\t", "  ", " - ", " – ", " aka ", " in a "];
const ONESELF: [&str; 5] = ["me", "self", "myself", "mine", "i"];
/// Headings over lists of other things.
const TOPICS: [&str; 16] = [
    "terrain",
    "setup",
    "set",
    "deployment",
    "weather",
    "background",
    "armies",
    "forces",
    "sides",
    "special",
    "conditions",
    "scoring",
    "table",
    "players",
    "mission",
    "rules",
];

/// A line that begins a side's list.
pub(crate) struct Heading<'a> {
    pub side: Id,
    /// What brings in the side and its player, if they are new.
    pub steps: Vec<Meant>,
    /// The units that follow a colon on the same line.
    pub items: Vec<&'a str>,
}

/// Whether these words are a name, and no sentence.
fn is_label(text: &str, longest: usize, state: &State) -> bool {
    let Ok(words) = Words::new(text, &Vocabulary::new(&State::default()), state) else { return false };
    let is_told = |at: usize| {
        let is_inflected = words.verbs(at).is_some_and(|(_, senses)| {
            senses
                .iter()
                .any(|(verb, form)| matches!(form, Form::Present | Form::Past) && (at > 0 || verb.kind == VerbKind::Be))
        });
        let is_noun =
            words.has(at, Class::is_noun) || UnitKind::of_word(words.word(at)).is_some() || words.is_proper(at);
        is_inflected && !is_noun
            || words.has(at, |class| class.is_pronoun() || class == Class::Modal) && !words.tokens[at].capital
    };
    let count = words.tokens.iter().filter(|token| !token.is_mark()).count();
    (1..=longest).contains(&count) && text.contains(char::is_alphabetic) && !(0..words.len()).any(is_told)
}

fn begins_turn(text: &str, state: &State) -> bool {
    let words = Words::new(text, &Vocabulary::new(state), state);
    words.is_ok_and(|words| words.is(0, Class::Turn).is_some_and(|end| words.number(end).is_some()))
}

pub(crate) fn could_be_title(text: &str, state: &State) -> bool {
    text.len() <= LONGEST_TITLE
        && !text.contains(':')
        && !begins_turn(text, state)
        && is_label(text, LONGEST_TITLE, state)
}

/// Reads "US (me)", "Sam = Ultramarines" or "Rome (Ollie): Hastati, Triarii".
pub(crate) fn heading<'a>(text: &'a str, state: &State) -> Option<Heading<'a>> {
    let (label, listed) = text.split_once(':').unwrap_or((text, ""));
    let (player, label) = match label.split_once('=') {
        Some((player, label)) => (player.split_whitespace().next_back(), label),
        None => (label.split(['(', ')']).nth(1).and_then(|aside| aside.split(',').next()), label),
    };
    let name = label.split(['(', ',']).next()?.split(" - ").next()?.trim();
    let name = ["The ", "the ", "My ", "my "].iter().find_map(|article| name.strip_prefix(article)).unwrap_or(name);
    let words = Words::new(name, &Vocabulary::new(state), state).ok()?;
    let is_topic = |at: usize| {
        let is_other = |class: Class| class.is_noun() && !matches!(class, Class::Troops | Class::Group | Class::Member);
        TOPICS.contains(&words.word(at)) || words.has(at, is_other) && words.len() == 1 && words.name(at).is_none()
    };
    let known = words.name(0).filter(|known| known.end == words.len());
    if !is_label(name, LONGEST_SIDE, state)
        || begins_turn(name, state)
        || (0..words.len()).all(is_topic)
        || known.is_some_and(|known| known.side.is_none())
    {
        return None;
    }
    let side = known.and_then(|known| known.side.clone());
    let is_shouted = name.len() > LONGEST_SIDE - 1 && !name.contains(char::is_lowercase);
    let name = titled(&if is_shouted { name.to_lowercase() } else { name.to_owned() });
    let mut lines: Vec<String> = Vec::new();
    let side = side.unwrap_or_else(|| {
        let id = free_id(&name, state);
        lines.extend(shorthand::lines(&Fact::Side { id: id.clone(), name }, text, state));
        id
    });
    let is_person =
        |player: &&str| player.starts_with(char::is_uppercase) && !player.contains(|c: char| c.is_ascii_digit());
    let player = player.map(str::trim).and_then(|player| {
        if ONESELF.contains(&player.to_lowercase().as_str()) { Some("me") } else { Some(player).filter(is_person) }
    });
    lines.extend(player.map(|player| format!(":player {side} {}", in_quotes(player))));
    let steps = lines.into_iter().map(|shorthand| Meant { sentence: text.to_owned(), shorthand }).collect();
    Some(Heading { side, steps, items: items_of(listed) })
}

/// Parts a list at its commas, but for those in brackets and those before a unit's figure: "Hussars, 4 bases".
fn items_of(list: &str) -> Vec<&str> {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, c) in list.char_indices().chain([(list.len(), ',')]) {
        depth += i32::from(c == '(') - i32::from(c == ')');
        let mut next =
            list.get(at + 1..).unwrap_or_default().split([',', ';']).next().unwrap_or_default().split_whitespace();
        let is_figure = next.next().is_some_and(|word| word.parse::<u32>().is_ok())
            && next.next().is_some_and(is_strength)
            && next.next().is_none();
        if matches!(c, ',' | ';') && (depth <= 0 && !is_figure || at == list.len()) {
            let item = list[start..at].trim().trim_end_matches('.');
            items.extend(item.strip_prefix("and ").unwrap_or(item).split(" and a ").filter(|item| !item.is_empty()));
            start = at + 1;
        }
    }
    items
}

fn is_strength(word: &str) -> bool {
    let senses = crate::lexicon::lexicon().senses(&word.to_lowercase()).unwrap_or_default();
    let counts = |sense: &crate::lexicon::Sense| {
        matches!(sense, crate::lexicon::Sense::Class(Class::Member | Class::Health | Class::Wounds))
    };
    senses.iter().any(counts) && (UnitKind::of_word(word).is_none() || ["men", "crew"].contains(&word))
}

/// The "Kevin" of " aka Kevin" or "(Kevin)", which becomes the unit's short name.
fn nickname(rest: &str) -> Option<&str> {
    let name = rest.strip_prefix(" aka ").or_else(|| rest.strip_prefix('(')?.strip_suffix(')'))?;
    let is_name =
        name.starts_with(char::is_uppercase) && name.chars().skip(1).all(char::is_lowercase) && name.len() > 2;
    Some(name).filter(|name| is_name && !crate::lexicon::lexicon().knows(&name.to_lowercase()))
}

/// How a line counts its unit: "3x", "x10" or a plain "20".
fn take_count(name: &str) -> (Option<i64>, bool, &str) {
    let number = |word: &str| word.trim().parse::<i64>().ok();
    let times = ['x', 'X', '×'];
    let before = name.split_once(times).and_then(|(count, rest)| Some((number(count)?, rest.strip_prefix(' ')?)));
    let after = name.rsplit_once(times).and_then(|(rest, count)| Some((number(count)?, rest.strip_suffix(' ')?)));
    if let Some((count, rest)) = before.or(after) {
        return (Some(count), before.is_some() || !rest.ends_with(['s', 'z']), rest.trim());
    }
    match name.split_once(' ').filter(|(_, rest)| rest.ends_with(['s', 'z']) || rest.ends_with("men")) {
        Some((count, rest)) if number(count).is_some() => (number(count), false, rest.trim()),
        _ => (
            None,
            false,
            ["a ", "an ", "one ", "the "].iter().find_map(|article| name.strip_prefix(article)).unwrap_or(name),
        ),
    }
}

/// What adds the units of one line of a side's list. None if the line is something else.
pub(crate) fn roster_item(text: &str, side: &Id, state: &State) -> Option<Vec<Meant>> {
    let end = NAME_ENDS.iter().filter_map(|mark| text.find(mark)).min().unwrap_or(text.len());
    let (count, is_copies, name) = take_count(text[..end].trim());
    if !is_label(name, LONGEST_NAME, state) || begins_turn(text, state) || text.ends_with(':') {
        return None;
    }
    let (vocabulary, mut state) = (Vocabulary::new(state), state.clone());
    let (own, rest) =
        (Words::new(name, &vocabulary, &state).ok()?, Words::new(&text[end..], &vocabulary, &state).ok()?);
    // "Spotter 7 wounds" has its figure in its name's place, which the grammar of sentences can read.
    if (1..own.len()).any(|at| own.number(at).is_some() && is_strength(own.word(at + 1))) {
        return None;
    }
    let figure = (0..rest.len()).find_map(|at| {
        let number = rest.number(at)?;
        let is_alone =
            rest.tokens.iter().all(|token| token.is_mark() || token.kind == Kind::Number(number)) && number < 1000;
        let stat = is_strength(rest.word(at + 1)).then(|| stat_named(at + 1, &rest, &state));
        Some((stat.or((is_alone || rest.word(at + 1) == "each").then(|| usual_strength(true, &state)))?, number))
    });
    let is_machine = UnitKind::of_word(own.word(own.len() - 1)).is_some_and(|kind| kind != UnitKind::Troops);
    let is_formation = own.is(0, Class::Group).is_some() || own.is(own.len() - 1, Class::Group).is_some();
    let body =
        count.filter(|count| !is_copies && *count >= SMALLEST_BODY && figure.is_none() && !is_machine && !is_formation);
    // "2 companies 95th Rifles" is one unit.
    let is_detached = own.len() > 1 && own.is(0, Class::Group).is_some() && !is_copies;
    let copies = count.filter(|_| body.is_none() && !is_detached).unwrap_or(1);
    let name = titled(if is_detached && count.is_some() { own.typed(1..own.len()) } else { name });
    let stats: Vec<(Id, i64)> =
        figure.or(body.map(|count| (usual_strength(true, &state), count))).into_iter().collect();
    let mut facts: Vec<Fact> = Vec::new();
    for number in 1..=Some(copies).filter(|copies| (1..=MOST_COPIES).contains(copies))? {
        let name = if copies > 1 { format!("{name} {number}") } else { name.clone() };
        let recruit = Recruit {
            id: free_id(nickname(&text[end..]).filter(|_| copies == 1).unwrap_or(&name), &state),
            name,
            side: Some(side.clone()),
            stats: stats.clone(),
        };
        let start = facts.len();
        let is_declared = |stat: &Id| state.strength_stats().any(|own| own == stat.as_str());
        facts.extend(stats.iter().filter(|(stat, _)| !is_declared(stat)).map(|(stat, _)| Fact::Strength(stat.clone())));
        facts.push(Fact::Unit(recruit));
        enlist(&facts[start..], &mut state);
    }
    let lines = facts.iter().flat_map(|fact| shorthand::lines(fact, text, &state));
    Some(lines.map(|shorthand| Meant { sentence: text.to_owned(), shorthand }).collect())
}
