//! Forces declared in a sentence: "British: Able Section (10 men) and a Sherman", "two more zombies appear".

mod apposition;
mod arrival;
mod aside;
mod billing;
mod checks;
mod commas;
mod description;
mod force_list;
mod forces;
mod item;
mod jotted;
mod label;
mod layout;
mod listing;
mod phrase;
mod prose;
mod quantity;
mod recruits;
mod roster;

use std::collections::BTreeSet;

use checks::{lost_name, lost_number, unlikely_name, unused_number, what_it_counts};
pub(super) use checks::{question_sides_as_units, refuse_lost_forces};
use forces::{Forces, is_other_heading};
use item::Item;
pub(super) use layout::mark_headings;
use listing::Listing;
pub(super) use prose::tells_forces;
pub(super) use recruits::enlist;
use recruits::{new_side, recruit};
pub(crate) use roster::{Heading, could_be_title, heading, roster_item};

use super::Ahead;
use super::choices::{Choices, Step};
use super::statement::Fact;
use super::syntax::{Kind, Words, standings};
use crate::english::statement::Deed;
use crate::english::syntax::{Extent, Vocabulary};
use crate::lexicon::{Class, Form, VerbKind};
use crate::state::State;
use crate::text::Id;

/// A side's name has no more words than this.
const LONGEST_SIDE: usize = 4;
/// The most words in a sentence that only adds to an arrival, and the most such sentences.
const LONGEST_PART: usize = 5;
const VERSUS: [&str; 4] = ["vs", "v", "versus", "against"];

pub(super) struct Muster<'a> {
    pub facts: Vec<Fact>,
    /// What the newcomers go on to do.
    pub rest: Option<&'a str>,
}

/// How a sentence brings units in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    /// They are the subject: "Dog Section arrives".
    Arrives,
    /// They are the object: "the French bring on the Hussars".
    Brought,
    /// There is no verb: "French: Hussars, 4 bases".
    Listed,
}

/// The sides and units that a sentence adds, if that is what it does. `topic` is the one side that the line names.
pub(super) fn muster<'a>(
    words: &Words<'a>,
    topic: Option<&Id>,
    state: &State,
    ahead: &Ahead,
    choices: &mut Choices,
) -> Step<Option<Muster<'a>>> {
    if is_first_turn(words) {
        return Ok(None);
    }
    prose::refuse_second_owner(words.text, state)?;
    if let Some(facts) = prose::forces(words.text, state, ahead, choices)?
        .or_else(|| prose::sides_after_chatter(words.text, state))
        .or_else(|| roster::played_side(words.text, state))
        .or_else(|| priced_side(words, state, choices))
    {
        // Forces that are all on record already are only told again.
        return Ok(Some(Muster { facts: if facts.is_empty() { vec![Fact::Note] } else { facts }, rest: None }));
    }
    if state.turn == 0 && ahead.is_known() && billing::is_subtitle(words.text) && opponents(words, state).is_none() {
        return Ok(Some(Muster { facts: vec![Fact::Note], rest: None }));
    }
    let found = listed(words, topic, state, choices)?;
    if found.is_some() && state.turn == 0 && prose::has_opening(words.text, state) {
        choices.confirm("Part of that may be left out. Is this right?".to_owned());
    }
    Ok(found)
}

/// "Blue: t1" is how the line after a list is tried as one more unit of it.
fn is_first_turn(words: &Words) -> bool {
    let Some(colon) = words.len().checked_sub(3) else { return false };
    words.is_mark(colon, ':') && words.is(colon + 1, Class::Turn).is_some() && words.number(colon + 2) == Some(1)
}

/// "Blue: 3025", whose number is a year or a price, and no unit.
fn priced_side(words: &Words, state: &State, choices: &mut Choices) -> Option<Vec<Fact>> {
    let colon = words.len().checked_sub(2).filter(|at| (1..=LONGEST_SIDE).contains(at) && words.is_mark(*at, ':'))?;
    words.number(colon + 1).filter(|number| *number >= listing::SMALLEST_YEAR && state.turn == 0)?;
    let is_name = (0..colon).all(|at| words.is_unknown(at) || words.name(at).is_some_and(|name| name.side.is_some()));
    is_name.then(|| choices.confirm(what_it_counts(words, colon + 1)))?;
    let side = new_side(words, 0..colon, state).filter(|_| words.name(0).is_none());
    Some(side.into_iter().chain([Fact::Note]).collect())
}

