//! How a platoon plays itself.

use smallvec::SmallVec;

use super::MOST_POINTS;
use super::charts::Multiplier;
use super::ground::{Stop, Way};
use super::keys::{CARD, COVER};
use super::numbers::HomeGuard;
use super::platoon::{Done, Platoon, men_in};
use super::sight::{enemies, is_armed, is_hostile};
use crate::referee::Command;
use crate::rules::{Length, Unit};
use crate::state::State;
use crate::text::Id;

pub(super) const SUMMARY: &str = "The platoon keeps to the road while that helps, and holds a few points back near an \
    enemy. It passes a blocking enemy by a ruse, unless its last is wanted for a stronger one, and otherwise forms \
    line and shoots. The captain answers every card that only costs him. Without positions, it assumes a long road \
    with the standing enemies spaced evenly along it, the last at the objective.";

/// The least that the movement die is taken to give.
const SLOW_DIE: i64 = 2;

/// What lies between a platoon and the objective.
struct Outlook<'a> {
    /// None when the distances are assumed.
    way: Option<Way>,
    terrain: &'a Id,
    /// How far it can go before something stops it.
    clear: Length,
    stop: Option<Stop<'a>>,
    has_arrived: bool,
}

impl HomeGuard {
    pub(super) fn next_order(&self, state: &State) -> Option<Command> {
        let platoon = Platoon::playing(state)?;
        let order = if state.turn > 0 && platoon.in_play(state) { self.order_for(state, &platoon) } else { None };
        Some(order.unwrap_or_else(|| Command::new("next")))
    }

    /// None when there is nothing more to do this turn.
    fn order_for(&self, state: &State, platoon: &Platoon) -> Option<Command> {
        let outlook = self.measured_outlook(state, platoon).unwrap_or_else(|| self.assumed_outlook(state, platoon));
        if outlook.has_arrived {
            return Some(Command::new("arrive"));
        }
        let mut blocker = None;
        if let Some(Stop::Enemy(enemy)) = outlook.stop {
            blocker = self.at_hand(state, platoon).find(|seen| seen.id == enemy.id);
            // One who bars the way at close quarters can be seen, whatever was said before.
            if blocker.is_none() && outlook.clear < Length::inches(1) {
                return Some(Command::new("contact").with_word("enemy", &enemy.id));
            }
        }
        if !Done::Acting.holds(state) {
            let order = match blocker {
                Some(enemy) if self.wants_ruse(state, platoon, enemy) => None,
                Some(enemy) => self.deploy(state, platoon, enemy),
                None => self.advance(state, platoon, &outlook),
            };
            if order.is_some() {
                return order;
            }
        }
        // An enemy who is only being passed is still worth a ruse or a volley, if there is no getting away from him.
        let is_stuck = !Done::Moved.holds(state) || matches!(outlook.stop, Some(Stop::Obstacle(_)));
        let near = self.at_hand(state, platoon).find(|enemy| is_armed(enemy) && is_stuck);
        let enemy = blocker.or(near).filter(|_| !platoon.is_disguised(state) && !Done::Fired.holds(state))?;
        if !Done::Event.holds(state) {
            return Some(Command::new("event"));
        }
        if self.wants_ruse(state, platoon, enemy) && platoon.cp(state) >= self.numbers.ruse_cost {
            return Some(Command::new("ruse"));
        }
        let points = self.points_to_fire(state, platoon, enemy)?;
        Some(Command::new("fire").with_number("points", points).with_word("target", &enemy.id))
    }

    fn measured_outlook<'a>(&'a self, state: &'a State, platoon: &Platoon) -> Option<Outlook<'a>> {
        let way = self.way_on(state, platoon.point(state)?)?;
        let (clear, stop) = self.trace(state, platoon, &way, Done::MayCross.holds(state));
        Some(Outlook {
            terrain: self.terrain_along(state, &way).unwrap_or(&self.numbers.map.open),
            way: Some(way),
            clear,
            stop,
            has_arrived: self.gap_to_objective(state, platoon)? <= self.near(),
        })
    }

    fn assumed_outlook<'a>(&'a self, state: &'a State, platoon: &Platoon) -> Outlook<'a> {
        let (course, marched) = (Length::inches(self.numbers.policy.course.into()), platoon.marched(state));
        let standing = state.units.iter().filter(|unit| is_standing_enemy(unit));
        let count = standing.clone().count() as i64;
        let is_unmet = |enemy: &Unit| enemy.in_play() && !platoon.seat.met.contains(state, &enemy.id);
        let ahead = (1..).zip(standing).find(|(_, enemy)| is_armed(enemy) && is_unmet(enemy));
        let ahead = ahead.map(|(number, enemy)| (Length(course.0 * number / count) - marched, enemy));
        // Whoever was in sight before this turn's move is taken to be still in the way.
        let barring = self.at_hand(state, platoon).find(|enemy| is_armed(enemy) && !platoon.is_disguised(state));
        let next = barring.map(|enemy| (Length(0), enemy)).or(ahead);
        Outlook {
            way: None,
            terrain: &self.numbers.platoon.terrain,
            clear: next.map_or(course - marched, |(clear, _)| clear),
            stop: next.map(|(_, enemy)| Stop::Enemy(enemy)),
            has_arrived: next.is_none() && marched >= course,
        }
    }

    fn wants_ruse(&self, state: &State, platoon: &Platoon, enemy: &Unit) -> bool {
        let is_unmet = |other: &&Unit| other.id != enemy.id && !platoon.seat.met.contains(state, &other.id);
        let standing = enemies(state).filter(|other| is_standing_enemy(other)).filter(is_unmet);
        let stronger = standing.filter(|other| men_in(other) > men_in(enemy)).count();
        platoon.seat.ruses.get(state).filter(|id| self.ruse(id).is_some()).count() > stronger
    }

