//! Keeps a unit's models and its wounds in step.

use crate::error::{Error, Result};
use crate::event::{Event, PROFILE};
use crate::referee::{Table, Why};
use crate::rules::{LARGEST, MODELS, Unit, WOUNDS, WOUNDS_EACH};
use crate::text::Id;

/// Says how many models are left, if that has changed.
pub(super) fn match_models_to_wounds(table: &mut Table, id: &Id, why: &Why) -> Option<String> {
    let unit = table.state().unit(id)?;
    let (from, to) = (*unit.stats.get(MODELS)?, unit.models_with(unit.stat(WOUNDS))?);
    if from == to {
        return None;
    }
    table.set_stat(id, MODELS, to, why);
    let hurt = table.state().unit(id)?.wounds_of_hurt_model().map(|left| format!(", one on {left}"));
    Some(format!("{MODELS} {from} → {to}{}", hurt.unwrap_or_default()))
}

pub(super) fn has_one_wound_each(unit: &Unit) -> bool {
    unit.stat(WOUNDS_EACH) == 1 && unit.stats.get(MODELS).is_some() && unit.stat(WOUNDS) == 0
}

/// Whether setting this stat says how many wounds a model has.
pub(super) fn is_profile(unit: &Unit, stat: &str) -> bool {
    let is_of_lone_model = stat == WOUNDS && unit.has_unknown_wounds() && unit.stat(MODELS) == 1;
    is_of_lone_model || stat == WOUNDS_EACH && unit.stats.get(MODELS).is_some()
}

/// Gives each model so many wounds, and keeps the harm that the hurt one has taken.
pub(super) fn set_wounds_each(table: &mut Table, unit: &Unit, each: i64) -> Result<String> {
    if each < 1 {
        return Err(Error::input("a model has at least one wound"));
    }
    let (models, why) = (unit.stat(MODELS), Why::new(PROFILE));
    if unit.traits.get(WOUNDS_EACH).is_some() {
        table.emit(Event::TraitSet { unit: unit.id.clone(), name: WOUNDS_EACH.into(), to: Id::default() });
    }
    let taken = unit.wounds_each().map_or(0, |old| (old * models - unit.stat(WOUNDS)).clamp(0, each - 1));
    table.set_stat(&unit.id, WOUNDS_EACH, each, &why);
    if each > 1 || unit.wounds_each().is_some() {
        table.set_stat(&unit.id, WOUNDS, (each.saturating_mul(models).min(LARGEST) - taken).max(0), &why);
    }
    Ok(format!("{WOUNDS_EACH} {each}"))
}

/// Wounds cannot be counted, or more be lost than there are models, until a model's wounds are known.
pub(super) fn require_known_wounds(unit: &Unit, stat: &str, to: i64) -> Result<()> {
    let Unit { id, name, .. } = unit;
    if unit.has_unknown_wounds() && (stat == WOUNDS || stat == WOUNDS_EACH || stat == MODELS && to < 0) {
        return Err(Error::input(format_args!("the list does not say how many wounds a model of {name} has"))
            .with_hint(format_args!("say so first, as in `set {id} {WOUNDS_EACH} 4`")));
    }
    Ok(())
}
