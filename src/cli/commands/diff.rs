use serde_json::json;

use crate::analysis::differences;
use crate::cli::Out;
use crate::cli::flags::POINT;
use crate::cli::print::changes;
use crate::diary::{Comparison, Diary};
use crate::error::Result;
use crate::journal::Number;

/// Show where two lines of play part, and how they differ
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wardiary diff night.jsonl main whatif-1\n  wardiary diff night.jsonl turn:3 turn:9"
)]
pub(crate) struct Args {
    #[arg(value_name = "POINT", help = POINT)]
    a: String,
    /// The point to compare it with
    #[arg(value_name = "POINT")]
    b: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let Comparison { entries: [a, b], states: [state_a, state_b], fork } = diary.compare(&self.a, &self.b)?;
        if self.json {
            let side = |point: &str, entry: Number, digest: String| json!({ "point": point, "entry": entry, "digest": digest });
            return out.json(&json!({
                "a": side(&self.a, a, state_a.digest()),
                "b": side(&self.b, b, state_b.digest()),
                "fork": fork,
                "differences": differences(&state_a, &state_b),
            }));
        }
        changes::parting(diary.parting([a, b])?, [&self.a, &self.b], out)?;
        changes::table([&self.a, &self.b], &state_a, &state_b, out)
    }
}
