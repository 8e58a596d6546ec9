//! How both sides play themselves.

use std::cmp::Reverse;

use super::field::{Field, SCOUTS, Strength, VILLAGE};
use super::keys::{EL, HIDDEN};
use super::movement::to_half_inches;
use super::numbers::Squads;
use super::stages::{Action, Stage};
use crate::games::common::centre;
use crate::referee::Command;
use crate::rules::{Length, Point, Terrain, Unit};
use crate::state::State;

pub(super) const SUMMARY: &str = "The scouts close on the nearest hidden markers, freshest units first, and run for home \
    once they have found enough or are nearly spent. The defenders lie hidden until the range is short, keep to cover \
    and follow up a retreat. Both fire on the weakest enemy in range. Without positions, the defenders are taken to \
    be in cover about three moves away, and the scouts in the open.";

impl Squads {
    pub(super) fn next_order(&self, state: &State) -> Option<Command> {
        if state.mustered(&SCOUTS) == 0 || state.mustered(&VILLAGE) == 0 {
            return None;
        }
        if let Some(hidden) = self.found_by_reckoning(state) {
            return Some(Command::new("spot").with_word("unit", &hidden.id));
        }
        if self.wants_to_withdraw(state) {
            return Some(Command::new("withdraw"));
        }
        let Some(stage) = self.open_stages(state).next() else { return Some(Command::new("next")) };
        let order = match stage.action {
            Action::Fire => self.best_volley(state, stage),
            Action::Move if *stage.side == SCOUTS => self.scouts_move(state, stage),
            Action::Move => self.defenders_move(state, stage),
        };
        Some(order.unwrap_or_else(|| Command::new("pass")))
    }

    /// The distance between two units: by the map, or else by their reckoned depths.
    fn gap(&self, state: &State, a: &Unit, b: &Unit) -> Length {
        match a.point().zip(b.point()) {
            Some((a, b)) => a.distance(b),
            None => Length((self.depth(state, a) - self.depth(state, b)).0.saturating_abs()),
        }
    }

