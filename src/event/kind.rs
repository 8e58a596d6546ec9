//! What sort of thing a unit is.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum UnitKind {
    Troops,
    Person,
    Creature,
    Vehicle,
    Gun,
    Ship,
    Aircraft,
}

impl UnitKind {
    pub const ALL: [Self; 7] =
        [Self::Troops, Self::Person, Self::Creature, Self::Vehicle, Self::Gun, Self::Ship, Self::Aircraft];

    pub fn word(self) -> &'static str {
        match self {
            Self::Troops => "troops",
            Self::Person => "person",
            Self::Creature => "creature",
            Self::Vehicle => "vehicle",
            Self::Gun => "gun",
            Self::Ship => "ship",
            Self::Aircraft => "aircraft",
        }
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.word() == word)
    }
}
