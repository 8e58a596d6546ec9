//! Bringing units into the game, with the usual stats for any that the player left out.

use super::field::{DEAD, EL, FULL_EL, Field, INFANTRY, LAST_TURN, MEN, PROBE, RALLY, TYPE};
use super::numbers::{Method, Squads};
use crate::event::{Event, Meaning};
use crate::referee::{Step, Table};
use crate::rules::Unit;
use crate::text::resolve;

impl Squads {
    /// Fire takes EL and not men, so EL are what maps and reports count as strength.
    pub(super) fn declare_stats(&self, table: &mut Table) {
        for (name, meaning) in
            [(EL, Meaning::Losses), (MEN, Meaning::Good), (RALLY, Meaning::Bad), (DEAD, Meaning::Bad)]
        {
            table.emit(Event::MeaningSet { name: name.into(), meaning });
        }
    }

    /// Gives the player's own units whatever they lack, and follows any change to the options.
    pub(super) fn muster(&self, table: &mut Table) -> Step {
        for index in 0..table.state().units.len() {
            let unit = &table.state().units[index];
            if unit.stats.get(RALLY).is_none() || unit.stats.get(EL).is_none() || unit.stats.get(MEN).is_none() {
                self.equip(table, unit.clone())?;
            }
        }
        self.turns.into_iter().for_each(|turns| table.set_track(LAST_TURN, turns, ""));
        if table.state().hidden().next().is_some() {
            table.remember(PROBE, 1);
        }
        Ok(())
    }

    fn equip(&self, table: &mut Table, mut unit: Unit) -> Step {
        if let Some(typed) = unit.traits.get(TYPE) {
            let kinds = self.vehicles.iter().map(|vehicle| vehicle.kind.as_str()).chain([INFANTRY]);
            match resolve("type", &typed.replace([' ', '_'], "-").replace("armoured", "armored"), kinds) {
                Ok(kind) => unit.traits.set(&TYPE.into(), kind.into()),
                Err(error) if self.method == Method::WhichTypes => {
                    return Err(table.refuse(error.with_detail(format_args!("mend it with `set {} type …`", unit.id))));
                }
                Err(_) => {}
            }
        }
        let usual = &self.numbers.squad;
        let men = self.vehicle(&unit).map_or(usual.men, |vehicle| vehicle.crew);
        let full_el = (unit.stat(EL) > usual.el).then(|| (FULL_EL, unit.stat(EL)));
        for (stat, value) in [(MEN, men), (EL, usual.el), (RALLY, 0)].into_iter().chain(full_el) {
            if unit.stats.get(stat).is_none() {
                unit.stats.set(&stat.into(), value);
            }
        }
        // Added afresh, so that these are the numbers that it started with and not reinforcements.
        table.emit(Event::UnitAdded(Box::new(unit)));
        Ok(())
    }
}
