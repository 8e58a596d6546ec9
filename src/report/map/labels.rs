//! Finds room for counters and labels, so that none lies on another.

use super::canvas::{self, Canvas};
use super::font::Lettering;
use super::geometry::{Rect, Xy};

pub(super) struct Space {
    bounds: Rect,
    pub taken: Vec<Rect>,
    /// Those of them that a label could be taken to name.
    marks: Vec<Rect>,
    /// Arrows and thin terrain, which a label covers only if it must.
    pub lines: Vec<(Xy, Xy)>,
}

/// A few lines of text, centred under one another.
#[derive(Default)]
pub(super) struct Label {
    lines: Vec<(String, Lettering, String)>,
}

impl Label {
    const LEADING: f32 = 1.1;

    pub fn with(mut self, class: &str, lettering: Lettering, lines: impl IntoIterator<Item = String>) -> Self {
        self.lines.extend(lines.into_iter().map(|line| (class.to_owned(), lettering, line)));
        self
    }

    pub fn size(&self) -> Xy {
        let width = self.lines.iter().map(|(_, lettering, line)| lettering.width(line)).fold(0.0, f32::max);
        Xy::new(width + 4.0, self.lines.iter().map(|(_, lettering, _)| lettering.size * Self::LEADING).sum())
    }

    pub fn svg(&self, within: Rect) -> String {
        let mut top = within.centre().y - self.size().y / 2.0;
        let line = |(class, lettering, line): &(String, Lettering, String)| {
            let baseline = top + lettering.size * 0.88;
            top += lettering.size * Self::LEADING;
            canvas::text(class, Xy::new(within.centre().x, baseline), line)
        };
        self.lines.iter().map(line).collect()
    }
}

impl Space {
    pub fn new(bounds: Rect, taken: Vec<Rect>, lines: Vec<(Xy, Xy)>) -> Self {
        Self { bounds, taken, marks: Vec::new(), lines }
    }

    /// Takes the place of a counter or a symbol.
    pub fn mark(&mut self, rect: Rect) {
        self.taken.push(rect);
        self.marks.push(rect);
    }

    fn is_free(&self, rect: Rect) -> bool {
        self.bounds.encloses(rect) && !self.taken.iter().any(|taken| taken.overlaps(rect))
    }

    /// Takes the free place nearest to `wanted`, inside `room` if it can.
    pub fn take_near(&mut self, wanted: Xy, size: Xy, room: Option<Rect>) -> Option<Rect> {
        let places = || wanted.rings(size.x / 3.0 + 0.2, 18).map(|centre| Rect::around(centre, size));
        let inside = room.and_then(|room| places().find(|rect| room.encloses(*rect) && self.is_free(*rect)));
        let found = inside.or_else(|| places().find(|rect| self.is_free(*rect)))?;
        self.mark(found);
        Some(found)
    }

    /// Takes the free place that costs least, counting the lines that it would cover.
    pub fn take_best(&mut self, places: impl Iterator<Item = (Rect, f32)>) -> Option<Rect> {
        const COVERING_A_LINE: f32 = 14.0;
        // A name that touches two counters could be taken for either's.
        const TOUCHING: f32 = 8.0;
        let mut best: Option<(Rect, f32)> = None;
        for (rect, cost) in places {
            if best.is_none_or(|(_, least)| cost < least) && self.is_free(rect) {
                let covered =
                    self.lines.iter().filter(|(from, to)| rect.grown(2.0).is_crossed(*from, *to)).take(2).count();
                let touching = self.taken.iter().filter(|taken| taken.overlaps(rect.grown(6.0))).count();
                let cost = cost + COVERING_A_LINE * covered as f32 + TOUCHING * touching as f32;
                best = best.filter(|(_, least)| *least <= cost).or(Some((rect, cost)));
            }
        }
        self.taken.extend(best.map(|(rect, _)| rect));
        best.map(|(rect, _)| rect)
    }
}

/// A name as maps write it, without its article.
pub(super) fn bare(name: &str) -> String {
    let rest = ["the ", "The ", "a ", "an "].into_iter().find_map(|article| name.strip_prefix(article));
    crate::text::capitalised(rest.unwrap_or(name))
}

/// Labels `owner` with the first wording that finds room, and leads a line to it if it is far off.
/// It stays within `reach`, and inside `room` if it can.
pub(super) fn beside(canvas: &mut Canvas, owner: Rect, wordings: &[Label], reach: f32, room: Option<Rect>) {
    const SIDES: [(f32, f32); 12] = [
        (0.0, 1.0),
        (1.0, 0.0),
        (-1.0, 0.0),
        (0.0, -1.0),
        (0.5, 1.0),
        (-0.5, 1.0),
        (0.5, -1.0),
        (-0.5, -1.0),
        (1.0, 0.7),
        (-1.0, 0.7),
        (1.0, -0.7),
        (-1.0, -0.7),
    ];
    const LEAVING_THE_ROOM: f32 = 30.0;
    // A label is plainly its owner's if every other mark is this much further from it.
    const PLAINLY: f32 = 5.0;
    const BY_ANOTHER_MARK: f32 = 30.0;
    const SHORTEST_LEADER: f32 = 8.0;
    let others: Vec<Rect> = canvas.space.marks.iter().copied().filter(|mark| mark.centre() != owner.centre()).collect();
    for label in wordings {
        let size = label.size();
        let gaps = [0.5, 12.0, 24.0, 38.0, 54.0, 72.0, 96.0, 124.0].into_iter().filter(|gap| *gap <= reach);
        let places = gaps.flat_map(|gap| {
            let apart = Xy::new((owner.width() + size.x) / 2.0 + gap, (owner.height() + size.y) / 2.0 + gap);
            let others = &others;
            SIDES.into_iter().enumerate().filter_map(move |(rank, (x, y))| {
                let rect = Rect::around(owner.centre() + Xy::new(x * apart.x, y * apart.y), size);
                let outside = room.is_some_and(|room| !room.encloses(rect));
                let cost = gap * 1.6 + rank as f32 * 0.7 + if outside { LEAVING_THE_ROOM } else { 0.0 };
                let own_gap = rect.gap(owner);
                let is_doubtful = others.iter().any(|mark| rect.gap(*mark) < own_gap + PLAINLY);
                // Only a leader can settle the doubt.
                if is_doubtful {
                    (gap > SHORTEST_LEADER).then_some((rect, cost + BY_ANOTHER_MARK))
                } else {
                    Some((rect, cost))
                }
            })
        });
        if let Some(rect) = canvas.space.take_best(places) {
            let end = rect.nearest_to(owner.centre());
            let start = owner.grown(-2.0).nearest_to(end);
            let leader = (start.distance(end) > SHORTEST_LEADER)
                .then(|| canvas::path("m-leader", canvas::joined(&[start, end])));
            canvas.space.lines.extend(leader.is_some().then_some((start, end)));
            canvas.parts.push(leader.unwrap_or_default() + &*label.svg(rect));
            return;
        }
    }
}
