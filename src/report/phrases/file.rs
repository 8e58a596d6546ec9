//! A phrases file, as it is written. docs/phrases.md is its manual.

use std::fmt;

use serde::Deserialize;

use crate::rules::Pairs;
use crate::text::{Id, excerpt};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::report) struct File {
    pub report: Settings,
    /// Pieces of template that this file uses again and again.
    pub terms: Pairs<String>,
    pub labels: Pairs<String>,
    pub names: Pairs<NameHint>,
    pub stats: Pairs<Stat>,
    pub conditions: Pairs<Condition>,
    pub verbs: Pairs<Verb>,
    pub beat: Vec<BeatRule>,
    pub line: Vec<Phrase>,
    pub heading: Vec<Phrase>,
    pub gist: Vec<Phrase>,
}

impl File {
    /// A wording with this file's terms put in.
    pub fn spelt_out(&self, wording: &str) -> String {
        self.pieces(wording).collect()
    }

    /// The same, not yet joined.
    pub(super) fn pieces<'a>(&'a self, wording: &'a str) -> impl Iterator<Item = &'a str> {
        wording.split_inclusive("}}").flat_map(|piece| {
            let term = piece.strip_suffix(" }}").and_then(|rest| rest.rsplit_once("{{ "));
            let term = term.and_then(|(before, name)| Some([before, self.terms.get(name)?.as_str()]));
            term.unwrap_or([piece, ""])
        })
    }
}

/// A `when` as a template, which prints something if it holds.
pub(in crate::report) fn as_template(when: &str) -> String {
    format!("{{% if {when} %}}y{{% endif %}}")
}

/// Which phrase or rule of a file something is in. It prints as "the line on `fire`".
#[derive(Clone)]
pub(in crate::report) struct Place {
    /// As in "line.3".
    pub path: String,
    table: &'static str,
    on: String,
}

impl Place {
    pub fn new(table: &'static str, index: usize, on: &[String]) -> Self {
        Self { path: format!("{table}.{index}"), table, on: on.first().cloned().unwrap_or_default() }
    }

    pub fn of_term(name: &str) -> Self {
        Self { path: "terms".to_owned(), table: "term", on: name.to_owned() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let on = if self.table == "term" { "" } else { " on" };
        write!(f, "the {}{on} `{}`", self.table, excerpt(&self.on))
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::report) struct Settings {
    pub episodes: Option<usize>,
    pub budget: Option<usize>,
    pub tell_rolls: Option<bool>,
    pub regroup: Option<bool>,
    pub ignore: Vec<Id>,
    pub apart: Vec<Id>,
    pub forces: Option<Vec<Id>>,
    pub bill: Option<Vec<Id>>,
    pub parts: Option<Vec<crate::report::Part>>,
}

/// How a unit, side or place is spoken of, where the guess from its name would be wrong.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::report) struct NameHint {
    pub full: Option<String>,
    pub short: Option<String>,
    pub pronoun: Option<String>,
    pub adjective: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::report) struct Stat {
    pub one: Option<String>,
    pub many: Option<String>,
    pub label: Option<String>,
    /// What each point of change adds to a moment's weight.
    pub weight: Option<u16>,
}

/// A tag, or a way of leaving play.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::report) struct Condition {
    /// Follows "left it", as in "pinned down".
    pub state: Option<String>,
    /// Follows the unit's name, as in "broke".
    pub did: Option<String>,
    pub weight: Option<u16>,
    /// It is no misfortune.
    pub benign: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::report) struct Verb {
    pub kind: Id,
    /// In the past tense, with no target.
    #[serde(default)]
    pub did: Words,
    /// In the past tense, before a target.
    #[serde(default)]
    pub at: Words,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::report) struct BeatRule {
    pub on: Words,
    pub when: Option<String>,
    pub weight: Option<u16>,
    pub opens: Option<bool>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::report) struct Phrase {
    pub on: Words,
    pub when: Option<String>,
    #[serde(default)]
    pub with: Words,
    pub gather: Option<Gather>,
    #[serde(default)]
    pub once: bool,
    pub say: Words,
}

/// What moments must share, besides their phrase, to be told in one sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::report) enum Gather {
    All,
    Side,
    Actor,
    Target,
    /// The same two units, either way round.
    Pair,
    /// All the rest of the first one's passage, whatever they are.
    Passage,
}

/// One piece of text, or a list of them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "OneOrMore")]
pub(in crate::report) struct Words(pub Vec<String>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "text, or a list of texts")]
enum OneOrMore {
    One(String),
    More(Vec<String>),
}

impl From<OneOrMore> for Words {
    fn from(words: OneOrMore) -> Self {
        Self(match words {
            OneOrMore::One(word) => vec![word],
            OneOrMore::More(words) => words,
        })
    }
}
