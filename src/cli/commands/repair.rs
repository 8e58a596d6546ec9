use std::path::PathBuf;

use crate::cli::Out;
use crate::cli::print::entries;
use crate::diary::{Diary, Repaired};
use crate::error::Result;
use crate::host::native;

/// Salvage a damaged or edited journal into a new file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary repair night.jsonl -o night-repaired.jsonl")]
pub(crate) struct Args {
    /// The damaged journal, which is left as it is
    file: PathBuf,
    /// The new journal
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        let Repaired { entries, losses } = Diary::repair(&native(), &self.file, &self.output)?;
        out.line(format_args!("Wrote {}, with {}.", self.output.display(), entries::count(entries)))?;
        out.line(if losses.is_empty() { "Nothing was lost." } else { "Not salvaged:" })?;
        losses.iter().try_for_each(|loss| out.wrapped(format_args!("- {loss}"), "  "))
    }
}
