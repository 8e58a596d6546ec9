//! Photos that come with no line and no path, as a page sends them. A caption is only text, however it begins.

use super::story::{self, NO_CAPTION, Photo};
use super::{as_map, store};
use crate::album::{Album, Picture};
use crate::error::{Error, Result};
use crate::event::Mark;
use crate::play::lines::notes::{When, write_with};
use crate::play::session::{Reply, Session};
use crate::referee::refuse_overlong;

pub(crate) fn add_picture(
    session: &mut Session,
    picture: &Picture,
    caption: &str,
    marks: &[Mark],
    when: &When,
) -> Result<Reply> {
    refuse_overlong(caption)?;
    write_with(session, |session, draft| {
        let about = when.anchor(session, draft)?;
        let file = store(&Album::of(session.journal())?, draft, picture)?;
        story::enter(session, draft, Photo { file, caption: caption.trim().to_owned(), about, ..Photo::default() })?;
        if marks.is_empty() { Ok(()) } else { story::mark(session, draft, &picture.name, marks.to_vec()) }
    })
}

/// Changes only what is given, so that two people who change different things both have their way.
pub(crate) fn edit_photo(
    session: &mut Session,
    file: &str,
    caption: Option<&str>,
    marks: Option<&[Mark]>,
    when: Option<&When>,
) -> Result<Reply> {
    refuse_overlong(caption.unwrap_or_default())?;
    if caption.is_none() && marks.is_none() && when.is_none() {
        return Err(Error::input("nothing about the photo is to change"));
    }
    write_with(session, |session, draft| {
        let file = story::existing(session, draft, file)?.file;
        if caption.is_some() || when.is_some() {
            let about = when.map(|when| when.anchor(session, draft)).transpose()?.flatten();
            let caption = caption.map_or("", |text| if text.trim().is_empty() { NO_CAPTION } else { text.trim() });
            let photo = Photo { file: file.clone(), caption: caption.to_owned(), about, ..Photo::default() };
            story::enter(session, draft, photo)?;
        }
        marks.map_or(Ok(()), |marks| story::mark(session, draft, &file, marks.to_vec()))
    })
}

/// Makes a picture the map, given the table's corners in it.
pub(crate) fn add_table_photo(session: &mut Session, picture: &Picture, corners: &str) -> Result<Reply> {
    write_with(session, |session, draft| {
        let file = store(&Album::of(session.journal())?, draft, picture)?;
        as_map(draft, &file, corners)
    })
}

pub(crate) fn photo_in_story(session: &Session, file: &str) -> Result<Photo> {
    story::existing(session, &session.draft(session.head())?, file)
}
