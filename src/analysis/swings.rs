//! How the chance of winning went through a game, and the few entries that moved it most.

use serde::Serialize;

use super::{Estimate, Trial};
use crate::error::Result;
use crate::event::Event;
use crate::journal::Number;
use crate::play::Session;
use crate::text::Id;

/// The work to aim for, in autoplayed commands of a built-in game.
const BUDGET: u64 = 300_000;
/// Slow games go over that, to give each estimate its fewest games, but the search stops at this.
const MOST_WORK: u64 = 10_000_000;
const FEWEST_GAMES: u64 = 30;
/// A cap for games whose commands are few but heavy.
const MOST_GAMES: u64 = 4500;
/// Games played first, to learn what one costs.
const PILOT: u64 = 8;
/// The chance is estimated after at most this many turns, evenly spread.
const MOST_TURNS: u64 = 32;
const MOST_TURNING_POINTS: usize = 3;
/// A smaller swing is no turning point, however well it is measured.
const LEAST_SWING: f64 = 0.08;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Swings {
    /// The side whose chance of winning this is: the first.
    pub side: Id,
    pub policy: String,
    /// All the games that were played for it, and how many of them never ended.
    pub games: u64,
    pub unfinished: u64,
    /// At the start, and after each turn.
    pub chances: Vec<Standing>,
    /// The greatest first. Empty if no swing is beyond sampling error.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cause {
    Luck,
    Decision,
}

/// An entry of the game, up to its first result.
struct Moment {
    entry: Number,
    turn: u32,
    cause: Cause,
}

struct Search<'a> {
    session: &'a Session,
    moments: Vec<Moment>,
    swings: Swings,
    work_left: u64,
}

/// None for a game that cannot play itself, or is too slow about it.
pub(crate) fn swings(session: &Session, head: Number) -> Result<Option<Swings>> {
    let mut moments = moments(session, head)?;
    // With the player's own forces, autoplay can begin only once they are in place.
    let set_up = moments.iter().take_while(|moment| moment.turn == 0).count();
    moments.drain(..set_up.saturating_sub(1));
    let Some(start) = moments.first() else { return Ok(None) };
    let Ok(pilot) = session.position_at(start.entry).and_then(|position| Trial::new(position, "pilot")) else {
        return Ok(None);
    };
    let Some(side) = pilot.position().state().sides.first().map(|side| side.id.clone()) else { return Ok(None) };
    let policy = pilot.position().game()?.policy_summary().to_owned();
    // A game played on from a moment taken at random is half as long as a whole one.
    let cost = (pilot.run_within(PILOT, BUDGET, |_| true).work_a_game() / 2).max(30);
    // The curve may have half of all the work, and is worth nothing without a start, a middle and an end.
    let most_turns = (MOST_WORK / 2 / cost / FEWEST_GAMES).min(MOST_TURNS) as usize;
    if most_turns < 3 {
        return Ok(None);
    }

    let swings = Swings { side, policy, games: 0, unfinished: 0, chances: Vec::new(), turning_points: Vec::new() };
    let mut search = Search { session, moments, swings, work_left: MOST_WORK };
    search.run((BUDGET / cost).min(MOST_GAMES), most_turns)?;
    Ok(Some(search.swings).filter(|swings| !swings.chances.is_empty()))
}

fn moments(session: &Session, head: Number) -> Result<Vec<Moment>> {
    let (mut moments, mut turn) = (Vec::new(), 0);
    for entry in session.entries(head) {
        let entry = entry?;
        let (mut cause, mut is_end) = (Cause::Decision, false);
        for event in &entry.events {
            match event {
                Event::TurnBegan { turn: began, .. } => turn = *began,
                Event::Rolled(_) | Event::CardTurned(_) => cause = Cause::Luck,
                Event::Ended(_) => is_end = true,
                _ => {}
            }
        }
        if !entry.events.iter().all(Event::is_commentary) {
            moments.push(Moment { entry: entry.n, turn, cause });
        }
        if is_end {
            break;
        }
    }
    Ok(moments)
}

