//! How the chance of winning went through a game, and the few entries that moved it most.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::moments::{Cause, Moment, moments};
use super::{Estimate, Tally, Trial};
use crate::error::Result;
use crate::journal::Number;
use crate::play::Session;
use crate::text::Id;

/// The work to aim for, in autoplayed commands of a built-in game: about a second of two cores, in the slowest.
const BUDGET: u64 = 330_000;
/// Slow games go over that, to play this many games in all, but never over `MOST_WORK`.
const FEWEST_IN_ALL: u64 = 1500;
const MOST_WORK: u64 = 10_000_000;
/// More games than this would find little more.
const MOST_IN_ALL: u64 = 6000;
/// What it costs to begin a game, in the same commands.
const OVERHEAD: u64 = 15;
/// The fewest games behind any figure.
const FEWEST_GAMES: u64 = 30;
/// Games played first, to learn what one costs.
const PILOT: u64 = 8;
/// The chance is estimated after at most this many turns, evenly spread.
const MOST_TURNS: u64 = 32;
const MOST_TURNING_POINTS: usize = 3;
/// A smaller swing is no turning point, however well it is measured.
const LEAST_SWING: f64 = 0.1;
/// The standard errors that noise exceeds, in a given direction, one time in 20 × 2ⁿ.
const BARS: [f64; 10] = [1.645, 1.96, 2.242, 2.498, 2.735, 2.956, 3.163, 3.36, 3.547, 3.726];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Swings {
    /// The side whose chance of winning this is: the first.
    pub side: Id,
    pub policy: String,
    /// All the games that were played for it, and how many of them never ended.
    pub games: u64,
    pub unfinished: u64,
    /// How many moments the search measured.
    pub looked_at: usize,
    /// At the start, and after each turn.
    pub chances: Vec<Standing>,
    /// The greatest first. Empty if no swing was confirmed.
    pub turning_points: Vec<TurningPoint>,
}

/// The chance of winning just after an entry.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Standing {
    pub entry: Number,
    pub turn: u32,
    pub chance: Estimate,
    pub games: u64,
}

/// Its figures come from games that had no part in finding it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct TurningPoint {
    pub entry: Number,
    pub turn: u32,
    pub cause: Cause,
    pub before: Estimate,
    pub after: Estimate,
    /// The games behind each of the two.
    pub games: u64,
}

impl TurningPoint {
    pub fn rise(&self) -> f64 {
        self.after.value - self.before.value
    }
}

/// What is known of the chance at one position. No games are played from one that has a result.
#[derive(Clone)]
struct Measurement {
    chance: Estimate,
    tally: Tally,
}

struct Search<'a> {
    session: &'a Session,
    moments: Vec<Moment>,
    /// By their places in `moments`.
    measured: BTreeMap<usize, Measurement>,
    swings: Swings,
    /// The work and the games that it may take in all, and the work that it has.
    budget: u64,
    most_games: u64,
    work: u64,
    progress: &'a dyn Fn(usize),
}

/// None for a game that cannot play itself, or is too slow about it. `progress` is told the per cent that is done.
pub(crate) fn swings(session: &Session, head: Number, progress: &dyn Fn(usize)) -> Result<Option<Swings>> {
    let Ok(game) = session.position().game() else { return Ok(None) };
    let moments = moments(session, head, game.commands())?;
    let Some(start) = moments.first() else { return Ok(None) };
    let Ok(pilot) = session.position_at(start.entry).and_then(|position| Trial::new(position, "pilot")) else {
        return Ok(None);
    };
    let Some(side) = pilot.position().state().sides.first().map(|side| side.id.clone()) else { return Ok(None) };
    let policy = pilot.position().game()?.policy_summary().to_owned();
    // A game played on from a moment taken at random is half as long as a whole one.
    let cost = pilot.run_within(PILOT, BUDGET, |_| true).work_a_game() / 2 + OVERHEAD;
    let budget = cost.saturating_mul(FEWEST_IN_ALL).clamp(BUDGET, MOST_WORK);
    // The curve may have half of all the work, and is worth nothing without a start, a middle and an end.
    let most_turns = (budget / 2 / cost / FEWEST_GAMES).min(MOST_TURNS) as usize;
    if most_turns < 3 {
        return Ok(None);
    }

    let (chances, turning_points) = (Vec::new(), Vec::new());
    let swings = Swings { side, policy, games: 0, unfinished: 0, looked_at: 0, chances, turning_points };
    let most_games = (budget / cost).min(MOST_IN_ALL);
    let mut search =
        Search { session, moments, measured: BTreeMap::new(), swings, budget, most_games, work: 0, progress };
    search.draw_curve(most_turns)?;
    search.narrow()?;
    search.confirm()?;
    progress(100);
    Ok(Some(search.swings).filter(|swings| !swings.chances.is_empty()))
}

