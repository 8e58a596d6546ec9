//! A game's kit: one page of HTML to print and cut out, with its rules, charts, map, markers and cards.
//! Knows no game by name.

mod cards;
pub(crate) mod handbook;
mod markers;
pub(crate) mod primer;
#[cfg(test)]
mod tests;

use super::map::{Map, Stretch};
use crate::event::Topic;
use crate::referee::CommandSpec;
use crate::report::xml::escaped;
use crate::rules::{Chart, Rules, Value};
use crate::state::State;

const STYLE: &str = include_str!("kit.css");

/// The kit for a game that has just been set up.
pub(crate) fn page(state: &State, commands: &[CommandSpec]) -> String {
    let rules = &state.rules;
    let title = escaped(if rules.name.is_empty() { &rules.game } else { &rules.name });
    let about = escaped(&handbook::about(rules));
    let charts: String = rules.charts.iter().map(|(name, own)| chart(name, own)).collect();
    let decks: String = state.decks.iter().map(|(name, deck)| cards::sheet(name, &deck.cards, rules)).collect();
    let body = [rule_lists(rules), typing(commands), charts, set_up(state), markers::sheet(state), decks].join("\n");
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>{title}</title>\n\
         <style>\n{STYLE}{}</style>\n</head>\n<body>\n<h1>{title}</h1>\n<p class=\"about\">{about}</p>\n\
         <p class=\"on-screen\">Print this page at full size, on A4 or Letter, and cut along the dashed lines.</p>\n\
         {body}\n</body>\n</html>\n",
        super::map::STYLE
    )
}

fn rule_lists(rules: &Rules) -> String {
    let list = |(title, items): (&str, &Vec<String>)| {
        let items: String = items.iter().map(|item| format!("<li>{}</li>\n", with_code(item))).collect();
        format!("<h2>{title}</h2>\n<ul>\n{items}</ul>\n")
    };
    format!("<div class=\"rules\">\n{}</div>", handbook::lists(rules).map(list).collect::<String>())
}

fn typing(commands: &[CommandSpec]) -> String {
    let row = |spec: &CommandSpec| {
        format!("<tr><td><code>{}</code></td><td>{}</td></tr>\n", escaped(&spec.usage()), with_code(&spec.about))
    };
    let rows: String = commands.iter().map(row).collect();
    if rows.is_empty() {
        rows
    } else {
        format!("<section class=\"chart\"><h2>What to type</h2>\n<table>\n{rows}</table></section>")
    }
}

fn chart(name: &str, chart: &Chart) -> String {
    let table = handbook::chart(name, chart);
    let line = |cells: &[String], labels: usize| {
        let cell = |(place, text): (usize, &String)| {
            format!("<{0}>{1}</{0}>", if place < labels { "th" } else { "td" }, escaped(text))
        };
        format!("<tr>{}</tr>\n", cells.iter().enumerate().map(cell).collect::<String>())
    };
    let (title, head) = (escaped(&table.caption), line(&table.header, table.header.len()));
    let rows: String = table.rows.iter().map(|row| line(row, table.header.len() - chart.columns.len())).collect();
    format!(
        "<section class=\"chart\"><h2>{title}</h2>\n<table><thead>{head}</thead>\n<tbody>\n{rows}</tbody></table></section>\n"
    )
}

/// The scenario, each side's aim and the map.
fn set_up(state: &State) -> String {
    let Some(name) = state.briefing(Topic::Scenario, None) else { return String::new() };
    let intro = escaped(state.briefing(Topic::Intro, None).unwrap_or_default());
    let aims = state.sides.iter().filter_map(|side| {
        let aim = state.briefing(Topic::Objective, Some(&side.id))?;
        Some(format!("<li><b>{}:</b> {}</li>\n", escaped(&side.name), escaped(aim)))
    });
    let tracks = state.tracks.iter().filter(|(_, value)| **value != 0);
    let tracks: Vec<_> = tracks.map(|(name, value)| format!("<code>{}</code> {value}", escaped(name))).collect();
    let tracks = (!tracks.is_empty()).then(|| format!("<li><b>Tracks:</b> {}</li>\n", tracks.join(", ")));
    let map = Map::draw(state, &Stretch::default()).map(|map| map.svg("")).unwrap_or_default();
    let (name, aims) = (escaped(name), aims.chain(tracks).collect::<String>());
    format!("<section class=\"set-up\"><h2>Set-up: {name}</h2>\n<p>{intro}</p>\n<ul>\n{aims}</ul>\n{map}</section>")
}

/// Text as HTML, with what stands between backticks set as something to type.
fn with_code(text: &str) -> String {
    let is_balanced = text.matches('`').count().is_multiple_of(2);
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => escaped(part),
        _ => format!("<code>{}</code>", escaped(part)),
    };
    if is_balanced { text.split('`').enumerate().map(part).collect() } else { escaped(text) }
}

fn words(key: &str) -> String {
    key.replace('_', " ")
}

/// A value as it is read, and not as it is typed.
fn spoken(value: &Value) -> String {
    match value {
        Value::List(items) if !items.is_empty() => {
            let is_nested = items.iter().any(|item| matches!(item, Value::List(_)));
            items.iter().map(spoken).collect::<Vec<_>>().join(if is_nested { "; " } else { ", " })
        }
        other => words(&other.to_string()),
    }
}
