use crate::cli::Out;
use crate::diary::Diary;
use crate::error::Result;

/// Go on with another branch
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wardiary switch night.jsonl main")]
pub(crate) struct Args {
    /// The branch; the real game is `main`
    name: String,
}

impl Args {
    pub fn run(self, diary: &mut Diary, out: &mut Out) -> Result<()> {
        out.wrapped(diary.switch(&self.name)?, "")
    }
}
