//! Rules as data: options, numbers, charts, decks and scenarios. Knows nothing of journals.

mod board;
mod cards;
mod chart;
mod check;
mod file;
mod geometry;
mod guide;
mod hex;
pub(crate) mod import;
mod lookup;
mod meaning;
mod pack;
mod pairs;
mod photo;
mod points;
mod scenario;
mod setting;
mod span;
mod value;
mod wounds;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub(crate) use board::{Board, Place, Room, Shape, Terrain, is_same_name};
pub(crate) use cards::{Card, spell_suits, standard_deck};
pub(crate) use chart::{Chart, Row};
pub(crate) use file::{Fault, RulesFile, Spot, schema};
pub(crate) use geometry::{Length, Measure, Point};
pub(crate) use guide::{CommandGuide, Guide, Passage, blanks, fill_blanks};
pub(crate) use hex::{Hex, HexGrid};
pub(crate) use meaning::Meaning;
pub(crate) use pack::{Origin, Procedure, RhaiSource, TYPE, Turn};
pub(crate) use pairs::Pairs;
pub(crate) use photo::{PhotoPoint, TablePhoto};
pub(crate) use points::{POINTS_STATS, Points};
pub(crate) use scenario::{Scenario, Side, Slot, Unit};
pub(crate) use setting::Setting;
pub(crate) use span::Span;
pub(crate) use value::Value;
pub(crate) use wounds::{MODELS, UNKNOWN, WOUNDS, WOUNDS_EACH};

use crate::error::{Error, Result};
use crate::text::{self, Id};

/// The option that picks a scenario. Its value `none` leaves the table bare.
pub(crate) const SCENARIO: &str = "scenario";

/// The largest number that a player can type or import, which keeps the rules' sums in range.
pub(crate) const LARGEST: i64 = 1_000_000_000;
/// In one deck.
pub(crate) const MOST_CARDS: usize = 2000;
/// In one scenario or roster.
const MOST_UNITS: usize = 1000;

/// Everything about a game that is not a procedure.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rules {
    /// The id of the game whose procedures read these rules.
    pub game: Id,
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub about: String,
    /// Where the game was published.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub source: String,
    /// The published rules, in brief.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub published: Vec<String>,
    /// Readings of the source where it is unclear.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rulings: Vec<String>,
    /// Rules that the source lacks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub house: Vec<String>,
    /// What a newcomer is told. It is laid over a built-in game's own.
    #[serde(skip_serializing_if = "Guide::is_empty")]
    pub guide: Guide,
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub options: Pairs<Setting>,
    /// The game's own figures, in whatever shape its procedures read.
    #[serde(skip_serializing_if = "serde_json::Map::is_empty")]
    pub numbers: serde_json::Map<String, serde_json::Value>,
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub charts: Pairs<Chart>,
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub decks: Pairs<Vec<Card>>,
    /// For a deck whose facts are lists, the headings that its printed cards set them under.
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub card_columns: Pairs<Vec<Id>>,
    /// Loose counters for the printed page, and how many of each.
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub counters: Pairs<u8>,
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub scenarios: Pairs<Scenario>,
    /// Phrases for reports, as the text of a phrases file. They are laid over the game's own.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub phrases: String,
    /// What a unit of each `type` starts with: numbers are stats, words are traits, and `true` is a tag.
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub types: Pairs<Pairs<Value>>,
    /// What stats and tags mean: `losses`, `bad`, `good` or `clears`, or two of them, as in `bad clears`.
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub stats: Pairs<Id>,
    /// Present if the game is a pack, whose procedures are in the fields that follow.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pack: Option<Origin>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<Turn>,
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub commands: Pairs<Procedure>,
    /// What the script's `policy` does and assumes. It is printed with any odds.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub policy: String,
    #[serde(skip_serializing_if = "RhaiSource::is_empty")]
    pub script: RhaiSource,
}

impl Rules {
    pub fn from_toml(text: &str) -> Result<Self> {
        toml::from_str(text).map_err(|cause| Error::input("cannot read the rules").with_detail(cause))
    }

    /// Changes an option, as in `--set moves=30`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<Id> {
        let name = Id::new(text::resolve("option", name, self.options.names())?);
        self.options.get_mut(&name).map_or(Ok(()), |setting| setting.set(&name, value))?;
        Ok(name)
    }

    /// The options' values, as a game's own type.
    pub fn options_as<T: DeserializeOwned>(&self) -> Result<T> {
        let values = self.options.iter().map(|(name, setting)| (name.to_string(), setting.value.to_json()));
        typed("options", values.collect())
    }

    /// The numbers, as a game's own type.
    pub fn numbers_as<T: DeserializeOwned>(&self) -> Result<T> {
        typed("numbers", self.numbers.clone())
    }

    pub fn chart(&self, name: &str) -> Result<&Chart> {
        self.charts.get(name).ok_or_else(|| Error::input(format_args!("the rules have no chart `{name}`")))
    }

    pub fn deck(&self, name: &str) -> Result<&[Card]> {
        let deck = self.decks.get(name).map(Vec::as_slice);
        deck.ok_or_else(|| Error::input(format_args!("the rules have no deck `{name}`")))
    }

    /// The scenario that the options pick, or the first if they are silent.
    pub fn scenario(&self) -> Option<&Scenario> {
        let holds = |(name, value): (&Id, &Value)| self.options.get(name).is_some_and(|own| own.value == *value);
        let special = self.scenarios.values().find(|own| !own.when.is_empty() && own.when.iter().all(holds));
        match self.options.get(SCENARIO) {
            _ if special.is_some() => special,
            Some(setting) => self.scenarios.get(setting.value.as_text()?),
            None => self.scenarios.values().next(),
        }
    }
}

fn typed<T: DeserializeOwned>(what: &str, values: serde_json::Map<String, serde_json::Value>) -> Result<T> {
    serde_json::from_value(values.into())
        .map_err(|cause| Error::input(format_args!("the rules' {what} are wrong: {cause}")))
}

/// Gives a type that has `Display` and `FromStr` the same spelling in JSON and TOML.
macro_rules! stored_as_text {
    ($type:ident, $description:literal) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = $crate::text::Id::deserialize(deserializer)?;
                text.parse().map_err(|error: $crate::error::Error| serde::de::Error::custom(error.message()))
            }
        }

        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "description": $description })
            }
        }
    };
}
pub(crate) use stored_as_text;
