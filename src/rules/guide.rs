//! What a game tells a newcomer: how to begin, and the words for its commands and questions.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Pairs, Rules, Value};
use crate::text::{Id, excerpt};

/// In any text but `says`, `{name}` stands for that option or number.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Guide {
    /// How the game is won.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub goal: Vec<Passage>,
    /// What a player needs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fetch: Vec<Passage>,
    /// How to set the table up.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lay_out: Vec<Passage>,
    /// How a turn goes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub play: Vec<Passage>,
    /// The game's own words, each with its meaning.
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub terms: Pairs<String>,
    /// What the page calls tracks, stats, tags and phases.
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub names: Pairs<String>,
    /// What matters in each of a pack's phases.
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub phases: Pairs<String>,
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub commands: Pairs<CommandGuide>,
    /// By the key of each roll, card or question.
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub questions: Pairs<QuestionGuide>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields, expecting = "text, or a table with `text` and perhaps `when` and `set`")]
pub(crate) enum Passage {
    Always(String),
    Sometimes {
        text: String,
        /// It is shown only if each of these options has this value, or one of this list.
        #[serde(default, skip_serializing_if = "Pairs::is_empty")]
        when: Pairs<Value>,
        /// An option and a value, which the page offers a button to set.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        set: Option<(Id, Value)>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CommandGuide {
    /// What its button says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The command in words, as in `Move {unit}[ to {to}]`. A bracket is left out if its parameter is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub says: Option<String>,
    /// What it does, in place of `about`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// If it ends the game, the warning to give first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ends: Option<String>,
    /// Whether it is seldom wanted, and so kept behind "More".
    pub rare: bool,
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub params: Pairs<ParamGuide>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ParamGuide {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// What a number counts, for one and for several: `["inch", "inches"]`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counts: Option<(String, String)>,
    /// The labels of its words.
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub choices: Pairs<String>,
    /// Whether it is seldom wanted, and so kept behind "More". It must be optional.
    pub rare: bool,
    /// Whether it says where a unit goes. The page asks for one such, since a move with none loses the position.
    pub steers: bool,
    /// Whether it is a place on a grid, so that a tap goes to the nearest whole numbers.
    pub squares: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct QuestionGuide {
    /// The question, in place of the referee's own words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ask: Option<String>,
    /// Why it is asked, and what hangs on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// The labels of its answers.
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    pub answers: Pairs<String>,
}

impl Guide {
    /// For the guides that are part of the program, which a test reads.
    pub fn built_in(toml: &str) -> Self {
        toml::from_str(toml).expect("a built-in guide is sound")
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// This guide, with whatever `own` says in place of what it does.
    pub fn under(&self, own: &Self) -> Self {
        fn passages(base: &[Passage], own: &[Passage]) -> Vec<Passage> {
            if own.is_empty() { base } else { own }.to_vec()
        }
        fn pairs<V: Clone>(base: &Pairs<V>, own: &Pairs<V>) -> Pairs<V> {
            base.iter().chain(own.iter()).map(|(name, value)| (name.clone(), value.clone())).collect()
        }
        Self {
            goal: passages(&self.goal, &own.goal),
            fetch: passages(&self.fetch, &own.fetch),
            lay_out: passages(&self.lay_out, &own.lay_out),
            play: passages(&self.play, &own.play),
            terms: pairs(&self.terms, &own.terms),
            names: pairs(&self.names, &own.names),
            phases: pairs(&self.phases, &own.phases),
            commands: pairs(&self.commands, &own.commands),
            questions: pairs(&self.questions, &own.questions),
        }
    }

    pub fn param(&self, verb: &str, name: &str) -> Option<&ParamGuide> {
        self.commands.get(verb)?.params.get(name)
    }
}

impl Passage {
    pub fn text(&self) -> &str {
        let (Self::Always(text) | Self::Sometimes { text, .. }) = self;
        text
    }

    pub fn applies_to(&self, rules: &Rules) -> bool {
        let holds = |(name, wanted): (&Id, &Value)| {
            rules.options.get(name).is_some_and(|setting| wanted.as_list().contains(&setting.value))
        };
        match self {
            Self::Always(_) => true,
            Self::Sometimes { when, .. } => when.iter().all(holds),
        }
    }
}

/// The names that stand between braces.
pub(crate) fn blanks(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

/// The text, with each of its blanks that `value_of` knows filled in.
pub(crate) fn fill_blanks(text: &str, value_of: impl Fn(&str) -> Option<String>) -> String {
    let mut pieces = text.split('{');
    let opening = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(opening, |filled, piece| {
        match piece.split_once('}').and_then(|(name, rest)| Some((value_of(name)?, rest))) {
            Some((value, rest)) => filled + value.as_str() + rest,
            None => filled + "{" + piece,
        }
    })
}

impl Rules {
    /// An option, or the number at a path such as `morale.level`.
    pub fn figure(&self, name: &str) -> Option<String> {
        let figure = match self.options.get(name) {
            Some(setting) => setting.value.to_string(),
            None => {
                let mut path = name.split('.');
                let outermost = self.numbers.get(path.next()?)?;
                let found = path.try_fold(outermost, |within, step| within.get(step))?;
                found.as_i64().map(|number| number.to_string()).or_else(|| Some(excerpt(found.as_str()?).into()))?
            }
        };
        Some(excerpt(&figure).into_owned())
    }

    /// A text of the guide, with the figures in force.
    pub fn with_figures(&self, text: &str) -> String {
        fill_blanks(text, |name| self.figure(name))
    }
}
