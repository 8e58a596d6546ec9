//! The changes that procedures make, each recorded with its before and after.

use std::sync::Arc;

use super::Table;
use crate::event::{Event, Meaning, Outcome, Topic};
use crate::rules::{Length, Place, Value};
use crate::text::Id;

/// Why something changed, and which unit brought it about.
#[derive(Clone, Debug, Default)]
pub(crate) struct Why {
    pub cause: Id,
    pub by: Option<Id>,
}

impl Why {
    pub const fn new(cause: &'static str) -> Self {
        Self { cause: Id::new_static(cause), by: None }
    }

    pub fn by(self, unit: &Id) -> Self {
        Self { by: Some(unit.clone()), ..self }
    }
}

/// A change that would change nothing is not recorded.
impl Table<'_> {
    pub fn set_stat(&mut self, unit: &Id, stat: &str, to: i64, why: &Why) {
        let from = self.state().unit(unit).and_then(|unit| unit.stats.get(stat)).copied();
        if from != Some(to) {
            let (from, Why { cause, by }) = (from.unwrap_or_default(), why.clone());
            self.emit(Event::StatChanged { unit: unit.clone(), stat: stat.into(), from, to, cause, by });
        }
    }

    /// Adds to a stat, and returns its new value.
    pub fn adjust_stat(&mut self, unit: &Id, stat: &str, change: i64, why: &Why) -> i64 {
        let to = self.state().unit(unit).map_or(0, |unit| unit.stat(stat)).saturating_add(change);
        if change != 0 {
            self.set_stat(unit, stat, to, why);
        }
        to
    }

    pub fn set_tag(&mut self, unit: &Id, tag: &str, on: bool, why: &Why) {
        if self.state().unit(unit).is_some_and(|unit| unit.has(tag) != on) {
            let Why { cause, by } = why.clone();
            self.emit(Event::TagChanged { unit: unit.clone(), tag: tag.into(), on, cause, by });
        }
    }

    /// Moves a unit. Without `to`, its position is no longer known.
    pub fn move_unit(&mut self, unit: &Id, to: Option<Place>, distance: Option<Length>, cause: &str) {
        let from = self.state().unit(unit).and_then(|unit| unit.place.clone());
        self.emit(Event::Moved { unit: unit.clone(), from, to, distance, cause: cause.into() });
    }

    pub fn remove_unit(&mut self, unit: &Id, fate: &str, by: Option<&Id>) {
        self.emit(Event::UnitRemoved { unit: unit.clone(), fate: fate.into(), by: by.cloned() });
    }

    pub fn set_track(&mut self, track: &str, to: i64, cause: &str) {
        let from = self.state().tracks.get(track).copied();
        if from != Some(to) {
            self.emit(Event::TrackChanged {
                track: track.into(),
                from: from.unwrap_or_default(),
                to,
                cause: cause.into(),
            });
        }
    }

    /// Adds to a track, and returns its new value.
    pub fn adjust_track(&mut self, track: &str, change: i64, cause: &str) -> i64 {
        let to = self.state().track(track).saturating_add(change);
        self.set_track(track, to, cause);
        to
    }

    pub fn remember(&mut self, key: &str, value: impl Into<Value>) {
        let value = value.into();
        if self.state().memory.get(key) != Some(&value) {
            self.emit(Event::Remembered { key: key.into(), value: Some(value) });
        }
    }

    pub fn forget(&mut self, key: &str) {
        if self.state().memory.get(key).is_some() {
            self.emit(Event::Remembered { key: key.into(), value: None });
        }
    }

    pub fn next_turn(&mut self, side: Option<&Id>) {
        self.begin_turn(self.state().turn.saturating_add(1), side);
    }

    /// Begins a turn, first clearing whatever lasts only for one.
    pub(super) fn begin_turn(&mut self, turn: u32, side: Option<&Id>) {
        let meanings = self.state().wording.meanings.iter();
        let clearing: Vec<Id> =
            meanings.filter(|(_, meaning)| *meaning == Meaning::Clears).map(|(name, _)| name.clone()).collect();
        let why = Why::new("turn_ended");
        for name in clearing {
            let units = self.state().units.iter().filter(|unit| unit.in_play());
            for (unit, value) in units.map(|unit| (unit.id.clone(), unit.stat(&name))).collect::<Vec<_>>() {
                self.set_tag(&unit, &name, false, &why);
                self.adjust_stat(&unit, &name, value.saturating_neg(), &why);
            }
        }
        self.emit(Event::TurnBegan { turn, side: side.cloned() });
    }

    pub fn begin_phase(&mut self, phase: &str, side: Option<&Id>) {
        self.emit(Event::PhaseBegan { phase: phase.into(), side: side.cloned() });
    }

    /// Ends the game; no winner is a draw. The reply gives `text`, so there is no need to say it.
    pub fn end(&mut self, winner: Option<&str>, text: impl ToString) {
        self.emit(Event::Ended(Outcome { winner: winner.map(Id::new), allies: Vec::new(), text: text.to_string() }));
    }

    /// Puts the decks of the rules in force on the table, and then their scenario.
    pub(super) fn lay_out(&mut self) {
        let rules = self.state().rules.clone();
        for (deck, cards) in rules.decks.iter() {
            self.emit(Event::DeckAdded { deck: deck.clone(), cards: cards.as_slice().into() });
        }
        Event::meanings_of(&rules).for_each(|meaning| self.emit(meaning));
        let Some(scenario) = rules.scenario() else { return };
        scenario.sides.iter().for_each(|side| self.emit(Event::SideAdded(side.clone())));
        let objectives = scenario.objectives.iter().map(|(side, text)| (Topic::Objective, Some(side.clone()), text));
        let briefing = [(Topic::Scenario, None, &scenario.name), (Topic::Intro, None, &scenario.intro)];
        for (topic, side, text) in briefing.into_iter().chain(objectives).filter(|(.., text)| !text.is_empty()) {
            self.emit(Event::Briefed { topic, side, text: text.clone() });
        }
        scenario.map.iter().for_each(|board| self.emit(Event::MapSet(Arc::new(board.clone()))));
        for mut unit in scenario.units.iter().cloned() {
            rules.equip(&mut unit);
            self.emit(Event::UnitAdded(Box::new(unit)));
        }
        scenario.tracks.iter().for_each(|(track, value)| self.set_track(track, *value, ""));
        for (deck, slots) in scenario.face_down.iter() {
            self.emit(Event::CardsDealt { deck: deck.clone(), slots: slots.clone() });
        }
    }
}
