//! One unit that arrives in play, with its strength: "new American ship arriving, the Juneau, with seven hull".
//!
//! Players say this in any order, so it is read by what stands out: one new name, one strength, and a word for coming.

use std::ops::Range;

use super::item::{Item, is_kind};
use crate::english::syntax::{Extent, Kind, Words};
use crate::lexicon::{Class, VerbKind};
use crate::state::UnitKind;

pub(super) fn arrival(words: &Words) -> Option<Item> {
    let figures: Vec<(usize, usize)> = (0..words.len()).filter_map(|at| figure(words, at)).collect();
    let is_figure = |at: usize| figures.iter().any(|(word, number)| at == *word || at == *number);
    let name = new_name(words, &is_figure)?;
    let others = (0..words.len()).filter(|at| !name.contains(at) && !is_figure(*at));
    let is_said = others.clone().any(|at| announces(words, at)) && others.clone().all(|at| is_harmless(words, at));
    let has_strength = figures.iter().any(|(word, _)| is_strength(words, *word));
    let figures = figures.iter().filter_map(|(word, number)| Some((*word, words.number(*number)?))).collect();
    (is_said && has_strength).then(|| Item { name, figures, ..Item::default() })
}

fn is_strength(words: &Words, at: usize) -> bool {
    words.can_be(at, |class| matches!(class, Class::Member | Class::Wounds | Class::Health)).is_some()
}

/// Where the word for what is counted stands, if this is its number: "10 men", "hull 9".
fn figure(words: &Words, at: usize) -> Option<(usize, usize)> {
    words.number(at)?;
    let counts = |word: &usize| (is_strength(words, *word) || words.stat(*word).is_some()) && !words.is_proper(*word);
    let before = at.checked_sub(1).filter(|word| words.number(word.wrapping_sub(1)).is_none());
    Some(at + 1)
        .filter(|word| counts(word) && !is_kind(words.word(*word)) || words.word(*word) == "wounds")
        .or(before.filter(|word| words.stat(*word).is_some()))
        .map(|word| (word, at))
}

fn announces(words: &Words, at: usize) -> bool {
    let is_coming = |kind| matches!(kind, VerbKind::Arrive | VerbKind::Summon);
    words.has(at, |class| matches!(class, Class::Reserve | Class::New))
        || words.verbs(at).is_some_and(|(_, senses)| {
            senses.iter().any(|(verb, _)| {
                is_coming(verb.kind)
                    && !["get", "gain", "receive", "add", "come", "land"].contains(&verb.lemma.as_str())
            })
        })
}

/// Whether nothing is lost by passing over this word.
fn is_harmless(words: &Words, at: usize) -> bool {
    let is_told = |kind: VerbKind| {
        kind.is_attack()
            || kind.leaves_a_result()
            || matches!(kind, VerbKind::Lose | VerbKind::Heal | VerbKind::Take | VerbKind::Hold)
    };
    let acts = words.verbs(at).is_some_and(|(_, senses)| senses.iter().all(|(verb, _)| is_told(verb.kind)))
        && !words.has(at, Class::is_noun);
    let is_unit = words.name(at).is_some_and(|name| name.side.is_none() && name.extent == Extent::Whole);
    !acts && !is_unit && words.number(at).is_none() && words.is(at, Class::Back).is_none()
}

/// The one run of words that looks like a name.
fn new_name(words: &Words, is_figure: &impl Fn(usize) -> bool) -> Option<Range<usize>> {
    let is_side =
        |at: usize| (0..=at).any(|start| words.name(start).is_some_and(|name| name.side.is_some() && name.end > at));
    let is_free = |at: usize| at < words.len() && !is_figure(at) && !is_side(at) && !words.tokens[at].is_mark();
    let stands_out = |at: usize| {
        let is_new =
            words.is_unknown(at) && !words.word(at).ends_with("ly") && (at > 0 || !words.word(at).ends_with("ing"));
        let is_capital = words.is_proper(at)
            && words.typed(at..at + 1).len() > 1
            && (!announces(words, at) || words.is_proper(at + 1) && words.is(at + 1, Class::Group).is_some());
        let leads = at == 0
            && words.tokens[0].capital
            && (words.name(0).is_some()
                || words.is_proper(1)
                || words.word(1) == "the" && words.is_proper(2) && words.verbs(0).is_none())
            && !announces(words, 0)
            && !words.has(0, |class| class.is_grammar() || class.is_cue());
        is_free(at)
            && (is_new
                || is_capital && !words.has(at, |class| class == Class::Player)
                || leads
                || matches!(words.kind(at), Some(Kind::Ordinal(_))))
    };
    let goes_with = |at: usize| {
        let is_noun = words.has(at, |class| matches!(class, Class::Troops | Class::Group | Class::Title))
            || UnitKind::of_word(words.word(at)).is_some()
            || words.name(at).is_some();
        is_free(at) && is_noun && words.word(at) != "unit"
    };
    let end_of = |start: usize| {
        let goes_on = |at: usize| {
            let is_joint =
                words.is_glued(at) && !is_figure(at) && (words.is_glued(at + 1) || !words.tokens[at].is_mark())
                    || (words.word(at) == "of" || at == 1 && words.word(at) == "the")
                        && words.is_proper(at + 1)
                        && stands_out(at + 1);
            // "the black watch come on".
            let is_last_word = is_free(at)
                && !announces(words, at)
                && at + 1 < words.len()
                && words.verbs(at + 1).is_some()
                && announces(words, at + 1)
                && words.verbs(at).is_some_and(|(_, senses)| senses.iter().all(|(verb, _)| verb.kind == VerbKind::Act));
            stands_out(at) || goes_with(at) || is_last_word || is_joint || is_free(at) && words.number(at).is_some()
        };
        (start + 1..).find(|at| !goes_on(*at)).unwrap_or(start)
    };
    if let Some(called) = (0..words.len()).find(|at| ["called", "named"].contains(&words.word(*at))) {
        let start = called + 1 + usize::from(words.word(called + 1) == "the");
        let end = (start..).find(|at| {
            !is_free(*at) || *at > start && words.has(*at, Class::is_grammar) || words.number(*at).is_some()
        })?;
        return (end > start).then(|| start..end.max(end_of(start)));
    }
    let (mut runs, mut at) = (Vec::new(), 0);
    while let Some(start) = (at..words.len()).find(|at| stands_out(*at)) {
        at = end_of(start);
        let lead =
            (0..start).rfind(|before| !words.has(*before, |class| class == Class::Definite || class.is_modifier()));
        let is_place = lead.is_some_and(|lead| {
            words.has(lead, |class| matches!(class, Class::At | Class::From | Class::Where | Class::To | Class::For))
                && (lead == 0 || !announces(words, lead - 1))
                || words.word(lead) == "from"
        });
        let is_owner = words.kind(at - 1) == Some(Kind::Clitic) && words.is(at, Class::Reserve).is_some();
        let is_known = words.name(start).is_some_and(|name| name.end == at);
        if is_known {
            return None;
        }
        runs.extend((!is_place && !is_owner).then_some(start..at));
    }
    runs.pop().filter(|_| runs.is_empty())
}
