//! Writing the report that was asked for, in the phrases that it is told in.

use std::path::{Path, PathBuf};

use super::edition::{Edition, Member};
use super::phrases::{self, Phrasebook};
use super::pictures::{Pictures, Progress, UNWATCHED};
use super::{Document, Format, Report, beside, formats, parts, save, warnings};
use crate::error::Result;
use crate::play::Session;
use crate::rules::Rules;

/// What saving a report came to.
#[derive(Default)]
pub(crate) struct Saved {
    /// How many pictures are in files of their own.
    pub pictures: usize,
    /// Where they are, unless they are in the zip.
    pub folder: Option<PathBuf>,
    pub warnings: Vec<String>,
}

pub(crate) fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

impl Report {
    pub(crate) fn text(&self, session: &Session) -> Result<String> {
        Ok(self.written(session, UNWATCHED)?.0)
    }

    /// The text and any warnings. It has pictures only if it holds them itself, or knows their address.
    pub(crate) fn written(&self, session: &Session, progress: Progress) -> Result<(String, Vec<String>)> {
        formats::require_text(self.format)?;
        let has_pictures = self.format.holds_pictures() || self.picture_base.is_some();
        let mut edition = self.edition(session, has_pictures, progress)?;
        Ok((edition.text(self.format, "")?, edition.warnings))
    }

    /// The report and its pictures as one file, which is a zip unless the format holds them; and any warnings.
    pub(crate) fn packed(
        &self,
        session: &Session,
        always_zip: bool,
        progress: Progress,
    ) -> Result<(Vec<u8>, Vec<String>)> {
        let (mut edition, format) = (self.edition(session, true, progress)?, self.format);
        let bytes =
            if format.holds_pictures() && !always_zip { edition.files(format, "")?.0 } else { edition.zip(format)?.0 };
        Ok((bytes, edition.warnings))
    }

    /// The files that its zip holds, and any warnings.
    pub(crate) fn members(&self, session: &Session, progress: Progress) -> Result<(Vec<Member>, Vec<String>)> {
        let mut edition = self.edition(session, true, progress)?;
        Ok((edition.members(self.format)?, edition.warnings))
    }

    /// Writes the report and its pictures in each format, for all of which the story is worked out only once.
    pub(crate) fn save(&self, session: &Session, files: &[(Format, &Path)], progress: Progress) -> Result<Saved> {
        let (host, mut saved) = (&**session.host(), Saved::default());
        // Before the work is done for nothing.
        files.iter().try_for_each(|(_, path)| save::refuse_journal(host.storage(), path))?;
        let mut edition = self.edition(session, true, progress)?;
        for &(format, path) in files {
            if is_zip(path) {
                let (zip, pictures) = edition.zip(format)?;
                save(host, path, zip)?;
                saved.pictures += pictures;
            } else {
                let (report, pictures) = edition.files(format, &beside::folder_name(path))?;
                saved.folder = Some(beside::save(host, path, &report, &pictures)?);
                saved.pictures += pictures.len();
            }
        }
        Ok(Saved { warnings: edition.warnings, ..saved })
    }

    pub(super) fn edition<'a>(
        &'a self,
        session: &'a Session,
        has_pictures: bool,
        progress: Progress<'a>,
    ) -> Result<Edition<'a>> {
        self.check_picture_base()?;
        let mut document = self.watched_document(session, progress)?;
        let pictures =
            has_pictures.then(|| Pictures::of(session, &mut document, self.names_photos_only, progress)).transpose()?;
        let mut pictures = pictures.unwrap_or_default();
        let warnings = document.warnings.drain(..).chain(pictures.warnings.drain(..)).collect();
        Ok(Edition { session, request: self, progress, document, pictures, warnings })
    }

    pub(crate) fn document(&self, session: &Session) -> Result<Document> {
        self.watched_document(session, UNWATCHED)
    }

    pub(crate) fn watched_document(&self, session: &Session, progress: Progress) -> Result<Document> {
        let book = self.phrasebook(session)?;
        let document = parts::compose(session, self, &book, progress)?;
        Ok(Document { warnings: warnings::of(self, session, &book, document.head)?, ..document })
    }

    pub(crate) fn outline(&self, session: &Session) -> Result<Vec<parts::Outline>> {
        parts::outline(session, self, &self.phrasebook(session)?)
    }

    fn phrasebook(&self, session: &Session) -> Result<Phrasebook> {
        let head = session.point_or_head(self.at.as_deref())?;
        phrasebook(&session.state_at(head)?.rules, self.phrases.as_ref())
    }
}

pub(super) fn phrasebook(rules: &Rules, own: Option<&(String, String)>) -> Result<Phrasebook> {
    Phrasebook::new(&phrases::layers(rules, own))
}
