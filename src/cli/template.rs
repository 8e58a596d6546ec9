use super::Out;
use crate::error::Result;
use crate::report::html;

/// Print the template of the HTML report, to edit and give to `report --template`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary template > page.html")]
pub(super) struct Args {}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        out.raw(html::TEMPLATE.trim_end())
    }
}