/// The standard errors by which a swing must be confirmed, so that noise at any of so many moments would pass for
/// one in at most one game in 20.
fn bar(looked_at: usize) -> f64 {
    BARS[(looked_at.next_power_of_two().ilog2() as usize).min(BARS.len() - 1)]
}

/// Whether a second measurement, of so many games from each side of an entry, bears out the rise that was `found`.
pub(super) fn is_confirmed(found: f64, [before, after]: [f64; 2], games: u64, looked_at: usize) -> bool {
    let (swing, mean) = ((after - before) * found.signum(), before.midpoint(after));
    swing >= LEAST_SWING && swing >= bar(looked_at) * (2.0 * mean * (1.0 - mean) / games as f64).sqrt()
}

impl Search<'_> {
    /// It takes a quarter of the games.
    fn draw_curve(&mut self, most_turns: usize) -> Result<()> {
        let mut ends: Vec<usize> =
            (0..self.moments.len()).filter(|at| *at == 0 || self.moments[*at].ends_turn).collect();
        if ends.len() > most_turns {
            ends = (0..most_turns).map(|place| ends[place * (ends.len() - 1) / (most_turns - 1)]).collect();
        }
        let each = (self.most_games / 4 / ends.len() as u64).clamp(FEWEST_GAMES, 400);
        for at in ends {
            let Some(Measurement { chance, tally }) = self.look_at(at, each)? else { continue };
            let Moment { entry, turn, .. } = self.moments[at];
            self.swings.chances.push(Standing { entry, turn, chance, games: tally.games });
        }
        Ok(())
    }

    /// The stretches between neighbouring measurements that hold any luck or decision, and the rise over each.
    fn stretches(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        let neighbours = self.measured.iter().zip(self.measured.iter().skip(1));
        let stretches = neighbours.map(|((from, a), (to, b))| (*from, *to, b.chance.value - a.chance.value));
        stretches.filter(|(from, to, _)| self.moments[from + 1..=*to].iter().any(|moment| moment.cause.is_some()))
    }

    /// Those over which the chance rose or fell enough, the steepest first.
    fn steep_stretches(&self) -> Vec<(usize, usize, f64)> {
        let mut steep: Vec<_> = self.stretches().filter(|(.., rise)| rise.abs() >= LEAST_SWING).collect();
        steep.sort_by(|(.., a), (.., b)| b.abs().total_cmp(&a.abs()));
        steep
    }

    /// Halves the steepest stretch again and again. Once it is one entry long, more games from its ends show whether it
    /// still is the steepest. With none left, it halves the longest, in which a rise and a fall may have cancelled out.
    /// Two fifths of the work are left for confirming.
    fn narrow(&mut self) -> Result<()> {
        let (each, mut unplayable) = ((self.most_games / 64).max(FEWEST_GAMES), BTreeSet::new());
        while self.work * 5 < self.budget * 3 && self.swings.games * 5 < self.most_games * 3 {
            let is_rough = |at: &usize| (1..2 * each).contains(&self.measured[at].tally.games);
            let steep = self.steep_stretches().into_iter().filter_map(|(from, to, _)| match to - from {
                1 => [from, to].into_iter().find(is_rough),
                _ => Some(from.midpoint(to)),
            });
            let mut level: Vec<_> = self.stretches().filter(|(from, to, _)| to - from > 1).collect();
            level.sort_by_key(|(from, to, _)| std::cmp::Reverse(to - from));
            let mut wanted = steep.chain(level.into_iter().map(|(from, to, _)| from.midpoint(to)));
            let Some(at) = wanted.find(|at| !unplayable.contains(at)) else { break };
            if self.look_at(at, each)?.is_none() {
                unplayable.insert(at);
            }
        }
        self.swings.looked_at = self.measured.len();
        Ok(())
    }

    /// The search has picked out whichever noise was greatest, so what it found is measured again, on fresh games.
    fn confirm(&mut self) -> Result<()> {
        let found = self.steep_stretches().into_iter().filter(|(from, to, _)| to - from == 1);
        for (from, at, rise) in found.take(MOST_TURNING_POINTS) {
            let Moment { entry, turn, cause: Some(cause), .. } = self.moments[at] else { continue };
            let cost = self.measured[&from].tally.work_a_game() + OVERHEAD;
            let left =
                (self.budget.saturating_sub(self.work) / cost).min(self.most_games.saturating_sub(self.swings.games));
            // Enough, nine times in ten, to confirm a swing four fifths as great as this seems.
            let errors = (bar(self.swings.looked_at) + 1.3) / (0.8 * rise);
            let games = ((errors * errors / 2.0) as u64).clamp(400, 1000).min(left / 2) / 10 * 10;
            if games < FEWEST_GAMES {
                continue;
            }
            let parent = self.session.journal().tree().parent(entry);
            let before = self.measure(parent, &format!("before {at}"), games, Tally::default())?;
            let after = self.measure(entry, &format!("after {at}"), games, Tally::default())?;
            let Some((before, after)) = before.zip(after).map(|(a, b)| (a.chance, b.chance)) else { continue };
            if is_confirmed(rise, [before.value, after.value], games, self.swings.looked_at) {
                self.swings.turning_points.push(TurningPoint { entry, turn, cause, before, after, games });
            }
        }
        self.swings.turning_points.sort_by(|a, b| b.rise().abs().total_cmp(&a.rise().abs()));
        Ok(())
    }

    /// Adds so many games to what the search knows of a moment.
    fn look_at(&mut self, at: usize, games: u64) -> Result<Option<Measurement>> {
        let earlier = self.measured.get(&at).map(|known| known.tally.clone()).unwrap_or_default();
        // The dice go by the moment's place, and not by its entry, so that a note changes no figure.
        let purpose = format!("search {at} {}", earlier.games);
        let measurement = self.measure(self.moments[at].entry, &purpose, games, earlier)?;
        self.measured.extend(measurement.clone().map(|measurement| (at, measurement)));
        Ok(measurement)
    }

    /// None where games cannot be played on to their end, as when the rules have changed under a question,
    /// or once the most work that is ever allowed is done.
    fn measure(&mut self, entry: Number, purpose: &str, games: u64, earlier: Tally) -> Result<Option<Measurement>> {
        let position = self.session.position_at(entry)?;
        if let Some(outcome) = &position.state().result {
            let value = f64::from(outcome.is_won_by(&self.swings.side));
            return Ok(Some(Measurement { chance: Estimate { value, low: value, high: value }, tally: earlier }));
        }
        let seed = format!("{} {purpose}", self.session.journal().header().seed);
        let Some(trial) = Trial::new(position, &seed).ok().filter(|_| self.work < MOST_WORK) else { return Ok(None) };
        let tally = trial.run_within(games, MOST_WORK - self.work, |_| true);
        let is_whole = tally.games == games;
        self.work = if is_whole { self.work + tally.work + OVERHEAD * games } else { MOST_WORK };
        self.swings.games += tally.games;
        self.swings.unfinished += tally.unfinished;
        // The search ends when either its work or its games run out.
        (self.progress)((self.work * 100 / self.budget).max(self.swings.games * 100 / self.most_games).min(99) as usize);
        let (is_sound, tally) = (is_whole && tally.unfinished * 10 <= games, earlier.merged(tally));
        Ok(is_sound.then(|| Measurement { chance: tally.chance_of(&self.swings.side), tally }))
    }
}
