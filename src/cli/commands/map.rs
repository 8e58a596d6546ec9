use std::path::PathBuf;

use crate::cli::Out;
use crate::cli::flags::At;
use crate::diary::Diary;
use crate::error::Result;

/// Draw the table, with the latest moves, fire and losses
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary map night.jsonl --at turn:12 -o night.png")]
pub(crate) struct Args {
    #[command(flatten)]
    at: At,
    /// Mark all play after this point [default: as many turns as leave the map clear]
    #[arg(long, value_name = "POINT")]
    from: Option<String>,
    /// The picture to write, ending in .svg or .png
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        let (when, warnings) = diary.save_map(self.at.point(), self.from.as_deref(), &self.output)?;
        out.warn_all(warnings);
        out.line(format_args!("Wrote {}: {}.", self.output.display(), when.to_lowercase()))
    }
}
