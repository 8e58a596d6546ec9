//! The three charts of multipliers, by formation and terrain.

use std::fmt::{self, Display};

use crate::error::{Error, Result};
use crate::rules::{Length, Rules, Value};
use crate::text::Id;

/// A multiplier in hundredths, so that halves stay exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Multiplier(i64);

impl Multiplier {
    pub const ONE: Self = Self(100);

    /// Reads `2`, `1½` or `1.5`. It is always above zero.
    pub fn read(text: &str) -> Option<Self> {
        let decimal = text.strip_suffix('½').map_or_else(|| text.to_owned(), |whole| format!("0{whole}.5"));
        decimal.parse().ok().filter(|Length(hundredths)| *hundredths > 0).map(|Length(hundredths)| Self(hundredths))
    }

    pub fn inches(self, points: i64) -> Length {
        Length(points.saturating_mul(self.0))
    }

    /// Rounded down, which changes no comparison with a whole roll.
    pub fn times(self, points: i64) -> i64 {
        self.inches(points).0 / Self::ONE.0
    }

    pub fn dividing(self, points: i64) -> i64 {
        points.saturating_mul(Self::ONE.0) / self.0
    }

    /// The fewest points that cover a distance.
    pub fn points_for(self, distance: Length) -> i64 {
        num_integer::div_ceil(distance.0.max(0), self.0)
    }
}

impl Display for Multiplier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 / Self::ONE.0, self.0 % Self::ONE.0) {
            (0, 50) => f.write_str("½"),
            (whole, 50) => write!(f, "{whole}½"),
            _ => Length(self.0).fmt(f),
        }
    }
}

/// One chart's cells, without its dashes.
pub(super) struct Grid(Vec<(Id, Id, Multiplier)>);

impl Grid {
    fn read(rules: &Rules, name: &str) -> Result<Self> {
        let chart = rules.chart(name)?;
        let mut cells = Vec::new();
        for row in &chart.rows {
            for (column, cell) in chart.columns.iter().zip(&row.cells) {
                if matches!(cell, Value::Text(dash) if ["-", "–", "—"].contains(&dash.as_str())) {
                    continue;
                }
                let multiplier = Multiplier::read(&cell.to_string()).ok_or_else(|| {
                    Error::input(format_args!("chart `{name}` has `{cell}` for {} on {column}", row.name))
                        .with_hint("write a multiplier above zero, such as 2, \"1½\" or \"1.5\", or \"-\"")
                })?;
                cells.push((lower(&row.name), lower(column), multiplier));
            }
        }
        Ok(Self(cells))
    }

    /// None where it is not allowed.
    pub fn get(&self, formation: &str, terrain: &str) -> Option<Multiplier> {
        self.0.iter().find(|(row, column, _)| row == formation && column == terrain).map(|(.., cell)| *cell)
    }

    /// The first of the formations that do best on this terrain.
    pub fn best_on(&self, terrain: &str) -> Option<(&Id, Multiplier)> {
        let column = self.0.iter().rev().filter(|(_, column, _)| column == terrain);
        column.map(|(row, _, cell)| (row, *cell)).max_by_key(|(_, cell)| *cell)
    }
}

pub(super) struct Charts {
    pub formations: Vec<Id>,
    pub terrains: Vec<Id>,
    pub movement: Grid,
    pub giving_fire: Grid,
    pub under_fire: Grid,
}

impl Charts {
    pub fn read(rules: &Rules) -> Result<Self> {
        let movement = rules.chart("movement")?;
        Ok(Self {
            formations: movement.rows.iter().map(|row| lower(&row.name)).collect(),
            terrains: movement.columns.iter().map(lower).collect(),
            movement: Grid::read(rules, "movement")?,
            giving_fire: Grid::read(rules, "giving_fire")?,
            under_fire: Grid::read(rules, "under_fire")?,
        })
    }
}

fn lower(name: &Id) -> Id {
    name.to_lowercase().into()
}
