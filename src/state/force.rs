//! How much of a side is left, what it has lost in points, and whether that breaks it.

use super::State;
use crate::rules::{MODELS, Points, Unit, Value};
use crate::text::Id;

/// Ways of leaving play that a unit comes back from.
const SAFE_FATES: [&str; 8] =
    ["withdrawn", "withdrew", "retired", "retreated", "escaped", "exited", "evacuated", "home"];
const BREAK_POINT_KEY: &str = "breakpoint:";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Force {
    /// What `left` and `start` count: a stat that all its units have, or else `units`.
    pub measure: Id,
    pub left: i64,
    pub start: i64,
    /// What its units cost, if any has a cost.
    pub points: Option<Points>,
    /// The whole cost of each unit that it has lost.
    pub points_destroyed: Points,
    /// It is broken with so many left, or fewer.
    pub break_point: Option<i64>,
}

impl Force {
    pub fn is_broken(&self) -> bool {
        self.break_point.is_some_and(|most| self.left <= most && self.left < self.start)
    }

    /// Whether it says more than the list of its units would.
    pub fn is_reckoned(&self) -> bool {
        self.points.is_some() || self.break_point.is_some()
    }

    /// "24 of 42 models".
    pub fn strength_in_words(&self) -> String {
        format!("{} of {} {}", self.left, self.start, self.measure)
    }

    /// "95 of its 485".
    pub fn destroyed_in_words(&self) -> Option<String> {
        self.points.map(|points| format!("{} of its {points}", self.points_destroyed))
    }

    /// "21", or "21, reached".
    pub fn break_point_in_words(&self) -> Option<String> {
        self.break_point.map(|most| format!("{most}{}", if self.is_broken() { ", reached" } else { "" }))
    }
}

impl Unit {
    /// Whether it has left play, and will not be back.
    pub fn is_lost(&self) -> bool {
        self.fate.as_ref().is_some_and(|fate| !SAFE_FATES.contains(&fate.as_str()))
    }
}

impl State {
    /// Where the referee's memory keeps a side's break point: a number, or a text such as `50%`.
    pub fn break_point_key(side: &str) -> Id {
        format!("{BREAK_POINT_KEY}{side}").into()
    }

    pub fn is_break_point_key(key: &str) -> bool {
        key.starts_with(BREAK_POINT_KEY)
    }

    pub fn force_of(&self, side: &str) -> Force {
        let units = || self.units.iter().zip(self.mustered.iter()).filter(|(now, _)| now.is_on(side));
        let strength = units().next().and_then(|(first, _)| self.strength_stat(first)).map(Id::as_str);
        let is_shared = |stat: &&str| {
            units().all(|(now, _)| {
                now.stats.get(stat).is_some()
                    && (*stat == MODELS || self.strength_stat(now).is_some_and(|own| own == stat))
            })
        };
        let measure = strength.into_iter().flat_map(|own| [MODELS, own]).find(is_shared);
        let size = |unit: &Unit| measure.map_or(1, |stat| unit.stat(stat).max(0));
        let start = units().map(|(now, first)| size(first).max(size(now))).fold(0, i64::saturating_add);
        let break_point = self.memory.get(&Self::break_point_key(side)).and_then(|stated| match stated {
            Value::Text(share) => Some(start.saturating_mul(share.strip_suffix('%')?.parse().ok()?) / 100),
            other => other.as_number(),
        });
        Force {
            measure: measure.unwrap_or("units").into(),
            left: units().filter(|(now, _)| !now.is_lost()).map(|(now, _)| size(now)).fold(0, i64::saturating_add),
            start,
            points: units().filter_map(|(now, _)| now.points()).reduce(|sum, more| sum + more),
            points_destroyed: units().filter(|(now, _)| now.is_lost()).filter_map(|(now, _)| now.points()).sum(),
            break_point,
        }
    }

    pub fn broken_sides(&self) -> Vec<Id> {
        let watched = self.memory.names().filter_map(|key| key.strip_prefix(BREAK_POINT_KEY));
        watched.filter(|side| self.force_of(side).is_broken()).map(Id::new).collect()
    }
}
