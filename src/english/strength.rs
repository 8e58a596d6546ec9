//! What a unit's strength is, and what it counts.

use crate::lexicon::{Class, Sense, lexicon};
use crate::rules::{MODELS, Unit};
use crate::state::{State, UnitKind};
use crate::text::Id;

pub(super) fn strength(unit: &Unit, state: &State) -> Option<i64> {
    state.strength_stat(unit).map(|stat| unit.stat(stat))
}

/// Stats such as `hull` that are plainly some unit's strength, though nobody has said so.
pub(super) fn implied_strengths(state: &State) -> Vec<Id> {
    let is_health = |sense: &Sense| matches!(sense, Sense::Class(Class::Health | Class::Member));
    let is_strength = |stat: &&str| lexicon().senses(stat).unwrap_or_default().iter().any(is_health);
    let is_undeclared = |stat: &&str| !state.wording.meanings.iter().any(|(name, _)| name == stat);
    let mut stats: Vec<Id> = (state.units.iter())
        .filter(|unit| state.strength_stat(unit).is_none() && unit.stat("losses") == 0)
        .filter_map(|unit| unit.stats.names().filter(is_undeclared).find(is_strength).map(Id::new))
        .collect();
    stats.sort();
    stats.dedup();
    // Declaring one must not change what another unit's losses come off.
    stats.retain(|stat| {
        !state.units.iter().any(|unit| unit.stats.get(stat).is_some() && state.strength_stat(unit).is_some())
    });
    stats
}

/// Its strength when it joined the game.
pub(super) fn full_strength(unit: &Unit, state: &State) -> Option<i64> {
    let stat = state.strength_stat(unit)?;
    state.mustered.iter().find(|own| own.id == unit.id)?.stats.get(stat).copied()
}

/// Whether its strength is a number of men, models or the like, and not one body's health.
pub(super) fn counts_heads(unit: &Unit, state: &State) -> bool {
    let is_member = |sense: &Sense| matches!(sense, Sense::Class(Class::Member));
    let counts = |stat: &str| stat == "strength" || lexicon().senses(stat).unwrap_or_default().iter().any(is_member);
    state.strength_stat(unit).is_some_and(|stat| counts(stat))
}

/// Whether it began as several models with several wounds each, so that a number could be of either.
pub(super) fn shares_wounds(unit: &Unit, state: &State) -> bool {
    unit.wounds_each().is_some() && state.mustered.iter().any(|own| own.id == unit.id && own.stat(MODELS) > 1)
}

/// Whether it is spoken of as "they".
pub(super) fn is_many(unit: &Unit, state: &State) -> bool {
    let is_plural = unit.name.ends_with('s') && !unit.name.ends_with("ss") && !unit.name.ends_with("us");
    counts_heads(unit, state)
        || shares_wounds(unit, state)
        || is_plural && !(unit.name.contains(' ') && state.kind_of(unit) == Some(UnitKind::Person))
}

/// The stat in which a unit with no strength counts up the harm done to it, such as `damage`.
pub(super) fn tally<'a>(unit: &'a Unit, state: &State) -> Option<&'a Id> {
    let is_toll =
        |sense: &Sense| matches!(sense, Sense::Class(Class::Damage | Class::Wounds | Class::Dead | Class::Hits));
    let counts_up =
        |stat: &&Id| state.is_harm(unit, stat) && lexicon().senses(stat).unwrap_or_default().iter().any(is_toll);
    unit.stats.iter().map(|(stat, _)| stat).find(counts_up).filter(|_| state.strength_stat(unit).is_none())
}
