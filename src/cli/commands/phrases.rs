use crate::cli::Out;
use crate::error::Result;
use crate::{games, report};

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
        let own = self.game.as_deref().map(games::named).transpose()?.map(|kind| kind.phrases);
        let has_phrases = |text: &&str| text.lines().any(|line| line.starts_with('['));
        out.raw(own.filter(has_phrases).unwrap_or(report::DEFAULT_PHRASES).trim_end())
    }
}
