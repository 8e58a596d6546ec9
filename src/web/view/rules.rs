//! The rules in force, to read at the table.

use serde_json::{Value, json};

use crate::report::Table;
use crate::report::kit::handbook;
use crate::rules::Rules;

pub(in crate::web) fn rules(rules: &Rules) -> Value {
    let lists = handbook::lists(rules).map(|(heading, items)| json!({ "heading": heading, "items": items }));
    let charts = rules.charts.iter().map(|(name, chart)| {
        let Table { caption, header, rows } = handbook::chart(name, chart);
        json!({ "caption": caption, "header": header, "rows": rows })
    });
    json!({
        "name": rules.name,
        "about": handbook::about(rules),
        "lists": lists.collect::<Value>(),
        "charts": charts.collect::<Value>(),
    })
}
