//! An open table, seen from above with the near edge at the bottom: its edges, scale and squares.

use super::geometry::{Rect, Xy};
use super::ground::{Ground, Spot};
use super::{Framing, MARGIN, Stretch, WIDTH, backdrop, canvas, cards, terrain};
use crate::rules::{Measure, Place, Point};
use crate::state::State;

const TALLEST: f32 = 700.0;
/// Room for the ruler, left of the table and below it.
const RULER: f32 = 34.0;

/// How the table's measure becomes the picture's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    /// Where the point 0,0 is drawn.
    origin: Xy,
    /// The picture's units to the inch.
    pub scale: f32,
    /// The picture is drawn this many times too large, and shrunk as a whole.
    pub detail: f32,
    /// The side of a grid square in inches, if units stand in squares.
    square: Option<f32>,
    edges: Rect,
}

impl Frame {
    pub fn at(self, point: Point) -> Xy {
        self.inches(measured(point))
    }

    fn inches(self, point: Xy) -> Xy {
        self.origin + Xy::new(point.x, -point.y) * self.scale
    }

    pub fn square(self, name: &str) -> Option<Spot> {
        let (side, (column, row)) = (self.square?, square_named(name)?);
        let at = self.inches(Xy::new(column - 0.5, row - 0.5) * side);
        let room = Rect::around(at, Xy::new(side, side) * self.scale);
        self.edges.grown(1.0).encloses(Rect::around(at, Xy::default())).then_some(Spot { at, room: Some(room) })
    }
}

fn measured(point: Point) -> Xy {
    Xy::new(point.x.0 as f32, point.y.0 as f32) * 0.01
}

/// `C4` is column 3 and row 4.
fn square_named(name: &str) -> Option<(f32, f32)> {
    let letter = name.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_uppercase();
    let row = name.get(1..).filter(|row| row.bytes().all(|byte| byte.is_ascii_digit()))?.parse::<u8>().ok()?;
    (1..=40).contains(&row).then_some((f32::from(letter - b'A' + 1), f32::from(row)))
}

pub(super) fn ground(state: &State, stretch: &Stretch, Framing { detail, .. }: Framing) -> Ground {
    let slots = cards::on_table(state).map(|(_, _, dealt)| &dealt.slot.place);
    let passed = stretch.moves.iter().flat_map(|step| [&step.from, &step.to]);
    let places: Vec<&Place> = state.units.iter().map(|unit| &unit.place).chain(slots).chain(passed).flatten().collect();
    let is_terrain = |name: &str| state.board.terrain.iter().any(|piece| piece.name.eq_ignore_ascii_case(name));
    let squares = places.iter().filter_map(|place| match place {
        Place::Named(name) if !is_terrain(name) => square_named(name),
        _ => None,
    });
    let last_square = squares.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)));
    let terrain_points = state.board.terrain.iter().flat_map(|piece| piece.points.iter().copied());
    let points = places.iter().filter_map(|place| place.point()).chain(terrain_points).map(measured);

    let extent = extent(state.board.size, Rect::holding(points), last_square);
    let scale = ((WIDTH - RULER - MARGIN) / extent.width()).min(TALLEST / extent.height()) * detail;
    let size = Xy::new(extent.width(), extent.height()) * scale;
    let edges = Rect::new(((WIDTH + RULER - MARGIN) * detail - size.x) / 2.0, MARGIN * detail, size.x, size.y);
    let origin = Xy::new(edges.left - extent.left * scale, edges.bottom + extent.top * scale);
    let frame = Frame { origin, scale, detail, edges, square: last_square.map(|last| square_side(extent, last)) };

    let mut ground = Ground { height: edges.bottom + (RULER + 6.0) * detail, frame: Some(frame), ..Ground::default() };
    ground.svg = format!(
        r#"<g class="m-table" data-left="{:.2}" data-bottom="{:.2}" data-scale="{scale:.4}"><rect class="m-field" {edges}/>"#,
        origin.x, origin.y
    );
    if let Some((photo, size)) = state.board.photo.as_ref().zip(state.board.size) {
        let table = Rect::holding([origin, frame.at(size)]).unwrap_or(edges);
        ground.svg += &backdrop::reference(photo, table);
        ground.backdrop = Some((photo.clone(), table));
    }
    ground.lines.extend((0..4).map(|side| (edges.corners()[side], edges.corners()[(side + 1) % 4])));
    terrain::draw(&mut ground, &state.board.terrain, frame, edges);
    match frame.square {
        Some(side) => draw_squares(&mut ground, frame, extent, side),
        None => draw_ruler(&mut ground, frame, extent, state.board.measure),
    }
    ground.svg += &format!(r#"<rect class="m-edge" {edges}/></g>"#);
    ground
}

