//! An option of a game, and the values that it allows.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Fault, Value};
use crate::error::{Error, Result};
use crate::text::{self, Id, excerpt};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setting {
    pub value: Value,
    /// The words allowed, if the value is a word.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Id>,
    /// The lowest and highest allowed, if the value is a number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<(i64, i64)>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub about: String,
}

impl Setting {
    pub(super) fn set(&mut self, name: &str, typed: &str) -> Result<()> {
        let refusal = || {
            Error::input(format_args!("option `{name}` cannot be `{}`", excerpt(typed)))
                .with_hint(format_args!("it takes {}", self.allowed()))
        };
        self.value = match self.value {
            Value::Number(_) => {
                typed.parse().ok().map(Value::Number).filter(|own| self.allows(own)).ok_or_else(refusal)?
            }
            Value::Flag(_) => match text::candidates(typed, ["yes", "true", "on", "no", "false", "off"])[..] {
                [word] => Value::Flag(matches!(word, "yes" | "true" | "on")),
                _ => return Err(refusal()),
            },
            _ if self.choices.is_empty() => typed.into(),
            _ => match text::candidates(typed, self.choices.iter().map(Id::as_str))[..] {
                [choice] => choice.into(),
                _ => return Err(refusal()),
            },
        };
        Ok(())
    }

    /// Why this option cannot have `value`.
    pub fn fault(&self, name: &str, value: &Value) -> Option<Fault> {
        let text = format_args!("option `{name}` cannot be `{value}`: it takes {}", self.allowed());
        (!self.allows(value)).then(|| Fault::new(format_args!("options.{name}.value"), text))
    }

    fn allows(&self, value: &Value) -> bool {
        let (low, high) = self.range.unwrap_or((i32::MIN.into(), i32::MAX.into()));
        match (value, &self.value) {
            (Value::Number(number), Value::Number(_)) => (low..=high).contains(number),
            (Value::Text(word), Value::Text(_)) => self.choices.is_empty() || self.choices.contains(word),
            (value, own) => std::mem::discriminant(value) == std::mem::discriminant(own),
        }
    }

    /// What may be typed, in words.
    pub fn allowed(&self) -> String {
        match (&self.value, self.range) {
            (Value::Number(_), Some((low, high))) => format!("{low} to {high}"),
            (Value::Number(_), None) => "a whole number".to_owned(),
            (Value::Flag(_), _) => "yes or no".to_owned(),
            _ if self.choices.is_empty() => "any text".to_owned(),
            _ => text::list(&self.choices, "or"),
        }
    }
}
