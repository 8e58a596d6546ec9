//! The chapters that the player has edited, each over the play that it was edited for.

use std::ops::Range;

use super::{Chapter, Division};
use crate::event::Edit;
use crate::journal::Number;
use crate::report::Span;
use crate::report::chronicle::Revision;
use crate::report::story::Plot;

impl Plot {
    /// The entries that an edit made now, at this entry, is for.
    pub fn extent_at(&self, entry: Number) -> Option<Span> {
        let chapter = &self.chapters[self.chapter_at(entry)?];
        let start = |passage: usize| *self.chronicle().passages[passage].entries.start();
        // A turn that has only just begun is no part of what the player has read.
        let unplayed = chapter.passages.clone().rev().take_while(|passage| self.is_clock(*passage)).last();
        let is_last = chapter.passages.end == self.chronicle().passages.len();
        let last = unplayed.map(start).filter(|next| is_last && *next > chapter.entries.0);
        Some(chapter.entries.0..=last.map_or(chapter.entries.1, |next| next - 1))
    }

    /// In the order of play, and with no overlap. Their `entries` are not yet set.
    pub(super) fn edited_chapters(&self) -> Vec<Chapter> {
        let mut edited: Vec<Chapter> = Vec::new();
        for revision in &self.chronicle().edits {
            let passages = match &revision.extent {
                Some(entries) => self.passages_of(entries),
                None => self.passages_when_written(revision, &edited),
            };
            if passages.is_empty() {
                continue;
            }
            let place = edited.partition_point(|own| own.passages.end <= passages.start);
            if edited.get(place).is_none_or(|own| own.passages.start >= passages.end) {
                edited.insert(place, Chapter { passages: passages.clone(), ..Chapter::default() });
            }
            let next = edited.get(place + 1).map_or(usize::MAX, |next| next.passages.start);
            let chapter = &mut edited[place];
            chapter.passages.end = chapter.passages.end.max(passages.end.min(next));
            match revision.edit {
                Edit::Heading => (chapter.heading, chapter.omitted) = (Some(revision.text.clone()), false),
                Edit::Retell => (chapter.retold, chapter.omitted) = (Some(revision.text.clone()), false),
                Edit::Omit => (chapter.omitted, chapter.highlighted) = (true, false),
                Edit::Highlight => (chapter.omitted, chapter.highlighted) = (false, true),
                Edit::Restore => _ = edited.remove(place),
            }
        }
        let mut next = self.chronicle().passages.len();
        for chapter in edited.iter_mut().rev() {
            chapter.passages.end = self.end_of_turn(chapter.passages.end - 1, next);
            next = chapter.passages.start;
        }
        edited
    }

    /// The passages that begin among these entries.
    fn passages_of(&self, entries: &Span) -> Range<usize> {
        let passages = &self.chronicle().passages;
        let up_to = |entry: Number| passages.partition_point(|passage| *passage.entries.start() <= entry);
        let first = passages.partition_point(|passage| passage.entries.start() < entries.start());
        // The entry that begins a chapter may also close the one before.
        let sharing = first..up_to(*entries.start());
        let opener = sharing.clone().find(|passage| *passage == 0 || self.opens[*passage]);
        opener.or(sharing.clone().find(|passage| self.begins_turn(*passage))).unwrap_or(first)..up_to(*entries.end())
    }

    /// Older journals do not say what an edit was for. Their episodes were all merged by weight, so it was for the
    /// one that this gives of the play before it.
    fn passages_when_written(&self, revision: &Revision, edited: &[Chapter]) -> Range<usize> {
        let chronicle = self.chronicle();
        let passage = |entry| chronicle.passage_at(entry).unwrap_or_default();
        let played = (passage(revision.written.max(revision.about)) + 1).min(chronicle.passages.len());
        let about = passage(revision.about);
        let chapters = self.bounds(played, edited, Division::ByWeight);
        let mut passages = chapters.into_iter().find(|own| own.contains(&about)).unwrap_or_default();
        while passages.len() > 1 && self.is_clock(passages.end - 1) {
            passages.end -= 1;
        }
        passages
    }

    /// Where the turn of this passage ends, unless another scene opens first. Play that was added to it belongs with it.
    fn end_of_turn(&self, last: usize, limit: usize) -> usize {
        let turn = self.moments_in(last).first().map(|moment| moment.turn).filter(|turn| *turn > 0);
        let is_later = |passage: &usize| {
            self.opens[*passage] || self.moments_in(*passage).iter().any(|own| Some(own.turn) != turn)
        };
        (last + 1..limit).find(is_later).unwrap_or(limit)
    }
}
