//! A document and its pictures, made once, and put into the files of any format.

use super::pictures::{PictureFile, Pictures, Progress};
use super::{Document, Figure, Format, Links, Report, archive, formats, html};
use crate::error::{Error, Result};
use crate::play::Session;

/// The pictures' folder in a zip.
const ZIPPED_PICTURES: &str = "pictures";
/// In bytes. Mail grows a file by a third, and is often limited to 25 MB.
const LARGEST_TO_SEND: usize = 18_000_000;
/// In characters: the limit of a newly installed SMF. That of phpBB is 60,000.
const LONGEST_POST: usize = 20_000;

/// A file in a report's zip.
pub(crate) struct Member {
    pub path: String,
    pub bytes: Vec<u8>,
    /// What it shows, if it is a picture.
    pub figure: Option<Figure>,
}

pub(super) struct Edition<'a> {
    pub session: &'a Session,
    pub request: &'a Report,
    pub progress: Progress<'a>,
    pub document: Document,
    /// Empty if the text is wanted alone.
    pub pictures: Pictures,
    pub warnings: Vec<String>,
}

impl Edition<'_> {
    /// It links to the pictures at the address that was asked for, or else in `folder`.
    pub fn text(&mut self, format: Format, folder: &str) -> Result<String> {
        let base = self.request.picture_base.as_deref().map_or(folder, |base| base.trim().trim_end_matches('/'));
        let named = self.pictures.named(&self.document).into_iter();
        let links: Links = named.map(|(figure, name, _)| (figure.clone(), format!("{base}/{name}"))).collect();
        let text = match formats::render(self.session, &self.document, format, &links)? {
            Some(text) => text,
            None => {
                let template = self.request.template.as_deref().unwrap_or(html::TEMPLATE);
                html::page(self.session, &self.document, &self.pictures, template)?
            }
        };
        self.warnings.extend(size_warning(format, text.as_bytes()));
        Ok(text)
    }

    /// The report's own file, and the pictures that it does not hold.
    pub fn files(&mut self, format: Format, folder: &str) -> Result<(Vec<u8>, Vec<PictureFile>)> {
        if format == Format::Html {
            return Ok((self.text(format, folder)?.into_bytes(), Vec::new()));
        }
        let pictures = self.pictures.files(&self.document, self.progress)?;
        self.warnings.extend(self.pictures.missing_letters());
        if format == Format::Docx {
            let bytes = formats::docx::write(&self.document, &pictures)?;
            self.warnings.extend(size_warning(format, &bytes));
            return Ok((bytes, Vec::new()));
        }
        Ok((self.text(format, folder)?.into_bytes(), pictures))
    }

    /// The report, a list of its pictures' captions, and the pictures.
    pub fn members(&mut self, format: Format) -> Result<Vec<Member>> {
        let (report, pictures) = self.files(format, ZIPPED_PICTURES)?;
        let mut members =
            vec![Member { path: format!("report{}", format.download_ending()), bytes: report, figure: None }];
        if !pictures.is_empty() {
            let captions: String = pictures.iter().map(|file| format!("{}\n{}\n\n", file.name, file.caption)).collect();
            members.push(Member { path: "captions.txt".to_owned(), bytes: captions.into_bytes(), figure: None });
        }
        members.extend(pictures.into_iter().map(|file| Member {
            path: format!("{ZIPPED_PICTURES}/{}", file.name),
            bytes: file.bytes,
            figure: Some(file.figure),
        }));
        Ok(members)
    }

    /// Those as a zip, and how many pictures it holds.
    pub fn zip(&mut self, format: Format) -> Result<(Vec<u8>, usize)> {
        let members = self.members(format)?;
        let pictures = members.iter().filter(|member| member.figure.is_some()).count();
        let zip = archive::zip(members.into_iter().map(|member| (member.path, member.bytes)));
        Ok((zip.map_err(|cause| Error::input(format_args!("the zip cannot be made: {cause}")))?, pictures))
    }
}

pub(super) fn size_warning(format: Format, report: &[u8]) -> Option<String> {
    if format.holds_pictures() && report.len() > LARGEST_TO_SEND {
        return Some(format!(
            "the report is {} MB, which is slow to open and too large for most e-mail; \
             the blog and Markdown formats keep the pictures in files of their own",
            report.len() / 1_000_000
        ));
    }
    let length = (format == Format::Bbcode).then(|| String::from_utf8_lossy(report).chars().count());
    length.filter(|length| *length > LONGEST_POST).map(|length| {
        format!("the post has {length} characters, and some forums take only {LONGEST_POST}; split it at a heading")
    })
}
