//! The questions that only the table can settle: range, cover, and who saw what.

use super::keys::{EXHAUSTED, MOUNTED};
use super::numbers::{Measure, Sturm};
use crate::games::common::UnitHandle;
use crate::referee::{Ask, Guess, Step, Table};
use crate::rules::{Unit, Value};
use crate::state::State;
use crate::text::Id;

const RANGE_QUESTION: &str = "range";
const COVER_QUESTION: &str = "cover";

pub(super) const LONGEST_RANGE: i64 = 999;

impl Sturm {
    /// The range in whole inches that the player gave, or else that the map shows.
    pub(super) fn known_range(state: &State, one: &Unit, other: &Unit) -> Option<i64> {
        remembered_range(state, &one.id, &other.id).or_else(|| Some(one.point()?.distance(other.point()?).rounded_up()))
    }

    pub(super) fn likely_range(&self, state: &State, one: &Unit, other: &Unit) -> i64 {
        Self::known_range(state, one, other)
            .unwrap_or_else(|| self.whereabouts(state, one).distance(self.whereabouts(state, other)).rounded_up())
    }

    /// `given` is the range that came with the command.
    pub(super) fn range(&self, table: &mut Table, from: &UnitHandle, to: &UnitHandle, given: Option<i64>) -> Step<i64> {
        // One answer serves for both directions.
        let (first, second) = if from.id < to.id { (from, to) } else { (to, from) };
        let text = format_args!("Range from {from} to {to}, in inches?");
        let ask = Ask::observation(RANGE_QUESTION, text).by(&first.id).at(&second.id).lasting();
        if let Some(range) = given {
            table.told(ask, range);
            return Ok(range);
        }
        let (state, one, other) = (table.state(), from.now(table), to.now(table));
        match Self::known_range(state, one, other) {
            Some(range) if self.options.measure == Measure::Map => Ok(range),
            Some(range) => table.number(ask, 0..=LONGEST_RANGE, self.guess(true, range.min(LONGEST_RANGE))),
            None => {
                let assumed = self.likely_range(state, one, other).min(LONGEST_RANGE);
                table.number(ask, 0..=LONGEST_RANGE, Guess::Assume(assumed))
            }
        }
    }

    /// `given` is what the command said of cover.
    pub(super) fn cover(
        &self,
        table: &mut Table,
        firer: &UnitHandle,
        target: &UnitHandle,
        given: Option<bool>,
    ) -> Step<bool> {
        let text = format_args!("Is {target} in cover from {firer}?");
        let ask = Ask::observation(COVER_QUESTION, text).by(&firer.id).at(&target.id).lasting();
        if let Some(cover) = given {
            table.told(ask, if cover { "yes" } else { "no" });
            return Ok(cover);
        }
        let (state, unit) = (table.state(), target.now(table));
        // Cover from one firer is likely to be cover from the next.
        let of_target = state
            .observations
            .iter()
            .filter(|seen| seen.key == COVER_QUESTION && seen.target.as_ref() == Some(&target.id));
        let said =
            remembered(state, COVER_QUESTION, &firer.id, &target.id).or(of_target.map(|seen| &seen.answer).next_back());
        let shown = said.map_or_else(
            || self.gives_cover(state, self.whereabouts(state, unit)),
            |said| said.as_text() == Some("yes"),
        );
        if self.options.measure == Measure::Map && unit.point().is_some() {
            return Ok(shown);
        }
        let guess = self.guess(unit.point().is_some(), shown);
        table.yes_or_no(ask, guess)
    }

    fn guess<T>(&self, is_on_map: bool, shown: T) -> Guess<T> {
        if is_on_map && self.options.measure == Measure::Auto { Guess::Measured(shown) } else { Guess::Offer(shown) }
    }

    /// Asks which of the units that `could` pick are affected by something, and returns those that can still react.
    /// `are` picks them from the map, which `is_measured` if the cause has a position on it.
    pub(super) fn witnesses(
        &self,
        table: &mut Table,
        ask: Ask,
        is_measured: bool,
        could: impl Fn(&Unit) -> bool,
        are: impl Fn(&State, &Unit) -> bool,
    ) -> Step<Vec<UnitHandle>> {
        let state = table.state();
        let could = |unit: &Unit| unit.in_play() && could(unit) && !unit.has_tag(MOUNTED);
        let fresh = || state.units.iter().filter(|unit| could(unit) && !unit.has_tag(EXHAUSTED));
        if fresh().next().is_none() {
            return Ok(Vec::new());
        }
        let shown: Vec<Id> = fresh().filter(|unit| are(state, unit)).map(|unit| unit.id.clone()).collect();
        let is_on_map = is_measured && fresh().all(|unit| unit.point().is_some());
        let chosen = if table.is_simulation() || self.options.measure == Measure::Map && is_on_map {
            shown
        } else {
            let options: Vec<Id> = state.units.iter().filter(|unit| could(unit)).map(|unit| unit.id.clone()).collect();
            let has_basis = is_measured || shown.is_empty();
            table.some_of(ask, &options, if has_basis { self.guess(is_on_map, shown) } else { Guess::Assume(shown) })?
        };
        Ok(chosen.iter().filter_map(|id| UnitHandle::named(table.state(), id)).collect())
    }
}

fn remembered<'a>(state: &'a State, key: &str, actor: &Id, target: &Id) -> Option<&'a Value> {
    let mut seen = state.observations.iter();
    seen.find(|seen| seen.key == key && seen.actor.as_ref() == Some(actor) && seen.target.as_ref() == Some(target))
        .map(|seen| &seen.answer)
}

fn remembered_range(state: &State, one: &Id, other: &Id) -> Option<i64> {
    if state.observations.is_empty() {
        return None;
    }
    remembered(state, RANGE_QUESTION, one.min(other), one.max(other))?.as_number()
}
