//! What can be done now, in words and as offers.

use super::chain::is_target;
use super::keys::{ACTED, ACTIONS, LIMBERED, MOUNTED, REVEALS};
use super::numbers::Sturm;
use super::troops::{Battle, Troop};
use crate::referee::Offer;
use crate::rules::Unit;
use crate::state::State;
use crate::text::{Id, capitalised, counted, list};

impl Sturm {
    pub(super) fn what_is_left(&self, state: &State) -> String {
        let Some(side) = state.active.as_ref().filter(|_| state.result.is_none()) else {
            return match [state.attacker(), state.defender()].map(|side| state.units_of(side).next()) {
                _ if state.result.is_some() => "",
                [Some(_), Some(_)] => "`next` starts the first turn.",
                _ => "Give each side its forces with `unit`; then `next` starts the game.",
            }
            .to_owned();
        };
        let ready = state.units_of(side).filter(|unit| state.may_act(unit));
        let (begun, fresh): (Vec<_>, Vec<_>) = ready.partition(|unit| ACTED.copies_of(state, &unit.id) > 0);
        let mut left = Vec::new();
        for unit in begun {
            left.push(format!("{} has {} left", unit.name, counted(state.actions_left(unit), "action", "actions")));
        }
        let more = if ACTED.is_empty(state) { "" } else { " more" };
        match state.units_left().unwrap_or(i64::MAX).min(fresh.len() as i64) {
            0 => {}
            count if count == fresh.len() as i64 && count <= 3 => {
                left.push(format!("{} may act", list(fresh.iter().map(|unit| with_id(unit)), "and")));
            }
            count => left.push(format!("{count}{more} {} may act", if count == 1 { "unit" } else { "units" })),
        }
        let markers = Self::markers_to_turn(state).count() as i64;
        if markers > 0 {
            left.push(format!("you may `reveal` {}", counted(markers.min(REVEALS.get(state)), "marker", "markers")));
        }
        let ends = if self.is_bound_over(state) { "the turn and the bound" } else { "the turn" };
        match (left.is_empty(), ACTED.is_empty(state)) {
            (true, true) => format!("No unit is face up to act: `next` ends {ends}."),
            (true, false) => format!("That is all: `next` ends {ends}."),
            (false, _) if self.is_turn_spent(state) => {
                format!("{}. `next` ends {ends}.", capitalised(&left.join("; ")))
            }
            (false, _) => format!("{}.", capitalised(&left.join("; "))),
        }
    }

    pub(super) fn markers_to_turn(state: &State) -> impl Iterator<Item = &Unit> {
        let is_allowed = REVEALS.get(state) > 0;
        state.units.iter().filter(move |unit| is_allowed && unit.in_play() && unit.is_hidden() && state.is_active(unit))
    }

    pub(super) fn legal_orders(&self, state: &State) -> Vec<Offer> {
        if state.result.is_some() {
            return Vec::new();
        }
        let ready =
            |can: &dyn Fn(&Unit) -> bool| ids(state.units.iter().filter(|unit| state.may_act(unit) && can(unit)));
        let afoot = |can: &dyn Fn(&Unit) -> bool| ready(&|unit| !unit.has_tag(MOUNTED) && can(unit));
        let targets: Vec<_> = state.units.iter().filter(|unit| is_target(unit) && !state.is_active(unit)).collect();
        let can_reach = |unit: &Unit, target: &Unit| {
            !unit.is_gun() && Self::known_range(state, unit, target).is_none_or(|range| range <= self.numbers.r#move)
        };
        let assaulters = afoot(&|unit| targets.iter().any(|target| can_reach(unit, target)));
        let in_reach =
            |target: &&Unit| assaulters.iter().filter_map(|id| state.unit(id)).any(|unit| can_reach(unit, target));
        let riders = afoot(&|unit| !unit.is_vehicle() && !unit.is_gun() && self.lifts(state, unit).next().is_some());
        let mut lifts = ids(riders.iter().filter_map(|id| state.unit(id)).flat_map(|rider| self.lifts(state, rider)));
        lifts.sort();
        lifts.dedup();
        let actions = (1..=ACTIONS.get(state)).map(|count| Id::from(count.to_string()));

        let orders = [
            (Offer::new("move").with("actions", actions), afoot(&|unit| !unit.is_gun() || unit.has_tag(LIMBERED))),
            (
                Offer::new("fire").with("target", ids(targets.iter().copied())),
                afoot(&|unit| !unit.has_tag(LIMBERED) && !targets.is_empty()),
            ),
            (Offer::new("assault").with("target", ids(targets.iter().copied().filter(in_reach))), assaulters.clone()),
            (Offer::new("mount").with("vehicle", lifts), riders),
            (Offer::new("dismount"), ready(&|unit| unit.has_tag(MOUNTED))),
            (Offer::new("limber"), ready(&|unit| unit.is_gun() && !unit.has_tag(LIMBERED))),
            (Offer::new("unlimber"), ready(&|unit| unit.has_tag(LIMBERED))),
        ];
        let open =
            orders.into_iter().filter(|(_, units)| !units.is_empty()).map(|(offer, units)| offer.with("unit", units));
        let markers = Some(ids(Self::markers_to_turn(state))).filter(|markers| !markers.is_empty());
        open.chain(markers.map(|markers| Offer::new("reveal").with("marker", markers)))
            .chain([Offer::new("next")])
            .collect()
    }
}

fn ids<'a>(units: impl Iterator<Item = &'a Unit>) -> Vec<Id> {
    units.map(|unit| unit.id.clone()).collect()
}

/// The name, with the id if that could not be guessed from it.
fn with_id(unit: &Unit) -> String {
    let is_plain = unit.name.to_lowercase().replace(' ', "").starts_with(unit.id.as_str());
    if is_plain { unit.name.to_string() } else { format!("{} ({})", unit.name, unit.id) }
}
