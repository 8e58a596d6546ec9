//! A map in the making: its pieces of SVG, its legend, and the room that is still free.

use super::Key;
use super::geometry::{Rect, Xy, px};
use super::ground::Ground;
use super::labels::Space;
use crate::report::xml::escaped;

pub(super) struct Canvas {
    pub parts: Vec<String>,
    pub keys: Vec<Key>,
    pub space: Space,
}

impl Canvas {
    pub fn on(ground: &Ground) -> Self {
        let bounds = Rect::new(0.0, 0.0, super::WIDTH * ground.frame.map_or(1.0, |frame| frame.detail), ground.height)
            .grown(-3.0);
        let space = Space::new(bounds, ground.lettered.clone(), ground.lines.clone());
        Self { parts: vec![ground.svg.clone()], keys: ground.keys.clone(), space }
    }

    pub fn explain(&mut self, key: Key) {
        key.add_to(&mut self.keys);
    }
}

/// A line of text with its baseline at `at`.
pub(super) fn text(class: &str, at: Xy, words: &str) -> String {
    format!(r#"<text class="{class}" x="{}" y="{}">{}</text>"#, px(at.x), px(at.y), escaped(words))
}

pub(super) fn path(class: &str, outline: impl std::fmt::Display) -> String {
    format!(r#"<path class="{class}" d="{outline}"/>"#)
}

/// Path data that joins points with straight lines.
pub(super) fn joined(points: &[Xy]) -> String {
    format!("M{}", points.iter().map(Xy::to_string).collect::<Vec<_>>().join("L"))
}

/// Path data that joins points, turning each corner within `radius` of it.
pub(super) fn rounded(points: &[Xy], radius: f32, closed: bool) -> String {
    let corner = |index: usize| {
        let (at, count) = (points[index], points.len());
        if !closed && (index == 0 || index == count - 1) {
            return at.to_string();
        }
        let toward = |other: Xy| at + at.heading(other) * radius.min(at.distance(other) / 2.0);
        format!("{}Q{at} {}", toward(points[(index + count - 1) % count]), toward(points[(index + 1) % count]))
    };
    format!("M{}{}", (0..points.len()).map(corner).collect::<Vec<_>>().join("L"), if closed { "Z" } else { "" })
}
