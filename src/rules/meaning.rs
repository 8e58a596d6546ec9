//! What the stats and tags of any game can mean.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a stat or tag stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Meaning {
    /// Strength: a fall is a loss.
    Losses,
    /// Harm: more is worse.
    Bad,
    /// More is better, but a fall costs no lives.
    Good,
    /// Gone at the turn's end.
    Clears,
}

impl Meaning {
    pub const ALL: [Self; 4] = [Self::Losses, Self::Bad, Self::Good, Self::Clears];

    /// As it is typed, and written in rules.
    pub fn word(self) -> &'static str {
        match self {
            Self::Losses => "losses",
            Self::Bad => "bad",
            Self::Good => "good",
            Self::Clears => "clears",
        }
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|meaning| meaning.word() == word)
    }
}
