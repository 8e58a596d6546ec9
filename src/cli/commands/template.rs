use std::path::PathBuf;

use crate::cli::Out;
use crate::cli::files::print_or_save;
use crate::error::Result;
use crate::report::html;

/// Print the HTML template, to edit for `report --template`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary template -o page.html")]
pub(crate) struct Args {
    /// Save it in a new file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        print_or_save(html::TEMPLATE, self.output.as_deref(), out)
    }
}
