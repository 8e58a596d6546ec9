use serde_json::json;

use super::Out;
use super::trials::{self, Runs};
use crate::analysis::Trial;
use crate::diary::Diary;
use crate::error::Result;

/// Work out the chances from here, by letting the game play itself many times
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wardiary odds night.jsonl --at turn:12\n  \
    wardiary odds night.jsonl --try \"move 1\" --try \"move 5\"")]
pub(super) struct Args {
    /// An entry number, start, turn:N, a branch, or BRANCH@turn:N
    #[arg(long, value_name = "POINT")]
    at: Option<String>,
    /// A candidate move or answer, to compare on the same seeds; `;` parts several lines
    #[arg(long = "try", value_name = "LINE")]
    candidates: Vec<String>,
    #[command(flatten)]
    runs: Runs,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let session = &diary.session;
        let n = session.point_or_head(self.at.as_deref())?;
        let seed = self.runs.seed.clone().unwrap_or_else(|| Trial::seed_for_odds(session));
        let base = Trial::new(session.position_at(n)?, &seed)?;
        let mut trials = Vec::new();
        for line in &self.candidates {
            trials.push((
                line.clone(),
                base.after(line).map_err(|error| error.with_detail(format_args!("in --try {line}")))?,
            ));
        }
        trials.insert(0, ("As it stands".to_owned(), base));
        let results = self.runs.play(trials, 2000, out)?;
        if self.runs.json {
            return out.json(&trials::json(&results, "tries", "line", json!({ "entry": n, "seed": seed })));
        }
        out.line(format_args!("From entry {n}, in turn {}:", results[0].start.turn))?;
        trials::print_wins(&results, out)?;
        trials::print_method(&results, out)
    }
}
