//! Army lists at the top of a page of notes: a side's name, and under it one unit to a line.
//!
//! The layout says what these lines are, so a name can be anything, and whatever else a line has is let be.

use super::commas::items_of;
use super::description::Description;
use super::force_list::ForceList;
use super::label::{self, Label};
use super::recruits::{
    MOST_COPIES, SMALLEST_HORDE, enlist, free_id, one_of, recruit, stat_named, titled, usual_for_things, usual_strength,
};
use super::{billing, item, jotted, prose};
use crate::english::choices::{Choices, Doubt};
use crate::english::jotting::is_section;
use crate::english::statement::{Fact, Recruit};
use crate::english::strength::counts_heads;
use crate::english::syntax::{Kind, Vocabulary, Words, has_class, sentences};
use crate::english::{Ahead, Meant, Reading, Understanding, every_reading, shorthand};
use crate::lexicon::{Class, Form, VerbKind, lexicon};

use crate::state::{State, UnitKind};
use crate::text::Id;

const LONGEST_NAME: usize = 8;
const LONGEST_SIDE: usize = 5;
const MOST_COPIED: i64 = 9;
const LONGEST_TITLE: usize = 100;
const NUMBER_WORDS: [&str; 11] =
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
/// What follows one of these describes the unit, and is not its name.
const NAME_ENDS: [&str; 14] =
    [" to start", " asleep", " with ", ",", "(", "[", ":", "\t", "  ", " - ", " – ", " aka ", " in ", " @"];
/// More guns than this are a ship's, and no battery's strength.
pub(super) const LARGEST_BATTERY: i64 = 8;

/// A line that begins a side's list.
pub(crate) struct Heading {
    pub side: Id,
    /// What brings in the side and its player, if they are new.
    pub steps: Vec<Meant>,
    /// The units that follow a colon on the same line.
    pub items: Vec<String>,
    facts: Vec<Fact>,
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
        // "The Hussars charge the Battery".
        let has_object = at > 0
            && words.verbs(at).is_some_and(|(end, senses)| {
                words.word(end) == "the" && senses.iter().any(|(verb, _)| verb.kind.is_attack()) && !words.is_proper(at)
            });
        has_object
            || is_inflected && !is_noun
            || words.has(at, |class| class.is_pronoun() || class == Class::Modal) && !words.tokens[at].capital
    };
    let count = words.tokens.iter().filter(|token| !token.is_mark()).count();
    (1..=longest).contains(&count) && text.contains(char::is_alphabetic) && !(0..words.len()).any(is_told)
}

pub(super) fn begins_turn(text: &str, state: &State) -> bool {
    let words = Words::new(text, &Vocabulary::new(state), state);
    words.is_ok_and(|words| words.is(0, Class::Turn).is_some_and(|end| words.number(end).is_some()))
}

pub(crate) fn could_be_title(text: &str, state: &State) -> bool {
    text.len() <= LONGEST_TITLE
        && !text.contains(':')
        && !begins_turn(text, state)
        && is_label(text, LONGEST_TITLE, state)
}

/// Reads "US (me)", "Sam = Ultramarines", "The French had:" or "Rome (Ollie): Hastati, Triarii".
pub(crate) fn heading(text: &str, state: &State) -> Option<Heading> {
    (state.turn == 0).then_some(())?;
    let (label, listed) = label::split(text);
    let parts = sentences(text);
    // The grammar of sentences reads forces that are told in prose, but for a list that only its layout explains.
    let is_list = parts.len() == 1 && (listed.trim().is_empty() || !prose::is_read(text, state));
    if let Some((side, facts)) = is_list.then(|| prose::headed(label, state)).flatten() {
        return Some(Heading { side, steps: steps(&facts, text, state), items: items_of(listed), facts });
    }
    let is_told = |sentence: &&str| prose::has_opening(sentence, state) && !is_players_label(sentence, state);
    let has_second_label = parts.iter().skip(1).any(|sentence| sentence.contains(": "));
    if parts.iter().any(is_told) || has_second_label || is_section(label) { None } else { labelled(text, state) }
}

/// "RAF - me", with no list under it.
pub(super) fn played_side(text: &str, state: &State) -> Option<Vec<Fact>> {
    let Label { name, player, listed, .. } = Label::of(text);
    let is_bare = listed.is_empty() && text.split(' ').count() <= LONGEST_SIDE && text.contains(" - ");
    let is_side = prose::names_people(name) && player.is_some();
    Some(heading(text, state).filter(|_| is_bare && is_side)?.facts)
}

