//! The battle itself: in episodes, or in brief.

use super::{Writer, players_paragraph};
use crate::journal::Number;
use crate::report::chronicle::{Aside, Origin};
use crate::report::story::{Chapter, Narrator};
use crate::report::{Block, Episode, Figure, prose};

/// How many weighty moments a short report tells.
const SHORT_BUDGET: usize = 12;

impl<'a> Writer<'a> {
    /// The entry from which notes belong to the battle, and not to the set-up.
    pub(super) fn first_of_play(&self) -> Number {
        self.plot.chapters.first().map_or(Number::MAX, |chapter| chapter.entries.0)
    }

    /// The entry from which notes are afterthoughts.
    pub(super) fn first_of_afterthoughts(&self) -> Number {
        let last = self.chronicle.passages.last().filter(|_| self.is_finished());
        last.map_or(Number::MAX, |passage| self.chronicle.last_words.unwrap_or(passage.entries.end() + 1))
    }

    pub(super) fn asides(&self, from: Number, before: Number) -> &'a [Aside] {
        let asides = &self.chronicle.asides;
        let place = |entry| asides.partition_point(|aside| aside.entry < entry);
        asides.get(place(from)..place(before)).unwrap_or_default()
    }

    pub(super) fn episodes(&mut self) -> Vec<Episode> {
        self.voice.forget_names();
        let (plot, picked) = (self.plot, self.plot.selection());
        let ends = plot.chapters.iter().skip(1).map(|next| next.entries.0).chain([self.first_of_afterthoughts()]);
        let episodes = plot.chapters.iter().zip(ends).map(|(chapter, end)| self.episode(chapter, end, &picked));
        episodes.filter(|episode| !episode.blocks.is_empty()).collect()
    }

    /// An episode's heading, and its turns unless they are the heading.
    pub(super) fn heading_of(&mut self, chapter: &Chapter) -> (String, String) {
        let moments = &self.chronicle.moments[self.plot.moments_of(chapter.passages.clone())];
        // An episode that runs on into the next turn's reckoning ends, for the reader, with its last action.
        let next = self.chronicle.moments.get(self.plot.moments_of(chapter.passages.clone()).end);
        let is_whole_turn = next.zip(moments.last()).is_none_or(|(next, last)| next.turn != last.turn);
        let last = moments.iter().rfind(|moment| is_whole_turn || moment.origin == Origin::Acted).or(moments.last());
        let turns = moments.first().zip(last).map(|(first, last)| self.turns(first.turn, last.turn));
        // It is chosen even where it goes unused, so that one edit changes no other heading.
        let own = Narrator::new(self.plot, &mut self.voice, chapter.passages.clone()).heading(chapter.passages.clone());
        let (heading, turns) = match (chapter.heading.clone().or(own), turns.unwrap_or_default()) {
            (Some(heading), turns) => (heading, turns),
            (None, turns) => (turns, String::new()),
        };
        match prose::scoreline(self.chronicle, chapter.entries.1)
            .filter(|_| chapter.heading.is_none() && !heading.is_empty())
        {
            Some(score) => {
                let heading = format!("{heading} ({})", score.text);
                self.voice.statements.push(score);
                (heading, turns)
            }
            None => (heading, turns),
        }
    }

    fn episode(&mut self, chapter: &Chapter, end: Number, picked: &[bool]) -> Episode {
        let (asides, passages) = (self.asides(chapter.entries.0, end), chapter.passages.clone());
        let (heading, when) = Some(self.heading_of(chapter)).filter(|_| !chapter.omitted).unwrap_or_default();
        // A retelling that began as the report's own prose has the short notes in it already.
        let is_retold = |aside: &&Aside| {
            let words = aside.text.to_lowercase();
            aside.is_remark() && chapter.retold.as_ref().is_some_and(|text| text.to_lowercase().contains(&words))
        };
        let quoted = asides.iter().filter(|aside| chapter.omitted || !is_retold(aside)).map(Aside::block);
        let mut blocks = match &chapter.retold {
            _ if chapter.omitted => quoted.collect(),
            Some(text) => [players_paragraph(text, Some(chapter.span()))].into_iter().chain(quoted).collect(),
            None => Narrator::new(self.plot, &mut self.voice, passages.clone()).tell(passages, picked, asides),
        };
        if !chapter.omitted && !blocks.is_empty() {
            let caption = if when.is_empty() { heading.clone() } else { when.clone() };
            blocks.push(Block::Figure { figure: Figure::Map(chapter.span()), caption });
        }
        Episode { heading, when, entries: chapter.span(), highlighted: chapter.highlighted, blocks }
    }

    /// Two paragraphs, of the weightiest passages and whatever the player has retold or highlighted.
    pub(super) fn battle_in_brief(&mut self) -> Vec<Block> {
        self.voice.forget_names();
        let plot = self.plot;
        let mut picked = vec![false; self.chronicle.passages.len()];
        let generated = || plot.chapters.iter().filter(|chapter| !chapter.omitted && chapter.retold.is_none());
        plot.pick(generated().flat_map(|chapter| chapter.passages.clone()), SHORT_BUDGET, &mut picked);
        for chapter in generated().filter(|chapter| chapter.highlighted) {
            plot.pick(chapter.passages.clone(), SHORT_BUDGET / 2, &mut picked);
        }
        let first_blood =
            self.chronicle.moments.iter().find(|moment| moment.is_first_blood).map(|moment| moment.passage);
        if let Some(passage) =
            first_blood.filter(|passage| generated().any(|chapter| chapter.passages.contains(passage)))
        {
            picked[passage] = true;
        }
        let half = picked.iter().filter(|picked| **picked).count().div_ceil(2).max(1);
        let retold = |chapter: &Chapter| {
            let text = chapter.retold.as_ref().filter(|_| !chapter.omitted)?;
            Some(players_paragraph(text, Some(chapter.span())))
        };
        let mut blocks = Vec::new();
        for run in plot.chapters.chunk_by(|a, b| retold(a).is_none() && retold(b).is_none()) {
            blocks.extend(run.iter().filter_map(retold));
            let told: Vec<usize> =
                run.iter().flat_map(|chapter| chapter.passages.clone()).filter(|at| picked[*at]).collect();
            blocks.extend(Narrator::new(plot, &mut self.voice, 0..picked.len()).tell_briefly(&told, 0, half));
        }
        blocks
    }
}
