//! The rules in force, to read at the table.

use schemars::JsonSchema;
use serde::Serialize;

use super::TableView;
use crate::report::kit::handbook;
use crate::rules::Rules;

#[derive(Serialize, JsonSchema)]
pub(crate) struct RulesView {
    name: String,
    about: String,
    lists: Vec<RuleList>,
    charts: Vec<TableView>,
}

#[derive(Serialize, JsonSchema)]
struct RuleList {
    heading: &'static str,
    items: Vec<String>,
}

impl RulesView {
    pub fn of(rules: &Rules) -> Self {
        Self {
            name: rules.name.clone(),
            about: handbook::about(rules),
            lists: handbook::lists(rules).map(|(heading, items)| RuleList { heading, items: items.clone() }).collect(),
            charts: rules.charts.iter().map(|(name, chart)| handbook::chart(name, chart).into()).collect(),
        }
    }
}
