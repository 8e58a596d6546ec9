//! Writing a game up, and drawing it.

use std::path::Path;

use super::Diary;
use crate::collections::HashMap;
use crate::error::{Error, Result};
use crate::play::EpisodeEdit;
use crate::report::map::{Backdrop, Map, Scene, missing_letters};
use crate::report::{
    Document, Figure, Format, Member, Outline, Post, Progress, Report, Saved, UNWATCHED, kit, pictures, save,
};

/// A map as a PNG or an SVG.
pub(crate) struct MapFile {
    pub bytes: Vec<u8>,
    /// Which turns it shows.
    pub when: String,
    pub warnings: Vec<String>,
}

impl Diary {
    /// Writes the game up. Pictures are left out, except in HTML, which holds its own, or with
    /// [`Report::picture_base`]. A Word document is not text, and is refused.
    ///
    /// ```
    /// use wardiary::{Diary, NewGame, Report};
    ///
    /// let mut diary = Diary::in_memory(&NewGame::new("freeform"))?;
    /// for line in ["unit rifles side=blue men=8", "unit raiders side=red men=6", "rifles fire raiders -2"] {
    ///     diary.enter(line)?;
    /// }
    /// assert!(diary.report(&Report::new().short())?.contains("two men"));
    /// # Ok::<(), wardiary::Error>(())
    /// ```
    pub fn report(&self, report: &Report) -> Result<String> {
        report.text(&self.session)
    }

    /// Writes a report to a file, with its pictures in a folder beside it, or all in one if `path` ends in `.zip`.
    /// Returns any warnings, such as for a photo that could not be used. If it fails, an earlier report is left
    /// whole. It refuses to write over a journal.
    pub fn save_report(&self, report: &Report, path: impl AsRef<Path>) -> Result<Vec<String>> {
        Ok(self.save_report_as(report, &[(report.format, path.as_ref())], UNWATCHED)?.warnings)
    }

    /// Saves a report in several formats, for which the story is worked out only once.
    pub(crate) fn save_report_as(
        &self,
        report: &Report,
        files: &[(Format, &Path)],
        progress: Progress,
    ) -> Result<Saved> {
        report.save(&self.session, files, progress)
    }

    pub(crate) fn report_with_warnings(&self, report: &Report, progress: Progress) -> Result<(String, Vec<String>)> {
        report.written(&self.session, progress)
    }

    /// The report and its pictures as one file, which is a zip unless the format holds them; and any warnings.
    pub(crate) fn packed_report(
        &self,
        report: &Report,
        always_zip: bool,
        progress: Progress,
    ) -> Result<(Vec<u8>, Vec<String>)> {
        report.packed(&self.session, always_zip, progress)
    }

    /// The files that a report's zip holds, and any warnings.
    pub(crate) fn report_members(&self, report: &Report, progress: Progress) -> Result<(Vec<Member>, Vec<String>)> {
        report.members(&self.session, progress)
    }

    pub(crate) fn post(&self, report: &Report, progress: Progress) -> Result<Post> {
        report.post(&self.session, progress)
    }

    pub(crate) fn edit_episode(&mut self, edit: &EpisodeEdit) -> Result<()> {
        self.session.write(|session| Ok((edit.plan(session)?, ())))
    }

    /// The report before it has a format, with its charts and those of its maps that are worth showing.
    pub(crate) fn document(&self, report: &Report, progress: Progress) -> Result<(Document, HashMap<Figure, Map>)> {
        let mut document = report.watched_document(&self.session, progress)?;
        let drawings = pictures::drawings(&self.session, &mut document)?;
        Ok((document, drawings))
    }

    pub(crate) fn episodes(&self, at: Option<&str>) -> Result<Vec<Outline>> {
        self.outline(&Report { at: at.map(String::from), ..Report::new() })
    }

    /// The episodes of a report, which its phrases may cut in their own way.
    pub(crate) fn outline(&self, report: &Report) -> Result<Vec<Outline>> {
        report.outline(&self.session)
    }

    /// What a map shows: the table at a point, and the play since `from`, or else as much as leaves it clear.
    pub(crate) fn scene(&self, at: Option<&str>, from: Option<&str>) -> Result<Scene> {
        let last = self.session.point_or_head(at)?;
        let is_on_the_way = self.session.journal().tree().fork_of(last, self.head()) == last;
        let on_the_photo = |scene: Scene| if is_on_the_way { scene.on_photo_of(self.state()) } else { scene };
        let Some(from) = from else { return Scene::recent(&self.session, last).map(on_the_photo) };
        let since = self.session.point(from)?;
        if self.session.journal().tree().fork_of(since, last) != since {
            return Err(Error::input(format_args!("`{from}` is not on the way to entry {last}")));
        }
        Scene::between(&self.session, since, last).map(on_the_photo)
    }

    /// Saves a map as SVG or PNG, by the file's ending, and says which turns it shows, with any warnings.
    pub(crate) fn save_map(&self, at: Option<&str>, from: Option<&str>, path: &Path) -> Result<(String, Vec<String>)> {
        let MapFile { bytes, when, warnings } = self.map_file(at, from, is_png(path)?)?;
        save(&**self.session.host(), path, bytes)?;
        Ok((when, warnings))
    }

    pub(crate) fn map_file(&self, at: Option<&str>, from: Option<&str>, is_png: bool) -> Result<MapFile> {
        let scene = self.scene(at, from)?;
        let map = scene.map().ok_or_else(|| {
            Error::input("there is nothing to draw: no unit has a position")
                .with_hint("give positions as in `place rifles 12,30` or `place rifles C4`")
        })?;
        let title = format!("{} · {}", self.session.title(&scene.state), scene.when());
        let mut warnings = Vec::from_iter(missing_letters([&map], &title).filter(|_| is_png));
        let backdrop = Backdrop::or_warning(self.album(), map.photo(), &mut warnings);
        let bytes = match is_png {
            true => map.raster(&title, backdrop.as_ref())?.png()?,
            false => map.svg_on(&title, backdrop.as_ref()).into_bytes(),
        };
        Ok(MapFile { bytes, when: scene.when(), warnings })
    }

    /// Saves a page to print and cut out: the rules, cards and markers, and the table as it stands.
    pub(crate) fn save_kit(&self, path: &Path) -> Result<()> {
        save(&**self.session.host(), path, self.kit()?)
    }

    pub(crate) fn kit(&self) -> Result<String> {
        Ok(kit::page(self.state(), self.session.position().game()?.commands()))
    }
}

fn is_png(path: &Path) -> Result<bool> {
    match path.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "png" || ending == "svg" => Ok(ending == "png"),
        _ => Err(Error::input(format_args!("{} ends in neither .svg nor .png", path.display()))),
    }
}
