//! The parts of events that exist for the storyteller.

use std::fmt::{self, Display};
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::rules::{Pairs, Value, stored_as_text};
use crate::text::Id;

/// The verb of a test taken with no dice. Its facts are `test`, what was tested, and `outcome`.
pub(crate) const TEST: &str = "test";
/// The moment in which something other than an action changes its actor. Its facts are `cause` and `remark`.
pub(crate) const BEFELL: &str = "befell";
/// The fact that lists all who take part in a joint action. Each has a beat, and the first's has the other facts.
pub(crate) const JOINT: &str = "joint";

/// Who did what to whom.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Beat {
    /// A verb, or the game's key for the moment.
    pub what: Id,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actor: Option<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Id>,
    /// Anything else worth telling, such as `hits` out of `dice`, or `range`.
    #[serde(default, skip_serializing_if = "Pairs::is_empty")]
    pub facts: Pairs<Value>,
}

impl Beat {
    pub fn new(what: impl Into<Id>) -> Self {
        Self { what: what.into(), ..Self::default() }
    }

    pub fn by(self, actor: &Id) -> Self {
        Self { actor: Some(actor.clone()), ..self }
    }

    pub fn at(self, target: &Id) -> Self {
        Self { target: Some(target.clone()), ..self }
    }

    pub fn with(mut self, fact: &'static str, value: impl Into<Value>) -> Self {
        self.facts.set(&Id::new_static(fact), value.into());
        self
    }

    /// The actors of a joint action after the first.
    pub fn partners(&self) -> impl Iterator<Item = &str> {
        self.facts.get(JOINT).into_iter().flat_map(Value::as_list).skip(1).filter_map(Value::as_text)
    }

    /// Its actor, and any partners.
    pub fn actors(&self) -> impl Iterator<Item = &str> {
        self.actor.as_deref().into_iter().chain(self.partners())
    }

    /// What was tested, which may be empty, and the outcome, if it is a test taken with no dice.
    pub fn as_test(&self) -> Option<(&str, &str)> {
        let text = |fact| self.facts.get(fact).and_then(Value::as_text);
        Some((text(TEST).unwrap_or_default(), text("outcome").filter(|_| self.what == TEST)?))
    }

    /// Whether it only adds its actor to the joint action before it.
    pub fn joins_in(&self) -> bool {
        self.partners().any(|partner| self.actor.as_deref() == Some(partner))
    }

    pub fn is_miss(&self) -> bool {
        self.facts.get("hits").and_then(Value::as_number) == Some(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Topic {
    Title,
    Scenario,
    Ruleset,
    Intro,
    Objective,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Edit {
    Heading,
    Retell,
    Omit,
    Highlight,
    /// Takes back the earlier edits.
    Restore,
}

/// A stretch of play. A correction that strikes one of these entries puts the one before in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Extent {
    /// The entry before `first`, which stays outside even if `first` is struck.
    pub after: EntryId,
    pub first: EntryId,
    pub last: EntryId,
}

/// A moment of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Anchor {
    Entry(EntryId),
    /// The end of this turn.
    Turn(u32),
}

/// An entry's name for good, unlike its number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct EntryId(pub u64);

stored_as_text!(EntryId, "Sixteen random hex digits.");

impl Display for EntryId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for EntryId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        u64::from_str_radix(text, 16).map(Self).map_err(|_| Error::input("an id is sixteen hex digits"))
    }
}
