//! What a reading of new units may have got wrong, and so must ask about.

use super::item::is_plural;
use super::prose::{UNREAD, counts_troops, has_opening};
use crate::english::choices::{Choices, Doubt, Step};
use crate::english::statement::Fact;
use crate::english::syntax::{Words, has_class};
use crate::lexicon::Class;
use crate::state::{State, UnitKind};

/// A sentence that tells forces is never kept as a mere note, or as a deed that changes nothing.
pub(in crate::english) fn refuse_lost_forces<'a>(
    words: &Words,
    mut facts: impl Iterator<Item = &'a Fact>,
    state: &State,
) -> Step {
    let is_idle = |fact: &Fact| match fact {
        Fact::Deed(deed) => deed.changes.is_empty() && has_opening(words.text, state),
        fact => matches!(fact, Fact::Note),
    };
    if counts_troops(words, state) && facts.all(is_idle) { Err(Doubt(UNREAD.to_owned())) } else { Ok(()) }
}

/// "Me: Greeks, Dan: Persians" names sides, which a list would take for units.
pub(in crate::english) fn question_sides_as_units(facts: &[Fact], state: &State, choices: &mut Choices) {
    for fact in facts {
        let Fact::Unit(recruit) = fact else { continue };
        let name = format!(" {}", recruit.name.to_lowercase());
        let mut others =
            state.sides.iter().filter(|side| recruit.stats.is_empty() && recruit.side.as_ref() != Some(&side.id));
        if let Some(side) = others.find(|side| name.ends_with(&format!(" {}", side.name.to_lowercase()))) {
            choices.confirm(format!("{} is a side. Is \"{}\" a new unit?", side.name, recruit.name));
        }
    }
}

/// A word for one man or machine that is in no newcomer's name: the "Captain" of "20 pirates under Captain Flint".
pub(super) fn lost_name(words: &Words, facts: &[Fact]) -> Option<usize> {
    let is_kept = |word: &str| {
        let has = |name: &str| name.to_lowercase().contains(word);
        facts.iter().any(|fact| match fact {
            Fact::Unit(recruit) => has(&recruit.name),
            Fact::Side { name, .. } => has(name),
            _ => false,
        })
    };
    (0..words.len()).find(|at| {
        let typed = words.typed(*at..at + 1).to_lowercase();
        let is_one = UnitKind::of_word(&typed).is_some_and(|kind| kind != UnitKind::Troops) && !typed.ends_with('s');
        is_one && words.is_proper(*at) && words.name(*at).is_none() && !is_kept(&typed)
    })
}

/// A new unit's name that more likely only describes it: "four bases", "a regiment, the Buffs".
pub(super) fn unlikely_name(facts: &[Fact]) -> Option<&str> {
    let recruits: Vec<_> =
        facts.iter().filter_map(|fact| if let Fact::Unit(recruit) = fact { Some(recruit) } else { None }).collect();
    let unlikely = recruits.iter().find(|recruit| {
        let word = recruit.name.to_lowercase();
        let is_group = has_class(&word, |class| class == Class::Group) && !word.ends_with('s');
        // "Mahdists numbered 60 spearmen".
        let parts: Vec<&str> = word.split(' ').collect();
        let has_count = parts.windows(3).any(|run| {
            run[1].parse::<u32>().is_ok() && UnitKind::of_word(run[2]) == Some(UnitKind::Troops) && is_plural(run[2])
        });
        has_count
            || recruit.stats.iter().any(|(stat, _)| *stat == word)
            || is_group && recruits.len() > 1 && recruit.stats.is_empty()
    });
    unlikely.map(|recruit| recruit.name.as_str())
}

/// A number before `end` that counts troops, where the one newcomer was given no strength.
pub(super) fn unused_number(words: &Words, end: usize, facts: &[Fact]) -> Option<usize> {
    let [Fact::Unit(recruit)] = facts else { return None };
    let is_unused = |at: &usize| {
        words.number(*at) > Some(1)
            && words.has(at + 1, |class| matches!(class, Class::Troops | Class::Member))
            && !recruit.name.contains(words.typed(*at..at + 1))
    };
    (0..end).find(is_unused).filter(|_| recruit.stats.is_empty())
}

/// A number of troops that is no newcomer's count, stat or name.
pub(super) fn lost_number(words: &Words, counts: &[i64], facts: &[Fact]) -> Option<usize> {
    let has = |fact: &Fact, at: usize| {
        let Fact::Unit(recruit) = fact else { return false };
        recruit.name.contains(words.typed(at..at + 1))
            || recruit.stats.iter().any(|(_, value)| Some(*value) == words.number(at))
    };
    (0..words.len()).find(|at| {
        let counts_troops =
            words.has(at + 1, |class| matches!(class, Class::Troops | Class::Member)) || words.is_unknown(at + 1);
        words.number(*at).is_some_and(|number| counts_troops && !counts.contains(&number))
            && !facts.iter().any(|fact| has(fact, *at))
    })
}

pub(super) fn what_it_counts(words: &Words, number: usize) -> String {
    format!("What does \"{}\" count? It is left out.", words.typed(number..number + 1))
}
