//! From SVG to PNG, with the built-in typeface, so that every machine draws the same picture.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use super::font;
use crate::error::{Error, Result};

struct BuiltIn;

impl FontResolver for BuiltIn {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(FontKey(u64::from(font.weight() >= 600)))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Some(FontData::new(font::face(key.0 == 1), 0))
    }
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::input(format_args!("the map cannot be made into a PNG: {cause}")).with_hint("write it as SVG")
}

pub(super) fn parse(svg: &str) -> Result<Tree> {
    Tree::from_str(svg, &Options::default(), &Resolvers { font: &BuiltIn, ..Resolvers::default() }).map_err(failed)
}

pub(super) fn render(svg: &str, zoom: f32) -> Result<Vec<u8>> {
    let tree = parse(svg)?;
    let (width, height) = ((tree.size().width() * zoom) as u32, (tree.size().height() * zoom) as u32);
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| failed("it is too large"))?;
    resvg::render(&tree, Transform::from_scale(zoom, zoom), &mut pixmap.as_mut());
    pixmap.encode_png().map_err(failed)
}
