//! A map of numbered hexes, with 0101 at the top left. A large one is cut down to the part in use.

use std::ops::RangeInclusive;

use super::geometry::{Rect, Xy};
use super::ground::{Ground, Spot};
use super::{Framing, MARGIN, Stretch, WIDTH, canvas, cards, terrain};
use crate::rules::{Hex, Place};
use crate::state::State;

const TALLEST: f32 = 700.0;
/// Room for the numbers, left of the map and above it.
const BORDER: f32 = 30.0;
/// A hex's height from flat to flat, in radii.
const HEIGHT: f32 = 1.732;
/// A map with no more columns or rows than this is always shown whole.
const SHOWN_WHOLE: u8 = 14;
/// The fewest columns or rows that are shown of any other.
const FEWEST_SHOWN: u8 = 7;
/// A hex with a smaller radius has no room for its number.
const SMALLEST_NUMBERED: f32 = 22.0;
/// The least room from one number in the border to the next.
const NUMBER_WIDTH: f32 = 19.0;

/// Where each hex is drawn.
pub(super) struct Layout {
    columns: RangeInclusive<u8>,
    rows: RangeInclusive<u8>,
    is_odd_low: bool,
    radius: f32,
    edges: Rect,
}

impl Layout {
    pub fn centre(&self, hex: Hex) -> Xy {
        let across = f32::from(hex.column) - f32::from(*self.columns.start());
        let is_low = (hex.column % 2 == 1) == self.is_odd_low;
        let down = f32::from(hex.row) - f32::from(*self.rows.start()) + if is_low { 1.0 } else { 0.5 };
        Xy::new(self.edges.left, self.edges.top) + Xy::new(1.0 + 1.5 * across, HEIGHT * down) * self.radius
    }

    pub fn corners(&self, hex: Hex) -> [Xy; 6] {
        [(-1.0, 0.0), (-0.5, -0.5), (0.5, -0.5), (1.0, 0.0), (0.5, 0.5), (-0.5, 0.5)]
            .map(|(x, y)| self.centre(hex) + Xy::new(x, y * HEIGHT) * self.radius)
    }

    fn shown(&self) -> impl Iterator<Item = Hex> {
        self.columns.clone().flat_map(|column| self.rows.clone().map(move |row| Hex { column, row }))
    }
}

/// None if the game has no hexes.
pub(super) fn ground(state: &State, stretch: &Stretch, framing: Framing) -> Option<Ground> {
    let slots = cards::on_table(state).map(|(_, _, dealt)| &dealt.slot.place);
    let passed = stretch.moves.iter().flat_map(|step| [&step.from, &step.to]);
    let places = state.units.iter().map(|unit| &unit.place).chain(slots).chain(passed).flatten();
    let places: Vec<(&Place, Hex)> = places.filter_map(|place| Some((place, place.hex()?))).collect();
    let landmarks = state.board.terrain.iter().flat_map(|piece| piece.hexes.iter().copied());
    let used: Vec<Hex> = places.iter().map(|(_, hex)| *hex).chain(landmarks).collect();
    let grid = state.board.hexes;
    if used.is_empty() && grid.is_none() {
        return None;
    }
    let columns = span(used.iter().map(|hex| hex.column), grid.map(|grid| grid.last.column), framing);
    let rows = span(used.iter().map(|hex| hex.row), grid.map(|grid| grid.last.row), framing);
    let extent = Xy::new(1.5 * columns.len() as f32 + 0.5, HEIGHT * (rows.len() as f32 + 0.5));
    let radius = ((WIDTH - BORDER - MARGIN) / extent.x).min(TALLEST / extent.y);
    let size = extent * radius;
    let edges = Rect::new((WIDTH + BORDER - MARGIN - size.x) / 2.0, BORDER, size.x, size.y);
    let layout = Layout { columns, rows, is_odd_low: grid.is_some_and(|grid| grid.odd_low), radius, edges };

    let mut ground = Ground { height: edges.bottom + MARGIN, ..Ground::default() };
    for (place, hex) in places {
        let at = layout.centre(hex);
        ground.spots.push((place.to_string().into(), Spot { at, room: None }));
    }
    ground.cells = layout.shown().map(|hex| (hex.to_string(), layout.centre(hex))).collect();
    let outlines: String = layout.shown().map(|hex| canvas::joined(&layout.corners(hex)) + "Z").collect();
    ground.svg = format!(r#"<g class="m-hexes">{}"#, canvas::path("m-field", &outlines));
    terrain::draw_in_hexes(&mut ground, &state.board.terrain, &layout, edges);
    ground.svg += &canvas::path("m-squares", outlines);
    draw_numbers(&mut ground, &layout);
    ground.svg += "</g>";
    Some(ground)
}

/// The columns, or the rows, to show: those in use, and one more on each side.
fn span(used: impl Iterator<Item = u8> + Clone, last: Option<u8>, framing: Framing) -> RangeInclusive<u8> {
    let (lowest, highest) = (used.clone().min().unwrap_or(1), used.max().unwrap_or(1));
    let (first, is_whole) = (lowest.min(1), last.is_some_and(|last| last <= SHOWN_WHOLE || framing.has_every_hex));
    let last = last.unwrap_or(Hex::LAST).max(highest);
    if is_whole {
        return first..=last;
    }
    let margin = FEWEST_SHOWN.saturating_sub(highest - lowest + 1).div_ceil(2).max(1);
    let from = lowest.saturating_sub(margin).max(first);
    from..=(highest + margin).max(from + FEWEST_SHOWN - 1).min(last)
}

/// Each hex has its number if there is room. Otherwise they run along the border.
fn draw_numbers(ground: &mut Ground, layout: &Layout) {
    if layout.radius >= SMALLEST_NUMBERED {
        let up = Xy::new(0.0, 10.0 - layout.radius * HEIGHT / 2.0);
        ground.svg.extend(layout.shown().map(|hex| canvas::text("m-hex", layout.centre(hex) + up, &hex.to_string())));
        return;
    }
    let every = |step: f32| (NUMBER_WIDTH / (step * layout.radius)).ceil() as usize;
    let (first_column, first_row) = (*layout.columns.start(), *layout.rows.start());
    for column in layout.columns.clone().step_by(every(1.5)) {
        let at = Xy::new(layout.centre(Hex { column, row: first_row }).x, layout.edges.top - 11.0);
        ground.letter("m-ruler", at, &format!("{column:02}"));
    }
    for row in layout.rows.clone().step_by(every(HEIGHT)) {
        let at = Xy::new(layout.edges.left - 13.0, layout.centre(Hex { column: first_column, row }).y);
        ground.letter("m-ruler", at, &format!("{row:02}"));
    }
}
