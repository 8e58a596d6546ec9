//! A question, with all that is needed to show it and to read its answer without the rules.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::is_false;
use crate::dice::Dice;
use crate::rules::Value;
use crate::text::Id;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum QuestionKind {
    #[default]
    Roll,
    Card,
    /// The player's decision.
    Choice,
    /// What only the table knows.
    Observation,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Question {
    pub kind: QuestionKind,
    /// Stable from release to release, unlike the text.
    pub key: Id,
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actor: Option<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub dice: Option<Dice>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deck: Option<Id>,
    /// The face-down card that is being turned. Without one, it is the top card.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slot: Option<Id>,
    /// The words that answer it. For a roll, the outcomes that may stand in for the dice.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<Id>,
    /// Whether the answer is a list of the options, perhaps `none`.
    #[serde(default, skip_serializing_if = "is_false")]
    pub many: bool,
    /// The lowest and highest number that answers it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<(i64, i64)>,
    /// What `ok` answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub default: Option<Value>,
}

impl Question {
    /// Whether two questions ask the same thing, however they are worded.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.kind, &self.key, &self.actor, &self.target) == (other.kind, &other.key, &other.actor, &other.target)
    }

    /// The text, with the answers that it takes and its default.
    pub fn prompt(&self) -> String {
        const MOST_LISTED: usize = 8;
        let allowed = match (self.kind, self.range) {
            (QuestionKind::Roll | QuestionKind::Card, _) => String::new(),
            (_, Some((low, high))) if high.saturating_sub(low) < 20 => format!(" ({low}-{high})"),
            _ if self.options.is_empty() || self.options.len() > MOST_LISTED => String::new(),
            _ if self.many => format!(" (any of {}, or none)", self.options.join(" ")),
            _ => format!(" ({})", self.options.join("/")),
        };
        let default = self.default.as_ref().map(|value| format!(" [{value}]")).unwrap_or_default();
        format!("{}{allowed}{default}", self.text)
    }

    /// What is awaited, in a word or two for the prompt: "d10", "avoid/overpower".
    pub fn awaited(&self) -> String {
        match (self.kind, &self.dice) {
            (QuestionKind::Roll, Some(dice)) => {
                dice.as_hits().map_or_else(|| dice.to_string(), |(pool, _)| format!("{pool} or hits"))
            }
            (QuestionKind::Card, _) => "card".to_owned(),
            _ if !self.many && (2..=3).contains(&self.options.len()) => self.options.join("/"),
            _ => self.key.replace('_', " "),
        }
    }
}
