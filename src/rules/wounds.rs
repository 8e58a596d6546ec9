//! Units whose models have several wounds each. Harm comes off one pool, and the models left follow from it.

use super::{LARGEST, Unit};

pub(crate) const MODELS: &str = "models";
pub(crate) const WOUNDS: &str = "wounds";
pub(crate) const WOUNDS_EACH: &str = "wounds-each";
/// In place of a number of models or wounds, where a list does not give one.
pub(crate) const UNKNOWN: &str = "?";

impl Unit {
    pub fn has_unknown_models(&self) -> bool {
        self.traits.get(MODELS).is_some_and(|text| text == UNKNOWN)
    }

    pub fn has_unknown_wounds(&self) -> bool {
        self.traits.get(WOUNDS_EACH).is_some_and(|text| text == UNKNOWN)
    }

    /// None unless a model has more than one, and the unit has a pool of them.
    pub fn wounds_each(&self) -> Option<i64> {
        self.stats.get(WOUNDS_EACH).copied().filter(|each| *each > 1 && self.stats.get(WOUNDS).is_some())
    }

    /// Gives a new unit its pool, if it needs one.
    pub fn fill_wounds(&mut self) {
        let (each, models) = (self.stat(WOUNDS_EACH), self.stat(MODELS));
        if each > 1 && models > 0 && self.stats.get(WOUNDS).is_none() {
            self.stats.set(&WOUNDS.into(), each.saturating_mul(models).min(LARGEST));
        }
    }

    /// How many models so many wounds keep standing. One is hurt at a time.
    pub fn models_with(&self, wounds: i64) -> Option<i64> {
        self.wounds_each().map(|each| wounds.max(0).saturating_add(each - 1) / each)
    }

    /// The wounds that are left if it has so many models. The hurt one goes first.
    pub fn wounds_with(&self, models: i64) -> Option<i64> {
        let (each, now, standing) = (self.wounds_each()?, self.stat(WOUNDS), self.stat(MODELS));
        Some(match models >= standing {
            true => now.saturating_add((models - standing).saturating_mul(each)),
            false => models.max(0).saturating_mul(each),
        })
    }

    /// What the hurt model has left, if it is one of several.
    pub fn wounds_of_hurt_model(&self) -> Option<i64> {
        Some(self.stat(WOUNDS) % self.wounds_each()?).filter(|left| *left > 0 && self.stat(MODELS) > 1)
    }
}
