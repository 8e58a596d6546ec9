//! What was rolled, turned, chosen or seen, and who supplied it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::is_false;
use crate::rules::{Pairs, Value};
use crate::text::Id;

/// The outcomes of a test.
pub(crate) const PASSED: &str = "passed";
pub(crate) const FAILED: &str = "failed";

/// Who rolls the dice, or turns the cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Roller {
    /// The player, who types what they show.
    #[default]
    Table,
    /// wardiary, from the journal's seed.
    Auto,
}

/// Where an answer came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Source {
    /// The player typed it.
    #[default]
    Table,
    /// wardiary rolled or drew it.
    Seed,
    /// It was carried into a what-if.
    Reused,
    /// Autoplay decided it, or took it from the map.
    Policy,
}

impl Source {
    pub fn is_table(&self) -> bool {
        *self == Self::Table
    }
}

/// Which totals are good for the side that rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Wants {
    High,
    Low,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Rolled {
    /// The question's key; for the player's own roll, what it was for.
    pub key: Id,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actor: Option<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Id>,
    pub dice: Id,
    /// Empty if they were not written down.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faces: Vec<i64>,
    /// What the dice came to, with the modifiers. Absent if only the outcome is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total: Option<i64>,
    pub source: Source,
    /// What was added to the dice, and why.
    #[serde(default, skip_serializing_if = "Pairs::is_empty")]
    pub modifiers: Pairs<i64>,
    /// What the total had to be, such as `4+` or `73-`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub need: Option<Id>,
    /// The exact chance of meeting the need; without a need, of landing on this row of the chart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chance: Option<Id>,
    /// `passed`, `failed`, or the label of a chart's row.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chart: Option<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub column: Option<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<Value>,
    /// The side whose luck this is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wants: Option<Wants>,
    /// The side that a test's outcome helped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub favoured: Option<Id>,
}

impl Rolled {
    /// Whether the player said that it was for hitting, or for the action with this verb.
    pub fn is_to_hit(&self, verb: &str) -> bool {
        ["hit", "hits", "to hit", "attack", "fire", "firing", "shooting", verb].contains(&self.key.as_str())
            || (self.key == "roll" && self.actor.is_some())
    }

    /// None if it was neither a test nor a pool that counts hits.
    pub fn is_miss(&self) -> Option<bool> {
        match self.outcome.as_deref() {
            Some(outcome @ (PASSED | FAILED)) => Some(outcome == FAILED),
            _ => self
                .total
                .filter(|_| self.wants == Some(Wants::High) && self.dice.contains(['<', '>', '=']))
                .map(|hits| hits == 0),
        }
    }
}

/// It follows the `rolled` event of the dice that were thrown again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Rerolled {
    /// The faces that the roll had.
    pub was: Vec<i64>,
    /// The whole roll as it now stands.
    pub now: Rolled,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct CardTurned {
    pub key: Id,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actor: Option<Id>,
    pub deck: Id,
    /// A card turned in a slot stays on the table. One from the top is discarded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slot: Option<Id>,
    pub card: Id,
    pub name: Id,
    pub source: Source,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Answered {
    pub key: Id,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actor: Option<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Id>,
    pub answer: Value,
    pub source: Source,
    /// Whether it holds, and is not asked again, until the actor or the target moves.
    #[serde(default, skip_serializing_if = "is_false")]
    pub lasting: bool,
}
