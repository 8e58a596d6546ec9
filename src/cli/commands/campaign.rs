use std::path::PathBuf;

use super::report::Destination;
use crate::cli::Out;
use crate::cli::files::open;
use crate::error::Result;
use crate::report::Report;

/// Write the story of a battle and all those that led to it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary campaign third.jsonl -o campaign.html\n\n\
    `wardiary new third.jsonl --from second.jsonl` links one battle to the next.")]
pub(crate) struct Args {
    /// The journal of the latest battle
    file: PathBuf,
    /// `short` tells each battle in a few paragraphs
    #[arg(long, value_parser = ["short", "full"], default_value = "full")]
    length: String,
    #[command(flatten)]
    destination: Destination,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        let campaign = open(&self.file, out)?.campaign(true)?;
        out.warn_all(&campaign.warnings);
        let short = self.length == "short";
        self.destination.write(|format| campaign.to_file(&Report { short, format, ..Report::new() }), out)
    }
}
