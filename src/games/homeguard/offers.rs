//! What can be done now, in words and as offers.

use super::keys::COVER;
use super::numbers::HomeGuard;
use super::platoon::{Done, Platoon, men_in, mid, on};
use super::sight::{enemies, is_armed};
use crate::referee::Offer;
use crate::state::State;
use crate::text::{self, Id, capitalised, counted};

/// The most points that a button is offered for.
const MOST_OFFERED: i64 = 24;

impl HomeGuard {
    pub(super) fn legal_orders(&self, state: &State) -> Vec<Offer> {
        let Some(platoon) = Platoon::playing(state).filter(|_| state.result.is_none()) else { return Vec::new() };
        if state.turn == 0 || !platoon.in_play(state) {
            return vec![Offer::new("next")];
        }
        let (cp, formation, has) = (platoon.cp(state), platoon.formation(state), |done: Done| done.holds(state));
        let numbers = |low: i64, high: i64| (low..=high.min(cp)).map(|number| Id::from(number.to_string()));
        let bets = || numbers(2, self.numbers.policy.sure_bet.into());
        let charts = &self.charts;
        let terrains =
            || charts.terrains.iter().filter(|name| charts.movement.get(&formation, name).is_some()).cloned();
        let others = charts.formations.iter().filter(|other| **other != formation).cloned();
        let targets: Vec<Id> =
            self.at_hand(state, &platoon).filter(|enemy| is_armed(enemy)).map(|enemy| enemy.id.clone()).collect();
        let unmeasured = enemies(state).filter(|enemy| self.can_see(enemy, platoon.point(state)).is_none());
        let unseen: Vec<Id> = unmeasured.map(|enemy| enemy.id.clone()).filter(|id| !targets.contains(id)).collect();
        let ruses = self.ruses_held(state, &platoon);

        let may_move = !has(Done::Acting) && !has(Done::Halted);
        let may_fire = !has(Done::Moved) && charts.giving_fire.get(&formation, &platoon.terrain(state)).is_some();
        let may_dress = !platoon.is_disguised(state) && !ruses.is_empty() && cp >= self.numbers.ruse_cost;
        let may_arrive = self.gap_to_objective(state, &platoon).is_none_or(|gap| gap <= self.near());
        let has_obstacle = platoon.point(state).is_none() || platoon.heading(state).is_some();
        let offers = [
            (may_move && !has(Done::Marched))
                .then(|| Offer::new("move").with("points", numbers(0, MOST_OFFERED)).with("terrain", terrains())),
            (!has(Done::Acting) && cp > 1).then(|| Offer::new("form").with("formation", others).with("bet", bets())),
            (may_move && has_obstacle && cp > 1).then(|| Offer::new("cross").with("bet", bets())),
            (!has(Done::Acting)).then(|| Offer::new("halt").with("terrain", terrains())),
            (!has(Done::Event)).then(|| Offer::new("event")),
            (may_fire && !has(Done::Fired) && cp > 0 && !targets.is_empty())
                .then(|| Offer::new("fire").with("points", numbers(1, MOST_OFFERED)).with("target", targets)),
            (may_dress && !has(Done::Fired)).then(|| Offer::new("ruse").with("card", ruses)),
            (!unseen.is_empty()).then(|| Offer::new("contact").with("enemy", unseen)),
            may_arrive.then(|| Offer::new("arrive")),
            Some(Offer::new("next")),
        ];
        offers.into_iter().flatten().collect()
    }

    pub(super) fn what_is_left(&self, state: &State) -> String {
        let platoon = match Platoon::playing(state) {
            _ if state.result.is_some() => return String::new(),
            None => return "Add your platoon, as in `unit platoon side=walmington men=7`.".to_owned(),
            Some(_) if state.turn == 0 => return "`next` begins the first turn.".to_owned(),
            Some(platoon) if !platoon.in_play(state) => return "`next` passes the turn on.".to_owned(),
            Some(platoon) => platoon,
        };
        let (unit, terrain) = (platoon.within(state), platoon.terrain(state));
        let whose = if Platoon::all(state).count() > 1 { format!(", {}", mid(&platoon.name)) } else { String::new() };
        let cover = if unit.has_tag(COVER) { ", in cover" } else { "" };
        let guise = self.guise(state, &platoon).map(|guise| format!(", as {guise}")).unwrap_or_default();
        let mut line = format!(
            "Turn {} of {}{whose}: {}; {} in {} {}{cover}{guise}.",
            state.turn,
            self.turn_limit(),
            counted(platoon.cp(state), "point", "points"),
            counted(men_in(unit), "man", "men"),
            platoon.formation(state),
            on(&terrain),
        );
        let armed = self.at_hand(state, &platoon).filter(|enemy| is_armed(enemy));
        let facing: Vec<_> = armed.map(|enemy| format!("{} ({})", mid(&enemy.name), men_in(enemy))).collect();
        if !facing.is_empty() {
            line += &format!(" Facing {}.", text::list(facing, "and"));
        }
        if self.gap_to_objective(state, &platoon).is_some_and(|gap| gap <= self.near()) {
            line += &format!(" {} is there for the taking: `arrive`.", capitalised(&self.objective_name(state)));
        }
        line
    }
}
