//! The photo of the real table, under a map. A map only refers to it, so that many maps can share one copy.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::RgbImage;

use super::geometry::Rect;
use crate::album::Album;
use crate::error::{Error, Result};
use crate::report::xml::escaped;
use crate::rules::TablePhoto;

/// Pixels along its longer side: a little more than a PNG map has.
const SIZE: u32 = 1400;
/// The photo is defined as a square of this side, which each map stretches over its table.
const SQUARE: u32 = 1000;

/// The table's photo, straightened.
pub(crate) struct Backdrop {
    pub(super) pixels: RgbImage,
    pub jpeg: Vec<u8>,
}

impl Backdrop {
    pub fn of(album: &Album, photo: &TablePhoto) -> Result<Self> {
        let [near_left, near_right, far_right, far_left] = photo.corners.map(|corner| corner.shares());
        let seen = album.upright(&photo.file, 2 * SIZE)?;
        let table = seen.straightened([far_left, far_right, near_right, near_left], SIZE);
        Ok(Self { jpeg: table.print()?.jpeg, pixels: table.pixels })
    }

    /// Without a photo that can be read, maps are drawn on a plain table, and `warnings` says so.
    pub fn or_warning(album: Result<Album>, photo: Option<&TablePhoto>, warnings: &mut Vec<String>) -> Option<Self> {
        let backdrop = photo.map(|photo| Self::of(&album?, photo))?;
        let left_out = |error: &Error| format!("the photo of the table is left out: {}", error.message());
        warnings.extend(backdrop.as_ref().err().map(left_out));
        backdrop.ok()
    }

    /// What a picture or a page must hold once, for its maps to show the photo.
    pub fn definition(&self) -> String {
        format!(
            "<defs><image id=\"m-photo\" width=\"{SQUARE}\" height=\"{SQUARE}\" preserveAspectRatio=\"none\" \
             href=\"data:image/jpeg;base64,{}\"/></defs>\n",
            STANDARD.encode(&self.jpeg)
        )
    }
}

/// The photo's place on a map.
pub(super) fn reference(photo: &TablePhoto, table: Rect) -> String {
    format!(
        "<svg {table} viewBox=\"0 0 {SQUARE} {SQUARE}\" preserveAspectRatio=\"none\" data-photo=\"{}\" \
         data-corners=\"{}\"><use href=\"#m-photo\"/></svg><rect class=\"m-wash\" {table}/>",
        escaped(&photo.file),
        photo.spelt_corners()
    )
}
