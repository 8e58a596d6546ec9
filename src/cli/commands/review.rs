use serde_json::json;

use crate::analysis::{Blunder, Cause, Luck, Swings};
use crate::cli::Out;
use crate::cli::flags::At;
use crate::cli::print::chances::{self, percent};
use crate::cli::print::entries;
use crate::diary::{Diary, Review};
use crate::error::Result;
use crate::report::UNWATCHED;
use crate::state::State;

const LONGEST_BAR: f64 = 40.0;

/// Luck or judgement? The chances, turning points and dice
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary review night.jsonl")]
pub(crate) struct Args {
    #[command(flatten)]
    at: At,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let Review { swings, luck, state } = diary.review(self.at.point(), UNWATCHED)?;
        let blunders = diary.blunders(self.at.point())?;
        if self.json {
            return out.json(&json!({ "swings": swings, "luck": luck, "decisions": blunders }));
        }
        match swings {
            Some(swings) => print_swings(&swings, diary, &state, out)?,
            None => out.line("This game cannot play itself, or is too slow at it, so its chances are unknown.")?,
        }
        print_blunders(&blunders, diary, &state, out)?;
        print_luck(&luck, diary, &state, out)
    }
}

fn print_swings(swings: &Swings, diary: &Diary, state: &State, out: &mut Out) -> Result<()> {
    out.line(format_args!("The chance of a win for {}, after each turn", state.name_of(&swings.side)))?;
    for standing in &swings.chances {
        let bar = "█".repeat((standing.chance.value * LONGEST_BAR).round() as usize);
        out.line(format_args!("{:>5}  {:<15}{bar}", standing.turn, percent(standing.chance)))?;
    }
    out.line(if swings.turning_points.is_empty() {
        "\nNo one entry could be shown to have moved it."
    } else {
        "\nTurning points"
    })?;
    for point in &swings.turning_points {
        let cause = if point.cause == Cause::Luck { "Luck" } else { "A decision" };
        out.line(format_args!(
            "{cause} in turn {}: from {} to {}",
            point.turn,
            percent(point.before),
            percent(point.after)
        ))?;
        entries::line(&diary.entry(point.entry)?, "", state, out)?;
    }
    out.line("")?;
    chances::sample(swings.games, swings.unfinished, &swings.policy, out)
}

fn print_blunders(blunders: &[Blunder], diary: &Diary, state: &State, out: &mut Out) -> Result<()> {
    if blunders.is_empty() {
        return Ok(());
    }
    out.line("\nThe costliest decisions")?;
    for blunder in blunders {
        entries::line(&diary.entry(blunder.entry)?, "", state, out)?;
        let (played, better) = (percent(blunder.as_played), percent(blunder.if_better));
        let (name, words, line) = (state.name_of(&blunder.side), &blunder.better_in_words, &blunder.better);
        out.wrapped(
            format_args!("That left {name} a chance of {played}. Better: {words} (`{line}`), for {better}."),
            "  ",
        )?;
    }
    out.line("")
}

fn print_luck(luck: &Luck, diary: &Diary, state: &State, out: &mut Out) -> Result<()> {
    let Some(rarest) = &luck.rarest else {
        let why = "No roll has both an owner and a number needed, so luck cannot be measured.";
        return out.wrapped(format_args!("{why} `roll d6 by UNIT need 4+` records both."), "");
    };
    let row = |side: &crate::analysis::SideLuck| {
        let tests = format!("{} of {}, against {:.1} on average", side.passed, side.tests, side.expected);
        vec![
            state.name_of(&side.side).to_owned(),
            side.rolls.to_string(),
            tests,
            format!("{} ({:+.1})", side.verdict(), side.score),
        ]
    };
    out.table(["Dice", "Rolls", "Tests passed", "Luck (deviations)"], luck.sides.iter().map(row).collect())?;
    out.line(format_args!("The least likely roll, at 1 in {:.0}:", rarest.chance.recip()))?;
    entries::line(&diary.entry(rarest.entry)?, "", state, out)
}
