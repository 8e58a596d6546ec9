//! What the player wrote in their own words, and how far the record can be trusted to have caught it all.

use std::ops::Range;

use super::{Chronicle, Habits, Moment, Word};
use crate::collections::HashMap;
use crate::journal::Number;
use crate::lexicon::{Class, VerbKind, singular};
use crate::report::{Span, marks};
use crate::rules::Unit;
use crate::text::Id;

/// A sentence that was read as one entry or several.
#[derive(Clone, Debug)]
pub(in crate::report) struct Line {
    pub text: String,
    pub entries: Span,
    pub moments: Range<usize>,
}

/// Notes that tell of losses or points which no event records. From there on, the record's totals may be short.
#[derive(Debug, Default)]
pub(in crate::report) struct Gaps {
    units: HashMap<Id, Number>,
    /// The notes that tell of harm, in order.
    harm: Vec<Number>,
    score: Option<Number>,
}

impl Gaps {
    pub(super) fn of(chronicle: &Chronicle) -> Self {
        let mut gaps = Self::default();
        let in_play = chronicle.asides.iter().filter(|aside| aside.entry > chronicle.deployed && aside.photo.is_none());
        for aside in in_play.filter(|_| !chronicle.lines.is_empty()) {
            let words = chronicle.words_of(&aside.text, &[]);
            let has = |wanted: &dyn Fn(&Word) -> bool| words.iter().any(wanted);
            let has_number = has(&|word| word.number().is_some());
            if has(&|word| word.is(Class::Modal) || word.is(Class::If)) {
                continue;
            }
            if has_number && has(&|word| word.is(Class::VictoryPoints) || word.is(Class::Score)) {
                gaps.score.get_or_insert(aside.entry);
            }
            let is_blow =
                |kind: VerbKind| kind.is_attack() || matches!(kind, VerbKind::Lose | VerbKind::Heal | VerbKind::Take);
            let is_harm = has(&|word| {
                word.is_verb_of(|kind| kind.is_harm() || kind == VerbKind::Flee) && !word.is(Class::Particle)
            }) || has(&|word| word.is_verb_of(is_blow) || word.has_class(Class::counts_harm))
                && (has_number || has(&|word| word.is_among("another both")));
            // "Both bazooka men" are of the Bazooka team.
            let stems: Vec<String> = words.iter().flat_map(|word| word.lower.split(' ').map(singular)).collect();
            let is_meant = |unit: &&Unit| {
                unit.name.split(' ').any(|own| own.len() > 2 && stems.contains(&singular(&own.to_lowercase())))
            };
            let mut meant = chronicle.end.units.iter().filter(is_meant).peekable();
            // A blow with no victim named could have fallen on anybody.
            let is_loss = has(&|word| {
                word.is_verb_of(|kind| kind.is_harm() || kind == VerbKind::Hit) || word.has_class(Class::counts_harm)
            });
            let is_open = is_loss && has_number && meant.clone().count() < 2 && !has(&|word| word.is_among("i we my"));
            if is_harm && (meant.peek().is_some() || is_open) {
                gaps.harm.push(aside.entry);
                for unit in chronicle.end.units.iter().filter(|unit| is_open || is_meant(unit)) {
                    gaps.units.entry(unit.id.clone()).or_insert(aside.entry);
                }
            }
        }
        gaps
    }

    pub fn has_counted(&self, unit: &Id, up_to: Number) -> bool {
        self.units.get(unit).is_none_or(|gap| *gap > up_to)
    }

    pub fn has_all_losses(&self, up_to: Number) -> bool {
        self.harm.first().is_none_or(|gap| *gap > up_to)
    }

    pub fn is_at(&self, entry: Number) -> bool {
        self.harm.binary_search(&entry).is_ok()
    }

    pub fn has_all_points(&self, up_to: Number) -> bool {
        self.score.is_none_or(|gap| gap > up_to)
    }
}

impl Chronicle {
    /// A sentence's words. `moments` are what it was taken to mean, which settles whom it names.
    pub fn words_of(&self, sentence: &str, moments: &[Moment]) -> Vec<Word> {
        let parties: Vec<&Id> = moments.iter().flat_map(Moment::roles).map(|role| &role.id).collect();
        self.mentions.read(sentence, &parties)
    }

