use std::path::PathBuf;

use crate::cli::Out;
use crate::cli::files::print_or_save;
use crate::diary::phrases_source;
use crate::error::Result;

/// Print the reports' phrases, to edit for `report --phrases`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary phrases --game patrol -o mine.toml")]
pub(crate) struct Args {
    /// This game's own phrases, and not the defaults beneath them
    #[arg(long, value_name = "GAME")]
    game: Option<String>,
    /// Save it in a new file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        print_or_save(phrases_source(self.game.as_deref())?, self.output.as_deref(), out)
    }
}
