//! Plays many games on from one position.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::Tally;
use crate::dice::Stream;
use crate::error::{Error, Remedy, Result};
use crate::event::Roller;
use crate::opponent::duel;
use crate::play::{Session, require_choices};
use crate::referee::{Autoplay, MOST_COMMANDS, Meter, Position, Registry, Supply, play_out};
use crate::rules::Rules;
use crate::state::{Opponent, State};

/// Between batches of about this much work for each thread, progress is shown and a stop is noticed.
const BATCH: u64 = 100_000;
/// The most work that is done for a player who has not said how many games they want: 10 to 20 seconds of one core.
const PATIENCE: u64 = 15_000_000;
/// Against the solo opponent, one game takes as long as thousands.
const PATIENCE_FOR_DUELS: u64 = 30 * PATIENCE;

/// A position to play on from. Game number `k` always has the same dice, on whatever thread.
pub(crate) struct Trial {
    position: Position,
    seed: String,
    /// The side that searches, if one does. Every other follows its policy.
    opponent: Option<Opponent>,
}

impl Trial {
    pub fn new(position: Position, seed: &str) -> Result<Self> {
        let (game, state) = (position.game()?, position.state());
        if game.policy_summary().is_empty()
            || (state.pending.is_none() && state.result.is_none() && game.policy(state).is_none())
        {
            return Err(Error::input(format_args!(
                "{} cannot play itself from here, so there are no odds",
                state.rules.name
            ))
            .with_remedy(Remedy::AskOddsOfOneRoll));
        }
        let trial = Self { position, seed: seed.to_owned(), opponent: None };
        trial.settled("trial")?;
        Ok(trial)
    }

    /// The seed that makes a journal's odds the same wherever they are asked for.
    pub fn seed_for_odds(session: &Session) -> String {
        format!("{} odds", session.journal().header().seed)
    }

    /// From the start. Any dice in the set-up are left waiting, so that each game rolls its own.
    pub fn of_rules(rules: Rules, registry: Registry, seed: &str) -> Result<Self> {
        Self::new(
            Position::begin(Arc::new(rules), Roller::Table, Roller::Table, registry, &mut Supply::new(seed))?.0,
            seed,
        )
    }

    /// The same after a candidate move, whose dice each game rolls for itself.
    pub fn after(&self, line: &str) -> Result<Self> {
        let mut position = self.position.clone();
        let mut supply = Supply::new(&self.seed);
        if position.state().dice == Roller::Auto || position.state().cards == Roller::Auto {
            for by_hand in ["dice table", "cards table"] {
                position.take(&position.read_stored(by_hand)?, &mut supply)?;
            }
        }
        for line in line.split(';') {
            let line = position.read(line, &[])?;
            position.take(&line, &mut supply)?;
        }
        Ok(Self { position, seed: self.seed.clone(), opponent: None })
    }

    /// The same, with one side played by the solo opponent.
    pub fn against(&self, opponent: Opponent) -> Result<Self> {
        require_choices(&self.position, &opponent)?;
        Ok(Self { position: self.position.clone(), seed: self.seed.clone(), opponent: Some(opponent) })
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Plays `games` games. `go_on` is told of each batch, and can stop the run by returning false.
    pub fn run(&self, games: u64, go_on: impl FnMut(u64) -> bool) -> Tally {
        self.run_within(games, u64::MAX, go_on)
    }

    /// As [`Self::run`], but with fewer games if they prove slow.
    pub fn run_at_most(&self, games: u64, go_on: impl FnMut(u64) -> bool) -> Tally {
        self.run_within(games, if self.opponent.is_some() { PATIENCE_FOR_DUELS } else { PATIENCE }, go_on)
    }

    /// Plays as many of the games as about so much work allows. It goes in growing rounds, whose sizes depend only
    /// on the games before them, so that the number of threads changes nothing.
    pub(super) fn run_within(&self, games: u64, most_work: u64, mut go_on: impl FnMut(u64) -> bool) -> Tally {
        let (mut tally, mut round_ends) = (Tally::default(), games.min(2));
        while tally.games < round_ends {
            let batch = (BATCH / tally.work_a_game()).max(1) * rayon::current_num_threads() as u64;
            let numbers = tally.games..round_ends.min(tally.games + batch);
            tally = tally.merged(self.play(numbers.clone()));
            if !go_on(numbers.end - numbers.start) {
                break;
            }
            if tally.games == round_ends {
                round_ends = games.min(round_ends * 8).min(most_work / tally.work_a_game());
            }
        }
        tally
    }

    fn play(&self, numbers: Range<u64>) -> Tally {
        let count = |mut tally, number| {
            self.play_one(number, &mut tally);
            tally
        };
        numbers.into_par_iter().fold(Tally::default, count).reduce(Tally::default, Tally::merged)
    }

    /// The state once any waiting procedure has been played to its end.
    fn settled(&self, number: &str) -> Result<State> {
        if self.position.state().pending.is_none() {
            return Ok(self.position.state().clone());
        }
        let (mut position, seed) = (self.position.clone(), format!("{} {number}", self.seed));
        position.autoplay(&mut Supply { autoplay: Autoplay::Everything, ..Supply::new(&seed) })?;
        Ok(position.state().clone())
    }

    /// A game whose policy breaks a rule stops there, and counts as unfinished.
    fn play_one(&self, number: u64, tally: &mut Tally) {
        let Ok(game) = self.position.game() else { return tally.count(self.position.state(), 0) };
        if let Some(opponent) = &self.opponent {
            let mut position = self.position.clone();
            let work = duel(&mut position, opponent, &format!("{} {number}", self.seed));
            return tally.count(position.state(), work);
        }
        let (number, meter) = (number.to_string(), Meter::start(&**game));
        let mut state = self.settled(&number).unwrap_or_else(|_| self.position.state().clone());
        let mut stream = Stream::keyed(&[&self.seed, &number]);
        let commands =
            if state.pending.is_none() { play_out(&**game, &mut state, &mut stream, MOST_COMMANDS).ok() } else { None };
        tally.count(&state, meter.work(commands.unwrap_or_default()));
    }
}
