//! The ways to fight that the solo opponent chooses among. A game is too long for one order's worth to be measured.

use std::sync::Arc;

use super::numbers::Sturm;
use super::tactics::Tactics;
use super::troops::Battle;
use crate::referee::Strategy;
use crate::state::State;

const PLAIN: Tactics =
    Tactics { gathers: false, runs_in: false, presses_the_hurt: false, armour_leads: false, storms: false };

const ATTACKERS_STRATEGIES: [(&str, Tactics); 3] = [
    ("to fight forward together", PLAIN),
    ("to lead with the tanks", Tactics { armour_leads: true, ..PLAIN }),
    ("to pass the outposts by, and storm the objective", Tactics { storms: true, ..PLAIN }),
];
const DEFENDERS_STRATEGIES: [(&str, Tactics); 3] = [
    ("to hold each post until it is bypassed", PLAIN),
    ("to fight its way back to the objective", Tactics { gathers: true, ..PLAIN }),
    (
        "to get everyone to the objective before fighting",
        Tactics { gathers: true, runs_in: true, presses_the_hurt: true, ..PLAIN },
    ),
];

impl Sturm {
    pub(super) fn strategies_for(state: &State, side: &str) -> Vec<Strategy> {
        let strategy = |&(aim, tactics): &(&'static str, Tactics)| {
            Some(Strategy { aim, player: Arc::new(Self { tactics, ..Self::read(&state.rules).ok()? }) })
        };
        let strategies = if side == state.attacker() { &ATTACKERS_STRATEGIES } else { &DEFENDERS_STRATEGIES };
        strategies.iter().filter_map(strategy).collect()
    }
}
