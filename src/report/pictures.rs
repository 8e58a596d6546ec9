//! The maps, charts and photos that a document asks for, drawn and captioned.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::map::{self, Backdrop, Map, Scene};
use super::{Block, Document, Figure, runs};
use crate::album::{Album, Print};
use crate::collections::{HashMap, HashSet};
use crate::error::{Error, Result};
use crate::event::Mark;
use crate::play::Session;

/// Pixels along a photo's longer side: sharp in a blog's column, and a few hundred kilobytes.
pub(crate) const PHOTO_SIZE: u32 = 1400;

/// Is told what is being made, how many are done and how many there are, from any thread.
pub(crate) type Progress<'a> = &'a (dyn Fn(&'static str, usize, usize) + Sync);
pub(crate) const UNWATCHED: Progress = &|_, _, _| {};

/// For the search for turning points, which says how many per cent of it are done.
pub(crate) fn watching_search(progress: Progress) -> impl Fn(usize) {
    move |done| progress("of the search for turning points", done, 100)
}

pub(super) enum Picture {
    /// A map or a chart.
    Drawing(Box<Map>),
    Photo(Print),
}

#[derive(Default)]
pub(super) struct Pictures {
    /// A figure is missing if there was nothing to draw, or its photo could not be read.
    pub found: HashMap<Figure, Picture>,
    /// The photo of the table that the maps are drawn on.
    pub backdrop: Option<Backdrop>,
    pub warnings: Vec<String>,
}

/// A picture as a PNG or a JPEG.
pub(crate) struct PictureFile {
    pub figure: Figure,
    /// Such as `03-map.png`.
    pub name: String,
    pub caption: String,
    pub bytes: Vec<u8>,
    pub width: u32,
    pub height: u32,
}

impl Pictures {
    /// Also finishes the document's captions, which depend on what is drawn.
    pub fn of(
        session: &Session,
        document: &mut Document,
        leaves_photos_blank: bool,
        progress: Progress,
    ) -> Result<Self> {
        let drawings = drawings(session, document)?.into_iter();
        let mut found: HashMap<_, _> =
            drawings.map(|(figure, map)| (figure, Picture::Drawing(Box::new(map)))).collect();
        caption_photos(document);
        let photos: Vec<_> = document
            .figures()
            .filter_map(|figure| match figure {
                Figure::Photo(file, marks) => Some((figure, file, marks)),
                _ => None,
            })
            .collect();
        let (album, mut warnings) = (Album::of(session.journal()), Vec::new());
        let print = |(_, file, marks): &(_, &String, &Vec<Mark>)| {
            let album = album.as_ref().map_err(Error::clone)?;
            match leaves_photos_blank && album.holds(file) {
                true => Ok(Print::default()),
                false => map::marked_print(album, file, marks, PHOTO_SIZE),
            }
        };
        let labels = photos.iter().flat_map(|(.., marks)| *marks).filter_map(Mark::text);
        warnings.extend(map::missing_in_labels(labels));
        for (print, (figure, ..)) in made("photos", &photos, print, progress).into_iter().zip(photos) {
            match print {
                Ok(print) => _ = found.insert(figure.clone(), Picture::Photo(print)),
                Err(error) => warnings.push(format!("a photo is left out: {}", error.message())),
            }
        }
        let board = session.state_at(document.head)?.board;
        let backdrop = Backdrop::or_warning(album, board.photo.as_ref(), &mut warnings);
        Ok(Self { found, backdrop, warnings })
    }

    /// Each picture once, in reading order, with its file's name and its caption.
    pub fn named<'a>(&'a self, document: &'a Document) -> Vec<(&'a Figure, String, &'a str)> {
        let mut seen = HashSet::default();
        let shown = document.blocks().filter_map(|block| match block {
            Block::Figure { figure, caption } if self.found.contains_key(figure) => Some((figure, caption.as_str())),
            _ => None,
        });
        let name = |(index, (figure, caption))| (figure, format!("{:02}{}", index + 1, self.ending(figure)), caption);
        shown.filter(|(figure, _)| seen.insert(*figure)).enumerate().map(name).collect()
    }

    pub fn files(&self, document: &Document, progress: Progress) -> Result<Vec<PictureFile>> {
        let file = |(figure, name, caption): &(&Figure, String, &str)| {
            let (bytes, width, height) = match &self.found[*figure] {
                Picture::Drawing(map) => {
                    let raster = map.raster("", self.backdrop.as_ref())?;
                    let (width, height) = raster.size();
                    (if self.is_on_photo(figure) { raster.jpeg()? } else { raster.png()? }, width, height)
                }
                Picture::Photo(print) => (print.jpeg.clone(), print.width, print.height),
            };
            let (figure, name, caption) = ((*figure).clone(), name.clone(), runs::line(caption));
            Ok(PictureFile { figure, name, caption, bytes, width, height })
        };
        made("pictures", &self.named(document), file, progress).into_iter().collect()
    }

    fn is_on_photo(&self, figure: &Figure) -> bool {
        self.backdrop.is_some()
            && matches!(self.found.get(figure), Some(Picture::Drawing(map)) if map.photo().is_some())
    }

    fn ending(&self, figure: &Figure) -> &'static str {
        let [map, map_on_photo, score, photo] = ENDINGS;
        match figure {
            Figure::Map(_) | Figure::Deployment(_) if self.is_on_photo(figure) => map_on_photo,
            Figure::Map(_) | Figure::Deployment(_) => map,
            Figure::Score(_) => score,
            Figure::Photo(..) => photo,
        }
    }

    /// A warning, if the files cannot show every letter.
    pub fn missing_letters(&self) -> Option<String> {
        let drawings =
            self.found.values().filter_map(|own| if let Picture::Drawing(map) = own { Some(&**map) } else { None });
        map::missing_letters(drawings, "")
    }
}

