//! Keeps a unit's models and its wounds in step.

use crate::error::{Error, Result};
use crate::event::{Event, PROFILE};
use crate::referee::{Table, Why};
use crate::rules::{LARGEST, MODELS, Unit, WOUNDS, WOUNDS_EACH};
use crate::text::{Id, counted};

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

/// Whether setting this stat says what the unit is, and not what has befallen it.
pub(super) fn is_profile(unit: &Unit, stat: &str) -> bool {
    match stat {
        WOUNDS => unit.has_unknown_wounds() && unit.stat(MODELS) == 1,
        WOUNDS_EACH => unit.stats.get(MODELS).is_some() || unit.has_unknown_models(),
        _ => stat == MODELS && unit.has_unknown_models(),
    }
}

/// Gives a unit so many models, or each model so many wounds. The harm that the hurt one has taken stays.
pub(super) fn set_profile(table: &mut Table, unit: &Unit, stat: &str, to: i64) -> Result<String> {
    if to < 1 {
        return Err(Error::input("a unit has at least one model, and a model at least one wound"));
    }
    let (stat, models, each) = match stat {
        MODELS => (MODELS, to, unit.stat(WOUNDS_EACH)),
        _ => (WOUNDS_EACH, unit.stat(MODELS), to),
    };
    if unit.traits.get(stat).is_some() {
        table.emit(Event::TraitSet { unit: unit.id.clone(), name: stat.into(), to: Id::default() });
    }
    let why = Why::new(PROFILE);
    table.set_stat(&unit.id, stat, to, &why);
    if each > 1 && models > 0 || unit.wounds_each().is_some() {
        let taken = unit.wounds_each().map_or(0, |old| (old * models - unit.stat(WOUNDS)).clamp(0, each - 1));
        table.set_stat(&unit.id, WOUNDS, (each.saturating_mul(models).min(LARGEST) - taken).max(0), &why);
    }
    Ok(if stat == MODELS {
        counted(to, "model", "models").to_string()
    } else {
        format!("{} a model", counted(to, "wound", "wounds"))
    })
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
