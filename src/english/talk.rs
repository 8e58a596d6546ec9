//! Lines of a page of notes that are only talk, so that no question need be asked about them.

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
    let has_number = anywhere(&|at| words.number(at).is_some());
    if text.contains('=') || words.len() == 0 {
        return false;
    }
    if state.turn == 0 {
        let is_list = text.contains([':', '(']) || has_number && anywhere(&|at| words.is(at, Class::Member).is_some());
        return !is_list && words.names().all(|(_, name)| name.units.is_empty()) && !state.sides.is_empty();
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
            || words.stat(at).is_some()
            || words.kind(at) == Some(Kind::Mark('-')) && words.is_glued(at + 1)
    };
    // A word that leads a move or a blow may be a unit whose name is mistaken.
    let is_unknown_actor = (1..words.len().min(4)).any(|at| {
        (words.is_unknown(at - 1) || words.has(at - 1, |class| matches!(class, Class::Troops | Class::Group)))
            && has_verb(at, &|kind| kind.is_attack() || kind == VerbKind::Move)
    });
    let is_opinion = ["it", "this", "that", "there", "what", "why", "so"].contains(&words.word(0))
        && !anywhere(&|at| has_verb(at, &|kind| kind.is_attack()));
    (is_opinion || words.names().all(|(_, name)| name.side.is_some()))
        && !anywhere(&is_grave)
        && !is_unknown_actor
        && (!has_number || is_of_dice)
}
