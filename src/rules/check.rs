//! What must hold of any game's rules, and what is merely odd.

use super::{Fault, MOST_CARDS, MOST_UNITS, Meaning, Pairs, Place, Rules, SCENARIO, Scenario, TYPE};
use crate::text::{self, Id};

/// The largest stat or track that a scenario can start with.
const LARGEST_AT_START: u64 = 1_000_000;

impl Rules {
    /// What makes these rules unplayable.
    pub fn faults(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (name, setting) in self.options.iter() {
            faults.extend(setting.fault(name, &setting.value));
        }
        let is_meaning = |word| Meaning::named(word).is_some();
        for (name, _) in self.stats.iter().filter(|(_, words)| !words.split(' ').all(is_meaning)) {
            faults.push(Fault::new(format_args!("stats.{name}"), "a stat means losses, bad, good or clears"));
        }
        for (name, chart) in self.charts.iter() {
            if chart.rows.is_empty() {
                faults.push(Fault::new(format_args!("charts.{name}"), format_args!("chart `{name}` has no rows")));
            }
            let width = chart.columns.len();
            for (at, row) in chart.rows.iter().enumerate().filter(|(_, row)| width > 0 && row.cells.len() != width) {
                let cells = text::counted(row.cells.len() as i64, "cell", "cells");
                let text = format_args!("a row of `{name}` has {cells}, and needs {width}: one for each column");
                faults.push(Fault::new(format_args!("charts.{name}.rows.{at}"), text));
            }
        }
        for (name, cards) in self.decks.iter() {
            let path = format!("decks.{name}");
            if !(1..=MOST_CARDS).contains(&cards.iter().map(|card| usize::from(card.copies)).sum()) {
                faults.push(Fault::new(&path, format_args!("deck `{name}` must have 1 to {MOST_CARDS} cards")));
            }
            faults.extend(bad_ids(&path, cards.iter().map(|card| &card.id)));
        }
        for (name, scenario) in self.scenarios.iter() {
            self.check_scenario(&format!("scenarios.{name}"), scenario, &mut faults);
        }
        let chosen = self.options.get(SCENARIO).filter(|setting| setting.value != "none".into());
        if let (Some(chosen), None) = (chosen, self.scenario()) {
            faults.push(Fault::new("options.scenario", format_args!("there is no scenario `{}`", chosen.value)));
        }
        faults
    }

    /// The gaps and overlaps in the charts.
    pub fn warnings(&self) -> Vec<Fault> {
        let flaws =
            self.charts.iter().flat_map(|(name, chart)| chart.flaws().into_iter().map(move |flaw| (name, flaw)));
        let warning = |(name, flaw): (&Id, super::lookup::Flaw)| {
            Fault::new(format_args!("charts.{name}.rows.{}", flaw.row), format_args!("in `{name}`, {}", flaw.text))
        };
        flaws.map(warning).collect()
    }

    fn check_scenario(&self, path: &str, scenario: &Scenario, faults: &mut Vec<Fault>) {
        faults.extend(bad_ids(&format!("{path}.sides"), scenario.sides.iter().map(|side| &side.id)));
        let mut fault =
            |within: &str, text: std::fmt::Arguments| faults.push(Fault::new(format!("{path}.{within}"), text));
        if scenario.units.len() > MOST_UNITS {
            return fault("units", format_args!("a scenario can have at most {MOST_UNITS} units"));
        }
        let is_side = |id: &Id| scenario.sides.iter().any(|side| side.id == *id);
        let too_large = |numbers: &Pairs<i64>| {
            numbers.iter().find(|(_, number)| number.unsigned_abs() > LARGEST_AT_START).map(|(name, _)| name.clone())
        };
        for (side, _) in scenario.objectives.iter().filter(|(side, _)| !is_side(side)) {
            fault(&format!("objectives.{side}"), format_args!("there is no side `{side}`"));
        }
        if let Some(track) = too_large(&scenario.tracks) {
            fault(&format!("tracks.{track}"), format_args!("track `{track}` cannot be beyond {LARGEST_AT_START}"));
        }
        for (at, unit) in scenario.units.iter().enumerate() {
            if let Some(side) = unit.side.as_ref().filter(|side| !is_side(side)) {
                fault(&format!("units.{at}.side"), format_args!("there is no side `{side}`"));
            }
            if let Some(kind) =
                unit.traits.get(TYPE).filter(|kind| !self.types.is_empty() && self.types.get(kind).is_none())
            {
                fault(&format!("units.{at}.type"), format_args!("there is no type `{kind}`"));
            }
            if let Some(stat) = too_large(&unit.stats) {
                fault(
                    &format!("units.{at}.stats.{stat}"),
                    format_args!("`{stat}` cannot be beyond {LARGEST_AT_START}"),
                );
            }
            if let (Some(Place::At(point)), Some(map)) = (&unit.place, &scenario.map)
                && !map.holds(*point)
            {
                fault(&format!("units.{at}.place"), format_args!("{point} is off the table"));
            }
        }
        for (deck, slots) in scenario.face_down.iter() {
            let cards: usize = self.decks.get(deck).into_iter().flatten().map(|card| usize::from(card.copies)).sum();
            if slots.len() > cards {
                let text = format_args!("{} cards are dealt from `{deck}`, which has {cards}", slots.len());
                fault(&format!("face_down.{deck}"), text);
            }
        }
        for (at, terrain) in scenario.map.iter().flat_map(|map| map.terrain.iter().enumerate()) {
            if terrain.points.is_empty() {
                fault(&format!("map.terrain.{at}"), format_args!("terrain needs at least one point"));
            }
        }
        faults.extend(bad_ids(&format!("{path}.units"), scenario.units.iter().map(|unit| &unit.id)));
    }
}

/// Ids are typed at the prompt, so each must be one lower-case word, used once.
fn bad_ids<'a>(path: &str, ids: impl Iterator<Item = &'a Id>) -> Vec<Fault> {
    let mut seen = std::collections::BTreeSet::new();
    let fault = |(at, id): (usize, &'a Id)| {
        let is_word = text::is_one_word(id);
        let why = if is_word { "is used twice" } else { "must be one word in lower case" };
        (!is_word || !seen.insert(id))
            .then(|| Fault::new(format_args!("{path}.{at}.id"), format_args!("the id `{id}` {why}")))
    };
    ids.enumerate().filter_map(fault).collect()
}
