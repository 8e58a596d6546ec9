//! Finds the best of several options by playing each on the same dice, and dropping the worse half again and again.
//! It counts in whole numbers, so that every machine agrees.

use std::cmp::Reverse;

/// No option is played more often than this.
const MOST_GAMES: usize = 1000;
/// A race is not called before each option has had this many games.
const FEWEST_GAMES: usize = 24;
/// Leads, in tenths of a standard error.
const DECISIVE: i64 = 30;

/// How one game came out for the side that is choosing.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    pub is_won: bool,
    /// The result, with a little for the strength that is left, which tells apart two wins or two losses.
    pub score: i64,
    pub work: u64,
}

pub(super) struct Runner {
    /// Its place among the options.
    pub option: usize,
    endings: Vec<Ending>,
}

pub(super) struct Race {
    /// Those that were not dropped, the best first.
    pub finishers: Vec<Runner>,
    pub work: u64,
}

impl Runner {
    pub fn games(&self) -> u64 {
        self.endings.len() as u64
    }

    pub fn wins(&self) -> u64 {
        self.endings.iter().filter(|ending| ending.is_won).count() as u64
    }

    pub fn percent_won(&self) -> u64 {
        (200 * self.wins() + self.games()) / (2 * self.games()).max(1)
    }

    fn total(&self) -> i64 {
        self.endings.iter().map(|ending| ending.score).sum()
    }

    /// Whether it scores better than the other, game for game, by so many tenths of a standard error.
    pub fn outscores(&self, other: &Self, tenths: i64) -> bool {
        self.leads(other, tenths, |ending| ending.score)
    }

    /// The same, counting only wins.
    pub fn wins_more_than(&self, other: &Self, tenths: i64) -> bool {
        self.leads(other, tenths, |ending| ending.is_won.into())
    }

    fn leads(&self, other: &Self, tenths: i64, worth: fn(&Ending) -> i64) -> bool {
        let gaps = self.endings.iter().zip(&other.endings).map(|(own, theirs)| worth(own) - worth(theirs));
        let (sum, squares) = gaps.fold((0, 0), |(sum, squares), gap| (sum + gap, squares + gap * gap));
        sum > 0 && 100 * sum * sum >= tenths * tenths * squares
    }
}

impl Race {
    /// Spends about so much work to bring the options down to `places`. The first is never dropped, so that the
    /// winner can be compared with it. `play` is given an option and the number of a game.
    pub fn run(options: usize, places: usize, most_work: u64, play: impl Fn(usize, usize) -> Ending) -> Self {
        let mut race = Self::start(options);
        let rounds = u64::from(options.div_ceil(places).next_power_of_two().ilog2()) + 1;
        for round in 1..=rounds {
            while race.work < most_work * round / rounds && !race.is_decided() && race.lap(most_work, &play) {}
            race.finishers.sort_by_key(|runner| Reverse(runner.total()));
            let (kept, mut place) = (race.finishers.len().div_ceil(2).max(places), 0);
            race.finishers.retain(|runner| {
                place += 1;
                place <= kept || runner.option == 0
            });
        }
        race
    }

    /// Gives every option the same games, however they fare, so that their figures are not biased by a choice.
    pub fn measure(options: usize, most_work: u64, play: impl Fn(usize, usize) -> Ending) -> Self {
        let mut race = Self::start(options);
        while race.work < most_work && race.lap(most_work, &play) {}
        race.finishers.sort_by_key(|runner| Reverse((runner.wins(), runner.total())));
        race
    }

    fn start(options: usize) -> Self {
        Self { finishers: (0..options).map(|option| Runner { option, endings: Vec::new() }).collect(), work: 0 }
    }

    pub fn runner(&self, option: usize) -> Option<&Runner> {
        self.finishers.iter().find(|runner| runner.option == option)
    }

    /// One more game for each. False, with none counted, if they have had enough or the games are far too slow.
    fn lap(&mut self, most_work: u64, play: impl Fn(usize, usize) -> Ending) -> bool {
        let number = self.finishers.first().map_or(MOST_GAMES, |runner| runner.endings.len());
        let mut endings = Vec::new();
        for runner in &self.finishers {
            if number >= MOST_GAMES || self.work > 2 * most_work {
                return false;
            }
            let ending = play(runner.option, number);
            self.work += ending.work;
            endings.push(ending);
        }
        self.finishers.iter_mut().zip(endings).for_each(|(runner, ending)| runner.endings.push(ending));
        !self.finishers.is_empty()
    }

    /// Whether one is far ahead of all the rest, or the game is won whichever is taken.
    fn is_decided(&self) -> bool {
        let Some(leader) = self.finishers.iter().max_by_key(|runner| runner.total()) else { return true };
        let is_beaten = |other: &Runner| other.option == leader.option || leader.outscores(other, DECISIVE);
        let is_won = self.finishers.iter().all(|runner| runner.wins() == runner.games());
        leader.endings.len() >= FEWEST_GAMES && (is_won || self.finishers.iter().all(is_beaten))
    }
}