/// As [`muster`], for lists and arrivals.
fn listed<'a>(words: &Words<'a>, topic: Option<&Id>, state: &State, choices: &mut Choices) -> Step<Option<Muster<'a>>> {
    if let Some(facts) = (state.turn == 0).then(|| roster::described_list(words.text, state, choices)).flatten() {
        return Ok(Some(Muster { facts, rest: None }));
    }
    let mut forces = (state.turn == 0).then(|| Forces::read(words)).flatten();
    let whole = |forces: Option<Forces>, choices: &mut Choices| {
        let facts = forces.map_or(Ok(None), |forces| forces.facts(words, state, choices))?;
        Ok(facts.map(|facts| Muster { facts, rest: None }))
    };
    // A list with no numbers is only a guess, so the looser reader goes first.
    if let Some(found) = whole(forces.take_if(|forces| forces.has_numbers()), choices)? {
        return Ok(Some(found));
    }
    match newcomers(words, topic, state, choices)? {
        None => whole(forces, choices),
        found => Ok(found),
    }
}

fn newcomers<'a>(
    words: &Words<'a>,
    topic: Option<&Id>,
    state: &State,
    choices: &mut Choices,
) -> Step<Option<Muster<'a>>> {
    let is_unreal = |class| matches!(class, Class::Not | Class::Modal | Class::If | Class::FailsTo | Class::TriesTo);
    let is_hedged = |at| {
        words.has(at, |class| class == Class::Hedge || class == Class::Elsewhen || is_unreal(class))
            || words.is_mark(at, '?')
    };
    if (0..words.len()).any(|at| is_hedged(at) && !words.is_proper(at) && words.name(at).is_none()) {
        return Ok(None);
    }
    let is_left = |at: usize| {
        state.turn > 0
            && at + 1 == words.len()
            && ["left", "remaining"].contains(&words.word(at))
            && words.number(at.wrapping_sub(2)).is_some()
    };
    if (0..words.len()).any(|at| {
        standings(words, at).is_some()
            || is_left(at)
            || words.is_mark(at, '-') && !words.is_glued(at) && words.is_glued(at + 1) && words.number(at + 1).is_some()
            || words.joined(at..at + 2) == "now at" && words.number(at + 2).is_some()
    }) {
        return Ok(None);
    }
    // "Reserve Squad guns down two" announces nothing.
    let is_fighting = words.names().next().is_some_and(|(at, name)| {
        let fights = |(_, senses): (usize, Vec<(&crate::lexicon::Verb, Form)>)| {
            senses.iter().all(|(verb, _)| verb.kind.is_attack() || verb.kind.is_harm())
        };
        at < 2 && name.side.is_none() && name.extent == Extent::Whole && words.verbs(name.end).is_some_and(fights)
    });
    let is_scoring = (0..words.len()).any(|at| ["score", "scores", "scored"].contains(&words.word(at)));
    // Nor does "another goblin down".
    let is_fallen = words.names().any(|(at, name)| {
        words.word(at.wrapping_sub(1)) == "another"
            && ["down", "dead", "gone", "lost", "killed"].contains(&words.word(name.end))
    });
    if (is_fighting || is_scoring || is_fallen) && state.turn > 0 {
        return Ok(None);
    }
    if let Some(facts) = opponents(words, state) {
        return Ok(Some(Muster { facts, rest: None }));
    }
    let verb = (0..words.len()).find_map(|at| bringing_verb(words, at));
    let sequel = verb.as_ref().and_then(|verb| sequel(words, verb.end));
    if state.turn > 0 && sequel.is_none() && !verb.as_ref().is_some_and(|verb| verb.is_plain) && tells_outcome(words) {
        return Ok(None);
    }
    if let Some(newcomer) = arrival::arrival(words).filter(|_| state.turn > 0 && sequel.is_none()) {
        let sides: BTreeSet<&Id> = (0..words.len()).filter_map(|at| words.name(at)?.side.as_ref()).collect();
        let side = sides.first().copied().filter(|_| sides.len() == 1).or(topic).cloned();
        let facts =
            Plan { newcomers: vec![&newcomer], side, new_side: None, is_sure: true }.facts(words, state, choices)?;
        return Ok(Some(Muster { facts, rest: None }));
    }
    let listing = Listing::read(words, sequel.unwrap_or(words.len()), verb.as_ref().map(|verb| verb.start..verb.end));
    let plan =
        Plan::announced(&listing, verb.as_ref(), state).or_else(|| Plan::new(words, &listing, verb.as_ref(), state));
    let Some(plan) = plan else { return Ok(None) };
    let side = plan.side.clone().or(topic.filter(|_| plan.new_side.is_none()).cloned());
    let mut facts = Plan { side, ..plan }.facts(words, state, choices)?;
    if let Some(at) = unused_number(words, sequel.unwrap_or(words.len()), &facts).filter(|_| state.turn > 0) {
        choices.confirm(what_it_counts(words, at));
    }
    facts.extend(verb.and_then(|verb| summoning(words, &verb, &facts)));
    Ok(Some(Muster { facts, rest: sequel.map(|at| &words.text[words.tokens[at].span.start..]) }))
}

