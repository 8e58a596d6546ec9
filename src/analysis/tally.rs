//! The outcomes of many games. It holds only sums of integers, so the order of adding changes nothing.

use std::collections::BTreeMap;

use crate::rules::Unit;
use crate::state::State;
use crate::text::Id;

/// How many standard errors wide a 95% interval is, on each side.
const Z_95: f64 = 1.96;
/// Fates that cost a unit all the strength that it had left.
const TOTAL_LOSSES: [&str; 4] = ["destroyed", "killed", "captured", "surrendered"];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub games: u64,
    pub unfinished: u64,
    pub draws: u64,
    pub wins: BTreeMap<Id, u64>,
    /// The lengths of the finished games, in turns.
    pub turns: Sample,
    pub games_by_length: BTreeMap<u32, u64>,
    /// Each side's strength lost in the finished games.
    pub losses: BTreeMap<Id, Sample>,
    /// The work that it all took, in commands of a built-in game.
    pub work: u64,
}

/// A figure and its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, schemars::JsonSchema)]
pub(crate) struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sample {
    count: u64,
    sum: i128,
    squares: i128,
}

impl Tally {
    pub(super) fn count(&mut self, end: &State, work: u64) {
        self.games += 1;
        self.work += work;
        match end.result.as_ref().map(|outcome| &outcome.winner) {
            None => return self.unfinished += 1,
            Some(None) => self.draws += 1,
            Some(Some(side)) => *self.wins.entry(side.clone()).or_default() += 1,
        }
        self.turns.merge(Sample::of(end.turn.into()));
        *self.games_by_length.entry(end.turn).or_default() += 1;
        for side in &end.sides {
            let units = end.units.iter().zip(end.mustered.iter()).filter(|(unit, _)| unit.is_on(&side.id));
            let lost =
                units.fold(0, |lost: i64, (now, mustered)| lost.saturating_add(strength_lost(now, mustered, end)));
            self.losses.entry(side.id.clone()).or_default().merge(Sample::of(lost));
        }
    }

    pub(super) fn merged(mut self, other: Self) -> Self {
        self.games += other.games;
        self.unfinished += other.unfinished;
        self.draws += other.draws;
        self.work += other.work;
        self.turns.merge(other.turns);
        other.wins.into_iter().for_each(|(side, wins)| *self.wins.entry(side).or_default() += wins);
        other
            .games_by_length
            .into_iter()
            .for_each(|(turns, games)| *self.games_by_length.entry(turns).or_default() += games);
        other.losses.into_iter().for_each(|(side, lost)| self.losses.entry(side).or_default().merge(lost));
        self
    }

    /// At least 1.
    pub(super) fn work_a_game(&self) -> u64 {
        (self.work / self.games.max(1)).max(1)
    }

    pub fn wins_of(&self, side: &str) -> u64 {
        self.wins.get(side).copied().unwrap_or_default()
    }

    pub fn share(&self, count: u64) -> Estimate {
        Estimate::of(count, self.games)
    }

    pub fn chance_of(&self, side: &str) -> Estimate {
        self.share(self.wins_of(side))
    }
}

impl Estimate {
    /// `count` as a share of so many games, with Wilson's interval, which stays honest near 0 and 1.
    pub(crate) fn of(count: u64, games: u64) -> Self {
        let games = games.max(1) as f64;
        let (value, pull) = (count as f64 / games, Z_95 * Z_95 / games);
        let centre = (value + pull / 2.0) / (1.0 + pull);
        let reach = Z_95 * (value * (1.0 - value) / games + pull / games / 4.0).sqrt() / (1.0 + pull);
        Self { value, low: (centre - reach).clamp(0.0, value), high: (centre + reach).clamp(value, 1.0) }
    }
}

fn strength_lost(now: &Unit, mustered: &Unit, state: &State) -> i64 {
    let Some(stat) = state.strength_stat(mustered) else { return 0 };
    let is_gone = now.fate.as_deref().is_some_and(|fate| TOTAL_LOSSES.contains(&fate));
    mustered.stat(stat).saturating_sub(if is_gone { 0 } else { now.stat(stat) }).max(0)
}

impl Estimate {
    /// How much greater this is than an independent estimate, by Newcombe's method.
    pub fn less(self, other: Self) -> Self {
        let value = self.value - other.value;
        let low = value - (self.value - self.low).hypot(other.high - other.value);
        Self { value, low, high: value + (self.high - self.value).hypot(other.value - other.low) }
    }

    /// Whether a difference is more than sampling error.
    pub fn excludes_zero(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }
}

impl Sample {
    fn of(value: i64) -> Self {
        Self { count: 1, sum: value.into(), squares: i128::from(value).pow(2) }
    }

    fn merge(&mut self, other: Self) {
        *self = Self {
            count: self.count + other.count,
            sum: self.sum + other.sum,
            squares: self.squares.saturating_add(other.squares),
        };
    }

    pub fn mean(self) -> Estimate {
        let count = self.count.max(1) as f64;
        let value = self.sum as f64 / count;
        let variance = (self.squares as f64 - count * value * value).max(0.0) / (count - 1.0).max(1.0);
        let reach = Z_95 * (variance / count).sqrt();
        Estimate { value, low: value - reach, high: value + reach }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn near(estimate: Estimate, [value, low, high]: [f64; 3]) -> bool {
        [estimate.value - value, estimate.low - low, estimate.high - high].iter().all(|error| error.abs() < 0.001)
    }

    #[test]
    fn intervals_match_figures_worked_from_their_formulas() {
        let share = Estimate::of;
        assert!(near(share(50, 100), [0.5, 0.4038, 0.5962]));
        assert!(near(share(0, 20), [0.0, 0.0, 0.1611]));
        assert!(near(share(56, 70).less(share(48, 80)), [0.2, 0.0524, 0.3339]));
        let mut sample = Sample::default();
        [2, 4, 6].into_iter().for_each(|value| sample.merge(Sample::of(value)));
        assert!(near(sample.mean(), [4.0, 1.7368, 6.2632]));
    }
}
