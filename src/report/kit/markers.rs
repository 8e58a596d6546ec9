//! The units as markers to cut out, the face-down markers that stand in for the unseen, and loose counters.

use super::words;
use crate::report::map::{livery_of, side_class, side_symbol};
use crate::report::xml::escaped;
use crate::report::{HIDDEN, MARKER};
use crate::rules::Unit;
use crate::state::State;
use crate::text::capitalised;

pub(super) fn sheet(state: &State) -> String {
    let known = state.units.iter().filter(|unit| !unit.has(MARKER));
    let unseen = state.units.iter().filter(|unit| unit.has(MARKER) || unit.has(HIDDEN));
    let groups = [
        ("Unit markers", known.map(|unit| marker(state, unit, "", &face_up(unit))).collect::<String>()),
        ("Face-down markers", unseen.map(|unit| marker(state, unit, " unseen", "<b>?</b>")).collect()),
        (
            "Counters",
            state.rules.counters.iter().map(|(name, copies)| counter(name).repeat((*copies).into())).collect(),
        ),
    ];
    let section = |(title, markers): (&str, String)| match markers.is_empty() {
        true => markers,
        false => format!("<section class=\"markers\"><h2>{title}</h2>\n{markers}</section>\n"),
    };
    groups.map(section).concat()
}

fn marker(state: &State, unit: &Unit, class: &str, face: &str) -> String {
    let side = livery_of(state, unit);
    let (colour, symbol, id) = (side_class(side), side_symbol(side), escaped(&unit.id));
    format!(
        "<div class=\"marker {colour}{class}\"><header><svg viewBox=\"-12 -12 24 24\">{symbol}</svg>\
         <code>{id}</code></header>{face}</div>\n"
    )
}

fn counter(name: &str) -> String {
    format!("<div class=\"marker counter\"><b>{}</b></div>\n", escaped(&capitalised(&words(name))))
}

/// Its name and what it starts with, but for what the name already says.
fn face_up(unit: &Unit) -> String {
    let name = unit.name.to_lowercase();
    let traits = unit.traits.values().map(|value| words(value)).filter(|value| !name.contains(&value.to_lowercase()));
    let stats = unit.stats.iter().filter(|(_, value)| **value != 0);
    let stats = stats.map(|(stat, value)| format!("{}\u{a0}{value}", words(stat)));
    format!("<b>{}</b><p>{}</p>", escaped(&unit.name), escaped(&traits.chain(stats).collect::<Vec<_>>().join(", ")))
}