/// Whether somebody loses or wins: "the shells come in and Able lose four".
fn tells_outcome(words: &Words) -> bool {
    let is_outcome = |at: usize| {
        let word = words.word(at);
        ["lose", "loses", "lost", "win", "wins", "won", "draw", "tie"].contains(&word) && !words.is_proper(at)
    };
    (0..words.len()).any(is_outcome)
}

/// The deed of a unit that brings others in: "the Necromancer raises two zombies".
fn summoning(words: &Words, verb: &Verb, facts: &[Fact]) -> Option<Fact> {
    let summoner = (0..verb.start)
        .filter_map(|at| words.name(at))
        .find(|name| name.end == verb.start && name.side.is_none() && name.units.len() == 1)?;
    let (sense, _) = words.verbs(verb.start)?.1.into_iter().find(|(sense, _)| sense.kind == VerbKind::Summon)?;
    let names =
        facts.iter().filter_map(|fact| if let Fact::Unit(recruit) = fact { Some(recruit.name.as_str()) } else { None });
    let deed = Deed::new(summoner.units.clone(), &sense.lemma, VerbKind::Act, Vec::new());
    Some(Fact::Deed(Deed { remark: crate::text::list(names, "and"), ..deed }))
}

/// One arrival that is told in short sentences: "Reinforcements. Dog Section. Six men."
pub(super) fn muster_in_parts(
    sentences: &[&str],
    vocabulary: &Vocabulary,
    state: &State,
    choices: &mut Choices,
) -> Step<Option<Vec<Fact>>> {
    let is_short = |sentence: &&str| sentence.split(' ').count() <= LONGEST_PART;
    // "The French have the Old Guard. Strength 12."
    if state.turn == 0
        && (2..=LONGEST_PART).contains(&sentences.len())
        && !sentences[0].contains(|c: char| c.is_ascii_digit() || c == ':')
        && prose::headed(sentences[0], state).is_none()
        && !sentences[1..].iter().any(|sentence| prose::has_opening(sentence, state))
    {
        let text =
            sentences.iter().map(|sentence| sentence.trim_end_matches(['.', '!'])).collect::<Vec<_>>().join(", ");
        let Ok(words) = Words::new(&text, vocabulary, state) else { return Ok(None) };
        let forces = Forces::read(&words).filter(Forces::has_numbers);
        return forces.map_or(Ok(None), |forces| forces.facts(&words, state, choices));
    }
    if state.turn == 0 || !(2..=LONGEST_PART).contains(&sentences.len()) || !sentences[1..].iter().all(is_short) {
        return Ok(None);
    }
    let text = sentences
        .iter()
        .map(|sentence| {
            ["Their ", "Its ", "They have ", "It has ", "He has ", "She has ", "They are "]
                .iter()
                .find_map(|opening| sentence.strip_prefix(opening))
                .unwrap_or(sentence)
                .trim_end_matches(['.', '!'])
        })
        .collect::<Vec<_>>()
        .join(", ")
        .replace("strength is", "strength");
    let words = Words::new(&text, vocabulary, state)?;
    let last = words.tokens.partition_point(|token| Some(token.span.start) < text.rfind(", "));
    let ends_with_figure = (last.saturating_sub(1)..words.len()).any(|at| words.number(at).is_some());
    let names_unit = (0..words.len())
        .filter_map(|at| words.name(at))
        .any(|name| name.side.is_none() && name.extent == Extent::Whole);
    if !ends_with_figure || names_unit {
        return Ok(None);
    }
    Ok(listed(&words, None, state, choices)?.filter(|muster| muster.rest.is_none()).map(|muster| muster.facts))
}

