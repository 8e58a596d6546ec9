//! A deck as a sheet of cards to cut out.

use super::{spoken, words};
use crate::report::map::escaped;
use crate::rules::{Card, Rules, Value};
use crate::text::capitalised;

/// A deck in which no card has more characters than this gets the smaller size of card.
const FITS_A_SMALL_CARD: usize = 190;

pub(super) fn sheet(deck: &str, cards: &[Card], rules: &Rules) -> String {
    let deck = escaped(&words(deck));
    let length = |card: &Card| {
        card.name.len() + facts(card, rules).iter().map(|(name, says)| name.len() + says.len()).sum::<usize>()
    };
    let size = if cards.iter().all(|card| length(card) <= FITS_A_SMALL_CARD) { "small" } else { "large" };
    let faces: String = cards.iter().map(|card| face(&deck, card, rules).repeat(card.copies.into())).collect();
    let count: usize = cards.iter().map(|card| usize::from(card.copies)).sum();
    format!(
        "<section class=\"deck {size}\"><h2>The {deck} deck <small>{count} in all</small></h2>\n{faces}</section>\n"
    )
}

fn face(deck: &str, card: &Card, rules: &Rules) -> String {
    let fact = |(name, says): (String, String)| {
        format!("<div><dt>{}</dt><dd>{}</dd></div>", escaped(&capitalised(&name)), escaped(&says))
    };
    let facts: String = facts(card, rules).into_iter().map(fact).collect();
    let (id, name) = (escaped(&card.id), escaped(&capitalised(&words(card.label()))));
    format!("<div class=\"card\"><header><code>{id}</code>{deck}</header><h3>{name}</h3><dl>{facts}</dl></div>\n")
}

/// What a card says. A fact that names a row of a chart brings that row with it, to save looking it up.
fn facts(card: &Card, rules: &Rules) -> Vec<(String, String)> {
    let own = card.facts.iter().map(|(name, value)| (words(name), spoken(value)));
    let charts = || rules.charts.values().filter(|chart| chart.dice.is_none());
    let named = card.facts.values().filter_map(Value::as_text);
    let rows = named
        .filter_map(|name| charts().find_map(|chart| Some(chart.columns.iter().zip(&chart.row_named(name)?.cells))));
    let cells = rows.take(1).flatten().map(|(column, cell)| (words(column), spoken(cell)));
    own.chain(cells).filter(|(_, says)| !says.is_empty()).collect()
}