    /// A hidden unit that a scout has come up to where the map cannot tell.
    fn found_by_reckoning<'a>(&self, state: &'a State) -> Option<&'a Unit> {
        state.hidden().find(|hidden| {
            let unmeasured = state.units_of(&SCOUTS).filter(|scout| scout.point().and(hidden.point()).is_none());
            unmeasured.into_iter().any(|scout| self.finds_at(self.gap(state, scout, hidden)))
        })
    }

    fn is_spent(&self, unit: &Unit) -> bool {
        unit.get(EL).is_some_and(|el| el <= self.numbers.policy.spent_at_el)
    }

    /// Whether too few scouts are left to win by getting away.
    fn is_beaten(&self, state: &State) -> bool {
        (state.units_of(&SCOUTS).count() as i64) < self.needed_away(state)
    }

    pub(super) fn turns_for_home(&self, state: &State, scout: &Unit) -> bool {
        self.is_spent(scout) || state.has_found_enough() || self.is_beaten(state)
    }

    fn is_back(&self, state: &State, scout: &Unit) -> bool {
        self.depth(state, scout) <= self.numbers.probe.home_within.length()
    }

    /// The scouts wait for stragglers only while that cannot cost them the game.
    pub(super) fn wants_to_withdraw(&self, state: &State) -> bool {
        let mut back = state.units_of(&SCOUTS).filter(|scout| self.is_back(state, scout));
        let count = back.clone().count();
        if count == state.units_of(&SCOUTS).count() {
            return state.turn > 0 && back.all(|scout| self.turns_for_home(state, scout));
        }
        count as i64 >= self.needed_away(state)
            && state.has_found_enough()
            && (state.is_last_turn() || back.any(|scout| self.is_spent(scout)))
    }

    fn scouts_move(&self, state: &State, stage: Stage) -> Option<Command> {
        let stand_off = self.numbers.probe.finds_within.length() - Length::inches(1);
        let is_done = state.has_found_enough() || self.is_beaten(state);
        let order = |scout: &Unit| {
            let here = scout.point();
            if is_done || self.is_spent(scout) {
                let home = here.map(|here| Point { y: Length(0), ..here });
                return (!self.is_back(state, scout)).then(|| self.step(state, scout, home, Length(0))).flatten();
            }
            let is_sought = |unit: &&Unit| unit.has_tag(HIDDEN) || state.to_find().is_none();
            let sought = state.units_of(&VILLAGE).filter(is_sought).min_by_key(|unit| self.gap(state, scout, unit))?;
            let goal = sought.point().or(here.map(|here| Point { y: self.depth(state, sought), ..here }));
            (self.gap(state, scout, sought) > stand_off).then(|| self.step(state, scout, goal, stand_off)).flatten()
        };
        let orders = self.ready(state, stage).filter_map(|scout| Some((scout, order(scout)?)));
        orders.min_by_key(|(scout, _)| Reverse(scout.el())).map(|(_, order)| order)
    }

    /// Defenders with no position are taken to stay where they are.
    fn defenders_move(&self, state: &State, stage: Stage) -> Option<Command> {
        let (range, is_chase) = (self.numbers.policy.range.length(), state.has_found_enough());
        self.ready(state, stage).find_map(|unit| {
            let here = unit.point().filter(|_| is_chase || !unit.has_tag(HIDDEN))?;
            let scout = state.units_of(&SCOUTS).min_by_key(|scout| self.gap(state, unit, scout))?;
            let threat = scout.point().unwrap_or(Point { y: self.depth(state, scout), ..here });
            if is_chase && !self.is_spent(unit) {
                return self.step(state, unit, Some(threat), Length(range.0 / 2));
            }
            if self.is_cover(state, here) {
                return None;
            }
            let is_free = |terrain: &&Terrain| {
                !state.units_of(&VILLAGE).filter_map(Unit::point).any(|friend| terrain.contains(friend))
            };
            let cover = state.board.terrain.iter().filter(|terrain| self.numbers.cover.contains(&terrain.kind));
            let nearest =
                cover.filter(is_free).filter_map(centre).min_by_key(|middle| here.squared_distance(*middle))?;
            self.step(state, unit, Some(nearest), Length(0))
        })
    }

    /// A move toward `goal` that stops `short` of it, unless that would go nowhere.
    fn step(&self, state: &State, unit: &Unit, goal: Option<Point>, short: Length) -> Option<Command> {
        let order = Command::new("move").with_word("unit", &unit.id);
        let Some((here, goal)) = unit.point().zip(goal) else { return Some(order) };
        let reach = (here.distance(goal) - short).min(self.numbers.move_inches.length());
        let to = to_half_inches(here, here.toward(goal, reach.max(Length(0))));
        (to != here && state.board.holds(to)).then(|| order.with_point("to", to))
    }

    /// The weakest enemy in range is fired on by the strongest unit that can, one already seen if possible.
    fn best_volley(&self, state: &State, stage: Stage) -> Option<Command> {
        let (policy, is_secret) = (&self.numbers.policy, !state.has_found_enough());
        let is_lying_low = |unit: &Unit| is_secret && unit.has_tag(HIDDEN);
        let volleys = self.ready(state, stage).flat_map(|firer| {
            let reach = if is_lying_low(firer) { policy.ambush.length() } else { policy.range.length() };
            let targets = state.targets_on(stage.enemy()).filter(move |target| self.gap(state, firer, target) <= reach);
            targets.map(move |target| (firer, target))
        });
        let (firer, target) = volleys
            .min_by_key(|(firer, target)| (is_lying_low(firer), target.el(), Reverse(self.fire_points(firer))))?;
        let order = Command::new("fire").with_word("unit", &firer.id).with_word("target", &target.id);
        let is_measured = firer.point().and(target.point()).is_some();
        let has_cover = || target.point().map_or(target.is_on(&VILLAGE), |point| self.is_cover(state, point));
        Some(order.with_flag("cover", !is_measured && has_cover()))
    }
}
