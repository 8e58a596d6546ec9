//! The game's options, numbers, charts and cards, read once from its rules.

use std::fmt::Display;

use serde::Deserialize;

use super::field::INFANTRY;
use super::keys::TYPE;
use super::tactics::Tactics;
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::games::common::groups;
use crate::referee::CommandSpec;
use crate::rules::{Card, Chart, Length, Row, Rules, Span, Unit, Value};
use crate::text::Id;

pub(super) const SEQUENCE: &str = "sequence";

pub(super) struct Squads {
    pub commands: Vec<CommandSpec>,
    pub tactics: Tactics,
    pub method: Method,
    /// The turn limit, if the options overrule the scenario's.
    pub turns: Option<i64>,
    pub numbers: Numbers,
    pub activation: Rolled<Order>,
    /// The types for Side A, and for Side B.
    pub types: Rolled<[Vec<Id>; 2]>,
    /// The EL lost in each column.
    pub effect: Rolled<Vec<i64>>,
    /// The fire points that each column of the effect chart covers.
    pub columns: Vec<Span>,
    pub cards: Vec<Sequence>,
    pub vehicles: Vec<Vehicle>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Method {
    HowMany,
    WhichTypes,
    Cards,
}

/// A chart that is rolled on, with what each of its rows means.
pub(super) struct Rolled<T> {
    pub name: &'static str,
    pub chart: Chart,
    pub dice: Dice,
    pub rows: Vec<T>,
}

/// A row of method 1's chart.
pub(super) struct Order {
    pub moves: bool,
    pub fires: bool,
    pub squads: i64,
}

/// A card of method 3.
pub(super) struct Sequence {
    pub id: Id,
    pub a_moves: Quota,
    pub b_fires: Quota,
    pub a_fires: Quota,
    pub a_rallies: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Quota {
    UpTo(i64),
    AllBut(i64),
}

pub(super) struct Vehicle {
    pub kind: Id,
    pub fire_points: i64,
    pub armor: i64,
    pub crew: i64,
}

/// A distance in the rules, which is small enough for any sum on the table.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Inches(u16);

impl Inches {
    pub fn length(self) -> Length {
        Length::inches(self.0.into())
    }
}

#[derive(Deserialize)]
struct Options {
    method: i64,
    #[serde(default)]
    turns: i64,
}

groups! {
    Numbers {
        move_inches: Inches, squad: Squad, fire: Fire, morale: Morale, rally: Rally, cover: Vec<Id>,
        initiative: Initiative, probe: Probe, policy: Policy
    }
    Squad { men: i64, el: i64 }
    Fire { dice: Dice, a_man: i64, close: i64, close_within: Inches, cover: i64 }
    Morale { dice: Dice, level: i64, an_el_lost: i64, a_man_rallying: i64, el_lost: u16, falls_back: Inches }
    Rally { dice: Dice, returns_on: i64 }
    Initiative { dice: Dice, scouts_on: i32 }
    Probe { finds_within: Inches, home_within: Inches, percent_away: u8 }
    Policy { range: Inches, ambush: Inches, spent_at_el: i64, village_at: Inches, village_gap: Inches }
}

impl Squads {
    pub fn read(rules: &Rules, commands: Vec<CommandSpec>) -> Result<Self> {
        let Options { method, turns } = rules.options_as()?;
        let method = match method {
            1 => Method::HowMany,
            2 => Method::WhichTypes,
            3 => Method::Cards,
            other => return Err(Error::input(format_args!("there is no method {other}: it is 1, 2 or 3"))),
        };
        let columns = rules.chart("effect")?.columns.iter().map(|column| column.parse());
        let columns: Vec<Span> = columns.collect::<Result<_>>()?;
        let losses = |row: &Row| {
            let losses = row.cells.iter().map(|cell| cell.as_number().filter(|loss| *loss >= 0));
            losses.collect::<Option<Vec<_>>>().filter(|losses| losses.len() == columns.len())
        };
        Ok(Self {
            commands,
            tactics: Tactics::default(),
            method,
            turns: Some(turns).filter(|turns| *turns > 0),
            numbers: rules.numbers_as()?,
            activation: Rolled::read(rules, "activation", "move, fire or \"move and fire\", and a number", order)?,
            types: Rolled::read(rules, "types", "two lists of types", types)?,
            effect: Rolled::read(rules, "effect", "a loss of 0 or more in each column", losses)?,
            columns,
            cards: rules.deck(SEQUENCE)?.iter().map(Sequence::read).collect::<Result<_>>()?,
            vehicles: read_rows(rules, "vehicles", "its fire points, armor and crew", vehicle)?,
        })
    }

