//! What can be done now, in words and as offers.

use super::battle::{Battle, side_without_teams};
use super::building::Plan;
use super::element::{Counter, Element};
use super::keys::{CARRIERS, HOLD, IMPULSES, TOOLS};
use super::numbers::{Rattenkrieg, Sharing};
use super::orders::{are_together, is_at_the_dump, unplaced_enemies};
use crate::referee::Offer;
use crate::rules::Unit;
use crate::state::State;
use crate::text::{Id, counted};

/// A unit, and one thing that it could be ordered to do it to.
type Choice<'a> = (&'a Unit, Id);

impl Rattenkrieg {
    pub(super) fn legal_orders(&self, state: &State) -> Vec<Offer> {
        match state.moving() {
            _ if state.result.is_some() => Vec::new(),
            None if state.turn == 0 => vec![Offer::new("next"), Offer::new("team")],
            None => vec![Offer::new("next")],
            Some(side) => {
                let takers = state.units_of(side).filter(|unit| self.on_offer(state, unit) > 0);
                let orders = [offer("allot", "share", takers)].into_iter().chain(self.orders_on_offer(state, side));
                orders.flatten().chain([Offer::new("next")]).collect()
            }
        }
    }

    fn orders_on_offer(&self, state: &State, side: &str) -> [Option<Offer>; 8] {
        let plan = Plan::of(state);
        let ready = state.units_of(side).filter(|unit| self.can_pay(state, unit));
        let (mut moves, mut storms, mut passes, mut rallies) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for unit in ready.clone() {
            moves.extend(self.open_rooms(state, &plan, unit).map(|room| (unit, plan.rooms()[room].id.clone())));
            let any_will_do = unplaced_enemies(state, unit).next().is_some();
            let rooms = plan.within_reach(unit).filter(|room| plan.is_inside(*room)).map(|room| &plan.rooms()[room].id);
            let targets = rooms.filter(|room| any_will_do || state.enemies_in(room, unit).next().is_some());
            storms.extend(targets.map(|room| (unit, room.clone())));
            for friend in state.units_of(side).filter(|friend| friend.id != unit.id) {
                if unit.load() > 0 && unit.has_tag(HOLD) && friend.has_tag(HOLD) && plan.are_near(unit, friend) {
                    passes.push((unit, friend.id.clone()));
                }
                if unit.can_rally_others() && friend.is_below_full() && are_together(unit, friend) {
                    rallies.push((unit, friend.id.clone()));
                }
            }
        }
        let shots: Vec<_> = storms.iter().filter(|(unit, _)| !unit.has_tag(TOOLS)).cloned().collect();
        // While the plan is a sketch, any name may be a room.
        let into_room = |verb, choices: &[Choice]| match state.is_sketching() {
            true => offer(verb, "unit", ready.clone()),
            false => offer_of(verb, ["unit", "room"], choices),
        };
        let can_fetch = |unit: &&Unit| {
            unit.has_tag(CARRIERS) && unit.load() < self.numbers.counters.load && is_at_the_dump(&plan, unit)
        };
        let has_tools = self.has_tools_to_spare(state);
        let weapons = counters_of(ready.clone()).chain(has_tools.then(|| Id::new_static(TOOLS.name())));
        [
            into_room("move", &moves),
            into_room("storm", &storms).map(|offer| offer.with("counter", weapons)),
            into_room("fire", &shots),
            offer("hold", "unit", ready.clone().filter(|unit| !unit.has_tag(HOLD))),
            offer("tools", "unit", ready.clone().filter(|unit| has_tools || unit.has_tag(TOOLS))),
            offer_of("pass", ["from", "to"], &passes)
                .map(|offer| offer.with("counter", counters_of(passes.iter().map(|(unit, _)| *unit)))),
            offer("fetch", "unit", ready.clone().filter(can_fetch)),
            offer_of("rally", ["unit", "team"], &rallies),
        ]
    }

    pub(super) fn what_is_left(&self, state: &State) -> String {
        let side = match (state.moving(), side_without_teams(state)) {
            _ if state.result.is_some() => return String::new(),
            (None, Some(side)) if state.turn == 0 => return format!("The {} have no teams yet.", state.name_of(side)),
            (None, _) => return "`next` starts the turn.".to_owned(),
            (Some(side), _) => side,
        };
        let holders = state.units_of(side).filter(|unit| unit.count(IMPULSES) > 0);
        let mut left: Vec<_> = holders.map(|unit| format!("{} {}", unit.id, unit.count(IMPULSES))).collect();
        if state.units_of(side).any(|unit| self.on_offer(state, unit) > 0) {
            let verb = if self.options.sharing == Sharing::Free { "spend" } else { "allot" };
            left.push(format!("{} to {verb}", counted(state.unshared(), "impulse", "impulses")));
        }
        let left = if left.is_empty() { "no impulses left, so `next`".to_owned() } else { left.join(", ") };
        format!("Turn {} of {}, {}: {left}.", state.turn, self.last_turn(state), state.name_of(side))
    }
}

/// None if no unit can do it.
fn offer<'a>(verb: &'static str, param: &'static str, units: impl Iterator<Item = &'a Unit>) -> Option<Offer> {
    let ids = distinct(units.map(|unit| unit.id.clone()));
    (!ids.is_empty()).then(|| Offer::new(verb).with(param, ids))
}

fn offer_of(verb: &'static str, [who, what]: [&'static str; 2], choices: &[Choice]) -> Option<Offer> {
    let offer = offer(verb, who, choices.iter().map(|(unit, _)| *unit))?;
    Some(offer.with(what, distinct(choices.iter().map(|(_, id)| id.clone()))))
}

fn counters_of<'a>(units: impl Iterator<Item = &'a Unit> + Clone) -> impl Iterator<Item = Id> {
    let is_held = move |counter: &Counter| units.clone().any(|unit| unit.count(counter.stat()) > 0);
    Counter::ALL.into_iter().filter(is_held).map(Counter::id)
}

fn distinct(ids: impl Iterator<Item = Id>) -> Vec<Id> {
    ids.fold(Vec::new(), |mut seen, id| {
        if !seen.contains(&id) {
            seen.push(id);
        }
        seen
    })
}
