//! Gives new units and sides their names, short names and stats.

use std::ops::Range;

use super::description::Description;
use super::item::{Item, is_machine, is_one_unit, names_machines, one_or_several};
use crate::english::choices::{Choices, Doubt, Step};
use crate::english::statement::{Fact, Recruit};
use crate::english::strength::counts_heads;
use crate::english::syntax::{Words, folded};
use crate::event::Event;
use crate::lexicon::{Class, singular};
use crate::referee::{all_orders, common_verbs};
use crate::rules::{Meaning, Side, Unit};
use crate::state::{State, UnitKind, apply};
use crate::text::{Id, capitalised};

/// One name brings on no more units than this.
pub(super) const MOST_COPIES: i64 = 30;
/// So many of a kind are one unit: "10 spearmen".
pub(super) const SMALLEST_BODY: i64 = 5;
/// So many are one unit, even in a game of single heroes.
pub(super) const SMALLEST_HORDE: i64 = 7;
const LONGEST_ID: usize = 30;
/// Words for strength that are kept as the stat's name.
const STRENGTH_WORDS: [&str; 10] =
    ["men", "models", "figures", "bases", "steps", "strength", "hp", "wounds", "health", "hull"];

/// Adds the facts' sides, players and units to a state, and returns the units.
pub(in crate::english) fn enlist(facts: &[Fact], state: &mut State) -> Vec<Id> {
    let mut recruits = Vec::new();
    for fact in facts {
        let event = match fact {
            Fact::Side { id, name } => Event::SideAdded(Side { id: id.clone(), name: name.into() }),
            Fact::Strength(stat) => Event::MeaningSet { name: stat.clone(), meaning: Meaning::Losses },
            Fact::Player { side, name } => Event::PlayerNamed { side: side.clone(), name: name.clone() },
            Fact::Unit(recruit) => {
                recruits.push(recruit.id.clone());
                Event::UnitAdded(Box::new(as_unit(recruit)))
            }
            _ => continue,
        };
        apply(state, &event);
    }
    recruits
}

fn as_unit(Recruit { id, name, side, stats, traits }: &Recruit) -> Unit {
    let traits = traits.iter().map(|(name, words)| (*name, words.as_str().into())).collect();
    let stats = stats.iter().map(|(stat, value)| (stat.as_str(), *value)).collect();
    Unit { id: id.clone(), name: name.into(), side: side.clone(), stats, traits, ..Unit::default() }
}

pub(super) fn new_side(words: &Words, mut name: Range<usize>, state: &State) -> Option<Fact> {
    name.start += usize::from(words.has(name.start, |class| matches!(class, Class::Definite | Class::My)));
    name.end -= usize::from(name.len() > 1 && ["forces", "side", "list"].contains(&words.word(name.end - 1)));
    let name = titled(words.typed(name));
    name.contains(char::is_alphabetic).then(|| Fact::Side { id: free_id(&name, state), name })
}

/// A name that was typed all in lower case gets its capitals.
pub(super) fn titled(name: &str) -> String {
    let name = name.trim_matches(['"', '“', '”']);
    if name.contains(char::is_uppercase) {
        name.to_owned()
    } else {
        name.split(' ').map(capitalised).collect::<Vec<_>>().join(" ")
    }
}

pub(super) fn free_id(name: &str, state: &State) -> Id {
    let parts: Vec<Id> = name.split([' ', '-', '/']).map(folded).filter(|part| !part.is_empty()).collect();
    let slug: String = parts.join("-").chars().take(LONGEST_ID).collect();
    let slug = slug.trim_end_matches('-');
    let stem = if slug.starts_with(char::is_alphabetic) { slug.to_owned() } else { format!("u{slug}") };
    let is_command = |id: &str| common_verbs().chain(all_orders().map(|order| order.verb)).any(|verb| verb == id);
    let is_free = |id: &String| state.unit(id).is_none() && state.side(id).is_none() && !is_command(id) && id != "none";
    std::iter::once(stem.clone())
        .chain((2..).map(|number| format!("{stem}{number}")))
        .find(is_free)
        .unwrap_or(stem)
        .into()
}

