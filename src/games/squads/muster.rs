//! Bringing units into the game, with the usual stats for any that the player left out.

use super::field::{Field, INFANTRY};
use super::keys::{DEAD, EL, FULL_EL, LAST_TURN, MEN, PROBE, RALLY, TYPE};
use super::numbers::{Method, Squads};
use crate::event::{Event, Meaning};
use crate::referee::{Step, Table};
use crate::rules::Unit;
use crate::text::resolve;

impl Squads {
    /// Fire takes EL and not men, so EL are what maps and reports count as strength.
    pub(super) fn declare_stats(&self, table: &mut Table) {
        EL.declare(table, Meaning::Losses);
        MEN.declare(table, Meaning::Good);
        RALLY.declare(table, Meaning::Bad);
        DEAD.declare(table, Meaning::Bad);
    }

    /// Gives the player's own units whatever they lack, and follows any change to the options.
    pub(super) fn muster(&self, table: &mut Table) -> Step {
        for index in 0..table.state().units.len() {
            let unit = &table.state().units[index];
            if unit.lacks(RALLY) || unit.lacks(EL) || unit.lacks(MEN) {
                self.equip(table, unit.clone())?;
            }
        }
        self.turns.into_iter().for_each(|turns| LAST_TURN.set(table, turns, ""));
        if table.state().hidden().next().is_some() {
            PROBE.set(table, true);
        }
        Ok(())
    }

    fn equip(&self, table: &mut Table, mut unit: Unit) -> Step {
        if let Some(typed) = unit.get(TYPE) {
            let kinds = self.vehicles.iter().map(|vehicle| vehicle.kind.as_str()).chain([INFANTRY]);
            match resolve("type", &typed.replace([' ', '_'], "-").replace("armoured", "armored"), kinds) {
                Ok(kind) => unit = unit.with_trait(TYPE, kind),
                Err(error) if self.method == Method::WhichTypes => {
                    return Err(table.refuse(error.with_detail(format_args!("mend it with `set {} type …`", unit.id))));
                }
                Err(_) => {}
            }
        }
        let usual = &self.numbers.squad;
        let men = self.vehicle(&unit).map_or(usual.men, |vehicle| vehicle.crew);
        let unusual_el = unit.get(EL).filter(|el| *el > usual.el);
        unit = unit.with_default(MEN, men).with_default(EL, usual.el).with_default(RALLY, 0);
        if let Some(el) = unusual_el {
            unit = unit.with_default(FULL_EL, el);
        }
        // Added afresh, so that these are the numbers that it started with and not reinforcements.
        table.emit(Event::UnitAdded(Box::new(unit)));
        Ok(())
    }
}