    /// Gets into the best shape and place for shooting that the points allow.
    fn deploy(&self, state: &State, platoon: &Platoon, enemy: &Unit) -> Option<Command> {
        let (chart, open) = (&self.charts.giving_fire, &self.numbers.map.open);
        let (formation, terrain) = (platoon.formation(state), platoon.terrain(state));
        let (best, _) = chart.best_on(open)?;
        let is_worth_it = men_in(enemy) > 1 && platoon.cp(state) >= self.numbers.policy.deploy_with.into();
        if formation != *best && is_worth_it && self.charts.formations.contains(best) {
            return self.form_order(state, platoon, best);
        }
        let steps_aside = !Done::Moved.holds(state)
            && chart.get(&formation, &terrain) < chart.get(&formation, open)
            && self.charts.movement.get(&formation, open).is_some()
            && (terrain == self.numbers.platoon.terrain || chart.get(&formation, &terrain).is_none());
        steps_aside.then(|| Command::new("halt").with_word("terrain", open))
    }

    fn advance(&self, state: &State, platoon: &Platoon, outlook: &Outlook) -> Option<Command> {
        if Done::Halted.holds(state) {
            return None;
        }
        let is_at_obstacle = matches!(outlook.stop, Some(Stop::Obstacle(_))) && outlook.clear < Length::inches(1);
        if is_at_obstacle && platoon.heading(state).is_some() && !Done::MayCross.holds(state) {
            return Some(Command::new("cross").with_number("bet", self.stake(state, platoon)?));
        }
        if Done::Marched.holds(state) {
            return None;
        }
        let Some(pace) = self.charts.movement.get(&platoon.formation(state), outlook.terrain) else {
            return self.form_order(state, platoon, self.charts.movement.best_on(outlook.terrain)?.0);
        };
        let order = Command::new("move").with_number("points", self.points_to_march(state, platoon, outlook, pace));
        Some(match &outlook.way {
            Some(way) if self.terrain_along(state, way).is_some() => order.with_point("to", way.end()),
            Some(way) => order.with_word("terrain", outlook.terrain).with_point("to", way.end()),
            None => order.with_word("terrain", outlook.terrain),
        })
    }

    fn form_order(&self, state: &State, platoon: &Platoon, formation: &Id) -> Option<Command> {
        Some(Command::new("form").with_word("formation", formation).with_number("bet", self.stake(state, platoon)?))
    }

    /// None if the odds are too poor.
    fn stake(&self, state: &State, platoon: &Platoon) -> Option<i64> {
        let policy = &self.numbers.policy;
        let bet = platoon.cp(state).min(policy.sure_bet.into()).min(MOST_POINTS);
        (bet >= policy.least_bet.max(1).into()).then_some(bet)
    }

    fn points_to_march(&self, state: &State, platoon: &Platoon, outlook: &Outlook, pace: Multiplier) -> i64 {
        let cp = platoon.cp(state).min(MOST_POINTS);
        // One inch more than the way is clear, to be sure of coming up against whatever ends it.
        let enough = pace.points_for(outlook.clear + Length::inches(1) - self.inches(SLOW_DIE, 0, pace)).min(cp);
        let reach = self.inches(SLOW_DIE * 2, enough, pace).min(outlook.clear);
        let ends_in_sight = match &outlook.way {
            Some(way) => {
                let end = Some(way.point_at(reach));
                enemies(state).any(|enemy| is_armed(enemy) && self.can_see(enemy, end) == Some(true))
            }
            None => outlook.stop.is_some() && reach >= outlook.clear,
        };
        let reserve = if ends_in_sight && !platoon.is_disguised(state) { self.numbers.policy.reserve } else { 0 };
        enough.min(cp - i64::from(reserve)).max(0)
    }

    /// Weighs the chance of a hit, which counts double, against the chance of being hit by each enemy in return.
    fn points_to_fire(&self, state: &State, platoon: &Platoon, enemy: &Unit) -> Option<i64> {
        let rate = self.charts.giving_fire.get(&platoon.formation(state), &platoon.terrain(state))?;
        if Done::Moved.holds(state) || self.can_see(enemy, platoon.point(state)) == Some(false) {
            return None;
        }
        let cp = platoon.cp(state);
        let others = self.at_hand(state, platoon).filter(|other| is_armed(other) && other.id != enemy.id);
        let others: SmallVec<[&Unit; 4]> = others.collect();
        let worth = |points: &i64| {
            let hits = ways_up_to(self.fire_points(*points, rate, enemy.has_tag(COVER)));
            let replies =
                |from| 36 - ways_up_to(self.needed_against(state, platoon, cp - points, from).saturating_sub(1));
            let survives = if men_in(enemy) > 1 { 36 } else { 36 - hits };
            2 * 36 * hits - survives * replies(enemy) - 36 * others.iter().copied().map(replies).sum::<i64>()
        };
        (0..=cp.min(MOST_POINTS)).rev().max_by_key(worth).filter(|points| *points > 0)
    }
}

/// One that was on the table from the start, and did not come with a card.
fn is_standing_enemy(unit: &Unit) -> bool {
    is_hostile(unit) && unit.get(CARD).is_none()
}

/// How many of the 36 throws of two dice come to `total` or less.
fn ways_up_to(total: i64) -> i64 {
    (2..=total.min(12)).map(|sum| 6 - (sum - 7).abs()).sum()
}
