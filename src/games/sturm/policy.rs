//! How each side plays itself.

use smallvec::SmallVec;

use super::chain::is_target;
use super::ground::whole_inches;
use super::keys::{ACTED, ACTIONS, ARMOR, EXHAUSTED, HITS, LIMBERED, MOUNTED, REVEALS};
use super::numbers::Sturm;
use super::tactics::Tactics;
use super::troops::{Battle, Troop};
use crate::referee::Command;
use crate::rules::{Length, Point, Unit};
use crate::state::State;

pub(super) const SUMMARY: &str = "Each unit assaults an exhausted or weaker enemy that it can reach, or else takes the best \
    shot that is worth taking. With no shot, the British make for the objective, rearmost first; the Germans stay put \
    until they are bypassed, then fall back on it, and turn markers over when the enemy is close. Exhausted units \
    rest. A unit without a position is assumed to have made straight for the objective, and nobody to be near it when \
    it retreats.";

/// An enemy that could be attacked.
struct Prospect<'a> {
    unit: &'a Unit,
    range: i64,
    chance: i64,
}

impl Sturm {
    pub(super) fn next_order(&self, state: &State) -> Option<Command> {
        if state.active.is_none() || ACTIONS.get(state) == 0 {
            let has_forces = |side: &str| state.units.iter().any(|unit| unit.is_on(side));
            return (has_forces(state.attacker()) && has_forces(state.defender())).then(|| Command::new("next"));
        }
        Some(self.ambush(state).or_else(|| self.best_order(state)).unwrap_or_else(|| Command::new("next")))
    }

    /// Whether nothing that is left to do this turn is worth doing.
    pub(super) fn is_turn_spent(&self, state: &State) -> bool {
        self.next_order(state).is_some_and(|order| order.verb == "next")
    }

    /// Turns over a marker that the enemy has come close to, or gone past.
    fn ambush(&self, state: &State) -> Option<Command> {
        let side = state.active.as_ref().filter(|_| REVEALS.get(state) > 0)?;
        let is_due = |marker: &&Unit| {
            let nearest = self.nearest_enemy(state, marker, is_target);
            nearest.is_some_and(|enemy| self.likely_range(state, marker, enemy) <= self.numbers.policy.ambush)
                || side == state.attacker()
                || self.tactics.gathers
                || self.is_bypassed(state, marker)
        };
        let mut due = state.units_of(side).filter(|unit| unit.is_hidden()).filter(is_due);
        let from_goal = |unit: &&Unit| self.goal(state).squared_distance(self.whereabouts(state, unit));
        let marker = match self.tactics {
            Tactics { runs_in: true, .. } => due.max_by_key(from_goal),
            Tactics { gathers: true, .. } => due.min_by_key(from_goal),
            _ => due.next(),
        }?;
        Some(Command::new("reveal").with_word("marker", &marker.id))
    }

    /// The unit that acted last carries on if it can. Then come those with an enemy to attack, and then the rest.
    fn best_order(&self, state: &State) -> Option<Command> {
        let latest = ACTED.get(state).next_back().and_then(|id| state.unit(id));
        let latest = latest.filter(|unit| !unit.has_tag(EXHAUSTED) && state.may_act(unit));
        if let Some(order) = latest.and_then(|unit| self.order_for(state, unit)) {
            return Some(order);
        }
        let mut ready: SmallVec<[&Unit; 16]> = state.ready().filter(|unit| !unit.has_tag(EXHAUSTED)).collect();
        if self.tactics.armour_leads {
            ready.sort_by_key(|unit| -(unit.amount(ARMOR) + 10 * unit.strength()));
        }
        ready.iter().find_map(|unit| self.attack(state, unit)).or_else(|| {
            let goal = self.goal(state);
            let follows = |unit: &Unit| self.tactics.armour_leads && !unit.is_vehicle();
            let rank = |unit: &Unit| (follows(unit), -goal.squared_distance(self.whereabouts(state, unit)));
            let mut ranked: SmallVec<[_; 16]> = ready.iter().map(|unit| (rank(unit), *unit)).collect();
            ranked.sort_by_key(|(rank, _)| *rank);
            ranked.iter().find_map(|(_, unit)| self.manoeuvre(state, unit))
        })
    }