    pub(super) fn habits_shown(&self) -> Habits {
        let mut habits = Habits::default();
        for line in &self.lines {
            // A list of forces shows only how its side is named.
            let text = if *line.entries.start() > self.deployed {
                &line.text
            } else {
                line.text.split(':').next().filter(|side| *side != line.text).unwrap_or_default()
            };
            habits.learn(&self.words_of(text, &self.moments[line.moments.clone()]));
        }
        let notes = self.asides.iter().filter(|aside| aside.entry > self.deployed && !self.lines.is_empty());
        notes.for_each(|note| habits.learn(&self.words_of(&note.text, &[])));
        habits.own_side =
            habits.own_side.take().filter(|side| self.end.side(side).is_some() && self.end.players.is_empty());
        habits
    }

    /// "my" or "Dan's": whose a side's units are, if that is known and its name does not say.
    pub fn owner_of(&self, side: &Id) -> Option<String> {
        let player = self
            .end
            .players
            .get(side)
            .map(String::as_str)
            .or((self.habits.own_side.as_ref() == Some(side)).then_some("me"))?;
        match player.to_lowercase().as_str() {
            "me" | "i" => Some("my".to_owned()),
            "us" | "we" => Some("our".to_owned()),
            _ if self.cast.label(side).contains(player) || player.contains(['\'', '’']) => None,
            _ => Some(marks::possessive(&marks::unmarked(player))),
        }
    }

    /// A list of forces that gives bare numbers is kept as `men`, though they may be skeletons or torpedo boats.
    pub fn is_bare_count(&self, stat: &str) -> bool {
        let mut set_up = self.lines.iter().take_while(|line| *line.entries.start() <= self.deployed).peekable();
        stat == "strength" || stat == "men" && set_up.peek().is_some() && set_up.all(|line| !line.text.contains(" men"))
    }

    /// Whether the player ever wrote "the" before these words.
    pub(super) fn has_article_in_writing(&self, name: &str) -> bool {
        let phrase = format!("the {}", name.to_lowercase());
        self.lines.iter().any(|line| line.text.to_lowercase().contains(&phrase))
    }

    /// Whether the blow that put a unit out of play was this one's own, and not only the last before it gave up.
    pub fn is_plainly_killed(&self, killer: &Id, victim: &Id) -> bool {
        let career = self.careers.get(victim).into_iter().flatten().map(|index| &self.moments[*index]);
        let is_the_blow = |moment: &Moment| {
            let is_struck = moment.target.as_ref().is_some_and(|target| target.id == *victim && target.fate.is_some());
            moment.is_deed() && is_struck && moment.actors().any(|actor| actor.id == *killer)
        };
        let fate = self.end.unit(victim).and_then(|unit| unit.fate.as_deref());
        career.into_iter().any(is_the_blow)
            && fate.is_some_and(|fate| !["scuttled", "surrendered", "fled", "abandoned"].contains(&fate))
    }

    /// Whether nobody else took any of a unit's strength, so that this one did more than finish it off.
    pub fn is_sole_killer(&self, killer: &Id, victim: &Id) -> bool {
        let career = self.careers.get(victim).into_iter().flatten().map(|index| &self.moments[*index]);
        let mut blows = career.filter(|moment| moment.role(victim).is_some_and(|role| role.lost > 0));
        blows.all(|blow| blow.involves(killer) && blow.partners.is_empty())
    }

    /// Whether the player listed "3 Ghouls", and never told them apart as the record does.
    pub fn is_one_of_several(&self, unit: &Unit) -> bool {
        let is_numbered = unit.name.rsplit_once(' ').is_some_and(|(_, number)| number.parse::<u32>().is_ok());
        let is_listed = |line: &Line| *line.entries.start() <= self.deployed;
        is_numbered
            && self.lines.first().is_some_and(is_listed)
            && !self.lines.iter().any(|line| line.text.contains(&*unit.name))
    }

    pub fn line_at(&self, entry: Number) -> Option<&Line> {
        let line = self.lines.get(self.lines.partition_point(|line| *line.entries.end() < entry))?;
        line.entries.contains(&entry).then_some(line)
    }
}
