//! Plays many games behind a progress bar, for `odds` and `simulate`.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};

use super::Out;
use crate::analysis::{Tally, Trial};
use crate::error::{Error, Result};
use crate::state::State;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

// The flags that say how much to play.
#[derive(clap::Args)]
pub(super) struct Runs {
    /// How many games to play [default: 2000 for odds, 10000 for simulate, 100 with an opponent; fewer if the rules are slow]
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    games: Option<u64>,
    /// Any text: the same seed gives the same figures
    #[arg(long)]
    pub seed: Option<String>,
    /// How many cores to use; the figures are the same for any number [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

pub(super) struct Outcomes {
    pub label: String,
    pub start: State,
    pub policy: String,
    pub tally: Tally,
}

impl Runs {
    /// Ctrl-C stops it, and the games played by then still count.
    pub fn play(&self, trials: Vec<(String, Trial)>, usual_games: u64, out: &mut Out) -> Result<Vec<Outcomes>> {
        static HANDLER: Once = Once::new();
        // Without a handler, Ctrl-C still stops the program, only less politely.
        HANDLER.call_once(|| _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed)));
        INTERRUPTED.store(false, Ordering::Relaxed);

        let games = self.games.unwrap_or(usual_games);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0).into())
            .build()
            .map_err(Error::input)?;
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} to go")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(games * trials.len() as u64).with_style(style);
        let go_on = |played| {
            bar.inc(played);
            !INTERRUPTED.load(Ordering::Relaxed)
        };
        let mut results = Vec::new();
        for (label, trial) in trials {
            let (start, policy) =
                (trial.position().state().clone(), trial.position().game()?.policy_summary().to_owned());
            let tally = pool.install(|| {
                if self.games.is_some() { trial.run(games, go_on) } else { trial.run_at_most(games, go_on) }
            });
            results.push(Outcomes { label, start, policy, tally });
        }
        bar.finish_and_clear();
        if results.iter().any(|result| result.tally.games < games) {
            out.warn(if INTERRUPTED.load(Ordering::Relaxed) {
                "stopped early; the figures are for the games played so far"
            } else {
                "these rules are slow to play, so there were fewer games than usual; `-n` asks for more"
            });
        }
        Ok(results)
    }
}