    pub(super) fn order_for(&self, state: &State, unit: &Unit) -> Option<Command> {
        self.attack(state, unit).or_else(|| self.manoeuvre(state, unit))
    }

    fn attack(&self, state: &State, unit: &Unit) -> Option<Command> {
        let order = |verb| Command::new(verb).with_word("unit", &unit.id);
        if unit.has_tag(MOUNTED) {
            return Some(order("dismount"));
        }
        if self.tactics.runs_in && !self.is_near_objective(state, unit) {
            return None;
        }
        let (policy, is_attacker) = (&self.numbers.policy, unit.is_on(state.attacker()));
        let least = if is_attacker { policy.attacker_fires_at } else { policy.defender_fires_at };
        let mut best: Option<Prospect> = None;
        for prospect in self.prospects(state, unit, least) {
            if self.tactics.storms && !self.is_near_objective(state, prospect.unit) {
                continue;
            }
            if (is_worth_assaulting(unit, prospect.unit) || self.tactics.storms && !unit.is_gun())
                && let Some(order) = self.close_with(state, unit, &prospect)
            {
                return Some(order);
            }
            // There is no point in shooting at a unit that is as good as finished.
            let is_doomed = prospect.unit.amount(HITS) > 2 * prospect.unit.strength();
            if !is_doomed && best.as_ref().is_none_or(|best| self.worth(&prospect) > self.worth(best)) {
                best = Some(prospect);
            }
        }
        let target = &best?.unit.id;
        Some(if unit.has_tag(LIMBERED) { order("unlimber") } else { order("fire").with_word("target", target) })
    }

    fn worth(&self, Prospect { unit, chance, .. }: &Prospect) -> i64 {
        let hurt = || 100 * i64::from(unit.has_tag(EXHAUSTED)) + 15 * unit.amount(HITS);
        chance + if self.tactics.presses_the_hurt { hurt() } else { 0 }
    }

    fn is_near_objective(&self, state: &State, unit: &Unit) -> bool {
        let near = Length::inches(self.numbers.victory.reach + self.numbers.r#move);
        self.goal(state).is_within(near, self.whereabouts(state, unit))
    }

    /// An assault, or a step toward one that can still be made this turn.
    fn close_with(&self, state: &State, unit: &Unit, enemy: &Prospect) -> Option<Command> {
        let order = |verb| Command::new(verb).with_word("unit", &unit.id);
        let pace = self.numbers.r#move;
        if enemy.range <= pace {
            return Some(order("assault").with_word("target", &enemy.unit.id));
        }
        let is_in_reach = enemy.range <= pace * state.actions_left(unit) && !self.holds_objective(state, unit);
        let to = self.stride(state, unit, enemy.unit.point().filter(|_| is_in_reach)?, 1)?;
        Some(order("move").with_point("to", to))
    }

    fn holds_objective(&self, state: &State, unit: &Unit) -> bool {
        unit.is_on(state.defender()) && self.is_on_objective(state, unit)
    }

    /// The furthest point in whole inches on the way to `goal` that so many actions reach; or, if something bars that,
    /// one action's step to the side that still gains ground.
    fn stride(&self, state: &State, unit: &Unit, goal: Point, actions: i64) -> Option<Point> {
        /// Cosines and sines, in hundredths.
        const SWERVES: [(i64, i64); 5] = [(100, 0), (87, 50), (87, -50), (50, 87), (50, -87)];
        let here = unit.point()?;
        let toward = |mark: Point, actions: i64| {
            let reach = Length::inches(actions * self.numbers.r#move);
            let on_the_way =
                |short| state.board.nearest_on_table(whole_inches(here.toward(mark, reach - Length(short))));
            let to = [0, 35, 75].into_iter().map(on_the_way).find(|to| *to != here && here.is_within(reach, *to))?;
            self.obstruction(state, unit, here, to).is_none().then_some(to)
        };
        let (across, along) = ((goal.x - here.x).0, (goal.y - here.y).0);
        let swerve = |(cos, sin): (i64, i64)| {
            let mark = Point::hundredths(
                here.x.0 + (across * cos - along * sin) / 100,
                here.y.0 + (across * sin + along * cos) / 100,
            );
            toward(mark, 1).filter(|to| to.squared_distance(goal) < here.squared_distance(goal))
        };
        toward(goal, actions).or_else(|| SWERVES.into_iter().find_map(swerve))
    }

    /// The enemies in sight that the unit has at least this chance of hitting.
    fn prospects<'a>(&'a self, state: &'a State, unit: &'a Unit, least: i64) -> impl Iterator<Item = Prospect<'a>> {
        let here = self.whereabouts(state, unit);
        state.units.iter().filter(|enemy| enemy.is_enemy_of(unit) && is_target(enemy)).filter_map(move |enemy| {
            let (there, range) = (self.whereabouts(state, enemy), self.likely_range(state, unit, enemy));
            let in_the_open = self.chance_to_hit(unit.range_against(enemy), range).filter(|chance| *chance >= least)?;
            let chance = in_the_open - if self.gives_cover(state, there) { self.numbers.cover } else { 0 };
            (chance >= least && self.is_in_sight(state, here, there)).then_some(Prospect { unit: enemy, range, chance })
        })
    }

