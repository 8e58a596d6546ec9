//! Arrows and labels on a copy of a photo.

use super::canvas;
use super::font::Lettering;
use super::geometry::Xy;
use super::png;
use crate::album::{Album, Print};
use crate::error::Result;
use crate::event::{Ink, Mark};
use crate::rules::PhotoPoint;

/// Marks are drawn as if the photo's longer side were this long. The page's `photo-marks.js` previews them alike.
const SIDE: f32 = 1000.0;
const LETTERING: Lettering = Lettering::bold(40.0);
const HEAD: f32 = 44.0;
const STYLE: &str = "path, text { stroke: #1c1b19; stroke-width: 8; stroke-linejoin: round; paint-order: stroke } \
    text { font: 700 40px sans-serif; text-anchor: middle }";

/// An upright copy with no metadata, at most `longest` pixels on a side, with the marks drawn on it.
pub(crate) fn marked_print(album: &Album, file: &str, marks: &[Mark], longest: u32) -> Result<Print> {
    Mark::check_all(marks)?;
    let mut photo = album.upright(file, longest)?;
    if !marks.is_empty() {
        let size = Xy::new(photo.pixels.width() as f32, photo.pixels.height() as f32);
        let zoom = size.x.max(size.y) / SIDE;
        png::paint(&mut photo.pixels, &svg(marks, size * (1.0 / zoom)), zoom)?;
    }
    photo.print()
}

fn svg(marks: &[Mark], size: Xy) -> String {
    let on_photo = |point: &PhotoPoint| {
        let [across, down] = point.shares();
        Xy::new(across * size.x, down * size.y)
    };
    let draw = |mark: &Mark| {
        let (ink, shape) = match mark {
            Mark::Arrow { from, to, ink } => (ink, arrow(on_photo(from), on_photo(to))),
            Mark::Label { at, text, ink } => (ink, label(text, on_photo(at), size)),
        };
        format!(r#"<g fill="{}">{shape}</g>"#, colour(*ink))
    };
    let shapes: String = marks.iter().map(draw).collect();
    let Xy { x, y } = size;
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{x}" height="{y}"><style>{STYLE}</style>{shapes}</svg>"#)
}

fn colour(ink: Ink) -> &'static str {
    match ink {
        Ink::Yellow => "#ffd83d",
        Ink::Red => "#ff5a47",
        Ink::Blue => "#5db2ff",
        Ink::White => "#ffffff",
    }
}

fn arrow(from: Xy, to: Xy) -> String {
    let (along, head) = (from.heading(to), HEAD.min(from.distance(to) * 0.6));
    let neck = to - along * head;
    let beside = |at: Xy, share: f32| at + along.across() * (head * share);
    let outline = [
        beside(from, 0.1),
        beside(neck, 0.16),
        beside(neck, 0.5),
        to,
        beside(neck, -0.5),
        beside(neck, -0.16),
        beside(from, -0.1),
    ];
    format!(r#"<path d="{}Z"/>"#, canvas::joined(&outline))
}

/// It is moved in from the edge, and made smaller if need be, until all of it shows.
fn label(text: &str, at: Xy, photo: Xy) -> String {
    let whole = Xy::new(LETTERING.width(text), LETTERING.size) + Xy::new(16.0, 16.0);
    let shrink = (photo.x / whole.x).min(1.0);
    let half = whole * (shrink / 2.0);
    let at = Xy::new(at.x.min(photo.x - half.x).max(half.x), at.y.min(photo.y - half.y).max(half.y));
    let words = canvas::text("", Xy::new(0.0, LETTERING.size * 0.35), text);
    format!(r#"<g transform="translate({at}) scale({shrink})">{words}</g>"#)
}