/// "Jo has the rebels" says no more than "Rebels (Jo)", whatever the side is called.
fn is_players_label(text: &str, state: &State) -> bool {
    let Label { name, player, listed, .. } = Label::of(text);
    let is_name = !name.contains(|c: char| c.is_ascii_digit()) && take_count(name) == (None, false, name);
    let is_all =
        if listed.is_empty() { text.trim_end_matches(':').ends_with(name) } else { !prose::is_read(text, state) };
    player.is_some() && is_name && is_all && name.split(' ').count() < 4 && !text.contains(". ")
}

/// Whether a line is a unit's, or a match's, and so no side's: "24 musketeers", "Able (10 men)", "Rome vs Gaul".
fn is_no_side(words: &Words, text: &str) -> bool {
    let is_counted = words.number(0).is_some() && item::is_plural(words.word(words.len().saturating_sub(1)))
        || words.number(0).is_some() && words.len() > 1 && !words.is_proper(1);
    let figure = text.strip_suffix(')').and_then(|text| text.rsplit_once('(')?.1.split_once(' '));
    let has_strength = figure.is_some_and(|(number, word)| number.parse::<u8>().is_ok() && is_strength(word))
        && !text.contains(':')
        && lexicon().nicknames(words.word(0)).next().is_none();
    is_counted
        || has_strength
        || (1..words.len()).any(|at| ["vs", "versus"].contains(&words.word(at)) && !text.contains(':'))
}

fn labelled(text: &str, state: &State) -> Option<Heading> {
    let Label { name, player, has_aside, listed } = Label::of(text);
    let name = ["His ", "Her ", "Their "].iter().find_map(|whose| name.strip_prefix(whose)).unwrap_or(name);
    let is_nameless = name.to_lowercase().starts_with("my ");
    let billed = billing::side_of(if is_nameless { "me" } else { name }, state)
        .or_else(|| billing::player_of(name, state).filter(|_| player.is_none()));
    let (name, player) = billed.as_ref().map_or((name, player), |own| (own.side.as_str(), Some(own.player.as_str())));
    let name = if label::is_oneself(name) { "Me" } else { name };
    let words = Words::new(name, &Vocabulary::new(state), state).ok()?;
    let is_topic = |at: usize| {
        let is_other = |class: Class| class.is_noun() && !matches!(class, Class::Troops | Class::Group | Class::Member);
        words.is(at, Class::Topic).is_some() || words.has(at, is_other) && words.len() == 1 && words.name(at).is_none()
    };
    let known = words.name(0).filter(|known| known.end == words.len());
    if !is_label(name, LONGEST_SIDE, state)
        || begins_turn(name, state)
        || is_no_side(&words, text)
        || billing::is_subtitle(text) && !listed.is_empty()
        || player.is_none() && billing::is_match(listed) && !listed.contains('(')
        || (0..words.len()).all(is_topic) && (!has_aside || words.is(0, Class::Topic).is_some())
        || known.is_some_and(|known| known.side.is_none())
    {
        return None;
    }
    let side = known.and_then(|known| known.side.clone());
    let is_shouted = name.len() > LONGEST_SIDE - 1 && !name.contains(char::is_lowercase);
    let name = titled(&if is_shouted { name.to_lowercase() } else { name.to_owned() });
    let mut facts = Vec::new();
    let side = side.unwrap_or_else(|| {
        let id = free_id(&name, state);
        facts.push(Fact::Side { id: id.clone(), name });
        id
    });
    facts.extend(player.map(|player| Fact::Player { side: side.clone(), name: player.to_owned() }));
    Some(Heading { side, steps: steps(&facts, text, state), items: items_of(listed), facts })
}

fn steps(facts: &[Fact], text: &str, state: &State) -> Vec<Meant> {
    let lines = facts.iter().flat_map(|fact| shorthand::lines(fact, text, state));
    lines.map(|shorthand| Meant { sentence: text.to_owned(), shorthand }).collect()
}

