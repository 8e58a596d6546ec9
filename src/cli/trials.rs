//! Running trials and printing what came of them, for `odds` and `simulate`.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Map, Value, json};

use super::Out;
use crate::analysis::{Estimate, Tally, Trial};
use crate::error::{Error, Result};
use crate::rules::Side;
use crate::state::State;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

// The flags that say how much to play.
#[derive(clap::Args)]
pub(super) struct Runs {
    /// How many games to play [default: 2000 for odds, 10000 for simulate]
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
            results.push(Outcomes { label, start, policy, tally: pool.install(|| trial.run(games, go_on)) });
        }
        bar.finish_and_clear();
        if results.iter().any(|result| result.tally.games < games) {
            out.warn("stopped early; the figures are for the games played so far");
        }
        Ok(results)
    }
}

pub(super) fn sides(results: &[Outcomes]) -> Vec<&Side> {
    let mut sides: Vec<&Side> = Vec::new();
    for side in results.iter().flat_map(|result| &result.start.sides) {
        if sides.iter().all(|own| own.id != side.id) {
            sides.push(side);
        }
    }
    sides
}

/// "54% (52-56)".
pub(super) fn percent(share: Estimate) -> String {
    format!("{:.0}% ({:.0}-{:.0})", share.value * 100.0, (share.low * 100.0).floor(), (share.high * 100.0).ceil())
}

pub(super) fn print_wins(results: &[Outcomes], out: &mut Out) -> Result<()> {
    let sides = sides(results);
    let any_draws = results.iter().any(|result| result.tally.draws > 0);
    let row = |Outcomes { label, tally, .. }: &Outcomes| {
        let wins = sides.iter().map(|side| percent(tally.chance_of(&side.id)));
        let draws = if any_draws { percent(tally.share(tally.draws)) } else { String::new() };
        [label.clone()].into_iter().chain(wins).chain([draws]).collect()
    };
    let header = ["Wins"].into_iter().chain(sides.iter().map(|side| side.name.as_str())).chain(["Draws"]);
    out.table(header, results.iter().map(row).collect())?;

    let Some(((base, others), side)) = results.split_first().zip(sides.first()) else { return Ok(()) };
    others.iter().try_for_each(|other| {
        let gain = other.tally.chance_of(&side.id).less(base.tally.chance_of(&side.id));
        let [points, low, high] = [gain.value, gain.low, gain.high].map(|share| share * 100.0);
        let verdict = if gain.excludes_zero() {
            format!("{points:+.1} points ({low:+.1} to {high:+.1}) for {}", side.name)
        } else {
            "no difference beyond sampling error".to_owned()
        };
        out.wrapped(format_args!("{}: {verdict}.", other.label), "  ")
    })
}

pub(super) fn print_method(results: &[Outcomes], out: &mut Out) -> Result<()> {
    let (games, unfinished) = results
        .iter()
        .fold((0, 0), |(games, unfinished), result| (games + result.tally.games, unfinished + result.tally.unfinished));
    let policy = results.first().map(|result| result.policy.as_str()).unwrap_or_default();
    out.wrapped(format_args!("{games} autoplayed games, {unfinished} unfinished; intervals are 95%. {policy}"), "")
}

/// The first result's figures at the top, with `extra`, and the others listed under `list`.
pub(super) fn json(results: &[Outcomes], list: &str, label: &str, extra: Value) -> Value {
    let labelled = |result: &Outcomes| {
        let mut figures = figures(result);
        figures[label] = result.label.as_str().into();
        figures
    };
    let mut top = results.first().map(figures).unwrap_or_default();
    top[list] = results.iter().skip(1).map(labelled).collect();
    extra.as_object().into_iter().flatten().for_each(|(name, value)| top[name] = value.clone());
    top
}

fn figures(Outcomes { start, policy, tally, .. }: &Outcomes) -> Value {
    let by_side = |figure: &dyn Fn(&str) -> Value| {
        start.side_ids().map(|side| (side.to_owned(), figure(side))).collect::<Map<_, _>>()
    };
    json!({
        "games": tally.games,
        "unfinished": tally.unfinished,
        "wins": by_side(&|side| json!(tally.wins_of(side))),
        "draws": tally.draws,
        "chances": by_side(&|side| json!(tally.chance_of(side))),
        "turns": tally.turns.mean(),
        "losses": by_side(&|side| json!(tally.losses.get(side).copied().unwrap_or_default().mean())),
        "policy": policy,
    })
}
