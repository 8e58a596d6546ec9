use serde_json::json;

use super::Out;
use super::log::print_entry;
use super::trials::percent;
use crate::analysis::{Cause, Luck, Swings, luck, swings};
use crate::diary::Diary;
use crate::error::Result;
use crate::play::Session;
use crate::state::State;

const LONGEST_BAR: f64 = 40.0;

/// Was it luck or judgement? The chances turn by turn, the turning points, and each side's dice
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary review night.jsonl")]
pub(super) struct Args {
    /// Stop at this point: an entry number, turn:N, a branch, or BRANCH@turn:N
    #[arg(long, value_name = "POINT")]
    at: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let session = &diary.session;
        let head = session.point_or_head(self.at.as_deref())?;
        let (swings, luck, state) = (swings(session, head)?, luck(session, head)?, session.state_at(head)?);
        if self.json {
            return out.json(&json!({ "swings": swings, "luck": luck }));
        }
        match swings {
            Some(swings) => print_swings(&swings, session, &state, out)?,
            None => out.line("This game cannot play itself, so its chances cannot be worked out.")?,
        }
        print_luck(&luck, session, &state, out)
    }
}

fn print_swings(swings: &Swings, session: &Session, state: &State, out: &mut Out) -> Result<()> {
    out.line(format_args!("The chance of a win for {}, after each turn", state.name_of(&swings.side)))?;
    for standing in &swings.chances {
        let bar = "█".repeat((standing.chance.value * LONGEST_BAR).round() as usize);
        out.line(format_args!("{:>5}  {:<15}{bar}", standing.turn, percent(standing.chance)))?;
    }
    out.line(if swings.turning_points.is_empty() {
        "\nNo one entry moved it by more than sampling error."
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
        print_entry(&session.journal().entry(point.entry)?, "", state, out)?;
    }
    out.wrapped(
        format_args!(
            "\n{} autoplayed games, {} unfinished; intervals are 95%. {}",
            swings.games, swings.unfinished, swings.policy
        ),
        "",
    )
}

fn print_luck(luck: &Luck, session: &Session, state: &State, out: &mut Out) -> Result<()> {
    let Some(rarest) = &luck.rarest else {
        return out.wrapped("No roll has both an owner and a number needed, so luck cannot be measured. `roll d6 by UNIT need 4+` records both.", "");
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
    print_entry(&session.journal().entry(rarest.entry)?, "", state, out)
}
