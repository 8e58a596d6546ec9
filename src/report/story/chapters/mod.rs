//! Divides the story into chapters: one a turn where the player keeps the rules, and a handful where wardiary does.

mod edited;

use std::ops::Range;

use super::Plot;
use crate::journal::Number;
use crate::report::Span;
use crate::report::chronicle::{ACTIVE, HELD, Moment, Origin, PHASE, Role, SCORED, TRACK, TURN};
use crate::rules::Value;

/// The most chapters, unless the phrases say: of scenes that are merged by weight, and of turns.
const MOST_BY_WEIGHT: usize = 7;
const MOST_BY_TURN: usize = 24;
/// Scenes lighter than this are merged, however few there are.
const LIGHTEST_CHAPTER: u64 = 6;
/// A turn with this many deeds is not quiet, even if nothing came of them.
const BUSY_TURN: usize = 4;
/// Scenes are first pooled into at most this many runs, so that merging them takes a bounded time.
const MOST_RUNS: u64 = 200;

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

#[derive(Clone, Copy, PartialEq)]
enum Division {
    ByWeight,
    ByTurn,
}

/// Scenes on their way to being a chapter.
struct Run {
    passages: Range<usize>,
    weight: u64,
    /// Something in it makes a turn worth a chapter.
    is_eventful: bool,
    /// It is never merged.
    is_fixed: bool,
}

impl Run {
    fn is_slight(&self, division: Division) -> bool {
        match division {
            Division::ByWeight => self.weight < LIGHTEST_CHAPTER,
            Division::ByTurn => !self.is_eventful,
        }
    }

    fn absorb(&mut self, next: &Self) {
        self.passages.end = next.passages.end;
        self.weight += next.weight;
        self.is_eventful |= next.is_eventful;
    }
}

impl Plot {
    pub fn chapter_at(&self, entry: Number) -> Option<usize> {
        let after = self.chapters.partition_point(|chapter| chapter.entries.0 <= entry);
        (!self.chapters.is_empty()).then(|| after.saturating_sub(1))
    }

    pub fn is_omitted(&self, moment: usize) -> bool {
        let passage = self.chronicle().moments[moment].passage;
        let place = self.chapters.partition_point(|chapter| chapter.passages.end <= passage);
        self.chapters.get(place).is_some_and(|chapter| chapter.omitted)
    }

    /// The chapters that the player has edited keep their bounds. The rest depend on play alone, and not on notes.
    pub(super) fn divide(&mut self) {
        let (chronicle, edited) = (self.chronicle(), self.edited_chapters());
        let has_turns = chronicle.moments.iter().any(|moment| moment.is(TURN));
        let division = if has_turns && !chronicle.is_refereed { Division::ByTurn } else { Division::ByWeight };
        let start = |passage: usize| chronicle.passages.get(passage).map(|passage| *passage.entries.start());
        let chapter = |passages: Range<usize>| {
            let first = start(passages.start).unwrap_or_default();
            let last = start(passages.end).map_or(chronicle.head, |next| next.saturating_sub(1).max(first));
            let edits = edited.iter().find(|own| own.passages == passages).cloned().unwrap_or_default();
            Chapter { passages, entries: (first, last), ..edits }
        };
        self.chapters = self.bounds(chronicle.passages.len(), &edited, division).into_iter().map(chapter).collect();
    }

    /// The chapters that the first `count` passages make, around those that are `edited`.
    fn bounds(&self, count: usize, edited: &[Chapter], division: Division) -> Vec<Range<usize>> {
        let usual = if division == Division::ByTurn { MOST_BY_TURN } else { MOST_BY_WEIGHT };
        let most = self.chronicle().vocabulary.most_episodes().unwrap_or(usual);
        let mut runs = self.runs(count, edited, division);
        // What a turn in progress will come to is not known yet.
        if division == Division::ByTurn && self.chronicle().end.result.is_none() && runs.len() <= most {
            runs.last_mut().into_iter().for_each(|last| last.is_fixed = true);
        }
        loop {
            let rank = |index: &usize| (!runs[*index].is_slight(division), runs[*index].weight);
            let is_free = |index: &usize| runs.get(*index).is_some_and(|run| !run.is_fixed);
            let partner = |index: usize| {
                let neighbours = [Some(index + 1), index.checked_sub(1)].into_iter().flatten();
                Some((index, neighbours.filter(is_free).min_by_key(rank)?))
            };
            let pairs = (0..runs.len()).filter(is_free).filter_map(partner);
            match pairs.min_by_key(|(index, _)| rank(index)) {
                Some((index, partner)) if runs.len() > most || runs[index].is_slight(division) => {
                    let second = runs.remove(index.max(partner));
                    runs[index.min(partner)].absorb(&second);
                }
                _ => return runs.into_iter().map(|run| run.passages).collect(),
            }
        }
    }

