//! From SVG to PNG, with the built-in typeface, so that every machine draws the same picture.

use std::collections::BTreeSet;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};
use unicode_width::UnicodeWidthChar;

use super::{Map, font};
use crate::error::{Error, Result};

pub(crate) struct Png {
    pub bytes: Vec<u8>,
    pub width: u32,
    pub height: u32,
}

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

pub(super) fn render(svg: &str, zoom: f32) -> Result<Png> {
    let tree = parse(svg)?;
    let (width, height) = ((tree.size().width() * zoom) as u32, (tree.size().height() * zoom) as u32);
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| failed("it is too large"))?;
    resvg::render(&tree, Transform::from_scale(zoom, zoom), &mut pixmap.as_mut());
    // Flat colours pack smaller and sooner with no filter. The paper is opaque, so no pixel is premultiplied.
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::NoFilter);
    encoder.write_image(pixmap.data(), width, height, ExtendedColorType::Rgba8).map_err(failed)?;
    Ok(Png { bytes, width, height })
}

/// A warning, if any of these maps or their title has letters that the typeface lacks.
pub(crate) fn missing_letters<'a>(maps: impl IntoIterator<Item = &'a Map>, title: &'a str) -> Option<String> {
    const MOST_SHOWN: usize = 8;
    let words = |map: &'a Map| map.parts.iter().chain(map.keys.iter().map(|key| &key.meaning)).chain([&map.remark]);
    let texts = maps.into_iter().flat_map(words).map(String::as_str).chain([title]).filter(|text| !text.is_ascii());
    let is_missing = |c: &char| c.width().is_some_and(|width| width > 0) && !font::has_glyph(*c);
    let missing: BTreeSet<char> = texts.flat_map(str::chars).filter(is_missing).collect();
    let shown: Vec<String> = missing.into_iter().take(MOST_SHOWN).map(String::from).collect();
    let warning = "PNG pictures draw some letters as boxes, which the HTML report and SVG maps show properly";
    (!shown.is_empty()).then(|| format!("{warning}: {}", shown.join(" ")))
}
