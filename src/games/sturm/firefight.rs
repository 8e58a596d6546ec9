//! Sums up a chain that drew several units in, so that a report can tell it as one fight.

use crate::event::Beat;
use crate::games::common::UnitHandle;
use crate::referee::Table;
use crate::rules::Value;
use crate::state::State;

/// With fewer units firing, or fewer shots, a chain is told shot by shot.
const FEWEST_FIRERS: usize = 3;
const FEWEST_SHOTS: usize = 4;

#[derive(Default)]
pub(super) struct Firefight {
    shots: Vec<Shot>,
    retreats: Vec<usize>,
}

struct Shot {
    firer: usize,
    target: usize,
    hits: i64,
}

impl Firefight {
    pub fn add_shot(&mut self, firer: &UnitHandle, target: &UnitHandle, hits: i64) {
        self.shots.push(Shot { firer: firer.index, target: target.index, hits });
    }

    pub fn add_retreat(&mut self, unit: &UnitHandle) {
        self.retreats.push(unit.index);
    }

    pub fn sum_up(&self, table: &mut Table) {
        if self.shots.len() >= FEWEST_SHOTS
            && !table.is_simulation()
            && let Some(beat) = self.beat(table.state())
        {
            table.happened(|| beat);
        }
    }

    /// Its actor is the unit that had the worst of it, and its target the worst hit of the other side.
    fn beat(&self, state: &State) -> Option<Beat> {
        let units = || 0..state.units.len();
        let at = |unit: usize| self.shots.iter().filter(move |shot| shot.target == unit);
        let hits_on = |unit: usize| at(unit).map(|shot| shot.hits).sum::<i64>();
        let firing = units().filter(|unit| self.shots.iter().any(|shot| shot.firer == *unit)).count();
        if firing < FEWEST_FIRERS {
            return None;
        }
        let worst = units().max_by_key(|unit| (hits_on(*unit), at(*unit).count()))?;
        let enemies = units().filter(|unit| state.units[*unit].side != state.units[worst].side && hits_on(*unit) > 0);
        let enemy = enemies.max_by_key(|unit| hits_on(*unit));
        let ids = |wanted: &dyn Fn(usize) -> bool| -> Value {
            units().filter(|unit| wanted(*unit)).map(|unit| &state.units[unit].id).collect()
        };
        let beat = Beat { target: enemy.map(|enemy| state.units[enemy].id.clone()), ..Beat::new("firefight") };
        Some(
            (beat.by(&state.units[worst].id).with("shots", self.shots.len() as i64).with("firing", firing as i64))
                .with("hits", hits_on(worst))
                .with("hits_back", enemy.map_or(0, hits_on))
                .with("hit_by", ids(&|unit| at(worst).any(|shot| shot.firer == unit && shot.hits > 0)))
                .with("fell_back", ids(&|unit| self.retreats.contains(&unit))),
        )
    }
}
