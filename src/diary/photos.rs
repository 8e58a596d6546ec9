//! Photos that come from a phone, and go back to one.

use super::Diary;
use crate::album::{Album, Picture};
use crate::error::{Error, Result};
use crate::event::EntryId;
use crate::play::{Reply, add_picture};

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

    /// Adds a photo at an entry number or `turn:3`, or else at `seen`, where the game stood when it was sent.
    pub(crate) fn add_photo(
        &mut self,
        picture: &Picture,
        caption: &str,
        at: Option<String>,
        seen: EntryId,
    ) -> Result<Reply> {
        self.refresh()?;
        let anchor = at.or_else(|| self.overtaken(seen)).map(|at| format!("@{at} ")).unwrap_or_default();
        add_picture(&mut self.session, picture, &format!("{anchor}{caption}"))
    }

    /// The number of an entry, if the line of play has gone on from it.
    fn overtaken(&self, entry: EntryId) -> Option<String> {
        let tree = self.session.journal().tree();
        let n = tree.number_of(entry)?;
        tree.back_from(self.head()).skip(1).any(|earlier| earlier == n).then(|| n.to_string())
    }
}
