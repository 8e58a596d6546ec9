//! Turrets, masts and the like, which a unit can lose and fight on.

use super::Scene;
use super::amounts::{Measure, Repeat, Way};
use super::reference::{Portion, Role};
use crate::english::choices::{Doubt, Step};
use crate::english::statement::Number;
use crate::english::syntax::{Clause, Count, Head, Noun};
use crate::lexicon::{Class, VerbKind};
use crate::text::Id;

impl Scene<'_> {
    /// Whether it is something that a unit can lose and fight on.
    pub(super) fn is_part(&self, noun: &Noun) -> bool {
        // "brews up the tank first shot".
        if noun.ordinal.is_some() && noun.is(Class::Weapon) && !noun.is(Class::Part) {
            return false;
        }
        let is_spare = |stat| !self.state.units.iter().any(|unit| self.state.strength_stat(unit) == Some(stat));
        noun.head == Head::Common
            && (noun.is(Class::Part) || noun.is(Class::Weapon) || noun.stat.as_ref().is_some_and(is_spare))
    }

    /// "knocks out Hector's forward turret", "A turret knocked out".
    pub(super) fn break_part(&mut self, clause: &mut Clause, is_passive: bool, result: &str) -> Step {
        let parts = if is_passive {
            std::mem::take(&mut clause.subject)
        } else {
            clause.take(|object| object.is_direct() && self.is_part(&object.noun))
        };
        let mut owners: Vec<Noun> = parts.iter().filter(|part| part.owner.is_some()).cloned().collect();
        if owners.is_empty() {
            owners = clause.take(|object| {
                object.noun.is_unit()
                    && (object.follows(&[Class::At, Class::Of]) || self.words.word(object.tokens.start) == "aboard")
            });
        }
        let units =
            if owners.is_empty() { self.unnamed_sufferers(clause)? } else { self.units(&owners, Role::Sufferer)? };
        let portions: Vec<Portion> = units.iter().map(|id| (id.clone(), None)).collect();
        let doer = if is_passive { self.agent(clause, &portions)? } else { self.doer(clause)? };
        self.engage(&doer, "hit", VerbKind::Hit, &units)?;
        parts.iter().try_for_each(|part| self.lose_part(&units, part, result))?;
        self.results(clause, &units, None)
    }

    pub(super) fn lose_part(&mut self, units: &[Id], part: &Noun, result: &str) -> Step {
        for id in units {
            match (
                part.stat
                    .as_ref()
                    .filter(|stat| self.state.unit(id).is_some_and(|unit| unit.stats.get(stat).is_some())),
                part.count,
            ) {
                (Some(stat), None) if self.head_word(part).ends_with('s') => {
                    self.change(id).stats.push((stat.clone(), Number::To(0)))
                }
                (Some(stat), count) => self.apply(
                    id,
                    &Measure::Stat(stat.clone()),
                    count.unwrap_or(Count::Exactly(1)),
                    Way::Down,
                    Repeat::More,
                )?,
                (None, None | Some(Count::Exactly(1))) => {
                    let name = self.words.joined(
                        part.tokens
                            .clone()
                            .filter(|at| part.core.contains(at) || ["left", "right"].contains(&self.words.word(*at)))
                            .min()
                            .unwrap_or(part.core.start)..part.core.end,
                    );
                    self.set_condition(id, &format!("{name} {result}").replace(' ', "-"), true);
                }
                (None, Some(_)) => {
                    return Err(Doubt(format!(
                        "{} has no count of \"{}\".",
                        self.state.name_of(id),
                        self.words.typed(part.core.clone())
                    )));
                }
            }
        }
        Ok(())
    }
}