    fn is_bypassed(&self, state: &State, unit: &Unit) -> bool {
        let goal = self.goal(state);
        let from_goal = |unit: &Unit| goal.squared_distance(self.whereabouts(state, unit));
        let own = from_goal(unit);
        state.units_of(state.attacker()).any(|enemy| from_goal(enemy) < own)
    }

    fn manoeuvre(&self, state: &State, unit: &Unit) -> Option<Command> {
        let order = |verb| Command::new(verb).with_word("unit", &unit.id);
        let is_attacker = unit.is_on(state.attacker());
        if unit.has_tag(MOUNTED)
            || !is_attacker
                && (self.is_on_objective(state, unit) || !(self.tactics.gathers || self.is_bypassed(state, unit)))
        {
            return None;
        }
        let here = self.whereabouts(state, unit);
        let spot = if unit.point().is_some() { self.spot_for(state, unit) } else { self.goal(state) };
        if here.is_within(Length::inches(2), spot) {
            return None;
        }
        if unit.is_gun() && !unit.has_tag(LIMBERED) {
            return Some(order("limber"));
        }
        // With an enemy about, it goes one step at a time, so as to stop when it has a shot.
        let is_wary = is_attacker && self.prospects(state, unit, 1).next().is_some();
        let actions = if is_wary { 1 } else { state.actions_left(unit) };
        if unit.point().is_none() {
            return Some(order("move").with_number("actions", actions));
        }
        Some(order("move").with_point("to", self.stride(state, unit, spot, actions)?))
    }

    /// Each unit has its own place around the middle of the objective, so that they do not all stand on one spot.
    fn spot_for(&self, state: &State, unit: &Unit) -> Point {
        const AROUND: [(i64, i64); 9] = [(0, 0), (-2, -2), (2, -2), (3, 0), (-3, 0), (-2, 2), (2, 2), (0, -3), (0, 3)];
        let index = state.units.iter().position(|own| own.id == unit.id).unwrap_or_default();
        let ((across, along), goal) = (AROUND[index % AROUND.len()], self.goal(state));
        let sixth = Length::inches(self.numbers.victory.reach).0 / 6;
        state.board.nearest_on_table(Point::hundredths(goal.x.0 + across * sixth, goal.y.0 + along * sixth))
    }
}

fn is_worth_assaulting(unit: &Unit, enemy: &Unit) -> bool {
    let is_stronger = !unit.is_vehicle() && !enemy.is_vehicle() && unit.written_strength() > enemy.written_strength();
    !unit.is_gun() && (enemy.has_tag(EXHAUSTED) || is_stronger)
}