/// The units that one item of a list stands for. They are added to `state`.
pub(super) fn recruit(
    item: &Item,
    side: Option<Id>,
    words: &Words,
    state: &mut State,
    choices: &mut Choices,
) -> Step<Vec<Fact>> {
    let typed = titled(words.typed(item.name.clone()));
    let twin = item.known.first().and_then(|id| state.mustered.iter().find(|unit| unit.id == *id)).cloned();
    let mut stats: Vec<(Id, i64)> =
        item.figures.iter().map(|(at, number)| (stat_named(*at, words, state), *number)).collect();
    let count = item.count.unwrap_or(1);
    let is_one_body = is_one_body(item, &typed, twin.as_ref(), words, state, choices);
    if is_one_body {
        let are_machines = names_machines(words, &item.name);
        stats.insert(0, (if are_machines { usual_for_things(state) } else { usual_strength(true, state) }, count));
    }
    for (stat, value) in twin.iter().flat_map(|twin| twin.stats.iter()) {
        if !stats.iter().any(|(own, _)| own == stat) {
            stats.push((stat.clone(), *value));
        }
    }
    if let Some((stat, _)) = stats
        .iter()
        .enumerate()
        .find(|(place, (stat, _))| stats[..*place].iter().any(|(own, _)| own == stat))
        .map(|(_, own)| own)
    {
        return Err(Doubt(format!("Which figure is the {stat} of {typed}?")));
    }
    let copies = if is_one_body { 1 } else { count };
    if !(1..=MOST_COPIES).contains(&copies) {
        return Err(Doubt(format!("How many units of {typed}? One name can add up to {MOST_COPIES}.")));
    }
    let stem = match &twin {
        Some(twin) => {
            twin.name.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix(' ').unwrap_or(&twin.name).to_owned()
        }
        None if copies > 1 && (!item.counts_units || words.has(item.name.end - 1, |class| class == Class::Group)) => {
            one_of(&typed)
        }
        None => typed,
    };
    let description = item.description.clone().map(|kind| one_of(words.typed(kind)));
    let traits = description.map(|kind| Description::traits_of(&kind)).unwrap_or_default();
    let mut facts = Vec::new();
    for _ in 0..copies {
        let is_free = |name: &String| !state.units.iter().any(|unit| unit.name.eq_ignore_ascii_case(name));
        let has_plain_twin = !is_free(&stem);
        let numbered = (1 + i64::from(has_plain_twin)..).map(|number| format!("{stem} {number}"));
        let name = Some(stem.clone())
            .filter(|_| copies == 1 && twin.is_none())
            .into_iter()
            .chain(numbered)
            .find(is_free)
            .unwrap_or_default();
        let recruit = Recruit {
            id: free_id(&name, state),
            name,
            side: side.clone(),
            stats: stats.clone(),
            traits: traits.clone(),
        };
        let start = facts.len();
        let undeclared = stats.iter().find(|(stat, _)| {
            STRENGTH_WORDS.contains(&stat.as_str()) && state.strength_stat(&as_unit(&recruit)).is_none()
        });
        facts.extend(undeclared.map(|(stat, _)| Fact::Strength(stat.clone())));
        facts.push(Fact::Unit(recruit));
        enlist(&facts[start..], state);
    }
    Ok(facts)
}

/// Whether "3 Knights" is one unit of three, and not three units.
fn is_one_body(
    item: &Item,
    name: &str,
    twin: Option<&Unit>,
    words: &Words,
    state: &State,
    choices: &mut Choices,
) -> bool {
    let Some(count) = item.count.filter(|count| *count > 1 || item.counts_members) else { return false };
    let last = item.name.end - 1;
    let is_group =
        words.has(last, |class| class == Class::Group) && !["men", "boys", "lads", "guys"].contains(&words.word(last));
    // A price says nothing of whether "20 Boyz (180 points)" are one unit.
    let is_measured = item.figures.iter().any(|(at, _)| words.is(*at, Class::Points).is_none());
    let has_heads = state.units.iter().any(|unit| counts_heads(unit, state))
        || state.units.iter().all(|unit| state.strength_stat(unit).is_none());
    match twin {
        _ if item.are_single => false,
        _ if item.counts_members || count > MOST_COPIES && !item.counts_units && !is_group && !is_measured => true,
        _ if item.counts_units || is_group || is_measured => false,
        None if names_machines(words, &item.name) => {
            is_one_unit(count, true).unwrap_or_else(|| choices.either(|| one_or_several(name, count)))
        }
        _ if is_machine(words.word(last)) => false,
        Some(twin) => counts_heads(twin, state),
        None if has_heads && (count >= SMALLEST_BODY || state.turn > 0 && count > 2) => true,
        None if state.turn == 0 && count >= SMALLEST_HORDE => true,
        None => choices.either(|| one_or_several(name, count)),
    }
}

/// "Shermans" gives "Sherman".
pub(super) fn one_of(name: &str) -> String {
    let endings = [
        ("men", "man"),
        ("lves", "lf"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("sses", "ss"),
        ("ries", "ry"),
        ("nies", "ny"),
        ("ties", "ty"),
        ("s", ""),
    ];
    endings
        .iter()
        .find_map(|(many, one)| Some(format!("{}{one}", name.strip_suffix(many)?)))
        .unwrap_or_else(|| name.to_owned())
}

/// The stat that the word at this place counts.
pub(super) fn stat_named(at: usize, words: &Words, state: &State) -> Id {
    let word = singular(words.word(at));
    let listed = STRENGTH_WORDS.iter().find(|own| singular(own) == word).copied().map(Id::new);
    let is = |wanted: Class| words.can_be(at, |class| class == wanted).is_some();
    let is_described = words.has(at + 1, Class::is_noun)
        || words.word(at + 1) == "of"
        || words.word(at.wrapping_sub(1)) == "(" && words.word(at + 1) != ")";
    let is_bare = words.number(at).is_some() && !is_described;
    words.stat(at).cloned().or(listed).unwrap_or_else(|| match () {
        () if word == "stand" || word == "element" => "bases".into(),
        () if word == "block" => "steps".into(),
        // The 14 of "Akagi 14" is no number of men.
        () if is_bare => "strength".into(),
        () if is_machine(&word) => usual_for_things(state),
        () if is(Class::Member) || is(Class::Troops) || is(Class::Group) || words.number(at).is_some() => {
            usual_strength(true, state)
        }
        () if UnitKind::of_word(words.word(at)) == Some(UnitKind::Troops) => usual_strength(true, state),
        () if is(Class::Points) => "points".into(),
        () if is(Class::Counter) => words.word(at).into(),
        () => usual_strength(false, state),
    })
}

/// What this game counts a unit's members in, where they are no men.
pub(super) fn usual_for_things(state: &State) -> Id {
    Some(usual_strength(true, state)).filter(|usual| usual != "men").unwrap_or("models".into())
}

/// What this game counts a unit's members in, or else one body's health.
pub(super) fn usual_strength(heads: bool, state: &State) -> Id {
    let used =
        state.units.iter().filter(|unit| counts_heads(unit, state) == heads).find_map(|unit| state.strength_stat(unit));
    used.cloned().unwrap_or_else(|| if heads { "men" } else { "hp" }.into())
}
