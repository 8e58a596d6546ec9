//! The photos that the story has, and the entries that add, change and remove one.

use super::marks;
use crate::collections::HashMap;
use crate::error::{Error, Result};
use crate::event::{Anchor, Event, Mark};
use crate::journal::Entry;
use crate::play::lines::notes::{add, spelt};
use crate::play::session::{Draft, Session};

/// As a caption, it takes the old one away.
pub(super) const NO_CAPTION: &str = "\"\"";

/// A photo as the story has it.
#[derive(Clone, Default)]
pub(crate) struct Photo {
    pub file: String,
    pub caption: String,
    pub about: Option<Anchor>,
    pub marks: Vec<Mark>,
}

impl Photo {
    /// A photo that is there already keeps whatever is not given anew.
    pub(super) fn over(self, old: Option<&Self>) -> Self {
        let old = old.cloned().unwrap_or_default();
        let caption = match self.caption.as_str() {
            "" => old.caption,
            NO_CAPTION => String::new(),
            _ => self.caption,
        };
        Self { caption, about: self.about.or(old.about), file: self.file, marks: old.marks }
    }

    fn into_event(self) -> Event {
        Event::PhotoAdded { file: self.file, caption: self.caption, about: self.about, marks: self.marks }
    }
}

/// Each file that an entry names, with the photo that it leaves in the story, if any.
pub(super) fn changes(entry: &Entry) -> impl Iterator<Item = (&String, Option<Photo>)> {
    entry.events.iter().filter_map(|event| match event {
        Event::PhotoAdded { file, caption, about, marks } => {
            let about = about.or(Some(Anchor::Entry(entry.first_id())));
            Some((file, Some(Photo { file: file.clone(), caption: caption.clone(), about, marks: marks.clone() })))
        }
        Event::PhotoRemoved { file } => Some((file, None)),
        _ => None,
    })
}

/// Brings the story's photos, by file, up to an entry.
pub(super) fn follow(photos: &mut HashMap<String, Photo>, entry: &Entry) {
    for (file, photo) in changes(entry) {
        _ = match photo {
            Some(photo) => photos.insert(file.clone(), photo),
            None => photos.remove(file),
        };
    }
}

fn find(session: &Session, draft: &Draft, file: &str) -> Result<Option<Photo>> {
    for entry in draft.entries(session).rev() {
        if let Some((_, photo)) = changes(&entry?).find(|(own, _)| *own == file) {
            return Ok(photo);
        }
    }
    Ok(None)
}

pub(super) fn existing(session: &Session, draft: &Draft, file: &str) -> Result<Photo> {
    let missing = || Error::input("that photo is not in the story").with_hint("it may have been taken out");
    find(session, draft, file)?.ok_or_else(missing)
}

/// Adds a photo, or moves or re-captions one.
pub(super) fn enter(session: &Session, draft: &mut Draft, new: Photo) -> Result<()> {
    let old = find(session, draft, &new.file)?;
    let moment = new.about.map(|about| format!(" {}", moment(session, about))).unwrap_or_default();
    let said = match (&old, new.about, new.caption.as_str()) {
        (None, ..) => format!("Photo added{moment}."),
        (Some(_), None, "") => "That photo is in the story already.".to_owned(),
        (Some(_), None, NO_CAPTION) => "The photo has no caption now.".to_owned(),
        (Some(_), None, _) => "The photo has its new caption.".to_owned(),
        (Some(_), Some(_), _) => format!("The photo now stands{moment}."),
    };
    let is_cleared = new.caption == NO_CAPTION;
    record(session, draft, new.over(old.as_ref()), is_cleared, said);
    Ok(())
}

/// Puts these marks in place of a photo's old ones.
pub(super) fn mark(session: &Session, draft: &mut Draft, file: &str, marks: Vec<Mark>) -> Result<()> {
    Mark::check_all(&marks)?;
    let said = if marks.is_empty() { "Nothing is drawn on the photo now." } else { "The photo is drawn on." };
    let input = format!("photo mark {file} {}", marks::spelt(&marks));
    let photo = Photo { marks, ..existing(session, draft, file)? };
    add(draft, input, photo.into_event(), said.to_owned());
    Ok(())
}

pub(super) fn remove(session: &Session, draft: &mut Draft, file: &str) -> Result<()> {
    let file = existing(session, draft, file)?.file;
    add(draft, format!("photo remove {file}"), Event::PhotoRemoved { file }, "The photo is taken out.".to_owned());
    Ok(())
}

fn moment(session: &Session, about: Anchor) -> String {
    match about {
        Anchor::Turn(0) => "at the set-up".to_owned(),
        Anchor::Turn(turn) => format!("at turn {turn}"),
        Anchor::Entry(id) => {
            session.journal().tree().number_of(id).map_or("at its entry".to_owned(), |n| format!("at entry {n}"))
        }
    }
}

/// The journal names the stored file, and never the player's own folders.
pub(super) fn record(session: &Session, draft: &mut Draft, photo: Photo, is_caption_cleared: bool, said: String) {
    let anchor = photo.about.and_then(|about| spelt(session, about)).map(|anchor| anchor + " ").unwrap_or_default();
    let caption = if is_caption_cleared { NO_CAPTION } else { &photo.caption };
    let input = format!("photo {anchor}{} {caption}", photo.file).trim_end().to_owned();
    add(draft, input, photo.into_event(), said);
}