/// "Romans v Gauls", before there are any sides.
fn opponents(words: &Words, state: &State) -> Option<Vec<Fact>> {
    let start = (0..words.len()).rfind(|at| words.is_mark(*at, ':')).map_or(0, |colon| colon + 1);
    let end = (start..words.len()).find(|at| words.is_mark(*at, ',')).unwrap_or(words.len());
    let places: Vec<usize> = (start..end).collect();
    let names: Vec<&[usize]> = places.split(|at| VERSUS.contains(&words.word(*at))).collect();
    let is_name = |name: &&[usize]| {
        let is_plain = |at: &usize| words.kind(*at) != Some(Kind::Word) || !words.has(*at, Class::is_grammar);
        (1..=LONGEST_SIDE).contains(&name.len())
            && name[1..].iter().all(is_plain)
            && words.name(name[0]).is_none()
            && words.number(name[0]).is_none()
    };
    let is_first = state.sides.is_empty() && state.units.is_empty();
    if !is_first || names.len() < 2 || !names.iter().all(is_name) {
        return None;
    }
    let mut state = state.clone();
    let mut facts = Vec::new();
    for name in names {
        facts.push(new_side(words, name[0]..name[name.len() - 1] + 1, &state)?);
        enlist(&facts[facts.len() - 1..], &mut state);
    }
    facts.extend((start > 0 || end < words.len()).then_some(Fact::Note));
    Some(facts)
}

struct Verb {
    start: usize,
    end: usize,
    arrives: bool,
    brings: bool,
    /// It means nothing else, unlike "enters" and "gets".
    is_plain: bool,
}

fn bringing_verb(words: &Words, start: usize) -> Option<Verb> {
    use VerbKind::{Arrive, Have, Summon};
    if words.is_proper(start)
        || words.word(start) == "getting"
        || words.name(start).is_some_and(|name| name.end > start + 1)
        || start > 0 && words.has(start - 1, |class| class <= Class::My)
    {
        return None;
    }
    let (end, senses) = words.verbs(start)?;
    let is = |kinds: &[VerbKind]| senses.iter().any(|(verb, _)| kinds.contains(&verb.kind));
    // "has arrived" is one verb.
    let helps =
        words.has(start, |class| class == Class::Copula) && words.word(end).ends_with("ed") && !words.is_proper(end)
            || is(&[Have]) && words.word(end) == "to"
            || is(&[Have]) && words.is(end, Class::Adverb).is_some_and(|next| words.verbs(next).is_some())
            || is(&[Have])
                && words.verbs(end).is_some_and(|(_, next)| next.iter().any(|(_, form)| *form == Form::Participle))
                && !words.is_proper(end);
    let is_plain = senses.iter().all(|(verb, _)| {
        [Arrive, Summon, Have].contains(&verb.kind)
            || ["arrive", "summon", "conjure", "join", "reinforce", "enter"].contains(&verb.lemma.as_str())
    });
    let is_passive =
        start > 0 && words.has(start - 1, |class| class == Class::Copula) || words.is(end, Class::By).is_some();
    let (arrives, brings) = (is(&[Arrive]) || is(&[Summon]) && is_passive, is(&[Summon, Have]) && !is_passive);
    ((arrives || brings) && !helps).then_some(Verb { start, end, arrives, brings, is_plain })
}

/// Where the sentence goes on to something else: the "and" of "arrives and opens fire".
fn sequel(words: &Words, from: usize) -> Option<usize> {
    (from..words.len()).find(|at| {
        let is_link =
            words.is_mark(*at, ',') || words.has(*at, |class| matches!(class, Class::And | Class::Then | Class::Who));
        let next = words.classes(*at).0;
        let next = words.is(next, Class::Adverb).or(words.is(next, Class::They)).unwrap_or(next);
        let is_deed = |(_, senses): (usize, Vec<(&crate::lexicon::Verb, Form)>)| {
            let is_told = senses.iter().any(|(_, form)| matches!(form, Form::Present | Form::Past))
                || !words.has(next, Class::is_noun);
            is_told
                && senses.iter().any(|(verb, _)| {
                    verb.kind.is_attack() || verb.kind.is_harm() || matches!(verb.kind, VerbKind::Move | VerbKind::Hold)
                })
        };
        is_link
            && !words.is_proper(next)
            && words.verbs(next).is_some_and(is_deed)
            && words.number(words.classes(next).0).is_none()
    })
}

