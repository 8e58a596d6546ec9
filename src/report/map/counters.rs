//! Units, as counters. Each side has a shape as well as a colour, and the number is the unit's strength.

use super::canvas::{self, Canvas};
use super::font::Lettering;
use super::geometry::{Rect, Xy};
use super::ground::{Ground, Spot};
use super::labels::{self, Label};
use super::legend::{Key, Rank};
use super::{Livery, Stretch};
use crate::collections::HashMap;
use crate::report::english;
use crate::report::xml::escaped;
use crate::report::{HIDDEN, MARKER};
use crate::rules::Unit;
use crate::state::State;

const SIZE: Xy = Xy::new(29.0, 29.0);
const MOST_COUNTERS: usize = 200;
const NAME: Lettering = Lettering::bold(14.0);
const CONDITION: Lettering = Lettering::plain(12.0);
const SHAPES: [&str; 6] = [
    "M-12-12h24v24h-24z",
    "M-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0z",
    "M0-15L15 0L0 15L-15 0z",
    "M-14 0l7-12h14l7 12l-7 12h-14z",
    "M-12-12h24v15l-12 11l-12-11z",
    "M-14 12l6-24h16l6 24z",
];
const CROSS: &str = r#"<path class="m-cross" d="M-9-9L9 9M9-9L-9 9"/>"#;

pub(super) struct Counter<'a> {
    pub unit: &'a Unit,
    /// Its name, told apart from any namesake's.
    label: String,
    pub side: Option<Livery>,
    pub rect: Rect,
    /// Where it really is, if others have crowded it out.
    spot: Spot,
}

pub(crate) fn is_marker(unit: &Unit) -> bool {
    unit.has(MARKER)
}

/// A marker that was taken off without ever becoming a unit leaves nothing behind.
pub(crate) fn was_a_bluff(unit: &Unit) -> bool {
    unit.fate.as_ref().is_some_and(|fate| fate == "dummy" || is_marker(unit))
}

pub(crate) fn livery_of(state: &State, unit: &Unit) -> Option<Livery> {
    Livery::of(state, unit.side.as_ref()?)
}

/// The class that colours whatever belongs to a side.
pub(crate) fn side_class(side: Option<Livery>) -> String {
    side.map_or("m-neutral".to_owned(), |side| format!("m-side{}", side.colour))
}

pub(super) fn stand<'a>(canvas: &mut Canvas, ground: &Ground, state: &'a State) -> Vec<Counter<'a>> {
    let locate = |unit: &'a Unit| Some((unit, ground.locate(unit.place.as_ref()?)?));
    let mut units: Vec<(&Unit, Spot)> =
        state.units.iter().filter(|unit| !was_a_bluff(unit)).filter_map(locate).collect();
    units.sort_by_key(|(unit, _)| !unit.in_play());
    units.truncate(MOST_COUNTERS);
    let mut labels: HashMap<_, _> = state.units.iter().map(|unit| &unit.id).zip(state.unit_labels()).collect();
    let stand = |(index, (unit, spot)): (usize, &(&'a Unit, Spot))| {
        let sharing = |others: &[(&Unit, Spot)]| others.iter().filter(|(_, other)| other == spot).count();
        let wanted = spot.room.map_or(spot.at, |room| seat(room, sharing(&units[..index]), sharing(&units)));
        let rect = canvas.space.take_near(wanted, SIZE, spot.room)?;
        Some(Counter { unit, label: labels.remove(&unit.id)?, side: livery_of(state, unit), rect, spot: *spot })
    };
    units.iter().enumerate().filter_map(stand).collect()
}

/// Spreads those who share a room evenly over it, with room under each for its name.
fn seat(room: Rect, index: usize, count: usize) -> Xy {
    let most_rows = ((room.height() / 46.0) as usize).max(1);
    let columns = ((room.width() / 84.0) as usize).max(count.div_ceil(most_rows)).clamp(1, count.max(1));
    let share = |place: usize, of: usize| (place as f32 + 0.5) / of as f32;
    let (across, down) = (share(index % columns, columns), share(index / columns, count.div_ceil(columns)));
    Xy::new(room.left + room.width() * across, room.top + room.height() * down - 5.0)
}

fn shape(side: Option<Livery>, class: &str) -> String {
    canvas::path(class, side.map_or("M-13-9h26v18h-26z", |side| SHAPES[side.place % SHAPES.len()]))
}

/// A counter centred on the origin.
fn symbol(unit: &Unit, side: Option<Livery>, state: &State) -> String {
    let figure = |class, words: &str| canvas::text(class, Xy::new(0.0, 5.0), words);
    let strength = state.strength_stat(unit).map(|stat| unit.stat(stat));
    let (class, strength) = match strength {
        None => ("m-strength", String::new()),
        Some(small @ -9..=99) => ("m-strength", small.to_string()),
        Some(large @ 100..=999) => ("m-strength m-long", large.to_string()),
        Some(_) => ("m-strength", "…".to_owned()),
    };
    if !unit.in_play() {
        shape(side, "m-gone") + CROSS
    } else if is_marker(unit) {
        shape(side, "m-unseen") + &*figure("m-strength m-tinted", "?")
    } else if unit.has(HIDDEN) {
        shape(side, "m-unseen") + &*figure(&format!("{class} m-tinted"), &strength)
    } else {
        shape(side, "m-counter") + &*figure(class, &strength)
    }
}

