//! Numbers of models, for a unit whose strength is their wounds.

use super::Scene;
use super::amounts::{Measure, Repeat, Way};
use crate::english::choices::{Choices, Doubt, Step};
use crate::english::statement::Statement;
use crate::english::strength::shares_wounds;
use crate::english::syntax::Count;
use crate::rules::{MODELS, Unit, WOUNDS};
use crate::state::State;
use crate::text::{Id, list};

/// Nothing can be taken off a unit whose list gave no count, and "two Liberators" are seldom two whole units of them.
pub(super) fn require_known_models(statements: &[Statement], state: &State, choices: &mut Choices) -> Step {
    let changes = statements.iter().flat_map(|own| own.fact.changes());
    let uncounted =
        changes.filter_map(|change| Some((change, state.unit(&change.unit).filter(|unit| unit.has_unknown_models())?)));
    let mut removed = Vec::new();
    for (change, Unit { name, .. }) in uncounted {
        if change.fate.is_some() {
            removed.push(name);
        } else if change.toll.loss(true) > Some(0) || change.regained > 0 {
            return Err(Doubt(format!(
                "The list does not say how strong {name} is. Say that first, as in \"{name} has 5 models with 2 wounds each\"."
            )));
        }
    }
    if removed.len() > 1 {
        choices.confirm(format!("Are the whole of {} out of play?", list(removed, "and")));
    }
    Ok(())
}

impl Scene<'_> {
    /// Applies the count as so many wounds, if it is of models, and says whether it was.
    pub(super) fn apply_to_models(
        &mut self,
        id: &Id,
        measure: &Measure,
        count: Count,
        way: Way,
        repeat: Repeat,
    ) -> Step<bool> {
        let Some(unit) = self.state.unit(id) else { return Ok(false) };
        if unit.has_unknown_wounds() && !unit.has_unknown_models() && matches!(way, Way::Harm | Way::Down) {
            self.doubt_unknown_wounds(unit, measure)?;
        }
        let Some(each) = unit.wounds_each().filter(|_| shares_wounds(unit, self.state)) else { return Ok(false) };
        let (standing, wounds) = (unit.stat(MODELS), unit.stat(WOUNDS));
        let (Count::Exactly(number) | Count::Now(number) | Count::Change(number)) = count else { return Ok(false) };
        let is_of_models = match measure {
            Measure::Dead => true,
            Measure::Stat(stat) => stat == MODELS,
            // "takes two" is wounds, but "loses two" and "two left" could be either.
            Measure::Strength if way == Way::Down || matches!(count, Count::Now(_)) => {
                (1..=standing).contains(&number)
                    && self.choices.either(|| format!("Is that {number} models of {}, or wounds?", unit.name))
            }
            _ => false,
        };
        if !is_of_models {
            return Ok(false);
        }
        let left = match count {
            Count::Now(left) => left,
            Count::Change(change) => standing + change,
            _ if matches!(way, Way::Help | Way::Up) => standing + number,
            _ if repeat == Repeat::More => {
                unit.models_with(wounds - self.toll_so_far(id).unwrap_or(0)).unwrap_or(0) - number
            }
            _ => standing - number,
        };
        if left < 0 {
            return Err(Doubt(format!("{} has only {standing} left, so cannot lose {}.", unit.name, number.abs())));
        }
        if left > standing {
            self.change(id).regained += (left - standing) * each;
            return Ok(true);
        }
        let after = unit.wounds_with(left).unwrap_or(wounds);
        match self.toll_so_far(id).filter(|_| repeat != Repeat::More) {
            // "takes 5 wounds, and one dies" says one thing twice.
            Some(taken) if unit.models_with(wounds - taken) == Some(left) => {}
            // "6 wounds, 1 dead": the rest were saved.
            Some(taken) if taken > 0 && self.change(id).toll.damage.is_some() => {
                self.choices.confirm(format!("Does that leave {} with {left} models?", unit.name));
                self.change(id).toll.damage = Some(wounds - after);
            }
            _ => self.change(id).toll.damage = Some(wounds - after),
        }
        Ok(true)
    }

    fn doubt_unknown_wounds(&mut self, unit: &Unit, measure: &Measure) -> Step {
        let (name, is_alone) = (&unit.name, unit.stat(MODELS) == 1);
        match measure {
            Measure::Wounds | Measure::Damage | Measure::Strength if is_alone => {
                return Err(Doubt(format!(
                    "How many wounds has {name}? Say that first, as in \"{name} has 12 wounds\"."
                )));
            }
            Measure::Wounds | Measure::Damage => self.choices.confirm(format!(
                "Does each wound cost {name} a model? If not, first say, for instance, \"{name} have 2 wounds each\"."
            )),
            _ => {}
        }
        Ok(())
    }
}