/// A side's list that the grammar of sentences would misread: "Heroes: Mira the wizard", "Defenders: Garrison (12)".
pub(super) fn described_list(text: &str, state: &State, choices: &mut Choices) -> Option<Vec<Fact>> {
    text.contains(':').then_some(())?;
    let Heading { side, items, mut facts, .. } = heading(text, state)?;
    let (mut state, mut tried) = (state.clone(), choices.clone());
    enlist(&facts, &mut state);
    for item in items {
        let own = recruits(&item, &side, &state, &Ahead::default(), &mut tried)?;
        enlist(&own, &mut state);
        facts.extend(own);
    }
    let is_unusual = |fact: &Fact| match fact {
        Fact::Unit(recruit) => !recruit.traits.is_empty(),
        Fact::Player { .. } => label::split(text).0.contains('/'),
        Fact::Side { id, .. } => {
            has_class(id, |class| class.is_grammar() || class.is_cue())
                || id.starts_with("side-")
                || id.starts_with("force-")
        }
        _ => false,
    };
    (facts.iter().any(is_unusual) && matches!(facts.last(), Some(Fact::Unit(_)))).then(|| {
        *choices = tried;
        facts
    })
}

pub(super) fn is_strength(word: &str) -> bool {
    let senses = lexicon().senses(&word.to_lowercase()).unwrap_or_default();
    let counts = |sense: &crate::lexicon::Sense| {
        matches!(sense, crate::lexicon::Sense::Class(Class::Member | Class::Health | Class::Wounds))
    };
    senses.iter().any(counts) && (UnitKind::of_word(word).is_none() || ["men", "crew"].contains(&word))
}

/// The "Kevin" of " aka Kevin" or "(Kevin)", which becomes the unit's short name.
fn nickname(rest: &str) -> Option<&str> {
    let name =
        rest.strip_prefix(" aka ").or_else(|| rest.strip_prefix('(')?.strip_suffix(')'))?.trim_matches(['"', '“', '”']);
    let is_name =
        name.starts_with(char::is_uppercase) && name.chars().skip(1).all(char::is_lowercase) && name.len() > 2;
    Some(name).filter(|name| is_name && !lexicon().knows(&name.to_lowercase()) && !State::says_what_it_is(name))
}

/// How a line counts its unit: "3x", "x10" or a plain "20".
fn take_count(name: &str) -> (Option<i64>, bool, &str) {
    let number = |word: &str| word.trim().parse::<i64>().ok();
    let spelt = name.split_once(' ').filter(|(_, rest)| rest.ends_with(['s', 'z']) || rest.ends_with("men"));
    if let Some((word, rest)) = spelt
        && let Some((count, _)) = (2..).zip(NUMBER_WORDS).find(|(_, own)| word.eq_ignore_ascii_case(own))
    {
        return (Some(count), false, rest.trim());
    }
    let times = ['x', 'X', '×'];
    let before = name.split_once(times).and_then(|(count, rest)| Some((number(count)?, rest.strip_prefix(' ')?)));
    let after = name.rsplit_once(times).and_then(|(rest, count)| Some((number(count)?, rest.strip_suffix(' ')?)));
    if let Some((count, rest)) = before.or(after) {
        // "Legere x24" is one unit, plural or not, and so is "8x Boyz".
        let is_body = rest.ends_with(['s', 'z']) || count > MOST_COPIED;
        return (Some(count), before.is_some() && count < SMALLEST_HORDE || !is_body, rest.trim());
    }
    // "20 Ironguard" are twenty, unlike "92 Squadron" and "88 Flak".
    let is_counted = |(count, rest): &(&str, &str)| {
        let is_title = rest
            .to_lowercase()
            .split(' ')
            .any(|word| has_class(word, |class| class == Class::Group) || item::is_machine(word));
        rest.ends_with(['s', 'z'])
            || rest.ends_with("men")
            || rest.starts_with(char::is_lowercase)
            || !is_title && number(count).is_some_and(|count| (5..=60).contains(&count))
    };
    match name.split_once(' ').filter(is_counted) {
        Some((count, rest)) if number(count).is_some() => (number(count), false, rest.trim()),
        _ => (
            None,
            false,
            ["a ", "an ", "one ", "the "].iter().find_map(|article| name.strip_prefix(article)).unwrap_or(name),
        ),
    }
}

/// What adds the units of one line of a side's list. None if the line is something else.
pub(crate) fn roster_item(text: &str, side: &Id, state: &State, ahead: &Ahead) -> Option<Understanding> {
    let understanding = every_reading(text, |choices| {
        let facts = recruits(text, side, state, ahead, choices).ok_or_else(|| Doubt(String::new()))?;
        Ok(Reading::new(steps(&facts, text, state)))
    });
    Some(understanding).filter(|own| !matches!(own, Understanding::Unsure { readings, .. } if readings.is_empty()))
}

