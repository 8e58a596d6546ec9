//! Merges the scenes into chapters, and lays the player's edits over them.

use std::ops::Range;

use super::Plot;
use crate::event::Edit;
use crate::journal::Number;
use crate::report::Span;

/// A chapter lighter than this is merged, however few there are.
const LIGHTEST_CHAPTER: u64 = 6;
/// Scenes are first pooled into at most this many runs, so that merging them takes a bounded time.
const MOST_RUNS: usize = 200;

/// An episode, before it is told.
#[derive(Clone, Debug, Default)]
pub(in crate::report) struct Chapter {
    pub passages: Range<usize>,
    /// The first and last entries. Every entry of play is in one chapter.
    pub entries: (Number, Number),
    pub heading: Option<String>,
    pub retold: Option<String>,
    pub omitted: bool,
    pub highlighted: bool,
}

impl Chapter {
    pub fn span(&self) -> Span {
        self.entries.0..=self.entries.1
    }
}

impl Plot {
    pub fn chapter_at(&self, entry: Number) -> Option<usize> {
        let after = self.chapters.partition_point(|chapter| chapter.entries.0 <= entry);
        (!self.chapters.is_empty()).then(|| after.saturating_sub(1))
    }

    pub fn is_omitted(&self, moment: usize) -> bool {
        let chapter = self.chapter_at(self.chronicle().moments[moment].entry);
        chapter.is_some_and(|chapter| self.chapters[chapter].omitted)
    }

    /// Chapters depend on play alone, so that a note or an edit never moves their bounds.
    pub(super) fn divide(&mut self, most: usize) {
        let mut runs: Vec<(Range<usize>, u64)> = Vec::new();
        let whole: u64 = self.weights.iter().sum();
        let least =
            if self.opens.iter().filter(|opens| **opens).count() > MOST_RUNS { whole / MOST_RUNS as u64 } else { 0 };
        for (passage, opens) in self.opens.iter().enumerate() {
            match runs.last_mut().filter(|(_, weight)| !opens || *weight <= least) {
                Some((run, weight)) => (run.end, *weight) = (passage + 1, *weight + self.weight_of(passage)),
                None => runs.push((passage..passage + 1, self.weight_of(passage))),
            }
        }
        while let Some(lightest) = (0..runs.len()).min_by_key(|index| runs[*index].1)
            && runs.len() > 1
            && (runs.len() > most || runs[lightest].1 < LIGHTEST_CHAPTER)
        {
            let weight = |index: Option<usize>| index.and_then(|index| runs.get(index)).map_or(u64::MAX, |run| run.1);
            let first =
                if weight(lightest.checked_sub(1)) < weight(Some(lightest + 1)) { lightest - 1 } else { lightest };
            let (second, weight) = runs.remove(first + 1);
            runs[first] = (runs[first].0.start..second.end, runs[first].1 + weight);
        }
        let chronicle = self.game.chronicle();
        let start = |passage: usize| chronicle.passages.get(passage).map(|passage| *passage.entries.start());
        self.chapters = (runs.into_iter())
            .map(|(passages, _)| {
                let first = start(passages.start).unwrap_or_default();
                let last = start(passages.end).map_or(chronicle.head, |next| next.saturating_sub(1).max(first));
                Chapter { passages, entries: (first, last), ..Chapter::default() }
            })
            .collect();
    }

    pub(super) fn apply_edits(&mut self) {
        for (entry, edit, text) in &self.game.chronicle().clone().edits {
            let Some(chapter) = self.chapter_at(*entry).map(|index| &mut self.chapters[index]) else { continue };
            match edit {
                Edit::Heading => (chapter.heading, chapter.omitted) = (Some(text.clone()), false),
                Edit::Retell => (chapter.retold, chapter.omitted) = (Some(text.clone()), false),
                Edit::Omit => (chapter.omitted, chapter.highlighted) = (true, false),
                Edit::Highlight => (chapter.omitted, chapter.highlighted) = (false, true),
                Edit::Restore => {
                    *chapter =
                        Chapter { passages: chapter.passages.clone(), entries: chapter.entries, ..Chapter::default() };
                }
            }
        }
    }
}
