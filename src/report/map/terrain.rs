//! How each kind of terrain looks. Every look has a texture or outline of its own, as well as a colour.

use super::canvas::{self, Canvas};
use super::font::Lettering;
use super::geometry::{Rect, Xy};
use super::ground::{Ground, Name, Spot};
use super::hexes::Layout;
use super::labels::{self, Label};
use super::legend::{Key, Rank};
use super::table::Frame;
use crate::rules::{Shape, Terrain};
use crate::text::capitalised;

pub(super) const NAME: Lettering = Lettering::plain(13.0);

struct Look {
    kinds: &'static [&'static str],
    /// Classes of `map.css`, drawn one over another.
    layers: &'static [&'static str],
    /// How far its corners are rounded.
    rounding: f32,
}

const fn look(kinds: &'static [&'static str], layers: &'static [&'static str], rounding: f32) -> Look {
    Look { kinds, layers, rounding }
}

/// In the order of drawing, so that a wood stands on its hill and a bridge on its river.
const AREAS: [Look; 15] = [
    look(&["grass", "meadow", "open", "green", "common", "pasture"], &["m-grass"], 6.0),
    look(&["hill", "ridge", "rise", "knoll", "height", "mound", "slope"], &["m-hill"], 70.0),
    look(&["crop", "field", "corn", "cornfield", "wheat", "vineyard"], &["m-crops"], 3.0),
    look(&["ploughed", "plowed", "plough", "mud"], &["m-ploughed"], 3.0),
    look(&["marsh", "swamp", "bog", "fen"], &["m-marsh"], 30.0),
    look(&["rough", "scrub", "rubble", "rock", "crater", "broken", "heath", "ruin"], &["m-rough"], 24.0),
    look(&["water", "lake", "pond", "sea", "river", "stream", "canal"], &["m-water"], 24.0),
    look(&["orchard", "garden", "grove"], &["m-orchard"], 4.0),
    look(&["wood", "forest", "copse", "tree", "jungle", "thicket"], &["m-wood"], 30.0),
    look(&["village", "town", "hamlet", "city"], &["m-village"], 5.0),
    look(&["farm", "farmyard", "yard"], &["m-yard"], 2.0),
    look(&["minefield", "mine"], &["m-mines"], 4.0),
    look(
        &[
            "building",
            "house",
            "farmhouse",
            "barn",
            "church",
            "mill",
            "bunker",
            "pillbox",
            "tower",
            "chapel",
            "factory",
        ],
        &["m-building"],
        0.0,
    ),
    look(&["ford"], &["m-ford"], 6.0),
    look(&["bridge"], &["m-bridge"], 0.0),
];
/// Buildings, fords and bridges, the last of the areas, are drawn over roads and rivers.
const BUILT_OVER_LINES: usize = 3;
/// The order of whatever is drawn over the lines.
const ON_TOP: usize = 200;
const LINES: [Look; 10] = [
    look(&["river", "canal", "water"], &["m-line m-river-bank", "m-line m-river"], 30.0),
    look(&["stream", "ditch", "brook"], &["m-line m-stream"], 30.0),
    look(&["track", "path"], &["m-line m-path"], 24.0),
    look(&["road", "lane", "street"], &["m-line m-verge", "m-line m-road"], 24.0),
    look(&["railway"], &["m-line m-rail", "m-line m-sleepers"], 40.0),
    look(&["hedge", "bocage"], &["m-line m-hedge", "m-line m-bushes"], 4.0),
    look(&["wall"], &["m-line m-wall", "m-line m-stones"], 0.0),
    look(&["fence", "wire"], &["m-line m-wire", "m-line m-barbs"], 0.0),
    look(&["trench"], &["m-line m-trench", "m-line m-traverses"], 0.0),
    look(&["bridge", "ford"], &["m-line m-parapet", "m-line m-deck"], 0.0),
];
const OTHER_AREA: Look = look(&[], &["m-area"], 6.0);
const OTHER_LINE: Look = look(&[], &["m-line m-boundary"], 0.0);

/// A piece of terrain, in the picture's measure.
struct Piece<'a> {
    /// Its place in the board's list.
    index: usize,
    terrain: &'a Terrain,
    points: Vec<Xy>,
    look: &'static Look,
    is_line: bool,
    order: usize,
    rounding: f32,
    /// Of terrain that fills several hexes, only the first has the name.
    is_named: bool,
}

