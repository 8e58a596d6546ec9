use serde_json::json;

use crate::analysis::Estimate;
use crate::cli::Out;
use crate::cli::flags::{GameChoice, Opposition, key_and_value};
use crate::cli::print::chances;
use crate::cli::trials::{Outcomes, Runs};
use crate::diary::NewGame;
use crate::error::Result;

/// The chart of game lengths has at most this many bars, each at most this long.
const BARS: u32 = 10;
const LONGEST_BAR: u64 = 40;

/// Playtest rules: wins, length and losses over many games
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wardiary simulate --game patrol --vs moves=30\n  \
    wardiary simulate --game squads --vs method=1 --vs method=2")]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameChoice,
    /// Compare a variant with this option changed, on the same seeds
    #[arg(long = "vs", value_name = "KEY=VALUE", value_parser = key_and_value, conflicts_with = "opponent")]
    variants: Vec<(String, String)>,
    #[command(flatten)]
    opposition: Opposition,
    #[command(flatten)]
    runs: Runs,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        let seed = self.runs.seed.as_deref().unwrap_or("1");
        let game = NewGame { opponent: self.opposition.chosen(), ..self.game.new_game(out)? };
        let usual_games = if game.opponent.is_some() { 100 } else { 10_000 };
        let results = self.runs.play(game.prepare_playtest(&self.variants, seed)?, usual_games, out)?;
        if self.runs.json {
            return out.json(&chances::json(
                &results,
                "vs",
                "set",
                json!({ "game": results[0].start.rules.game, "seed": seed }),
            ));
        }
        chances::wins(&results, out)?;
        print_means(&results, out)?;
        results.iter().try_for_each(|result| print_lengths(result, out))?;
        chances::method(&results, out)
    }
}

fn print_means(results: &[Outcomes], out: &mut Out) -> Result<()> {
    let shown = |mean: Estimate| format!("{:.1} ±{:.1}", mean.value, mean.high - mean.value);
    let sides = chances::sides(results);
    let row = |result: &Outcomes| {
        let lost = |side: &crate::rules::Side| {
            result.tally.losses.get(&side.id).map(|lost| lost.mean()).filter(|mean| mean.value > 0.0)
        };
        let losses = sides.iter().map(|side| lost(side).map(shown).unwrap_or_default());
        [result.label.clone(), shown(result.tally.turns.mean())].into_iter().chain(losses).collect()
    };
    let header = ["On average".to_owned(), "Turns".to_owned()]
        .into_iter()
        .chain(sides.iter().map(|side| format!("Losses: {}", side.name)));
    out.table(header, results.iter().map(row).collect())
}

fn print_lengths(result: &Outcomes, out: &mut Out) -> Result<()> {
    let lengths = &result.tally.games_by_length;
    let Some((shortest, longest)) = lengths.keys().next().zip(lengths.keys().next_back()) else { return Ok(()) };
    let width = (longest - shortest) / BARS + 1;
    let bar = |from: u32| {
        (
            from,
            from.saturating_add(width - 1).min(*longest),
            lengths.range(from..from.saturating_add(width)).map(|(_, games)| games).sum(),
        )
    };
    let bars: Vec<(u32, u32, u64)> = (*shortest..=*longest).step_by(width as usize).map(bar).collect();
    let tallest = bars.iter().map(|(.., games)| *games).max().unwrap_or(1);
    out.line(format_args!("Games by their length in turns ({})", result.label))?;
    bars.into_iter().try_for_each(|(from, to, games)| {
        let turns = if from == to { from.to_string() } else { format!("{from}-{to}") };
        out.line(format_args!("{turns:>9} {} {games}", "█".repeat((games * LONGEST_BAR).div_ceil(tallest) as usize)))
    })
}