/// A line of a list that is put as prose would put it: "two sections of ten".
fn phrased(text: &str, side: &Id, state: &State, ahead: &Ahead, choices: &mut Choices) -> Option<Vec<Fact>> {
    let words = Words::as_typed(text)?;
    let list = ForceList::read(&words, 0..words.len()).filter(ForceList::is_phrased)?;
    let (mut facts, mut state) = (Vec::new(), state.clone());
    for mut item in list.items(choices) {
        prose::heed_sequel(&mut item, &words, ahead);
        facts.extend(recruit(&item, Some(side.clone()), &words, &mut state, choices).ok()?);
    }
    Some(facts)
}

/// The units of a line, which has several only if each has its strength.
fn recruits(text: &str, side: &Id, state: &State, ahead: &Ahead, choices: &mut Choices) -> Option<Vec<Fact>> {
    let items = items_of(text);
    let is_measured = |item: &String| item.ends_with(')') && !item.contains(':');
    if items.len() < 2 || text.contains('(') || !items.iter().all(is_measured) {
        let plainer = (jotted::with_lettered_stat(text).or_else(|| jotted::with_members(text)))
            .or_else(|| jotted::with_bare_strength(text, state, ahead));
        return recruits_of_item(plainer.as_deref().unwrap_or(text), side, state, ahead, choices);
    }
    let (mut facts, mut state) = (Vec::new(), state.clone());
    for item in &items {
        let own = recruits_of_item(item, side, &state, ahead, choices)?;
        enlist(&own, &mut state);
        facts.extend(own);
    }
    Some(facts)
}

