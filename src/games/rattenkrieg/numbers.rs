//! The game's options, numbers and charts, read once from its rules.

use serde::Deserialize;

use super::element::Counter;
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::games::common::{choices, groups};
use crate::referee::CommandSpec;
use crate::rules::{Chart, Rules, Value};

pub(super) struct Rattenkrieg {
    pub commands: Vec<CommandSpec>,
    pub options: Options,
    pub numbers: Numbers,
    pub points: Points,
    pub modifiers: Modifiers,
    pub deal: Chart,
    /// The counter that each row of that chart gives.
    pub dealt: Vec<Option<Counter>>,
    /// The scenario has no building, so the player may name rooms as play reaches them.
    pub may_sketch: bool,
}

#[derive(Deserialize)]
pub(super) struct Options {
    pub turns: u16,
    pub next_door: NextDoor,
    pub achtung: AchtungFrom,
    pub counters: CountersFrom,
    pub sharing: Sharing,
    pub combat: Combat,
}

choices! {
    NextDoor { Empty, Held, Rolled }
    AchtungFrom { Set, Rolled }
    CountersFrom { Scenario, Rolled }
    Sharing { Ahead, Free }
    Combat { Dice, Ask }
}

groups! {
    Numbers {
        achtung: Achtung, schnell: Schnell, team: Team, fight: Fight, counters: Counters, next_door: Neighbours,
        counterattack: Counterattack, policy: Policy
    }
    Achtung { dice: Dice, lead: i64, per_element: i64 }
    Schnell { most: i64, usual: i64, rally: i64 }
    Team { fewest: i64, most: i64, flames: i64 }
    Fight { dice: Dice, points_a_man: i64 }
    Counters { rolls: i64, load: i64, tools: i64 }
    Neighbours { held_from: i64 }
    Counterattack { turns: i64, teams: i64, men: i64, schnell: i64, tommies: i64, grenades: i64 }
    Policy { bid: i64, attacks_at: i64, strikes_back_at: i64, slips_away_at: i64 }
}

/// What each man adds to his team's SCHNELL!.
pub(super) struct Points {
    pub rifleman: i64,
    pub specialist: i64,
    pub tommy_gunner: i64,
    pub light_machine_gun: i64,
    pub pioneer: i64,
}

pub(super) struct Modifiers {
    pub hold: i64,
    pub tools: i64,
    pub caught: i64,
    pub load: i64,
    counters: Vec<(Counter, i64)>,
}

impl Modifiers {
    pub fn of(&self, counter: Counter) -> i64 {
        self.counters.iter().filter(|(kind, _)| *kind == counter).map(|(_, points)| points).sum()
    }
}

impl Rattenkrieg {
    pub fn read(rules: &Rules) -> Result<Self> {
        let (points, modifier) = (|row| cell(rules, "schnell", row), |row| cell(rules, "fight", row));
        let deal = rules.chart("counters")?.clone();
        let may_sketch =
            rules.scenario().and_then(|scenario| scenario.map.as_ref()).is_none_or(|map| map.rooms.is_empty());
        Ok(Self {
            commands: super::commands(may_sketch),
            options: rules.options_as()?,
            numbers: rules.numbers_as()?,
            points: Points {
                rifleman: points("rifleman")?,
                specialist: points("specialist")?,
                tommy_gunner: points("tommy_gunner")?,
                light_machine_gun: points("light_machine_gun")?,
                pioneer: points("pioneer")?,
            },
            modifiers: Modifiers {
                hold: modifier("hold")?,
                tools: modifier("tools")?,
                caught: modifier("caught")?,
                load: modifier("load")?,
                counters: Counter::ALL
                    .into_iter()
                    .map(|counter| Ok((counter, modifier(counter.name())?)))
                    .collect::<Result<_>>()?,
            },
            dealt: deal.rows.iter().map(|row| counter_dealt(&row.name)).collect::<Result<_>>()?,
            deal,
            may_sketch,
        })
    }
}

fn cell(rules: &Rules, chart: &str, row: &str) -> Result<i64> {
    let number = rules.chart(chart)?.row_named(row).and_then(|row| row.cells.first()).and_then(Value::as_number);
    number.ok_or_else(|| Error::input(format_args!("the {chart} chart needs a row `{row}`, with a number")))
}

fn counter_dealt(row: &str) -> Result<Option<Counter>> {
    match Counter::named(row) {
        None if row != "nothing" => {
            Err(Error::input(format_args!("the counters chart has a row `{row}`, which is no counter"))
                .with_hint("name each row grenade, petrol, smoke, satchel, flame or nothing"))
        }
        counter => Ok(counter),
    }
}