/// What must be drawn, in inches, with `top` as the near edge.
fn extent(size: Option<Point>, used: Option<Rect>, last_square: Option<(f32, f32)>) -> Rect {
    let far = match (size.map(measured), used, last_square) {
        (Some(size), ..) => size,
        // A table of unknown size grows by the foot, so that it seldom changes from one map to the next.
        (None, Some(used), _) => {
            let [x, y] = [used.right, used.bottom].map(|far| (((far + 2.0) / 12.0).ceil() * 12.0).max(24.0));
            Xy::new(x, y)
        }
        (None, None, Some((columns, rows))) => Xy::new(columns.max(6.0), rows.max(4.0)),
        (None, None, None) => Xy::new(24.0, 24.0),
    };
    let corners = [Xy::default(), Xy::new(far.x.max(0.01), far.y.max(0.01))];
    Rect::holding(corners.into_iter().chain(used.into_iter().flat_map(Rect::corners))).unwrap_or_default()
}

/// A small table is counted in squares. A big one has the largest usual squares that hold every name used.
fn square_side(extent: Rect, (columns, rows): (f32, f32)) -> f32 {
    let holds = |side: &f32| columns * side <= extent.right && rows * side <= extent.bottom;
    let is_small = extent.right.max(extent.bottom) <= 20.0;
    [12.0, 6.0, 4.0, 3.0, 2.0].into_iter().filter(|_| !is_small).find(holds).unwrap_or(1.0)
}

fn draw_squares(ground: &mut Ground, frame: Frame, extent: Rect, side: f32) {
    let (edges, step) = (frame.edges, side * frame.scale);
    let mut lines = String::new();
    for (index, column) in ('A'..='Z').enumerate().take((extent.right / side).ceil() as usize) {
        let x = frame.origin.x + index as f32 * step;
        lines += &canvas::joined(&[Xy::new(x, edges.top), Xy::new(x, edges.bottom)]);
        ground.letter("m-square", Xy::new(x + step / 2.0, edges.bottom + 15.0), &column.to_string());
        let names = (1..=40).map(|row| format!("{column}{row}"));
        ground.cells.extend(names.filter_map(|name| frame.square(&name).map(|spot| (name, spot.at))));
    }
    for row in (1..=40_u8).take((extent.bottom / side).ceil() as usize) {
        let y = frame.origin.y - f32::from(row - 1) * step;
        lines += &canvas::joined(&[Xy::new(edges.left, y), Xy::new(edges.right, y)]);
        ground.letter("m-square", Xy::new(edges.left - 14.0, y - step / 2.0), &row.to_string());
    }
    ground.svg += &canvas::path("m-squares", lines);
}

/// The scale: a chequered rule along two edges, from which any position can be read off.
fn draw_ruler(ground: &mut Ground, frame: Frame, extent: Rect, measure: Measure) {
    let steps: &[i64] = match measure {
        Measure::Inches => &[1, 2, 3, 6, 12, 24, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000],
        Measure::Feet if 12.0 * frame.scale > 150.0 => &[6, 12],
        Measure::Feet => &[12, 24, 60, 120, 240, 600, 1200, 2400, 6000, 12_000, 24_000],
        Measure::Centimetres => &[1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000],
    };
    let step = steps.iter().copied().find(|step| *step as f32 * frame.scale >= 46.0).unwrap_or(50_000);
    let (per_number, unit) = match measure {
        Measure::Inches => (1.0, "″"),
        Measure::Feet => (12.0, " ft"),
        Measure::Centimetres => (1.0, " cm"),
    };
    let number = |mark: i64| (mark * step) as f32 / per_number;
    let marks = |from: f32, to: f32| (from / step as f32).ceil() as i64..=(to / step as f32).floor() as i64;
    let (edges, length) = (frame.edges, step as f32 * frame.scale);
    let (mut grid, mut bars) = (String::new(), String::new());
    for mark in marks(extent.left, extent.right) {
        let x = frame.origin.x + mark as f32 * length;
        grid += &canvas::joined(&[Xy::new(x, edges.top), Xy::new(x, edges.bottom)]);
        if mark % 2 == 0 {
            bars += &canvas::joined(&[x, edges.right.min(x + length)].map(|x| Xy::new(x, edges.bottom + 2.0)));
        }
        ground.letter("m-ruler", Xy::new(x, edges.bottom + 15.0), &format!("{}{unit}", number(mark)));
    }
    for mark in marks(extent.top, extent.bottom) {
        let y = frame.origin.y - mark as f32 * length;
        grid += &canvas::joined(&[Xy::new(edges.left, y), Xy::new(edges.right, y)]);
        if mark % 2 == 0 {
            bars += &canvas::joined(&[y, edges.top.max(y - length)].map(|y| Xy::new(edges.left - 2.0, y)));
        }
        if mark != 0 {
            ground.letter("m-ruler", Xy::new(edges.left - 18.0, y), &number(mark).to_string());
        }
    }
    ground.svg += &(canvas::path("m-grid", grid) + &*canvas::path("m-bars", bars));
}
