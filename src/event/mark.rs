//! What the player draws on a photo.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::rules::PhotoPoint;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Mark {
    Arrow {
        from: PhotoPoint,
        to: PhotoPoint,
        ink: Ink,
    },
    /// Words, centred on a point.
    Label {
        at: PhotoPoint,
        text: String,
        ink: Ink,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ink {
    Yellow,
    Red,
    Blue,
    White,
}

impl Ink {
    pub const ALL: [Self; 4] = [Self::Yellow, Self::Red, Self::Blue, Self::White];

    pub fn word(self) -> &'static str {
        match self {
            Self::Yellow => "yellow",
            Self::Red => "red",
            Self::Blue => "blue",
            Self::White => "white",
        }
    }
}

impl Mark {
    const MOST: usize = 40;
    const LONGEST_LABEL: usize = 40;

    pub fn text(&self) -> Option<&str> {
        if let Self::Label { text, .. } = self { Some(text) } else { None }
    }

    /// Refuses what could not be drawn on one photo.
    pub fn check_all(marks: &[Self]) -> Result<()> {
        if marks.len() > Self::MOST {
            return Err(Error::input(format_args!("a photo can have at most {} arrows and labels", Self::MOST)));
        }
        marks.iter().try_for_each(|mark| match mark {
            Self::Arrow { from, to, .. } if from == to => Err(Error::input("an arrow cannot end where it begins")),
            Self::Label { text, .. } if !(1..=Self::LONGEST_LABEL).contains(&text.trim().chars().count()) => {
                Err(Error::input(format_args!("a label takes from 1 to {} letters", Self::LONGEST_LABEL)))
            }
            _ => Ok(()),
        })
    }
}
