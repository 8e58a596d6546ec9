//! How the game plays itself.

use smallvec::{SmallVec, smallvec};

use super::battle::{Battle, side_without_teams};
use super::building::Plan;
use super::element::{Counter, Element};
use super::fight::{Attack, Manner};
use super::keys::{CARRIERS, HOLD, LEADER, MEDIC, ORDERS, TOOLS};
use super::numbers::Rattenkrieg;
use super::orders::{are_together, unplaced_enemies};
use crate::referee::Command;
use crate::rules::Unit;
use crate::state::State;
use crate::text::Id;

pub(super) const SUMMARY: &str = "The attacker sends the team with the best odds and the shortest way to storm each room, \
    uses a counter unless it is well ahead without, and takes risks only in the last two turns. The defender stays on \
    Hold, strikes back when it has the edge, and slips away when outmatched. Both rally when they can; neither passes or \
    fetches counters or draws tools. An enemy with no position is assumed to be behind the next door, and a room that \
    is on no plan to have another way out. Simulations always use the house combat.";

/// An edge at which a counter is better kept.
const COMFORTABLE: i64 = 4;

/// Something worth doing.
struct Errand<'a> {
    unit: &'a Unit,
    /// The first order.
    order: Order<'a>,
    impulses: i64,
    worth: i64,
}

enum Order<'a> {
    Hold,
    Move(usize),
    Attack(usize, Attack),
    /// Storms a room that is not on the plan yet.
    Search(Attack),
    Rally(&'a Id),
}

/// For each room that can be reached: how many orders away it is, and the first room on the way.
type Routes = SmallVec<[Option<(i64, usize)>; 24]>;

impl Rattenkrieg {
    pub(super) fn next_order(&self, state: &State) -> Option<Command> {
        let Some(side) = state.moving() else {
            return (state.turn > 0 || side_without_teams(state).is_none()).then(|| Command::new("next"));
        };
        let plan = Plan::of(state);
        let errands = |able: &dyn Fn(&Unit) -> bool| -> SmallVec<[Errand; 8]> {
            state.units_of(side).filter(|unit| able(unit)).filter_map(|unit| self.errand(state, &plan, unit)).collect()
        };
        if let Some(errand) = errands(&|unit| self.can_pay(state, unit)).iter().min_by_key(|errand| -errand.worth) {
            return Some(errand.command(&plan));
        }
        let waiting = errands(&|unit| !self.can_pay(state, unit) && self.on_offer(state, unit) > 0);
        let Some(best) = waiting.iter().min_by_key(|errand| -errand.worth) else { return Some(Command::new("next")) };
        let allot = |command: Command, errand: &Errand| {
            let share = errand.impulses.min(self.on_offer(state, errand.unit));
            command.with_word("share", &errand.unit.id).with_number("share", share)
        };
        // A fight changes what is worth doing, so only orders to hold are paid for together.
        let is_hold = |errand: &&Errand| matches!(errand.order, Order::Hold);
        Some(match best.order {
            Order::Hold => {
                waiting.iter().filter(is_hold).take(state.unshared() as usize).fold(Command::new("allot"), allot)
            }
            _ => allot(Command::new("allot"), best),
        })
    }

    fn errand<'a>(&self, state: &'a State, plan: &Plan, unit: &'a Unit) -> Option<Errand<'a>> {
        let simply = |order, worth| Errand { unit, order, impulses: 1, worth };
        let is_attacking = unit.is_on(state.attacker());
        let friends = state.units_of(unit.side.as_ref()?);
        if unit.can_rally_others()
            && let Some(team) =
                friends.clone().find(|team| team.id != unit.id && team.is_below_full() && are_together(unit, team))
        {
            return Some(simply(Order::Rally(&team.id), 0));
        }
        let is_fighter = |unit: &Unit| !unit.has_tag(CARRIERS) && !unit.has_tag(MEDIC);
        let fights = is_fighter(unit) || !friends.clone().any(is_fighter);
        let errand = if is_attacking {
            fights.then(|| self.assault(state, plan, unit)).flatten()
        } else {
            self.defence(state, plan, unit)
        };
        let should_hold = !unit.has_tag(HOLD) && !plan.is_outside(unit);
        errand.or_else(|| should_hold.then(|| simply(Order::Hold, if is_attacking { -1000 } else { 0 })))
    }

