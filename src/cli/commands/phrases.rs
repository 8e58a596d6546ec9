use crate::cli::Out;
use crate::diary::phrases_source;
use crate::error::Result;

/// Print the reports' phrases, to edit for `report --phrases`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary phrases --game patrol > mine.toml")]
pub(crate) struct Args {
    /// This game's own phrases, and not the defaults beneath them
    #[arg(long, value_name = "GAME")]
    game: Option<String>,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        out.raw(phrases_source(self.game.as_deref())?.trim_end())
    }
}
