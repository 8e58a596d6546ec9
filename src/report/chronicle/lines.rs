//! What the player wrote in their own words, and what that shows of their game.

use std::ops::Range;

use super::{Chronicle, Habits, Moment, Word};
use crate::collections::HashSet;
use crate::journal::Number;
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
        habits.definite_ground = self.ground_written_with_article();
        habits.one_of_several = self.units_never_told_apart();
        habits
    }

    fn ground_written_with_article(&self) -> HashSet<String> {
        let writing = self.lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n").to_lowercase();
        let ground = self.end.held.names().map(str::to_lowercase);
        ground.filter(|name| writing.contains(&format!("the {name}"))).collect()
    }

    fn units_never_told_apart(&self) -> HashSet<Id> {
        let has_list = self.lines.first().is_some_and(|line| *line.entries.start() <= self.deployed);
        let is_numbered =
            |unit: &&Unit| unit.name.rsplit_once(' ').is_some_and(|(_, number)| number.parse::<u32>().is_ok());
        let writing = self.lines.iter().map(|line| line.text.to_lowercase()).collect::<Vec<_>>().join("\n");
        // "Squad 2" tells Grenadier Squad 2 apart, and so does its counter on a map, or its entry in an army list.
        let is_named = |unit: &&Unit| {
            let start = unit.name.rmatch_indices(' ').nth(1).map_or(0, |(at, _)| at + 1);
            unit.place.is_some() || unit.points().is_some() || writing.contains(&unit.name[start..].to_lowercase())
        };
        let units = self.end.units.iter().filter(|unit| has_list && is_numbered(unit) && !is_named(unit));
        units.map(|unit| unit.id.clone()).collect()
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
    pub fn is_bare_count(&self, unit: &Id) -> bool {
        let Some((stat, start)) = self.accounts.get(unit).and_then(|own| own.strength.as_ref().zip(own.start())) else {
            return false;
        };
        let mut set_up = self.lines.iter().take_while(|line| *line.entries.start() <= self.deployed).peekable();
        let men = format!("{start} men");
        stat == "strength" || stat == "men" && set_up.peek().is_some() && set_up.all(|line| !line.text.contains(&men))
    }

    /// Whether the player ever wrote "the" before the name of this ground.
    pub(super) fn has_article_in_writing(&self, ground: &str) -> bool {
        self.habits.definite_ground.contains(&ground.to_lowercase())
    }

    /// Whether the player listed "3 Ghouls", and never told them apart as the record does.
    pub fn is_one_of_several(&self, unit: &Unit) -> bool {
        self.habits.one_of_several.contains(&unit.id)
    }

    pub fn line_at(&self, entry: Number) -> Option<&Line> {
        let line = self.lines.get(self.lines.partition_point(|line| *line.entries.end() < entry))?;
        line.entries.contains(&entry).then_some(line)
    }
}
