//! The parts of the rules that only a pack has: its turn, its commands and where its script came from.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Pairs, Rules, Unit, Value};
use crate::text::Id;

/// The trait that names a unit's type.
pub(crate) const TYPE: &str = "type";

/// Where a pack was read from, so that an error in its script can give the line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Origin {
    /// The file's name, without its folder.
    pub file: String,
    /// How many of its lines come before the script's first.
    pub lines_before_script: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Turn {
    /// In order. `next` steps through them.
    pub phases: Vec<Id>,
    /// Whether each side in turn plays all the phases. Otherwise the sides share them.
    pub alternate: bool,
}

/// A command, which the script's function of the same name carries out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Procedure {
    pub about: Id,
    /// Its parameters, in order: `own`, `enemy`, `unit`, `room`, `word`, `number`, `1-6`, `this|that`, `flag`,
    /// `modifier` or `point`. A `?` after one makes it optional, and `...` lets it repeat.
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub takes: Pairs<Id>,
    /// The phase that it belongs to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<Id>,
    /// Whether each unit may do it only once a phase.
    pub once: bool,
    /// What reports and maps call it, such as `fire` or `assault`. By default, its own name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub story: Option<Id>,
}

/// A table of its own, so that it can come last in the file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Script")]
pub(crate) struct RhaiSource {
    /// The functions, in Rhai.
    pub rhai: String,
}

impl RhaiSource {
    pub fn is_empty(&self) -> bool {
        self.rhai.is_empty()
    }
}

impl Rules {
    /// Gives a unit whatever its type has and it lacks.
    pub fn equip(&self, unit: &mut Unit) {
        let kind = unit.traits.get(TYPE).and_then(|kind| self.types.get(kind));
        for (name, value) in kind.into_iter().flat_map(Pairs::iter) {
            match value {
                _ if unit.stats.get(name).is_some() || unit.traits.get(name).is_some() || unit.has(name) => {}
                Value::Number(number) => unit.stats.set(name, *number),
                Value::Flag(true) => unit.tags.push(name.clone()),
                Value::Flag(false) => {}
                words => unit.traits.set(name, words.to_string().into()),
            }
        }
    }
}