/// A side's counter, small enough for a line of text.
pub(crate) fn side_symbol(side: Option<Livery>) -> String {
    in_legend(side, &shape(side, "m-counter"))
}

/// A small, hollow counter, where a unit stood earlier.
pub(super) fn ghost(side: Option<Livery>, at: Xy) -> String {
    format!(r#"<g class="{}" transform="translate({at}) scale(.45)">{}</g>"#, side_class(side), shape(side, "m-ghost"))
}

fn in_legend(side: Option<Livery>, symbol: &str) -> String {
    format!(r#"<g class="{}" transform="scale(.7)">{symbol}</g>"#, side_class(side))
}

fn loss_badge(rect: Rect, words: &str) -> String {
    format!(r#"<rect class="m-loss" {rect} rx="8"/>"#)
        + &*canvas::text("m-number", rect.centre() + Xy::new(0.0, 4.0), words)
}

pub(super) fn draw(canvas: &mut Canvas, counters: &[Counter], state: &State, stretch: &Stretch) {
    for Counter { unit, label, side, rect, spot } in counters {
        let (class, at) = (side_class(*side), rect.centre());
        if spot.room.is_none() && spot.at.distance(at) > SIZE.x * 1.3 {
            canvas.parts.insert(1, canvas::path("m-leader", canvas::joined(&[spot.at, at])));
        }
        let (id, name, symbol) = (escaped(&unit.id), escaped(label), symbol(unit, *side, state));
        canvas.parts.push(format!(
            r#"<g class="{class}" data-unit="{id}" transform="translate({at})"><title>{name}</title>{symbol}</g>"#
        ));
        if let (Some(livery), Some(id)) = (side, &unit.side) {
            canvas.explain(Key::new(Rank::Side(livery.place), side_symbol(*side), state.name_of(id)));
        }
        if !unit.in_play() {
            canvas.explain(Key::new(Rank::Piece, in_legend(None, &(shape(*side, "m-gone") + CROSS)), "Out of play"));
        } else if is_marker(unit) {
            canvas.explain(Key::new(Rank::Piece, in_legend(*side, &symbol), "Face-down marker"));
        } else if unit.has(HIDDEN) {
            canvas.explain(Key::new(Rank::Piece, in_legend(*side, &shape(*side, "m-unseen")), "Hidden"));
        } else if let Some(stat) = state.strength_stat(unit) {
            let number = canvas::text("m-strength m-tinted m-neutral", Xy::new(0.0, 5.0), "5");
            canvas.explain(Key::new(Rank::Piece, number, english::title(stat)));
        }
    }
    for counter in counters.iter().filter(|counter| counter.unit.in_play()) {
        let lost = stretch.loss(state, counter.unit);
        if lost > 0 {
            let words = format!("−{lost}");
            let size = Xy::new(Lettering::bold(11.0).width(&words) + 7.0, 15.0);
            let badge = Rect::around(counter.rect.corners()[1] + Xy::new(size.x / 2.0 - 9.0, 0.0), size);
            canvas.space.taken.push(badge);
            canvas.parts.push(loss_badge(badge, &words));
            let sample = loss_badge(Rect::around(Xy::default(), Xy::new(22.0, 15.0)), "−1");
            canvas.explain(Key::new(Rank::Action, sample, "Losses"));
        }
    }
}

pub(super) fn label(canvas: &mut Canvas, counters: &[Counter], stretch: &Stretch) {
    let mut counters: Vec<&Counter> = counters.iter().collect();
    counters.sort_by_key(|counter| (!counter.unit.in_play(), is_marker(counter.unit)));
    for Counter { unit, label, side, rect, spot } in counters {
        let is_minor = is_marker(unit) || (!unit.in_play() && !stretch.removed.contains(&unit.id));
        let (class, lettering) = if is_minor { ("m-state", CONDITION) } else { ("m-name", NAME) };
        let class = format!("{class} {}", side_class(*side));
        let name = |room| Label::default().with(&class, lettering, lettering.wrapped(&labels::bare(label), room, 2));
        let condition = CONDITION.wrapped(&condition(unit), 120.0, 1);
        let room = spot.room.map_or(130.0, |room| room.width().clamp(96.0, 130.0));
        let wordings = [name(room).with("m-state", CONDITION, condition), name(80.0)];
        labels::beside(canvas, *rect, &wordings, if is_minor { 38.0 } else { 124.0 }, spot.room);
    }
}

/// Its fate, or else the tags that its counter does not show.
fn condition(unit: &Unit) -> String {
    let tags = unit.tags.iter().filter(|tag| ![MARKER, HIDDEN].contains(&tag.as_str())).take(2);
    let words: Vec<&str> =
        unit.fate.as_ref().map_or_else(|| tags.map(|tag| tag.as_str()).collect(), |fate| vec![fate.as_str()]);
    words.join(", ").replace('_', " ")
}
