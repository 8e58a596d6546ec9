use super::Out;
use crate::error::Result;
use crate::{games, report};

/// Print the phrases that reports are told in, to edit and give to `report --phrases`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary phrases --game patrol > mine.toml")]
pub(super) struct Args {
    /// This game's own phrases, and not the defaults beneath them
    #[arg(long, value_name = "G")]
    game: Option<String>,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        let own = self.game.as_deref().map(games::named).transpose()?.map(|kind| kind.phrases);
        let has_phrases = |text: &&str| text.lines().any(|line| line.starts_with('['));
        out.raw(own.filter(has_phrases).unwrap_or(report::DEFAULT_PHRASES).trim_end())
    }
}
