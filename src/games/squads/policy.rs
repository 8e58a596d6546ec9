//! How both sides play themselves.

use std::cmp::Reverse;

use smallvec::SmallVec;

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
    and follow up a retreat. Whoever has been seen fires on the weakest enemy, at any range. Without positions, the defenders are taken to \
    be in cover about three moves away, and the scouts in the open.";

/// What the scouts are about.
#[derive(Clone, Copy, PartialEq)]
enum Errand {
    Search,
    Getaway,
}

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
        Some(self.open_stages(state).next().map_or(Command::new("next"), |stage| self.order_in(state, stage)))
    }

    pub(super) fn order_in(&self, state: &State, stage: Stage) -> Command {
        let (mut ready, errand) = (self.ready(state, stage), self.errand(state));
        let order = match stage.action {
            Action::Fire => self.best_volley(state, stage, ready, errand),
            Action::Move if *stage.side == SCOUTS => {
                let mut freshest: SmallVec<[&Unit; 8]> = ready.collect();
                freshest.sort_by_key(|scout| Reverse(scout.el()));
                freshest.iter().find_map(|scout| self.move_of_scout(state, scout, errand))
            }
            Action::Move => ready.find_map(|unit| self.move_of_defender(state, unit, errand)),
        };
        order.unwrap_or_else(|| Command::new("pass"))
    }

    /// What it would have this unit do, if it were the only one.
    pub(super) fn order_for(&self, state: &State, stage: Stage, unit: &Unit) -> Option<Command> {
        match stage.action {
            Action::Fire => self.best_volley(state, stage, [unit].into_iter(), self.errand(state)),
            Action::Move if *stage.side == SCOUTS => self.move_of_scout(state, unit, self.errand(state)),
            Action::Move => self.move_of_defender(state, unit, self.errand(state)),
        }
    }

    fn errand(&self, state: &State) -> Errand {
        if state.has_found_enough() { Errand::Getaway } else { Errand::Search }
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
        if state.units.iter().all(|unit| unit.point().is_some()) {
            return None;
        }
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

    /// The scouts wait for stragglers, unless time is up or their win hangs on a unit that is nearly spent.
    pub(super) fn wants_to_withdraw(&self, state: &State) -> bool {
        let scouts = || state.units_of(&SCOUTS);
        let count = scouts().filter(|scout| self.is_back(state, scout)).count();
        if count == scouts().count() {
            return state.turn > 0 && scouts().all(|scout| self.turns_for_home(state, scout));
        }
        let needed = self.needed_away(state);
        let is_safe = || {
            scouts().filter(|scout| !self.is_spent(scout) && self.can_get_back(state, scout)).count() as i64 >= needed
        };
        count as i64 >= needed && state.has_found_enough() && (state.is_last_turn() || !is_safe())
    }

    /// A unit can count on a move in about one turn of two.
    fn can_get_back(&self, state: &State, scout: &Unit) -> bool {
        let moves = state.last_turn().map_or(i64::MAX, |last| (last - i64::from(state.turn)).max(0) / 2);
        let reach = Length(moves.saturating_mul(self.numbers.move_inches.length().0));
        self.depth(state, scout) <= reach + self.numbers.probe.home_within.length()
    }

    /// Just near enough to find a hidden unit.
    pub(super) fn stand_off(&self) -> Length {
        self.numbers.probe.finds_within.length() - Length::inches(1)
    }

    fn move_of_scout(&self, state: &State, scout: &Unit, errand: Errand) -> Option<Command> {
        let (here, stand_off) = (scout.point(), self.stand_off());
        if errand == Errand::Getaway || self.is_spent(scout) || self.is_beaten(state) {
            let home = here.map(|here| Point { y: Length(0), ..here });
            return (!self.is_back(state, scout)).then(|| self.step(state, scout, home, Length(0))).flatten();
        }
        if self.tactics.stands_off && state.targets_on(&VILLAGE).next().is_some() && self.has_time(state) {
            let cover = self.free_cover(state, here.filter(|here| !self.is_cover(state, *here))?)?;
            return self.step(state, scout, Some(cover), Length(0));
        }
        let is_probe = state.to_find().is_some();
        let sought = state.units_of(&VILLAGE).filter(|unit| !is_probe || unit.has_tag(HIDDEN));
        let sought = sought.min_by_key(|unit| self.gap(state, scout, unit))?;
        let goal = sought.point().or_else(|| here.map(|here| Point { y: self.depth(state, sought), ..here }));
        (self.gap(state, scout, sought) > stand_off).then(|| self.step(state, scout, goal, stand_off)).flatten()
    }

    /// Whether a third of the game is still left for finding the rest and getting home.
    fn has_time(&self, state: &State) -> bool {
        state.last_turn().is_some_and(|last| 3 * i64::from(state.turn) < 2 * last)
    }

    /// Defenders with no position are taken to stay where they are.
    fn move_of_defender(&self, state: &State, unit: &Unit, errand: Errand) -> Option<Command> {
        let (range, is_chase) = (self.numbers.policy.range.length(), errand == Errand::Getaway);
        if self.tactics.slips_away && unit.has_tag(HIDDEN) && !is_chase {
            let is_near = state.units_of(&SCOUTS).any(|scout| self.gap(state, unit, scout) <= range + range);
            return self.step(state, unit, Some(self.bolt_hole(state, unit).filter(|_| is_near)?), Length(0));
        }
        let here = unit.point().filter(|_| is_chase || !unit.has_tag(HIDDEN))?;
        let scout = state.units_of(&SCOUTS).min_by_key(|scout| self.gap(state, unit, scout))?;
        let threat = scout.point().unwrap_or_else(|| Point { y: self.depth(state, scout), ..here });
        if is_chase && !self.is_spent(unit) {
            return self.step(state, unit, Some(threat), Length(range.0 / 2));
        }
        if self.is_cover(state, here) {
            return None;
        }
        let is_forward = |cover: &Point| cover.squared_distance(threat) < here.squared_distance(threat);
        let cover = self.free_cover(state, here).filter(|cover| !(self.is_spent(unit) && is_forward(cover)))?;
        self.step(state, unit, Some(cover), Length(0))
    }

    /// The middle of the nearest cover that no defender is in.
    pub(super) fn free_cover(&self, state: &State, here: Point) -> Option<Point> {
        let is_free =
            |terrain: &&Terrain| !state.units_of(&VILLAGE).filter_map(Unit::point).any(|own| terrain.contains(own));
        let cover = state.board.terrain.iter().filter(|terrain| terrain.is_one_of(&self.numbers.cover));
        cover.filter(is_free).filter_map(centre).min_by_key(|middle| here.squared_distance(*middle))
    }

    /// The point within one move that is furthest from the nearest scout.
    pub(super) fn bolt_hole(&self, state: &State, unit: &Unit) -> Option<Point> {
        const WAYS: [(i64, i64); 8] = [(0, 10), (7, 7), (-7, 7), (10, 0), (-10, 0), (7, -7), (-7, -7), (0, -10)];
        let (here, tenth) = (unit.point()?, self.numbers.move_inches.length().0 / 10);
        let safety = |point: &Point| {
            state.units_of(&SCOUTS).filter_map(Unit::point).map(|scout| scout.squared_distance(*point)).min()
        };
        let reached = WAYS.iter().map(|(x, y)| Point::hundredths(here.x.0 + x * tenth, here.y.0 + y * tenth));
        let best = reached.map(|point| state.board.nearest_on_table(point)).max_by_key(safety)?;
        (safety(&best) > safety(&here)).then_some(best)
    }

    /// A move toward `goal` that stops `short` of it, unless that would go nowhere.
    pub(super) fn step(&self, state: &State, unit: &Unit, goal: Option<Point>, short: Length) -> Option<Command> {
        let order = Command::new("move").with_word("unit", &unit.id);
        let Some((here, goal)) = unit.point().zip(goal) else { return Some(order) };
        let reach = (here.distance(goal) - short).min(self.numbers.move_inches.length());
        let to = to_half_inches(here, here.toward(goal, reach.max(Length(0))));
        (to != here && state.board.holds(to)).then(|| order.with_point("to", to))
    }

    /// The weakest enemy is fired on by the strongest unit, one already seen if possible. The rules limit no range.
    fn best_volley<'a>(
        &self,
        state: &State,
        stage: Stage,
        firers: impl Iterator<Item = &'a Unit>,
        errand: Errand,
    ) -> Option<Command> {
        let ambush = self.numbers.policy.ambush.length();
        let targets: SmallVec<[(i64, &Unit); 8]> =
            state.targets_on(stage.enemy()).map(|unit| (unit.el(), unit)).collect();
        let volleys = firers.filter_map(|firer| {
            let is_lying_low = errand == Errand::Search && firer.has_tag(HIDDEN);
            let is_worth_it =
                |target: &Unit| !is_lying_low || self.tactics.opens_fire || self.gap(state, firer, target) <= ambush;
            let (el, target) = targets.iter().filter(|(_, target)| is_worth_it(target)).min_by_key(|(el, _)| *el)?;
            Some(((is_lying_low, *el, Reverse(self.fire_points(firer))), firer, target))
        });
        let (_, firer, target) = volleys.min_by_key(|(rank, ..)| *rank)?;
        Some(self.volley(state, firer, target))
    }

    fn has_cover(&self, state: &State, unit: &Unit) -> bool {
        unit.point().map_or(unit.is_on(&VILLAGE), |point| self.is_cover(state, point))
    }

    pub(super) fn volley(&self, state: &State, firer: &Unit, target: &Unit) -> Command {
        let order = Command::new("fire").with_word("unit", &firer.id).with_word("target", &target.id);
        let is_measured = firer.point().and(target.point()).is_some();
        order.with_flag("cover", !is_measured && self.has_cover(state, target))
    }
}
