//! The map, and the photo under it. They are drawn while the journal is free.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::report::ReportFile;
use super::{Call, Written, pictures};
use crate::album::Picture;
use crate::api::{Bytes, Read, Write};
use crate::diary::Diary;
use crate::error::Result;
use crate::referee::{LINE_KINDS, piece_reference};
use crate::report::map::{Backdrop, Framing, Map};
use crate::rules::{Board, HexGrid, Measure, Point, Shape, TablePhoto};
use crate::text::Id;

const MOST_DETAIL: u8 = 4;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct MapQuery {
    at: Option<String>,
    /// The table or the rooms, even if nobody stands there.
    #[serde(default)]
    bare: bool,
    /// For a map that is zoomed: every hex is drawn, and the pieces on an open table this many times smaller, up to 4.
    detail: Option<u8>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Drawing {
    /// Null if there is nothing to draw.
    svg: Option<String>,
    /// Where the legend begins.
    height: f32,
    /// The far right corner, if the size is known.
    size: Option<Point>,
    measure: Measure,
    hexes: Option<HexGrid>,
    photo: Option<TablePhoto>,
    /// The hexes or squares that are drawn, each with its middle in the picture.
    cells: Vec<(String, [f32; 2])>,
    terrain: Vec<TerrainView>,
    /// The kinds of terrain that are lines.
    line_kinds: &'static [&'static str],
}

#[derive(Serialize, JsonSchema)]
struct TerrainView {
    /// The words that mean it after `map move`, `map rename` and `map remove`.
    reference: String,
    kind: Id,
    name: Id,
    is_line: bool,
    /// Its points, or else its hexes.
    places: Vec<String>,
    /// Where it is drawn in the picture.
    outlines: Vec<Vec<[f32; 2]>>,
}

pub(in crate::api) fn map(call: &Call, Read { journal, query }: Read<MapQuery>) -> Result<Drawing> {
    let scene = call.folder.look(&journal, |diary| diary.scene(query.at.as_deref(), None))?;
    let zoomed = |detail: u8| Framing { detail: detail.clamp(1, MOST_DETAIL).into(), has_every_hex: true };
    let framing = query.detail.map_or(Framing::PRINTED, zoomed);
    let map = if query.bare { None } else { scene.framed(framing) };
    Ok(Drawing::of(map.or_else(|| Map::bare(&scene.state, framing)), &scene.state.board))
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct MapFileQuery {
    at: Option<String>,
    /// All play after this point is marked. Without it, as many turns are as leave the map clear.
    from: Option<String>,
    /// Otherwise it is a PNG.
    #[serde(default)]
    svg: bool,
}

pub(in crate::api) fn file(call: &Call, Read { journal, query }: Read<MapFileQuery>) -> Result<ReportFile> {
    let map = call.folder.open(&journal)?.map_file(query.at.as_deref(), query.from.as_deref(), !query.svg)?;
    Ok(ReportFile::new(if query.svg { ".svg" } else { ".png" }, map.bytes, map.warnings))
}

impl Drawing {
    fn of(map: Option<Map>, board: &Board) -> Self {
        let svg = map.as_ref().map(|map| map.svg(""));
        let Map { height, cells, outlines, .. } = map.unwrap_or_default();
        let piece = |drawn: &[(usize, Vec<[f32; 2]>)]| {
            let piece = &board.terrain[drawn[0].0];
            let points = piece.points.iter().map(Point::to_string);
            TerrainView {
                reference: piece_reference(piece),
                kind: piece.kind.clone(),
                name: piece.name.clone(),
                is_line: piece.shape == Shape::Line,
                places: points.chain(piece.hexes.iter().map(ToString::to_string)).collect(),
                outlines: drawn.iter().map(|(_, outline)| outline.clone()).collect(),
            }
        };
        let terrain = outlines.chunk_by(|a, b| a.0 == b.0).map(piece).collect();
        let Board { size, measure, hexes, .. } = *board;
        Self { svg, height, size, measure, hexes, photo: board.photo.clone(), cells, terrain, line_kinds: &LINE_KINDS }
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct BackdropQuery {
    /// The map's `data-photo`.
    file: String,
    /// Its `data-corners`.
    corners: String,
}

pub(in crate::api) fn backdrop(call: &Call, Read { journal, query }: Read<BackdropQuery>) -> Result<Bytes> {
    let album = call.folder.look(&journal, Diary::album)?;
    Ok(Bytes(Backdrop::of(&album, &TablePhoto::new(query.file, &query.corners)?)?.jpeg))
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct NewTablePhoto {
    pub picture: Bytes,
    /// Four points on the picture, with spaces between: the near left, near right, far right and far left.
    pub corners: String,
}

pub(in crate::api) fn add_photo(call: &Call, Write { journal, ticket, body }: Write<NewTablePhoto>) -> Result<Written> {
    let picture = Picture::new(body.picture.0, &**call.folder.host())?;
    pictures::write(call, &journal, &ticket, |diary| diary.add_table_photo(&picture, &body.corners))
}