const ENDINGS: [&str; 4] = ["-map.png", "-map.jpg", "-score.png", "-photo.jpg"];

/// Whether a report could have given a file this name.
pub(super) fn is_picture_name(name: &str) -> bool {
    let number = ENDINGS.iter().find_map(|ending| name.strip_suffix(ending));
    number.is_some_and(|number| number.len() >= 2 && number.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Makes something of each item, on every core.
fn made<T: Sync, U: Send>(
    what: &'static str,
    items: &[T],
    make: impl Fn(&T) -> U + Sync,
    progress: Progress,
) -> Vec<U> {
    let done = AtomicUsize::new(0);
    let counted = |item| {
        let made = make(item);
        progress(what, done.fetch_add(1, Ordering::Relaxed) + 1, items.len());
        made
    };
    items.par_iter().with_max_len(1).map(counted).collect()
}

/// The charts, and the maps that are worth showing. Each map's caption gains what the map shows.
pub(crate) fn drawings(session: &Session, document: &mut Document) -> Result<HashMap<Figure, Map>> {
    let mut drawings: HashMap<Figure, Map> = maps(session, document)?.into_iter().collect();
    let head = document.head;
    for block in document.blocks_mut() {
        let Block::Figure { figure, caption } = block else { continue };
        if let Figure::Score(scores) = figure {
            let chart = Map::score_chart(scores, &session.state_at(head)?);
            drawings.insert(figure.clone(), chart);
        } else if let Some(map) = drawings.get(figure) {
            *caption = map.caption(caption, matches!(figure, Figure::Deployment(_)));
        }
    }
    Ok(drawings)
}

/// Those with something on them, and that differ from the one before.
fn maps(session: &Session, document: &Document) -> Result<Vec<(Figure, Map)>> {
    let mut maps = Vec::<(Figure, Map)>::new();
    let latest = session.state_at(document.head)?;
    for figure in document.figures() {
        let scene = match figure {
            Figure::Map(span) => Scene::between(session, span.start().saturating_sub(1), *span.end())?,
            Figure::Deployment(n) => Scene::between(session, *n, *n)?,
            Figure::Photo(..) | Figure::Score(_) => continue,
        };
        let is_new = |map: &Map| maps.last().is_none_or(|(_, last)| last.parts != map.parts);
        if let Some(map) = scene.on_photo_of(&latest).map().filter(is_new) {
            // Each diagram of cards holds all that the one before it did.
            maps.pop_if(|(_, last)| last.is_diagram && map.is_diagram);
            maps.push((figure.clone(), map));
        }
    }
    // The one diagram that is left numbers the cards of the whole game.
    for (figure, map) in maps.iter_mut().filter(|(_, map)| map.is_diagram) {
        if let Figure::Map(span) = figure {
            *map = Scene::between(session, 0, *span.end())?.map().unwrap_or_default();
        }
    }
    Ok(maps)
}

/// All that is known of a photo with no caption is where in the battle it belongs.
fn caption_photos(document: &mut Document) {
    for episode in document.sections.iter_mut().flat_map(|section| &mut section.episodes) {
        let when = if episode.when.is_empty() { &episode.heading } else { &episode.when };
        for block in &mut episode.blocks {
            match block {
                Block::Figure { figure: Figure::Photo(..), caption } if caption.is_empty() => caption.clone_from(when),
                _ => {}
            }
        }
    }
}
