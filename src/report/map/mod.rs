//! Maps: a state, and what happened on the way to it, as SVG or PNG. Knows no game by name.
//!
//! A page can work with the picture. Each counter is a group with `data-unit`, each card has
//! `data-slot` and each room `data-room`. On an open table the group `m-table` has `data-left`,
//! `data-bottom` and `data-scale`: the point X,Y is drawn at (left + X × scale, bottom − Y × scale).

mod annotation;
mod arrows;
mod backdrop;
mod bands;
mod canvas;
mod caption;
mod cards;
mod counters;
mod floor_layout;
mod floors;
mod font;
mod geometry;
mod ground;
mod hexes;
mod labels;
mod legend;
mod livery;
mod png;
mod scene;
mod score_chart;
mod stretch;
mod table;
mod terrain;
#[cfg(test)]
mod tests;

use super::xml::escaped;
pub(crate) use annotation::marked_print;
pub(crate) use backdrop::Backdrop;
pub(crate) use counters::{is_marker, livery_of, side_class, side_symbol, was_a_bluff};
pub(crate) use legend::Key;
pub(crate) use livery::Livery;
pub(crate) use png::{Raster, missing_in_labels, missing_letters};
pub(crate) use scene::{Scene, on_photo_of};
pub(crate) use stretch::Stretch;

use crate::error::Result;
use crate::rules::TablePhoto;
use crate::state::State;
use crate::text::list;
use canvas::Canvas;
use font::Lettering;
use geometry::{Rect, Xy, px};

/// The style sheet of every map. Its classes all begin with `m-`.
pub(crate) const STYLE: &str = include_str!("map.css");
/// The textures that maps refer to.
pub(crate) const DEFINITIONS: &str = include_str!("definitions.svg");
/// Every map is this wide, so that lettering is the same size in all of them.
pub(crate) const WIDTH: f32 = 620.0;
const MARGIN: f32 = 18.0;

/// How much is drawn, and how finely.
#[derive(Clone, Copy)]
pub(crate) struct Framing {
    /// On an open table, counters and lettering are this many times smaller, for a reader who has zoomed in.
    pub detail: f32,
    /// Otherwise a large map of hexes is cut down to the part in use.
    pub has_every_hex: bool,
}

impl Framing {
    pub const PRINTED: Self = Self { detail: 1.0, has_every_hex: false };
}

#[derive(Default)]
pub(crate) struct Map {
    /// The picture without its legend, as pieces of SVG from the bottom up. Maps of one game share most of them.
    pub parts: Vec<String>,
    pub height: f32,
    /// What the symbols mean.
    pub keys: Vec<Key>,
    /// What could not be drawn, in a sentence. May be empty.
    pub remark: String,
    /// It shows only what each band of cards held.
    pub is_diagram: bool,
    /// The units on it that left play in the stretch that it shows.
    pub fallen: Vec<String>,
    /// The hexes or squares, each with its middle.
    pub cells: Vec<(String, [f32; 2])>,
    /// Where terrain is drawn, by its place in the board's list. A piece that fills hexes has an outline for each.
    pub outlines: Vec<(usize, Vec<[f32; 2]>)>,
    /// The photo that it refers to, and where that goes.
    backdrop: Option<(TablePhoto, Rect)>,
}

impl Map {
    /// The table in `state`, marked with the play that led up to it. None if nothing has a position.
    pub fn draw(state: &State, stretch: &Stretch) -> Option<Self> {
        Self::framed(state, stretch, Framing::PRINTED)
    }

    fn framed(state: &State, stretch: &Stretch, framing: Framing) -> Option<Self> {
        Some(Self::on(ground::choose(state, stretch, framing)?, state, stretch))
    }

    /// The rooms or the table with nobody on them yet, for setting up on. None if neither has been described.
    pub fn bare(state: &State, framing: Framing) -> Option<Self> {
        let stretch = Stretch::of(&[]);
        let ground = floors::ground(state)
            .or_else(|| hexes::ground(state, &stretch, framing))
            .or_else(|| state.board.size.map(|_| table::ground(state, &stretch, framing)))?;
        Some(Self::on(ground, state, &stretch))
    }

