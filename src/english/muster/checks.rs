//! What a reading of new units may have got wrong, and so must ask about.

use crate::english::statement::Fact;
use crate::english::syntax::{Words, has_class};
use crate::lexicon::Class;

/// A new unit's name that more likely only describes it: "four bases", "a regiment, the Buffs".
pub(super) fn unlikely_name(facts: &[Fact]) -> Option<&str> {
    let recruits: Vec<_> =
        facts.iter().filter_map(|fact| if let Fact::Unit(recruit) = fact { Some(recruit) } else { None }).collect();
    let unlikely = recruits.iter().find(|recruit| {
        let word = recruit.name.to_lowercase();
        let is_group = has_class(&word, |class| class == Class::Group) && !word.ends_with('s');
        recruit.stats.iter().any(|(stat, _)| *stat == word)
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
