//! STURM's options, numbers, charts and cards, read once from its rules.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::cards::{MARKERS, REACTIONS, ReactionCard};
use super::tactics::Tactics;
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::games::common::{choices, groups};
use crate::referee::CommandSpec;
use crate::rules::{Rules, Value};
use crate::text::Id;

pub(super) struct Sturm {
    pub commands: Vec<CommandSpec>,
    pub tactics: Tactics,
    pub options: Options,
    pub numbers: Numbers,
    /// By the Command roll, the worst first.
    pub activation: [(Id, Activation); 3],
    /// The rest of the charts run from the lowest roll or range upward.
    pub fire: Vec<(Id, RangeBand)>,
    pub hits: Vec<(Id, Effect)>,
    pub damage: Vec<(Id, Saving)>,
    pub types: Vec<(Id, Usual)>,
    pub cards: Vec<ReactionCard>,
}

#[derive(Deserialize)]
pub(super) struct Options {
    pub bound: Bound,
    pub futile_fire: FutileFire,
    pub bounds: i64,
    pub british_command: u8,
    pub german_command: u8,
    pub measure: Measure,
}

choices! {
    Bound { Turn, Pair }
    FutileFire { React, Ignore }
    Measure { Auto, Ask, Map }
}

groups! {
    Numbers {
        command_and_supply: i64, clock: i64, markers_a_turn: i64, r#move: i64, rough_chance: i64, rally_chance: i64,
        cover: i64, rallies_behind: i64, quality: Qualities, reaction: Reactions, damage: Damage, assault: Assault,
        riding: Riding, victory: Victory, policy: Policy, terrain: TerrainKinds
    }
    Qualities { crack: i64, veteran: i64 }
    Reactions { enemy_moves: i64, enemy_retreats: i64, friend_retires: i64, exhausted_after: i64, extra_hits: i64 }
    Damage { base: i64, a_hit: i64 }
    Assault { dice: Dice, armor_a_point: i64, loser_hits: i64, tie_hits: i64, routs_by: i64 }
    Riding { reach: i64, thrown_hits: i64 }
    Victory { objective: Vec<Id>, reach: i64, gives_up_at: i64 }
    Policy { attacker_fires_at: i64, defender_fires_at: i64, ambush: i64, gap: i64, spacing: i64 }
    TerrainKinds { rough: Vec<Id>, cover: Vec<Id>, blocks_sight: Vec<Id>, #[serde(default)] stops_vehicles: Vec<Id> }

    Activation { percent: i64, one_action: i64, two_actions: i64, three_actions: i64 }
    RangeBand { percent: i64, chance: i64 }
    Effect { percent: i64, hits: i64, checks_at_once: bool }
    Saving { percent: i64, removed: i64 }
    Usual { range: i64, tank_range: i64, armor: i64 }
}

impl Sturm {
    pub fn read(rules: &Rules) -> Result<Self> {
        rules.deck(MARKERS)?;
        let numbers: Numbers = rules.numbers_as()?;
        if numbers.r#move == 0 || numbers.assault.armor_a_point == 0 {
            return Err(Error::input("the rules' `move` and `armor_a_point` must be at least 1"));
        }
        let cards: Vec<_> = rules.deck(REACTIONS)?.iter().map(ReactionCard::read).collect::<Result<_>>()?;
        if rules.deck(REACTIONS)?.iter().all(|card| card.copies == 0) {
            return Err(Error::input("the reactions deck has no cards"));
        }
        Ok(Self {
            commands: super::commands(numbers.r#move),
            tactics: Tactics::default(),
            options: rules.options_as()?,
            numbers,
            activation: rows(rules, "activation")?
                .try_into()
                .map_err(|_| Error::input("the activation chart needs three rows, the worst Command roll first"))?,
            fire: rows(rules, "fire")?,
            hits: rows(rules, "hits")?,
            damage: rows(rules, "damage")?,
            types: rows(rules, "types")?,
            cards,
        })
    }
}

/// So many percent of `whole`, rounded up.
pub(super) fn part(whole: i64, percent: i64) -> i64 {
    num_integer::div_ceil(whole * percent, 100)
}

fn rows<T: DeserializeOwned>(rules: &Rules, chart: &str) -> Result<Vec<(Id, T)>> {
    let mut rows = Vec::new();
    for row in &rules.chart(chart)?.rows {
        let cells = row.cells.iter().map(Value::to_json).collect();
        let wrong = |cause| Error::input(format_args!("row `{}` of the {chart} chart is wrong: {cause}", row.label()));
        rows.push((row.label(), serde_json::from_value(cells).map_err(wrong)?));
    }
    Ok(rows)
}
