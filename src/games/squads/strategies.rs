//! What the solo opponent weighs: other ways to fight than the plain policy's, and single orders.

use std::sync::Arc;

use super::field::{Field, SCOUTS, VILLAGE};
use super::numbers::Squads;
use super::stages::{Action, Stage};
use super::tactics::Tactics;
use crate::referee::{Command, Strategy};
use crate::rules::{Length, Point, Unit};
use crate::state::State;
use crate::text::Id;

const PLAIN: Tactics = Tactics { opens_fire: false, slips_away: false, stands_off: false };

const SCOUTS_STRATEGIES: &[(&str, Tactics)] = &[
    ("to find the defenders and get home", PLAIN),
    ("to win the firefight before going closer", Tactics { stands_off: true, ..PLAIN }),
];
const VILLAGE_STRATEGIES: &[(&str, Tactics)] = &[
    ("to lie hidden until the range is short", PLAIN),
    ("to keep the scouts under fire", Tactics { opens_fire: true, ..PLAIN }),
    ("to keep a squad out of sight until time runs out", Tactics { slips_away: true, ..PLAIN }),
];

impl Squads {
    /// The side of the first step that is open. When none is, the player goes on to the next activation.
    pub(super) fn side_to_act(&self, state: &State) -> Option<&'static Id> {
        let leaving = || self.wants_to_withdraw(state).then_some(&SCOUTS);
        self.open_stages(state).next().map(|stage| stage.side).or_else(leaving)
    }

    pub(super) fn strategies_for(&self, state: &State, side: &str) -> Vec<Strategy> {
        let strategy = |&(aim, tactics): &(&'static str, Tactics)| {
            let player = Self { tactics, ..Self::read(&state.rules, self.commands.clone()).ok()? };
            Some(Strategy { aim, player: Arc::new(player) })
        };
        let strategies = if side == VILLAGE { VILLAGE_STRATEGIES } else { SCOUTS_STRATEGIES };
        strategies.iter().filter_map(strategy).collect()
    }

    pub(super) fn single_orders(&self, state: &State) -> Vec<Command> {
        let Some(stage) = self.open_stages(state).next() else { return Vec::new() };
        let mut orders = vec![Command::new("pass")];
        for unit in self.ready(state, stage) {
            match stage.action {
                Action::Fire => {
                    orders.extend(state.targets_on(stage.enemy()).map(|target| self.volley(state, unit, target)));
                }
                Action::Move => orders.extend(self.moves_of(state, stage, unit)),
            }
        }
        orders
    }

    /// Toward the nearest enemy, away from it, and into the nearest cover.
    fn moves_of(&self, state: &State, stage: Stage, unit: &Unit) -> Vec<Command> {
        let Some(here) = unit.point() else { return Vec::new() };
        let enemies = state.units_of(stage.enemy()).filter_map(Unit::point);
        let nearest = enemies.min_by_key(|there| here.squared_distance(*there));
        let closer = nearest.and_then(|there| self.step(state, unit, Some(there), self.stand_off()));
        let back = if unit.is_on(&SCOUTS) { Some(Point { y: Length(0), ..here }) } else { self.bolt_hole(state, unit) };
        let goals = [back, self.free_cover(state, here)].into_iter().flatten();
        closer.into_iter().chain(goals.filter_map(|goal| self.step(state, unit, Some(goal), Length(0)))).collect()
    }
}
