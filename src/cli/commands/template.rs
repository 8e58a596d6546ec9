use crate::cli::Out;
use crate::error::Result;
use crate::report::html;

/// Print the HTML template, to edit for `report --template`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary template > page.html")]
pub(crate) struct Args {}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        out.raw(html::TEMPLATE.trim_end())
    }
}
