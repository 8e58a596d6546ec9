//! The maps' typeface, and how much room words take in it.
//!
//! A browser without DejaVu falls back to Arial or Roboto, which are no wider.

use std::sync::LazyLock;

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, MetadataProvider};

pub(super) fn face(bold: bool) -> &'static [u8] {
    if bold { dejavu::sans_condensed::bold() } else { dejavu::sans_condensed::regular() }
}

/// Regular, then bold.
static METRICS: LazyLock<[Option<(Charmap, GlyphMetrics)>; 2]> = LazyLock::new(|| {
    [false, true].map(|bold| {
        let font = FontRef::new(face(bold)).ok()?;
        Some((font.charmap(), font.glyph_metrics(Size::new(1.0), LocationRef::default())))
    })
});

pub(super) fn has_glyph(c: char) -> bool {
    METRICS[0].as_ref().is_some_and(|(glyphs, _)| glyphs.map(c).is_some())
}

/// A size and weight. It must agree with the class that the text has in `map.css`.
#[derive(Clone, Copy)]
pub(super) struct Lettering {
    pub size: f32,
    bold: bool,
}

impl Lettering {
    pub const fn plain(size: f32) -> Self {
        Self { size, bold: false }
    }

    pub const fn bold(size: f32) -> Self {
        Self { size, bold: true }
    }

    pub fn width(self, text: &str) -> f32 {
        text.chars().map(|c| self.advance(c)).sum()
    }

    fn advance(self, c: char) -> f32 {
        let metrics = METRICS[usize::from(self.bold)].as_ref();
        self.size * metrics.and_then(|(glyphs, widths)| widths.advance_width(glyphs.map(c)?)).unwrap_or(1.0)
    }

    /// The text, ending in an ellipsis if it is wider than `room`.
    pub fn shortened(self, text: &str, room: f32) -> String {
        if self.width(text) <= room {
            return text.to_owned();
        }
        let mut used = self.advance('…');
        let fits = |c: &char| {
            used += self.advance(*c);
            used <= room
        };
        format!("{}…", text.chars().take_while(fits).collect::<String>().trim_end())
    }

    /// The text on at most `most` lines.
    pub fn wrapped(self, text: &str, room: f32, most: usize) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            let is_last = lines.len() >= most;
            match lines.last_mut() {
                Some(line) if is_last || self.width(line) + self.advance(' ') + self.width(word) <= room => {
                    line.extend([" ", word]);
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines.iter().map(|line| self.shortened(line, room)).collect()
    }
}