/// The newcomers of a sentence, and whose they are.
struct Plan<'a> {
    newcomers: Vec<&'a Item>,
    side: Option<Id>,
    /// The words that name a side that is not there yet.
    new_side: Option<std::ops::Range<usize>>,
    is_sure: bool,
}

impl<'a> Plan<'a> {
    /// Where an arrival is announced in play and one name has a strength, the other words only say how it comes.
    fn announced(listing: &'a Listing, verb: Option<&Verb>, state: &State) -> Option<Self> {
        let is_arrival = listing.is_announced || verb.is_some_and(|verb| verb.is_plain && verb.arrives);
        let mut measured = listing.items.iter().filter(|item| item.has_figure());
        let (newcomer, None) = (measured.next()?, measured.next()) else { return None };
        let is_alone = listing.items.iter().all(|item| item.has_figure() || !item.sounds_like_troops && !item.is_copy);
        let is_whole = listing.unused.is_none() && !listing.has_stray_words && listing.sides.len() < 2;
        (state.turn > 0 && is_arrival && is_alone && is_whole && !newcomer.is_copy && newcomer.is_newcomer(state)).then(
            || Self { newcomers: vec![newcomer], side: listing.sides.first().cloned(), new_side: None, is_sure: true },
        )
    }

    fn new(words: &Words, listing: &'a Listing, verb: Option<&Verb>, state: &State) -> Option<Self> {
        let is_setting_up = state.turn == 0;
        let pivot = verb.map(|verb| verb.start).or(listing.colon).unwrap_or_default();
        let (before, after): (Vec<&Item>, Vec<&Item>) = listing.items.iter().partition(|item| item.name.start < pivot);
        // "event card is the red 3: two more zombies appear".
        let before: Vec<&Item> = before
            .into_iter()
            .filter(|item| listing.colon.is_none_or(|colon| item.name.start > colon || colon >= pivot))
            .collect();
        let way = match verb {
            None => Way::Listed,
            Some(verb)
                if verb.arrives
                    && before.iter().any(|item| item.is_newcomer(state))
                    && !(verb.brings && after.iter().any(|item| item.has_figure())) =>
            {
                Way::Arrives
            }
            Some(verb) if verb.brings || before.is_empty() => Way::Brought,
            Some(_) => return None,
        };
        let (bringers, mut newcomers) = if way == Way::Arrives { (Vec::new(), before) } else { (before, after) };
        if way == Way::Brought && verb.is_some_and(|verb| !verb.brings) && !listing.is_announced {
            newcomers.retain(|item| item.is_set_apart || item.has_figure());
        }
        let is_announced = listing.is_announced || newcomers.iter().any(|item| item.is_marked_new);
        // In play, points are scored and not paid.
        let is_priced =
            |item: &&Item| item.figures.iter().any(|(at, _)| words.has(*at, |class| class == Class::Points));
        if !is_setting_up && !is_announced && newcomers.iter().any(is_priced) {
            return None;
        }
        let has_figure = newcomers.iter().any(|item| item.has_figure());
        // "Artillery lands".
        let is_cause = |item: &&Item| words.is(item.name.start, Class::Cause) == Some(item.name.end);
        if !is_setting_up
            && !has_figure
            && !is_announced
            && verb.is_some_and(|verb| !verb.is_plain)
            && newcomers.iter().any(is_cause)
        {
            return None;
        }
        let stranger = bringers.first().filter(|item| item.known.is_empty() && bringers.len() == 1);
        let new_side = stranger
            .filter(|item| is_setting_up && item.name.len() <= LONGEST_SIDE && listing.sides.is_empty())
            .map(|item| item.name.clone());
        let summoner = bringers.iter().find_map(|item| state.side_of(item.known.first()?));
        let side = listing.sides.first().or(summoner).cloned();
        let is_whose = side.is_some() || new_side.is_some();
        let are_units = newcomers.iter().all(|item| item.is_newcomer(state));
        let look_like_units = has_figure || is_announced || newcomers.iter().all(|item| item.sounds_like_troops);
        let is_list = is_setting_up
            && is_whose
            && (newcomers.len() > 1 && newcomers.iter().any(|item| item.sounds_like_troops)
                || side.is_some() && newcomers.iter().all(|item| words.tokens[item.name.start].capital));
        let is_muster = match way {
            _ if newcomers.is_empty()
                || !are_units
                || listing.has_other_verb
                || listing.has_stray_words
                || stranger.is_some() && new_side.is_none() =>
            {
                false
            }
            Way::Arrives => look_like_units || is_whose && verb.is_some_and(|verb| verb.is_plain),
            Way::Brought => {
                look_like_units || is_list || is_whose && verb.is_some_and(|verb| verb.is_plain && verb.arrives)
            }
            Way::Listed => summoner.is_none() && (is_announced || has_figure && (is_whose || is_setting_up) || is_list),
        };
        let is_plain = verb.is_none_or(|verb| verb.is_plain) || has_figure || is_announced || is_setting_up;
        let are_alike = is_setting_up
            || newcomers.len() < 2
            || newcomers.iter().all(|item| item.has_figure() || item.sounds_like_troops);
        // A pronoun or a verb for a name means that it was not followed.
        let is_named = newcomers.iter().all(|item| {
            !words.has(item.name.start, |class| class.is_pronoun())
                && (!words.word(item.name.end - 1).ends_with("ing") || words.is_proper(item.name.end - 1))
        });
        // "Clan Wolf drops in with a Mad Dog" has units on both sides of its verb.
        let is_whole =
            !is_setting_up || listing.items.len() == newcomers.len() + bringers.len() || listing.colon.is_some();
        let ends_in_strength = |item: &&Item| {
            item.name.len() > 1
                && words.number(item.name.end - 1).is_some()
                && words.word(item.name.end - 2).ends_with('s')
        };
        let is_side_unlikely = new_side.as_ref().is_some_and(|name| {
            name.len() == 1 && is_other_heading(words, name)
                || name.clone().skip(1).any(|at| words.word(at) == "the" && words.word(at - 1) != "of")
        });
        let is_sure = is_whole
            && !is_side_unlikely
            && !newcomers.iter().any(ends_in_strength)
            && is_named
            && is_plain
            && are_alike
            && listing.unused.is_none()
            && listing.sides.len() < 2;
        is_muster.then_some(Self { newcomers, side, new_side, is_sure })
    }

