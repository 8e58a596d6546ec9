//! The rules in force, to read at the table.

use schemars::JsonSchema;
use serde::Serialize;

use super::TableView;
use crate::referee::{Position, Wording, without_typing};
use crate::report::kit::{handbook, primer};
use crate::text::Id;

#[derive(Serialize, JsonSchema)]
pub(crate) struct RulesView {
    name: String,
    about: String,
    lists: Vec<RuleList>,
    charts: Vec<TableView>,
    /// What a newcomer needs, for the options in force.
    guide: Vec<ChapterView>,
    /// The game's own words.
    terms: Vec<TermView>,
}

#[derive(Serialize, JsonSchema)]
struct RuleList {
    heading: &'static str,
    items: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct ChapterView {
    /// `goal`, `fetch`, `lay_out` or `play`.
    id: &'static str,
    heading: &'static str,
    items: Vec<PassageView>,
}

#[derive(Serialize, JsonSchema)]
struct PassageView {
    text: String,
    /// The line that does what the text recommends.
    line: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct TermView {
    term: Id,
    meaning: String,
}

impl RulesView {
    pub fn of(position: &Position) -> Self {
        let rules = &position.state().rules;
        let Wording { guide, .. } = Wording::of(position.game().ok().map(|game| &**game), position.state());
        let passage = |primer::Item { text, set }| PassageView {
            text: without_typing(&text),
            line: set.map(|(option, value)| format!("option {option} {value}")),
        };
        let chapter = |primer::Chapter { id, heading, items }| ChapterView {
            id,
            heading,
            items: items.into_iter().map(passage).filter(|own| !own.text.is_empty()).collect(),
        };
        Self {
            name: rules.name.clone(),
            about: handbook::about(rules),
            lists: handbook::lists(rules).map(|(heading, items)| RuleList { heading, items: items.clone() }).collect(),
            charts: rules.charts.iter().map(|(name, chart)| handbook::chart(name, chart).into()).collect(),
            guide: primer::chapters(&guide, rules).into_iter().map(chapter).collect(),
            terms: primer::terms(&guide, rules).into_iter().map(|(term, meaning)| TermView { term, meaning }).collect(),
        }
    }
}
