//! From SVG to pixels, with the built-in typeface, so that every machine draws the same picture.

use std::collections::BTreeSet;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ExtendedColorType, ImageEncoder, RgbImage, RgbaImage};
use resvg::tiny_skia::{FilterQuality, IntSize, Pixmap, PixmapPaint, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};
use unicode_width::UnicodeWidthChar;

use super::geometry::Rect;
use super::{Map, font};
use crate::error::{Error, Result};

/// An opaque picture, so that no pixel is premultiplied.
pub(crate) struct Raster {
    pixmap: Pixmap,
    /// Pixels to each unit of the SVG.
    zoom: f32,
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

impl Raster {
    pub(super) fn of(svg: &str, zoom: f32) -> Result<Self> {
        let tree = parse(svg)?;
        let (width, height) = ((tree.size().width() * zoom) as u32, (tree.size().height() * zoom) as u32);
        let mut pixmap = Pixmap::new(width, height).ok_or_else(|| failed("it is too large"))?;
        resvg::render(&tree, Transform::from_scale(zoom, zoom), &mut pixmap.as_mut());
        Ok(Self { pixmap, zoom })
    }

    pub(super) fn draw(&mut self, svg: &str) -> Result<()> {
        resvg::render(&parse(svg)?, Transform::from_scale(self.zoom, self.zoom), &mut self.pixmap.as_mut());
        Ok(())
    }

    /// Stretches a photo over a box of the SVG.
    pub(super) fn lay(&mut self, photo: &RgbImage, over: Rect) {
        let Some(pixmap) = pixmap_of(photo) else { return };
        let (across, down) = (over.width() / photo.width() as f32, over.height() / photo.height() as f32);
        let onto = Transform::from_row(across, 0.0, 0.0, down, over.left, over.top).post_scale(self.zoom, self.zoom);
        let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        self.pixmap.draw_pixmap(0, 0, pixmap.as_ref(), &paint, onto, None);
    }

    pub fn size(&self) -> (u32, u32) {
        (self.pixmap.width(), self.pixmap.height())
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        // Flat colours pack smaller and sooner with no filter.
        let ((width, height), mut bytes) = (self.size(), Vec::new());
        let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::NoFilter);
        encoder.write_image(self.pixmap.data(), width, height, ExtendedColorType::Rgba8).map_err(failed)?;
        Ok(bytes)
    }

    /// For a map on a photo, which as a PNG is too large for most forums.
    pub fn jpeg(self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        JpegEncoder::new_with_quality(&mut bytes, 85).encode_image(&self.into_pixels()).map_err(failed)?;
        Ok(bytes)
    }

    fn into_pixels(self) -> RgbImage {
        let (width, height) = self.size();
        DynamicImage::from(RgbaImage::from_raw(width, height, self.pixmap.take()).unwrap_or_default()).into_rgb8()
    }
}

fn pixmap_of(photo: &RgbImage) -> Option<Pixmap> {
    let size = IntSize::from_wh(photo.width(), photo.height())?;
    Pixmap::from_vec(DynamicImage::from(photo.clone()).into_rgba8().into_raw(), size)
}

/// Draws on a photo, with `zoom` pixels to each unit of the SVG.
pub(super) fn paint(photo: &mut RgbImage, svg: &str, zoom: f32) -> Result<()> {
    let mut raster = Raster { pixmap: pixmap_of(photo).ok_or_else(|| failed("it is empty"))?, zoom };
    raster.draw(svg)?;
    *photo = raster.into_pixels();
    Ok(())
}

/// A warning, if any of these maps or their title has letters that the typeface lacks.
pub(crate) fn missing_letters<'a>(maps: impl IntoIterator<Item = &'a Map>, title: &'a str) -> Option<String> {
    let words = |map: &'a Map| map.parts.iter().chain(map.keys.iter().map(|key| &key.meaning)).chain([&map.remark]);
    let missing = missing_from(maps.into_iter().flat_map(words).map(String::as_str).chain([title]))?;
    Some(format!(
        "PNG pictures draw some letters as boxes, which the HTML report and SVG maps show properly: {missing}"
    ))
}

/// The same for the labels on photos.
pub(crate) fn missing_in_labels<'a>(labels: impl Iterator<Item = &'a str>) -> Option<String> {
    Some(format!("labels on photos have some letters drawn as boxes: {}", missing_from(labels)?))
}

fn missing_from<'a>(texts: impl Iterator<Item = &'a str>) -> Option<String> {
    const MOST_SHOWN: usize = 8;
    let is_missing = |c: &char| c.width().is_some_and(|width| width > 0) && !font::has_glyph(*c);
    let missing: BTreeSet<char> =
        texts.filter(|text| !text.is_ascii()).flat_map(str::chars).filter(is_missing).collect();
    let shown: Vec<String> = missing.into_iter().take(MOST_SHOWN).map(String::from).collect();
    (!shown.is_empty()).then(|| shown.join(" "))
}