    pub fn vehicle(&self, unit: &Unit) -> Option<&Vehicle> {
        let kind = unit.get(TYPE)?;
        self.vehicles.iter().find(|vehicle| vehicle.kind == *kind)
    }

    pub fn type_of(&self, unit: &Unit) -> &str {
        self.vehicle(unit).map_or(INFANTRY, |vehicle| &vehicle.kind)
    }
}

impl<T> Rolled<T> {
    fn read(rules: &Rules, name: &'static str, needs: &str, row: impl Fn(&Row) -> Option<T>) -> Result<Self> {
        let chart = rules.chart(name)?.clone();
        let dice = chart.dice.clone().filter(|_| !chart.rows.is_empty());
        let dice = dice.ok_or_else(|| Error::input(format_args!("the {name} chart needs its dice and some rows")))?;
        Ok(Self { name, chart, dice, rows: read_rows(rules, name, needs, row)? })
    }
}

fn read_rows<T>(rules: &Rules, chart: &str, needs: &str, read: impl Fn(&Row) -> Option<T>) -> Result<Vec<T>> {
    let wrong = |row: &dyn Display| Error::input(format_args!("row {row} of the {chart} chart needs {needs}"));
    rules.chart(chart)?.rows.iter().map(|row| read(row).ok_or_else(|| wrong(&row.label()))).collect()
}

fn order(row: &Row) -> Option<Order> {
    let [Value::Text(order), Value::Number(squads @ 0..)] = &row.cells[..] else { return None };
    let (moves, fires) = match order.as_str() {
        "move" => (true, false),
        "fire" => (false, true),
        "move and fire" => (true, true),
        _ => return None,
    };
    Some(Order { moves, fires, squads: *squads })
}

fn types(row: &Row) -> Option<[Vec<Id>; 2]> {
    let [a, b] = &row.cells[..] else { return None };
    let list = |cell: &Value| cell.as_list().iter().map(|kind| kind.as_text().map(Id::new)).collect::<Option<_>>();
    Some([list(a)?, list(b)?])
}

fn vehicle(row: &Row) -> Option<Vehicle> {
    let [Value::Number(fire_points), Value::Number(armor), Value::Number(crew)] = row.cells[..] else { return None };
    Some(Vehicle { kind: row.name.clone(), fire_points, armor, crew })
}

impl Sequence {
    fn read(card: &Card) -> Result<Self> {
        let wrong = |fact, needs| Error::input(format_args!("card {} needs `{fact}`: {needs}", card.id));
        let quota = |fact| {
            let quota = card.facts.get(fact).and_then(Quota::read);
            quota.ok_or_else(|| wrong(fact, "a number, \"all\", or as in \"all but 2\""))
        };
        let Some(&Value::Flag(a_rallies)) = card.facts.get("a_rallies") else {
            return Err(wrong("a_rallies", "true or false"));
        };
        let (a_moves, b_fires, a_fires) = (quota("a_moves")?, quota("b_fires")?, quota("a_fires")?);
        Ok(Self { id: card.id.clone(), a_moves, b_fires, a_fires, a_rallies })
    }
}

impl Quota {
    fn read(value: &Value) -> Option<Self> {
        match value {
            Value::Number(most @ 0..) => Some(Self::UpTo(*most)),
            Value::Text(text) if text == "all" => Some(Self::AllBut(0)),
            Value::Text(text) => Some(Self::AllBut(text.strip_prefix("all but ")?.parse::<u16>().ok()?.into())),
            _ => None,
        }
    }

    /// How many of a side's `units` it lets act.
    pub fn of(self, units: i64) -> i64 {
        match self {
            Self::UpTo(most) => most.min(units),
            Self::AllBut(idle) => (units - idle).max(0),
        }
    }
}
