//! The Home Guard's options and numbers, read once from its rules.

use serde::Deserialize;

use super::cards::{self, EventCard, Riposte};
use super::charts::Charts;
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::games::common::{choices, groups};
use crate::referee::CommandSpec;
use crate::rules::{Pairs, Rules};
use crate::text::Id;

pub(super) struct HomeGuard {
    pub commands: Vec<CommandSpec>,
    pub options: Options,
    pub numbers: Numbers,
    pub charts: Charts,
    pub events: Vec<EventCard>,
    pub ripostes: Vec<Riposte>,
}

#[derive(Deserialize)]
pub(super) struct Options {
    pub platoons: usize,
    pub cp: Points,
    pub movement: Movement,
    pub under_fire: UnderFire,
    turns: i64,
}

choices! {
    Points { Fresh, Pool }
    Movement { Points, Sum }
    UnderFire { Multiply, Divide }
}

groups! {
    Numbers {
        command: Captain, bet_dice: Dice, move_dice: Dice, fire: Fire, riposte: Retort, vicar: Vicar, platoon: Start,
        turns: Turns, cover: i64, ruse_cost: i64, enemy: Enemy, near: u16, policy: Policy, map: Map
    }
    Captain { dice: Dice, start: i64, lowest: i64, highest: i64, most_carried: i64 }
    Fire { dice: Dice, certain: i64, casualties: u16, with_umpire: u16 }
    Retort { gain: i64, cost: u16 }
    Vicar { dice: Dice, cost: u16 }
    Start { men: i64, fewest_men: i64, formation: Id, terrain: Id, ruses: Vec<Id> }
    Turns { usual: i32, pool: i32, sum: i32, divide: i32, race: Vec<i32> }
    Enemy { men: i64, sees: u16, bars: u16, appears: u16, nuns_dice: Dice, nuns_from: i64 }
    Policy { least_bet: u8, sure_bet: u8, deploy_with: u8, reserve: u8, course: u16 }
    Map { open: Id, obstacles: Vec<Id>, water: Vec<Id>, crossings: Vec<Id>, screens: Vec<Id>, counts_as: Pairs<Id> }
}

impl HomeGuard {
    pub fn read(rules: &Rules) -> Result<Self> {
        let (charts, numbers): (_, Numbers) = (Charts::read(rules)?, rules.numbers_as()?);
        let (events, ripostes) = cards::read(rules)?;
        let commands = super::commands(&charts, &events);
        let game = Self { commands, options: rules.options_as()?, numbers, charts, events, ripostes };
        game.check_names()?;
        Ok(game)
    }

    fn check_names(&self) -> Result<()> {
        let Numbers { platoon, map, .. } = &self.numbers;
        let mut terrains = [&platoon.terrain, &map.open].into_iter().chain(map.counts_as.values());
        let unknown = (terrains.find(|name| !self.charts.terrains.contains(name)).map(|name| ("terrain", name)))
            .or((!self.charts.formations.contains(&platoon.formation)).then_some(("formation", &platoon.formation)))
            .or(platoon.ruses.iter().find(|name| self.ruse(name).is_none()).map(|name| ("ruse", name)));
        unknown.map_or(Ok(()), |(what, name)| {
            Err(Error::input(format_args!("the rules' numbers name a {what} `{name}` that the rules do not have")))
        })
    }

    pub fn turn_limit(&self) -> i64 {
        let (options, turns) = (&self.options, &self.numbers.turns);
        if options.turns > 0 {
            return options.turns;
        }
        let parts = [
            Some(&turns.usual),
            (options.cp == Points::Pool).then_some(&turns.pool),
            (options.movement == Movement::Sum).then_some(&turns.sum),
            (options.under_fire == UnderFire::Divide).then_some(&turns.divide),
            turns.race.get(options.platoons.saturating_sub(1)),
        ];
        parts.into_iter().flatten().copied().map(i64::from).sum::<i64>().max(1)
    }
}
