use std::path::PathBuf;

use crate::album::Album;
use crate::cli::Out;
use crate::cli::print::entries;
use crate::error::Result;
use crate::host::native;
use crate::journal::{Journal, salvage};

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
        let host = native();
        let mut saved = salvage(&host, &self.file)?;
        Album::beside(&host, &self.file).send_with(&mut saved.batch, &Album::beside(&host, &self.output))?;
        let journal = Journal::create(&host, Some(&self.output), &saved.header, saved.batch)?;
        out.line(format_args!(
            "Wrote {}, with {}.",
            self.output.display(),
            entries::count(journal.tree().last() as usize)
        ))?;
        out.line(if saved.losses.is_empty() { "Nothing was lost." } else { "Not salvaged:" })?;
        saved.losses.iter().try_for_each(|loss| out.wrapped(format_args!("- {loss}"), "  "))
    }
}
