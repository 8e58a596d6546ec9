//! A table that was photographed at a slant, as it looks from straight above.

use image::imageops::interpolate_bilinear;
use image::{Rgb, RgbImage};

type Xy = [f32; 2];

/// The perspective in which a camera sees a square.
struct Perspective {
    origin: Xy,
    across: Xy,
    down: Xy,
    /// How much further from the camera each of those two steps leads.
    recession: Xy,
}

impl Perspective {
    /// The square's corners go round from 0,0 by way of 1,0.
    fn onto([a, b, c, d]: [Xy; 4]) -> Self {
        let between = |from: Xy, to: Xy| [to[0] - from[0], to[1] - from[1]];
        let cross = |one: Xy, other: Xy| one[0] * other[1] - one[1] * other[0];
        // It is nothing if opposite sides are parallel.
        let taper = between(between(a, b), between(d, c));
        let (to_b, to_d) = (between(c, b), between(c, d));
        let recession = [cross(taper, to_d), cross(to_b, taper)].map(|part| part / cross(to_b, to_d));
        let step = |to: Xy, further: f32| between(a, to.map(|part| part * (1.0 + further)));
        Self { origin: a, across: step(b, recession[0]), down: step(d, recession[1]), recession }
    }

    fn of(&self, [x, y]: Xy) -> Xy {
        let depth = 1.0 + self.recession[0] * x + self.recession[1] * y;
        let seen = |axis: usize| (self.origin[axis] + self.across[axis] * x + self.down[axis] * y) / depth;
        [seen(0), seen(1)]
    }
}

/// What lies within four corners, each a share of the photo's width and height, from the new top left clockwise.
/// Each side keeps as many pixels as it has in the photo, up to `longest`.
pub(super) fn straightened(photo: &RgbImage, corners: [Xy; 4], longest: u32) -> RgbImage {
    let last = [photo.width(), photo.height()].map(|side| side.saturating_sub(1) as f32);
    let corners = corners.map(|[x, y]| [x * last[0], y * last[1]]);
    let edge = |from: usize, to: usize| (corners[to][0] - corners[from][0]).hypot(corners[to][1] - corners[from][1]);
    let sides = [edge(0, 1).max(edge(3, 2)), edge(0, 3).max(edge(1, 2))];
    let shrink = (longest as f32 / sides[0].max(sides[1])).min(1.0);
    let [width, height] = sides.map(|side| (side * shrink).round().max(1.0));
    let perspective = Perspective::onto(corners);
    RgbImage::from_fn(width as u32, height as u32, |x, y| {
        let [x, y] = perspective.of([(x as f32 + 0.5) / width, (y as f32 + 0.5) / height]);
        interpolate_bilinear(photo, x.clamp(0.0, last[0]), y.clamp(0.0, last[1])).unwrap_or(Rgb([255; 3]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chequered_table_seen_through_a_pinhole_comes_out_square() {
        // The table is 6 by 4. The camera is 3 above it, 3 short of its near edge and 1 from its left, and looks level.
        let seen = |x: f32, y: f32| [100.0 + 150.0 * (x - 1.0) / (y + 3.0), 450.0 / (y + 3.0) * 2.0 - 100.0];
        let is_dark = |x: f32, y: f32| (x.floor() + y.floor()).rem_euclid(2.0) == 0.0;
        let photo = RgbImage::from_fn(401, 251, |across, down| {
            let y = 900.0 / (down as f32 + 100.0) - 3.0;
            Rgb([if is_dark(1.0 + (across as f32 - 100.0) * (y + 3.0) / 150.0, y) { 0 } else { 255 }; 3])
        });
        let corners = [(0.0, 4.0), (6.0, 4.0), (6.0, 0.0), (0.0, 0.0)].map(|(x, y)| seen(x, y));
        let table = straightened(&photo, corners.map(|[x, y]| [x / 400.0, y / 250.0]), 240);
        assert_eq!(table.width(), 240);
        for (column, row) in (0..12).flat_map(|column| (0..8).map(move |row| (column, row))) {
            let (x, y) = (0.25 + column as f32 / 2.0, 0.25 + row as f32 / 2.0);
            let pixel = table.get_pixel((x / 6.0 * 240.0) as u32, ((1.0 - y / 4.0) * table.height() as f32) as u32);
            assert_eq!(pixel.0[0] < 128, is_dark(x, y), "{x},{y}");
        }
    }

    #[test]
    fn corners_that_enclose_nothing_give_a_blank() {
        assert_eq!(straightened(&RgbImage::new(9, 9), [[0.5, 0.5]; 4], 100).into_raw(), [255; 3]);
    }
}
