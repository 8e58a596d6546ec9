//! Notes and photos that come from a phone, and go back to one.

use super::Diary;
use crate::album::{Album, Picture};
use crate::error::{Error, Result};
use crate::event::{EntryId, Mark};
use crate::journal::Number;
use crate::play::{self, Photo, Reply, When};

impl Diary {
    /// For lines that strangers type: from now on none can name a file, and no photo lies outside the journal's folder.
    pub(crate) fn confine(&mut self) -> Result<()> {
        self.session.confine();
        if self.album()?.is_link() {
            return Err(Error::input("this journal's folder of photos is a link, which could lead anywhere")
                .with_hint("put the folder itself beside the journal"));
        }
        Ok(())
    }

    pub(crate) fn album(&self) -> Result<Album> {
        Album::of(self.session.journal())
    }

    /// The first of these that is given: an entry number or `turn:3`, the entry that was seen, or the latest that was.
    pub(crate) fn when(&mut self, at: Option<String>, seen: Option<Number>, latest: EntryId) -> Result<When> {
        self.refresh()?;
        let seen = seen.or_else(|| self.session.journal().tree().number_of(latest)).unwrap_or(self.head());
        Ok(at.map_or(When::Seen(seen), When::At))
    }

    pub(crate) fn add_note(&mut self, text: &str, is_private: bool, when: &When) -> Result<Reply> {
        play::add_note(&mut self.session, text, is_private, when)
    }

    pub(crate) fn add_photo(&mut self, picture: &Picture, caption: &str, marks: &[Mark], when: &When) -> Result<Reply> {
        play::add_picture(&mut self.session, picture, caption, marks, when)
    }

    pub(crate) fn photo(&self, file: &str) -> Result<Photo> {
        play::photo_in_story(&self.session, file)
    }

    pub(crate) fn edit_photo(
        &mut self,
        file: &str,
        caption: Option<&str>,
        marks: Option<&[Mark]>,
        when: Option<&When>,
    ) -> Result<Reply> {
        play::edit_photo(&mut self.session, file, caption, marks, when)
    }

    pub(crate) fn add_table_photo(&mut self, picture: &Picture, corners: &str) -> Result<Reply> {
        play::add_table_photo(&mut self.session, picture, corners)
    }
}
