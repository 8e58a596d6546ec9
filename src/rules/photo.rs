//! Points on a photo, and the photo that stands for the table.

use std::fmt::{self, Display};
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::geometry::turn;
use super::{Length, Point};
use crate::error::{Error, Result};
use crate::text::excerpt;

/// In per cent of an upright photo's width and height, so that it holds for a copy of any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PhotoPoint(Point);

super::stored_as_text!(PhotoPoint, "A point `X,Y` on an upright photo, in per cent across and down from its top left.");

/// A photo of the real table, which maps are drawn on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TablePhoto {
    /// In the folder beside the journal.
    pub file: String,
    /// Where the table's corners are in it: near left, near right, far right and far left.
    pub corners: [PhotoPoint; 4],
}

impl PhotoPoint {
    const WHOLE: Length = Length(10_000);

    /// Across and down, each from 0 to 1.
    pub fn shares(self) -> [f32; 2] {
        [self.0.x, self.0.y].map(|part| part.0 as f32 / Self::WHOLE.0 as f32)
    }
}

impl Display for PhotoPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for PhotoPoint {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_inside = |point: &Point| [point.x, point.y].iter().all(|part| (Length(0)..=Self::WHOLE).contains(part));
        text.parse().ok().filter(is_inside).map(Self).ok_or_else(|| {
            Error::input(format_args!("`{}` is not a point on a photo", excerpt(text)))
                .with_hint("write X,Y in per cent across and down from its top left, such as 25,80")
        })
    }
}

impl TablePhoto {
    /// `corners` is four points, with spaces between them.
    pub fn new(file: String, corners: &str) -> Result<Self> {
        let in_order = "mark them in order: near left, near right, far right, far left";
        let corners: Vec<PhotoPoint> = corners.split_whitespace().map(str::parse).collect::<Result<_>>()?;
        let corners: [PhotoPoint; 4] =
            corners.try_into().map_err(|_| Error::input("a table has four corners").with_hint(in_order))?;
        let corner = |index: usize| corners[index % 4].0;
        // In any other order the picture would be folded, or seen in a mirror.
        if (0..4).any(|index| turn(corner(index), corner(index + 1), corner(index + 2)) >= 0) {
            return Err(Error::input("those corners do not go round a table").with_hint(in_order));
        }
        Ok(Self { file, corners })
    }

    /// As [`Self::new`] takes them.
    pub fn spelt_corners(&self) -> String {
        self.corners.map(|corner| corner.to_string()).join(" ")
    }
}
