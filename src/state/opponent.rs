//! The side that wardiary plays, and how well.

use super::State;
use crate::rules::Value;
use crate::text::Id;

/// In the referee's memory. It has a space so that no game's own key can be the same.
const KEY: &str = "solo opponent";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Level {
    Easy,
    Normal,
    #[default]
    Hard,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Opponent {
    pub side: Id,
    pub level: Level,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub fn word(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.word() == word)
    }
}

impl Opponent {
    pub const KEY: Id = Id::new_static(KEY);

    /// As the referee remembers it.
    pub fn to_value(&self) -> Value {
        Value::Text(format!("{} {}", self.side, self.level.word()).into())
    }
}

impl State {
    pub fn opponent(&self) -> Option<Opponent> {
        let (side, level) = self.memory.get(KEY)?.as_text()?.rsplit_once(' ')?;
        Some(Opponent { side: side.into(), level: Level::named(level)? })
    }
}
