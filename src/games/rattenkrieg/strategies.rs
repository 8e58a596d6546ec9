//! The ways to fight that the solo opponent chooses among.

use std::sync::Arc;

use super::battle::Battle;
use super::numbers::Rattenkrieg;
use crate::referee::Strategy;
use crate::state::State;

type Change = fn(&mut Rattenkrieg);

const ATTACKERS_STRATEGIES: [(&str, Change); 3] = [
    ("to storm each room with the best team for it", |_| {}),
    ("to get in before the defenders are ready", |game| game.numbers.policy.bid *= 2),
    ("to attack only with the odds in its favour", |game| {
        game.numbers.policy.bid *= 2;
        game.numbers.policy.attacks_at += 3;
    }),
];
const DEFENDERS_STRATEGIES: [(&str, Change); 3] = [
    ("to hold every room", |_| {}),
    ("to give up rooms and save men", |game| game.numbers.policy.slips_away_at = 0),
    ("to keep out of every fight until time runs out", |game| game.numbers.policy.slips_away_at = 20),
];

impl Rattenkrieg {
    pub(super) fn strategies_for(state: &State, side: &str) -> Vec<Strategy> {
        let strategy = |(aim, change): &(&'static str, Change)| {
            let mut player = Self::read(&state.rules).ok()?;
            change(&mut player);
            Some(Strategy { aim, player: Arc::new(player) })
        };
        let strategies = if side == state.attacker() { &ATTACKERS_STRATEGIES } else { &DEFENDERS_STRATEGIES };
        strategies.iter().filter_map(strategy).collect()
    }
}
