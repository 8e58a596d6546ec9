//! One line of play, read once, as the moments that a story is made from.

mod cast;
mod credit;
mod gaps;
mod lines;
mod mentions;
mod moment;
mod naming;
mod places;
mod reader;
mod series;
mod usage;

use std::ops::Range;
use std::sync::Arc;

pub(super) use cast::{Cast, Name, Pronoun};
pub(super) use credit::DEATHS;
pub(super) use gaps::Gaps;
pub(super) use lines::Line;
pub(super) use mentions::{Mentions, Word, spaced};
pub(super) use moment::{
    ACTIVE, CARD, CHANGED, DECIDED, ENDED, HELD, Moment, Origin, PHASE, REMOVED, ROLL, Role, SCORED, TRACK, TURN, add,
};
pub(super) use series::Named;
pub(super) use usage::{Habits, stands_alone};

use super::phrases::Vocabulary;
use super::{HIDDEN, MARKER, Span};
use crate::collections::HashMap;
use crate::event::{Edit, Mark, Rolled};
use crate::journal::{Entry, Number};
use crate::rules::Unit;
use crate::state::State;
use crate::text::Id;

#[derive(Debug, Default)]
pub(super) struct Chronicle {
    pub moments: Vec<Moment>,
    pub passages: Vec<Passage>,
    /// In the order of the entries that they are about.
    pub asides: Vec<Aside>,
    /// The player's own sentences, in a game with no referee.
    pub lines: Vec<Line>,
    pub gaps: Gaps,
    pub mentions: Mentions,
    pub habits: Habits,
    /// The player's turns are "rounds".
    pub has_rounds: bool,
    /// In the order made.
    pub edits: Vec<Revision>,
    /// Every roll, with its entry and turn.
    pub rolls: Vec<(Number, u32, Rolled)>,
    /// Every change in a score, those of the set-up included.
    pub awards: Vec<Award>,
    pub accounts: HashMap<Id, Account>,
    /// The moments in which each unit or side had a part, in order.
    pub careers: HashMap<Id, Vec<usize>>,
    /// The last entry before play began.
    pub deployed: Number,
    /// The first of the notes that were typed on one line with the result, and so are afterthoughts.
    pub last_words: Option<Number>,
    pub head: Number,
    /// Whether wardiary runs the rules, and does not only keep the record.
    pub is_refereed: bool,
    /// Most of the play was loaded from notes, and so may have been entered on another day.
    pub is_typed_up: bool,
    /// Without the aftermath.
    pub end: State,
    /// The entries after the result that changed the forces.
    pub aftermath: Vec<Entry>,
    pub cast: Cast,
    pub vocabulary: Arc<Vocabulary>,
}

/// A command and all that came of it: the smallest thing that a story tells or leaves out.
#[derive(Clone, Debug)]
pub(super) struct Passage {
    pub moments: Range<usize>,
    pub entries: Span,
}

#[derive(Clone, Debug)]
pub(super) struct Award {
    pub entry: Number,
    pub turn: u32,
    pub side: Id,
    pub points: i64,
    /// The side's score with them.
    pub total: i64,
    pub reason: String,
}

/// A note, or a photo and its caption.
#[derive(Clone, Debug)]
pub(super) struct Aside {
    pub entry: Number,
    pub text: String,
    pub photo: Option<(String, Vec<Mark>)>,
}

/// One of the player's edits to the report.
#[derive(Clone, Debug)]
pub(super) struct Revision {
    pub edit: Edit,
    pub text: String,
    /// Its own entry, and the one that it names.
    pub written: Number,
    pub about: Number,
    /// The entries that it was made for, where the journal says.
    pub extent: Option<Span>,
}

/// A unit's whole game. Its strength at the start, less `lost`, plus `recovered`, is its strength now.
#[derive(Clone, Debug, Default)]
pub(super) struct Account {
    /// As it came into play.
    pub fresh: Unit,
    /// The stat that its losses come off.
    pub strength: Option<Id>,
    pub lost: i64,
    pub recovered: i64,
    /// The strength that it took from its enemies, by stat.
    pub inflicted: crate::rules::Pairs<i64>,
    /// The strength that it took together with others, of which its own part is not known.
    pub shared: i64,
    /// The enemies that it put out of play by itself.
    pub kills: Vec<Id>,
    /// The turn in which it left play, and who saw to it.
    pub exit: Option<(u32, Vec<Id>)>,
    /// The turn in which it arrived, if it was not there at the start.
    pub arrived: Option<u32>,
}

