//! Writing the report that was asked for, in the phrases that it is told in.

use std::path::Path;

use super::phrases::{self, Phrasebook};
use super::{Document, Format, Links, Report, formats, html, parts, pictures, save, warnings};
use crate::error::Result;
use crate::play::Session;
use crate::rules::Rules;

impl Report {
    pub(crate) fn text(&self, session: &Session) -> Result<String> {
        Ok(self.written(session)?.0)
    }

    /// Writes the report and its pictures, and returns any warnings.
    pub(crate) fn save(&self, session: &Session, path: &Path) -> Result<Vec<String>> {
        self.save_as(session, &[(self.format, path)])
    }

    /// The same in several formats, for which the story is worked out only once.
    pub(crate) fn save_as(&self, session: &Session, files: &[(Format, &Path)]) -> Result<Vec<String>> {
        // Before any picture is written.
        files.iter().try_for_each(|(_, path)| save::refuse_journal(session.host().storage(), path))?;
        let document = self.document(session)?;
        let mut warnings = document.warnings.clone();
        for (format, path) in files {
            let (text, more) = self.render(session, &document, *format, Some(path))?;
            save(session.host().storage(), path, text)?;
            warnings.extend(more);
        }
        Ok(warnings)
    }

    /// The report and any warnings, with no pictures beside it.
    pub(crate) fn written(&self, session: &Session) -> Result<(String, Vec<String>)> {
        let document = self.document(session)?;
        let (text, more) = self.render(session, &document, self.format, None)?;
        Ok((text, [document.warnings, more].concat()))
    }

    /// Pictures that are not part of the text are written beside `path`.
    fn render(
        &self,
        session: &Session,
        document: &Document,
        format: Format,
        path: Option<&Path>,
    ) -> Result<(String, Vec<String>)> {
        let (links, warnings) = match path.filter(|_| format != Format::Html) {
            Some(path) => pictures::write_beside(session, document, path)?,
            None => (Links::default(), Vec::new()),
        };
        match formats::render(session, document, format, &links)? {
            Some(text) => Ok((text, warnings)),
            None => html::page(session, document, self.template.as_deref().unwrap_or(html::TEMPLATE)),
        }
    }

    pub(crate) fn document(&self, session: &Session) -> Result<Document> {
        let book = self.phrasebook(session)?;
        let document = parts::compose(session, self, &book)?;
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
