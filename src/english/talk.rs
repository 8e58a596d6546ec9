//! Lines of a page of notes that are only talk, so that no question need be asked about them.

use super::muster::tells_forces;
use super::syntax::{Kind, Vocabulary, Words};
use crate::lexicon::{Class, VerbKind};
use crate::state::State;

/// Whether a line sets out the scenario under a label, as "Mission: hold the bridge" does.
pub(crate) fn is_briefing(text: &str, state: &State) -> bool {
    let Some((label, _)) = text.split_once(':').filter(|(_, rest)| !rest.trim().is_empty()) else { return false };
    Words::new(label, &Vocabulary::new(state), state).is_ok_and(|words| {
        (1..=3).contains(&words.len())
            && words.names().next().is_none()
            && words.is(0, Class::Topic).is_some()
            && !["armies", "forces", "sides", "players"].contains(&words.word(0))
    })
}

/// Whether a sentence that could not be read has nothing in it that could belong in the record.
pub(crate) fn is_talk(text: &str, state: &State) -> bool {
    let Ok(words) = Words::new(text, &Vocabulary::new(state), state) else { return false };
    let has_verb = |at: usize, wanted: &dyn Fn(VerbKind) -> bool| {
        words.verbs(at).is_some_and(|(_, senses)| senses.iter().any(|(verb, _)| wanted(verb.kind)))
    };
    let anywhere = |wanted: &dyn Fn(usize) -> bool| (0..words.len()).any(wanted);
    let is_in_name = |at: usize| words.names().any(|(start, name)| (start..name.end).contains(&at));
    let has_number = words.len() > 1
        && anywhere(&|at| words.number(at).is_some() && !is_in_name(at) && words.is(at + 1, Class::Distance).is_none());
    if text.contains('=') || words.len() == 0 {
        return false;
    }
    if state.turn == 0 {
        let is_list = text.contains([':', '(']) || has_number && anywhere(&|at| words.is(at, Class::Member).is_some());
        return !is_list
            && !tells_forces(&words, state)
            && words.names().all(|(_, name)| name.units.is_empty())
            && !state.sides.is_empty();
    }
    let is_of_dice = anywhere(&|at| {
        words.has(at, |class| matches!(class, Class::Dice | Class::Saves | Class::Initiative))
            || has_verb(at, &|kind| kind == VerbKind::Roll)
    });
    let is_grave = |at: usize| {
        use VerbKind::{Concede, Draw, Heal, Lose, Score, Win};
        let is_outcome = |kind| matches!(kind, Concede | Draw | Heal | Lose | Score | Win) && !is_of_dice;
        let counts = |class: Class| {
            class.counts_harm() && class != Class::Saves
                || matches!(
                    class,
                    Class::Points | Class::VictoryPoints | Class::Victory | Class::Stalemate | Class::OffTable
                )
        };
        let is_sure = |(_, senses): (usize, Vec<(&crate::lexicon::Verb, _)>)| {
            senses
                .iter()
                .all(|(verb, _)| verb.kind.leaves_a_result() || verb.kind.is_attack() || verb.kind == VerbKind::Hold)
        };
        words.verbs(at).is_some_and(is_sure)
            || has_verb(at, &|kind| kind.is_harm() || is_outcome(kind))
            || words.has(at, counts)
            || has_verb(at, &|kind| kind == VerbKind::Hold)
                && (at + 2..at + 4).any(|place| words.is(place, Class::Ground).is_some())
            || words.joined(at..at + 2) == "held by"
            || words.word(at) == "theirs" && (0..at).any(|place| words.is(place, Class::Ground).is_some())
            || words.stat(at).is_some()
            || words.kind(at) == Some(Kind::Mark('-')) && words.is_glued(at + 1)
    };
    let names_unit = words.names().any(|(_, name)| name.side.is_none());
    // A word that is not known may be a unit's name that is mistaken, or a unit's end.
    let is_strange = |at: usize| {
        let is_unit_like = words.is_unknown(at)
            || words.name(at).is_some()
            || words.has(at, |class| matches!(class, Class::Troops | Class::Group));
        is_unit_like && has_verb(at + 1, &VerbKind::is_attack)
            || names_unit && words.is_unknown(at) && words.word(at).ends_with("ed")
    };
    !anywhere(&|at| !is_in_name(at) && is_grave(at) || is_strange(at)) && (!has_number || is_of_dice && !names_unit)
}