    fn on(ground: ground::Ground, state: &State, stretch: &Stretch) -> Self {
        let mut canvas = Canvas::on(&ground);
        let cards = cards::lay(&mut canvas, &ground, state);
        let counters = counters::stand(&mut canvas, &ground, state);
        arrows::draw(&mut canvas, &ground, &counters, state, stretch);
        cards::draw(&mut canvas, &cards);
        counters::draw(&mut canvas, &counters, state, stretch);
        // The first to be labelled get the best places.
        counters::label(&mut canvas, &counters, stretch);
        cards::label(&mut canvas, &cards);
        terrain::label(&mut canvas, &ground.names);
        let remark = if ground.is_diagram { bands::REMARK.to_owned() } else { unplaced(state, &counters) };
        canvas.keys.sort_by_key(|key| key.rank);
        let (mut parts, shrink) = (canvas.parts, ground.frame.map_or(1.0, |frame| 1.0 / frame.detail));
        let mut enclose = |attribute: &str| {
            parts.insert(0, format!("<g {attribute}>"));
            parts.push("</g>".to_owned());
        };
        if ground.backdrop.is_some() {
            enclose(r#"class="m-pictured""#);
        }
        if shrink < 1.0 {
            enclose(&format!(r#"transform="scale({shrink})""#));
        }
        let shrunk = |at: &Xy| [at.x, at.y].map(|length| (length * shrink * 4.0).round() / 4.0);
        Self {
            parts,
            height: ground.height * shrink,
            keys: canvas.keys,
            remark,
            is_diagram: ground.is_diagram,
            fallen: caption::fallen(&counters, stretch),
            cells: ground.cells.iter().map(|(name, at)| (name.clone(), shrunk(at))).collect(),
            outlines: ground
                .outlines
                .iter()
                .map(|(piece, points)| (*piece, points.iter().map(shrunk).collect()))
                .collect(),
            backdrop: ground.backdrop,
        }
    }

    pub fn photo(&self) -> Option<&TablePhoto> {
        self.backdrop.as_ref().map(|(photo, _)| photo)
    }

    /// A whole SVG file, with the legend. `title` may be empty. It only refers to the table's photo.
    pub fn svg(&self, title: &str) -> String {
        self.svg_on(title, None)
    }

    /// The same, with the photo inside it.
    pub fn svg_on(&self, title: &str, backdrop: Option<&Backdrop>) -> String {
        self.file(title, &backdrop.map(Backdrop::definition).unwrap_or_default(), &self.parts)
    }

    fn file(&self, title: &str, definitions: &str, parts: &[String]) -> String {
        let (top, heading) = heading(title);
        let (legend, height) = legend::draw(&self.keys, &self.remark, top + self.height);
        let (height, name) = (px(height), escaped(if title.is_empty() { "Map" } else { title }));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"m-map\" viewBox=\"0 0 {WIDTH} {height}\" \
             width=\"{WIDTH}\" height=\"{height}\" role=\"img\">\n<title>{name}</title>\n<style>\n{STYLE}</style>\n\
             {DEFINITIONS}{definitions}<rect class=\"m-paper\" width=\"{WIDTH}\" height=\"{height}\"/>{heading}\n\
             <g transform=\"translate(0 {top})\">\n{}\n</g>\n{legend}\n</svg>\n",
            parts.join("\n")
        )
    }

    /// The same picture as [`Self::svg_on`], at twice the size so that it stays sharp on a phone.
    pub fn raster(&self, title: &str, backdrop: Option<&Backdrop>) -> Result<Raster> {
        const ZOOM: f32 = 2.0;
        let Some((backdrop, (_, table))) = backdrop.zip(self.backdrop.as_ref()) else {
            return Raster::of(&self.svg(title), ZOOM);
        };
        // The renderer is built without decoders, so the photo is laid between the paper and the rest.
        let mut raster = Raster::of(&self.file(title, "", &[]), ZOOM)?;
        let top = heading(title).0;
        raster.lay(&backdrop.pixels, Rect { top: table.top + top, bottom: table.bottom + top, ..*table });
        let see_through = "<style>.m-paper, .m-field { fill: none; } .m-title, .m-key { display: none; }</style>";
        raster.draw(&self.file(title, see_through, &self.parts))?;
        Ok(raster)
    }
}

/// The room that a title takes, and its SVG.
fn heading(title: &str) -> (f32, String) {
    match Lettering::bold(19.0).shortened(title, WIDTH - 2.0 * MARGIN) {
        title if title.is_empty() => (0.0, String::new()),
        title => (30.0, canvas::text("m-title", Xy::new(MARGIN, 33.0), &title)),
    }
}

fn unplaced(state: &State, counters: &[counters::Counter]) -> String {
    const MOST_NAMED: usize = 6;
    let is_drawn = |id| counters.iter().any(|counter| counter.unit.id == id);
    let missing: Vec<_> = state.units.iter().filter(|unit| unit.in_play() && !is_drawn(unit.id.clone())).collect();
    let named = missing.iter().map(|unit| match &unit.place {
        Some(place) => format!("{} (at {place})", unit.name),
        None => unit.name.to_string(),
    });
    match missing.len() {
        0 => String::new(),
        1..=MOST_NAMED => format!("Not on the map: {}.", list(named, "and")),
        count => format!("Not on the map: {count} other units."),
    }
}
