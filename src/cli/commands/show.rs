use crate::cli::Out;
use crate::cli::flags::At;
use crate::cli::print::standing;
use crate::diary::{Diary, Moment};
use crate::error::Result;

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
        let Moment { entry, branch, title, position } = diary.moment(self.at.point())?;
        let state = position.state();
        let phase = state.phase.as_ref().map(|phase| format!(", {phase}")).unwrap_or_default();
        let active = state.side_to_play().map(|side| format!(", {} to play", state.name_of(side))).unwrap_or_default();
        out.wrapped(
            format_args!("{title}: turn {}{phase}{active} (branch {branch}, entry {entry})", state.turn),
            "  ",
        )?;
        standing::tables(state, out)?;
        out.wrapped(standing::in_words(&position), "")
    }
}