    fn facts(self, words: &Words, state: &State, choices: &mut Choices) -> Step<Vec<Fact>> {
        let mut state = state.clone();
        let mut facts: Vec<Fact> = self.new_side.and_then(|name| new_side(words, name, &state)).into_iter().collect();
        let side = if let Some(Fact::Side { id, .. }) = facts.first() { Some(id.clone()) } else { self.side };
        enlist(&facts, &mut state);
        if !self.is_sure {
            choices.confirm("Is that a new unit?".to_owned());
        }
        let has_letters = |item: &Item| words.typed(item.name.clone()).contains(char::is_alphabetic);
        let is_clear = matches!(self.newcomers[..], [item] if !item.counts_members && has_letters(item));
        if side.is_none() && state.sides.is_empty() && !is_clear {
            choices.confirm("No side is named. Is this right?".to_owned());
        }
        let counts: Vec<i64> = self.newcomers.iter().filter_map(|item| item.count).collect();
        let mut chosen = None;
        for item in self.newcomers {
            let twins_side = item.known.first().filter(|_| item.is_copy).and_then(|twin| state.side_of(twin)).cloned();
            let side = item.side.clone().or(side.clone()).or(twins_side).or_else(|| {
                let sides: Vec<Id> = state.side_ids().map(Id::new).collect();
                chosen =
                    chosen.take().or_else(|| choices.pick_named(|| "Which side is it on?".to_owned(), &sides, &state));
                chosen.clone()
            });
            facts.extend(recruit(item, side, words, &mut state, choices)?);
        }
        if let Some(at) = lost_number(words, &counts, &facts).filter(|_| state.turn == 0) {
            choices.confirm(what_it_counts(words, at));
        }
        if let Some(at) = lost_name(words, &facts).filter(|_| state.turn == 0) {
            choices.confirm(format!("What is \"{}\"? It is left out.", words.typed(at..at + 1)));
        }
        if let Some(name) = unlikely_name(&facts) {
            choices.confirm(format!("Is there a new unit called \"{name}\"?"));
        }
        Ok(facts)
    }
}
