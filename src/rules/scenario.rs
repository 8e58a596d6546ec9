//! A scenario: who fights whom, where and for what.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Board, Pairs, Place, Point, Value};
use crate::text::Id;
use crate::text::is_same;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Scenario {
    /// It is played, in place of the scenario that the options name, when they have all these values.
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub when: Pairs<Value>,
    pub name: String,
    /// The situation, as a report should open with it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub intro: String,
    pub sides: Vec<Side>,
    /// Each side's aim, as an order: "Take the bridge".
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub objectives: Pairs<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<Unit>,
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub tracks: Pairs<i64>,
    /// Cards that start face down, by deck.
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub face_down: Pairs<Vec<Slot>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<Board>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Side {
    pub id: Id,
    pub name: Id,
}

/// A unit: a squad, a tank, a leader or a marker.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Unit {
    pub id: Id,
    pub name: Id,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<Id>,
    #[serde(default, skip_serializing_if = "Pairs::is_empty")]
    pub stats: Pairs<i64>,
    /// Stats that are words, such as `type` or `leader`.
    #[serde(default, skip_serializing_if = "Pairs::is_empty")]
    pub traits: Pairs<Id>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
    /// How it left play, such as `destroyed`. Absent while it is in play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fate: Option<Id>,
}

/// Where a face-down card lies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Slot {
    pub id: Id,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
}

impl Unit {
    /// A stat that the unit lacks is 0.
    pub fn stat(&self, name: &str) -> i64 {
        self.stats.get(name).copied().unwrap_or_default()
    }

    #[inline]
    pub fn has(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| is_same(own, tag))
    }

    pub fn in_play(&self) -> bool {
        self.fate.is_none()
    }

    #[inline]
    pub fn is_on(&self, side: &str) -> bool {
        self.side.as_deref().is_some_and(|own| is_same(own, side))
    }

    pub fn point(&self) -> Option<Point> {
        self.place.as_ref()?.point()
    }
}
