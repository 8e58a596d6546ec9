//! Points and boxes in the picture, whose y runs downward.

use std::fmt::{self, Display};
use std::ops::{Add, Mul, Sub};

/// Whole units are fine enough to draw with, and keep the SVG short.
pub(super) fn px(length: f32) -> i32 {
    length.round() as i32
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Xy {
    pub x: f32,
    pub y: f32,
}

impl Xy {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn distance(self, other: Self) -> f32 {
        let way = other - self;
        (way.x * way.x + way.y * way.y).sqrt()
    }

    /// One unit along the way to `other`.
    pub fn heading(self, other: Self) -> Self {
        (other - self) * (1.0 / self.distance(other).max(0.001))
    }

    /// A quarter turn.
    pub fn across(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// This point, then rings of points round it, each `step` further out.
    pub fn rings(self, step: f32, rings: usize) -> impl Iterator<Item = Self> {
        const ROUND: [(f32, f32); 12] = [
            (1.0, 0.0),
            (-1.0, 0.0),
            (0.0, 1.0),
            (0.0, -1.0),
            (0.87, 0.5),
            (-0.87, 0.5),
            (0.87, -0.5),
            (-0.87, -0.5),
            (0.5, 0.87),
            (-0.5, 0.87),
            (0.5, -0.87),
            (-0.5, -0.87),
        ];
        let ring = move |ring: usize| ROUND.map(|(x, y)| self + Self::new(x, y) * (step * ring as f32));
        std::iter::once(self).chain((1..=rings).flat_map(ring))
    }
}

impl Add for Xy {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Xy {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Xy {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// As in a path: `12 30`.
impl Display for Xy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", px(self.x), px(self.y))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Rect {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Rect {
    pub fn new(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn around(centre: Xy, size: Xy) -> Self {
        Self::new(centre.x - size.x / 2.0, centre.y - size.y / 2.0, size.x, size.y)
    }

    /// The smallest box that holds all the points.
    pub fn holding(points: impl IntoIterator<Item = Xy>) -> Option<Self> {
        points.into_iter().map(|point| Self::new(point.x, point.y, 0.0, 0.0)).reduce(|a, b| Self {
            left: a.left.min(b.left),
            top: a.top.min(b.top),
            right: a.right.max(b.right),
            bottom: a.bottom.max(b.bottom),
        })
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Xy {
        Xy::new(self.left + self.right, self.top + self.bottom) * 0.5
    }

    pub fn corners(self) -> [Xy; 4] {
        let Self { left, top, right, bottom } = self;
        [Xy::new(left, top), Xy::new(right, top), Xy::new(right, bottom), Xy::new(left, bottom)]
    }

    pub fn grown(self, by: f32) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }

    /// The distance between the nearest edges, which is 0 if they overlap.
    pub fn gap(self, other: Self) -> f32 {
        let across = (self.left - other.right).max(other.left - self.right).max(0.0);
        let down = (self.top - other.bottom).max(other.top - self.bottom).max(0.0);
        Xy::new(across, down).distance(Xy::default())
    }

    pub fn encloses(self, other: Self) -> bool {
        self.left <= other.left && other.right <= self.right && self.top <= other.top && other.bottom <= self.bottom
    }

    pub fn nearest_to(self, point: Xy) -> Xy {
        Xy::new(point.x.min(self.right).max(self.left), point.y.min(self.bottom).max(self.top))
    }

    pub fn is_crossed(self, from: Xy, to: Xy) -> bool {
        let normal = (to - from).across();
        let is_left = |corner: &Xy| (corner.x - from.x) * normal.x + (corner.y - from.y) * normal.y > 0.0;
        Self::holding([from, to]).is_some_and(|reach| reach.grown(0.5).overlaps(self))
            && (1..4).contains(&self.corners().into_iter().filter(is_left).count())
    }
}

/// As the attributes of a `rect`.
impl Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (x, y) = (px(self.left), px(self.top));
        write!(f, r#"x="{x}" y="{y}" width="{}" height="{}""#, px(self.right) - x, px(self.bottom) - y)
    }
}
