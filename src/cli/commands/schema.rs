use crate::cli::Out;
use crate::error::Result;
use crate::{api, journal};

/// Print the JSON Schema of a journal's lines
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary schema > journal.schema.json")]
pub(crate) struct Args {
    /// Print that of the page's requests and responses instead
    #[arg(long)]
    api: bool,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        out.raw(if self.api { api::schema() } else { journal::schema() }.trim_end())
    }
}