    /// The best room for an attacking team to go for.
    fn assault<'a>(&self, state: &'a State, plan: &Plan, unit: &'a Unit) -> Option<Errand<'a>> {
        let is_urgent = i64::from(state.turn) + 1 >= self.last_turn(state);
        let least_edge = if is_urgent { self.least_edge_that_can_win() } else { self.numbers.policy.attacks_at };
        let routes = self.routes(state, plan, unit, !is_urgent);
        let errand = |enemy: &Unit, impulses: i64, order: &dyn Fn(Attack) -> Order<'a>| {
            let (attack, edge) = self.best_attack(unit, enemy, Manner::Storm);
            // A team that has been busy gives way to one that has not, and leaders keep back.
            let reluctance = unit.count(ORDERS) + if unit.has_tag(LEADER) { 2 * COMFORTABLE } else { 0 };
            let worth = 2 * (edge.min(COMFORTABLE) - impulses) - reluctance;
            (edge >= least_edge).then(|| Errand { unit, order: order(attack), impulses, worth })
        };
        let known = state.units_of(state.defender()).filter_map(|enemy| {
            let room = plan.whereabouts(enemy).filter(|room| plan.is_inside(*room))?;
            let (distance, first) = routes[room].or(state.is_sketching().then_some((1, room)))?;
            let order = |attack| if distance == 1 { Order::Attack(room, attack) } else { Order::Move(first) };
            errand(self.champion(state, &plan.rooms()[room].id, unit)?, distance, &order)
        });
        let unknown = || {
            let enemy = unplaced_enemies(state, unit).next()?;
            if state.is_sketching() {
                return errand(enemy, 1, &Order::Search);
            }
            let room = self.open_rooms(state, plan, unit).filter(|room| plan.is_inside(*room)).last()?;
            errand(enemy, 1, &|attack| Order::Attack(room, attack))
        };
        // A building that the enemy has left must still be entered.
        let way_in = || {
            let is_deserted = state.units_of(state.defender()).all(|enemy| plan.is_outside(enemy));
            let room = self.open_rooms(state, plan, unit).find(|room| is_deserted && plan.is_inside(*room))?;
            Some(Errand { unit, order: Order::Move(room), impulses: 1, worth: 0 })
        };
        known.min_by_key(|errand| -errand.worth).or_else(unknown).or_else(way_in)
    }

    fn least_edge_that_can_win(&self) -> i64 {
        self.numbers.fight.dice.plain_range().map_or(i64::MIN, |(low, high)| low - high + 1)
    }

    fn is_outmatched(&self, unit: &Unit, enemy: &Unit) -> bool {
        self.schnell(unit) - self.schnell(enemy) <= self.numbers.policy.slips_away_at
    }

    /// A blow at a neighbour, or a step away from one.
    fn defence<'a>(&self, state: &'a State, plan: &Plan, unit: &'a Unit) -> Option<Errand<'a>> {
        let (rule, here) = (&self.numbers.policy, plan.whereabouts(unit)?);
        let neighbours = plan.doors(here).iter().filter(|room| plan.is_inside(**room));
        let neighbours =
            neighbours.filter_map(|room| Some((*room, self.champion(state, &plan.rooms()[*room].id, unit)?)));
        let (mut best, mut is_outmatched) = (None::<Errand>, false);
        for (room, enemy) in neighbours {
            let (attack, edge) = self.best_attack(unit, enemy, Manner::Storm);
            let shot = Attack { manner: Manner::Fire, counter: None };
            let by_fire =
                Some(self.edge(unit, enemy, shot)).filter(|edge| *edge >= rule.strikes_back_at && !unit.has_tag(TOOLS));
            let (attack, edge) = by_fire.map_or((attack, edge), |edge| (shot, edge));
            if edge >= rule.strikes_back_at && best.as_ref().is_none_or(|best| edge > best.worth) {
                best = Some(Errand { unit, order: Order::Attack(room, attack), impulses: 1, worth: edge });
            }
            is_outmatched |= self.is_outmatched(unit, enemy);
        }
        let slip_away = || {
            let room = self.safest_room(state, plan, unit).filter(|room| plan.is_inside(*room))?;
            Some(Errand { unit, order: Order::Move(room), impulses: 2, worth: 1 })
        };
        best.or_else(|| (is_outmatched && unit.count(ORDERS) == 0).then(slip_away).flatten())
    }

    fn edge(&self, unit: &Unit, enemy: &Unit, attack: Attack) -> i64 {
        self.attacker_score(unit, enemy, attack).sum() - self.defender_score(unit, enemy, attack).sum()
    }

    /// The attack with the best edge, keeping back any counter that is not needed.
    fn best_attack(&self, unit: &Unit, enemy: &Unit, manner: Manner) -> (Attack, i64) {
        let with = |counter| (Attack { manner, counter }, self.edge(unit, enemy, Attack { manner, counter }));
        let usable = unit.counters().filter(|counter| manner == Manner::Storm || *counter != Counter::Smoke);
        usable.fold(with(None), |best, counter| {
            if best.1 >= COMFORTABLE {
                best
            } else {
                std::cmp::max_by_key(with(Some(counter)), best, |(_, edge)| *edge)
            }
        })
    }

    /// How a team on Hold meets a newcomer, if the odds are on its side.
    pub(super) fn reaction(&self, unit: &Unit, newcomer: &Unit) -> Option<Attack> {
        let (attack, edge) = self.best_attack(unit, newcomer, Manner::Reaction);
        (edge > 0).then_some(attack)
    }

    /// Where to fall back to: inside, away from the enemy, and with a way on.
    pub(super) fn safest_room(&self, state: &State, plan: &Plan, unit: &Unit) -> Option<usize> {
        self.open_rooms(state, plan, unit).min_by_key(|room| {
            let is_held = |door: &&usize| state.enemies_in(&plan.rooms()[**door].id, unit).next().is_some();
            let doors = plan.doors(*room);
            (!plan.is_inside(*room), doors.len() < 2, doors.iter().filter(is_held).count())
        })
    }

    /// Routes end at the first room that the enemy holds. A wary team goes past the door of nobody who outmatches it.
    fn routes(&self, state: &State, plan: &Plan, unit: &Unit, is_wary: bool) -> Routes {
        let mut routes: Routes = smallvec![None; plan.rooms().len()];
        let enemies = state.units.iter().filter(|enemy| enemy.is_enemy_of(unit));
        let mut ends = SmallVec::<[usize; 24]>::new();
        for (enemy, room) in enemies.filter_map(|enemy| Some((enemy, plan.whereabouts(enemy)?))) {
            ends.push(room);
            if is_wary && plan.is_inside(room) && self.is_outmatched(unit, enemy) {
                ends.extend_from_slice(plan.doors(room));
            }
        }
        let mut queue: SmallVec<[(usize, i64, usize); 48]> =
            plan.within_reach(unit).map(|room| (room, 1, room)).collect();
        let (here, mut done) = (plan.whereabouts(unit), 0);
        while let Some(&(room, distance, first)) = queue.get(done) {
            done += 1;
            if Some(room) != here && routes[room].is_none() && self.may_enter(state, unit, &plan.rooms()[room]) {
                routes[room] = Some((distance, first));
                if !ends.contains(&room) {
                    queue.extend(plan.doors(room).iter().map(|next| (*next, distance + 1, first)));
                }
            }
        }
        routes
    }

    /// The first move is worth a bid to the attacker while a defender is off Hold.
    pub(super) fn opening_bid(&self, state: &State) -> i64 {
        let is_worth_it = state.units_of(state.defender()).any(|unit| !unit.has_tag(HOLD));
        if is_worth_it { self.numbers.policy.bid.min(state.achtung(state.attacker()) / 2).max(0) } else { 0 }
    }

    /// Without looking at the attacker's bid, the defender bids all that it does not need for its own orders.
    pub(super) fn answering_bid(&self, state: &State) -> i64 {
        let (plan, side) = (Plan::of(state), state.defender());
        let busy = state.units_of(side).filter(|unit| self.errand(state, &plan, unit).is_some()).count() as i64;
        if busy > 0 { (state.achtung(side) - busy).max(0) } else { 0 }
    }
}

impl Errand<'_> {
    fn command(&self, plan: &Plan) -> Command {
        let order = |verb| Command::new(verb).with_word("unit", &self.unit.id);
        let attack_on = |room: &Id, attack: &Attack| {
            let command = order(if attack.manner == Manner::Storm { "storm" } else { "fire" }).with_word("room", room);
            attack.counter.into_iter().fold(command, |command, counter| command.with_word("counter", &counter.id()))
        };
        match &self.order {
            Order::Hold => order("hold"),
            Order::Move(room) => order("move").with_word("room", &plan.rooms()[*room].id),
            Order::Attack(room, attack) => attack_on(&plan.rooms()[*room].id, attack),
            Order::Search(attack) => attack_on(&unused_room_name(plan), attack),
            Order::Rally(team) => order("rally").with_word("team", team),
        }
    }
}

fn unused_room_name(plan: &Plan) -> Id {
    let mut names = (plan.rooms().len() + 1..).map(|number| format!("room-{number}"));
    names.find(|name| !plan.rooms().iter().any(|room| room.id.starts_with(name))).unwrap_or_default().into()
}
