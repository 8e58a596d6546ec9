//! A deck as a sheet of cards to cut out.

use super::{spoken, words};
use crate::report::xml::escaped;
use crate::rules::{Card, Rules, Value};
use crate::text::{Id, capitalised};

/// A size of card, with the room inside it in letters and in lines of the usual type. It follows kit.css.
struct Size {
    class: &'static str,
    letters: usize,
    lines: usize,
}

const SMALL: Size = Size { class: "small", letters: 26, lines: 10 };
const LARGE: Size = Size { class: "large", letters: 36, lines: 14 };

/// What is printed on a card.
struct Face<'a> {
    card: &'a Card,
    /// Empty if the id says it all.
    title: String,
    facts: Vec<(String, String)>,
    /// The facts that are lists, if the deck names their columns.
    grid: Vec<(String, &'a [Value])>,
}

pub(super) fn sheet(name: &str, cards: &[Card], rules: &Rules) -> String {
    let columns = rules.card_columns.get(name).map(Vec::as_slice).unwrap_or_default();
    let faces: Vec<Face> = cards.iter().map(|card| Face::of(card, rules, !columns.is_empty())).collect();
    let size = if faces.iter().all(|face| face.grid.is_empty() && face.fits(&SMALL, 80)) { SMALL } else { LARGE };
    let deck = escaped(&words(name));
    let cards: String =
        faces.iter().map(|face| face.html(&deck, columns, &size).repeat(face.card.copies.into())).collect();
    let (class, count) = (size.class, faces.iter().map(|face| usize::from(face.card.copies)).sum::<usize>());
    format!(
        "<section class=\"deck {class}\"><h2>The {deck} deck <small>{count} in all</small></h2>\n{cards}</section>\n"
    )
}

impl<'a> Face<'a> {
    fn of(card: &'a Card, rules: &Rules, has_columns: bool) -> Self {
        let title = capitalised(&card.name);
        let (lists, plain): (Vec<_>, Vec<_>) =
            card.facts.iter().partition(|(_, value)| has_columns && matches!(value, Value::List(_)));
        let lower = title.to_lowercase().replace('-', " ");
        let repeats_title = |value: &Value| {
            value.as_text().is_some_and(|text| lower.contains(&text.to_lowercase().replace(['_', '-'], " ")))
        };
        let own = plain.into_iter().filter(|(_, value)| !repeats_title(value));
        let facts =
            own.chain(row_named_by(card, rules)).map(|(name, value)| (capitalised(&words(name)), spoken(value)));
        let grid = lists.into_iter().map(|(name, list)| (capitalised(&words(name)), list.as_list())).collect();
        Self { card, title, facts: facts.filter(|(_, says)| !says.is_empty()).collect(), grid }
    }

    /// Whether it fits, by a cautious count of lines, with the type at `percent` of its usual size.
    fn fits(&self, size: &Size, percent: usize) -> bool {
        let letters = size.letters * 100 / percent;
        let fact = |(name, says): &(String, String)| match says.chars().count() {
            length if name.chars().count() + length < letters => 1,
            length => 1 + length.div_ceil(letters),
        };
        // The title is in larger type, and a row of the grid has its name on a line of its own.
        let title = (self.title.chars().count() * 3 / 2).div_ceil(letters);
        let grid = self.grid.len() * 2 + usize::from(!self.grid.is_empty());
        title + self.facts.iter().map(fact).sum::<usize>() + grid <= size.lines * 100 / percent
    }

    fn html(&self, deck: &str, columns: &[Id], size: &Size) -> String {
        let fact = |(name, says): &(String, String)| {
            format!("<div><dt>{}</dt><dd>{}</dd></div>", escaped(name), escaped(says))
        };
        let facts: String = self.facts.iter().map(fact).collect();
        let title = if self.title.is_empty() { String::new() } else { format!("<h3>{}</h3>", escaped(&self.title)) };
        let percent = (4..=10).rev().map(|tenths| tenths * 10).find(|percent| self.fits(size, *percent)).unwrap_or(30);
        let (id, grid) = (escaped(&self.card.id), self.grid_html(columns));
        format!(
            "<div class=\"card\"><header><code>{id}</code>{deck}</header>\
             <div style=\"font-size:{percent}%\">{title}<dl>{facts}</dl>{grid}</div></div>\n"
        )
    }

    fn grid_html(&self, columns: &[Id]) -> String {
        let Some(width) = self.grid.iter().map(|(_, cells)| cells.len().max(columns.len())).max() else {
            return String::new();
        };
        let head: String = columns.iter().map(|column| format!("<th>{}</th>", escaped(column))).collect();
        let row = |(name, cells): &(String, &[Value])| {
            let cell = |cell| format!("<td>{}</td>", escaped(&spoken(cell)).replace('/', "/<wbr>"));
            let cells: String = cells.iter().map(cell).collect();
            format!("<tr><th colspan=\"{width}\">{}</th></tr><tr>{cells}</tr>", escaped(name))
        };
        format!(
            "<table class=\"grid\"><thead><tr>{head}</tr></thead>{}</table>",
            self.grid.iter().map(row).collect::<String>()
        )
    }
}

/// The row of a chart that one of the card's facts names, to save looking it up.
/// A chart with a column for something that the card gives itself holds only defaults, and would mislead.
fn row_named_by<'a>(card: &Card, rules: &'a Rules) -> impl Iterator<Item = (&'a Id, &'a Value)> {
    let is_given = |column: &Id| card.facts.names().any(|fact| words(fact).eq_ignore_ascii_case(column));
    let row = card.facts.values().filter_map(Value::as_text).filter(|name| !name.is_empty()).find_map(|name| {
        let mut charts =
            rules.charts.values().filter(|chart| chart.dice.is_none() && !chart.columns.iter().any(is_given));
        charts.find_map(|chart| Some(chart.columns.iter().zip(&chart.row_named(name)?.cells)))
    });
    row.into_iter().flatten()
}