fn recruits_of_item(text: &str, side: &Id, state: &State, ahead: &Ahead, choices: &mut Choices) -> Option<Vec<Fact>> {
    if let Some(facts) = phrased(text, side, state, ahead, choices) {
        return Some(facts);
    }
    if prose::headed(text, state).is_some() || prose::has_opening(text, state) && prose::is_read(text, state) {
        return None;
    }
    let end = NAME_ENDS.iter().filter_map(|mark| text.find(mark)).min().unwrap_or(text.len());
    let (count, is_copies, name) = take_count(text[..end].trim());
    let Description { name, traits } = Description::of(name, &text[end..]);
    let is_calibre = name.parse::<i64>().is_ok_and(|number| number > MOST_COPIES) && end == text.len();
    if !(is_calibre || is_label(name, LONGEST_NAME, state))
        || begins_turn(text, state)
        || text.ends_with(':')
        || text.starts_with("all ")
    {
        return None;
    }
    let (vocabulary, mut state) = (Vocabulary::new(state), state.clone());
    let (own, rest) =
        (Words::new(name, &vocabulary, &state).ok()?, Words::new(&text[end..], &vocabulary, &state).ok()?);
    // "Spotter 7 wounds" has its figure in its name's place, which the grammar of sentences can read.
    if (1..own.len()).any(|at| own.number(at).is_some() && is_strength(own.word(at + 1))) {
        return None;
    }
    let last = own.word(own.len().checked_sub(1)?);
    let is_thing = UnitKind::of_word(last).is_some_and(|kind| !matches!(kind, UnitKind::Troops | UnitKind::Person));
    // After "Captain Comet (10 health)", the 6 of "Moth Girl (6)" is health too.
    let is_one = !last.ends_with(['s', 'z'])
        && !last.ends_with("men")
        && !has_class(last, |class| matches!(class, Class::Group | Class::Troops));
    let health = state.units.last().filter(|before| is_one && !counts_heads(before, &state));
    let health = health.and_then(|before| state.strength_stat(before)).cloned();
    let is_measured_list = state.units.last().is_some_and(|before| state.strength_stat(before).is_some());
    let has_named_strength = (0..rest.len()).any(|at| is_strength(rest.word(at)));
    let figure = (0..rest.len()).find_map(|at| {
        let number = rest.number(at)?;
        // "(10 T-72)", "(6 craft)".
        let is_bracketed =
            at == 1 && rest.len() > 2 && !rest.is_glued(2) && text[end..].starts_with('(') && rest.word(2) != "each";
        if is_bracketed
            && (rest.tokens[2].capital || rest.is_unknown(2))
            && !is_strength(rest.word(2))
            && !rest.is_measure(2)
        {
            return Some(("models".into(), number));
        }
        // "with 6 mounted knights".
        if rest.word(0) == "with"
            && at == 1
            && rest.len() <= 5
            && UnitKind::of_word(rest.word(rest.len() - 1)) == Some(UnitKind::Troops)
        {
            return Some((usual_strength(true, &state), number));
        }
        let is_guns = rest.word(at + 1).trim_end_matches('s') == "gun" && number <= LARGEST_BATTERY;
        if rest.has(at + 1, |class| matches!(class, Class::Troops | Class::Group)) && !is_strength(rest.word(at + 1))
            || is_guns
        {
            let is_of_machines = item::is_machine(rest.word(at + 1));
            return Some((
                if is_of_machines { stat_named(at + 1, &rest, &state) } else { usual_strength(true, &state) },
                number,
            ));
        }
        // So many "armor" are there to be shot away, where "armor 30" is a rating.
        if ["armor", "armour", "structure"].contains(&rest.word(at + 1)) && !has_named_strength {
            return Some((rest.word(at + 1).into(), number));
        }
        let beside = [rest.typed(at.saturating_sub(1)..at), rest.typed(at + 1..at + 2)];
        // "(scout, 10)" goes on a list whose units have strengths.
        let is_enclosed = beside == ["(", ")"]
            || matches!(beside, [",", ")"] | ["(", ","]) && is_measured_list && !has_named_strength;
        let is_alone = (is_enclosed
            || rest.tokens.iter().all(|token| token.is_mark() || token.kind == Kind::Number(number)))
            && number < 1000;
        // "(14 hull)", or "(hull 14)".
        let word = [at + 1, at.wrapping_sub(1)].into_iter().find(|word| is_strength(rest.word(*word)));
        let stat = word.map(|word| stat_named(word, &rest, &state));
        let unnamed =
            || health.clone().unwrap_or(if is_thing { "strength".into() } else { usual_strength(true, &state) });
        Some((stat.or((is_alone || rest.word(at + 1) == "each").then(unnamed))?, number))
    });
    let is_group = |at: usize| own.is(at, Class::Group).is_some() && own.is(at, Class::Member).is_none();
    let is_formation = is_group(0) || is_group(own.len() - 1);
    let body = count.filter(|count| {
        let mut is_one_unit = || {
            // Notes that go on to speak of one troll tell them apart.
            let is_told_apart = || ahead.has_word(&one_of(last)).then_some(false);
            (item::is_one_unit(*count, item::is_machine(last)).or_else(is_told_apart))
                .or_else(|| (item::is_machine(last) && ahead.counts(last)).then_some(true))
                .unwrap_or_else(|| choices.either(|| item::one_or_several(name, *count)))
        };
        let is_plain_noun = *count > 2 && name.starts_with(char::is_lowercase);
        !is_copies && *count > 1 && figure.is_none() && !is_formation && (!is_thing || is_plain_noun || is_one_unit())
    });
    // "2 companies 95th Rifles" is one unit.
    let is_detached = own.len() > 1 && own.is(0, Class::Group).is_some() && !is_copies;
    let copies = count.filter(|_| body.is_none() && !is_detached).unwrap_or(1);
    let name = titled(if is_detached && count.is_some() { own.typed(1..own.len()) } else { name });
    let members = if is_thing && name.starts_with(char::is_uppercase) {
        usual_for_things(&state)
    } else {
        usual_strength(true, &state)
    };
    let stats: Vec<(Id, i64)> = figure.or(body.map(|count| (members, count))).into_iter().collect();
    let mut facts: Vec<Fact> = Vec::new();
    for number in 1..=Some(copies).filter(|copies| (1..=MOST_COPIES).contains(copies))? {
        let name = if copies > 1 {
            format!("{} {number}", if is_copies { name.clone() } else { one_of(&name) })
        } else {
            name.clone()
        };
        let recruit = Recruit {
            id: free_id(nickname(&text[end..]).filter(|_| copies == 1).unwrap_or(&name), &state),
            name,
            side: Some(side.clone()),
            stats: stats.clone(),
            traits: traits.clone(),
        };
        let start = facts.len();
        let is_declared = |stat: &Id| state.strength_stats().any(|own| own == stat.as_str());
        facts.extend(stats.iter().filter(|(stat, _)| !is_declared(stat)).map(|(stat, _)| Fact::Strength(stat.clone())));
        facts.push(Fact::Unit(recruit));
        enlist(&facts[start..], &mut state);
    }
    Some(facts)
}