impl Search<'_> {
    /// A third of the games draw the curve, and the rest go to the stretches where it moved most.
    fn run(&mut self, games: u64, most_turns: usize) -> Result<()> {
        let last = self.moments.len() - 1;
        let mut ends: Vec<usize> = (0..=last)
            .filter(|at| *at == 0 || *at == last || self.moments[at + 1].turn != self.moments[*at].turn)
            .collect();
        if ends.len() > most_turns {
            ends = (0..most_turns).map(|place| ends[place * (ends.len() - 1) / (most_turns - 1)]).collect();
        }
        let each = (games / 3 / ends.len() as u64).clamp(FEWEST_GAMES, 400);
        let mut measured = Vec::new();
        for at in ends {
            measured.extend(self.standing(at, "curve", each)?.map(|standing| (at, standing)));
        }
        (ends, self.swings.chances) = measured.into_iter().unzip();

        let rise = |place: usize| self.swings.chances[place + 1].chance.value - self.swings.chances[place].chance.value;
        let mut stretches: Vec<(usize, f64)> =
            (0..ends.len().saturating_sub(1)).map(|place| (place, rise(place))).collect();
        stretches.sort_by(|(_, a), (_, b)| b.abs().total_cmp(&a.abs()));
        stretches.retain(|(_, rise)| rise.abs() >= LEAST_SWING);
        let share = games * 2 / 3 / (MOST_TURNING_POINTS as u64 + 1);
        for (place, _) in stretches.into_iter().take(MOST_TURNING_POINTS + 1) {
            let values = [place, place + 1].map(|place| self.swings.chances[place].chance.value);
            let at = self.narrow([ends[place], ends[place + 1]], values, share / 2)?;
            // Fresh dice, because the search has picked out whichever noise was greatest.
            let each = (share / 4).clamp(2 * FEWEST_GAMES, 1000);
            let around = self.standing(at - 1, "before", each)?.zip(self.standing(at, "after", each)?);
            let Some((Standing { chance: before, .. }, Standing { chance: after, .. })) = around else { continue };
            if after.less(before).excludes_zero() && (after.value - before.value).abs() >= LEAST_SWING {
                let Moment { entry, turn, cause } = self.moments[at];
                self.swings.turning_points.push(TurningPoint { entry, turn, cause, before, after, games: each });
            }
        }
        let size = |point: &TurningPoint| (point.after.value - point.before.value).abs();
        self.swings.turning_points.sort_by(|a, b| size(b).total_cmp(&size(a)));
        self.swings.turning_points.truncate(MOST_TURNING_POINTS);
        Ok(())
    }

    /// Halves a stretch again and again, keeping the half in which the chance moved more.
    fn narrow(
        &mut self,
        [mut from, mut to]: [usize; 2],
        [mut before, mut after]: [f64; 2],
        games: u64,
    ) -> Result<usize> {
        let each = (games / u64::from((to - from).ilog2() + 1)).clamp(FEWEST_GAMES, 400);
        while to - from > 1 {
            let middle = from.midpoint(to);
            let value = self.standing(middle, "curve", each)?.map_or(before, |standing| standing.chance.value);
            if (value - before).abs() >= (after - value).abs() {
                (to, after) = (middle, value)
            } else {
                (from, before) = (middle, value)
            }
        }
        Ok(to)
    }

    /// None where games cannot be played on to their end, as when the rules have changed under a question,
    /// or once the work allowed is done.
    fn standing(&mut self, at: usize, purpose: &str, games: u64) -> Result<Option<Standing>> {
        let Moment { entry, turn, .. } = self.moments[at];
        let position = self.session.position_at(entry)?;
        if let Some(outcome) = &position.state().result {
            let value = f64::from(outcome.is_won_by(&self.swings.side));
            return Ok(Some(Standing { entry, turn, chance: Estimate { value, low: value, high: value }, games: 0 }));
        }
        if self.work_left == 0 {
            return Ok(None);
        }
        let Ok(trial) = Trial::new(position, &format!("{} {purpose}", self.session.journal().header().seed)) else {
            return Ok(None);
        };
        let tally = trial.run_within(games, self.work_left, |_| true);
        let is_whole = tally.games == games;
        self.work_left = if is_whole { self.work_left.saturating_sub(tally.work) } else { 0 };
        self.swings.games += tally.games;
        self.swings.unfinished += tally.unfinished;
        let standing = Standing { entry, turn, chance: tally.chance_of(&self.swings.side), games };
        Ok((is_whole && tally.unfinished * 10 <= games).then_some(standing))
    }
}
