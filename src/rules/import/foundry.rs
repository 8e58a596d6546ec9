//! Foundry VTT's RollTable JSON, in its old and new layouts.

use regex_lite::Captures;
use serde_json::Value as Json;

use super::html::{unescaped, without_html};
use super::sheet::tidy;
use super::table::{RawRow, RawTable, check_rows};
use super::{range, size};
use crate::error::{Error, Result};
use crate::rules::Span;

/// One table, a list of them, or one on each line as in a compendium.
pub(super) fn tables(documents: &[Json]) -> Vec<Result<RawTable>> {
    let each = documents.iter().flat_map(|json| json.as_array().map_or(std::slice::from_ref(json), Vec::as_slice));
    each.map(table).collect()
}

fn table(json: &Json) -> Result<RawTable> {
    let export = "in Foundry, right-click the table and choose Export Data";
    let Some(results) = json["results"].as_array() else {
        let error = Error::input("this JSON is no army list that wardiary knows, and no Foundry RollTable");
        return Err(error.with_detail("a RollTable has `results`").with_hint(export));
    };
    if results.iter().any(|result| !result.is_object()) {
        return Err(Error::input("the file holds only the ids of its results, not their text").with_hint(export));
    }
    check_rows(results.len())?;
    let fields = results.iter().chain([json]).filter_map(Json::as_object).flat_map(|object| object.iter());
    let mut texts = fields.filter(|(name, _)| ["name", "text", "description", "formula"].contains(&name.as_str()));
    texts.try_for_each(|(_, text)| size::check_piece(text.as_str().unwrap_or_default()))?;
    let mut raw_table = RawTable { title: words(&json["name"]), has_ranges: true, ..RawTable::default() };
    let formula = words(&json["formula"]);
    raw_table.stated = formula.parse().ok();
    if raw_table.stated.is_none() && !formula.is_empty() {
        raw_table.notes.push(format!("The formula `{formula}` cannot be rolled here."));
    }
    if json["replacement"] == false {
        raw_table
            .notes
            .push("Warning: in Foundry each result can be drawn only once. Here it can come up again.".to_owned());
    }
    let mut next = 1;
    for (result, number) in results.iter().zip(1..) {
        let unreadable = || Error::input(format_args!("result {number} has the range {}", result["range"]));
        let (low, high) = match result["range"].as_array().map(Vec::as_slice) {
            Some([low, high]) => {
                whole(low).zip(whole(high)).filter(|(low, high)| low <= high).ok_or_else(unreadable)?
            }
            None if result["range"].is_null() => (next, next + whole(&result["weight"]).unwrap_or(1).max(1) - 1),
            _ => return Err(unreadable()),
        };
        next = high + 1;
        let mut parts: Vec<String> = ["name", "text", "description"].map(|field| words(&result[field])).into();
        parts.retain(|part| !part.is_empty());
        parts.dedup();
        raw_table.rows.push(RawRow { roll: Span::between(low, high), cells: vec![parts.join(": ")] });
    }
    raw_table.rows.sort_by_key(RawRow::lowest);
    Ok(raw_table)
}

fn whole(json: &Json) -> Option<i64> {
    json.as_str().map_or_else(|| range::number(&json.to_string()), range::number)
}

/// The plain text of a field that may hold HTML, links such as `@UUID[Actor.x]{Sniper}`, and rolls such as `[[/r 1d4]]`.
fn words(json: &Json) -> String {
    let text = without_html(json.as_str().unwrap_or_default());
    let text = pattern!(r"(?:@\w+\[[^\]]*\]|\[\[[^{}]*?\]\])\{([^}]*)\}").replace_all(&text, |found: &Captures| {
        // A roll with no label of its own may come before the one that has.
        let before = found[0].rfind("[[").filter(|_| found[0].starts_with("[[")).unwrap_or_default();
        format!("{}{}", &found[0][..before], &found[1])
    });
    let text = pattern!(r"@\w+\[(?:[^\]]*\.)?([^\]]*)\]").replace_all(&text, "$1");
    tidy(&unescaped(&pattern!(r"\[\[(?:/\w+ )?(.*?)\]\]").replace_all(&text, "$1")))
}
