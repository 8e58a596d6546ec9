//! Chances, from autoplaying many games: from a point in one, or from the start under several rules.

use std::collections::BTreeMap;

use super::{Diary, NewGame};
use crate::analysis::{Blunder, Estimate, Luck, Swings, Trial, blunders, luck, swings};
use crate::error::{Error, Remedy, Result};
use crate::games;
use crate::journal::Number;
use crate::opponent::{self, Hint};
use crate::play::awaited;
use crate::referee::{Position, side_named};
use crate::report::{Progress, watching_search};
use crate::rules::Rules;
use crate::state::{Opponent, State};

/// How many games give the odds, unless a number is asked for.
pub(crate) const USUAL_GAMES: u64 = 2000;

/// Which odds are wanted. The default is those of the game as it stands.
///
/// ```
/// use wardiary::{Diary, NewGame, Simulation};
///
/// let diary = Diary::in_memory(&NewGame::new("patrol").seed("1944"))?;
/// let odds = diary.odds(&Simulation::new().after("move 1").games(50))?;
/// let chances: f64 = odds.wins.values().chain([&odds.draw]).map(|chance| chance.value).sum();
/// assert_eq!((odds.games, odds.unfinished), (50, 0));
/// assert!((chances - 1.0).abs() < 1e-9);
/// # Ok::<(), wardiary::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Simulation {
    pub(crate) at: Option<String>,
    pub(crate) line: Option<String>,
    pub(crate) games: Option<u64>,
    pub(crate) seed: Option<String>,
}

impl Simulation {
    /// The odds of the game as it stands.
    pub fn new() -> Self {
        Self::default()
    }

    /// Plays on from a point: an entry number, `start`, `turn:3`, a branch, or `BRANCH@turn:3`.
    pub fn at(self, point: impl Into<String>) -> Self {
        Self { at: Some(point.into()), ..self }
    }

    /// Makes a candidate move or answer first. `;` parts several lines.
    pub fn after(self, line: impl Into<String>) -> Self {
        Self { line: Some(line.into()), ..self }
    }

    /// Plays so many games, and at least one. By default it is 2,000, or fewer if the rules are slow.
    pub fn games(self, games: u64) -> Self {
        Self { games: Some(games.max(1)), ..self }
    }

    /// The same seed gives the same figures. By default it comes from the journal's.
    pub fn seed(self, seed: impl Into<String>) -> Self {
        Self { seed: Some(seed.into()), ..self }
    }
}

/// What came of many autoplayed games.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// How many were played.
    pub games: u64,
    /// How many of those reached no result.
    pub unfinished: u64,
    /// Each side's chance of winning, by its id.
    pub wins: BTreeMap<String, Probability>,
    /// The chance of a draw.
    pub draw: Probability,
    /// How the sides were played, in words.
    pub policy: String,
}

/// A chance from 0 to 1, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Probability {
    /// The share of the games.
    pub value: f64,
    /// The bottom of the interval.
    pub low: f64,
    /// The top of the interval.
    pub high: f64,
}

impl Probability {
    fn of(Estimate { value, low, high }: Estimate) -> Self {
        Self { value, low, high }
    }
}

/// Games that are ready to be played, on any thread, with no more need of the diary.
pub(crate) struct Prepared {
    pub entry: Number,
    pub seed: String,
    pub trial: Trial,
}

/// Luck or judgement: how the chances moved, and how the dice fell.
pub(crate) struct Review {
    /// None if the game cannot play itself, or is too slow at it.
    pub swings: Option<Swings>,
    pub luck: Luck,
    pub state: State,
}

/// It needs no journal, so none is held while the games are played.
pub(crate) fn hint_at(position: &Position) -> Result<Hint> {
    Trial::new(position.clone(), "")?;
    opponent::hint(position)
        .ok_or_else(|| Error::input("nobody has a choice to make just now").with_detail(awaited(position)))
}

impl Diary {
    /// Works out each side's chances by autoplaying many games, on every core. It writes nothing.
    pub fn odds(&self, simulation: &Simulation) -> Result<Odds> {
        let trial = self.prepare_odds(simulation)?.trial;
        let tally = match simulation.games {
            Some(games) => trial.run(games, |_| true),
            None => trial.run_at_most(USUAL_GAMES, |_| true),
        };
        let sides = trial.position().state().side_ids();
        Ok(Odds {
            games: tally.games,
            unfinished: tally.unfinished,
            wins: sides.map(|side| (side.to_owned(), Probability::of(tally.chance_of(side)))).collect(),
            draw: Probability::of(tally.share(tally.draws)),
            policy: trial.position().game()?.policy_summary().to_owned(),
        })
    }

    /// For a front end that shows progress, or can be stopped.
    pub(crate) fn prepare_odds(&self, simulation: &Simulation) -> Result<Prepared> {
        let entry = self.session.point_or_head(simulation.at.as_deref())?;
        let seed = simulation.seed.clone().unwrap_or_else(|| Trial::seed_for_odds(&self.session));
        let mut trial = Trial::new(self.session.position_at(entry)?, &seed)?;
        if let Some(line) = &simulation.line {
            trial = trial.after(line)?;
        }
        Ok(Prepared { entry, seed, trial })
    }

    /// The best choices of the side that is to move, and the position that they are for.
    pub(crate) fn hint(&self, at: Option<&str>) -> Result<(Hint, Position)> {
        let position = self.session.position_at(self.session.point_or_head(at)?)?;
        Ok((hint_at(&position)?, position))
    }

    /// The player's costliest decisions up to a point.
    pub(crate) fn blunders(&self, at: Option<&str>) -> Result<Vec<Blunder>> {
        blunders(&self.session, self.session.point_or_head(at)?)
    }

    pub(crate) fn review(&self, at: Option<&str>, progress: Progress) -> Result<Review> {
        let head = self.session.point_or_head(at)?;
        Ok(Review {
            swings: swings(&self.session, head, &watching_search(progress))?,
            luck: luck(&self.session, head)?,
            state: self.session.state_at(head)?,
        })
    }
}

impl NewGame {
    /// A playtest: the game from its start, and then each variant with one option changed. Each has a label.
    pub(crate) fn prepare_playtest(&self, variants: &[(String, String)], seed: &str) -> Result<Vec<(String, Trial)>> {
        let rules = self.rules()?;
        let (mut trials, mut varied) = (Vec::new(), Vec::new());
        for (name, value) in variants {
            let mut variant = rules.clone();
            let name = variant.set(name, value)?;
            let label = |rules: &Rules| rules.options.get(&name).map(|setting| format!("{name}={}", setting.value));
            varied.extend(label(&rules).filter(|label| !varied.contains(label)));
            trials.push((label(&variant).unwrap_or_default(), Trial::of_rules(variant, games::build, seed)?));
        }
        let label = if varied.is_empty() { rules.name.clone() } else { varied.join(" ") };
        let base = Trial::of_rules(rules, games::build, seed);
        let base = base.map_err(|error| error.with_remedy(Remedy::NameRefereedGame))?;
        if let Some((side, level)) = &self.opponent {
            let state = base.position().state();
            let opponent = Opponent { side: side_named(side, state)?, level: *level };
            trials.push((format!("{}: {}", state.name_of(&opponent.side), level.word()), base.against(opponent)?));
        }
        trials.insert(0, (label, base));
        Ok(trials)
    }
}
