use crate::cli::Out;
use crate::cli::flags::At;
use crate::cli::print::standing;
use crate::diary::Diary;
use crate::error::Result;
use crate::journal::MAIN;

/// Show how the game stands
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary show night.jsonl --at turn:12")]
pub(crate) struct Args {
    #[command(flatten)]
    at: At,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        if self.json {
            return out.json(&self.at.point.map_or_else(|| Ok(diary.snapshot()), |point| diary.snapshot_at(&point))?);
        }
        let session = &diary.session;
        let n = self.at.entry(session)?;
        let position = session.position_at(n)?;
        let state = position.state();
        let title = session.title(state);
        let phase = state.phase.as_ref().map(|phase| format!(", {phase}")).unwrap_or_default();
        let branch = session.branch_at(self.at.point.as_deref(), n).unwrap_or(MAIN);
        out.wrapped(format_args!("{title}: turn {}{phase} (branch {branch}, entry {n})", state.turn), "  ")?;
        standing::tables(state, out)?;
        out.wrapped(standing::in_words(&position), "")
    }
}
