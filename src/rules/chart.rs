//! A chart: rows that are found by a roll or by name, with one or many columns.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Span, Value};
use crate::dice::Dice;
use crate::text::Id;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Chart {
    pub title: String,
    /// What is rolled to find the row, if rows are rolled for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub dice: Option<Dice>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<Id>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Row {
    /// The totals that land on this row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roll: Option<Span>,
    /// The row's label, and the word that answers for it when the roll was not written down.
    #[serde(skip_serializing_if = "Id::is_empty")]
    pub name: Id,
    /// One for each column.
    pub cells: Vec<Value>,
    /// How many more times the `table` command rolls on this chart, when it lands here.
    #[serde(skip_serializing_if = "is_zero")]
    pub again: u8,
}

fn is_zero(number: &u8) -> bool {
    *number == 0
}

impl Row {
    pub fn covers(&self, total: i64) -> bool {
        self.roll.as_ref().is_some_and(|span| span.contains(total))
    }

    /// Its name, or else its range.
    pub fn label(&self) -> Id {
        match &self.roll {
            Some(span) if self.name.is_empty() => span.to_string().into(),
            _ => self.name.clone(),
        }
    }
}

impl Chart {
    pub fn row_named(&self, name: &str) -> Option<&Row> {
        self.rows.iter().find(|row| row.name == name)
    }
}
