//! A report to paste into a site, which is then given its pictures one by one.

use super::pictures::{PictureFile, Progress};
use super::{Block, Document, Paragraph, Report, formats};
use crate::error::Result;
use crate::play::Session;

pub(crate) struct Post {
    pub text: String,
    /// In reading order. The first is "Picture 1".
    pub pictures: Vec<PictureFile>,
    pub warnings: Vec<String>,
}

impl Report {
    /// Unless the pictures' address is known, the text has a numbered mark and a caption where each belongs.
    pub(crate) fn post(&self, session: &Session, progress: Progress) -> Result<Post> {
        formats::require_text(self.format)?;
        let mut edition = self.edition(session, true, progress)?;
        let pictures = edition.pictures.files(&edition.document, progress)?;
        edition.warnings.extend(edition.pictures.missing_letters());
        if self.picture_base.is_none() && !self.format.holds_pictures() {
            mark_places(&mut edition.document, &pictures);
            // With no pictures to link to, a format leaves the figures out.
            edition.pictures.found.clear();
        }
        Ok(Post { text: edition.text(self.format, "")?, pictures, warnings: edition.warnings })
    }
}

fn mark_places(document: &mut Document, pictures: &[PictureFile]) {
    let mark = |block: &Block| {
        let Block::Figure { figure, .. } = block else { return None };
        let (picture, number) = pictures.iter().zip(1..).find(|(picture, _)| picture.figure == *figure)?;
        let text = format!("(Picture {number}) {}", picture.caption).trim_end().to_owned();
        let whole = 0..text.len();
        Some(Block::Paragraph(Paragraph { emphasis: Vec::from([whole]), text, ..Paragraph::default() }))
    };
    for section in &mut document.sections {
        let episodes = section.episodes.iter_mut().map(|episode| &mut episode.blocks);
        for blocks in episodes.chain([&mut section.blocks]) {
            *blocks = blocks.drain(..).flat_map(|block| mark(&block).into_iter().chain([block])).collect();
        }
    }
}
