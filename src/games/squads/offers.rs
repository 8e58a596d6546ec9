//! What can be done now, in words and as offers.

use super::field::{Field, SCOUTS};
use super::numbers::Squads;
use super::stages::{Action, Stage};
use crate::referee::Offer;
use crate::state::State;

impl Squads {
    pub(super) fn legal_orders(&self, state: &State) -> Vec<Offer> {
        if state.result.is_some() {
            return Vec::new();
        }
        let mut offers = Vec::new();
        let stages: Vec<_> = self.open_stages(state).collect();
        let ready = |action| {
            let stages = stages.iter().filter(move |stage| stage.action == action);
            stages.flat_map(|stage| self.ready(state, *stage)).map(|unit| unit.id.clone()).collect::<Vec<_>>()
        };
        let (movers, firers) = (ready(Action::Move), ready(Action::Fire));
        if !movers.is_empty() {
            offers.push(Offer::new("move").with("unit", movers));
        }
        if !firers.is_empty() {
            let enemies = stages.iter().filter(|stage| stage.action == Action::Fire).map(|stage| stage.enemy());
            let targets = enemies.flat_map(|side| state.targets_on(side)).map(|unit| unit.id.clone());
            offers.push(Offer::new("fire").with("unit", firers).with("target", targets));
        }
        offers.extend((!stages.is_empty()).then(|| Offer::new("pass")));
        offers.push(Offer::new("next"));
        if state.turn > 0 {
            // With every position known, the map does the finding.
            if state.hidden().next().is_some()
                && state.units.iter().any(|unit| unit.in_play() && unit.point().is_none())
            {
                offers.push(Offer::new("spot").with("unit", state.hidden().map(|unit| unit.id.clone())));
            }
            offers.push(Offer::new("withdraw"));
        }
        offers
    }

    /// A reminder to follow the status, when it is time to think of withdrawing.
    fn way_out(&self, state: &State) -> &'static str {
        let home = state.units_of(&SCOUTS).filter(|unit| self.is_home(unit)).count() as i64;
        match (state.has_found_enough(), state.is_last_turn()) {
            (true, _) if home >= self.needed_away(state) => " `withdraw` now wins.",
            (true, true) => " Last turn: `withdraw` if the scouts are back.",
            _ => "",
        }
    }

    /// Such as "Left: Scouts move 3; Defenders fire v1 v2." Units are named when all that are ready may act.
    pub(super) fn what_is_left(&self, state: &State) -> String {
        if state.side_a().is_none() {
            return "`next` starts the game.".to_owned();
        }
        let describe = |stage: Stage| {
            let ready: Vec<&str> = self.ready(state, stage).map(|unit| unit.id.as_str()).collect();
            let most = self.most(state, stage);
            let who = match ready.len() as i64 {
                all if most >= all => ready.join(" "),
                _ => most.to_string(),
            };
            format!("{} {} {who}", state.name_of(stage.side), stage.action.verb())
        };
        let steps: Vec<String> = self.open_stages(state).map(describe).collect();
        let left = if steps.is_empty() { "Now `next`.".to_owned() } else { format!("Left: {}.", steps.join("; ")) };
        format!("{left}{}", self.way_out(state))
    }
}
