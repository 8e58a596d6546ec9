use std::path::PathBuf;

use crate::api::Api;
use crate::cli::Out;
use crate::cli::files::{create_new, with_ending_if_needed};
use crate::error::Result;
use crate::host::native;

/// Put a game or a folder of games, with the photos, into one zip
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary pack games -o games.zip\n\n\
    Journals go whole, with their memos and branches. A folder's rule packs go too.")]
pub(crate) struct Args {
    /// A folder of journals, or one journal
    #[arg(value_name = "FILE|DIR")]
    path: PathBuf,
    /// The zip to create
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        create_new(&self.output, &Api::new(native(), &with_ending_if_needed(&self.path))?.back_up()?)?;
        out.line(format_args!("Wrote {}. `wardiary unpack` opens it, and so does the page.", self.output.display()))
    }
}