impl Account {
    pub fn start(&self) -> Option<i64> {
        self.strength.as_ref().map(|stat| self.fresh.stat(stat))
    }
}

impl Chronicle {
    pub fn last_of_battle(&self) -> Number {
        self.aftermath.first().and_then(|first| first.parent).unwrap_or(self.head)
    }

    /// The moments in which a unit or side had a part, in order.
    pub fn career_of(&self, id: &Id) -> impl DoubleEndedIterator<Item = &Moment> + use<'_> {
        self.careers.get(id).into_iter().flatten().map(|index| &self.moments[*index])
    }

    /// The passage that an entry is part of, or else the last before it.
    pub fn passage_at(&self, entry: Number) -> Option<usize> {
        self.passages.partition_point(|passage| *passage.entries.start() <= entry).checked_sub(1)
    }

    /// A heading or a column's title, in the phrases' word or else the player's.
    pub fn label(&self, key: &str) -> String {
        match (key, self.vocabulary.label(key)) {
            ("turn" | "turns", label) if self.has_rounds => label.replace("Turn", "Round"),
            (_, label) => label,
        }
    }

    /// What a roll is called: "morale test", but "panic check".
    pub fn roll_name(&self, roll: &Rolled) -> String {
        let is_whole =
            ["test", "check", "roll", "save", "throw"].contains(&roll.key.rsplit(' ').next().unwrap_or_default());
        match roll.dice.is_empty() {
            true if is_whole => roll.key.to_string(),
            true => format!("{} test", roll.key).trim().to_owned(),
            false => self.vocabulary.roll_name(&roll.key),
        }
    }

    /// Every side's score after an entry, the highest first.
    pub fn scores_after(&self, entry: Number) -> Vec<(&Id, i64)> {
        let awards = &self.awards[..self.awards.partition_point(|award| award.entry <= entry)];
        let score = |side: &Id| awards.iter().rfind(|award| award.side == *side).map_or(0, |award| award.total);
        let mut scores: Vec<_> = self.end.sides.iter().map(|side| (&side.id, score(&side.id))).collect();
        scores.sort_by_key(|(_, score)| std::cmp::Reverse(*score));
        scores
    }

    /// The side that was alone in front.
    pub fn leader_after(&self, entry: Number) -> Option<&Id> {
        let [(side, most), (_, next), ..] = self.scores_after(entry)[..] else { return None };
        (most > next).then_some(side)
    }

    /// A marker that never turned out to be anything is no unit.
    pub fn is_real(&self, unit: &Unit) -> bool {
        let is_marker =
            unit.stats.is_empty() && (unit.has(HIDDEN) && self.is_refereed || unit.has(MARKER)) && unit.in_play();
        !is_marker && unit.fate.as_ref().is_none_or(|fate| !self.vocabulary.ignores(fate))
    }

    /// Whether a unit has done nothing since it came into this condition.
    pub fn is_latest_news(&self, unit: &Unit, tag: &Id) -> bool {
        let career = self.careers.get(&unit.id).into_iter().flatten().rev();
        let mut moments = career.map(|index| &self.moments[*index]);
        let has_gained = |moment: &Moment| moment.role(&unit.id).is_some_and(|role| role.gained.contains(tag));
        let has_acted = |moment: &Moment| moment.is_deed() && moment.actors().any(|actor| actor.id == unit.id);
        moments.find(|moment| has_gained(moment) || has_acted(moment)).is_some_and(has_gained)
    }

    /// Whether a unit has left play, and not by choice.
    pub fn is_lost(&self, unit: &Unit) -> bool {
        unit.fate.as_ref().is_some_and(|fate| !self.vocabulary.is_benign(fate) && !self.vocabulary.ignores(fate))
    }
}

/// The conditions of a unit that is still in play, but may well count as lost by the player's rules.
pub(super) const RUNNING: [&str; 3] = ["broken", "routed", "fleeing"];

pub(super) fn is_running(unit: &Unit) -> bool {
    unit.in_play() && RUNNING.iter().any(|tag| unit.has(tag))
}