    /// A run for each edited chapter, and for each scene or turn between them.
    fn runs(&self, count: usize, edited: &[Chapter], division: Division) -> Vec<Run> {
        let (mut scenes, mut edited, mut first) = (Vec::new(), edited.iter().peekable(), 0);
        while first < count {
            let fixed = edited.next_if(|own| own.passages.start == first).map(|own| own.passages.end);
            let limit = edited.peek().map_or(count, |next| next.passages.start.min(count));
            let opener = || (first + 1..limit).find(|passage| self.can_open(*passage, division));
            let passages = first..fixed.or_else(opener).unwrap_or(limit);
            first = passages.end;
            let weight = passages.clone().map(|passage| self.weight_of(passage)).sum();
            let is_eventful = division == Division::ByTurn && self.is_eventful(passages.clone());
            scenes.push(Run { passages, weight, is_eventful, is_fixed: fixed.is_some() });
        }
        let whole: u64 = scenes.iter().map(|scene| scene.weight).sum();
        // Where scenes go by weight, one that has none always leads in to the next.
        let is_long = scenes.len() as u64 > MOST_RUNS;
        let least = if is_long { Some(whole / MOST_RUNS) } else { (division == Division::ByWeight).then_some(0) };
        let mut runs: Vec<Run> = Vec::new();
        for scene in scenes {
            match runs.last_mut().filter(|run| Some(run.weight) <= least && !run.is_fixed && !scene.is_fixed) {
                Some(run) => run.absorb(&scene),
                None => runs.push(scene),
            }
        }
        runs
    }

    /// A chapter is known by its entries, so no two begin at the same one.
    fn can_open(&self, passage: usize, division: Division) -> bool {
        let passages = &self.chronicle().passages;
        let opens = |passage: usize| self.opens[passage] || (division == Division::ByTurn && self.begins_turn(passage));
        let same_entry = |earlier: &usize| passages[*earlier].entries.start() == passages[passage].entries.start();
        opens(passage) && !(0..passage).rev().take_while(same_entry).any(|earlier| earlier == 0 || opens(earlier))
    }

    fn moments_in(&self, passage: usize) -> &[Moment] {
        &self.chronicle().moments[self.moments_of(passage..passage + 1)]
    }

    fn begins_turn(&self, passage: usize) -> bool {
        self.moments_in(passage).first().is_some_and(|moment| moment.is(TURN))
    }

    /// Whether a passage only says what time it is, or whose go.
    fn is_clock(&self, passage: usize) -> bool {
        self.moments_in(passage).iter().all(|moment| [TURN, PHASE, ACTIVE].iter().any(|what| moment.is(what)))
    }

    fn is_eventful(&self, passages: Range<usize>) -> bool {
        let chronicle = self.chronicle();
        let moments = &chronicle.moments[self.moments_of(passages)];
        let is_hurt = |role: &Role| {
            role.was_hit() || role.fate.is_some() || role.gained.iter().any(|tag| !chronicle.vocabulary.is_benign(tag))
        };
        let tells = |moment: &Moment| {
            let changes_hands = moment.is(HELD) && moment.facts.get("kept") == Some(&Value::Flag(false));
            changes_hands || moment.is(SCORED) || moment.is(TRACK) || moment.roles().any(is_hurt)
        };
        let is_deed = |moment: &&Moment| moment.origin != Origin::Plain;
        moments.iter().any(tells) || moments.iter().filter(is_deed).count() >= BUSY_TURN
    }
}
