use serde_json::json;

use crate::cli::Out;
use crate::cli::flags::At;
use crate::cli::print::chances;
use crate::cli::trials::Runs;
use crate::diary::{Diary, Prepared, Simulation, USUAL_GAMES};
use crate::error::Result;

/// Work out the chances from here, by autoplaying many games
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wardiary odds night.jsonl --at turn:12\n  \
    wardiary odds night.jsonl --try \"move 1\" --try \"move 5\"")]
pub(crate) struct Args {
    #[command(flatten)]
    at: At,
    /// A candidate move or answer, to compare on the same seeds; `;` parts several lines
    #[arg(long = "try", value_name = "LINE")]
    candidates: Vec<String>,
    #[command(flatten)]
    runs: Runs,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let simulation = Simulation { at: self.at.point, seed: self.runs.seed.clone(), ..Simulation::new() };
        let Prepared { entry: n, seed, trial: base } = diary.prepare_odds(&simulation)?;
        let mut trials = Vec::new();
        for line in &self.candidates {
            trials.push((
                line.clone(),
                base.after(line).map_err(|error| error.with_detail(format_args!("in --try {line}")))?,
            ));
        }
        trials.insert(0, ("As it stands".to_owned(), base));
        let results = self.runs.play(trials, USUAL_GAMES, out)?;
        if self.runs.json {
            return out.json(&chances::json(&results, "tries", "line", json!({ "entry": n, "seed": seed })));
        }
        out.line(format_args!("From entry {n}, in turn {}:", results[0].start.turn))?;
        chances::wins(&results, out)?;
        chances::method(&results, out)
    }
}