impl<'a> Piece<'a> {
    fn new((index, terrain): (usize, &'a Terrain), mut points: Vec<Xy>) -> Option<Self> {
        let bounds = Rect::holding(points.iter().copied())?;
        let is_line = terrain.shape == Shape::Line && points.len() > 1;
        let (looks, other): (&[Look], _) = if is_line { (&LINES, &OTHER_LINE) } else { (&AREAS, &OTHER_AREA) };
        let kinds = [terrain.kind.as_str(), terrain.kind.trim_end_matches('s')];
        let known = looks.iter().enumerate().find(|(_, look)| kinds.iter().any(|kind| look.kinds.contains(kind)));
        match (points.len(), known) {
            (1, Some(_)) => points = Rect::around(bounds.centre(), Xy::new(26.0, 20.0)).corners().into(),
            (2, _) if !is_line => points = bounds.corners().into(),
            _ => {}
        }
        let (rank, look) = known.unwrap_or((0, other));
        let is_on_top = points.len() == 1 || (!is_line && rank >= AREAS.len() - BUILT_OVER_LINES);
        let order = rank + if is_on_top { ON_TOP } else { usize::from(is_line) * 100 };
        Some(Self { index, terrain, points, look, is_line, order, rounding: look.rounding, is_named: true })
    }

    fn svg(&self, layer: &str, points: &[Xy]) -> String {
        let outline = |points: &[Xy]| canvas::rounded(points, self.rounding, !self.is_line);
        let Some(bounds) = Rect::holding(points.iter().copied()).filter(|_| points.len() > 1) else {
            return points.iter().map(|at| canvas::path("m-spot", spot_symbol(*at))).collect();
        };
        let detail = match layer {
            "m-hill" => {
                let contour =
                    |share: f32| points.iter().map(|at| *at * share + bounds.centre() * (1.0 - share)).collect();
                [0.7, 0.4].map(contour).map(|inner: Vec<Xy>| canvas::path("m-contour", outline(&inner))).concat()
            }
            "m-building" if points.len() == 4 && self.terrain.points.len() <= 2 => canvas::path("m-roof", roof(bounds)),
            "m-yard" if self.terrain.points.len() <= 2 => {
                let yard = bounds.grown(-2.0);
                let house = Rect::new(yard.left, yard.top, yard.width() * 0.55, yard.height() * 0.3);
                let barn = Rect { left: yard.right - yard.width() * 0.22, bottom: yard.centre().y, ..yard };
                let built = |walls: Rect| {
                    format!(r#"<rect class="m-building" {walls}/>"#) + &*canvas::path("m-roof", roof(walls))
                };
                built(house) + &*built(barn)
            }
            _ => String::new(),
        };
        canvas::path(layer, outline(points)) + &*detail
    }

    fn looks_like(&self, other: &Self) -> bool {
        self.order == other.order && self.look.layers == other.look.layers
    }

    /// A sample for the legend.
    fn symbol(&self) -> String {
        let symbol = match self.points.len() {
            1 => vec![Xy::default()],
            _ if self.is_line => vec![Xy::new(-12.0, 0.0), Xy::new(12.0, 0.0)],
            _ => Rect::around(Xy::default(), Xy::new(26.0, 18.0)).corners().into(),
        };
        self.look.layers.iter().map(|layer| self.svg(layer, &symbol)).collect()
    }

    fn name(&self, bounds: Rect) -> Name {
        let mut stretches: Vec<&[Xy]> = self.points.windows(2).collect();
        stretches.sort_by(|a, b| b[0].distance(b[1]).total_cmp(&a[0].distance(a[1])));
        let places = if self.is_line {
            let along = |ends: &[Xy]| [0.5, 0.3, 0.7, 0.15, 0.85].map(|share| ends[0] + (ends[1] - ends[0]) * share);
            stretches.into_iter().take(6).flat_map(along).collect()
        } else {
            vec![bounds.centre()]
        };
        let is_spot = !self.is_line && bounds.width().max(bounds.height()) < 30.0;
        Name { text: labels::bare(&self.terrain.name), places, is_spot }
    }
}

fn spot_symbol(at: Xy) -> String {
    format!("M{at}m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0m-3 0h16m-8-8v16")
}

/// The ridge and hips of a roof.
fn roof(walls: Rect) -> String {
    let ridge = walls.grown(-walls.width().min(walls.height()) / 2.0).corners();
    let hips: String = walls.corners().into_iter().zip(ridge).map(|(eave, top)| canvas::joined(&[eave, top])).collect();
    hips + &*canvas::joined(&[ridge[0], ridge[2]])
}

pub(super) fn draw(ground: &mut Ground, terrain: &[Terrain], frame: Frame, edges: Rect) {
    let measured = |piece: &Terrain| piece.points.iter().map(|point| frame.at(*point)).collect();
    draw_pieces(
        ground,
        terrain.iter().enumerate().filter_map(|listed| Piece::new(listed, measured(listed.1))).collect(),
        edges,
    );
}

/// A line joins the middles of its hexes, a building stands in the middle of each, and anything else fills them.
pub(super) fn draw_in_hexes(ground: &mut Ground, terrain: &[Terrain], layout: &Layout, edges: Rect) {
    let mut pieces = Vec::new();
    for listed @ (_, piece) in terrain.iter().enumerate() {
        if piece.shape == Shape::Line {
            pieces.extend(Piece::new(listed, piece.hexes.iter().map(|hex| layout.centre(*hex)).collect()));
            continue;
        }
        for (place, hex) in piece.hexes.iter().enumerate() {
            let filled = Piece::new(listed, layout.corners(*hex).into()).filter(|own| own.order < ON_TOP);
            let drawn = filled.or_else(|| Piece::new(listed, vec![layout.centre(*hex)]));
            pieces.extend(drawn.map(|drawn| Piece { is_named: place == 0, rounding: 0.0, ..drawn }));
        }
    }
    draw_pieces(ground, pieces, edges);
}

fn draw_pieces(ground: &mut Ground, mut pieces: Vec<Piece>, edges: Rect) {
    pieces.sort_by_key(|piece| piece.order);
    ground.outlines = pieces.iter().map(|piece| (piece.index, piece.points.clone())).collect();
    // An inner picture cuts off whatever hangs over the table's edge.
    let view = format!("{} {}", edges.corners()[0], Xy::new(edges.width(), edges.height()));
    let class = if ground.backdrop.is_some() { r#" class="m-traced""# } else { "" };
    ground.svg += &format!(r#"<svg{class} {edges} viewBox="{view}">"#);
    // Pieces that look alike are drawn a layer at a time, so that roads join.
    for alike in pieces.chunk_by(Piece::looks_like) {
        for layer in alike[0].look.layers {
            ground.svg.extend(alike.iter().map(|piece| piece.svg(layer, &piece.points)));
        }
    }
    ground.svg += "</svg>";
    for alike in pieces.chunk_by(Piece::looks_like) {
        let mut kinds: Vec<String> = alike.iter().map(|piece| piece.terrain.kind.replace(['_', '-'], " ")).collect();
        kinds.sort();
        kinds.dedup();
        Key::new(Rank::Ground, alike[0].symbol(), capitalised(&kinds.join(", "))).add_to(&mut ground.keys);
    }
    for piece in pieces.iter().filter(|piece| piece.is_named) {
        // A name reads well enough across a road or a river.
        if piece.is_line && !["river", "road"].contains(&piece.look.kinds.first().copied().unwrap_or_default()) {
            ground.lines.extend(piece.points.windows(2).map(|ends| (ends[0], ends[1])));
        }
        let name = piece.name(Rect::holding(piece.points.iter().copied()).unwrap_or_default());
        let called = piece.terrain.called();
        ground.spots.extend(name.places.first().map(|at| (called.clone(), Spot { at: *at, room: None })));
        ground.names.extend(Some(name).filter(|name| !name.text.is_empty()));
    }
}

pub(super) fn label(canvas: &mut Canvas, names: &[Name]) {
    let symbol = |name: &Name| Rect::around(name.places[0], Xy::new(18.0, 18.0));
    names.iter().filter(|name| name.is_spot).for_each(|name| canvas.space.mark(symbol(name)));
    for name in names {
        let label = Label::default().with("m-place", NAME, NAME.wrapped(&name.text, 130.0, 2));
        if name.is_spot {
            labels::beside(canvas, symbol(name), &[label], 24.0, None);
            continue;
        }
        let size = label.size();
        let near = |at: &Xy| {
            let at = *at;
            at.rings(9.0, 6).map(move |centre| (Rect::around(centre, size), centre.distance(at) * 0.7))
        };
        let found = canvas.space.take_best(name.places.iter().flat_map(near));
        canvas.parts.extend(found.map(|rect| label.svg(rect)));
    }
}
