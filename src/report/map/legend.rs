//! What the symbols mean. Only those that a map uses are explained.

use super::font::Lettering;
use super::geometry::Xy;
use super::{MARGIN, WIDTH, canvas};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Side(usize),
    Piece,
    Action,
    Ground,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Key {
    pub rank: Rank,
    /// SVG that fits in 30 by 20, centred on the origin.
    pub symbol: String,
    pub meaning: String,
}

impl Key {
    pub(super) fn new(rank: Rank, symbol: impl Into<String>, meaning: impl Into<String>) -> Self {
        Self { rank, symbol: symbol.into(), meaning: meaning.into() }
    }

    pub fn add_to(self, keys: &mut Vec<Self>) {
        const MOST_KEYS: usize = 40;
        if keys.len() < MOST_KEYS && !keys.iter().any(|key| key.meaning == self.meaning && key.rank == self.rank) {
            keys.push(self);
        }
    }
}

/// The legend from `top` down, and where it ends.
pub(super) fn draw(keys: &[Key], remark: &str, top: f32) -> (String, f32) {
    const LETTERING: Lettering = Lettering::plain(13.0);
    const ROW: f32 = 25.0;
    let (mut svg, mut at) = (String::new(), Xy::new(MARGIN, top + 10.0));
    for key in keys {
        let meaning = LETTERING.shortened(&key.meaning, 240.0);
        let width = 35.0 + LETTERING.width(&meaning);
        if at.x + width > WIDTH - MARGIN {
            at = Xy::new(MARGIN, at.y + ROW);
        }
        svg += &format!(r#"<g transform="translate({})">{}</g>"#, at + Xy::new(15.0, 0.0), key.symbol);
        svg += &canvas::text("m-key", at + Xy::new(35.0, 4.5), &meaning);
        at.x += width + 16.0;
    }
    for line in LETTERING.wrapped(remark, WIDTH - 2.0 * MARGIN, 3) {
        at.y += ROW - 4.0;
        svg += &canvas::text("m-key m-remark", Xy::new(MARGIN, at.y + 7.0), &line);
    }
    (svg, at.y + ROW)
}
